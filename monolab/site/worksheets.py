"""The lessons' worksheets, as pages of the site. Their keys are no part of it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from monolab.classwork.publishing.printing import index_page, worksheet_page
from monolab.course.lessons import open_lesson

FOLDER = "worksheets"


def write_worksheets(site: Path, lessons: Sequence[int]) -> None:
    """Write one for each of these lessons, and a list of them."""
    if not lessons:
        return
    (site / FOLDER).mkdir()
    titles = {f"lesson-{n}.html": f"{n}. {open_lesson(n).title}" for n in lessons}
    (site / FOLDER / "index.html").write_text(index_page("Worksheets", titles), "utf-8")
    for name, number in zip(titles, lessons, strict=True):
        (site / FOLDER / name).write_text(_worksheet(number), "utf-8")


@cache
def _worksheet(number: int) -> str:
    lesson = open_lesson(number)
    return worksheet_page(lesson, lesson.worksheet)
