"""Lesson 6's hundreds of tokens, and its one token in a long game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from monolab._display import counted, escape, listed
from monolab.course.activities.batches import batches
from monolab.course.activities.board_play import BoardPlay
from monolab.course.activities.dice_views import bars_html
from monolab.course.activities.known_odds import working_out
from monolab.course.activities.walk import Walk
from monolab.course.lesson import Lesson
from monolab.course.lessons.l06_busiest_space.spreading import (
    BOARD,
    chances_after,
    largest,
    share_map,
)
from monolab.drawing.charts.chart import Chart
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.widgets.lesson.slow import Job
from monolab.widgets.live_board import Scene

KEY, TOKENS = "crowd", 400
PARTS = ("Bottom", "Left", "Top", "Right", "In Jail")
"""Each side of the board, from its first corner up to the next, and then the jail."""


def by_part(values: Sequence[Any]) -> list[Any]:
    """The values of the places, added up for each of the `PARTS`."""
    side = BOARD.size // 4
    return [sum(values[first : first + side]) for first in range(0, len(values), side)]


def released(seed: int) -> Walk:
    return Walk(seed, tokens=TOKENS)


class Crowd(BoardPlay):
    """Tokens that all start on Go, each with dice of its own."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, KEY, rolls=(1, 10))

    def new_walk(self, seed: int) -> Walk:
        return released(seed)

    def scene(self) -> Scene:
        counts = dict(zip(PARTS, by_part(self.walk.crowds), strict=True))
        bars = bars_html("Tokens on each side of the board", counts, 64, width=76)
        summary = f"{bars}<p>Tokens on each side of the board</p>"
        return replace(super().scene(), dice="", summary=summary)


def own_chart(walk: Walk) -> Chart:
    """Where the student's tokens are now, and the exact chances after as many rolls."""
    return bar_chart(
        PARTS,
        {"Your tokens": [count / TOKENS for count in by_part(walk.crowds)]},
        marks={"Exact": by_part(chances_after("Go", walk.rolls))},
        colours=[palette.SKY],
        title=f"Your {TOKENS} tokens, after {counted(walk.rolls, 'roll')} each",
        x_label="Side of the board",
        y_label="Share of tokens",
        percent=True,
        size=(7.2, 3),
    )


def busiest_streets(tally: Sequence[int]) -> list[int]:
    return largest([tally[space.index] if space.kind == "street" else -1 for space in BOARD.spaces])


def long_game(rolls: int) -> Job:
    from monolab.odds.simulation.one_token import OneToken

    token = OneToken((yield from working_out(exact=False)))
    for batch, progress in batches(rolls, 20_000):
        token = token.after(batch)
        winners = busiest_streets(token.tally)
        names = listed(f"<b>{escape(BOARD.names[place])}</b>" for place in winners)
        lead = "These streets tie for the busiest:" if winners[1:] else "The busiest street is"
        scene = Scene(
            heat=share_map([count / token.rolls for count in token.tally], "Share of rolls"),
            says=f"<b>{counted(token.rolls, 'simulated roll')}.</b><br>{lead} {names}.",
            framed=dict.fromkeys(winners, palette.INK),
        )
        yield progress, scene
