"""Lesson 11: drawing without replacement, and what a threat tells you."""

import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy

from monolab._checks import whole
from monolab._display import counted, percent
from monolab.course.activities.dice import binomial, new_dice
from monolab.course.lesson import Lesson
from monolab.course.lessons.l11_bluff.bluffing import (
    BLUFFS,
    COUNTERS,
    HAND,
    MINE,
    UNSEEN,
    CallTheBluff,
    deal,
    holds,
    true_threat,
    two_way,
)
from monolab.course.marking.questions import Choice, Prediction, Typed
from monolab.course.wording import dollars
from monolab.drawing.charts.plots import line_chart
from monolab.drawing.primitives.picture import Picture
from monolab.odds.display.report import Part, Report
from monolab.odds.landing import landing_odds
from monolab.odds.model.options import as_chance
from monolab.rules import STRATEGY_CARDS
from monolab.strategy import avoid

b = sympy.Symbol("b")
DECK, CARDS = sum(STRATEGY_CARDS.values()), len(UNSEEN)
OTHERS = CARDS - COUNTERS
DEALS = math.perm(CARDS, HAND)
REAL, EMPTY = int(DEALS * holds()), int(DEALS * (1 - holds()))
SELDOM, ROUND = Fraction(1, 10), Fraction(1, 4)
RENT, KEPT, RISK = 950, 200, Fraction(2, 5)
SIMULATED = 10_000

_NOTHING = f"Nothing. The chance is still {percent(holds(), 0)}."

QUESTIONS = (
    Prediction(
        key="holds",
        question="Before Ben says a word, how likely is it that at least one of his two cards is "
        "a −2?",
        answer=holds(),
        show=lambda chance: percent(chance, 1),
        result=f"Only {COUNTERS} of the {CARDS} cards that you cannot see are −2s.",
    ),
    Prediction(
        key="threat",
        question="Ben always threatens when he holds a −2. When he does not, he bluffs half the "
        "time. He has just threatened you. How likely is it that he holds a −2?",
        answer=true_threat(),
        show=lambda chance: percent(chance, 1),
        result="Most of his threats are bluffs, because most of his hands have no −2.",
    ),
    Typed(
        key="one_card",
        level="warm-up",
        question=f"The deck has {DECK} cards, and {COUNTERS} are −2s. You hold one +2. If Ben "
        "holds just one card, what is the probability that it is a −2?",
        answer=holds(1),
        mistakes=[
            (Fraction(COUNTERS, DECK), "Ben cannot have the card that is in your hand."),
            (Fraction(COUNTERS - 1, CARDS), "Your card is a +2, so no −2 is used up."),
            (Fraction(1, len(STRATEGY_CARDS)), "The four kinds of card are not equally common."),
        ],
        hints=["How many cards could his be? How many of those are −2s?"],
        solution=f"It is equally likely to be any of the {CARDS} cards that you do not hold.",
    ),
    Typed(
        key="three_cards",
        question="You hold one +2, and Ben holds three cards. What is the probability that at "
        "least one of them is a −2?",
        answer=holds(3),
        mistakes=[
            (3 * holds(1), "Adding counts a hand twice if it has two −2s. Use the complement."),
            (
                1 - (1 - holds(1)) ** 3,
                "That puts each card back before the next is drawn. The numbers shrink each time.",
            ),
            (1 - holds(3), "That is the chance that he has none."),
        ],
        hints=[
            "First find the chance that none of the three is a −2.",
            f"After two cards that are not, {OTHERS - 2} such cards are left among {CARDS - 2}.",
        ],
        solution="1 − " + " × ".join(f"{OTHERS - n}/{CARDS - n}" for n in range(3)) + ".",
    ),
    Typed(
        key="seldom",
        question=f"Cy also holds two cards, so he has a −2 in {REAL} of every {DEALS:,} deals. He "
        f"always threatens when he has one, but bluffs on only {SELDOM} of his other hands. He "
        "threatens. What is the probability that he has it?",
        answer=true_threat(SELDOM),
        mistakes=[
            (1, "That is P(he threatens, given that he has it). You need the reverse."),
            (1 - SELDOM, "That is P(he stays quiet, given that he has none). Make the table."),
            (holds(), "That is the chance before he speaks. Look only at the threats."),
            (1 - true_threat(SELDOM), "That is the chance that he is bluffing."),
        ],
        hints=[
            f"Of the {EMPTY:,} deals with no −2, in how many does he bluff?",
            "Divide the real threats by all the threats.",
        ],
        solution=f"There are {REAL} real threats and {EMPTY * SELDOM} bluffs: "
        f"{REAL} ÷ {REAL + EMPTY * SELDOM}.",
    ),
    Choice(
        key="always",
        question="Dee holds two cards, and threatens every single time. What does her threat tell "
        "you about her chance of holding a −2?",
        options={
            "She is certain to hold one.": "She would say the same with any hand.",
            "It is a half: she either has it or not.": "Two possibilities need not be equally "
            "likely. Which hands does her threat rule out?",
            "She is certain to be bluffing.": "Sometimes she is dealt a −2, and she threatens then "
            "too.",
            _NOTHING: "",
        },
        answer=_NOTHING,
        hints=["Fill in the two-way table for Dee. Which deals are in the Threatens column?"],
        solution="P(has it, given a threat) = P(has it). That is what it means for her threat and "
        "her hand to be **independent**.",
    ),
    Typed(
        key="call",
        question=f"Your card would save you a rent of {dollars(RENT)}, unless Ben cancels it. The "
        f"chance of that is {float(RISK):g}. If you keep the card, it is worth {dollars(KEPT)} "
        "later. On average, how many dollars better is playing it now than keeping it?",
        answer=RENT * (1 - RISK) - KEPT,
        show=dollars,
        mistakes=[
            (RENT * (1 - RISK), "That is the expected saving. But you no longer have the card."),
            (RENT * RISK - KEPT, "You save the rent when he does *not* cancel."),
            ((RENT - KEPT) * (1 - RISK), "A played card stays played, even if he cancels it."),
        ],
        hints=["Find the rent that you expect to save.", "Take away what the card was worth."],
        solution=f"{RENT} × {float(1 - RISK):g} − {KEPT}. It is well above 0, so call his bluff.",
    ),
    Typed(
        key="formula",
        question=f"A player holds a counter with probability {ROUND}, and then always threatens. "
        "Otherwise she bluffs with probability *b*. Write the probability that a threat is real, "
        "as a formula in *b*.",
        answer=true_threat(b, sympy.Rational(ROUND)).simplify(),
        mistakes=[
            (1 - b, "Test it at *b* = 1. She still holds a counter now and then."),
            (1 / (1 + b), "That treats her two kinds of hand as equally likely."),
            (
                sympy.Rational(ROUND) + sympy.Rational(1 - ROUND) * b,
                "That is the chance of a threat. It goes on the bottom of the fraction.",
            ),
        ],
        hints=[
            f"The chance of a real threat is {ROUND}. What is the chance of a bluff?",
            "Divide the first by the sum of the two.",
        ],
        solution=f"{ROUND} ÷ ({ROUND} + {1 - ROUND} × *b*). Multiply the top and the bottom by 4.",
    ),
    Typed(
        key="exactly_one",
        level="stretch",
        question="You hold one +2, and Ben holds three cards. What is the probability that "
        "**exactly** one of them is a −2?",
        answer=Fraction(COUNTERS * math.comb(OTHERS, 2), math.comb(CARDS, 3)),
        mistakes=[
            (
                Fraction(COUNTERS * math.perm(OTHERS, 2), math.perm(CARDS, 3)),
                "That is the chance that it is his *first* card. It could be any of the three.",
            ),
            (binomial(3, 1, holds(1)), "The binomial needs independent draws. These are not."),
            (holds(3), "That is at least one. Leave out the hands with two or three."),
        ],
        hints=[
            f"Count the hands: choose 1 of the {COUNTERS} −2s and 2 of the {OTHERS} others.",
            f"Divide by the number of ways to choose 3 cards from {CARDS}.",
        ],
        solution=f"{COUNTERS} × {math.comb(OTHERS, 2)} hands, out of {math.comb(CARDS, 3):,}.",
    ),
)


class Bluff(Lesson):
    notebook = "11-bluff"
    title = "Is that threat a bluff?"
    idea = "Drawing without replacement; Bayes' rule; counters"
    questions = QUESTIONS
    worksheet = (
        f"The Strategy Deck has {DECK} cards, and {COUNTERS} of them are −2s. You hold one +2. Ben "
        "holds two hidden cards. A −2 would cancel your card. After your predictions, fill in "
        f"this table for {DEALS:,} deals.\n\n"
        "| | Threatens | Stays quiet | Total |\n|---|---|---|---|\n"
        "| Holds a −2 | | | |\n| Does not | | | |\n| Total | | | |"
    )

    def figures(self) -> Mapping[str, Any]:
        bluffs = EMPTY * BLUFFS
        return {
            "deck": [*STRATEGY_CARDS.values(), DECK, CARDS, CARDS - 1, OTHERS, OTHERS - 1],
            "draws": [Fraction(OTHERS - n, CARDS - n) for n in range(HAND)],
            "none": 1 - holds(),
            "hands": [REAL // 2, math.comb(OTHERS, HAND), math.comb(CARDS, HAND)],
            "table": [REAL, EMPTY, DEALS, bluffs, REAL + bluffs],
            "bluffs": BLUFFS,
            "replaced": 1 - (1 - holds(1)) ** HAND,
            "plus_one": holds(counters=STRATEGY_CARDS[-1]),
            "plus_one_threat": true_threat(before=holds(counters=STRATEGY_CARDS[-1])),
            "givens": [RENT, MINE, SIMULATED, 15, OTHERS + 1],
        }

    def play(self) -> CallTheBluff:
        """Ben's threats, one after another."""
        return CallTheBluff()

    def simulate(self, deals: int = SIMULATED, bluffs: object = BLUFFS) -> Report:
        """A two-way table of many deals. `bluffs` is how often Ben bluffs with no counter."""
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
                    landing_odds(strategy=avoid("orange"), countered=rate)["orange"]
                    for rate in rates
                ]
            },
            levels={"With no cards": landing_odds()["orange"]},
            title="The exact long-run share of rolls that end on orange",
            x_label="Chance that a card is cancelled",
            percent=True,
            y_range=(0, None),
        )
