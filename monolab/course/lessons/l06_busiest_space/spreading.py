"""Lesson 6's picture of a token's chances, as they spread round the board and settle."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

import ipywidgets

from monolab._display import counted, escape, listed, percent
from monolab.course.activities.activity import Activity
from monolab.course.activities.dice import RULES
from monolab.course.activities.known_odds import known_odds
from monolab.course.lesson import Lesson
from monolab.drawing.board.heat import Heat
from monolab.drawing.primitives.picture import Picture
from monolab.widgets.base import classed
from monolab.widgets.live_board import CSS, LiveBoard, Scene

BOARD = RULES.board
STARTS = ("Go", "Free Parking")
MOST_ROLLS = 50
_LEAST_SHOWN = 1e-4
"""The sentence's percentages have two decimal places, so a smaller change may not show."""
_SETTLED_TOP = 0.06


def long_run() -> Any:
    return known_odds()


@cache
def chances_after(start: str, rolls: int) -> tuple[Any, ...]:
    """The exact chance of each place, this many rolls after the start.

    >>> chances_after("Go", 1)[BOARD.in_jail]
    Fraction(7, 576)
    """
    states, weights = long_run().solution.transitions.states, _weights_after(start, rolls)
    by_place = [0] * len(BOARD.names)
    for state, weight in zip(states, weights.numerators, strict=True):
        by_place[state.position] += weight
    return tuple(Fraction(weight, weights.denominator) for weight in by_place)


@cache
def _weights_after(start: str, rolls: int) -> Any:
    """The weight of each state of the chain."""
    from monolab.odds.model.amounts import Amounts
    from monolab.odds.model.options import ModelState

    chain = long_run().solution.transitions
    if rolls:
        return chain.step(_weights_after(start, rolls - 1))
    first = ModelState(BOARD.find(start)[0])
    return Amounts([int(state == first) for state in chain.states], 1)


@dataclass
class Moment:
    """A number of rolls after one of the `STARTS`."""

    rolls: int = 1
    start: int = 0


class Spread(Activity[Moment]):
    """A slider for the number of rolls, on a map of where the token may be by then."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(CSS)
        self.add_class("ml-played")
        self.rolls = ipywidgets.IntSlider(value=1, max=MOST_ROLLS, description="Rolls")
        self.start = ipywidgets.ToggleButtons(options=[(f"From {name}", name) for name in STARTS])
        self.more = self.action("One more roll", self._step, button_style="primary")
        for control in (self.rolls, self.start):
            self.follow(control, self._choose)
        self.view = LiveBoard(self, BOARD, [classed("ml-row", [self.more]), self.rolls, self.start])
        self.fill(self.view)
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
        change = _biggest_change(chances_after(start, rolls - 1), chances) if rolls else ""
        self.view.show(
            Scene(
                heat=share_map(chances, "Chance of being here"),
                says=f"{counted(rolls, 'roll')} from {start}. {_most_likely(chances)}",
                summary=f"<p>{change}</p><p>Exact, rounded. In jail you pay at once.</p>",
            )
        )

    def picture(self) -> Picture:
        return self.view.picture("Run this cell to step the map")


def share_map(shares: Sequence[Any], caption: str) -> Heat:
    """The colours keep one scale once the shares have spread, so that settling shows."""
    labels = [percent(share, 1) if share else "" for share in shares]
    return Heat(shares, caption, top=max(_SETTLED_TOP, 1.2 * float(max(shares))), labels=labels)


def largest(values: Sequence[Any]) -> list[int]:
    """The places of all the values that tie for the largest.

    >>> largest([1, 3, 2, 3])
    [1, 3]
    """
    top = max(values)
    return [place for place, value in enumerate(values) if value == top]


def _most_likely(chances: Sequence[Any]) -> str:
    best = largest(chances)
    names = listed(f"<b>{escape(BOARD.labels[place])}</b>" for place in best)
    return f"Most likely: {names}, {percent(chances[best[0]])}{' each' if best[1:] else ''}."


def _biggest_change(before: Sequence[Any], after: Sequence[Any]) -> str:
    changes = [abs(new - old) for old, new in zip(before, after, strict=True)]
    if float(max(changes)) < _LEAST_SHOWN:
        return "This roll hardly changed any chance."
    moves = listed(
        f"{escape(BOARD.labels[n])} went from {percent(before[n])} to {percent(after[n])}"
        for n in largest(changes)
    )
    return f"This roll's biggest change: {moves}."
