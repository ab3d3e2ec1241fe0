"""A canvas that shows painted frames, survives a page reload and never traps wheel or keyboard."""

import math
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets
from ipycanvas import Canvas, hold_canvas

from monolab.board import Board
from monolab.drawing.layout import layout
from monolab.drawing.painter import Box, Circle, Mark, Painter, Path, Rect, Text
from monolab.drawing.picture import DENSITY

_FONT = 'Arial, Helvetica, "Liberation Sans", sans-serif'
_QUARTER_TURN = math.pi / 2

# Every canvas in the process draws through one ipycanvas manager.
_DRAWING = threading.RLock()


class LiveCanvas(ipywidgets.Box):
    """Shows frames from a `Painter`, sharp on dense screens and shrinking with its container.

    `on_pick(place)` is called when a place given to `set_places` or `set_board` is clicked. Wrap
    it in `Panel.guard`, and offer a real control for the same action too. Put the canvas inside a
    `Panel`, which holds the style sheet.

    >>> from monolab.board import edition
    >>> from monolab.drawing.board import paint_board
    >>> canvas = LiveCanvas()
    >>> canvas.show(paint_board(edition("us"))[0])
    >>> "Boardwalk" in canvas.frame.texts
    True
    """

    def __init__(self, on_pick: Callable[[int], object] | None = None) -> None:
        self.frame = Painter((1, 1))
        """The frame on show."""
        self.buttons: dict[int, ipywidgets.Button] = {}
        """The invisible button over each place."""
        self._on_pick = on_pick
        self._canvas = Canvas(width=DENSITY, height=DENSITY, tabbable=False)
        self._canvas.on_client_ready(lambda: self._transmit([self.frame], 0))
        super().__init__([self._canvas])
        self.add_class("ml-canvas")

    def show(self, frame: Painter) -> None:
        """Replace what is on show, in one message."""
        if frame.marks != self.frame.marks:
            self.animate([frame], 0)

    def animate(self, frames: Iterable[Painter], milliseconds: int) -> None:
        """Show frames in turn, ending on the last. The browser waits between them, not Python."""
        if shown := list(frames):
            self._transmit(shown, int(milliseconds))

    def set_board(self, board: Board) -> None:
        """Give each place of this board a click area, with its full name as a tooltip."""
        plan = layout(board)
        self.set_places(
            plan.size, {n: (cell.box, board.labels[n]) for n, cell in enumerate(plan.cells)}
        )

    def set_places(self, size: tuple[float, float], places: Mapping[int, tuple[Box, str]]) -> None:
        """Click areas and their tooltips, on a frame of this size. Later ones lie on top.

        They are real buttons, since ipycanvas' own mouse events swallow the wheel and Tab, miss
        taps on a touch screen, and report every movement to the kernel.
        """
        for place, (box, tooltip) in places.items():
            if place not in self.buttons:
                self.buttons[place] = self._button(place)
            button = self.buttons[place]
            button.tooltip = tooltip
            with button.layout.hold_sync():
                lengths = zip(("left", "top", "width", "height"), box, size * 2, strict=True)
                for name, length, whole in lengths:
                    setattr(button.layout, name, f"{length / whole:.3%}")
        self.children = [self._canvas, *(self.buttons[place] for place in places)]

    def _button(self, place: int) -> ipywidgets.Button:
        button = ipywidgets.Button(tabbable=False, _dom_classes=["ml-place"])
        button.on_click(lambda _: self._on_pick and self._on_pick(place))
        return button

    def _transmit(self, frames: list[Painter], milliseconds: int) -> None:
        canvas, (width, height) = self._canvas, frames[-1].size
        manager = canvas._canvas_manager
        with _DRAWING:
            canvas.width, canvas.height = round(width * DENSITY), round(height * DENSITY)
            self.layout.max_width = f"{width}px"
            # After a reload the browser has forgotten which canvas is current, and the manager
            # would not tell it again.
            manager._current_canvas, holding = None, manager._caching
            try:
                with hold_canvas():
                    for n, frame in enumerate(frames):
                        if n:
                            canvas.sleep(milliseconds)
                        _Pen(canvas).draw(frame.marks)
            finally:
                # A frame that failed would stay in the queue and break every later one.
                manager._commands_cache, manager._buffers_cache = [], []
                manager._caching = holding
            self.frame = frames[-1]


class _Pen:
    """Turns marks into canvas commands, setting each style only when it changes."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._style: dict[str, Any] = {}

    def draw(self, marks: list[Mark]) -> None:
        canvas = self._canvas
        canvas.set_transform(DENSITY, 0, 0, DENSITY, 0, 0)
        self._set(line_join="round", text_baseline="alphabetic", direction="ltr")
        for mark in marks:
            if isinstance(mark, Text):
                self._text(mark)
                continue
            plain = isinstance(mark, Rect) and not mark.radius
            if not plain:
                self._trace(mark)
            if mark.fill:
                self._set(fill_style=mark.fill)
                canvas.fill_rect(*mark[0]) if plain else canvas.fill()
            if mark.stroke:
                self._set(stroke_style=mark.stroke, line_width=mark.line)
                canvas.stroke_rect(*mark[0]) if plain else canvas.stroke()

    def _set(self, **style: Any) -> None:
        for name, value in style.items():
            if self._style.get(name) != value:
                self._style[name] = value
                setattr(self._canvas, name, value)

    def _trace(self, mark: Rect | Circle | Path) -> None:
        canvas = self._canvas
        canvas.begin_path()
        if isinstance(mark, Circle):
            canvas.arc(*mark.centre, mark.radius, 0, 4 * _QUARTER_TURN)
        elif isinstance(mark, Rect):
            inner = mark.box.inset(mark.radius)
            for n, corner in enumerate(((1, 1), (0, 1), (0, 0), (1, 0))):
                turn = n * _QUARTER_TURN
                canvas.arc(*inner.at(*corner), mark.radius, turn, turn + _QUARTER_TURN)
        else:
            for point in mark.points:
                canvas.line_to(*point)
        if not isinstance(mark, Path) or mark.closed:
            canvas.close_path()

    def _text(self, mark: Text) -> None:
        canvas, (x, y), drop = self._canvas, mark.at, 0.36 * mark.size
        font = f"{'bold ' if mark.bold else ''}{mark.size:.2f}px {_FONT}"
        self._set(font=font, fill_style=mark.colour, text_align=mark.align)
        if mark.turned:
            canvas.set_transform(0, -DENSITY, DENSITY, 0, DENSITY * x, DENSITY * y)
            canvas.fill_text(mark.text, 0, drop, mark.room)
            canvas.set_transform(DENSITY, 0, 0, DENSITY, 0, 0)
        else:
            canvas.fill_text(mark.text, x, y + drop, mark.room)
