"""Lesson 16's answers, worked independently, and its factors."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest
import sympy

from monolab.course.lessons.l16_other_dice import factors, questions
from tests.course.answers import answers, fresh

ANSWERS = answers(16)
ORDINARY = Counter(map(sum, product(range(1, 7), repeat=2)))


def test_the_answers_by_hand():
    by_hand = {"jail": "Less often", "total": "5/36", "doubles": "1/9", "speeding": "1/729"}
    assert {key: str(ANSWERS[key]) for key in by_hand} == by_hand
    assert [*ANSWERS["shape"]] == [Fraction(6 - abs(total - 7), 36) for total in range(2, 13)]
    x = sympy.Symbol("x")
    assert sympy.expand(6 * ANSWERS["formula"]) == x + 2 * x**2 + 2 * x**3 + x**4
    assert sympy.expand(4 * ANSWERS["partner"]) == x + 2 * x**3 + x**5


def test_jail_matches_a_separate_implementation():
    shares = map(questions.in_jail, (questions.ORDINARY, questions.SICHERMAN))
    assert [*shares] == pytest.approx([0.0394997561, 0.0370955812], abs=1e-10)


def test_a_search_finds_no_other_six_sided_pair():
    dice = [(1, *rest) for rest in combinations_with_replacement(range(2, 12), 5)]
    dice = [die for die in dice if die[-2] < die[-1]]  # Or 12 would come in two ways.
    pairs = [
        (red, blue)
        for red in dice
        if red[-1] <= 6
        for blue in dice
        if red[-1] + blue[-1] == 12 and Counter(map(sum, product(red, blue))) == ORDINARY
    ]
    assert pairs == [(questions.RED, questions.BLUE), ((1, 2, 3, 4, 5, 6),) * 2]


def test_every_sharing_of_the_factors_keeps_the_totals_or_makes_no_die():
    view = fresh(16).factors()
    for to_red in product(range(3), repeat=3):
        for control, copies in zip(view.shares, to_red, strict=True):
            control.value = copies
        dice = factors.shared_out(to_red)
        is_real = all(number > 0 for die in dice for number in die.values())
        assert is_real == ("No die" not in view.view.value)
        if is_real:
            assert Counter(map(sum, product(*map(factors.faces_of, dice)))) == ORDINARY


def test_later_steps_use_the_students_own_rolls():
    lesson = fresh(16)
    board = lesson.roll()
    board.buttons[1].click()
    pairs = [trip.dice for trip in board.walk.trips]
    assert len(pairs) == 20 and set(pairs) <= set(questions.PAIRS)
    doubles = sum(red == blue for red, blue in pairs)
    assert f">{5 * doubles:.1f}%<" in lesson.your_doubles().text.value
