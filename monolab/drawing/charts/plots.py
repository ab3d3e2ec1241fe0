"""Charts of bars, lines and intervals.

Numbers may be floats, Fractions or sympy numbers; text stays text. Each chart carries its figures
as a table. A value that is NaN or infinite is not drawn.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsFloat

from monolab.drawing.charts import specs
from monolab.drawing.charts.chart import Chart
from monolab.drawing.charts.data import BarData, Columns, Figure, IntervalData, LineData, Pairs
from monolab.errors import BadValueError

Values = Iterable[SupportsFloat]
Series = Mapping[str, Values] | Values
"""One list of values, or several by name. Named series get a legend."""
Intervals = Mapping[str, Iterable[tuple[SupportsFloat, SupportsFloat]]]
"""For a series' name, a (low, high) pair for each of its values. An unnamed series is ""."""


def bar_chart(
    labels: Iterable[object],
    series: Series,
    *,
    title: str = "",
    x_label: str = "",
    y_label: str = "",
    percent: bool = False,
    intervals: Intervals | None = None,
    marks: Mapping[str, Values] | None = None,
    colours: Sequence[str] | None = None,
    horizontal: bool = False,
    size: tuple[float, float] | None = None,
    alt: str | None = None,
) -> Chart:
    """A bar for each label, side by side if there are several series.

    - `percent`: the values are shares, and the axis shows them as percentages.
    - `intervals`: error bars.
    - `marks`: values drawn as dark marks over the bars, such as the exact odds over a tally.
    - `colours`: one for each bar of a single series, or one for each of several series.
    - `horizontal`: bars run across, first label at the top. Best for long labels. `x_label`
      still names the labels and `y_label` the values.
    - `size`: the greatest width, and the height, in hundreds of pixels.
    - `alt`: the text alternative. Left out, it is written from the values.

    >>> bar_chart(["heads", "tails"], {"Seen": [0.4, 0.6]}, marks={"Exact": [0.5, 0.5]},
    ...           title="Ten tosses", percent=True)
    Bar chart: Ten tosses. Seen: heads 40.00%, tails 60.00%. Exact: heads 50.00%, tails 50.00%.
    """
    names = [str(label) for label in labels]
    chart = BarData(
        labels=names,
        series=_columns(series, len(names)),
        marks=_columns(marks or {}, len(names)),
        intervals=_intervals(intervals, len(names)),
        horizontal=horizontal,
        title=title,
        x_label=x_label,
        y_label=y_label,
        percent=percent,
        colours=colours,
        size=size,
    )
    return Chart(specs.bars(chart), alt or chart.alt(), chart.table())


def line_chart(
    x: Values,
    series: Series,
    *,
    title: str = "",
    x_label: str = "",
    y_label: str = "",
    percent: bool = False,
    intervals: Intervals | None = None,
    levels: Mapping[str, SupportsFloat] | None = None,
    marks: Mapping[str, Iterable[tuple[SupportsFloat, SupportsFloat]]] | None = None,
    colours: Sequence[str] | None = None,
    log_x: bool = False,
    log_y: bool = False,
    y_range: tuple[float | None, float | None] | None = None,
    size: tuple[float, float] | None = None,
    alt: str | None = None,
) -> Chart:
    """A line for each series, over the same `x`. Options are as for `bar_chart`, and:

    - `intervals`: a shaded band round a line.
    - `levels`: dashed horizontal lines, such as the exact value that an estimate approaches.
    - `marks`: separate (x, y) points.
    - `y_range`: the ends of the upright axis; None leaves an end to the data.

    >>> line_chart([1, 2, 3], [1, 4, 9], title="Squares", levels={"Ten": 10})
    Line chart: Squares. From 1 at 1 to 9 at 3. Ten: 10.
    """
    across = _floats(x)
    levels = levels or {}
    chart = LineData(
        x=across,
        series=_columns(series, len(across)),
        intervals=_intervals(intervals, len(across)),
        levels=dict(zip(levels, _floats(levels.values()), strict=True)),
        marks=_pairs(marks),
        log_x=log_x,
        log_y=log_y,
        y_range=y_range,
        title=title,
        x_label=x_label,
        y_label=y_label,
        percent=percent,
        colours=colours,
        size=size,
    )
    return Chart(specs.lines(chart), alt or chart.alt(), chart.table())


def interval_chart(
    labels: Iterable[object],
    estimates: Values,
    intervals: Iterable[tuple[SupportsFloat, SupportsFloat]],
    truth: SupportsFloat,
    *,
    title: str = "",
    x_label: str = "",
    y_label: str = "",
    percent: bool = False,
) -> Chart:
    """Each estimate with its interval, across a line at the truth. A miss is dashed and crossed.

    >>> interval_chart("AB", [2, 5], [(1, 3), (4, 6)], 2.5)
    Intervals. The truth is 2.5. These miss it: B.
    """
    names = [str(label) for label in labels]
    spans, [level] = _intervals({"": intervals}, len(names)), _floats([truth])
    chart = IntervalData(
        labels=names,
        series=_columns(estimates, len(names)),
        intervals=spans,
        truth=level,
        held=[low <= level <= high for low, high in spans[""]],
        title=title,
        x_label=x_label,
        y_label=y_label,
        percent=percent,
    )
    return Chart(specs.intervals(chart), chart.alt(), chart.table())


def _floats(values: Values) -> list[float]:
    try:
        return [Figure(value) for value in values]
    except (TypeError, ValueError):
        raise BadValueError("A chart needs numbers. Give each symbol a value first.") from None


def _columns(series: Series, count: int) -> Columns:
    named = series if isinstance(series, Mapping) else {"": series}
    columns = {str(name): _floats(values) for name, values in named.items()}
    if not count:
        raise BadValueError("A chart needs at least one value.")
    for name, values in columns.items():
        if len(values) != count:
            raise BadValueError(f"{name or 'The series'} has {len(values)} values, not {count}.")
    return columns


def _pairs(named: Intervals | None) -> Pairs:
    return {
        str(name): [(first, second) for first, second in map(_floats, pairs)]
        for name, pairs in (named or {}).items()
    }


def _intervals(named: Intervals | None, count: int) -> Pairs:
    intervals = _pairs(named)
    for spans in intervals.values():
        if len(spans) != count:
            raise BadValueError(f"The interval has {len(spans)} values, not {count}.")
    return intervals
