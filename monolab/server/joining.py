"""How a student gets in: a code, their name, and their passphrase or the teacher's approval.

Signing in gives a browser two secrets. The token lasts for one sitting. The drop-off key stays
after it, and can only deliver work that had not arrived.
"""

import asyncio
import secrets
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from monolab.server import enrolment, keys, limits
from monolab.server.enrolment import turn
from monolab.server.events import ClassChanged, ClassDeleted, StudentRemoved, TabLeft
from monolab.server.feature import ANYONE, Feature, Role
from monolab.server.guessing import guess
from monolab.server.limits import Word
from monolab.server.refusals import RefusedError
from monolab.server.school import Caller, Classroom, School, Student, Tab
from monolab.server.sockets import become

T = TypeVar("T")

SHORTEST_PASSPHRASE = 6
_DEVICES = 200
_REQUESTS = 3
"""For one name at once."""

feature = Feature(
    schema="""
CREATE TABLE devices (
    drop_key TEXT PRIMARY KEY,
    token TEXT UNIQUE,  -- NULL once the sitting has ended.
    student TEXT NOT NULL REFERENCES students ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX devices_of_student ON devices (student)
"""
)

_Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{1,60}\Z")]
_hashing = ThreadPoolExecutor(1)  # Each hash takes 16 MB.


@dataclass(frozen=True)
class Request:
    """A tab that is waiting for the teacher. Both screens show its `number`."""

    student: Student
    number: int
    passphrase: bytes


def requests(school: School) -> dict[Tab, Request]:
    """As `school.part(requests)`, all that are waiting."""
    return {}


@feature.handles(ANYONE)
async def ping(caller: Caller) -> None:
    """So that a page can tell that the network has gone."""


@feature.handles(Role.GUEST)
async def find_class(caller: Caller, code: Word) -> dict[str, Any]:
    """The class with this code, and the names to pick from."""
    classroom = await _class_with(caller, code)
    students = [s for s in classroom.students.values() if s.is_taken or not classroom.is_locked]
    return {
        "name": classroom.name,
        "is_locked": classroom.is_locked,
        "takes_names": not (classroom.has_list or classroom.is_locked),
        "students": [{"id": s.id, "name": s.name, "is_taken": s.is_taken} for s in students],
    }


@feature.handles(Role.GUEST)
async def join(
    caller: Caller, code: Word, name: Word, passphrase: Word, known_as: _Id | None = None
) -> dict[str, Any]:
    """Take a name, and choose its passphrase. If it is taken, this is signing in.

    `known_as` is the ID of work that the student did before. They keep it, since their homework was
    drawn for it and their quizzes sealed with it.
    """
    classroom, name = await _class_with(caller, code), enrolment.tidy(name)
    student = enrolment.named(classroom, name)
    if not (student and student.is_taken):
        _check_may_take(classroom, student)
        hashed = await _new_hash(passphrase)
        async with classroom.part(turn):
            student = enrolment.named(classroom, name)
            if not (student and student.is_taken):
                _check_may_take(classroom, student)
                student = student or (await enrolment.add_students(classroom, [name]))[0]
                if known_as:
                    await enrolment.renumber(student, known_as)
                return await admit(caller.tab, student, hashed)
    return await sign_in(caller, student.id, passphrase)


@feature.handles(Role.GUEST)
async def sign_in(caller: Caller, student: Word, passphrase: Word) -> dict[str, Any]:
    """Come back to a name that is taken."""
    found = await _student_with(caller, student)
    async with guess(caller, found.guesses):
        rows = await caller.school.db.rows("SELECT passphrase FROM students WHERE id = ?", student)
        if not (rows and rows[0][0]):
            raise RefusedError("Your teacher has reset your passphrase. Ask to be let in.", "reset")
        if not await _slowly(keys.matches, passphrase, rows[0][0]):
            raise RefusedError(f"That is not the passphrase of {found.name}.", "passphrase")
    return await admit(caller.tab, found)


@feature.handles(Role.GUEST)
async def ask_teacher(caller: Caller, student: Word, passphrase: Word) -> int:
    """Ask to be let in with a new passphrase. The answer comes as `let_in` or `turned_away`."""
    found, waiting = await _student_with(caller, student), caller.school.part(requests)
    if not caller.tab.guesses.take():
        raise RefusedError("You have asked too often. Wait a minute.", "guesses")
    hashed = await _new_hash(passphrase)
    withdraw(caller.school, caller.tab)
    for tab in [tab for tab, each in waiting.items() if each.student is found][: 1 - _REQUESTS]:
        withdraw(caller.school, tab, "turned_away")
    free = set(range(10, 100)) - {each.number for each in waiting.values() if each.student is found}
    request = Request(found, secrets.choice(sorted(free)), hashed)
    if caller.tab.is_open:
        waiting[caller.tab] = request
        caller.school.emit(ClassChanged(found.classroom))
    return request.number


@feature.handles(Role.GUEST)
async def stop_asking(caller: Caller) -> None:
    """The student has closed the dialog."""
    withdraw(caller.school, caller.tab)


@feature.handles(Role.GUEST)
async def resume(caller: Caller, token: Word) -> dict[str, Any]:
    """Carry on a sitting, on a new page or after the connection was lost."""
    digest = keys.digest(token)
    sql = "SELECT student FROM devices WHERE token = ?"
    # Among the writes, so that it cannot overtake one that signs the student out.
    row = await caller.school.db.write(lambda db: db.execute(sql, [digest]).fetchone())
    if not row or row[0] not in caller.school.students:
        raise RefusedError("You have been signed out.", "signed_out")
    student = caller.school.students[row[0]]
    if len(student.tabs) >= limits.TABS:
        raise RefusedError("You have too many tabs open. Close some.", "tabs")
    withdraw(caller.school, caller.tab)
    caller.tab.device = digest
    become(caller.tab, Role.STUDENT, student)
    return _about(student)


@feature.handles(ANYONE)
async def is_removed(caller: Caller, student: Word) -> bool:
    """Whether the teacher has deleted this student for good. Then a browser does too."""
    sql = "SELECT 1 FROM removed WHERE student = ?"
    was_removed = bool(await caller.school.db.rows(sql, keys.digest(student)))
    return was_removed and student not in caller.school.students


async def admit(tab: Tab, student: Student, passphrase: bytes | None = None) -> dict[str, Any]:
    """Give a browser its secrets, with which to `resume`. A `passphrase` becomes the student's."""
    token, drop_key = keys.new_token(), keys.new_token()

    def job(connection: sqlite3.Connection) -> None:
        sql = "UPDATE students SET is_taken = 1, passphrase = coalesce(?, passphrase) WHERE id = ?"
        if not connection.execute(sql, (passphrase, student.id)).rowcount:
            raise RefusedError("That student is no longer in the class.", "unknown")
        values = keys.digest(drop_key), keys.digest(token), student.id
        connection.execute("INSERT INTO devices VALUES (?, ?, ?)", values)
        old = "SELECT rowid FROM devices WHERE student = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        connection.execute(f"DELETE FROM devices WHERE rowid IN ({old})", (student.id, _DEVICES))

    school = tab.caller.school
    await school.db.write(job)
    if passphrase:
        student.is_taken, student.guesses = True, limits.wrong_guesses()
        school.emit(ClassChanged(student.classroom))
    return _about(student) | {"token": token, "drop_key": drop_key}


def withdraw(school: School, tab: Tab, event: str | None = None) -> None:
    """Take back the tab's request, if it has one, and tell it so with this event."""
    if request := school.part(requests).pop(tab, None):
        school.emit(ClassChanged(request.student.classroom))
        if event:
            tab.push(event)


@feature.listens
def _stop_waiting(event: TabLeft) -> None:
    withdraw(event.school, event.tab)


@feature.listens
def _turn_away(event: StudentRemoved | ClassDeleted) -> None:
    school = (event if isinstance(event, ClassDeleted) else event.student).classroom.school
    for tab, request in [*school.part(requests).items()]:
        if request.student.id not in school.students:
            withdraw(school, tab, "turned_away")


def _about(student: Student) -> dict[str, Any]:
    return {"student": student.id, "name": student.name, "class_name": student.classroom.name}


async def _class_with(caller: Caller, code: str) -> Classroom:
    async with guess(caller):
        wanted, classes = keys.code_in(code), caller.school.classes.values()
        if found := next((each for each in classes if each.code == wanted), None):
            return found
        raise RefusedError("No class has that code. Check it against the screen.", "code")


async def _student_with(caller: Caller, student: str) -> Student:
    async with guess(caller):
        if (found := caller.school.students.get(student)) and found.is_taken:
            return found
        raise RefusedError("That name is no longer in the class. Join with its code.", "unknown")


def _check_may_take(classroom: Classroom, student: Student | None) -> None:
    if classroom.is_locked or classroom.id not in classroom.school.classes:
        raise RefusedError("This class is locked. Ask your teacher to unlock it.", "locked")
    if classroom.has_list and not student:
        raise RefusedError("That name is not on the class list. Ask your teacher to add it.")


async def _new_hash(passphrase: str) -> bytes:
    if len(keys.plain_passphrase(passphrase)) < SHORTEST_PASSPHRASE:
        raise RefusedError(f"A passphrase needs at least {SHORTEST_PASSPHRASE} letters.", "short")
    return await _slowly(keys.hashed, passphrase)


async def _slowly(function: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_hashing, function, *arguments)
