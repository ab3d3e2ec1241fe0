"""The middle of the board: large figures, which are painted, and charts, which lie over it."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import ipywidgets

from monolab._display import percent
from monolab.board import Board
from monolab.drawing.charts.chart import Chart
from monolab.drawing.charts.plots import bar_chart, line_chart
from monolab.drawing.primitives.painter import Box, Painter, Point
from monolab.drawing.primitives.palette import BLUE, INK, MUTED, RED, SKY
from monolab.widgets.chart import LiveChart

_FAINT = "#9aa5b1"


class Inset(NamedTuple):
    """A chart, and where on the board it goes."""

    box: Box
    chart: Chart


class Insets(ipywidgets.Box):
    """The board's canvas with up to two charts. On a phone, explorer.css puts them under it."""

    def __init__(self, canvas: ipywidgets.Widget) -> None:
        self.charts = [LiveChart(with_table=False) for _ in range(2)]
        for chart in self.charts:
            chart.add_class("ml-inset")
        super().__init__([canvas, *self.charts], _dom_classes=["ml-insets"])

    def show(self, insets: Sequence[Inset], size: Point) -> None:
        """Lay these over a frame of this size."""
        self.layout.max_width = f"{size[0]}px"
        for live, (box, chart) in zip(self.charts, insets, strict=False):
            with live.layout.hold_sync():
                live.layout.left = f"{box.x / size[0]:.3%}"
                live.layout.top = f"{box.y / size[1]:.3%}"
                live.layout.width = f"{box.width / size[0]:.3%}"
            live.show(chart)
        for live in self.charts[len(insets) :]:
            live.show(None)


class Bar(NamedTuple):
    """A labelled value, or None while it is being worked out."""

    label: str
    value: float | None
    strong: bool = False
    interval: tuple[float, float] | None = None


def headline(painter: Painter, box: Box, name: str, figure: str, unit: str) -> Box:
    """A name, a large figure and its meaning. Returns the room below."""
    for text, height, size, colour in (
        (name, 34, 23, INK),
        (figure, 56, 50, INK),
        (unit, 28, 16, MUTED),
    ):
        line, box = box.cut("top", height)
        painter.words(text, line, size, colour, bold=colour == INK)
    return box


def before_and_after(painter: Painter, box: Box, name: str, before: Bar, after: Bar) -> Box:
    """A name and two large figures, each with its meaning. Returns the room below."""
    line, box = box.cut("top", 34)
    painter.words(name, line, 23, bold=True)
    figures, box = box.cut("top", 84)
    halves = figures.inset(10, 0).cut("left", figures.width / 2 - 10)
    for bar, half in zip((before, after), halves, strict=True):
        figure, meaning = half.inset(18, 0).cut("top", 56)
        text = "…" if bar.value is None else percent(bar.value)
        painter.words(text, figure, 50, bold=True)
        painter.words(bar.label, meaning, 16, MUTED)
    x, y = figures.middle[0], figures.y + 28
    painter.line([(x - 16, y), (x + 16, y)], MUTED, 3)
    painter.line([(x + 6, y - 9), (x + 16, y), (x + 6, y + 9)], MUTED, 3)
    return box


def heading(painter: Painter, box: Box, name: str, note: str) -> Box:
    """A smaller heading, which leaves more room below."""
    line, box = box.cut("top", 30)
    painter.words(name, line, 20, bold=True)
    line, box = box.cut("top", 22)
    painter.words(note, line, 14.5, MUTED)
    return box


def bars(box: Box, rows: Sequence[Bar], percent: bool = True) -> Inset:
    """Bars across, each with its figure."""
    box = box.inset(8, max(0, box.height - 34 * len(rows) - 12) / 2)
    spans = [row.interval or (math.nan, math.nan) for row in rows]
    chart = bar_chart(
        [row.label for row in rows],
        [math.nan if row.value is None else row.value for row in rows],
        intervals={"": spans} if any(row.interval for row in rows) else None,
        colours=[SKY if row.interval else BLUE if row.strong else _FAINT for row in rows],
        percent=percent,
        horizontal=True,
        size=_size(box, zoom=1.25),
    )
    return Inset(box, chart)


def lines(
    box: Box,
    x_label: str,
    x: Sequence[int],
    chances: Mapping[str, Sequence[float]],
    dot: tuple[float, float] | None = None,
) -> Inset:
    """Chances against `x`, with a dot where the controls stand."""
    chart = line_chart(
        x,
        chances,
        x_label=x_label,
        marks={"": [dot]} if dot else None,
        colours=(BLUE, RED, MUTED),
        percent=True,
        y_range=(0, None),
        size=_size(box),
    )
    return Inset(box, chart)


def hand_sizes(box: Box, rolls: Sequence[int], cards: Sequence[float]) -> Inset:
    """The cards held before each roll, on average."""
    chart = line_chart(
        rolls, cards, y_label="Cards held", colours=[MUTED], y_range=(0, None), size=_size(box)
    )
    return Inset(box, chart)


def totals(box: Box, chances: Mapping[int, float]) -> Inset:
    """The chance of each total of the dice, from the lowest to the highest."""
    every = range(min(chances), max(chances) + 1)
    chart = bar_chart(
        every,
        [chances.get(total, 0) for total in every],
        x_label="Total",
        y_label="Chance",
        percent=True,
        size=_size(box),
    )
    return Inset(box, chart)


def columns(
    box: Box, board: Board, seen: Sequence[float], exact: Sequence[float], seen_label: str
) -> Inset:
    """A column for each place, in its group's colour, with a dot at its exact odds."""
    groups = {space.index: space.group or "" for space in board.spaces}
    chart = bar_chart(
        board.labels,
        {seen_label: seen},
        marks={"The model": exact},
        colours=[board.colours.get(groups.get(n, ""), _FAINT) for n in range(len(exact))],
        percent=True,
        size=_size(box),
    )
    return Inset(box, chart)


def _size(box: Box, zoom: float = 1) -> tuple[float, float]:
    """A chart is scaled to its box, so one that is drawn smaller has larger text."""
    return box.width / 100 / zoom, box.height / 100 / zoom
