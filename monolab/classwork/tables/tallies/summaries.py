"""Telling a table's lines of data from the lines that are about them."""

import re
from itertools import pairwise

from monolab._checks import fold
from monolab.classwork.tables.spreadsheets import Row
from monolab.classwork.tables.tallies.cells import is_figure, number
from monolab.classwork.tables.tallies.headings import is_summary


def lines_and_summaries(rows: list[Row], start: int, end: int) -> tuple[list[Row], list[Row]]:
    """The lines of data, and the lines about them: sums, means and a note at the foot."""
    labels = {cell for row in rows for cell in row.cells[start:end]}
    labels = {cell for cell in labels if not is_figure(cell) and is_summary(cell)}

    def is_labelled(row: Row) -> bool:
        return next(cell for cell in row.cells[start:end] if cell) in labels

    about = {row.number for row in rows if is_labelled(row)} if labels else set()
    about |= _under_their_labels(rows, about)
    lines = [row for row in rows if row.number not in about]
    summaries = [row for row in rows if row.number in about]
    while lines and _is_footnote(lines[-1], lines, summaries):
        summaries.append(lines.pop())
    return lines, sorted(summaries)


def _under_their_labels(rows: list[Row], labelled: set[int]) -> set[int]:
    """The rows that stand alone under a label with no figure of its own, as 7 under "Mode"."""
    return {
        row.number
        for place, (above, row) in enumerate(pairwise(rows))
        if above.number in labelled
        and row.number == above.number + 1
        and all(is_summary(cell) for cell in above.cells if cell)
        and list(map(bool, above.cells)) == list(map(bool, row.cells))
        and all(below.number in labelled for below in rows[place + 2 : place + 3])
    }


def _is_footnote(row: Row, lines: list[Row], summaries: list[Row]) -> bool:
    """A sentence at the foot, or Min and Max there. Alone, Max is a student."""
    cells = [cell for cell in row.cells if cell]
    if len(cells) == 1:
        return len(re.findall(r"[^\W\d]{2,}", cells[0])) > 2
    last_labels = {fold(line.cell(0)) for line in lines[-2:]}
    in_company = bool(summaries) or last_labels == {"min", "max"}
    pick = {"min": min, "max": max}.get(fold(row.cell(0)))
    if pick is None or not in_company:
        return False
    place = len(row.cells) - 1
    values = [value for line in lines[:-1] if (value := number(line.cell(place))) is not None]
    return bool(values) and pick(values) == number(row.cell(place))
