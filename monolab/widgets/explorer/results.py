"""Results kept by the question that they answer, so that a stale one can never be shown."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from monolab.widgets.base import Panel, Worker

_Result = TypeVar("_Result")

_KEPT = 48


class Results:
    """A drawing pass asks for what it needs. What is missing is worked out in the background, in
    the order asked, and `redraw` is called as each part arrives.
    """

    def __init__(self, panel: Panel, redraw: Callable[[], None]) -> None:
        self.worker = Worker(panel)
        self._redraw, self._lock = redraw, panel.lock
        self._known: dict[Hashable, Any] = {}
        self._missing: list[tuple[Hashable, Callable[[], Any]]] = []
        self._running: Hashable = None

    def get(self, key: Hashable, job: Callable[[], _Result], now: bool = False) -> _Result | None:
        """The answer to `key`, or None until it is ready. An error is raised each time."""
        if key not in self._known:
            if not now:
                self._missing.append((key, job))
                return None
            self._solve(key, job)
        result = self._known[key] = self._known.pop(key)
        if isinstance(result, Exception):
            raise result
        return result

    def has(self, key: Hashable) -> bool:
        return key in self._known

    def fetch(self) -> bool:
        """End a drawing pass: start on the first thing missing. Returns whether there is one."""
        missing, self._missing = self._missing, []
        if not missing:
            self.worker.cancel()
        elif not (self.worker.busy and self._running == missing[0][0]):
            self._running = missing[0][0]
            self.worker.start(lambda: self._solve(*missing[0]), lambda _: self._redraw())
        return bool(missing)

    def _solve(self, key: Hashable, job: Callable[[], Any]) -> None:
        if key in self._known:
            return
        try:
            result = job()
        except Exception as error:
            result = error
        with self._lock:
            self._known[key] = result
            if len(self._known) > _KEPT:
                del self._known[next(iter(self._known))]
