"""Lesson 11's opponent, who threatens to cancel a card whether he can or not."""

import math
import random
from bisect import bisect_left, bisect_right
from collections import Counter
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from monolab._display import counted, signed
from monolab.course.activities.batches import batches
from monolab.course.activities.dice import binomial, new_dice
from monolab.deck import LEVY
from monolab.drawing.charts.plots import bar_chart
from monolab.widgets.lesson.slow import Job

MINE, COUNTER = 2, -2
UNSEEN = [card for card, count in LEVY.cards.items() for _ in range(count - (card == MINE))]
COUNTERS = UNSEEN.count(COUNTER)
HAND = 2
BLUFFS = Fraction(1, 2)


def holds(cards: int = HAND, counters: int = COUNTERS, unseen: int = len(UNSEEN)) -> Fraction:
    """The chance that a hand drawn from the unseen cards has at least one counter.

    >>> holds(1)
    Fraction(6, 47)
    """
    return 1 - Fraction(math.comb(unseen - counters, cards), math.comb(unseen, cards))


def true_threat(bluffs: Any = BLUFFS, before: Any = None) -> Any:
    """The chance that a threat is real, if he always threatens when he holds a counter."""
    before = holds() if before is None else before
    return before / (before + (1 - before) * bluffs)


class Deal(NamedTuple):
    hand: list[int]
    threatens: bool

    @property
    def real(self) -> bool:
        return COUNTER in self.hand


def deal(dice: random.Random, bluffs: Fraction | float = BLUFFS) -> Deal:
    """A saved game is dealt again from its seed. Only `random()` is alike in every Python."""
    deck = [*UNSEEN]
    hand = [deck.pop(int(dice.random() * len(deck))) for _ in range(HAND)]
    return Deal(hand, COUNTER in hand or dice.random() < bluffs)


def two_way(deals: Counter[tuple[bool, bool]]) -> tuple[list[str], list[list[str]]]:
    """The head and rows of a table: whether he held a counter, by whether he threatened."""
    names = {(True,): f"Holds a {signed(COUNTER)}", (False,): "Does not", (True, False): "Total"}
    rows = []
    for kinds, name in names.items():
        counts = [sum(deals[real, said] for real in kinds) for said in (True, False)]
        rows.append([name, *(f"{n:,}" for n in (*counts, sum(counts)))])
    return ["Ben", "Threatens", "Stays quiet", "Total"], rows


def simulated(deals: int, bluffs: float) -> Job:
    """More and more deals, by what Ben said and what he held."""
    dice, seen = new_dice(), Counter[tuple[bool, bool]]()
    for batch, progress in batches(deals, 4_000):
        dealt = (deal(dice, bluffs) for _ in range(batch))
        seen.update((one.real, one.threatens) for one in dealt)
        held = {f"Holds a {signed(COUNTER)}": True, "Does not": False}
        chart = bar_chart(
            ["Threatens", "Stays quiet"],
            {name: [seen[real, True], seen[real, False]] for name, real in held.items()},
            title=counted(seen.total(), "simulated deal"),
            x_label="Ben",
            y_label="Deals",
        )
        yield progress, chart


def usual_real(threats: int) -> tuple[int, int]:
    """The fewest and the most real threats in so many, leaving out 2.5% of luck at each end."""
    chances = (binomial(threats, real, true_threat()) for real in range(threats + 1))
    up_to = [*accumulate(chances)]
    return bisect_right(up_to, Fraction(1, 40)), bisect_left(up_to, Fraction(39, 40))
