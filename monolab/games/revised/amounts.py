"""Random amounts of money, and worked answers, as the analysis of Monopoly Revised gives them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

import sympy

from monolab._display import Markup, escape, html_note, html_table, minus, percent, text_table
from monolab.errors import TooLargeError

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture

MAX_TOTALS = 20_000
_MOST_ROWS = 12
_MOST_BARS = 400


def rounded(number: sympy.Expr) -> str:
    """An exact number for a sentence: in full if two decimals hold it, and otherwise marked.

    >>> rounded(sympy.Rational(5, 2)), rounded(sympy.Rational(10, 3))
    ('2.5', 'about 3.33')
    """
    if number == sympy.oo:
        return "∞"
    if abs(number) >= 10**12:
        return f"about {sympy.Float(number, 3)}"
    text = minus(f"{float(number):z,.2f}".rstrip("0").rstrip("."))
    return text if (100 * number).is_integer else f"about {text}"


def chance_text(chance: sympy.Rational) -> str:
    """A rounded percentage that never calls an unlikely thing impossible."""
    return "under 0.01%" if 0 < chance < 1e-4 else percent(chance)


class RandomAmount:
    """An amount of money that depends on dice or cards: a sum of independent parts.

    Means add, variances add and generating functions multiply. Every number is exact.
    """

    def __init__(
        self, title: str, parts: Iterable[Iterable[int]], assumptions: Sequence[str]
    ) -> None:
        """Each part lists its equally likely outcomes."""
        self.title, self.assumptions = title, tuple(assumptions)
        self._parts = [Counter(part) for part in parts]

    @property
    def mean(self) -> sympy.Rational:
        return sympy.Rational(sum(_moment(part, 1) for part in self._parts))

    @property
    def variance(self) -> sympy.Rational:
        return sympy.Rational(sum(_moment(p, 2) - _moment(p, 1) ** 2 for p in self._parts))

    @property
    def standard_deviation(self) -> sympy.Expr:
        return sympy.sqrt(self.variance)

    @property
    def generating_function(self) -> sympy.Expr:
        """A polynomial in x, one factor a part. Expanded, x**k comes with the chance of k."""
        x = sympy.Symbol("x")
        factors = (
            sympy.Add(*(sympy.Rational(ways, part.total()) * x**k for k, ways in part.items()))
            for part in self._parts
        )
        return sympy.Mul(*factors)

    @cached_property
    def distribution(self) -> Mapping[int, sympy.Rational]:
        """The chance of each possible amount, smallest first."""
        whole = self.ways.total()
        chances = {k: sympy.Rational(ways, whole) for k, ways in sorted(self.ways.items())}
        return MappingProxyType(chances)

    @cached_property
    def ways(self) -> Counter[int]:
        totals = Counter({0: 1})
        for part in self._parts:
            before, totals = totals, Counter()
            for amount, ways in part.items():
                totals.update({total + amount: n * ways for total, n in before.items()})
            if len(totals) > MAX_TOTALS:
                raise TooLargeError(
                    f"There are more than {MAX_TOTALS:,} possible totals. Use fewer properties "
                    "or rounder amounts. The mean and the variance are still available."
                )
        return totals

    def plot(self) -> "Picture":
        """The distribution as a bar chart."""
        from monolab.drawing.charts.plots import bar_chart

        top = max(self.ways)
        step = math.gcd(*self.ways) or 1
        width = step * (top // step // _MOST_BARS + 1)
        bars = [0.0] * (top // width + 1)
        for amount, chance in self.distribution.items():
            bars[amount // width] += float(chance)
        return bar_chart(
            range(0, top + 1, width),
            bars,
            title=self.title,
            x_label="Amount" if width == step else f"Amount, rounded down to {width:,}s",
            y_label="Chance",
            percent=True,
        )

    def summary(self) -> str:
        return (
            f"{self.title}: mean {rounded(self.mean)}, variance {rounded(self.variance)}, "
            f"standard deviation {rounded(self.standard_deviation)}."
        )

    def _table(self) -> tuple[tuple[str, ...], list[tuple[object, ...]]]:
        """Every amount with its chance, or no rows if they are too many to read."""
        few = sum(len(part) - 1 for part in self._parts) < _MOST_ROWS
        rows = self.distribution.items() if few and len(self.ways) <= _MOST_ROWS else ()
        return ("Amount", "Chance", "Rounded"), [(f"{k:,}", p, chance_text(p)) for k, p in rows]

    def __repr__(self) -> str:
        head, rows = self._table()
        table = [text_table(head, rows, left=())] if rows else []
        return "\n".join([self.summary(), *table, *self.assumptions])

    def _repr_html_(self) -> str:
        head, rows = self._table()
        table = html_table(head, rows, left=()) if rows else ""
        more = () if rows else ("See .distribution or .plot() for every amount.",)
        return f"<p>{escape(self.summary())}</p>{table}{html_note(*self.assumptions, *more)}"


def _moment(part: Counter[int], power: int) -> Fraction:
    return Fraction(sum(ways * k**power for k, ways in part.items()), part.total())


@dataclass(frozen=True, repr=False)
class Worked:
    """An exact `value`, with the steps that lead to it and what they assume."""

    title: str
    value: sympy.Expr
    steps: tuple[tuple[str, sympy.Expr], ...]
    assumptions: tuple[str, ...]

    def __float__(self) -> float:
        return float(self.value)

    def _rows(self) -> list[tuple[str, str]]:
        return [(what, rounded(number)) for what, number in self.steps]

    def __repr__(self) -> str:
        table = text_table((self.title, rounded(self.value)), self._rows())
        return "\n".join([table, *self.assumptions])

    def _repr_html_(self) -> Markup:
        table = html_table((self.title, rounded(self.value)), self._rows())
        return Markup(table + html_note(*self.assumptions))
