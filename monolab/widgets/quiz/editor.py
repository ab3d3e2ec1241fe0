"""The form in which a teacher writes a question of their own, and sees it as students will."""

import secrets
from collections.abc import Callable
from typing import Any

import ipywidgets

from monolab._display import escape
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Exercise, Typed
from monolab.classwork.markup import as_html
from monolab.classwork.quizzes.own import MAX_QUESTION, MAX_STANDARD, OwnQuestion, tidied
from monolab.classwork.work.work import Work
from monolab.errors import BadValueError, MonolabError
from monolab.widgets.base import Panel, classed
from monolab.widgets.lesson.cards import Feedback, note, show
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.lesson.question_card import question_html

_KINDS = Option("typed", "Typed"), Option("choice", "Choice"), Option("written", "Written")
_ABOUT = {
    "typed": "Students type a number or a calculation. Give the exact answer, such as 1/6.",
    "choice": "Students press one of your options.",
    "written": "Students explain in words, and you mark it in the gradebook.",
}
_LATEX = r"For mathematics, put LaTeX between dollar signs. A price such as $200 stays as it is."
_UNCHOSEN = ("Choose it", -1)


class QuestionEditor(Panel):
    """Calls `on_done` with the question. What is half written is kept in the teacher's log."""

    def __init__(self, work: Work, on_done: Callable[[OwnQuestion], object]) -> None:
        super().__init__()
        self._on_done, self._key, self._right = on_done, "", ""
        self.kind = AnswerBox("Kind of question", options=_KINDS)
        example = r"such as: A spinner is red with chance $\frac{1}{4}$. You spin it twice..."
        self.question = AnswerBox("Question", rows=3, most=MAX_QUESTION, placeholder=example)
        self.answer = AnswerBox("Answer", most=MAX_QUESTION, placeholder="such as 1-(3/4)^2")
        self.options = AnswerBox("Options, one on each line", rows=4, most=MAX_QUESTION)
        self.right = ipywidgets.Dropdown(description="Right option", options=[_UNCHOSEN])
        self.model = AnswerBox("A model answer, if you like", rows=2, most=MAX_QUESTION)
        self.standard = AnswerBox("Standard", most=MAX_STANDARD, placeholder="optional: 7.SP.C.8")
        self.attempt = AnswerBox("Try an answer")
        self._about, self.preview, self.verdict = (ipywidgets.HTML() for _ in range(3))
        self._shown = classed("ml-preview", [self.preview, self.attempt, self.verdict])
        self.done = self.button("Add to the quiz", self._finish, button_style="primary")
        self.cancel = self.button("Cancel", self._clear)
        self.fill(
            *(self.kind, self._about, self.question, self.answer, self.options, self.right),
            *(self.model, self.standard, self.message),
            *(classed("ml-row", [self.done, self.cancel]), self._shown),
        )
        self._boxes = {
            name: getattr(self, name)
            for name in ("question", "answer", "options", "model", "standard")
        }
        self.kind.keep_draft(work, "own/kind", self, lambda: "typed")
        for name, box in self._boxes.items():
            box.keep_draft(work, f"own/{name}", self)
        self._memory = work.memory("own", self._restore)
        self.options.observe(self.guard(lambda _: self._list_options()), "value")
        self.right.observe(self.guard(lambda _: self._choose_right()), "value")
        for box in (self.kind, self.attempt, *self._boxes.values()):
            box.observe(self.guard(lambda _: self._show()), "value")

    def edit(self, own: OwnQuestion) -> None:
        """Fill the form with a question, to change it."""
        self.kind.value, self.question.value = own.kind, own.question
        self.answer.value = own.answer if own.kind == "typed" else ""
        self.model.value = own.answer if own.kind == "written" else ""
        self.options.value, self.standard.value = "\n".join(own.options), own.standard
        self._remember(own.key, own.answer if own.options else "")

    @property
    def is_begun(self) -> bool:
        return bool(self.question.value.strip())

    def _lines(self) -> tuple[str, ...]:
        return tuple(line for line in tidied(self.options.value).splitlines() if line)

    def _restore(self, state: Any) -> None:
        self._key, self._right = state or ("", "")
        self._list_options()

    def _remember(self, key: str, right: str) -> None:
        self._restore([key, right])
        self._memory.save([key, right])

    def _list_options(self) -> None:
        """The right option is known by its words, so moving the lines cannot change it."""
        lines, self._is_listing = self._lines(), True
        self.right.options = [_UNCHOSEN, *((line, place) for place, line in enumerate(lines))]
        self.right.value = lines.index(self._right) if self._right in lines else -1
        self._is_listing = False
        self._show()

    def _choose_right(self) -> None:
        if not self._is_listing:
            self._remember(self._key, self.right.label if self.right.value >= 0 else "")

    def _written(self) -> OwnQuestion:
        """The question as it stands, which may lack its answer."""
        kind = self.kind.value
        right = self._right if self._right in self._lines() else ""
        answer = {"typed": self.answer.value, "choice": right, "written": self.model.value}[kind]
        return OwnQuestion(
            self._key or f"own-{secrets.token_hex(3)}",
            kind,
            tidied(self.question.value),
            tidied(answer),
            self._lines() if kind == "choice" else (),
            " ".join(self.standard.value.split()),
        )

    def _show(self) -> None:
        kind = self.kind.value
        self._about.value = f'<p class="ml-muted">{_ABOUT[kind]} {escape(_LATEX)}</p>'
        show(self.answer, kind == "typed")
        show(self.options, kind == "choice")
        show(self.right, kind == "choice")
        show(self.model, kind == "written")
        show(self._shown, self.is_begun)
        show(self.cancel, self._key or self.is_begun)
        self.done.description = "Keep the change" if self._key else "Add to the quiz"
        try:
            exercise = self._written().exercise
        except MonolabError as error:
            self.preview.value, self.verdict.value = note(escape(error)), ""
            show(self.attempt, False)
            return
        self.preview.value, typed = _preview_html(exercise), self.attempt.value
        show(self.attempt, isinstance(exercise, Typed))
        is_tried = isinstance(exercise, Typed) and typed.strip()
        self.verdict.value = _verdict_html(exercise, typed) if is_tried else ""

    def _finish(self) -> None:
        own = self._written()
        if own.kind != "written" and not own.answer:
            raise BadValueError("Choose the right option." if own.options else "Give the answer.")
        self._on_done(own)
        self._clear()
        self.focus_on(self.question)

    def _clear(self) -> None:
        for box in (self.attempt, *self._boxes.values()):
            box.value = ""
        self._remember("", "")


def _preview_html(exercise: Exercise) -> str:
    right = exercise.answer if isinstance(exercise, Choice) else None
    options = "".join(
        f"<li>{as_html(option)}{' <b>✓</b>' if option == right else ''}</li>"
        for option in getattr(exercise, "options", ())
    )
    asked = f'<p class="ml-muted">{escape(exercise.instruction)}</p>'
    heading = "<b>Preview</b>"
    return question_html(heading, exercise) + (f"<ul>{options}</ul>" if options else asked)


def _verdict_html(exercise: Exercise, typed: str) -> str:
    verdict = exercise.mark(typed)
    if verdict.correct:
        return Feedback(verdict)._repr_html_()
    why = "" if verdict.kind == "wrong" else escape(verdict.message)
    return note(f"<b>✗</b> That would score 0. {why}")
