"""Chains in floats. A small one is a numpy array; only a large one needs scipy's sparse arrays."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from monolab.errors import BadValueError
from monolab.markov.iterative import iterated_stationary, iterated_totals
from monolab.markov.sparse import Sparse, busy_state
from monolab.markov.structure import Structure

Matrix = Any
"""A square numpy array or scipy sparse array of floats."""

DENSE_UP_TO = 2_000

_FACTOR_UP_TO = 1_000  # Past this many states, iterating is quicker than sparse factoring.
_REDUCE_UP_TO = 5_000
_RARE = 1e-9  # Iterating cannot tell so small a chance from none.
# An answer's error is about 1e-16 for each step that the chain lingers.
_SHORT_STAY, _LONGEST_STAY = 1e5, 1e10


def float_matrix(rows: Sequence[Mapping[int, Any]]) -> Matrix:
    """The transition matrix with these rows: dense if it is small, and otherwise sparse."""
    return Sparse.of(rows, np.float64).dense() if len(rows) <= DENSE_UP_TO else scipy_matrix(rows)


def scipy_matrix(rows: Sequence[Mapping[int, Any]]) -> Matrix:
    """The transition matrix with these rows, as a scipy sparse array."""
    from scipy.sparse import csr_array

    cells = Sparse.of(rows, np.float64)
    places = cells.rows.astype(np.int32), cells.columns.astype(np.int32)
    matrix = csr_array((cells.entries, places), shape=(len(rows), len(rows)))
    matrix.eliminate_zeros()
    return matrix


def structure_of(matrix: Matrix) -> Structure:
    """The classes and reachability of a chain in floats."""
    if isinstance(matrix, np.ndarray):
        return _DenseStructure(matrix)
    return _LargeStructure(matrix)


class _DenseStructure(Structure):
    """An irreducible chain is recognised by numpy alone, which spares the loading of networkx."""

    def __init__(self, matrix: np.ndarray) -> None:
        super().__init__([dict.fromkeys(np.flatnonzero(row).tolist(), 1) for row in matrix])
        arrows = matrix != 0
        if _first_state_reaches_all(arrows) and _first_state_reaches_all(arrows.T):
            self.classes = [list(range(len(matrix)))]


def _first_state_reaches_all(arrows: np.ndarray) -> bool:
    newest = seen = np.arange(len(arrows)) == 0
    while newest.any():
        newest = arrows[newest].any(axis=0) & ~seen
        seen = seen | newest
    return bool(seen.all())


class _LargeStructure(Structure):
    """The same answers from scipy, which searches a million arrows in a moment."""

    def __init__(self, matrix: Matrix) -> None:
        self._arrows = (matrix != 0).tocsr()

    @cached_property
    def _class_of(self) -> np.ndarray:
        from scipy.sparse.csgraph import connected_components

        return connected_components(self._arrows, connection="strong")[1]

    @cached_property
    def classes(self) -> list[list[int]]:
        members: dict[int, list[int]] = {}
        for state, number in enumerate(self._class_of.tolist()):
            members.setdefault(number, []).append(state)
        return list(members.values())

    @cached_property
    def closed_classes(self) -> list[list[int]]:
        origins = np.repeat(self._class_of, np.diff(self._arrows.indptr))
        leaky = set(origins[origins != self._class_of[self._arrows.indices]].tolist())
        return [states for states in self.classes if self._class_of[states[0]] not in leaky]

    def reachable(self, sources: Iterable[int], stops: Collection[int] = ()) -> set[int]:
        return set(_depths(self._without(stops), sources))

    def reaching(self, targets: Iterable[int], stops: Collection[int] = ()) -> set[int]:
        return set(_depths(self._without(stops).T.tocsr(), targets))

    def _without(self, stops: Collection[int]) -> Matrix:
        if not stops:
            return self._arrows
        goes_on = np.isin(np.arange(self._arrows.shape[0]), list(stops), invert=True)
        return (self._arrows.multiply(goes_on[:, None]) != 0).tocsr()

    def _levels(self, states: Sequence[int]) -> tuple[dict[int, int], Iterable[tuple[int, int]]]:
        sources, targets = self._arrows[states].nonzero()
        arrows = ((states[i], int(j)) for i, j in zip(sources, targets, strict=True))
        return _depths(self._arrows, states[:1]), arrows


def _depths(arrows: Matrix, sources: Iterable[int]) -> dict[int, int]:
    """The fewest steps from `sources` to each state that they can reach."""
    from scipy.sparse.csgraph import dijkstra

    if not (origins := list(sources)):
        return {}
    depths = dijkstra(arrows, indices=origins, unweighted=True, min_only=True)
    reached = np.flatnonzero(np.isfinite(depths))
    return dict(zip(reached.tolist(), depths[reached].astype(np.int64).tolist(), strict=True))


def long_run_floats(
    matrix: Matrix, start: np.ndarray, structure: Structure | None = None
) -> np.ndarray:
    """The long-run share of each state, from the distribution `start`."""
    sources = np.flatnonzero(start).tolist()
    transient, classes = (structure or structure_of(matrix)).decomposition(sources)
    arrivals = np.ones(len(start), np.float64)
    if len(classes) > 1:
        arrivals = np.array(start, np.float64)
        if transient:
            visits = totals_floats(matrix, transient, arrivals[transient], transposed=True)
            arrivals += visits @ matrix[transient]
    shares = np.zeros(len(start), np.float64)
    for states in classes:
        stationary = _stationary(matrix[states][:, states]) if len(states) > 1 else 1
        shares[states] = arrivals[states].sum() * stationary
    shares = shares.clip(min=0)
    return shares / shares.sum()


def _stationary(matrix: Matrix) -> np.ndarray:
    size = matrix.shape[0]
    if _suits_iterating(matrix):
        found = iterated_stationary(_sparse(matrix.T), size)
        if found is not None:
            return found
    home = busy_state(matrix.T, size)
    others = [state for state in range(size) if state != home]
    inflow = _dense(matrix[[home]])[0, others]
    shares = np.insert(totals_floats(matrix, others, inflow, transposed=True), home, 1)
    return shares / shares.sum()


def totals_floats(
    matrix: Matrix, states: Sequence[int], rhs: np.ndarray, transposed: bool = False
) -> np.ndarray:
    """The solution of x = Q x + b, where Q is the chain among `states`, or its transpose."""
    leaving, outside = matrix[states], np.ones(matrix.shape[0], np.float64)
    outside[states] = 0
    among, exits = leaving[:, states], leaving @ outside
    reducible = len(states) <= _REDUCE_UP_TO
    if reducible and _has_rare_step(leaving):
        return _by_state_reduction(_dense(among), exits, rhs, transposed)
    try:
        longest = _SHORT_STAY if reducible else _LONGEST_STAY
        return solve_floats(among.T if transposed else among, rhs, longest)
    except BadValueError:
        if not reducible:
            raise
    return _by_state_reduction(_dense(among), exits, rhs, transposed)


def solve_floats(matrix: Matrix, rhs: np.ndarray, longest: float = _LONGEST_STAY) -> np.ndarray:
    """The solution of x = Q x + b, where Q is a chain among states that it soon leaves."""
    iterate = rhs.ndim == 1 and _suits_iterating(matrix)
    if iterate and (found := iterated_totals(_sparse(matrix), rhs)) is not None:
        return found
    columns = np.column_stack([np.ones(len(rhs), np.float64), rhs])
    try:
        if isinstance(matrix, np.ndarray):
            solved = np.linalg.solve(np.eye(len(rhs), dtype=np.float64) - matrix, columns)
        else:
            from scipy.sparse import csc_array, eye_array
            from scipy.sparse.linalg import splu

            solved = splu(csc_array(eye_array(len(rhs)) - matrix)).solve(columns)
    except (RuntimeError, np.linalg.LinAlgError):  # The matrix is singular in floats.
        raise _beyond_floats() from None
    if not np.abs(solved[:, 0]).max() < longest:
        raise _beyond_floats()
    return solved[:, 1:].reshape(rhs.shape)


def _by_state_reduction(
    among: np.ndarray, exits: np.ndarray, rhs: np.ndarray, transposed: bool
) -> np.ndarray:
    """Elimination with no subtraction, which stays accurate however hard the states are to leave.

    A pivot is not 1 less the chance of staying, but the sum of the chances of leaving (Grassmann,
    Taksar and Heyman, Operations Research 33, 1985). `among` and `exits` are overwritten.
    """
    size, answer = len(exits), np.array(rhs, np.float64)
    pivots = np.zeros(size, np.float64)
    with np.errstate(all="ignore"):
        for n in range(size):
            later = slice(n + 1, size)
            pivots[n] = exits[n] + among[n, later].sum()
            sources = n + 1 + np.flatnonzero(among[later, n])
            through = among[sources, n] / pivots[n]
            among[sources, later] += np.outer(through, among[n, later])
            exits[sources] += through * exits[n]
        factors = among.T if transposed else among
        for n in range(size):
            answer[n] = (answer[n] + factors[n, :n] @ answer[:n]) / pivots[n]
        for n in reversed(range(size)):
            answer[n] += factors[n, n + 1 :] @ answer[n + 1 :] / pivots[n]
    if not np.isfinite(answer).all():
        raise _beyond_floats()
    return answer


def _suits_iterating(matrix: Matrix) -> bool:
    if matrix.shape[0] <= _FACTOR_UP_TO:
        return False
    if isinstance(matrix, np.ndarray) and 20 * np.count_nonzero(matrix) > matrix.size:
        return False
    return matrix.shape[0] > _REDUCE_UP_TO or not _has_rare_step(matrix)


def _has_rare_step(matrix: Matrix) -> bool:
    chances = matrix if isinstance(matrix, np.ndarray) else matrix.data
    return bool(((chances > 0) & (chances < _RARE)).any())


def _sparse(matrix: Matrix) -> Matrix:
    """The matrix in the form that multiplies a vector most quickly."""
    if not isinstance(matrix, np.ndarray):
        return matrix.tocsr()
    rows, columns = matrix.nonzero()
    return Sparse(rows, columns, matrix[rows, columns], len(matrix))


def _dense(matrix: Matrix) -> np.ndarray:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def _beyond_floats() -> BadValueError:
    return BadValueError(
        "Some states of this chain are so hard to leave that floats would give a wrong answer. "
        "Use exact fractions."
    )
