"""Lesson 4's questions, and the calculations behind them."""

import itertools
import math
from fractions import Fraction
from typing import Any

from monolab._display import percent
from monolab.classwork.marking.code import Code, calls
from monolab.classwork.marking.formula import Formula
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Prediction, Typed, Written
from monolab.classwork.marking.tree import Tree
from monolab.course.activities.dice import binomial, chance, doubles
from monolab.course.lessons.l04_out_of_jail import jail
from monolab.rules import JAIL_TRIES

HIT = chance(doubles)
MISS = 1 - HIT
*OUT, FINED = jail.exact_endings().values()
ESCAPE = 1 - FINED
SIMULATED = 10_000
SURE = Fraction(9, 10)

_TRIES = {"first": 1, "third": 3, "sixth": 6}


def first_on(tries: int) -> Fraction:
    """The chance that the first doubles come on exactly this try."""
    return MISS ** (tries - 1) * HIT


def within(tries: int) -> Fraction:
    return 1 - MISS**tries


def _tries(left: int) -> dict[str, Any]:
    """The branches of a stay in jail that has this many tries left."""
    return {"Doubles": HIT, "Miss": (MISS, _tries(left - 1)) if left > 1 else MISS}


NEEDED = next(n for n in itertools.count(1) if within(n) > SURE)


def at_least_once(p: float, tries: int) -> float:
    return 1 - (1 - p) ** tries


QUESTIONS = (
    Prediction(
        key="escape",
        question=f"Doubles have chance {HIT}, and you get {JAIL_TRIES} tries. What is the chance "
        "that you roll your way out of jail?",
        answer=ESCAPE,
        result=f"That is {percent(ESCAPE, 1)}. You pay the fine more often than not.",
    ),
    Prediction(
        key="likeliest",
        question="Suppose you could keep trying for ever. Which try is the most likely to be the "
        "one that gets you out?",
        options=[
            Option("first", "The 1st"),
            Option("third", "The 3rd"),
            Option("sixth", "The 6th"),
            Option("same", "All the same"),
        ],
        answer=max(_TRIES, key=lambda name: first_on(_TRIES[name])),
        result="To get out on a later try, you must first fail all the earlier ones. Six is the "
        "*average* wait, not the most likely one.",
    ),
    Written(
        key="why_shorter",
        level="warm-up",
        optional=True,
        question="Every try uses the same dice. Why do fewer prisoners get out on the third try "
        "than on the first?",
        solution="Fewer prisoners take a third try, because some are out already. Those who do "
        "take it have the same chance as before.",
    ),
    Tree(
        key="tree",
        level="warm-up",
        optional=True,
        question=f"Grow the tree of one stay in jail, with up to {JAIL_TRIES} tries.",
        answer=_tries(JAIL_TRIES),
        stages=[f"Try {n}" for n in range(1, JAIL_TRIES + 1)],
        products=False,
        hints=[
            "After doubles you are free, so that path stops. After a miss you try again.",
            f"The dice have no memory: doubles have chance {HIT} on every try.",
        ],
        solution="Only a miss leads to another try, and every fork has the same two chances.",
    ),
    Typed(
        key="second",
        level="warm-up",
        question="You are in jail. What is the probability that you miss on your first try, and "
        "roll doubles on your second?",
        answer=OUT[1],
        mistakes=[
            (HIT, "That is the chance once you have missed. The first miss has a chance too."),
            (HIT**2, "That is doubles twice. The first try must be a miss."),
            (MISS + HIT, "Along a path, multiply. Adding is for separate paths."),
            (OUT[0] + OUT[1], "That includes getting out on the first try."),
        ],
        hints=["Follow the path in the tree: a miss, then doubles.", "Multiply along the path."],
        solution=f"Multiply along the path: {MISS} × {HIT}.",
    ),
    Typed(
        key="three_tries",
        question=f"What is the probability that you get out with doubles on one of your "
        f"{JAIL_TRIES} tries? You may type a calculation, with ^ for a power.",
        answer=ESCAPE,
        mistakes=[
            (
                JAIL_TRIES * HIT,
                "By that rule, six tries would be certain. You only take a second try if the first "
                f"one missed, so its path has a chance below {HIT}.",
            ),
            (FINED, "That is the chance of three misses. You want the opposite."),
            (HIT**JAIL_TRIES, "That is doubles three times. You need them only once."),
            (OUT[-1], "That is the third try alone. The first two can free you as well."),
            (
                1 - HIT**JAIL_TRIES,
                "The opposite of getting out is three misses, not three doubles.",
            ),
            (
                binomial(JAIL_TRIES, 1, HIT),
                "That is doubles exactly once in three rolls. In jail, you stop at the first.",
            ),
        ],
        hints=[
            "Three paths of the tree end in freedom. Find the chance of each.",
            "Add those three. Or find the one path that ends in the fine, and take it from 1.",
        ],
        solution=f"Add the paths: {' + '.join(map(str, OUT))}. Or take the fine's path from 1: "
        f"1 − ({MISS})³.",
    ),
    Typed(
        key="formula",
        question="A house rule gives you *n* tries. Write a formula in *n* for the probability "
        "that you roll doubles at least once.",
        answer=Formula(f"1 - ({MISS})^n"),
        mistakes=[
            (Formula(f"n * {HIT}"), "Try n = 7 in your formula. Can a probability be that large?"),
            (Formula(f"({MISS})^n"), "That is the chance of missing every time. One step is left."),
            (Formula(f"1 - ({HIT})^n"), "The opposite of “at least once” is “miss every time”."),
            (Formula(f"({MISS})^(n - 1) * {HIT}"), "That is for the last try alone."),
        ],
        hints=["What is the chance of *n* misses in a row?", "Take that from 1."],
        solution=f"The complement is *n* misses in a row, each with chance {MISS}.",
    ),
    Typed(
        key="two_of_four",
        question="Four players are in jail, and each has one try. What is the probability that "
        "**exactly two** of them roll doubles?",
        answer=binomial(4, 2, HIT),
        mistakes=[
            (HIT**2 * MISS**2, "That is one path. In how many ways can you choose the lucky two?"),
            (HIT**2, "The other two must miss, and there are several ways to choose the pair."),
            (math.comb(4, 2) * HIT**2, "The other two players must miss."),
            (4 * HIT**2 * MISS**2, "There are more than four ways to choose the two. List them."),
            (math.perm(4, 2) * HIT**2 * MISS**2, "Ann and Bo is the same pair as Bo and Ann."),
        ],
        hints=[
            "Find the chance of one path, such as doubles, doubles, miss, miss.",
            "Count the paths: DDMM, DMDM, and so on. Then multiply.",
        ],
        solution=f"There are C(4, 2) = {math.comb(4, 2)} paths, each with chance ({HIT})² × "
        f"({MISS})².",
    ),
    Typed(
        key="ninety",
        question=f"What is the smallest number of tries that gives you more than a "
        f"{percent(SURE, 0)} chance of doubles?",
        answer=NEEDED,
        mistakes=[
            (math.ceil(SURE / HIT), f"The chances do not add: that gives {percent(within(6), 1)}."),
            (NEEDED - 1, f"Nearly: that gives {percent(within(NEEDED - 1), 1)}."),
            (math.log(1 - SURE, MISS), "That is where the curve crosses. Tries are whole numbers."),
        ],
        hints=[
            f"The chance of missing every time must fall below {percent(1 - SURE, 0)}.",
            f"On a calculator, keep multiplying by {MISS}, and count the steps.",
        ],
        solution=f"{NEEDED - 1} tries give {percent(within(NEEDED - 1), 1)}, and {NEEDED} give "
        f"{percent(within(NEEDED), 1)}.",
    ),
    Typed(
        key="mean_rolls",
        level="stretch",
        question=f"In the real game you stop at doubles, or after {JAIL_TRIES} tries. On average, "
        "how many times do you roll in one stay in jail?",
        answer=sum(n * out for n, out in enumerate(OUT, 1)) + JAIL_TRIES * FINED,
        mistakes=[
            (1 / HIT, "That is the average with no limit. Here you never roll more than 3 times."),
            (
                sum(n * out for n, out in enumerate(OUT, 1)),
                "A prisoner who pays the fine has rolled 3 times as well.",
            ),
            (2, "One, two and three rolls are not equally likely. Weigh each by its chance."),
        ],
        hints=[
            "Find the chances of exactly 1, 2 and 3 rolls. You roll a third time whenever the "
            "first two miss.",
            "Multiply each number of rolls by its chance, and add.",
        ],
        solution=f"1 × {OUT[0]} + 2 × {OUT[1]} + 3 × {OUT[2] + FINED}.",
    ),
    Code(
        key="at_least_once",
        level="stretch",
        optional=True,
        question="Write `at_least_once(p, tries)`: the chance of at least one success, when each "
        "try has chance `p`.",
        model=at_least_once,
        observe=calls((0.5, 2), (0.25, 3), (0.1, 10), (0.3, 1), (1.0, 1)),
        mistakes=[
            (lambda p, tries: p * tries, "Chances of tries do not add. Use the complement."),
            (lambda p, tries: (1 - p) ** tries, "That is the chance of no success at all."),
            (lambda p, tries: 1 - p**tries, "A miss has chance `1 - p`."),
        ],
        hints=["Python writes a power with two stars: `2 ** 3` is 8.", "Take all misses from 1."],
        solution="This is the complement of missing every time.",
    ),
)
