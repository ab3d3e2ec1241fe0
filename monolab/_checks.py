"""Checks on what users pass in, with errors that name the fix."""

import difflib
import numbers
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TypeVar

from monolab.errors import BadValueError, TooLargeError

_Option = TypeVar("_Option", bound=str)


def fold(text: str) -> str:
    """Reduce a name to what matters when matching it: no case, dots, dashes or stray spaces.

    >>> fold("  St. James_PLACE ")
    'st james place'
    """
    plain = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(re.sub(r"[_-]", " ", re.sub("[.'’]", "", plain)).split())


def unaccented(text: str) -> str:
    """The text without its accents.

    >>> unaccented("Zoë Häufig")
    'Zoe Haufig'
    """
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def shown(value: object) -> str:
    """The value as an error message quotes it, cut short if it is long."""
    if isinstance(value, int) and abs(value) >= 10**30:
        return "a number of more than 30 digits"
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return f"a very large {type(value).__name__}"
    return text if len(text) <= 60 else text[:57] + "..."


def suggestion(word: object, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known name; or nothing."""
    by_fold = {fold(name): name for name in known}
    wanted = fold(word[:100]) if isinstance(word, str) else ""
    starts = [name for name in by_fold if len(wanted) > 2 and name.startswith(wanted)]
    near = starts[:3] or difflib.get_close_matches(wanted, by_fold, n=1)
    return f" Did you mean {' or '.join(repr(by_fold[name]) for name in near)}?" if near else ""


def one_of(name: str, value: object, options: Sequence[_Option]) -> _Option:
    """The option that `value` spells, in any letter case."""
    if isinstance(value, str):
        for option in options:
            if fold(option) == fold(value):
                return option
    listed = ", ".join(map(repr, options))
    raise BadValueError(
        f"{name} must be one of {listed}, not {shown(value)}.{suggestion(value, options)}"
    )


def whole(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    """`value` as an int within the limits. A float such as 1e6 counts if it is whole."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        quoted = isinstance(value, str) and value.strip().isdecimal()
        fix = " Remove the quotation marks." if quoted else ""
        raise BadValueError(f"{name} must be a whole number, not {shown(value)}.{fix}")
    number = int(value)
    if number < least:
        raise BadValueError(f"{name} must be at least {least:,}, not {shown(number)}.")
    if most is not None and number > most:
        raise TooLargeError(f"{name} must be at most {most:,}, not {shown(number)}.")
    return number


def flag(name: str, value: object) -> bool:
    """`value` if it is True or False. The text "no" would otherwise count as true."""
    if isinstance(value, str) or value not in (True, False):
        raise BadValueError(f"{name} must be True or False, not {shown(value)}.")
    return bool(value)
