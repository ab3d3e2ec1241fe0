"""A lesson's slow work: it shows how far it has got and what it has so far, and can be stopped."""

import os
from collections.abc import Callable, Generator
from functools import partial, wraps
from typing import Any, ParamSpec

import ipywidgets

from monolab.widgets.base import Panel, Worker, classed
from monolab.widgets.lesson.cards import ANSWERS, CSS, Callout, show
from monolab.widgets.lesson.outputs import value_html

_P = ParamSpec("_P")

Job = Generator[Any, None, Any]
"""Yields the share done, or a pair of that and the result so far. Returns the result."""


def slow(work: Callable[_P, Job]) -> Callable[_P, "SlowView"]:
    """Make a generator into a function that shows its progress, and then its result.

    It should yield at least every tenth of a second: the share that is done, from 0 to 1, or a
    pair of that and something to show meanwhile, such as the chart so far.

    >>> @slow
    ... def total(dice):
    ...     for done in range(dice):
    ...         yield done / dice
    ...     return 3.5 * dice
    >>> total(10).result()
    35.0
    """

    @wraps(work)
    def started(*args: _P.args, **kwargs: _P.kwargs) -> SlowView:
        return SlowView(partial(work, *args, **kwargs))

    return started


class SlowView(Callout):
    """Runs a job, under a progress bar and a button that stops it."""

    def __init__(self, job: Callable[[], Job]) -> None:
        Panel.__init__(self, CSS)
        self._edge, self._job, self._worker = "none", job, Worker(self)
        self._latest: Any = None
        self.view = ipywidgets.HTML(_dom_classes=["ml-output"])
        self.status = ipywidgets.HTML(_dom_classes=["ml-live", "ml-muted"])
        self.stop = self.button("Stop", self._stop)
        self.again = self.button("Start again", self._restart)
        self._tools = classed("ml-row", [self.stop, self.again, self._worker.bar, self.status])
        self.fill(self._tools.add_class("ml-slow"), self.view)
        self._start()

    def result(self) -> Any:
        """Wait for the result. It is for scripts and tests."""
        self._worker.wait()
        if self.error:
            raise self.error
        return self._latest

    def _start(self) -> None:
        self._latest, self.status.value = None, ""
        show(self.stop, True)
        show(self.again, False)
        self._worker.start(self._steps, self._finish, self._end, lambda _: self._draw())

    def _steps(self) -> Job:
        steps = self._job()
        while True:
            try:
                news = next(steps)
            except StopIteration as end:
                return end.value
            if isinstance(news, tuple):
                news, self._latest = news
            yield news

    def _draw(self) -> None:
        if self._latest is not None:
            self.view.value = value_html(self._latest)

    def _finish(self, result: Any) -> None:
        self._latest = result
        self._draw()
        self._end()

    def _end(self) -> None:
        show(self._tools, False)

    def _stop(self) -> None:
        self._worker.cancel()
        self._draw()
        self.status.value = "Stopped before the end."
        show(self.stop, False)
        show(self.again, True)
        self.focus_on(self.again)

    def _restart(self) -> None:
        self._start()
        self.focus_on(self.stop)

    def static_html(self) -> str:
        """Only the full edition waits for the result, to save it."""
        return value_html(self.result()) if os.environ.get(ANSWERS) else "<p>Run this cell.</p>"
