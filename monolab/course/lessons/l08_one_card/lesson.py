"""Lesson 8: a card shifts a distribution, a random card mixes shifts, and a choice does more."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from monolab._checks import whole
from monolab._display import counted, percent
from monolab.classwork.wording import markdown_table
from monolab.course.activities.dice import FACES, OUTCOMES, RULES, new_dice, throws
from monolab.course.lesson import Lesson
from monolab.course.lessons.l08_one_card.card_rolls import (
    CHANCES,
    TOTALS,
    WANTED,
    CardRolls,
)
from monolab.course.lessons.l08_one_card.questions import (
    QUESTIONS,
    SIMULATED,
    orange_shares,
    plain,
    with_chosen,
    with_random,
)
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives.picture import Picture
from monolab.rules import STRATEGY_CARDS


class OneCard(Lesson):
    notebook = "08-one-card"
    title = "What does one card do to a roll?"
    idea = "Shifts, mixtures, generating functions"
    questions = QUESTIONS
    worksheet = "\n".join(
        [
            "A Strategy Card adds +1, −1, +2 or −2 to a roll. In a **generating function**, the "
            "chance of each total *n* is written in front of *xⁿ*. Fill in the number of ways, "
            "out of 36, to get each total.\n",
            markdown_table(["Total", *TOTALS], [["No card"], ["+2"], ["−1"]]),
        ]
    )

    def figures(self) -> Mapping[str, Any]:
        return {
            "deck": sum(STRATEGY_CARDS.values()),
            "kinds": STRATEGY_CARDS,
            "simulated": SIMULATED,
            "cards": CHANCES,
            "needs": {card: [WANTED - card, plain()[WANTED - card]] for card in CHANCES},
            "plain_seven": plain()[WANTED],
            "seven": with_random()[WANTED],
            "outcomes": len(OUTCOMES),
            "face": Fraction(1, len(FACES)),
            "denominator": with_random()[0].q,
        }

    def play(self) -> CardRolls:
        """Dice, a way of playing a card, and a tally."""
        return CardRolls(self, "rolls")

    def simulate(self, rolls: int = SIMULATED) -> Picture:
        """The same rolls, without a card and with a random one."""
        rolls, dice = whole("rolls", rolls, 1, 10**6), new_dice()
        totals = [sum(pair) for pair in throws(dice, rolls)]
        cards = dice.choices([*STRATEGY_CARDS], [*STRATEGY_CARDS.values()], k=rolls)
        seen = {
            "No card": Counter(totals),
            "A random card": Counter(map(sum, zip(totals, cards, strict=True))),
        }
        return bar_chart(
            TOTALS,
            {name: [counts[total] / rolls for total in TOTALS] for name, counts in seen.items()},
            title=counted(rolls, "simulated roll"),
            x_label="Total",
            y_label="Share of rolls",
            percent=True,
        )

    def three_ways(self) -> Picture:
        """The exact chances with no card, a random one and a chosen one."""
        ways = {
            "No card": plain(),
            "A random card": with_random(),
            f"Chosen to get {WANTED}": with_chosen(),
        }
        return bar_chart(
            TOTALS,
            {name: [way.get(total, 0) for total in TOTALS] for name, way in ways.items()},
            title="The exact chance of each total",
            x_label="Total",
            percent=True,
        )

    def on_the_board(self) -> Picture:
        """Orange's long-run share with no cards, random cards and chosen cards."""
        shares = orange_shares()
        return bar_chart(
            [f"{name}: {percent(share)}" for name, share in shares.items()],
            shares.values(),
            title="Orange's long-run share of rolls. Exact, rounded.",
            x_label="Cards",
            y_label="Share of rolls",
            percent=True,
            horizontal=True,
            colours=[RULES.board.colours["orange"]],
        )
