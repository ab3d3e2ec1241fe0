"""The painter: shapes and text, noted down to be shown on a live canvas or made into SVG.

Lengths are CSS pixels at full size, with y running down. Colours are "#rrggbb" or "#rrggbbaa".
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, SupportsFloat

from monolab.drawing.primitives.fitting import LINE_HEIGHT, fit
from monolab.drawing.primitives.palette import INK, WHITE

Point = tuple[float, float]
Side = Literal["top", "bottom", "left", "right"]
Align = Literal["left", "center", "right"]


class Box(NamedTuple):
    """A rectangle."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        """The point at these shares of the width and the height."""
        return self.x + across * self.width, self.y + down * self.height

    def inset(self, across: float, down: float | None = None) -> "Box":
        """The box less a margin."""
        dx = min(across, self.width / 2)
        dy = min(across if down is None else down, self.height / 2)
        return Box(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)

    def cut(self, side: Side, depth: float) -> "tuple[Box, Box]":
        """A strip off one side, and what is left.

        >>> Box(0, 0, 10, 4).cut("right", 3)
        (Box(x=7, y=0, width=3, height=4), Box(x=0, y=0, width=7, height=4))
        """
        x, y, width, height = self
        if side in ("top", "bottom"):
            first = min(depth, height) if side == "top" else max(height - depth, 0)
            parts = Box(x, y, width, first), Box(x, y + first, width, height - first)
        else:
            first = min(depth, width) if side == "left" else max(width - depth, 0)
            parts = Box(x, y, first, height), Box(x + first, y, width - first, height)
        return parts if side in ("top", "left") else (parts[1], parts[0])


class Rect(NamedTuple):
    box: Box
    fill: str | None
    stroke: str | None
    line: float
    radius: float


class Circle(NamedTuple):
    centre: Point
    radius: float
    fill: str | None
    stroke: str | None
    line: float


class Path(NamedTuple):
    points: tuple[Point, ...]
    fill: str | None
    stroke: str | None
    line: float
    closed: bool


class Text(NamedTuple):
    text: str
    at: Point
    size: float
    colour: str
    bold: bool
    align: Align
    room: float | None
    turned: bool


Mark = Rect | Circle | Path | Text


class Painter:
    """One frame. Paint on it, then hand it to `LiveCanvas.show` or to `svg.as_picture`.

    Numbers of any kind become floats here and no radius is negative, so a finished frame cannot
    break a canvas. A test can read `marks` or `texts`.

    >>> painter = Painter((200, 100))
    >>> painter.words("Free Parking", Box(0, 0, 60, 40), 14)
    >>> painter.texts
    ['Free', 'Parking']
    """

    def __init__(self, size: Point, background: str = WHITE) -> None:
        self.size = size
        self.marks: list[Mark] = []
        self.rect(Box(0, 0, *size), background)

    @property
    def texts(self) -> list[str]:
        """Every line of text painted so far."""
        return [mark.text for mark in self.marks if isinstance(mark, Text)]

    def rect(
        self,
        box: Box,
        fill: str | None = None,
        stroke: str | None = None,
        line: float = 1,
        radius: float = 0,
    ) -> None:
        """A rectangle, with round corners if there is a `radius`. `line` is the stroke's width."""
        box = Box(*map(float, box))
        if box.width > 0 and box.height > 0:
            radius = max(0.0, min(float(radius), box.width / 2, box.height / 2))
            self.marks.append(Rect(box, fill, stroke, float(line), radius))

    def circle(
        self,
        centre: Point,
        radius: float,
        fill: str | None = None,
        stroke: str | None = None,
        line: float = 1,
    ) -> None:
        """A circle."""
        if radius > 0:
            self.marks.append(Circle(_point(centre), float(radius), fill, stroke, float(line)))

    def polygon(
        self,
        points: Iterable[Point],
        fill: str | None = None,
        stroke: str | None = None,
        line: float = 1,
    ) -> None:
        """A closed shape."""
        if len(corners := tuple(map(_point, points))) > 2:
            self.marks.append(Path(corners, fill, stroke, float(line), True))

    def line(self, points: Iterable[Point], colour: str = INK, line: float = 1) -> None:
        """A line through the points."""
        if len(corners := tuple(map(_point, points))) > 1:
            self.marks.append(Path(corners, None, colour, float(line), False))

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: str = INK,
        *,
        bold: bool = False,
        align: Align = "center",
        room: float | None = None,
        turned: bool = False,
    ) -> None:
        """One line, its middle at the height of `at`, squeezed if it is wider than `room`.

        `turned` text reads upwards.
        """
        if text and size > 0 and (room is None or room > 0):
            room = None if room is None else float(room)
            self.marks.append(
                Text(text, _point(at), float(size), colour, bold, align, room, turned)
            )

    def words(
        self,
        text: str,
        box: Box,
        size: float,
        colour: str = INK,
        *,
        bold: bool = False,
        align: Align = "center",
        turned: bool = False,
    ) -> None:
        """Text in any script, wrapped and if need be shrunk to fit the box, centred in height."""
        along, across = (box.height, box.width) if turned else (box.width, box.height)
        if along <= 0 or across <= 0:
            return
        size, lines = fit(text, along, across, min(size, across), bold)
        share = {"left": 0.0, "center": 0.5, "right": 1.0}[align]
        x, y = box.at(0.5, 1 - share) if turned else box.at(share, 0.5)
        for n, line in enumerate(lines):
            shift = (n - (len(lines) - 1) / 2) * size * LINE_HEIGHT
            at = (x + shift, y) if turned else (x, y + shift)
            self.text(line, at, size, colour, bold=bold, align=align, room=along, turned=turned)


def _point(point: tuple[SupportsFloat, SupportsFloat]) -> Point:
    return float(point[0]), float(point[1])
