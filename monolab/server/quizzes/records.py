"""A class's quizzes and its students' attempts, in the database. Each change is one transaction."""

import json
import secrets
import sqlite3
import time
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from monolab.classwork.marking.questions import MAX_WRITTEN
from monolab.classwork.quizzes.paper import Stage, draft_key
from monolab.server import logs
from monolab.server.refusals import RefusedError

SCHEMA = """
CREATE TABLE quizzes (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    title TEXT NOT NULL,
    length INTEGER NOT NULL,
    file TEXT NOT NULL,  -- The teacher's copy, as TOML.
    is_open INTEGER NOT NULL DEFAULT 0,
    is_released INTEGER NOT NULL DEFAULT 0,
    UNIQUE (class, number)
);
CREATE TABLE deleted_quizzes (  -- Students' logs still have what they typed.
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL
);
CREATE TABLE attempts (
    student TEXT NOT NULL REFERENCES students ON DELETE CASCADE ON UPDATE CASCADE,
    quiz INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    draw INTEGER NOT NULL,
    seed TEXT NOT NULL,
    is_granted INTEGER NOT NULL,
    answers TEXT,  -- JSON, once it is handed in.
    time INTEGER NOT NULL DEFAULT 0,
    carried TEXT NOT NULL,  -- JSON.
    PRIMARY KEY (student, quiz, serial)
);
CREATE TABLE held_comments (
    student TEXT NOT NULL REFERENCES students ON DELETE CASCADE ON UPDATE CASCADE,
    quiz INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (student, quiz, kind, key)
)
"""

_ON_QUIZ = f"quiz = ? AND {logs.OF_CLASS}"

Number = Annotated[int, Meta(ge=0, le=10**6)]


class Given(NamedTuple):
    """A quiz that a class has been given."""

    classroom: str
    number: int
    title: str
    length: int
    file: str
    is_open: bool
    is_released: bool


class Sat(NamedTuple):
    """One attempt. `serial` counts a student's attempts, and `draw` their sets of numbers.

    One that `is_granted` was begun by the teacher. It has no `answers` until it is handed in.
    If it carries on from another, that one's answers are `carried` into its boxes.
    """

    student: str
    quiz: int
    serial: int
    draw: int
    seed: str
    is_granted: bool
    answers: list[str] | None
    time: int
    carried: list[str]


def quizzes_of(db: sqlite3.Connection, classroom: str) -> list[Given]:
    """The newest first."""
    rows = db.execute("SELECT * FROM quizzes WHERE class = ? ORDER BY rowid DESC", [classroom])
    return [Given._make((*row[:5], bool(row[5]), bool(row[6]))) for row in rows]


def given(db: sqlite3.Connection, classroom: str, number: int) -> Given:
    for quiz in quizzes_of(db, classroom):
        if quiz.number == number:
            return quiz
    raise RefusedError("Your class has no such quiz.", "unknown")


def numbers_used(db: sqlite3.Connection, classroom: str) -> set[int]:
    """Those of the class's quizzes, and of any that it had."""
    sql = "SELECT number FROM {} WHERE class = ?"
    tables = ("quizzes", "deleted_quizzes")
    return {number for table in tables for (number,) in db.execute(sql.format(table), [classroom])}


def is_unreleased(db: sqlite3.Connection, classroom: str, number: int) -> bool:
    sql = "SELECT 1 FROM quizzes WHERE class = ? AND number = ? AND NOT is_released"
    return bool(db.execute(sql, (classroom, number)).fetchone())


def latest(db: sqlite3.Connection, student: str, number: int) -> Sat | None:
    sql = "SELECT * FROM attempts WHERE student = ? AND quiz = ? ORDER BY serial DESC"
    return next(map(_sat, db.execute(sql, (student, number)).fetchall()), None)


def attempts_at(db: sqlite3.Connection, quiz: Given) -> list[Sat]:
    """The whole class's, each student's in order."""
    sql = f"SELECT * FROM attempts WHERE {_ON_QUIZ} ORDER BY serial"
    return [*map(_sat, db.execute(sql, (quiz.number, quiz.classroom)))]


def counting(attempts: Sequence[Sat]) -> dict[str, Sat]:
    """The attempt that counts for each student: the last that they handed in."""
    return {sat.student: sat for sat in attempts if sat.answers is not None}


def stage_of(quiz: Given, sat: Sat | None) -> Stage:
    if sat is None:
        return "open" if quiz.is_open else "closed"
    return "begun" if sat.answers is None else "finished"


def start(db: sqlite3.Connection, quiz: Given, student: str) -> None:
    """Begin their one attempt, unless they have."""
    if stage_of(quiz, latest(db, student, quiz.number)) == "open":
        _begin(db, student, quiz.number, 1, 1, _new_seed(), False, "[]")


def reopen(db: sqlite3.Connection, quiz: Given, student: str, after: int, afresh: bool) -> None:
    """Give another attempt after that one, which is 0 for none. Asking twice gives no more."""
    last = latest(db, student, quiz.number)
    if (last.serial if last else 0) != after or stage_of(quiz, last) == "begun":
        return
    if last is None or afresh:
        draw, seed, carried = (last.draw if last else 0) + 1, _new_seed(), []
    elif quiz.is_released:
        raise RefusedError("They may have seen the solutions, so give them new numbers.")
    else:
        draw, seed, carried = last.draw, last.seed, last.answers or []
    _begin(db, student, quiz.number, after + 1, draw, seed, True, json.dumps(carried))


def hand_in(
    db: sqlite3.Connection, quiz: Given, student: str, serial: int, answers: Sequence[str]
) -> None:
    """End that attempt, if it is under way."""
    if len(answers) != quiz.length:
        raise RefusedError("Those are not the answers to this quiz. Reload the page.")
    db.execute(
        "UPDATE attempts SET answers = ?, time = ? "
        "WHERE student = ? AND quiz = ? AND serial = ? AND answers IS NULL",
        (json.dumps(answers), time.time_ns() // 10**6, student, quiz.number, serial),
    )


def drafts_of(db: sqlite3.Connection, quiz: Given, sat: Sat) -> list[str]:
    """What stands in a student's boxes, as far as their typing has arrived."""
    where = "student = ? AND assignment = ? AND kind = 'draft'"
    typed = {e.key: e.value for e in logs.select(db, where, sat.student, str(quiz.number))}
    boxes = enumerate(sat.carried or [""] * quiz.length)
    return [typed.get(draft_key(sat.draw, place), text)[:MAX_WRITTEN] for place, text in boxes]


def close(db: sqlite3.Connection, quiz: Given) -> None:
    """Hand in each attempt that is under way. One that was granted and never used is withdrawn."""
    set_flag(db, quiz, "is_open", False)
    for sat in (sat for sat in attempts_at(db, quiz) if sat.answers is None):
        drafts = drafts_of(db, quiz, sat)
        if sat.is_granted and not any(drafts):
            sql = "DELETE FROM attempts WHERE student = ? AND quiz = ? AND serial = ?"
            db.execute(sql, sat[:3])
        else:
            hand_in(db, quiz, sat.student, sat.serial, drafts)


def release(db: sqlite3.Connection, quiz: Given) -> list[tuple[str, logs.Change]]:
    """Close it, let its solutions show, and put the comments that waited into students' logs."""
    close(db, quiz)
    set_flag(db, quiz, "is_released", True)
    changes = [
        (student, logs.store_as_teacher(db, student, str(quiz.number), [said]))
        for student, *said in held_comments(db, quiz)
    ]
    db.execute(f"DELETE FROM held_comments WHERE {_ON_QUIZ}", (quiz.number, quiz.classroom))
    return changes


def remove(db: sqlite3.Connection, quiz: Given) -> None:
    for table in ("attempts", "held_comments"):
        db.execute(f"DELETE FROM {table} WHERE {_ON_QUIZ}", (quiz.number, quiz.classroom))
    db.execute("DELETE FROM quizzes WHERE class = ? AND number = ?", quiz[:2])
    db.execute("INSERT INTO deleted_quizzes VALUES (?, ?)", quiz[:2])


def set_flag(db: sqlite3.Connection, quiz: Given, flag: str, value: bool) -> None:
    db.execute(f"UPDATE quizzes SET {flag} = ? WHERE class = ? AND number = ?", (value, *quiz[:2]))


def hold_comment(db: sqlite3.Connection, student: str, number: int, said: Sequence[str]) -> None:
    """Keep a kind, a key and some words until the quiz is released."""
    db.execute("REPLACE INTO held_comments VALUES (?, ?, ?, ?, ?)", (student, number, *said))


def held_comments(db: sqlite3.Connection, quiz: Given) -> list[tuple[str, str, str, str]]:
    """The student, kind, key and words of each."""
    sql = f"SELECT student, kind, key, words FROM held_comments WHERE {_ON_QUIZ} AND words != ''"
    return db.execute(sql, (quiz.number, quiz.classroom)).fetchall()


def _begin(db: sqlite3.Connection, *fields: object) -> None:
    db.execute("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, NULL, 0, ?)", fields)


def _new_seed() -> str:
    return secrets.token_hex(16)


def _sat(row: Sequence[Any]) -> Sat:
    *fields, is_granted, answers, moment, carried = row
    handed_in = answers and json.loads(answers)
    return Sat._make((*fields, bool(is_granted), handed_in, moment, json.loads(carried)))
