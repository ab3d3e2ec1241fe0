"""A row of the teacher's view: where one student is, and how each question has gone."""

import json
from contextlib import suppress
from typing import Literal

import msgspec

from monolab.classwork.grades.marks import Mark, mark_work
from monolab.classwork.marking.questions import Exercise, Written
from monolab.classwork.publishing.steps import place_in
from monolab.classwork.work.answers import PLACE, guess_at
from monolab.classwork.work.comments import KINDS, READ
from monolab.classwork.work.work import Work
from monolab.server.dashboard.shelf import Taught

State = Literal["right", "later", "wrong", "shown", "begun", "written", "predicted"]

STUCK_TRIES = 3
"""Wrong tries after which a student seems stuck. One fewer will do, once every hint is spent."""
PATIENCE = 240
"""Seconds of doing nothing at an open question, after which they seem stuck too."""

_LEFT = 45 * 60
"""After so many, they have gone on to something else."""
_OPEN = (None, "wrong", "begun")


class Standing(msgspec.Struct, frozen=True):
    """`states` and `tries` are by the question's key.

    If they do nothing more, they will seem stuck in `stuck_in` seconds, or with None never.
    """

    step: int
    states: dict[str, State]
    tries: dict[str, int]
    is_struggling: bool
    stuck_in: float | None


def marks_by_key(taught: Taught, work: Work) -> dict[str, Mark]:
    """The marks on the exercises. Each try is marked again, whatever the log says of it."""
    marks = mark_work(taught.lesson, work).marks
    return {each.key: mark for each, mark in zip(taught.lesson.exercises, marks, strict=False)}


def standing_of(taught: Taught, work: Work, quiet: float) -> Standing:
    """For a student whose last work on the lesson came `quiet` seconds ago."""
    lesson, marks = taught.lesson, marks_by_key(taught, work)
    states: dict[str, State] = {
        each.key: "predicted" for each in lesson.predictions if guess_at(work, each.key) is not None
    }
    for exercise in lesson.exercises:
        if state := _state_of(exercise, marks[exercise.key], work):
            states[exercise.key] = state
    step = _step_of(taught, work)
    asked = taught.steps[step].keys("predict", "exercise")
    waiting = next((key for key in asked if states.get(key) in _OPEN), "")
    struggles = (_is_struggle(e, marks[e.key]) for e in lesson.exercises if e.key == waiting)
    tries = {key: mark.tries for key, mark in marks.items() if mark.tries}
    if not waiting or quiet > _LEFT:
        return Standing(step, states, tries, False, None)
    return Standing(step, states, tries, any(struggles), max(0, PATIENCE - quiet))


def _state_of(exercise: Exercise, mark: Mark, work: Work) -> State | None:
    if isinstance(exercise, Written) and mark.result != "not tried":
        return "written"
    if mark.solution_seen:
        return "shown"
    if mark.result == "not tried":
        return "begun" if mark.hints or (work.latest("draft", exercise.key) or "").strip() else None
    if mark.result == "wrong":
        return "wrong"
    return "right" if mark.result == "right first" else "later"


def _is_struggle(exercise: Exercise, mark: Mark) -> bool:
    has_spent_hints = 0 < len(exercise.hints) <= (mark.hints or 0)
    return (mark.tries or 0) >= STUCK_TRIES - has_spent_hints


def _step_of(taught: Taught, work: Work) -> int:
    """The step on show or, for a student in the notebook, that of their latest answer."""
    with suppress(ValueError, TypeError, LookupError, OverflowError, RecursionError):
        place = json.loads(work.latest("state", PLACE) or "")
        return place_in(taught.steps, taught.lesson, int(place["step"]), place["name"])
    asking = {key: n for n, s in enumerate(taught.steps) for key in s.keys("predict", "exercise")}
    own = [entry.key for entry in work if entry.kind not in (*KINDS, READ)]
    return next((asking[key] for key in reversed(own) if key in asking), 0)
