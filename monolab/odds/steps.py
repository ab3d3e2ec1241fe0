"""Long jobs that run a step at a time, so that a widget can answer clicks in between."""

from collections.abc import Callable, Generator
from typing import TypeVar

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
