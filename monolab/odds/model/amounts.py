"""Many numbers over one denominator: whole numbers, floats, or polynomials in the supply.

A landing chain's fractions have hundreds of digits. Sharing the denominator makes adding them
cheap, and lets one piece of code serve fractions, floats and formulas alike.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from monolab._display import raised
from monolab.errors import BadValueError

if TYPE_CHECKING:
    import sympy
    from sympy.polys.rings import PolyElement

Term = Any
"""An int, a float, or a sympy polynomial with whole coefficients."""

Value = Any
"""What users get: a sympy Rational, a float, or a sympy expression in the supply."""


@dataclass(frozen=True)
class Amounts:
    """The numbers `numerators[i] / denominator`.

    If a part of the model was left out, no sum of them is off by more than `error_bound`.
    """

    numerators: Sequence[Term]
    denominator: Term
    error_bound: float = 0.0

    @classmethod
    def of(cls, fractions: Sequence[Fraction]) -> "Amounts":
        denominator = 1
        for fraction in fractions:
            if denominator % fraction.denominator:
                denominator = math.lcm(denominator, fraction.denominator)
        return cls([f.numerator * (denominator // f.denominator) for f in fractions], denominator)

    @property
    def is_exact(self) -> bool:
        return not isinstance(self.denominator, float)

    @property
    def symbol(self) -> "sympy.Symbol | None":
        return self.denominator.ring.symbols[0] if hasattr(self.denominator, "ring") else None

    @property
    def accuracy(self) -> str:
        """What kind of numbers these are, in a sentence."""
        if self.symbol is not None:
            return "Exact formulas. One marked ≈ is too long to show: these are its first terms."
        if self.is_exact:
            return "Exact fractions, shown rounded."
        if self.error_bound:
            return (
                "Floating-point numbers, not exact fractions. The rarest hands are left out, which "
                f"moves no odds by more than {power_of_ten(self.error_bound)}."
            )
        return "Floating-point numbers, good to about 12 places: not exact fractions."

    def numerator(self, indexes: Iterable[int]) -> Term:
        return sum((self.numerators[index] for index in indexes), 0 * self.denominator)

    def value(self, indexes: Iterable[int]) -> Value:
        """The sum of some of the numbers, in lowest terms."""
        numerator = self.numerator(indexes)
        if not self.is_exact:
            return numerator / self.denominator
        if self.symbol is None:
            from monolab.markov.entries import as_result
            from monolab.markov.linear import fractions

            return as_result(*fractions([numerator], self.denominator))
        from monolab.markov.formulas import as_expression

        return as_expression(coefficients(numerator), coefficients(self.denominator), self.symbol)

    def require_numbers(self) -> None:
        if self.symbol is not None:
            raise BadValueError(
                f"These are formulas in {self.symbol}, not numbers. Choose a supply first, as in "
                "odds.at(0.5)."
            )

    def floats(self) -> list[float]:
        self.require_numbers()
        return [numerator / self.denominator for numerator in self.numerators]

    def __sub__(self, other: "Amounts") -> "Amounts":
        if not (self.is_exact and other.is_exact):
            changes = [a - b for a, b in zip(self.floats(), other.floats(), strict=True)]
            return Amounts(changes, 1.0, self.error_bound + other.error_bound)
        pairs = zip(self.numerators, other.numerators, strict=True)
        if self.symbol == other.symbol and self.denominator == other.denominator:
            return Amounts([a - b for a, b in pairs], self.denominator)
        numerators = [a * other.denominator - b * self.denominator for a, b in pairs]
        return Amounts(numerators, self.denominator * other.denominator)


def power_of_ten(bound: float) -> str:
    """A positive bound, rounded up to a power of ten.

    >>> power_of_ten(3e-9)
    '10⁻⁸'
    """
    exponent = math.ceil(math.log10(bound))
    return raised(f"10**{exponent}") if exponent >= 0 else raised(f"10⁻**{-exponent}")


def coefficients(polynomial: "PolyElement") -> list[int]:
    """A polynomial's coefficients, the constant first."""
    return [int(c) for c in reversed(polynomial.to_dense())] or [0]


def exact_text(value: Value) -> str:
    """A fraction or a formula in full. `str` refuses numbers of more than 4,300 digits."""
    from sympy import StrPrinter

    class Unabridged(StrPrinter):
        printmethod = ""  # A long fraction would print itself abridged.

        def _print_Integer(self, number: "sympy.Integer") -> str:
            return str(Decimal(number.p))

        def _print_Rational(self, number: "sympy.Rational") -> str:
            return f"{Decimal(number.p)}/{Decimal(number.q)}"

    return str(Unabridged().doprint(value))
