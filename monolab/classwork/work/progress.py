"""A lesson's questions, and the rules by which a student's answers enter their log."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from monolab._checks import fold, shown, suggestion
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.options import MAX_TEXT, find_option, normalized
from monolab.classwork.marking.questions import Choice, Exercise, Prediction, Question
from monolab.classwork.work.answers import Answer, answer_to, guess_at
from monolab.classwork.work.earlier_records import is_earlier
from monolab.classwork.work.work import Work
from monolab.errors import BadValueError, TooLargeError, UnknownNameError

FIRST_OWN, MAX_LESSON = 1000, 10**6
"""The course's lessons have numbers below the first. A teacher's own get one from their key."""
MAX_TRIES = 50

_Question = TypeVar("_Question", bound=Question)


def own_number(key: str) -> int:
    """The number by which students' work knows a teacher's own lesson or quiz."""
    return FIRST_OWN + zlib.crc32(fold(key).encode(errors="replace")) % (MAX_LESSON - FIRST_OWN)


class Progress:
    """Questions, and one student's `work` on them. Its assignment is the lesson's number."""

    def __init__(self, number: int, title: str, questions: Iterable[Question]) -> None:
        self.number, self.title = number, title
        self.questions: Sequence[Any] = _checked(questions)
        self.predictions = [q for q in self.questions if isinstance(q, Prediction)]
        self.exercises = [q for q in self.questions if isinstance(q, Exercise)]
        self.work = Work(str(number), self.name if number < FIRST_OWN else normalized(title))

    @property
    def name(self) -> str:
        """What a sentence calls it: Lesson 2, or its title in quotation marks."""
        return f"Lesson {self.number}" if self.number < FIRST_OWN else f"“{self.title}”"

    def label(self, question: Question) -> str:
        """What students call a question: "Exercise 2"."""
        if isinstance(question, Prediction):
            return f"Prediction {self.predictions.index(question) + 1}"
        return f"Exercise {self.exercises.index(question) + 1}"  # type: ignore[arg-type]

    def find(self, key: str, among: Sequence[_Question], kind: str = "question") -> _Question:
        """The question with this key. `kind` says in an error what was looked for."""
        for question in among:
            if question.key == key:
                return question
        keys = [question.key for question in among]
        hint = suggestion(key, keys) or f" It has: {', '.join(map(repr, keys)) or 'none'}."
        raise UnknownNameError(f"{self.name} has no {kind} called {shown(key)}.{hint}")

    def guess(self, key: str) -> str | None:
        """The prediction that the student has committed to, if any."""
        return guess_at(self.work, key)

    def answer(self, key: str) -> Answer:
        """What the student has done on an exercise."""
        return answer_to(self.work, key)

    def earned(self, *keys: str) -> bool:
        """Whether each prediction is committed, and each exercise solved or its solution seen."""
        return not self.waiting_for(*keys)

    def waiting_for(self, *keys: str) -> list[Question]:
        """Those of these questions whose answers the student has not yet earned."""
        return [q for key in keys if not self._is_done(q := self.find(key, self.questions))]

    def _is_done(self, question: Question) -> bool:
        if isinstance(question, Prediction):
            return self.guess(question.key) is not None
        return self.answer(question.key).is_done

    def commit(self, prediction: Prediction, typed: str) -> None:
        """Hold the student to a guess, if it can be read."""
        guess = read_guess(prediction, typed)
        if self.guess(prediction.key) is None:
            self.work.append("prediction", prediction.key, guess)


def read_guess(prediction: Prediction, typed: str) -> str:
    """A guess as the log keeps it. One that cannot be read is an error."""
    if prediction.options:
        return prediction.read(typed).key
    if len(typed) > MAX_TEXT:
        raise TooLargeError(f"That is too long. Use at most {MAX_TEXT} characters.")
    prediction.read(normalized(typed))
    return normalized(typed)


def add_try(work: Work, exercise: Exercise, typed: str, verdict: Verdict) -> None:
    """Note a try. A repeat, or one made after the exercise was solved, does not count."""
    option = find_option(typed, getattr(exercise, "options", ()))
    tried = option.key if option else typed.strip()
    answer = answer_to(work, exercise.key)
    if answer.solved or not verdict.costs_a_try:
        return
    if verdict.correct:
        work.append("right", exercise.key, tried)
    elif answer.tries[-1:] != (tried,) and len(answer.tries) < MAX_TRIES:
        work.append("wrong", exercise.key, tried)


def scoring_tries(exercise: Exercise) -> int | None:
    """How many tries at a choice can score: so few that blind clicks fail half the time."""
    return max(1, len(exercise.options) // 2) if isinstance(exercise, Choice) else None


def is_by_elimination(work: Work, exercise: Exercise) -> bool:
    """Whether a choice was got right too late to score. Earlier releases had no such rule."""
    most, right = scoring_tries(exercise), work.at("right", exercise.key)
    if most is None or not right or is_earlier(right[0]):
        return False
    return len(set(answer_to(work, exercise.key).tries)) > most


def add_help(work: Work, exercise: Exercise) -> None:
    """Give the next hint or, after the last, the solution."""
    hints = answer_to(work, exercise.key).hints
    if hints < len(exercise.hints):
        work.append("hint", exercise.key, str(hints + 1))
    else:
        work.append("solution", exercise.key)


def _checked(given: Iterable[Question]) -> tuple[Question, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise BadValueError("Give the questions as a list: [Typed(...), Choice(...)].")
    questions = tuple(given)
    for question in questions:
        if not isinstance(question, Prediction | Exercise):
            raise BadValueError(
                f"{shown(question)} is not a question, such as a Prediction, Typed or Choice."
            )
    for key, count in Counter(question.key.casefold() for question in questions).items():
        if count > 1:
            raise BadValueError(f"Two questions have the key {key!r}. Give each its own.")
    return questions
