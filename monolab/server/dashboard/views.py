"""What the teacher's view of a lesson shows. The marking process works it out."""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from monolab.classwork.grades.class_results import CSS, prediction_html
from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.questions import Prediction
from monolab.classwork.markup import as_paragraphs
from monolab.classwork.work.answers import PLACE, guess_at
from monolab.classwork.work.comments import COMMENT
from monolab.classwork.work.work import Work
from monolab.errors import BadValueError, UnknownNameError
from monolab.server import logs
from monolab.server.dashboard.groups import question_view
from monolab.server.dashboard.outline import columns_of
from monolab.server.dashboard.plays import Play, Tally, plays_in
from monolab.server.dashboard.pooled import Figure, figures_of
from monolab.server.dashboard.shelf import lessons_on, taught
from monolab.server.dashboard.standing import PATIENCE, Standing, marks_by_key, standing_of
from monolab.server.marking import reading

_MOST_ENTRIES = 1500
"""Far more than a student makes on a lesson. A longer log must not hold up everyone's marking."""
_SLICE = 0.1
"""Seconds of marking or rolling again, after which other jobs get a turn."""


def lessons(site: Path, database: Path, classroom: str) -> list[dict[str, Any]]:
    """Each of the site's, with when the class last worked on it."""
    with reading(database) as db:
        sql = f"SELECT assignment, max(arrived) FROM entries WHERE {logs.OF_CLASS} GROUP BY 1"
        worked = dict(db.execute(sql, [classroom]))
    return [
        {"page": page, "title": title, "worked": worked.get(str(lesson.number), 0)}
        for page, (lesson, _, title) in lessons_on(site).items()
    ]


def pages(site: Path) -> dict[str, int]:
    """The number of the lesson on each."""
    return {page: shelved.lesson.number for page, shelved in lessons_on(site).items()}


def outline(site: Path, page: str) -> dict[str, Any]:
    found = taught(site, page)
    return {"lesson": found.lesson.number, "columns": columns_of(found), "patience": PATIENCE}


def hold(site: Path, page: str, first: int, last: int) -> dict[str, Any]:
    """The fields of a `Hold` on these steps."""
    lesson, steps, _ = found = taught(site, page)
    if not 0 <= first <= last < len(steps):
        raise BadValueError("Choose a first step of the lesson, and a last that is not before it.")
    labels = {column.step: column.label for column in columns_of(found)}
    return {
        "page": page,
        "lesson": lesson.number,
        "title": lessons_on(site)[page].title,
        "ends": (first, last),
        "names": (steps[first].name, steps[last].name),
        "labels": (labels[first], labels[last]),
    }


def rows(site: Path, database: Path, wanted: Sequence[tuple[str, str]]) -> list[Standing | None]:
    """For the first of these pages and students, and as many more as there is time for."""
    found, end = [], time.process_time() + _SLICE
    with reading(database) as db:
        for page, student in wanted:
            found.append(_standing(db, site, page, student))
            if time.process_time() > end:
                break
    return found


def _standing(db: sqlite3.Connection, site: Path, page: str, student: str) -> Standing | None:
    if page not in lessons_on(site):  # It has been taken off the site.
        return None
    found = taught(site, page)
    sql = "SELECT max(arrived) FROM entries WHERE student = ? AND assignment = ? AND writer != ?"
    (arrived,) = db.execute(sql, (student, str(found.lesson.number), logs.TEACHER)).fetchone()
    if arrived is None:
        return None
    work = _work(db, found.lesson.number, student)
    return standing_of(found, work, quiet=time.time() - arrived / 1000)


def _work(db: sqlite3.Connection, lesson: int, student: str, key: str | None = None) -> Work:
    """On one question or all, and without what they did in activities."""
    where = (
        "student = ? AND assignment = ? AND (kind = 'record' OR key = coalesce(?, key)) "
        "AND (kind != 'state' OR key = ?) ORDER BY time LIMIT ?"
    )
    entries = logs.select(db, where, student, str(lesson), key, PLACE, _MOST_ENTRIES)
    work = Work(str(lesson))
    work.open(student, logs.unpacked(entries))
    return work


def answers(
    site: Path, database: Path, page: str, key: str, students: Sequence[str], reveal: bool
) -> dict[str, Any]:
    """The class on one question. Unless `reveal`, nothing in it gives the answer away."""
    found = taught(site, page)
    question = found.lesson.find(key, found.lesson.questions)
    with reading(database) as db:
        works = {student: _work(db, found.lesson.number, student, key) for student in students}
    if isinstance(question, Prediction):
        return _predictions(question, works, reveal)
    marks = {student: marks_by_key(found, work)[key] for student, work in works.items()}
    comments = {student: work.latest(COMMENT, key) for student, work in works.items()}
    view = question_view(question, marks, reveal)
    return view | {"question": as_paragraphs(question.question), "comments": comments}


def _predictions(question: Prediction, works: Mapping[str, Work], reveal: bool) -> dict[str, Any]:
    guesses = {student: guess_at(work, question.key) for student, work in works.items()}
    made = [guess for guess in guesses.values() if guess is not None]
    worded = made if isinstance(question, Bars) else [*map(question.wording, made)]
    html = prediction_html(question, worded, reveal)
    return {
        "question": f'<style>{CSS}</style><div class="ml-pool">{html}</div>',
        "silent": [student for student, guess in guesses.items() if guess is None],
    }


def plays(site: Path, page: str) -> list[dict[str, Any]]:
    """The places in the lesson where students roll."""
    labels = {column.step: column.label for column in columns_of(taught(site, page))}
    return [
        {"key": play.key, "step": labels[play.step], "is_real": play.new_walk is None}
        for play in plays_in(site, page)
    ]


def rolls(
    site: Path, database: Path, classroom: str, page: str, key: str, reveal: bool, may_yield: bool
) -> list[Figure] | None:
    """The charts of one of those. None means: ask again, and it will carry on."""
    play = next((each for each in plays_in(site, page) if each.key == key), None)
    if play is None:
        raise UnknownNameError("Students do not roll there.")
    slot = str(taught(site, page).lesson.number), play.kind, key
    with reading(database) as db:
        where = f"{logs.OF_CLASS} AND assignment = ? AND kind = ? AND key = ?"
        latest = {e.student: e.value for e in logs.select(db, where, classroom, *slot)}
    tallies, end = [], time.process_time() + _SLICE
    for student in sorted(latest):
        if may_yield and time.process_time() > end:
            return None
        tallies.append(_tally(play, latest[student]))
    return figures_of(play, tallies, reveal)


@lru_cache(maxsize=600)
def _tally(play: Play, saved: str) -> Tally:
    return play.tally(saved)
