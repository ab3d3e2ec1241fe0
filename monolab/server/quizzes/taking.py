"""A student takes a quiz. What they type comes as drafts in their log, like any other work."""

import sqlite3
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta

from monolab.classwork.marking.questions import MAX_WRITTEN
from monolab.server.feature import Feature, Role
from monolab.server.marking import in_turn
from monolab.server.quizzes import records
from monolab.server.quizzes.records import Given, Number, Sat
from monolab.server.school import Caller

feature = Feature()

Answers = list[Annotated[str, Meta(max_length=MAX_WRITTEN)]]


@feature.handles(Role.STUDENT)
async def my_quizzes(caller: Caller) -> list[dict[str, Any]]:
    """Those that they can take or have taken."""

    def listed(db: sqlite3.Connection) -> list[dict[str, Any]]:
        quizzes = records.quizzes_of(db, caller.classroom.id)
        covers = (_cover(q, records.latest(db, caller.student.id, q.number)) for q in quizzes)
        pairs = zip(quizzes, covers, strict=True)
        return [c | {"is_released": q.is_released} for q, c in pairs if c["stage"] != "closed"]

    return await caller.school.db.read(listed)


@feature.handles(Role.STUDENT)
async def my_paper(caller: Caller, number: Number) -> Any:
    """A `Paper`."""

    def find(db: sqlite3.Connection) -> tuple[Given, Sat | None]:
        quiz = records.given(db, caller.classroom.id, number)
        return quiz, records.latest(db, caller.student.id, number)

    quiz, sat = await caller.school.db.read(find)
    if sat is None:
        return _cover(quiz, sat)
    return await in_turn(caller.school, "quizzes.drawing:paper", quiz, sat)


@feature.handles(Role.STUDENT)
async def start_quiz(caller: Caller, number: Number) -> Any:
    return await _act(caller, number, lambda db, quiz: records.start(db, quiz, caller.student.id))


@feature.handles(Role.STUDENT)
async def hand_in_quiz(caller: Caller, number: Number, serial: Number, answers: Answers) -> Any:
    """It names its attempt, so that a repeated or late message cannot end another."""

    def hand_in(db: sqlite3.Connection, quiz: Given) -> None:
        records.hand_in(db, quiz, caller.student.id, serial, answers)

    return await _act(caller, number, hand_in)


async def _act(
    caller: Caller, number: int, act: Callable[[sqlite3.Connection, Given], None]
) -> Any:
    classroom = caller.classroom
    await caller.school.db.write(lambda db: act(db, records.given(db, classroom.id, number)))
    classroom.push_to_teacher("quizzes")
    caller.student.push("quizzes")
    return await my_paper(caller, number)


def _cover(quiz: Given, sat: Sat | None) -> dict[str, Any]:
    stage = records.stage_of(quiz, sat)
    return {"number": quiz.number, "title": quiz.title, "length": quiz.length, "stage": stage}
