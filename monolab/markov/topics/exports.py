"""A chain in the forms that other libraries take, and with values for its symbols."""

from collections.abc import Hashable, Mapping
from typing import Any

import networkx as nx
import numpy as np
import sympy

from monolab._checks import shown
from monolab._display import listed
from monolab.errors import BadValueError, TooLargeError
from monolab.markov.entries import as_entry, as_result, is_formula
from monolab.markov.floats import scipy_matrix
from monolab.markov.kernel import Kernel
from monolab.markov.notation import latex_table
from monolab.markov.reading import read_chain
from monolab.markov.sparse import Sparse
from monolab.markov.state_matrix import labelled_frame

MAX_SYMPY_MATRIX = 2_000
MAX_ARRAY = 5_000
MAX_LATEX = 200


def _check_rows(kernel: Kernel, most: int, what: str) -> None:
    if len(kernel) > most:
        raise TooLargeError(
            f"{what} may have {most:,} rows, and this chain has {len(kernel):,} states. Use "
            "chain.to_scipy() or chain.graph instead."
        )


def to_sympy(kernel: Kernel) -> sympy.Matrix:
    _check_rows(kernel, MAX_SYMPY_MATRIX, "A matrix")
    matrix = sympy.zeros(len(kernel))
    for i, j, chance in kernel.arrows():
        matrix[i, j] = chance
    return matrix


def to_numpy(kernel: Kernel) -> np.ndarray:
    _check_rows(kernel, MAX_ARRAY, "An array")
    kernel.require_numbers("An array of floats")
    return Sparse.of(kernel.rows, np.float64).dense()


def to_scipy(kernel: Kernel) -> Any:
    kernel.require_numbers("An array of floats")
    return scipy_matrix(kernel.rows)


def to_pandas(kernel: Kernel) -> Any:
    return labelled_frame(to_numpy(kernel), kernel.space)


def to_latex(kernel: Kernel) -> str:
    _check_rows(kernel, MAX_LATEX, "A table in LaTeX")
    names = kernel.space.names()
    cells = [[as_result(row.get(j, 0)) for j in range(len(kernel))] for row in kernel.rows]
    return latex_table(names, names, cells)


def to_graph(kernel: Kernel) -> nx.DiGraph:
    if kernel.space.is_label(None):
        raise BadValueError("networkx has no node called None. Give that state another label.")
    graph, labels = nx.DiGraph(), kernel.space.labels
    graph.add_nodes_from((label, {}) for label in labels)
    graph.add_edges_from(
        (labels[i], labels[j], {"probability": x, "weight": x if is_formula(x) else float(x)})
        for i, j, x in kernel.arrows()
    )
    return nx.freeze(graph)


def substituted(kernel: Kernel, symbol: Any, value: Any) -> Kernel:
    """The chain with values for some of its symbols, checked afresh."""
    values = {}
    for key, given in symbol.items() if isinstance(symbol, Mapping) else [(symbol, value)]:
        if not isinstance(key, sympy.Symbol) or key not in kernel.symbols:
            known = listed(sorted(map(str, kernel.symbols))) or "none"
            raise BadValueError(f"{shown(key)} is not a sympy symbol of this chain ({known}).")
        if (number := as_entry(given)) is None:
            raise BadValueError(f'Give {key} a value such as 0.5 or "1/3", not {shown(given)}.')
        values[key] = as_result(number)
    formulas = {x for *_, x in kernel.arrows() if is_formula(x)}
    filled, labels = {x: x.xreplace(values) for x in formulas}, kernel.space.labels
    table: dict[Hashable, dict] = {label: {} for label in labels}
    for i, j, chance in kernel.arrows():
        table[labels[i]][labels[j]] = filled.get(chance, chance)
    _, rows = read_chain(table, exact=kernel.arithmetic.is_exact)
    said = tuple(f"Here {key} = {number}." for key, number in values.items() if kernel.notes)
    return Kernel(kernel.space, rows, (*kernel.notes, *said))
