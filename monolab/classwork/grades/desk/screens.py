"""What each screen of the page shows, as plain data. Only fields called `html` hold markup."""

from collections.abc import Iterable, Sequence
from typing import Any

from monolab.classwork.grades import platforms
from monolab.classwork.grades.book import Book, Class
from monolab.classwork.grades.class_lists.model import digest
from monolab.classwork.grades.class_log import Piece
from monolab.classwork.grades.desk import details
from monolab.classwork.grades.desk.details import Data, about, waiting_on
from monolab.classwork.grades.desk.requests import View
from monolab.classwork.grades.matching import Doubt
from monolab.classwork.grades.report import score_text
from monolab.classwork.grades.scores import Column, Row, rounded
from monolab.classwork.grades.sheets import standards_in
from monolab.classwork.grades.standards import STANDARDS

_SHOWN_ROWS = 4


def class_in(book: Book, view: View) -> Class:
    chosen = (group for group in book.classes if view.group in (None, group.key))
    return next(chosen, book.everyone)


def view_of(book: Book, view: View) -> Data:
    """The frame, and the screen that is asked for or, if that has gone, the marks."""
    group = class_in(book, view)
    column = next((column for column in book.columns if column.number == view.number), None)
    keys = [h.key if h.kind == "written" else None for h in column.headings] if column else []
    page, screen = view.page, None
    if page == "standards":
        screen = _standards(group)
    elif page == "check":
        screen = _check(book)
    elif page == "lists":
        screen = _lists(book)
    elif page == "assignment" and column:
        screen = details.assignment(group, column)
    elif page == "marking" and column and view.question in keys:
        screen = details.marking(book, group, column, keys.index(view.question))
    elif page == "student" and view.student in book.by_key:
        screen = details.student(book.by_key[view.student], group) | {"people": _people(book)}
    if screen is None:
        page, screen = "marks", _marks(group)
    return _frame(book, group) | {"page": page, "screen": screen}


def _frame(book: Book, group: Class) -> Data:
    groups = [*book.classes, book.everyone] if book.classes[1:] else book.classes
    importers = {found.platform for found in group.lists} & platforms.IMPORTING.keys()
    doubts = book.matching.doubts
    return {
        "classes": [{"key": g.key, "name": g.name, "size": len(g.rows)} for g in groups],
        "group": group.key,
        "platform": " and ".join(sorted(importers)),
        "hasLists": bool(book.lists),
        "hasWork": bool(book.columns),
        "doubts": len(doubts),
        "problems": len(_problems(book)) + len(book.unit.left_out),
        "written": [
            {"number": column.number, "question": heading.key, "title": column.title}
            | {"label": heading.label, "waiting": waiting_on(group.rows, column, place)}
            | {"isOptional": heading.is_optional}
            for column in group.columns
            for place, heading in enumerate(column.headings)
            if heading.kind == "written" and not column.is_omitted
        ],
    }


def _marks(group: Class) -> Data:
    columns = [
        {"number": c.number, "title": c.title, "outOf": c.out_of, "isOmitted": c.is_omitted}
        | {"mean": _mean(row.results[c.number].score for row in group.rows)}
        for c in group.columns
    ]
    rows = [
        about(row)
        | {"cells": [_cell(row, column) for column in group.columns], "missing": len(row.missing)}
        | {"total": f"{row.score or 0} / {row.out_of}", "share": _share(row.score or 0, row.out_of)}
        for row in group.rows
    ]
    return {"columns": columns, "rows": rows}


def _cell(row: Row, column: Column) -> Data:
    result = row.results[column.number]
    if result.status == "missing" and column not in row.columns:
        return {"text": "", "status": "not set"}
    cell: Data = {"text": score_text(result), "status": result.status, "note": result.note}
    if result.score is not None and column.out_of:
        cell["share"] = result.score / column.out_of
    return cell | {"isFlagged": bool(result.notes), "isByHand": result.is_by_hand}


def _mean(scores: Iterable[float | None]) -> str:
    given = [score for score in scores if score is not None]
    return str(rounded(sum(given) / len(given), 1)) if given else ""


def _share(earned: float, possible: float) -> str:
    return f"{rounded(100 * earned / possible)}%" if possible else ""


def _standards(group: Class) -> Data:
    codes, masteries = standards_in(group), [row.mastery() for row in group.rows]

    def cell(earned: float, possible: float) -> Data:
        if not possible:
            return {"text": "", "status": "not set"}
        note = f"{earned:g} of {possible:g} points."
        return {"text": _share(earned, possible), "share": earned / possible, "note": note}

    columns = []
    for code in codes:
        pairs = [mastery[code] for mastery in masteries if code in mastery]
        mean = _share(sum(got for got, _ in pairs), sum(most for _, most in pairs))
        gist = STANDARDS[code].gist if code in STANDARDS else ""
        columns.append({"code": code, "gist": gist, "mean": mean})
    rows = [
        about(row) | {"cells": [cell(*mastery.get(code, (0, 0))) for code in codes]}
        for row, mastery in zip(group.rows, masteries, strict=True)
    ]
    return {"columns": columns, "rows": rows}


def _check(book: Book) -> Data:
    return {
        "doubts": [_doubt(book, doubt) for doubt in book.matching.doubts],
        "people": _people(book),
        "problems": [{"key": digest(text), "text": text} for text in _problems(book)],
        "leftOut": book.unit.left_out,
    }


def _problems(book: Book) -> list[str]:
    problems = dict.fromkeys(book.unit.log.unreadable)
    return [text for text in problems if not book.decisions.is_seen(digest(text))]


def _doubt(book: Book, doubt: Doubt) -> Data:
    authors: dict[str, list[Piece]] = {}
    for piece in doubt.pieces:
        authors.setdefault(piece.author, []).append(piece)
    numbers = {book.unit.columns[piece.number] for piece in doubt.pieces}

    def suggestion(key: str) -> Data:
        own = [p for n in numbers for p in book.by_key[key].results[n].pieces]
        is_join = len(authors) > 1 or any(piece not in doubt.pieces for piece in own)
        return {"key": key, "label": book.label(key), "isJoin": is_join}

    return {
        "name": doubt.name,
        "reason": doubt.reason,
        "isLikely": doubt.is_likely,
        "suggestions": [suggestion(key) for key in doubt.suggestions if key in book.by_key],
        "works": [_work(book, pieces) for pieces in authors.values()],
    }


def _work(book: Book, pieces: Sequence[Piece]) -> Data:
    numbers = {book.unit.columns[piece.number] for piece in pieces}
    places = dict.fromkeys(source.place for p in pieces for source in book.unit.log.pieces[p])
    return {
        "pieces": [[*piece] for piece in pieces],
        "row": book.matching.row_of(pieces[0]),
        "titles": [column.title for column in book.columns if column.number in numbers],
        "places": [*places],
    }


def _people(book: Book) -> list[Any]:
    """Everyone to whom work can be given, by class."""

    def label(row: Row) -> str:
        return f"{row.name} ({row.id})" if row.id else row.name

    return [[g.name, [[row.key, label(row)] for row in g.rows]] for g in book.classes]


def _lists(book: Book) -> Data:
    own = {found.key for found in book.decisions.lists}
    lists = [
        {"key": found.key, "name": found.name, "account": found.account}
        | {"isRemovable": found.key in own}
        | {
            "rows": [
                [s.name, s.id or s.platform_id, s.email, s.username, s.section]
                for s in found.students[:_SHOWN_ROWS]
            ]
        }
        for found in book.lists
    ]
    return {"lists": lists}
