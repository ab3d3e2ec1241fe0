"""The three sums that every question about a chain comes to, in fractions, floats or symbols.

Each kind of arithmetic can take `steps`, find the `long_run`, and add up the `totals` collected
before leaving a set of states. Each refuses at once a sum that it could not finish.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
import sympy
from sympy.polys.constructor import construct_domain
from sympy.polys.matrices import DomainMatrix

from monolab.errors import TooLargeError
from monolab.markov import linear
from monolab.markov.formulas import as_expression, long_run_formulas
from monolab.markov.long_run import fates, links, long_run, long_run_floats, solve_floats
from monolab.markov.reading import Entry

Vector = Mapping[int, Entry]

MAX_DIGITS = 30_000
"""The longest exact answer, going by the denominators of the rows."""
MAX_SYMBOLIC_STATES = 40
"""The most states to eliminate with symbols."""

_USE_FLOATS = "Make the chain with exact=False to work in floats"
_USE_NUMBERS = "Give the symbols values first, with chain.subs(symbol, value)"


def arithmetic_for(rows: Sequence[Vector]) -> "Arithmetic":
    """The arithmetic that these entries need."""
    kinds = {kind for row in rows for kind in map(type, row.values())}
    if any(issubclass(kind, sympy.Expr) and not issubclass(kind, sympy.Rational) for kind in kinds):
        return Symbolic(rows)
    return Floats(rows) if any(issubclass(kind, float) for kind in kinds) else Exact(rows)


def as_result(value: Entry) -> Any:
    """A Fraction or an int as a sympy Rational. Floats and formulas stay as they are."""
    if isinstance(value, Fraction | int):
        return sympy.Rational.from_coprime_ints(value.numerator, value.denominator)
    return value


def _leaving(rows: Sequence[Vector], states: Sequence[int], transposed: bool) -> list[dict]:
    """I − Q, or its transpose, where Q is the chain among `states`."""
    place = {state: n for n, state in enumerate(states)}
    matrix: list[dict] = [{n: 1} for n in range(len(states))]
    for state, n in place.items():
        for target, chance in rows[state].items():
            if target in place:
                i, j = (place[target], n) if transposed else (n, place[target])
                matrix[i][j] = matrix[i].get(j, 0) - chance
    return matrix


class Exact:
    """Fractions."""

    note = "Exact."

    def __init__(self, rows: Sequence[Vector]) -> None:
        self.rows = rows

    @cached_property
    def _whole(self) -> list[tuple[dict[int, int], int]]:
        return [linear.cleared(row) for row in self.rows]

    def _check_length(self) -> None:
        if sum(math.log10(total) for _, total in self._whole) > MAX_DIGITS:
            raise TooLargeError(f"The fractions could pass {MAX_DIGITS:,} digits. {_USE_FLOATS}.")

    def steps(self, start: Vector, count: int) -> Sequence[Entry]:
        """The distribution `count` steps after `start`."""
        unit = math.lcm(*[total for _, total in self._whole])
        digits = count * math.log10(unit)
        if digits > MAX_DIGITS or count * sum(map(len, self.rows)) * (1 + digits / 500) > 1e8:
            raise TooLargeError(
                f"{count:,} exact steps of this chain would take too long. "
                f"{_USE_FLOATS}, take fewer steps, or ask for long_run(start)."
            )
        rows = [
            [(j, n * (unit // total)) for j, n in counts.items()] for counts, total in self._whole
        ]
        shares, scale = linear.cleared(start)
        for _ in range(count):
            before, shares = shares, {}
            for state, share in before.items():
                for target, ways in rows[state]:
                    shares[target] = shares.get(target, 0) + share * ways
        return linear.fractions([shares.get(n, 0) for n in range(len(rows))], scale * unit**count)

    def long_run(self, start: Vector) -> Sequence[Entry]:
        """The long-run share of each state."""
        self._check_length()
        return long_run(self.rows, start)

    def totals(
        self, states: Sequence[int], gains: Sequence[Entry], transposed: bool = False
    ) -> Sequence[Entry]:
        """The solution of x = Q x + gains, where Q is the chain among `states` or its transpose."""
        self._check_length()
        return linear.solve(_leaving(self.rows, states, transposed), gains)


class Floats:
    """Floats, which are quick at any size."""

    note = "Worked in floats, so rounded."

    def __init__(self, rows: Sequence[Vector]) -> None:
        self.matrix = links(rows)
        self.matrix.data[:] = [chance for row in rows for chance in row.values() if chance != 0]

    def _array(self, start: Vector) -> np.ndarray:
        return np.array([float(start.get(n, 0)) for n in range(self.matrix.shape[0])])

    def steps(self, start: Vector, count: int) -> Sequence[Entry]:
        if count * self.matrix.nnz > 5e9:
            raise TooLargeError(
                f"{count:,} steps of this chain would take too long. "
                "Take fewer steps, or ask for long_run(start)."
            )
        forward, shares = self.matrix.T.tocsr(), self._array(start)
        for _ in range(count):
            shares = forward @ shares
        return shares.tolist()

    def long_run(self, start: Vector) -> Sequence[Entry]:
        return long_run_floats(self.matrix, self._array(start)).tolist()

    def totals(
        self, states: Sequence[int], gains: Sequence[Entry], transposed: bool = False
    ) -> Sequence[Entry]:
        among = self.matrix[states][:, states]
        return solve_floats(among.T if transposed else among, np.array(gains, float)).tolist()


class Symbolic:
    """Formulas. Each is taken to be a chance that is not 0, so the arrows are known."""

    note = "Exact, provided that every formula in the chain is above 0."

    def __init__(self, rows: Sequence[Vector]) -> None:
        self.rows = [{j: as_result(chance) for j, chance in row.items()} for row in rows]

    @staticmethod
    def _check_terms(entries: Sequence[Entry], factors: int, most: float) -> None:
        """Refuse if a product of this many entries could have too many terms."""
        symbols = set().union(*[as_result(entry).free_symbols for entry in set(entries)])
        if math.comb(factors + max(len(symbols), 1), factors) > most:
            raise TooLargeError(f"The formulas would be too long to work out. {_USE_NUMBERS}.")

    def steps(self, start: Vector, count: int) -> Sequence[Entry]:
        entries = [chance for row in (start, *self.rows) for chance in row.values()]
        self._check_terms(entries, count, 3e6 / (len(entries) * max(count, 1)))
        distinct = list({as_result(entry) for entry in entries})
        domain, elements = construct_domain(distinct, field=False)
        inside = dict(zip(distinct, elements, strict=True))
        shares = {state: inside[as_result(share)] for state, share in start.items()}
        for _ in range(count):
            before, shares = shares, {}
            for state, share in before.items():
                for target, chance in self.rows[state].items():
                    shares[target] = shares.get(target, domain.zero) + share * inside[chance]
        return [domain.to_sympy(shares.get(n, domain.zero)) for n in range(len(self.rows))]

    def long_run(self, start: Vector) -> Sequence[Entry]:
        size = len(self.rows)
        if size > 12 and (formulas := self._as_mixture(start)):
            return formulas
        transient, classes = fates(links(self.rows), start)
        arrivals = dict(start) if len(classes) > 1 else {classes[0][0]: 1}
        if len(classes) > 1 and transient:
            visits = self.totals(transient, [start.get(n, 0) for n in transient], transposed=True)
            for state, visit in zip(transient, visits, strict=True):
                for target, chance in self.rows[state].items():
                    arrivals[target] = arrivals.get(target, 0) + visit * chance
        shares = [sympy.S.Zero] * size
        for home, *others in classes:
            inflow = [self.rows[home].get(n, 0) for n in others]
            tops, bottom = self._cramer(others, inflow, transposed=True)
            weight = sum(arrivals.get(n, 0) for n in (home, *others)) / sympy.Add(bottom, *tops)
            for state, top in zip((home, *others), (bottom, *tops), strict=True):
                shares[state] = tidy(top * weight)
        return shares

    def _as_mixture(self, start: Vector) -> list[sympy.Expr] | None:
        """The long run without elimination, if the chain is (1 − p) P₀ + p P₁ for two chains."""
        entries = {chance for row in self.rows for chance in row.values()}
        symbols = set().union(*[entry.free_symbols for entry in entries])
        numeric = all(isinstance(share, Fraction) for share in start.values())
        if len(symbols) != 1 or len(self.rows) > 320 or not numeric:
            return None
        (symbol,) = symbols
        ends = {}
        for entry in entries:
            slope, base = entry.diff(symbol).expand(), entry.subs(symbol, 0)
            if not (slope.is_Rational and base.is_Rational and min(base, base + slope) >= 0):
                return None
            ends[entry] = Fraction(base), Fraction(base + slope)
        rows0, rows1 = (
            [{j: ends[chance][end] for j, chance in row.items()} for row in self.rows]
            for end in (0, 1)
        )
        each = [{n: Fraction(1)} for n in range(len(self.rows))]
        tops, bottom = long_run_formulas(rows0, rows1, start, each)
        return [as_expression(top, bottom, symbol) for top in tops]

    def totals(
        self, states: Sequence[int], gains: Sequence[Entry], transposed: bool = False
    ) -> Sequence[Entry]:
        tops, bottom = self._cramer(states, gains, transposed)
        return [tidy(top / bottom) for top in tops]

    def _cramer(
        self, states: Sequence[int], gains: Sequence[Entry], transposed: bool
    ) -> tuple[list[sympy.Expr], sympy.Expr]:
        """The totals as numerators over one denominator."""
        size = len(states)
        if not size:
            return [], sympy.S.One
        if size > MAX_SYMBOLIC_STATES:
            raise TooLargeError(
                f"Formulas can be solved for {MAX_SYMBOLIC_STATES} states, and this needs "
                f"{size:,}. {_USE_NUMBERS}."
            )
        equations = zip(_leaving(self.rows, states, transposed), gains, strict=True)
        table = [[*(row.get(j, 0) for j in range(size)), gain] for row, gain in equations]
        self._check_terms([entry for row in table for entry in row], size, 12_000)
        system = DomainMatrix.from_Matrix(sympy.Matrix(table))
        tops, bottom = system[:, :size].solve_den(system[:, size:])
        return list(tops.to_Matrix()), tops.domain.to_sympy(bottom)


Arithmetic = Exact | Floats | Symbolic


def tidy(value: Entry) -> Entry:
    """A formula as one quotient in lowest terms, factored if it is short enough to read."""
    if not isinstance(value, sympy.Expr) or value.is_Number:
        return value
    plain = sympy.cancel(value)
    return sympy.factor(plain) if sympy.count_ops(plain) < 80 else plain
