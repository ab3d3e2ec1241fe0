"""Finding the columns of a tally in a sheet, whether it runs down or across."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from monolab._checks import fold
from monolab._display import listed
from monolab.classwork.tables.sheet import Sheet, column_letters, sheet_of
from monolab.classwork.tables.spreadsheets import Row
from monolab.classwork.tables.tallies.ambiguity import AmbiguousFileError, Answer
from monolab.classwork.tables.tallies.cells import is_figure, is_run, marks, number, whole_number
from monolab.classwork.tables.tallies.headings import Kind, is_summary, kind_of
from monolab.errors import BadFileError

_DATA: tuple[Kind, ...] = ("total", "roll", "score", "count", "die")


@dataclass(frozen=True, eq=False)
class Column:
    """A column of the data, or a row if the tally runs across. `key` is how a user names it."""

    place: int
    position: str
    key: str
    heading: str
    kind: Kind
    cells: list[str]

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def has_figures(self) -> bool:
        return any(map(is_figure, set(self.filled)))

    @cached_property
    def is_marks(self) -> bool:
        """Whether it is written in tally marks that could not be numbers."""
        return any(marks(cell) and number(cell) is None for cell in set(self.filled))

    @cached_property
    def is_all_ones(self) -> bool:
        """Whether it is written in 1s, which could be numbers or tally marks."""
        return all(re.fullmatch("0|1+", cell) for cell in self.filled)

    @cached_property
    def values(self) -> list[float]:
        """What each cell is worth, or 0."""
        return [(marks if self.is_marks else number)(cell) or 0 for cell in self.cells]


@dataclass(frozen=True)
class Tally:
    """A sheet's lines of data, also as columns, and the lines that are only about them."""

    name: str
    columns: list[Column]
    lines: list[Row]
    summaries: list[Row]
    across: bool

    def place_of(self, line: Row) -> str:
        return f"column {column_letters(line.number)}" if self.across else f"row {line.number}"


def tally_in(rows: list[Row], name: str) -> Tally:
    """The tally in the rows of a file called `name`."""
    start = next((n for n, row in enumerate(rows) if _is_data(row)), None)
    if start is None:
        emptiness = "holds no rolls" if rows else "is empty"
        raise BadFileError(f"{name} {emptiness}. Is it the right file?")
    top = next((n for n in (max(start - 1, 0), start) if _runs_across(rows[n])), None)
    sheet = _down(rows, rows[start], name) if top is None else _turned(rows[top:], name)
    lines, summaries = _lines_and_summaries(sheet.lines)
    uses = Counter(map(fold, sheet.header.cells))
    columns = []
    for place in range(max(len(row.cells) for row in [sheet.header, *lines])):
        heading = sheet.header.cell(place)
        position = column_letters(place) if top is None else f"row {rows[top + place].number}"
        key = heading if heading and uses[fold(heading)] == 1 else position
        cells = [line.cell(place) for line in lines]
        if any(cells) or (lines and kind_of(heading) == "count"):
            columns.append(Column(place, position, key, heading, kind_of(heading), cells))
    return Tally(name, columns, lines, summaries, across=top is not None)


def _is_data(row: Row) -> bool:
    """False for words, and for a caption such as "2026" or "Class, 7"."""
    first, *rest = filter(None, row.cells)
    if not rest and re.fullmatch(r"(19|20)\d\d", first):
        return False
    if len(rest) == 1 and (first.endswith(":") or kind_of(first) in ("label", "people")):
        return False
    return any(is_figure(cell) and cell.lower() != "x" for cell in row.cells)


def _down(rows: list[Row], first: Row, name: str) -> Sheet:
    """The header has the most headings that we know, or else it is just above the `first` data."""

    def rank(row: Row) -> tuple[int, int, int] | None:
        if any(number(cell) is not None for cell in row.cells) or _is_data(row):
            return None
        known, filled = sum(kind_of(c) in _DATA for c in row.cells), sum(map(bool, row.cells))
        if row.number > first.number:
            return (known, filled, 0) if known and filled > 1 else None
        is_title = len(row.cells) == 1 < len(first.cells) and not is_summary(row.cells[0])
        return None if is_title else (known, filled, row.number)

    sheet = sheet_of(rows, name, rank)
    if strays := [row.number for row in sheet.titles if _is_data(row)]:
        which = f"rows {listed(map(str, strays))} hold" if strays[1:] else f"row {strays[0]} holds"
        raise AmbiguousFileError(
            f"{name}: {which} numbers above the header in row {sheet.header.number}. If they are "
            "rolls, move the header to the top.",
            [Answer("They are not rolls", {"skip_rows": strays})],
        )
    lines = sheet.lines if sheet.header.cells else rows[rows.index(first) :]
    return _stacked(Sheet(name, sheet.titles, sheet.header, lines))


def _stacked(sheet: Sheet) -> Sheet:
    """Tables that stand side by side under the same headings, put one under another."""
    headings = sheet.header.cells
    for width in range(2, len(headings) - 1):
        if headings[0] and headings[width:] == headings[:-width] and len(set(headings)) > 1:
            starts = range(0, max((len(row.cells) for row in sheet.lines), default=0), width)
            parts = [Row(n, cells[at : at + width]) for at in starts for n, cells in sheet.lines]
            lines = [part for part in parts if any(part.cells)]
            return Sheet(sheet.name, sheet.titles, Row(0, headings[:width]), lines)
    return sheet


def _total_in(heading: str) -> str:
    """The number in a heading such as "How many 7s?". Any other heading is left as it is."""
    found = re.fullmatch(r"(?i)(?:(?:how many|number of|total|sum)\D*)?(\d\d?)\D*", heading)
    return found[1] if found else heading


def _runs_across(top: Row) -> bool:
    """Whether this row lists the totals or the rolls' numbers, or starts with its own heading."""
    corner = next(filter(None, top.cells))
    numbers = [n for cell in top.cells if (n := whole_number(_total_in(cell))) is not None]
    if is_figure(corner):
        return len(numbers) > 4 and numbers[0] <= 2 and is_run(numbers)
    if len(numbers) > 2 and numbers[0] == 2 and is_run(numbers):
        return True
    bare = [n for cell in top.cells if (n := whole_number(cell)) is not None]
    is_heading = kind_of(corner) in (*_DATA, "label", "people")
    return len(bare) > 1 and (is_heading or (len(bare) > 2 and bare[0] == 1 and is_run(bare)))


def _turned(rows: list[Row], name: str) -> Sheet:
    """The sheet with its columns as lines. What stands to the left of the numbers heads them."""
    top = Row(rows[0].number, [*map(_total_in, rows[0].cells)])
    start = next(place for place, cell in enumerate(top.cells) if whole_number(cell) is not None)
    rows = [top, *(Row(row.number, []) if row.cells == rows[0].cells else row for row in rows[1:])]
    for place in range(1, start):
        is_label = kind_of(top.cell(place)) in ("label", "people", "derived")
        if not is_label and any(is_figure(row.cell(place)) for row in rows):
            raise BadFileError(
                f"{name}: it is not clear what the numbers in column {column_letters(place)} are. "
                "Head it with a total or with Name, or delete it."
            )
    naming = [place for place in reversed(range(start)) if kind_of(top.cell(place)) != "derived"]
    naming.sort(key=lambda place: "name" not in top.cell(place).lower())
    headings = [next(filter(None, map(row.cell, naming)), "") for row in rows]
    if kind_of(headings[0]) not in _DATA:
        headings[0] = ""  # The corner of "Name, 2, 3, 4" heads the names, not the totals.
    width = max(len(row.cells) for row in rows)
    lines = [Row(place, [row.cell(place) for row in rows]) for place in range(start, width)]
    lines = [line for line in lines if any(map(is_figure, line.cells))]
    return Sheet(name, [], Row(0, headings), lines)


def _lines_and_summaries(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The lines of data, and those about them: sums, means, examples and sentences."""
    lines: list[Row] = []
    summaries: list[Row] = []
    awaits_figure = False  # As under a line that only says "Mode".
    for row in rows:
        label, *rest = filter(None, row.cells)
        is_sentence = not rest and not is_figure(label) and len(re.findall(r"[^\W\d]+", label)) > 2
        is_labelled = is_summary(label) or _is_extreme(row, rows)
        is_under_label = awaits_figure and row in rows[-5:] and not rest
        (summaries if is_sentence or is_labelled or is_under_label else lines).append(row)
        awaits_figure = is_labelled and not rest
    if lines[2:] and _is_bare_sum(lines[-1], lines[:-1]):
        summaries.append(lines.pop())
    return lines, summaries


def _is_bare_sum(last: Row, above: Sequence[Row]) -> bool:
    """Whether it has no label, and each of its numbers adds up those above it."""
    first = next(place for place, cell in enumerate(above[0].cells) if cell)
    return not last.cell(first) and all(
        not cell or number(cell) == sum(number(row.cell(place)) or 0 for row in above) > 0
        for place, cell in enumerate(last.cells)
    )


def _is_extreme(row: Row, rows: Sequence[Row]) -> bool:
    """Whether Min and Max stand at the foot, and this is one of them. Alone, each is a name."""
    if row.cell(0).lower() not in ("min", "max") or row not in rows[-5:]:
        return False
    pick, place = min if row.cell(0).lower() == "min" else max, len(row.cells) - 1
    values = [value for other in rows if (value := number(other.cell(place)))]
    has_both = {"min", "max"} <= {other.cell(0).lower() for other in rows[-5:]}
    return has_both and number(row.cell(place)) == pick(values, default=0)
