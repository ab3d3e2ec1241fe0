"""Lesson 16's questions, and the calculations behind them."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from monolab._display import percent
from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.course.activities.algebra import compared, letter
from monolab.course.activities.dice import FACES, OUTCOMES, TOTALS, Event, chance, doubles, total_of
from monolab.course.activities.known_odds import known_odds
from monolab.course.lessons.l16_other_dice.factors import faces_of, shared_out
from monolab.rules import DOUBLES_TO_JAIL, Rules

RED, BLUE = map(faces_of, shared_out([1, 1, 0]))
SICHERMAN, ORDINARY = Rules(dice=[RED, BLUE]), Rules()
PAIRS = [*product(RED, BLUE)]
WANTED = 6
SMALL, SMALL_RED = range(1, 5), (1, 2, 2, 3)


def odd_chance(event: Event) -> Fraction:
    """The chance of an event with Sicherman's dice."""
    return Fraction(sum(event(*pair) for pair in PAIRS), len(PAIRS))


def repeats_once(event: Event) -> Fraction:
    """What comes of counting two faces that are alike as one outcome."""
    return Fraction(sum(event(*pair) for pair in set(PAIRS)), len(PAIRS))


def generating(faces: Sequence[int]) -> Any:
    """A die's generating function."""
    return sum(letter("x") ** face for face in faces) / len(faces)


def in_jail(rules: Rules, jail: str = "pay") -> float:
    """The long-run share of rolls that end In Jail."""
    return known_odds(rules, jail=jail, exact=False).floats[rules.board.size]


def _partner() -> Any:
    return (generating(SMALL) ** 2 / generating(SMALL_RED)).cancel()


def _faces(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces))


DOUBLES = odd_chance(doubles)
_DICE = f"The red die shows {_faces(RED)}, and the blue die shows {_faces(BLUE)}."

QUESTIONS = (
    Bars(
        key="shape",
        question=f"{_DICE} You add them. Drag the bars to the chance that you expect for each "
        "total.",
        labels=TOTALS,
        answer=[odd_chance(total_of(total)) for total in TOTALS],
        axis="Total",
        top=Fraction(1, 4),
        result="Every total is exactly as likely as with ordinary dice.",
    ),
    Prediction(
        key="jail",
        question="You play Monopoly with these dice, and pay to leave jail at once. Compared with "
        "ordinary dice, how often will you be sent to jail?",
        options=[
            Option("less", "Less often"),
            Option("same", "Just as often"),
            Option("more", "More often"),
        ],
        answer=lambda: compared(in_jail(SICHERMAN), in_jail(ORDINARY)),
        result=lambda: (
            f"In Jail's share of rolls falls from {percent(in_jail(ORDINARY))} to "
            f"{percent(in_jail(SICHERMAN))}, because three doubles in a row are rarer."
        ),
    ),
    Written(
        key="notice",
        level="warm-up",
        optional=True,
        question="Suppose that you saw only the totals. Could you tell these dice from ordinary "
        "ones? Say why.",
        solution="No number of totals could tell them apart. Only the separate faces can.",
    ),
    Typed(
        key="total",
        level="warm-up",
        question=f"{_DICE} What is the probability that they add up to {WANTED}?",
        answer=odd_chance(total_of(WANTED)),
        mistakes=[
            (
                repeats_once(total_of(WANTED)),
                "Two red faces show 2. Each is an outcome of its own.",
            ),
            (Fraction(1, len(TOTALS)), f"The {len(TOTALS)} totals are not equally likely."),
        ],
        hints=[
            f"There are still {len(PAIRS)} equally likely pairs of faces.",
            f"Go through the six red faces. Does the blue die have the face that makes {WANTED}?",
        ],
        solution=f"Of the {len(PAIRS)} pairs, these work: "
        + ", ".join(f"{red} + {blue}" for red, blue in PAIRS if red + blue == WANTED)
        + ".",
    ),
    Typed(
        key="formula",
        question=f"The red die shows {_faces(RED)}. Write its generating function, as a formula "
        "in *x*.",
        answer=lambda: generating(RED),
        mistakes=lambda: [
            (len(RED) * generating(RED), "Those are counts. The chances must add up to 1."),
            (generating([*set(RED)]), "A 2 and a 3 are each twice as likely as a 1 or a 4."),
            (generating(FACES), "That is an ordinary die."),
        ],
        hints=[
            "Write a power of *x* for each of the six faces, and add them up.",
            f"Each face has chance {Fraction(1, len(RED))}, so divide the sum by {len(RED)}.",
        ],
        solution=f"Each number is a power, and its share of the {len(RED)} faces goes in front.",
    ),
    Choice(
        key="factors",
        question="You want two dice with six faces each. Which factor can you move?",
        options=[
            Option("two", "1 + *x*", "Move it, and count the faces of each die."),
            Option("three", "1 + *x* + *x*²", "Move it, and count the faces of each die."),
            Option("one", "1 − *x* + *x*²"),
        ],
        answer="one",
        hints=["Putting *x* = 1 adds up the numbers in front, so it counts the faces."],
        solution="At *x* = 1 the factors are 2, 3 and 1. Six faces need one 2 and one 3, so only "
        "the last factor is free. Sicherman's is the only other such pair with no blank face.",
    ),
    Typed(
        key="doubles",
        question=f"{_DICE} Doubles are two faces with the same number. What is their probability?",
        answer=DOUBLES,
        mistakes=[
            (chance(doubles), "That is for ordinary dice. Can these dice show two 2s, or two 6s?"),
            (repeats_once(doubles), "Two red faces show 3. Each is an outcome of its own."),
        ],
        hints=["Go through the six red faces. Does the blue die have the same number?"],
        solution=f"Of the {len(OUTCOMES)} pairs, these are doubles: "
        + ", ".join(f"({red}, {blue})" for red, blue in PAIRS if red == blue)
        + ".",
    ),
    Typed(
        key="speeding",
        question="Three doubles in a row send you to jail. With Sicherman's dice, what is the "
        "probability that your next three rolls are all doubles?",
        answer=DOUBLES**DOUBLES_TO_JAIL,
        mistakes=[
            (chance(doubles) ** DOUBLES_TO_JAIL, "That is for ordinary dice."),
            (DOUBLES_TO_JAIL * DOUBLES, "All three must happen, so multiply. Do not add."),
            (DOUBLES**2, "That is for two rolls."),
        ],
        hints=["The rolls are independent, so multiply their chances."],
        solution=f"({DOUBLES})³. With ordinary dice it is {chance(doubles) ** DOUBLES_TO_JAIL}.",
    ),
    Written(
        key="staying",
        optional=True,
        question="Compare the two ways to leave jail. Why does In Jail fall so much "
        "less for a player who tries for doubles?",
        solution="Fewer doubles send them to jail less often, but also keep them there for longer. "
        "The two effects pull in opposite directions.",
    ),
    Written(
        key="own",
        optional=True,
        question="Give the faces of your best dice. Why do they keep a token out of jail?",
        solution="Dice with no number in common never roll doubles. Totals that keep "
        "clear of Go To Jail and the cards help too: a die of 2s and a die of 6s never go to jail.",
    ),
    Typed(
        key="partner",
        level="stretch",
        question=f"Two ordinary four-sided dice each show {_faces(SMALL)}. Another pair has the "
        f"same totals, and one of its dice shows {_faces(SMALL_RED)}. What is the generating "
        "function of the other?",
        answer=_partner,
        mistakes=lambda: [
            (len(SMALL) * _partner(), "Those are counts. The chances must add up to 1."),
            (generating(SMALL_RED), "That is the die that you were given."),
            (generating(SMALL) ** 2, "That is both dice together. Divide out the first."),
        ],
        hints=[
            "An ordinary four-sided die is *x*(1 + *x*)(1 + *x*²) ÷ 4.",
            "The first die is *x*(1 + *x*)² ÷ 4. Which factors of the pair are left?",
        ],
        solution="It is *x*(1 + *x*²)² ÷ 4, so its faces are 1, 3, 3 and 5.",
    ),
)
