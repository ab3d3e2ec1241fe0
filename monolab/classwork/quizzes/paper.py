"""A quiz as plain data for a student's screen, when a class server holds the answers."""

from typing import Literal, Self

import msgspec

from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.options import as_options
from monolab.classwork.marking.precision import Precision
from monolab.classwork.marking.questions import Choice, Exercise, Typed, Written
from monolab.classwork.quizzes.attempts import Attempt
from monolab.classwork.quizzes.plan import QuizPlan, numbered
from monolab.classwork.quizzes.unkeyed import Unkeyed

MAX_SOLVED = 3
"""Solutions shown for one template, so that a home-made quiz is no list of all its answers."""

Form = Literal["written", "choice", "formula", "count", "chance", "number"]
Stage = Literal["closed", "open", "begun", "finished"]


class Blank(msgspec.Struct, frozen=True, omit_defaults=True):
    """A question as it would be printed: its words, and the form that its answer takes."""

    question: str
    form: Form
    options: tuple[str, ...] = ()
    letters: tuple[str, ...] = ()
    figures: int = 0
    unit: str = ""

    @classmethod
    def of(cls, question: Exercise) -> Self:
        if isinstance(question, Choice):
            return cls(question.question, "choice", tuple(map(str, question.options)))
        if not isinstance(question, Typed):
            return cls(question.question, "written")
        letters, figures = tuple(question.letters), question.figures
        return cls(question.question, _form_of(question), (), letters, figures, question.unit)

    def stand_in(self) -> Exercise:
        """A question that asks the same, and reads an answer alike, but cannot mark it."""
        if self.form == "written":
            return Written(key="blank", question=self.question)
        return Unkeyed(
            key="blank",
            question=self.question,
            options=as_options(self.options, "blank"),
            precision=Precision(self.figures, self.unit, self.letters, self.form == "count"),
            is_chance=self.form == "chance",
        )


def _form_of(question: Typed) -> Form:
    if question.letters:
        return "formula"
    if question.precision.is_count:
        return "count"
    return "chance" if question.probability and 0 < question.answer < 1 else "number"


class Result(msgspec.Struct, frozen=True):
    """What a student is told of one answer, once solutions may show. Words get no verdict."""

    verdict: Verdict | None
    solution: str = ""
    answer: str = ""


class Paper(msgspec.Struct, frozen=True):
    """One student's copy of a quiz. It has no `questions` until they start it.

    `answers` are those that were handed in, or that a reopened attempt carries on from. `results`
    wait for the teacher. `serial` counts the student's attempts, and `draw` their sets of numbers.
    """

    number: int
    title: str
    length: int
    stage: Stage
    serial: int = 0
    draw: int = 0
    questions: tuple[Blank, ...] = ()
    answers: tuple[str, ...] = ()
    results: tuple[Result, ...] = ()


def draft_key(draw: int, place: int) -> str:
    """Where a student's log keeps what they type on a paper. Places count from 0."""
    return f"{draw}/{place + 1}"


def comment_key(place: int) -> str:
    """Where it keeps a comment on an answer that was handed in, to any quiz."""
    return f"handed in/{place + 1}"


def results_of(quiz: QuizPlan, attempt: Attempt) -> tuple[Result, ...]:
    """The result on each question of an attempt that was handed in."""
    results = []
    for name, (question, typed) in zip(numbered(quiz.keys), attempt.answers_to(quiz), strict=True):
        verdict = None if isinstance(question, Written | Unkeyed) else _final(question.mark(typed))
        is_solved = int(name.rpartition("/")[2]) <= MAX_SOLVED
        shown = (question.solution, str(question.answer_text)) if is_solved else ()
        results.append(Result(verdict, *shown))
    return tuple(results)


def _final(verdict: Verdict) -> Verdict:
    """A verdict, without the words that invite another try."""
    if verdict.kind in ("wrong", "unreadable"):
        return Verdict("wrong", "Not answered." if verdict.is_blank else "Not right.")
    return verdict if verdict.costs_a_try else Verdict("wrong", verdict.message)
