"""Practice from the bank: without end, or as homework until enough are right."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

import ipywidgets

from monolab._display import escape
from monolab._seeds import as_seed
from monolab.classwork.marking.questions import Typed
from monolab.classwork.quizzes.bank import BANK, question_bank
from monolab.classwork.quizzes.homework import Homework, template_in
from monolab.classwork.work.answers import Answer, answer_to, first_tries
from monolab.classwork.work.work import Work
from monolab.drawing.primitives.palette import GREEN
from monolab.widgets.base import classed
from monolab.widgets.lesson.cards import note, show
from monolab.widgets.lesson.hand_in import HandIn
from monolab.widgets.lesson.questions import ExerciseView
from monolab.widgets.quiz.cards import QuizCard, refill
from monolab.widgets.store import keep


def practice(*lessons: int, seed: int | None = None) -> "Practice":
    """A widget that asks one question after another, from these lessons or from any."""
    return Practice(question_bank(*lessons), None if seed is None else as_seed(seed))


class _OneByOne(QuizCard):
    """One question at a time, marked on the spot. A subclass says which, and how things stand."""

    def __init__(self, words: str, work: Work) -> None:
        super().__init__(words)
        self.work = work
        keep(work, self)
        self._holder, self.score = ipywidgets.VBox(), ipywidgets.HTML()
        self.next = self.button("Next question", self._next).add_class("ml-once")
        self._on_show: object = None

    def _advance(self) -> None:
        raise NotImplementedError

    def _show_standing(self, answer: Answer) -> None:
        raise NotImplementedError

    def _ask(self, question: Typed, template: str) -> None:
        self.card = ExerciseView(self.work, question, BANK[template].title)
        refill(self._holder, [self.card])

    def _next(self) -> None:
        self._advance()
        self.focus_on(self.card.answer)

    def _refresh(self) -> None:
        """A draft changes no score."""
        marked = [e for e in self.work if e.kind in ("right", "wrong", "solution")]
        if self._on_show != (now := (self.work.student, self.card.key, len(marked))):
            self._on_show, answer = now, answer_to(self.work, self.card.key)
            self.next.button_style = "primary" if answer.is_done else ""
            self._show_standing(answer)


class Practice(_OneByOne):
    """Questions without end. With no seed, each student has their own."""

    def __init__(self, keys: Sequence[str], seed: int | None) -> None:
        super().__init__("asks one practice question after another", Work("practice", "Practice"))
        self._seed = seed
        lessons = sorted({BANK[key].lesson for key in keys})
        topics = {f"Lesson {n}, mixed": [k for k in keys if BANK[k].lesson == n] for n in lessons}
        topics |= {"Everything, mixed": list(keys)} if lessons[1:] else {}
        topics |= {f"{BANK[key].lesson}. {BANK[key].title}": [key] for key in keys}
        self._topics = topics
        self.topic = ipywidgets.Dropdown(description="Topic", options=[*topics])
        self.fill(
            *(ipywidgets.HTML("<h2>Practice</h2>"), self.topic, self._holder),
            classed("ml-row", [self.next, self.score]),
        )
        self._memory = self.work.memory(" ".join(map(str, lessons)), self._restore)
        self.topic.observe(self.guard(lambda _: self._change_topic()), "value")
        self.work.watch(self._refresh)

    def _restore(self, state: Any) -> None:
        topic, number = state or (next(iter(self._topics)), 0)
        self._topic: str = topic
        self._number: int = number
        self._draw()
        self.topic.value = self._topic

    def _change_topic(self) -> None:
        if self.topic.value != self._topic:
            self._advance()

    def _advance(self) -> None:
        self._topic, self._number = self.topic.value, self._number + 1
        self._draw()
        self._memory.save([self._topic, self._number])

    def _draw(self) -> None:
        """Each round asks every kind of question in the topic once."""
        seed = self.work.student if self._seed is None else self._seed
        keys = self._topics[self._topic]
        rounds, place = divmod(self._number, len(keys))
        key = Random(f"{seed}/{rounds}").sample(keys, len(keys))[place]
        draw = f"{key}/{Random(f'{seed}/{key}/{self._number}').getrandbits(32):x}"
        self._ask(replace(BANK[key].question(Random(draw)), key=draw), key)

    def _show_standing(self, answer: Answer) -> None:
        results = first_tries(self.work)
        score = f"{sum(results)} of {len(results)} right first time"
        self.score.value = f'<span class="ml-muted">{score}</span>' if results else ""


class HomeworkView(_OneByOne):
    """Questions at one level until enough are right. The level is not on show, for neighbours."""

    def __init__(self, homework: Homework, level: str) -> None:
        work = Work(str(homework.number), homework.title)
        super().__init__(f"is the homework “{escape(homework.title)}”", work)
        self._homework, self._level = homework, level
        self.sending, self.advice = HandIn(work, self), ipywidgets.HTML()
        task = (
            f"<h2>{escape(homework.title)}</h2><p>Get {homework.goal} right, and then hand in. "
            "You can try a question again. If you look at its solution, you get a new one.</p>"
            f'<p class="ml-muted">{escape(" · ".join(dict.fromkeys(homework.topics)))}</p>'
        )
        self.fill(
            *(ipywidgets.HTML(task), self.score, self._holder, self.advice),
            *(classed("ml-row", [self.next]), self.message, self.sending),
        )
        self._memory = work.memory(level, self._restore)
        work.watch(self._refresh)

    def _restore(self, key: Any) -> None:
        if key is None or self._homework.place_of(key) is None:
            key = self._homework.next_key(self.work, self._level) or self._last_met()
        self._draw(key)

    def _last_met(self) -> str:
        question, _ = self._homework.parts(self.work)[-1].met[-1]
        return question.key

    def _advance(self) -> None:
        place = self._homework.place_of(self.card.key) or 0
        if key := self._homework.next_key(self.work, self._level, after=place):
            self._draw(key)
            self._memory.save(key)

    def _draw(self, key: str) -> None:
        self._ask(self._homework.question(self.work.student, key), template_in(key))
        show(self._holder, self.work.is_open)  # Until then, the numbers are not the student's.

    def _show_standing(self, answer: Answer) -> None:
        parts, goal = self._homework.parts(self.work), self._homework.goal
        right = sum(part.score for part in parts)
        dots = f"<b>{'●' * right}</b>{'○' * (goal - right)}"
        self.score.value = (
            f'<p role="status"><span class="ml-dots" aria-hidden="true">{dots}</span> '
            f"{right} of {goal} right</p>"
        )
        self.advice.value = ""
        if right == goal:
            self.advice.value = note("<b>That is all of them.</b> Now press Hand in.", GREEN)
        elif answer.solution_seen:
            self.advice.value = note("This one does not count, as you have seen its solution.")
        show(self.next, answer.is_done and right < goal)
        self.sending.button.button_style = "primary" if right == goal else ""
        self.sending.button.description = "Hand in" if right == goal else "Hand in what I have"
        show(self.sending, any(part.met for part in parts))
        if any(part.met for part in parts):
            self._homework.note_in(self.work)
        if answer.is_done:
            self.focus_on(self.sending.button if right == goal else self.next)
