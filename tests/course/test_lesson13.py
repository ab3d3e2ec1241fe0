import re
from fractions import Fraction

import nbformat
import pytest
import sympy

import monolab as ml
from monolab.course.lessons.l13_fairer_game import questions as lesson13
from tests.course.answers import answers, fresh
from tests.refresh_notebooks import NOTEBOOKS

ANSWERS = answers(13)


def test_the_answers_by_hand():
    from scipy.stats import binom

    by_hand = {"starter": "More than a half", "coin": "2/3", "lot": "16/33", "games": "10000"}
    assert {key: str(ANSWERS[key]) for key in by_hand} == by_hand
    assert Fraction(6, 11) == lesson13.ADA
    assert ANSWERS["margin"] == Fraction(48, 1000)
    assert float(ANSWERS["luck"]) == pytest.approx(2 * binom.sf(54, 100, 0.5))
    q = sympy.Symbol("q")
    assert sympy.cancel(ANSWERS["handicap"] - q / (1 - q)) == 0


def test_the_races_approach_the_exact_chance():
    view = fresh(13).play()
    view.dice.seed(1)
    for _ in range(20):
        view.buttons[-1].click()
    assert view.state.wins[0] / 20_000 == pytest.approx(6 / 11, abs=0.012)


def test_the_chart_of_seats_reports_each_rate_and_interval():
    result = ml.tournament([ml.Bot(), ml.Bot()], games=10, rounds=5, seed=1, progress=False)
    chart = fresh(13).seats(result)
    for seat in result.by_seat:
        assert f"{seat.rate:.1%} ({100 * seat.low:.1f} to {100 * seat.high:.1f})" in chart.alt


def test_each_project_runs_from_one_cell_so_that_no_edit_is_left_out():
    cells = nbformat.read(NOTEBOOKS / "13-fairer-game.ipynb", as_version=4).cells
    projects = [cell.source for cell in cells if "ml.tournament(" in cell.source]
    assert len(projects) == 5
    for source in projects:
        names = {"ml": ml, "lesson": fresh(13), "display": lambda *_: None}
        exec(re.sub(r"games ?= ?[14]00\b", "games=4", source), names)


def test_a_mistake_in_a_project_names_its_place():
    with pytest.raises(ml.BadFileError, match=r"Your board.*line 2"):
        fresh(13).board('name = "Mine"\ndice = [4 4]')
    with pytest.raises(ml.BadValueError, match="tournament"):
        fresh(13).seats([0.5, 0.5])
