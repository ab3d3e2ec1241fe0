"""The eigenvalues of a chain, which say how fast it forgets where it began."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import sympy
from sympy import QQ
from sympy.external.gmpy import GROUND_TYPES
from sympy.polys.matrices import DomainMatrix

from monolab._display import minus, text_table
from monolab.errors import BadValueError, TooLargeError
from monolab.markov.arithmetic import Exact
from monolab.markov.entries import as_result, is_formula, tidy
from monolab.markov.kernel import Kernel
from monolab.markov.notation import decimal, short, titled
from monolab.markov.sparse import Sparse
from monolab.markov.symbolic import Symbolic

MAX_STATES = 2_000
MAX_STATES_WITH_SYMBOLS = 8

_EXACT_UP_TO = 200 if GROUND_TYPES == "flint" else 24
_EXACT_DIGITS = 1_500
_ROWS_SHOWN = 12
_ROOT = sympy.Dummy("lambda")


class Eigenvalues(list[Any]):
    """A list of eigenvalues with their repeats, the largest modulus first."""

    def __init__(self, values: Iterable[Any], note: str) -> None:
        super().__init__(values)
        self._note = note

    @property
    def second_modulus(self) -> Any:
        """The modulus of the second eigenvalue. Each step shrinks the distance about so much."""
        if any(map(is_formula, self)):
            return sympy.Max(*map(abs, self[1:]))
        return abs(self[1]) if len(self) > 1 else 0 * self[0]

    @property
    def spectral_gap(self) -> Any:
        """1 less `second_modulus`. It is 0 for a chain with a period or several closed classes."""
        return 1 - self.second_modulus

    def _table(self) -> tuple[list[str], list[list[str]], list[str]]:
        shown, notes = self[:_ROWS_SHOWN], [self._note]
        if any(map(is_formula, self)):
            return ["Eigenvalue"], [[short(value, 90) or "(long)"] for value in self], notes
        if len(self) > _ROWS_SHOWN:
            notes.append(f"These are the largest {_ROWS_SHOWN} of {len(self):,}.")
        return ["Eigenvalue", "Modulus"], [[_written(x), decimal(abs(x))] for x in shown], notes

    def __repr__(self) -> str:
        head, rows, notes = self._table()
        return "\n".join([text_table(head, rows), " ".join(notes)])

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(repr(self))  # IPython would print a plain list.

    def _repr_html_(self) -> str:
        return titled("Eigenvalues", *self._table())


def _written(value: Any) -> str:
    if isinstance(value, sympy.Basic) and (text := short(value, 30)):
        return text
    number = complex(value)
    if not number.imag:
        return decimal(number.real)
    return minus(f"≈ {number.real:z.4f} {'+' if number.imag > 0 else '-'} {abs(number.imag):.4f}i")


def eigenvalues(kernel: Kernel) -> Eigenvalues:
    size, arithmetic = len(kernel), kernel.arithmetic
    most = MAX_STATES_WITH_SYMBOLS if kernel.symbols else MAX_STATES
    if size > most:
        raise TooLargeError(
            f"Eigenvalues need at most {MAX_STATES:,} states, or {MAX_STATES_WITH_SYMBOLS} with "
            "symbols. Use chain.subs(symbol, value) for symbols, or scipy.sparse.linalg.eigs on "
            "chain.to_scipy() for the largest few."
        )
    if isinstance(arithmetic, Exact):
        factored = size <= _EXACT_UP_TO and arithmetic.digits <= _EXACT_DIGITS
    else:
        factored = isinstance(arithmetic, Symbolic) and size <= MAX_STATES_WITH_SYMBOLS
    if not factored:
        return Eigenvalues(sorted(_in_floats(kernel), key=_rank), "Worked in floats, so rounded.")
    values = [
        root
        for factor, multiplicity in characteristic_factors(kernel)
        for root in _roots(factor) * multiplicity
    ]
    note = arithmetic.note
    if not all(isinstance(value, sympy.Basic) for value in values):
        note = "Exact where a fraction or a square root will do, and otherwise floats (≈)."
    return Eigenvalues(sorted(values, key=_rank), note)


def _rank(value: Any) -> tuple[float, float, float]:
    if value == 1:
        return -2, 0, 0
    if is_formula(value):
        return -1, 0, 0
    number = complex(value)
    return -round(abs(number), 12), -round(number.real, 12), -number.imag


def _in_floats(kernel: Kernel) -> list[float | complex]:
    """Each class's own eigenvalues, since rounding scatters those that classes have in common."""
    matrix = Sparse.of(kernel.rows, np.float64).dense()
    blocks = (matrix[np.ix_(states, states)] for states in kernel.structure.classes)
    return [_plain(value) for block in blocks for value in np.linalg.eigvals(_balanced(block))]


def _balanced(block: np.ndarray) -> np.ndarray:
    """A similar matrix that is symmetric, if the chain walks along a line.

    A walk with a drift is so far from symmetric that rounding would ruin its eigenvalues.
    """
    if np.triu(block, 2).any() or np.tril(block, -2).any():
        return block
    return np.sqrt(block) * np.sqrt(block.T)


def _plain(value: Any) -> float | complex:
    number = complex(value)
    return number if number.imag else number.real


def characteristic_factors(kernel: Kernel) -> list[tuple[sympy.Poly, int]]:
    """The monic irreducible factors of det(λI − P), with their multiplicities."""
    size = len(kernel)
    cells = [[as_result(row.get(j, 0)) for j in range(size)] for row in kernel.rows]
    matrix = DomainMatrix.from_list_sympy(size, size, cells, extension=True).to_field().to_dense()
    if matrix.domain == QQ and GROUND_TYPES == "flint":  # sympy's own ways take minutes.
        from flint import fmpq_mat

        _, factors = fmpq_mat(matrix.to_list()).charpoly().factor()
        pairs = [(sympy.Poly(f.coeffs()[::-1], _ROOT, domain=QQ), k) for f, k in factors]
    else:
        _, pairs = sympy.Poly(matrix.charpoly(), _ROOT, domain=matrix.domain).factor_list()
    return [(factor.monic(), multiplicity) for factor, multiplicity in pairs]


def roots_in_radicals(factor: sympy.Poly) -> list[sympy.Expr]:
    """The roots of a monic polynomial of degree 1 or 2."""
    if factor.degree() == 1:
        root = sympy.cancel(-factor.TC())
        return [root if root.is_polynomial() else tidy(root)]
    _, linear, constant = factor.all_coeffs()
    spread = sympy.sqrt(sympy.factor(linear**2 - 4 * constant)) / 2
    return [-linear / 2 + spread, -linear / 2 - spread]


def _roots(factor: sympy.Poly) -> list[Any]:
    if factor.degree() <= 2:
        return roots_in_radicals(factor)
    if any(map(is_formula, factor.all_coeffs())):
        raise BadValueError(
            f"Some eigenvalues are the roots of a polynomial of degree {factor.degree()}, and have "
            "no short formula. Use chain.subs(symbol, value) first."
        )
    if factor.domain != QQ or GROUND_TYPES != "flint":
        return list(map(_plain, factor.nroots(n=20, maxsteps=500)))
    from flint import fmpq_poly

    polynomial: Any = fmpq_poly(factor.rep.to_list()[::-1]).numer()
    return [_plain(root) for root, _ in polynomial.complex_roots()]
