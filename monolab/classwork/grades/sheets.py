"""The gradebook as tables, and those as CSV or a workbook in which text stays text."""

import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from monolab._files import csv_text
from monolab.classwork.grades.book import Book, Class
from monolab.classwork.grades.scores import Column, Row
from monolab.classwork.grades.standards import STANDARDS
from monolab.errors import BadValueError

Table = list[list[object]]

WRONG_HEADER = ("Question", "Students", "They typed", "Misconception")
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

_PARTS = ("score", "tries", "hints", "solution seen", "answer")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_CONVERTED = re.compile(rf"[$.]?\d[\d.,:/%e -]*({_MONTH})?|{_MONTH}[ -]?\d+|true|false", re.I)
_KEPT_AS_IT_IS = re.compile(r"[1-9]\d{0,10}")


def scores_table(group: Class) -> Table:
    """Name, ID, class and scores, in the list's order."""
    columns = [column for column in group.columns if not column.is_omitted]
    titles = (f"{column.title} (out of {column.out_of})" for column in columns)
    table: Table = [["Student", "ID", "Class", *titles, "Score", "Out of", "Missing", "Note"]]
    for row in group.rows:
        results = (row.results[column.number] for column in columns)
        scores = ("Excused" if r.status == "excused" else r.score for r in results)
        totals = row.score, row.out_of, len(row.missing), row.note
        table.append([row.name, row.id, row.class_name, *scores, *totals])
    return table


def standards_in(group: Class) -> list[str]:
    columns = [column for column in group.columns if not column.is_omitted]
    pairs = (pair for c in columns for pair in zip(c.headings, c.weights, strict=True))
    met = {code for heading, weight in pairs if weight for code in heading.standards}
    return [*(code for code in STANDARDS if code in met), *sorted(met - STANDARDS.keys())]


def mastery_table(group: Class) -> Table:
    codes = standards_in(group)
    table: Table = [["Student", "ID", "Class", *(f"{code} (%)" for code in codes)]]
    for row in group.rows:
        shares = {code: round(100 * got / most) for code, (got, most) in row.mastery().items()}
        table.append([row.name, row.id, row.class_name, *map(shares.get, codes)])
    return table


def questions_table(book: Book, rows: Sequence[Row], columns: Sequence[Column]) -> Table:
    """Every answer, with its tries and hints."""
    header: list[object] = ["Student", "Score", "Out of", "Note"]
    for column in columns:
        for place, heading in enumerate(column.headings):
            label = book.question_label(column, place) if columns[1:] else heading.label
            header += [f"{label} {part}".strip() for part in _parts(column, place)]
    table = [[*header, "Source", "ID", "Class"]]
    for row in rows:
        if columns[1:]:
            line, source = [row.name, row.score, row.out_of, row.note], row.source
        else:
            result = row.results[columns[0].number]
            line = [row.name, result.score, columns[0].out_of, result.note]
            source = "; ".join(result.places)
        answers = (cell for column in columns for cell in _answer_cells(row, column))
        table.append([*line, *answers, source, row.id, row.class_name])
    return table


def _parts(column: Column, place: int) -> tuple[str, ...]:
    if column.headings[place].kind in ("marked", "optional"):
        return _PARTS
    return ("", "score", "comments") if column.rubrics[place] else ("",)


def _answer_cells(row: Row, column: Column) -> Iterable[object]:
    marks = row.results[column.number].marks
    for place in range(len(column.headings)):
        cells: dict[str, object] = {}
        if marks:
            mark = marks[place]
            seen = {True: "yes", False: "no", None: None}[mark.solution_seen]
            cells = dict(
                zip(_PARTS, (mark.score, mark.tries, mark.hints, seen, mark.answer), strict=True)
            )
            cells |= {"": mark.answer, "comments": " ".join(mark.comments)}
        yield from map(cells.get, _parts(column, place))


def notes_on(book: Book) -> dict[str, Sequence[str]]:
    """What the teacher should know, by its kind."""
    lacking = [(row, row.missing) for row in book.students if row.missing]
    missing = [
        f"{book.label(row.key)}: {', '.join(c.title for c in columns)}"
        if book.columns[1:]
        else book.label(row.key)
        for row, columns in lacking
    ]
    found = {
        "Missing": missing,
        "Whose work is this? Confirm each on the gradebook's page": book.doubts,
        "Duplicates": book.duplicates,
        "Not read": book.unreadable,
    }
    return {kind: lines for kind, lines in found.items() if lines}


def as_csv_file(table: Table) -> bytes:
    """Excel needs the byte-order mark."""
    text = csv_text([*map(_text_in_csv, line)] for line in table)
    return text.encode("utf-8-sig", errors="replace")


def _text_in_csv(cell: object) -> object:
    """Text such as 007 or May 4 gets a space, which stops a spreadsheet converting it."""
    if not isinstance(cell, str):
        return cell
    text = CONTROL.sub(" ", cell)
    is_converted = _CONVERTED.fullmatch(text) and not _KEPT_AS_IT_IS.fullmatch(text)
    return f" {text}" if is_converted else text


def workbook(book: Book, group: Class) -> bytes:
    """The scores first, and the detail on further sheets."""
    try:
        import openpyxl
    except ImportError:
        raise BadValueError("An xlsx file needs openpyxl. Install that, or use CSV.") from None
    about = [
        [c.title, h.label, h.topic, ", ".join(h.standards)]
        for c in group.columns
        for h in c.headings
    ]
    notes = [[kind, line] for kind, lines in notes_on(book).items() for line in lines]
    file = openpyxl.Workbook(write_only=True)
    _add_sheet(file, "Marks", scores_table(group))
    _add_sheet(file, "Standards", mastery_table(group))
    for number, column in enumerate(group.columns, 1):
        title = " ".join([str(number), *re.findall(r"\w+", column.title)])[:31]
        _add_sheet(file, title, questions_table(book, group.rows, [column]))
    _add_sheet(file, "Questions", [["Assignment", "Question", "About", "Standards"], *about])
    _add_sheet(file, "Wrong answers", [WRONG_HEADER, *book.wrong_among(group.rows)])
    _add_sheet(file, "Notes", [["Kind", "Note"], *notes])
    file.save(content := io.BytesIO())
    return content.getvalue()


def _add_sheet(file: Any, title: str, table: Sequence[Sequence[object]]) -> None:
    """Add a sheet in which text is text, even if it begins like a formula."""
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def cell(value: object, is_heading: bool = False) -> object:
        if not isinstance(value, str):
            return value
        made = WriteOnlyCell(sheet, CONTROL.sub(" ", value))
        made.data_type = "s"
        if is_heading:
            made.font, made.alignment = Font(bold=True), Alignment(wrap_text=True)
        return made

    sheet = file.create_sheet(title)
    sheet.freeze_panes = "B2"
    for place, (_, *values) in enumerate(zip(*table, strict=True), 1):
        longest = max((len(str(value or "")) for value in values), default=0)
        sheet.column_dimensions[get_column_letter(place)].width = min(max(longest + 2, 12), 70)
    sheet.append([cell(heading, is_heading=True) for heading in table[0]])
    for line in table[1:]:
        sheet.append([*map(cell, line)])
