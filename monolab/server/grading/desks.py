"""A class's gradebook, in a worker. It is read from the database, and marks only what is new."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from monolab.classwork.grades import platforms, saved
from monolab.classwork.grades.class_lists.reading import read_class_list
from monolab.classwork.grades.decisions import Decisions
from monolab.classwork.grades.desk.desk import Desk
from monolab.classwork.grades.sources import Source, source_of
from monolab.classwork.quizzes.paper import comment_key
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.work.comments import FEEDBACK, WHOLE
from monolab.classwork.work.files import entries_from, entry_data
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import PROFILE, Work
from monolab.course.assignments import Assignments
from monolab.server import logs
from monolab.server.comments import Comment
from monolab.server.dashboard.shelf import own_notebooks
from monolab.server.grading.rows import Rows
from monolab.server.marking import reading
from monolab.server.quizzes import records
from monolab.server.quizzes.drawing import hand_in_entry, plan_of
from monolab.server.quizzes.records import Given

_PLACE = "The class server"
_FOR_MARKS = (
    f"{logs.OF_CLASS} AND writer != '{logs.TEACHER}' AND (kind = 'record' OR "
    "assignment GLOB '[0-9]*' AND (kind != 'state' OR key LIKE 'quiz%'))"
)

Slot = tuple[str, int, str]
"""A student, an assignment and a question."""


def answer(
    site: Path,
    database: Path,
    classroom: str,
    request: dict[str, Any],
    files: Sequence[tuple[str, bytes]],
) -> dict[str, Any]:
    """The page's reply, the changes to the teacher's log, and the comments that are to be sent."""
    added: list[Entry] = []
    obsolete: list[Entry] = []

    def collect(new: Iterable[Entry], old: Iterable[Entry]) -> None:
        added.extend(new)
        obsolete.extend(old)

    with reading(database) as db:
        desk, rows = _desk(db, site, classroom)
        desk.work.save = collect
        reply = desk.handle(request, files)
        return {
            "reply": reply,
            "added": [_stored(entry, rows) for entry in added],
            "obsolete": [*map(logs.id_of, obsolete)],
            "comments": _unsent_comments(db, desk, classroom, rows),
        }


def _stored(entry: Entry, rows: Rows) -> tuple[str, str, str]:
    text = json.dumps(entry_data(entry))
    return logs.id_of(entry), rows.to_store(entry.key), rows.to_store(text)


def is_for_importing(name: str, content: bytes) -> bool:
    """Whether a class list is from a platform that imports marks."""
    return read_class_list(content, name).platform in platforms.IMPORTING


def saved_file(site: Path, database: Path, classroom: str) -> str:
    """What the gradebook's own Save gives."""
    with reading(database) as db:
        desk, _ = _desk(db, site, classroom)
        return saved.file_text(desk.book)


def _desk(db: sqlite3.Connection, site: Path, classroom: str) -> tuple[Desk, Rows]:
    db.execute("BEGIN")  # All that is read is then of one moment.
    quizzes = records.quizzes_of(db, classroom)
    desk = _remembered_desk(classroom, tuple(quiz.file for quiz in quizzes), own_notebooks(site))
    sql = "SELECT entry FROM gradebook_entries WHERE class = ?"
    stored = [text for (text,) in db.execute(sql, [classroom])]
    rows = Rows(db, classroom, Decisions(_log_of(classroom, stored)).lists)
    desk.work = _log_of(classroom, map(rows.from_store, stored))
    desk.lists, desk.sources = rows.lists, _sources(db, classroom, quizzes, rows)
    db.execute("COMMIT")
    return desk, rows


def _log_of(classroom: str, stored: Iterable[str]) -> Work:
    work = Work("gradebook")
    work.open(classroom, (e for text in stored for e in entries_from(json.loads(text), _PLACE)))
    return work


@lru_cache(maxsize=4)
def _remembered_desk(classroom: str, keys: tuple[str, ...], notebooks: tuple[Path, ...]) -> Desk:
    return Desk(Work("gradebook"), Assignments(map(plan_of, keys), notebooks).find)


def _sources(
    db: sqlite3.Connection, classroom: str, quizzes: Sequence[Given], rows: Rows
) -> list[Source]:
    """One for each student who has work. On a quiz that counts, only the server's hand-in does."""
    counted, work = {*map(str, records.numbers_used(db, classroom))}, defaultdict(list)
    for entry in logs.unpacked(logs.select(db, _FOR_MARKS, classroom)):
        if entry.assignment not in counted and entry.assignment != PROFILE:
            work[entry.student].append(entry)
    for quiz in quizzes:
        for seat, sat in records.counting(records.attempts_at(db, quiz)).items():
            work[seat].append(hand_in_entry(quiz, sat, rows.names[seat]))
    named = logs.select(
        db, f"{logs.OF_CLASS} AND assignment = ? AND kind = 'name'", classroom, PROFILE
    )
    sources = (
        source_of(_PLACE, [name, *work[name.student]], owner=rows.owners.get(name.student, ""))
        for name in named
    )
    return [source for source in sources if source.entries]


def _unsent_comments(
    db: sqlite3.Connection, desk: Desk, classroom: str, rows: Rows
) -> list[Comment]:
    """Where the gradebook's comments differ from those that students have, or are to get."""
    entries = logs.select(db, f"{logs.OF_CLASS} AND kind = ?", classroom, FEEDBACK)
    sent = {(e.student, int(e.assignment), e.key): e.value for e in entries}
    for quiz in records.quizzes_of(db, classroom):
        held = records.held_comments(db, quiz)
        sent |= {(s, quiz.number, key): words for s, kind, key, words in held if kind == FEEDBACK}
    written = {slot: words for slot, words in _comments_in(desk) if slot[0] in rows.names}
    wanted = dict.fromkeys(sent, "") | written
    return [
        Comment(student, number, FEEDBACK, key, words)
        for (student, number, key), words in wanted.items()
        if words != sent.get((student, number, key), "")
    ]


def _comments_in(desk: Desk) -> Iterator[tuple[Slot, str]]:
    """Each goes to the author of the work that it is on."""
    book = desk.book
    for column in book.columns:
        is_quiz = isinstance(column.task.assignment, QuizPlan)
        keys = [comment_key(n) if is_quiz else h.key for n, h in enumerate(column.headings)]
        for result in (row.results[column.number] for row in book.by_key.values()):
            said = [(key, mark.comments) for key, mark in zip(keys, result.marks, strict=False)]
            for key, words in [*said, (WHOLE, result.comments)]:
                for piece in result.pieces if words else ():
                    yield (piece.author, piece.number, key), "\n".join(words)
