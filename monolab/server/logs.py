"""Students' logs in the database. Adding is a union, so a repeated or late entry does no harm."""

import json
import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from monolab.classwork.work.files import entries_from, entry_data
from monolab.classwork.work.log import Entry
from monolab.errors import BadFileError
from monolab.server import limits
from monolab.server.database import Job
from monolab.server.events import EntriesAdded
from monolab.server.refusals import RefusedError
from monolab.server.school import Classroom, Student, Tab, push

TEACHER = "teacher"
"""The writer of what the teacher or the server says. No student can write as it, or replace it."""

SCHEMA = """
CREATE TABLE entries (
    student TEXT NOT NULL REFERENCES students ON DELETE CASCADE ON UPDATE CASCADE,
    assignment TEXT NOT NULL,
    writer TEXT NOT NULL,
    time INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    replaces TEXT,  -- JSON, and only on a revision.
    arrived INTEGER NOT NULL,  -- Milliseconds, by the server's clock.
    value TEXT NOT NULL,
    UNIQUE (student, assignment, writer, time)
);
CREATE INDEX revisions ON entries (student, assignment, kind, key) WHERE replaces IS NOT NULL
"""

OF_CLASS = "student IN (SELECT id FROM students WHERE class = ?)"
"""A condition for `select`, or for any table with a `student`."""

_COLUMNS = "time, writer, student, assignment, kind, key, value, replaces"
_BY_ID = "student = ? AND assignment = ? AND writer = ? AND time = ?"
_FULL = "You have more work than the class server keeps for one student. Delete some of your files."


class Change(NamedTuple):
    """What `store` did. `late` came after something that replaces them."""

    added: list[Entry]
    obsolete: list[Entry]
    late: list[Entry]


def id_of(entry: Entry) -> str:
    """What tells it from the student's other entries. It ends its key in the browser's store."""
    return f"{entry.assignment}/{entry.writer}.{entry.time}"


def select(connection: sqlite3.Connection, where: str, *values: object) -> list[Entry]:
    """The entries that meet a condition in SQL, as they are stored."""
    rows = connection.execute(f"SELECT {_COLUMNS} FROM entries WHERE {where}", values)
    return sorted(map(_entry, rows))


async def entries_of(whose: Classroom | Student, assignment: str | None = None) -> list[Entry]:
    """The work of a class or a student, the oldest first: all of it, or on one assignment."""
    classroom = whose if isinstance(whose, Classroom) else whose.classroom
    of_class = "student IN (SELECT id FROM students WHERE class = ?)"
    where = of_class if whose is classroom else "student = ?"
    values = [whose.id]
    if assignment is not None:
        where, values = f"{where} AND assignment = ?", [*values, assignment]
    return await classroom.school.db.read(lambda db: unpacked(select(db, where, *values)))


def unpacked(entries: Iterable[Entry]) -> list[Entry]:
    """A record of the first release is stored as one entry, and read as many."""
    found = []
    for entry in entries:
        if entry.kind != "record":
            found.append(entry)
            continue
        with suppress(BadFileError):
            found += entries_from(entry_data(entry), "The record")
    return found


def store(connection: sqlite3.Connection, student: str, entries: Sequence[Entry]) -> Change:
    """Add entries to a student's log. Then `announce` the change, once it is committed."""
    row = connection.execute(
        "SELECT size, entries FROM students WHERE id = ?", [student]
    ).fetchone()
    if row is None:
        raise RefusedError("That student is no longer in the class.", "unknown")
    change = Change([], [], [])
    for entry in entries:
        _store_one(connection, entry, change)
    growth = sum(map(_size, change.added)) - sum(map(_size, change.obsolete))
    size, count = row[0] + growth, row[1] + len(change.added) - len(change.obsolete)
    is_over = size > limits.STUDENT_BYTES or count > limits.STUDENT_ENTRIES
    if is_over and growth > 0 and any(entry.writer != TEACHER for entry in entries):
        raise RefusedError(_FULL, "full")
    if change.added:
        sql = "UPDATE students SET size = ?, entries = ? WHERE id = ?"
        connection.execute(sql, (size, count, student))
    passing = set(change.added) & set(change.obsolete)
    added, obsolete = ([e for e in each if e not in passing] for each in change[:2])
    return Change(added, obsolete, [*change.late, *passing])


def announce(student: Student, change: Change, source: Tab | None = None) -> None:
    """Tell the features, and the student's tabs but the one that it came from."""
    if not change.added or student.id not in student.classroom.school.students:
        return
    if tabs := student.tabs - {source}:
        added, obsolete = [*map(entry_data, change.added)], [*map(id_of, change.obsolete)]
        push(tabs, "work", {"entries": added, "obsolete": obsolete})
    student.classroom.school.emit(EntriesAdded(student, unpacked(change.added), change.obsolete))


def announce_each(classroom: Classroom, changes: Iterable[tuple[str, Change]]) -> None:
    """The same, for each student's ID and change."""
    for student, change in changes:
        if student in classroom.students:
            announce(classroom.students[student], change)


def store_as_teacher(
    connection: sqlite3.Connection, student: str, assignment: str, said: Iterable[Sequence[str]]
) -> Change:
    """Store each (kind, key, value), in place of the teacher's last of that kind and key."""
    sql = "SELECT max(time) FROM entries WHERE student = ? AND assignment = ? AND writer = ?"
    (last,) = connection.execute(sql, (student, assignment, TEACHER)).fetchone()
    start = max(_now(), (last or 0) + 1)
    entries = [
        Entry(moment, TEACHER, student, assignment, kind, key, value, is_revision=True)
        for moment, (kind, key, value) in enumerate(said, start)
    ]
    return store(connection, student, entries)


async def tell(
    student: Student, assignment: str, *said: Sequence[str], also: Job[object] | None = None
) -> None:
    """Put each (kind, key, value) in a student's log, in one transaction with `also`."""

    def job(connection: sqlite3.Connection) -> Change:
        if also:
            also(connection)
        return store_as_teacher(connection, student.id, assignment, said)

    announce(student, await student.classroom.school.db.write(job))


def _store_one(connection: sqlite3.Connection, entry: Entry, change: Change) -> None:
    rivals = []
    if entry.is_revision:
        slot = "student = ? AND assignment = ? AND kind = ? AND key = ? AND replaces IS NOT NULL"
        rivals = select(connection, slot, *entry.slot)
        rivals = [e for e in rivals if (e.writer == TEACHER) == (entry.writer == TEACHER)]
    if any(rival.supersedes(entry) for rival in rivals):
        change.late.append(entry)
        return
    replaces = json.dumps(dict(entry.replaces)) if entry.is_revision else None
    sql = f"INSERT OR IGNORE INTO entries ({_COLUMNS}, arrived) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
    if not connection.execute(sql, (*entry[:7], replaces, _now())).rowcount:
        return
    change.added.append(entry)
    for old in filter(entry.supersedes, rivals):
        values = old.student, old.assignment, old.writer, old.time
        connection.execute(f"DELETE FROM entries WHERE {_BY_ID}", values)
        change.obsolete.append(old)


def _entry(row: Sequence[Any]) -> Entry:
    *fields, replaces = row
    vector = tuple(sorted(json.loads(replaces).items())) if replaces else ()
    return Entry._make((*fields, replaces is not None, vector, False))


def _size(entry: Entry) -> int:
    texts = entry.kind, entry.key, entry.value, *(writer for writer, _ in entry.replaces)
    return sum(len(text.encode()) + 16 for text in texts)


def _now() -> int:
    return time.time_ns() // 10**6
