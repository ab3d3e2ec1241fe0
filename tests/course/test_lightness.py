"""A lesson imports only what its step needs, and its questions need no chart library or thread."""

import subprocess
import sys
from pathlib import Path

import pytest

from monolab.course import ahead

SCRIPT = """
import sys, threading

def refuse(_):
    raise RuntimeError("can't start new thread")

def loaded():
    return {"sympy", "networkx"} & sys.modules.keys()

threading.Thread.start = refuse
sys.modules.update(dict.fromkeys(["scipy", "PIL"]))

from monolab.course import Code, lessons, open_lesson
from monolab.widgets.base import FAULTS

for number in (1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 13, 14):
    lesson = open_lesson(number)
    lesson.start(), lesson.predict(lesson.predictions[0].key)
    assert not loaded(), f"The first question of lesson {number} imports {loaded()}."

open_lesson(7).exercise("one_street"), open_lesson(10).predict("one_card")
assert not loaded(), f"A question that quotes rounded odds imports {loaded()}."

lesson = open_lesson(1)
lesson.roll().buttons[0].click()
lesson.grid(), lesson.simulate(), lesson.board(), lesson.your_rolls()
lesson.after_the_cards().exact.index = 1
open_lesson(4).roll().buttons[2].click(), open_lesson(4).your_prisoners(), open_lesson(4).simulate()
assert lesson.exercises[1].mark("5/36").correct and not loaded()

for lesson in map(open_lesson, lessons.numbers()):
    for prediction in lesson.predictions:
        view = lesson.predict(prediction.key)
        bars = "1 " * len(getattr(prediction, "labels", ()))
        view.answer.value = prediction.options[0].key if prediction.options else bars or "1/2"
        view.commit.click()
        assert ("The numbers" if bars else "Answer:") in lesson.reveal(prediction.key).status.value
    for exercise in lesson.exercises:
        view = lesson.exercise(exercise.key)
        while not view.hint.disabled:
            view.hint.click()
        exercise.mark(exercise.model if isinstance(exercise, Code) else "1/2")
assert not FAULTS, FAULTS
"""
LARGE = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "vl_convert"]))
from monolab.widgets.base import FAULTS

def press_main_buttons(widget):
    if getattr(widget, "button_style", "") == "primary" and not widget.disabled:
        widget.click()
    if hasattr(widget, "try_out"):
        widget.try_out(0)
    for child in getattr(widget, "children", ()):
        press_main_buttons(child)

WORK
assert not FAULTS, FAULTS
print(*sorted({"flint", "networkx", "numpy", "sympy"} & sys.modules.keys()))
"""
WHOLE_LESSON = """
from tests.course.answers import commit_all, fresh, give_up_all

lesson = fresh(NUMBER)
commit_all(lesson), give_up_all(lesson)
page = lesson.page()
for step in range(len(page.steps)):
    page.go(step)
    assert not page.error, page.error
    press_main_buttons(page.body)
for exercise in lesson.exercises:
    if hasattr(exercise, "letters"):
        assert not exercise.mark("1/777").correct and exercise.answer_text
"""
GAME = """
import monolab as ml
from monolab.widgets.play import app
from tests.widgets.playing import press, press_main

app.DOUBLE_CLICK = 0
game = ml.play()
press(game, "Start the game")
for _ in range(12):
    press_main(game)
"""


def large_libraries(work):
    """Those that this code imports, in a Python of its own."""
    script = LARGE.replace("WORK", work)
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert not run.returncode, run.stderr[-3000:]
    return tuple(run.stdout.split())


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 14])
def test_the_site_fetches_ahead_just_what_a_light_lesson_imports(number):
    imported = large_libraries(WHOLE_LESSON.replace("NUMBER", str(number)))
    assert imported == ahead.large_libraries(number)


def test_a_game_with_a_bot_and_the_coach_imports_no_large_library(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.chdir(tmp_path)
    assert not large_libraries(GAME)


def test_first_questions_need_no_sympy_and_no_question_needs_scipy_or_threads():
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert not run.returncode, run.stderr[-3000:]
