"""A sparse matrix that multiplies thousands of vectors at once, with numpy alone."""

from collections.abc import Mapping

import numpy as np

from monolab.odds.model.amounts import Term

_WIDE = 800
"""With this many vectors, an array operation takes longer to do than to call."""


class SparseRows:
    """A matrix whose entries are floats, or Python's whole numbers if `dtype` is `object`.

    A product with a few vectors makes few calls: one for each layer, where layer n has the nth
    entry of each row that is so long. One with many stays in the cache: it goes a row at a time.
    """

    def __init__(self, entries: Mapping[tuple[int, int], Term], height: int, dtype: type) -> None:
        rows: list[list[tuple[int, Term]]] = [[] for _ in range(height)]
        self._columns_by_entry: list[dict[Term, list[int]]] = [{} for _ in range(height)]
        for (row, column), entry in entries.items():
            rows[row].append((column, entry))
            self._columns_by_entry[row].setdefault(entry, []).append(column)
        longest_first = sorted(range(height), key=lambda row: -len(rows[row]))
        self._order = np.argsort(longest_first)
        self._layers: list[tuple[np.ndarray, np.ndarray]] = []
        for n in range(max(map(len, rows))):
            columns, values = zip(
                *(rows[r][n] for r in longest_first if n < len(rows[r])), strict=True
            )
            self._layers.append((np.array(columns, np.intp), np.array(values, dtype)[:, None]))

    def __matmul__(self, vectors: np.ndarray) -> np.ndarray:
        vectors = np.ascontiguousarray(vectors)
        return self._by_rows(vectors) if vectors.shape[1] >= _WIDE else self._by_layers(vectors)

    def _by_rows(self, vectors: np.ndarray) -> np.ndarray:
        product = np.empty((len(self._order), vectors.shape[1]), vectors.dtype)
        parts, spare = list(vectors), np.empty(vectors.shape[1], vectors.dtype)
        for total, columns_by_entry in zip(product, self._columns_by_entry, strict=True):
            total.fill(0)
            for entry, (first, *others) in columns_by_entry.items():
                terms = parts[first]
                for column in others:
                    terms = np.add(terms, parts[column], spare)
                total += terms if entry == 1 else np.multiply(terms, entry, spare)
        return product

    def _by_layers(self, vectors: np.ndarray) -> np.ndarray:
        product = np.zeros((len(self._order), vectors.shape[1]), vectors.dtype)
        for columns, values in self._layers:
            terms = vectors[columns]
            terms *= values
            product[: len(columns)] += terms
        return product[self._order]
