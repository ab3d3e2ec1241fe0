"""How near a typed value is to a target, in significant figures."""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction

from monolab.classwork.marking.evaluation import Number
from monolab.classwork.marking.expressions import Expression
from monolab.classwork.marking.targets import is_number

ROUNDED = Fraction(1, 2)  # How far out the last place of a rounded number may be,
CUT_SHORT = Fraction(1)  # and of one whose further digits were just left off.
_FLOAT_ERROR = Fraction(1, 10**12)
_MOST_FIGURES = 6


@dataclass(frozen=True)
class Claim:
    """A typed expression, with its value at each of the points."""

    typed: Expression
    values: list[Number]

    def within(self, target: list[Number], share: Fraction) -> bool:
        return all(
            is_number(wanted)
            and abs(Fraction(got) - Fraction(wanted)) <= share * abs(Fraction(wanted))
            for got, wanted in zip(self.values, target, strict=True)
        )

    def equals(self, target: list[Number]) -> bool:
        """Exactly, unless a float is involved or a calculator's digits were copied."""
        floats = any(isinstance(value, float) for value in (*self.values, *target))
        inexact = floats or self.typed.has_decimals
        return self.within(target, _FLOAT_ERROR if inexact else Fraction(0))

    def figures(self, target: list[Number], slack: Fraction = ROUNDED) -> int:
        """How many significant figures of the target this gives; 0 if it is no rounding of it."""
        decimal = self.typed.decimal
        if decimal is None:
            return self._figures_of_calculation(target)
        if len(set(target)) > 1 or not decimal or not is_number(target[0]):
            return 0
        wanted = Fraction(target[0])
        figures = _figures(decimal, wanted, slack)
        if figures and decimal == 1 and wanted < 1:  # Likely is not certain.
            return 1 if wanted > 0.95 else 0
        return figures

    def _figures_of_calculation(self, target: list[Number]) -> int:
        """A calculation with rounded numbers in it is as good as the figures it gets right."""
        if not self.typed.has_decimals or not self.within(target, Fraction(3, 100)):
            return 0
        pairs = list(zip(self.values, target, strict=True))
        right = [
            figures
            for figures in range(1, _MOST_FIGURES + 1)
            if all(to_figures(got, figures) == to_figures(wanted, figures) for got, wanted in pairs)
        ]
        if len(target) > 1 and self.within(target, Fraction(1, 400)):
            right.append(3)  # A formula whose coefficients have three figures.
        return max(right, default=1)

    def suggests(self, target: list[Number]) -> bool:
        """Whether this is the target, however roughly it was rounded or cut short."""
        return self.equals(target) or (
            self.figures(target, CUT_SHORT) > 0 and self.within(target, Fraction(6, 100))
        )


def to_figures(number: Number, figures: int) -> Decimal:
    """A number rounded to so many significant figures."""
    exact = Fraction(number)
    with localcontext(prec=figures):
        return Decimal(exact.numerator) / exact.denominator


def _figures(decimal: Decimal, wanted: Fraction, slack: Fraction) -> int:
    """The noughts that end a number such as 1230 may only hold places, unless it is a count."""
    _, digits, exponent = decimal.as_tuple()
    place, figures = int(exponent), len(digits)
    while True:
        error = abs(Fraction(decimal) - wanted) / Fraction(10) ** place
        if error < 1 and error <= slack + _FLOAT_ERROR:
            return figures
        if place < 0 or digits[figures - 1] or wanted.denominator == 1 or slack > ROUNDED:
            return 0
        place, figures = place + 1, figures - 1
