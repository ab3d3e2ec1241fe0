"""The teacher gives a class a quiz, opens and closes it, and releases its solutions."""

import sqlite3
from collections.abc import Callable
from typing import Any, TypeVar

from monolab.classwork.work.comments import READ
from monolab.classwork.work.log import Entry
from monolab.server import logs
from monolab.server.enrolment import turn
from monolab.server.events import EntriesAdded, Exporting, Started
from monolab.server.feature import Feature, Role
from monolab.server.limits import Word
from monolab.server.marking import call, in_turn
from monolab.server.quizzes import records
from monolab.server.quizzes.records import Given, Number
from monolab.server.refusals import RefusedError
from monolab.server.school import Caller, Classroom, Student

MAX_QUIZZES = 200
"""For one class."""

T = TypeVar("T")

feature = Feature(schema=records.SCHEMA, teacher_scripts=("teacher/quizzes.js",))


def counted(classroom: Classroom) -> set[str]:
    """As `classroom.part(counted)`, the assignments of its quizzes."""
    return set()


@feature.listens
async def _load(event: Started) -> None:
    for classroom, number in await event.school.db.rows("SELECT class, number FROM quizzes"):
        event.school.classes[classroom].part(counted).add(str(number))


@feature.forbids
def _is_more_than_typing(student: Student, entry: Entry) -> bool:
    """Only the server hands in such a quiz. A record of the first release could hold an attempt."""
    quizzes = student.classroom.part(counted)
    entries = logs.unpacked([entry]) if quizzes else ()
    return any(each.assignment in quizzes and each.kind not in ("draft", READ) for each in entries)


@feature.listens
def _show_progress(event: EntriesAdded) -> None:
    classroom = event.student.classroom
    if not classroom.part(counted).isdisjoint(entry.assignment for entry in event.added):
        classroom.push_to_teacher("quizzes")


async def _change(
    caller: Caller, number: int, change: Callable[[sqlite3.Connection, Given], T]
) -> T:
    """Make a change to a quiz, and have every screen look again."""
    classroom = caller.classroom
    made = await caller.school.db.write(
        lambda db: change(db, records.given(db, classroom.id, number))
    )
    classroom.push_to_students("quizzes")
    classroom.push_to_teacher("quizzes")
    return made


@feature.handles(Role.TEACHER)
async def give_quiz(caller: Caller, name: Word = "", content: bytes = b"", link: str = "") -> Any:
    """From a file or a link. The same questions again correct the key, and nothing else."""
    async with caller.classroom.part(turn):
        return await _give(caller.classroom, name, content, link)


async def _give(classroom: Classroom, *given: object) -> dict[str, Any]:
    school = classroom.school
    where = school.db.path, classroom.id
    number, *fields = await in_turn(school, "quizzes.drawing:read_quiz", *where, *given)
    is_new = str(number) not in classroom.part(counted)
    if is_new and len(classroom.part(counted)) >= MAX_QUIZZES:
        raise RefusedError(f"A class has at most {MAX_QUIZZES} quizzes. Delete one.", "full")
    await school.db.execute(
        "INSERT INTO quizzes VALUES (?, ?, ?, ?, ?, 0, 0) "
        "ON CONFLICT (class, number) DO UPDATE SET file = excluded.file",
        *(classroom.id, number, *fields),
    )
    classroom.part(counted).add(str(number))
    classroom.push_to_students("quizzes")
    classroom.push_to_teacher("quizzes")
    return {"number": number, "is_new": is_new}


@feature.handles(Role.TEACHER)
async def list_quizzes(caller: Caller) -> list[dict[str, Any]]:
    quizzes = await caller.school.db.read(lambda db: records.quizzes_of(db, caller.classroom.id))
    shown = ("number", "title", "is_open", "is_released")
    return [{field: getattr(quiz, field) for field in shown} for quiz in quizzes]


@feature.handles(Role.TEACHER)
async def open_quiz(caller: Caller, number: Number) -> None:
    def change(db: sqlite3.Connection, quiz: Given) -> None:
        if quiz.is_released:
            raise RefusedError("Its solutions are out. You can still open it for one student.")
        records.set_flag(db, quiz, "is_open", True)

    await _change(caller, number, change)


@feature.handles(Role.TEACHER)
async def close_quiz(caller: Caller, number: Number) -> None:
    await _change(caller, number, records.close)


@feature.handles(Role.TEACHER)
async def release_quiz(caller: Caller, number: Number) -> None:
    logs.announce_each(caller.classroom, await _change(caller, number, records.release))


@feature.handles(Role.TEACHER)
async def reopen_quiz(
    caller: Caller, number: Number, student: Word, after: Number, afresh: bool
) -> None:
    """For one student, after their attempt with this serial: with new numbers, or to carry on."""
    found = caller.classroom.student(student).id
    await _change(caller, number, lambda db, quiz: records.reopen(db, quiz, found, after, afresh))


@feature.handles(Role.TEACHER)
async def delete_quiz(caller: Caller, number: Number) -> None:
    """With every attempt at it."""
    await _change(caller, number, records.remove)
    caller.classroom.part(counted).discard(str(number))


@feature.handles(Role.TEACHER)
async def quiz_results(caller: Caller, number: Number) -> Any:
    where = caller.school.db.path, caller.classroom.id, number
    return await in_turn(caller.school, "quizzes.drawing:results", *where)


@feature.handles(Role.TEACHER)
async def quiz_answers(caller: Caller, number: Number, place: Number, reveal: bool) -> Any:
    where = caller.school.db.path, caller.classroom.id, number
    return await in_turn(caller.school, "quizzes.drawing:answers", *where, place, reveal)


@feature.listens
async def _export(event: Exporting) -> None:
    classroom, school = event.classroom, event.classroom.school
    if classroom.part(counted):
        job = "quizzes.drawing:exported", school.db.path, classroom.id
        files = await school.slow.run(call, *job, seconds=120)
        event.files.update({name: text.encode() for name, text in files.items()})
