"""Lesson 6: a distribution settles, and the equation πP = π says where."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy

from monolab._checks import whole
from monolab._display import counted, percent, points
from monolab.course.activities import tiny_board
from monolab.course.activities.tiny_board import CHAIN, ROWS, STATES
from monolab.course.lesson import Lesson
from monolab.course.lessons.l06_busiest_space.spreading import (
    BOARD,
    MOST_ROLLS,
    ODDS,
    STARTS,
    Spread,
    chances_after,
)
from monolab.course.marking.questions import Choice, Prediction, Typed
from monolab.course.wording import markdown_table
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.spaces import board_picture
from monolab.drawing.charts.plots import line_chart
from monolab.drawing.primitives.picture import Picture
from monolab.markov import Chain
from monolab.odds.display.report import Part, Report
from monolab.odds.landing import landing_odds
from monolab.odds.simulation import simulate

COLLINS = {
    "In Jail": 3.9499,
    "Illinois Avenue": 3.1858,
    "Go": 3.0961,
    "New York Avenue": 3.0852,
    "Boardwalk": 2.6260,
}
"""Percentages of rolls published by Truman Collins, which the lesson checks."""

STREETS = sorted((s.name for s in BOARD.spaces if s.kind == "street"), key=lambda s: -ODDS[s])
BUSIEST = STREETS[0]
WATCHED = BOARD.spaces[-1]
LATE = [chances_after(start, MOST_ROLLS)[WATCHED.index] for start in STARTS]
SHARES, TWO, THREE = CHAIN.stationary(), CHAIN.distribution("Go", 2), CHAIN.distribution("Go", 3)
ROUNDED = sympy.Rational(f"{float(ODDS[BUSIEST]):.2g}")
SIMULATED = 1000

a, b = sympy.symbols("a b")
IN, OUT = sympy.Rational(1, 20), sympy.Rational(2, 5)
_TINY = "On the tiny board"
_ALIKE = "Their chances are almost the same"


def jailed(caught: sympy.Expr, freed: sympy.Expr) -> sympy.Expr:
    """The long-run share of In, for a chain with just the states In and Out."""
    chain = Chain({"Out": {"In": caught, "Out": 1 - caught}, "In": {"Out": freed, "In": 1 - freed}})
    return chain.stationary()["In"]


def _into(state: str) -> str:
    return " + ".join(f"{TWO[start]} × {ROWS[start][state]}" for start in STATES)


QUESTIONS = (
    Prediction(
        key="street",
        question="In a very long game, on which street do the most rolls end?",
        options=[*sorted([*STREETS[:2], STREETS[-1], WATCHED.name]), "All streets get the same"],
        answer=BUSIEST,
        result=f"It gets {percent(ODDS[BUSIEST])} of rolls, and {STREETS[-1]} only "
        f"{percent(ODDS[STREETS[-1]])}. A Chance card sends you there, and it is about two rolls "
        "past the jail.",
    ),
    Prediction(
        key="start",
        question=f"Ada starts on {STARTS[0]}, and Ben on {STARTS[1]}. Each rolls {MOST_ROLLS} "
        f"times. Who is then more likely to be on {WATCHED.name}?",
        options=["Ada, by a lot", "Ben, by a lot", _ALIKE],
        answer=_ALIKE
        if abs(LATE[0] / LATE[1] - 1) < Fraction(1, 100)
        else ["Ben, by a lot", "Ada, by a lot"][bool(LATE[0] > LATE[1])],
        result=f"Ada's chance is {percent(LATE[0], 4)}, and Ben's {percent(LATE[1], 4)}. The chain "
        "forgets where it began.",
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
        key="jail",
        question=f"{_TINY}, the long-run shares obey *g* = {SHARES['Go'] / SHARES['Jail']} × *j* "
        f"and *k* = {SHARES['Park'] / SHARES['Jail']} × *j*. Find *j*, the share of Jail.",
        answer=SHARES["Jail"],
        mistakes=[
            (Fraction(1, len(STATES)), "The three states do not get equal shares."),
            (
                SHARES["Jail"] / (1 - SHARES["Jail"]),
                "You have left *j* itself out of the sum. All three shares add up to 1.",
            ),
            (SHARES["Go"], "That is *g*, the share of Go."),
            (SHARES["Park"], "That is *k*, the share of Park."),
        ],
        hints=[
            "Every roll ends somewhere, so *g* + *k* + *j* = 1.",
            "Write *g* and *k* in terms of *j*, and collect the terms.",
        ],
        solution=f"*j* × ({SHARES['Go'] / SHARES['Jail']} + {SHARES['Park'] / SHARES['Jail']} + 1) "
        f"= 1, so *j* × {1 / SHARES['Jail']} = 1.",
    ),
    Typed(
        key="visits",
        question=f"{BUSIEST} gets about {percent(ROUNDED, 1)} of rolls. Using that figure, how "
        "many rolls are there, on average, from one visit to the next?",
        answer=1 / ROUNDED,
        show=lambda rolls: f"{float(rolls):.4g}",
        probability=False,
        mistakes=[
            (BOARD.size, "That would be so if all the spaces were equally busy."),
            (1 / (100 * ROUNDED), "Write the percentage as a decimal before you divide."),
            (100 * ROUNDED, "That is the number of visits in a hundred rolls. How far apart?"),
        ],
        hints=[
            f"How many visits do you expect in {SIMULATED:,} rolls?",
            f"Share the {SIMULATED:,} rolls out among those visits.",
        ],
        solution=f"{SIMULATED:,} rolls bring about {SIMULATED * ROUNDED} visits. The mean wait is "
        "always 1 divided by the long-run share.",
    ),
    Choice(
        key="settled",
        question=f"The chances have settled. You look at the board, and your token is on "
        f"{STARTS[1]}. Is the chance that its next roll ends on {BUSIEST} the long-run "
        f"{percent(ROUNDED, 1)}?",
        options={
            "Yes. The chances have settled, so they no longer change.": "They settled for someone "
            "who does not know where the token is. You have just looked.",
            "No. It is higher if I have not been there for a long time.": "The dice have no "
            "memory. Nothing is ever due.",
            f"No. Now that I know the state, I use the row for {STARTS[1]}.": "",
        },
        answer=f"No. Now that I know the state, I use the row for {STARTS[1]}.",
        hints=[f"How many steps is it from {STARTS[1]} to {BUSIEST}? How likely is that total?"],
        solution=f"From {STARTS[1]}, at the start of a turn, the chance is "
        f"{percent(chances_after(STARTS[1], 1)[BOARD.find(BUSIEST)[0]], 1)}. The token never "
        "settles. Only your forecast for the far future does.",
    ),
    Typed(
        key="two_states",
        question=f"A simpler jail has two states. On each roll, a player who is Out goes In "
        f"with chance {IN}. A player who is In gets Out with chance {OUT}. What is the long-run "
        "share of In?",
        answer=jailed(IN, OUT),
        mistakes=[
            (IN, "That is the chance of going in. Once in, you may stay for several rolls."),
            (IN / OUT, "That is the share of In divided by the share of Out. They add up to 1."),
            (1 - jailed(IN, OUT), "That is the share of Out."),
        ],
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
        answer=jailed(a, b),
        mistakes=[
            (1 - jailed(a, b), "That is the share of Out. Should a larger *b* raise it?"),
            (a / b, "That can be more than 1. Remember that the share of Out is 1 − *j*."),
        ],
        hints=[
            "Repeat the last exercise with letters: (1 − *j*) × *a* = *j* × *b*.",
            "Multiply out, and collect the terms in *j* on one side.",
        ],
        solution="a − ja = jb, so a = j(a + b). Test it: if *a* = *b*, the two states share alike.",
    ),
)


class BusiestSpace(Lesson):
    notebook = "06-busiest-space"
    title = "Which space is busiest?"
    idea = "A distribution settles; solving πP = π; checking a published table"
    questions = QUESTIONS
    worksheet = "\n".join(
        [
            f"{tiny_board.RULES_TEXT} This is its transition matrix.\n",
            markdown_table(
                ["", *(f"To {state}" for state in STATES)],
                ([f"**From {state}**", *ROWS[state].values()] for state in STATES),
            ),
            "\nCall the long-run shares of Go, Park and Jail *g*, *k* and *j*.",
        ]
    )

    def figures(self) -> Mapping[str, Any]:
        return {
            "matrix": ROWS,
            "after": [CHAIN.distribution("Go", rolls) for rolls in (1, 2)],
            "shares": SHARES,
            "ratios": [SHARES[state] / SHARES["Jail"] for state in STATES],
            "working": [
                1 - ROWS["Go"]["Go"],
                (1 - ROWS["Go"]["Go"]) * SHARES["Go"] / SHARES["Jail"],
            ],
            "states": [len(odds.chain.states) for odds in (ODDS, landing_odds(jail="stay"))],
            "spaces": BOARD.size,
            "even": Fraction(1, BOARD.size),
            "busiest": ODDS[BUSIEST],
            "second": ODDS[STREETS[1]],
            "in_jail": ODDS["In Jail"],
            "tolerance": Fraction(1, 10**4),
            "rolls": [20, MOST_ROLLS, SIMULATED, 10**6],
        }

    def spread(self) -> Spread:
        """A map of where the token may be, roll by roll."""
        return Spread()

    def simulate(self, rolls: int = SIMULATED) -> Picture:
        """A map of where the rolls of one long game ended."""
        rolls = whole("rolls", rolls, 1, 10**7)
        seen = simulate(rolls=rolls, progress=False)
        winner = max(STREETS, key=seen.__getitem__)
        return board_picture(
            BOARD,
            Heat(seen.floats, "Share of rolls", top=0.05),
            title=counted(rolls, "simulated roll"),
            note=f"The busiest street this time: {winner}",
            highlights=BOARD.find(winner),
        )

    def settling(self) -> Picture:
        """The chance of one street after each roll, from both starts."""
        rolls, place = range(1, 31), WATCHED.index
        return line_chart(
            rolls,
            {f"From {start}": [chances_after(start, n)[place] for n in rolls] for start in STARTS},
            levels={"Long-run share": ODDS[place]},
            title=f"The exact chance of being on {WATCHED.name}",
            x_label="Rolls so far",
            percent=True,
        )

    def published(self) -> Report:
        """Our figures beside those of Truman Collins."""
        rows = [
            [name, percent(ODDS[name], 6), f"{his:.4f}%", points(ODDS[name] - his / 100, 6)]
            for name, his in COLLINS.items()
        ]
        return Report(
            [Part("Checking a published table", ["Space", "Ours", "Collins", "Gap, points"], rows)],
            [
                "Published figures: Truman Collins, Probabilities in the Game of Monopoly.",
                "Both count rolls on the US board, for a player who pays to leave jail at once.",
            ],
        )
