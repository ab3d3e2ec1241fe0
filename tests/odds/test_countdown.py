"""Best play in a game of a set length, against a plain recursion that shares no code with it."""

import pickle
from functools import cache
from itertools import product

import pytest

import monolab as ml
from monolab.odds.best_play import induction
from monolab.odds.simulation.one_token import OneToken
from tests.odds.test_best_play import DRAWS, KINDS, ring

SIZE, DICE, PRIZES = 6, (2, 3), {2: 1, 3: -2, 5: 0.5}
RING = ring(SIZE, DICE)


def recursion(limit=None, supply=None):
    """The most that a hand can expect from a place, on a ring where doubles change nothing."""

    @cache
    def value(rolls, place, hand):
        totals = [a + b + 2 for a, b in product(*map(range, DICE))]
        plays = [[play(rolls, place, hand, n, card) for card in {0, *hand}] for n in totals]
        return sum(map(max, plays)) / len(totals)

    def play(rolls, place, hand, total, card):
        laps, stop = divmod(place + total + card, SIZE)
        kept = list(hand)
        if card:
            kept.remove(card)
        salaries = laps if total + card else int(stop == 0)
        return PRIZES.get(stop, 0) + after(rolls - 1, stop, tuple(kept), salaries)

    @cache
    def after(rolls, place, hand, draws):
        if not rolls:
            return 0
        if supply is not None:
            return supply * value(rolls, place, KINDS) + (1 - supply) * value(rolls, place, ())
        if not draws or len(hand) == limit:
            return value(rolls, place, hand)
        grown = {tuple(sorted((*hand, card))): chance for card, chance in DRAWS.items()}
        return sum(chance * after(rolls, place, h, draws - 1) for h, chance in grown.items())

    return value, after


@pytest.mark.parametrize(("limit", "supply"), [(None, "earned"), (2, None), (None, 0.25)])
def test_the_reward_and_the_worth_of_cards(limit, supply):
    rules = ring(SIZE, DICE, hand_limit=limit)
    best = ml.best_strategy(PRIZES, rules, supply=supply, first_rolls=5)
    value, after = recursion(limit, None if supply == "earned" else supply)
    assert best.reward_per_roll == pytest.approx(after(5, 0, (), 1) / 5, abs=1e-9)
    for rolls, place, card in product((1, 3, 5), (0, 4), KINDS):
        expected = value(rolls, place, tuple(sorted((1, card)))) - value(rolls, place, (1,))
        assert best.worth(card, place, [1], rolls) == pytest.approx(expected, abs=1e-9)
    for exact in True, False:
        odds = best.odds(exact)
        earned = sum(float(odds[place]) * prize for place, prize in PRIZES.items())
        assert earned == pytest.approx(best.reward_per_roll, abs=1e-7)
    plain = ml.landing_odds(RING, first_rolls=5)
    without = sum(float(plain[place]) * prize for place, prize in PRIZES.items())
    assert best.reward_without_cards == pytest.approx(without)
    seen = ml.simulate(rules, strategy=best, supply=supply, first_rolls=5, rolls=60_000, seed=1)
    assert seen.floats == pytest.approx(odds.floats, abs=0.008)
    assert seen.cards_played.total == pytest.approx(odds.cards_played.total, abs=0.008)
    assert seen.cards_earned.total == pytest.approx(odds.cards_earned.total, abs=0.008)
    change = ml.compare(plain, odds)
    assert sum(play.effect for play in change.plays(2)) == pytest.approx(change.direct[2], abs=1e-7)
    assert "as the rolls run out" in ml.compare(odds, plain).why(2)


def test_the_bound_holds_when_few_cards_are_counted(monkeypatch):
    monkeypatch.setattr(induction, "cards_counted", lambda deck: dict.fromkeys(deck.kinds, 1))
    best = ml.best_strategy(PRIZES, RING, supply="earned", first_rolls=6)
    truth = recursion()[1](6, 0, (), 1) / 6
    assert best.reward_per_roll + 1e-4 < truth <= best.reward_per_roll + best.error_bound


def test_a_large_hand_is_worked_out_again():
    best = ml.best_strategy(PRIZES, RING, supply="earned", first_rolls=5)
    value, hand = recursion()[0], (-2, -1, 1, 1)
    for rolls in 4, 5:
        expected = value(rolls, 1, (*hand, 2)) - value(rolls, 1, hand)
        assert best.worth(2, 1, hand, rolls) == pytest.approx(expected, abs=1e-9)


@cache
def for_orange():
    return ml.best_strategy("orange", supply="earned", first_rolls=8)


def test_on_the_board_it_beats_aiming_and_spends_its_last_cards():
    best, options = for_orange(), {"supply": "earned", "first_rolls": 8, "exact": False}
    aimed = ml.landing_odds(strategy=ml.aim_for("orange"), **options)
    assert best.odds(False)["orange"] == pytest.approx(best.reward_per_roll, abs=1e-7)
    assert best.reward_per_roll > aimed["orange"]
    gain = ml.chance_to_hit("orange", 10, [-1]) - ml.chance_to_hit("orange", 10)
    assert best.worth(-1, "Just Visiting", rolls_left=1) == pytest.approx(float(gain))
    assert "over the first 8 rolls" in best._repr_html_() and isinstance(best, ml.BestStrategy)
    assert "2 rolls left" in best.plot([1], rolls_left=2).alt


def test_it_is_an_ordinary_strategy_too():
    best = pickle.loads(pickle.dumps(for_orange()))
    assert best(ml.Situation(10, 7, False, (-1,) * 20)) == -1
    assert ml.landing_odds(strategy=best, supply=1, exact=False)["orange"] > 0.2
    assert OneToken(for_orange().odds(False), seed=1).after(50).rolls == 50
    real = ml.simulate(strategy=best, first_rolls=8, rolls=40_000, seed=1, real_decks=True)
    assert real["orange"] == pytest.approx(best.reward_per_roll, abs=0.008)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ml.best_strategy("orange", supply="earned", first_rolls=900), "to 120, or"),
        (lambda: ml.envelope(supply="earned"), "ml.best_strategy"),
        (lambda: for_orange().worth(1, rolls_left=9), "at most 8"),
        (lambda: for_orange().worth(2, hand=[2] * 5), "at most 5"),
        (lambda: ml.best_strategy(2, RING, supply=1).worth(1, rolls_left=3), "endless"),
        (lambda: ml.landing_odds(RING, strategy=for_orange(), first_rolls=2), "another board"),
    ],
)
def test_what_cannot_be_done_is_refused(call, words):
    with pytest.raises(ml.BadValueError, match=words):
        call()
