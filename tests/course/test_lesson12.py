import math
import random
from fractions import Fraction

import pytest
import sympy

from monolab.course import open_lesson
from monolab.course.lessons.l12_debt_and_jail import lesson as lesson12
from monolab.course.lessons.l12_debt_and_jail.lesson import (
    JAILED,
    PLAYERS,
    REX,
    RISKS,
    STELLA,
    TURNS,
)

ANSWERS = {question.key: question.answer for question in lesson12.QUESTIONS}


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
    assert round(JAILED["Rex"] / JAILED["Stella"]) == 2
    assert RISKS["Rex"].chain.states == [*range(0, 901, 10), "jail"]
    assert RISKS["Stella"].turns_to_jail < sympy.oo


@pytest.mark.parametrize("name", PLAYERS)
def test_the_simulation_agrees_with_the_chain(name):
    dice, runs, chance = random.Random(1), 5000, float(JAILED[name])
    jailed = sum(lesson12.debts(PLAYERS[name], dice)[-1] > 900 for _ in range(runs))
    assert abs(jailed / runs - chance) < 4 * math.sqrt(chance * (1 - chance) / runs)


def test_the_activity_stops_at_jail_or_the_last_turn_and_starts_again():
    activity, seen = open_lesson(12).turns(), set()
    for _ in range(40):
        activity.buttons[1].click()
        assert activity.played == TURNS
        for turns in activity.turns.values():
            assert all(turn.debt <= 900 for turn in turns[:-1])
            assert len(turns) == TURNS or turns[-1].debt > 900
        seen.add("in jail on turn" in activity.view.value)
    assert seen == {True, False}
    activity.buttons[0].click()
    assert activity.played == 1
