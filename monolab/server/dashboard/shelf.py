"""The lessons that a site has, opened in a worker and kept there."""

import contextlib
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from monolab.classwork.publishing.notebooks import bundled_notebook
from monolab.classwork.publishing.published import page_cells
from monolab.classwork.publishing.steps import Step, steps_of
from monolab.course.guided import page_subject
from monolab.course.lesson import Lesson
from monolab.course.lessons import open_lesson
from monolab.errors import MonolabError, UnknownNameError
from monolab.site.contents import lesson_numbers, page_folder
from monolab.site.record import read_record, restore


class Taught(NamedTuple):
    """A lesson as its page has it. The teacher's own cells run in `home`, among their files."""

    lesson: Lesson
    steps: list[Step]
    home: Path


@cache
def lessons_on(site: Path) -> dict[str, tuple[Lesson, Path]]:
    """Each lesson and its notebook, by the folder of its page."""
    lessons = map(open_lesson, lesson_numbers(read_record(site).choices.lessons))
    found = {f"lesson-{each.number}": (each, bundled_notebook(each.notebook)) for each in lessons}
    for path in own_notebooks(site):
        with contextlib.chdir(path.parent), contextlib.suppress(MonolabError):  # It has no page.
            if isinstance(lesson := page_subject(path), Lesson):
                found[page_folder("lesson", path)] = lesson, path
    return found


@cache
def own_notebooks(site: Path) -> list[Path]:
    """Copies of the teacher's notebooks, as students get them."""
    record = read_record(site)
    names = [name.casefold() for name in record.added if name.lower().endswith(".ipynb")]
    copies = restore(site, record, Path(_scratch(site).name)) if names else {}
    return [copies[name] for name in names if name in copies]


@cache
def _scratch(site: Path) -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="monolab-")


@cache
def taught(site: Path, page: str) -> Taught:
    """The lesson whose page is in this folder of the site."""
    if page not in lessons_on(site):
        raise UnknownNameError("The site has no such lesson.")
    lesson, path = lessons_on(site)[page]
    return Taught(lesson, steps_of(page_cells(path), lesson), path.parent)
