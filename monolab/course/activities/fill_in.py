"""An exercise that is a table with blank cells."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import ipywidgets
import traitlets

from monolab._display import escape, html_table
from monolab.classwork.marking.checker import Verdict, check
from monolab.classwork.marking.precision import Precision
from monolab.classwork.marking.questions import Exercise
from monolab.course.lesson import Lesson
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.lesson.question_card import solution_html
from monolab.widgets.lesson.questions import ExerciseView

_CSS = """
.ml-card .ml-fill { display: grid; align-items: center; gap: 0 4px; max-width: 34em; }
.ml-card .ml-fill > .widget-html { text-align: center; margin: 0; }
.ml-card .ml-fill b { font-size: 0.85em; overflow-wrap: normal; }
.ml-card .ml-fill label { font-size: 0; line-height: 0; }
.ml-card .ml-fill input {
  flex: 1 0 100%; font-size: 1rem; line-height: 1.4; text-align: center;
}
"""


@dataclass(frozen=True)
class Blank:
    """A cell for the student to fill in, with its right value."""

    value: Fraction | int


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FillIn(Exercise):
    """Answered by the values of the blanks, row by row, with semicolons between them.

    >>> table = FillIn(key="t", question="?", head=["", "A", "B"], rows={"R": [Blank(1), Blank(2)]})
    >>> table.mark("1; 4/2").correct, table.mark("1; 3").message
    (True, '1 of 2 right. Look again at “R, B”.')
    """

    head: Sequence[str]
    rows: Mapping[str, Sequence[Blank | Fraction | int]]

    @property
    def blanks(self) -> dict[str, Blank]:
        """Each blank, by the names of its row and its column."""
        return {
            f"{row}, {column}": cell
            for row, cells in self.rows.items()
            for column, cell in zip(self.head[1:], cells, strict=True)
            if isinstance(cell, Blank)
        }

    @property
    def answer_text(self) -> str:
        return "; ".join(str(blank.value) for blank in self.blanks.values())

    @property
    def _precision(self) -> Precision:
        return Precision.of([blank.value for blank in self.blanks.values()])

    @property
    def instruction(self) -> str:
        return f"Fill in each blank. {self._precision.instruction}"

    def table_html(self, blank: str | None = "?") -> str:
        """The table as it is given, with this in each blank. None gives their right values."""

        def text(cell: Blank | Fraction | int) -> str:
            if not isinstance(cell, Blank):
                return _given(cell)
            return _given(cell.value) if blank is None else blank

        rows = ([row, *map(text, cells)] for row, cells in self.rows.items())
        return html_table(self.head, rows)

    def mark(self, attempt: str) -> Verdict:
        typed = [part.strip() for part in str(attempt).split(";")]
        if len(typed) != len(self.blanks) or not all(typed):
            return Verdict("unreadable", "Fill in every blank first. A blank may be 0.")
        wrong = []
        for text, (name, blank) in zip(typed, self.blanks.items(), strict=True):
            verdict = check(text, blank.value, precision=self._precision)
            if not verdict.costs_a_try:
                return Verdict("unreadable", f"“{name}”: {verdict.message}")
            if not verdict.correct:
                wrong.append(name)
        if not wrong:
            return Verdict("correct", "Correct. The table is complete.")
        right = len(typed) - len(wrong)
        return Verdict("wrong", f"{right} of {len(typed)} right. Look again at “{wrong[0]}”.")


def _given(cell: Fraction | int) -> str:
    return f"{cell:,}" if isinstance(cell, int) else str(cell)


class _Cells(ipywidgets.Box):
    """A box for each blank, laid out as the table. `value` is their texts, joined."""

    value = traitlets.Unicode()

    def __init__(self, table: FillIn, boxes: Sequence[AnswerBox]) -> None:
        self.boxes = boxes
        unplaced = iter(self.boxes)
        parts = [ipywidgets.HTML(f"<b>{escape(name)}</b>") for name in table.head]
        for row, cells in table.rows.items():
            parts.append(ipywidgets.HTML(f"<b>{escape(row)}</b>"))
            for cell in cells:
                if isinstance(cell, Blank):
                    parts.append(next(unplaced))
                else:
                    parts.append(ipywidgets.HTML(_given(cell)))
        columns = f"minmax(min-content, 1fr) repeat({len(table.head) - 1}, minmax(0, 1fr))"
        super().__init__(parts, layout={"grid_template_columns": columns}, _dom_classes=["ml-fill"])
        for box in boxes:
            box.observe(self._gather, "value")
        self._gather(None)

    def _gather(self, _: object) -> None:
        self.value = ";".join(box.value.replace(";", " ") for box in self.boxes)


class FillInView(ExerciseView):
    question: FillIn

    def make_answer(
        self, on_enter: Callable[[], object], otherwise: Callable[[], str], private: bool
    ) -> ipywidgets.DOMWidget:
        """Each blank has a draft of its own. Until it does, it shows its part of the whole."""

        def part(place: int) -> str:
            whole = self.work.latest("draft", self.key) or otherwise()
            return "".join(whole.split(";")[place : place + 1])

        boxes = [AnswerBox(name, on_enter, most=30) for name in self.question.blanks]
        for place, box in enumerate(boxes):
            box.keep_draft(self.work, f"{self.key} {place}", self, partial(part, place), private)
        style = ipywidgets.HTML(f"<style>{_CSS}</style>", layout={"display": "none"})
        cells = _Cells(self.question, boxes)
        cells.children = [*cells.children, style]
        return cells

    def worked_html(self, is_solved: bool) -> str:
        table = "" if is_solved else self.question.table_html(None)
        return solution_html(self.question, with_answer=False) + table

    def static_html(self) -> str:
        return super().static_html() + self.question.table_html()


class LessonWithTables(Lesson):
    """A lesson that has `FillIn` exercises."""

    def exercise(self, key: str) -> ExerciseView:
        exercise = self.find(key, self.exercises, "exercise")
        if isinstance(exercise, FillIn):
            return FillInView(self.work, exercise, self.label(exercise))
        return super().exercise(key)
