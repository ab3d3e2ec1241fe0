"""Lesson 12's questions, and the calculations behind them."""

from fractions import Fraction
from functools import cache
from typing import Any

import sympy

from monolab._display import percent
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.course.lessons.l12_debt_and_jail.debtors import (
    DEBT,
    PLAYERS,
    PRICE_LEVEL,
    REX,
    RULES,
    STELLA,
    TURNS,
)
from monolab.games.revised import Portfolio
from monolab.games.revised.debt import DebtRisk
from monolab.markov import Chain

SHOP, MINE, LODGE = (Portfolio(name).income for name in ("Corner Shop", "Gold Mine", "Ski Lodge"))
CHARGE = REX.charge(PRICE_LEVEL)
STEP, DOWN, UP = 100, Fraction(2, 3), Fraction(1, 3)
TOY = Chain(
    {
        "clear": {"clear": 1},
        100: {"clear": DOWN, 200: UP},
        200: {100: DOWN, "jail": UP},
        "jail": {"jail": 1},
    }
)
BID_TURNS, VANS, SIMULATED = 8, 4, 1000

_money = RULES.money
_r = sympy.Symbol("r", integer=True)
_shop, _lodge, _cinema = RULES.starter, RULES["Ski Lodge"], RULES["Cinema"]
_van, _vans = RULES["Ice Cream Van"], Portfolio(["Ice Cream Van"] * VANS).income
_cinema_mean, _van_variance = Portfolio("Cinema").income.mean, Portfolio(_van.name).income.variance


@cache
def risk(name: str) -> DebtRisk:
    return PLAYERS[name].debt_risk(DEBT, PRICE_LEVEL)


def jailed(name: str) -> Any:
    """The chance that this player goes to jail within the lesson's turns."""
    return risk(name).jail_within(TURNS)


QUESTIONS = (
    Prediction(
        key="who",
        question=f"Stella and Rex both owe {_money(DEBT)}, and their incomes have the same mean. "
        f"Stella's is steady and Rex's is not. Who is more likely to go to jail within {TURNS} "
        "turns?",
        options=[
            Option("stella", "Stella"),
            Option("rex", "Rex"),
            Option("same", "They are equally likely"),
        ],
        answer=lambda: max(PLAYERS, key=jailed),
        result=lambda: (
            f"His chance is {percent(jailed('Rex'), 1)}, and Stella's is "
            f"{percent(jailed('Stella'), 1)}. A charge can catch him while he waits for the mine."
        ),
    ),
    Prediction(
        key="rex",
        question=f"What is the chance that Rex goes to jail within {TURNS} turns?",
        answer=lambda: jailed("Rex"),
        show=lambda chance: f"about {percent(chance, 1)}",
        result="His debt falls on average, but an average is no promise.",
    ),
    Written(
        key="apart",
        level="warm-up",
        optional=True,
        question="Think back to how the two debts moved at the table. Why do the two lines differ?",
        solution="Stella's debt falls a little on every turn. Rex's barely moves until the mine "
        "pays, so he stays near the limit, where one charge is enough.",
    ),
    Typed(
        key="mean",
        level="warm-up",
        question=f"The Ski Lodge pays {_money(_lodge.income)} when its die shows {_lodge.rating} "
        "or less. What is its mean income in a turn, in dollars?",
        answer=LODGE.mean,
        unit="dollars",
        mistakes=[
            (Fraction(_lodge.income, 6), "It pays on a 1 as well as on a 2."),
            (Fraction(_lodge.income, 2), "Paying and not paying are not equally likely."),
            (_lodge.income, "That is what it pays on a good turn. Most turns pay nothing."),
            (
                Fraction(_lodge.rating, 6),
                "That is the chance that it pays. Multiply by the income.",
            ),
        ],
        hints=["How many of the six faces pay?", "Multiply the income by the chance that it pays."],
        solution=f"It pays on {_lodge.rating} faces of 6, so take that share of {_lodge.income}.",
    ),
    Typed(
        key="variance",
        question=f"The Corner Shop pays {_money(_shop.income)} when its die shows {_shop.rating} "
        f"or less, so its mean is {_money(int(SHOP.mean))}. What is the variance of its income?",
        answer=SHOP.variance,
        mistakes=[
            (SHOP.variance + SHOP.mean**2, "Take the mean from each amount before you square it."),
            (
                SHOP.standard_deviation,
                "That is the standard deviation. The variance is its square.",
            ),
            (
                ((_shop.income - SHOP.mean) ** 2 + SHOP.mean**2) / 2,
                "The two amounts are not equally likely. Weight each square by its chance.",
            ),
            (
                (_shop.income - SHOP.mean) ** 2 * SHOP.distribution[_shop.income],
                "Count the turns that pay nothing too. They are a long way from the mean.",
            ),
            (0, "Square the distances first, or those above and below the mean cancel."),
        ],
        hints=[
            f"The income is {_shop.income} or 0. How far is each from the mean?",
            "Square each distance, multiply it by its chance, and add.",
        ],
        solution=f"The distances are {_shop.income - SHOP.mean} and {SHOP.mean}. So add "
        f"{SHOP.distribution[_shop.income]} × {_shop.income - SHOP.mean}² and "
        f"{SHOP.distribution[0]} × {SHOP.mean}².",
    ),
    Typed(
        key="only_shop",
        question=f"Rex's Corner Shop pays {_money(_shop.income)} on a 1 to {_shop.rating}, and his "
        "Gold Mine pays only on a 1. What is the chance that the shop pays and the mine does not?",
        answer=REX.income.distribution[_shop.income],
        mistakes=[
            (
                SHOP.distribution[_shop.income],
                "That is the shop alone. The mine must fail as well.",
            ),
            (
                SHOP.distribution[_shop.income] * (1 - MINE.distribution[0]),
                "That is the chance that both pay.",
            ),
            (
                SHOP.distribution[_shop.income] - (1 - MINE.distribution[0]),
                "That would be right if they shared one die. Each has its own, so multiply.",
            ),
        ],
        hints=[
            "Find the chance that the shop pays, and the chance that the mine does not.",
            "The two dice are independent, so multiply.",
        ],
        solution=f"Multiply {SHOP.distribution[_shop.income]} by {MINE.distribution[0]}.",
    ),
    Typed(
        key="spread",
        question=f"You own {VANS} Ice Cream Vans, each with its own die. One van's income has a "
        f"variance of {_van_variance}. What is the standard deviation of your total income?",
        answer=_vans.standard_deviation,
        mistakes=[
            (
                VANS * sympy.sqrt(_van_variance),
                "Standard deviations do not add: one van's bad luck often cancels another's good "
                "luck. Add the variances first.",
            ),
            (_vans.variance, "That is the variance. Take its square root."),
            (sympy.sqrt(_van_variance), "That is for one van."),
        ],
        hints=["Variances of independent amounts add.", "Then take the square root."],
        solution=f"The variance is {VANS} × {_van_variance} = {_vans.variance}. Take its square "
        f"root. With {VANS} times the mean, you have only twice the spread of one van.",
        show=lambda spread: f"about {float(spread):.1f}",
    ),
    Typed(
        key="bid",
        question=f"The Cinema is for sale. It is worth {_cinema.value} points at the end, and pays "
        f"{_money(_cinema.income)} when its die shows {_cinema.rating} or less. Every dollar of "
        f"debt costs a point. With {BID_TURNS} turns left and plenty of debt, at what price do you "
        "expect to break even? Ignore charges and jail.",
        answer=Portfolio([]).fair_bid("Cinema", BID_TURNS, price_level=0).value,
        unit="dollars",
        mistakes=[
            (BID_TURNS * _cinema_mean, "That is its income. You still own it at the end."),
            (_cinema.value + BID_TURNS * _cinema.income, "It does not pay on every turn."),
            (_cinema.value, "That is its value at the end. It earns something first."),
            (_cinema.value + _cinema_mean, f"It has {BID_TURNS} turns in which to earn."),
        ],
        hints=["Find its mean income in a turn.", "Add all its expected income to its value."],
        solution=f"Its mean is {_cinema_mean} a turn, so add {BID_TURNS} × {_cinema_mean} to "
        f"{_cinema.value}.",
    ),
    Choice(
        key="desperate",
        question=f"Now Stella and Rex are both in jail, {_money(100)} over the limit. Stella earns "
        f"{_money(min(STELLA.income.distribution))} or {_money(max(STELLA.income.distribution))} a "
        f"turn. Rex's mine pays {_money(max(MINE.distribution))} on a 1. Who is more likely to be "
        "freed by the very next income?",
        options=[
            Option("stella", "Stella", "What is the most that she can earn?"),
            Option("rex", "Rex"),
            Option("same", "They are equally likely", "The mean hides the best and worst turns."),
        ],
        answer="rex"
        if max(STELLA.income.distribution) < 100 <= max(REX.income.distribution)
        else "stella",
        hints=["Who can earn enough in a single turn?"],
        solution=f"Stella has no chance at all, and Rex has {1 - MINE.distribution[0]}. Variance "
        "hurts when an ordinary turn is good enough, and helps when it is not.",
    ),
    Typed(
        key="formula",
        level="stretch",
        question=f"A property pays {_money(_cinema.income)} when its die shows *r* or less. Write "
        "a formula in *r* for the variance of its income.",
        answer=_r * (6 - _r) * sympy.Rational(_cinema.income, 6) ** 2,
        mistakes=[
            (_cinema.income * _r / 6, "That is the mean."),
            (_cinema.income * (_r / 6) * (1 - _r / 6), "The income gets squared too."),
            (_cinema.income**2 * _r / 6, "That is the mean of the square. Take off the mean²."),
        ],
        hints=[
            f"The mean is {_cinema.income // 6}r. How far from it are {_cinema.income} and 0?",
            "They have chances r/6 and 1 − r/6. Check that your formula gives 0 when r = 6.",
        ],
        solution=f"With p = r/6, the variance is p × ({_cinema.income}(1 − p))² + (1 − p) × "
        f"({_cinema.income}p)².\nThat is {_cinema.income}² × p(1 − p).",
    ),
    Typed(
        key="wait",
        level="stretch",
        question=f"In the tiny model, each turn your debt falls by {_money(100)} with chance "
        f"{DOWN}, and otherwise rises by {_money(100)}. You stop when you are clear, or in jail at "
        f"{_money(300)}. From a debt of {_money(200)}, what is the expected number of turns until "
        "you stop?",
        answer=lambda: TOY.absorption_times()[200],
        probability=False,
        mistakes=lambda: (
            [
                (TOY.absorption_times()[100], f"That is the wait from {_money(100)}."),
                (1 / UP, "Jail is not the only way to stop, and it is not always one step away."),
                (TOY.hitting_chances("jail")[200], "That is the chance of jail. Count turns."),
            ]
        ),
        hints=[
            f"Call the wait from {_money(100)} *s* and the wait from {_money(200)} *t*. Each is 1 "
            "turn, plus whatever wait is left after it.",
            f"So s = 1 + {UP} × t, and t = 1 + {DOWN} × s.",
        ],
        solution=f"Call the waits from {_money(100)} and {_money(200)} s and t. "
        f"Put s = 1 + {UP} × t into t = 1 + {DOWN} × s. Then t = {1 + DOWN} + "
        f"{DOWN * UP} × t, so {1 - DOWN * UP} × t = {1 + DOWN}.",
    ),
)
