"""The Vega-Lite spec of each kind of chart, as layers from back to front."""

import math
from collections.abc import Iterable, Sequence
from itertools import cycle, pairwise

from monolab.drawing.charts.data import (
    BarData,
    IntervalData,
    LineData,
    evenly,
    figure_text,
    full_text,
)
from monolab.drawing.charts.vega_lite import (
    LINE,
    Layer,
    Spec,
    Style,
    axis_title,
    hover,
    label_axis,
    styled,
    value_axis,
    whole,
)
from monolab.drawing.primitives.fitting import text_width
from monolab.drawing.primitives.palette import BLUE, INK, MUTED, RED, SERIES, WHITE

_DASHES = ((), (7, 4), (8, 3, 2, 3), (2, 3))
_SHAPES = ("circle", "diamond", "square", "triangle-up", "triangle-down")
_CROSS = "M-1,-.6-.6,-1 0,-.4 .6,-1 1,-.6 .4,0 1,.6 .6,1 0,.4-.6,1-1,.6-.4,0Z"
_MOST_TIPS = 300
_MOST_DOTS = 16
_FIGURE_SIZE = 13


def bars(chart: BarData) -> Spec:
    """Bars, then marks, then intervals, so that no mark hides an interval."""
    names, count, horizontal = chart.labels, len(chart.series), chart.horizontal
    colours = chart.colours or SERIES
    is_mixed = count == 1 and len(set(chart.colours or ())) > 1
    in_key = cycle([MUTED] if is_mixed else colours)
    key = [Style(name, next(in_key), "square") for name in chart.series]
    key += _mark_styles(chart.marks)
    rows: list[Spec] = []
    spans = []
    for style, (name, values) in enumerate(chart.series.items()):
        fills = cycle(colours if is_mixed else [key[style].colour])
        for n, (height, fill) in enumerate(zip(values, fills, strict=False)):
            rows.append({"n": n, "style": style, "value": height, "fill": fill})
        for n, (low, high) in enumerate(chart.intervals.get(name, ())):
            spans.append({"n": n, "style": style, "value": low, "high": high})
    marks = [
        {"n": n, "style": style, "value": value}
        for style, values in enumerate(chart.marks.values(), count)
        for n, value in enumerate(values)
    ]
    columns = chart.series | chart.marks
    tips = [{"n": n, "tip": chart.tip(name, columns, n)} for n, name in enumerate(names)]

    across, along = ("y", "x") if horizontal else ("x", "y")
    label, value = label_axis(chart, names, horizontal), value_axis(chart, "value")
    if not any(abs(row["value"]) > 0 for row in (*rows, *marks)):
        value["scale"] = {"domain": [0, 1]}  # Or an empty tally's zero would be halfway up.
    if not chart.percent and all(row["value"].is_integer() for row in rows):
        value["axis"]["tickMinStep"] = 1
    is_written = horizontal and count == 1 and not marks
    if is_written:  # Vega's own fitting leaves too little room for the longest bar's figure.
        figures = (figure_text(row["value"], chart.percent) for row in rows)
        margin = math.ceil(_FIGURE_SIZE * max(map(text_width, figures), default=0))
        value["scale"]["rangeMax"] = {"expr": f"width - {margin}"}
    if is_written and not chart.y_label:
        value["axis"] = None
    place = {across: label, along: value | {"stack": None}}
    aside = place | ({f"{across}Offset": {"field": "style"}} if count > 1 else {})
    whisker = {"type": "rule", "color": INK, "strokeWidth": 1.6}
    layers = [
        Layer("bars", rows, {"type": "bar", "color": {"expr": "datum.fill"}}, aside),
        Layer("zero", [{"value": 0}], {"type": "rule", "color": MUTED}, {along: value}),
        Layer("marks", marks, _point(f"clamp(2.5 * room / {len(names)}, 20, 80)"), place),
        Layer("intervals", spans, whisker, aside | {f"{along}2": {"field": "high"}}),
        *([_written(chart, place)] if is_written else []),
        hover(tips, **{across: label}),
    ]
    height = min(len(names) * (8 + 10 * count) + 30, 3000) if horizontal else 250
    return whole(chart, layers, key, names, horizontal, height)


def _written(chart: BarData, place: Spec) -> Layer:
    """Each bar's figure, to the right of the bar and of its interval."""
    [(name, values)] = chart.series.items()
    rows = []
    for n, value in enumerate(values):
        ends = (0.0, value, *(chart.intervals[name][n] if name in chart.intervals else ()))
        right = max(filter(math.isfinite, ends))
        rows.append({"n": n, "value": right, "text": figure_text(value, chart.percent)})
    mark = {"type": "text", "align": "left", "dx": 5, "color": INK, "fontSize": _FIGURE_SIZE}
    return Layer("figures", rows, mark, place | {"text": {"field": "text"}})


def lines(chart: LineData) -> Spec:
    """Bands, levels, lines and then points. Up to four lines differ in their dashes too."""
    dashes = cycle(_DASHES if len(chart.series) <= len(_DASHES) else _DASHES[:1])
    colours = cycle(chart.colours or SERIES)
    key = [Style(name, next(colours), LINE, next(dashes)) for name in chart.series]
    key += [Style(name, INK, LINE, dash) for name, dash in zip(chart.levels, cycle(_DASHES[1:]))]
    first_mark = len(key)
    key += _mark_styles(chart.marks)

    def row(style: int, x: float, y: float) -> Spec:
        is_off_scale = (chart.log_x and x <= 0) or (chart.log_y and y <= 0)
        return {"style": style} | ({"x": None, "y": None} if is_off_scale else {"x": x, "y": y})

    rows, bands = [], []
    for style, (name, values) in enumerate(chart.series.items()):
        rows += [row(style, x, y) for x, y in zip(chart.x, values, strict=True)]
        for x, (low, high) in zip(chart.x, chart.intervals.get(name, ()), strict=False):
            bands.append(row(style, x, low) | {"high": high})
    levels = [
        {"style": style, "y": level}
        for style, level in enumerate(chart.levels.values(), len(chart.series))
    ]
    marks = [
        row(style, x, y) | {"tip": f"{chart.named(name, y)} at {full_text(x)}"}
        for style, (name, points) in enumerate(chart.marks.items(), first_mark)
        for x, y in points
    ]
    least, most = chart.y_range or (None, None)
    floor, ceiling = -math.inf if least is None else least, math.inf if most is None else most
    dots = rows if len(chart.x) <= _MOST_DOTS else []
    dots = [dot for dot in dots if dot["y"] is not None and floor <= dot["y"] <= ceiling]

    ends = {"domainMin": least, "domainMax": most}
    scale: Spec = {"type": "log"} if chart.log_y else {"zero": False}
    scale["nice"] = not chart.log_y and most is None
    scale |= {name: float(end) for name, end in ends.items() if end is not None}
    across, up = _x_axis(chart), value_axis(chart, "y", **scale)
    place = {"x": across, "y": up}
    each = place | {"detail": {"field": "style"}}
    ink = {"color": styled("colour"), "clip": bool(chart.y_range)}
    stroke = ink | {"strokeDash": styled("dash")}
    band = ink | {"type": "area", "opacity": 0.18}
    dot = _point("60") | {"shape": "circle"}
    layers = [
        Layer("bands", bands, band, each | {"y2": {"field": "high"}}),
        Layer("levels", levels, stroke | {"type": "rule", "strokeWidth": 1.3}, {"y": up}),
        Layer("lines", rows, stroke | {"type": "line", "strokeWidth": 2.4}, each),
        Layer("dots", dots, dot, place),
        hover(_strips(chart), x=across, x2={"field": "end"}),
        Layer("marks", marks, _point("130"), place),
    ]
    return whole(chart, layers, key)


def _x_axis(chart: LineData) -> Spec:
    axis: Spec = {
        "title": axis_title("x_label") if chart.x_label else None,
        "format": ",.10~g",
        "grid": False,
        "labelOverlap": True,
        "labelSeparation": 8,
        "tickCount": {"expr": "ceil(room / 90)"},
    }
    powers = [math.log10(x) for x in chart.x if chart.log_x and 0 < x < math.inf]
    if powers and max(powers) - min(powers) >= 2:
        axis["values"] = [10**n for n in range(math.ceil(min(powers)), int(max(powers)) + 1)]
    elif all(x.is_integer() for x in chart.x):
        axis["tickMinStep"] = 1
    scale = {"type": "log" if chart.log_x else "linear", "nice": False, "padding": 8}
    scale |= {} if chart.log_x else {"zero": False}
    return {"field": "x", "type": "quantitative", "scale": scale, "axis": axis}


def _strips(chart: LineData) -> list[Spec]:
    """A tooltip for each x, or for an even choice of them, which reaches halfway to the next."""
    on_scale = (n for n, x in enumerate(chart.x) if math.isfinite(x) and (x > 0 or not chart.log_x))
    order = sorted(on_scale, key=chart.x.__getitem__)
    kept = [order[n] for n in evenly(len(order), _MOST_TIPS)]
    xs = [chart.x[n] for n in kept]
    edges = [*xs[:1], *((left + right) / 2 for left, right in pairwise(xs)), *xs[-1:]]
    levels = [chart.named(*level) for level in chart.levels.items()]
    tips = (chart.tip(full_text(chart.x[n]), chart.series, n) for n in kept)
    return [
        {"x": start, "end": end, "tip": "\n".join([tip, *levels])}
        for (start, end), tip in zip(pairwise(edges), tips, strict=True)
    ]


def intervals(chart: IntervalData) -> Spec:
    """An upright line for each interval. A miss differs in its shape and dashes, and its colour."""
    key = [
        Style("Holds the truth", BLUE, "circle"),
        Style("Misses it", RED, _CROSS, (5, 3)),
        Style("The truth", MUTED, LINE),
    ]
    estimates, spans, tips = [], [], []
    for n, (label, held) in enumerate(zip(chart.labels, chart.held, strict=True)):
        style, (low, high) = 0 if held else 1, chart.intervals[""][n]
        estimates.append({"n": n, "style": style, "value": chart.series[""][n]})
        spans.append({"n": n, "style": style, "value": low, "high": high})
        tips.append({"n": n, "tip": f"{chart.tip(label, chart.series, n)}\n{key[style].name}"})
    across, up = label_axis(chart, chart.labels, False), value_axis(chart, "value", zero=False)
    place = {"x": across, "y": up}
    rule = {"type": "rule", "color": styled("colour"), "strokeDash": styled("dash")}
    layers = [
        Layer("truth", [{"style": 2, "value": chart.truth}], rule | {"strokeWidth": 2}, {"y": up}),
        Layer("intervals", spans, rule | {"strokeWidth": 3}, place | {"y2": {"field": "high"}}),
        Layer("estimates", estimates, _point("datum.style ? 220 : 80"), place),
        hover(tips, x=across),
    ]
    return whole(chart, layers, key, chart.labels)


def _mark_styles(names: Iterable[str]) -> Sequence[Style]:
    return [Style(name, INK, shape) for name, shape in zip(names, cycle(_SHAPES))]


def _point(area: str) -> Spec:
    """A filled point with a white edge. `area` is an expression, in square pixels."""
    return {
        "type": "point",
        "fill": styled("colour"),
        "shape": styled("shape"),
        "size": {"expr": area},
        "stroke": WHITE,
        "strokeWidth": 1,
        "opacity": 1,
    }
