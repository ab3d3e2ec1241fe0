"""Lesson 4 against every run of tries, listed. A try is a number from 0 to 5, and 0 is doubles."""

from fractions import Fraction as F
from itertools import product

from tests.course.answers import answers, questions


def mean(tries, measure):
    return F(sum(map(measure, product(range(6), repeat=tries))), 6**tries)


def test_the_answers_by_counting():
    from scipy.stats import geom

    found = answers(4)
    formula = found.pop("formula")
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
