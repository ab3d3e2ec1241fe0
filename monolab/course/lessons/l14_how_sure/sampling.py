"""The statistics of a share: its standard error, its interval, and a p-value."""

import math
import random
from fractions import Fraction
from itertools import product
from statistics import NormalDist

import monolab as ml

RULES = ml.Rules()
STEPS = [place - RULES.board.find("Just Visiting")[0] for place in RULES.board.groups["orange"]]
"""The totals that reach an orange street from Just Visiting."""
HITS = [sum(faces) in STEPS for faces in product(range(1, 7), repeat=2)]
TRUTH = Fraction(sum(HITS), len(HITS))
HALF = Fraction(1, 2)


def binomial(trials: int, successes: int, chance: Fraction) -> Fraction:
    """The chance of exactly this many successes in independent trials."""
    failures = trials - successes
    return math.comb(trials, successes) * chance**successes * (1 - chance) ** failures


def hits(dice: random.Random, rolls: int) -> int:
    """How many of these simulated rolls reach orange."""
    return sum(dice.choices(HITS, k=rolls))


def standard_error(chance: Fraction, trials: int) -> float:
    return math.sqrt(chance * (1 - chance) / trials)


def within(errors: float) -> float:
    """The area under the normal curve, up to this many standard errors from its middle."""
    return 2 * NormalDist().cdf(errors) - 1


def multiplier(level: float) -> float:
    """The number of standard errors that hold this share of the normal curve.

    >>> round(multiplier(0.95), 2)
    1.96
    """
    return NormalDist().inv_cdf((1 + level) / 2)


def interval(successes: int, trials: int, level: float) -> tuple[float, float]:
    """The estimate, less and plus its margin of error."""
    estimate = Fraction(successes, trials)
    margin = multiplier(level) * standard_error(estimate, trials)
    return estimate - margin, estimate + margin


def as_extreme(wins: int, games: int) -> list[int]:
    """The scores that are at least as far from a half as this one, on either side."""
    return [score for score in range(games + 1) if abs(2 * score - games) >= abs(2 * wins - games)]


def p_value(wins: int, games: int) -> Fraction:
    """The chance of a score as extreme as this, if each game is an even chance.

    >>> p_value(3, 3)
    Fraction(1, 4)
    """
    return Fraction(sum(binomial(games, score, HALF) for score in as_extreme(wins, games)))
