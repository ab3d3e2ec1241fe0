"""What a box asks for, and how near to the answer a typed value must be."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from monolab._display import counted, listed
from monolab.classwork.marking.arithmetic import Number
from monolab.classwork.marking.expressions import Expression
from monolab.classwork.marking.targets import letters_in
from monolab.classwork.wording import to_figures

FIGURES = 3  # The significant figures that a rounded answer needs.
POINTS = "percentage points"  # The one unit in which 15% is 15.

_FLOAT_ERROR = 1e-12


@dataclass(frozen=True)
class Precision:
    """Both words what is asked and judges it, so that the two cannot differ."""

    figures: int = FIGURES
    unit: str = ""
    letters: Sequence[str] = ()
    is_count: bool = False

    @classmethod
    def of(cls, answers: Sequence[Any], figures: int = FIGURES, unit: str = "") -> Self:
        """For these right answers. Those given as an `int` above 1 are counts, and are exact."""
        is_count = all(isinstance(answer, int) for answer in answers) and max(answers) > 1
        return cls(figures, unit, letters_in(answers[0]), is_count)

    @property
    def instruction(self) -> str:
        in_unit = f", in {self.unit}" if self.unit else ""
        if self.letters:
            return f"Give a formula in {listed(self.letters)}{in_unit}."
        if self.is_count:
            return f"Give a whole number{in_unit}."
        return f"Give it exactly or to {counted(self.figures, 'significant figure')}{in_unit}."

    def is_short(self, typed: Expression) -> bool:
        """Whether a decimal has fewer figures than are asked for, which only an exact one may."""
        if typed.decimal is None or self.is_count or self.letters:
            return False
        _, digits, place = typed.decimal.as_tuple()
        return int(place) < 0 and len(digits) < self.figures

    def accepts(self, typed: Expression, target: list[Number]) -> bool:
        """Whether a value is the target, rounded no further than is asked."""
        if equals(typed, target):
            return True
        if self.letters:  # Its coefficients may be rounded.
            return typed.has_decimals and _within(typed, target, 2.5 / 10**self.figures)
        if self.is_count and typed.decimal is not None:
            return False
        if _figures_given(typed, target) >= self.figures:
            return True
        # Figures beyond those asked for may be spoilt by rounding along the way.
        is_rounded = typed.has_decimals or (typed.decimal is not None and target[0] % 1 != 0)
        given, wanted = (to_figures(values[0], self.figures) for values in (typed.values, target))
        return is_rounded and given == wanted


def equals(typed: Expression, target: list[Number]) -> bool:
    """Exactly, unless a float is involved or a calculator's digits were copied."""
    has_floats = any(isinstance(value, float) for value in (*typed.values, *target))
    if has_floats or typed.has_decimals:
        return _within(typed, target, _FLOAT_ERROR)
    return typed.values == target


def is_rounding(typed: Expression, target: list[Number]) -> bool:
    """Whether a value is the target rounded, however far, or is worked out from rounded values."""
    if typed.decimal is None and typed.has_decimals:
        return _within(typed, target, 0.01)
    return Precision().accepts(typed, target) or _figures_given(typed, target) > 0


def is_near(typed: Expression, target: list[Number]) -> bool:
    """Whether only rounding, perhaps the wrong way, keeps a value from the target."""
    if typed.decimal is None and typed.has_decimals:
        return _within(typed, target, 0.03)
    figures = _figures_given(typed, target, slack=0.999)
    return figures > 1 or bool(figures and _figures_given(typed, target)) or equals(typed, target)


def _within(typed: Expression, target: list[Number], share: float) -> bool:
    return all(
        abs(Fraction(given) - Fraction(wanted)) <= Fraction(share) * abs(Fraction(wanted))
        for given, wanted in zip(typed.values, target, strict=True)
    )


def _figures_given(typed: Expression, target: list[Number], slack: float = 0.5) -> int:
    """The significant figures of a lone number, if the last is out by at most `slack`; else 0."""
    if typed.decimal is None or typed.decimal in (0, 1) or len(set(target)) > 1:
        return 0  # Likely is not certain, and a number is not a formula.
    _, digits, place = typed.decimal.as_tuple()
    wanted, figures = Fraction(target[0]), len(digits)
    error = abs(Fraction(typed.decimal) - wanted) / Fraction(10) ** int(place)
    # The noughts of 1,940 may only hold places, but nobody means 69 by 70.
    may_hold_places = place == 0 and (wanted.denominator > 1 or abs(wanted) >= 1000)
    while error > slack + _FLOAT_ERROR:
        if not may_hold_places or digits[figures - 1]:
            return 0
        error, figures = error / 10, figures - 1
    return figures
