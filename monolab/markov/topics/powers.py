"""The distribution after n steps, as a formula in n.

Each chance follows the recurrence that the characteristic polynomial gives. So it is a sum of
terms nʲ λⁿ over the eigenvalues λ, with j below λ's multiplicity. The coefficients come from the
first few distributions. The roots of one irreducible factor share a formula for their coefficient,
a polynomial in the root, so only sums of their powers are needed, and those are rational.
"""

from typing import NamedTuple

import sympy
from sympy.polys.matrices import DomainMatrix
from sympy.polys.matrices.exceptions import DMNonInvertibleMatrixError

from monolab.errors import BadValueError, TooLargeError
from monolab.markov.entries import as_result, tidy
from monolab.markov.kernel import Kernel, Start
from monolab.markov.topics.spectrum import characteristic_factors, roots_in_radicals

MAX_STATES = 24
MAX_STATES_WITH_SYMBOLS = 5


class _Term(NamedTuple):
    """The sum of n**order · λ**(n + shift) over the roots λ of `factor`.

    For the eigenvalue 0 it is 1 when n = order, and otherwise 0.
    """

    factor: sympy.Poly
    order: int
    shift: int


def closed_form(kernel: Kernel, start: Start, steps: sympy.Expr) -> list[sympy.Expr]:
    """The chance of each state after a symbolic number of steps."""
    size = len(kernel)
    _check(kernel, start, steps)
    terms = [
        _Term(factor, order, shift)
        for factor, multiplicity in characteristic_factors(kernel)
        for order in range(multiplicity)
        for shift in range(factor.degree())
    ]
    sums = {factor: _power_sums(factor, 2 * size) for factor in {term.factor for term in terms}}
    walk, equations = start.arithmetic.walk(start.chances), []
    for n in range(size):
        values = [
            n**order * sums[factor][n + shift] if factor.TC() != 0 else int(n == order)
            for factor, order, shift in terms
        ]
        equations.append([*values, *map(as_result, walk.entries())])
        walk.step()
    system = DomainMatrix.from_Matrix(sympy.Matrix(equations), extension=True).to_field()
    try:
        solved = system[:, :size].lu_solve(system[:, size:]).to_Matrix()
    except DMNonInvertibleMatrixError:
        raise BadValueError(
            "No formula was found for this chain. Give steps as a whole number."
        ) from None
    return [_formula(terms, list(solved.col(state)), steps) for state in range(size)]


def _check(kernel: Kernel, start: Start, steps: sympy.Expr) -> None:
    if not start.arithmetic.is_exact:
        raise BadValueError(
            'A formula in the steps needs exact chances, such as "1/3", and these are floats. '
            "Give steps as a whole number."
        )
    if shared := steps.free_symbols & kernel.symbols:
        raise BadValueError(f"{shared.pop()} is a chance in this chain. Give steps another symbol.")
    most = MAX_STATES_WITH_SYMBOLS if kernel.symbols else MAX_STATES
    if len(kernel) > most or len(kernel) * len(kernel.symbols) > 16:
        raise TooLargeError(
            f"A formula in the steps needs at most {MAX_STATES} states, or "
            f"{MAX_STATES_WITH_SYMBOLS} with a few symbols among the chances. Give steps as a "
            "whole number, or see eigenvalues() for how fast the chain settles."
        )


def _power_sums(factor: sympy.Poly, count: int) -> list[sympy.Expr]:
    """The sums of the 0th, 1st, ... powers of a monic polynomial's roots: Newton's identities."""
    _, *coefficients = factor.all_coeffs()
    sums = [sympy.Integer(factor.degree())]
    for k in range(1, count):
        total = sum(c * (sums[k - i] if i < k else k) for i, c in enumerate(coefficients[:k], 1))
        sums.append(sympy.cancel(-total))
    return sums


def _formula(terms: list[_Term], coefficients: list[sympy.Expr], n: sympy.Expr) -> sympy.Expr:
    formula = sympy.S.Zero
    weights: dict[sympy.Poly, sympy.Expr] = {}
    for (factor, order, shift), coefficient in zip(terms, coefficients, strict=True):
        if factor.TC() == 0:
            formula += tidy(coefficient) * sympy.KroneckerDelta(n, order)
        elif coefficient != 0:
            term = tidy(coefficient) * n**order * factor.gen**shift
            weights[factor] = weights.get(factor, 0) + term
    for factor, weight in weights.items():
        root = factor.gen
        if factor.degree() > 2:
            formula += sympy.RootSum(factor, sympy.Lambda(root, weight * root**n))
            continue
        for value in roots_in_radicals(factor):
            at_root = weight.subs(root, value)
            formula += (at_root.expand() if value.is_number else at_root) * value**n
    return formula
