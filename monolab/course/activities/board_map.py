"""An activity that colours the board, and offers the same figures as a table."""

from collections.abc import Sequence

import ipywidgets

from monolab.board import Board
from monolab.course.activities.activity import Activity, State
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.spaces import board_picture, heat_table, paint_board, paint_title
from monolab.drawing.primitives.picture import Picture
from monolab.widgets.base import LiveCanvas, classed
from monolab.widgets.lesson.cards import note

_CSS = """
.ml-card .ml-map { flex: 0 1 clamp(320px, 72vh, 560px); }
.ml-card .ml-beside { flex: 1 1 150px; flex-flow: row wrap; align-content: flex-start; gap: 4px; }
.ml-card .ml-beside > * { max-width: 100%; }
.ml-card .ml-beside > .widget-html { width: 100%; }
"""


class BoardMap(Activity[State]):
    """Controls and a sentence, beside the board. A subclass's `show` calls `paint`."""

    def __init__(self) -> None:
        super().__init__(_CSS)
        self.status, self.table, self.canvas = ipywidgets.HTML(), ipywidgets.HTML(), LiveCanvas()

    def arrange(self, *controls: ipywidgets.Widget) -> None:
        beside = classed("ml-beside", [*controls, self.status])
        self.fill(classed("ml-columns", [beside, classed("ml-map", [self.canvas])]), self.table)

    def paint(
        self, board: Board, heat: Heat, title: str, says: str, framed: Sequence[int] = ()
    ) -> None:
        """Colour the board by `heat`, with a title and a smaller note in its middle."""
        painter, free = paint_board(board, heat, highlights=framed)
        paint_title(painter, free, title, says)
        self.canvas.show(painter)
        self.table.value = heat_table(board, heat).folded()
        self._picture = lambda: board_picture(
            board, heat, title=title, note=says, highlights=framed
        )

    def say(self, html: str) -> None:
        self.status.value = note(html)

    def picture(self) -> Picture:
        return self._picture()
