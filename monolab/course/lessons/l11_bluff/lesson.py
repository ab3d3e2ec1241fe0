"""Lesson 11: drawing without replacement, and what a threat tells you."""

import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import monolab as ml
from monolab._checks import whole
from monolab._display import counted
from monolab.course.activities.dice import new_dice
from monolab.course.activities.fill_in import LessonWithTables
from monolab.course.lessons.l11_bluff.bluffing import (
    BLUFFS,
    COUNTERS,
    HAND,
    CallTheBluff,
    deal,
    holds,
    true_threat,
    two_way,
)
from monolab.course.lessons.l11_bluff.questions import (
    CARDS,
    DEALS,
    DECK,
    OTHERS,
    QUESTIONS,
    REAL,
    SIMULATED,
)
from monolab.drawing.charts.plots import line_chart
from monolab.drawing.primitives.picture import Picture
from monolab.rules import STRATEGY_CARDS
from monolab.strategy import avoid


class Bluff(LessonWithTables):
    notebook = "11-bluff"
    title = "Is that threat a bluff?"
    idea = "Drawing without replacement; Bayes' rule; counters"
    questions = QUESTIONS
    worksheet = (
        f"The Strategy Deck has {DECK} cards, and {COUNTERS} of them are −2s. You hold one +2. Ben "
        "holds two hidden cards. A −2 would cancel your card."
    )

    def figures(self) -> Mapping[str, Any]:
        against_one = holds(counters=STRATEGY_CARDS[-1])
        everyone, harmless = math.comb(CARDS, HAND), math.comb(OTHERS, HAND)
        return {
            "deck": DECK,
            "ones": STRATEGY_CARDS[1],
            "unseen": CARDS,
            "unseen_left": CARDS - 1,
            "others": OTHERS,
            "others_left": OTHERS - 1,
            "too_many": OTHERS + 1,
            "draws": [Fraction(OTHERS - n, CARDS - n) for n in range(HAND)],
            "none": 1 - holds(),
            "hands": {"all": everyone, "harmless": harmless, "armed": everyone - harmless},
            "deals": DEALS,
            "armed_deals": REAL,
            "replaced": 1 - (1 - holds(1)) ** HAND,
            "plus_one": against_one,
            "plus_one_threat": true_threat(before=against_one),
        }

    def play(self) -> CallTheBluff:
        """Ben's threats, one after another."""
        return CallTheBluff(self)

    def simulate(self, deals: int = SIMULATED, bluffs: object = BLUFFS) -> object:
        """A two-way table of many deals. `bluffs` is how often Ben bluffs with no counter."""
        from monolab.odds.display.report import Part, Report
        from monolab.odds.model.options import as_chance

        deals, dice = whole("deals", deals, 1, 200_000), new_dice()
        rate = float(as_chance("bluffs", bluffs))
        dealt = (deal(dice, rate) for _ in range(deals))
        seen = Counter((one.real, one.threatens) for one in dealt)
        return Report(
            [Part(counted(deals, "simulated deal"), *two_way(seen))],
            [f"With no −2, Ben bluffs with probability {rate:g}."],
        )

    def trust(self) -> Picture:
        """How far to believe a threat, by how often the player bluffs."""
        rates = [Fraction(n, 50) for n in range(51)]
        return line_chart(
            rates,
            {"After a threat": [true_threat(rate) for rate in rates]},
            levels={"Before he speaks": holds()},
            marks={"Ben": [(BLUFFS, true_threat())]},
            title="The exact chance that he holds a −2",
            x_label="How often he bluffs when he has none",
            percent=True,
            y_range=(0, 1.02),
        )

    def counters(self) -> Picture:
        """Orange's long-run share for a player who dodges it, by how often cards are cancelled."""
        rates = [Fraction(n, 5) for n in range(6)]
        return line_chart(
            rates,
            {
                "Dodging with unlimited cards": [
                    ml.landing_odds(strategy=avoid("orange"), supply=1, countered=rate)["orange"]
                    for rate in rates
                ]
            },
            levels={"With no cards": ml.landing_odds()["orange"]},
            title="The exact long-run share of rolls that end on orange",
            x_label="Chance that a card is cancelled",
            percent=True,
            y_range=(0, None),
        )
