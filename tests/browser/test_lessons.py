"""Every lesson, in a real JupyterLab."""

import nbformat
import pytest

from monolab.course import lessons
from tests.refresh_notebooks import NOTEBOOKS


def path_of(number):
    (path,) = NOTEBOOKS.glob(f"{number:02}-*.ipynb")
    return path


def run(open_in_lab, number):
    """A tab in which the lesson has run, down to its class code."""
    tab = open_in_lab(path_of(number))
    tab.run_all()
    tab.until(lambda: tab.page.get_by_text("Your class code.").count(), "the last widget")
    return tab


@pytest.mark.parametrize("number", lessons.numbers(), ids="lesson{:02}".format)
def test_lesson_runs_with_no_error_and_no_blank_canvas(open_in_lab, number):
    tab = run(open_in_lab, number)
    cells = nbformat.read(path_of(number), as_version=4).cells
    asked = sum(cell.source.count("lesson.exercise(") for cell in cells if "outputs" in cell)
    hints = tab.page.get_by_role("button", name="Hint 1 of")
    tab.until(lambda: hints.count() == asked, "every exercise")
    for n in range(tab.page.locator(".ml-canvas canvas").count()):
        tab.wait_painted(n, pixels=2000)
    assert not tab.errors()
    assert not tab.page.locator("mjx-merror, [data-mjx-error]").count(), "Some LaTeX is broken."
