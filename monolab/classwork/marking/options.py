"""The options of a question. Records know each by its key, so its wording is free to change."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from monolab._checks import shown, suggestion
from monolab.errors import BadValueError

MAX_TEXT = 100


def normalized(typed: str) -> str:
    """Typed text as a record stores it: one line, single spaces, at most `MAX_TEXT` long."""
    return " ".join("".join(c if c.isprintable() else " " for c in typed)[:MAX_TEXT].split())


class Option(str):
    """An option's text, with the `key` that records store and a `hint` for those who choose it.

    >>> option = Option("same", "All the same")
    >>> option, option.key
    ('All the same', 'same')
    """

    key: str
    hint: str

    def __new__(cls, key: str, text: str, hint: str = "") -> Self:
        option = super().__new__(cls, text)
        option.key, option.hint = normalized(str(key)), hint
        return option

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.key, str(self), self.hint


def as_options(given: Iterable[object], question: str) -> tuple[Option, ...]:
    """Options from a list, or from a mapping to their hints. Plain text is its own key."""
    if isinstance(given, str | set) or not isinstance(given, Iterable):
        raise BadValueError(f'Give the options of {question!r} as a list, such as ["Yes", "No"].')
    options = []
    for item in given:
        option = item if isinstance(item, Option) else Option(str(item), str(item))
        hint = given[item] if isinstance(given, Mapping) else option.hint
        options.append(Option(option.key, option, hint))
    names = [name for option in options for name in {option.key, normalized(option)}]
    if "" in names or len(set(names)) < len(names):
        raise BadValueError(f"The options of {question!r} must differ, and none may be empty.")
    return tuple(options)


def find_option(name: object, options: Iterable[Option]) -> Option | None:
    """The option with this key or this text, if there is one."""
    wanted = name.key if isinstance(name, Option) else normalized(str(name))
    return next((option for option in options if wanted in (option.key, normalized(option))), None)


def right_option(name: object, options: Iterable[Option], question: str) -> Option:
    """The option that a question's author names as its answer."""
    if option := find_option(name, options):
        return option
    raise BadValueError(
        f"The answer of {question!r} must be one of its options, not {shown(name)}."
        + suggestion(name, options)
    )
