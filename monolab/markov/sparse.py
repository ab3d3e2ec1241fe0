"""Sparse matrices on numpy alone, so that exact answers never wait for scipy or lack it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

Operator = Callable[[np.ndarray], np.ndarray]

_INVERT_UP_TO = 200  # Below this many unknowns, a dense inverse is quickest.


class Sparse:
    """A matrix as its entries and their places. They may be floats, integers or any objects."""

    def __init__(
        self, rows: np.ndarray, columns: np.ndarray, entries: np.ndarray, height: int
    ) -> None:
        order = np.argsort(rows, kind="stable")
        self.rows, self.columns, self.entries = rows[order], columns[order], entries[order]
        self.height = height
        self._filled, self._starts = np.unique(self.rows, return_index=True)

    @classmethod
    def of(cls, rows: Sequence[Mapping[int, Any]], dtype: type) -> "Sparse":
        """The square matrix with these rows."""
        sources = np.repeat(np.arange(len(rows), dtype=np.intp), list(map(len, rows)))
        columns = np.fromiter(chain.from_iterable(rows), np.intp)
        entries: np.ndarray = np.fromiter(chain.from_iterable(r.values() for r in rows), dtype)
        return cls(sources, columns, entries, len(rows))

    def with_entries(self, entries: np.ndarray) -> "Sparse":
        return Sparse(self.rows, self.columns, entries, self.height)

    def transposed(self) -> "Sparse":
        return Sparse(self.columns, self.rows, self.entries, self.height)

    def dense(self) -> np.ndarray:
        square = np.zeros((self.height, self.height), self.entries.dtype)
        square[self.rows, self.columns] = self.entries
        return square

    def __matmul__(self, vector: np.ndarray) -> np.ndarray:
        product = np.zeros(self.height, vector.dtype)
        if len(self.entries):
            terms = self.entries * vector[self.columns]
            product[self._filled] = np.add.reduceat(terms, self._starts)
        return product


def rough_inverse(matrix: Sparse) -> Operator:
    """A function that solves A x = b in floats.

    Unknowns that share no equation are eliminated all at once, which leaves a smaller system, the
    Schur complement. When that stops paying, what is left is inverted as a dense matrix.
    """
    size, rows, columns, entries = matrix.height, matrix.rows, matrix.columns, matrix.entries
    diagonal = np.bincount(rows, np.where(rows == columns, entries, 0), size)
    is_pivot = np.zeros(size, np.bool_)
    if size > _INVERT_UP_TO and 20 * len(entries) < size**2:
        is_pivot = _independent_pivots(matrix, diagonal)
    pivots, rest = np.flatnonzero(is_pivot), np.flatnonzero(~is_pivot)
    if 40 * len(pivots) < size:
        return np.linalg.inv(matrix.dense()).__matmul__
    place = np.zeros(size, np.intp)
    place[pivots], place[rest] = np.arange(len(pivots)), np.arange(len(rest))

    def block(chosen: np.ndarray, values: np.ndarray, height: int) -> Sparse:
        return Sparse(place[rows[chosen]], place[columns[chosen]], values[chosen], height)

    in_row, in_column = is_pivot[rows], is_pivot[columns]
    upper = block(in_row & ~in_column, entries, len(pivots))
    multipliers = entries / np.where(in_column, diagonal[columns], 1)
    lower = block(in_column & ~in_row, multipliers, len(rest))
    inner = rough_inverse(
        _less_product(block(~in_row & ~in_column, entries, len(rest)), lower, upper)
    )

    def solve(rhs: np.ndarray) -> np.ndarray:
        answer = np.empty(size, np.float64)
        answer[rest] = inner(rhs[rest] - lower @ rhs[pivots])
        answer[pivots] = (rhs[pivots] - upper @ answer[rest]) / diagonal[pivots]
        return answer

    return solve


def _independent_pivots(matrix: Sparse, diagonal: np.ndarray) -> np.ndarray:
    """Sound pivots of which no two share an entry, chosen greedily from those that fill least."""
    size, both_ways = matrix.height, (matrix, matrix.transposed())
    starts = [np.searchsorted(way.rows, np.arange(size + 1)) for way in both_ways]
    column_sums = np.bincount(matrix.columns, np.abs(matrix.entries), size)
    is_free, is_pivot = np.abs(diagonal) > column_sums / 100, np.zeros(size, np.bool_)
    for n in np.argsort(np.diff(starts[0]) * np.diff(starts[1]), kind="stable").tolist():
        if is_free[n]:
            is_pivot[n] = True
            for way, start in zip(both_ways, starts, strict=True):
                is_free[way.columns[start[n] : start[n + 1]]] = False
    return is_pivot


def _less_product(square: Sparse, left: Sparse, right: Sparse) -> Sparse:
    """square − left × right."""
    size, starts = square.height, np.searchsorted(right.rows, np.arange(right.height + 1))
    counts = np.diff(starts)[left.columns]
    # Each entry of `left` meets every entry in one row of `right`.
    lefts = np.repeat(np.arange(len(counts)), counts)
    rights = np.arange(len(lefts)) + (starts[left.columns] - np.cumsum(counts) + counts)[lefts]
    cells = np.append(
        square.rows * size + square.columns, left.rows[lefts] * size + right.columns[rights]
    )
    terms = np.append(square.entries, -left.entries[lefts] * right.entries[rights])
    if size**2 < 10 * len(cells):  # Adding up in a dense table is quicker than sorting.
        sums = np.bincount(cells, terms)
        cells = np.flatnonzero(sums)
        sums = sums[cells]
    else:
        cells, which = np.unique(cells, return_inverse=True)
        sums = np.bincount(which, terms)
    return Sparse(*np.divmod(cells, max(size, 1)), sums, size)


def busy_state(forward: Any, size: int) -> int:
    """A state that is visited often. Counting from a rare one would strain the floats."""
    shares = np.ones(size, np.float64)
    for _ in range(min(size // 4, 200)):
        shares = (shares + forward @ shares) / 2
    return int(shares.argmax())
