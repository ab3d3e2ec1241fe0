"""The screen on which a quiz is taken. It is given its questions and results, and marks nothing."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, repeat

import ipywidgets

from monolab._display import escape, listed
from monolab.classwork.marking.questions import Exercise
from monolab.classwork.quizzes.paper import Result, comment_key
from monolab.classwork.quizzes.unkeyed import query
from monolab.classwork.work.comments import WHOLE
from monolab.classwork.work.work import Work
from monolab.drawing.primitives.palette import GREEN, ORANGE
from monolab.widgets.base import classed
from monolab.widgets.lesson.cards import Feedback, note, show
from monolab.widgets.lesson.question_card import CommentView, QuestionCard, worked_html
from monolab.widgets.quiz.cards import QuizCard, refill
from monolab.widgets.store import keep


class QuizScreen(QuizCard):
    """A student's questions. Until they hand in, it says only whether an answer can be read.

    A subclass writes `begin` and `finish`, and calls `show_start`, `ask` or `show_answers`.
    """

    def __init__(self, title: str, work: Work, *, private: bool) -> None:
        """With `private`, what is typed stays in the browser."""
        super().__init__(f"is the quiz “{escape(title)}”")
        self.work, self._private = work, private
        keep(work, self)
        self.heading = ipywidgets.HTML(f"<h2>{escape(title)}</h2>")
        self.head, self.warning = ipywidgets.HTML(), ipywidgets.HTML()
        self.top, self.questions = (
            ipywidgets.VBox([self.head, CommentView(work, WHOLE, self)]),
            ipywidgets.VBox(),
        )
        self.start = self.button("Start", self.begin, button_style="primary")
        self.hand_in = self.button("Hand in", self._check_and_hand_in, button_style="primary")
        self.anyway = self.button("Hand in anyway", self.finish)
        self.fill(
            *(self.heading, self.top, self.questions, self.warning, self.message),
            classed("ml-row", [self.start, self.hand_in.add_class("ml-once"), self.anyway]),
        )

    def begin(self) -> None:
        """The student has pressed Start."""
        raise NotImplementedError

    def finish(self) -> None:
        """The student hands in."""
        raise NotImplementedError

    def show_start(self, head: str, may_start: bool = True) -> None:
        """Show no question, under this HTML."""
        self.head.value = head
        self.warn("")
        show(self.start, may_start)
        show(self.hand_in, False)
        refill(self.questions, [])

    def ask(
        self,
        head: str,
        questions: Sequence[Exercise],
        keys: Iterable[str],
        typed: Iterable[str] = (),
    ) -> None:
        """Show these questions. Each box holds the log's draft under its key, or else `typed`."""
        self.show_start(head, may_start=False)
        show(self.hand_in, True)
        boxes = zip(questions, keys, chain(typed, repeat("")), strict=False)
        self.questions.children = [self._card(n, *box) for n, box in enumerate(boxes, 1)]

    def show_answers(
        self, answers: Iterable[tuple[Exercise, str]], results: Sequence[Result], otherwise: str
    ) -> None:
        """Show what was handed in, with any results. With no score, it says `otherwise`."""
        marks = [result.verdict.correct for result in results if result.verdict]
        said = f"You got {sum(marks)} out of {len(marks)}." if marks else otherwise
        if 0 < len(marks) < len(results):
            said += " Your teacher will mark the rest."
        self.show_start(note(f"<b>You have finished.</b> {said}", GREEN), may_start=False)
        cards = []
        for number, (question, typed) in enumerate(answers, 1):
            cards.append(card := self._card(number, question, comment_key(number - 1), typed))
            card.answer.disabled = True
        for card, result in zip(cards, results, strict=False):
            card.status.value = Feedback(result.verdict)._repr_html_() if result.verdict else ""
            card.help.value = worked_html(card.question, result.solution, result.answer)
        self.questions.children = cards

    def warn(self, words: str) -> None:
        """Say what should be seen to before handing in or, with no words, nothing."""
        self.warning.value = words and note(f"{words} Handing in is final.", ORANGE)
        show(self.anyway, words)

    def _card(self, number: int, question: Exercise, key: str, typed: str) -> QuestionCard:
        card = QuestionCard(
            self.work,
            question,
            f"<b>Question {number}</b>",
            partial(self._move_on, number),
            key=key,
            otherwise=lambda: typed,
            private=self._private,
        )
        card.answer.label = f"Answer {number}"
        card.answer.observe(lambda _: setattr(card.status, "value", ""), "value")
        card.answer.observe(lambda _: self.warn(""), "value")
        return card

    def _move_on(self, number: int) -> None:
        """Enter goes to the next question, unless there is a query about this answer."""
        cards = self.questions.children
        if not cards[0].answer.disabled and not _complain(cards[number - 1]) and cards[number:]:
            self.focus_on(cards[number].answer, scroll=True)

    def _check_and_hand_in(self) -> None:
        cards = enumerate(self.questions.children, 1)
        unready = [str(n) for n, card in cards if _complain(card) or not card.answer.value.strip()]
        if not unready:
            self.finish()
        elif unready[1:]:
            self.warn(f"Answers {listed(unready)} need another look.")
        else:
            self.warn(f"Answer {unready[0]} needs another look.")


def _complain(card: QuestionCard) -> bool:
    """Query what cannot be read, or may be rounded too far. That says nothing of being right."""
    asked = query(card.question, card.answer.value)  # type: ignore[arg-type]
    card.status.value = asked and note(escape(asked), ORANGE)
    return bool(asked)
