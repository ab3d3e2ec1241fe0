"""Guided pages by number or by notebook, and the one-cell notebook that shows one."""

from pathlib import Path
from typing import Any

from IPython import get_ipython

from monolab._files import FilePath
from monolab.classwork.publishing.editions import code_cell
from monolab.classwork.publishing.notebooks import Notebook, cells_of, read_notebook
from monolab.classwork.publishing.running import Names
from monolab.classwork.publishing.steps import page_statements
from monolab.course.lesson import Lesson
from monolab.course.lessons import open_lesson
from monolab.errors import BadFileError
from monolab.widgets.lesson.outputs import shown_by
from monolab.widgets.lesson.page import Page

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def guided_page(source: int | FilePath | Notebook, *, teacher: bool = False) -> Page:
    """A guided page that fills the window: of a lesson's number, or of a teacher's notebook."""
    if isinstance(source, int):
        page = open_lesson(source).page(teacher=teacher)
    else:
        page = lesson_in(source).page(source, teacher=teacher)
    return page.add_class("ml-window")


def lesson_in(source: FilePath | Notebook) -> Lesson:
    """The lesson that a notebook makes or opens. Its code is run as far as that."""
    return made_in(source, (Lesson,))


def made_in(source: FilePath | Notebook, kinds: tuple[type, ...]) -> Any:
    """The first thing of one of these kinds that a notebook's code makes."""
    names: Names = {"__name__": "__main__", "get_ipython": get_ipython, "display": lambda *_: None}
    for cell in cells_of(read_notebook(source)):
        for statement in page_statements(cell):
            shown_by(cell.source, [statement], names)
            for value in names.values():
                if isinstance(value, kinds):
                    return value
    name = "The notebook" if isinstance(source, dict) else Path(source).name
    raise BadFileError(f'{name} makes no lesson. Add a cell with lesson = Lesson("Title", [...]).')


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
