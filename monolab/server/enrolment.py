"""Classes and their students, in the database and in memory."""

import asyncio
import sqlite3
import unicodedata
from collections.abc import Iterable, Sequence

from monolab.classwork.work.log import new_id
from monolab.classwork.work.work import PROFILE
from monolab.server import keys, limits, logs
from monolab.server.events import (
    ClassChanged,
    ClassDeleted,
    Started,
    StudentRemoved,
    StudentRenumbered,
)
from monolab.server.feature import Feature, Role
from monolab.server.refusals import RefusedError
from monolab.server.school import Classroom, School, Student, Tab
from monolab.server.sockets import become

MAX_NAME = 60

feature = Feature(
    schema="""
CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    has_list INTEGER NOT NULL,
    is_locked INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE students (
    id TEXT PRIMARY KEY,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    is_taken INTEGER NOT NULL DEFAULT 0,
    passphrase BLOB,
    size INTEGER NOT NULL DEFAULT 0,  -- Of their log, in bytes.
    entries INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX students_of_class ON students (class);
CREATE TABLE removed (student TEXT PRIMARY KEY)  -- Digests of IDs, so that browsers can follow.
"""
)


@feature.listens
async def _load(event: Started) -> None:
    school = event.school
    sql = "SELECT id, name, code, has_list, is_locked FROM classes"
    for key, name, code, has_list, is_locked in await school.db.rows(sql):
        school.classes[key] = Classroom(key, name, code, bool(has_list), bool(is_locked), school)
    sql = "SELECT id, name, class, is_taken FROM students ORDER BY place"
    for key, name, classroom, is_taken in await school.db.rows(sql):
        _enrol(Student(key, name, school.classes[classroom], bool(is_taken)))


def turn(of: Classroom | School) -> asyncio.Lock:
    """As `of.part(turn)`, it is held from checking a change to making it."""
    return asyncio.Lock()


def tidy(name: str) -> str:
    """A name on one line, with nothing in it that cannot be seen."""
    joiners = "\u200c\u200d"  # Persian and Indian names are spelt with these.
    words = " ".join(unicodedata.normalize("NFC", name).split())
    seen = (c for c in words if c in joiners or unicodedata.category(c) not in ("Cc", "Cf"))
    name = " ".join("".join(seen).split())
    if not any(map(str.isalnum, name)) or len(name) > MAX_NAME:
        raise RefusedError(f"A name needs a letter, and has at most {MAX_NAME} characters.")
    return name


def named(classroom: Classroom, name: str) -> Student | None:
    """The student who has this name, whatever its capitals."""
    students = classroom.students.values()
    return next((each for each in students if each.name.casefold() == name.casefold()), None)


async def add_class(school: School, name: str, names: Sequence[str]) -> Classroom:
    """A new class. With no names, students give their own."""
    if len(school.classes) >= limits.CLASSES:
        raise RefusedError(f"A server has at most {limits.CLASSES} classes.")
    classroom = Classroom(new_id(), name, keys.new_code(), bool(names), False, school)
    students = _new_students(classroom, names)

    def job(connection: sqlite3.Connection) -> None:
        sql = "INSERT INTO classes (id, name, code, has_list) VALUES (?, ?, ?, ?)"
        connection.execute(sql, (classroom.id, name, classroom.code, classroom.has_list))
        _insert(connection, students)

    await school.db.write(job)
    school.classes[classroom.id] = classroom
    _enrol(*students)
    school.emit(ClassChanged(classroom))
    return classroom


async def add_students(classroom: Classroom, names: Sequence[str]) -> list[Student]:
    """Those whose names the class has already are not added again."""
    students = _new_students(classroom, names)
    await classroom.school.db.write(lambda connection: _insert(connection, students))
    _enrol(*students)
    classroom.school.emit(ClassChanged(classroom))
    return students


async def rename(student: Student, name: str) -> None:
    """Their log says so too."""
    if named(student.classroom, name) not in (None, student):
        raise RefusedError(f"The class already has a student called {name}.")
    sql = "UPDATE students SET name = ? WHERE id = ?"
    said = ("name", "", name)
    await logs.tell(student, PROFILE, said, also=lambda db: db.execute(sql, (name, student.id)))
    student.name = name
    student.classroom.school.emit(ClassChanged(student.classroom))


async def renumber(student: Student, known_as: str) -> None:
    """Give a name that is not yet taken another ID. What the teacher has decided for it stays."""
    classroom, school, old_id = student.classroom, student.classroom.school, student.id
    if known_as == old_id:  # They are trying again.
        return
    async with school.part(turn):
        if known_as in school.students:
            raise RefusedError("That work is in a class already. Go back, and join without it.")
        await school.db.execute("UPDATE students SET id = ? WHERE id = ?", known_as, old_id)
        student.id, in_order = known_as, [*classroom.students.values()]
        classroom.students.clear()
        del school.students[old_id]
        _enrol(*in_order)
    await school.emit_and_wait(StudentRenumbered(student, old_id))
    # The latest name in a log counts, and the work that they bring has one of its own.
    await logs.tell(student, PROFILE, ("name", "", student.name))


async def remove(student: Student, keeps_name: bool = False) -> None:
    """Delete them and their work for good. With `keeps_name`, it is left free on the list."""
    classroom, school = student.classroom, student.classroom.school
    heirs = [Student(new_id(), student.name, classroom)] if keeps_name else []

    def job(connection: sqlite3.Connection) -> None:
        _insert(connection, heirs)
        for heir in heirs:
            sql = (
                "UPDATE students SET place = (SELECT place FROM students WHERE id = ?) WHERE id = ?"
            )
            connection.execute(sql, (student.id, heir.id))
        connection.execute("DELETE FROM students WHERE id = ?", [student.id])
        _note_removed(connection, [student])

    await school.db.write(job)
    sign_out(student.tabs, "removed")
    in_order = [*classroom.students.values()]
    place = in_order.index(student)
    classroom.students.clear()
    _enrol(*in_order[:place], *heirs, *in_order[place + 1 :])
    del school.students[student.id]
    school.emit(ClassChanged(classroom))
    await school.emit_and_wait(StudentRemoved(student))
    await school.db.scrub()


async def delete(classroom: Classroom) -> None:
    """Delete it and all its work for good."""
    school = classroom.school
    students = [*classroom.students.values()]

    def job(connection: sqlite3.Connection) -> None:
        connection.execute("DELETE FROM classes WHERE id = ?", [classroom.id])
        _note_removed(connection, students)

    await school.db.write(job)
    school.classes.pop(classroom.id, None)
    for student in students:
        sign_out(student.tabs, "removed")
        school.students.pop(student.id, None)
    for tab in [*classroom.teacher_tabs]:
        become(tab, Role.HOST)
        tab.push("class_deleted")
    await school.emit_and_wait(ClassDeleted(classroom))
    await school.db.scrub()


def sign_out(tabs: Iterable[Tab], why: str) -> None:
    """Make guests of them, and tell them why."""
    for tab in [*tabs]:
        become(tab, Role.GUEST)
        tab.push("signed_out", why)


def _new_students(classroom: Classroom, names: Sequence[str]) -> list[Student]:
    """Of two with one name on a list, the second is numbered."""
    distinct: dict[str, str] = {}
    for name in map(tidy, names[: limits.STUDENTS + 1]):
        numbered, count = name, 1
        while numbered.casefold() in distinct:
            count += 1
            numbered = f"{name} ({count})"
        distinct[numbered.casefold()] = numbered
    new = [name for name in distinct.values() if not named(classroom, name)]
    if max(len(names), len(classroom.students) + len(new)) > limits.STUDENTS:
        raise RefusedError(f"A class has at most {limits.STUDENTS} students.")
    return [Student(new_id(), name, classroom) for name in new]


def _insert(connection: sqlite3.Connection, students: Iterable[Student]) -> None:
    place = "(SELECT coalesce(max(place), 0) + 1 FROM students WHERE class = :class)"
    sql = f"INSERT INTO students (id, class, place, name) VALUES (:id, :class, {place}, :name)"
    for each in students:
        connection.execute(sql, {"id": each.id, "class": each.classroom.id, "name": each.name})
        logs.store_as_teacher(connection, each.id, PROFILE, [("name", "", each.name)])


def _note_removed(connection: sqlite3.Connection, students: Iterable[Student]) -> None:
    digests = [[keys.digest(each.id)] for each in students if each.is_taken]
    connection.executemany("INSERT OR IGNORE INTO removed VALUES (?)", digests)


def _enrol(*students: Student) -> None:
    for student in students:
        student.classroom.students[student.id] = student
        student.classroom.school.students[student.id] = student
