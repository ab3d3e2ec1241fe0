"""Lesson 13's questions, and the calculations behind them."""

from fractions import Fraction
from typing import Any

from monolab._display import percent
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.classwork.wording import as_decimal, as_sympy, said
from monolab.course.activities.algebra import compared, letter, solved
from monolab.course.activities.dice import binomial, chance, doubles
from monolab.course.lessons.l13_fairer_game.race import first_wins

DOUBLES, HALF = chance(doubles), Fraction(1, 2)
ADA = first_wins(DOUBLES)
GAMES, CLEAR = 100, 55
LUCKY = 2 * sum(binomial(GAMES, wins, HALF) for wins in range(CLEAR, GAMES + 1))
TRIAL, WON, WANTED = 400, 144, Fraction(1, 100)
RATE = Fraction(WON, TRIAL)
VERSIONS = 20


def margin(rate: Fraction, games: int) -> Any:
    """Two standard errors of a win rate."""
    return 2 * as_sympy(rate * (1 - rate) / games) ** HALF


QUESTIONS = (
    Prediction(
        key="starter",
        question="Ada and Ben take turns to throw two dice, and the first to throw doubles wins. "
        "Ada starts. What is her chance of winning?",
        options=[
            Option("less", "Less than a half"),
            Option("same", "Exactly a half"),
            Option("more", "More than a half"),
        ],
        answer=compared(ADA, HALF),
        result=f"It is {said(ADA)}. The same rules for both players do not make a game fair.",
    ),
    Prediction(
        key="luck",
        question=f"Two equally good players play {GAMES} perfectly fair games. How likely is it "
        f"that one or the other wins {CLEAR} or more?",
        answer=LUCKY,
        show=lambda value: percent(value, 1),
        result=f"That comes from lesson 4's binomial. So {CLEAR} wins in {GAMES} is hardly any "
        "evidence that a game is unfair, or that a player is better.",
    ),
    Written(
        key="convince",
        level="warm-up",
        optional=True,
        question="Is one of them lucky, or is the game on someone's side? Say why, and how many "
        "races would convince you.",
    ),
    Typed(
        key="coin",
        level="warm-up",
        question="Now they take turns to toss a coin, and the first to get heads wins. Ada starts. "
        "What is her chance of winning?",
        answer=first_wins(HALF),
        mistakes=[
            (HALF, "That is her chance on the first toss. She may win later too."),
            (1 - first_wins(HALF), "That is Ben's chance."),
            (HALF + HALF**3, "That counts her first two tosses. Use the equation to count all."),
        ],
        hints=[
            "Either she wins at once, or both miss and the game starts afresh.",
            f"*w* = {HALF} + {HALF} × {HALF} × *w*.",
        ],
        solution=f"*w* = {HALF} + {HALF**2} × *w*, so {1 - HALF**2} × *w* = {HALF}.",
    ),
    Typed(
        key="lot",
        question="Back to the race for doubles. To make it fairer, they first roll one die: Ada "
        "starts on a 1 or a 2, and otherwise Ben starts. What is her chance of winning now?",
        answer=ADA / 3 + 2 * (1 - ADA) / 3,
        mistakes=[
            (ADA / 3, "She can also win when Ben starts."),
            (HALF, "It would be, if each were equally likely to start."),
            (2 * ADA / 3 + (1 - ADA) / 3, "That is Ben's chance."),
        ],
        hints=[
            f"Whoever starts wins with chance {ADA}, so the other wins with chance {1 - ADA}.",
            "Weight her two chances by how often each player starts.",
        ],
        solution=f"{Fraction(1, 3)} × {ADA} + {Fraction(2, 3)} × {1 - ADA}. They have overdone "
        "it. Starting on a 1, 2 or 3 would be exactly fair.",
    ),
    Typed(
        key="margin",
        question=f"A player wins {WON} of {TRIAL} games. What is her win rate's margin of error?",
        answer=lambda: margin(RATE, TRIAL),
        show=as_decimal,
        mistakes=lambda: (
            [
                (margin(RATE, TRIAL) / 2, "You have left out the 2 in the formula."),
                (RATE, "That is the win rate itself. Put it into the formula."),
                (margin(RATE, WON), "Divide by the number of games, not the number of wins."),
            ]
        ),
        hints=[
            f"The win rate is {WON} ÷ {TRIAL} = {as_decimal(RATE)}.",
            f"Work out {as_decimal(RATE)} × {as_decimal(1 - RATE)} ÷ {TRIAL}, "
            "take the square root, "
            "and double it.",
        ],
        solution=lambda: (
            f"2 × √({as_decimal(RATE)} × {as_decimal(1 - RATE)} ÷ {TRIAL}). So "
            "her true rate is "
            f"likely to be from {percent(RATE - margin(RATE, TRIAL), 1)} to "
            f"{percent(RATE + margin(RATE, TRIAL), 1)}."
        ),
    ),
    Typed(
        key="games",
        question=f"A win rate is near {as_decimal(HALF)}. How many games do you "
        "need for a margin of "
        f"error of {as_decimal(WANTED)}?",
        answer=lambda: (margin(HALF, 1) / WANTED) ** 2,
        probability=False,
        mistakes=lambda: (
            [
                (margin(HALF, 1) / WANTED, "That is the square root of the number of games."),
                ((margin(HALF, 1) / WANTED / 2) ** 2, "You have left out the 2 in the formula."),
            ]
        ),
        hints=[f"With *w* = {as_decimal(HALF)}, the margin is 1 ÷ √*n*."],
        solution=f"√*n* = {1 / WANTED}. To halve a margin, you need four times as many games.",
    ),
    Choice(
        key="best_of",
        question=f"Kim tries {VERSIONS} versions of her bot, each in a short tournament. One beats "
        "the standard bot by just more than the margin of error. What should she do next?",
        options=[
            Option(
                "report",
                "Report that this version is better.",
                f"Suppose that all {VERSIONS} were no better at "
                "all. How often does a 95% interval miss?",
            ),
            Option(
                "repeat",
                "Run the same tournament until it wins by more.",
                "Stopping when you like the result is another way to pick out luck.",
            ),
            Option("retest", "Play a new, larger tournament with only that version."),
        ],
        answer="retest",
        hints=[
            f"Your {VERSIONS} simulated bars all had the same true chance. Did they look alike?"
        ],
        solution="The best of many tries is usually a lucky one. Fresh games, with their number "
        "chosen in advance, give a fair test.",
    ),
    Written(
        key="plan",
        optional=True,
        question="Before you run your project: what do you mean by fairer, or better? What one "
        "thing will you change? What do you predict, and how many games will you play?",
    ),
    Written(
        key="report",
        optional=True,
        question="Give your result, with its interval. What can you conclude from it, and what "
        "can you not?",
    ),
    Typed(
        key="handicap",
        level="stretch",
        question="In a race, Ada starts, and succeeds on each turn with chance *q*, which is below "
        "a half. What chance must Ben have on each of his turns, for the race to be fair?",
        answer=lambda: solved(first_wins(letter("q"), letter("r")) - HALF, letter("r")),
        mistakes=lambda: (
            [
                (letter("q"), "With equal chances, the starter is ahead."),
                (
                    letter("q") * (1 - letter("q")),
                    "Ben needs a higher chance than Ada, not a lower one.",
                ),
                (
                    first_wins(letter("q")),
                    "That is Ada's chance of winning when their chances are equal.",
                ),
            ]
        ),
        hints=[
            "Every round starts afresh. So they must be equally likely to win in round 1.",
            "Call Ben's chance *r*. He wins in round 1 only if Ada has missed.",
        ],
        solution="Call Ben's chance r. Then q = (1 − q) × r. So if Ada needs doubles, Ben should "
        "have one chance in five.",
    ),
)
