"""Lesson 11's questions, and the calculations behind them."""

import math
from fractions import Fraction

from monolab._display import percent
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed
from monolab.classwork.marking.tree import Tree
from monolab.classwork.wording import dollars
from monolab.course.activities.algebra import letter
from monolab.course.activities.dice import binomial
from monolab.course.activities.fill_in import Blank, FillIn
from monolab.course.lessons.l11_bluff.bluffing import (
    BLUFFS,
    COUNTERS,
    HAND,
    UNSEEN,
    holds,
    true_threat,
)
from monolab.deck import LEVY

DECK, CARDS = LEVY.size, len(UNSEEN)
OTHERS = CARDS - COUNTERS
DEALS = math.perm(CARDS, HAND)
REAL, EMPTY = int(DEALS * holds()), int(DEALS * (1 - holds()))
BLUFFED = int(EMPTY * BLUFFS)
SELDOM, ROUND = Fraction(1, 10), Fraction(1, 4)
RENT, KEPT, RISK = 950, 200, Fraction(2, 5)
SIMULATED = 10_000


def _second_card(counters: int) -> dict[str, Fraction]:
    """The branches for Ben's second card, when so many counters are left."""
    return {"−2": Fraction(counters, CARDS - 1), "Other": 1 - Fraction(counters, CARDS - 1)}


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
            (Fraction(1, len(LEVY.cards)), "The four kinds of card are not equally common."),
        ],
        hints=["How many cards could his be? How many of those are −2s?"],
        solution=f"It is equally likely to be any of the {CARDS} cards that you do not hold.",
    ),
    Tree(
        key="two_cards",
        optional=True,
        question=f"Ben is dealt two of the {CARDS} cards that you cannot see, and {COUNTERS} of "
        "those are −2s. Grow the tree of both his cards.",
        stages=["First card", "Second card"],
        answer={
            "−2": (holds(1), _second_card(COUNTERS - 1)),
            "Other": (1 - holds(1), _second_card(COUNTERS)),
        },
        hints=[
            "His first card is not put back. How many cards are left for the second?",
            "How many −2s are left if the first was one? How many if it was not?",
        ],
        solution=f"The second card is one of {CARDS - 1}. They include {COUNTERS - 1} −2s if the "
        f"first was one, and otherwise {COUNTERS}. The tree gives each in its lowest terms.",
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
    FillIn(
        key="table",
        question="Ben threatens whenever he holds a −2, and with half of his other hands. Finish "
        f"the two-way table of all {DEALS:,} deals.",
        head=["Ben", "Threatens", "Stays quiet", "Total"],
        rows={
            "Holds a −2": [Blank(REAL), Blank(0), REAL],
            "Does not": [Blank(BLUFFED), Blank(EMPTY - BLUFFED), Blank(EMPTY)],
            "Total": [Blank(REAL + BLUFFED), Blank(EMPTY - BLUFFED), DEALS],
        },
        hints=[
            "Start with the last column. In how many deals does he have no −2?",
            "Split each row between threatening and staying quiet. Then add up the columns.",
        ],
        solution=f"{DEALS:,} − {REAL} = {EMPTY:,} deals have no −2, and he bluffs in half of them. "
        "With a −2 he never stays quiet.",
    ),
    Typed(
        key="real",
        question="Ben has threatened. From your table, what is the probability that he holds a −2?",
        answer=true_threat(),
        mistakes=[
            (holds(), "That uses all the deals. Some are ruled out by his threat."),
            (1, "That is P(he threatens, given that he has it). You need the reverse."),
            (Fraction(REAL, BLUFFED), "Divide by all the threats, the real ones included."),
            (BLUFFS, "He bluffs with half of his empty hands. That is not half of his threats."),
            (1 - true_threat(), "That is the chance that he is bluffing."),
        ],
        hints=["Which column is still possible?", "Divide its real threats by its total."],
        solution=f"Only the first column is left: {REAL} of its {REAL + BLUFFED:,} deals.",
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
        options=[
            Option("holds", "She is certain to hold one.", "She would say the same with any hand."),
            Option(
                "half",
                "It is a half: she either has it or not.",
                "Two possibilities need not be equally "
                "likely. Which hands does her threat rule out?",
            ),
            Option(
                "bluffing",
                "She is certain to be bluffing.",
                "Sometimes she is dealt a −2, and she threatens then too.",
            ),
            Option("nothing", f"Nothing. The chance is still {percent(holds(), 0)}."),
        ],
        answer="nothing",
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
        unit="dollars",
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
        answer=lambda: true_threat(letter("b"), ROUND).cancel(),
        mistakes=lambda: (
            [
                (1 - letter("b"), "Test it at *b* = 1. She still holds a counter now and then."),
                (1 / (1 + letter("b")), "That treats her two kinds of hand as equally likely."),
                (
                    ROUND + (1 - ROUND) * letter("b"),
                    "That is the chance of a threat. It goes on the bottom of the fraction.",
                ),
            ]
        ),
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
