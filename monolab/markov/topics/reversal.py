"""A chain run backwards, and whether that makes any difference."""

from fractions import Fraction

from monolab.errors import BadValueError
from monolab.markov.entries import Entry, are_equal, as_entry, tidy
from monolab.markov.kernel import Kernel
from monolab.markov.symbolic import Symbolic


def _weights(kernel: Kernel) -> list[Entry]:
    """Each state's stationary share within its own closed class."""
    weights = [0] * len(kernel)
    for states, shares in zip(kernel.closed_classes, kernel.stationary, strict=True):
        for state in states:
            weights[state] = shares[state]
    return weights


def is_reversible(kernel: Kernel) -> bool:
    """Whether detailed balance holds: as much flows from i to j as from j to i.

    No stationary distribution is needed. Balance along a tree of arrows fixes the ratio of any
    two shares, and the other arrows must agree.
    """
    rows = [{j: x for j, x in row.items() if x != 0} for row in kernel.rows]
    if any(i not in rows[j] for i, row in enumerate(rows) for j in row):
        return False
    if not kernel.arithmetic.is_exact:  # As fractions, the ratios cannot overflow.
        rows = [{j: Fraction(x) for j, x in row.items()} for row in rows]
    for first, *_ in kernel.closed_classes:
        weights, found = {first: Fraction(1)}, [first]
        for i in found:  # The list grows as states turn up.
            for j, chance in rows[i].items():
                balanced = tidy(weights[i] * chance / rows[j][i])
                if j not in weights:
                    weights[j] = balanced
                    found.append(j)
                    continue
                ratio = balanced / weights[j]
                if not are_equal(ratio if kernel.arithmetic.is_exact else float(ratio), 1):
                    return False
    return True


def reversed_kernel(kernel: Kernel) -> Kernel:
    """The chain whose step from j to i has the chance πᵢ Pᵢⱼ / πⱼ."""
    if kernel.transient:
        raise BadValueError(
            f"The chain cannot be reversed: it leaves {kernel.space.describe(kernel.transient)} "
            "for good, so the long run says nothing of how it gets there. Make a chain of one of "
            "the closed_classes, as in Chain({state: chain[state] for state in states})."
        )
    weights = _weights(kernel)
    if any(weight == 0 for weight in weights):
        raise BadValueError("Some states are too rare for floats. Use exact fractions.")
    rows: list[dict[int, Entry]] = [{} for _ in weights]
    for i, row in enumerate(kernel.rows):
        for j, chance in row.items():
            if chance != 0:
                rows[j][i] = weights[i] * chance / weights[j]
    if isinstance(kernel.arithmetic, Symbolic):
        rows = [{i: as_entry(tidy(x)) for i, x in row.items()} for row in rows]
    notes = (*kernel.notes, "This chain runs backwards in time.")
    return Kernel(kernel.space, rows, notes, kernel.stationary)
