"""A gradebook as plain text, and as HTML for a notebook."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from monolab._display import Markup, counted, escape, html_note, html_table, text_table
from monolab.classwork.grades.book import Book, Class
from monolab.classwork.grades.marks import Mark
from monolab.classwork.grades.scores import Column, Result, rounded
from monolab.classwork.grades.sheets import CONTROL, WRONG_HEADER, notes_on

_KEY = (
    "✓ right, ✗ wrong, – not tried. A number is the tries, h the hints, and S that the solution "
    "was seen. Answers were marked again here, but students' code was not run: its marks are as "
    "recorded, and so are those in an ANS code. Written answers count once you mark them."
)
_UNIT_KEY = (
    "– missing, ? waits for you to say whose it is, EX excused, * still to be marked by hand."
)
_MOST_NOTES = 40


class _Table(NamedTuple):
    title: str
    head: Sequence[object]
    rows: Sequence[Sequence[object]]
    left: Sequence[int]


def text(book: Book) -> str:
    parts = [_summary(book), *(found.account for found in book.lists)]
    parts += [f"{t.title}\n{text_table(t.head, t.rows, t.left)}".lstrip() for t in _marks(book)]
    parts.append(_UNIT_KEY if book.columns[1:] else _KEY)
    for kind, lines in notes_on(book).items():
        parts.append("\n  ".join([kind, *lines]))
    parts += [f"{t.title}\n{text_table(t.head, t.rows, t.left)}" for t in _details(book)]
    return CONTROL.sub(" ", "\n\n".join(parts))


def html(book: Book) -> Markup:
    parts = [f"<p><b>{escape(_summary(book))}</b></p>"]
    parts += [html_note(found.account) for found in book.lists]
    parts += [*map(_table_html, _marks(book)), html_note(_UNIT_KEY if book.columns[1:] else _KEY)]
    for kind, lines in notes_on(book).items():
        more = [f"And {len(lines) - _MOST_NOTES:,} more."] if lines[_MOST_NOTES:] else []
        items = "".join(f"<li>{escape(line)}</li>" for line in [*lines[:_MOST_NOTES], *more])
        parts.append(f"<h3>{escape(kind)}</h3><ul>{items}</ul>")
    return Markup("".join([*parts, *map(_table_html, _details(book))]))


def score_text(result: Result) -> str:
    """What a table shows for one student on one assignment."""
    if result.score is None:
        return {"excused": "EX", "in doubt": "?"}.get(result.status, "–")
    return f"{result.score}*" if result.is_provisional else str(result.score)


def mark_text(mark: Mark) -> str:
    """The same on one question."""
    if mark.is_waiting:
        return "*"
    if mark.is_by_hand or (mark.tries is None and mark.result == "not tried"):
        return "–" if mark.score is None else str(mark.score)
    sign = "✓" if mark.score else "–" if mark.tries == 0 else "✗"
    tries = str(mark.tries) if mark.tries and mark.tries > 1 else ""
    hints = f"\u00a0{mark.hints}h" if mark.hints else ""
    return sign + tries + hints + ("\u00a0S" if mark.solution_seen else "")


def _summary(book: Book) -> str:
    scores = [row.score for row in book.students if row.score is not None]
    summary = f"{book.title}: work from {counted(len(scores), 'student')}."
    if not scores or book.columns[1:]:
        return summary
    return f"{summary} The mean score is {rounded(sum(scores) / len(scores), 1)} of {book.out_of}."


def _marks(book: Book) -> Iterator[_Table]:
    for group in book.classes:
        title = group.name if book.classes[1:] else ""
        if len(book.columns) == 1:
            yield _by_question(title, group, book.columns[0])
        else:
            yield _by_assignment(title, group, book.columns)


def _by_question(title: str, group: Class, column: Column) -> _Table:
    places = [place for place, most in enumerate(column.maxima) if most]
    labels = [column.headings[place].label.replace("Exercise ", "Ex ") for place in places]
    rows, present = [], []
    for row in group.rows:
        result = row.results[column.number]
        present += [result.marks] if result.marks else []
        cells = [mark_text(result.marks[place]) if result.marks else "" for place in places]
        score = "" if result.score is None else result.score
        rows.append([row.name, score, *cells, row.id, result.note])
    if present:
        shares = (sum(m[n].score or 0 for m in present) / column.maxima[n] for n in places)
        rows.append(["Right", "", *(f"{rounded(100 * s / len(present))}%" for s in shares), "", ""])
    has_ids = any(row.id for row in group.rows)
    head = ["Student", f"Out of {column.out_of}", *labels, "ID" if has_ids else "", "Note"]
    return _Table(title, head, rows, (0, len(head) - 2, len(head) - 1))


def _by_assignment(title: str, group: Class, every: Sequence[Column]) -> _Table:
    head = ["Student", "ID", *(f"A{every.index(c) + 1}" for c in group.columns), "Score", "Out of"]
    rows = []
    for row in group.rows:
        scores = (score_text(row.results[column.number]) for column in group.columns)
        rows.append([row.name, row.id, *scores, row.score or 0, row.out_of])
    return _Table(title, head, rows, (0, 1))


def _details(book: Book) -> Iterator[_Table]:
    if book.columns[1:]:
        rows = [(f"A{n}", c.title, c.out_of) for n, c in enumerate(book.columns, 1)]
        yield _Table("The assignments", ["", "Title", "Out of"], rows, (0, 1))
        results = ((r, c, r.results[c.number]) for r in book.students for c in r.columns)
        if notes := [(r.name, c.title, " ".join(x.notes)) for r, c, x in results if x.notes]:
            yield _Table("Notes", ["Student", "Assignment", "Note"], notes, (0, 1, 2))
        return
    if book.wrong_answers:
        yield _Table("The commonest wrong answers", WRONG_HEADER, book.wrong_answers, (0, 2, 3))
    for place, heading in enumerate(book.questions):
        if heading.kind == "written":
            answers = [(row.name, row.marks[place].answer) for row in book.students if row.marks]
            written = [answer for answer in answers if answer[1]]
            yield _Table(
                f"{heading.label}: {heading.topic}", ["Student", "Explanation"], written, (0, 1)
            )


def _table_html(table: _Table) -> str:
    title = f"<h3>{escape(table.title)}</h3>" if table.title else ""
    body = html_table(table.head, table.rows, table.left)
    return f'{title}<div style="overflow-x:auto" tabindex="0" role="group">{body}</div>'
