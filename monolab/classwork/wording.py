"""How the course writes numbers, formulas and tables."""

import math
import numbers
import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, SupportsFloat

from monolab._display import minus, raised

if TYPE_CHECKING:
    import sympy


def as_sympy(value: Any) -> "sympy.Expr":
    """An int, a Fraction, a float or a sympy expression, as the last."""
    import sympy

    if isinstance(value, Fraction):
        return sympy.Rational(value.numerator, value.denominator)
    return sympy.S.One * value


def to_figures(value: SupportsFloat, figures: int) -> Decimal:
    """A number to so many significant figures. Halves round away from zero, as at school.

    >>> to_figures(Fraction(29, 32), 4)
    Decimal('0.9063')
    """
    number = _as_fraction(value)
    return Context(figures, ROUND_HALF_UP).divide(number.numerator, number.denominator)


def _to_cents(value: SupportsFloat) -> str:
    number = _as_fraction(value)
    cents = math.floor(abs(number) * 100 + Fraction(1, 2))
    return f"{'-' if number < 0 else ''}{cents // 100:,}.{cents % 100:02}"


def _as_fraction(value: SupportsFloat) -> Fraction:
    """A float counts as the decimal that it prints as, so 2.675 is a half."""
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return Fraction(repr(float(value)))


def said(value: Any) -> str:
    """A number or a formula as a student would write it, with a decimal where that helps.

    >>> import sympy
    >>> n = sympy.Symbol("n")
    >>> said(Fraction(6, 36)), said(Fraction(1, 4)), said(1200), said(2 * n**2 - 3**n)
    ('1/6 ≈ 0.1667', '1/4 = 0.25', '1,200', '−3^n + 2n²')
    """
    if isinstance(value, str):
        return minus(value)
    if getattr(value, "free_symbols", None):
        text = re.sub(r"(?<![/\d])(\d+)\*(?=[a-zA-Z(])", r"\1", raised(_formula(value)))
        return minus(text.replace("*", " × "))
    number = _as_fraction(value)
    decimal = _to_cents(number) if abs(number) >= 100 else as_decimal(number, 4)
    if not isinstance(value, numbers.Rational) or number.denominator > 10**6:
        return minus(f"about {decimal}")
    if number.denominator == 1:
        return minus(f"{number.numerator:,}")
    exact = Fraction(decimal.replace(",", "")) == number
    return minus(f"{number} {'=' if exact else '≈'} {decimal}")


def _formula(formula: "sympy.Expr") -> str:
    """A ratio of polynomials is written as one fraction, with no needless minus in front.

    >>> import sympy
    >>> p = sympy.Symbol("p")
    >>> _formula((p - 1) / (p - 3)), _formula(1 - 1 / (1 + p))
    ('(1 - p)/(3 - p)', 'p/(1 + p)')
    """
    import sympy

    if formula.is_polynomial() or not formula.is_rational_function():
        return str(formula)
    top, bottom = sympy.fraction(sympy.cancel(formula))
    if sympy.Poly(bottom).EC() < 0:
        top, bottom = -top, -bottom
    order = "rev-lex" if len(formula.free_symbols) == 1 else "lex"
    return "/".join(
        f"({sympy.sstr(part, order=order)})" if bracket else str(part)
        for part, bracket in ((top, top.is_Add), (bottom, not bottom.is_Atom))
    )


def dollars(amount: SupportsFloat) -> str:
    """An amount, with cents only if it has any.

    >>> dollars(1200), dollars(Fraction(2, 3))
    ('$1,200', '$0.67')
    """
    return f"${_to_cents(amount)}".removesuffix(".00")


def as_decimal(value: SupportsFloat, figures: int = 6) -> str:
    """A number to at most so many significant figures."""
    return f"{float(to_figures(value, figures)):g}"


def markdown_table(head: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A table for a worksheet. A short row is left blank for the student to fill in.

    >>> print(markdown_table(["", 2, 3], [["Count"]]))
    | | 2 | 3 |
    |---|---|---|
    | Count | | |
    """

    def line(cells: Sequence[object]) -> str:
        filled = "".join(f" {cell} |" if str(cell) else " |" for cell in cells)
        return f"|{filled}{' |' * (len(head) - len(cells))}"

    return "\n".join([line(head), "|" + "---|" * len(head), *map(line, rows)])
