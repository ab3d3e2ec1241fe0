"""Marking a typed answer: right, nearly right, a known mistake, or wrong."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import Any, Literal, get_args

import sympy

from monolab._checks import shown
from monolab._display import listed, minus
from monolab.course.marking.expressions import Expression, Number, readings
from monolab.course.wording import as_sympy
from monolab.errors import BadValueError, MonolabError

FIGURES = 3  # The significant figures that a rounded answer needs.
_FLOAT_ERROR = Fraction(1, 10**12)

# From the best outcome to the worst.
Kind = Literal[
    "correct", "mistake", "rounded", "last digit", "percent", "above one", "wrong", "unreadable"
]


@dataclass(frozen=True)
class Verdict:
    """What to tell the student. The message is plain text, and may quote what was typed."""

    kind: Kind
    message: str

    @property
    def correct(self) -> bool:
        """Whether the answer is accepted."""
        return self.kind == "correct"

    @property
    def costs_a_try(self) -> bool:
        """An answer that is unreadable, or right but rounded too far, is not counted."""
        return self.kind not in ("rounded", "unreadable")


def precision_wanted(expected: Any, figures: int = FIGURES) -> str:
    """What the answer box asks for. It gives nothing away about the value."""
    if letters := sorted(map(str, as_sympy(expected).free_symbols)):
        return f"Give a formula in {listed(letters)}."
    return f"Give it exactly, or to {figures} significant figures."


def check(
    typed: str,
    expected: Any,
    mistakes: Sequence[tuple[Any, str]] = (),
    *,
    probability: bool = True,
    figures: int = FIGURES,
    also: Sequence[Any] = (),
) -> Verdict:
    """Mark an answer against a number or a formula. No typed text makes this raise.

    A fraction or a formula must be equal to `expected`; a decimal must be right to three
    significant figures. Each of `mistakes` is a value and the hint for it. Pass
    `probability=False` when an expected value below 1 is something else, such as a mean.

    >>> sixth = sympy.Rational(1, 6)
    >>> [check(typed, sixth).kind for typed in ("6/36", "16.7%", "0.17", "167/1000", "9^9^9^9")]
    ['correct', 'correct', 'rounded', 'wrong', 'unreadable']
    >>> check("0.091", sixth, [(sympy.Rational(1, 11), "Totals are not equally likely.")]).message
    'Totals are not equally likely.'
    """
    right = as_sympy(expected)
    slips = [(as_sympy(value), hint) for value, hint in mistakes]
    points = _points(right, [value for value, _ in slips])
    if not isinstance(typed, str) or not typed.strip():
        return Verdict("unreadable", "Type an answer first.")
    target = _values(right, points)
    hints = [(_values(value, points), hint) for value, hint in slips]
    probability = probability and not right.free_symbols and 0 < target[0] < 1
    try:
        ways = readings(typed, [symbol.name for symbol in points[0]])
    except MonolabError as error:
        return Verdict("unreadable", str(error))
    verdicts = []
    for way in ways:
        try:
            values = [way.value({s.name: value for s, value in at.items()}) for at in points]
        except MonolabError as error:
            verdicts.append(Verdict("unreadable", str(error)))
        else:
            verdicts.append(_mark(_Answer(way, values), target, hints, probability))
    return min(verdicts, key=lambda verdict: get_args(Kind).index(verdict.kind))


def _points(right: sympy.Expr, others: list[sympy.Expr]) -> list[dict[sympy.Symbol, Fraction]]:
    """Values for the letters, odd enough that different formulas will not agree on them all.

    A letter that counts something gets whole numbers, and any other lies between 0 and 1.
    """
    everything = sympy.Tuple(right, *others)
    symbols = sorted(everything.free_symbols, key=str)
    counts = sympy.Tuple(
        *(power.exp for power in everything.atoms(sympy.Pow)),
        *everything.atoms(sympy.binomial, sympy.factorial),
    ).free_symbols
    points = [
        {
            symbol: Fraction(3 + 4 * trial + (trial + 2) * place)
            if symbol.is_integer or symbol in counts
            else Fraction((trial + 1) * (place + 1) * 389 % 1009, 1009)
            for place, symbol in enumerate(symbols)
        }
        for trial in range(6 if symbols else 1)
    ]
    usable = [point for point in points if _is_number(_values(right, [point])[0])]
    if not usable:
        raise BadValueError(f"An expected answer must have a real value, unlike {shown(right)}.")
    return usable


def _values(formula: sympy.Expr, points: list[dict[sympy.Symbol, Fraction]]) -> list[Number]:
    values: list[Number] = []
    for point in points:
        value = formula.xreplace({symbol: as_sympy(at) for symbol, at in point.items()}).doit()
        if value.is_Rational:
            values.append(Fraction(int(value.p), int(value.q)))
        else:
            values.append(float(value) if value.is_real else math.nan)
    return values


@dataclass(frozen=True)
class _Answer:
    """A typed expression, with its value at each of the points."""

    typed: Expression
    values: list[Number]

    def within(self, target: list[Number], share: Fraction) -> bool:
        return all(
            _is_number(wanted)
            and abs(Fraction(got) - Fraction(wanted)) <= share * abs(Fraction(wanted))
            for got, wanted in zip(self.values, target, strict=True)
        )

    def equals(self, target: list[Number]) -> bool:
        """Exactly, unless a float is involved or a calculator's digits were copied."""
        floats = any(isinstance(value, float) for value in (*self.values, *target))
        return self.within(target, _FLOAT_ERROR * (floats or self.typed.has_decimals))

    def figures(self, target: list[Number], slack: Fraction = Fraction(1, 2)) -> int:
        """How many significant figures of the target this gives; 0 if it is no rounding of it.

        A lone decimal may be out by `slack` in its last place.
        """
        decimal = self.typed.decimal
        if decimal is None:  # A calculation with rounded numbers in it.
            if not self.typed.has_decimals or not self.within(target, Fraction(3, 100)):
                return 0
            pairs = zip(self.values, target, strict=True)
            same = all(_short(got) == _short(wanted) for got, wanted in pairs)
            in_formula = len(target) > 1 and self.within(target, Fraction(1, 400))
            return FIGURES if same or in_formula else 1
        if len(set(target)) > 1 or not decimal or not _is_number(target[0]):
            return 0
        wanted = Fraction(target[0])
        _, digits, place = decimal.as_tuple()
        unit = Fraction(10) ** int(place)
        error = abs(Fraction(decimal) - wanted) / unit
        if error >= 1 or error > slack + _FLOAT_ERROR:
            return 0
        if decimal == 1 and wanted < 1:  # Likely is not certain.
            return int(wanted > 0.95)
        return len(digits)

    def suggests(self, target: list[Number]) -> bool:
        """Whether this is the target, however roughly it was rounded or cut short."""
        return self.equals(target) or (
            self.figures(target, Fraction(1)) > 0 and self.within(target, Fraction(6, 100))
        )


def _is_number(number: Number) -> bool:
    return isinstance(number, Fraction) or math.isfinite(number)


def _short(number: Number, figures: int = FIGURES) -> Decimal:
    exact = Fraction(number)
    with localcontext(prec=figures):
        return Decimal(exact.numerator) / exact.denominator


def _mark(
    answer: _Answer, target: list[Number], hints: list[tuple[list[Number], str]], probability: bool
) -> Verdict:
    if answer.equals(target):
        return Verdict("correct", "Correct.")
    for values, hint in hints:
        if answer.equals(values):
            return Verdict("mistake", hint)
    figures, roughly = answer.figures(target), answer.figures(target, Fraction(1))
    if figures >= FIGURES or roughly >= FIGURES + 2:
        return Verdict("correct", "Correct, after rounding.")
    for values, hint in hints:
        if not figures and answer.suggests(values):
            return Verdict("mistake", hint)
    decimal = answer.typed.decimal
    if figures and decimal is None:
        return Verdict(
            "rounded", "Close. If you rounded along the way, use fractions or keep more digits."
        )
    if figures or (roughly == FIGURES - 1 and answer.typed.has_decimals):
        return Verdict(
            "rounded",
            f"Close, but rounded too far. Give it exactly, or to {FIGURES} significant figures.",
        )
    if roughly >= FIGURES:
        return Verdict(
            "last digit", "Very nearly. Check the last digit: round up if the next is 5 or more."
        )
    return _mark_far(answer, target, probability)


def _mark_far(answer: _Answer, target: list[Number], probability: bool) -> Verdict:
    """The verdict on an answer that is not near the right one."""
    value, has_sign = answer.values[0], answer.typed.tokens[-1] == "%"
    if answer.typed.decimal is not None:
        if probability and not has_sign and answer.suggests([100 * v for v in target]):
            return Verdict("percent", "Did you mean a percentage? Then add the % sign.")
        if has_sign and answer.suggests([v / 100 for v in target]):
            return Verdict("percent", "The % sign divides by 100. Did you mean to leave it out?")
    if probability and value > 1:
        return Verdict(
            "above one", "That is more than 1. A probability lies between 0 and 1, or 0% and 100%."
        )
    if probability and value < 0:
        return Verdict("wrong", "That is below 0. A probability lies between 0 and 1.")
    if len(set(answer.values)) == 1 < len(set(target)):
        return Verdict("wrong", "That is just a number. The answer is a formula, with a letter.")
    if answer.typed.decimal is None and len(set(answer.values)) == 1:
        return Verdict("wrong", minus(f"Not yet. Your answer comes to {_short(value, 6):g}."))
    return Verdict("wrong", "Not yet.")
