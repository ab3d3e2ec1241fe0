"""The figure of a Markov chain. All lengths are in inches, and a point is a complex number."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import itemgetter
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from monolab.drawing.primitives.palette import BLUE, INK, MUTED, WHITE, mix

_NAMED_STATES = 150
_HEAD = 0.13
_LETTER = 0.085


_Arrow = tuple[int, int, float, str]
"""The numbers of two states, how heavily to draw the step between them, and its label."""


def chain_figure(
    names: Sequence[str],
    colours: Sequence[str],
    arrows: Sequence[_Arrow],
    notes: Sequence[str],
    is_diagram: bool,
) -> Figure:
    """The states as a diagram or as a ring, with the notes beneath."""
    axes = Figure().add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    if is_diagram:
        return _framed(axes, _diagram(axes, names, colours, arrows), notes, least_zoom=0.8)
    return _framed(axes, _ring(axes, names, colours, arrows), notes, least_zoom=1.0)


def _framed(axes: Axes, extent: np.ndarray, notes: Sequence[str], least_zoom: float) -> Any:
    """The figure, cut to fit round these points, with the notes beneath."""
    middle = (extent.real.min() + extent.real.max()) / 2
    width = max(np.ptp(extent.real) + 0.3, 0.072 * max(map(len, notes), default=0) + 0.3)
    bottom, top = extent.imag.min() - 0.15 - 0.22 * len(notes), extent.imag.max() + 0.15
    _write(axes, complex(middle, bottom + 0.08), "\n".join(notes), 9.5, color=MUTED, va="bottom")
    axes.set(xlim=(middle - width / 2, middle + width / 2), ylim=(bottom, top))
    figure: Any = axes.figure
    zoom = np.clip(min(8.5 / width, 6 / (top - bottom)), least_zoom, 1.35)
    figure.set_size_inches(zoom * width, zoom * (top - bottom))
    for text in axes.texts:
        text.set_fontsize(zoom * float(text.get_fontsize()))
    return figure


def _write(axes: Axes, at: complex, text: str, size: float, **style: Any) -> None:
    style = {"ha": "center", "va": "center", "color": INK} | style
    axes.text(at.real, at.imag, text, size=size, parse_math=False, zorder=4, **style)


def _letters(text: str) -> int:
    """The width of the text's longest line. East Asian letters count double."""
    lines = text.split("\n")
    return max(sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line) for line in lines)


def _xy(points: np.ndarray) -> np.ndarray:
    return np.stack([points.real, points.imag], axis=-1)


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


def _stroke(
    axes: Axes, paths: Sequence[np.ndarray], colours: Any, widths: Any, head: float
) -> None:
    """Draw each path with an arrowhead at its end."""
    shafts, heads = [], []
    for path in paths:
        clear = np.flatnonzero(abs(path - path[-1]) >= 0.8 * head)
        neck = clear[-1] if len(clear) else 0
        back = head * np.exp(1j * np.angle(path[neck] - path[-1]))
        shafts.append(_xy(np.append(path[: neck + 1], path[-1] + 0.8 * back)))
        heads.append(_xy(path[-1] + back * np.array([0, 1 + 0.38j, 0.8, 1 - 0.38j])))
    axes.add_collection(LineCollection(shafts, colors=colours, linewidths=widths, zorder=1))
    axes.add_collection(PolyCollection(heads, facecolors=colours, linewidths=0, zorder=2))


def _disc(axes: Axes, centre: complex, radius: float, colour: str, line: float) -> None:
    face = mix(WHITE, colour, 0.16)
    axes.add_patch(
        Circle((centre.real, centre.imag), radius, fc=face, ec=colour, lw=line, zorder=3)
    )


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


def _diagram(
    axes: Axes, names: Sequence[str], colours: Sequence[str], arrows: Sequence[_Arrow]
) -> np.ndarray:
    """Draw discs and labelled arrows, and return the points that they reach."""
    wrapped = [textwrap.fill(name, 12, max_lines=3, placeholder="…") for name in names]
    half = max(np.hypot(_LETTER * _letters(n), 0.17 * (n.count("\n") + 1)) / 2 for n in wrapped)
    radius = max(0.27, half + 0.08)
    texts = [text for *_, text in arrows]
    gap = 2 * radius + 0.62 + _LETTER * max(3, *map(len, texts))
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
    _stroke(axes, drawn, MUTED, [0.9 + 1.5 * weight for _, _, weight, _ in arrows], _HEAD)
    for place, name, colour in zip(places, wrapped, colours, strict=True):
        _disc(axes, place, radius, colour, 1.8)
        _write(axes, place, name, 11)
    corners = _label_arrows(axes, places, arrows, drawn, texts)
    return np.concatenate([*drawn, corners, places + radius * (1 + 1j), places - radius * (1 + 1j)])


def _label_arrows(
    axes: Axes,
    places: np.ndarray,
    arrows: Sequence[_Arrow],
    paths: Sequence[np.ndarray],
    texts: Sequence[str],
) -> np.ndarray:
    """Write each chance on its arrow where there is most room, and return the labels' corners."""
    corners: list[complex] = []
    written: list[np.ndarray] = []
    along = np.array([0.47, 0.4, 0.54, 0.33, 0.61, 0.26, 0.68, 0.19, 0.12])
    for n, ((source, target, *_), path, text) in enumerate(zip(arrows, paths, texts, strict=True)):
        half = complex(_LETTER * len(text) / 2 + 0.03, 0.1)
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
        _write(axes, spot, text, 10.5, bbox={"boxstyle": "round,pad=0.15", "fc": WHITE, "lw": 0})
    return np.array(corners)


def _ring(
    axes: Axes, names: Sequence[str], colours: Sequence[str], arrows: Sequence[_Arrow]
) -> np.ndarray:
    """Draw the states in a ring with their names outside, and return the points that they reach."""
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
        paths.append(_curve(start, pull, end, 24))
    weights = np.array([weight for _, _, weight, _ in arrows])
    strength = (weights / np.quantile(weights, 0.98)).clip(max=1)
    alpha = (0.12 + 0.78 * strength) * min(1, (500 / len(arrows)) ** 0.45)
    _stroke(
        axes, paths, to_rgba_array([BLUE] * len(paths), alpha), 0.4 + strength, 0.04 + radius / 2
    )
    for place, colour in zip(places, colours, strict=True):
        _disc(axes, place, radius, colour, min(1.2, 20 * radius))
    every = -(-count // _NAMED_STATES)
    font = float(np.clip(280 * size * every / count, 5, 10.5))
    cut = [name if len(name) <= 28 else name[:27] + "…" for name in names[::every]]
    rim = size + radius + 1.5 * loop + 0.05
    for name, way in zip(cut, ways[::every], strict=True):
        right = way.real > -1e-9
        turn = np.angle(way if right else -way, deg=True)
        side = "left" if right else "right"
        _write(axes, rim * way, name, font, rotation=turn, rotation_mode="anchor", ha=side)
    return ways[::every] * (rim + 0.0085 * font * np.array(list(map(_letters, cut))))
