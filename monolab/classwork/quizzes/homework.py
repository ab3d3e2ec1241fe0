"""Homework: practice until so many questions are right, on some skills, at one of three levels.

It has a part for each right answer that it asks for, and the skills take turns. A part draws
questions until one is got right with its solution unseen. The log holds practice's entries, under
keys such as `2/one-total/0`: the part, the template, and which draw. The draw also depends on the
student, so a friend's answers are of no use. No draw is of those that are kept for quizzes.
"""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import Any, NamedTuple, Self

import msgspec

from monolab._checks import shown, whole
from monolab._display import listed
from monolab.classwork.marking.options import normalized
from monolab.classwork.marking.questions import Typed
from monolab.classwork.quizzes.bank import BANK
from monolab.classwork.quizzes.bank.skills import LEVEL_OF, LEVELS, SKILLS, Skill
from monolab.classwork.quizzes.plan import MAX_TITLE
from monolab.classwork.work.answers import Answer, answer_to
from monolab.classwork.work.log import Entry
from monolab.classwork.work.progress import own_number
from monolab.classwork.work.work import Work
from monolab.errors import BadValueError, MonolabError

HOMEWORK = "homework"
"""The kind of the entry that says what was set."""
GOAL, MAX_GOAL = 5, 20

_KEY = re.compile(r"([0-9]{1,2})/([a-z-]+)/[0-9]{1,6}")
_MOST_DRAWS = 20


class Part(NamedTuple):
    """One student on one part. `met` has the questions that they tried, up to one that scored."""

    score: int
    met: Sequence[tuple[Typed, Answer]]

    @property
    def level(self) -> str:
        """That of the last question met, if there is one."""
        return LEVEL_OF[template_in(self.met[-1][0].key)] if self.met else ""


@dataclass(frozen=True)
class Homework:
    """What is set. All three levels are one assignment, and any other change makes a new one."""

    title: str
    skills: tuple[str, ...]
    goal: int = GOAL

    def __post_init__(self) -> None:
        if not normalized(self.title) or len(self.title) > MAX_TITLE:
            raise BadValueError(f"Give the homework a title, of up to {MAX_TITLE} characters.")
        if not self.skills:
            raise BadValueError("Choose at least one skill.")
        if unknown := {*self.skills} - {*SKILLS}:
            raise BadValueError(f"This monolab has no skill called {shown(min(unknown))}.")
        if whole("The goal", self.goal, 1, MAX_GOAL) < len(self.skills):
            raise BadValueError(
                f"{len(self.skills)} skills need at least as many right answers. Ask for more, or "
                "choose fewer skills."
            )

    @property
    def number(self) -> int:
        """What students' work knows it by."""
        return own_number(f"homework/{self.title}/{' '.join(self.skills)}/{self.goal}")

    @property
    def numbers(self) -> list[int]:
        return [self.number]

    @property
    def topics(self) -> list[str]:
        """The skill of each part."""
        return [self.skill_of(place).title for place in range(self.goal)]

    @property
    def standards(self) -> list[tuple[str, ...]]:
        return [self.skill_of(place).standards for place in range(self.goal)]

    def skill_of(self, place: int) -> Skill:
        return SKILLS[self.skills[place % len(self.skills)]]

    def question(self, student: str, key: str) -> Typed:
        """The question that this student has under this key."""
        random = Random(f"{student}/{self.number}/{key}")
        return replace(BANK[template_in(key)].question(random, "practice"), key=key)

    def parts(self, work: Work) -> list[Part]:
        """How each part stands, marked again from what was typed."""
        parts = [Part(0, ())] * self.goal
        for key in _keys_met(work):
            place = self.place_of(key)
            if place is None or parts[place].score:
                continue
            question, answer = self.question(work.student, key), answer_to(work, key)
            is_right = any(question.mark(typed).correct for typed in answer.tries)
            score = int(is_right and not answer.solution_seen)
            parts[place] = Part(score, (*parts[place].met, (question, answer)))
        return parts

    def level_of(self, work: Work) -> str:
        """The level at which a student worked, or the levels if they had more than one link."""
        levels = {part.level for part in self.parts(work)}
        return listed([level for level in LEVELS if level in levels] or [""])

    def place_of(self, key: str) -> int | None:
        """The part that a key is of, if it names a template of that part's skill."""
        found = _KEY.fullmatch(key)
        if not found or int(found[1]) >= self.goal:
            return None
        templates = self.skill_of(int(found[1])).templates.values()
        return int(found[1]) if any(found[2] in keys for keys in templates) else None

    def next_key(self, work: Work, level: str, after: int = -1) -> str | None:
        """The question to ask next, or None if all are right.

        It is of the next part that is still open, so one hard skill does not hold up the others.
        """
        parts = self.parts(work)
        places = [(after + step) % self.goal for step in range(1, self.goal + 1)]
        place = next((place for place in places if not parts[place].score), None)
        if place is None:
            return None
        answers = {q.answer for part in parts for q, answer in part.met if answer.is_done}
        templates = self.skill_of(place).templates[level]
        for draw in count():
            template = templates[(place // len(self.skills) + draw) % len(templates)]
            key = f"{place}/{template}/{draw}"
            is_known = self.question(work.student, key).answer in answers
            may_repeat = draw >= len(parts[place].met) + _MOST_DRAWS
            if not answer_to(work, key).is_done and (may_repeat or not is_known):
                break
        return key

    def note_in(self, work: Work) -> None:
        """Put what was set into a student's log, so that a gradebook needs nothing else."""
        if not work.at(HOMEWORK):
            work.append(HOMEWORK, "", json.dumps(self.as_data()))

    def as_data(self) -> dict[str, Any]:
        return {"title": self.title, "skills": [*self.skills], "goal": self.goal}

    @classmethod
    def from_data(cls, data: object) -> Self:
        """What `as_data` was given. Other data raises ValueError or one of our errors."""
        return msgspec.convert(data, cls)


def homework_in(entries: Iterable[Entry]) -> Homework | None:
    """The homework that these entries are on, if they say. One that was edited does not fit."""
    for entry in entries:
        if entry.kind == HOMEWORK:
            with suppress(MonolabError, ValueError, RecursionError):
                homework = Homework.from_data(json.loads(entry.value))
                if str(homework.number) == entry.assignment:
                    return homework
    return None


def template_in(key: str) -> str:
    """The template that the key of a question names."""
    return key.split("/")[1]


def _keys_met(work: Work) -> list[str]:
    met = (entry.key for entry in work if entry.kind in ("right", "wrong", "solution"))
    return [*dict.fromkeys(met)]
