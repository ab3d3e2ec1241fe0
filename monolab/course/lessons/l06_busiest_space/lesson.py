"""Lesson 6: a distribution settles, and the equation πP = π says where."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, Literal

import monolab as ml
from monolab._checks import whole
from monolab._display import percent, points
from monolab.classwork.wording import markdown_table
from monolab.course.activities import tiny_board
from monolab.course.activities.known_odds import working_out
from monolab.course.activities.own_rolls import OwnRolls
from monolab.course.activities.tiny_board import ROWS, STATES
from monolab.course.lesson import Lesson
from monolab.course.lessons.l06_busiest_space import crowd
from monolab.course.lessons.l06_busiest_space.questions import (
    COLLINS,
    QUESTIONS,
    SIMULATED,
    WATCHED,
    after,
    streets,
)
from monolab.course.lessons.l06_busiest_space.spreading import (
    BOARD,
    MOST_ROLLS,
    STARTS,
    Spread,
    chances_after,
    long_run,
)
from monolab.drawing.charts.plots import line_chart
from monolab.drawing.primitives.picture import Picture
from monolab.widgets.lesson.slow_board import SlowBoard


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
        odds = long_run()
        return {
            "spaces": BOARD.size,
            "tokens": crowd.TOKENS,
            "most_rolls": MOST_ROLLS,
            "simulated": SIMULATED,
            "matrix": ROWS,
            "after": {rolls: after(rolls) for rolls in (1, 2)},
            "states": {jail: len(ml.landing_odds(jail=jail).chain) for jail in ("pay", "stay")},
            "even": Fraction(1, BOARD.size),
            "busiest": odds[streets()[0]],
            "second": odds[streets()[1]],
            "tolerance": Fraction(1, 10**4),
        }

    def work_ahead(self) -> Iterator[object]:
        yield from working_out()
        for start in STARTS:
            yield from (chances_after(start, rolls) for rolls in range(MOST_ROLLS + 1))

    def release(self) -> crowd.Crowd:
        """Hundreds of tokens, to roll all at once."""
        return crowd.Crowd(self)

    def your_tokens(self) -> OwnRolls:
        """Where the student's tokens are, with the exact chances marked."""
        return OwnRolls(self, crowd.KEY, crowd.released, crowd.own_chart)

    def spread(self) -> Spread:
        """A map of where the token may be, roll by roll."""
        return Spread(self)

    def simulate(self, rolls: int = SIMULATED) -> SlowBoard:
        """A map of where the rolls of one long game end."""
        return SlowBoard(partial(crowd.long_game, whole("rolls", rolls, 1, 10**7)), BOARD)

    def settling(self) -> Picture:
        """The chance of one street after each roll, from both starts."""
        rolls, place = range(1, 31), WATCHED.index
        return line_chart(
            rolls,
            {f"From {start}": [chances_after(start, n)[place] for n in rolls] for start in STARTS},
            levels={"Long-run share": long_run()[place]},
            title=f"The exact chance of being on {WATCHED.name}",
            x_label="Rolls so far",
            percent=True,
        )

    def published(self, jail: Literal["pay", "stay"] = "pay") -> object:
        """Our figures beside those of Truman Collins, whose player pays to leave jail."""
        from monolab.odds.display.report import Part, Report

        ours = long_run() if jail == "pay" else ml.landing_odds(jail=jail)
        players = (
            "Both count rolls on the US board, for a player who pays to leave jail at once."
            if jail == "pay"
            else "Our player stays in jail. His pays to leave at once."
        )
        rows = [
            [
                name,
                percent(ours[name], 6),
                f"{his:.4f}%",
                points(ours[name] - his / 100, 6),
            ]
            for name, his in COLLINS.items()
        ]
        return Report(
            [Part("Checking a published table", ["Space", "Ours", "Collins", "Gap, points"], rows)],
            [
                "Published figures: Truman Collins, Probabilities in the Game of Monopoly.",
                players,
            ],
        )
