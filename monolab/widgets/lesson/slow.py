"""A lesson's slow work: it shows how far it has got and what it has so far, and can be stopped."""

import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, ParamSpec

import ipywidgets

from monolab._display import escape
from monolab.drawing.charts.chart import Chart
from monolab.drawing.primitives.picture import Picture
from monolab.widgets.base import Panel, Worker, classed
from monolab.widgets.chart import LiveChart
from monolab.widgets.lesson.cards import CSS, Callout, show
from monolab.widgets.lesson.outputs import value_html

_P = ParamSpec("_P")

_STAGES, _LEAST_SECONDS = 12, 1.5
"""A result that builds up does so in at least this many stages, and this much time."""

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


@dataclass
class _Run:
    """One run of a job. `latest` is what it last gave to show."""

    steps: Job
    began: float = field(default_factory=time.monotonic)
    done: float = 0.0
    latest: Any = None
    is_hurried: bool = False

    def stage(self) -> Job:
        """Work until there is something new to show. Returns whether the job is over."""
        goal = self.done + 1 / _STAGES
        while True:
            try:
                news = next(self.steps)
            except StopIteration as end:
                self.latest = end.value
                return True
            if isinstance(news, tuple):
                self.done, self.latest = news
                if self.done >= goal and not self.is_hurried:
                    return False
            elif isinstance(news, float):
                self.done = news
            yield

    @property
    def lead(self) -> float:
        """The seconds by which it is too quick to watch."""
        return max(0, self.began + self.done * _LEAST_SECONDS - time.monotonic())


class SlowView(Callout):
    """Runs a job, under a progress bar and a button that stops it."""

    def __init__(self, job: Callable[[], Job]) -> None:
        Panel.__init__(self, CSS)
        self._edge, self._job, self._worker = "none", job, Worker(self)
        self._drawn: object = None
        self.chart = LiveChart().add_class("ml-so-far")
        self.view = ipywidgets.HTML(_dom_classes=["ml-output", "ml-so-far"])
        self.status = ipywidgets.HTML()
        self.stop = self.button("Stop", self._stop)
        self.again = self.button("Start again", self._restart)
        self._tools = classed("ml-row", [self.stop, self.again, self.status])
        self.fill(self.chart, self.view, self._tools.add_class("ml-slow"))
        self._start()

    def result(self) -> Any:
        """Wait for the result. It is for scripts and tests."""
        self._run.is_hurried = True
        self._worker.wait()
        if self.error:
            raise self.error
        return self._run.latest

    def halt(self, reason: str, clear: bool = False) -> None:
        """Stop, say why, and offer to start again."""
        self._worker.cancel()
        self._draw(None if clear else self._run.latest)
        self.status.value = f'<p role="status">{escape(reason)}</p>'
        self._offer(self.again)

    def _start(self) -> None:
        self._run = _Run(self._job())
        self._draw(None)
        self._offer(self.stop)
        self._go_on(is_over=False)

    def _go_on(self, is_over: bool) -> None:
        self._report_progress()
        if is_over:
            self._offer(None)
            return
        run, failed = self._run, partial(self._offer, None)
        self._worker.start(run.stage, self._go_on, failed, self._report_progress, after=run.lead)

    def _report_progress(self, _: object = None) -> None:
        self.status.value = f'<progress aria-label="Working" value="{self._run.done:.3f}">'
        self._draw(self._run.latest)

    def _draw(self, value: object) -> None:
        if value is self._drawn:
            return
        self._drawn = value
        self.chart.show(value if isinstance(value, Chart) else None)
        self.view.value = "" if value is None or self.chart.chart else value_html(value)

    def _offer(self, button: ipywidgets.Button | None) -> None:
        show(self._tools, button)
        for each in (self.stop, self.again):
            show(each, each is button)
        (self.add_class if button is self.stop else self.remove_class)("ml-running")

    def _stop(self) -> None:
        self.halt(f"Stopped, with {self._run.done:.0%} done.")
        self.focus_on(self.again)

    def _restart(self) -> None:
        self._start()
        self.focus_on(self.stop)

    def static_html(self) -> str:
        return "<p>When this cell runs, its result builds up here.</p>"

    def static_answers_html(self) -> str:
        result = self.result()
        return result.html() if isinstance(result, Picture) else value_html(result)
