"""What the marking process does for a quiz: it reads, draws and marks it."""

import sqlite3
from functools import lru_cache
from pathlib import Path
from typing import Any

from monolab._display import escape
from monolab._files import safe_stem
from monolab.classwork.grades.marks import Mark, mark_work
from monolab.classwork.marking.questions import Written
from monolab.classwork.markup import as_paragraphs
from monolab.classwork.quizzes.attempts import HAND_IN, Attempt
from monolab.classwork.quizzes.links import read_link
from monolab.classwork.quizzes.paper import Blank, Paper, comment_key, results_of
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.work.comments import COMMENT
from monolab.classwork.work.files import file_text
from monolab.classwork.work.log import Entry, new_id
from monolab.classwork.work.work import PROFILE, Work
from monolab.errors import BadFileError, BadValueError
from monolab.server import logs
from monolab.server.dashboard.groups import question_view
from monolab.server.marking import reading
from monolab.server.quizzes import records
from monolab.server.quizzes.records import Given, Sat


def read_quiz(database: Path, classroom: str, name: str, content: bytes, link: str) -> list[Any]:
    """The number, title, length and file of the class's own copy of a quiz.

    A corrected key takes the number of the quiz that it corrects. Any other gets a new one, even if
    it was given before and deleted, since students' logs still have what they typed then.
    """
    quiz = read_link(link).assignment if link else QuizPlan.from_file(content, name)
    if not isinstance(quiz, QuizPlan):
        raise BadFileError("That link sets homework. Give it to your students as it is.")
    asked = _asked(quiz.require_answers())
    with reading(database) as db:
        others = [plan_of(each.file) for each in records.quizzes_of(db, classroom)]
        used = records.numbers_used(db, classroom)
    corrected = next((other.id for other in others if _asked(other) == asked), None)
    while True:
        own = QuizPlan(quiz.title, quiz.items, solutions=False, id=corrected or f"class-{new_id()}")
        if corrected or own.number not in used:
            return [own.number, own.title, len(own.keys), own.to_toml()]


def _asked(quiz: QuizPlan) -> object:
    return quiz.title, quiz.for_students().fields()["questions"]


@lru_cache(maxsize=100)
def plan_of(file: str) -> QuizPlan:
    return QuizPlan.from_file(file.encode(), "The quiz")


def paper(quiz: Given, sat: Sat) -> Paper:
    """All that a student who has begun is sent."""
    plan, stage = plan_of(quiz.file), records.stage_of(quiz, sat)
    is_shown = quiz.is_released and stage == "finished"
    return Paper(
        *(quiz.number, quiz.title, quiz.length, stage, sat.serial, sat.draw),
        questions=tuple(map(Blank.of, plan.questions_of(sat.seed))),
        answers=tuple(sat.answers or sat.carried),
        results=results_of(plan, _attempt(plan, sat)) if is_shown else (),
    )


def hand_in_entry(quiz: Given, sat: Sat, name: str) -> Entry:
    """The attempt as any student's log would hold it. It has the seed, so it is the teacher's."""
    assignment = str(quiz.number)
    value = _attempt(plan_of(quiz.file), sat).sealed(sat.student, assignment, name)
    return Entry(sat.time, logs.TEACHER, sat.student, assignment, HAND_IN, "", value)


def _attempt(plan: QuizPlan, sat: Sat) -> Attempt:
    fingerprints = plan.fingerprints(plan.questions_of(sat.seed))
    return Attempt(sat.seed, plan.keys, sat.answers or [], fingerprints, plan.as_data(), sat.time)


def _marks(quiz: Given, sat: Sat) -> list[Mark]:
    return _remembered_marks(quiz.file, sat.seed, tuple(sat.answers or ()))


@lru_cache(maxsize=2000)
def _remembered_marks(file: str, seed: str, answers: tuple[str, ...]) -> list[Mark]:
    """As the gradebook gives them."""
    plan = plan_of(file)
    work = Work(str(plan.number))
    attempt = _attempt(plan, Sat(work.student, plan.number, 1, 1, seed, False, [*answers], 0, []))
    work.append(HAND_IN, "", attempt.sealed(work.student, work.assignment, ""))
    return [*mark_work(plan, work).marks]


def results(database: Path, classroom: str, number: int) -> dict[str, Any]:
    """A row for each student who has begun."""
    with reading(database) as db:
        quiz = records.given(db, classroom, number)
        attempts = records.attempts_at(db, quiz)
        counted, latest = records.counting(attempts), {sat.student: sat for sat in attempts}
        rows = {s: _row(db, quiz, sat, counted.get(s)) for s, sat in latest.items()}
    plan = plan_of(quiz.file)
    out_of = sum(not isinstance(question, Written) for question in plan.questions_for(1))
    questions = [{"topic": topic, "key": comment_key(n)} for n, topic in enumerate(plan.topics)]
    return {"questions": questions, "out_of": out_of, "rows": rows}


def _row(db: sqlite3.Connection, quiz: Given, sat: Sat, counted: Sat | None) -> dict[str, Any]:
    row: dict[str, Any] = {"stage": records.stage_of(quiz, sat), "serial": sat.serial}
    if sat.answers is None:
        row["typed"] = sum(bool(draft.strip()) for draft in records.drafts_of(db, quiz, sat))
    if counted:
        marks = _marks(quiz, counted)
        row |= {"score": sum(mark.score or 0 for mark in marks), "states": [*map(_state, marks)]}
    return row


def _state(mark: Mark) -> str | None:
    if not mark.answer.strip():
        return None
    if mark.score is None:
        return "written"
    return "right" if mark.score else "wrong"


def answers(database: Path, classroom: str, number: int, place: int, reveal: bool) -> Any:
    """The class on one question, counting from 0."""
    with reading(database) as db:
        quiz = records.given(db, classroom, number)
        if not 0 <= place < quiz.length:
            raise BadValueError("The quiz has no such question.")
        counted = records.counting(records.attempts_at(db, quiz))
        comments = _comments(db, quiz, comment_key(place))
    plan = plan_of(quiz.file)
    marks = {student: _marks(quiz, sat)[place] for student, sat in counted.items()}
    question = plan.questions_for(1)[place]
    view = question_view(question, marks, reveal)
    view |= {"comments": comments, "is_held": not quiz.is_released}
    if plan.is_fixed(place):
        return view | {"question": as_paragraphs(question.question)}
    asked = {s: plan.questions_of(sat.seed)[place] for s, sat in counted.items()}
    return view | {
        "question": f"<p>{escape(plan.topics[place])}. Each student had numbers of their own.</p>",
        "solution": "",
        "own": {student: as_paragraphs(each.question) for student, each in asked.items()},
    }


def _comments(db: sqlite3.Connection, quiz: Given, key: str) -> dict[str, str]:
    where = f"{logs.OF_CLASS} AND assignment = ? AND kind = ?"
    sent = logs.select(db, where, quiz.classroom, str(quiz.number), COMMENT)
    said = [*((e.student, e.kind, e.key, e.value) for e in sent), *records.held_comments(db, quiz)]
    return {student: words for student, *slot, words in said if slot == [COMMENT, key]}


def exported(database: Path, classroom: str) -> dict[str, str]:
    """Each quiz's answer key and each hand-in that counts, as files for the gradebook."""
    files = {}
    with reading(database) as db:
        for quiz in records.quizzes_of(db, classroom):
            folder = f"quizzes/{safe_stem(f'{quiz.title[:50]} {quiz.number}')}"
            files[f"{folder}/answer-key.toml"] = quiz.file
            for student, sat in records.counting(records.attempts_at(db, quiz)).items():
                where = "student = ? AND assignment = ? AND kind = 'name'"
                named = logs.select(db, where, student, PROFILE)
                name = named[-1].value
                text = file_text([*named, hand_in_entry(quiz, sat, name)])
                files[f"{folder}/{safe_stem(f'{name} {student}')}.json"] = text
    return files
