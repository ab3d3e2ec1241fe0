"""Lesson 2's questions, and the calculations behind them."""

import math
import random
from fractions import Fraction

from monolab._display import listed, percent
from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.code import Code
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.course.activities.dice import (
    FACES,
    TOTALS,
    binomial,
)
from monolab.course.lessons.l02_fair_dice.fair_dice import (
    EACH_STUDENT,
    FACE,
    chi_square,
    deviation,
)
from monolab.course.lessons.l02_fair_dice.sevens import CHANCES, COUNTS, SEVEN, at_least
from monolab.course.lessons.l02_fair_dice.watched_dice import observe_doubles

FAIR_DIE = [FACE] * len(FACES)
SIZES = (36, 360, 3600)
WORKED_COUNTS = (8, 9, 6, 11, 7, 19)
EXERCISE_COUNTS = (3, 7, 5, 4, 2, 9)
ANN, BO, CLASS = 20, 200, 30
_SQUARES = sum((n - sum(EXERCISE_COUNTS) * FACE) ** 2 for n in EXERCISE_COUNTS)


OVER_A_QUARTER = {rolls: at_least(rolls // 4 + 1, rolls) for rolls in (ANN, BO)}
_REPORTS = {"few": (4, 12), "some": (9, 36), "many": (144, 720)}
"""The sevens and the rolls of each of three students."""


def count_doubles(dice: random.Random, rolls: int) -> int:
    doubles = 0
    for _ in range(rolls):
        red = dice.randint(1, 6)
        blue = dice.randint(1, 6)
        if red == blue:
            doubles = doubles + 1
    return doubles


def _count_sevens(dice: random.Random, rolls: int) -> int:
    return sum(dice.choice(FACES) + dice.choice(FACES) == 7 for _ in range(rolls))


QUESTIONS = (
    Prediction(
        key="exactly",
        question=f"A total of 7 has chance {SEVEN}, so in 36 rolls of fair dice you expect 6 "
        "sevens. What is the chance that you get **exactly** 6?",
        answer=binomial(EACH_STUDENT, 6, SEVEN),
        show=lambda share: f"about {percent(share, 1)}",
        result="Six is the most likely count, and still most students get something else. "
        "Lesson 4 shows how to work this out exactly.",
    ),
    Prediction(
        key="quarter",
        question=f"Ann rolls fair dice {ANN} times and Bo rolls them {BO} times. Who is more "
        "likely to get a 7 on **more than a quarter** of their rolls?",
        options=[Option("ann", "Ann"), Option("bo", "Bo"), Option("same", "Equally likely")],
        answer="ann" if OVER_A_QUARTER[ANN] > OVER_A_QUARTER[BO] else "bo",
        result=f"Her chance is {percent(OVER_A_QUARTER[ANN], 1)} and Bo's is "
        f"{percent(OVER_A_QUARTER[BO], 1)}. Small samples stray much further.",
    ),
    Bars(
        key="sevens",
        question=f"Thousands of students each roll fair dice {EACH_STUDENT} times, as you did. "
        "What share of them get each number of sevens? Draw it.",
        labels=COUNTS,
        axis="Sevens",
        answer=CHANCES,
        show=lambda share: f"about {percent(share, 1)}",
        result="The counts spread out, further above the peak than below it.",
    ),
    Typed(
        key="expected",
        level="warm-up",
        question="You roll two fair dice 180 times. How many sevens do you expect?",
        answer=180 * SEVEN,
        mistakes=[
            (Fraction(180, len(TOTALS)), "The totals are not equally likely. Use the chance of 7."),
            (Fraction(180, 7), "Multiply by the chance of a 7. Do not divide by 7."),
            (SEVEN, "That is the chance for one roll. How many sevens in all the rolls?"),
        ],
        hints=[f"The chance of a 7 is {SEVEN}.", "Multiply the number of rolls by the chance."],
        solution=f"The expected count is 180 × {SEVEN}.",
    ),
    Typed(
        key="deviation",
        question="You roll two fair dice 720 times and count the sevens. What is the standard "
        "deviation of that count?",
        answer=Fraction(round(deviation(720, SEVEN))),
        mistakes=[
            (720 * SEVEN * (1 - SEVEN), "That is the variance. One step is left."),
            (720 * SEVEN, "That is the expected count. We want the usual miss from it."),
            (math.sqrt(720 * SEVEN), "Under the root you need 1 − p as well as n and p."),
        ],
        hints=[
            f"Use √(n × p × (1 − p)), with n = 720 and p = {SEVEN}.",
            f"First work out 720 × {SEVEN} × {1 - SEVEN}. Then take the square root.",
        ],
        solution=f"720 × {SEVEN} × {1 - SEVEN} = {720 * SEVEN * (1 - SEVEN)}. Take its root.",
    ),
    Written(
        key="my_dice",
        question="Is your own count of sevens a reason to doubt your dice? Why, or why not?",
        hints=["Find the expected count for your rolls. How many standard deviations out are you?"],
        solution="A count within two standard deviations of the expected count is ordinary. One "
        "outside is a reason to roll again, but some students get that with fair dice too.",
    ),
    Choice(
        key="evidence",
        question="Three students each test a pair of dice. Whose result is the strongest evidence "
        "that their dice are **not** fair?",
        options=[
            Option(
                key,
                f"{sevens} sevens in {rolls} rolls",
                f"Here you expect {rolls * SEVEN}, with a standard deviation of "
                f"{deviation(rolls, SEVEN):.1f}. Is the miss more than two of those?",
            )
            for key, (sevens, rolls) in _REPORTS.items()
        ],
        answer=lambda: min(_REPORTS, key=lambda report: at_least(*_REPORTS[report])),
        hints=[
            "The largest share of sevens need not be the largest surprise.",
            "For each student, divide the miss from the expected count by the standard deviation.",
        ],
        solution="In standard deviations, the misses are "
        + listed(f"{(n - r * SEVEN) / deviation(r, SEVEN):.2f}" for n, r in _REPORTS.values())
        + ". Only the last is more than two, although it has the smallest share of sevens.",
    ),
    Typed(
        key="estimate",
        question="A die is rolled 400 times and shows a six 96 times. From this evidence, "
        "estimate its probability of showing a six.",
        answer=Fraction(96, 400),
        mistakes=[
            (FACE, "That is for a fair die, and this one may not be. Use the rolls."),
            (Fraction(96, 400 - 96), "Divide by all the rolls, not just those with no six."),
        ],
        hints=["With many rolls, the relative frequency is close to the probability."],
        solution="The estimate is the relative frequency, 96 out of 400. A fair die would expect "
        f"about {float(400 * FACE):.0f} sixes, give or take {2 * deviation(400, FACE):.0f}, so "
        "this one looks loaded.",
    ),
    Typed(
        key="halve",
        question="After 100 rolls, you want the standard deviation of your **share** of sevens to "
        "be half as large. How many rolls do you need in all?",
        answer=round(SEVEN * (1 - SEVEN) / (deviation(100, SEVEN) / 100 / 2) ** 2),
        mistakes=[
            (200, "Twice the rolls divides it only by √2."),
            (50, "Fewer rolls make the share stray more, not less."),
            (300, "That is how many more you need. How many in all?"),
        ],
        hints=[
            "The standard deviation of the share is √(p × (1 − p) / n).",
            "By what must you multiply n to make √n twice as large?",
        ],
        solution="The share's standard deviation goes down with √n. To double √n, multiply n by 4.",
    ),
    Typed(
        key="chi_square",
        level="stretch",
        question=f"A die is rolled {sum(EXERCISE_COUNTS)} times. Its faces come up "
        f"{listed(map(str, EXERCISE_COUNTS))} times. Work out χ², the sum over the faces of "
        "(count − expected)² / expected.",
        answer=chi_square(EXERCISE_COUNTS, FAIR_DIE),
        mistakes=[
            (_SQUARES, "That is the sum of the squares. Divide each by the expected count."),
            (
                _SQUARES / sum(EXERCISE_COUNTS),
                "Divide by the expected count, not by all the rolls.",
            ),
            (
                sum((n - sum(EXERCISE_COUNTS) * FACE) ** 2 / n for n in EXERCISE_COUNTS),
                "Divide by the expected count, not by the count that you saw.",
            ),
            (0, "The misses always add up to 0. Square each one first."),
        ],
        hints=[
            f"A fair die expects {sum(EXERCISE_COUNTS) * FACE} of each face. List the six misses.",
            "Square the misses, add them, and divide by the expected count.",
        ],
        solution=f"The squared misses add up to {_SQUARES}, and each face expects "
        f"{sum(EXERCISE_COUNTS) * FACE}. Fair dice often score this much, so there is no good "
        "evidence against the die.",
    ),
    Code(
        key="count_doubles",
        level="stretch",
        optional=True,
        question="Write your own simulation: `count_doubles(dice, rolls)` rolls two dice that "
        "many times, and returns how often they match. `dice.randint(1, 6)` rolls one die.",
        model=count_doubles,
        observe=observe_doubles,
        mistakes=[
            (
                _count_sevens,
                "That counts the sevens. Doubles are as likely, but different.",
            ),
            (
                lambda dice, rolls: len(dice.choices(FACES, k=rolls)),
                "Each of the two dice needs its own `dice.randint(1, 6)`.",
            ),
            (lambda _, rolls: rolls // 6, "Roll the `dice` that you are given."),
            (
                lambda dice, rolls: count_doubles(dice, rolls) / rolls,
                "Return the number of doubles, not their share.",
            ),
        ],
        hints=[
            "Start from the loop that counted sevens, and use `range(rolls)`.",
            "Keep the two dice apart, as `red` and `blue`. Count when `red == blue`.",
        ],
        solution="Roll both dice inside the loop, and return the count after it.",
    ),
)
