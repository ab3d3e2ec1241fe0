"""Where a chain settles: its cycles, its stationary distributions and its limit."""

from collections.abc import Iterable, Sequence
from typing import Any

import sympy

from monolab.errors import BadValueError
from monolab.markov.entries import Entry
from monolab.markov.kernel import NOT_GIVEN, Kernel, Start
from monolab.markov.results import Distribution, ReturnTimes


def cyclic_classes(kernel: Kernel) -> list[list[int]]:
    if len(kernel.closed_classes) > 1:
        raise BadValueError(
            f"{kernel.why_split()}, and each has cyclic classes of its own. Make a chain of one "
            "of the closed_classes, as in Chain({state: chain[state] for state in states})."
        )
    return kernel.structure.cyclic_classes(kernel.closed_classes[0])


def stationary(kernel: Kernel) -> Distribution:
    if len(kernel.closed_classes) > 1:
        raise BadValueError(
            f"{kernel.why_split()}, so it has more than one stationary distribution. Use "
            "stationary_distributions() for one in each class, or long_run(start)."
        )
    return kernel.answer(Distribution, kernel.stationary[0], "Stationary distribution")


def stationary_distributions(kernel: Kernel) -> list[Distribution]:
    titles = (
        f"Stationary distribution in {kernel.space.describe(c)}" for c in kernel.closed_classes
    )
    return [
        kernel.answer(Distribution, shares, title)
        for shares, title in zip(kernel.stationary, titles, strict=True)
    ]


def long_run_shares(kernel: Kernel, start: Start) -> Sequence[Entry]:
    """The long-run share of each state. With one closed class it is solved only once."""
    if len(kernel.closed_classes) == 1 and start.arithmetic is kernel.arithmetic:
        return kernel.stationary[0]
    return start.arithmetic.long_run(start.chances)


def long_run(kernel: Kernel, start: Any) -> Distribution:
    begin = kernel.start(start)
    shares = long_run_shares(kernel, begin)
    return kernel.answer(Distribution, shares, f"Long run from {begin.name}", begin.arithmetic)


def require_limit(kernel: Kernel, sources: Iterable[int], what: str, fix: str) -> None:
    """Refuse if the chain can get from `sources` into a class with a period."""
    for states in kernel.structure.decomposition(sources)[1]:
        if (period := kernel.structure.period(states)) > 1:
            raise BadValueError(
                f"The chain has no {what}: {kernel.space.describe(states)} has period {period}, "
                f"so the chances can cycle for ever. {fix}"
            )


def limit(kernel: Kernel, start: Any) -> Distribution:
    sources = range(len(kernel)) if start is NOT_GIVEN else kernel.start(start).chances
    require_limit(kernel, sources, "limit", "long_run(start) gives their average over time.")
    if start is not NOT_GIVEN:
        return long_run(kernel, start)
    if len(kernel.closed_classes) > 1:
        raise BadValueError(
            f"{kernel.why_split()}, so it matters where it starts. Use limit(start)."
        )
    return kernel.answer(Distribution, kernel.stationary[0], "Limit from any start")


def return_times(kernel: Kernel) -> ReturnTimes:
    times = [sympy.oo] * len(kernel)
    for states, shares in zip(kernel.closed_classes, kernel.stationary, strict=True):
        for state in states:
            if shares[state] != 0:  # A float may be too small to hold it.
                times[state] = 1 / shares[state]
    return kernel.answer(ReturnTimes, times, "Expected steps to return to each state")
