"""Lesson 2 against scipy's distributions, and its exercise against wrong experiments."""

import random
from fractions import Fraction as F

import pytest

from monolab.classwork.work.answers import ROLLS
from tests.course.answers import answers, fresh, questions


def test_the_answers_by_scipy():
    from scipy.stats import binom, chisquare

    found = answers(2)
    assert float(found.pop("exactly")) == pytest.approx(binom.pmf(6, 36, 1 / 6))
    assert float(found.pop("chi_square")) == pytest.approx(chisquare([3, 7, 5, 4, 2, 9]).statistic)
    counts = [*binom.pmf(range(12), 36, 1 / 6), binom.sf(11, 36, 1 / 6)]
    assert [*map(float, found.pop("sevens"))] == pytest.approx(counts)
    assert found == {
        "quarter": "Ann",
        "expected": binom.mean(180, 1 / 6),
        "deviation": pytest.approx(binom.std(720, 1 / 6)),
        "evidence": "144 sevens in 720 rolls",
        "estimate": F(6, 25),
        "halve": 400,
    }
    assert binom.sf(5, 20, 1 / 6) > binom.sf(50, 200, 1 / 6)
    assert binom.sf(143, 720, 1 / 6) < min(binom.sf(3, 12, 1 / 6), binom.sf(8, 36, 1 / 6))
    assert binom.std(400, 1 / 6) / 400 == pytest.approx(binom.std(100, 1 / 6) / 100 / 2)


def test_later_steps_use_the_real_dice_or_else_the_rolls_on_the_board():
    lesson = fresh(2)
    own, play = lesson.my_sevens(), lesson.play()
    assert "Go back" in own.text.value
    for _ in range(4):
        play.buttons[1].click()
    totals = [sum(trip.dice) for trip in play.walk.trips]
    assert len(totals) == 36
    assert f"{totals.count(7)} seven" in own.text.value
    assert "Your 36 rolls" in lesson.test_our_dice().result().alt
    lesson.work.revise("draft", ROLLS, "7 " * 9 + "5 " * 31)
    assert "9 sevens in 40 rolls" in own.text.value
    assert "The orange bar, 9, is yours" in lesson.many_students().result().alt
    assert "Your first 40" in lesson.keep_rolling().result().alt


def counting(event, die=lambda dice: dice.randint(1, 6), extra=0):
    return lambda dice, rolls: sum(event(die(dice), die(dice)) for _ in range(rolls + extra))


def reds_first(dice, rolls):
    reds, blues = (dice.choices(range(1, 7), k=rolls) for _ in range(2))
    return sum(map(int.__eq__, reds, blues))


@pytest.mark.parametrize(
    "right",
    [
        counting(int.__eq__),
        counting(int.__eq__, lambda dice: dice.choice([1, 2, 3, 4, 5, 6])),
        counting(int.__eq__, lambda dice: dice.randrange(6)),
        counting(int.__eq__, lambda dice: int(6 * dice.random())),
        reds_first,
    ],
)
def test_count_doubles_may_throw_the_dice_in_any_way(right):
    assert questions(2)["count_doubles"].mark(right).correct


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        (counting(lambda red, blue: red + blue == 7), "counts the sevens"),
        (counting(lambda red, blue: red == 6), "something else"),
        (counting(lambda red, blue: (red - blue) % 6 == 1), "something else"),
        (counting(int.__eq__, lambda dice: dice.randint(1, 5)), "something else"),
        (counting(int.__eq__, extra=-1), "Dice thrown"),
        (counting(int.__eq__, lambda _: random.randint(1, 6)), "the `dice` that you are given"),
        (lambda dice, rolls: sum(dice.randint(1, 6) == 1 for _ in range(rolls)), "Dice thrown"),
        (lambda dice, rolls: counting(int.__eq__)(dice, rolls) / rolls, "not their share"),
        (lambda dice, rolls: counting(int.__eq__)(dice, 600), "Dice thrown"),
    ],
)
def test_count_doubles_refuses_another_experiment_even_if_its_mean_is_the_same(wrong, advice):
    verdict = questions(2)["count_doubles"].mark(wrong)
    assert not verdict.correct and advice in verdict.message
