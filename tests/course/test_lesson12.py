import math
from fractions import Fraction

import pytest
import sympy

from monolab.course.lessons.l12_debt_and_jail import questions as lesson12
from monolab.course.lessons.l12_debt_and_jail.debtors import (
    PLAYERS,
    REX,
    STELLA,
    TURNS,
    Run,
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
def test_the_real_game_agrees_with_the_chain(name):
    runs, chance = 1500, float(lesson12.jailed(name))
    jailed = sum(name in Run(seed).finish().jailed_on for seed in range(runs))
    assert abs(jailed / runs - chance) < 4 * math.sqrt(chance * (1 - chance) / runs)


def test_the_students_runs_are_tallied_and_come_back_later():
    lesson = fresh(12)
    table, jailed = lesson.turns(), 0
    table.dice.seed(1)
    assert "will show here" in lesson.own_runs()
    for _ in range(20):
        table.buttons[1].click()
        assert table.run.game.round == TURNS and not table.run.rolls_left
        jailed += any(e.kind == "jailed" and e.player == 1 for e in table.run.game.events)
    assert jailed and f"Rex in {jailed}. The exact chances expect" in lesson.own_runs()
    table.buttons[0].click()
    assert "Turn 1: Stella earns" in table.says.value and table.state.finished == 20
    assert lesson.turns().says.value == table.says.value


def test_the_simulation_ends_with_every_run():
    assert "30 simulated runs" in fresh(12).simulate(players=30).result().alt
