"""Lessons in a real JupyterLab. nbval runs them all, and MONOLAB_ALL_LESSONS=1 does so here."""

import os

import nbformat
import pytest

from monolab.course import lessons
from tests.refresh_notebooks import NOTEBOOKS

LESSONS = lessons.numbers() if os.environ.get("MONOLAB_ALL_LESSONS") else [15]


def path_of(number):
    (path,) = NOTEBOOKS.glob(f"{number:02}-*.ipynb")
    return path


def run(open_in_lab, number):
    """A tab in which the lesson has run, down to its Hand in button."""
    tab = open_in_lab(path_of(number))
    tab.run_all()
    tab.start_as("Ada")
    tab.until(lambda: tab.page.get_by_text("So far").count(), "the last widget")
    return tab


@pytest.mark.parametrize("number", LESSONS, ids="lesson{:02}".format)
def test_lesson_runs_with_no_error_and_no_blank_canvas(open_in_lab, number):
    tab = run(open_in_lab, number)
    cells = nbformat.read(path_of(number), as_version=4).cells
    code = "".join(cell.source for cell in cells if "outputs" in cell)
    hinted = [exercise for exercise in lessons.open_lesson(number).exercises if exercise.hints]
    asked = sum(code.count(f'lesson.exercise("{exercise.key}")') for exercise in hinted)
    hints = tab.page.get_by_role("button", name="Hint 1 of")
    tab.until(lambda: hints.count() == asked, "every exercise")
    for n in range(tab.page.locator(".ml-canvas canvas").count()):
        tab.wait_painted(n, pixels=2000)
    assert not tab.errors()
    assert not tab.page.locator("mjx-merror, [data-mjx-error]").count(), "Some LaTeX is broken."


ACTIVITIES = [
    "from monolab.course import open_lesson",
    "open_lesson(1).grid()",
    "open_lesson(10).play()",
    "open_lesson(11).play()",
    "open_lesson(11).exercise('table')",
    "open_lesson(3).given()",
    "open_lesson(6).spread()",
    "open_lesson(5).link()",
    "open_lesson(1).roll()",
]


def test_activities_work_by_keyboard_alone_and_have_no_serious_fault(open_in_lab):
    tab = open_in_lab(ACTIVITIES)
    tab.run_all()
    tab.start_as("Ada")
    keys = tab.page.keyboard

    def shows(text):
        tab.until(lambda: tab.page.get_by_text(text).count(), text)

    def has_focus(name):
        tab.until(lambda: tab.focused() == name, f"focus on {name}")

    shows("The token is on Go.")
    tab.button("total 4").focus()
    for outcome in ("1+3", "2+2", "3+1"):
        tab.tab_to(outcome)
        keys.press("Space")
    shows("That is all of them")

    tab.tab_to("Call: play +2")
    keys.press("Enter")
    has_focus("Next threat")
    keys.press("Enter")
    has_focus("Call: play +2")

    tab.tab_to("Holds a −2, Threatens")
    keys.type("522")
    for cell in ("0", "820", "820", "1640", "1342", "820"):
        keys.press("Tab")
        keys.type(cell)
    keys.press("Enter")
    shows("The table is complete.")

    tab.tab_to("Swap A and B")
    keys.press("Enter")
    shows("P(total 4 | doubles)")
    tab.tab_to("One more roll")
    keys.press("Tab")
    keys.press("ArrowRight")
    shows("Most likely: Pennsylvania Railroad")
    tab.tab_to("Add a state")
    tab.tab_to("From Go")
    for way in ("Right", "Up", "Right", "Right"):
        keys.press(f"Arrow{way}")
    keys.press("Space")
    shows("A column holds the arrows")
    tab.tab_to("Roll 10 times")
    keys.press("Enter")
    shows("Roll 10:")
    for dark in (False, True):
        tab.set_theme(dark=dark)
        assert not tab.accessibility_faults()
