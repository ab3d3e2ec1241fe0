"""A later step's view of what the student rolled on the board."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from monolab.course.activities.board_play import saved_walk
from monolab.course.activities.walk import Walk
from monolab.course.lesson import Lesson
from monolab.drawing.charts.chart import Chart
from monolab.drawing.primitives import palette
from monolab.widgets.chart import LiveChart
from monolab.widgets.lesson.cards import Callout, note
from monolab.widgets.store import keep

_NONE_YET = "Your own rolls will show here. Go back to <b>Play</b>, and roll on the board."


class OwnRolls(Callout):
    """Shows `draw(walk)` of the walk with this key: a chart, HTML, or None if it is too short."""

    def __init__(
        self,
        lesson: Lesson,
        key: str,
        new_walk: Callable[[int], Walk],
        draw: Callable[[Any], Chart | str | None],
    ) -> None:
        super().__init__(palette.GREEN)
        self._lesson, self._key, self._new_walk, self._draw = lesson, key, new_walk, draw
        self._on_show: object = ...
        self.chart, self.text = LiveChart(), ipywidgets.HTML()
        self.fill(self.chart, self.text)
        keep(lesson.work, self)
        lesson.work.watch(self.guard(self._refresh, keep=True), self)

    def _refresh(self) -> None:
        if (saved := self._lesson.work.latest("state", self._key)) == self._on_show:
            return
        self._on_show = saved
        walk = saved_walk(self._lesson, self._key, self._new_walk)
        drawn = (self._draw(walk) if walk.rolls else None) or note(_NONE_YET)
        self.chart.show(None if isinstance(drawn, str) else drawn)
        self.text.value = drawn if isinstance(drawn, str) else ""

    def static_html(self) -> str:
        return f"<p>{_NONE_YET}</p>"
