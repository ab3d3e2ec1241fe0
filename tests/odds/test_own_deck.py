"""Decks and dice of your own, against a separate implementation's values and brute force."""

import itertools
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
import sympy

import monolab as ml
from monolab.board import board_from_data
from monolab.deck import LEVY

AIM = ml.aim_for("orange")
THREES = ml.StrategyDeck({+3: 12, -3: 12})
SICHERMAN = [[1, 2, 2, 3, 3, 4], [1, 3, 4, 5, 6, 8]]
SIX_KINDS = {1: 1, -1: 2, 2: 1, -4: 3, 5: 1, 6: 2}

SIZE, TARGET, ROLLS = 5, 3, 3
SPACES = [{"name": f"S{n}", "kind": "free" if n else "go"} for n in range(SIZE)]
RING = board_from_data({"spaces": SPACES}, "ring")
DICE = [0, 1, 1], [1, 4]
DECKS = {
    "one kind": ({-6: 4}, 2, 1),
    "none dealt": ({2: 3, -2: 1, 3: 2}, 0, 2),
    "none earned": ({1: 1, -3: 2}, 3, 0),
    "six kinds": (SIX_KINDS, 1, 1),
}


@pytest.mark.parametrize(
    ("rules", "options", "orange", "places"),
    [
        ({"strategy_deck": THREES}, {"strategy": AIM, "supply": 1}, 0.1787297474, 10),
        ({"strategy_deck": THREES, "hand_limit": 1}, {"strategy": AIM}, 0.1314739357, 10),
        ({"strategy_deck": THREES}, {"strategy": AIM}, 0.1582840, 7),
        ({"strategy_deck": ml.StrategyDeck({1: 9, -1: 9})}, {"strategy": AIM}, 0.1576680, 7),
        ({"dice": SICHERMAN}, {}, 0.0877974487, 10),
    ],
)
def test_the_values_of_a_separate_implementation(rules, options, orange, places):
    odds = ml.landing_odds(ml.Rules(**rules), **options, exact=False)
    assert round(odds["orange"], places) == orange


def test_sichermans_dice_have_the_usual_totals_and_fewer_doubles():
    rules = ml.Rules(dice=SICHERMAN)
    rolls, odds = ml.roll_distribution(rules=rules), ml.landing_odds(rules, exact=False)
    assert dict(rolls) == dict(ml.roll_distribution()) and rolls.doubles == sympy.Rational(1, 9)
    assert round(odds["In Jail"], 10) == 0.0370955812
    assert "faces (1, 2, 2, 3, 3, 4) and (1, 3, 4, 5, 6, 8)" in odds.assumptions[0]


class Brute:
    """Every throw and every draw on the ring, one at a time. With no jail, doubles move nothing."""

    def __init__(self, cards, dealt, per_salary, limit=None, countered=0):
        self.cards, self.dealt, self.per_salary = cards, dealt, per_salary
        self.limit, self.countered = limit or 99, countered
        self.hits = cache(self._hits)

    def draws(self, hand, count):
        hands = Counter({hand: Fraction(1)})
        for _ in range(min(count, self.limit - len(hand))):
            before, hands = hands, Counter()
            for (held, chance), (card, n) in itertools.product(before.items(), self.cards.items()):
                hands[tuple(sorted((*held, card)))] += chance * n / sum(self.cards.values())
        return hands.items()

    def aim(self, place, total, hand):
        order = [0, *sorted(hand, key=lambda card: (abs(card), -card))]
        return next((c for c in order if (place + max(0, total + c)) % SIZE == TARGET), 0)

    def after(self, place, total, hand, card, rolls, how):
        kept = tuple(sorted((Counter(hand) - Counter([card])).elements()))
        undone = self.countered if -card in self.cards else 0
        value = 0
        for share, steps in (1 - undone, max(0, total + card)), (undone, total):
            laps, stop = divmod(place + steps, SIZE)
            if how == "first" and stop == TARGET:
                value += share
            elif share:
                draws = self.draws(kept, self.per_salary * (laps if steps else stop == 0))
                later = sum(c * self.hits(stop, held, rolls - 1, how) for held, c in draws)
                value += share * ((stop == TARGET) + later)
        return value

    def _hits(self, place, hand, rolls, how):
        """Mean landings by "aim" or by the "best" play; or the chance of a "first" one."""
        value = Fraction(0)
        for total in map(sum, itertools.product(*DICE)) if rolls else ():
            plays = {0, *hand} if how == "best" else [self.aim(place, total, hand)]
            value += max(self.after(place, total, hand, card, rolls, how) for card in plays) / 6
        return value

    def game(self, how):
        return sum(c * self.hits(0, hand, ROLLS, how) for hand, c in self.draws((), self.dealt))


def own_aim(asked):
    return ml.aim_for(TARGET)(asked)


@pytest.mark.parametrize(("limit", "countered"), [(None, 0), (2, Fraction(1, 3))])
@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_every_model_agrees_with_brute_force(deck, limit, countered):
    rules = ml.Rules(RING, DICE, strategy_deck=ml.StrategyDeck(*deck), hand_limit=limit)
    brute, aim = Brute(*deck, limit, countered), ml.aim_for(TARGET)
    options = {"countered": countered, "first_rolls": ROLLS}
    share = brute.game("aim") / ROLLS
    odds = ml.landing_odds(rules, strategy=aim, exact=True, **options)
    assert odds[TARGET] == share
    own = ml.landing_odds(rules, strategy=own_aim, exact=False, **options)
    assert own[TARGET] == pytest.approx(share, abs=1e-6)

    best = ml.best_strategy(TARGET, rules, **options)
    assert best.reward_per_roll == pytest.approx(brute.game("best") / ROLLS, abs=1e-9)
    card = rules.deck.kinds[-1]
    worth = brute.hits(1, (card,), 2, "best") - brute.hits(1, (), 2, "best")
    assert best.worth(card, position=1, rolls_left=2) == pytest.approx(worth, abs=1e-9)

    wait = ml.time_to_reach(TARGET, rules, per="roll", strategy=aim, countered=countered)
    assert float(wait.within(ROLLS)) == pytest.approx(brute.game("first"), abs=1e-6)

    for strategy, expected in (aim, odds), (best, best.odds(exact=False)):
        run = ml.simulate(rules, rolls=60_000, seed=1, strategy=strategy, **options)
        low, high = run.interval(TARGET, 0.9999)
        assert low < expected[TARGET] < high
        for rates in "cards_played", "cards_earned":
            seen, mean = getattr(run, rates), getattr(expected, rates)
            assert dict(seen) == pytest.approx({c: float(n) for c, n in mean.items()}, abs=0.02)


def test_formulas_and_endless_best_play_follow_the_deck():
    rules = ml.Rules(RING, DICE, strategy_deck=ml.StrategyDeck(SIX_KINDS, per_salary=2))
    p, aim, half = sympy.Symbol("p"), ml.aim_for(TARGET), Fraction(1, 2)
    brute, matrix = Brute(SIX_KINDS, 0, 0), sympy.zeros(SIZE)
    for place, *faces in itertools.product(range(SIZE), *DICE):
        for share, hand in (p, SIX_KINDS), (1 - p, ()):
            steps = max(0, sum(faces) + brute.aim(place, sum(faces), hand))
            matrix[place, (place + steps) % SIZE] += share / 6
    (settled,) = (matrix.subs(p, half).T - sympy.eye(SIZE)).nullspace()
    share = settled[TARGET] / sum(settled)
    assert ml.landing_odds(rules, strategy=aim, supply=p)[TARGET].subs(p, half) == share
    best = ml.best_strategy(TARGET, rules, supply=half)
    assert (
        best.reward_per_roll == pytest.approx(best.odds()[TARGET]) and best.reward_per_roll >= share
    )
    assert "+5 and +6: play in" in best.plot().alt


def test_real_decks_run_out():
    deck = ml.StrategyDeck({5: 3}, dealt=2, per_salary=2)
    rules, never = ml.Rules(RING, DICE, strategy_deck=deck), lambda asked: None
    run = ml.simulate(rules, rolls=4000, seed=1, real_decks=True, strategy=never, first_rolls=40)
    assert run.cards_earned[5] == 1 / 40


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda rules: ml.landing_odds(rules, strategy=AIM), "fewer kinds.*simulate"),
        (
            lambda rules: ml.landing_odds(
                ml.Rules(strategy_deck=rules.deck, hand_limit=6), strategy=AIM
            ),
            "Lower hand_limit",
        ),
        (lambda rules: ml.best_strategy("orange", rules, first_rolls=500), "lower first_rolls"),
        (lambda rules: ml.time_to_reach("orange", rules, strategy=AIM), "hand limit"),
    ],
)
def test_a_model_that_is_too_large_is_refused_before_it_is_built(call, advice, monkeypatch):
    monkeypatch.delattr("monolab.odds.model.stepper.Stepper.ends")
    with pytest.raises(ml.TooLargeError, match=advice):
        call(ml.Rules(strategy_deck=ml.StrategyDeck(SIX_KINDS, per_salary=5)))


def test_levys_deck_and_plain_dice_are_the_same_however_they_are_written():
    deck = ml.StrategyDeck({-2: 6, 2: 6, -1: 18, 1: 18, 3: 0})
    written = ml.Rules(dice=[range(1, 7), [6, 5, 4, 3, 2, 1]], strategy_deck=deck)
    assert written == ml.Rules(strategy_deck=True) and written.deck == LEVY


def test_results_for_one_deck_are_not_used_with_another():
    rules = ml.Rules(RING, DICE, strategy_deck=THREES, hand_limit=1)
    with pytest.raises(ml.BadValueError, match="worked out for the cards"):
        ml.landing_odds(ml.Rules(RING, DICE), strategy=ml.best_strategy(TARGET, rules), supply=1)
    with pytest.raises(ml.BadValueError, match="3 or -3, not 1"):
        ml.chance_to_hit(TARGET, hand=[1], rules=rules)
    sides = rules, ml.Rules(RING, DICE, hand_limit=1)
    change = ml.compare(*(ml.landing_odds(side, strategy=ml.aim_for(TARGET)) for side in sides))
    assert change.direct is None and "does not match" in change.why(TARGET)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ml.StrategyDeck({12: 3}), "card first"),
        (lambda: ml.StrategyDeck({0: 3}), "other than 0"),
        (lambda: ml.StrategyDeck({1: 0}), "at least one card"),
        (lambda: ml.StrategyDeck({1: 2.5}), "whole number"),
        (lambda: ml.StrategyDeck([3, -3]), "its count"),
        (lambda: ml.StrategyDeck({**SIX_KINDS, 3: 1}), "at most 6 kinds"),
        (lambda: ml.StrategyDeck({1: 2}, dealt=3), "cannot deal 3"),
        (lambda: ml.Rules(strategy_deck={3: 12}), "ml.StrategyDeck"),
        (lambda: ml.Rules(dice=[1, 2, 2, 3]), "two dice"),
        (lambda: ml.Rules(dice=[[], 6]), "at least one face"),
        (lambda: ml.Rules(dice=[[-1, 2], 6]), "at least 0"),
        (lambda: ml.Rules(dice=[range(10**30), 6]), "at most 100 faces"),
    ],
)
def test_a_mistake_is_named(make, words):
    with pytest.raises(ml.MonolabError, match=words):
        make()
