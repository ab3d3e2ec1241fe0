"""Endgames small enough to work out exactly, by following every throw and draw to the end."""

from fractions import Fraction

import monolab as ml
from monolab.games.classic.outcomes import outcomes
from tests.coach.games import two

_TINY = ml.Rules("teaching")

ENDGAMES = {
    "last turn": lambda: two(
        _TINY,
        rounds=1,
        to_roll="Ben",
        owners=dict.fromkeys(["green", "orange", "blue"], "Ben"),
        cash={"Ada": 820, "Ben": 50},
    ),
    "jail": lambda: two(
        rounds=1,
        to_roll="Ben",
        tokens={"Ben": "In Jail"},
        owners={"orange": "Ada", "pink": "Ben", "utility": "Ben"},
        cash={"Ada": 200, "Ben": 30},
    ),
    "hotels": lambda: two(
        _TINY,
        rounds=1,
        owners={"green": "Ada", "orange": "Ben", "blue": "Ben"},
        houses={"green": 5},
        cash={"Ada": 100, "Ben": 300},
    ),
    "buying": lambda: two(_TINY, rounds=1, owners={"green": "Ben"}, cash={"Ada": 660}),
}


def exact_chance(game):
    """Ada's share of the win if Bot plays both sides."""
    if game.over:
        return Fraction(0 in game.winners, len(game.winners))
    action = ml.Bot().choose(game.view())
    return sum(
        chance * exact_chance(ml.Game.from_position(after))
        for chance, after in outcomes(game.position, action)
    )


def coverage(game, runs, games):
    """The share of 95% intervals, each from its own seed, that hold the exact chance."""
    truth = exact_chance(game)
    assert 0 < truth < 1
    found = (ml.win_chances(game, games=games, seed=seed, progress=False) for seed in range(runs))
    return sum(low <= truth <= high for low, high in (each.interval(0) for each in found)) / runs
