"""Two dice, red and blue: their outcomes, exact chances by counting, and random throws."""

import itertools
import math
import random
from collections.abc import Callable
from fractions import Fraction

from monolab._seeds import as_seed
from monolab.dice import faces
from monolab.movement import Token, dice_outcomes, outcomes
from monolab.rules import Rules

Pair = tuple[int, int]
Event = Callable[[int, int], bool]
"""Says whether something happens, given the red die and the blue die."""

RULES = Rules()
SIDES = len(faces(RULES.dice[0]))
FACES = range(1, SIDES + 1)
OUTCOMES: list[Pair] = [*itertools.product(FACES, FACES)]
TOTALS = sorted({red + blue for red, blue in OUTCOMES})


def doubles(red: int, blue: int) -> bool:
    return red == blue


def total_of(*totals: int) -> Event:
    """The event that the dice add up to one of these totals."""
    return lambda red, blue: red + blue in totals


def both(first: Event, second: Event) -> Event:
    return lambda red, blue: first(red, blue) and second(red, blue)


def count(event: Event) -> int:
    """How many outcomes make the event happen."""
    return sum(event(*pair) for pair in OUTCOMES)


def chance(event: Event, given: Event | None = None) -> Fraction:
    """The chance of an event, perhaps given that another has happened.

    >>> chance(total_of(7)), chance(doubles, given=total_of(10))
    (Fraction(1, 6), Fraction(1, 3))
    """
    if given is None:
        return Fraction(count(event), len(OUTCOMES))
    return Fraction(count(both(event, given)), count(given))


def roll_ends(token: Token) -> list[Fraction]:
    """The chance that this token's next roll ends on each place, as fractions that need no sympy.

    >>> roll_ends(Token())[RULES.board.in_jail]
    Fraction(7, 576)
    """
    ends = [Fraction(0)] * len(RULES.board.names)
    for roll, thrown in dice_outcomes(RULES.dice):
        for end in outcomes(RULES, token, roll):
            ends[end.token.position] += thrown * end.chance
    return ends


def binomial(tries: int, successes: int, each: Fraction) -> Fraction:
    """The chance of exactly this many successes in independent tries."""
    return math.comb(tries, successes) * each**successes * (1 - each) ** (tries - successes)


def new_dice() -> random.Random:
    """A source of chance that is different for every student."""
    return random.Random(as_seed())


def throws(dice: random.Random, times: int) -> list[Pair]:
    return dice.choices(OUTCOMES, k=times)
