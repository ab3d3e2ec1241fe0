"""The teacher's comments go back to students, as entries that only the server writes."""

import sqlite3
from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from monolab.classwork.work.comments import COMMENT, KINDS, MAX_COMMENT
from monolab.classwork.work.log import Entry
from monolab.server import limits, logs
from monolab.server.feature import Feature, Role
from monolab.server.limits import Word
from monolab.server.marking import in_turn
from monolab.server.quizzes import records
from monolab.server.school import Caller, Classroom, Student

feature = Feature()


class Comment(NamedTuple):
    """With no `words`, it takes back the last of its kind on that question."""

    student: str
    assignment: int
    kind: str
    key: str
    words: str


async def send(classroom: Classroom, comments: Iterable[Comment]) -> None:
    """One on a quiz that counts may give an answer away, so it waits for the solutions."""

    def store(db: sqlite3.Connection) -> list[tuple[str, logs.Change]]:
        changes = []
        for student, assignment, *said in comments:
            if records.is_unreleased(db, classroom.id, assignment):
                records.hold_comment(db, student, assignment, said)
            elif said[2] != _last_words(db, student, assignment, *said[:2]):
                changes.append(
                    (student, logs.store_as_teacher(db, student, str(assignment), [said]))
                )
        return changes

    logs.announce_each(classroom, await classroom.school.db.write(store))


def _last_words(db: sqlite3.Connection, student: str, assignment: int, kind: str, key: str) -> str:
    slot = "student = ? AND assignment = ? AND kind = ? AND key = ?"
    return "".join(e.value for e in logs.select(db, slot, student, str(assignment), kind, key))


@feature.handles(Role.TEACHER)
async def comment(
    caller: Caller,
    students: Annotated[list[Word], Meta(max_length=limits.STUDENTS)],
    assignment: records.Number,
    key: Word,
    words: Annotated[str, Meta(max_length=MAX_COMMENT)],
) -> None:
    """Say the same to each of these students, about one question."""
    known = [caller.classroom.student(student).id for student in students]
    said = [Comment(student, assignment, COMMENT, key, words.strip()) for student in known]
    await send(caller.classroom, said)


@feature.handles(Role.STUDENT)
async def lesson_pages(caller: Caller) -> Any:
    """The number of the lesson on each page, so that the front page can say which has a comment."""
    return await in_turn(caller.school, "dashboard.views:pages", caller.school.site)


@feature.forbids
def _is_the_teachers(student: Student, entry: Entry) -> bool:
    return entry.kind in KINDS
