import re

import pytest
import sympy

from monolab import Chain
from monolab.course.activities.tiny_board import ROWS
from monolab.course.lessons.l06_busiest_space import crowd
from monolab.course.lessons.l06_busiest_space import questions as lesson06
from monolab.course.lessons.l06_busiest_space.spreading import chances_after, long_run
from tests.course.answers import answers, fresh, questions

ANSWERS, ODDS = answers(6), long_run()


def test_the_answers_by_hand():
    by_hand = {"step": "9/32", "jail": "9/22", "visits": "125/4", "two_states": "1/9"}
    assert {key: str(ANSWERS[key]) for key in by_hand} == by_hand
    a, b, j = sympy.symbols("a b j")
    assert sympy.cancel(ANSWERS["formula"] - a / (a + b)) == 0
    assert (ANSWERS["park"], ANSWERS["go"]) == (2 * j / 3, 7 * j / 9)
    assert ANSWERS["street"] == "Illinois Avenue"
    assert "almost the same" in ANSWERS["start"]


@pytest.mark.parametrize("typed", ["2j/3", "k = 2j/3", "k = (2/3)j", "2/3 × j"])
def test_an_equation_may_be_typed_as_it_is_written(typed):
    assert questions(6)["park"].mark(typed).correct


def test_the_notebooks_matrix_is_the_tiny_boards():
    assert Chain(ROWS).matrix == sympy.Matrix([[1, 0, 3], [2, 1, 1], [1, 2, 1]]) / 4


def test_every_published_figure_is_within_the_stated_gap():
    for name, published in lesson06.COLLINS.items():
        assert abs(100 * ODDS[name] - published) < 0.0001


def test_the_chances_add_up_and_settle_on_the_long_run():
    assert {sum(chances_after("Go", rolls)) for rolls in (0, 1, 7)} == {1}
    late = [float(chance) for chance in chances_after("Free Parking", 50)]
    assert late == pytest.approx(ODDS.floats, abs=1e-4)


def test_the_map_follows_its_controls():
    spread = fresh(6).spread()
    says = spread.view.says
    spread.more.click()
    assert "2 rolls from Go" in says.value
    spread.rolls.value, spread.start.value = 0, "Free Parking"
    assert "Free Parking</b>, 100.00%" in says.value
    spread.rolls.value = 50
    spread.more.click()
    assert "In Jail" in says.value and spread.rolls.value == 50 and spread.error is None


def test_the_map_names_every_space_that_ties_and_the_biggest_change():
    spread = fresh(6).spread()
    view = spread.view
    assert "Oriental Avenue</b> and <b>Vermont Avenue</b>, 13.89% each" in view.says.value
    assert "Go went from 100.00% to 1.22%" in view.summary.value
    spread.rolls.value = 50
    assert "hardly changed" in view.summary.value and "each" not in view.says.value


def test_a_simulation_names_every_street_that_ties():
    assert crowd.busiest_streets([0] * 37 + [5, 9, 5, 9]) == [37, 39]
    assert "1,000 simulated rolls" in [*crowd.long_game(1000)][-1][1].says


def test_the_students_tokens_settle_near_the_exact_chances():
    lesson = fresh(6)
    play = lesson.release()
    for _ in range(5):
        play.buttons[1].click()
    shares = [count / crowd.TOKENS for count in crowd.by_part(play.walk.crowds)]
    assert shares == pytest.approx([*map(float, ANSWERS["sides"])], abs=0.09)
    assert "400 tokens, after 50 rolls each" in lesson.your_tokens().chart.chart.alt


def test_the_left_and_the_top_are_the_busiest_sides():
    bottom, left, top, right, jailed = ANSWERS["sides"]
    assert min(left, top) > max(bottom, right) and bottom + left + top + right + jailed == 1


def test_a_player_who_stays_in_jail_is_set_beside_the_published_figures():
    assert re.search(r"In Jail +9\.3855\d+% +3\.9499% +\+5\.43", repr(fresh(6).published("stay")))
