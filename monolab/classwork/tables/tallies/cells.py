"""What one cell of a tally holds: a number, tally marks, several numbers or text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

_FIVES = "卌正𝍸"
_STRIKES = "\u0335\u0336\u0337\u0338"
_MARKS = re.compile(rf"[Il|/\\!1{_FIVES}{_STRIKES} ]+|[xX ]+|([*•●○✓✔])(?:\1| )*")
_NUMBER = re.compile(r"[-+−]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, '’]\d{3})+(?:\.0+)?")
_SEVERAL = re.compile(r"[(\[]?\d+(?:(?: ?(?:[,;+&]|and) ?|\s+)\d+)+[)\]]?")


@lru_cache(maxsize=4096)
def number(cell: str) -> float | None:
    """The number in a cell, or None. A share such as 1/6 or 17% is a number too.

    >>> number("1,234"), number("7,0"), number("50%"), number("1/4"), number("1/3/26")
    (1234.0, 7.0, 0.5, 0.25, None)
    """
    text = re.sub(r"(?<=\d) times?$", "", cell.lstrip("'"))
    if _THOUSANDS.fullmatch(text):
        return float(re.sub("[, '’]", "", text))
    if _NUMBER.fullmatch(text):
        return float(text.replace(",", ".").replace("−", "-"))
    if text.endswith("%") and _NUMBER.fullmatch(percent := text[:-1].strip()):
        return (number(percent) or 0) / 100
    if fraction := re.fullmatch(r"(\d{1,12})/([1-9]\d{0,11})", text):
        return int(fraction[1]) / int(fraction[2])
    return None


def whole_number(cell: str) -> int | None:
    """The whole number in a cell, if it is written as one."""
    value = None if "%" in cell or "/" in cell else number(cell)
    return int(value) if value is not None and value.is_integer() else None


def has_unclear_mark(cell: str) -> bool:
    """Whether this is one number to a German and another to an American, like 1.000."""
    return bool(re.fullmatch(r"'?[1-9]\d{0,2}(\.\d{3}|,000)", cell))


@lru_cache(maxsize=4096)
def marks(cell: str) -> int | None:
    """How many tally marks a cell has, or None. Four that are struck through make five.

    >>> marks("|||"), marks("卌 II"), marks("IIII/ I"), marks("IV")
    (3, 7, 6, None)
    """
    if not _MARKS.fullmatch(cell):
        return None
    count = 0
    for group in cell.split():
        strokes = sum(5 if mark in _FIVES else 1 for mark in group if mark not in _STRIKES)
        is_struck = strokes == 4 and any(mark in _STRIKES for mark in group)
        count += 5 if is_struck else strokes
    return count


def lost_strikes(cell: str) -> int:
    """How many groups of four marks have more after them, as if a fifth had been drawn across."""
    return sum(marks(group) == 4 for group in cell.split()[:-1])


def several(cell: str) -> list[int]:
    """The numbers in a cell such as "3 + 4", "3 + 4 = 7" or "7, 8, 5", or none."""
    if worked := re.fullmatch(r"(\d\d?) ?\+ ?(\d\d?) ?= ?(\d\d?)", cell):
        first, second, total = map(int, worked.groups())
        return [first, second] if first + second == total else []
    return [int(n) for n in re.findall(r"\d+", cell)] if _SEVERAL.fullmatch(cell) else []


@lru_cache(maxsize=4096)
def is_figure(cell: str) -> bool:
    """Whether a cell could hold rolls or counts, in any of these ways."""
    return number(cell) is not None or marks(cell) is not None or bool(several(cell))


def is_run(numbers: Sequence[float]) -> bool:
    """Whether each is one more than the one before."""
    return all(b == a + 1 for a, b in pairwise(numbers))
