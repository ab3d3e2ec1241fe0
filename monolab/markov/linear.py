"""Exact solutions of large, sparse linear systems.

Elimination in fractions is slow, because the numbers grow to thousands of digits. So floats do
the work and integers keep them honest (Wan, J. Symbolic Computation 41, 2006): factor the matrix
once in floats, take the few dozen bits of the answer that they get right, work out the exact
remainder, and repeat. A continued fraction turns the bits into fractions, and those are checked
against the equations exactly.
"""

import math
import numbers
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from sympy import QQ, ZZ
from sympy.external.gmpy import GROUND_TYPES
from sympy.polys.matrices import DomainMatrix

from monolab.markov.sparse import Sparse, rough_inverse

Rows = Sequence[Mapping[int, Fraction]]
WholeRows = Sequence[Mapping[int, int]]

_DENSE_UP_TO = 12  # Plain elimination is quicker for this many unknowns.
_THIN = 5  # With this many entries in a row, elimination mostly leaves the zeros alone.
_SPARE_BITS = 48  # The last bits found may be wrong, and a match may be luck.


def solve(rows: Rows, rhs: Sequence[Fraction]) -> list[Fraction]:
    """The exact solution of A x = b, where A is square, invertible and given by sparse rows.

    >>> solve([{0: Fraction(2), 1: Fraction(1)}, {1: Fraction(3)}], [Fraction(1), Fraction(1)])
    [Fraction(1, 3), Fraction(1, 3)]
    """
    equations = [cleared({**row, -1: b})[0] for row, b in zip(rows, rhs, strict=True)]
    whole_rhs = [equation.pop(-1, 0) for equation in equations]
    return fractions(*solve_whole(equations, whole_rhs))


def solve_whole(rows: WholeRows, rhs: Sequence[int]) -> tuple[list[int], int]:
    """The same for whole numbers: the answer's numerators, and their common denominator."""
    if not any(rhs):
        return [0] * len(rows), 1
    refined = _by_refinement(rows, rhs) if len(rows) > _DENSE_UP_TO else None
    return refined or _by_elimination(rows, rhs)


def inverse(rows: Rows) -> list[list[Any]]:
    """The exact inverse of a matrix, in sympy's quickest fractions."""
    counts, scales = zip(*map(cleared, rows), strict=True)
    matrix = dense(counts, len(rows))
    scaling = dense([{n: scale} for n, scale in enumerate(scales)], len(rows))
    if GROUND_TYPES == "flint":
        return (matrix.convert_to(QQ).inv() * scaling.convert_to(QQ)).to_list()
    numerators, denominator = matrix.solve_den(scaling)
    return [[QQ(entry, denominator) for entry in row] for row in numerators.to_list()]


def cleared(row: Mapping[int, Fraction]) -> tuple[dict[int, int], int]:
    """A row's non-zero entries as numerators, and their common denominator."""
    ratios = {j: entry.as_integer_ratio() for j, entry in row.items()}
    common = math.lcm(*[below for _, below in ratios.values()])
    return {j: above * (common // below) for j, (above, below) in ratios.items() if above}, common


class _LowestTerms(NamedTuple):
    """A rational number that `Fraction` copies without looking for a common factor again."""

    numerator: int
    denominator: int


numbers.Rational.register(_LowestTerms)


def fractions(numerators: Sequence[int], denominator: int) -> list[Fraction]:
    """Numerators over one positive denominator, reduced with sympy's quickest integers."""
    bottom = ZZ(denominator)
    factors = (int(ZZ.gcd(ZZ(top), bottom)) for top in numerators)
    reduced: Iterator[Any] = (
        _LowestTerms(top // factor, denominator // factor)
        for top, factor in zip(numerators, factors, strict=True)
    )
    return list(map(Fraction, reduced))


def dense(rows: WholeRows, width: int) -> DomainMatrix:
    """Sparse rows as a sympy matrix of integers, which python-flint speeds up if it is there."""
    table = [[ZZ.zero] * width for _ in rows]
    for line, row in zip(table, rows, strict=True):
        for j, entry in row.items():
            line[j] = ZZ(entry)
    return DomainMatrix(table, (len(rows), width), ZZ)


def _by_elimination(rows: WholeRows, rhs: Sequence[int]) -> tuple[list[int], int]:
    if sum(map(len, rows)) <= _THIN * len(rows):
        answer = _thin_elimination(rows, rhs)
    else:
        answer = _dense_solution(dense(rows, len(rows)), dense([{0: b} for b in rhs], 1))
    common = math.lcm(*[int(x.denominator) for x in answer])
    return [int(x.numerator) * (common // int(x.denominator)) for x in answer], common


def _dense_solution(matrix: DomainMatrix, column: DomainMatrix) -> list[Any]:
    """Dixon's method if python-flint is there: in WebAssembly it is ten times as fast as LU."""
    matrix, column = matrix.convert_to(QQ), column.convert_to(QQ)
    if GROUND_TYPES != "flint":
        return matrix.lu_solve(column).to_list_flat()
    from flint import fmpq_mat

    square: Any = fmpq_mat(matrix.to_list())
    return square.solve(fmpq_mat(column.to_list()), algorithm="dixon").entries()


def _thin_elimination(rows: WholeRows, rhs: Sequence[int]) -> list[Any]:
    """Gaussian elimination that stores no zeros, for long chains such as a walk along a line."""
    size = len(rows)
    waiting: list[list[dict[int, Any]]] = [[] for _ in range(size)]  # By their first unknown.
    for row, b in zip(rows, rhs, strict=True):
        equation = {j: QQ(x) for j, x in {**row, size: b}.items() if x}
        waiting[min(equation)].append(equation)
    pivots = []
    for unknown in range(size):
        pivot, *others = sorted(waiting[unknown], key=len)
        first = pivot.pop(unknown)
        pivots.append({j: x / first for j, x in pivot.items()})
        for equation in others:
            factor = equation.pop(unknown)
            for j, x in pivots[-1].items():
                equation[j] = equation.get(j, 0) - factor * x
                if not equation[j]:
                    del equation[j]
            waiting[min(equation)].append(equation)
    answer = [QQ(0)] * size + [QQ(-1)]
    for unknown in reversed(range(size)):
        answer[unknown] -= sum(x * answer[j] for j, x in pivots[unknown].items())
    return answer[:size]


def _digits(matrix: Sparse, rhs: Sequence[int]) -> Iterator[tuple[np.ndarray, int]]:
    """The solution in binary, as pairs: a digit for each unknown, and its width in bits.

    It ends only if floats are too coarse for this matrix.
    """
    floats = matrix.with_entries(matrix.entries.astype(np.float64))
    divide, allowed = rough_inverse(floats), 2 * _row_sizes(matrix)
    machine = None
    if allowed.max() < 2**55:
        machine = matrix.with_entries(matrix.entries.astype(np.int64))
    remainder = np.array(rhs, dtype=object)
    while (size := np.abs(remainder).max()) > allowed.max():  # The whole part comes first.
        rough = divide(remainder.astype(np.float64))
        digit = np.array([round(x) for x in rough.tolist()], dtype=object)
        remainder = remainder - matrix @ digit
        if np.abs(remainder).max() > max(size // 2, allowed.max()):
            return
        yield digit, 0
    if machine is not None:
        remainder = remainder.astype(np.int64)
    width = 48
    while width >= 4:
        rough = np.ldexp(divide(remainder.astype(np.float64)), width)
        if np.abs(rough).max() < 2**56:
            digit = np.rint(rough).astype(np.int64)
            # In 64 bits both terms may overflow, but their small difference comes out right.
            taken = matrix @ digit.astype(object) if machine is None else machine @ digit
            left = (remainder << width) - taken
            if (np.abs(left) <= allowed).all():
                remainder = left
                yield digit, width
                continue
        width -= 2


def _row_sizes(matrix: Sparse) -> np.ndarray:
    return np.bincount(matrix.rows, np.abs(matrix.entries.astype(np.float64)), matrix.height)


def _joined(digits: Sequence[tuple[np.ndarray, int]]) -> tuple[np.ndarray, int]:
    """Successive digits as one long digit. Joining by halves keeps most of the sums short."""
    if len(digits) == 1:
        return digits[0][0].astype(object), digits[0][1]
    half = len(digits) // 2
    (high, high_width), (low, low_width) = _joined(digits[:half]), _joined(digits[half:])
    return (high << low_width) + low, high_width + low_width


def _denominator(scaled: int, bits: int) -> int | None:
    """The denominator of the fraction close to scaled / 2**bits, once the bits leave no doubt."""
    larger, smaller, before, denominator = 1 << bits, scaled % (1 << bits), 0, 1
    while smaller >> _SPARE_BITS > denominator:
        quotient, rest = divmod(larger, smaller)
        larger, smaller = smaller, rest
        before, denominator = denominator, quotient * denominator + before
    return denominator if 2 * (denominator.bit_length() + _SPARE_BITS) < bits else None


def _numerators(scaled: np.ndarray, bits: int, denominator: int) -> tuple[list[int], int]:
    """Round the expansions to fractions, making the denominator larger if it lacks a factor."""
    kept = min(bits, denominator.bit_length() + 4 * _SPARE_BITS)
    known = kept - denominator.bit_length()
    near = (scaled >> (bits - kept)) * denominator >> (kept - known)
    missing, slack = 1, 1 << _SPARE_BITS
    for value in near:
        if (value * missing + slack) % (1 << known) > 2 * slack:
            missing *= _denominator(value * missing, known) or 1
    return ((near * missing + (1 << known - 1)) >> known).tolist(), denominator * missing


def _by_refinement(rows: WholeRows, rhs: Sequence[int]) -> tuple[list[int], int] | None:
    """The checked solution, or None if floats cannot find it."""
    try:
        matrix = Sparse.of(rows, object)
        # No denominator is longer than Hadamard's bound on the determinant.
        longest = np.log2(_row_sizes(matrix)).sum()
        # One mixture of the unknowns has nearly all of their common denominator.
        mixture = np.random.default_rng(0).integers(1, 64, len(rows), dtype=np.int64)
        digits, mixed, bits, next_try = [], 0, 0, 256
        for digit, width in _digits(matrix, rhs):
            digits.append((digit, width))
            mixed = (mixed << width) + sum((digit * mixture).tolist())
            bits += width
            if bits < next_try:
                continue
            if denominator := _denominator(mixed, bits):
                tops, denominator = _numerators(*_joined(digits), denominator)
                sums = (sum(x * tops[j] for j, x in row.items()) for row in rows)
                if all(total == b * denominator for total, b in zip(sums, rhs, strict=True)):
                    return tops, denominator
            if bits > 2 * longest + 4 * _SPARE_BITS:
                break
            next_try = bits + max(256, bits // 4)
    except (OverflowError, ValueError):  # Too large for floats, or singular in them.
        pass
    return None
