import math
import random
from fractions import Fraction

import pytest
import sympy

from monolab.course.lessons.l12_debt_and_jail import questions as lesson12
from monolab.course.lessons.l12_debt_and_jail.debtors import (
    PLAYERS,
    REX,
    STELLA,
    TURNS,
    Turn,
    jailed_on,
)
from tests.course.answers import answers, fresh

ANSWERS = answers(12)


def test_the_answers_by_hand():
    r = sympy.Symbol("r", integer=True)
    assert [ANSWERS[key] for key in ("mean", "variance", "bid")] == [30, 200, 640]
    assert (ANSWERS["only_shop"], ANSWERS["wait"]) == (Fraction(5, 9), Fraction(15, 7))
    assert ANSWERS["spread"] ** 2 == 800
    assert sympy.expand(ANSWERS["formula"] - 100 * r * (6 - r)) == 0
    assert ANSWERS["who"] == "Rex" and ANSWERS["desperate"].startswith("Rex")


def test_what_the_prose_says_of_stella_and_rex():
    assert (STELLA.limit, STELLA.income.mean) == (REX.limit, REX.income.mean)
    assert STELLA.charge(2).distribution == REX.charge(2).distribution
    assert round(lesson12.jailed("Rex") / lesson12.jailed("Stella")) == 2
    assert lesson12.risk("Rex").chain.states == [*range(0, 901, 10), "jail"]
    assert lesson12.risk("Stella").turns_to_jail < sympy.oo


@pytest.mark.parametrize("name", PLAYERS)
def test_the_simulation_agrees_with_the_chain(name):
    dice, runs, chance = random.Random(1), 5000, float(lesson12.jailed(name))
    jailed = sum(bool(jailed_on(PLAYERS[name], dice)) for _ in range(runs))
    assert abs(jailed / runs - chance) < 4 * math.sqrt(chance * (1 - chance) / runs)


def test_the_activity_stops_at_jail_or_the_last_turn_and_starts_again():
    activity, seen = fresh(12).turns(), set()
    activity.dice.seed(1)
    for _ in range(40):
        activity.buttons[1].click()
        assert activity.state.played == TURNS
        for turn in map(Turn._make, activity.state.latest):
            assert turn.number == TURNS or turn.debt > 900
        seen.add("in jail on turn" in activity.view.value)
    assert seen == {True, False}
    activity.buttons[0].click()
    assert activity.state.played == 1
