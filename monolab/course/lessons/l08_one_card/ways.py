"""Lesson 8's ways to play a card on a roll: a fixed one, a random one and a chosen one."""

import random
from collections import Counter

from monolab._display import counted, signed
from monolab.course.activities.batches import batches
from monolab.course.activities.dice import TOTALS as NATURAL
from monolab.course.activities.dice import Pair, new_dice, throws
from monolab.deck import LEVY
from monolab.drawing.charts.plots import bar_chart
from monolab.movement import roll_of, with_cards
from monolab.strategy import Situation, aim_for
from monolab.widgets.lesson.slow import Job

WANTED = 7
AIM = aim_for(WANTED)
CHANCES = LEVY.chances
TOTALS = sorted({total + card for total in NATURAL for card in LEVY.cards})
WAYS: dict[int | str, str] = {
    0: "No card",
    **{card: f"A {signed(card)} card" for card in LEVY.cards},
    "random": "A random card",
    "chosen": f"Chosen to get {WANTED}",
}

_CHOSEN = {n: AIM(Situation(0, n, False, tuple(LEVY.cards))) or 0 for n in NATURAL}


def total_with(way: int | str, pair: Pair, deck: random.Random) -> int:
    """The total of these dice, with a card that is played in one of the `WAYS`."""
    if way == "random":
        card = deck.choice(LEVY.pack)
    else:
        card = _CHOSEN[sum(pair)] if way == "chosen" else int(way)
    return with_cards(roll_of(*pair), [card]).total


def simulated(rolls: int, way: int | str) -> Job:
    """The totals of more and more rolls, with no card and with one."""
    dice = new_dice()
    seen: dict[int | str, Counter[int]] = {0: Counter(), way: Counter()}
    for batch, progress in batches(rolls, 5_000):
        pairs = throws(dice, batch)
        for each, counts in seen.items():
            counts.update(total_with(each, pair, dice) for pair in pairs)
        done = seen[0].total()
        chart = bar_chart(
            TOTALS,
            {WAYS[each]: [counts[n] / done for n in TOTALS] for each, counts in seen.items()},
            title=counted(done, "simulated roll"),
            x_label="Total",
            y_label="Share of rolls",
            percent=True,
        )
        yield progress, chart
