"""A quiz that counts: the class server draws and marks it, and this page has no answer."""

from typing import Any

import msgspec

from monolab._display import counted, escape
from monolab.classwork.quizzes.paper import Paper, draft_key
from monolab.classwork.work.work import Work
from monolab.errors import MonolabError
from monolab.widgets.lesson.cards import note
from monolab.widgets.live import Live
from monolab.widgets.quiz.screen import QuizScreen

_FETCHING = "Fetching your quiz from your teacher’s computer…"
_NOT_JOINED = "This quiz is for a class. Join yours on the front page, with your teacher’s code."
_CLOSED = "This quiz is not open. It will show here when your teacher opens it."
_RULES = (
    "<p>{questions}. Your answers are saved as you type. You have one attempt, and handing in is "
    "final.</p>"
)
_HAND_IN, _HANDING_IN = "Hand in", "Handing in…"
_NOT_HANDED_IN = "Your quiz is not handed in yet. Your answers are saved. {why}"
_WAIT = "Your teacher has your answers. Your results will show here when they are released."


class PaperView(QuizScreen):
    """Shows the student's `Paper` for the class's quiz with this number."""

    def __init__(self, number: int) -> None:
        super().__init__("Your class’s quiz", Work(str(number)), private=False)
        self._number, self._student = number, None
        self.paper: Paper | None = None
        self.show_start(note(_FETCHING), may_start=False)
        self.live = Live(self)
        self.live.on("state", self._follow)
        for event in ("ready", "quizzes"):
            self.live.on(event, lambda _: self._fetch())

    def begin(self) -> None:
        self.live.ask("start_quiz", {"number": self._number}, self._begun, _refuse)

    def finish(self) -> None:
        if self.paper and self.paper.stage == "begun":
            answers = [card.answer.value for card in self.questions.children]
            fields = {"number": self._number, "serial": self.paper.serial, "answers": answers}
            self.hand_in.description = _HANDING_IN
            self.live.ask("hand_in_quiz", fields, self._finished, self._not_handed_in)

    def _not_handed_in(self, refusal: dict[str, str]) -> None:
        """Meanwhile an earlier press may have got through, or the teacher have collected it."""
        self.hand_in.description = _HAND_IN
        if self.paper and self.paper.stage == "begun":
            self.focus_on(self.hand_in, scroll=True)
            raise MonolabError(_NOT_HANDED_IN.format(why=refusal["error"]))

    def _follow(self, state: dict[str, Any]) -> None:
        """The next student at this computer must not see the last one's paper."""
        student = state.get("student")
        if student != self._student or not student:
            self._student, self.paper = student, None
            self._report(None)
            self.show_start(note(_FETCHING if student else _NOT_JOINED), may_start=False)

    def _fetch(self) -> None:
        self.live.ask("my_paper", {"number": self._number}, self._show, self._lost)

    def _lost(self, refusal: dict[str, str]) -> None:
        """Without the network they carry on, and it is fetched again when that is back."""
        if refusal["kind"] == "unknown" or self.paper is None:
            self.paper = None
            self.show_start(note(escape(refusal["error"])), may_start=False)

    def _begun(self, data: Any) -> None:
        self._show(data)
        self.focus_on(self.questions)

    def _finished(self, data: Any) -> None:
        self._show(data)
        self.focus_on(self.head, scroll=True)

    def _show(self, data: Any) -> None:
        if (paper := msgspec.convert(data, Paper)) == self.paper:
            return
        self.paper, self.heading.value = paper, f"<h2>{escape(paper.title)}</h2>"
        self.hand_in.description = _HAND_IN
        self._report(None)
        questions = [blank.stand_in() for blank in paper.questions]
        rules = _RULES.format(questions=counted(paper.length, "question"))
        if paper.stage == "finished":
            otherwise = "Your teacher has read it." if paper.results else _WAIT
            self.show_answers(zip(questions, paper.answers, strict=True), paper.results, otherwise)
        elif paper.stage == "begun":
            keys = (draft_key(paper.draw, place) for place in range(paper.length))
            self.ask(rules, questions, keys, paper.answers)
        elif paper.stage == "open":
            self.show_start(rules)
        else:
            self.show_start(note(_CLOSED), may_start=False)


def _refuse(refusal: dict[str, str]) -> None:
    raise MonolabError(refusal["error"])
