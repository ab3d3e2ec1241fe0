"""Long jobs that run a step at a time, so that a widget can answer clicks in between."""

import threading
from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from monolab._display import threadless_bar

_Result = TypeVar("_Result")

Steps = Generator[float, None, _Result]
"""A job that yields the share of it that is done, and returns its result."""


def finished(steps: Steps[_Result], report: Callable[[float], object] | None = None) -> _Result:
    """Run a job to its end. `report` is called with the share done."""
    while True:
        try:
            done = next(steps)
        except StopIteration as end:
            return end.value
        if report is not None:
            report(done)


def finished_with_bar(steps: Steps[_Result], wait: float) -> _Result:
    """The same with a progress bar, which appears after `wait` seconds."""
    layout = "{percentage:3.0f}%|{bar}| {elapsed}, {remaining} to go"
    with threadless_bar(total=1, bar_format=layout, delay=wait, leave=False) as bar:
        return finished(steps, lambda done: bar.update(done - bar.n))


class SharedJob(Generic[_Result]):
    """A job that runs once, however many ask for it. Each that waits moves it on.

    >>> def counting():
    ...     yield from (0.25, 0.5, 0.75)
    ...     return "done"
    >>> job = SharedJob(counting)
    >>> next(job.steps()), next(job.steps()), finished(job.steps()), finished(job.steps())
    (0.25, 0.5, 'done', 'done')
    """

    def __init__(self, job: Callable[[], Steps[_Result]]) -> None:
        self._job, self._steps, self._lock = job, job(), threading.Lock()
        self.is_done = False

    def steps(self) -> Steps[_Result]:
        """Whatever steps are left."""
        while not self.is_done:
            yield self._step()
        return self._result

    def _step(self) -> float:
        with self._lock:
            try:
                return 1.0 if self.is_done else next(self._steps)
            except StopIteration as end:
                self._result: _Result = end.value
                self.is_done = True
                return 1.0
            except BaseException:
                self._steps = self._job()
                raise
