"""Making a long formula in the supply readable: its first terms, and points on its curve."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from monolab._display import raised
from monolab.odds.model.amounts import Term, coefficients

if TYPE_CHECKING:
    import sympy

_SHORT = 60


def first_terms(numerator: Term, denominator: Term, count: int) -> list[Fraction]:
    """The first coefficients of the power series of a quotient at 0, by long division."""
    above, below = coefficients(numerator), coefficients(denominator)
    while not below[0]:  # A share stays finite, so the numerator has the same power of p in it.
        above, below = above[1:], below[1:]
    terms: list[Fraction] = []
    for n in range(count):
        known = sum(term * c for term, c in zip(reversed(terms), below[1:], strict=False))
        terms.append(Fraction((above[n] if n < len(above) else 0) - known, below[0]))
    return terms


def curve_points(numerator: Term, denominator: Term, steps: int) -> list[float]:
    """`numerator / denominator` at 0, 1/steps, ..., 1. Floats would cancel away every digit."""
    if not (denominator(0) and denominator(1)):
        numerator, denominator = numerator.cancel(denominator)
    above, below = coefficients(numerator), coefficients(denominator)
    degree = max(len(above), len(below))

    def scaled(polynomial: list[int], k: int) -> int:
        return sum(c * k**n * steps ** (degree - n) for n, c in enumerate(polynomial))

    return [scaled(above, k) / scaled(below, k) for k in range(steps + 1)]


def formula_text(numerator: Term, denominator: Term) -> str:
    """The formula if it fits on a line, and otherwise its first terms, rounded."""
    symbol = denominator.ring.symbols[0]
    if denominator.degree() <= 12:
        numerator, denominator = numerator.cancel(denominator)
        above, below = coefficients(numerator), coefficients(denominator)
        if max(map(abs, above + below)) < 10**12:
            sign = 1 if next(filter(None, below)) > 0 else -1
            parts = [_sum_text([sign * c for c in side], "d", symbol) for side in (above, below)]
            text = " / ".join(f"({part})" if " " in part else part for part in parts)
            if len(text) <= 2 * _SHORT:
                return text.removesuffix(" / 1")
    rounded = [float(term) for term in first_terms(numerator, denominator, 3)]
    return f"≈ {_sum_text(rounded, '.5f', symbol)} + …"


def _sum_text(terms: Sequence[float], style: str, symbol: "sympy.Symbol") -> str:
    text = ""
    for n, term in enumerate(terms):
        if term:
            power = {0: "", 1: symbol.name}.get(n, symbol.name + raised(f"**{n}"))
            size = "" if power and abs(term) == 1 else format(abs(term), style)
            sign = "−" if term < 0 else "+"
            text += f" {sign} {size}{power}" if text else f"{sign}{size}{power}".removeprefix("+")
    return text or "0"
