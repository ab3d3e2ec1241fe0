"""Lesson 13: what fair means, how sure a tournament can be, and a project."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import monolab as ml
from monolab._checks import shown, whole
from monolab._display import counted, percent
from monolab.board import Board
from monolab.board.loading import parse_board
from monolab.course.activities.dice import new_dice
from monolab.course.lesson import Lesson
from monolab.course.lessons.l13_fairer_game.questions import (
    ADA,
    CLEAR,
    DOUBLES,
    GAMES,
    HALF,
    LUCKY,
    QUESTIONS,
    VERSIONS,
    margin,
)
from monolab.course.lessons.l13_fairer_game.race import PLAYERS, Races, race, winner
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.spaces import board_picture
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadValueError
from monolab.games.standings import Standings, WinRate, win_rate
from monolab.rules import Rules


class FairerGame(Lesson):
    notebook = "13-fairer-game"
    title = "Can you design a fairer game?"
    idea = "A project: your own board, strategy or bot, with a tournament and its uncertainty"
    questions = QUESTIONS
    worksheet = (
        "A win rate *w* from *n* games has a **margin of error** of 2 × √(*w* × (1 − *w*) ÷ *n*)."
    )

    def figures(self) -> Mapping[str, Any]:
        rate = Fraction(CLEAR, GAMES)
        return {
            "tournaments": VERSIONS,
            "races": GAMES,
            "ada": ADA,
            "doubles": DOUBLES,
            "miss": 1 - DOUBLES,
            "someone": 1 - (1 - DOUBLES) ** 2,
            "confidence": math.erf(math.sqrt(2)),
            "clear": CLEAR,
            "example": [rate, 1 - rate],
            "example_margin": margin(rate, GAMES),
            "one_player": LUCKY / 2,
        }

    def play(self) -> Races:
        """Races to doubles."""
        return Races(self, "races")

    def simulate(self, races: int = GAMES) -> Picture:
        """Ada's win rate in each of several tournaments."""
        races, dice = whole("races", races, 1, 10_000), new_dice()
        wins = [
            sum(winner(len(race(dice))) == PLAYERS[0] for _ in range(races))
            for _ in range(VERSIONS)
        ]
        return _rates(
            [str(number) for number in range(1, VERSIONS + 1)],
            [win_rate(won, races) for won in wins],
            HALF,
            title=f"Ada's wins in {VERSIONS} simulated tournaments of {counted(races, 'race')}",
            x_label="Tournament",
        )

    def seats(self, result: Standings) -> Picture:
        """A tournament's win rate for each seat."""
        if not isinstance(result, Standings):
            raise BadValueError(f"Give the result of ml.tournament(...), not {shown(result)}.")
        labels = [
            f"Seat {seat}: {percent(won.rate, 1)} ({100 * won.low:.1f} to {100 * won.high:.1f})"
            for seat, won in enumerate(result.by_seat, 1)
        ]
        return _rates(
            labels,
            result.by_seat,
            Fraction(1, len(result.by_seat)),
            title=f"Wins by seat. {result.assumptions[0]}",
            x_label="Seat",
            horizontal=True,
            size=(7.2, 2 + 0.3 * len(labels)),
        )

    def board(self, text: str) -> Board:
        """A board, from the same text that a board file holds."""
        if not isinstance(text, str):
            raise BadValueError(f"Give the board as text, in quotes, not {shown(text)}.")
        return parse_board(text, "Your board")

    def draw(self, board: Board) -> Picture:
        """A board with its long-run shares."""
        odds = ml.landing_odds(Rules(board=board))
        return board_picture(odds.board, Heat(odds.floats, "Long-run share of rolls"))


def _rates(labels: Sequence[str], rates: Sequence[WinRate], fair: Any, **words: Any) -> Picture:
    return bar_chart(
        labels,
        {"Win rate, with its 95% interval": [rate.rate for rate in rates]},
        intervals={"Win rate, with its 95% interval": [(rate.low, rate.high) for rate in rates]},
        marks={"A fair share": [fair] * len(rates)},
        percent=True,
        colours=[palette.SKY],
        **words,
    )
