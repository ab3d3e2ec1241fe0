"""When the bots move: slowly enough to follow, and never for so long that a click must wait."""

import time
from collections.abc import Callable
from math import inf

import ipywidgets

from monolab.errors import MonolabError
from monolab.widgets.base import Panel, Worker
from monolab.widgets.play.screen import Choice
from monolab.widgets.play.seating import Seating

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
        self.worker = Worker(panel)
        self.speed = ipywidgets.Dropdown(
            options=list(_PAUSES.items()), tooltip="How fast the bots move"
        )
        self.speed.observe(panel.guard(lambda _: refresh()), "index")

    def go(self, seating: Seating, lines_to_read: int) -> None:
        """Have the bots move, once there has been time to read what is new."""
        pause = 0.0 if self._skipping else self.speed.value
        if pause == inf:
            self.stop()
            return
        wait = pause * lines_to_read or _BREATH
        self.worker.start(lambda: None, lambda _: self._move(seating, not pause), after=wait)

    def stop(self) -> None:
        self._skipping = False
        self.worker.cancel()

    def pause(self) -> None:
        self._skipping, self.speed.label = False, _PAUSED

    def choice(self, seating: Seating) -> Choice:
        """What the main button does while the bots have the move."""
        if self.speed.value == inf:
            return Choice("Let the bot move", seating.move_bots)
        if self._skipping:
            return Choice("Stop skipping", self.pause)
        return Choice("Skip ahead" if seating.people else "Skip to the end", self._skip)

    def _skip(self) -> None:
        self._skipping = True

    def _move(self, seating: Seating, burst: bool) -> None:
        logged, deadline = len(seating.game.events), time.monotonic() + _BURST
        try:
            seating.move_bots()
            # A step that leaves nothing in the log, such as playing no card, is not worth a wait.
            if len(seating.game.events) == logged:
                seating.move_bots()
            while burst and seating.bot_to_act and time.monotonic() < deadline:
                seating.move_bots(5)
        except MonolabError:
            self._refresh()
            self.pause()
            raise
        self._moved()
