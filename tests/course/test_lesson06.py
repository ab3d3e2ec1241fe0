import pytest
import sympy

from monolab.course import open_lesson
from monolab.course.lessons.l06_busiest_space import lesson as lesson06
from monolab.course.lessons.l06_busiest_space.spreading import ODDS, chances_after

ANSWERS = {question.key: question.answer for question in lesson06.QUESTIONS}


def test_the_answers_by_hand():
    by_hand = {"step": "9/32", "jail": "9/22", "visits": "125/4", "two_states": "1/9"}
    assert {key: str(ANSWERS[key]) for key in by_hand} == by_hand
    assert sympy.cancel(ANSWERS["formula"] - lesson06.a / (lesson06.a + lesson06.b)) == 0
    assert ANSWERS["street"] == "Illinois Avenue"
    assert "almost the same" in ANSWERS["start"]


def test_the_notebooks_matrix_is_the_tiny_boards():
    assert lesson06.CHAIN.matrix == sympy.Matrix([[1, 0, 3], [2, 1, 1], [1, 2, 1]]) / 4


def test_every_published_figure_is_within_the_stated_gap():
    for name, published in lesson06.COLLINS.items():
        assert abs(100 * ODDS[name] - published) < 0.0001


def test_the_chances_add_up_and_settle_on_the_long_run():
    assert {sum(chances_after("Go", rolls)) for rolls in (0, 1, 7)} == {1}
    late = [float(chance) for chance in chances_after("Free Parking", 50)]
    assert late == pytest.approx(ODDS.floats, abs=1e-4)


def test_the_map_follows_its_controls():
    view = open_lesson(6).spread()
    view.more.click()
    assert "2 rolls from Go" in view.canvas.frame.texts
    view.rolls.value, view.start.value = 0, "Free Parking"
    assert "Free Parking</b>, 100.00%" in view.status.value
    view.rolls.value = 50
    assert "In Jail" in view.status.value and view.more.disabled and view.error is None
