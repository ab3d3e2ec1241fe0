"""What lies on a board: tokens, dice, Strategy Cards, houses and marks of ownership."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from monolab._display import signed
from monolab.board import HOTEL
from monolab.drawing.board.layout import Cell
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter, Point
from monolab.drawing.primitives.palette import INK, WHITE

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


class Piece(NamedTuple):
    """A player's mark: a colour, and a letter or two so that colour is never the only clue."""

    colour: str = palette.RED
    label: str = ""


def paint_token(painter: Painter, at: Point, piece: Piece, radius: float = 11) -> None:
    """A round token."""
    painter.circle(at, radius + 1.6, INK)
    painter.circle(at, radius - 0.4, piece.colour, WHITE, 1.6)
    ink = palette.ink_on(piece.colour)
    if piece.label:
        painter.text(piece.label, at, radius * 1.15, ink, bold=True, room=radius * 1.5)
    else:
        painter.circle(at, radius * 0.3, WHITE)


def paint_tokens(painter: Painter, cell: Cell, pieces: Sequence[Piece], over: Box) -> None:
    """The tokens on one place, gathered round the middle of `over` and kept inside the cell."""
    box = cell.box
    rows = 2 if len(pieces) > 4 and min(cell.box.width, cell.box.height) > 34 else 1
    columns = math.ceil(len(pieces) / rows)
    radius = min(12 if len(pieces) < 3 else 10, min(box.width, box.height) / 2 - 2)
    room = box.inset(radius + 2)
    upright = cell.turned or (over.height > over.width and room.height > room.width)
    length, breadth = (room.height, room.width) if upright else (room.width, room.height)
    step, rise = min(2.2 * radius, length / max(columns - 1, 1)), min(1.7 * radius, breadth)
    spread = (step * (columns - 1) / 2, rise * (rows - 1) / 2)
    room = room.inset(*(spread[::-1] if upright else spread))
    x = min(max(over.middle[0], room.x), room.right)
    y = min(max(over.middle[1], room.y), room.bottom)
    for n, piece in enumerate(pieces):
        along, aside = n % columns * step - spread[0], n // columns * rise - spread[1]
        at = (x + aside, y + along) if upright else (x + along, y + aside)
        paint_token(painter, at, piece, radius)


def paint_die(painter: Painter, at: Point, face: int, size: float = 44) -> None:
    """A die with its middle at `at`. Faces above six show a number."""
    box = Box(at[0] - size / 2, at[1] - size / 2, size, size)
    painter.rect(box, WHITE, INK, size / 26, size / 5.5)
    if face not in _PIPS:
        painter.text(str(face), at, size * 0.55, bold=True)
    for pip in _PIPS.get(face, ""):
        row, column = divmod(int(pip), 3)
        painter.circle(box.at(0.26 + 0.24 * column, 0.26 + 0.24 * row), size * 0.088, INK)


def paint_card(painter: Painter, at: Point, card: int | None, height: float = 56) -> None:
    """A Strategy Card with its middle at `at`: blue forwards, red backwards, None face down."""
    box = Box(at[0] - height * 0.36, at[1] - height / 2, height * 0.72, height)
    colour = palette.MUTED if card is None else palette.BLUE if card > 0 else "#b84a00"
    painter.rect(box, WHITE, INK, 1.2, height / 9)
    painter.rect(box.inset(height / 16), colour, radius=height / 14)
    painter.text("±" if card is None else signed(card), at, height * 0.38, WHITE, bold=True)


def paint_houses(painter: Painter, cell: Cell, houses: int) -> None:
    """Up to four houses, or a hotel, on a street's colour band."""
    band = cell.band
    upright = band.height > band.width
    length, breadth = max(band.width, band.height), min(band.width, band.height)
    count = 1 if houses >= HOTEL else houses
    half = min(breadth * 0.44, length / (4 if houses >= HOTEL else 9.2))
    wide = half * (1.7 if houses >= HOTEL and not upright else 1)
    for n in range(count):
        shift = (n - (count - 1) / 2) * half * 2.3
        x, y = (
            band.middle[0] + (0 if upright else shift),
            band.middle[1] + (shift if upright else 0),
        )
        corners = [(-1, 1), (-1, -0.2), (0, -1), (1, -0.2), (1, 1)]
        outline = [(x + a * wide, y + b * half) for a, b in corners]
        painter.polygon(outline, "#b3121b" if houses >= HOTEL else "#0b6b3a", WHITE, 1.1)
        if houses >= HOTEL:
            painter.text("H", (x, y + half * 0.15), half * 1.35, WHITE, bold=True)


def paint_owner(painter: Painter, cell: Cell, piece: Piece) -> None:
    """The owner's colour along the outer edge, with a tab that carries the owner's letter."""
    painter.rect(cell.rim, piece.colour)
    ink = palette.ink_on(piece.colour)
    if cell.is_slim:
        painter.text(piece.label, cell.rim.middle, 9.5, ink, bold=True, room=cell.rim.width - 1)
        return
    side = min(14, cell.box.width / 2, cell.box.height / 2)
    left = cell.rim.x == cell.box.x and cell.rim.height > cell.rim.width
    top = cell.rim.y == cell.box.y and cell.rim.width > cell.rim.height
    strip = cell.box.cut("left" if left else "right", side)[0]
    tab = strip.cut("top" if top else "bottom", side)[0]
    painter.rect(tab, piece.colour)
    painter.text(piece.label, tab.middle, side * 0.75, ink, bold=True, room=side - 2)


def paint_outline(painter: Painter, box: Box, colour: str = INK) -> None:
    """A bold frame that shows on any heat colour."""
    painter.rect(box, stroke=WHITE, line=5, radius=2)
    painter.rect(box, stroke=colour, line=3, radius=2)
