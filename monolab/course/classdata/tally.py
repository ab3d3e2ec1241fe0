"""Reading a class's dice rolls from a spreadsheet."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from monolab._checks import fold, shown
from monolab._files import FilePath, read_bytes
from monolab.course.classdata.spreadsheets import MAX_BYTES, Row, is_number, read_rows
from monolab.errors import BadFileError, BadValueError
from monolab.rules import Rules

MAX_COUNT = 10**9

_HEADINGS = {
    "total": r"(dice |roll )?(total|sum)s?( of( the)?( two)? dice| rolled)?",
    "count": r"counts?|freq(uency|uencies)?|tally|(number of |no of )?times( rolled)?|n|how many"
    r"|(number|no) of (rolls|throws)|observed",
    "die": r"(die|dice|d|würfel|dé|dado) ?[12ab]|(die|dice) (one|two)"
    r"|(first|second|1st|2nd|red|blue|green|white|black|yellow|left|right)( die| dice)?|die|a|b",
    "result": r"result|outcome|score|value",
    "roll": r"(dice )?roll|throw",
    "rolls": r"(dice )?rolls|throws",
    "label": r"(student|pupil|name|player|group|team|class|table|trial|turn|round)( id)?|id|index"
    r"|#|(roll|throw) ?(#|no|number)|no|date|time|timestamp|notes?|comments?",
}
_SUMMARY = re.compile(r"(grand )?(total|sum|all)s?( rolls)?:?")
_HOW = "Put a header above the numbers: total,count for a tally, total for single rolls, or "
_HOW += "die 1,die 2 for two dice."


def read_tally(
    path: FilePath, *, dice: tuple[int, int] = (6, 6), sheet: str | None = None
) -> Counter[int]:
    """How often each total was rolled, from a CSV or xlsx file. A total not listed counts 0.

    The file may hold totals and counts (header `total,count`), one roll to a row (`total`), or
    two dice to a row (`die 1,die 2`). A row that cannot be used is an error that names it.
    `dice` gives the sides of the two dice, and `sheet` chooses among a workbook's sheets.
    """
    return tally_from(read_bytes(path, MAX_BYTES), Path(path).name, dice=dice, sheet=sheet)


def tally_from(
    content: bytes, name: str, *, dice: tuple[int, int] = (6, 6), sheet: str | None = None
) -> Counter[int]:
    r"""The tally in the content of a file, such as an upload.

    >>> tally_from(b"Our rolls\nCount;Total\n3;7\n1;12\n", "class.csv")
    Counter({7: 3, 12: 1})
    """
    if sheet is not None and not isinstance(sheet, str):
        raise BadValueError(f"sheet must be the name of a sheet, in quotes, not {shown(sheet)}.")
    table = _Table(name, Rules(dice=dice).dice)
    return table.tally(_upright(read_rows(content, name, sheet)))


def _heading(cell: str) -> str | None:
    plain = fold(re.sub(r"\(.*\)|[:*]", "", cell[:60]))
    return next((kind for kind, names in _HEADINGS.items() if re.fullmatch(names, plain)), None)


def _is_header(row: Row) -> bool:
    kinds = [*map(_heading, row.cells)]
    return kinds.count("die") > 1 or bool({"total", "result", "roll", "rolls"} & {*kinds})


def _upright(rows: list[Row]) -> list[Row]:
    """A tally written across two rows, as on a blackboard, turned into two columns."""
    if len(rows) < 2 or any(is_number(cell) for row in rows[:-2] for cell in row.cells):
        return rows
    top, bottom = rows[-2:]
    if [_heading(top.cell(0)), _heading(bottom.cell(0))] != ["total", "count"]:
        return rows
    width = max(len(top.cells), len(bottom.cells))
    return [Row(bottom.number, [top.cell(n), bottom.cell(n)]) for n in range(width)]


@dataclass(frozen=True)
class _Layout:
    """Which columns hold what. Numbers in a column that is not `known` are an error."""

    total: int | None = None
    count: int | None = None
    dice: tuple[int, ...] = ()
    known: frozenset[int] = frozenset()


@dataclass(frozen=True)
class _Table:
    name: str
    sides: tuple[int, int]

    def error(self, row: Row, problem: str) -> BadFileError:
        return BadFileError(f"{self.name}, row {row.number}: {problem}")

    def tally(self, rows: list[Row]) -> Counter[int]:
        layout, header, data = self.split(rows)
        tally: Counter[int] = Counter()
        for row in data:
            if header and [*map(str.lower, row.cells)] == [*map(str.lower, header.cells)]:
                continue  # Two groups' sheets, one pasted under the other.
            if row is data[-1] and self.is_summary(row, layout, tally.total()):
                continue
            total, count = self.entry(row, layout)
            tally[total] += count
        if not tally.total():
            raise BadFileError(f"{self.name} holds no rolls. Is it the right file?")
        every_total = [(total, 1) for total in range(2, sum(self.sides) + 1)]
        if layout.count is None and not layout.dice and [*tally.items()] == every_total:
            raise BadFileError(f"{self.name} lists each total but no counts. Add a count column.")
        return Counter(dict(sorted(tally.items())))

    def split(self, rows: list[Row]) -> tuple[_Layout, Row | None, list[Row]]:
        """The layout, the header and the rows below it. Only titles may stand above the header."""
        found = None
        for place, row in enumerate(rows[:100]):
            numbers = [*map(is_number, filter(None, row.cells))]
            if not any(numbers):
                if _is_header(row):  # A title such as "Dice rolls" passes too, so the last counts.
                    found = place + 1
            elif not re.fullmatch(r"\d{4}", "".join(row.cells)):  # A year is a title.
                fits = found and len(rows[found - 1].cells) >= len(row.cells)
                if fits or all(numbers) or sum(numbers) > 1:
                    break
        if found:
            return self.named(rows[found - 1]), rows[found - 1], rows[found:]
        return self.guessed(rows), None, rows

    def named(self, header: Row) -> _Layout:
        kinds = [*map(_heading, header.cells)]
        dice = tuple(n for n, kind in enumerate(kinds) if kind == "die")

        def column(*wanted: str, taken: int | None = None) -> int | None:
            for kind in wanted:
                columns = [n for n in range(len(kinds)) if kinds[n] == kind and n != taken]
                if len(columns) > 1:
                    both = " and ".join(shown(header.cells[n]) for n in columns[:2])
                    raise self.error(header, f"{both} could each be the {kind}. Keep only one.")
                if columns:
                    return columns[0]
            return None

        if len(dice) > 2:
            raise self.error(header, f"there are {len(dice)} columns of dice. Keep two.")
        if len(dice) == 2:
            total, count = column("total"), column("count")
        else:
            dice, total = (), column("total", "result", "roll", "rolls")
            count = column("count", "rolls", taken=total)
        # Beside a count or two dice, any other column is a remark. Beside lone totals it might
        # be their counts, under a name that is not known here.
        sure = count is not None or bool(dice)
        known = {n for n, cell in enumerate(header.cells) if sure and cell}
        known |= {n for n, kind in enumerate(kinds) if kind in ("label", "roll") or n == total}
        if not header.cells[0]:
            known.add(0)  # The row numbers that pandas and R write.
        return _Layout(total, count, dice, frozenset(known))

    def guessed(self, rows: list[Row]) -> _Layout:
        """The layout of a file with no header, if only one fits."""
        if not rows:
            raise BadFileError(f"{self.name} is empty or holds no numbers. Is it the right file?")
        if not all(map(is_number, filter(None, rows[0].cells))):
            raise self.error(rows[0], f"{shown(','.join(rows[0].cells))} is not a header. {_HOW}")
        used = sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})
        if len(used) == 1:
            return _Layout(total=used[0], known=frozenset(used))
        fitting = []
        if len(used) == 2:
            known = frozenset(used)
            for layout in (
                _Layout(used[0], used[1], (), known),
                _Layout(None, None, (*used,), known),
            ):
                try:
                    totals = [self.entry(row, layout)[0] for row in rows]
                except BadFileError:
                    continue
                if layout.dice or len(set(totals)) == len(totals):
                    fitting.append(layout)
        if len(fitting) != 1:
            raise BadFileError(
                f"{self.name} has no header, so it is not clear whether its columns are totals "
                f"and counts or dice. {_HOW}"
            )
        return fitting[0]

    def is_summary(self, row: Row, layout: _Layout, rolls: int) -> bool:
        """Whether this last row adds up the counts. If it does, the sum must be right."""
        if layout.count is None or layout.total is None or is_number(row.cell(layout.total)):
            return False
        if not any(_SUMMARY.fullmatch(fold(cell)) for cell in row.cells):
            return not row.cell(layout.total) and row.cell(layout.count) == str(rolls)
        if (stated := self.number(row, layout.count, "sum", 0, MAX_COUNT)) != rolls:
            raise self.error(
                row, f"the sum is given as {stated:,}, but the counts add up to {rolls:,}. Fix one."
            )
        return True

    def entry(self, row: Row, layout: _Layout) -> tuple[int, int]:
        """The total in a row, and how often it was rolled."""
        for column, cell in enumerate(row.cells):
            if column not in layout.known and is_number(cell):
                raise self.error(
                    row, f"it is not clear what {shown(cell)} in column {column + 1} is. {_HOW}"
                )
        total = sum(
            self.number(row, column, "die", 1, sides)
            for column, sides in zip(layout.dice, self.sides, strict=False)
        )
        if layout.total is not None and (not layout.dice or row.cell(layout.total)):
            stated = self.number(row, layout.total, "total", 2, sum(self.sides))
            if layout.dice and stated != total:
                raise self.error(row, f"the dice add up to {total}, not {stated}. Fix one of them.")
            total = stated
        if layout.count is None:
            return total, 1
        return total, self.number(row, layout.count, "count", 0, MAX_COUNT)

    def number(self, row: Row, column: int, what: str, least: int, most: int) -> int:
        cell = row.cell(column).lstrip("'+")
        if not cell:
            fix = (
                "Write 0 if there were none."
                if what == "count"
                else "Fill it in or delete the row."
            )
            raise self.error(row, f"the {what} is missing. {fix}")
        if most > 999 and re.fullmatch(r"[1-9]\d{0,2}(\.\d{3}|,000)", cell):
            raise self.error(
                row,
                f"the mark in {shown(cell)} could be a decimal point or stand for thousands. "
                "Write the number in digits alone.",
            )
        if re.fullmatch(r"[1-9]\d{0,2}([, '’]\d{3})+(\.0+)?", cell) and most > 999:
            cell = re.sub("[, '’]", "", cell)
        if re.fullmatch(r"\d(\.\d+)?[eE]\+?0?\d", cell):
            cell = str(float(cell))
        digits = re.fullmatch(r"(\d{1,12})(?:[.,]0*)?", cell)
        if not digits or not least <= int(digits[1]) <= most:
            raise self.error(
                row,
                f"the {what} must be a whole number from {least} to {most:,}, not "
                f"{shown(row.cell(column))}. Correct it or delete the row.",
            )
        return int(digits[1])
