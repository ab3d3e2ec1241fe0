"""The gradebook, as a result and as a widget."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from monolab._files import FilePath, read_bytes
from monolab.classwork.grades.book import Gradebook
from monolab.classwork.grades.class_log import ClassLog
from monolab.classwork.grades.marks import Assignment
from monolab.classwork.grades.roster import Roster, roster_from
from monolab.classwork.grades.sources import read_chat, read_path
from monolab.classwork.tables.spreadsheets import MAX_BYTES
from monolab.course.assignments import Assignments, open_assignment
from monolab.errors import BadFileError
from monolab.widgets.gradebook.view import GradebookView

__all__ = ["Gradebook", "gradebook", "open_gradebook"]


def gradebook(
    source: FilePath | Iterable[FilePath] = (),
    roster: FilePath | Iterable[str] | None = None,
    *,
    chat: str = "",
    assignment: Assignment | int | FilePath | None = None,
) -> Gradebook:
    """Mark a class's work, from a folder, a zip or files, and the codes in a pasted `chat`.

    `roster` is a file or a list of names. `assignment` is a lesson, its number, a quiz, its file or
    your own notebook. Left out, it is the one that most of the work is for.
    """
    sources = []
    for given in [source] if isinstance(source, str | os.PathLike) else source:
        if isinstance(given, str) and re.search(r"\n|(WORK|ANS|QUIZ)\d-", given):
            sources += read_chat(given)
        else:
            sources += read_path(given)
    log = ClassLog(sources + read_chat(chat))
    if isinstance(roster, str | os.PathLike):
        students = roster_from(read_bytes(roster, MAX_BYTES), Path(roster).name)
    else:
        students = Roster(roster or ())
    marked = _likeliest(log) if assignment is None else open_assignment(assignment)
    return Gradebook(log, students, marked)


def open_gradebook(assignment: Assignment | int | FilePath | None = None) -> GradebookView:
    """A widget that marks uploaded files and pasted codes. Its `book` is the result.

    Pass a lesson or a quiz that has questions of your own, since students' work does not hold them.
    """
    given = [] if assignment is None else [open_assignment(assignment)]
    return GradebookView(Assignments(given).find)


def site_gradebook(notebooks: Iterable[FilePath]) -> GradebookView:
    """The widget for a site, which knows the lessons and quizzes in the site's notebooks."""
    return GradebookView(Assignments(notebooks=notebooks).find)


def _likeliest(log: ClassLog) -> Assignment:
    if not log.assignments():
        why = "".join(f" {problem}" for problem in log.unreadable[:1])
        raise BadFileError(f"There is no student's work or code there.{why}")
    number = log.assignments()[0]
    if assignment := Assignments().find(number, log):
        return assignment
    raise BadFileError(
        f"This work is for {log.name_of(number)}, whose questions it does not hold. Give the "
        "quiz file or your notebook too: as assignment= in Python, or after --for in the command."
    )
