"""The gradebook, as a result and as a widget."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from monolab._files import FilePath, read_bytes
from monolab.classwork.grades import received
from monolab.classwork.grades import saved as saved_file
from monolab.classwork.grades.class_lists.model import ClassList
from monolab.classwork.grades.class_lists.reading import read_class_list
from monolab.classwork.grades.decisions import GRADEBOOK, add_list
from monolab.classwork.grades.desk.desk import Desk
from monolab.classwork.grades.desk.intake import Intake
from monolab.classwork.grades.gradebook import Gradebook
from monolab.classwork.grades.marks import Assignment
from monolab.classwork.grades.sources import Source, read_chat, read_path
from monolab.classwork.tables.spreadsheets import MAX_BYTES
from monolab.classwork.work.work import Work
from monolab.course.assignments import Assignments, open_assignment
from monolab.errors import BadFileError, BadValueError
from monolab.widgets.gradebook.view import GradebookView

__all__ = ["Gradebook", "gradebook", "open_gradebook"]

_Given = Assignment | int | FilePath


def gradebook(
    source: FilePath | Iterable[FilePath] = (),
    roster: FilePath | Iterable[str] | Iterable[Path] | None = None,
    *,
    chat: str = "",
    assignment: _Given | list[_Given] | None = None,
    sheet: str | list[str] | None = None,
    columns: Mapping[str, str] | None = None,
    saved: FilePath | None = None,
) -> Gradebook:
    """Mark a unit's work, from a folder, a zip or files, and the codes in a pasted `chat`.

    `roster` is a class list's file, several files, or a list of names. `sheet` and `columns` say
    how to read it, as in `columns={"last": "Sukunimi", "first": "Etunimi"}`. With `assignment`,
    only that is marked: a lesson, its number, a quiz, its file or your notebook, or a list of
    those. `saved` is a gradebook's own file, to carry on from.
    """
    work, kept = Work(GRADEBOOK), []
    if saved is not None:
        content = read_bytes(saved, saved_file.MAX_BYTES)
        kept = saved_file.open_into(work, content, Path(saved).name)
    lists = _class_lists(roster, _several(sheet), columns)
    intake = Intake(work, takes_lists=False)
    sources = intake.sort([*_sources(source), *read_chat(chat)])
    sources += [Source("", problem=error) for error in intake.errors]
    for found in lists:
        add_list(work, found, others=lists)
    only = [*map(open_assignment, _several(assignment))]
    book = Desk(
        work, Assignments().find, [*kept, *received.new_among(sources, kept)], only=only
    ).book
    if not book.columns:
        why = book.unit.left_out or ["There is no student's work or code there.", *book.unreadable]
        raise BadFileError(" ".join(why[:2]))
    return book


def open_gradebook(assignment: _Given | list[_Given] | None = None) -> GradebookView:
    """A widget that marks uploaded files and pasted codes. Its `book` is the result.

    Pass the lessons and quizzes in your notebooks, since students' work does not hold them.
    """
    return GradebookView(Assignments(map(open_assignment, _several(assignment))).find)


def site_gradebook(notebooks: Iterable[FilePath]) -> GradebookView:
    """The widget for a site, which knows the lessons and quizzes in the site's notebooks."""
    return GradebookView(Assignments(notebooks=notebooks).find)


def _several(given: Any) -> list[Any]:
    return [] if given is None else [*given] if isinstance(given, list | tuple) else [given]


def _sources(source: FilePath | Iterable[FilePath]) -> list[Source]:
    sources = []
    for given in [source] if isinstance(source, str | os.PathLike) else source:
        is_chat = isinstance(given, str) and re.search(r"\n|(WORK|ANS|QUIZ)\d-", given)
        sources += read_chat(str(given)) if is_chat else read_path(given)
    return sources


def _class_lists(
    roster: Any, sheets: list[str], columns: Mapping[str, str] | None
) -> list[ClassList]:
    given: list[Any] = [roster] if isinstance(roster, str | os.PathLike) else [*(roster or ())]
    are_files = isinstance(roster, str) or all(map(_is_file, given))
    if (sheets or columns) and not (given and are_files):
        raise BadValueError("A sheet and columns are those of a class list. Give its file too.")
    if not are_files:
        return [ClassList.of_names(given)]
    wanted: list[str | None] = [*sheets] or [None]
    return [
        read_class_list(read_bytes(path, MAX_BYTES), Path(path).name, sheet, columns)
        for path in given
        for sheet in wanted
    ]


def _is_file(given: object) -> bool:
    is_named_so = isinstance(given, str) and re.search(r"\.(csv|tsv|txt|xlsx?)$", given, re.I)
    return bool(is_named_so) or isinstance(given, os.PathLike)
