"""Finding the table in a sheet: its header, its lines of data, and what stands around them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from monolab._checks import fold, shown
from monolab._display import listed
from monolab.classwork.marking.number_words import in_digits
from monolab.classwork.tables.spreadsheets import Row
from monolab.classwork.tables.tallies.cells import is_figure, marks, number, whole_number
from monolab.classwork.tables.tallies.doubts import Answer, Doubt
from monolab.classwork.tables.tallies.headings import Kind, is_summary, kind_of
from monolab.classwork.tables.tallies.summaries import lines_and_summaries
from monolab.errors import BadFileError

_MOST_TITLES = 100
_DATA: tuple[Kind, ...] = ("total", "result", "count", "die")


@dataclass(frozen=True, eq=False)
class Column:
    """A column of the data, or a row if the table runs across. `key` is how a user names it."""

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
    def numbers(self) -> list[float | None]:
        return [number(cell) for cell in self.cells]

    @cached_property
    def wholes(self) -> list[int]:
        """The whole numbers in it, in order."""
        found = {cell: whole_number(cell) for cell in set(self.filled)}
        return [whole for cell in self.filled if (whole := found[cell]) is not None]

    @cached_property
    def is_marks(self) -> bool:
        """Whether it is written in tally marks that could not be numbers."""
        return any(marks(cell) and number(cell) is None for cell in set(self.filled))


@dataclass(frozen=True)
class Table:
    """Lines of data under a header. If it runs `across`, its lines are the sheet's columns."""

    name: str
    header: Row
    lines: list[Row]
    summaries: list[Row]
    across: bool = False
    span: range = range(0)  # The places of its columns, among tables that stand side by side.
    row_numbers: Sequence[int] = ()  # Across, the row of the sheet that each column was.

    def place_of(self, line: Row) -> str:
        return f"column {_letters(line.number - 1)}" if self.across else f"row {line.number}"

    @cached_property
    def columns(self) -> list[Column]:
        uses = Counter(map(fold, self.header.cells))
        columns = []
        for place in self.span:
            heading = self.header.cell(place)
            position = f"row {self.row_numbers[place]}" if self.across else _letters(place)
            key = heading if heading and uses[fold(heading)] == 1 else position
            cells = [line.cell(place) for line in self.lines]
            kind = kind_of(heading)
            if self.across and place == 0 and kind not in _DATA and self._opens_with_totals():
                kind, key = (
                    "total",
                    position,
                )  # The corner of "Name, 2, 3, 4" is the heading of the names.
            columns.append(Column(place, position, key, heading, kind, cells))
        return [column for column in columns if column.filled]

    def _opens_with_totals(self) -> bool:
        """Totals begin at 2, or at a 1 that nobody rolled. Numbered rolls begin at 1."""
        top, *below = self.lines[0].cells
        return whole_number(top) != 1 or not any(map(number, below))


def tables_in(rows: list[Row], name: str) -> list[Table]:
    """The table in a sheet, or several if the header repeats from left to right."""
    first = next((n for n, row in enumerate(rows) if _is_data(row)), None)
    if first is None:
        emptiness = "holds no rolls" if rows else "is empty or holds no numbers"
        raise BadFileError(f"{name} {emptiness}. Is it the right file?")
    for start in range(max(first - 1, 0), first + 1):
        if _runs_across(rows[start:]):
            return [_turned(rows[start:], name)]
    header = _header(rows[:first], rows[first])
    _refuse_rows_above_header(header, rows[first:], name)
    below = [row for row in rows[:first] if row.number > header.number and not _is_year(row)]
    below += rows[first:]
    body = _without_repeats(below, header)
    width = max(len(row.cells) for row in body)
    starts = _starts(header)
    tables = []
    for start, end in pairwise([*starts, max(width, starts[-1])]):
        lines, summaries = lines_and_summaries(
            [row for row in body if any(row.cells[start:end])], start, end
        )
        tables += [Table(name, header, lines, summaries, span=range(start, end))] if lines else []
    return tables


def _starts(header: Row) -> list[int]:
    """Where each table begins. "Total, Tally, Total" is one table, with its counts at the end."""
    headings = [cell for cell in header.cells if cell]
    repeats = [n for n, cell in enumerate(header.cells) if cell in headings[:1]][1:]
    if len(set(headings)) > 1 and repeats == [len(header.cells) - 1]:
        return [0]
    return [0, *repeats]


def _letters(place: int) -> str:
    """A column's name in a spreadsheet: A, B, ..., Z, AA."""
    before, last = divmod(place, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)


def _is_year(row: Row) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", " ".join(row.cells).strip()))


def _is_caption(row: Row) -> bool:
    """Whether this is a line such as "2026" or "Class, 7", which may stand above the header."""
    label, *rest = (cell for cell in row.cells if cell)
    is_label = kind_of(label) in ("label", "people") or label.endswith(":") or is_summary(label)
    return _is_year(row) or (is_label and len(rest) == 1)


def _is_spelt_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\d+[\W_]*|[lIoO]\d|\d[lIoO]", in_digits(cell.lower())))


def _is_data(row: Row) -> bool:
    figures = [cell for cell in row.cells if is_figure(cell) or _is_spelt_number(cell)]
    if figures in (["x"], ["X"]):
        return False
    return bool(figures) and not _is_caption(row)


def _header(above: list[Row], first: Row) -> Row:
    """The fullest row above the data. A lone cell over several columns of numbers is a title."""
    worded = [row for row in above if not any(number(cell) is not None for cell in row.cells)]

    def fullness(row: Row) -> tuple[bool, int, int]:
        names_data = any(kind_of(cell) in _DATA for cell in row.cells)
        filled = sum(map(bool, row.cells))
        return names_data and filled > 1, filled, row.number

    header = max(worded, key=fullness, default=Row(0, []))
    figures = [place for place, cell in enumerate(first.cells) if is_figure(cell)]
    if sum(map(bool, header.cells)) == 1 and figures not in ([], [len(header.cells) - 1]):
        over_data = len(header.cells) > 1 or fold(header.cells[0]) in ("total", "sum")
        return header if over_data else Row(first.number - 1, [])
    return header if header.cells else Row(first.number - 1, [])


def _refuse_rows_above_header(header: Row, rows: list[Row], name: str) -> None:
    if any(kind_of(cell) in _DATA for cell in header.cells):
        return
    for count, row in enumerate(rows[:_MOST_TITLES]):
        is_header = any(kind_of(cell) in _DATA for cell in row.cells)
        if is_header and not any(map(is_figure, row.cells)) and rows[count + 1 :]:
            strays = [stray.number for stray in rows[:count] if _is_data(stray)]
            which = (
                f"rows {listed(map(str, strays))} hold" if strays[1:] else f"row {strays[0]} holds"
            )
            raise Doubt(
                f"{name}: {which} numbers above the header in row {row.number}. If they are "
                "rolls, move the header to the top.",
                [Answer("They are not rolls", {"skip_rows": strays})],
            )


def _without_repeats(rows: list[Row], header: Row) -> list[Row]:
    """Two groups' sheets, one pasted under the other, repeat the header and perhaps a title."""
    wanted = [cell.lower() for cell in header.cells]
    kept: list[Row] = []
    for row in rows:
        if row.cells[-1].lower() in wanted[-1:] and [cell.lower() for cell in row.cells] == wanted:
            while kept and not _is_data(kept[-1]) and not any(map(is_figure, kept[-1].cells)):
                kept.pop()
        else:
            kept.append(row)
    return kept


def _counted_in(cell: str) -> tuple[str, int] | None:
    """The one number in a heading such as "7" or "How many 7s?", and the words around it."""
    if (whole := whole_number(cell)) is not None:
        return "", whole
    found = re.fullmatch(r"(\D*)(\d{1,3})(\D*)", cell)
    return (f"{found[1]} {found[3]}", int(found[2])) if found else None


def _numbers_in(top: Row) -> list[tuple[str, int] | None]:
    """The number in each cell of a top row. Beside bare numbers, "Die 1" is a heading."""
    found = [_counted_in(cell) for cell in top.cells]
    bare = [counted if counted and not counted[0] else None for counted in found]
    return bare if any(bare) else found


def _runs_across(rows: list[Row]) -> bool:
    """Whether the first row lists the totals, or each row begins with its heading."""
    top = rows[0]
    counted = list(filter(None, _numbers_in(top)))
    values = [value for _, value in counted]
    if len(counted) < 2 or len({words for words, _ in counted}) > 1:
        return False
    is_run = len(values) > 2 and all(b == a + 1 for a, b in pairwise(values))
    if counted[0][0]:
        return is_run and values[0] == 2
    corner = next(cell for cell in top.cells if cell)
    if is_figure(corner):
        return is_run and len(rows) > 1 and len(values) > 4 and values[0] <= 2
    is_heading = kind_of(corner) in (*_DATA, "label", "people", "number")
    return is_heading or (is_run and len(rows) > 1 and values[0] <= 2)


def _turned(rows: list[Row], name: str) -> Table:
    """The table with its rows as columns. Names to the left of the numbers become headings."""
    top = rows[0]
    rows = [top, *(row for row in rows[1:] if row.cells != top.cells)]
    found = _numbers_in(top)
    start = next(place for place, counted in enumerate(found) if counted)
    top = Row(
        top.number, [str(c[1]) if c else cell for c, cell in zip(found, top.cells, strict=True)]
    )
    rows[0] = top
    for place in range(start):
        _refuse_numbers_beside_names(rows, place, name)
    naming = [place for place in range(start) if kind_of(top.cell(place)) != "worked out"]
    naming.sort(key=lambda place: "name" not in top.cell(place).lower())
    header = Row(0, [next(filter(None, map(row.cell, naming)), "") for row in rows])
    width = max(len(row.cells) for row in rows)
    turned = [Row(place + 1, [row.cell(place) for row in rows]) for place in range(start, width)]
    turned = [line for line in turned if any(map(is_figure, line.cells))]
    labelled = [line for line in turned if kind_of(line.cell(0)) in ("label", "people")]
    lines, summaries = lines_and_summaries(
        [line for line in turned if line not in labelled], 0, len(rows)
    )
    numbers = [row.number for row in rows]
    return Table(name, header, lines, sorted(summaries + labelled), True, range(len(rows)), numbers)


def _refuse_numbers_beside_names(rows: list[Row], place: int, name: str) -> None:
    heading = rows[0].cell(place)
    figures = [row.cell(place) for row in rows[1:] if is_figure(row.cell(place))]
    if not figures:
        return
    if figures == [cell for cell in rows[0].cells[place + 1 :] if cell][: len(rows) - 1] and (
        len(figures) > 2
    ):
        raise BadFileError(
            f"{name} looks like a grid of one die against the other, whose cells could be totals "
            "or counts. Give each total and its count instead."
        )
    is_corner = not heading and not any(rows[0].cells[:place])
    is_label = kind_of(heading) in ("label", "people", "number", "total", "worked out")
    if not is_corner and not is_label:
        raise BadFileError(
            f"{name}: it is not clear what the numbers in column {_letters(place)} are, as its "
            f"heading is {shown(heading)}. Head it with a total or with Name, or delete it."
        )
