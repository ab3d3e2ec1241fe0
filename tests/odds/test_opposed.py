"""An opponent who thinks, against brute force on a small ring."""

import random
from itertools import product

import numpy as np
import pytest

import monolab as ml
from tests.odds.test_best_play import KINDS, limit_of, ring

AIM = ml.aim_for("orange")
RESTORE = ml.Rules(extension="restore")


def answers(extension, card):
    return (0, *KINDS) if extension == "wild" else {0, -card}


def stops(size, extension, place, total):
    """For each card of the roller's, the stops that the opponent can choose from."""
    offers = (
        {(place + max(0, total + card + answer)) % size for answer in answers(extension, card)}
        for card in (0, *KINDS)
    )
    return {tuple(sorted(offer)) for offer in offers}


def gains(size, totals, prizes, offered):
    """The reward per roll from Go for every way to pick from `offered[place, total]`."""
    picks = np.array(list(product(*offered))).reshape(-1, size, len(totals))
    if len(totals) > 1:
        return limit_of(np.eye(size)[picks].mean(axis=2))[:, 0] @ prizes
    # With no chance, a walk is in its cycle after 6 steps, and 60 more go round it evenly.
    places, total = np.zeros(len(picks), int), 0
    for step in range(66):
        places = picks[np.arange(len(picks)), places, 0]
        total += prizes[places] * (step >= 6)
    return total / 60


@pytest.mark.parametrize(
    ("extension", "size", "dice", "seed"),
    [
        ("restore", 4, (1, 2), 3),
        ("restore", 5, (1, 1), 4),
        ("wild", 6, (1, 1), 5),
    ],
)
def test_the_value_is_the_maximin_over_all_pairs_of_strategies(extension, size, dice, seed):
    """The roller tries every strategy, and each meets every way of answering it."""
    prizes = np.random.default_rng(seed).integers(-9, 10, size).astype(float)
    totals = range(2, sum(dice) + 1)
    menus = [stops(size, extension, place, total) for place in range(size) for total in totals]
    table = gains(size, totals, prizes, [range(size)] * len(menus)).reshape((size,) * len(menus))
    maximin = max(table[np.ix_(*offer)].min() for offer in product(*menus))
    both = ml.equilibrium(dict(enumerate(prizes)), ring(size, dice, extension=extension), supply=1)
    assert both.value == pytest.approx(maximin, abs=1e-7)
    assert np.dot(both.odds().floats, prizes) == pytest.approx(maximin, abs=1e-7)


@pytest.mark.parametrize("seed", range(4))
def test_the_best_reply_is_the_least_over_all_answers(seed):
    rng, size, totals = random.Random(seed), 5, (2, 3)
    prizes = np.array([rng.uniform(-1, 1) for _ in range(size)])
    cards = {(place, total): rng.choice((0, *KINDS)) for place in range(size) for total in totals}
    offered = [
        {(place + total + card + answer) % size for answer in answers("restore", card)}
        for (place, total), card in cards.items()
    ]
    reply = ml.best_reply(
        lambda s: cards[s.position, s.roll] or None,
        ring(size, (1, 2), extension="restore"),
        rewards=dict(enumerate(prizes)),
        supply=1,
    )
    assert reply.reward_per_roll == pytest.approx(gains(size, totals, prizes, offered).min())
    assert np.dot(reply.odds().floats, prizes) == pytest.approx(reply.reward_per_roll)


@pytest.mark.parametrize("extension", ["restore", "wild"])
@pytest.mark.parametrize(
    "goal",
    [
        {"rewards": ["red", "yellow", "Chance"], "jail": "stay", "supply": 1},
        {"rents": {"orange": 3}, "supply": 0.4},
    ],
    ids=str,
)
def test_on_the_board_neither_side_gains_by_changing(extension, goal):
    rules = ml.Rules(extension=extension)
    both = ml.equilibrium(rules=rules, **goal)
    steered = ml.best_strategy(rules=rules, opponent=both.opponent, **goal)
    resisted = ml.best_reply(
        both.strategy, rules, jail=goal.get("jail", "pay"), supply=goal["supply"]
    )
    assert steered.reward_per_roll == pytest.approx(both.value, abs=1e-6)
    assert resisted.reward_per_roll == pytest.approx(both.value, abs=1e-6)
    assert extension in repr(both) and "either side" in both._repr_html_()


def test_a_strategy_may_restore():
    def always(situation):
        assert situation.hand == (-situation.played[0],) and not situation.is_roller
        return situation.hand[0]

    options = {"strategy": AIM, "supply": 0.5}
    blind = ml.landing_odds(countered=1, **options)
    assert ml.landing_odds(RESTORE, opponent=always, **options).to_dict() == blind.to_dict()
    with pytest.raises(ml.StrategyError, match="not a card in its hand"):
        ml.landing_odds(RESTORE, strategy=AIM, opponent=lambda _: 2)


def test_a_reply_beats_plain_resistance_and_brings_its_extension():
    reply = ml.best_reply(AIM, RESTORE, supply=0.5)
    plain = ml.landing_odds(RESTORE, strategy=AIM, supply=0.5, opponent=ml.avoid("orange"))
    odds = ml.landing_odds(strategy=AIM, supply=0.5, opponent=reply)
    assert odds.rules.extension == "restore" and "restore a played card" in repr(odds)
    assert float(odds["orange"]) == pytest.approx(reply.reward_per_roll)
    assert odds["orange"] <= plain["orange"]
    seen = ml.simulate(strategy=AIM, supply=0.5, opponent=reply, rolls=200_000, seed=1)
    assert seen.floats == pytest.approx(odds.floats, abs=0.003)


TINY = ring(4, (1, 2))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: ml.landing_odds(TINY, opponent=ml.best_strategy(2, TINY, supply=1)),
            "ml.best_reply",
        ),
        (lambda: ml.simulate(TINY, opponent=ml.best_strategy(2, TINY, supply=1)), "ml.best_reply"),
        (
            lambda: ml.landing_odds(TINY, strategy=ml.best_reply(ml.avoid(1), TINY, supply=1)),
            "opponent=",
        ),
        (lambda: ml.best_reply(lambda _: None, supply=1), "Say what"),
        (lambda: ml.best_reply(AIM, ml.Rules(hand_limit=2)), "hidden"),
        (lambda: ml.best_reply(AIM, supply="earned"), "hidden"),
        (lambda: ml.equilibrium(RESTORE, supply=1), "Rules go second"),
        (lambda: ml.equilibrium("orange", ml.Rules(dice=(100, 100)), supply=1), "fewer sides"),
        (
            lambda: ml.landing_odds(
                ring(4, (1, 2), extension="restore"),
                strategy=ml.avoid(1),
                opponent=ml.best_reply(ml.avoid(1), TINY, supply=1),
            ),
            'worked out for extension="wild"',
        ),
    ],
)
def test_what_cannot_be_done_is_refused(call, words):
    with pytest.raises(ml.BadValueError, match=words):
        call()
