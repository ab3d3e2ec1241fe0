"""The ways in which columns could hold rolls: as two dice, as totals with counts, or one by one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from monolab._checks import shown
from monolab._display import listed
from monolab.classwork.tables.tallies.cells import is_run, lost_strikes, marks, several
from monolab.classwork.tables.tallies.finding import Column
from monolab.classwork.tables.tallies.headings import could_be_a_student
from monolab.dice import throws

Role = Literal["total", "count", "marks", "die", "ignore"]
"""What a column holds: totals rolled, how often, the same in tally marks, or one die's faces."""

_TOTALS = ("total", "roll", "score")


@dataclass(frozen=True)
class Layout:
    """The columns that are used, and how. It is `sure` if the file gives good reason for it."""

    totals: Sequence[Column] = ()
    counts: Sequence[Column] = ()
    dice: Sequence[Column] = ()
    sure: bool = True

    @property
    def roles(self) -> dict[str, Role]:
        roles: dict[str, Role] = {column.key: "die" for column in self.dice}
        roles |= {column.key: "total" for column in self.totals}
        return roles | {c.key: "marks" if c.is_marks else "count" for c in self.counts}

    def unexplained(self, columns: Sequence[Column]) -> list[Column]:
        """Those that it neither uses nor finds to repeat what it uses."""
        used = self.roles
        return [c for c in columns if c.key not in used and not self._repeats(c)]

    def _repeats(self, column: Column) -> bool:
        if _is_sum(column, self.counts or self.totals):
            return True
        if len(self.counts) == 1:
            (count,) = self.counts
            return _is_marks_for(column, count) or _is_marks_for(count, column)
        if self.counts or not self.totals:
            return False
        pairs = zip(map(several, column.cells), self.totals[0].values, strict=True)
        return _is_extreme(column, self.totals) or all(sum(dice) == n for dice, n in pairs)

    def __str__(self) -> str:
        if self.dice:
            words = f"The dice are in {named(self.dice)}"
        elif self.counts:
            words = f"The totals are in {named(self.totals)}"
        else:
            words = f"Each number in {named(self.totals)} is one roll"
        if self.counts:
            words += f", and their counts in {named(self.counts)}"
        return f"{words}, added together" if self.counts[1:] else words


def named(columns: Sequence[Column]) -> str:
    """Columns as a teacher would find them in the sheet."""
    names = [
        shown(c.key) if c.key == c.heading else c.key if " " in c.key else f"column {c.key}"
        for c in columns
    ]
    return listed(names if len(names) <= 5 else [*names[:3], f"{len(names) - 3} more"])


def data_columns(columns: Sequence[Column]) -> list[Column]:
    """All but text, labels, what was worked out, and a column that numbers the lines."""
    found = [
        column
        for column in columns
        if column.kind not in ("label", "derived")
        and (column.has_figures or column.kind in ("count", "die"))
        and not (column.kind == "people" and column is columns[0])
    ]
    filled = [column for column in found if column.filled]
    if filled[1:]:  # Beside totals alone, an empty column of counts shows that they are no rolls.
        found = filled[:2] + [column for column in filled[2:] if not _is_fractions(column)]
    return found[1:] if found[1:] and _numbers_the_lines(found[0], found[1:]) else found


def layouts_of(columns: Sequence[Column], sides: tuple[int, int]) -> Iterator[Layout]:
    """The layouts that the headings allow, the likeliest first. Their cells are not yet checked."""
    data = data_columns(columns)
    counts = [column for column in data if column.kind == "count"]
    others = [column for column in data if column.kind != "count"]
    dice = [column for column in data if column.kind == "die"]
    if dice[1:]:
        totals = [c for c in others if c.kind == "total" or _is_sum(c, dice)]
        yield Layout(totals[-1:], counts[:1], dice)
    elif others:
        yield from _with_counts(others, counts, sides)
        first = columns[0]
        has_names = first.kind == "people" or not (first in data or _numbers_the_lines(first, data))
        if not (counts and _ascends(others[0])):
            yield from _one_by_one(others, has_names, sides)
        yield from _with_unnamed_dice(others, counts)
        if len(columns) == len(data) + 1 == 2 and not first.heading and first.has_figures:
            yield Layout(dice=columns)  # What seems to number the lines may be a die.


def _with_counts(
    others: list[Column], counts: list[Column], sides: tuple[int, int]
) -> Iterator[Layout]:
    total = min(others, key=lambda column: column.kind not in _TOTALS)
    if counts:
        for count in sorted(counts, key=lambda column: column.is_marks)[:4]:
            numbers_lines = count.values[0] == 1 and _is_long_run(count)
            is_sure = total.kind != "die" and (_ascends(total) or not numbers_lines)
            yield Layout([total], [count], sure=is_sure)
        if counts[1:]:
            yield Layout([total], counts, sure=False)
        return
    total = total if _ascends(total) else others[0]
    rest = [column for column in others if column is not total]
    if not rest or not _ascends(total):
        return
    ends_in_total = rest[-1].kind == "total" and rest[0].kind != "total"
    counts = rest[:-1] if ends_in_total else _without_sum(rest)
    is_pooled = len(counts) < len(rest) or all(
        could_be_a_student(column.heading) and not _is_too_regular(column, total, sides)
        for column in counts
    )
    is_plain = is_pooled or (len(counts) == 1 and counts[0].kind in _TOTALS)
    is_listed = total.values[:3] in ([1, 2, 3], [2, 3, 4]) and len(total.values) > 4
    is_headed = total.kind == "total" and (len(total.values) > 2 or counts[0].kind == "roll")
    is_bare_pair = len(others) == 2 and not total.heading and not rest[0].heading
    is_sure = is_listed or is_headed or is_bare_pair or all(c.is_marks for c in counts)
    yield Layout([total], counts, sure=is_plain and is_sure)
    if 1 < len(rest) <= 3:
        yield from (Layout([total], [count], sure=False) for count in rest)


def _one_by_one(columns: list[Column], has_names: bool, sides: tuple[int, int]) -> Iterator[Layout]:
    """Beside names, a heading must speak of rolls. With none, each column may be a student's."""
    rolls = _without_sum(columns)
    while _is_extreme(rolls[-1], rolls[:-1]):
        rolls = rolls[:-1]
    kinds = {column.kind for column in rolls}
    is_headed = kinds in ({"total"}, {"roll"}) or (kinds == {"score"} and not has_names)
    are_students = len(rolls) > 1 and all(could_be_a_student(c.heading) for c in rolls)
    is_bare = not any(column.heading for column in rolls) and (rolls[1:] or not has_names)
    is_plain = is_headed or is_bare or (are_students and not has_names)
    yield Layout(rolls, sure=bool(is_plain) and _look_rolled(rolls, sides))
    for column in rolls[-3:] if rolls[1:] else ():
        if not _is_long_run(column):
            yield Layout([column], sure=column.kind == "total")


def _with_unnamed_dice(columns: list[Column], counts: list[Column]) -> Iterator[Layout]:
    dice = _without_sum(columns)
    if len(dice) == 2:
        is_sure = len(columns) == 3 or all(c.kind == "roll" or not c.heading for c in dice)
        yield Layout(columns[2:], counts[:1], dice, is_sure)
    elif len(dice) == 1 and all(len(several(cell)) == 2 for cell in dice[0].filled):
        yield Layout((), counts[:1], dice)


def _look_rolled(columns: list[Column], sides: tuple[int, int]) -> bool:
    """False if these could well be single dice, totals with no counts, or counts with no totals."""
    if columns[1:] and all(0 < max(column.values) <= max(sides) for column in columns):
        return False
    if any(map(_is_long_run, columns)):
        return False
    figures = sum(len(column.filled) for column in columns)
    return columns[0].kind != "unknown" or sum(sides) - 1 not in (len(columns), figures)


def _is_long_run(column: Column) -> bool:
    return len(column.values) > 4 and is_run(column.values)


def _ascends(column: Column) -> bool:
    """Whether it runs up through the totals, once or for one group after another."""
    restarts = sum(b <= a for a, b in pairwise(column.values))
    return restarts == 0 or len(column.values) >= 8 * (restarts + 1)


def _numbers_the_lines(column: Column, others: Sequence[Column]) -> bool:
    """Whether it counts 1, 2, 3 down the sheet. A tally may begin at 1 too, but with no count."""
    start, *later = column.values
    if column.kind in ("count", "die", "total") or start not in (0, 1) or not later:
        return False
    counts_on = all(b == a + 1 or b == start < a - 1 for a, b in pairwise(column.values))
    return counts_on and any(other.values[0] or several(other.cells[0]) for other in others)


def _without_sum(columns: list[Column]) -> list[Column]:
    return columns[:-1] if _is_sum(columns[-1], columns[:-1]) else columns


def _is_sum(column: Column, parts: Sequence[Column]) -> bool:
    """Whether it adds them up on every line, and is headed so or could not do so by chance."""
    is_telling = len(column.cells) > 2 and sum(any(part.values) for part in parts) > 1
    sums = map(sum, zip(*(part.values for part in parts), strict=True))
    return bool(parts) and (is_telling or column.kind == "total") and column.values == list(sums)


def _is_extreme(column: Column, others: Sequence[Column]) -> bool:
    """Whether it is headed Max or Min, and is that of the others on every line."""
    pick = {"max": max, "min": min}.get(column.heading[:3].lower())
    lines = zip(*(other.values for other in others), strict=True)
    return pick is not None and len(others) > 1 and column.values == list(map(pick, lines))


def _is_marks_for(column: Column, count: Column) -> bool:
    return (column.is_marks or "tally" in column.heading.lower()) and all(
        not cell or (marks(cell) and value - lost_strikes(cell) <= (marks(cell) or 0) <= value)
        for cell, value in zip(column.cells, count.values, strict=True)
    )


def _is_fractions(column: Column) -> bool:
    return column.kind != "die" and 2 * sum(v % 1 > 0 for v in column.values) > len(column.filled)


def _is_too_regular(column: Column, total: Column, sides: tuple[int, int]) -> bool:
    """Whether it goes up in ones or is just what fair dice would give, as real counts seldom do."""
    ways: Counter[float] = Counter(roll.total for _, _, roll in throws(sides))
    pairs = zip(total.values, column.values, strict=True)
    ratios = {count / ways[value] for value, count in pairs if value in ways}
    return _is_long_run(column) or (len(total.values) > 3 and len(ratios) == 1 and ratios != {0})
