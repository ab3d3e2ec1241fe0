"""Endless practice from the bank."""

from collections.abc import Sequence
from random import Random

import ipywidgets

from monolab._seeds import as_seed
from monolab.classwork.marking.options import normalized
from monolab.classwork.markup import as_paragraphs
from monolab.classwork.quizzes.bank import BANK, question_bank
from monolab.widgets.base import classed
from monolab.widgets.lesson.cards import Feedback, show
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.quiz.cards import QuizCard, solution_html


def practice(*lessons: int, seed: int | None = None) -> "Practice":
    """A widget that asks one question after another, from these lessons or from any."""
    return Practice(question_bank(*lessons), as_seed(seed))


class Practice(QuizCard):
    """One question at a time, marked on the spot. Nothing is recorded."""

    def __init__(self, keys: Sequence[str], seed: int) -> None:
        super().__init__("asks one practice question after another")
        self._random, self._waiting = Random(seed), list[str]()
        self._asked = self._right = 0
        lessons = sorted({BANK[key].lesson for key in keys})
        topics = {f"Lesson {n}, mixed": [k for k in keys if BANK[k].lesson == n] for n in lessons}
        topics |= {"Everything, mixed": list(keys)} if lessons[1:] else {}
        topics |= {f"{BANK[key].lesson}. {BANK[key].title}": [key] for key in keys}
        self.topic = ipywidgets.Dropdown(description="Topic", options=topics)
        self.topic.observe(self.guard(lambda _: self._change_topic()), "value")
        self.text, self.status, self.tally = (ipywidgets.HTML() for _ in range(3))
        self.answer = AnswerBox("Your answer", self.guard(self._check))
        self.check = self.button("Check", self._check, button_style="primary")
        self.solution = self.button("Solution", self._give_up)
        self.next = self.button("Next question", self._next)
        buttons = classed("ml-row", [self.check, self.solution, self.next, self.tally])
        buttons.add_class("ml-once")
        title = ipywidgets.HTML("<h2>Practice</h2>")
        self.fill(title, self.topic, self.text, self.answer, buttons, self.message, self.status)
        self._ask()

    def _change_topic(self) -> None:
        self._waiting = []
        self._ask()

    def _next(self) -> None:
        self._ask()
        self.focus_on(self.answer)

    def _ask(self) -> None:
        keys = self.topic.value
        self._waiting = self._waiting or self._random.sample(keys, len(keys))
        self.question = BANK[self._waiting.pop()].question(self._random)
        self._is_counted = False
        wanted = f'<p class="ml-muted">{self.question.instruction}</p>'
        self.text.value = (
            f'<div aria-live="polite">{as_paragraphs(self.question.question)}</div>{wanted}'
        )
        self.answer.value = self.status.value = ""
        self._set_open(True)

    def _check(self) -> None:
        verdict = self.question.mark(self.answer.value)
        self.status.value = Feedback(verdict, normalized(self.answer.value))._repr_html_()
        if verdict.costs_a_try:
            self._count(verdict.correct)
        if verdict.correct:
            self._finish()

    def _give_up(self) -> None:
        self.status.value = ""
        self._count(False)
        self._finish()

    def _count(self, is_right: bool) -> None:
        if not self._is_counted:
            self._is_counted = True
            self._asked, self._right = self._asked + 1, self._right + is_right
            self.tally.value = (
                f'<span class="ml-muted">{self._right} of {self._asked} right first time</span>'
            )

    def _finish(self) -> None:
        self.status.value += solution_html(self.question)
        self._set_open(False)
        self.focus_on(self.next)

    def _set_open(self, is_open: bool) -> None:
        self.answer.disabled = not is_open
        self.next.button_style = "" if is_open else "primary"
        show(self.check, is_open)
        show(self.solution, is_open)
