"""Lesson 6's picture of a token's chances, as they spread round the board and settle."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import ipywidgets

import monolab as ml
from monolab._display import counted, escape, percent
from monolab.course.activities.board_map import BoardMap
from monolab.course.activities.dice import RULES
from monolab.course.lesson import Lesson
from monolab.drawing.board.heat import Heat

BOARD = RULES.board
STARTS = ("Go", "Free Parking")
MOST_ROLLS = 50


@cache
def long_run() -> "ml.LandingOdds":
    return ml.landing_odds()


@cache
def chances_after(start: str, rolls: int) -> tuple[Any, ...]:
    """The exact chance of each place, this many rolls after the start.

    >>> chances_after("Go", 1)[BOARD.in_jail]
    7/576
    """
    from monolab.odds.model.options import ModelState

    states: Any = long_run().chain.distribution(ModelState(BOARD.find(start)[0]), rolls)
    return tuple(
        states[[state for state in states if state.position == place]]
        for place in range(len(BOARD.names))
    )


@dataclass
class Moment:
    """A number of rolls after one of the `STARTS`."""

    rolls: int = 1
    start: int = 0


class Spread(BoardMap[Moment]):
    """A slider for the number of rolls, beside a map of where the token may be by then."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.rolls = ipywidgets.IntSlider(value=1, max=MOST_ROLLS, description="Rolls")
        self.start = ipywidgets.ToggleButtons(options=[(f"From {name}", name) for name in STARTS])
        self.more = self.action("One more roll", self._step, button_style="primary")
        for control in (self.rolls, self.start):
            self.follow(control, self._choose)
        self.arrange(self.more, self.rolls, self.start)
        self.keep_in(lesson, "spread")

    def blank(self) -> Moment:
        return Moment()

    def _step(self) -> None:
        self.state.rolls = min(self.state.rolls + 1, MOST_ROLLS)

    def _choose(self) -> None:
        self.state = Moment(self.rolls.value, self.start.index)

    def show(self) -> None:
        self.start.value, self.rolls.value = STARTS[self.state.start], self.state.rolls
        start, rolls = self.start.value, self.rolls.value
        chances = chances_after(start, rolls)
        heat = Heat(chances, "Chance of being here", top=_top(rolls))
        title = f"{counted(rolls, 'roll')} from {start}"
        self.paint(BOARD, heat, title, "Exact, rounded. In jail you pay at once.")
        best = max(range(len(chances)), key=chances.__getitem__)
        text = f"Most likely: <b>{escape(BOARD.labels[best])}</b>, {percent(chances[best])}."
        if rolls:
            before = chances_after(start, rolls - 1)
            moved = max(abs(new - old) for new, old in zip(chances, before, strict=True))
            text += f" This roll changed no chance by more than {100 * float(moved):.3g} points."
        self.say(text)


def _top(rolls: int) -> float | None:
    """The colours keep one scale once the chances have spread, so that settling shows."""
    return 0.05 if rolls > 8 else None
