"""The student rolls on the board, and calls doubles whenever they feel that some are due."""

from dataclasses import replace

import ipywidgets

from monolab._display import Markup, counted, html_table, percent
from monolab.course.activities.board_play import BoardPlay, saved_walk
from monolab.course.activities.dice import Event, Pair, doubles
from monolab.course.activities.walk import Trip, Walk
from monolab.course.lesson import Lesson
from monolab.course.lessons.l03_doubles_due.doubles import LONG_WAIT, Waits
from monolab.widgets.live_board import Scene

CALL = 10
"""The action of calling doubles, and rolling once."""
KEY = "calling doubles"


class Calls(Walk):
    """A walk that knows the wait before each roll, and which rolls were called."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.waits = Waits.up_to(LONG_WAIT)
        self.called: dict[int, bool] = {}
        """Whether each called roll was doubles, by its number."""

    def do(self, action: int, value: int) -> None:
        if action != CALL:
            super().do(action, value)
            return
        self.roll()
        self.called[self.rolls] = doubles(*self.trips[-1].dice)

    def landed(self, trip: Trip) -> None:
        self.waits.add([trip.dice])


class CallDoubles(BoardPlay):
    """The board, with a button for a hunch, and the share of doubles with and without one."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, KEY, rolls=[1, 200])

    def new_walk(self, seed: int) -> Calls:
        return Calls(seed)

    def controls(self) -> list[ipywidgets.Widget]:
        self.call = self.choice("Doubles now!", CALL, button_style="primary")
        return super().controls()

    def offered(self) -> list[ipywidgets.Button]:
        first, *rest = super().offered()
        return [first, self.call, *rest] if rest else [first]

    def scene(self) -> Scene:
        scene, walk = super().scene(), self.walk
        waits, said = walk.waits, ""
        if walk.rolls in walk.called:
            said = "<b>You called it!</b>" if walk.called[walk.rolls] else "<b>Not this time.</b>"
        if waits.wait >= LONG_WAIT:
            said += f" No doubles for {counted(waits.wait, 'roll')}."
        rows = [
            _row("You called it", sum(walk.called.values()), len(walk.called)),
            _row(f"After {LONG_WAIT}+ misses", waits.doubles[-1], waits.rolls[-1]),
            _row("All rolls", sum(waits.doubles), walk.rolls),
        ]
        table = html_table(["", "Rolls", "Doubles", "Share"], rows)
        return replace(scene, says=f"{scene.says} {said}", summary=table)


def _row(name: str, hits: int, rolls: int) -> list[str]:
    return [name, f"{rolls:,}", f"{hits:,}", percent(hits / rolls, 1) if rolls else ""]


def own_pairs(lesson: Lesson) -> list[Pair]:
    """The dice of each roll that the student made on the board."""
    return [trip.dice for trip in saved_walk(lesson, KEY, Calls).trips]


def two_way_table(walk: Walk) -> Markup:
    """The student's rolls, by whether they were doubles and whether they made 4."""
    pairs = [trip.dice for trip in walk.trips]

    def cells(row: Event) -> list[str]:
        totals = [red + blue for red, blue in pairs if row(red, blue)]
        inside, whole = totals.count(4), len(totals)
        return [f"{n:,}" for n in (inside, whole - inside, whole)]

    rows = [
        ["Doubles", *cells(doubles)],
        ["Not doubles", *cells(lambda red, blue: red != blue)],
        ["All", *cells(lambda red, blue: True)],
    ]
    return html_table(["Your rolls", "Total 4", "Another total", "All"], rows)
