"""The many ways to write a chain, each turned into a dict of rows that is yet to be checked."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from monolab._checks import fold, shown
from monolab.errors import BadValueError, TooLargeError
from monolab.markov.entries import Entry, as_entry

Table = Mapping[Hashable, Any]

MAX_STATES = 5_000
MAX_ARROWS = 250_000

_EXAMPLE = '{"sun": {"sun": 0.9, "rain": 0.1}, "rain": {"sun": 0.5, "rain": 0.5}}'
_MARGINS = ("all", "total", "totals", "sum")


def as_table(source: Any, labels: Any = None) -> Table:
    """The rows of a nested dict, a matrix, a pandas table or a networkx graph, by label."""
    if hasattr(source, "is_multigraph"):
        table = _from_graph(source)
    elif hasattr(source, "columns") and hasattr(source, "index"):
        table = _from_frame(source)
    elif isinstance(source, Mapping):
        table = source
    else:
        table, labels = _from_matrix(source, labels), None
    if labels is not None:
        raise BadValueError("labels is only for a matrix. These states have their names already.")
    if not table:
        raise BadValueError(f"A chain needs at least one state, as in {_EXAMPLE}.")
    check_size(len(table), sum(len(row) for row in table.values() if isinstance(row, Mapping)))
    return table


def check_size(states: int, arrows: int = 0) -> None:
    for count, most, what in (states, MAX_STATES, "states"), (arrows, MAX_ARROWS, "transitions"):
        if count > most:
            raise TooLargeError(
                f"A chain may have {most:,} {what}, and this has {count:,}. Merge similar states."
            )


def distinct(labels: Iterable[Any]) -> list[Hashable]:
    seen: dict[Hashable, None] = {}
    for label in labels:
        try:
            repeated = label in seen
        except TypeError:
            raise BadValueError(
                f"{shown(label)} cannot label a state. Use text, a number or a tuple."
            ) from None
        if repeated:
            raise BadValueError(f"Two states have the label {shown(label)}. Rename one.")
        seen[label] = None
    return list(seen)


def is_list(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _from_matrix(matrix: Any, labels: Any) -> Table:
    is_sparse = hasattr(matrix, "toarray") and hasattr(matrix, "nnz")
    if is_sparse or isinstance(matrix, sympy.MatrixBase):
        check_size(max(matrix.shape))
        matrix = matrix.toarray() if is_sparse else matrix.tolist()
    if isinstance(matrix, np.matrix):
        matrix = np.asarray(matrix)
    if not is_list(matrix):
        raise BadValueError(
            f"A chain is made from a dict such as {_EXAMPLE}, a square matrix or a networkx "
            f"graph, not {shown(matrix)}."
        )
    size = len(matrix)
    check_size(size)
    if labels is None:
        labels = range(size)
    if isinstance(labels, set | frozenset) or not isinstance(labels, Collection):
        raise BadValueError(f"labels must be a list, in the rows' order, not {shown(labels)}.")
    if len(labels) != size:
        raise BadValueError(f"There are {len(labels):,} labels for {size:,} rows. Give one each.")
    names = distinct(labels.tolist() if isinstance(labels, np.ndarray) else labels)
    table, arrows = {}, 0
    for name, row in zip(names, matrix, strict=True):
        if not is_list(row) or len(row) != size:
            raise BadValueError(
                f"The matrix must be square, so row {shown(name)} must be a list of {size:,} "
                f"chances, not {shown(row)}."
            )
        table[name] = _from_row(row, names)
        arrows += len(table[name])
        check_size(size, arrows)
    return table


def _from_frame(frame: Any) -> Table:
    """The labels may be on both sides, on one side only, or in a first column as in a CSV file."""
    height, width = frame.shape
    check_size(max(height, width - 1))
    if width == height + 1 and _is_numbered(frame.index):
        first = frame.iloc[:, 0]
        names = set(map(str, frame.columns[1:]))
        if set(map(str, first)) == names or _is_numbered(first):
            frame = frame.iloc[:, 1:].set_axis(first.tolist())
    rows, columns = distinct(frame.index), distinct(frame.columns)
    by_text = {str(label): label for label in rows}
    if not set(columns) <= set(rows):
        if len(by_text) == len(rows) and set(map(str, columns)) <= set(by_text):
            columns = [by_text[str(label)] for label in columns]  # A CSV file's header is text.
        elif len(rows) == len(columns) and _is_numbered(rows):
            rows = columns
        elif len(rows) == len(columns) and _is_numbered(columns):
            columns = rows
        else:
            stray = next(label for label in columns if label not in rows)
            raise BadValueError(
                f"The table has a column {shown(stray)}, but no row of that name. Its rows and "
                "columns must have the same labels."
            )
    cells = frame.to_numpy()
    if len(rows) > 1 and fold(str(rows[-1])) in _MARGINS and _ends_in_totals(cells):
        raise BadValueError(f"Row {shown(rows[-1])} holds totals. Leave out that row and column.")
    table, arrows = {}, 0
    for name, row in zip(rows, cells, strict=True):
        table[name] = _from_row(row, columns)
        arrows += len(table[name])
        check_size(len(rows), arrows)
    return table


def _is_numbered(labels: Iterable[Any]) -> bool:
    """Whether these are the numbers that pandas gives to rows or columns that have no names."""
    return all(str(label) == str(n) for n, label in enumerate(labels))


def _ends_in_totals(cells: np.ndarray) -> bool:
    return cells.dtype.kind in "iuf" and np.allclose(cells[:-1].sum(axis=0), cells[-1])


def _from_row(row: Any, names: Sequence[Hashable]) -> Table:
    if isinstance(row, np.ndarray) and row.ndim == 1 and row.dtype.kind in "iuf":
        return {names[j]: row[j] for j in np.flatnonzero(row).tolist()}
    cells = zip(names, row, strict=True)
    return {to: x for to, x in cells if not (isinstance(x, int | float) and x == 0)}


def _from_graph(graph: Any) -> Table:
    """Edges carry a "probability" or a "weight". With neither, each way out is equally likely.

    An undirected graph's weights are scaled at each node, as is usual for a random walk.
    """
    check_size(len(graph), graph.number_of_edges())
    given = {key for *_, data in graph.edges(data=True) for key in data}
    key = next((key for key in ("probability", "weight") if key in given), None)
    table = {}
    for node in graph:
        row: dict[Hashable, Entry] = {}
        for _, target, data in graph.edges(node, data=True):
            chance: Entry = as_entry(data.get(key)) if key else Fraction(1)
            if chance is None or (isinstance(chance, Fraction) and chance < 0):
                raise BadValueError(
                    f'Row {shown(node)}: the edge to {shown(target)} needs a "{key}" such as 0.25 '
                    f'or "1/4", not {shown(data.get(key))}.'
                )
            first = data[key] if key else chance
            row[target] = as_entry(row[target]) + chance if target in row else first
        if key is None or (key == "weight" and not graph.is_directed()):
            weights: dict[Hashable, Entry] = {to: as_entry(x) for to, x in row.items()}
            total = sum(weights.values()) or 1
            row = {target: weight / total for target, weight in weights.items()}
        table[node] = row
    return table
