from fractions import Fraction

import pytest
import sympy
from scipy.stats import binom

import monolab as ml
from monolab.course import open_lesson
from monolab.course.lessons.l13_fairer_game import lesson as lesson13

ANSWERS = {question.key: question.answer for question in lesson13.QUESTIONS}


def test_the_answers_by_hand():
    by_hand = {"starter": "More than a half", "coin": "2/3", "lot": "16/33", "games": "10000"}
    assert {key: str(ANSWERS[key]) for key in by_hand} == by_hand
    assert Fraction(6, 11) == lesson13.ADA
    assert ANSWERS["margin"] == Fraction(48, 1000)
    assert float(ANSWERS["luck"]) == pytest.approx(2 * binom.sf(54, 100, 0.5))
    assert sympy.cancel(ANSWERS["handicap"] - lesson13.q / (1 - lesson13.q)) == 0


def test_the_races_approach_the_exact_chance():
    view = open_lesson(13).play()
    view.dice.seed(1)
    for _ in range(20):
        view.buttons[-1].click()
    assert view.wins["Ada"] / 20_000 == pytest.approx(6 / 11, abs=0.012)


def test_a_mistake_in_a_project_names_its_place():
    with pytest.raises(ml.BadFileError, match=r"Your board.*line 2"):
        open_lesson(13).board('name = "Mine"\ndice = [4 4]')
    with pytest.raises(ml.BadValueError, match="tournament"):
        open_lesson(13).seats([0.5, 0.5])
