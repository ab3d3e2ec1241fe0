"""A painted frame as SVG, for a still picture."""

from html import escape

from monolab.drawing.primitives.fitting import BASELINE, FONT, text_width
from monolab.drawing.primitives.painter import Circle, Mark, Painter, Path, Rect, Text
from monolab.drawing.primitives.picture import FigureTable, Picture

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def as_picture(painter: Painter, alt: str, table: FigureTable | None = None) -> Picture:
    """The frame, with this text alternative."""
    width, height = map(int, painter.size)  # Rounding up would leave an unpainted edge.
    svg = _element(
        "svg",
        f"<title>{escape(alt)}</title>{''.join(map(_mark, painter.marks))}",
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family=FONT,
        stroke_linejoin="round",
    )
    return Picture(svg, width, alt, table)


def _mark(mark: Mark) -> str:
    if isinstance(mark, Text):
        return _text(mark)
    paint = {"fill": mark.fill or "none", "stroke": mark.stroke}
    line = mark.line if mark.stroke else None
    match mark:
        case Rect(box, radius=radius):
            return _element("rect", **box._asdict(), rx=radius or None, **paint, stroke_width=line)
        case Circle((x, y), radius):
            return _element("circle", cx=x, cy=y, r=radius, **paint, stroke_width=line)
        case Path(points, closed=closed):
            corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            shape = "polygon" if closed else "polyline"
            return _element(shape, points=corners, **paint, stroke_width=line)


def _text(mark: Text) -> str:
    x, y = mark.at
    is_squeezed = mark.room and mark.size * text_width(mark.text, mark.bold) > mark.room
    return _element(
        "text",
        escape(mark.text),
        x=x,
        y=y + BASELINE * mark.size,
        fill=mark.colour,
        font_size=mark.size,
        font_weight="bold" if mark.bold else None,
        text_anchor=_ANCHORS[mark.align],
        textLength=mark.room if is_squeezed else None,
        lengthAdjust="spacingAndGlyphs" if is_squeezed else None,
        transform=f"rotate(-90 {x:.2f} {y:.2f})" if mark.turned else None,
    )


def _element(tag: str, content: str = "", /, **attributes: object) -> str:
    """An attribute that is None is left out, and an underscore in its name is a hyphen."""
    written = ""
    for name, value in attributes.items():
        if value is not None:
            text = f"{round(value, 2):g}" if isinstance(value, float) else escape(str(value))
            written += f' {name.replace("_", "-")}="{text}"'
    return f"<{tag}{written}>{content}</{tag}>"
