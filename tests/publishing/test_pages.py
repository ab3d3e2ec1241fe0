"""Guided pages, worked from Python."""

import ast
import os
import re
import subprocess
import sys

import nbformat
import pytest

import monolab as ml
from monolab.classwork.markup import as_text, cell_html
from monolab.classwork.publishing.notebooks import bundled_notebook, cells_of, read_notebook
from monolab.classwork.publishing.steps import steps_of
from monolab.classwork.work.answers import ROLLS
from monolab.cli import main
from monolab.course import Lesson, Typed, guided_page, lessons, open_lesson
from monolab.widgets.lesson.controls import Controlled
from monolab.widgets.lesson.outputs import shown_by
from monolab.widgets.lesson.questions import ExerciseView, PredictionView
from monolab.widgets.lesson.slow import SlowView
from monolab.widgets.quiz.taking import QuizView
from tests.course.answers import commit_all
from tests.publishing.notebooks import (
    CASES,
    COINS,
    DICE,
    code,
    every_step,
    first,
    notebook,
    parts,
    text,
    words,
)
from tests.widgets.pages import Page

WITH_PAGES = [number for number in lessons.numbers() if not open_lesson(number).needs_code]


def commit(page, guess):
    view = first(PredictionView, page.body)
    view.answer.value = guess
    view.commit.click()
    assert not view.error


def test_a_teachers_notebook_is_a_page_and_nothing_past_a_prediction_shows():
    page = guided_page(COINS)
    assert "Toss three." in words(page) and "Run each cell" not in words(page)
    page.go(5)
    assert page.step == 1 and page.next.disabled
    commit(page, "3 heads")
    page.next.click()
    assert "Try more coins." in words(page) and "Outcomes: 8" in words(page)
    first(Controlled, page).boxes["coins"].value = "1"
    assert "Outcomes: 1024" in words(page) and "print" not in words(page)
    page.go(5)
    assert "finish exercise 1" in words(page) and "HTH" not in words(page)
    page.back.click()
    first(ExerciseView, page).answer.enter("3/8")
    page.next.click()
    assert "HTH" in words(page) and "three ways" in words(page)
    page.go(99)
    assert "right first time" in words(page) and "Your work" in words(page)


def test_only_the_teachers_page_has_the_teachers_cells():
    assert guided_page(COINS).teacher.layout.display == "none"
    page = guided_page(COINS, teacher=True)
    page.teacher.click()
    assert "slow ones" in words(page) and "No answers yet" in words(page)


def test_the_next_student_gets_the_first_step_and_none_of_the_last_ones_screens():
    page = (tab := Page()).open(guided_page(COINS))
    page.go(1)
    commit(page, "3 heads")
    page.go(4)
    first(ExerciseView, page).answer.enter("3/8")
    tab.sit(tab.computer.enrol("Ben"))
    assert page.step == 0 and page.route.furthest == 1
    page.go(1)
    commit(page, "2 heads")
    page.go(4)
    assert "3/8" not in words(page)


def test_a_chart_of_the_students_rolls_follows_them_when_they_go_back_and_change_them():
    lesson = type(open_lesson(2))()
    commit_all(lesson)
    page = lesson.page()
    sources = ["".join(cell.source for cell in step.code) for step in page.steps]
    test = next(n for n, source in enumerate(sources) if "test_our_dice" in source)
    page.go(test)
    first(SlowView, page).result()
    assert "Enter your rolls" in words(page)
    page.go(0)
    lesson.work.revise("draft", ROLLS, "7 " * 40)
    page.go(test)
    chart = first(SlowView, page)
    assert "Your 40 rolls" in chart.result().alt
    page.go(0)
    page.go(test)
    assert first(SlowView, page) is chart


def at_the_end(number):
    lesson = type(open_lesson(number))()
    commit_all(lesson)
    page = lesson.page()
    page.go(99)
    return lesson, page


def test_the_last_step_says_that_the_lesson_is_over_and_what_is_left():
    lesson, page = at_the_end(3)
    for exercise in lesson.exercises[:7]:
        lesson.work.append("right", exercise.key, "1")
    assert re.search("end of the lesson.* finish exercises 8 and 9\\.", words(page.body))
    for exercise in lesson.exercises[7:9]:
        lesson.work.append("solution", exercise.key)
    assert "You have finished the lesson" in words(page.body)


@pytest.mark.parametrize("is_aside", [False, True])
def test_the_summary_lists_an_exercise_that_the_page_lacks_only_if_it_was_begun(is_aside):
    lesson, page = at_the_end(3)
    if is_aside:
        page.results.click()
    assert "Exercise 9" in words(page.body) and "Exercise 10" not in words(page.body)
    lesson.work.append("hint", lesson.exercises[9].key, "1")
    assert "Exercise 10" in words(page.body)


def test_an_answer_that_costs_no_try_is_still_a_start():
    lesson = Lesson("Thirds", [Typed(key="third", question="A third?", answer="1/3")])
    summary, view = lesson.finish().table, lesson.exercise("third")
    assert "not tried" in summary.value
    view.answer.enter("0.3")
    assert not lesson.answer("third").tries and "started, not finished" in summary.value
    view.hint.click()
    assert "solution seen" in summary.value and "not tried" not in summary.value


def with_cells(*cells):
    return nbformat.v4.new_notebook(cells=[*COINS.cells[:3], *cells])


def test_code_that_shows_nothing_waits_until_a_step_may_need_it():
    cells = ['lesson.exercise("two")', "lesson.slow = slow = 42", 'lesson.exercise("none")']
    page = guided_page(with_cells(*map(code, [*cells, "print(slow)"])))
    for step in 1, 2:
        page.go(step)
        assert not hasattr(page._lesson, "slow")
    page.go(3)
    assert "42" in words(page.body)


def test_the_teachers_cells_have_the_names_of_code_that_was_put_off():
    cells = code('lesson.exercise("two")'), code("slow = 42"), code("print(slow)", "teacher-only")
    page = guided_page(with_cells(*cells), teacher=True)
    page.go(1)
    page.teacher.click()
    assert "42" in words(page.body) and not page.error


@pytest.mark.parametrize(("line", "is_prose"), [("Go: <1%", True), ("Go   <1%", False)])
def test_printed_text_is_set_as_prose_unless_it_is_lined_up(line, is_prose):
    source = f"print({line!r})"
    (shown,) = shown_by(source, ast.parse(source).body, {})
    assert ("<pre" not in shown.value) == is_prose and "&lt;1%" in shown.value


def test_a_picture_beside_the_notebook_is_on_its_page(tmp_path):
    (tmp_path / "a die.png").write_bytes(b"PNG")
    cells = [text("![A die](a%20die.png)"), *COINS.cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "mine.ipynb")
    values = (getattr(part, "value", "") for part in parts(guided_page(tmp_path / "mine.ipynb")))
    assert any('<img src="data:image/png;base64,UE5H" alt="A die"' in value for value in values)


def test_a_cell_with_lesson_page_stands_for_every_question():
    page = guided_page(CASES / "lesson-page.ipynb")
    assert [key for step in page.steps for key in step.keys("exercise")] == ["two", "due", "why"]
    page.go(99)
    assert "go back and finish exercises 1, 2 and 3" in words(page)


@pytest.mark.parametrize("cells", [[], ["lesson.exercise('a')", "lesson.page()"]])
def test_a_question_is_asked_once(cells):
    assert every_step(guided_page(notebook(DICE, *map(code, cells)))).count("One six?") == 1


def test_a_notebook_with_a_quiz_shows_the_quiz():
    source = read_notebook(CASES / "own-quiz.ipynb")
    for cells in source["cells"], source["cells"][:-1]:
        page = guided_page({"cells": cells})
        assert len([part for part in parts(page) if isinstance(part, QuizView)]) == 1


def test_a_step_that_fails_says_so_at_every_visit():
    page = guided_page(notebook(DICE, code("lesson.exercise('typo')")))
    for _ in range(2):
        page.next.click()
        assert "no exercise called 'typo'" in words(page)
        page.back.click()
        assert not page.error


def test_a_lesson_with_no_notebook_asks_its_questions():
    page = Lesson("Dice", [Typed(key="eight", question="Eight?", answer="5/36")]).page()
    page.next.click()
    assert "Eight?" in words(page) and len(page.steps) == 3


@pytest.mark.parametrize("number", WITH_PAGES)
def test_a_page_asks_every_question_and_says_nothing_of_code(number):
    lesson = open_lesson(number)
    steps = steps_of(cells_of(read_notebook(bundled_notebook(lesson.notebook))), lesson)
    asked = [key for step in steps for key in step.keys("predict", "exercise")]
    assert asked == [q.key for q in lesson.questions if not hasattr(q, "model")]
    prose = " ".join(cell.source for step in steps for cell in (*step.text, *step.notes))
    assert not re.findall(r"Python|Shift \+|`\w+[=(]|\.ipynb|\b(?:this|the|next) cell\b", prose)
    assert "\\$" not in as_text(cell_html(prose))


@pytest.mark.parametrize(
    "number", WITH_PAGES if os.environ.get("MONOLAB_ALL_LESSONS") else [1, 2, 3, 4]
)
def test_every_step_of_a_page_shows(number):
    lesson = type(open_lesson(number))()
    commit_all(lesson)
    for exercise in lesson.exercises:
        lesson.work.append("solution", exercise.key)
    page = lesson.page()
    for step in range(len(page.steps)):
        page.go(step)
        assert not page.error and len(words(page.body)) > 50
        assert "would give an answer away" not in words(page.body)


@pytest.mark.parametrize(
    ("lesson", "advice"),
    [("99", "no lesson 99"), ("one", "number or a notebook"), ("no.ipynb", "does not exist")],
)
def test_the_command_refuses_what_it_cannot_serve(lesson, advice, capsys):
    assert main(["lesson", lesson]) == 2 and advice in capsys.readouterr().err


def test_a_notebook_with_no_lesson_and_a_lesson_that_needs_its_code_have_no_page(monkeypatch):
    with pytest.raises(ml.BadFileError, match="makes no lesson"):
        guided_page(nbformat.v4.new_notebook())
    monkeypatch.setattr(type(open_lesson(1)), "needs_code", True)
    with pytest.raises(ml.BadValueError, match="monolab lab"):
        guided_page(1)


FIRST_QUESTION = """
import sys
from monolab.classwork.work.answers import ROLLS
from tests.course.answers import commit_all
from tests.widgets.pages import Page
from monolab.course import guided_page
page = guided_page(1)
page.next.click()
assert page.steps[page.step].keys("predict") and not page.error
heavy = {"sympy", "networkx", "scipy", "vl_convert", "numpy", "charset_normalizer"}
print(heavy & sys.modules.keys())
"""


def test_lesson_1_reaches_its_first_question_with_no_heavy_import():
    run = subprocess.run([sys.executable, "-c", FIRST_QUESTION], capture_output=True, text=True)
    assert run.stdout == "set()\n", run.stderr[-2000:]
