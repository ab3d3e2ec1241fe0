"""A sparse matrix that multiplies thousands of vectors at once, with numpy alone."""

from collections.abc import Mapping

import numpy as np

from monolab.odds.model.amounts import Term


class SparseRows:
    """A matrix in jagged diagonal form: layer n has the nth entry of each row that is so long.

    A product takes one array operation for each layer. Entries are floats, or Python's whole
    numbers if `dtype` is `object`.
    """

    def __init__(self, entries: Mapping[tuple[int, int], Term], height: int, dtype: type) -> None:
        rows: list[list[tuple[int, Term]]] = [[] for _ in range(height)]
        for (row, column), entry in entries.items():
            rows[row].append((column, entry))
        longest_first = sorted(range(height), key=lambda row: -len(rows[row]))
        self._order = np.argsort(longest_first)
        self._layers: list[tuple[np.ndarray, np.ndarray]] = []
        for n in range(max(map(len, rows))):
            columns, values = zip(
                *(rows[r][n] for r in longest_first if n < len(rows[r])), strict=True
            )
            self._layers.append((np.array(columns, np.intp), np.array(values, dtype)[:, None]))

    def __matmul__(self, vectors: np.ndarray) -> np.ndarray:
        product = np.zeros((len(self._order), vectors.shape[1]), vectors.dtype)
        for columns, values in self._layers:
            terms = vectors[columns]
            terms *= values
            product[: len(columns)] += terms
        return product[self._order]
