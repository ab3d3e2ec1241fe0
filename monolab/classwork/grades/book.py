"""The gradebook: a row for each student, a column for each question."""

import io
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from monolab._checks import shown
from monolab._files import FilePath, csv_text, write_bytes, writing
from monolab.classwork.grades import report
from monolab.classwork.grades.class_log import ClassLog
from monolab.classwork.grades.marks import Assignment, headings_of, numbers_of
from monolab.classwork.grades.roster import Roster
from monolab.classwork.grades.students import rows_for
from monolab.classwork.markup import as_html, as_text
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.errors import BadValueError

_MOST_WRONG = 3  # For each question.
_PARTS = ("score", "tries", "hints", "solution seen", "answer")


class WrongAnswer(NamedTuple):
    """Something that students got wrong on a question, with examples of what they typed."""

    question: str
    students: int
    typed: str
    misconception: str


class Gradebook:
    """What `gradebook` gives. It shows as a table, and `save` writes it as CSV or xlsx.

    Each of `students` has a `name`, a `score` and `marks`, one for each of `questions`. A mark has
    `score`, `tries`, `hints`, `solution_seen` and `answer`.
    """

    def __init__(self, log: ClassLog, roster: Roster, assignment: Assignment) -> None:
        self.title, self.questions = assignment.title, headings_of(assignment)
        self.out_of = sum(heading.kind == "marked" for heading in self.questions)
        self.unreadable = log.left_out(numbers_of(assignment))
        self.students, self.duplicates = rows_for(log, roster, assignment)
        self.missing = [student.name for student in self.students if not student.marks]
        marks = (mark for student in self.students for mark in student.marks)
        self.assumptions = report.assumptions(
            is_quiz=isinstance(assignment, QuizPlan),
            has_codes=any(mark.score is not None and mark.hints is None for mark in marks),
        )
        self.wrong_answers = [w for n in range(len(self.questions)) for w in self._wrong_on(n)]
        """The commonest on each question. One misconception counts together, whatever was typed."""

    def _wrong_on(self, place: int) -> list[WrongAnswer]:
        students: Counter[tuple[str, str]] = Counter()
        examples: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for student in self.students:
            wrong = student.marks[place].wrong if student.marks else ()
            kinds = {(why, "" if why else "".join(typed.split())): typed for typed, why in wrong}
            for kind, typed in kinds.items():
                students[kind] += 1
                examples[kind][typed] += 1
        return [
            WrongAnswer(
                self.questions[place].label,
                count,
                "; ".join(typed[:60] for typed, _ in examples[kind].most_common(2)),
                as_text(as_html(kind[0])),
            )
            for kind, count in students.most_common(_MOST_WRONG)
        ]

    def rows(self) -> list[list[object]]:
        """The header and then a row for each student, as the spreadsheets have them."""
        is_marked = [heading.kind in ("marked", "optional") for heading in self.questions]
        header: list[object] = ["Student", "Score", "Out of", "Note"]
        for heading, marked in zip(self.questions, is_marked, strict=True):
            header += [f"{heading.label} {part}" for part in _PARTS] if marked else [heading.label]
        rows = [[*header, "Source"]]
        for student in self.students:
            row: list[object] = [student.name, student.score, self.out_of, student.note]
            for mark, marked in zip(student.marks, is_marked, strict=False):
                seen = {True: "yes", False: "no", None: None}[mark.solution_seen]
                row += (
                    [mark.score, mark.tries, mark.hints, seen, mark.answer]
                    if marked
                    else [mark.answer]
                )
            rows.append([*row, *[None] * (len(header) - len(row)), student.source])
        return rows

    def to_csv(self) -> str:
        """The rows as CSV, in which names and answers stay text."""
        return csv_text([report.text_in_csv(cell) for cell in row] for row in self.rows())

    def to_xlsx(self) -> bytes:
        """A workbook with the rows, the commonest wrong answers and the notes."""
        try:
            import openpyxl
        except ImportError:
            raise BadValueError("An xlsx file needs openpyxl. Install that, or use CSV.") from None
        notes = report.notes(self.missing, self.duplicates, self.unreadable)
        book = openpyxl.Workbook()
        book.remove(book.active)
        report.add_sheet(book, "Marks", self.rows())
        report.add_sheet(
            book,
            "Questions",
            [["Question", "About"], *([h.label, h.topic] for h in self.questions)],
        )
        report.add_sheet(book, "Wrong answers", [report.WRONG_HEADER, *self.wrong_answers])
        lines = [[kind, line] for kind, found in notes.items() for line in found]
        report.add_sheet(book, "Notes", [["Kind", "Note"], *lines, ["Method", self.assumptions]])
        book.save(content := io.BytesIO())
        return content.getvalue()

    def file_content(self, ending: str) -> bytes:
        """What a file with this ending holds. Excel needs the mark at the start of a CSV."""
        if ending.lower() == ".csv":
            return self.to_csv().encode("utf-8-sig", errors="replace")
        if ending.lower() == ".xlsx":
            return self.to_xlsx()
        raise BadValueError(f"Save a gradebook as .csv or .xlsx, not as {shown(ending)}.")

    def save(self, path: FilePath) -> None:
        """Write a .csv or .xlsx file."""
        with writing(path):  # openpyxl drafts each sheet in a temporary file.
            write_bytes(path, self.file_content(Path(path).suffix))

    def _report(self) -> report.Report:
        notes = report.notes(self.missing, self.duplicates, self.unreadable)
        return report.Report(
            self.title,
            self.questions,
            self.students,
            self.out_of,
            notes,
            self.wrong_answers,
            self.assumptions,
        )

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()
