"""Counting the rolls in a tally by one layout. No line is dropped in silence."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from monolab._checks import shown
from monolab.classwork.tables.spreadsheets import Row
from monolab.classwork.tables.tallies import cells
from monolab.classwork.tables.tallies.ambiguity import AmbiguousFileError, Answer
from monolab.classwork.tables.tallies.finding import Column, Tally
from monolab.classwork.tables.tallies.headings import is_sum
from monolab.classwork.tables.tallies.layouts import Layout, Role, named

MAX_COUNT = 10**9


@dataclass(frozen=True)
class Counting:
    """A tally, a way to read it, the sides of the dice, and the roles that the user `said`."""

    tally: Tally
    layout: Layout
    sides: tuple[int, int]
    said: Mapping[str, Role]

    def rolls(self) -> Counter[int]:
        """How often each total was rolled. The first line that does not fit is asked about."""
        rolls: Counter[int] = Counter()
        entries: dict[tuple[str, ...], list[tuple[int, int]]] = {}  # Like lines are read once.
        used = [*self.layout.dice, *self.layout.totals, *self.layout.counts]
        contents = zip(*(column.cells for column in used), strict=True)
        for line, content in zip(self.tally.lines, contents, strict=True):
            if content not in entries:
                entries[content] = self._entries(line) if any(content) else []
            for total, count in entries[content]:
                rolls[total] += count
        for column in self.layout.counts:
            self._check_sums(column)
        return +rolls

    def _entries(self, line: Row) -> list[tuple[int, int]]:
        """The totals on a line, each with how often it was rolled."""
        layout = self.layout
        count = sum(self._count(line, column) for column in layout.counts) if layout.counts else 1
        if layout.dice:
            return [(self._dice_total(line), count)]
        written = [line.cell(column.place) for column in layout.totals]
        if not layout.counts:
            return [(self._total(line, roll), 1) for cell in written for roll in _rolls_in(cell)]
        if not count and cells.whole_number(written[0]) in (0, 1):
            return []  # A tally that begins at 1, which cannot be rolled.
        return [(self._total(line, written[0]), count)]

    def _dice_total(self, line: Row) -> int:
        faces = [line.cell(column.place) for column in self.layout.dice]
        if len(faces) == 1:
            faces = [str(face) for face in cells.several(faces[0])]
        if len(faces) != 2:
            raise self._misfit(line, "it should show two dice, as 3 + 4 does.")
        pairs = zip(faces, self.sides, strict=True)
        total = sum(self._whole(line, face, "die", 1, sides) for face, sides in pairs)
        for cell in (line.cell(column.place) for column in self.layout.totals):
            if cell and self._total(line, cell) != total:
                raise self._misfit(line, f"the dice add up to {total}, not {cell}. Fix one.")
        return total

    def _total(self, line: Row, cell: str) -> int:
        return self._whole(line, cell, "total", 2, sum(self.sides))

    def _count(self, line: Row, column: Column) -> int:
        cell, role = line.cell(column.place), self.said.get(column.key)
        if cell in ("-", "–", "—", "0"):
            return 0
        if role == "marks" or (role is None and column.is_marks):
            return self._marks(line, column)
        if not cell and (role or self.layout.counts[1:]):
            return 0
        if not cell:
            blanks = self._answer("A blank count is 0", column, "count")
            raise self._misfit(line, "the count is missing. Write 0 if there were none.", blanks)
        if cells.has_unclear_mark(cell):
            raise self._misfit(
                line,
                f"the mark in {shown(cell)} could be a decimal point or stand for thousands. "
                "Write the number in digits alone.",
            )
        could_be_marks = len(cell) >= (2 if "tall" in column.heading.lower() else 3)
        if not role and could_be_marks and column.is_all_ones:
            raise AmbiguousFileError(
                f"{self.tally.name}: is {cell} in {named([column])} a number, or tally marks?",
                [
                    self._answer("They are tally marks", column, "marks"),
                    self._answer("They are numbers", column, "count"),
                ],
            )
        return self._whole(line, cell, "count", 0, MAX_COUNT)

    def _marks(self, line: Row, column: Column) -> int:
        cell = line.cell(column.place)
        strokes = cells.marks(cell) if cell else 0
        if strokes is None:
            raise self._misfit(
                line, f"{shown(cell)} is not tally marks. Write the column in marks or in numbers."
            )
        if (lost := cells.lost_strikes(cell)) and column.key not in self.said:
            raise self._misfit(
                line,
                f"{shown(cell)} is {strokes}, or {strokes + lost} if each four was struck "
                "through. If it was, write the counts as numbers.",
                self._answer("Each mark counts once", column, "marks"),
            )
        return strokes

    def _whole(self, line: Row, cell: str, what: str, least: int, most: int) -> int:
        if not cell:
            raise self._misfit(line, f"the {what} is missing. Fill it in or delete the line.")
        value = cells.whole_number(cell)
        if value is None or not least <= value <= most:
            raise self._misfit(
                line,
                f"the {what} must be a whole number from {least} to {most:,}, not {shown(cell)}. "
                "Correct it or delete the line.",
            )
        return value

    def _check_sums(self, column: Column) -> None:
        """A stated sum must be that of all the counts, those above it, or those since the last."""
        counts = {line.number: n for line, n in zip(self.tally.lines, column.values, strict=True)}
        earlier = 0.0
        for line in self.tally.summaries[:100]:
            stated = cells.whole_number(line.cell(column.place))
            if stated is None or column.is_marks or not is_sum(next(filter(None, line.cells))):
                continue
            so_far = sum(count for number, count in counts.items() if number < line.number)
            if stated not in (so_far, so_far - earlier, sum(column.values)):
                raise self._misfit(
                    line,
                    f"the sum is given as {stated:,}, but the counts add up to "
                    f"{int(so_far - earlier or so_far):,}. Fix one.",
                )
            earlier = so_far

    def _misfit(self, line: Row, problem: str, *answers: Answer) -> AmbiguousFileError:
        place = self.tally.place_of(line)
        if not self.tally.across:
            answers += (Answer(f"Leave {place} out", {"skip_rows": [line.number]}),)
        return AmbiguousFileError(f"{self.tally.name}, {place}: {problem}", answers)

    def _answer(self, words: str, column: Column, role: Role) -> Answer:
        return Answer(words, {"columns": {**self.said, column.key: role}})


def _rolls_in(cell: str) -> list[str]:
    """The rolls in a cell such as "7" or "7, 8, 5". Two dice or a decimal are not two rolls."""
    listed = cells.several(cell)
    if not listed or "+" in cell or cells.number(cell) is not None:
        return [cell] if cell else []
    return [str(roll) for roll in listed]
