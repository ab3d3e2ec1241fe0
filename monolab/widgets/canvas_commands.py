"""Marks as ipycanvas' drawing commands, sent in one message.

This is the only file that knows ipycanvas' insides, so its version is bounded in pyproject.toml.
Its own drawing methods check every colour and font, which takes longer than the rest of a frame.
"""

import math
from collections.abc import Iterable
from typing import Any

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS
from ipywidgets import widget_serialization

from monolab.drawing.primitives.changes import Area
from monolab.drawing.primitives.painter import Circle, Mark, Path, Rect, Text
from monolab.drawing.primitives.picture import DENSITY

_FONT = 'Arial, Helvetica, "Liberation Sans", sans-serif'
_QUARTER_TURN = math.pi / 2


def send(canvas: Canvas, marks: Iterable[Mark], within: Iterable[Area] | None = None) -> None:
    """Paint the marks, everywhere or only within some areas. A frame that fails sends nothing."""
    pen = _Pen()
    pen.draw(marks, within)
    # All canvases share a manager, and after a reload the browser has forgotten which of them
    # is current. So every message names its canvas, and other code is made to name its own.
    manager = canvas._canvas_manager
    switch = [COMMANDS["switchCanvas"], [widget_serialization["to_json"](canvas, None)]]
    manager._current_canvas = None
    manager._send_custom([switch, *pen.commands])


class _Pen:
    """Collects one frame's commands, setting each style only when it changes."""

    def __init__(self) -> None:
        self.commands: list[Any] = []
        self._style: dict[str, Any] = {}

    def draw(self, marks: Iterable[Mark], within: Iterable[Area] | None) -> None:
        self._do("save")
        self._upright()
        if within is not None:
            self._do("beginPath")
            for left, top, right, bottom in within:
                self._do("rect", left, top, right - left, bottom - top)
            self._do("clip")
        self._set(line_join="round", text_baseline="alphabetic", direction="ltr")
        for mark in marks:
            if isinstance(mark, Text):
                self._text(mark)
            else:
                self._shape(mark)
        self._do("restore")

    def _do(self, command: str, *arguments: Any) -> None:
        self.commands.append((COMMANDS[command], arguments, 0))

    def _set(self, **style: Any) -> None:
        for name, value in style.items():
            if self._style.get(name) != value:
                self._style[name] = value
                self._do("set", Canvas.ATTRS[name], value)

    def _upright(self) -> None:
        self._do("setTransform", DENSITY, 0, 0, DENSITY, 0, 0)

    def _shape(self, mark: Rect | Circle | Path) -> None:
        box = mark.box if isinstance(mark, Rect) and not mark.radius else None
        if not box:
            self._trace(mark)
        if mark.fill:
            self._set(fill_style=mark.fill)
            self._do("fillRect", *box) if box else self._do("fill", "nonzero")
        if mark.stroke:
            self._set(stroke_style=mark.stroke, line_width=mark.line)
            self._do("strokeRect", *box) if box else self._do("stroke")

    def _trace(self, mark: Rect | Circle | Path) -> None:
        self._do("beginPath")
        if isinstance(mark, Circle):
            self._do("arc", *mark.centre, mark.radius, 0, 4 * _QUARTER_TURN, False)
        elif isinstance(mark, Rect):
            inner = mark.box.inset(mark.radius)
            for n, corner in enumerate(((1, 1), (0, 1), (0, 0), (1, 0))):
                turn = n * _QUARTER_TURN
                self._do("arc", *inner.at(*corner), mark.radius, turn, turn + _QUARTER_TURN, False)
        else:
            for point in mark.points:
                self._do("lineTo", *point)
        if not isinstance(mark, Path) or mark.closed:
            self._do("closePath")

    def _text(self, mark: Text) -> None:
        (x, y), drop, room = mark.at, 0.36 * mark.size, [mark.room] if mark.room else []
        font = f"{'bold ' if mark.bold else ''}{mark.size:.2f}px {_FONT}"
        self._set(font=font, fill_style=mark.colour, text_align=mark.align)
        if mark.turned:
            self._do("setTransform", 0, -DENSITY, DENSITY, 0, DENSITY * x, DENSITY * y)
            self._do("fillText", mark.text, 0, drop, *room)
            self._upright()
        else:
            self._do("fillText", mark.text, x, y + drop, *room)
