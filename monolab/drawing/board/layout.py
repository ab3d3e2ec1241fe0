"""Where everything on a board goes. Go is bottom right, and tokens walk clockwise.

The board is wider than it is tall, which suits a screen and leaves room for upright names.
"""

from functools import lru_cache
from typing import NamedTuple

from monolab.board import Board
from monolab.drawing.primitives.painter import Box, Point, Side

WIDTH = 800
NARROW_WIDTH = 360
"""A phone has a tall board of this width, since the wide one would shrink past reading."""

# A corner's width and height, by the most spaces that lie between two corners.
_CORNERS = ((2, (160, 116)), (5, (132, 104)), (12, (108, 92)), (24, (124, 112)))
_NARROW_CORNER = (92, 100)
_LETTERED_RIM = 9
_OPPOSITE: dict[Side, Side] = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
_INWARDS: tuple[Side, ...] = ("top", "right", "bottom", "left")


class Cell(NamedTuple):
    """The parts of one place on the board."""

    box: Box
    """All of it. Just Visiting's box holds In Jail's."""
    band: Box
    """A street's colour and houses, or another space's icon."""
    name: Box
    figure: Box
    """The price, or the odds."""
    rim: Box
    """A thin strip on the outer edge, for the owner's colour."""
    size: float
    """The size of the name's font."""
    turned: bool
    """Whether the cell is so narrow that its text reads upwards."""

    @property
    def is_slim(self) -> bool:
        """Whether the name and the figure are in one line, which leaves no corner free."""
        return self.turned or self.name.y == self.figure.y

    def owned(self) -> "Cell":
        """A slim cell's rim widens to hold the owner's letter, and its text makes way."""
        if not self.is_slim:
            return self
        box, name, figure = self.box, self.name, self.figure
        extra = _LETTERED_RIM - 1.5
        if self.turned and self.rim.y == box.y:
            side: Side = "top"
            figure = figure._replace(y=figure.y + extra)
        elif self.turned:
            side = "bottom"
        elif self.rim.x == box.x:
            side = "left"
        else:
            side = "right"
            figure = figure._replace(x=figure.x - extra)
        rim = box.cut(side, _LETTERED_RIM)[0]
        return self._replace(name=name.cut(side, extra)[1], figure=figure, rim=rim)


class Layout(NamedTuple):
    """A board's size, a cell for each place (In Jail last) and the free area in the middle."""

    size: Point
    cells: tuple[Cell, ...]
    centre: Box
    gaps: tuple[tuple[Box, Side], ...]
    """Sides with no spaces between their corners, and which way tokens cross them."""


@lru_cache(maxsize=16)
def layout(board: Board, narrow: bool = False) -> Layout:
    """The layout of any board, for a phone if `narrow`.

    >>> from monolab.board import edition
    >>> plan = layout(edition("us"))
    >>> plan.size, len(plan.cells), plan.cells[20].box[:2]
    ((800, 610), 41, (2, 2))
    """
    each, spare = divmod(board.size - 4, 4)
    counts = [each + (spare > rank) for rank in (0, 2, 1, 3)]
    wide, deep = next(corner for most, corner in _CORNERS if each <= most)
    size = WIDTH, max(610, 2 * deep + 4 + counts[1] * (40 if each <= 12 else 25))
    if narrow:
        wide, deep = _NARROW_CORNER
        size = NARROW_WIDTH, 2 * deep + 4 + max(220, counts[1] * 27)
    whole = Box(0, 0, *size).inset(2)
    bottom, rest = whole.cut("bottom", deep)
    top, rest = rest.cut("top", deep)
    left, rest = rest.cut("left", wide)
    right, centre = rest.cut("right", wide)
    corners = [bottom.cut("right", wide), bottom.cut("left", wide)]
    corners += [top.cut("left", wide), top.cut("right", wide)]
    strips = [bottom.inset(wide, 0), left, top.inset(wide, 0), right]

    boxes: list[tuple[Box, Side, bool]] = []
    gaps = []
    for side, (strip, count) in enumerate(zip(strips, counts, strict=True)):
        boxes.append((corners[side][0], "top" if side < 2 else "bottom", True))
        onwards, step = _INWARDS[side - 1], strip[2 + side % 2] / max(count, 1)
        if not count:
            gaps.append((strip, onwards))
        for _ in range(count):
            box, strip = strip.cut(_OPPOSITE[onwards], step)
            boxes.append((box, _INWARDS[side], False))

    cells, jail = [], []
    for space, (box, inwards, corner) in zip(board.spaces, boxes, strict=True):
        if space.kind == "jail":
            depth = box.height if inwards in ("top", "bottom") else box.width
            inner, outer = box.cut(inwards, depth * 0.56)
            margin, outer = outer.cut("left", box.width * 0.2 if corner else 0)
            inner = inner.cut("left" if box.x < wide else "right", margin.width)[1]
            cells.append(_cell(outer, inwards, None)._replace(box=box, band=margin))
            jail.append(_cell(inner, inwards, "bars"))
        else:
            cells.append(_cell(box, inwards, "colour" if space.kind == "street" else "icon"))
    return Layout(size, (*cells, *jail), centre, tuple(gaps))


def _cell(box: Box, inwards: Side, band_holds: str | None) -> Cell:
    short = min(box.width, box.height)
    turned = box.width < 44 and box.height > 1.4 * box.width
    across = box.width if inwards in ("left", "right") else box.height
    size = 16 if short > 95 else 13 if short > 72 else 11.5 if short > 36 else 10.5
    band_side = inwards
    if band_holds == "colour":
        depth = min(0.15 * across, 18)
    elif band_holds == "icon":
        depth = min(0.29 * across, 0.55 * short, 34)
        band_side = "top" if box.height > 70 and not turned else inwards
    else:
        depth = 0.2 * box.width if band_holds and box.width > 70 else 0
        band_side = "left"
    slack = 0 if turned else max(0, box.height - 112) / 2  # A tall cell keeps its parts together.
    if band_holds == "colour":
        band, face = box.cut(band_side, depth)
        face = face.inset(0, slack)
    else:
        band, face = box.inset(0, slack).cut(band_side, depth)
        band = band._replace(y=band.y + 3) if band_side == "top" and not turned else band
    face = face.inset(2.5, 3 if face.height > 50 else 1.5)
    if turned:
        figure, name = face.cut("top", min(34, face.height * (0.45 if short > 22 else 0.3)))
        name = name.cut("top", 3)[1]
    elif face.height < 30:
        figure, name = face.cut("right", min(34, face.width * (0.45 if across > 95 else 0.3)))
        name = name.cut("right", 3)[1]
    else:
        figure, name = face.cut("bottom", min(size * 1.65, face.height * 0.42))
    rim = box.cut(_OPPOSITE[inwards], 5)[0]
    return Cell(box, band, name, figure, rim, size, turned)
