import itertools
from fractions import Fraction

import pytest
import sympy

import monolab as ml
from monolab.course.lessons.l10_card_worth import questions as lesson10
from monolab.course.lessons.l10_card_worth.spend_or_keep import (
    BILLS,
    PLANS,
    best_saving,
    mean_saving,
    own_saving,
    saving,
)
from tests.course.answers import answers, fresh, questions

ANSWERS = answers(10)
DODGE = ml.avoid("orange")


def by_brute_force(plan, rolls):
    games = itertools.product(BILLS.values(), repeat=rolls)
    return Fraction(sum(saving(plan, bills) for bills in games), 6**rolls)


def test_the_answers_by_hand():
    assert [ANSWERS[key] for key in ("last_roll", "three_rolls", "second_card")] == [100, 185, 90]
    assert ANSWERS["plus_one"] == Fraction(5 * 950 + 4 * 1000, 36)
    assert ANSWERS["spend"] == "Keep the card"
    assert lesson10.worth(5) == pytest.approx(best_saving(5))


def test_each_plan_and_the_formula_agree_with_every_game_played_out():
    for plan in PLANS.values():
        assert mean_saving(plan, 5) == by_brute_force(plan, 5) < best_saving(5)
    n = sympy.Symbol("n", integer=True)
    assert ANSWERS["eager"].subs(n, 4) == by_brute_force(lesson10.EAGER, 4)


def test_best_play_is_the_best_of_all_thresholds():
    assert best_saving(4) == max(
        by_brute_force(lambda bill, left, least=least: bill >= least[left], 4)
        for least in itertools.product((120, 360), repeat=4)
    )


def test_a_short_game_is_like_earned_cards_and_a_long_one_like_unlimited_cards():
    options = {"strategy": DODGE, "real_decks": True, "rolls": 400_000, "seed": 1}
    assert 0.012 < ml.simulate(first_rolls=40, **options)["orange"] < 0.02
    long = ml.simulate(first_rolls=lesson10.LONG_GAME, **options)["orange"]
    assert abs(long - ml.landing_odds(strategy=DODGE, supply=1)["orange"]) < 0.0005


def test_the_second_prediction_is_exact():
    odds = ml.landing_odds(ml.Rules(hand_limit=1), strategy=DODGE, first_rolls=40)
    assert odds.is_exact and ANSWERS["one_card"] == odds["orange"]


def test_what_the_prose_says_of_best_play():
    real = {"supply": "earned", "first_rolls": 12}
    best = ml.best_strategy(rents={"orange": "hotel"}, rent_only=True, **real)
    last_roll = best.worth(-1, "Just Visiting", rolls_left=1)
    assert last_roll == pytest.approx(lesson10.rent() - lesson10.rent(-1), rel=0.01)
    assert best.worth(-1, "Just Visiting") > last_roll
    assert best.worth(-1, "Boardwalk") < best.worth(-1, "Mediterranean Avenue")


def test_the_activity_scores_each_game_once():
    lesson = fresh(10)
    game = lesson.play()
    assert not own_saving(lesson)
    saved = 0
    for number in range(1, 31):
        assert "?" in game.view.value and game.again.disabled
        while not game.state.over:
            (game.play if game.state.bill == 360 else game.keep).click()
        game.play.click()
        game.keep.click()
        bills = [BILLS[face] for face in game.state.faces]
        saved += saving(PLANS["A six, or the last roll"], bills)
        assert (game.state.finished, game.state.saved) == (number, saved)
        game.again.click()
    assert own_saving(lesson) == {"You, in 30 games": saved / 30}


def test_a_recursive_worth_is_marked_in_few_calls():
    made = []

    def worth(rolls):
        made.append(rolls)
        assert len(made) < 100_000
        if rolls == 0:
            return 0
        return sum(max(bill, worth(rolls - 1)) for bill in (0, 0, 0, 120, 120, 360)) / 6

    assert questions(10)["worth"].mark(worth).correct
