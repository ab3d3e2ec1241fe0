"""A canvas that shows painted frames, survives a page reload and never traps wheel or keyboard."""

import threading
from collections.abc import Callable, Mapping

import ipywidgets

from monolab.board import Board
from monolab.drawing.board.layout import layout
from monolab.drawing.primitives.changes import changes
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.picture import DENSITY
from monolab.widgets.canvas_commands import new_canvas, send

# Every canvas in the process draws through one ipycanvas manager.
_DRAWING = threading.RLock()


class LiveCanvas(ipywidgets.Box):
    """Shows frames from a `Painter`, sharp on dense screens and shrinking with its container.

    `on_pick(place)` is called when a place given to `set_places` or `set_board` is clicked. Wrap
    it in `Panel.guard`, and offer a real control for the same action too. Put the canvas inside a
    `Panel`, which holds the style sheet.

    >>> from monolab.board import edition
    >>> from monolab.drawing.board.spaces import paint_board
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
        self._canvas = new_canvas()
        self._canvas.on_client_ready(self._resend)
        super().__init__([self._canvas])
        self.add_class("ml-canvas")

    def show(self, frame: Painter) -> None:
        """Replace what is on show, in one message."""
        with _DRAWING:
            if frame.marks == self.frame.marks:
                return
            areas, marks = changes(self.frame, frame) or (None, frame.marks)
            width, height = frame.size
            self._canvas.width = round(width * DENSITY)
            self._canvas.height = round(height * DENSITY)
            self.layout.max_width = f"{width}px"
            send(self._canvas, marks, areas)
            self.frame = frame

    def set_board(self, board: Board, narrow: bool = False) -> None:
        """Give each place of this board a click area, with its full name as a tooltip."""
        plan = layout(board, narrow)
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

    def _resend(self) -> None:
        """A browser that has just loaded needs the whole frame."""
        with _DRAWING:
            send(self._canvas, self.frame.marks)
