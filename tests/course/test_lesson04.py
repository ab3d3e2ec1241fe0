"""Lesson 4 against every run of tries, listed. A try is a number from 0 to 5, and 0 is doubles."""

from fractions import Fraction as F
from itertools import product

import pytest

from monolab.course.lessons.l04_out_of_jail.jail import ENDINGS
from monolab.course.lessons.l04_out_of_jail.prisoners import Stays
from tests.course.answers import answers, fresh, questions


def mean(tries, measure):
    return F(sum(map(measure, product(range(6), repeat=tries))), 6**tries)


def test_the_answers_by_counting():
    from scipy.stats import geom

    found = answers(4)
    formula = found.pop("formula")
    assert found.pop("tree") == {
        ("Miss",) * missed + (name,): chance
        for missed in range(3)
        for name, chance in (("Doubles", F(1, 6)), ("Miss", F(5, 6)))
    }
    assert found == {
        "escape": mean(3, lambda run: 0 in run),
        "likeliest": "The 1st",
        "second": mean(2, lambda run: run[0] != 0 and run[1] == 0),
        "three_tries": F(91, 216),
        "two_of_four": mean(4, lambda run: run.count(0) == 2),
        "ninety": geom.ppf(0.9, 1 / 6),
        "mean_rolls": mean(3, lambda run: run.index(0) + 1 if 0 in run else 3),
    }
    assert geom.pmf([1, 3, 6], 1 / 6).argmax() == 0
    assert all(formula.at({"n": F(k)}) == mean(k, lambda run: 0 in run) for k in range(1, 5))


def test_at_least_once_may_be_recursive_but_not_exactly_once():
    def recursive(p, tries):
        return p if tries == 1 else p + (1 - p) * recursive(p, tries - 1)

    mark = questions(4)["at_least_once"].mark
    assert mark(recursive).correct
    assert not mark(lambda p, tries: tries * p * (1 - p) ** (tries - 1)).correct
    assert not mark(lambda p, tries: 1 - (5 / 6) ** tries).correct


def test_prisoners_on_the_board_get_out_as_often_as_the_tree_says():
    stays = Stays(1)
    stays.roll(25_000)
    shares = [stays.endings[name] / stays.endings.total() for name in ENDINGS]
    assert shares == pytest.approx([36 / 216, 30 / 216, 25 / 216, 125 / 216], abs=0.012)


def test_a_later_step_charts_the_students_own_prisoners():
    lesson = fresh(4)
    play = lesson.roll()
    play.buttons[2].click()
    free = sum(red == blue for red, blue in (trip.dice for trip in play.walk.trips))
    said = f"{free} of {play.walk.endings.total()} rolled their way out"
    assert said in play.view.summary.value and said in lesson.your_prisoners().chart.chart.alt


def test_a_simulation_has_just_the_prisoners_that_were_asked_for():
    assert "137 simulated prisoners" in fresh(4).simulate(137).result().alt
