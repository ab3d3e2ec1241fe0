"""Lesson 13's smallest unfair game: two players take turns, and the first success wins."""

import random
from dataclasses import dataclass, field
from typing import Any

from monolab._display import counted, percent
from monolab.course.activities.activity import Experiment
from monolab.course.activities.dice import Pair, doubles, throws
from monolab.course.activities.dice_views import bars_html, latest_html, pair_html

PLAYERS = ("Ada", "Ben")


def first_wins(first: Any, second: Any = None) -> Any:
    """The starter's chance of winning, given each player's chance of success on a turn.

    Every round starts afresh, so it is her share of the rounds that somebody wins.

    >>> from fractions import Fraction
    >>> first_wins(Fraction(1, 2))
    Fraction(2, 3)
    """
    second = first if second is None else second
    return first / (first + (1 - first) * second)


def race(dice: random.Random) -> list[Pair]:
    """The throws of one race to doubles."""
    thrown = throws(dice, 1)
    while not doubles(*thrown[-1]):
        thrown += throws(dice, 1)
    return thrown


def winner(throws: int) -> str:
    """Who made the last of this many throws."""
    return PLAYERS[(throws - 1) % len(PLAYERS)]


@dataclass
class Score:
    """Each player's wins, and the length and the last dice of the latest race."""

    wins: list[int]
    throws: int = 0
    dice: list[int] = field(default_factory=list)


class Races(Experiment[Score]):
    """Ada starts every race."""

    repeats = (("Race", 1), ("Race 20 times", 20), ("Race 1,000 times", 1000))

    def blank(self) -> Score:
        return Score([0] * len(PLAYERS))

    def run(self, state: Score, times: int) -> None:
        for _ in range(times):
            thrown = race(self.dice)
            state.throws, state.dice = len(thrown), [*thrown[-1]]
            state.wins[PLAYERS.index(winner(state.throws))] += 1

    def draw(self, state: Score) -> str:
        wins = dict(zip(PLAYERS, state.wins, strict=True))
        bars = bars_html("Races won", wins, height=70, width=90)
        if not state.dice:
            return latest_html("Ada throws first.") + bars
        races = sum(state.wins)
        line = f"Doubles on throw {state.throws}: <b>{winner(state.throws)}</b> wins."
        return (
            f"{latest_html(f'{pair_html(state.dice)} {line}')}{bars}<p>Ada has won "
            f"<b>{percent(wins['Ada'] / races, 1)}</b> of {counted(races, 'race')}.</p>"
        )
