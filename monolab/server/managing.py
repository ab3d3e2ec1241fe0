"""What the teacher does to classes and students. static/teacher/students.js is its screen."""

import asyncio
import io
import sqlite3
import zipfile
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import segno
from msgspec import Meta

from monolab._files import safe_stem
from monolab.classwork.work.files import file_text
from monolab.errors import BadFileError
from monolab.server import enrolment, joining, keys, limits, logs
from monolab.server.enrolment import tidy, turn
from monolab.server.events import ClassChanged, Exporting, PresenceChanged
from monolab.server.feature import Feature, Role
from monolab.server.limits import Word
from monolab.server.refusals import RefusedError
from monolab.server.school import Caller, Classroom
from monolab.server.sockets import become

feature = Feature(
    schema="CREATE TABLE teacher_browsers (token TEXT PRIMARY KEY)",
    teacher_scripts=("teacher/students.js", "teacher/join_screen.js"),
)

Names = Annotated[list[Word], Meta(max_length=10 * limits.STUDENTS)]
_THE_TEACHER = Role.HOST | Role.TEACHER


@feature.handles(Role.GUEST)
async def use_teacher_link(caller: Caller, key: Word) -> str:
    """Exchange the key of a link for this browser's own secret."""
    if not keys.use_link(caller.school.db.path.parent, key):
        raise RefusedError("This link has been used, or is more than an hour old.", "signed_out")
    token = keys.new_token()
    await caller.school.db.execute("INSERT INTO teacher_browsers VALUES (?)", keys.digest(token))
    return token


@feature.handles(Role.GUEST)
async def resume_teaching(caller: Caller, token: Word) -> list[dict[str, str]]:
    """Sign in with that secret. Gives the classes."""
    digest, sql = keys.digest(token), "SELECT 1 FROM teacher_browsers WHERE token = ?"
    if not await caller.school.db.write(lambda db: db.execute(sql, [digest]).fetchone()):
        raise RefusedError("This browser is not signed in.", "signed_out")
    caller.tab.device = digest
    become(caller.tab, Role.HOST)
    return [{"id": each.id, "name": each.name} for each in caller.school.classes.values()]


@feature.handles(_THE_TEACHER)
async def new_teacher_link(caller: Caller) -> str:
    """For another computer."""
    return keys.teacher_link(caller.school.db.path.parent, caller.school.url)


@feature.handles(_THE_TEACHER)
async def end_teacher_link(caller: Caller, key: Word) -> None:
    """It was opened in a browser that was signed in already."""
    keys.use_link(caller.school.db.path.parent, key)


@feature.handles(_THE_TEACHER)
async def sign_out_teacher(caller: Caller, others: bool) -> None:
    """Sign out this browser, or all the others."""
    school, digest = caller.school, caller.tab.device
    sql = "DELETE FROM teacher_browsers WHERE (token != ?) = ?"
    await school.db.execute(sql, digest, others)
    tabs = [tab for tab in school.tabs if tab.caller.role in _THE_TEACHER]
    enrolment.sign_out((tab for tab in tabs if (tab.device != digest) == others), "left")


@feature.handles(_THE_TEACHER)
async def read_class_list(caller: Caller, name: Word, content: bytes) -> list[str]:
    """The names in a file, or in pasted text."""
    return await caller.school.quick.run(_names_in, content, name)


@feature.handles(_THE_TEACHER)
async def make_class(caller: Caller, name: Word, names: Names) -> str:
    """Gives its ID."""
    async with caller.school.part(turn):
        return (await enrolment.add_class(caller.school, _free_name(caller, name), names)).id


@feature.handles(_THE_TEACHER)
async def open_class(caller: Caller, classroom: Word) -> dict[str, Any]:
    """From now this tab's messages are about this class."""
    if classroom not in caller.school.classes:
        raise RefusedError("That class has been deleted.", "unknown")
    become(caller.tab, Role.TEACHER, caller.school.classes[classroom])
    return _view(caller.tab.caller.classroom)


@feature.handles(Role.TEACHER)
async def join_screen(caller: Caller) -> dict[str, str]:
    """What to project. The QR code opens the site with the class's code filled in."""
    url, code = caller.school.url, caller.classroom.code
    link = f"{url}#join={code}"
    return {
        "url": url,
        "code": code,
        "link": link,
        "qr": segno.make_qr(link).svg_data_uri(light="#fff"),
    }


@feature.handles(Role.TEACHER)
async def rename_class(caller: Caller, name: Word) -> None:
    """No two classes have one name."""
    async with caller.school.part(turn):
        await _set(caller.classroom, "name", _free_name(caller, name, but=caller.classroom))


@feature.handles(Role.TEACHER)
async def lock_class(caller: Caller, is_locked: bool) -> None:
    """Nobody new can join a locked class. Those who have joined can still come back."""
    async with caller.classroom.part(turn):
        await _set(caller.classroom, "is_locked", is_locked)


@feature.handles(Role.TEACHER)
async def change_code(caller: Caller) -> None:
    """The old one stops working."""
    await _set(caller.classroom, "code", keys.new_code())


@feature.handles(Role.TEACHER)
async def add_students(caller: Caller, names: Names) -> int:
    """Gives how many were new."""
    async with caller.classroom.part(turn):
        return len(await enrolment.add_students(caller.classroom, names))


@feature.handles(Role.TEACHER)
async def rename_student(caller: Caller, student: Word, name: Word) -> None:
    """Their work and passphrase stay."""
    async with caller.classroom.part(turn):
        await enrolment.rename(caller.classroom.student(student), tidy(name))


@feature.handles(Role.TEACHER)
async def reset_student(caller: Caller, student: Word, erases_work: bool = False) -> None:
    """Sign them out, and forget their passphrase. Only a name with no work is free for anyone."""
    async with caller.classroom.part(turn):
        found = caller.classroom.student(student)
        if erases_work:
            return await enrolment.remove(found, keeps_name=True)

        def job(connection: sqlite3.Connection) -> None:
            connection.execute("UPDATE students SET passphrase = NULL WHERE id = ?", [student])
            connection.execute("DELETE FROM devices WHERE student = ?", [student])

        await caller.school.db.write(job)
        enrolment.sign_out(found.tabs, "reset")


@feature.handles(Role.TEACHER)
async def remove_student(caller: Caller, student: Word) -> None:
    """With all their work."""
    async with caller.classroom.part(turn):
        await enrolment.remove(caller.classroom.student(student))


@feature.handles(Role.TEACHER)
async def sign_out_class(caller: Caller) -> None:
    """At the end of a lesson, so that the next class finds no tab open."""
    theirs = "student IN (SELECT id FROM students WHERE class = ?)"
    sql = f"UPDATE devices SET token = NULL WHERE token IS NOT NULL AND {theirs}"
    await caller.school.db.execute(sql, caller.classroom.id)
    for student in caller.classroom.students.values():
        enrolment.sign_out(student.tabs, "ended")


@feature.handles(Role.TEACHER)
async def answer_request(caller: Caller, student: Word, number: int, lets_in: bool) -> None:
    """Let in, or turn away, the tab that shows this number."""
    school, found = caller.school, caller.classroom.student(student)
    for tab, request in [*school.part(joining.requests).items()]:
        if (request.student, request.number) == (found, number):
            if lets_in:
                tab.push("let_in", await joining.admit(tab, found, request.passphrase))
            return joining.withdraw(school, tab, None if lets_in else "turned_away")
    raise RefusedError(f"{found.name} is no longer asking.", "unknown")


@feature.handles(Role.TEACHER)
async def export_class(caller: Caller) -> dict[str, Any]:
    """A zip with each student's file of work, which the gradebook reads."""
    school, event = caller.school, Exporting(caller.classroom, {})
    await school.emit_and_wait(event)
    names = {each.id: each.name for each in caller.classroom.students.values()}
    content = await school.slow.run(_archive, school.db.path, names, event.files, seconds=120)
    return {"name": f"{safe_stem(f'monolab {caller.classroom.name}')}.zip", "content": content}


@feature.handles(Role.TEACHER)
async def delete_class(caller: Caller) -> None:
    """For good."""
    async with caller.classroom.part(turn):
        await enrolment.delete(caller.classroom)


@feature.listens
def _show_soon(event: ClassChanged | PresenceChanged) -> None:
    classroom = (event if isinstance(event, ClassChanged) else event.student).classroom
    if classroom.teacher_tabs:
        classroom.part(_Showing).soon()


class _Showing:
    """Thirty students who come at once are one push to the teacher."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom, self._is_due = classroom, False

    def soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(0.05, self._show)

    def _show(self) -> None:
        self._is_due = False
        self._classroom.push_to_teacher("class", _view(self._classroom))


def _view(classroom: Classroom) -> dict[str, Any]:
    waiting = classroom.school.part(joining.requests).values()
    fields = ("id", "name", "code", "has_list", "is_locked")
    return {name: getattr(classroom, name) for name in fields} | {
        "students": [
            {
                "id": each.id,
                "name": each.name,
                "is_taken": each.is_taken,
                "is_here": bool(each.tabs),
            }
            for each in classroom.students.values()
        ],
        "requests": [
            {"student": each.student.id, "name": each.student.name, "number": each.number}
            for each in waiting
            if each.student.classroom is classroom
        ],
    }


def _free_name(caller: Caller, name: str, but: Classroom | None = None) -> str:
    name = tidy(name)
    others = (each for each in caller.school.classes.values() if each is not but)
    if any(each.name.casefold() == name.casefold() for each in others):
        raise RefusedError(f"You already have a class called {name}.")
    return name


async def _set(classroom: Classroom, column: str, value: object) -> None:
    sql = f"UPDATE classes SET {column} = ? WHERE id = ?"
    await classroom.school.db.execute(sql, value, classroom.id)
    setattr(classroom, column, value)
    classroom.school.emit(ClassChanged(classroom))


def _names_in(content: bytes, name: str) -> list[str]:
    """The page asks for a student on each line, so a lone column needs no question."""
    from monolab.classwork.grades.class_lists.reading import Layout, ListQuestion, read_class_list

    try:
        found = read_class_list(content, name)
    except ListQuestion as question:
        if {len(cells) for _, cells in question.data.get("rows", ())} != {1}:
            advice = "Paste just the names into the box, with one student on each line."
            raise BadFileError(f"{question.data['text']} {advice}") from None
        found = read_class_list(content, name, layout=Layout(0, {"name": 0}))
    return [student.name for student in found.students]


def _archive(database: Path, names: Mapping[str, str], files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with (
        closing(sqlite3.connect(database)) as connection,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for place, (student, name) in enumerate(names.items(), 1):
            text = file_text(logs.select(connection, "student = ?", student))
            archive.writestr(f"{safe_stem(f'{place:02} {name}')}.json", text)
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()
