"""The few sums that every question about a chain comes to, in fractions or in floats.

Each kind of arithmetic can `walk` step by step, find the `long_run`, and add up the `totals`
collected before leaving a set of states. Each refuses at once a sum that it could not finish.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from sympy import QQ

from monolab.errors import TooLargeError
from monolab.markov import floats, linear
from monolab.markov.entries import Entry, Vector, as_result
from monolab.markov.long_run import long_run
from monolab.markov.sparse import Sparse
from monolab.markov.structure import Structure

MAX_DIGITS = 30_000
"""The longest exact answer, going by the denominators of the rows."""
MAX_FLOAT_INVERSE = 2_000

USE_FLOATS = "Work in floats, with exact=False"


@dataclass
class Walk:
    """A vector that is multiplied by a matrix again and again.

    It stands for `shares / scale`, and the matrix for `matrix / unit`. So exact steps are taken
    in whole numbers, and `as_entries(values, scale)` makes fractions only of what is asked for.
    """

    matrix: Any
    shares: np.ndarray
    as_entries: Callable[[Sequence[Any], int], Sequence[Entry]]
    scale: int = 1
    unit: int = 1

    def step(self) -> None:
        self.shares = self.matrix @ self.shares
        self.scale *= self.unit

    def entries(self) -> Sequence[Entry]:
        return self.as_entries(self.shares.tolist(), self.scale)


class Arithmetic(ABC):
    """The sums on one chain's rows. `note` tells the reader of an answer how exact it is."""

    note: str
    is_exact = True

    def __init__(self, rows: Sequence[Vector]) -> None:
        self.rows = rows

    @cached_property
    def structure(self) -> Structure:
        return Structure(self.rows)

    @abstractmethod
    def check_steps(self, count: int) -> None:
        """Refuse if so many steps would take too long."""

    @abstractmethod
    def walk(self, start: Vector, backward: bool = False) -> Walk:
        """The distributions v, vP, vP², ..., or backward the expectations v, Pv, P²v, ..."""

    @abstractmethod
    def long_run(self, start: Vector) -> Sequence[Entry]:
        """The long-run share of each state."""

    @abstractmethod
    def totals(
        self, states: Sequence[int], gains: Sequence[Entry], transposed: bool = False
    ) -> Sequence[Entry]:
        """The solution of x = Q x + gains, where Q is the chain among `states` or its transpose."""

    @abstractmethod
    def inverse(self, states: Sequence[int]) -> np.ndarray:
        """The inverse of I − Q, where Q is the chain among `states`."""

    @abstractmethod
    def array(self, values: Sequence[Entry]) -> np.ndarray:
        """Entries as numbers of the kind that `inverse` gives, which are the quickest to add."""

    def finished(self, value: Entry) -> Entry:
        """The result of a sum, as users get it."""
        return as_result(value)

    def steps(self, start: Vector, count: int) -> Sequence[Entry]:
        """The distribution `count` steps after `start`."""
        self.check_steps(count)
        walk = self.walk(start)
        for _ in range(count):
            walk.step()
        return walk.entries()

    def _spread(self, vector: Vector, dtype: type) -> np.ndarray:
        return np.fromiter((vector.get(n, 0) for n in range(len(self.rows))), dtype)


def leaving(rows: Sequence[Vector], states: Sequence[int], transposed: bool) -> list[dict]:
    """I − Q, or its transpose, where Q is the chain among `states`."""
    place = {state: n for n, state in enumerate(states)}
    matrix: list[dict] = [{n: 1} for n in range(len(states))]
    for state, n in place.items():
        for target, chance in rows[state].items():
            if target in place:
                i, j = (place[target], n) if transposed else (n, place[target])
                matrix[i][j] = 1 - chance if i == j else -chance
    return matrix


class Exact(Arithmetic):
    """Fractions."""

    note = "Exact."

    @cached_property
    def _whole(self) -> list[tuple[dict[int, int], int]]:
        return [linear.cleared(row) for row in self.rows]

    @cached_property
    def _unit(self) -> int:
        return math.lcm(*[total for _, total in self._whole])

    @cached_property
    def digits(self) -> float:
        """A bound on the length of the denominators in a solution."""
        return sum(math.log10(total) for _, total in self._whole)

    def _check_length(self) -> None:
        if self.digits > MAX_DIGITS:
            raise TooLargeError(f"The fractions could pass {MAX_DIGITS:,} digits. {USE_FLOATS}.")

    def check_steps(self, count: int) -> None:
        digits = count * math.log10(self._unit)
        if digits > MAX_DIGITS or count * sum(map(len, self.rows)) * (1 + digits / 500) > 1e8:
            raise TooLargeError(
                f"{count:,} exact steps of this chain would take too long. "
                f"{USE_FLOATS}, take fewer steps, or ask for the long run."
            )

    def walk(self, start: Vector, backward: bool = False) -> Walk:
        unit = self._unit
        rows = [{j: n * (unit // total) for j, n in row.items()} for row, total in self._whole]
        matrix, (shares, scale) = Sparse.of(rows, object), linear.cleared(start)
        matrix = matrix if backward else matrix.transposed()
        return Walk(matrix, self._spread(shares, object), linear.fractions, scale, unit)

    def long_run(self, start: Vector) -> Sequence[Entry]:
        self._check_length()
        return long_run(self.rows, start, self.structure)

    def totals(
        self, states: Sequence[int], gains: Sequence[Entry], transposed: bool = False
    ) -> Sequence[Entry]:
        self._check_length()
        # A common denominator of the gains stays out of the matrix, where floats could not hold it.
        counts, scale = linear.cleared(dict(enumerate(gains)))
        whole_gains = [Fraction(counts.get(n, 0)) for n in range(len(gains))]
        solution = linear.solve(leaving(self.rows, states, transposed), whole_gains)
        return solution if scale == 1 else [total / scale for total in solution]

    def inverse(self, states: Sequence[int]) -> np.ndarray:
        size = len(states)
        digits = sum(math.log10(self._whole[state][1]) for state in states)
        if size**3 * (digits + 50) > 1e10 or digits > MAX_DIGITS:
            raise TooLargeError(
                f"An exact matrix for {size:,} states would take too long. {USE_FLOATS}, or ask "
                "for one row with expected_visits(start)."
            )
        return np.array(linear.inverse(leaving(self.rows, states, False)), object)

    def array(self, values: Sequence[Entry]) -> np.ndarray:
        return np.fromiter((QQ(value.numerator, value.denominator) for value in values), object)


class Floats(Arithmetic):
    """Floats, which are quick at any size."""

    note = "Worked in floats, so rounded."
    is_exact = False

    @cached_property
    def _matrix(self) -> floats.Matrix:
        return floats.float_matrix(self.rows)

    @cached_property
    def structure(self) -> Structure:
        small = len(self.rows) <= floats.DENSE_UP_TO
        return Structure(self.rows) if small else floats.structure_of(self._matrix)

    def check_steps(self, count: int) -> None:
        if count * sum(map(len, self.rows)) > 5e9:
            raise TooLargeError(
                f"{count:,} steps of this chain would take too long. "
                "Take fewer steps, or ask for the long run."
            )

    def walk(self, start: Vector, backward: bool = False) -> Walk:
        size = len(self.rows)
        if size > floats.DENSE_UP_TO or size**2 < 20 * sum(map(len, self.rows)):
            matrix = self._matrix if backward else self._matrix.T
        else:
            matrix = Sparse.of(self.rows, np.float64)
            matrix = matrix if backward else matrix.transposed()
        return Walk(matrix, self._spread(start, np.float64), lambda values, _: values)

    def long_run(self, start: Vector) -> Sequence[Entry]:
        begin = self._spread(start, np.float64)
        return floats.long_run_floats(self._matrix, begin, self.structure).tolist()

    def totals(
        self, states: Sequence[int], gains: Sequence[Entry], transposed: bool = False
    ) -> Sequence[Entry]:
        return floats.totals_floats(self._matrix, states, self.array(gains), transposed).tolist()

    def inverse(self, states: Sequence[int]) -> np.ndarray:
        if len(states) > MAX_FLOAT_INVERSE:
            raise TooLargeError(
                f"A matrix may have {MAX_FLOAT_INVERSE:,} rows, and this needs {len(states):,}. "
                "Ask for one row with expected_visits(start)."
            )
        return floats.totals_floats(self._matrix, states, np.eye(len(states), dtype=np.float64))

    def array(self, values: Sequence[Entry]) -> np.ndarray:
        return np.array(values, np.float64)

    def finished(self, value: Entry) -> Entry:
        return float(value)
