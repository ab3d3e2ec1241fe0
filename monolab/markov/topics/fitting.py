"""A chain fitted to observed runs, by counting: the estimate of greatest likelihood."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from monolab._checks import shown
from monolab._display import counted
from monolab.errors import BadValueError
from monolab.markov.entries import Vector, as_entry
from monolab.markov.kernel import Kernel
from monolab.markov.states import StateSpace
from monolab.markov.tables import check_size, distinct


def fit(data: Any, states: Any, smoothing: Any, absorbing: Any) -> Kernel:
    """Each chance is the share of the steps out of a state that went that way."""
    extra = as_entry(smoothing)
    if not isinstance(extra, Fraction) or extra < 0:
        raise BadValueError(f"smoothing must be a number, 0 or more, not {shown(smoothing)}.")
    named = None if states is None else distinct(_in_order("states", states))
    runs = _runs(data, named or ())
    try:
        seen = list(dict.fromkeys(label for run in runs for label in run))
    except TypeError:
        raise BadValueError(
            "Give one run as a list of states, or several as a list of lists. A state is text, a "
            "number or a tuple."
        ) from None
    space = StateSpace(seen if named is None else named)
    size = len(space)
    check_size(size, size**2 if extra else 0)
    numbers = {label: space.one(label) for label in seen}
    steps = Counter(step for run in runs for step in pairwise(map(numbers.__getitem__, run)))
    if not steps:
        raise BadValueError("The data hold no step. A run needs at least two states.")
    check_size(size, len(steps))
    counts: list[dict[int, Fraction]] = [{} for _ in range(size)]
    for (source, target), count in sorted(steps.items()):
        counts[source][target] = Fraction(count)
    ends = space.several(absorbing)
    rows = [_row(space, n, row, extra, n in ends) for n, row in enumerate(counts)]
    note = f"Its chances are estimates, from {counted(steps.total(), 'observed step')}"
    smoothed = f", with {extra} added to every count" if extra else ""
    return Kernel(space, rows, (f"{note}{smoothed}.",))


def _row(
    space: StateSpace, state: int, counts: Vector, extra: Fraction, is_absorbing: bool
) -> Vector:
    label = shown(space.labels[state])
    if is_absorbing:
        if set(counts) - {state}:
            raise BadValueError(f"{label} cannot be absorbing: the data have a step out of it.")
        return {state: Fraction(1)}
    if extra:
        counts = {target: counts.get(target, 0) + extra for target in range(len(space))}
    if not counts:
        raise BadValueError(
            f"The data never leave {label}, so its row cannot be estimated. If runs end there, "
            f"add absorbing=[{label}]. Or add smoothing=1, which counts every step once more."
        )
    total = sum(counts.values())
    return {target: count / total for target, count in counts.items()}


def _runs(data: Any, states: Sequence[Hashable]) -> list[list[Hashable]]:
    """The runs in the data. A blank ends one, so that no step is counted across the gap."""
    items = _in_order("The data", data)
    if isinstance(data, str):  # Each character is a state, even a space.
        return [items]
    rows = items if items and all(_is_run(item) for item in items) else [items]
    return [
        list(run)
        for row in rows
        for is_blank, run in groupby(_in_order("A run", row), partial(_is_blank, states=states))
        if not is_blank
    ]


def _is_run(item: object) -> bool:
    return isinstance(item, list | range) or getattr(item, "ndim", 0) == 1


def _in_order(name: str, values: Any) -> list[Any]:
    if hasattr(values, "columns"):
        raise BadValueError(
            f'{name} must be one column, as in table["weather"], or a list of runs, as in '
            "table.to_numpy() for a run in each row."
        )
    if not isinstance(values, Iterable) or isinstance(values, set | frozenset | Mapping):
        raise BadValueError(f"{name} must be a list of states, in order, not {shown(values)}.")
    return [value.item() if isinstance(value, np.generic) else value for value in values]


def _is_blank(label: object, states: Sequence[Hashable]) -> bool:
    """Whether this is how Python, numpy, pandas or a CSV file marks a missing value."""
    if not isinstance(label, str):
        return label is None or str(label) in ("nan", "NaN", "<NA>", "NaT")
    if label.isspace() and label not in states:
        raise BadValueError(
            f"The data have {label!r}, which may be a state or a blank. If it is a state, list it "
            "in states=. If it is a blank, strip the spaces from each cell."
        )
    return label in ("", "nan") and label not in states  # An array of text holds NaN as "nan".
