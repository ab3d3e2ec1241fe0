"""Lesson 5: states, and the graph and the matrix of a Markov chain."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import monolab as ml
from monolab._checks import whole
from monolab.course.activities import tiny_board
from monolab.course.activities.dice import chance, doubles, total_of
from monolab.course.activities.fill_in import LessonWithTables
from monolab.course.activities.tiny_board import ROWS, STATES, TinyWalk
from monolab.course.lessons.l05_states.questions import (
    BOARD,
    JAILED,
    PARKING,
    QUESTIONS,
    SIMULATED,
    TO_JAIL,
    real_chain,
)
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives.picture import Picture
from monolab.rules import DOUBLES_TO_JAIL
from monolab.widgets.base import Panel


class States(LessonWithTables):
    notebook = "05-states"
    title = "What must a state remember?"
    idea = "States, graphs and transition matrices"
    questions = QUESTIONS
    worksheet = f"{tiny_board.RULES_TEXT} Make your two predictions first."

    def figures(self) -> Mapping[str, Any]:
        return {
            "totals": [red + blue for red in (1, 2) for blue in (1, 2)],
            "matrix": ROWS,
            "go_go_twice": sum(ROWS["Go"][middle] * ROWS[middle]["Go"] for middle in STATES),
            "jail_column": sum(row["Jail"] for row in ROWS.values()),
            "simulated": SIMULATED,
            "doubles": chance(doubles),
            "fresh": JAILED[0],
            "ten": chance(TO_JAIL),
            "two": chance(total_of(2)),
            "jail_card": (JAILED[0] - chance(TO_JAIL)) / chance(total_of(2)),
        }

    def board(self) -> Picture:
        """The tiny board."""
        return tiny_board.tiny_picture()

    def walk(self) -> TinyWalk:
        """A token to roll round the tiny board, with a tally of its moves."""
        return TinyWalk(self, "walk")

    def simulate(self, rolls: int = SIMULATED) -> Picture:
        """How often a roll from Free Parking ends in jail, by the doubles rolled before it."""
        from monolab.odds.model.options import ModelState

        rolls = whole("rolls", rolls, 1, 10**6)
        path: list[Any] = real_chain().sample_path(ModelState(0), rolls)
        seen = Counter(
            (before.doubles, after.position == BOARD.in_jail)
            for before, after in pairwise(path)
            if before.position == PARKING
        )
        visits = [seen[n, True] + seen[n, False] for n in range(DOUBLES_TO_JAIL)]
        return bar_chart(
            [f"{n} ({seen[n, True]:,} of {total:,})" for n, total in enumerate(visits)],
            [seen[n, True] / (total or 1) for n, total in enumerate(visits)],
            title=f"Rolls from Free Parking that ended in jail, in a game of {rolls:,}",
            x_label="Doubles so far this turn",
            y_label="Share that ended in jail",
            percent=True,
            size=(7.2, 3),
        )

    def link(self, graph: Any = ROWS) -> Panel:
        """A graph beside its matrix: the tiny board's, or your own of up to five states."""
        from monolab.course.lessons.l05_states.linked_chain import LinkedChain

        return LinkedChain(self, graph if isinstance(graph, ml.Chain) else ml.Chain(graph))
