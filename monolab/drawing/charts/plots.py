"""Bar and line charts. Numbers may be floats, Fractions or sympy numbers; text stays text.

These use matplotlib's object API and no global state, so a widget's callback may call them.
"""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any, SupportsFloat

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from monolab import _display
from monolab.drawing.primitives.palette import GRID, INK, MUTED, SERIES
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadValueError

Values = Iterable[SupportsFloat]
Series = Mapping[str, Values] | Values
"""One list of values, or several by name. Named series get a legend."""
Intervals = Mapping[str, Iterable[tuple[SupportsFloat, SupportsFloat]]]
"""For a series' name, a (low, high) pair for each of its values. An unnamed series is ""."""

_DASHES = ("-", "--", "-.", ":")
_MARKERS = "oDs^v"


def bar_chart(
    labels: Iterable[object],
    series: Series,
    *,
    title: str = "",
    x_label: str = "",
    y_label: str = "",
    percent: bool = False,
    intervals: Intervals | None = None,
    marks: Mapping[str, Values] | None = None,
    colours: Sequence[str] | None = None,
    horizontal: bool = False,
    size: tuple[float, float] | None = None,
    alt: str | None = None,
) -> Picture:
    """A bar for each label, side by side if there are several series.

    - `percent`: the values are shares, and the axis shows them as percentages.
    - `intervals`: error bars.
    - `marks`: values drawn as dark marks over the bars, such as the exact odds over a tally.
    - `colours`: one for each bar of a single series, or one for each of several series.
    - `horizontal`: bars run across, first label at the top. Best for long labels. `x_label`
      still names the labels and `y_label` the values.
    - `size`: width and height in hundreds of pixels.
    - `alt`: the text alternative. Left out, it is written from the values.

    >>> bar_chart(["heads", "tails"], {"Seen": [0.4, 0.6]}, marks={"Exact": [0.5, 0.5]},
    ...           title="Ten tosses", percent=True)
    Bar chart: Ten tosses. Seen: heads 40.00%, tails 60.00%. Exact: heads 50.00%, tails 50.00%.
    """
    names = [str(label) for label in labels]
    bars, marked = _columns(series, len(names)), _columns(marks or {}, len(names))
    tall = 1.3 + len(names) * (0.14 + 0.1 * len(bars))
    figure, axes = new_axes(size or (7.2, min(tall, 30) if horizontal else 3.6))
    places, width = np.arange(len(names)), 0.8 / max(len(bars), 1)
    for n, ((name, values), colour) in enumerate(zip(bars.items(), cycle(colours or SERIES))):
        at = places + (n - (len(bars) - 1) / 2) * width
        fill = colours if colours and len(bars) == 1 else colour
        (axes.barh if horizontal else axes.bar)(at, values, width, color=fill, label=name)
        if intervals and name in intervals:
            spans = axes.hlines if horizontal else axes.vlines
            spans(at, *_ends(intervals[name], len(names)), color=INK, linewidth=1.3)
    for (name, values), marker in zip(marked.items(), cycle(_MARKERS)):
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
    across, up = (y_label, x_label) if horizontal else (x_label, y_label)
    _finish(axes, title, across, up, percent, "x" if horizontal else "y")
    said = [_say_bars(name, names, values, percent) for name, values in (bars | marked).items()]
    return Picture.of(figure, alt or _sentences("Bar chart", title or y_label, said))


def line_chart(
    x: Values,
    series: Series,
    *,
    title: str = "",
    x_label: str = "",
    y_label: str = "",
    percent: bool = False,
    intervals: Intervals | None = None,
    levels: Mapping[str, SupportsFloat] | None = None,
    marks: Mapping[str, Iterable[tuple[SupportsFloat, SupportsFloat]]] | None = None,
    colours: Sequence[str] | None = None,
    log_x: bool = False,
    log_y: bool = False,
    y_range: tuple[float | None, float | None] | None = None,
    size: tuple[float, float] | None = None,
    alt: str | None = None,
) -> Picture:
    """A line for each series, over the same `x`. Options are as for `bar_chart`, and:

    - `intervals`: a shaded band round a line.
    - `levels`: dashed horizontal lines, such as the exact value that an estimate approaches.
    - `marks`: separate (x, y) points.
    - `y_range`: the ends of the upright axis; None leaves an end to the data.

    >>> line_chart([1, 2, 3], [1, 4, 9], title="Squares", levels={"Ten": 10})
    Line chart: Squares. From 1 at 1 to 9 at 3. Ten: 10.
    """
    across = _floats(x)
    lines = _columns(series, len(across))
    figure, axes = new_axes(size or (7.2, 3.6))
    said = []
    styles = cycle(_DASHES if len(lines) <= len(_DASHES) else "-")
    for (name, values), colour, style in zip(lines.items(), cycle(colours or SERIES), styles):
        dots = "o" if len(across) <= 16 else ""
        axes.plot(across, values, color=colour, linestyle=style, marker=dots, lw=2, label=name)
        if intervals and name in intervals:
            ends = _ends(intervals[name], len(across))
            axes.fill_between(across, *ends, color=colour, alpha=0.18, linewidth=0)
        first, last = (f"{_say(values[n], percent)} at {_say(across[n])}" for n in (0, -1))
        said.append(f"{name}: from {first} to {last}" if name else f"From {first} to {last}")
    for (name, level), style in zip((levels or {}).items(), cycle(_DASHES[1:])):
        axes.axhline(float(level), color=INK, linestyle=style, linewidth=1.2, label=name)
        said.append(f"{name}: {_say(float(level), percent)}")
    for (name, pairs), marker in zip((marks or {}).items(), cycle(_MARKERS)):
        dots_at = [(float(a), float(b)) for a, b in pairs]
        axes.plot(*zip(*dots_at, strict=True), marker, color=INK, mec="white", ms=8, label=name)
        said.append(
            f"{name}: " + ", ".join(f"{_say(b, percent)} at {_say(a)}" for a, b in dots_at[:8])
        )
    if log_x:
        axes.set_xscale("log")
    elif np.all(across == np.round(across)):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: _say(value)))
    if log_y:
        axes.set_yscale("log")
    if y_range:
        axes.set_ylim(*y_range)
    _finish(axes, title, x_label, y_label, percent, "y")
    return Picture.of(figure, alt or _sentences("Line chart", title or y_label, said))


def new_axes(size: tuple[float, float]) -> tuple[Figure, Axes]:
    """An empty chart in the house style, for drawings that the two above cannot make."""
    figure = Figure(figsize=size, layout="constrained", facecolor="white")
    axes = figure.add_subplot(facecolor="white", axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(MUTED)
    axes.tick_params(color=MUTED, labelcolor=INK, labelsize=10)
    return figure, axes


def _floats(values: Values) -> np.ndarray:
    try:
        return np.array([float(value) for value in values])
    except (TypeError, ValueError):
        raise BadValueError("A chart needs numbers. Give each symbol a value first.") from None


def _columns(series: Series, count: int) -> dict[str, np.ndarray]:
    named = series if isinstance(series, Mapping) else {"": series}
    columns = {str(name): _floats(values) for name, values in named.items()}
    if not count:
        raise BadValueError("A chart needs at least one value.")
    for name, values in columns.items():
        if len(values) != count:
            raise BadValueError(f"{name or 'The series'} has {len(values)} values, not {count}.")
    return columns


def _ends(
    pairs: Iterable[tuple[SupportsFloat, SupportsFloat]], count: int
) -> tuple[np.ndarray, np.ndarray]:
    lows, highs = zip(*pairs, strict=True)
    return _columns({"The interval": lows}, count)["The interval"], _floats(highs)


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
        FuncFormatter(lambda value, _: _say(100 * value) + "%" if percent else _say(value))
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


def _say(value: float, percent: bool = False) -> str:
    if percent:
        return _display.percent(value)
    return _display.minus(f"{value:,.0f}" if abs(value) >= 1000 else f"{round(value, 12):z.4g}")


def _say_bars(name: str, labels: list[str], values: np.ndarray, percent: bool) -> str:
    def bar(n: int | np.integer) -> str:
        return f"{labels[n]} {_say(values[n], percent)}"

    if len(labels) <= 15:
        text = ", ".join(map(bar, range(len(labels))))
    else:
        rounded = values.round(12)
        text = (
            f"{len(labels)} values, highest {bar(rounded.argmax())}, lowest {bar(rounded.argmin())}"
        )
    return f"{name}: {text}" if name else text


def _sentences(kind: str, title: str, said: list[str]) -> str:
    parts = [f"{kind}: {title}" if title else kind, *said]
    return " ".join(part if part.endswith((".", "?", "!")) else part + "." for part in parts)
