"""Bar and line charts as matplotlib figures.

These use its object API and no global state, so a widget's callback may call them.
"""

import re
import textwrap
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from monolab.drawing.charts.data import BarChart, LineChart, figure_text
from monolab.drawing.primitives.palette import GRID, INK, MUTED, SERIES

_DASHES = ("-", "--", "-.", ":")
_MARKERS = "oDs^v"


def new_axes(size: tuple[float, float]) -> tuple[Figure, Axes]:
    """An empty chart in the house style."""
    figure = Figure(figsize=size, layout="constrained", facecolor="white")
    axes = figure.add_subplot(facecolor="white", axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(MUTED)
    axes.tick_params(color=MUTED, labelcolor=INK, labelsize=10)
    return figure, axes


def bar_figure(chart: BarChart) -> Figure:
    names, bars, colours, horizontal = chart.labels, chart.series, chart.colours, chart.horizontal
    tall = 1.3 + len(names) * (0.14 + 0.1 * len(bars))
    figure, axes = new_axes(chart.size or (7.2, min(tall, 30) if horizontal else 3.6))
    places, width = np.arange(len(names)), 0.8 / max(len(bars), 1)
    for n, ((name, values), colour) in enumerate(zip(bars.items(), cycle(colours or SERIES))):
        at = places + (n - (len(bars) - 1) / 2) * width
        fill = colours if colours and len(bars) == 1 else colour
        (axes.barh if horizontal else axes.bar)(at, values, width, color=fill, label=name)
        if name in chart.intervals:
            spans = axes.hlines if horizontal else axes.vlines
            spans(at, *zip(*chart.intervals[name], strict=True), color=INK, linewidth=1.3)
    for (name, values), marker in zip(chart.marks.items(), cycle(_MARKERS)):
        axes.plot(
            *((values, places) if horizontal else (places, values)),
            marker,
            color=INK,
            markeredgecolor="white",
            markersize=7 if len(names) < 25 else 5,
            label=name,
        )
    _label_bars(axes, names, horizontal)
    (axes.axvline if horizontal else axes.axhline)(0, color=MUTED, linewidth=0.8)
    across, up = (chart.y_label, chart.x_label) if horizontal else (chart.x_label, chart.y_label)
    _finish(axes, chart.title, across, up, chart.percent, "x" if horizontal else "y")
    return figure


def line_figure(chart: LineChart) -> Figure:
    across, lines = np.array(chart.x), chart.series
    figure, axes = new_axes(chart.size or (7.2, 3.6))
    styles = cycle(_DASHES if len(lines) <= len(_DASHES) else "-")
    colours = cycle(chart.colours or SERIES)
    for (name, values), colour, style in zip(lines.items(), colours, styles, strict=False):
        dots = "o" if len(across) <= 16 else ""
        axes.plot(across, values, color=colour, linestyle=style, marker=dots, lw=2, label=name)
        if name in chart.intervals:
            lows, highs = zip(*chart.intervals[name], strict=True)
            axes.fill_between(across, lows, highs, color=colour, alpha=0.18, linewidth=0)
    for (name, level), style in zip(chart.levels.items(), cycle(_DASHES[1:])):
        axes.axhline(level, color=INK, linestyle=style, linewidth=1.2, label=name)
    for (name, points), marker in zip(chart.marks.items(), cycle(_MARKERS)):
        axes.plot(*zip(*points, strict=True), marker, color=INK, mec="white", ms=8, label=name)
    if chart.log_x:
        axes.set_xscale("log")
    elif np.all(across == np.round(across)):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: figure_text(value)))
    if chart.log_y:
        axes.set_yscale("log")
    if chart.y_range:
        axes.set_ylim(*chart.y_range)
    _finish(axes, chart.title, chart.x_label, chart.y_label, chart.percent, "y")
    return figure


def _label_bars(axes: Axes, names: list[str], horizontal: bool) -> None:
    short = [name if len(name) <= 32 else name[:31] + "…" for name in names]
    if horizontal:
        axes.set_yticks(range(len(names)), short, parse_math=False)
        axes.set_ylim(len(names) - 0.4, -0.6)
        return
    longest, room = max(map(len, short)), 9.5 * _inches(axes)
    upright = longest > 4 and (longest + 1) * len(names) > room
    step = int(np.ceil(len(names) * (1.4 if upright else longest + 1) / room))
    axes.set_xticks(range(0, len(names), step), short[::step], parse_math=False)
    if upright:
        axes.tick_params("x", labelrotation=90, labelsize=8.5)
    axes.set_xlim(-0.7, len(names) - 0.3)


def _finish(axes: Axes, title: str, across: str, up: str, percent: bool, values: str) -> None:
    axis = axes.xaxis if values == "x" else axes.yaxis
    axis.grid(color=GRID, linewidth=0.8)
    if percent and axis.get_scale() == "linear":
        axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(
        FuncFormatter(
            lambda value, _: figure_text(100 * value) + "%" if percent else figure_text(value)
        )
    )
    axes.set_xlabel(across, color=INK, fontsize=10.5, parse_math=False)
    axes.set_ylabel(up, color=INK, fontsize=10.5, parse_math=False)
    figure = axes.figure
    if title:
        lines = textwrap.fill(title, int(9 * _inches(axes)))
        figure.suptitle(lines, x=0.012, ha="left", color=INK, weight="bold", parse_math=False)
    artists: list[Any] = [*axes.containers, *axes.lines]
    unnamed = re.compile(r"(_child\d+|_container\d+)?")  # What matplotlib calls them.
    named = [artist for artist in artists if not unnamed.fullmatch(artist.get_label())]
    if named:
        texts = [str(artist.get_label()) for artist in named]
        room = 10.5 * _inches(axes)
        legend = figure.legend(
            named,
            ["x"] * len(named),
            loc="outside lower center",
            ncols=max(1, min(len(named), int(room // (max(map(len, texts)) + 6)))),
            frameon=False,
            labelcolor=INK,
        )
        for entry, text in zip(legend.get_texts(), texts, strict=True):
            entry.set(text=text, parse_math=False)


def _inches(axes: Axes) -> float:
    return axes.figure.bbox.width / axes.figure.dpi
