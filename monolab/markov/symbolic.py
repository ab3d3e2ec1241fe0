"""The arithmetic of a chain whose chances are formulas."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import sympy
from sympy.polys.constructor import construct_domain
from sympy.polys.matrices import DomainMatrix

from monolab.errors import TooLargeError
from monolab.markov.arithmetic import Arithmetic, Walk, leaving
from monolab.markov.entries import Entry, Vector, as_result, tidy
from monolab.markov.formulas import as_expression, long_run_formulas
from monolab.markov.sparse import Sparse

MAX_SYMBOLIC_STATES = 40
"""The most states to eliminate with symbols."""
MAX_SYMBOLIC_INVERSE = 16

_USE_NUMBERS = "Give the symbols values first, as in chain.subs(symbol, value)"


class Symbolic(Arithmetic):
    """Formulas. Each is taken to be a chance that is not 0, so the arrows are known."""

    note = "Exact, provided that every formula in the chain is above 0."

    def __init__(self, rows: Sequence[Vector]) -> None:
        super().__init__([{j: as_result(x) for j, x in row.items()} for row in rows])

    @staticmethod
    def _check_terms(entries: Sequence[Entry], factors: int, most: float) -> None:
        """Refuse if a product of this many entries could have too many terms."""
        symbols = set().union(*[as_result(entry).free_symbols for entry in set(entries)])
        if math.comb(factors + max(len(symbols), 1), factors) > most:
            raise TooLargeError(f"The formulas would be too long to work out. {_USE_NUMBERS}.")

    def check_steps(self, count: int) -> None:
        entries = [chance for row in self.rows for chance in row.values()]
        self._check_terms(entries, count, 3e6 / (len(entries) * max(count, 1)))

    def walk(self, start: Vector, backward: bool = False) -> Walk:
        distinct = list({as_result(x) for row in (start, *self.rows) for x in row.values()})
        domain, elements = construct_domain(distinct, field=False)
        inside = dict(zip(distinct, elements, strict=True))
        matrix = Sparse.of([{j: inside[x] for j, x in row.items()} for row in self.rows], object)
        shares = self._spread({n: inside[as_result(x)] for n, x in start.items()}, object)

        def entries(values: Sequence[Any], _: int) -> list[Entry]:
            return [domain.to_sympy(domain.zero + value) for value in values]

        return Walk(matrix if backward else matrix.transposed(), shares, entries)

    def long_run(self, start: Vector) -> Sequence[Entry]:
        size = len(self.rows)
        if size > 12 and (formulas := self._as_mixture(start)):
            return formulas
        transient, classes = self.structure.decomposition(start)
        arrivals = dict(start) if len(classes) > 1 else {classes[0][0]: 1}
        if len(classes) > 1 and transient:
            visits = self.totals(transient, [start.get(n, 0) for n in transient], transposed=True)
            for state, visit in zip(transient, visits, strict=True):
                for target, chance in self.rows[state].items():
                    arrivals[target] = arrivals.get(target, 0) + visit * chance
        shares = [sympy.S.Zero] * size
        for home, *others in classes:
            inflow = [self.rows[home].get(n, 0) for n in others]
            numerators, denominator = self._cramer(others, inflow, transposed=True)
            weight = sum(arrivals.get(n, 0) for n in (home, *others)) / sympy.Add(
                denominator, *numerators
            )
            for state, numerator in zip((home, *others), (denominator, *numerators), strict=True):
                shares[state] = tidy(numerator * weight)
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
        numerators, denominator = long_run_formulas(rows0, rows1, start, each)
        return [as_expression(numerator, denominator, symbol) for numerator in numerators]

    def totals(
        self, states: Sequence[int], gains: Sequence[Entry], transposed: bool = False
    ) -> Sequence[Entry]:
        numerators, denominator = self._cramer(states, gains, transposed)
        return [tidy(numerator / denominator) for numerator in numerators]

    def inverse(self, states: Sequence[int]) -> np.ndarray:
        if len(states) > MAX_SYMBOLIC_INVERSE:
            raise TooLargeError(
                f"A matrix of formulas may have {MAX_SYMBOLIC_INVERSE} rows, and this needs "
                f"{len(states):,}. {_USE_NUMBERS}."
            )
        units = ([int(state == target) for state in states] for target in states)
        return np.array([self.totals(states, unit) for unit in units], object).T

    def array(self, values: Sequence[Entry]) -> np.ndarray:
        return np.fromiter(map(as_result, values), object)

    def finished(self, value: Entry) -> Entry:
        return tidy(as_result(value))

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
        equations = zip(leaving(self.rows, states, transposed), gains, strict=True)
        table = [[*(row.get(j, 0) for j in range(size)), gain] for row, gain in equations]
        self._check_terms([entry for row in table for entry in row], size, 12_000)
        system = DomainMatrix.from_Matrix(sympy.Matrix(table))
        numerators, denominator = system[:, :size].solve_den(system[:, size:])
        return list(numerators.to_Matrix()), numerators.domain.to_sympy(denominator)
