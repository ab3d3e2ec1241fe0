"""Work arrives by itself. static/syncing.js is the browser's half.

On connecting, a tab says which entries it has, and each side sends what the other lacks. Neither
remembers what was sent before, so nothing can get out of step.
"""

import sqlite3
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from monolab.classwork.work.files import entry_data
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import MAX_VALUE, PROFILE
from monolab.server import keys, limits, logs
from monolab.server.feature import ANYONE, Feature, Role
from monolab.server.limits import Word
from monolab.server.refusals import RefusedError
from monolab.server.school import Caller, Student, Tab

feature = Feature(schema=logs.SCHEMA)

Batch = Annotated[list[msgspec.Raw], Meta(max_length=limits.BATCH_ENTRIES)]
_Id = Annotated[str, Meta(pattern=r"\A[^/]{1,100}\Z")]
_Time = Annotated[int, Meta(ge=0, lt=2**52)]


class _Sent(msgspec.Struct):
    """An entry as a browser sends it. Whose it says it is does not matter."""

    time: _Time
    writer: _Id
    assignment: _Id
    kind: Word
    key: Annotated[str, Meta(max_length=1000)]
    value: Annotated[str, Meta(max_length=MAX_VALUE)]
    replaces: dict[_Id, _Time] | None = None
    private: bool = False


@feature.handles(Role.STUDENT)
async def compare_work(
    caller: Caller, have: Annotated[list[str], Meta(max_length=2 * limits.STUDENT_ENTRIES)]
) -> dict[str, Any]:
    """The entries that the tab lacks, and the IDs of those that the server does."""
    student, theirs = caller.student.id, set(have)

    def compare(connection: sqlite3.Connection) -> dict[str, Any]:
        entry_id = "assignment || '/' || writer || '.' || time"
        sql = f"SELECT json_group_object({entry_id}, rowid) FROM entries WHERE student = ?"
        ours = msgspec.json.decode(connection.execute(sql, [student]).fetchone()[0])
        rows = msgspec.json.encode([ours[each] for each in ours.keys() - theirs]).decode()
        where = "rowid IN (SELECT value FROM json_each(?)) AND +student = ?"
        entries = [*map(entry_data, logs.select(connection, where, rows, student))]
        return {"entries": entries, "wanted": sorted(theirs - ours.keys())}

    return await caller.school.db.read(compare)


@feature.handles(Role.STUDENT)
async def add_work(caller: Caller, entries: Batch) -> dict[str, Any]:
    """Keep these. The answer is the acknowledgement."""
    return await _add(caller.student, entries, caller.tab)


@feature.handles(ANYONE)
async def drop_off(caller: Caller, key: Word, entries: Batch, is_last: bool) -> dict[str, Any]:
    """Take the work that a student left in a browser. The key can read nothing, and ends here."""
    db, digest = caller.school.db, keys.digest(key)
    rows = await db.rows("SELECT student FROM devices WHERE drop_key = ?", digest)
    if not rows or rows[0][0] not in caller.school.students:
        raise RefusedError("The class server does not know this browser.", "unknown")
    outcome = await _add(caller.school.students[rows[0][0]], entries, None)
    if is_last:
        await db.execute("DELETE FROM devices WHERE drop_key = ?", digest)
    return {"refused": outcome["refused"]}


async def _add(student: Student, sent: list[msgspec.Raw], source: Tab | None) -> dict[str, Any]:
    """`refused` are the places in the batch of entries that will never be taken."""
    school = student.classroom.school
    bans = [ban for each in school.features for ban in each.bans]
    read = [_entry_in(raw, student.id) for raw in sent]
    read = [None if not e or any(ban(student, e) for ban in bans) else e for e in read]
    entries = [entry for entry in read if entry]
    change = await school.db.write(lambda connection: logs.store(connection, student.id, entries))
    logs.announce(student, change, source)
    return {
        "obsolete": [*map(logs.id_of, change.obsolete + change.late)],
        "refused": [place for place, entry in enumerate(read) if entry is None],
    }


@feature.forbids
def _is_not_theirs_to_write(student: Student, entry: Entry) -> bool:
    return entry.writer == logs.TEACHER or (entry.assignment, entry.kind) == (PROFILE, "name")


def _entry_in(raw: msgspec.Raw, student: str) -> Entry | None:
    try:
        sent = msgspec.json.decode(raw, type=_Sent)
    except msgspec.DecodeError:
        return None
    if sent.private:
        return None
    texts = sent.assignment, sent.kind, sent.key, sent.value
    replaces = tuple(sorted((sent.replaces or {}).items()))
    return Entry(sent.time, sent.writer, student, *texts, sent.replaces is not None, replaces)
