"""Where a chain spends its time in the long run. States are 0 to n − 1.

A chain ends up in a closed class, a set of states that it can never leave, and then spends its
time there by that class's stationary distribution. So the long run is those distributions, mixed
by the chance of ending in each class.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import splu

from monolab.errors import BadValueError
from monolab.markov.linear import Rows, WholeRows, cleared, fractions, solve_whole

_Operator = Callable[[np.ndarray], np.ndarray]

_FACTOR_UP_TO = 1000  # Past this many states, iterating is quicker than factoring.
_LEAP = 7
_LONGEST_STAY = 1e10  # An answer's error is about 1e-16 for each step that the chain lingers.


def long_run(rows: Rows, start: Mapping[int, Fraction]) -> list[Fraction]:
    """The exact long-run share of steps spent in each state, from the distribution `start`.

    >>> half = Fraction(1, 2)
    >>> long_run([{1: Fraction(1)}, {0: half, 1: half}], {0: Fraction(1)})
    [Fraction(1, 3), Fraction(2, 3)]
    """
    counts = [cleared(row)[0] for row in rows]
    return fractions(*long_run_whole(counts, cleared(start)[0]))


def long_run_whole(counts: WholeRows, start: Mapping[int, int]) -> tuple[list[int], int]:
    """The same in whole numbers: each row, the start and the answer are shares of their sum."""
    steps = links(counts)
    transient, classes = fates(steps, start)
    arrivals = dict(start) if len(classes) > 1 else {classes[0][0]: 1}
    if len(classes) > 1:
        visits, scale = _balance(counts, transient, start)
        arrivals = {state: count * scale for state, count in start.items()}
        for state, visit in zip(transient, visits, strict=True):
            for target, count in counts[state].items():
                arrivals[target] = arrivals.get(target, 0) + visit * count
    shapes = [_stationary(counts, states, steps) for states in classes]
    sums = [sum(shape.values()) for shape in shapes]
    common = math.lcm(*sums)
    shares = [0] * len(counts)
    for shape, total in zip(shapes, sums, strict=True):
        weight = sum(arrivals.get(state, 0) for state in shape) * (common // total)
        for state, share in shape.items():
            shares[state] = share * weight
    return shares, sum(shares)


def links(rows: Sequence[Mapping[int, Any]]) -> sparse.csr_array:
    """A matrix with a 1 for each step that can happen."""
    targets = [[j for j, chance in row.items() if chance != 0] for row in rows]
    columns = np.array([j for row in targets for j in row], dtype=np.int32)
    starts = np.cumsum([0, *map(len, targets)], dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(len(rows),) * 2)


def reachable(steps: sparse.csr_array, sources: Iterable[int]) -> np.ndarray:
    """For each state, whether some path leads to it from one of `sources`."""
    far = csgraph.dijkstra(steps, indices=list(sources), unweighted=True, min_only=True)
    return np.isfinite(far)


def fates(steps: sparse.csr_array, sources: Iterable[int]) -> tuple[list[int], list[list[int]]]:
    """Of the states that `sources` can reach: the transient ones, and the closed classes."""
    count, class_of = csgraph.connected_components(steps, connection="strong")
    origin = np.repeat(class_of, np.diff(steps.indptr))
    leaks = np.zeros(count, dtype=bool)
    leaks[origin[origin != class_of[steps.indices]]] = True
    transient: list[int] = []
    closed: dict[int, list[int]] = {}
    for state in np.flatnonzero(reachable(steps, sources)).tolist():
        if leaks[class_of[state]]:
            transient.append(state)
        else:
            closed.setdefault(class_of[state], []).append(state)
    return transient, list(closed.values())


def _balance(
    counts: WholeRows, states: Sequence[int], inflow: Mapping[int, int]
) -> tuple[list[int], int]:
    """Expected visits to `states` before leaving them, each divided by the sum of its row."""
    place = {state: n for n, state in enumerate(states)}
    totals = [sum(counts[state].values()) for state in states]
    # Floats need columns of about the same size, so those that are far too small are shifted up.
    least = max(totals, default=0).bit_length() - 16
    shifts = [max(0, least - total.bit_length()) for total in totals]
    equations = [{n: total << shifts[n]} for n, total in enumerate(totals)]
    for state, n in place.items():
        for target, count in counts[state].items():
            if target in place:
                equation = equations[place[target]]
                equation[n] = equation.get(n, 0) - (count << shifts[n])
    visits, scale = solve_whole(equations, [inflow.get(state, 0) for state in states])
    return [visit << shift for visit, shift in zip(visits, shifts, strict=True)], scale


def _stationary(counts: WholeRows, states: list[int], steps: sparse.csr_array) -> dict[int, int]:
    """A closed class's stationary shares: the visits to each state between two visits home."""
    if len(states) == 1:
        return {states[0]: 1}
    totals = {state: sum(counts[state].values()) for state in states}
    chances = [count / totals[state] for state in states for count in counts[state].values()]
    rough = steps[states]
    rough.data = np.array(chances)
    home = states[_busy_state(rough[:, states])]
    others = [state for state in states if state != home]
    visits, scale = _balance(counts, others, counts[home])
    shares = zip([home, *others], [scale, *visits], strict=True)
    return {state: share * totals[state] for state, share in shares}


def _busy_state(matrix: sparse.csr_array) -> int:
    """A state that is visited often. Counting from a rare one would strain the floats."""
    forward, shares = matrix.T, np.ones(matrix.shape[0])
    for _ in range(min(len(shares) // 4, 200)):
        shares = (shares + forward @ shares) / 2
    return int(shares.argmax())


def long_run_floats(matrix: sparse.csr_array, start: np.ndarray) -> np.ndarray:
    """The long-run shares in floats, for chains too large to solve exactly."""
    matrix = sparse.csr_array(matrix, dtype=float, copy=True)
    matrix.eliminate_zeros()
    transient, classes = fates(matrix, np.flatnonzero(start))
    arrivals = np.array(start, dtype=float) if len(classes) > 1 else np.ones(len(start))
    if len(classes) > 1 and transient:
        leaving = matrix[transient]
        arrivals += solve_floats(leaving[:, transient].T, arrivals[transient]) @ leaving
    shares = np.zeros(len(start))
    for states in classes:
        shape = _stationary_floats(matrix[states][:, states]) if len(states) > 1 else 1
        shares[states] = arrivals[states].sum() * shape
    shares = shares.clip(min=0)
    return shares / shares.sum()


def _stationary_floats(matrix: sparse.csr_array) -> np.ndarray:
    size = matrix.shape[0]
    if size > _FACTOR_UP_TO:
        forward, even = matrix.T.tocsr(), np.full(size, 1 / size)
        found = _iterated(lambda x: x - _leap(forward, x) + even * x.sum(), even)
        if found is not None:
            return found
    home = _busy_state(matrix)
    others = np.delete(np.arange(size), home)
    visits = _factored(matrix[others][:, others].T, matrix[[home]].toarray()[0, others])
    shares = np.insert(visits, home, 1)
    return shares / shares.sum()


def solve_floats(matrix: sparse.sparray, rhs: np.ndarray) -> np.ndarray:
    """The solution of x = Q x + b in floats, where Q is the chain among states that it leaves."""
    if len(rhs) > _FACTOR_UP_TO:
        gain, per_leap = rhs, np.zeros(len(rhs))
        for weight in [1] * _LEAP + [0.5]:
            gain, per_leap = matrix @ gain, per_leap + weight * gain
        found = _iterated(lambda x: x - _leap(matrix, x), per_leap)
        if found is not None:
            return found
    return _factored(matrix, rhs)


def _leap(matrix: sparse.sparray, vector: np.ndarray) -> np.ndarray:
    """Several steps and a half. Leaps mix faster than steps, and the half undoes any period."""
    for _ in range(_LEAP):
        vector = matrix @ vector
    return (vector + matrix @ vector) / 2


def _factored(matrix: sparse.sparray, rhs: np.ndarray) -> np.ndarray:
    with suppress(RuntimeError):  # The matrix is singular in floats.
        factors = splu(sparse.csc_array(sparse.eye_array(len(rhs)) - matrix))
        if np.abs(factors.solve(np.ones(len(rhs)))).max() < _LONGEST_STAY:
            return factors.solve(rhs)
    raise BadValueError(
        "Some states of this chain are so hard to leave that floats would give a wrong answer. "
        "Use exact fractions."
    )


def _iterated(times: _Operator, rhs: np.ndarray) -> np.ndarray | None:
    """The x with times(x) = rhs, or None if iterating does not get within rounding error."""
    answer, rng = np.zeros(len(rhs)), np.random.default_rng(0)
    with np.errstate(all="ignore"):
        for _ in range(6):
            remainder = rhs - times(answer)
            enough = min(2e-15 * np.abs(answer).sum(), 1e-6 * np.abs(rhs).sum())
            if np.abs(remainder).sum() <= enough:
                return answer
            answer += _bicgstab(times, remainder, rng.standard_normal(len(rhs)), enough / 4)
    return None


def _bicgstab(
    times: _Operator, remainder: np.ndarray, shadow: np.ndarray, enough: float
) -> np.ndarray:
    """The best answer that van der Vorst's BiCGSTAB finds in one run.

    scipy's version does not suit chains. Its shadow vector is the right-hand side, on which it
    breaks down here, and its threaded dot products all but stop when the cores are shared.
    """

    def dot(a: np.ndarray, b: np.ndarray) -> float:
        return np.einsum("i,i", a, b)

    best = answer = np.zeros(len(remainder))
    least = np.abs(remainder).sum()
    enough, direction, rho = max(enough, 1e-9 * least), remainder, dot(shadow, remainder)
    for _ in range(400):
        moved = times(direction)
        alpha = rho / dot(shadow, moved)
        halfway = remainder - alpha * moved
        turned = times(halfway)
        omega = dot(turned, halfway) / (dot(turned, turned) or 1)
        answer = answer + alpha * direction + omega * halfway
        remainder = halfway - omega * turned
        if (size := np.abs(remainder).sum()) < least:
            best, least = answer, size
        if not enough < size < math.inf:
            break
        before, rho = rho, dot(shadow, remainder)
        direction = remainder + rho / before * alpha / omega * (direction - omega * moved)
    return best
