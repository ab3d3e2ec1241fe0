"""Counting the rolls in a table by one layout. No line is dropped in silence."""

from collections import Counter
from dataclasses import dataclass

from monolab._checks import shown
from monolab.classwork.tables.spreadsheets import Row
from monolab.classwork.tables.tallies import cells
from monolab.classwork.tables.tallies.doubts import Answer, Doubt, Role
from monolab.classwork.tables.tallies.headings import adds_up
from monolab.classwork.tables.tallies.layouts import Layout, named
from monolab.classwork.tables.tallies.table import Column, Table

MAX_COUNT = 10**9


class Misfit(Doubt):
    """A cell that cannot be what the layout takes it for."""


def count_rolls(table: Table, layout: Layout, sides: tuple[int, int]) -> Counter[int]:
    """How often each total was rolled. A `Misfit` names the first line that does not fit."""
    return _Counting(table, layout, sides).tally()


@dataclass(frozen=True)
class _Counting:
    table: Table
    layout: Layout
    sides: tuple[int, int]

    def tally(self) -> Counter[int]:
        layout, lines = self.layout, self.table.lines
        if layout.counts and self.is_unlabelled_sum(lines[-1]):
            lines = lines[:-1]
        used = [
            column.cells[: len(lines)] for column in (*layout.dice, *layout.totals, *layout.counts)
        ]
        contents = list(zip(*used, strict=True))
        example = dict(zip(reversed(contents), reversed(lines), strict=True))
        tally: Counter[int] = Counter()
        for content, repeats in Counter(contents).items():  # Lines that are alike are read once.
            if any(content):
                for total, count in self.entries(example[content]):
                    tally[total] += count * repeats
        for column in layout.counts:
            self.check_sums(column)
            self.check_ones(column)
        return tally

    def misfit(self, line: Row, problem: str, *answers: Answer) -> Misfit:
        place = self.table.place_of(line)
        if not self.table.across:
            answers += (Answer(f"Leave {place} out", {"skip_rows": [line.number]}),)
        return Misfit(f"{self.table.name}, {place}: {problem}", answers)

    def saying(self, column: Column, role: Role) -> dict[str, dict[str, Role]]:
        return {"columns": {**self.layout.said, column.key: role}}

    def entries(self, line: Row) -> list[tuple[int, int]]:
        """The totals on a line, each with how often it was rolled."""
        layout = self.layout
        if not layout.counts and not layout.dice:
            return [(total, 1) for column in layout.totals for total in self.rolls(line, column)]
        count = sum(self.count(line, column) for column in layout.counts) if layout.counts else 1
        if layout.dice:
            return [(self.dice_total(line), count)]
        cell = line.cell(layout.totals[0].place)
        if not count and cells.whole_number(cell) in (0, 1):
            return []  # A tally that begins at 1, which cannot be rolled.
        return [(self.total(line, cell), count)]

    def rolls(self, line: Row, column: Column) -> list[int]:
        cell = line.cell(column.place)
        listed = cells.several(cell) if cells.whole_number(cell) is None else []
        if len(listed) == 2 and ("+" in cell or cells.number(cell) is not None):
            listed = []  # Two dice or a decimal, not two rolls.
        texts = [str(roll) for roll in listed] or [cell]
        return [self.total(line, text) for text in texts if text]

    def dice_total(self, line: Row) -> int:
        faces = [line.cell(column.place) for column in self.layout.dice]
        if len(faces) == 1:
            faces = [str(face) for face in cells.several(faces[0])]
            if len(faces) != 2:
                raise self.misfit(line, "it should show two dice, as 3 + 4 does.")
        total = sum(
            self.whole(line, face, "die", 1, sides)
            for face, sides in zip(faces, self.sides, strict=True)
        )
        for column in self.layout.totals:
            if (
                line.cell(column.place)
                and (stated := self.total(line, line.cell(column.place))) != total
            ):
                raise self.misfit(
                    line, f"the dice add up to {total}, not {stated}. Fix one of them."
                )
        return total

    def total(self, line: Row, cell: str) -> int:
        return self.whole(line, cell, "total", 2, sum(self.sides))

    def count(self, line: Row, column: Column) -> int:
        cell = line.cell(column.place)
        was_said = column.key in self.layout.said
        if cell in ("", "-", "–", "—", "0"):
            if cell or was_said or self.layout.in_marks(column) or len(self.layout.counts) > 1:
                return 0
            blanks = Answer("A blank count is 0", self.saying(column, "count"))
            raise self.misfit(line, "the count is missing. Write 0 if there were none.", blanks)
        if self.layout.in_marks(column):
            return self.marks(line, column)
        if cells.has_unclear_mark(cell):
            raise self.misfit(
                line,
                f"the mark in {shown(cell)} could be a decimal point or stand for thousands. "
                "Write the number in digits alone.",
            )
        return self.whole(line, cell, "count", 0, MAX_COUNT)

    def marks(self, line: Row, column: Column) -> int:
        cell = line.cell(column.place)
        strokes = cells.marks(cell)
        if strokes is None:
            raise self.misfit(
                line, f"{shown(cell)} is not tally marks. Write the column in marks or in numbers."
            )
        if (lost := cells.lost_strikes(cell)) and column.key not in self.layout.said:
            raise self.misfit(
                line,
                f"{shown(cell)} is {strokes}, or {strokes + lost} if each four was struck "
                "through. If it was, write the counts as numbers.",
                Answer("Each mark counts once", self.saying(column, "marks")),
            )
        return strokes

    def whole(self, line: Row, cell: str, what: str, least: int, most: int) -> int:
        if not cell:
            raise self.misfit(line, f"the {what} is missing. Fill it in or delete the line.")
        value = cells.whole_number(cell)
        if value is None or not least <= value <= most:
            raise self.misfit(
                line,
                f"the {what} must be a whole number from {least} to {most:,}, not {shown(cell)}. "
                "Correct it or delete the line.",
            )
        return value

    def is_unlabelled_sum(self, last: Row) -> bool:
        if any(last.cell(column.place) for column in (*self.layout.totals, *self.layout.dice)):
            return False
        return all(
            column.numbers[-1] == sum(filter(None, column.numbers[:-1]))
            for column in self.layout.counts
        )

    def check_sums(self, column: Column) -> None:
        """A stated sum must be that of all the counts above it, or of those since the last."""
        sums = [line for line in self.table.summaries if adds_up(next(filter(None, line.cells)))]
        if not sums or self.layout.in_marks(column) or len(sums) > 1000:
            return
        counts = zip(self.table.lines, column.numbers, strict=True)
        before = {line.number: value or 0 for line, value in counts}
        whole, earlier = sum(before.values()), 0.0
        for line in sums:
            stated = cells.whole_number(line.cell(column.place))
            so_far = sum(value for number, value in before.items() if number < line.number)
            if stated is not None and stated not in (so_far, so_far - earlier, whole):
                raise self.misfit(
                    line,
                    f"the sum is given as {stated:,}, but the counts add up to "
                    f"{int(so_far - earlier or so_far):,}. Fix one.",
                )
            earlier = so_far

    def check_ones(self, column: Column) -> None:
        """111 is a hundred and eleven, or three tally marks."""
        written = [cell for cell in column.filled if cell != "0"]
        if column.key in self.layout.said or column.is_marks or set("".join(written)) != {"1"}:
            return
        longest = max(written, key=len)
        if len(longest) >= (2 if "tall" in column.heading.lower() else 3):
            raise Doubt(
                f"{self.table.name}: is {longest} in {named([column])} a number, or "
                f"{len(longest)} tally marks?",
                [
                    Answer("They are tally marks", self.saying(column, "marks")),
                    Answer("They are numbers", self.saying(column, "count")),
                ],
            )
