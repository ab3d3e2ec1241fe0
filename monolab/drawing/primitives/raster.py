"""A painted frame as a static picture."""

from monolab.drawing.primitives.painter import Painter
from monolab.drawing.primitives.picture import FigureTable, Picture


def as_picture(painter: Painter, alt: str, table: FigureTable | None = None) -> Picture:
    """The frame with this text alternative. Without Pillow, its table or the text shows."""
    try:
        from monolab.drawing.primitives.pillow_marks import png_of
    except ImportError:
        return Picture(b"", alt, table)
    return Picture(png_of(painter), alt, table)
