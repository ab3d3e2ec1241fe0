"""Lesson 7's two rival groups of hotels: what they cost, and what they charge."""

from collections import Counter

import monolab as ml
from monolab.board import HOTEL
from monolab.course.activities.dice import RULES
from monolab.course.activities.known_odds import known_odds

BOARD = RULES.board
RIVALS = ("orange", "dark blue")
EVENING = 30
"""The opponents' rolls in a short game."""

HOTELS = {
    group: {place: BOARD.spaces[place].rent[HOTEL] for place in BOARD.groups[group]}
    for group in RIVALS
}
"""For each group, the rent on each of its streets."""


def long_run() -> "ml.LandingOdds":
    return known_odds()


def cost(group: str) -> int:
    """The price of a group's streets, with a hotel on each."""
    streets = [BOARD.spaces[place] for place in HOTELS[group]]
    return sum(street.price + HOTEL * street.house_cost for street in streets)


def takings(group: str, landings: Counter[int]) -> int:
    """The rent that a group's hotels collect from these landings.

    >>> takings("dark blue", Counter({39: 2, 0: 5}))
    4000
    """
    return sum(rent * landings[place] for place, rent in HOTELS[group].items())
