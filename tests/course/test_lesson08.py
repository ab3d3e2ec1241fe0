import itertools
from collections import Counter
from fractions import Fraction

import pytest
import sympy

import monolab as ml
from monolab.course.lessons.l08_one_card.ways import total_with
from tests.course.answers import answers, finish_game, fresh

ANSWERS = answers(8)


def test_the_answers_by_hand():
    by_hand = {"chosen": "2/3", "shift": "5/36", "mixture": "1/32", "hand": "11/36"}
    by_hand |= {"cancel": "5/16", "variance": "91/12", "random": "Less likely"}
    assert {key: str(ANSWERS[key]) for key in by_hand} == by_hand
    x = sympy.Symbol("x")
    assert sympy.expand(ANSWERS["coins"] - (x + 2 * x**2 + x**3) / 4) == 0


def test_the_bars_agree_with_every_roll_and_card_counted():
    deck = [1, -1] * 18 + [2, -2] * 6
    ways = Counter(map(sum, itertools.product(range(1, 7), range(1, 7), deck)))
    assert ANSWERS["shape"] == [Fraction(ways[total], ways.total()) for total in range(15)]


def test_a_chosen_card_makes_7_of_all_that_it_can_reach():
    totals = [total_with("chosen", (1 + n // 2, (n + 1) // 2 + 1), None) for n in range(11)]
    assert totals == [2, 3, 4, 7, 7, 7, 7, 7, 10, 11, 12]
    with pytest.raises(ml.BadValueError, match="card"):
        fresh(8).simulate(card=3)


def test_the_three_ways_use_the_dice_of_the_students_game():
    lesson = fresh(8)
    assert "Play the game" in lesson.three_ways()
    totals = [sum(trip.dice) for trip in finish_game(lesson).trips]
    plain, _, chosen = (int(row[1].split()[0]) for row in lesson.three_ways().parts[0].rows)
    assert (plain, chosen) == (totals.count(7), sum(5 <= total <= 9 for total in totals))
