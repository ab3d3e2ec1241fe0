"""Endless practice from the bank."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

import ipywidgets

from monolab._seeds import as_seed
from monolab.classwork.quizzes.bank import BANK, question_bank
from monolab.classwork.work.answers import answer_to, first_tries
from monolab.classwork.work.work import Work
from monolab.widgets.base import classed
from monolab.widgets.lesson.questions import ExerciseView
from monolab.widgets.quiz.cards import QuizCard, refill
from monolab.widgets.store import keep


def practice(*lessons: int, seed: int | None = None) -> "Practice":
    """A widget that asks one question after another, from these lessons or from any."""
    return Practice(question_bank(*lessons), None if seed is None else as_seed(seed))


class Practice(QuizCard):
    """One question at a time, marked on the spot. With no seed, each student has their own."""

    def __init__(self, keys: Sequence[str], seed: int | None) -> None:
        super().__init__("asks one practice question after another")
        self.work, self._seed = Work("practice", "Practice"), seed
        keep(self.work, self)
        lessons = sorted({BANK[key].lesson for key in keys})
        topics = {f"Lesson {n}, mixed": [k for k in keys if BANK[k].lesson == n] for n in lessons}
        topics |= {"Everything, mixed": list(keys)} if lessons[1:] else {}
        topics |= {f"{BANK[key].lesson}. {BANK[key].title}": [key] for key in keys}
        self.topic = ipywidgets.Dropdown(description="Topic", options=topics)
        self._holder, self.score = ipywidgets.VBox(), ipywidgets.HTML()
        self.next = self.button("Next question", self._next).add_class("ml-once")
        self.fill(
            *(ipywidgets.HTML("<h2>Practice</h2>"), self.topic, self._holder),
            classed("ml-row", [self.next, self.score]),
        )
        self._number = 0
        self._memory = self.work.memory(" ".join(map(str, lessons)), self._restore)
        self.topic.observe(self.guard(lambda _: self._change_topic()), "value")
        self.work.watch(self._refresh)

    def _restore(self, state: Any) -> None:
        self._keys, self._number = state or (next(iter(self.topic.options.values())), 0)
        self.topic.value = self._keys
        self._ask()

    def _change_topic(self) -> None:
        if self.topic.value != self._keys:
            self._advance()

    def _next(self) -> None:
        self._advance()
        self.focus_on(self.card.answer)

    def _advance(self) -> None:
        self._keys, self._number = self.topic.value, self._number + 1
        self._ask()
        self._memory.save([self._keys, self._number])

    def _ask(self) -> None:
        """Each round asks every kind of question in the topic once."""
        seed = self.work.student if self._seed is None else self._seed
        rounds, place = divmod(self._number, len(self._keys))
        key = Random(f"{seed}/{rounds}").sample(self._keys, len(self._keys))[place]
        draw = f"{key}/{Random(f'{seed}/{key}/{self._number}').getrandbits(32):x}"
        question = replace(BANK[key].question(Random(draw)), key=draw)
        self.card = ExerciseView(self.work, question, BANK[key].title)
        refill(self._holder, [self.card])
        self._on_show: object = None

    def _refresh(self) -> None:
        answer = answer_to(self.work, self.card.key)._replace(text="")
        if answer != self._on_show:
            self._on_show, results = answer, first_tries(self.work)
            score = f"{sum(results)} of {len(results)} right first time"
            self.score.value = f'<span class="ml-muted">{score}</span>' if results else ""
            self.next.button_style = "primary" if answer.is_done else ""
