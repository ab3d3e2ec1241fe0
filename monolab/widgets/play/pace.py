"""When the bots move: slowly enough to follow, and never for so long that a click must wait."""

import time
from collections.abc import Callable
from functools import partial
from math import inf

import ipywidgets

from monolab.errors import MonolabError
from monolab.widgets.base import Panel, Worker
from monolab.widgets.play.screen import Choice
from monolab.widgets.play.table import Table

_PAUSED = "Bots: paused"
_PAUSES = {"Bots: steady": 0.5, "Bots: quick": 0.15, "Bots: instant": 0.0, _PAUSED: inf}
"""Seconds to read each new line of the log before a bot moves."""
_BURST = 0.1
"""The seconds for which bots may play between two looks at the controls."""
_BREATH = 0.02
"""The seconds between two bursts, in which clicks are heard."""


class Pace:
    """`refresh()` redraws the game, and `moved()` is called after each of the bots' moves."""

    def __init__(
        self, panel: Panel, refresh: Callable[[], None], moved: Callable[[], None]
    ) -> None:
        self._refresh, self._moved = refresh, moved
        self._skipping = False
        self.is_following = False
        """Whether another tab moved last. The bots then play there, and not here as well."""
        self.worker = Worker(panel)
        self.speed = ipywidgets.Dropdown(
            options=list(_PAUSES.items()), tooltip="How fast the bots move"
        )
        self.speed.observe(panel.guard(lambda _: refresh()), "index")

    def go(self, table: Table, lines_to_read: int) -> None:
        """Have the bots move, once there has been time to read what is new."""
        pause = 0.0 if self._skipping else self.speed.value
        if pause == inf or self.is_following or not table.move_bots:
            self.stop()
            return
        wait = pause * lines_to_read or _BREATH
        self.worker.start(lambda: None, lambda _: self._move(table, not pause), after=wait)

    def stop(self) -> None:
        self._skipping = False
        self.worker.cancel()

    def pause(self) -> None:
        self._skipping, self.speed.label = False, _PAUSED

    def choice(self, table: Table) -> Choice:
        """What the main button does while the bots have the move."""
        if not table.move_bots:
            return Choice("Waiting for the others", None)
        if self.is_following or self.speed.value == inf:
            return Choice("Let the bot move", partial(table.move_bots, 1))
        if self._skipping:
            return Choice("Stop skipping", self.pause)
        return Choice("Skip ahead" if table.people else "Skip to the end", self._skip)

    def _skip(self) -> None:
        self._skipping = True

    def _move(self, table: Table, burst: bool) -> None:
        assert table.move_bots
        logged, deadline = len(table.view().events), time.monotonic() + _BURST
        try:
            table.move_bots(1)
            # A step that leaves nothing in the log, such as playing no card, is not worth a wait.
            if len(table.view().events) == logged:
                table.move_bots(1)
            while burst and table.is_waiting and time.monotonic() < deadline:
                table.move_bots(5)
        except MonolabError:
            self._refresh()
            self.pause()
            raise
        self._moved()
