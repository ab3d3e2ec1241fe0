"""The lessons that a site has, opened in a worker and kept there."""

import contextlib
import tempfile
from collections.abc import Callable
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from monolab.classwork.publishing.notebooks import bundled_notebook, title_of
from monolab.classwork.publishing.published import page_cells
from monolab.classwork.publishing.steps import Step, steps_of
from monolab.course.guided import page_subject
from monolab.course.lesson import Lesson
from monolab.course.lessons import open_lesson
from monolab.errors import MonolabError, UnknownNameError
from monolab.site.contents import lesson_numbers, page_folder
from monolab.site.record import MARKER, is_site, read_record, restore

F = TypeVar("F", bound=Callable[..., Any])


def per_build(function: F) -> F:
    """Remember what `function(site, ...)` gives, until the site is built again."""
    remembered = lru_cache(maxsize=100)(lambda built, *arguments: function(*arguments))

    @wraps(function)
    def current(site: Path, *more: object) -> Any:
        built = (site / MARKER).stat().st_mtime_ns if is_site(site) else 0
        return remembered(built, site, *more)

    return cast(F, current)


class Shelved(NamedTuple):
    """A lesson, its notebook, and what the site calls it."""

    lesson: Lesson
    notebook: Path
    title: str


class Taught(NamedTuple):
    """A lesson as its page has it. The teacher's own cells run in `home`, among their files."""

    lesson: Lesson
    steps: list[Step]
    home: Path


@per_build
def lessons_on(site: Path) -> dict[str, Shelved]:
    """By the folders of their pages."""
    found = {}
    for lesson in map(open_lesson, lesson_numbers(read_record(site).choices.lessons)):
        path, title = bundled_notebook(lesson.notebook), f"{lesson.number}. {lesson.title}"
        found[f"lesson-{lesson.number}"] = Shelved(lesson, path, title)
    for path in own_notebooks(site):
        with contextlib.chdir(path.parent), contextlib.suppress(MonolabError):  # It has no page.
            if isinstance(own := page_subject(path), Lesson):
                title = title_of(page_cells(path)) or path.stem
                found[page_folder("lesson", path)] = Shelved(own, path, title)
    return found


@per_build
def own_notebooks(site: Path) -> tuple[Path, ...]:
    """Copies of the teacher's notebooks, as students get them."""
    record = read_record(site)
    names = [name.casefold() for name in record.added if name.lower().endswith(".ipynb")]
    copies = restore(site, record, Path(_scratch(site).name)) if names else {}
    return tuple(copies[name] for name in names if name in copies)


@per_build
def _scratch(site: Path) -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="monolab-")


@per_build
def taught(site: Path, page: str) -> Taught:
    """The lesson whose page is in this folder of the site."""
    if page not in lessons_on(site):
        raise UnknownNameError("The site has no such lesson.")
    lesson, path, _ = lessons_on(site)[page]
    return Taught(lesson, steps_of(page_cells(path), lesson), path.parent)
