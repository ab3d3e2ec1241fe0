"""The screens for one assignment, one student and one written question."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec

from monolab._display import escape
from monolab.classwork.grades.book import Book, Class, wrong_on
from monolab.classwork.grades.class_lists.model import digest
from monolab.classwork.grades.decisions import FIRST_RUBRIC
from monolab.classwork.grades.feedback import question_html
from monolab.classwork.grades.marks import Heading, Mark
from monolab.classwork.grades.report import mark_text, score_text
from monolab.classwork.grades.scores import Column, Row, rounded

Data = dict[str, Any]

_MOST_COMMENTS = 26


def about(row: Row) -> Data:
    return {"key": row.key, "name": row.name, "id": row.id, "className": row.class_name}


def waiting_on(rows: Sequence[Row], column: Column, place: int) -> int:
    """How many answers to a written question are still to be marked."""
    return sum(mark.is_waiting for _, mark in _marks_on(rows, column, place))


def _marks_on(rows: Sequence[Row], column: Column, place: int) -> list[tuple[Row, Mark]]:
    results = ((row, row.results[column.number]) for row in rows)
    return [(row, result.marks[place]) for row, result in results if result.marks]


def _html(heading: Heading, asked: str = "") -> str:
    text = asked or heading.text
    return str(question_html(text) if text else escape(heading.topic))


def _places(column: Column) -> list[int]:
    return [place for place, heading in enumerate(column.headings) if heading.kind != "prediction"]


def assignment(group: Class, column: Column) -> Data:
    """Each question with its common wrong answers, and students × questions."""
    questions = []
    for place in _places(column):
        heading, marks = column.headings[place], _marks_on(group.rows, column, place)
        scores = [mark.score for _, mark in marks if mark.score is not None]
        share = (
            sum(scores) / len(scores) / column.maxima[place]
            if scores and column.maxima[place]
            else None
        )
        questions.append(
            {"key": heading.key, "label": heading.label, "kind": heading.kind, "share": share}
            | {"html": _html(heading), "right": "" if share is None else f"{rounded(100 * share)}%"}
            | {"wrong": [found._asdict() for found in wrong_on(column, place, group.rows)]}
            | {"waiting": sum(mark.is_waiting for _, mark in marks)}
        )
    rows = []
    for row in group.rows:
        result = row.results[column.number]
        cells = [
            _mark_cell(result.marks[n], column.maxima[n]) if result.marks else {"text": ""}
            for n in _places(column)
        ]
        rows.append(about(row) | {"cells": cells, "total": score_text(result)})
    frame = {"number": column.number, "title": column.title, "outOf": column.out_of}
    return frame | {"isOmitted": column.is_omitted, "questions": questions, "rows": rows}


def _mark_cell(mark: Mark, most: float) -> Data:
    is_tried = mark.score is not None and most and (mark.answer or mark.is_by_hand)
    share = {"share": (mark.score or 0) / most} if is_tried else {}
    return {"text": mark_text(mark), "note": mark.answer[:100], "isByHand": mark.is_by_hand} | share


def student(row: Row, group: Class) -> Data:
    """All of one student's work, and their neighbours in the class."""
    keys = [other.key for other in group.rows]
    place = keys.index(row.key) if row.key in keys else None
    before, after = (
        (None, None) if place is None else (keys[place - 1], keys[(place + 1) % len(keys)])
    )
    return about(row) | {
        "total": f"{row.score or 0} of {row.out_of}",
        "email": row.student.email,
        "before": before,
        "after": after,
        "assignments": [_result(row, column) for column in row.columns],
    }


def _result(row: Row, column: Column) -> Data:
    result = row.results[column.number]
    marks = [
        _answer(mark)
        | {"question": heading.key, "label": heading.label, "kind": heading.kind}
        | {"html": _html(heading, mark.asked), "sign": mark_text(mark), "most": most}
        | {"isOptional": heading.is_optional}
        | {"wrong": [typed for typed, _ in mark.wrong if typed != mark.answer][:10]}
        for heading, most, mark in zip(column.headings, column.maxima, result.marks, strict=False)
    ]
    return {
        "number": column.number,
        "title": column.title,
        "outOf": column.out_of,
        "status": result.status,
        "text": score_text(result),
        "score": result.score,
        "isByHand": result.is_by_hand,
        "note": result.note,
        "comments": [*result.comments],
        "places": [*result.places],
        "pieces": [[*piece] for piece in result.pieces],
        "marks": marks,
    }


def _answer(mark: Mark) -> Data:
    return {
        "answer": mark.answer,
        "digest": digest(mark.answer),
        "score": mark.score,
        "level": mark.level,
        "comments": [*mark.comments],
        "isByHand": mark.is_by_hand,
        "isWaiting": mark.is_waiting,
    }


def marking(book: Book, group: Class, column: Column, place: int) -> Data:
    """One written question across the class, with the comments that any class has been given."""
    heading, marks = column.headings[place], _marks_on(group.rows, column, place)
    used = Counter(c for _, mark in _marks_on(book.students, column, place) for c in mark.comments)
    return {
        "number": column.number,
        "question": heading.key,
        "title": column.title,
        "label": heading.label,
        "html": _html(heading),
        "isOptional": heading.is_optional,
        "solution": {"html": str(question_html(heading.solution))} if heading.solution else None,
        "levels": [*map(msgspec.to_builtins, column.rubrics[place] or FIRST_RUBRIC)],
        "comments": [comment for comment, _ in used.most_common(_MOST_COMMENTS)],
        "answers": [about(row) | _answer(mark) for row, mark in marks if mark.answer.strip()],
    }
