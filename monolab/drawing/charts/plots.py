"""Bar and line charts. Numbers may be floats, Fractions or sympy numbers; text stays text.

Each chart carries its figures as a table, which shows in its place where matplotlib is missing.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, SupportsFloat

from monolab.drawing.charts.data import BarChart, Columns, LineChart, Pairs
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadValueError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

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
) -> Picture:
    """A bar for each label, side by side if there are several series.

    - `percent`: the values are shares, and the axis shows them as percentages.
    - `intervals`: error bars.
    - `marks`: values drawn as dark marks over the bars, such as the exact odds over a tally.
    - `colours`: one for each bar of a single series, or one for each of several series.
    - `horizontal`: bars run across, first label at the top. Best for long labels. `x_label`
      still names the labels and `y_label` the values.
    - `size`: width and height in hundreds of pixels.
    - `alt`: the text alternative. Left out, it is written from the values.

    >>> bar_chart(["heads", "tails"], {"Seen": [0.4, 0.6]}, marks={"Exact": [0.5, 0.5]},
    ...           title="Ten tosses", percent=True)
    Bar chart: Ten tosses. Seen: heads 40.00%, tails 60.00%. Exact: heads 50.00%, tails 50.00%.
    """
    names = [str(label) for label in labels]
    chart = BarChart(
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

    def draw() -> "Figure":
        from monolab.drawing.charts.figures import bar_figure

        return bar_figure(chart)

    return Picture.of(draw, alt or chart.alt(), chart.table())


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
) -> Picture:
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
    chart = LineChart(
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

    def draw() -> "Figure":
        from monolab.drawing.charts.figures import line_figure

        return line_figure(chart)

    return Picture.of(draw, alt or chart.alt(), chart.table())


def new_axes(size: tuple[float, float]) -> "tuple[Figure, Axes]":
    """An empty chart in the house style, for drawings that the two above cannot make.

    It imports matplotlib, so call it in a function that you give to `Picture.of`.
    """
    from monolab.drawing.charts import figures

    return figures.new_axes(size)


def _floats(values: Values) -> list[float]:
    try:
        return [float(value) for value in values]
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
