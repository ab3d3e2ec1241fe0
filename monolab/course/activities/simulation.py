"""A simulation that accumulates before the student's eyes, and never holds up the page."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from monolab.board import Board
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.widgets.base import Worker
from monolab.widgets.chart import LiveChart
from monolab.widgets.lesson.cards import Callout
from monolab.widgets.live_board import CSS, LiveBoard
from monolab.widgets.viewer import Viewer

_PAUSE = 0.2
"""Seconds for which each stage stays on show."""


def batches(total: int, most: int) -> list[int]:
    """Numbers of trials that add up to `total`. They start small, where one trial shows.

    >>> batches(100, 30)
    [3, 3, 4, 8, 12, 2, 24, 4, 30, 10]
    """
    growing = (round(total ** (n / 8)) for n in range(2, 9))
    return [b - a for a, b in pairwise(sorted({*range(0, total, most), *growing}))]


class Simulation(Callout):
    """Shows each chart that `stages()` yields or, if there is a `board`, each scene on it.

    It starts once it is seen. With reduced motion, only the first and the last are shown.
    """

    def __init__(self, stages: Callable[[], Iterator[Any]], board: Board | None = None) -> None:
        super().__init__(palette.GREEN, CSS)
        self.add_class("ml-played")
        self._new_stages, self._stages = stages, stages()
        self.view: Any = LiveBoard(self, board) if board else LiveChart()
        self.viewer, self.worker = Viewer(), Worker(self)
        self.latest = next(self._stages)
        self.view.show(self.latest)
        self.viewer.observe(self.guard(lambda _: self._go_on()), "seen")
        self.fill(self.viewer, self.view)

    def _go_on(self) -> None:
        pause = _PAUSE if self.viewer.moves else 0
        self.worker.start(lambda: next(self._stages, None), self._reach, after=pause)

    def _reach(self, stage: Any) -> None:
        self.latest = stage or self.latest
        if self.viewer.moves or not stage:
            self.view.show(self.latest)
        if stage:
            self._go_on()

    def picture(self) -> Picture:
        (last,) = deque(self._new_stages(), maxlen=1)
        return self.view.picture("A simulation", last) if isinstance(self.view, LiveBoard) else last
