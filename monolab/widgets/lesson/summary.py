"""The head and the foot of a lesson: who is working, and how far they have come."""

from collections.abc import Collection, Sequence
from typing import Any

import ipywidgets

from monolab._display import escape, html_table
from monolab.classwork.marking.questions import Exercise, Question, Written
from monolab.classwork.markup import as_html, as_text
from monolab.classwork.work.answers import Answer
from monolab.classwork.work.progress import Progress
from monolab.drawing.primitives.palette import BLUE, GREEN
from monolab.widgets.base import Panel
from monolab.widgets.lesson.cards import Callout, note
from monolab.widgets.lesson.gates import to_do
from monolab.widgets.lesson.hand_in import HandIn
from monolab.widgets.store import keep

# Jupyter writes "model not found", as bare text, where a widget has outlived its kernel.
_COMING_BACK = """<style>
.jp-OutputArea-output.jupyter-widgets:not(:empty, :has(*)) { font-size: 0; }
.jp-OutputArea-output.jupyter-widgets:not(:empty, :has(*))::after {
  content: "Not running yet. To get this back, with your work, choose Run ▸ Run All Cells.";
  font-size: 14px; padding: 5px 10px; background: #8882; color: var(--jp-content-font-color1);
}</style>
<p>Coming back another day? Choose <b>Run ▸ Run All Cells</b>, and your work comes back.</p>"""


class StartView(Callout):
    """The head of a lesson's notebook."""

    def __init__(self, lesson: Progress) -> None:
        super().__init__()
        ready = f"<b>{escape(lesson.name)} is ready.</b> Your work is kept in this browser."
        self.fill(ipywidgets.HTML(ready), self.message)
        keep(lesson.work, self, shows_name=True)

    def static_html(self) -> str:
        return (
            "<p><b>You are looking at saved results.</b> In Jupyter, run each cell, starting with "
            "this one, to get your own dice and working buttons.</p>"
        )

    def _ipython_display_(self, **_: Any) -> None:
        """The advice is an output of its own, so that it shows when the widget cannot."""
        from IPython.display import display

        display(self._repr_mimebundle_(), raw=True)
        advice = as_text(_COMING_BACK.partition("</style>")[2])
        display({"text/html": _COMING_BACK, "text/plain": advice}, raw=True)


class Summary(Callout):
    """The student's results so far, and the button that hands them in."""

    def __init__(self, lesson: Progress) -> None:
        super().__init__()
        self._lesson, self._left_out = lesson, set[str]()
        self.table = ipywidgets.HTML(_dom_classes=["ml-work"])
        self.hand_in = HandIn(lesson.work, self)
        self.fill(self.hand_in, self.message, self.table)
        lesson.work.watch(self._refresh)

    def leave_out(self, keys: Collection[str]) -> None:
        """List the exercises with these keys only if the student has worked on them."""
        self._left_out = set(keys)
        self._refresh()

    def _refresh(self) -> None:
        lesson, rows = self._lesson, []
        for prediction in lesson.predictions:
            guess = prediction.wording(lesson.guess(prediction.key) or "not made")
            is_option = guess in prediction.options
            rows.append([lesson.label(prediction), as_html(guess) if is_option else guess])
        for exercise in lesson.exercises:
            answer = lesson.answer(exercise.key)
            if exercise.key not in self._left_out or answer != Answer():
                rows.append([lesson.label(exercise), _result(exercise, answer)])
        self.table.value = html_table(["Your work", "So far"], rows, left=(0, 1))

    def static_html(self) -> str:
        return (
            "<p><b>Your work</b><br>When the lesson is running, this shows your results, and a "
            "button to hand them in.</p>"
        )


def _result(exercise: Exercise, answer: Answer) -> str:
    if answer.solved and isinstance(exercise, Written):
        return "✓ written"
    if answer.solution_seen:
        return "right after seeing the solution" if answer.solved else "solution seen"
    if answer.solved:
        return "✓ right in the end" if answer.tries[1:] else "✓ right first time"
    if answer.tries:
        return "not yet right"
    if answer.hints or answer.text.strip():  # An answer that was rounded too far is no try.
        return "started, not finished"
    return "optional" if exercise.optional else "not tried"


class Ending(ipywidgets.HTML):
    """Says that a guided page is over, and which of its exercises are still to finish."""

    def __init__(self, lesson: Progress, panel: Panel, exercises: Sequence[Question]) -> None:
        super().__init__()
        self._lesson = lesson
        self._keys = [each.key for each in exercises if not getattr(each, "optional", False)]
        lesson.work.watch(self._refresh, panel)

    def _refresh(self) -> None:
        if waiting := self._lesson.waiting_for(*self._keys):
            still = f"You can still go back and {to_do(self._lesson, waiting)}."
            self.value = note(f"<b>This is the end of the lesson.</b> {still}", BLUE)
        else:
            self.value = note("<b>You have finished the lesson.</b> Well done.", GREEN)
