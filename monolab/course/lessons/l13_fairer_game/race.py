"""Lesson 13's smallest unfair game: two players take turns, and the first success wins."""

import random
from collections import Counter
from typing import Any

from monolab._display import counted, percent
from monolab.course.activities.dice import Pair, doubles, throws
from monolab.course.activities.dice_views import Experiment, bars_html, pair_html
from monolab.markov import Chain

PLAYERS = ("Ada", "Ben")


def first_wins(first: Any, second: Any = None) -> Any:
    """The starter's chance of winning, given each player's chance of success on a turn.

    >>> first_wins(0.5)
    2/3
    """
    second = first if second is None else second
    chain = Chain(
        {
            "first": {"won": first, "second": 1 - first},
            "second": {"lost": second, "first": 1 - second},
            "won": {"won": 1},
            "lost": {"lost": 1},
        }
    )
    return chain.absorption_chances("first")["won"]


def race(dice: random.Random) -> list[Pair]:
    """The throws of one race to doubles."""
    thrown = throws(dice, 1)
    while not doubles(*thrown[-1]):
        thrown += throws(dice, 1)
    return thrown


def winner(thrown: list[Pair]) -> str:
    return PLAYERS[(len(thrown) - 1) % len(PLAYERS)]


def _score(wins: Counter[str]) -> str:
    bars = bars_html({name: wins[name] for name in PLAYERS}, height=70, width=90)
    if not wins:
        return bars
    share = percent(wins[PLAYERS[0]] / wins.total(), 1)
    return f"{bars}<p>Ada has won <b>{share}</b> of {counted(wins.total(), 'race')}.</p>"


class Races(Experiment):
    """Ada starts every race."""

    def __init__(self) -> None:
        super().__init__({"Race": 1, "Race 20 times": 20, "Race 1,000 times": 1000})

    def clear(self) -> None:
        self.wins: Counter[str] = Counter()
        self._last = "Ada throws first."

    def run(self, times: int) -> None:
        for _ in range(times):
            thrown = race(self.dice)
            self.wins[winner(thrown)] += 1
        self._last = (
            f"{pair_html(thrown[-1])} Doubles on throw {len(thrown)}: <b>{winner(thrown)}</b> wins."
        )

    def draw(self) -> str:
        return f'<p style="line-height:44px">{self._last}</p>{_score(self.wins)}'

    def still(self) -> str:
        wins = Counter(winner(race(self.dice)) for _ in range(20))
        return f"<p><b>One student's races</b></p>{_score(wins)}"
