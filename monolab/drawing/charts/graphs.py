"""Pictures of Markov chains.

A small chain is a diagram with a chance on each arrow. A large one is a ring of states, joined by
arrows that are darker where they are likelier.
"""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from monolab.drawing.charts.graph_layout import Label, Sketch, diagram, ring
from monolab.drawing.primitives.fitting import LINE_HEIGHT, text_width
from monolab.drawing.primitives.painter import Box, Painter, Point
from monolab.drawing.primitives.palette import GREY, MUTED, SERIES, WHITE, mix
from monolab.drawing.primitives.picture import FigureTable, Picture
from monolab.drawing.primitives.svg import as_picture

_DIAGRAM_STATES, _DIAGRAM_ARROWS = 24, 56
_LISTED_ARROWS = 200
_MARGIN, _NOTE_SIZE, _NOTE_HEIGHT = 15, 13, 20


class Arrow(NamedTuple):
    """A step between two numbered states: how heavily to draw it, from 0 to 1, and its label."""

    source: int
    target: int
    weight: float
    text: str


def chain_picture(
    names: Sequence[str],
    arrows: Sequence[Arrow],
    closed_classes: Sequence[Sequence[int]],
    summary: str,
) -> Picture:
    """A chain's states and transitions. Each closed class has a colour; the rest are grey."""
    colours = [GREY] * len(names)
    for states, colour in zip(closed_classes, cycle(c for c in SERIES if c != GREY)):
        for state in states:
            colours[state] = colour
    notes = []
    if GREY in colours:
        notes.append("Grey states are transient. Each closed class has a colour.")
    elif len(closed_classes) > 1:
        notes.append("Each closed class has a colour.")
    rows = [(names[source], names[target], text) for source, target, _, text in arrows]
    alt = f"Diagram of a {summary}."
    is_diagram = len(names) <= _DIAGRAM_STATES and len(arrows) <= _DIAGRAM_ARROWS
    if is_diagram:
        alt += f" {'; '.join(f'{source} to {target}: {text}' for source, target, text in rows)}."
    else:
        notes.append("States run clockwise from the top. A darker arrow is likelier.")
    cut = f"These are the first {_LISTED_ARROWS} transitions." if rows[_LISTED_ARROWS:] else ""
    table = FigureTable.of(["From", "To", "Chance"], rows[:_LISTED_ARROWS], cut, f"A {summary}")
    sketch = diagram(names, arrows) if is_diagram else ring(names, arrows)
    return as_picture(_painted(sketch, colours, notes), alt, table)


def _painted(sketch: Sketch, colours: Sequence[str], notes: Sequence[str]) -> Painter:
    """The sketch, at a size that suits a page, with the notes beneath."""
    across, up = sketch.extent.real, sketch.extent.imag
    scale = float(np.clip(min(820 / np.ptp(across), 570 / np.ptp(up)), 80, 135))
    widths = [scale * np.ptp(across), *(_NOTE_SIZE * text_width(note) for note in notes)]
    width, height = max(widths) + 2 * _MARGIN, scale * np.ptp(up) + 2 * _MARGIN
    painter = Painter((width, height + _NOTE_HEIGHT * len(notes)))
    middle = complex(across.min() + across.max(), up.min() + up.max()) / 2

    def at(point: complex) -> Point:
        offset = scale * (point - middle)
        return width / 2 + offset.real, height / 2 - offset.imag

    for path, colour, line in sketch.strokes:
        shaft, head = _with_head(path, sketch.head)
        painter.line(map(at, shaft), colour, scale * line)
        painter.polygon(map(at, head), colour)
    radius = scale * sketch.radius
    for place, colour in zip(sketch.places, colours, strict=True):
        painter.circle(at(place), radius, mix(WHITE, colour, 0.16), colour, min(2.5, radius / 5))
    for label in sketch.labels:
        _write(painter, label, at(label.at), scale * label.size)
    for n, note in enumerate(notes):
        painter.text(note, (width / 2, height + n * _NOTE_HEIGHT + 4), _NOTE_SIZE, MUTED)
    return painter


def _with_head(path: np.ndarray, length: float) -> tuple[np.ndarray, np.ndarray]:
    """The shaft of an arrow along this path, and the corners of its head."""
    clear = np.flatnonzero(abs(path - path[-1]) >= 0.8 * length)
    neck = clear[-1] if len(clear) else 0
    back = length * np.exp(1j * np.angle(path[neck] - path[-1]))
    shaft = np.append(path[: neck + 1 : 1 + len(path) // 40], path[-1] + 0.8 * back)
    return shaft, path[-1] + back * np.array([0, 1 + 0.38j, 0.8, 1 - 0.38j])


def _write(painter: Painter, label: Label, at: Point, size: float) -> None:
    (x, y), lines = at, label.text.split("\n")
    if label.backed:
        half = size * (text_width(label.text) / 2 + 0.15)
        painter.rect(Box(x - half, y - 0.6 * size, 2 * half, 1.2 * size), WHITE, radius=3)
    for n, line in enumerate(lines):
        drop = (n - (len(lines) - 1) / 2) * size * LINE_HEIGHT
        painter.text(line, (x, y + drop), size, align=label.align, turned=label.turned)
