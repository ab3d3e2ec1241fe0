"""A chain's numbers: how they are read from what a user writes, and how they are handed back."""

import math
import numbers
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

Entry = Any
"""A Fraction, a float in a chain that is not exact, or a sympy expression that is not rational."""
Vector = Mapping[int, Entry]
"""The entries that are not 0, by the number of their state."""

_NUMBER = re.compile(r"[+-]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?)", re.ASCII)
_PRINTABLE_BITS = 14_280  # Python refuses to print an integer of more than 4,300 digits.


def as_entry(value: object) -> Entry:
    """The exact number or formula that `value` means, or None. Text is never run as code.

    >>> [str(as_entry(value)) for value in (0.1, 1 / 3, 1 - 0.9, "2/6", "25%", "p")]
    ['1/10', '1/3', '1/10', '1/3', '1/4', 'None']
    """
    if isinstance(value, bool):
        return None
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, float | np.floating | sympy.Float):
        return _from_float(float(value if isinstance(value, sympy.Float) else str(value)))
    if isinstance(value, str | Decimal):
        text = re.sub(" ?/ ?", "/", str(value).strip().replace("−", "-"))
        number = text.removesuffix("%").rstrip()
        if len(text) > 1000 or not _NUMBER.fullmatch(number):
            return None
        return Fraction(number) / (100 if text.endswith("%") else 1)
    if not isinstance(value, sympy.Expr) or not value.is_commutative:
        return None
    decimals = {x: _from_float(float(x)) for x in value.atoms(sympy.Float)}
    if None in decimals.values() or value.has(sympy.nan, sympy.oo, -sympy.oo, sympy.zoo, sympy.I):
        return None
    formula = value.xreplace({x: sympy.Rational(exact) for x, exact in decimals.items()})
    plain = sympy.cancel(formula)
    return Fraction(plain.p, plain.q) if plain.is_Rational else formula


def _from_float(value: float) -> Fraction | None:
    """A short decimal as it was typed, or else the simple fraction that was rounded to this."""
    if not math.isfinite(value):
        return None
    typed = Fraction(repr(value))
    if float(f"{value:.12g}") == value:
        return typed
    simple = typed.limit_denominator(10**6)
    return simple if simple and abs(simple - typed) < 2.3e-16 else typed


def as_result(value: Entry) -> Any:
    """A fraction or an int as a sympy Rational. Floats and formulas stay as they are."""
    if isinstance(value, float | sympy.Basic):
        return value
    numerator, denominator = int(value.numerator), int(value.denominator)
    if max(numerator.bit_length(), denominator.bit_length()) <= _PRINTABLE_BITS:
        return sympy.Rational.from_coprime_ints(numerator, denominator)
    if denominator == 1:
        return LongInteger(numerator)
    return LongRational.from_coprime_ints(numerator, denominator)


class _Abridged:
    """An exact number that is too long for Python to print, and so prints as a decimal."""

    __slots__ = ()
    p: int
    q: int

    def _sympystr(self, _: object) -> str:
        digits = Decimal(max(abs(self.p), self.q)).adjusted() + 1
        rounded = Decimal(self.p) / self.q
        return f"≈ {rounded:.15g} (exactly .p / .q, which take up to {digits:,} digits)"

    def _latex(self, printer: Any) -> str:
        return rf"\approx {printer._print(sympy.N(self, 15))}"

    def _pretty(self, printer: Any) -> Any:
        return printer._print(self._sympystr(printer))


class LongRational(_Abridged, sympy.Rational):
    __slots__ = ()

    def __hash__(self) -> int:
        return hash(sympy.Rational.from_coprime_ints(self.p, self.q))


class LongInteger(_Abridged, sympy.Integer):
    __slots__ = ()


def is_formula(value: Entry) -> bool:
    """Whether the value has a symbol in it, and so no decimal."""
    return isinstance(value, sympy.Basic) and bool(value.free_symbols)


def is_infinite(value: Entry) -> bool:
    """Whether this is the expected time of something that may never happen."""
    return value is sympy.oo or (isinstance(value, float) and math.isinf(value))


def tidy(value: Entry) -> Entry:
    """A formula as one quotient in lowest terms, factored if it is short enough to read."""
    if not isinstance(value, sympy.Expr) or value.is_Number:
        return value
    if any(power.exp.free_symbols for power in value.atoms(sympy.Pow)):
        return value  # A sum of powers reads best term by term.
    plain = sympy.cancel(value)
    return sympy.factor(plain) if sympy.count_ops(plain) < 80 else plain


def are_equal(first: Entry, second: Entry) -> bool:
    """Whether two entries are the same number or formula. Floats may differ by their rounding."""
    if isinstance(first, float) or isinstance(second, float):
        return math.isclose(first, second, rel_tol=1e-9)
    gap = first - second
    if isinstance(gap, sympy.Expr) and not gap.is_Number:
        gap = sympy.cancel(gap)
        return bool(gap == 0 or (not gap.is_rational_function() and sympy.simplify(gap) == 0))
    return bool(gap == 0)
