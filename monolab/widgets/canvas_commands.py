"""Marks as ipycanvas' drawing commands, sent in one message.

This is the only file that knows ipycanvas' insides, so its version is bounded in pyproject.toml.
Its own drawing methods check every colour and font, which takes longer than the rest of a frame.
"""

import json
import math
import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from ipywidgets import widget_serialization

from monolab.drawing.primitives.changes import Area
from monolab.drawing.primitives.fitting import BASELINE, FONT
from monolab.drawing.primitives.painter import Circle, Mark, Path, Rect, Text
from monolab.drawing.primitives.picture import DENSITY
from monolab.widgets.lifetime import collecting

_QUARTER_TURN = math.pi / 2


class _Later(ModuleType):
    """Stands for a module, and imports it when it is first used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(self.__name__), name)


@cache
def _ipycanvas() -> Any:
    """Its module. It imports numpy and Pillow for features that we do not use, so they are put off.

    Pillow may be missing, and a browser would first have to download both.
    """
    pillow: Any = ModuleType("PIL")
    pillow.Image = _Later("PIL.Image")
    stand_ins = {"numpy": _Later("numpy"), "PIL": pillow}
    before = {name: sys.modules[name] for name in stand_ins if name in sys.modules}
    sys.modules.update(stand_ins)
    try:
        with collecting(None):  # It makes one widget, the manager, which every canvas shares.
            return import_module("ipycanvas.canvas")
    finally:
        for name in stand_ins:
            del sys.modules[name]
        sys.modules.update(before)


def new_canvas() -> Any:
    """An ipycanvas canvas, one pixel of the page in size."""
    return _ipycanvas().Canvas(width=DENSITY, height=DENSITY)


def send(canvas: Any, marks: Iterable[Mark], within: Iterable[Area] | None = None) -> None:
    """Paint the marks, everywhere or only within some areas. A frame that fails sends nothing."""
    pen = _Pen()
    pen.draw(marks, within)
    # All canvases share a manager, and after a reload the browser has forgotten which of them
    # is current. So every message names its canvas, and other code is made to name its own.
    manager = canvas._canvas_manager
    switch = [
        _ipycanvas().COMMANDS["switchCanvas"],
        [widget_serialization["to_json"](canvas, None)],
    ]
    manager._current_canvas = None
    frame = json.dumps([switch, *pen.commands]).encode()
    manager.send({"shape": [len(frame)], "dtype": "uint8"}, buffers=[memoryview(frame)])


class _Pen:
    """Collects one frame's commands, setting each style only when it changes."""

    def __init__(self) -> None:
        self.commands: list[Any] = []
        self._style: dict[str, Any] = {}
        self._codes, self._attributes = _ipycanvas().COMMANDS, _ipycanvas().Canvas.ATTRS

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
        self.commands.append((self._codes[command], arguments, 0))

    def _set(self, **style: Any) -> None:
        for name, value in style.items():
            if self._style.get(name) != value:
                self._style[name] = value
                self._do("set", self._attributes[name], value)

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
        (x, y), drop, room = mark.at, BASELINE * mark.size, [mark.room] if mark.room else []
        font = f"{'bold ' if mark.bold else ''}{mark.size:.2f}px {FONT}"
        self._set(font=font, fill_style=mark.colour, text_align=mark.align)
        if mark.turned:
            self._do("setTransform", 0, -DENSITY, DENSITY, 0, DENSITY * x, DENSITY * y)
            self._do("fillText", mark.text, 0, drop, *room)
            self._upright()
        else:
            self._do("fillText", mark.text, x, y + drop, *room)
