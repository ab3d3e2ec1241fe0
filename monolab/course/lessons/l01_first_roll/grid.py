"""Lesson 1's grid of outcomes."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import ipywidgets

from monolab._display import escape, html_table
from monolab.classwork.wording import said
from monolab.course.activities.activity import Activity
from monolab.course.activities.dice import FACES, OUTCOMES, Event, count
from monolab.course.activities.dice_views import (
    BLUE,
    LIT,
    RED,
    die_html,
)
from monolab.course.lesson import Lesson
from monolab.drawing.primitives import palette
from monolab.widgets.base import classed
from monolab.widgets.lesson.cards import note

_CSS = f"""
.ml-card .ml-grid {{
  display: grid; grid-template-columns: 30px repeat(6, minmax(0, 50px)); gap: 3px; margin-top: 6px;
}}
.ml-card .ml-grid > * {{ width: 100%; height: 34px; margin: 0; padding: 0; text-align: center; }}
.ml-card .ml-grid button.mod-active {{
  background: {LIT}; color: {palette.INK}; font-weight: bold;
}}
"""


@dataclass
class Lit:
    """For each event, the places in `OUTCOMES` that are lit; and the event on show."""

    outcomes: list[list[int]]
    event: int = 0


class OutcomeGrid(Activity[Lit]):
    """The sample space as buttons. The student lights every outcome in an event."""

    def __init__(self, lesson: Lesson, events: Mapping[str, Event]) -> None:
        super().__init__(_CSS)
        self._events = events
        self.event = ipywidgets.ToggleButtons(options=[*events])
        self.follow(self.event, self._switch)
        self.cells = {}
        for place, (red, blue) in enumerate(OUTCOMES):
            cell = ipywidgets.ToggleButton(
                description=f"{red}+{blue}", tooltip=f"Red {red}, blue {blue}"
            )
            self.follow(cell, partial(self._toggle, place))
            self.cells[red, blue] = cell
        self.status = ipywidgets.HTML(layout={"flex": "1 1 220px"})
        self.fill(self.event, classed("ml-columns", [self._grid(), self.status]))
        self.keep_in(lesson, "grid")

    def _grid(self) -> ipywidgets.Box:
        """The red die goes down the side, and the blue along the top."""
        parts = [ipywidgets.HTML(), *(ipywidgets.HTML(die_html(face, BLUE, 26)) for face in FACES)]
        for red in FACES:
            parts.append(ipywidgets.HTML(die_html(red, RED, 26)))
            parts += [self.cells[red, blue] for blue in FACES]
        return classed("ml-grid", parts)

    def blank(self) -> Lit:
        return Lit([[] for _ in self._events])

    def _switch(self) -> None:
        self.state.event = self.event.index

    def _toggle(self, place: int) -> None:
        lit = self.state.outcomes[self.state.event]
        self.state.outcomes[self.state.event] = sorted({*lit} ^ {place})

    def show(self) -> None:
        lit_by_event = dict(zip(self._events, self.state.outcomes, strict=True))
        name = self.event.value = [*self._events][self.state.event]
        event, lit = self._events[name], {OUTCOMES[place] for place in lit_by_event[name]}
        for pair, cell in self.cells.items():
            cell.value = pair in lit
        if strays := sorted(pair for pair in lit if not event(*pair)):
            wrong = "{}+{} does not belong. Press it again to turn it off.".format(*strays[0])
            self.status.value = note(f"<b>✗</b> {wrong}", palette.ORANGE)
        elif len(lit) == count(event):
            self.status.value = note(_found_all(name, len(lit)), palette.GREEN)
        else:
            so_far = f"<br>{len(lit)} so far. There are more." if lit else ""
            self.status.value = note(f"Pick every outcome with <b>{escape(name)}</b>.{so_far}")

    def static_html(self) -> str:
        rows = ([f"Red {red}", *(f"{red}+{blue}" for blue in FACES)] for red in FACES)
        return html_table(["Outcomes", *(f"Blue {face}" for face in FACES)], rows)


def _found_all(name: str, found: int) -> str:
    size = len(OUTCOMES)
    share = Fraction(found, size)
    unreduced = "" if share.denominator == size else f"{found}/{size} = "
    return (
        f"<b>✓</b> That is all of them: {found} of the {size} outcomes.<br>"
        f"<b>P({escape(name)}) = {unreduced}{said(share)}</b>"
    )
