"""A lesson's slow work: it shows how far it has got and what it has so far, and can be stopped."""

import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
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
from monolab.widgets.viewer import Viewer

_P = ParamSpec("_P")

_STAGE, _LEAST_SECONDS = 1 / 10, 0.17
"""A result that builds up is shown after each such share of the work, for at least this long."""

Job = Generator[Any, None, Any]
"""Yields the share done, or a pair of that and the result so far. Returns the result, or None to
leave the last of those."""


def slow(work: Callable[_P, Job]) -> Callable[_P, "SlowView"]:
    """Make a generator into a function that shows its progress, and then its result.

    It should yield at least every tenth of a second: the share that is done, from 0 to 1, or a
    pair of that and something to show meanwhile, such as the chart so far. If it returns
    nothing, the last of those stays. The work starts once a browser shows it.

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
    done: float = 0.0
    latest: Any = None
    is_hurried: bool = False
    lead: float = 0.0
    """The seconds by which its last stage was too quick to watch."""

    def stage(self) -> Job:
        """Work until there is something new to show. Returns whether the job is over."""
        began = time.monotonic()
        goal = self.done + min(_STAGE, self.done)  # A few trials change the most, so those show.
        while True:
            try:
                news = next(self.steps)
            except StopIteration as end:
                self.latest = self.latest if end.value is None else end.value
                return True
            if isinstance(news, tuple):
                self.done, self.latest = news
                if self.done >= goal and not self.is_hurried:
                    self.lead = max(0, began + _LEAST_SECONDS - time.monotonic())
                    return False
            elif isinstance(news, float):
                self.done = news
            yield


class SlowView(Callout):
    """Runs a job, under a progress bar and a button that stops it.

    To show something other than charts and HTML, override `parts` and `draw`.
    """

    def __init__(self, job: Callable[[], Job], css: str = "") -> None:
        Panel.__init__(self, CSS + css)
        self._edge, self._job, self._worker = "none", job, Worker(self)
        self._run, self._has_begun = _Run(job()), False
        self._drawn: object = None
        self.viewer, self.status = Viewer(), ipywidgets.HTML()
        self.stop = self.button("Stop", self._stop)
        self.again = self.button("Start again", self._restart)
        self._tools = classed("ml-row", [self.stop, self.again, self.status])
        parts = [part.add_class("ml-so-far") for part in self.parts()]
        self.fill(self.viewer, *parts, self._tools.add_class("ml-slow"))
        self._offer(self.stop)
        self.viewer.observe(self.guard(lambda _: self._begin()), "seen")

    def parts(self) -> list[ipywidgets.DOMWidget]:
        """The widgets that show the result, made once."""
        self.chart, self.view = LiveChart(), ipywidgets.HTML(_dom_classes=["ml-output"])
        return [self.chart, self.view]

    def draw(self, value: Any) -> None:
        """Show the result so far, or nothing for None."""
        self.chart.show(value if isinstance(value, Chart) else None)
        self.view.value = "" if value is None or self.chart.chart else value_html(value)

    def result(self) -> Any:
        """Wait for the result. It is for scripts and tests."""
        self._run.is_hurried = True
        self.guard(self._begin, keep=True)()
        self._worker.wait()
        if self.error:
            raise self.error
        return self._run.latest

    def try_out(self, seconds: float) -> None:
        """Run the job here, to its end or for so long, and draw what it gives. It may raise."""
        run, until = _Run(self._job(), is_hurried=True), time.monotonic() + seconds
        for _ in run.stage():
            if time.monotonic() > until:
                break
        self._show(run.latest)

    def halt(self, reason: str, clear: bool = False) -> None:
        """Stop, say why, and offer to start again."""
        self._has_begun = True
        self._worker.cancel()
        self._show(None if clear else self._run.latest)
        self.status.value = f'<p role="status">{escape(reason)}</p>'
        self._offer(self.again)

    def _begin(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            self._go_on(is_over=False)

    def _go_on(self, is_over: bool) -> None:
        self._report_progress()
        if is_over:
            self._offer(None)
            return
        run, failed = self._run, partial(self._offer, None)
        pause = run.lead if self.viewer.moves else 0
        self._worker.start(run.stage, self._go_on, failed, self._report_progress, after=pause)

    def _report_progress(self, _: object = None) -> None:
        self.status.value = f'<progress aria-label="Working" value="{self._run.done:.3f}">'
        self._show(self._run.latest)

    def _show(self, value: object) -> None:
        if value is not self._drawn:
            self._drawn = value
            self.draw(value)

    def _offer(self, button: ipywidgets.Button | None) -> None:
        show(self._tools, button)
        for each in (self.stop, self.again):
            show(each, each is button)
        (self.add_class if button is self.stop else self.remove_class)("ml-running")

    def _stop(self) -> None:
        self.halt(f"Stopped, with {self._run.done:.0%} done.")
        self.focus_on(self.again)

    def _restart(self) -> None:
        self._run = _Run(self._job())
        self._show(None)
        self._offer(self.stop)
        self._go_on(is_over=False)
        self.focus_on(self.stop)

    def static_html(self) -> str:
        return "<p>When this cell runs, its result builds up here.</p>"

    def static_answers_html(self) -> str:
        result = self.result()
        return result.html() if isinstance(result, Picture) else value_html(result)
