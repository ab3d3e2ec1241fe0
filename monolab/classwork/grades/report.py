"""A gradebook as a page, as plain text and as the sheets of a workbook."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from monolab._display import Markup, counted, escape, html_note, html_table, percent, text_table
from monolab.classwork.grades.marks import Heading, Mark
from monolab.classwork.grades.students import Student

WRONG_HEADER = ("Question", "Students", "They typed", "Misconception")

_KEY = "✓ right, ✗ wrong, – not tried."
_LESSON_KEY = "A number is the tries, h the hints, and S that the solution was seen."
_MOST_NOTES = 40
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_CONVERTED = re.compile(rf"[$.]?\d[\d.,:/%e -]*({_MONTH})?|{_MONTH}[ -]?\d+|true|false", re.I)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def assumptions(is_quiz: bool, has_codes: bool) -> str:
    """How the marks were made."""
    if is_quiz:
        return "Each student's questions were drawn again here, and marked from what they typed."
    method = (
        "An exercise scores 1 if it was right before its solution was seen, and a choice only if "
        "no more than half of its options were tried. Answers were marked "
        "again here, but students' code was not run: its marks are as recorded. Predictions, "
        "explanations and optional exercises are not in the score."
    )
    codes = " An ANS code holds only results, with no answers or hints, and is taken on trust."
    return method + codes if has_codes else method


def notes(
    missing: Sequence[str], duplicates: Sequence[str], unreadable: Sequence[str]
) -> dict[str, Sequence[str]]:
    found = {"Missing": missing, "Duplicates": duplicates, "Not read": unreadable}
    return {kind: lines for kind, lines in found.items() if lines}


def text_in_csv(cell: object) -> object:
    """Text such as 007 or May 4 gets a space, which stops a spreadsheet converting it."""
    if not isinstance(cell, str):
        return cell
    text = _CONTROL.sub(" ", cell)
    return f" {text}" if _CONVERTED.fullmatch(text) else text


def add_sheet(book: Any, title: str, rows: Iterable[Sequence[object]]) -> None:
    """Add a sheet in which text is text, even if it begins like a formula."""
    from openpyxl.styles import Alignment, Font

    sheet = book.create_sheet(title)
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            cell = sheet.cell(number, place)
            cell.value = _CONTROL.sub(" ", value) if isinstance(value, str) else value
            if isinstance(value, str):
                cell.data_type = "s"
    for column in sheet.columns:
        column[0].font, column[0].alignment = Font(bold=True), Alignment(wrap_text=True)
        longest = max((len(str(cell.value or "")) for cell in column[1:]), default=0)
        sheet.column_dimensions[column[0].column_letter].width = min(max(longest + 2, 11), 70)
    sheet.freeze_panes = "B2"


@dataclass(frozen=True)
class Report:
    title: str
    questions: Sequence[Heading]
    students: Sequence[Student]
    out_of: int
    notes: Mapping[str, Sequence[str]]
    wrong_answers: Sequence[Sequence[object]]
    assumptions: str

    @property
    def handed_in(self) -> list[Student]:
        return [student for student in self.students if student.marks]

    def summary(self) -> str:
        scores = [student.score or 0 for student in self.handed_in]
        mean = (
            f" The mean score is {sum(scores) / len(scores):.1f} of {self.out_of}."
            if scores
            else ""
        )
        return f"{self.title}: work from {counted(len(scores), 'student')}.{mean}"

    def table(self) -> tuple[list[str], list[list[str]], tuple[int, ...]]:
        places = [n for n, h in enumerate(self.questions) if h.kind in ("marked", "optional")]
        labels = [self.questions[n].label.replace("Exercise ", "Ex ") for n in places]
        rows = []
        for student in self.students:
            cells = [_cell(student.marks[n]) if student.marks else "" for n in places]
            score = "" if student.score is None else str(student.score)
            rows.append([student.name, score, *cells, student.note])
        if present := self.handed_in:
            shares = (sum(s.marks[n].score or 0 for s in present) / len(present) for n in places)
            rows.append(["Right", "", *(percent(share, 0) for share in shares), ""])
        return ["Student", f"Out of {self.out_of}", *labels, ""], rows, (0, len(places) + 2)

    def small_print(self) -> str:
        is_lesson = not self.questions or not self.questions[0].label.startswith("Q")
        return (
            f"{_KEY} {_LESSON_KEY} {self.assumptions}"
            if is_lesson
            else f"{_KEY} {self.assumptions}"
        )

    def explanations(self) -> dict[str, list[tuple[str, str]]]:
        return {
            f"{heading.label}: {heading.topic}": [
                (s.name, s.marks[place].answer) for s in self.handed_in if s.marks[place].answer
            ]
            for place, heading in enumerate(self.questions)
            if heading.kind == "written"
        }

    def text(self) -> str:
        parts = [self.summary(), text_table(*self.table()), self.small_print()]
        parts += [
            f"{kind}\n" + "\n".join(f"  {line}" for line in lines)
            for kind, lines in self.notes.items()
        ]
        if self.wrong_answers:
            parts.append(
                "The commonest wrong "
                f"answers\n{text_table(WRONG_HEADER, self.wrong_answers, (0, 2, 3))}"
            )
        for question, answers in self.explanations().items():
            parts.append("\n".join([question, *(f"  {name}: {words}" for name, words in answers)]))
        return _CONTROL.sub(" ", "\n\n".join(parts))

    def html(self) -> Markup:
        head, rows, left = self.table()
        head[-1] = "Note"
        parts = [
            f"<p><b>{escape(self.summary())}</b></p>",
            _scrolling("Marks", html_table(head, rows, left)),
        ]
        parts.append(html_note(self.small_print()))
        for kind, lines in self.notes.items():
            shown = [
                *lines[:_MOST_NOTES],
                *([f"And {len(lines) - _MOST_NOTES:,} more."] if lines[_MOST_NOTES:] else []),
            ]
            parts.append(
                f"<h3>{kind}</h3><ul>{''.join(f'<li>{escape(line)}</li>' for line in shown)}</ul>"
            )
        if self.wrong_answers:
            table = html_table(WRONG_HEADER, self.wrong_answers, (0, 2, 3))
            parts.append(
                f"<h3>The commonest wrong answers</h3>{_scrolling('Wrong answers', table)}"
            )
        for question, answers in self.explanations().items():
            table = html_table(["Student", "Explanation"], answers, (0, 1))
            parts.append(f"<details><summary>{escape(question)}</summary>{table}</details>")
        topics = html_table(
            ["Question", "About"], [(h.label, h.topic) for h in self.questions], (0, 1)
        )
        parts.append(f"<details><summary>The questions</summary>{topics}</details>")
        return Markup("".join(parts))


def _scrolling(label: str, table: str) -> str:
    return (
        f'<div style="overflow-x:auto" tabindex="0" role="group" aria-label="{label}">{table}</div>'
    )


def _cell(mark: Mark) -> str:
    sign = "✓" if mark.score else "–" if mark.tries == 0 else "✗"
    tries = str(mark.tries) if mark.tries and mark.tries > 1 else ""
    hints = f"\u00a0{mark.hints}h" if mark.hints else ""
    return sign + tries + hints + ("\u00a0S" if mark.solution_seen else "")
