"""Results kept by the question that they answer, so that a stale one can never be shown."""

from collections.abc import Callable, Generator, Hashable
from typing import Any

from monolab.errors import MonolabError
from monolab.widgets.base import Panel, Worker
from monolab.widgets.worker import steps_of

Job = Callable[[], Any]

_KEPT = 32
_SETTLING = 0.2
"""Seconds for which the controls must rest before work starts, so that a drag stays smooth."""


class Results:
    """A drawing pass asks for what it needs. What is missing is worked out in the background, in
    the order asked, and `redraw` is called as each part arrives.
    """

    def __init__(self, panel: Panel, redraw: Callable[[], None]) -> None:
        self.worker = Worker(panel)
        self._redraw, self._lock = redraw, panel.lock
        # Apart, so that one drag of a slider does not push out what took seconds.
        self._quick: dict[Hashable, Any] = {}
        self._slow: dict[Hashable, Any] = {}
        self._missing: list[tuple[Hashable, Job]] = []
        self._running: Hashable = None
        self._is_following_on = False

    def get(self, key: Hashable, job: Job, now: bool = False) -> Any:
        """The answer to `key`, or None until it is ready. An error is raised each time."""
        if not self.has(key):
            if not now:
                self._missing.append((key, job))
                return None
            for _ in self._solving(key, job, self._quick):
                pass
        known = self._slow if key in self._slow else self._quick
        result = known[key] = known.pop(key)
        if isinstance(result, Exception):
            raise result
        return result

    def has(self, key: Hashable) -> bool:
        return key in self._quick or key in self._slow

    def fetch(self) -> bool:
        """End a drawing pass: start on the first thing missing. Returns whether there is one."""
        missing = [(key, job) for key, job in self._missing if not self.has(key)]
        self._missing = []
        if not missing:
            self.worker.cancel()
        elif not (self.worker.busy and self._running == missing[0][0]):
            self._running, job = missing[0]
            steps = self._solving(self._running, job, self._slow)
            wait = 0 if self._is_following_on else _SETTLING
            self.worker.start(lambda: steps, self._arrived, after=wait)
        return bool(missing)

    def _arrived(self, _: None) -> None:
        self._is_following_on = True
        try:
            self._redraw()
        finally:
            self._is_following_on = False

    def _solving(
        self, key: Hashable, job: Job, known: dict[Hashable, Any]
    ) -> Generator[Any, None, None]:
        try:
            result = yield from steps_of(job)
        except ImportError as missing:
            library = (missing.name or "a library").partition(".")[0]
            result = MonolabError(f"This needs {library}, which could not be loaded.")
        except Exception as error:
            result = error
        with self._lock:
            known[key] = result
            if len(known) > _KEPT:
                del known[next(iter(known))]
