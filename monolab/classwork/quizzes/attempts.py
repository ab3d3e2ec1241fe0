"""Attempts at a quiz that have been handed in, as a student's log holds them.

Each is one entry of the kind `hand-in`. Its value is JSON, with what was typed and no marks, and a
seal: a hash of the rest and of whose work it is, which no longer fits once either is edited.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from monolab._toml import Table
from monolab.classwork.marking.questions import MAX_WRITTEN, Exercise
from monolab.classwork.quizzes.names import variant_of
from monolab.classwork.quizzes.plan import (
    MAX_QUESTIONS,
    QuizPlan,
    fingerprint,
    is_same_quiz,
    numbered,
)
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import PROFILE
from monolab.errors import BadFileError, MonolabError

HAND_IN = "hand-in"
VERSION = 2

EDITED = "This work was edited after it was handed in."
RENAMED = "This work was handed in under another name."
UNSEALED = (
    "This work is in the form of an earlier release, which cannot show whether it was edited."
)
UNFINISHED = "This work is from an earlier release, and was not handed in."


@dataclass(frozen=True)
class Attempt:
    """What a student typed, and what fixed their numbers."""

    seed: str | int
    """Random text. In version 1 it was a number, which came from the student's name."""
    keys: list[str]
    answers: list[str]
    fingerprints: list[int] | int
    """One for each question. Version 1 had one for them all, and no keys but those in its plan."""
    plan: dict[str, Any]
    time: int = 0
    warning: str = ""
    """Why the teacher should not simply trust it, if there is a reason."""

    @property
    def quiz(self) -> QuizPlan | None:
        """The quiz as the student had it, if all its questions are the bank's."""
        try:
            return QuizPlan.from_table(Table(self.plan, "The work"))
        except MonolabError:
            return None

    def is_at(self, quiz: QuizPlan) -> bool:
        """Whether it is at this quiz, which may have gained or lost questions since."""
        return is_same_quiz(self.keys, quiz.keys)

    def answers_to(self, quiz: QuizPlan) -> list[tuple[Exercise, str]]:
        """Each of the quiz's questions, with this attempt's numbers, and what was typed for it."""
        questions = dict(zip(numbered(quiz.keys), quiz.questions_of(self.seed), strict=True))
        asked = numbered(self.keys or quiz.keys)
        if isinstance(self.fingerprints, int):
            drawn = fingerprint(questions[n] for n in asked if n in questions)
            fits = self.fingerprints == drawn or not quiz.has_answers
        else:
            fits = all(map(quiz.is_fixed, self._changed(quiz, [*questions.values()])))
        if not fits or len(asked) != len(self.answers):
            raise BadFileError(
                "This work was answered with other numbers than the quiz gives it. The work has "
                "been edited, or a question of the quiz has been changed since."
            )
        typed = dict(zip(asked, self.answers, strict=True))
        return [(question, typed.get(name, "")) for name, question in questions.items()]

    def warnings(self, quiz: QuizPlan) -> list[str]:
        """What the teacher should know, if they mark it as an attempt at this quiz."""
        differs = self.keys and sorted(self.keys) != sorted(quiz.keys)
        other = "This student's copy of the quiz had other questions. Those that it lacked score 0."
        changed = [] if quiz.is_from_bank else self._changed(quiz, quiz.questions_of(self.seed))
        reworded = [
            f"Question {n + 1} was worded otherwise in this student's copy." for n in changed
        ]
        return [warning for warning in (self.warning, differs and other, *reworded) if warning]

    def _changed(self, quiz: QuizPlan, questions: Sequence[Exercise]) -> list[int]:
        """The places in the quiz of those questions that the student saw otherwise."""
        if isinstance(self.fingerprints, int):
            return []
        seen = dict(zip(numbered(self.keys or quiz.keys), self.fingerprints, strict=False))
        pairs = enumerate(zip(numbered(quiz.keys), quiz.fingerprints(questions), strict=True))
        return [place for place, (name, now) in pairs if seen.get(name, now) != now]

    def sealed(self, student: str, assignment: str, name: str) -> str:
        """The value of the entry that hands it in."""
        data = msgspec.to_builtins(self) | {"version": VERSION, "name": _digest(name)[:4]}
        del data["warning"]
        return json.dumps(
            data | {"seal": _digest(student, assignment, data)}, separators=(",", ":")
        )


def attempts_in(entries: Iterable[Entry]) -> list[Attempt]:
    """The attempts in one student's entries on a quiz, the first to be handed in first.

    Give the entries of their name too, if there are any. A lesson's entries hold no attempt.
    """
    entries = sorted(entries)
    names = [e.value for e in entries if (e.assignment, e.kind) == (PROFILE, "name")]
    try:
        attempts = [_handed_in(entry, names) for entry in entries if entry.kind == HAND_IN]
        seeds = {attempt.seed for attempt in attempts}
        attempts += [attempt for attempt in _version_1(entries) if attempt.seed not in seeds]
    except MonolabError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise BadFileError("The answers to a quiz are damaged, or have been edited.") from None
    return sorted(attempts, key=lambda attempt: (attempt.warning == UNFINISHED, attempt.time))


def counted_attempt(attempts: Sequence[Attempt], quiz: QuizPlan) -> Attempt | None:
    """The attempt that counts: handing in is final, so it is the first at this quiz."""
    return next((attempt for attempt in attempts if attempt.is_at(quiz)), None)


def entries_of_code(content: Any) -> list[Entry]:
    """The entries for a QUIZ1 code, given its JSON: [quiz, student, seed, fingerprint, answers]."""
    try:
        shape = tuple[int, int, int, int, list[str]]
        quiz, student, seed, check, answers = msgspec.convert(content, shape)
    except ValueError:
        raise BadFileError("This code has a typo or is cut short.") from None
    value = Attempt(seed, [], answers, check, {}).sealed(str(student), str(quiz), "")
    return [Entry(0, _digest(value)[:12], str(student), str(quiz), HAND_IN, "", value)]


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def _checked(data: dict[str, Any], warning: str) -> Attempt:
    attempt = msgspec.convert(data | {"warning": warning}, Attempt)
    longest = max(map(len, attempt.answers), default=0)
    if max(len(attempt.keys), len(attempt.answers)) > MAX_QUESTIONS or longest > MAX_WRITTEN:
        raise ValueError
    return attempt


def _handed_in(entry: Entry, names: Sequence[str]) -> Attempt:
    data = json.loads(entry.value)
    if data["version"] > VERSION:
        raise BadFileError("The answers to a quiz are from a newer monolab. Upgrade.")
    if isinstance(data["seed"], int):  # Anyone can choose such a seed, and look up its answers.
        return _checked(data, UNSEALED)
    if data.pop("seal", None) != _digest(entry.student, entry.assignment, data):
        return _checked(data, EDITED)
    is_renamed = names and data["name"] != _digest(names[-1])[:4]
    return _checked(data, RENAMED if is_renamed else "")


def _version_1(entries: Sequence[Entry]) -> list[Attempt]:
    """The attempts in records of version 2. Of copies under one name, the furthest on stands."""
    states = [entry for entry in entries if entry.kind == "state"]
    names = {(e.assignment, e.time): e.value for e in states if e.key == "quiz name"}
    furthest: dict[int, Attempt] = {}
    for entry in (entry for entry in states if entry.key == "quiz"):
        state, seed = json.loads(entry.value), variant_of(names[entry.assignment, entry.time])
        keys = state["plan"].get("questions", [])
        data = state | {"seed": seed, "keys": keys, "fingerprints": state["fingerprint"]}
        if seed not in furthest or furthest[seed].warning == UNFINISHED:
            furthest[seed] = _checked(data, UNSEALED if state["handed_in"] else UNFINISHED)
    return [*furthest.values()]
