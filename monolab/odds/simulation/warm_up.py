"""How long games that start on Go must run before they show the long-run odds."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from monolab.odds.model.options import Per
from monolab.odds.model.solution import Solution
from monolab.odds.model.stepper import Stepper
from monolab.odds.steps import finished
from monolab.rules import Rules

ROLL_CHANCE = Fraction(7, 8)
"""Warming up, a game sits out some rounds. Dice that move in a fixed cycle would never mix."""

_MOST_ROUNDS = 30_000
_MOST_WORK = 4 * 10**9
_ROUNDS_PER_CHECK = 8
_REAL_ROUNDS_PER_CARD, _FEWEST_REAL_ROUNDS = 40, 400


class WarmUp(NamedTuple):
    """The rounds that are not counted, and how far any share may be off even after them."""

    rounds: int = 0
    doubt: float = 0.0


@lru_cache(maxsize=4)
def model_warm_up(stepper: Stepper, supply: Fraction | None, per: Per, rolls: int) -> WarmUp:
    """Enough rounds that the start moves no share by more than 0.05/√rolls.

    The chain says how far a game is from the long run after each round. It only sets the length
    of the warm-up: every game still starts on Go and throws its own dice.
    """
    model = replace(stepper.model, supply=supply, per=per)
    solution = finished(Solution(model, False, stepper).solve())
    chain, settled = solution.transitions, np.array(solution.after.floats())
    forward, now = chain.forward(), chain.start_floats()
    rolls_per_share, apart = 1.0, 0.0
    if per == "turn":
        # Games that clog in different ways can differ in rolls per turn, and a count of all their
        # turns then weighs them a little differently from the model.
        ends = settled * [not state.doubles for state in solution.states]
        odds = solution.landings().floats()
        pooled = np.bincount([state.position for state in solution.states], ends, len(odds))
        rolls_per_share, apart = 1 / ends.sum(), _distance(pooled / ends.sum(), np.array(odds))

    steps = sum(map(len, chain.mixed()))
    harmless, most = 0.05 / math.sqrt(rolls), min(_MOST_ROUNDS, _MOST_WORK // steps)
    rounds = 0
    while (gap := rolls_per_share * _distance(now, settled)) > harmless and rounds < most:
        for _ in range(_ROUNDS_PER_CHECK):
            now += float(ROLL_CHANCE) * (forward @ now - now)
        rounds += _ROUNDS_PER_CHECK
    return WarmUp(rounds, sum(error for error in (gap, apart) if error > harmless))


def real_warm_up(rules: Rules) -> WarmUp:
    """Time to go through the largest deck a few times: a rule of thumb, for want of a chain."""
    sizes = [
        *map(len, rules.board.decks.values()),
        rules.deck.size if rules.strategy_deck else 0,
    ]
    return WarmUp(max(_FEWEST_REAL_ROUNDS, _REAL_ROUNDS_PER_CARD * max(sizes)))


def _distance(first: np.ndarray, second: np.ndarray) -> float:
    """The most that two distributions differ on any set of states."""
    return float(np.abs(first - second).sum() / 2)
