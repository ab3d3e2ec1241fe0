"""Lesson 8's questions, and the calculations behind them."""

from fractions import Fraction
from functools import cache
from typing import Any

import monolab as ml
from monolab._display import percent, signed
from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.classwork.wording import said
from monolab.course.activities.algebra import compared, letter
from monolab.course.activities.dice import OUTCOMES
from monolab.course.lessons.l08_one_card.ways import CHANCES, TOTALS, WANTED
from monolab.rules import Rules
from monolab.strategy import aim_for

HAND, NEEDED = (1, -2), 9
COINS = Rules(board="teaching")
CARD_VARIANCE = sum(chance * card**2 for card, chance in CHANCES.items())
SIMULATED = 10_000

_DECK = (
    f"A random card is +1 or −1 with chance {CHANCES[1]} each, and +2 or −2 with chance "
    f"{CHANCES[2]} each."
)


@cache
def plain() -> "ml.RollDistribution":
    return ml.roll_distribution()


@cache
def with_random() -> "ml.RollDistribution":
    return ml.roll_distribution("random")


@cache
def with_chosen() -> "ml.RollDistribution":
    return ml.roll_distribution(strategy=aim_for(WANTED), supply=1)


def _coins(*cards: int) -> Any:
    return ml.roll_distribution(*cards, rules=COINS).generating_function(letter("x"))


def _mixed(total: int) -> str:
    return " + ".join(f"{CHANCES[card]} × {plain().get(total - card, 0)}" for card in CHANCES)


QUESTIONS = (
    Prediction(
        key="random",
        question=f"You need a {WANTED}. You roll two dice, and add a card drawn at random from the "
        f"deck. Compared with no card, how likely is a {WANTED}?",
        options=[
            Option("less", "Less likely"),
            Option("same", "Just as likely"),
            Option("more", "More likely"),
        ],
        answer=lambda: compared(with_random()[WANTED], plain()[WANTED]),
        result=lambda: (
            f"It falls from {percent(plain()[WANTED], 1)} to {percent(with_random()[WANTED], 1)}. "
            f"The card spoils every natural {WANTED}, and the totals that it mends are less "
            "common."
        ),
    ),
    Bars(
        key="shape",
        question="Two dice alone make a triangle, which peaks at 7. Now add a random card to each "
        "roll. Drag the bars into the shape that you expect.",
        labels=TOTALS,
        answer=lambda: [with_random().get(total, 0) for total in TOTALS],
        axis="Total",
        top=Fraction(1, 5),
        result="The peak is flattened and the ends are stretched. The sides hardly move.",
    ),
    Prediction(
        key="chosen",
        question="Now you hold one card of each kind. You see the dice, then play one card or "
        f"none. What is your chance of getting a {WANTED}?",
        answer=lambda: with_chosen()[WANTED],
        result=lambda: (
            f"That is {with_chosen()[WANTED] / plain()[WANTED]} times the chance with no card. The "
            "power of a card is in the choice."
        ),
    ),
    Written(
        key="dearest",
        level="warm-up",
        optional=True,
        question="Take your dearest choice, or any if all cost 0. Why is the best card best there?",
        solution="Mostly it turns a miss into a hit. Otherwise it spends a card that you can "
        "spare, or leaves you a likely roll away from the next railroad.",
    ),
    Typed(
        key="shift",
        level="warm-up",
        question="You always play a **+2** card. What is the probability that your total, with "
        "the card, is 10?",
        answer=lambda: ml.roll_distribution(2)[10],
        mistakes=lambda: (
            [
                (
                    plain()[10],
                    "That is the chance that the dice show 10. The card then makes it 12.",
                ),
                (plain()[12], "You shifted the wrong way. Which total becomes 10 when you add 2?"),
                (Fraction(1, 11), "The 11 totals are not equally likely."),
            ]
        ),
        hints=["What must the dice show?", "Count the ways to roll it, out of 36."],
        solution=lambda: (
            f"The dice must show 8, which {plain()[8] * len(OUTCOMES)} of the 36 outcomes do."
        ),
    ),
    Typed(
        key="mixture",
        question=f"{_DECK} What is the probability that two dice and a random card make 2?",
        answer=lambda: with_random()[2],
        mistakes=lambda: (
            [
                (
                    sum(plain().get(2 - card, 0) for card in CHANCES) / len(CHANCES),
                    "The four kinds of card are not equally likely.",
                ),
                (
                    sum(plain().get(2 - card, 0) for card in CHANCES),
                    "Multiply each total's chance by the chance of the card that it needs.",
                ),
            ]
        ),
        hints=[
            "For each kind of card, what must the dice show? Two of the four are impossible.",
            "Multiply each card's chance by that total's chance. Then add.",
        ],
        solution=lambda: f"With +1, −1, +2 and −2: {_mixed(2)}.",
    ),
    Typed(
        key="hand",
        question=f"You need {NEEDED}, and you hold only a **{signed(HAND[0])}** and a "
        f"**{signed(HAND[1])}**. You may play one of them, or none, after you see the dice. What "
        f"is your chance of {NEEDED}?",
        answer=lambda: ml.chance_to_hit(NEEDED, hand=HAND, final=False),
        mistakes=lambda: (
            [
                (sum(plain()[NEEDED - card] for card in HAND), "You may also play no card."),
                (
                    sum(plain()[NEEDED + card] for card in (0, *HAND)),
                    f"You shifted the wrong way. Which total becomes {NEEDED} when you add 1?",
                ),
                (
                    sum(plain()[NEEDED - card] for card in (0, *HAND)) / 3,
                    "That is for picking blindly. You choose after you see the dice.",
                ),
                (
                    sum(plain()[NEEDED - card] for card in (0, *HAND, sum(HAND))),
                    "You may play only one card on a roll.",
                ),
            ]
        ),
        hints=[
            f"List the totals of the dice that you can turn into {NEEDED}.",
            "Add their chances.",
        ],
        solution=lambda: (
            f"The dice may show {NEEDED}, {NEEDED - HAND[0]} or {NEEDED - HAND[1]}: "
            + " + ".join(f"{plain()[NEEDED - card] * len(OUTCOMES)}" for card in (0, *HAND))
            + " outcomes, out of 36."
        ),
    ),
    Typed(
        key="coins",
        question="Toss two coins, each marked 1 and 2. Add them, and play a **−1** card. Write the "
        "generating function of the result, as a formula in *x*.",
        answer=lambda: _coins(-1),
        mistakes=lambda: (
            [
                (_coins(), "That is the two coins alone. Now play the card."),
                (_coins() - 1, "A card changes the powers of *x*. Multiply, do not subtract."),
                (_coins(1), "That is a +1 card. To lower each power, divide by *x*."),
                (4 * _coins(-1), "Those are counts. The probabilities must add up to 1."),
            ]
        ),
        hints=[
            "One coin is (x + x²)/2. For two coins, square it.",
            "A −1 card lowers every power by 1.",
        ],
        solution="((x + x²)/2)² ÷ x. Test it: putting *x* = 1 must give 1.",
    ),
    Choice(
        key="why",
        question="Why does a random card change the chances so little?",
        options=[
            Option(
                "average",
                "Each new chance is an average of nearby old chances, and those are much alike.",
            ),
            Option(
                "mean",
                "Its mean is 0, and adding anything with a mean of 0 changes nothing.",
                "The mean total does stay 7. But what would a card of +10 or −10 do to the chart?",
            ),
            Option(
                "small",
                "A change of 1 or 2 is too small to matter.",
                "The same cards had a large effect when you chose them.",
            ),
        ],
        answer="average",
        hints=["Look at the sum in step 2. What kind of sum is it?"],
        solution="Where the chances rise in a straight line, averaging neighbours changes "
        "nothing at all. Only the peak and the two ends move.",
    ),
    Typed(
        key="cancel",
        question=f"Suppose that two players each add a random card to a roll, independently. "
        f"{_DECK} What is the probability that the two cards cancel out?",
        answer=sum(chance * CHANCES[-card] for card, chance in CHANCES.items()),
        mistakes=[
            (
                sum(CHANCES[card] * CHANCES[-card] for card in (1, 2)),
                "Either card can be the plus. Count both orders.",
            ),
            (Fraction(1, len(CHANCES)), "The four kinds of card are not equally likely."),
            (2 * CHANCES[1] * CHANCES[-1], "A +2 and a −2 cancel too."),
        ],
        hints=[
            "List the pairs of a first and a second card that add up to 0. There are four.",
            "Or square the card's generating function, and read the term with no *x*.",
        ],
        solution=f"2 × ({CHANCES[1]})² + 2 × ({CHANCES[2]})².",
    ),
    Typed(
        key="variance",
        level="stretch",
        question=lambda: (
            f"The total of two dice has a variance of {plain().variance}. {_DECK} When amounts "
            "are independent, their variances add. What is the variance of the total with a random "
            "card?"
        ),
        answer=lambda: with_random().variance,
        probability=False,
        mistakes=lambda: (
            [
                (plain().variance, "The card's mean is 0, but its variance is not."),
                (CARD_VARIANCE, "That is the card's own variance. Add that of the dice."),
                (
                    plain().variance + sum(chance * abs(card) for card, chance in CHANCES.items()),
                    "Square each card's value before you weight it.",
                ),
            ]
        ),
        hints=[
            "The card's mean is 0. So its variance is the expected value of its square.",
            f"The square is 1 with chance {2 * CHANCES[1]}, and 4 with chance {2 * CHANCES[2]}.",
        ],
        solution=lambda: f"The card's variance is {said(CARD_VARIANCE)}. Add {plain().variance}.",
    ),
)
