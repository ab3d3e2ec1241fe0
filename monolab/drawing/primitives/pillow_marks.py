"""A frame's marks, drawn by Pillow."""

import io
import math

from PIL import Image, ImageDraw

from monolab.drawing.primitives.fonts import font_for, narrowing
from monolab.drawing.primitives.painter import Circle, Painter, Path, Rect, Text
from monolab.drawing.primitives.picture import DENSITY

# Pillow does not smooth the edges of shapes, so they are drawn larger and then reduced.
_SMOOTHING = 2
_SCALE = DENSITY * _SMOOTHING


def png_of(painter: Painter) -> bytes:
    """The frame as a PNG."""
    width, height = (round(length) * _SCALE for length in painter.size)
    image = Image.new("RGB", (width, height))
    draw = ImageDraw.Draw(image, "RGBA")
    for mark in painter.marks:
        match mark:
            case Rect(box, fill, stroke, line, radius):
                _rounded(draw, (box.x, box.y, box.right, box.bottom), radius, fill, stroke, line)
            case Circle((x, y), radius, fill, stroke, line):
                edges = (x - radius, y - radius, x + radius, y + radius)
                _rounded(draw, edges, radius, fill, stroke, line)
            case Path(points, fill, stroke, line, closed):
                scaled = [(x * _SCALE, y * _SCALE) for x, y in points]
                if fill:
                    draw.polygon(scaled, fill)
                if stroke:
                    path = scaled + scaled[:2] if closed else scaled
                    draw.line(path, stroke, max(1, round(line * _SCALE)), joint="curve")
            case Text():
                _text(draw, mark)
    buffer = io.BytesIO()
    small = image.reduce(_SMOOTHING).quantize(256, Image.Quantize.FASTOCTREE)
    small.save(buffer, "PNG")
    return buffer.getvalue()


def _rounded(
    draw: ImageDraw.ImageDraw,
    edges: tuple[float, float, float, float],
    radius: float,
    fill: str | None,
    stroke: str | None,
    line: float,
) -> None:
    """A canvas centres a stroke on the edge, where Pillow would keep it inside."""
    for grow, paint in ((0.0, fill), (line / 2, stroke)):
        if paint:
            left, top = (round((edge - grow) * _SCALE) for edge in edges[:2])
            right, bottom = (round((edge + grow) * _SCALE) - 1 for edge in edges[2:])
            draw.rounded_rectangle(
                (left, top, max(left, right), max(top, bottom)),
                (radius + grow) * _SCALE if radius else 0,
                *((None, paint, max(1, round(line * _SCALE))) if grow else (paint, None, 0)),
            )


def _text(draw: ImageDraw.ImageDraw, mark: Text) -> None:
    size = mark.size * _SCALE
    font = font_for(mark.text, size, mark.bold)
    natural, pad = font.getlength(mark.text), math.ceil(size / 4)
    if natural <= 0:
        return
    squeeze = min(narrowing(mark.text), (mark.room or math.inf) * _SCALE / natural)
    mask = Image.new("L", (math.ceil(natural) + 2 * pad, 8 * pad))
    ImageDraw.Draw(mask).text((pad, 4 * pad + 0.36 * size), mark.text, 255, font, anchor="ls")
    mask = mask.resize(
        (max(1, round(mask.width * squeeze)), mask.height), Image.Resampling.BILINEAR
    )
    before = (pad + natural * {"left": 0, "center": 0.5, "right": 1}[mark.align]) * squeeze
    x, y = (length * _SCALE for length in mark.at)
    if mark.turned:
        corner = (x - 4 * pad, y + before - mask.width)
        mask = mask.transpose(Image.Transpose.ROTATE_90)
    else:
        corner = (x - before, y - 4 * pad)
    draw.bitmap((round(corner[0]), round(corner[1])), mask, mark.colour)
