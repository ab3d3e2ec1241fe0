"""A small chain as a graph beside its matrix. Picking a part of one lights it in both.

Points are complex numbers, in pixels, with the imaginary part running down the page.
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import ipywidgets

from monolab._display import escape
from monolab.course.activities.activity import Activity
from monolab.course.lesson import Lesson
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter, Point
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.svg import as_picture
from monolab.errors import TooLargeError
from monolab.markov import Chain
from monolab.markov.notation import chance_text, name_of
from monolab.widgets.base import LiveCanvas, classed
from monolab.widgets.lesson.cards import note

MAX_STATES = 5

Pick = tuple[int | None, int | None]
"""A row and a column. None stands for all of them, so (0, None) is the whole first row."""

_SIZE, _RADIUS, _LOOP, _HEAD = (370, 320), 33, 17, 12
_LIT, _STRONG, _FAINT = "#f0c24b", "#a85400", "#98a1ad"
_CSS = f"""
.ml-card .ml-matrix {{ display: grid; gap: 3px; flex: 1 1 270px; max-width: 400px; }}
.ml-card .ml-matrix > * {{
  width: 100%; min-width: 0; height: auto; min-height: 36px; margin: 0; padding: 2px !important;
  line-height: 1.15; white-space: normal;
}}
.ml-card .ml-matrix .ml-state {{ font-weight: bold; background: {palette.BLUE}26; }}
.ml-card .ml-matrix button.ml-lit {{ background: {_LIT}; color: {palette.INK}; font-weight: bold; }}
"""


def _xy(point: complex) -> Point:
    return point.real, point.imag


def _around(point: complex, width: float, height: float) -> Box:
    return Box(point.real - width / 2, point.imag - height / 2, width, height)


def _arrow(start: complex, end: complex, outward: complex) -> list[complex]:
    """A curve from one disc to another, or a loop on the outer side of a disc."""
    if start == end:
        turns = (cmath.exp(2j * cmath.pi * n / 60) for n in range(60))
        path = [start + outward * (_RADIUS + 0.7 * _LOOP - _LOOP * turn) for turn in turns]
    else:
        pull = (start + end) / 2 - 44j * (end - start) / abs(end - start)
        shares = (n / 80 for n in range(81))
        path = [(1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * end for t in shares]
    return [point for point in path if min(abs(point - start), abs(point - end)) > _RADIUS + 1]


def _paint_arrow(painter: Painter, path: Sequence[complex], colour: str, line: float) -> None:
    tip = path[-1]
    shaft = [point for point in path if abs(point - tip) > 0.8 * _HEAD]
    back = _HEAD * (shaft[-1] - tip) / abs(shaft[-1] - tip)
    painter.line(map(_xy, [*shaft, tip + 0.7 * back]), colour, line)
    painter.polygon((_xy(tip + back * corner) for corner in (0, 1 + 0.45j, 1 - 0.45j)), colour)


@dataclass
class Picked:
    """The place, among the buttons of the matrix, of the one that is lit."""

    button: int


class LinkedChain(Activity[Picked]):
    """Click a state or an arrow, or press any button of the matrix."""

    def __init__(self, lesson: Lesson, chain: Chain) -> None:
        if len(chain) > MAX_STATES:
            raise TooLargeError(
                f"There is room for {MAX_STATES} states here, and this chain has {len(chain):,}. "
                "Use ml.Chain(graph).draw() for a picture of it."
            )
        super().__init__(_CSS)
        self._names, self._matrix = list(map(name_of, chain)), chain.matrix
        self._states = states = range(len(chain))
        self._lay_out()
        areas: dict[Pick, Box] = {
            (n, None): _around(centre, 2 * _RADIUS, 2 * _RADIUS)
            for n, centre in enumerate(self._centres)
        }
        areas |= {pair: _around(spot, 46, 34) for pair, spot in self._spots.items()}
        self.canvas = LiveCanvas(self.guard(lambda n: self.pick(list(areas)[n])))
        self.canvas.set_places(
            _SIZE, {n: (box, self._title(pick)) for n, (pick, box) in enumerate(areas.items())}
        )
        self.buttons = {
            (row, column): self.button(
                self._text((row, column)),
                partial(self.pick, (row, column)),
                tooltip=self._title((row, column)),
            )
            for row in (None, *states)
            for column in (None, *states)
            if (row, column) != (None, None)
        }
        for pick, button in self.buttons.items():
            if None in pick:
                button.add_class("ml-state")
        matrix = classed(
            "ml-matrix",
            [ipywidgets.HTML(), *self.buttons.values()],
            grid_template_columns=f"repeat({len(chain) + 1}, minmax(0, 1fr))",
        )
        self.status = ipywidgets.HTML()
        left = ipywidgets.Box(
            [self.canvas], layout={"flex": "1 1 280px", "max_width": f"{_SIZE[0]}px"}
        )
        self.fill(classed("ml-columns", [left, matrix], align_items="center"), self.status)
        self.keep_in(lesson, f"matrix of {len(chain)}")

    def blank(self) -> Picked:
        return Picked([*self.buttons].index((0, None)))

    def _lay_out(self) -> None:
        count, (width, height) = len(self._states), _SIZE
        first = -1 if count < 3 else -1j * cmath.exp(-1j * cmath.pi / count)
        ways = [first * cmath.exp(2j * cmath.pi * n / count) for n in self._states]
        tall = (max(way.imag for way in ways) + min(way.imag for way in ways)) / 2
        middle = complex(width, height) / 2
        self._centres = [middle + 114 * way.real + 106j * (way.imag - tall) for way in ways]
        self._paths = {
            (a, b): _arrow(self._centres[a], self._centres[b], ways[a])
            for a in self._states
            for b in self._states
            if self._matrix[a, b] != 0
        }
        self._spots = {pair: path[len(path) // 2] for pair, path in self._paths.items()}

    def _text(self, pick: Pick) -> str:
        match pick:
            case int(row), None:
                return f"From {self._names[row]}"
            case None, int(column):
                return f"To {self._names[column]}"
        return chance_text(self._matrix[pick], 7)

    def _title(self, pick: Pick) -> str:
        if pick[0] is None or pick[1] is None:
            return self._text(pick)
        return f"From {self._names[pick[0]]} to {self._names[pick[1]]}"

    def _is_lit(self, cell: Pick) -> bool:
        """An entry is lit with its row or its column, and a heading with its entry."""
        pairs = list(zip(self._picked, cell, strict=True))
        if None in cell:
            return any(picked == own is not None for picked, own in pairs)
        return all(picked in (None, own) for picked, own in pairs)

    def pick(self, pick: Pick) -> None:
        """Light a row, a column or one entry."""
        self.apply(partial(setattr, self.state, "button", [*self.buttons].index(pick)))

    def show(self) -> None:
        pick = self._picked = [*self.buttons][self.state.button]
        for cell, button in self.buttons.items():
            (button.add_class if self._is_lit(cell) else button.remove_class)("ml-lit")
        self.canvas.show(self._graph(Painter(_SIZE)))
        self.status.value = note(f"<b>{escape(self._title(pick))}.</b> {escape(self._meaning())}")

    def _meaning(self) -> str:
        if None not in self._picked:
            if self._picked not in self._paths:
                return "The entry is 0, so there is no arrow: one step cannot do this."
            return f"One arrow is one entry. This step has probability {self._text(self._picked)}."
        lit = [pair for pair in self._paths if self._is_lit(pair)]
        total = chance_text(sum(self._matrix[pair] for pair in lit), 9) if lit else "0"
        working = f"{' + '.join(map(self._text, lit))} = {total}" if len(lit) > 1 else total
        if self._picked[1] is None:
            return f"A row holds the arrows out of a state. They add up to {working}."
        return f"A column holds the arrows into a state. They add up to {working}."

    def _graph(self, painter: Painter) -> Painter:
        for pair in sorted(self._paths, key=self._is_lit):
            style = (_STRONG, 3.2) if self._is_lit(pair) else (_FAINT, 1.6)
            _paint_arrow(painter, self._paths[pair], *style)
        for n, (name, centre) in enumerate(zip(self._names, self._centres, strict=True)):
            fill = _LIT if n in self._picked else palette.mix(palette.WHITE, palette.BLUE, 0.15)
            painter.circle(_xy(centre), _RADIUS, fill, palette.INK, 1.5)
            painter.words(name, _around(centre, 1.65 * _RADIUS, 1.2 * _RADIUS), 15, bold=True)
        for pair, spot in self._spots.items():
            text = self._text(pair)
            self._paint_cell(painter, _around(spot, 10 + 8 * len(text), 20), pair, palette.WHITE)
        return painter

    def _paint_cell(self, painter: Painter, box: Box, cell: Pick, plain: str) -> None:
        lit = self._is_lit(cell)
        painter.rect(box, _LIT if lit else plain, radius=4)
        painter.words(self._text(cell), box.inset(2, 0), 14, bold=lit or None in cell)

    def picture(self) -> Picture:
        (width, height), side = _SIZE, len(self._states) + 1
        painter = self._graph(Painter((width + 78 * side + 10, height)))
        for n, cell in enumerate(self.buttons, 1):
            down, across = divmod(n, side)
            box = Box(width + 78 * across, height / 2 + 40 * (down - side / 2), 75, 37)
            self._paint_cell(painter, box, cell, "#eef0f3")
        arrows = "; ".join(f"{self._title(pair)}: {self._text(pair)}" for pair in self._paths)
        lit = self._title(self._picked)
        return as_picture(painter, f"A graph beside its matrix, with “{lit}” lit. {arrows}.")
