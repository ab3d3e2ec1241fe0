"""Slow work whose result builds up on the board."""

from collections.abc import Callable

import ipywidgets

from monolab.board import Board
from monolab.widgets.lesson.slow import Job, SlowView
from monolab.widgets.live_board import CSS, LiveBoard, Scene


class SlowBoard(SlowView):
    """Its job gives `Scene`s to show."""

    def __init__(self, job: Callable[[], Job], board: Board) -> None:
        self._board = board
        super().__init__(job, CSS)

    def parts(self) -> list[ipywidgets.DOMWidget]:
        self.live = LiveBoard(self, self._board)
        return [self.live]

    def draw(self, value: Scene | None) -> None:
        self.live.show(value or Scene())

    def static_answers_html(self) -> str:
        return self.live.picture("A simulation", self.result()).html()
