"""The coach's calculations, as jobs for a `Worker`."""

from collections.abc import Generator, Iterator
from typing import Any


def to_the_last(steps: Iterator[Any]) -> Generator[float, None, Any]:
    """Yield the `progress` of each result so far, and return the last result."""
    result = None
    for result in steps:
        yield float(result.progress)
    return result


def each_result(steps: Iterator[Any]) -> Generator[Any, None, Any]:
    """Yield each result so far, and return the last."""
    result = None
    for result in steps:
        yield result
    return result
