"""The middle of a phone's tall board. What a tab paints for the wide board goes into one column."""

from collections.abc import Callable
from typing import Any

from monolab.drawing.primitives.fitting import LINE_HEIGHT, fit
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.palette import INK

Paint = Callable[[Painter, Box], None]

_SCALE, _SMALLEST, _LARGEST = 0.55, 10.5, 22
_DRAWING_HEIGHT, _GAP = 44, 2


class Column(Painter):
    """Gathers words and drawings in their order, for `paint_on` to fit into `box`."""

    def __init__(self, box: Box) -> None:
        super().__init__((box.width, box.height))
        self._box = box
        self.rows: list[tuple[float, Paint]] = []
        """The height that each would like, and how to paint it."""

    def words(
        self, text: str, box: Box, size: float, colour: str = INK, *, bold: bool = False, **_: Any
    ) -> None:
        size = min(max(size * _SCALE, _SMALLEST), _LARGEST)
        size, lines = fit(text, self._box.width, self._box.height, size, bold)

        def paint(painter: Painter, row: Box) -> None:
            painter.words(text, row, size, colour, bold=bold)

        self.rows.append((len(lines) * size * LINE_HEIGHT + _GAP, paint))

    def paint_on(self, painter: Painter) -> None:
        wanted = sum(height for height, _ in self.rows)
        rest = self._box.inset(0, max(0, self._box.height - wanted) / 2)
        for height, paint in self.rows:
            row, rest = rest.cut("top", height * min(1, self._box.height / wanted))
            paint(painter, row)


def drawing(painter: Painter, box: Box, paint: Paint) -> None:
    """Paint something other than words, which suits itself to whatever box it gets."""
    if isinstance(painter, Column):
        painter.rows.append((_DRAWING_HEIGHT, paint))
    else:
        paint(painter, box)
