"""Marks in the form that Canvas or Moodle imports.

The file has the list's own columns, and one of ours for each assignment. Canvas puts a column into
the assignment that has its title, so ours are named as none of the teacher's would be.
"""

import csv
import io
import re
from collections.abc import Sequence

from monolab._files import spreadsheet_text
from monolab.classwork.grades.book import Book
from monolab.classwork.grades.class_lists.model import (
    CANVAS,
    IDENTIFIERS,
    MOODLE,
    NAMES,
    OWN_COLUMN,
    ClassList,
    Student,
)
from monolab.classwork.grades.scores import Column, Result

IMPORTING = {
    CANVAS: "In Canvas, open Grades, press Import, and choose “A new assignment” for each column.",
    MOODLE: "In Moodle, open Grades and then Import. Map from the email address or the ID number, "
    "and each column to a new grade item. Then give each item the maximum that is in its name.",
}
"""The platforms that take a file, and how."""

_CANVAS_TOTALS = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")  # It skips those.


def platform_csv(book: Book, found: ClassList) -> str:
    rows = [book.by_key[student.key] for student in found.students]
    was_set = {column.number for row in rows for column in row.columns}
    columns = [c for c in book.columns if c.number in was_set and not c.is_omitted]
    own = [place for place, text in enumerate(found.header) if not OWN_COLUMN.fullmatch(text)]
    headings = [_heading(column, found) for column in columns]
    lines: list[list[object]] = [[*(found.header[place] for place in own), *headings]]
    if found.platform == CANVAS:
        lines.append(["    Points Possible", *[""] * (len(own) - 1), *(c.out_of for c in columns)])
    names = {place for role, place in found.columns.items() if role in NAMES}
    for student in _in_order(found):
        cells = student.cells
        line = [spreadsheet_text(cells[place]) if place in names else cells[place] for place in own]
        for column, heading in zip(columns, headings, strict=True):
            before = cells[found.header.index(heading)] if heading in found.header else ""
            line.append(_cell(book.by_key[student.key].results[column.number], before, found))
        lines.append(line)
    csv.writer(text := io.StringIO()).writerows(lines)
    return text.getvalue()


def _heading(column: Column, found: ClassList) -> str:
    """If the list shows that Canvas has this column already, it has Canvas's number after it."""
    title = _CANVAS_TOTALS.sub(lambda words: words[0].lower(), " ".join(column.title.split()))
    if found.platform == MOODLE:
        return str(spreadsheet_text(f"{title} (monolab, out of {column.out_of})"))
    heading = str(spreadsheet_text(f"{title} (monolab)"))
    again = re.compile(re.escape(heading) + r" \(\d+\)")
    return next(filter(again.fullmatch, found.header), heading)


def _cell(result: Result, before: str, found: ClassList) -> object:
    """With no mark to give, one that the teacher has put into Canvas is given back as it was."""
    if result.score is not None and not result.is_provisional:
        return result.score
    if found.platform == MOODLE:
        return "-"
    if result.status == "excused":
        return "EX"
    return before if re.fullmatch(r"-?[\d.,]+%?|\w*", before) else spreadsheet_text(before)


def _in_order(found: ClassList) -> Sequence[Student]:
    """Moodle gives a row with a blank ID to the student above. At the top, it stops instead."""
    if found.platform != MOODLE:
        return found.students
    roles = [role for role in IDENTIFIERS if role in found.columns]
    return sorted(found.students, key=lambda s: -sum(not getattr(s, role) for role in roles))
