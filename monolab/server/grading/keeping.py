"""Answers the gradebook's page, keeps what the teacher decides, and sends their comments on."""

import asyncio
import sqlite3
from typing import Annotated, Any

from msgspec import Meta

from monolab.server import comments
from monolab.server.events import EntriesAdded, Exporting, StudentRemoved, StudentRenumbered
from monolab.server.feature import Feature, Role
from monolab.server.limits import Word
from monolab.server.marking import call, in_turn
from monolab.server.school import Caller, Classroom

feature = Feature(
    schema="""
CREATE TABLE gradebook_entries (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    id TEXT NOT NULL,
    key TEXT NOT NULL,
    entry TEXT NOT NULL,  -- JSON.
    PRIMARY KEY (class, id)
)
""",
    teacher_scripts=("teacher/gradebook.js",),
)

Files = list[tuple[Annotated[str, Meta(max_length=1000)], bytes]]

_NEWS_EVERY = 10
"""Seconds between telling the page that work has come."""


def _turn(classroom: Classroom) -> asyncio.Lock:
    return asyncio.Lock()


async def _in_worker(classroom: Classroom, job: str, *arguments: object) -> Any:
    """A unit takes seconds to mark, so this is no job for the process that marks live."""
    school = classroom.school
    where = school.site, school.db.path, classroom.id
    return await school.slow.run(call, f"grading.desks:{job}", *where, *arguments, seconds=120)


async def _ask_desk(classroom: Classroom, request: dict[str, Any], files: Files) -> Any:
    """The reply of the class's `Desk`, once what it decided is on the disk."""

    def keep(db: sqlite3.Connection) -> None:
        sql = "REPLACE INTO gradebook_entries VALUES (?, ?, ?, ?)"
        db.executemany(sql, [(classroom.id, *row) for row in done["added"]])
        sql = "DELETE FROM gradebook_entries WHERE class = ? AND id = ?"
        db.executemany(sql, [(classroom.id, gone) for gone in done["obsolete"]])

    async with classroom.part(_turn):
        done = await _in_worker(classroom, "answer", request, files)
        if done["added"]:
            await classroom.school.db.write(keep)
        if done["comments"]:
            await comments.send(classroom, map(comments.Comment._make, done["comments"]))
    return done["reply"]


@feature.handles(Role.TEACHER)
async def use_gradebook(caller: Caller, request: dict[str, Any], files: Files) -> Any:
    return await _ask_desk(caller.classroom, request, files)


@feature.handles(Role.TEACHER)
async def keep_class_list(caller: Caller, name: Word, content: bytes) -> None:
    """The file that the class was made from. Its platform's import will need what it holds."""
    if await in_turn(caller.school, "grading.desks:is_for_importing", name, content):
        await _ask_desk(caller.classroom, {"do": "lists"}, [(name, content)])


class _News:
    """A whole class at work is one push now and then."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom, self._is_due = classroom, False

    def soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(_NEWS_EVERY, self._tell)

    def _tell(self) -> None:
        self._is_due = False
        self._classroom.push_to_teacher("new_work")


@feature.listens
def _follow(event: EntriesAdded) -> None:
    if event.student.classroom.teacher_tabs:
        event.student.classroom.part(_News).soon()


@feature.listens
async def _forget(event: StudentRemoved) -> None:
    """The key of a mark, or of a decision on whose work is, has their ID as its second part."""
    classroom, student = event.student.classroom, event.student.id
    sql = (
        "DELETE FROM gradebook_entries "
        "WHERE class = ? AND json_extract(entry, '$.kind') IN ('mark', 'owner') "
        "AND instr(key, '/') IN (instr(key || '/', ?), instr(key || '/', ?))"
    )
    async with classroom.part(_turn):
        await classroom.school.db.execute(sql, classroom.id, f"/{student}/", f"/seat-{student}/")


@feature.listens
async def _follow_seat(event: StudentRenumbered) -> None:
    """They may have been excused or given a mark before they first joined."""
    classroom, seats = event.student.classroom, (f"seat-{event.old_id}", f"seat-{event.student.id}")
    sql = (
        "UPDATE gradebook_entries SET key = replace(key, ?, ?), entry = replace(entry, ?, ?) "
        "WHERE class = ?"
    )
    async with classroom.part(_turn):
        await classroom.school.db.execute(sql, *seats, *seats, classroom.id)


@feature.listens
async def _export(event: Exporting) -> None:
    """Marks given by hand are in no student's file."""
    sql = "SELECT 1 FROM gradebook_entries WHERE class = ? LIMIT 1"
    if await event.classroom.school.db.rows(sql, event.classroom.id):
        event.files["gradebook.json"] = (await _in_worker(event.classroom, "saved_file")).encode()
