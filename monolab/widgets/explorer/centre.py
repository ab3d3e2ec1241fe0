"""The live charts in the middle of the board. They are painted, since matplotlib is too slow."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from monolab._display import percent
from monolab.board import Board
from monolab.drawing.board.heat import top_for
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.fitting import text_width
from monolab.drawing.primitives.painter import Box, Painter, Point
from monolab.drawing.primitives.palette import BLUE, INK, MUTED
from monolab.drawing.primitives.picture import FigureTable

_FAINT = "#9aa5b1"
_RULE = "#cdd5cb"
_LINES = ((BLUE, 3.0), (palette.RED, 1.8), (MUTED, 1.2))


class Bar(NamedTuple):
    """A labelled value, or None while it is being worked out."""

    label: str
    value: float | None
    strong: bool = False
    interval: tuple[float, float] | None = None


class Axis(NamedTuple):
    """What runs across a chart."""

    label: str
    values: Sequence[int]
    unit: str = ""


class Curve(NamedTuple):
    """A number for each value of an axis."""

    label: str
    values: Sequence[float]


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


def bars(
    painter: Painter, box: Box, rows: Sequence[Bar], say: Callable[[float], str] = percent
) -> FigureTable:
    """Bars across, from a common zero. Negative ones run left."""
    pitch = min(36, (box.height - 12) / len(rows))
    box = box.inset(8, (box.height - pitch * len(rows)) / 2)
    ends = [end for row in rows for end in row.interval or [row.value or 0]]
    low, high = min(0, *ends), max(1e-9, *ends)
    for row in rows:
        line, box = box.cut("top", pitch)
        label, line = line.cut("left", 178)
        figure, line = line.cut("right", 68)
        painter.words(row.label, label, 15.5, bold=row.strong, align="right")
        track = line.inset(10, pitch * 0.2)

        def x(value: float, track: Box = track) -> float:
            return track.x + track.width * (value - low) / (high - low)

        if row.value is None:
            painter.words("working it out…", track, 14, MUTED, align="left")
            continue
        left, right = sorted((x(0), x(row.value)))
        colour = palette.SKY if row.interval else BLUE if row.strong else _FAINT
        painter.rect(Box(left, track.y, right - left, track.height), colour)
        painter.line([(x(0), line.y), (x(0), line.bottom)], MUTED)
        if row.interval:
            _whisker(painter, x(row.interval[0]), x(row.interval[1]), track.middle[1])
        painter.words(say(row.value), figure, 16.5, bold=row.strong, align="right")
    known = [(row.label, say(row.value)) for row in rows if row.value is not None]
    return FigureTable.of(["Bar", "Figure"], known)


def _whisker(painter: Painter, left: float, right: float, y: float) -> None:
    painter.line([(left, y), (right, y)], INK, 2)
    for x in (left, right):
        painter.line([(x, y - 6), (x, y + 6)], INK, 2)


def lines(
    painter: Painter,
    box: Box,
    x: Axis,
    curves: Sequence[Curve],
    dot: tuple[float, float] | None = None,
    counts: Curve | None = None,
) -> FigureTable:
    """Chances against `x`, with a key under them and a dot at one point. The first is strongest.

    `counts` are not chances, so they go in a strip of their own on top.
    """
    strip, box = box.cut("top", 52 if counts else 0)
    top = top_for([max(max(curve.values) for curve in curves)])
    key, box = box.cut("bottom", 24)
    plot = _axes(painter, box.cut("bottom", 38)[1], top)
    first, last = x.values[0], x.values[-1]

    def at(across: float, value: float) -> Point:
        return plot.at((across - first) / (last - first or 1), 1 - value / top)

    step = next(step for step in (1, 2, 5, 10, 25, 50, last) if last <= 6 * step)
    for tick in sorted({first, last, *range(step, last - step // 2, step)}):
        painter.text(f"{tick}{x.unit}", (at(tick, 0)[0], plot.bottom + 12), 12.5, MUTED)
    painter.text(x.label, (plot.middle[0], plot.bottom + 28), 13, MUTED)
    styles = list(zip(curves, _LINES, strict=False))
    for curve, (colour, width) in reversed(styles):
        painter.line(map(at, x.values, curve.values), colour, width)
    _key(painter, key, styles)
    if dot:
        painter.circle(at(*dot), 7, INK, palette.WHITE, 2)
    head, figures = [x.label], [[f"{n}{x.unit}" for n in x.values]]
    for curve in curves:
        head.append(curve.label)
        figures.append([percent(value) for value in curve.values])
    if counts:
        _strip(painter, Box(plot.x, strip.y + 6, plot.width, strip.height - 6), counts)
        head.append(counts.label)
        figures.append([f"{value:.2f}" for value in counts.values])
    return FigureTable.of(head, zip(*figures, strict=True))


def _strip(painter: Painter, box: Box, counts: Curve) -> None:
    values, most = counts.values, max(*counts.values, 1)
    tops = [box.at(n / max(len(values) - 1, 1), 1 - v / most) for n, v in enumerate(values)]
    painter.polygon([box.at(0, 1), *tops, box.at(1, 1)], _RULE, _FAINT)
    label = f"{counts.label}: from {values[0]:.1f} to {values[-1]:.1f}"
    painter.text(label, (box.right - 6, box.bottom - 10), 13, align="right")


def _key(painter: Painter, box: Box, styles: Sequence[tuple[Curve, tuple[str, float]]]) -> None:
    widths = [13 * text_width(curve.label) + 44 for curve, _ in styles]
    x, y = box.middle[0] - sum(widths) / 2, box.middle[1] - 2
    for (curve, (colour, line)), width in zip(styles, widths, strict=True):
        painter.line([(x + 8, y), (x + 28, y)], colour, line)
        painter.text(curve.label, (x + 34, y), 13, align="left")
        x += width


def columns(
    painter: Painter,
    box: Box,
    board: Board,
    seen: Sequence[float],
    exact: Sequence[float],
    seen_label: str,
) -> FigureTable:
    """A column for each place, in its group's colour, with a dot at its exact odds."""
    box = box.cut("bottom", 28)[1]
    top = top_for([max(*seen, *exact)])
    plot = _axes(painter, box, top)
    width = plot.width / len(exact)
    for place, (share, odds) in enumerate(zip(seen, exact, strict=True)):
        group = board.spaces[place].group if place < board.size else None
        x, height = plot.x + width * place, plot.height * share / top
        column = Box(x + width * 0.1, plot.bottom - height, width * 0.8, height)
        painter.rect(column, board.colours.get(group or "", _FAINT))
        dot = (x + width / 2, plot.bottom - plot.height * odds / top)
        painter.circle(dot, min(3.6, width * 0.42), INK, palette.WHITE, 0.9)
    under = Box(plot.x, plot.bottom + 2, plot.width, 18)
    painter.words(board.names[0], under.cut("left", 70)[0], 12, MUTED, align="left")
    painter.words(board.names[-1], under.cut("right", 70)[0], 12, MUTED, align="right")
    painter.words(f"Columns: {seen_label}.  Dots: the model.", under.inset(74, 0), 13, MUTED)
    rows = zip(board.labels, map(percent, seen), map(percent, exact), strict=True)
    return FigureTable.of(["Space", seen_label.capitalize(), "The model"], rows)


def _axes(painter: Painter, box: Box, top: float) -> Box:
    plot = box.cut("left", 44)[1].cut("right", 16)[1].cut("top", 16)[1]
    for share in (0, 0.5, 1):
        left, right = plot.at(0, 1 - share), plot.at(1, 1 - share)
        painter.line([left, right], _RULE if share else MUTED)
        label = f"{round(100 * top * share, 6):g}%"
        painter.text(label, (left[0] - 6, left[1]), 12.5, MUTED, align="right")
    return plot
