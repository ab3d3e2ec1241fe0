"""The values that an answer must have. Only sympy's own formulas need sympy."""

import math
import numbers
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from monolab._checks import shown
from monolab.classwork.marking.arithmetic import Number, Point
from monolab.classwork.marking.formula import Formula
from monolab.errors import BadValueError


def letters_in(expected: Any) -> list[str]:
    """The letters of a formula. A number has none."""
    if isinstance(expected, Formula):
        return expected.letters
    return sorted(symbol.name for symbol in getattr(expected, "free_symbols", ()))


def points_for(answers: Sequence[Any], others: Sequence[Any]) -> list[Point]:
    """Values for the letters, odd enough that different formulas will not agree on them all."""
    formulas = [formula for formula in (*answers, *others) if letters_in(formula)]
    points = _odd_points(formulas) if formulas else [{}]
    usable = [point for point in points if all(values_at(answer, [point]) for answer in answers)]
    if not usable:
        raise BadValueError(f"An answer must have a real value, unlike {shown(answers[0])}.")
    return usable


def values_at(expected: Any, points: list[Point]) -> list[Number]:
    """The value at each point, or nothing if it lacks a real value at any."""
    values = [_value(expected, point) for point in points]
    return values if all(isinstance(v, Fraction) or math.isfinite(v) for v in values) else []


def _odd_points(formulas: list[Any]) -> list[Point]:
    """A letter that counts something gets whole numbers, and any other lies between 0 and 1."""
    letters = sorted({letter for formula in formulas for letter in letters_in(formula)})
    counts = {letter for formula in formulas for letter in _counts_in(formula)}
    return [
        {
            letter.lower(): Fraction(3 + 4 * trial + (trial + 2) * place)
            if letter in counts
            else Fraction((trial + 1) * (place + 1) * 389 % 1009, 1009)
            for place, letter in enumerate(letters)
        }
        for trial in range(6)
    ]


def _counts_in(formula: Any) -> list[str]:
    if isinstance(formula, Formula):
        return formula.letters
    import sympy

    counting = sympy.Tuple(
        *(symbol for symbol in formula.free_symbols if symbol.is_integer),
        *(power.exp for power in formula.atoms(sympy.Pow)),
        *formula.atoms(sympy.binomial, sympy.factorial),
    )
    return letters_in(counting)


def _value(expected: Any, point: Point) -> Number:
    if isinstance(expected, numbers.Rational):
        return Fraction(int(expected.numerator), int(expected.denominator))
    if isinstance(expected, numbers.Real):
        return float(expected)
    if isinstance(expected, Formula):
        return expected.at(point)
    import sympy

    formula = sympy.S.One * expected
    value = formula.xreplace(
        {symbol: sympy.S.One * point[symbol.name.lower()] for symbol in formula.free_symbols}
    ).doit()
    if value.is_Rational:
        return Fraction(int(value.p), int(value.q))
    return float(value) if value.is_real else math.nan
