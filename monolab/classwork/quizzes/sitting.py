"""One student at one quiz: they start an attempt, type, and hand it in for good.

Until then the attempt's seed and its drafts are private entries, so no file or code holds them.
"""

import json
import secrets
import time
from dataclasses import replace

from monolab.classwork.marking.questions import MAX_WRITTEN, Exercise
from monolab.classwork.quizzes.attempts import (
    HAND_IN,
    UNFINISHED,
    Attempt,
    attempts_in,
    counted_attempt,
)
from monolab.classwork.quizzes.plan import QuizPlan, numbered
from monolab.classwork.work.work import PROFILE, Work


class Sitting(Work):
    """A student's work on a quiz, with the rules by which it grows.

    >>> sitting = Sitting(QuizPlan("Dice", ["one-total"]))
    >>> sitting.start()
    >>> sitting.type(0, "1/6")
    >>> sitting.hand_in()
    >>> sitting.handed_in.answers, sitting.seed
    (['1/6'], None)
    """

    def __init__(self, quiz: QuizPlan) -> None:
        self.quiz = quiz
        super().__init__(str(quiz.number), quiz.title)

    @property
    def assignments(self) -> tuple[str, ...]:
        return *map(str, self.quiz.numbers), PROFILE

    @property
    def handed_in(self) -> Attempt | None:
        finished = [attempt for attempt in attempts_in(self) if attempt.warning != UNFINISHED]
        return counted_attempt(finished, self.quiz)

    @property
    def seed(self) -> str | int | None:
        """That of the attempt under way. One that came in a file could be known, and is ignored."""
        values = [entry.value for entry in self.at("attempt") if entry.private]
        return json.loads(values[-1]) if values and values[-1] and not self.handed_in else None

    @property
    def questions(self) -> list[Exercise]:
        """Those of the attempt under way."""
        return [] if (seed := self.seed) is None else self.quiz.questions_of(seed)

    @property
    def draft_keys(self) -> list[str]:
        """Where the log keeps what is typed for each of those."""
        seed = self.seed
        return [f"{seed}/{name}" for name in numbered(self.quiz.keys)]

    def start(self) -> None:
        """Draw new numbers, unless an attempt is under way or has been handed in."""
        if self.seed is None and not self.handed_in:
            self._begin(secrets.token_hex(8))

    def type(self, place: int, text: str) -> None:
        """Put this in the box of one question, counting from 0."""
        self.revise("draft", self.draft_keys[place], text, private=True)

    def hand_in(self) -> None:
        """End the attempt under way, if there is one."""
        if (seed := self.seed) is None:
            return
        answers = [(self.latest("draft", key) or "")[:MAX_WRITTEN] for key in self.draft_keys]
        fingerprints = self.quiz.fingerprints(self.questions)
        now = time.time_ns() // 10**6
        self._seal(Attempt(seed, self.quiz.keys, answers, fingerprints, self.quiz.as_data(), now))
        self.revise("attempt", "", "", private=True)

    def carry_over(self) -> None:
        """Take up an attempt from a record of version 2, if that is all that the log holds."""
        if self.at("attempt") or self.at(HAND_IN):
            return
        if not (earlier := counted_attempt(attempts_in(self), self.quiz)):
            return
        if earlier.warning != UNFINISHED:
            self._seal(replace(earlier, keys=earlier.keys or self.quiz.keys))
            return
        self._begin(earlier.seed)
        for place, (_, typed) in enumerate(earlier.answers_to(self.quiz)):
            self.type(place, typed)

    def _begin(self, seed: str | int) -> None:
        self.revise("attempt", "", json.dumps(seed), private=True)

    def _seal(self, attempt: Attempt) -> None:
        self.append(HAND_IN, "", attempt.sealed(self.student, self.assignment, self.name))
