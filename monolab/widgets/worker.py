"""Slow jobs that leave the controls live, with a thread or without one."""

import asyncio
import contextlib
import contextvars
import threading
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any

import ipywidgets

from monolab.widgets.panel import Panel

_SLICE = 0.04
"""Seconds of work before the event loop has a turn."""
_PAUSE = 0.004
"""Seconds that its turn lasts."""
_REPORT_EVERY = 0.2


@dataclass
class _Job:
    steps: Generator[Any, None, Any]
    then: Callable[[Any], object]
    failed: Callable[[], object]
    progress: Callable[[Any], object] | None
    due: float
    reported: float = 0.0


def steps_of(job: Callable[[], Any]) -> Generator[Any, None, Any]:
    """A job's steps, ending with its result. A plain function has only that last one."""
    result = job()
    if isinstance(result, Generator):
        return (yield from result)
    return result


class Worker:
    """Runs slow jobs one at a time, so the controls stay live. Only the latest counts.

    It uses a thread where one can start. Elsewhere, as in a browser, it takes turns with the
    event loop, so a long job should be a generator that yields often and returns its result.

    >>> def adding():
    ...     yield 0.5
    ...     return 6 * 7
    >>> worker, results = Worker(Panel()), []
    >>> worker.start(adding, results.append)
    >>> worker.wait(); results
    [42]
    """

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._job: _Job | None = None
        self._bar: ipywidgets.HTML | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._replaced = threading.Event()
        self._no_thread = threading.Event()
        self._no_thread.set()
        panel.on_close(self.cancel)

    @property
    def busy(self) -> bool:
        """Whether a result is still wanted."""
        return self._job is not None

    @property
    def bar(self) -> ipywidgets.HTML:
        """A progress bar, unseen when idle. It fills if the job yields floats from 0 to 1."""
        if self._bar is None:
            self._bar = ipywidgets.HTML(_dom_classes=["ml-progress"])
            self._show_progress(None)
        return self._bar

    def start(
        self,
        job: Callable[[], Any],
        then: Callable[[Any], object],
        failed: Callable[[], object] = lambda: None,
        progress: Callable[[Any], object] | None = None,
        after: float = 0.0,
    ) -> None:
        """Run this job in `after` seconds, in place of any other. It must not touch widgets.

        The callbacks run under the panel's guard, and only while the job is still wanted:
        `progress(value)` now and then with what it last yielded, and `then(result)` at the end.
        If the job raises, the panel shows the error and `failed()` runs instead.
        """
        with self._panel.lock:
            if self._panel.closed:
                return
            self._replace(_Job(steps_of(job), then, failed, progress, time.monotonic() + after))
            if self._no_thread.is_set() and not self._start_thread():
                self._schedule()

    def cancel(self) -> None:
        """Stop the job under way at its next step, and drop its result."""
        with self._panel.lock:
            self._replace(None)

    def wait(self) -> None:
        """Block until no job is left. For tests and scripts: never call it from a callback."""
        while self._no_thread.wait() and (job := self._job):
            if self._no_thread.is_set():
                self._advance(job)

    def _replace(self, job: _Job | None) -> None:
        self._job = job
        self._replaced.set()
        if self._timer:
            self._timer.cancel()
        self._show_progress(None)

    def _start_thread(self) -> bool:
        # ipykernel 7.0 cannot send to the browser from a thread with no context.
        context = contextvars.copy_context()
        try:
            threading.Thread(target=context.run, args=[self._run_thread], daemon=True).start()
        except Exception:
            return False
        self._no_thread.clear()
        return True

    def _run_thread(self) -> None:
        while True:
            with self._panel.lock:
                if (job := self._job) is None:
                    self._no_thread.set()
                    return
                self._replaced.clear()
            if not self._replaced.wait(max(job.due - time.monotonic(), 0)):
                self._advance(job)

    def _schedule(self) -> None:
        """With no event loop either, as in a script, the job is left for `wait`."""
        if job := self._job:
            delay = max(job.due - time.monotonic(), _PAUSE)
            with contextlib.suppress(RuntimeError):
                self._timer = asyncio.get_running_loop().call_later(delay, self._take_turn, job)

    def _take_turn(self, job: _Job) -> None:
        self._advance(job)
        if self._job is job:
            self._schedule()

    def _advance(self, job: _Job) -> None:
        """Work for one slice of time, then report how far the job has got."""
        listener: Callable[[_Job, Any], None] = self._report
        until = time.monotonic() + _SLICE
        try:
            news = next(job.steps)
            while self._job is job and time.monotonic() < until:
                news = next(job.steps)
        except StopIteration as end:
            listener, news = self._finish, end.value
        except Exception as error:
            listener, news = self._fail, error
        self._panel.guard(self._tell, keep=True)(job, listener, news)

    def _tell(self, job: _Job, listener: Callable[[_Job, Any], None], news: Any) -> None:
        if self._job is job:
            listener(job, news)

    def _finish(self, job: _Job, result: Any) -> None:
        self._replace(None)
        job.then(result)

    def _fail(self, job: _Job, error: Exception) -> None:
        self._replace(None)
        job.failed()
        raise error

    def _report(self, job: _Job, value: Any) -> None:
        if time.monotonic() - job.reported >= _REPORT_EVERY:
            self._show_progress(value)
            if job.progress:
                job.progress(value)
            job.reported = time.monotonic()

    def _show_progress(self, done: Any) -> None:
        if self._bar is None:
            return
        if self._job is None:
            self._bar.value = ""
        elif isinstance(done, float):
            self._bar.value = f'<progress aria-label="Working" value="{done:.3f}"></progress>'
        else:
            self._bar.value = '<div class="ml-busy" role="progressbar" aria-label="Working"></div>'
