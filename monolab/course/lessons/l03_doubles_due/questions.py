"""Lesson 3's questions, and the calculations behind them."""

from fractions import Fraction
from itertools import product
from typing import Any

from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.code import Code, calls
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.classwork.marking.tree import Tree
from monolab.course.activities.algebra import compared
from monolab.course.activities.dice import (
    OUTCOMES,
    RULES,
    TOTALS,
    both,
    chance,
    count,
    doubles,
    total_of,
)
from monolab.course.lessons.l03_doubles_due.doubles import (
    LONG_WAIT,
    relation,
)
from monolab.movement import Token, dice_outcomes, outcomes
from monolab.rules import DOUBLES_TO_JAIL

SIZE = len(OUTCOMES)
DOUBLES = chance(doubles)
FOUR, EIGHT, NINE_UP, TEN_UP = (
    total_of(4),
    total_of(8),
    total_of(9, 10, 11, 12),
    total_of(10, 11, 12),
)
CARDS = len(RULES.board.decks["chance"])
SIMULATED = 200_000


def red_six(red: int, blue: int) -> bool:
    return red == 6


def red_three(red: int, blue: int) -> bool:
    return red == 3


def odd(red: int, blue: int) -> bool:
    return (red + blue) % 2 == 1


def _run(*pattern: bool) -> Fraction:
    """The chance that rolls in a row are doubles, or not, in this pattern."""
    found = Fraction(1)
    for matched in pattern:
        found *= DOUBLES if matched else 1 - DOUBLES
    return found


def _turn(rolls: int) -> dict[str, Any]:
    """The tree of a turn that has at most this many rolls."""
    again = (DOUBLES, _turn(rolls - 1)) if rolls > 1 else DOUBLES
    return {"Doubles": again, "Miss": 1 - DOUBLES}


def _first_roll_to_jail(with_doubles: bool) -> Fraction:
    return Fraction(
        sum(
            thrown * end.chance
            for roll, thrown in dice_outcomes(RULES.dice)
            for end in outcomes(RULES, Token(), roll)
            if roll.doubles == with_doubles and end.token.position == RULES.board.in_jail
        )
    )


AFTER_MISSES = _run(*[False] * LONG_WAIT, True) / _run(*[False] * LONG_WAIT)
JAIL_BY_DOUBLES, JAIL_BY_SEVEN = map(_first_roll_to_jail, (True, False))
_REVERSED = "That is the reverse. Which event do you **know** has happened? Divide by that one."


def doubles_given(total: int) -> float:
    known = 0
    wanted = 0
    for red in range(1, 7):
        for blue in range(1, 7):
            if red + blue == total:
                known = known + 1
                if red == blue:
                    wanted = wanted + 1
    return wanted / known


QUESTIONS = (
    Prediction(
        key="due",
        question=f"Doubles have chance {DOUBLES}. You have just rolled {LONG_WAIT} times with no "
        "doubles. What is the chance of doubles on your next roll?",
        options=[
            Option("less", f"Less than {DOUBLES}"),
            Option("same", f"Exactly {DOUBLES}"),
            Option("more", f"More than {DOUBLES}"),
        ],
        answer=compared(AFTER_MISSES, DOUBLES),
        result=f"Dice have no memory. The next roll has the same {SIZE} outcomes as ever, and "
        f"{count(doubles)} of them are doubles.",
    ),
    Prediction(
        key="reverse",
        question="Two rolls are hidden from you. You are told that Ann's total is 4, and that Bo "
        "rolled doubles. Which is more likely?",
        options=[
            Option("ann", "Ann rolled doubles"),
            Option("bo", "Bo's total is 4"),
            Option("same", "They are equally likely"),
        ],
        answer="ann" if chance(doubles, FOUR) > chance(FOUR, doubles) else "bo",
        result=f"Both need 2+2. For Ann it is one of {count(FOUR)} outcomes, and for Bo it is one "
        f"of {count(doubles)}.",
    ),
    Bars(
        key="by_total",
        question="You are told a roll's total, and nothing else. For each total, what is the "
        "chance that the roll was doubles? Draw it.",
        labels=TOTALS,
        axis="Total",
        answer=[chance(doubles, total_of(total)) for total in TOTALS],
        adds_up=False,
        result="An odd total rules doubles out. An even one has just one way to be doubles, so "
        "the fewer its outcomes, the likelier that is.",
    ),
    Typed(
        key="given_eight",
        level="warm-up",
        question="You know that a roll's total is 8. What is the probability that it is doubles?",
        answer=chance(doubles, EIGHT),
        mistakes=[
            (
                chance(EIGHT, doubles),
                "That is the chance of an 8, given doubles. Here you know the total: how many "
                "outcomes make 8?",
            ),
            (chance(both(doubles, EIGHT)), f"Not all {SIZE} outcomes are still possible."),
            (Fraction(1, 3), "2+6 and 6+2 are different outcomes. So are 3+5 and 5+3."),
        ],
        hints=["List the outcomes with a total of 8.", "How many in your list are doubles?"],
        solution="Only 2+6, 3+5, 4+4, 5+3 and 6+2 are left. One of them is doubles.",
    ),
    Written(
        key="my_rolls",
        question="Use the table of your own rolls. What share of your totals of 4 were doubles? "
        "What share of your doubles made 4? Why are they not the same question?",
        hints=["Both have the same top. Look at a column for one, and at a row for the other."],
        solution="Both count the rolls of 2+2. The first divides by all the totals of 4, and the "
        "second by all the doubles, which are more common. With many rolls the shares come near "
        f"{chance(doubles, FOUR)} and {chance(FOUR, doubles)}.",
    ),
    Tree(
        key="turn",
        optional=True,
        question="Grow the tree of one turn's rolls. Doubles give you another roll, but third "
        "doubles send you to jail. A miss ends the turn. Leave out all other ways to jail.",
        stages=[f"Roll {n}" for n in range(1, DOUBLES_TO_JAIL + 1)],
        answer=_turn(DOUBLES_TO_JAIL),
        products=False,
        hints=[
            "Grow the tree only where you get another roll.",
            "The dice are the same at every fork, and the two branches of a fork add up to 1.",
        ],
        solution="Every fork has the same two chances, because the rolls are independent.",
    ),
    Typed(
        key="three_doubles",
        question=f"Rolling doubles {DOUBLES_TO_JAIL} times in a row sends you to jail. What is the "
        f"probability that your next {DOUBLES_TO_JAIL} rolls are all doubles?",
        answer=_run(*[True] * DOUBLES_TO_JAIL),
        mistakes=[
            (DOUBLES_TO_JAIL * DOUBLES, "Three in a row is harder than one. Multiply; do not add."),
            (DOUBLES, "That is for one roll. All three must be doubles."),
            (DOUBLES**2, "That is for two rolls. There is a third."),
            (DOUBLES / DOUBLES_TO_JAIL, "Multiply by the chance of doubles once for each roll."),
        ],
        hints=["The rolls are independent.", "For independent events, “and” means multiply."],
        solution=f"The rolls are independent, so multiply: {DOUBLES} × {DOUBLES} × {DOUBLES}.",
    ),
    Typed(
        key="third",
        question="You have just rolled doubles twice. What is the probability that your next roll "
        "is doubles too, and sends you to jail?",
        answer=_run(True, True, True) / _run(True, True),
        mistakes=[
            (DOUBLES**3, "That was the chance before you began. Two doubles are now certain."),
            (DOUBLES**2, "The first two rolls are over. How many are still uncertain?"),
        ],
        hints=["Do the dice know what they did a moment ago?"],
        solution=f"P(all three | the first two) = {DOUBLES**3} ÷ {DOUBLES**2}. That is the same as "
        "on any other roll.",
    ),
    Choice(
        key="three_and_seven",
        question="On one roll, A is “the total is 7” and B is “the red die shows 3”. Which word "
        "fits these two events?",
        options=[
            Option("independent", "Independent"),
            Option(
                "disjoint",
                "Disjoint",
                "Disjoint events never happen together. Look for an outcome that is in both.",
            ),
            Option(
                "both",
                "Both",
                "Disjoint means that one rules the other out. Independent means that it has no "
                "effect. Can both be true here?",
            ),
            Option(
                "neither",
                "Neither",
                "Count the outcomes that are in both events, and test each word.",
            ),
        ],
        answer=relation(total_of(7), red_three),
        hints=[
            "Can they happen together?",
            "Given that the red die shows 3, what must the blue die show? How likely is that?",
        ],
        solution=f"They happen together in 3+4, so they are not disjoint. P(A | B) = "
        f"{chance(total_of(7), red_three)}, which is the same as P(A).",
    ),
    Typed(
        key="red_six",
        question="You know that the total is 9 or more. What is the probability that the red die "
        "shows 6?",
        answer=chance(red_six, NINE_UP),
        mistakes=[
            (chance(NINE_UP, red_six), _REVERSED),
            (
                chance(red_six),
                "That is the chance before you knew anything. A high total is a clue.",
            ),
            (chance(both(red_six, NINE_UP)), f"Not all {SIZE} outcomes are still possible."),
        ],
        hints=[
            "Count the outcomes with a total of 9, 10, 11 or 12.",
            "How many of those have a red 6?",
        ],
        solution=f"There are {count(NINE_UP)} outcomes of 9 or more, and "
        f"{count(both(red_six, NINE_UP))} of them have a red 6. The reverse, P(9 or more | red 6), "
        f"is {chance(NINE_UP, red_six)}.",
    ),
    Typed(
        key="either",
        question="What is the probability that a roll is doubles, or has a total of 10 or more, or "
        "both?",
        answer=chance(lambda red, blue: doubles(red, blue) or TEN_UP(red, blue)),
        mistakes=[
            (
                DOUBLES + chance(TEN_UP),
                "These are not disjoint. Which outcomes did you count twice?",
            ),
            (chance(both(doubles, TEN_UP)), "That is the chance of both. Either one is enough."),
            (DOUBLES * chance(TEN_UP), "Multiplying is for “and”, with independent events."),
            (
                DOUBLES + chance(TEN_UP) - DOUBLES * chance(TEN_UP),
                "These are not independent. Count the outcomes that are in both.",
            ),
        ],
        hints=[
            "Count each event, and then the outcomes that are in both.",
            "P(A or B) = P(A) + P(B) − P(A and B).",
        ],
        solution=f"5+5 and 6+6 are in both events, so count {count(doubles)} + {count(TEN_UP)} − "
        f"{count(both(doubles, TEN_UP))} outcomes, out of {SIZE}.",
    ),
    Typed(
        key="jailed",
        level="stretch",
        question=f"From Go, a total of 2 or 7 draws a card, and in either deck 1 card in every "
        f"{CARDS} sends you to jail. A friend's first roll ends in jail. What is the probability "
        "that they rolled doubles?",
        answer=JAIL_BY_DOUBLES / (JAIL_BY_DOUBLES + JAIL_BY_SEVEN),
        mistakes=[
            (JAIL_BY_DOUBLES / DOUBLES, _REVERSED),
            (JAIL_BY_DOUBLES, "That is P(doubles and jail). Now divide by P(jail)."),
            (Fraction(1, 2), "There are two ways to jail, but they are not equally likely."),
            (DOUBLES, "Jail is a clue. Divide P(doubles and jail) by the whole of P(jail)."),
        ],
        hints=[
            "Find P(total 2 and jail) and P(total 7 and jail). Which of them involves doubles?",
            "P(doubles | jail) = P(doubles and jail) ÷ P(jail).",
        ],
        solution=f"P(doubles and jail) = {chance(total_of(2))} × 1/{CARDS} = {JAIL_BY_DOUBLES}. "
        f"The sevens bring P(jail) up to {JAIL_BY_DOUBLES + JAIL_BY_SEVEN}. Divide the first by "
        "the second.",
    ),
    Code(
        key="doubles_given",
        level="stretch",
        optional=True,
        question="Write `doubles_given(total)`, which returns the probability of doubles, given "
        "that total.",
        model=doubles_given,
        observe=calls(*product((4, *range(2, 13)))),
        mistakes=[
            (lambda total: chance(total_of(total), doubles), _REVERSED),
            (
                lambda total: chance(both(total_of(total), doubles)),
                f"Divide by the outcomes with this total, not by all {SIZE}.",
            ),
        ],
        hints=[
            "Loop over both dice, and keep two counts.",
            "Count the outcomes with this total, and those of them that are doubles. Then divide.",
        ],
        solution="The count of what you know goes below the line.",
    ),
)
