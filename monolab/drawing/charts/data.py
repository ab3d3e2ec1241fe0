"""What a chart shows, as plain numbers, with its words and its table of figures."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Rational
from typing import Any

from monolab import _display
from monolab.drawing.primitives.picture import FigureTable

Columns = dict[str, list[float]]
Pairs = dict[str, list[tuple[float, float]]]

_MOST_ROWS = 200


class Figure(float):
    """A float that remembers the fraction that it came from, if that is short enough to read."""

    fraction = ""

    def __init__(self, value: Any) -> None:
        if isinstance(value, Rational) and 1 < int(value.denominator) < 10**12:
            self.fraction = _display.minus(f"{value.numerator}/{value.denominator}")


def full_text(value: float, percent: bool = False) -> str:
    """A number as a tooltip writes it: any fraction, and six figures.

    >>> from fractions import Fraction
    >>> full_text(Figure(Fraction(5, 36)), percent=True), full_text(0.25)
    ('5/36 ≈ 13.8889%', '0.25')
    """
    if not math.isfinite(value):
        return figure_text(value)
    number = value * 100 if percent else value
    digits = f"{number:,.0f}" if abs(number) >= 1e5 else f"{number:z,.6g}"
    is_rounded = not math.isclose(float(digits.replace(",", "")), number, rel_tol=1e-14)
    lead = f"{getattr(value, 'fraction', '')} {'≈' if is_rounded else '='} ".removeprefix(" = ")
    return lead.lstrip() + _display.minus(digits) + ("%" if percent else "")


def figure_text(value: float, percent: bool = False) -> str:
    """A number as a chart writes it. NaN stands for one that is not known."""
    if not math.isfinite(value):
        return "…" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if percent:
        return _display.percent(value)
    return _display.minus(f"{value:,.0f}" if abs(value) >= 1000 else f"{round(value, 12):z.4g}")


def evenly(count: int, most: int) -> Sequence[int]:
    """The numbers below `count`, or `most` of them at even steps from first to last."""
    if count <= most:
        return range(count)
    return [round(n * (count - 1) / (most - 1)) for n in range(most)]


@dataclass(frozen=True, kw_only=True)
class ChartData:
    """What every kind of chart has. `plots.bar_chart` explains the fields."""

    series: Columns
    intervals: Pairs
    title: str
    x_label: str
    y_label: str
    percent: bool
    colours: Sequence[str] | None = None
    size: tuple[float, float] | None = None

    def _say(self, value: float) -> str:
        return figure_text(value, self.percent)

    def tip(self, heading: str, columns: Columns, n: int) -> str:
        """The tooltip for the nth label or x: a line for each figure."""
        lines = [f"{self.x_label}: {heading}" if 0 < len(self.x_label) < 25 else heading]
        for name, values in columns.items():
            lines.append(self.named(name or self.y_label, values[n]))
            if spans := self.intervals.get(name):
                lines.append("Interval: " + " to ".join(map(self._say, spans[n])))
        return "\n".join(lines)

    def named(self, name: str, value: float) -> str:
        """One line of a tooltip."""
        return f"{name or 'Value'}: {full_text(value, self.percent)}"

    def _sentences(self, kind: str, said: list[str]) -> str:
        title = self.title or self.y_label
        parts = [f"{kind}: {title}" if title else kind, *said]
        return " ".join(part if part.endswith((".", "?", "!")) else part + "." for part in parts)

    def _table(self, labels: list[str], columns: Columns, notes: list[str]) -> FigureTable:
        """A row for each label. Of very many, rows are taken at even steps from first to last."""
        count, kept = len(labels), evenly(len(labels), _MOST_ROWS)
        if count > _MOST_ROWS:
            notes = [f"These are {_MOST_ROWS} of the chart's {count:,} points.", *notes]
        if self.y_label and "" not in columns:
            notes = [f"The figures are: {self.y_label.rstrip('.')}.", *notes]
        head, cells = [self.x_label or "Item"], [[labels[n] for n in kept]]
        for name, values in columns.items():
            head.append(re.sub("^the ", "The ", name) or self.y_label or "Value")
            cells.append([self._say(values[n]) for n in kept])
            if spans := self.intervals.get(name):
                head.append(f"{name}: interval" if name else "Interval")
                cells.append([" to ".join(map(self._say, spans[n])) for n in kept])
        return FigureTable.of(head, zip(*cells, strict=True), " ".join(notes), self.title)


@dataclass(frozen=True, kw_only=True)
class BarData(ChartData):
    labels: list[str]
    marks: Columns
    horizontal: bool

    def alt(self) -> str:
        """The chart in words."""
        columns = self.series | self.marks
        return self._sentences("Bar chart", [self._say_bars(*each) for each in columns.items()])

    def table(self) -> FigureTable:
        """The chart in figures."""
        return self._table(self.labels, self.series | self.marks, [])

    def _say_bars(self, name: str, values: list[float]) -> str:
        bars = [f"{label} {self._say(v)}" for label, v in zip(self.labels, values, strict=True)]
        if len(bars) <= 15:
            text = ", ".join(bars)
        else:
            rounded = [round(value, 12) for value in values]
            highest, lowest = rounded.index(max(rounded)), rounded.index(min(rounded))
            text = f"{len(bars)} values, highest {bars[highest]}, lowest {bars[lowest]}"
        return f"{name}: {text}" if name else text


@dataclass(frozen=True, kw_only=True)
class LineData(ChartData):
    x: list[float]
    levels: dict[str, float]
    marks: Pairs
    log_x: bool
    log_y: bool
    y_range: tuple[float | None, float | None] | None

    def alt(self) -> str:
        """The chart in words."""
        said = []
        for name, values in self.series.items():
            first, last = (self._say_point(self.x[n], values[n]) for n in (0, -1))
            said.append(f"{name}: from {first} to {last}" if name else f"From {first} to {last}")
        return self._sentences("Line chart", said + self._extras(most_marks=8))

    def table(self) -> FigureTable:
        """The chart in figures. Levels and separate points are in its note."""
        notes = [f"{extra}." for extra in self._extras(_MOST_ROWS)]
        return self._table([figure_text(x) for x in self.x], self.series, notes)

    def _say_point(self, x: float, y: float) -> str:
        return f"{self._say(y)} at {figure_text(x)}"

    def _extras(self, most_marks: int) -> list[str]:
        said = [f"{name}: {self._say(level)}" for name, level in self.levels.items()]
        for name, points in self.marks.items():
            said.append(f"{name}: " + ", ".join(self._say_point(*p) for p in points[:most_marks]))
        return said


@dataclass(frozen=True, kw_only=True)
class IntervalData(ChartData):
    """One unnamed series of estimates with their intervals, and whether each holds the truth."""

    labels: list[str]
    truth: float
    held: list[bool]

    def alt(self) -> str:
        """The chart in words."""
        missed = [label for label, held in zip(self.labels, self.held, strict=True) if not held]
        verdict = f"These miss it: {_display.listed(missed)}" if missed else "None misses it"
        return self._sentences("Intervals", [f"The truth is {self._say(self.truth)}", verdict])

    def table(self) -> FigureTable:
        """The chart in figures. A cross marks each miss."""
        pairs = zip(self.labels, self.held, strict=True)
        labels = [label if held else f"{label} ✗" for label, held in pairs]
        note = f"The truth is {self._say(self.truth)}, and ✗ marks an interval that misses it."
        return self._table(labels, self.series, [note])
