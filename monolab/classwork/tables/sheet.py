"""A table as people lay it out: any titles, a header, and the lines under it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from monolab.classwork.tables.spreadsheets import Row

_MOST_TITLES = 20


@dataclass(frozen=True)
class Sheet:
    """The rows of the file called `name`. With no header, `header` has no cells."""

    name: str
    titles: list[Row]
    header: Row
    lines: list[Row]


def sheet_of(rows: Sequence[Row], name: str, rank: Callable[[Row], Any]) -> Sheet:
    """The header is the first row of the highest `rank`. A row of a false rank cannot be it."""
    header = max(filter(rank, rows[:_MOST_TITLES]), key=rank, default=Row(0, []))
    titles = [row for row in rows if row.number < header.number]
    headings = [cell.lower() for cell in header.cells]
    lines = [
        row
        for row in rows
        # Two sheets, one pasted under the other, repeat the header.
        if row.number > header.number and [cell.lower() for cell in row.cells] != headings
    ]
    return Sheet(name, titles, header, lines)


def column_letters(place: int) -> str:
    """A column's name in a spreadsheet.

    >>> column_letters(0), column_letters(26)
    ('A', 'AA')
    """
    before, last = divmod(place, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
