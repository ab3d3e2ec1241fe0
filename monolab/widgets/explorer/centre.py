"""The live charts in the middle of the board. They are painted, since matplotlib is too slow."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from monolab._display import percent
from monolab.board import Board
from monolab.drawing.board.heat import top_for
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.palette import BLUE, INK, MUTED

_FAINT = "#9aa5b1"
_RULE = "#cdd5cb"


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


def heading(painter: Painter, box: Box, name: str, note: str) -> Box:
    """A smaller heading, which leaves more room below."""
    line, box = box.cut("top", 30)
    painter.words(name, line, 20, bold=True)
    line, box = box.cut("top", 22)
    painter.words(note, line, 14.5, MUTED)
    return box


def bars(
    painter: Painter, box: Box, rows: Sequence[Bar], say: Callable[[float], str] = percent
) -> None:
    """Bars across, from a common zero. Negative ones run left."""
    pitch = min(36, (box.height - 12) / len(rows))
    box = box.inset(8, (box.height - pitch * len(rows)) / 2)
    ends = [end for row in rows for end in row.interval or [row.value or 0]]
    low, high = min(0, *ends), max(1e-9, *ends)
    for row in rows:
        line, box = box.cut("top", pitch)
        label, line = line.cut("left", 150)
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


def _whisker(painter: Painter, left: float, right: float, y: float) -> None:
    painter.line([(left, y), (right, y)], INK, 2)
    for x in (left, right):
        painter.line([(x, y - 6), (x, y + 6)], INK, 2)


def curve(
    painter: Painter,
    box: Box,
    values: Sequence[float],
    now: tuple[float, float] | None,
    level: Bar,
) -> None:
    """Odds against the supply from 0 to 1, with a dot at `now` and a line at a real hand's odds."""
    top = top_for([max(*values, level.value or 0)])
    plot = _axes(painter, box.cut("bottom", 44)[1], top)
    for share in (0, 0.25, 0.5, 0.75, 1):
        painter.text(f"{share:.0%}", (plot.at(share, 0)[0], plot.bottom + 12), 12.5, MUTED)
    painter.text("Supply p", (plot.middle[0], plot.bottom + 29), 13, MUTED)
    if level.value is not None:
        left, right = (plot.at(side, 1 - level.value / top) for side in (0, 1))
        painter.line([left, right], palette.RED, 1.6)
        rising = values[-1] >= values[0]
        painter.text(
            f"{level.label}: {percent(level.value)}",
            (left[0] + 6 if rising else right[0] - 6, left[1] - 10),
            13.5,
            "#9c4400",
            align="left" if rising else "right",
        )
    steps = len(values) - 1
    painter.line([plot.at(n / steps, 1 - v / top) for n, v in enumerate(values)], BLUE, 3)
    if now:
        painter.circle(plot.at(now[0], 1 - now[1] / top), 7, INK, palette.WHITE, 2)


def columns(
    painter: Painter,
    box: Box,
    board: Board,
    seen: Sequence[float],
    exact: Sequence[float],
    seen_label: str,
) -> None:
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


def _axes(painter: Painter, box: Box, top: float) -> Box:
    plot = box.cut("left", 44)[1].cut("right", 16)[1].cut("top", 16)[1]
    for share in (0, 0.5, 1):
        left, right = plot.at(0, 1 - share), plot.at(1, 1 - share)
        painter.line([left, right], _RULE if share else MUTED)
        label = f"{round(100 * top * share, 6):g}%"
        painter.text(label, (left[0] - 6, left[1]), 12.5, MUTED, align="right")
    return plot
