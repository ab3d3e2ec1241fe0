from fractions import Fraction

import pytest
import sympy

import monolab as ml
from monolab.course.lessons.l09_reshaping_the_board import questions as lesson09
from monolab.course.lessons.l09_reshaping_the_board.reshaping import market_share, p
from tests.course.answers import answers, finish_game, fresh, questions

ANSWERS = answers(9)


def test_the_answers_by_hand():
    by_hand = {"one_move": "5/8", "half": "3/5", "knock_on": "-1/12", "avoid_slope": "-2/9"}
    assert {key: str(ANSWERS[key]) for key in by_hand} == by_hand
    assert ANSWERS["estimate"] == sympy.Rational("0.1143")
    assert sympy.cancel(ANSWERS["avoid"] - (1 - p) / (3 - p)) == 0
    assert sympy.cancel(market_share() - (1 + p) / (3 - p)) == 0
    assert (ANSWERS["yellow"], ANSWERS["sum"]) == ("More often", "Exactly 0")


def test_the_estimate_may_come_from_the_question_or_from_the_printed_series():
    mark = questions(9)["estimate"].mark
    assert all(mark(typed).correct for typed in ("0.1143", "0.11437", "0.1144", "11.4%"))
    assert not any(mark(typed).correct for typed in ("0.0262", "0.116"))


@pytest.mark.parametrize("supply", [Fraction(1, 7), Fraction(1, 2), Fraction(9, 10)])
def test_the_tiny_formula_agrees_with_a_chain_of_all_three_spaces(supply):
    plain = (1 - supply) / 2
    chain = ml.Chain(
        {
            "Go": {"Lane": plain, "Market": plain + supply},
            "Lane": {"Go": plain, "Market": plain + supply},
            "Market": {"Go": plain, "Lane": plain, "Market": supply},
        }
    )
    assert chain.stationary()["Market"] == market_share().subs(p, supply)


def test_what_the_prose_says_of_the_real_board():
    change = lesson09.full()
    assert change.direct["yellow"] == 0 == change.after["Free Parking"]
    assert change.knock_on["orange"] < 0 and change["In Jail"] < 0
    assert set(change.knock_on.ranked()[:2]) == {"Atlantic Avenue", "B&O Railroad"}


def test_the_map_follows_its_controls():
    view = fresh(9).supply_map()
    view.supply.value = Fraction(1)
    view.worker.wait()
    assert "21.11%" in view.view.says.value
    view.group.value, view.supply.value = "railroad", Fraction(0)
    view.worker.wait()
    assert view.view.says.value.count("11.38%") == 2 and view.error is None


def test_the_simulation_marks_the_students_game_once_it_is_over():
    lesson = fresh(9)
    assert "Your game" not in lesson.simulate(rolls=80).result().html()
    finish_game(lesson)
    assert "Your game" in lesson.simulate(rolls=80).result().html()


def test_the_slope_from_one_tiny_step_is_the_formulas():
    assert abs(lesson09.orange_slope() - lesson09.full().slope["orange"]) < 1e-12


def test_oranges_slope_is_that_of_the_whole_formula():
    assert lesson09.orange_slope() == lesson09.full().slope["orange"]
