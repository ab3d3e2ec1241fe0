"""Lesson 5: states, and the graph and the matrix of a Markov chain."""

from collections.abc import Mapping
from typing import Any

from monolab._checks import whole
from monolab.course.activities import tiny_board
from monolab.course.activities.dice import chance, doubles, total_of
from monolab.course.activities.fill_in import LessonWithTables
from monolab.course.activities.own_rolls import OwnRolls
from monolab.course.activities.tiny_board import ROWS, STATES
from monolab.course.lessons.l05_states import boards, editors
from monolab.course.lessons.l05_states.questions import (
    JAILED,
    QUESTIONS,
    SIMULATED,
    TO_JAIL,
)
from monolab.widgets.chain_editor import ChainEditor, edit_chain
from monolab.widgets.lesson.slow import Job, slow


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

    def board(self) -> boards.TinyPlay:
        """The tiny board, on which to roll."""
        return boards.TinyPlay(self)

    def walk(self) -> OwnRolls:
        """The tally of the student's walk on the tiny board."""
        return OwnRolls(self, boards.TINY_KEY, boards.TinyWalk, boards.moves_table)

    def park(self) -> boards.ParkingPlay:
        """The real board, where every roll starts on Free Parking."""
        return boards.ParkingPlay(self)

    @slow
    def simulate(self, rolls: int = SIMULATED) -> Job:
        """How often a roll from Free Parking ends in jail, by the doubles rolled before it."""
        return boards.game_charts(whole("rolls", rolls, 1, 10**6))

    def link(self, graph: Any = None) -> ChainEditor:
        """A graph beside its matrix, to edit: the tiny board's, or your own of up to six states."""
        return editors.TinyEditor(self.work) if graph is None else edit_chain(graph, lesson=self)

    def build_jail(self) -> editors.JailEditor:
        """The states of jail, for the student to join with arrows."""
        return editors.JailEditor(self.work)
