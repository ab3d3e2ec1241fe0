"""Pictures of Markov chains.

A small chain is a diagram with a chance on each arrow. A large one is a ring of states, joined by
arrows that are darker where they are likelier.
"""

from collections.abc import Sequence
from itertools import cycle
from typing import Any, NamedTuple

from monolab.drawing.primitives.palette import GREY, SERIES
from monolab.drawing.primitives.picture import FigureTable, Picture

_DIAGRAM_STATES, _DIAGRAM_ARROWS = 24, 56
_LISTED_ARROWS = 200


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

    def draw() -> Any:
        from monolab.drawing.charts.graph_figure import chain_figure

        return chain_figure(names, colours, arrows, notes, is_diagram)

    cut = f"These are the first {_LISTED_ARROWS} transitions." if rows[_LISTED_ARROWS:] else ""
    table = FigureTable.of(["From", "To", "Chance"], rows[:_LISTED_ARROWS], cut, f"A {summary}")
    return Picture.of(draw, alt, table)
