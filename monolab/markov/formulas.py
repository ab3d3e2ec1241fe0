"""The long run of the mixed chain P = (1 − p) P₀ + p P₁, as exact formulas in p.

By Cramer's rule each long-run share is a polynomial over a determinant, and neither has a degree
above the rank of P₁ − P₀. So exact solves at one more point than that rank settle the formulas,
with no symbolic elimination. For 0 < p < 1 every step of either matrix can happen, so the classes
do not depend on p, and the determinant is never 0.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

import numpy as np
import sympy
from sympy import QQ, ZZ

from monolab.markov.linear import Rows, WholeRows, cleared, dense
from monolab.markov.long_run import long_run_whole
from monolab.markov.structure import Structure


def long_run_formulas(
    rows0: Rows,
    rows1: Rows,
    start: Mapping[int, Fraction],
    measures: Sequence[Mapping[int, Fraction]],
) -> tuple[list[list[int]], list[int]]:
    """Each measure's long-run average for 0 < p < 1: numerators, and their common denominator.

    A measure gives weights to states. A polynomial lists its coefficients, constant term first.
    Here state 0 is left with chance p, so its share is 1 / (1 + p):

    >>> one = Fraction(1)
    >>> long_run_formulas([{0: one}, {0: one}], [{1: one}, {0: one}], {0: one}, [{0: one}])
    ([[1, 0]], [1, 1])
    """
    formulas = Formulas(rows0, rows1, start, measures)
    for _ in formulas.solve():
        pass
    return formulas.numerators, formulas.denominator


class Formulas:
    """The same, a step at a time. They are known once `solve()` has been run through."""

    numerators: list[list[int]]
    denominator: list[int]

    def __init__(
        self,
        rows0: Rows,
        rows1: Rows,
        start: Mapping[int, Fraction],
        measures: Sequence[Mapping[int, Fraction]],
    ) -> None:
        self._pairs = [_paired(*pair) for pair in zip(rows0, rows1, strict=True)]
        self._begin = cleared(start)[0]
        self._weights = [cleared(measure) for measure in measures]

    def solve(self) -> Iterator[float]:
        """Yields the share of the points that are done."""
        pairs, begin = self._pairs, self._begin
        structure = Structure(_mixed(pairs, 1, 1))
        transient, classes = structure.decomposition(begin)
        # With one closed class, the way into it makes no difference.
        leaky = [transient] if transient and len(classes) > 1 else []
        yield 0.0
        degree = sum(_rank([pairs[n] for n in block], len(pairs)) for block in classes + leaky)
        unit = math.lcm(*[scale for _, scale in self._weights])

        values: list[list[int]] = []
        for point in range(1, degree + 2):
            yield len(values) / (degree + 1)
            counts = _mixed(pairs, degree + 2 - point, point)
            shares, total = long_run_whole(counts, begin, structure)
            yield len(values) / (degree + 1)
            bottom = sum(begin.values()) * math.prod(_determinant(counts, b) for b in leaky)
            bottom *= math.prod(_determinant(counts, block, closed=True) for block in classes)
            tops = [
                sum(shares[state] * weight for state, weight in measure.items()) * (unit // scale)
                for measure, scale in self._weights
            ]
            values.append([top * bottom // total for top in tops] + [bottom * unit])
        yield 1.0

        polynomials = (_interpolation(degree) @ np.array(values, dtype=object)).T
        content = math.gcd(*polynomials.flat)
        *self.numerators, self.denominator = (polynomials // content).tolist()


def as_expression(
    numerator: Sequence[int], denominator: Sequence[int], symbol: sympy.Symbol
) -> sympy.Expr:
    """The quotient of two polynomials, in lowest terms.

    >>> as_expression([2, 2], [4, 0, -4], sympy.Symbol("p"))
    1/(2 - 2*p)
    """
    top, bottom = (sympy.Poly(side[::-1], symbol, domain=ZZ) for side in (numerator, denominator))
    _, top, bottom = top.cofactors(bottom)
    if bottom.coeffs()[-1] < 0:
        top, bottom = -top, -bottom
    return top.as_expr() / bottom.as_expr()


_Pair = dict[int, tuple[int, int]]


def _paired(row0: Mapping[int, Fraction], row1: Mapping[int, Fraction]) -> _Pair:
    """A state's steps under both matrices, as whole numbers over one denominator."""
    (counts0, total0), (counts1, total1) = cleared(row0), cleared(row1)
    total = math.lcm(total0, total1)
    return {
        j: (counts0.get(j, 0) * (total // total0), counts1.get(j, 0) * (total // total1))
        for j in counts0 | counts1
    }


def _mixed(pairs: Sequence[_Pair], parts0: int, parts1: int) -> WholeRows:
    return [{j: parts0 * a + parts1 * b for j, (a, b) in pair.items()} for pair in pairs]


def _rank(pairs: Sequence[_Pair], width: int) -> int:
    changes = [row for row in _mixed(pairs, -1, 1) if any(row.values())]
    return len(dense(changes, width).convert_to(QQ).rref()[1]) if changes else 0


def _determinant(counts: WholeRows, states: Sequence[int], closed: bool = False) -> int:
    """det(I − P) among `states`, each row times its sum. A closed class gets a column of 1s."""
    place = {state: n for n, state in enumerate(states)}
    rows = []
    for state, n in place.items():
        total = sum(counts[state].values())
        row = {place[j]: -count for j, count in counts[state].items() if j in place}
        row[n] = row.get(n, 0) + total
        rows.append(row | {0: total} if closed else row)
    return int(dense(rows, len(rows)).det())


def _interpolation(degree: int) -> np.ndarray:
    """Lagrange's matrix, times a constant: from values at p = k / (degree + 2) to coefficients."""
    points, columns = range(1, degree + 2), []
    product = [1]  # Of (x − k) over all the points, highest power first, where x = (degree + 2) p.
    for k in points:
        product = [a - k * b for a, b in zip([*product, 0], [0, *product], strict=True)]
    for k in points:
        quotient = [1]
        for coefficient in product[1:-1]:
            quotient.append(coefficient + k * quotient[-1])
        weight = (-1) ** (degree + 1 - k) * math.comb(degree, k - 1)
        columns.append([weight * c * (degree + 2) ** n for n, c in enumerate(quotient[::-1])])
    return np.array(columns, dtype=object).T
