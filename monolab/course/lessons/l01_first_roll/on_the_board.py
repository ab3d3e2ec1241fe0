"""Lesson 1's rolls from Go: on the board, and by the thousand."""

from collections import Counter
from dataclasses import replace

import ipywidgets

from monolab._display import counted, percent
from monolab.course.activities.batches import batches
from monolab.course.activities.board_play import BoardPlay
from monolab.course.activities.dice import TOTALS, new_dice, throws
from monolab.course.activities.dice_views import bars_html
from monolab.course.activities.walk import Walk
from monolab.course.lesson import Lesson
from monolab.course.lessons.l01_first_roll.questions import BOARD, CHANCES, first_roll_ends
from monolab.drawing.board.heat import Heat
from monolab.drawing.charts.chart import Chart
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.widgets.lesson.slow import Job
from monolab.widgets.live_board import Scene

KEY = "first-rolls"
_SHOW_EXACT = 10
_TOP = 0.22


def from_go(seed: int) -> Walk:
    return Walk(seed, afresh=True, draws=False)


class FirstRolls(BoardPlay):
    """Rolls from Go, with their tally on the spaces and as bars."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, KEY)

    def new_walk(self, seed: int) -> Walk:
        return from_go(seed)

    def scene(self) -> Scene:
        counts = {total: self.walk.landings[total] for total in TOTALS}
        latest = self.walk.tokens[0].position
        bars = bars_html("Rolls with each total", counts, 70, latest, width=34)
        return replace(super().scene(), summary=f"{bars}<p>Total of the two dice</p>")


class _DrawingCards(Walk):
    """Its log also says whether the exact chances are on show."""

    shows_exact = False

    def do(self, action: int, value: int) -> None:
        self.shows_exact = action == _SHOW_EXACT and bool(value)
        if action != _SHOW_EXACT:
            super().do(action, value)


class AfterTheCards(BoardPlay):
    """Rolls from Go that obey the cards, and the exact chances on the same board."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, "first-rolls-and-cards", mark=7, rolls=(1, 10, 1000))

    def new_walk(self, seed: int) -> Walk:
        return _DrawingCards(seed, afresh=True)

    def controls(self) -> list[ipywidgets.Widget]:
        self.exact = ipywidgets.ToggleButtons(options=["My tally", "Exact chances"])
        self.follow(self.exact, lambda: self.do(_SHOW_EXACT, self.exact.index))
        return [self.row, self.exact]

    def show(self) -> None:
        super().show()
        self.exact.index = int(self.walk.shows_exact)

    def scene(self) -> Scene:
        if not self.walk.shows_exact:
            return super().scene()
        # Exercise "jail" asks for the chance of the last place.
        shares = [*(share or None for share in first_roll_ends()[: BOARD.in_jail]), None]
        labels = [percent(share, 1) if share else "" for share in shares]
        return replace(
            super().scene(),
            heat=Heat(shares, "Exact chance, rounded", top=_TOP, labels=labels),
            dice="",
            says="These are the exact chances, rounded. <b>In Jail</b> is left for you to find.",
        )


def totals_chart(counts: Counter[int], name: str, exact: bool) -> Chart:
    """The share of each total, perhaps with the exact chances marked."""
    rolls = counts.total()
    return bar_chart(
        TOTALS,
        {name.capitalize() if exact else "": [counts[total] / rolls for total in TOTALS]},
        marks={"Exact": CHANCES.values()} if exact else None,
        colours=[palette.SKY] if exact else None,
        title=counted(rolls, f"{name} roll"),
        x_label="Total",
        y_label="Share of rolls",
        percent=True,
        size=(7.2, 3.2),
    )


def own_chart(walk: Walk) -> Chart:
    return totals_chart(Counter(sum(trip.dice) for trip in walk.trips), "played", exact=True)


def simulated(rolls: int, exact: bool) -> Job:
    dice, counts = new_dice(), Counter[int]()
    for batch, progress in batches(rolls, 25_000):
        counts.update(map(sum, throws(dice, batch)))
        yield progress, totals_chart(counts, "simulated", exact)
