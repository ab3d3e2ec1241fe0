"""Guided pages by number or by notebook, and the one-cell notebook that shows one."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from monolab._files import FilePath
from monolab.classwork.publishing.editions import code_cell
from monolab.classwork.publishing.notebooks import Cell, Notebook, cells_of, read_notebook
from monolab.classwork.publishing.published import page_cells, runnable, students_cells
from monolab.classwork.publishing.steps import page_statements
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.course.lesson import Lesson
from monolab.course.lessons import open_lesson
from monolab.errors import BadFileError
from monolab.widgets.lesson.outputs import fresh_names, shown_by
from monolab.widgets.lesson.page import Page
from monolab.widgets.lesson.quiz_page import QuizPage

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def guided_page(source: int | FilePath | Notebook, *, teacher: bool = False) -> Page | QuizPage:
    """A page with no code: of a lesson's number, or of a teacher's notebook of a lesson or quiz."""
    if isinstance(source, int):
        return open_lesson(source).page(teacher=teacher).add_class("ml-window")
    cells = students_cells(page_cells(source))
    name, made = _first_made(source, cells, _subject_of(cells))
    if isinstance(made, Lesson):
        return made.page(source, teacher=teacher).add_class("ml-window")
    title = f"# {made.title}"  # The quiz shows its own.
    cells = [c for c in cells if "notebook-only" not in c.tags and c.source.strip() != title]
    is_started = any(call for cell in cells for call in cell.calls("start"))
    return QuizPage(cells if is_started else [*cells, Cell("code", f"{name}.start()")])


def page_subject(source: FilePath | Notebook) -> Lesson | QuizPlan:
    """The lesson or quiz that a notebook's page shows."""
    cells = students_cells(page_cells(source))
    return _first_made(source, cells, _subject_of(cells))[1]


def assignment_in(source: FilePath | Notebook) -> Lesson | QuizPlan:
    """The first lesson or quiz that the teacher's own copy of a notebook makes."""
    return _first_made(source, runnable(cells_of(read_notebook(source))), (Lesson, QuizPlan))[1]


def _subject_of(cells: Iterable[Cell]) -> tuple[type, ...]:
    """A notebook with both a lesson and a quiz is a lesson."""
    has_lesson = any(call for cell in cells for call in cell.calls("Lesson", "open_lesson"))
    return (Lesson,) if has_lesson else (Lesson, QuizPlan)


def _first_made(
    source: FilePath | Notebook, cells: Iterable[Cell], kinds: tuple[type, ...]
) -> tuple[str, Any]:
    """Run the cells until they have made one of these kinds. Give its name, and the thing."""
    names = fresh_names()
    for cell in cells:
        for statement in page_statements(cell):
            shown_by(cell.source, [statement], names)
            for name, value in names.items():
                if isinstance(value, kinds):
                    return name, value
    file = "The notebook" if isinstance(source, dict) else Path(source).name
    raise BadFileError(
        f'{file} makes no lesson or quiz with a name. Add a cell with lesson = Lesson("Title", '
        '[...]), or quiz = Quiz("Title", [...]).'
    )


def page_notebook(source: int | str, title: str, teacher: bool = False) -> Notebook:
    """A notebook whose one cell shows the page of this lesson, or of the notebook at this path."""
    arguments = f"{source!r}, teacher=True" if teacher else repr(source)
    return widget_notebook(title, "guided_page", arguments)


def widget_notebook(title: str, function: str, arguments: str) -> Notebook:
    """A notebook whose one cell calls a function of `monolab.course`."""
    cell = code_cell(f"from monolab.course import {function}\n\n{function}({arguments})")
    metadata = {"kernelspec": _KERNEL, "title": title}
    cells = [cell | {"id": "page"}]
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
