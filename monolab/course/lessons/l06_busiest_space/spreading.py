"""Lesson 6's picture of a token's chances, as they spread round the board and settle."""

from functools import cache
from typing import Any

import ipywidgets

from monolab._display import counted, escape, percent
from monolab.course.views import Callout, note
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.spaces import describe, paint_board, paint_title
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.raster import as_picture
from monolab.odds.landing import landing_odds
from monolab.odds.model.options import ModelState
from monolab.widgets.base import LiveCanvas, classed

ODDS = landing_odds()
BOARD = ODDS.board
STARTS = ("Go", "Free Parking")
MOST_ROLLS = 50


@cache
def chances_after(start: str, rolls: int) -> tuple[Any, ...]:
    """The exact chance of each place, this many rolls after the start.

    >>> chances_after("Go", 1)[BOARD.in_jail]
    7/576
    """
    states: Any = ODDS.chain.distribution(ModelState(BOARD.find(start)[0]), rolls)
    return tuple(
        states[[state for state in states if state.position == place]]
        for place in range(len(BOARD.names))
    )


class Spread(Callout):
    """A slider for the number of rolls, over a map of where the token may be by then."""

    def __init__(self) -> None:
        super().__init__(palette.GREEN)
        self.rolls = ipywidgets.IntSlider(value=1, max=MOST_ROLLS, description="Rolls")
        self.start = ipywidgets.ToggleButtons(options=[(f"From {name}", name) for name in STARTS])
        self.more = self.button("One more roll", self._step, button_style="primary")
        self.status, self.canvas = ipywidgets.HTML(), LiveCanvas()
        for control in (self.rolls, self.start):
            control.observe(self.guard(lambda _: self._draw()), "value")
        self.fill(classed("ml-row", [self.more, self.rolls, self.start]), self.status, self.canvas)
        self._draw()

    def _step(self) -> None:
        self.rolls.value += 1

    def _draw(self) -> None:
        start, rolls = self.start.value, self.rolls.value
        chances = chances_after(start, rolls)
        heat = Heat(chances, "Chance of being here", top=_top(rolls))
        title = f"{counted(rolls, 'roll')} from {start}"
        painter, free = paint_board(BOARD, heat)
        paint_title(painter, free, title, "Exact, rounded. In jail you pay at once.")
        self.canvas.show(painter)
        self._alt = describe(BOARD, heat, title)
        self.more.disabled = rolls == MOST_ROLLS
        best = max(range(len(chances)), key=chances.__getitem__)
        text = f"Most likely: <b>{escape(BOARD.labels[best])}</b>, {percent(chances[best])}."
        if rolls:
            before = chances_after(start, rolls - 1)
            moved = max(abs(new - old) for new, old in zip(chances, before, strict=True))
            text += f" This roll changed no chance by more than {100 * float(moved):.3g} points."
        self.status.value = note(text)

    def picture(self) -> Picture:
        return as_picture(self.canvas.frame, self._alt)


def _top(rolls: int) -> float | None:
    """The colours keep one scale once the chances have spread, so that settling shows."""
    return 0.05 if rolls > 8 else None
