"""`monolab lesson`: one lesson as a guided page with no code on it, served by Voilà."""

import argparse
from pathlib import Path

from monolab._files import write_text
from monolab.cli.notebooks import made_folder
from monolab.cli.serving import add_page_options, serve_page
from monolab.errors import BadValueError

SUMMARY = "work through a lesson in a browser, with no code"


def add_options(lesson: argparse.ArgumentParser) -> None:
    lesson.add_argument("lesson", help="the lesson's number, or a notebook of your own")
    add_page_options(lesson)
    lesson.add_argument(
        "--teacher", action="store_true", help="add the teacher's boxes for the class codes"
    )


def run(options: argparse.Namespace) -> None:
    from monolab.classwork.publishing.notebooks import (
        cells_of,
        notebook_json,
        read_notebook,
        title_of,
    )
    from monolab.course.guided import page_notebook
    from monolab.course.lessons import open_lesson
    from monolab.course.rehearsal import rehearse_page

    if options.lesson.isdecimal() and len(options.lesson) < 10:
        lesson = open_lesson(int(options.lesson))
        lesson.refuse_if_it_needs_code()
        name, notebook = (
            lesson.notebook,
            page_notebook(lesson.number, lesson.title, options.teacher),
        )
    elif options.lesson.lower().endswith(".ipynb"):
        path = Path(options.lesson).expanduser().resolve()
        rehearse_page(path)
        title = title_of(cells_of(read_notebook(path))) or path.stem
        name, notebook = path.stem, page_notebook(str(path), title, options.teacher)
        first = notebook["cells"][0]  # Its code may read files that lie beside it.
        first["source"] = f"import os\n\nos.chdir({str(path.parent)!r})\n{first['source']}"
    else:
        raise BadValueError(
            "Give a lesson's number or a notebook, as in: monolab lesson 1, or: monolab lesson "
            "mine.ipynb"
        )
    ending = "teacher-page" if options.teacher else "page"
    page = made_folder(Path(options.folder) / "pages") / f"{name}-{ending}.ipynb"
    write_text(page, notebook_json(notebook))
    serve_page(page, options)
