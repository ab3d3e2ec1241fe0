"""Unfinished games, kept so that a new kernel can resume them, and whose each one is.

An autosave is an ordinary save, NAME.json. Beside it, NAME.holder says which tab last had it open.
Many tabs may share one shelf. Each writes only under a name that it made itself, so no game ever
overwrites another.
"""

import contextlib
import json
import os
import sys
import time
import uuid
from enum import Enum, auto
from typing import NamedTuple

from monolab.errors import BadFileError
from monolab.games import game_from_json
from monolab.games.base import BaseGame
from monolab.widgets.browser import Browser
from monolab.widgets.play.shelves import NO_ROOM, BrowserShelf, shelf_for

_GAME, _HOLDER = ".json", ".holder"
_HOLDER_VERSION = 1

_open_widgets: set[str] = set()
"""The `widget` of each `Autosaves` in this process that has not been closed."""


class Whose(Enum):
    THIS_TAB = auto()
    LIVE = auto()
    """Another tab has it open."""
    NOBODY = auto()


class Autosave(NamedTuple):
    name: str
    saved_at: float
    whose: Whose


class Holder(NamedTuple):
    """Who has a game open. `pid` and `started` name a kernel's process, or are 0."""

    widget: str
    tab: str
    notebook: str
    pid: int
    started: float


class Autosaves:
    """One widget's use of the shelf. `current` names the autosave of the game on show."""

    def __init__(self, browser: Browser) -> None:
        self._browser, self._shelf = browser, shelf_for(browser)
        self._widget = uuid.uuid4().hex
        self._held: str | None = None
        self.current = _new_name()
        _open_widgets.add(self._widget)

    def names(self) -> list[str]:
        return [name.removesuffix(_GAME) for name in self._shelf.times() if name.endswith(_GAME)]

    def listing(self) -> list[Autosave]:
        """Every autosave: this tab's first, then the others from the newest."""
        times = self._shelf.times()
        found = [
            Autosave(name, times.get(name + _GAME, 0), self.whose(name)) for name in self.names()
        ]
        return sorted(found, key=lambda save: (save.whose != Whose.THIS_TAB, -save.saved_at))

    def whose(self, name: str) -> Whose:
        holder, me = self._holder(name), self._me()
        if holder is None:
            return Whose.NOBODY
        if holder.widget == me.widget:
            return Whose.THIS_TAB
        if holder.widget in _open_widgets:
            return Whose.LIVE
        # After a reload, the tab's last kernel may not have ended yet.
        if me.tab and (holder.tab, holder.notebook) == (me.tab, me.notebook):
            return Whose.THIS_TAB
        live = _is_running(holder) if holder.pid else holder.tab in self._browser.other_tabs
        return Whose.LIVE if live else Whose.NOBODY

    def load(self, name: str) -> BaseGame:
        text = self._shelf.read(name + _GAME)
        if text is None:
            raise BadFileError("This autosave cannot be read.")
        return game_from_json(text, "This autosave")

    @property
    def refused(self) -> bool:
        """Whether the browser, which answers late, has failed to keep something."""
        return isinstance(self._shelf, BrowserShelf) and not self._browser.can_store

    def is_kept(self) -> bool:
        """Whether the current game has an autosave."""
        return self.current in self.names() and not self.refused

    def begin(self) -> None:
        """Make ready for another game. Nothing is written yet."""
        self.current = _new_name()

    def keep(self, text: str) -> None:
        """Save the current game. The one that this tab held before is left for anyone."""
        if self._held != self.current:
            self._hold(self.current)
        self._shelf.write(self.current + _GAME, text)
        if self.refused:
            raise BadFileError(NO_ROOM)

    def discard(self, name: str) -> None:
        self._shelf.remove(name + _HOLDER)
        self._shelf.remove(name + _GAME)
        if name == self._held:
            self._held = None

    def reclaim(self) -> None:
        """Once the tab has said which it is, mark its game as open again."""
        own = (save.name for save in self.listing() if save.whose == Whose.THIS_TAB)
        if name := self._held or next(own, None):
            with contextlib.suppress(BadFileError):
                self._hold(name)

    def close(self) -> None:
        """The game stays this tab's, but no kernel has it open."""
        _open_widgets.discard(self._widget)
        if self._held and (holder := self._holder(self._held)) and holder.widget == self._widget:
            with contextlib.suppress(BadFileError):
                self._write_holder(self._held, holder._replace(pid=0, started=0))

    def _hold(self, name: str) -> None:
        self._write_holder(name, self._me())
        if self._held not in (None, name):
            self._shelf.remove(f"{self._held}{_HOLDER}")
        self._held = name

    def _me(self) -> Holder:
        notebook = os.environ.get("JPY_SESSION_NAME", "")
        return Holder(self._widget, self._browser.tab or "", notebook, *_this_process())

    def _write_holder(self, name: str, holder: Holder) -> None:
        text = json.dumps({"version": _HOLDER_VERSION, **holder._asdict()})
        self._shelf.write(name + _HOLDER, text)

    def _holder(self, name: str) -> Holder | None:
        """None if there is none, or it is damaged: the game itself opens all the same."""
        try:
            data = json.loads(self._shelf.read(name + _HOLDER) or "")
            if data["version"] != _HOLDER_VERSION:
                return None
            words = str(data["widget"]), str(data["tab"]), str(data["notebook"])
            return Holder(*words, int(data["pid"]), float(data["started"]))
        except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
            return None


def _new_name() -> str:
    return f"{time.strftime('%Y-%m-%d-%H%M')}-{uuid.uuid4().hex[:8]}"


def _this_process() -> tuple[int, float]:
    if sys.platform == "emscripten":
        return 0, 0
    import psutil

    return os.getpid(), psutil.Process().create_time()


def _is_running(holder: Holder) -> bool:
    """The system uses a process's number again, so the time at which it started must match too."""
    if sys.platform == "emscripten":
        return False
    import psutil

    try:
        process = psutil.Process(holder.pid)
        same = abs(process.create_time() - holder.started) < 2
        return same and process.status() != psutil.STATUS_ZOMBIE
    except (psutil.Error, ValueError, OverflowError):
        return False
