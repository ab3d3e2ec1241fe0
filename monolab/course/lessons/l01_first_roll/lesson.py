"""Lesson 1: counting equally likely outcomes."""

from collections.abc import Mapping
from typing import Any

from monolab._checks import whole
from monolab.classwork.wording import markdown_table
from monolab.course.activities import dice
from monolab.course.activities.dice import FACES, TOTALS, count, total_of
from monolab.course.activities.own_rolls import OwnRolls
from monolab.course.lesson import Lesson
from monolab.course.lessons.l01_first_roll import on_the_board
from monolab.course.lessons.l01_first_roll.grid import OutcomeGrid
from monolab.course.lessons.l01_first_roll.questions import (
    BOARD,
    CHANCE_CARDS,
    CHANCES,
    QUESTIONS,
    SIMULATED,
    SIZE,
    UNORDERED,
    first_roll_ends,
)
from monolab.drawing.board.pieces import Piece
from monolab.drawing.board.spaces import board_picture
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.widgets.lesson.slow import Job, slow


class FirstRoll(Lesson):
    notebook = "01-first-roll"
    title = "Where will the first roll land?"
    idea = "Counting and sample spaces"
    questions = QUESTIONS
    worksheet = "\n".join(
        [
            "Make your predictions first. Then write the total in each square.\n",
            markdown_table(
                ["", *(f"Blue {face}" for face in FACES)], ([f"**Red {face}**"] for face in FACES)
            ),
        ]
    )

    def figures(self) -> Mapping[str, Any]:
        ends = first_roll_ends()
        return {
            "outcomes": SIZE,
            "unordered": len(UNORDERED),
            "simulated": SIMULATED,
            "four": CHANCES[4],
            "seven": CHANCES[7],
            "counts": [count(total_of(total)) for total in TOTALS],
            "chances": CHANCES,
            "cards": CHANCE_CARDS,
            "staying": CHANCE_CARDS * ends[7] / CHANCES[7],
            "stay_on_chance": ends[7] / CHANCES[7],
            "end_on_chance": ends[7],
            "end_on_six": ends[6],
        }

    def board(self) -> Picture:
        """The board, with the spaces that a first roll can reach."""
        return board_picture(
            BOARD,
            title="The first roll",
            note="From Go, two dice can reach any framed space.",
            highlights=dict.fromkeys(TOTALS, palette.BLUE),
            tokens=[(0, Piece(palette.RED, "A"))],
            alt=f"The board, with a token on Go. The spaces from {BOARD.names[TOTALS[0]]} to "
            f"{BOARD.names[TOTALS[-1]]}, {TOTALS[0]} to {TOTALS[-1]} steps away, are framed.",
        )

    def roll(self) -> on_the_board.FirstRolls:
        """The board, with dice to roll from Go."""
        return on_the_board.FirstRolls(self)

    def your_rolls(self) -> OwnRolls:
        """The student's own totals, with the exact chances marked."""
        return OwnRolls(self, on_the_board.KEY, on_the_board.from_go, on_the_board.own_chart)

    @slow
    def simulate(self, rolls: int = SIMULATED, exact: bool = False) -> Job:
        """The share of each total in many rolls, perhaps with the exact chances marked."""
        return on_the_board.simulated(whole("rolls", rolls, 1, 10**6), exact)

    def grid(self) -> OutcomeGrid:
        """The outcomes of two dice, to click."""
        events = {f"total {total}": total_of(total) for total in (4, 7, 12)}
        return OutcomeGrid(
            self, events | {"doubles": dice.doubles, "10 or more": total_of(10, 11, 12)}
        )

    def after_the_cards(self) -> on_the_board.AfterTheCards:
        """The board again, where the first roll now obeys any card."""
        return on_the_board.AfterTheCards(self)
