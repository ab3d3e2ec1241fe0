"""Lesson 7's questions, and the calculations behind them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import monolab as ml
from monolab.board import HOTEL
from monolab.classwork.marking.code import Code, calls
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.classwork.wording import as_decimal, as_sympy, dollars
from monolab.course.activities.dice import chance, total_of
from monolab.course.activities.known_odds import known_odds
from monolab.course.lessons.l07_orange_or_blue.landlord import (
    BOARD,
    HOTELS,
    RIVALS,
    cost,
    long_run,
    takings,
)

ORANGE, BLUE = RIVALS
(PARK, PARK_RENT), (WALK, WALK_RENT) = HOTELS[BLUE].items()
COUNTED, SEEN = 600, Counter({PARK: 15, WALK: 12})
DANGER = WALK - 7
HITS = {place: chance(total_of(place - DANGER)) for place in HOTELS[BLUE]}
FAIR = sum(hotel * HITS[place] for place, hotel in HOTELS[BLUE].items())
PREMIUM, CASH, RARE = FAIR + 50, FAIR + 100, Fraction(1, BOARD.size)
GAMES = 2000


def expected(chances: Mapping[int, float]) -> float:
    total = 0.0
    for amount in chances:
        total = total + amount * chances[amount]
    return total


@cache
def rent() -> "ml.ExpectedRent":
    return ml.expected_rent(long_run())


@cache
def _shares() -> Sequence[float]:
    """Floats need no sympy, which is slow to load in a browser."""
    return known_odds(exact=False).floats


def share(place: int) -> Fraction:
    """A long-run share, rounded for working by hand."""
    return Fraction(f"{_shares()[place]:.3f}")


def by_hand(group: str) -> Fraction:
    """A group's expected rent, from the rounded shares."""
    return Fraction(sum(hotel * share(place) for place, hotel in HOTELS[group].items()))


def _richer() -> str:
    orange, blue = (rent()[group, HOTEL] for group in RIVALS)
    if abs(orange / blue - 1) < Fraction(1, 20):
        return "same"
    return "orange" if orange > blue else "blue"


def _share(place: int) -> str:
    return as_decimal(share(place))


def _root(value: Fraction) -> Any:
    return as_sympy(value) ** Fraction(1, 2)


def _rolls(value: Any) -> str:
    return f"about {float(value):.3g} rolls"


QUESTIONS = (
    Prediction(
        key="earner",
        question=f"With hotels, an orange street charges up to "
        f"{dollars(max(HOTELS[ORANGE].values()))}, and a dark blue one up to {dollars(WALK_RENT)}. "
        "Which whole group earns more in a long game?",
        options=[
            Option("orange", "Orange, by a lot"),
            Option("blue", "Dark blue, by a lot"),
            Option("same", "They earn about the same"),
        ],
        answer=_richer,
        result=lambda: (
            f"Orange earns {dollars(rent()[ORANGE, HOTEL])} for each roll by an opponent, and "
            f"dark blue {dollars(rent()[BLUE, HOTEL])}. More visits make up for lower rents."
        ),
    ),
    Prediction(
        key="wait",
        question=f"The orange streets and their hotels cost {dollars(cost(ORANGE))}. After how "
        "many rolls by opponents does the average total rent reach that cost?",
        answer=lambda: rent().payback(ORANGE, HOTEL),
        probability=False,
        show=_rolls,
        result="Every opponent's rolls count, so with three opponents it is only a few rounds.",
    ),
    Typed(
        key="one_street",
        level="warm-up",
        question=lambda: (
            f"A roll ends on {BOARD.names[WALK]} with probability {_share(WALK)}, and its "
            f"hotel charges {dollars(WALK_RENT)}. What is the expected rent per roll, in dollars?"
        ),
        answer=lambda: WALK_RENT * share(WALK),
        show=dollars,
        unit="dollars",
        mistakes=lambda: (
            [
                (WALK_RENT, "That is the rent when someone lands there. Most rolls pay nothing."),
                (Fraction(WALK_RENT, 2), "Paying and not paying are not equally likely."),
                (WALK_RENT * RARE, f"The spaces are not equally busy. Use {_share(WALK)}."),
            ]
        ),
        hints=[
            "How many of 1,000 rolls do you expect to end there? What do they pay in all?",
            "Share that total among all 1,000 rolls.",
        ],
        solution=lambda: f"{WALK_RENT:,} × {_share(WALK)}. The other rolls add 0.",
    ),
    Typed(
        key="blue",
        question=lambda: (
            f"{BOARD.names[PARK]} charges {dollars(PARK_RENT)}, with probability "
            f"{_share(PARK)}. {BOARD.names[WALK]} charges {dollars(WALK_RENT)}, with probability "
            f"{_share(WALK)}. What is dark blue's expected rent per roll, in dollars?"
        ),
        answer=lambda: by_hand(BLUE),
        show=dollars,
        unit="dollars",
        mistakes=lambda: (
            [
                (
                    by_hand(BLUE) / 2,
                    "Add the two parts. The probabilities already do the averaging.",
                ),
                (Fraction(PARK_RENT + WALK_RENT, 2), "Weight each rent by its probability."),
                (
                    (PARK_RENT + WALK_RENT) * (share(PARK) + share(WALK)),
                    "One roll pays only one rent. Multiply each rent by its own probability.",
                ),
            ]
        ),
        hints=["Multiply each rent by its probability, as in the table for orange. Then add."],
        solution=lambda: f"{PARK_RENT:,} × {_share(PARK)} + {WALK_RENT:,} × {_share(WALK)}.",
    ),
    Typed(
        key="payback",
        question=lambda: (
            f"The dark blue streets and their hotels cost {dollars(cost(BLUE))}, and earn "
            f"about {dollars(by_hand(BLUE))} a roll. What is their payback time, in rolls?"
        ),
        answer=lambda: cost(BLUE) / by_hand(BLUE),
        figures=2,
        probability=False,
        show=_rolls,
        unit="rolls",
        mistakes=lambda: (
            [
                (by_hand(BLUE) / cost(BLUE), "That is the share of the cost that one roll repays."),
                (cost(ORANGE) / by_hand(BLUE), "That uses the cost of orange."),
            ]
        ),
        hints=lambda: (
            [f"How many payments of {dollars(by_hand(BLUE))} make {dollars(cost(BLUE))}?"]
        ),
        solution=lambda: (
            f"{cost(BLUE):,} ÷ {by_hand(BLUE)}. Orange earns as much and costs less, so it "
            "pays back sooner."
        ),
    ),
    Written(
        key="why_gamble",
        optional=True,
        question="Orange is cheaper and steadier. When might you *want* dark blue, and why?",
        solution="When you are far behind, a steady income may not be enough. One huge rent could "
        "bankrupt the leader, so the wider spread gives you a better chance to win.",
    ),
    Typed(
        key="data",
        question=f"Suppose that a class counts {COUNTED} rolls. {SEEN[PARK]} end on "
        f"{BOARD.names[PARK]} ({dollars(PARK_RENT)}) and {SEEN[WALK]} on {BOARD.names[WALK]} "
        f"({dollars(WALK_RENT)}). From these counts alone, estimate the rent per roll, in dollars.",
        answer=Fraction(takings(BLUE, SEEN), COUNTED),
        show=dollars,
        unit="dollars",
        mistakes=lambda: (
            [
                (
                    Fraction(takings(BLUE, SEEN), SEEN.total()),
                    "That is the rent per visit. Count the rolls that paid nothing too.",
                ),
                (takings(BLUE, SEEN), "That is the total. Share it among the rolls."),
                (by_hand(BLUE), "That is the model's figure. Use the class's counts."),
            ]
        ),
        hints=["Find the total rent that was paid.", f"Divide by all {COUNTED} rolls."],
        solution=lambda: (
            f"({SEEN[PARK]} × {PARK_RENT:,} + {SEEN[WALK]} × {WALK_RENT:,}) ÷ {COUNTED}. It "
            f"differs from {dollars(by_hand(BLUE))} by luck: so few rolls pay that each one "
            "matters."
        ),
    ),
    Typed(
        key="insurance",
        question=f"Ada is about to roll two dice. A total of {PARK - DANGER} costs her "
        f"{dollars(PARK_RENT)}, and a {WALK - DANGER} costs her {dollars(WALK_RENT)}. Nothing else "
        "costs anything. Ben offers to pay any rent on this roll, for a fee. What fee is fair, in "
        "dollars?",
        answer=FAIR,
        show=dollars,
        unit="dollars",
        mistakes=lambda: (
            [
                (
                    by_hand(BLUE),
                    "That is for a roll from anywhere. Here you know where she starts.",
                ),
                (Fraction(PARK_RENT + WALK_RENT, 11), "The 11 totals are not equally likely."),
                (WALK_RENT * HITS[WALK], f"That covers a {WALK - DANGER}. Add the other risk."),
            ]
        ),
        hints=[
            "A fair fee equals the amount that Ben expects to pay out.",
            f"How many of the 36 outcomes make {PARK - DANGER}? How many make {WALK - DANGER}?",
        ],
        solution=f"{PARK_RENT:,} × {HITS[PARK]} + {WALK_RENT:,} × {HITS[WALK]}.",
    ),
    Choice(
        key="ruin",
        question=f"Ben asks {dollars(PREMIUM)}. Ada has {dollars(CASH)}, and no way to raise more. "
        "Is it foolish to pay him?",
        options=[
            Option(
                "never",
                "Yes. You should never pay more than the expected loss.",
                "That is a good rule for "
                "small risks that you take many times. Would Ada get another try?",
            ),
            Option(
                "lowers",
                "No. It lowers the amount that she expects to pay.",
                "Compare the fee with your answer to the last exercise.",
            ),
            Option(
                "wise",
                "It can be wise. It costs more on average, but either rent would put her out of "
                "the game.",
            ),
        ],
        answer="wise",
        hints=["What happens to Ada if she cannot pay a rent? How likely is that?"],
        solution=f"Uninsured, she goes bankrupt with chance {sum(HITS.values())}. She pays "
        f"{dollars(PREMIUM - FAIR)} over the fair fee to remove that risk.",
    ),
    Typed(
        key="spread",
        level="stretch",
        question=f"A hotel charges {dollars(WALK_RENT)} with probability {RARE}, and otherwise "
        "nothing. What is the standard deviation of its rent on one roll, in dollars?",
        answer=lambda: _root(WALK_RENT**2 * RARE * (1 - RARE)),
        show=dollars,
        unit="dollars",
        mistakes=lambda: (
            [
                (WALK_RENT**2 * RARE * (1 - RARE), "That is the variance. Take its square root."),
                (
                    WALK_RENT * RARE,
                    "That is the expected rent. How far from it is the rent, typically?",
                ),
                (
                    _root(WALK_RENT**2 * RARE),
                    "Square the distances from the mean, not the rents themselves.",
                ),
            ]
        ),
        hints=[
            f"The mean is {dollars(WALK_RENT * RARE)}. How far from it is each possible rent?",
            "Square both distances, weight them by their chances, add, and take the square root.",
        ],
        solution=f"The variance is {int(WALK_RENT * (1 - RARE)):,}² × {RARE} + "
        f"{WALK_RENT * RARE}² × {1 - RARE} = {int(WALK_RENT**2 * RARE * (1 - RARE)):,}.",
    ),
    Code(
        key="expected",
        level="stretch",
        optional=True,
        question="Write a Python function `expected(chances)`. It is given a dict from each amount "
        "to its probability, and returns the expected value.",
        model=expected,
        observe=calls(
            ({0: 0.75, 100: 0.25},),
            ({10: 0.5, 20: 0.25, 80: 0.25},),
            ({7: 1},),
            ({-50: 0.125, 3: 0.25, 4: 0.125, 5: 0.5},),
        ),
        mistakes=[
            (lambda chances: sum(chances) / len(chances), "Weight each amount by its probability."),
            (
                lambda chances: expected(chances) / len(chances),
                "Do not divide. The probabilities already add up to 1.",
            ),
        ],
        hints=[
            "Start with `total = 0`. Then write `for amount in chances:`.",
            "The probability of an amount is `chances[amount]`.",
        ],
        solution='Try it on `ml.expected_rent().distribution("orange", "hotel")`.',
    ),
)
