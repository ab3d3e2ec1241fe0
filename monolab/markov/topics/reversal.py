"""A chain run backwards, and whether that makes any difference."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from monolab.errors import BadValueError, TooLargeError
from monolab.markov.arithmetic import USE_FLOATS, Exact, Walk
from monolab.markov.entries import Entry, Vector, are_equal, as_entry, tidy
from monolab.markov.kernel import Kernel
from monolab.markov.sparse import Sparse
from monolab.markov.symbolic import Symbolic

_BACKWARDS = "This chain runs backwards in time."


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
    forward, notes = kernel.arithmetic, (*kernel.notes, _BACKWARDS)
    if _BACKWARDS in kernel.notes:
        notes = tuple(note for note in kernel.notes if note != _BACKWARDS)
    if isinstance(forward, _Reversed):
        return Kernel(kernel.space, rows, notes)
    exact = _Reversed(rows, forward, weights) if isinstance(forward, Exact) else None
    return Kernel(kernel.space, rows, notes, exact)


class _Reversed(Exact):
    """The sums of a reversed chain, done on the forward one, whose fractions are far shorter.

    Its matrix is D⁻¹ Pᵀ D, where the diagonal matrix D holds the stationary shares.
    """

    def __init__(self, rows: Sequence[Vector], forward: Exact, shares: Sequence[Entry]) -> None:
        super().__init__(rows)
        self._forward, self._shares = forward, shares

    def check_steps(self, count: int) -> None:
        self._forward.check_steps(count)
        if count * sum(map(len, self.rows)) * (count + self._forward.digits) > 2e8:
            raise TooLargeError(f"{count:,} exact steps would take too long. {USE_FLOATS}.")

    def walk(self, start: Vector, backward: bool = False) -> Walk:
        matrix = Sparse.of(self.rows, object)
        matrix = matrix.with_entries(self.array(matrix.entries.tolist()))
        shares = self.array([start.get(state, 0) for state in range(len(self.rows))])

        def entries(values: Sequence[Any], _: int) -> list[Entry]:
            return [Fraction(int(x.numerator), int(x.denominator)) for x in values]

        return Walk(matrix if backward else matrix.transposed(), shares, entries)

    def long_run(self, start: Vector) -> Sequence[Entry]:
        return self._forward.long_run(start)

    def totals(
        self, states: Sequence[int], gains: Sequence[Entry], transposed: bool = False
    ) -> Sequence[Entry]:
        scales = [1 / Fraction(self._shares[n]) if transposed else self._shares[n] for n in states]
        scaled = [gain * scale for gain, scale in zip(gains, scales, strict=True)]
        totals = self._forward.totals(states, scaled, not transposed)
        return [total / scale for total, scale in zip(totals, scales, strict=True)]

    def inverse(self, states: Sequence[int]) -> np.ndarray:
        shares = self.array([self._shares[state] for state in states])
        return self._forward.inverse(states).T * shares / shares[:, None]
