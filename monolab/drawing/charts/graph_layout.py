"""Where the parts of a chain's picture go.

Lengths are in hundreds of pixels, and a point is a complex number, with the imaginary axis up.
"""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

import networkx as nx
import numpy as np

from monolab.drawing.primitives.fitting import text_width
from monolab.drawing.primitives.painter import Align
from monolab.drawing.primitives.palette import BLUE, MUTED

_NAMED_STATES = 150
_FONT = 0.15

_Arrow = tuple[int, int, float, str]
"""The numbers of two states, how heavily to draw the step between them, and its label."""


class Stroke(NamedTuple):
    """An arrow along a path."""

    path: np.ndarray
    colour: str
    width: float


class Label(NamedTuple):
    """Text, which may have several lines. If it is `backed`, it hides the arrows behind it."""

    text: str
    at: complex
    size: float
    align: Align = "center"
    turned: bool = False
    backed: bool = False


class Sketch(NamedTuple):
    """A disc for each state, the arrows and their heads' length, text, and the outermost points."""

    places: np.ndarray
    radius: float
    strokes: list[Stroke]
    head: float
    labels: list[Label]
    extent: np.ndarray


def _width(text: str) -> float:
    return _FONT * max(map(text_width, text.split("\n")))


def _round(count: int) -> np.ndarray:
    """Points on the unit circle, clockwise from the top."""
    return 1j * np.exp(-2j * np.pi * np.arange(count) / count)


def _curve(start: complex, pull: complex, end: complex, points: int) -> np.ndarray:
    t = np.linspace(0, 1, points)
    return (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * end


def _loop(centre: complex, radius: float, way: complex, size: float) -> np.ndarray:
    """The part of a small circle that shows beside a state."""
    ring = centre + way * (radius + 0.5 * size - size * np.exp(-1j * np.linspace(0, 2 * np.pi, 90)))
    return ring[abs(ring - centre) > radius + 0.015]


def _layouts(graph: nx.Graph) -> Iterator[np.ndarray]:
    """Places for the states, plainest first: a row, a ring, columns, then a spring layout."""
    count = len(graph)
    if count <= 8:
        yield np.arange(count) + 0j
    yield _round(count)
    if count > 3 and nx.is_connected(graph):
        columns = np.zeros(count, np.complex128)
        for x, layer in enumerate(nx.bfs_layers(graph, 0)):
            columns[sorted(layer)] = x + 1j * ((len(layer) - 1) / 2 - np.arange(len(layer)))
        if columns.real.max() < 8:
            yield columns
        springs = nx.kamada_kawai_layout(graph)
        places = np.array([complex(*springs[n]) for n in range(count)])
        places -= places.mean()
        yield places * np.exp(-1j * np.angle(-places[0]))  # The first state is on the left.
        yield places * np.exp(-0.5j * np.angle((places**2).sum()))  # The long side lies flat.


def _spread(places: np.ndarray, gap: float) -> np.ndarray:
    nearest = min((abs(a - b) for a, b in combinations(places, 2)), default=1)
    return places * gap / max(nearest, 1e-6)


def _clutter(places: np.ndarray, edges: Sequence[tuple[int, int]], radius: float) -> float:
    """How hard a layout is to read: arrows through states, arrows that cross, and sheer size."""

    def splits(a: int, b: int, c: int, d: int) -> bool:
        sides = ((places[[c, d]] - places[a]) / (places[b] - places[a])).imag
        return sides.prod() < -1e-9

    crossings = sum(splits(*e, *f) and splits(*f, *e) for e, f in combinations(edges, 2))
    hits = 0
    for a, b in edges:
        line = np.linspace(places[a], places[b], 40)
        hits += (abs(np.delete(places, [a, b])[:, None] - line).min(axis=1) < radius + 0.12).sum()
    oversize = max(0, np.ptp(places.real) - 10) + max(0, np.ptp(places.imag) - 5)
    return 6 * hits + crossings + oversize / 2


def diagram(names: Sequence[str], arrows: Sequence[_Arrow]) -> Sketch:
    """Named discs and labelled arrows."""
    wrapped = [textwrap.fill(name, 12, max_lines=3, placeholder="…") for name in names]
    half = max(np.hypot(_width(n), 0.17 * (n.count("\n") + 1)) / 2 for n in wrapped)
    radius = max(0.27, half + 0.08)
    texts = [text for *_, text in arrows]
    gap = 2 * radius + 0.62 + max(0.25, *map(_width, texts))
    pairs = {(a, b) for a, b, *_ in arrows if a != b}
    graph = nx.empty_graph(len(names))
    graph.add_edges_from(sorted(pairs))
    gap *= 1.4 if graph.number_of_edges() > 2 * len(names) - 3 > 1 else 1
    layouts = [_spread(places, gap) for places in _layouts(graph)]
    places = min(layouts, key=lambda places: round(_clutter(places, list(graph.edges), radius)))

    paths: dict[int, np.ndarray] = {}
    for n, (a, b, *_) in enumerate(arrows):
        if a != b:
            start, end = places[a], places[b]
            bend = 0.42j * (end - start) / abs(end - start) if (b, a) in pairs else 0
            path = _curve(start, (start + end) / 2 + bend, end, 240)
            paths[n] = path[(abs(path - start) > radius) & (abs(path - end) > radius + 0.02)]
    ways = _round(24)
    for n, (a, b, *_) in enumerate(arrows):
        if a == b:
            taken = np.concatenate([np.delete(places, a), *paths.values(), [1e3]])
            room = abs((places[a] + ways * (radius + 0.3))[:, None] - taken).min(axis=1)
            outward = (ways.conjugate() * (places[a] - places.mean())).real
            way = ways[np.argmax(room.clip(max=0.8).round(2) + 1e-3 * outward.round(3))]
            paths[n] = _loop(places[a], radius, way, 0.21)
    drawn = [paths[n] for n in range(len(arrows))]
    strokes = [Stroke(paths[n], MUTED, 0.012 + 0.02 * arrow[2]) for n, arrow in enumerate(arrows)]
    chances, corners = _label_arrows(places, arrows, drawn)
    labels = [Label(name, place, _FONT) for name, place in zip(wrapped, places, strict=True)]
    discs = places + radius * (1 + 1j), places - radius * (1 + 1j)
    extent = np.concatenate([*drawn, corners, *discs])
    return Sketch(places, radius, strokes, 0.13, labels + chances, extent)


def _label_arrows(
    places: np.ndarray, arrows: Sequence[_Arrow], paths: Sequence[np.ndarray]
) -> tuple[list[Label], list[complex]]:
    """Each chance on its arrow, where there is most room, and the labels' corners."""
    labels: list[Label] = []
    corners: list[complex] = []
    written: list[np.ndarray] = []
    along = np.array([0.47, 0.4, 0.54, 0.33, 0.61, 0.26, 0.68, 0.19, 0.12])
    for n, ((source, target, _, text), path) in enumerate(zip(arrows, paths, strict=True)):
        half = complex(_width(text) / 2 + 0.03, 0.1)
        if source == target:
            tip = path[len(path) // 2]
            way = np.exp(1j * np.angle(tip - places[source]))
            spot = tip + way * (0.04 + abs(way.real) * half.real + abs(way.imag) * half.imag)
        else:
            spots = path[(along * len(path)).astype(np.intp)]
            others = [other[::4] for m, other in enumerate(paths) if m != n]
            apart = spots[:, None] - np.concatenate([*others, *written, [1e3]])
            room = np.maximum(abs(apart.real) - half.real, abs(apart.imag) - half.imag).min(axis=1)
            spot = spots[room.clip(max=0.04).argmax()]
        written.append(
            spot + half.real * np.linspace(-1, 1, 5) + half.imag * 1j * np.array([-1, 1, -1, 1, -1])
        )
        corners += [spot - half, spot + half]
        labels.append(Label(text, spot, _FONT, backed=True))
    return labels, corners


def ring(names: Sequence[str], arrows: Sequence[_Arrow]) -> Sketch:
    """The states in a ring, with their names outside it."""
    count = len(names)
    size, ways = float(np.clip(count * 0.028, 2.2, 3.0)), _round(count)
    places, radius = size * ways, min(0.1, 0.6 * np.pi * size / count)
    loop = max(0.8 * radius, 0.025)
    arrows = sorted(arrows, key=itemgetter(2))
    paths = []
    for a, b, *_ in arrows:
        if a == b:
            paths.append(_loop(places[a], radius, ways[a], loop))
            continue
        start, end = places[a], places[b]
        depth = 0.85 - 0.3 * abs(end - start) / size  # Long arrows dip further towards the centre.
        pull = (start + end) / 2 * depth + 0.06j * (end - start)
        start, end = (p + radius * np.exp(1j * np.angle(pull - p)) for p in (start, end))
        paths.append(_curve(start, pull, end, 16 if len(arrows) < 3000 else 6))
    weights = np.array([weight for _, _, weight, _ in arrows])
    strength = (weights / np.quantile(weights, 0.98)).clip(max=1)
    alpha = (0.12 + 0.78 * strength) * min(1, (500 / len(arrows)) ** 0.45)
    strokes = [
        Stroke(path, f"{BLUE}{max(1, round(255 * opacity)):02x}", 0.006 + 0.014 * weight)
        for path, opacity, weight in zip(paths, alpha, strength, strict=True)
    ]
    labels, extent = _names_round(names, size + radius + 1.5 * loop + 0.05)
    return Sketch(places, radius, strokes, 0.04 + radius / 2, labels, extent)


def _names_round(names: Sequence[str], rim: float) -> tuple[list[Label], np.ndarray]:
    """Names run outwards: level at the sides, and upright at the top and the bottom."""
    every = -(-len(names) // _NAMED_STATES)
    font = min(4 * rim * every / len(names), _FONT)
    labels, ends = [], [rim * (1 + 1j), -rim * (1 + 1j)]
    for name, way in zip(names[::every], _round(len(names))[::every], strict=True):
        text = name if len(name) <= 28 else name[:27] + "…"
        turned = bool(abs(way.imag) > abs(way.real))
        outwards = np.sign(way.imag if turned else way.real)
        start = way * (rim + font * abs(way.real * way.imag))
        labels.append(Label(text, start, font, "left" if outwards > 0 else "right", turned))
        ends.append(start + outwards * font * text_width(text) * (1j if turned else 1))
    return labels, np.array(ends)
