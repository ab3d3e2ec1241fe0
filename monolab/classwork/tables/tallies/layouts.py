"""Every way in which a table's columns could hold rolls: as a tally, as dice or as single rolls."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise

from monolab._checks import shown
from monolab._display import listed
from monolab.classwork.tables.tallies.cells import several
from monolab.classwork.tables.tallies.doubts import Role
from monolab.classwork.tables.tallies.harmless import (
    is_extreme_of,
    is_sum_of,
    lists_totals,
    numbers_the_lines,
    reason_alone,
    reason_beside,
)
from monolab.classwork.tables.tallies.headings import (
    are_alike,
    counts_something,
    is_amount,
    stands_apart,
)
from monolab.classwork.tables.tallies.table import Column
from monolab.dice import throws

_UNNAMED = ("unknown", "none")
_MOST_TO_COMPARE = 40  # Columns that are each checked against all the rest.


@dataclass(frozen=True)
class Layout:
    """The columns that are used, and how. It is `sure` if the file gives good reason for it."""

    totals: Sequence[Column] = ()
    counts: Sequence[Column] = ()
    dice: Sequence[Column] = ()
    sure: bool = True
    said: Mapping[str, Role] = field(default_factory=dict)

    @property
    def roles(self) -> dict[str, Role]:
        roles: dict[str, Role] = {column.key: "die" for column in self.dice}
        roles |= {column.key: "total" for column in self.totals}
        return roles | {c.key: "marks" if self.in_marks(c) else "count" for c in self.counts}

    def in_marks(self, column: Column) -> bool:
        return self.said.get(column.key, "marks" if column.is_marks else "count") == "marks"

    def left_out(self, columns: Sequence[Column]) -> dict[str, str | None]:
        """Why each column that is not used may be left out, or None if that is in doubt."""
        used = self.roles
        return {
            column.key: "you said so"
            if self.said.get(column.key) == "ignore"
            else reason_beside(column, self.totals or self.dice, self.counts)
            for column in columns
            if column.key not in used
        }

    def __str__(self) -> str:
        if self.dice:
            parts = [f"the dice are in {named(self.dice)}"]
        elif self.counts:
            parts = [f"the totals are in {named(self.totals)}"]
        else:
            parts = [f"each number in {named(self.totals)} is one roll"]
        if self.counts:
            what = "tally marks" if all(map(self.in_marks, self.counts)) else "counts"
            added = ", added together" if self.counts[1:] else ""
            parts.append(f"their {what} in {named(self.counts)}{added}")
        return ", and ".join(parts)


def named(columns: Sequence[Column]) -> str:
    """Columns as a teacher would find them in the sheet."""
    names = [
        shown(c.key) if c.key == c.heading else c.key if " " in c.key else f"column {c.key}"
        for c in columns
    ]
    return listed(names if len(names) <= 5 else [*names[:3], f"{len(names) - 3} more"])


def layouts_of(columns: Sequence[Column], sides: tuple[int, int]) -> list[Layout]:
    """The layouts that the headings allow, the likeliest first. Their cells are not yet checked."""
    live = [column for column in columns if not reason_alone(column)]
    as_dice = list(_as_dice(live, max(sides)))
    if any(layout.totals and layout.sure for layout in as_dice):
        return as_dice
    if sum(column.kind == "die" for column in live) > 1:
        return as_dice
    tallies, rolls = list(_as_tallies(live, sides)), list(_as_rolls(live, sides))
    if any(map(_names_people, columns)):
        rolls = [one for layout in rolls for one in _as_answers(layout)]
    if any(column.kind == "count" or column.is_marks for column in live):
        return tallies + as_dice
    if any(layout.sure for layout in tallies):
        return tallies + rolls + as_dice
    return rolls + tallies + as_dice


def _names_people(column: Column) -> bool:
    """Whether each line is a person's, so that the other headings are not people's names."""
    is_words = not column.has_figures and len(column.filled) == len(column.cells)
    return "timestamp" in column.heading.lower() or (is_words and column.place == 0)


def _as_answers(rolls: Layout) -> list[Layout]:
    """Columns with unlike headings may answer different questions, such as a guess and a roll."""
    headings = [column.heading for column in rolls.totals if column.kind == "unknown"]
    if len(headings) < 2 or are_alike(headings):
        return [rolls]
    return [replace(rolls, sure=False), *(Layout([c], sure=False) for c in rolls.totals[-3:])]


def _as_dice(live: list[Column], most: int) -> Iterator[Layout]:
    """Two columns of faces, perhaps with their total and a count, or both dice in one cell."""
    counts = [column for column in live if column.kind == "count"][:1]
    stated = [column for column in live if column.kind in ("total", "result")]
    dice = [column for column in live if column.kind == "die"]
    if len(dice) > 1:
        adding = [column for column in stated if is_sum_of(column, dice)]
        totals = adding or [column for column in stated if column.kind == "total"]
        yield Layout(totals[:1], counts, dice)
        return
    for column in live:
        pairs = [several(cell) for cell in column.filled[:_MOST_TO_COMPARE]]
        if all(len(pair) == 2 for pair in pairs) and len(live) == 1 + len(counts):
            yield Layout((), counts, [column])
    faces = [c for c in live if c.kind in (*_UNNAMED, "nth roll", "die") and c.wholes]
    faces = [column for column in faces if max(column.wholes) <= most]
    for pair in combinations(faces, 2) if len(faces) < 4 else ():
        totals = [column for column in live if column not in pair and is_sum_of(column, pair)]
        if any(_heads_a_tally(column) for column in stated if column not in totals):
            continue
        kinds = {column.kind for column in pair}
        sure = bool(totals) or (len(faces) == 2 and kinds in ({"none"}, {"nth roll"}))
        yield Layout(totals[:1], counts, pair, sure)


def _heads_a_tally(column: Column) -> bool:
    return column.wholes[:5] == [2, 3, 4, 5, 6]


def _as_tallies(live: list[Column], sides: tuple[int, int]) -> Iterator[Layout]:
    """A column of totals, and one or more of counts."""
    plain = [column for column in live if not column.is_marks and column.kind != "count"]
    known = [column for column in plain if column.kind in ("total", "result", "number")]
    has_counts = len(plain) < len(live)
    if not any(column.kind == "total" for column in known[:1] if column is plain[0]):
        known += [column for column in plain if column.kind in _UNNAMED][:2]
    for total in known[:3]:
        others = [column for column in live if column is not total]
        if has_counts:
            yield from _with_named_counts(total, others)
        elif others:
            yield from _with_likely_counts(total, others, sides)


def _with_named_counts(total: Column, others: list[Column]) -> Iterator[Layout]:
    counts = [column for column in others if column.kind == "count" or column.is_marks]
    if all(column.is_marks and column.kind != "count" for column in counts):
        yield Layout([total], counts)  # Each student's marks, under their name.
        return
    first, *rest = sorted(counts, key=lambda c: (c.is_marks, "tally" in c.heading.lower()))
    if len(first.wholes) > 4 and first.wholes == list(range(1, len(first.wholes) + 1)):
        yield Layout([total], [first], sure=lists_totals(total))  # It may count the lines.
        yield Layout([total], sure=False)
        return
    distinct = [first, *(column for column in rest if not reason_beside(column, [total], [first]))]
    yield from (Layout([total], [count]) for count in distinct[:4])
    if len(distinct) > 1 and len({column.is_marks for column in distinct}) == 1:
        yield Layout([total], distinct, sure=False)


def _with_likely_counts(
    total: Column, others: list[Column], sides: tuple[int, int]
) -> Iterator[Layout]:
    """No heading says count, so the totals must look like those of a tally."""
    is_list = lists_totals(total)
    once_each = len(set(total.filled)) == len(total.filled)
    if not is_list and not (once_each and len(others) == 1):
        return
    if total.kind != "total" and total.place > others[-1].place:
        return
    is_run = all(b == a + 1 for a, b in pairwise(total.wholes))
    if total.kind in _UNNAMED and len(others) > 1 and len(total.filled) < 5 and not is_run:
        return
    counts = list(others)
    for column in reversed(others) if len(others) <= _MOST_TO_COMPARE else others[-1:]:
        rest = [other for other in counts if other is not column]
        if rest and any(reason_beside(column, [total], part) for part in (rest, rest[:1])):
            counts = rest
    kinds = {column.kind for column in counts}
    if len(counts) == 1 and kinds <= {"number", "total", "result"}:
        sure = total.kind not in _UNNAMED or is_list
    elif total.kind == "none" and len(counts) == 1:
        sure = kinds == {"none"} and total.place < counts[0].place
    else:
        alike = kinds <= {"unknown", "none", "nth roll", "label"} or len(counts) == 1
        is_long = is_list and len(total.filled) >= (5 if total.kind in _UNNAMED else 3)
        sure = alike and is_long and _can_be_added(counts, total, sides)
    yield Layout([total], counts, sure=sure)
    if not sure and 1 < len(counts) <= 3:
        yield from (Layout([total], [count], sure=False) for count in counts)


def _can_be_added(counts: list[Column], total: Column, sides: tuple[int, int]) -> bool:
    """False if one of them may be a forecast, a score, another experiment or a sum of the rest."""
    if len(counts) == 1:
        return not is_amount(counts[0].heading)
    return not any(
        _is_ideal(c, total, sides) or stands_apart(c.heading) or is_amount(c.heading)
        for c in counts
    )


def _is_ideal(column: Column, total: Column, sides: tuple[int, int]) -> bool:
    """Whether it is just what fair dice would give, and so may be what was expected."""
    ways: Counter[float | None] = Counter(roll.total for _, _, roll in throws(sides))
    pairs = list(zip(total.numbers, column.numbers, strict=True))
    ratios = {(count or 0) / ways[value] for value, count in pairs if value in ways}
    return len(pairs) > 3 and len(ratios) == 1 and ratios != {0}


def _as_rolls(live: list[Column], sides: tuple[int, int]) -> Iterator[Layout]:
    """Columns in which each number is one roll."""
    used = [column for column in live if not numbers_the_lines(column)] or live
    several_rolls = [column for column in used if column.kind == "nth roll"]
    named_totals = [column for column in used if column.kind in ("total", "result")]
    if several_rolls:
        yield Layout(several_rolls, sure=_are_rolls(several_rolls, sides))
    elif len(named_totals) > 1 and all(column.kind == "total" for column in used):
        yield Layout(used, sure=not any(is_sum_of(c, used[:-1]) for c in used[-1:]))
    elif named_totals:
        named_totals.sort(key=lambda column: column.kind != "total")
        yield from (Layout([c], sure=_are_rolls([c], sides)) for c in named_totals[:3])
    elif rolls := [column for column in used if column.kind in (*_UNNAMED, "number")]:
        while is_extreme_of(rolls[-1], rolls[:-1]):
            rolls.pop()
        if len(rolls) > 2 and is_sum_of(rolls[-1], rolls[:-1]):
            rolls.pop()
        yield Layout(rolls, sure=_are_rolls(rolls, sides))


def _are_rolls(columns: list[Column], sides: tuple[int, int]) -> bool:
    """False if these could well be single dice, counts with no totals, or totals with no counts."""
    totals = sum(sides) - 1
    if len(columns) > 1 and all(max(c.wholes, default=99) <= max(sides) for c in columns):
        return False
    if len(columns) == totals and all(column.kind == "none" for column in columns):
        return False
    for column in columns:
        wholes = column.wholes
        if counts_something(column.heading):
            return False
        if len(wholes) > 4 and all(b == a + 1 for a, b in pairwise(wholes)):
            return False
        if len(wholes) == totals and column.kind in _UNNAMED:
            middle, ends = wholes[totals // 2 - 1 : totals // 2 + 2], wholes[:2] + wholes[-2:]
            if min(middle) > max(ends):
                return False
    return True
