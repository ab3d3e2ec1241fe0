"""What a bar or line chart shows, as plain numbers, with its words and its table of figures."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from monolab import _display
from monolab.drawing.primitives.picture import FigureTable

Columns = dict[str, list[float]]
Pairs = dict[str, list[tuple[float, float]]]

_MOST_ROWS = 200


def figure_text(value: float, percent: bool = False) -> str:
    """A number as a chart writes it."""
    if percent:
        return _display.percent(value)
    return _display.minus(f"{value:,.0f}" if abs(value) >= 1000 else f"{round(value, 12):z.4g}")


@dataclass(frozen=True, kw_only=True)
class Chart:
    """What both kinds of chart have. `plots.bar_chart` explains the fields."""

    series: Columns
    intervals: Pairs
    title: str
    x_label: str
    y_label: str
    percent: bool
    colours: Sequence[str] | None
    size: tuple[float, float] | None

    def _say(self, value: float) -> str:
        return figure_text(value, self.percent)

    def _sentences(self, kind: str, said: list[str]) -> str:
        title = self.title or self.y_label
        parts = [f"{kind}: {title}" if title else kind, *said]
        return " ".join(part if part.endswith((".", "?", "!")) else part + "." for part in parts)

    def _table(self, labels: list[str], columns: Columns, notes: list[str]) -> FigureTable:
        """A row for each label. Of very many, rows are taken at even steps from first to last."""
        count = len(labels)
        kept = list(range(count))
        if count > _MOST_ROWS:
            kept = [round(n * (count - 1) / (_MOST_ROWS - 1)) for n in range(_MOST_ROWS)]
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
class BarChart(Chart):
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
class LineChart(Chart):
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
