"""Large float chains, solved by iteration, which needs only products with a sparse matrix."""

import math
from typing import Any

import numpy as np

from monolab.markov.sparse import Operator

_LEAP = 7


def iterated_stationary(forward: Any, size: int) -> np.ndarray | None:
    """The stationary distribution of an irreducible chain, or None if iterating fails.

    `forward` is the transpose of its matrix.
    """
    even = np.full(size, 1 / size, np.float64)
    return _iterated(lambda x: x - _leap(forward, x) + even * x.sum(), even)


def iterated_totals(matrix: Any, rhs: np.ndarray) -> np.ndarray | None:
    """The solution of x = Q x + b, or None if iterating fails."""
    gain, per_leap = rhs, np.zeros(len(rhs), np.float64)
    for weight in [1] * _LEAP + [0.5]:
        gain, per_leap = matrix @ gain, per_leap + weight * gain
    return _iterated(lambda x: x - _leap(matrix, x), per_leap)


def _leap(matrix: Any, vector: np.ndarray) -> np.ndarray:
    """Several steps and a half. Leaps mix faster than steps, and the half undoes any period."""
    for _ in range(_LEAP):
        vector = matrix @ vector
    return (vector + matrix @ vector) / 2


def _iterated(times: Operator, rhs: np.ndarray) -> np.ndarray | None:
    """The x with times(x) = rhs, or None if iterating does not get within rounding error."""
    answer, rng = np.zeros(len(rhs), np.float64), np.random.default_rng(0)
    with np.errstate(all="ignore"):
        for _ in range(6):
            remainder = rhs - times(answer)
            enough = min(2e-15 * np.abs(answer).sum(), 1e-6 * np.abs(rhs).sum())
            if np.abs(remainder).sum() <= enough:
                return answer
            answer += _bicgstab(times, remainder, rng.standard_normal(len(rhs)), enough / 4)
    return None


def _bicgstab(
    times: Operator, remainder: np.ndarray, shadow: np.ndarray, enough: float
) -> np.ndarray:
    """The best answer that van der Vorst's BiCGSTAB finds in one run.

    scipy's version does not suit chains. Its shadow vector is the right-hand side, on which it
    breaks down here, and its threaded dot products all but stop when the cores are shared.
    """

    def dot(a: np.ndarray, b: np.ndarray) -> float:
        return np.einsum("i,i", a, b)

    best = answer = np.zeros(len(remainder), np.float64)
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
