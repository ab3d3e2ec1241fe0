"""Lesson 6's questions, and the calculations behind them."""

from fractions import Fraction
from functools import cache
from typing import Any

import monolab as ml
from monolab._display import percent
from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.course.activities.algebra import letter
from monolab.course.activities.tiny_board import ROWS, STATES
from monolab.course.lessons.l06_busiest_space.crowd import PARTS, TOKENS, by_part
from monolab.course.lessons.l06_busiest_space.spreading import (
    BOARD,
    MOST_ROLLS,
    STARTS,
    chances_after,
    long_run,
)

COLLINS = {
    "In Jail": 3.9499,
    "Illinois Avenue": 3.1858,
    "Go": 3.0961,
    "New York Avenue": 3.0852,
    "Boardwalk": 2.6260,
}
"""Percentages of rolls published by Truman Collins, which the lesson checks."""

WATCHED = BOARD.spaces[-1]
SIMULATED = 1000
IN, OUT = Fraction(1, 20), Fraction(2, 5)

_TINY = "On the tiny board"
_STREETS = {
    "boardwalk": "Boardwalk",
    "illinois": "Illinois Avenue",
    "mediterranean": "Mediterranean Avenue",
    "new_york": "New York Avenue",
}


@cache
def streets() -> list[str]:
    """The streets, with the busiest first."""
    names = [space.name for space in BOARD.spaces if space.kind == "street"]
    return sorted(names, key=lambda name: -long_run()[name])


def after(rolls: int) -> dict[str, Fraction]:
    """The distribution on the tiny board, this many rolls from Go."""
    if not rolls:
        return {state: Fraction(state == "Go") for state in STATES}
    before = after(rolls - 1)
    return {end: Fraction(sum(before[s] * ROWS[s][end] for s in STATES)) for end in STATES}


TWO, THREE = after(2), after(3)


@cache
def _shares() -> Any:
    return ml.Chain(ROWS).stationary()


def _per_jail(state: str) -> Any:
    """A state's long-run share, as a multiple of Jail's."""
    return _shares()[state] / _shares()["Jail"]


def _rounded() -> Fraction:
    """The busiest street's share, to two figures."""
    return Fraction(f"{float(long_run()[streets()[0]]):.2g}")


def _late(start: str) -> Any:
    return chances_after(start, MOST_ROLLS)[WATCHED.index]


def _likelier_late() -> str:
    ada, ben = map(_late, STARTS)
    if abs(ada / ben - 1) < Fraction(1, 100):
        return "same"
    return "ada" if ada > ben else "ben"


def jailed(caught: Any, freed: Any) -> Any:
    """The long-run share of In, for a chain with just the states In and Out."""
    rows = {"Out": {"In": caught, "Out": 1 - caught}, "In": {"Out": freed, "In": 1 - freed}}
    return ml.Chain(rows).stationary()["In"]


def _into(state: str) -> str:
    return " + ".join(f"{TWO[start]} × {ROWS[start][state]}" for start in STATES)


QUESTIONS = (
    Prediction(
        key="street",
        question="In a very long game, on which street do the most rolls end?",
        options=[
            *(Option(*street) for street in _STREETS.items()),
            Option("same", "All streets get the same"),
        ],
        answer=lambda: streets()[0],
        result=lambda: (
            f"It gets {percent(long_run()[streets()[0]])} of rolls, and {streets()[-1]} only "
            f"{percent(long_run()[streets()[-1]])}. A Chance card sends you there, and it is "
            "about two rolls past the jail."
        ),
    ),
    Prediction(
        key="start",
        question=f"Ada starts on {STARTS[0]}, and Ben on {STARTS[1]}. Each rolls {MOST_ROLLS} "
        f"times. Who is then more likely to be on {WATCHED.name}?",
        options=[
            Option("ada", "Ada, by a lot"),
            Option("ben", "Ben, by a lot"),
            Option("same", "Their chances are almost the same"),
        ],
        answer=_likelier_late,
        result=lambda: (
            f"Ada's chance is {percent(_late(STARTS[0]), 4)}, and Ben's "
            f"{percent(_late(STARTS[1]), 4)}. The chain forgets where it began."
        ),
    ),
    Bars(
        key="sides",
        question=f"{TOKENS} tokens start on Go, at the bottom right, and each rolls {MOST_ROLLS} "
        "times. What share of them will then be on each side of the board, and in jail? Draw your "
        "guess with the bars.",
        labels=PARTS,
        axis="Side of the board",
        top=Fraction(1, 2),
        answer=lambda: by_part(chances_after(STARTS[0], MOST_ROLLS)),
        result="Each side counts its first corner. The left and the top are the busiest, because "
        "tokens that leave jail set off along them.",
    ),
    Typed(
        key="step",
        level="warm-up",
        question=f"{_TINY}, your chances after two rolls are Go {TWO['Go']}, Park {TWO['Park']} "
        f"and Jail {TWO['Jail']}. What is the chance that you are on Park after three?",
        answer=THREE["Park"],
        mistakes=[
            (
                sum(TWO[end] * ROWS["Park"][end] for end in STATES),
                "You used Park's row, which is the ways out. Use its column, the ways in.",
            ),
            (
                sum(row["Park"] for row in ROWS.values()),
                "Weight each way in by the chance of being at its start.",
            ),
            (
                TWO["Jail"] * ROWS["Jail"]["Park"],
                "That is the way from Jail. You can stay put too.",
            ),
        ],
        hints=[
            "Find the column for Park in the matrix.",
            "Multiply each entry by the chance of being in its row's state. Then add.",
        ],
        solution=f"From Go, Park and Jail: {_into('Park')}.",
    ),
    Typed(
        key="park",
        question=f"{_TINY}, write the equation that Park's column gives. Solve it for *k*, as a "
        "formula in *j*.",
        answer=lambda: _per_jail("Park") * letter("j"),
        mistakes=lambda: (
            [
                (
                    ROWS["Jail"]["Park"] * letter("j"),
                    "That is only the way in from Jail. A roll from Park can end on Park too.",
                ),
                (
                    letter("j") / _per_jail("Park"),
                    "Check which side you divided. Is *k* the larger?",
                ),
            ]
        ),
        hints=[
            f"The ways into Park give *k* = {ROWS['Park']['Park']} × *k* + "
            f"{ROWS['Jail']['Park']} × *j*.",
            "Collect the terms in *k* on the left, and divide.",
        ],
        solution=f"*k* = {ROWS['Park']['Park']} × *k* + {ROWS['Jail']['Park']} × *j*, so "
        f"{1 - ROWS['Park']['Park']} × *k* = {ROWS['Jail']['Park']} × *j*.",
    ),
    Typed(
        key="go",
        question=f"Go's column gives *g* = {ROWS['Go']['Go']} × *g* + {ROWS['Park']['Go']} × *k* + "
        f"{ROWS['Jail']['Go']} × *j*. Put in your formula for *k*, and solve for *g*, as a formula "
        "in *j*.",
        answer=lambda: _per_jail("Go") * letter("j"),
        mistakes=lambda: (
            [
                (
                    (1 - ROWS["Go"]["Go"]) * _per_jail("Go") * letter("j"),
                    "There is a term in *g* on the right as well. Collect it on the left, and "
                    "divide.",
                ),
                (letter("j") / _per_jail("Go"), "Check which side you divided. Is *g* the larger?"),
            ]
        ),
        hints=[
            f"Start from {1 - ROWS['Go']['Go']} × *g* = {ROWS['Park']['Go']} × *k* + "
            f"{ROWS['Jail']['Go']} × *j*.",
            "Replace *k*, and add the two terms in *j*. Then divide.",
        ],
        solution=lambda: (
            f"{1 - ROWS['Go']['Go']} × *g* = {ROWS['Park']['Go']} × {_per_jail('Park')} × *j* "
            f"+ {ROWS['Jail']['Go']} × *j* = {(1 - ROWS['Go']['Go']) * _per_jail('Go')} × *j*."
        ),
    ),
    Typed(
        key="jail",
        question="Jail's column tells you nothing new, so you need one more fact about the three "
        "shares. Use it to find *j*, the long-run share of Jail on the tiny board.",
        answer=lambda: _shares()["Jail"],
        mistakes=lambda: (
            [
                (Fraction(1, len(STATES)), "The three states do not get equal shares."),
                (
                    _shares()["Jail"] / (1 - _shares()["Jail"]),
                    "You have left *j* itself out of the sum. All three shares add up to 1.",
                ),
                (_shares()["Go"], "That is *g*, the share of Go."),
                (_shares()["Park"], "That is *k*, the share of Park."),
            ]
        ),
        hints=[
            "Every roll ends somewhere, so *g* + *k* + *j* = 1.",
            "Write *g* and *k* in terms of *j*, and collect the terms.",
        ],
        solution=lambda: (
            f"*j* × ({_per_jail('Go')} + {_per_jail('Park')} + 1) = 1, so "
            f"*j* × {1 / _shares()['Jail']} = 1."
        ),
    ),
    Written(
        key="why_uneven",
        optional=True,
        question="Pick one place that gets far more than an equal share, or far less. Why does it?",
        solution="In Jail gets more, because there are four ways in. The Chance spaces get less, "
        "because most cards move you on. No roll ever ends on Go To Jail.",
    ),
    Typed(
        key="visits",
        question=lambda: (
            f"{streets()[0]} gets about {percent(_rounded(), 1)} of rolls. Using that figure, how "
            "many rolls are there, on average, from one visit to the next?"
        ),
        answer=lambda: 1 / _rounded(),
        show=lambda rolls: f"{float(rolls):.4g}",
        probability=False,
        mistakes=lambda: (
            [
                (BOARD.size, "That would be so if all the spaces were equally busy."),
                (1 / (100 * _rounded()), "Write the percentage as a decimal before you divide."),
                (
                    100 * _rounded(),
                    "That is the number of visits in a hundred rolls. How far apart?",
                ),
            ]
        ),
        hints=[
            f"How many visits do you expect in {SIMULATED:,} rolls?",
            f"Share the {SIMULATED:,} rolls out among those visits.",
        ],
        solution=lambda: (
            f"{SIMULATED:,} rolls bring about {SIMULATED * _rounded()} visits. The mean wait is "
            "always 1 divided by the long-run share."
        ),
    ),
    Choice(
        key="settled",
        question=lambda: (
            f"The chances have settled. You look at the board, and your token is on "
            f"{STARTS[1]}. Is the chance that its next roll ends on {streets()[0]} the long-run "
            f"{percent(_rounded(), 1)}?"
        ),
        options=[
            Option(
                "settled",
                "Yes. The chances have settled, so they no longer change.",
                "They settled for someone "
                "who does not know where the token is. You have just looked.",
            ),
            Option(
                "due",
                "No. It is higher if I have not been there for a long time.",
                "The dice have no memory. Nothing is ever due.",
            ),
            Option("row", f"No. Now that I know the state, I use the row for {STARTS[1]}."),
        ],
        answer="row",
        hints=lambda: (
            [f"How many steps is it from {STARTS[1]} to {streets()[0]}? How likely is that total?"]
        ),
        solution=lambda: (
            f"From {STARTS[1]}, at the start of a turn, the chance is "
            f"{percent(chances_after(STARTS[1], 1)[BOARD.find(streets()[0])[0]], 1)}. The token "
            "never settles. Only your forecast for the far future does."
        ),
    ),
    Typed(
        key="two_states",
        question=f"A simpler jail has two states. On each roll, a player who is Out goes In "
        f"with chance {IN}. A player who is In gets Out with chance {OUT}. What is the long-run "
        "share of In?",
        answer=lambda: jailed(IN, OUT),
        mistakes=lambda: (
            [
                (IN, "That is the chance of going in. Once in, you may stay for several rolls."),
                (
                    IN / OUT,
                    "That is the share of In divided by the share of Out. They add up to 1.",
                ),
                (1 - jailed(IN, OUT), "That is the share of Out."),
            ]
        ),
        hints=[
            "Call the share of In *j*. Then the share of Out is 1 − *j*.",
            f"In the long run, as much flows in as flows out: (1 − *j*) × {IN} = *j* × {OUT}.",
        ],
        solution=f"(1 − *j*) × {IN} = *j* × {OUT}, so {IN} = *j* × {IN + OUT}.",
    ),
    Typed(
        key="formula",
        level="stretch",
        question="Now the chance of going In is *a*, and the chance of getting Out is *b*. Write "
        "the long-run share of In as a formula.",
        answer=lambda: jailed(letter("a"), letter("b")),
        mistakes=lambda: (
            [
                (
                    1 - jailed(letter("a"), letter("b")),
                    "That is the share of Out. Should a larger *b* raise it?",
                ),
                (
                    letter("a") / letter("b"),
                    "That can be more than 1. Remember that the share of Out is 1 − *j*.",
                ),
            ]
        ),
        hints=[
            "Repeat the last exercise with letters: (1 − *j*) × *a* = *j* × *b*.",
            "Multiply out, and collect the terms in *j* on one side.",
        ],
        solution="a − ja = jb, so a = j(a + b). Test it: if *a* = *b*, the two states share alike.",
    ),
)
