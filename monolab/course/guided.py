"""Guided pages by number or by notebook, and the one-cell notebook that shows one."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from monolab._files import FilePath
from monolab.classwork.publishing.editions import code_cell
from monolab.classwork.publishing.notebooks import Cell, Notebook, cells_of, read_notebook
from monolab.classwork.publishing.published import page_cells, runnable, students_cells
from monolab.classwork.publishing.steps import page_statements
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.course.ahead import WorkAhead, spare_flint
from monolab.course.lesson import Lesson
from monolab.course.lessons import numbers, open_lesson
from monolab.errors import BadFileError
from monolab.widgets.base import Panel
from monolab.widgets.lesson.outputs import fresh_names, shown_by
from monolab.widgets.lesson.page import Page
from monolab.widgets.lesson.quiz_page import QuizPage

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def guided_page(source: int | FilePath | Notebook, *, teacher: bool = False) -> Page | QuizPage:
    """A page with no code: of a lesson's number, or of a teacher's notebook of a lesson or quiz."""
    if isinstance(source, int):
        return _course_page(source, teacher)
    cells = students_cells(page_cells(source))
    name, made = _first_made(source, cells, _subject_of(cells))
    if isinstance(made, Lesson):
        return made.page(source, teacher=teacher).add_class("ml-window")
    title = f"# {made.title}"  # The quiz shows its own.
    cells = [c for c in cells if "notebook-only" not in c.tags and c.source.strip() != title]
    is_started = any(call for cell in cells for call in cell.calls("start"))
    return QuizPage(cells if is_started else [*cells, Cell("code", f"{name}.start()")])


def _course_page(number: int, teacher: bool) -> Page:
    in_a_browser = sys.platform == "emscripten"  # Elsewhere imports are quick.
    if in_a_browser:
        spare_flint(number)
    lesson = open_lesson(number)
    page = lesson.page(teacher=teacher)
    if in_a_browser:
        WorkAhead(lesson, page)
    page.offer("How Monopoly works", _primer)
    return page.add_class("ml-window")


def _primer() -> Panel:
    from monolab.course.primer import Primer  # Only a student who asks for it waits for the game.

    return Primer()


def linked_page(number: int, address: str, teacher: bool = False) -> Page:
    """A lesson's page, whose last step links to the next lesson at this address."""
    page = _course_page(number, teacher)
    if number + 1 in numbers():
        page.lead_to(address)
    return page


def served_page(number: int, teacher: bool = False) -> Page:
    """What `monolab lesson` shows: this lesson, or a later one that the address asks for."""
    asked = parse_qs(os.environ.get("QUERY_STRING", "")).get("lesson", [""])[0]
    number = next((n for n in numbers() if str(n) == asked and n > number), number)
    return linked_page(number, f"?lesson={number + 1}", teacher)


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
    if isinstance(source, int):
        return widget_notebook(title, "served_page", arguments, "monolab.course.guided")
    return widget_notebook(title, "guided_page", arguments)


def widget_notebook(
    title: str, function: str, arguments: str, module: str = "monolab.course"
) -> Notebook:
    """A notebook whose one cell calls a function of this module."""
    cell = code_cell(f"from {module} import {function}\n\n{function}({arguments})")
    metadata = {"kernelspec": _KERNEL, "title": title}
    cells = [cell | {"id": "page"}]
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
