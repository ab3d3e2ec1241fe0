"""Why a column may be left out without asking."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from monolab.classwork.tables.tallies.cells import lost_strikes, marks, several
from monolab.classwork.tables.tallies.table import Column

_FEWEST_LINES = 3  # With fewer, one column follows from another too easily by chance.


def reason_alone(column: Column) -> str | None:
    """Why a column holds no rolls, whatever the others hold."""
    if column.kind == "worked out":
        return "it is worked out, not rolled"
    if column.kind == "label":
        return "it labels the lines"
    if column.kind in ("count", "die"):
        return None
    if not column.has_figures:
        return "it is text"
    broken = [value for value in column.numbers if value is not None and value % 1]
    are_pairs = all(map(several, column.filled)) and max(broken, default=0) < 7
    if 2 * len(broken) > len(column.filled) and not (are_pairs and min(broken) > 1):
        return None if column.kind in ("total", "result") else "it is not in whole numbers"
    return None


def reason_beside(column: Column, totals: Sequence[Column], counts: Sequence[Column]) -> str | None:
    """Why a column adds nothing to those that are used."""
    if reason := reason_alone(column):
        return reason
    if len(counts) == 1 and (
        _same_in_marks(column, counts[0]) or _same_in_marks(counts[0], column)
    ):
        return "it has the same counts, written another way"
    if numbers_the_lines(column) and (not counts or column.wholes[0] < 2):
        return "it numbers the lines"
    if column.kind == "people" and (not lists_totals(totals[0]) or _is_in_blocks(column)):
        return "it says who rolled"
    if len(totals) == 1 and _same_as_dice(column, totals[0]):
        return "it has the dice that make up the totals"
    if is_sum_of(column, counts or totals):
        return "it adds up the others"
    if not counts and is_extreme_of(column, totals):
        return "it is the highest or the lowest of the others"
    if counts and _follows_from(column, totals[0], counts):
        return "it is worked out from the counts"
    return None


def lists_totals(column: Column) -> bool:
    """Whether a column runs through the totals in order, once or for one group after another."""
    wholes = column.wholes
    if len(wholes) < len(column.cells) - 1:
        return False
    restarts = sum(b <= a for a, b in pairwise(wholes))
    falls = len(wholes) > 3 and all(b < a for a, b in pairwise(wholes))
    return falls or restarts == 0 or (len(wholes) >= 5 * (restarts + 1))


def is_sum_of(column: Column, others: Sequence[Column]) -> bool:
    """Whether each of its numbers is the sum of the others on that line."""
    parts = sum(any(other.numbers) for other in others)
    if column.kind not in ("total", "people") and (parts < 2 or len(column.cells) < 3):
        return False
    return bool(others) and _agrees(column, _line_sums(others), 0)


def is_extreme_of(column: Column, others: Sequence[Column]) -> bool:
    """Whether it is headed Max or Min, and is that of the others on every line."""
    pick = {"max": max, "min": min}.get(column.heading[:3].lower())
    if pick is None or len(others) < 2 or len(column.cells) < 2:
        return False
    lines = zip(*(other.numbers for other in others), strict=True)
    return _agrees(column, [pick(filter(None, line), default=0) for line in lines], 0)


def _line_sums(columns: Sequence[Column]) -> list[float]:
    return [sum(filter(None, line)) for line in zip(*(c.numbers for c in columns), strict=True)]


def _agrees(column: Column, wanted: Sequence[float], slack: float) -> bool:
    return all(
        not cell or (value is not None and abs(value - right) <= slack)
        for cell, value, right in zip(column.cells, column.numbers, wanted, strict=True)
    )


def _is_in_blocks(column: Column) -> bool:
    """Whether it keeps one value for many lines at a time, as counts would not."""
    changes = sum(a != b for a, b in pairwise(column.filled))
    return changes == 0 or len(column.filled) >= 8 * (changes + 1)


def numbers_the_lines(column: Column) -> bool:
    """Whether it counts 1, 2, 3 down the sheet, or carries on from another sheet."""
    wholes = column.wholes
    if column.kind in ("count", "die", "total") or len(wholes) < len(column.cells):
        return False
    if column.kind in ("result", "number", "people") and len(wholes) > 1:
        rises = [b - a for a, b in pairwise(wholes)]
        if set(rises) == {1} or (min(rises) > 0 and (wholes[0] < 2 or wholes[-1] > 24)):
            return True
    start = wholes[0]
    steps = [b == a + 1 or (b == start and a > start + 1) for a, b in pairwise(wholes)]
    return start in (0, 1) and all(steps) and (bool(steps) or column.kind == "result")


def _same_in_marks(column: Column, count: Column) -> bool:
    if not column.is_marks and "tally" not in column.heading.lower():
        return False
    return all(
        not cell or ((strokes := marks(cell)) and value in (strokes, strokes + lost_strikes(cell)))
        for cell, value in zip(column.cells, count.numbers, strict=True)
    )


def _same_as_dice(column: Column, total: Column) -> bool:
    return all(
        not cell or (len(faces := several(cell)) == 2 and sum(faces) == value)
        for cell, value in zip(column.cells, total.numbers, strict=True)
    )


def _follows_from(column: Column, total: Column, counts: Sequence[Column]) -> bool:
    """Whether it is the counts' shares, their running sum, or each times its total."""
    times = _line_sums(counts)
    rolls = sum(times)
    if len(column.filled) < _FEWEST_LINES or not rolls or _agrees(column, times, 1):
        return False
    products = [n * (value or 0) for n, value in zip(times, total.numbers, strict=True)]
    return (
        _agrees(column, [100 * n / rolls for n in times], 0.5)
        or _agrees(column, [n / rolls for n in times], 0.005)
        or _agrees(column, list(accumulate(times)), 0)
        or _agrees(column, products, 0)
    )
