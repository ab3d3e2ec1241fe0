"""The parts that every chart's Vega-Lite spec is made of, in the house style.

Users' text goes only into data, parameters and titles, never into an expression or a field's name.
The parameter `room` is the chart's width, which the browser sets, and `key` lists the styles.
"""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from monolab.drawing.charts.data import ChartData
from monolab.drawing.primitives.fitting import FONT, text_width
from monolab.drawing.primitives.palette import INK, MUTED, WHITE

Spec = dict[str, Any]

LINE = "M-2.2,0H2.2"
"""The shape of a line in the legend."""

_SIZE = 12
_WIDTH = 720
_CONFIG = {
    "font": FONT,
    "aria": False,
    "background": WHITE,
    "view": {"stroke": None},
    "title": {"anchor": "start", "fontSize": 15, "color": INK, "offset": 10},
    "axis": {
        "labelFontSize": _SIZE,
        "labelColor": INK,
        "titleFontSize": 13,
        "titleFontWeight": "normal",
        "titleColor": INK,
        "titlePadding": 8,
        "gridColor": INK,
        "gridOpacity": 0.14,
        "domainColor": MUTED,
        "tickColor": MUTED,
    },
    "legend": {"labelFontSize": 13, "labelColor": INK, "columnPadding": 14, "offset": 10},
}


class Style(NamedTuple):
    """How a series looks. One with a name is in the legend."""

    name: str
    colour: str
    shape: str
    dash: Sequence[int] = ()


class Layer(NamedTuple):
    """A mark for each row. A row's `style` is a place in the key, and its `tip` is its tooltip."""

    name: str
    rows: list[Spec]
    mark: Spec
    encoding: Spec


def styled(part: str) -> Spec:
    """A mark's property, taken from this part of each row's `Style`."""
    return {"expr": f"key[datum.style].{part}"}


def value_axis(chart: ChartData, field: str, **scale: Any) -> Spec:
    """The encoding that sets up the scale and axis of the chart's values."""
    axis = {"format": ".10~%" if chart.percent else ",.10~g", "tickCount": 5, "labelOverlap": True}
    axis_and_title = axis | {"title": axis_title("y_label") if chart.y_label else None}
    return {"field": field, "type": "quantitative", "scale": scale, "axis": axis_and_title}


def label_axis(chart: ChartData, labels: Sequence[str], horizontal: bool) -> Spec:
    """The encoding of a band for each label. A row's `n` is its place, so labels may repeat."""
    axis: Spec = {
        "title": axis_title("x_label") if chart.x_label else None,
        "labelExpr": "labels[datum.value]",
        "labelOverlap": True,
        "labelLimit": {"expr": "min(220, 0.38 * room)"},
        "ticks": False,
        "domain": False,
        "labelPadding": 6,
    }
    if not horizontal:
        axis |= _fitted_across(chart, labels)
    scale = {"type": "band", "paddingInner": 0.2, "paddingOuter": 0.1}
    return {"field": "n", "type": "ordinal", "scale": scale, "axis": axis}


def _fitted_across(chart: ChartData, labels: Sequence[str]) -> Spec:
    """As the room shrinks, labels take two lines, then stand upright, and last are thinned out."""
    halves = [half for label in labels for half in _halves(label)]
    for_one_line, for_two = (
        round(len(labels) * (_widest(texts) + 4)) + 60 for texts in (labels, halves)
    )
    is_cramped = chart.size and chart.size[1] < 3.5 and len(labels) > 12
    can_turn = max(map(len, labels)) > 4 and not is_cramped
    is_turned = f"room < {for_two if can_turn else 0}"
    is_halved = f"{for_two} <= room && room < {for_one_line}"
    return {
        "labelExpr": f"({is_halved} ? halves : labels)[datum.value]",
        "labelAngle": {"expr": f"{is_turned} ? 270 : 0"},
        "labelAlign": {"expr": f"{is_turned} ? 'right' : 'center'"},
        "labelBaseline": {"expr": f"{is_turned} ? 'middle' : 'top'"},
        "labelLimit": {"expr": f"{is_turned} ? 130 : room / 2"},
        "labelSeparation": 1 if can_turn else 5,
    }


def _halves(label: str) -> list[str]:
    """A label in two lines, parted at the space nearest its middle."""
    spaces = [n for n, letter in enumerate(label) if letter == " "]
    if not spaces:
        return [label]
    cut = min(spaces, key=lambda n: abs(2 * n - len(label)))
    return [label[:cut], label[cut + 1 :]]


def axis_title(name: str) -> Spec:
    """The title `x_label` or `y_label`, in as many lines as the room calls for."""
    return {"expr": f"{name}[room < 600 ? 0 : 1]"}


def hover(rows: list[Spec], **encoding: Spec) -> Layer:
    """Unseen strips that show the figures of whatever lies under the pointer."""
    return Layer("hover", rows, {"type": "rect", "fill": INK, "fillOpacity": 0}, encoding)


def whole(
    chart: ChartData,
    layers: Iterable[Layer],
    key: Sequence[Style],
    labels: Sequence[str] = (),
    horizontal: bool = False,
    height: int = 250,
) -> Spec:
    """The spec. `height` is the plot's, unless the chart has a size, which takes in its axes."""
    drawn = [layer for layer in layers if layer.rows]
    width = _WIDTH
    if chart.size:
        width, height = (round(100 * length) for length in chart.size)
    params = {
        "room": width,
        "key": [style._asdict() for style in key],
        "labels": list(labels),
        "halves": [*map(_halves, labels)],
        "x_label": _lines(chart.x_label, not horizontal, height),
        "y_label": _lines(chart.y_label, horizontal, height),
    }
    margin = f"min({round(_widest(labels))}, 0.38 * room) + 40" if horizontal else "70"
    spec = {
        "width": width,
        "height": height,
        "autosize": {"type": "fit" if chart.size else "fit-x", "contains": "padding"},
        "padding": 6,
        "config": _CONFIG,
        "params": [{"name": name, "value": value} for name, value in params.items()],
        "datasets": {layer.name: [*map(_as_json, layer.rows)] for layer in drawn},
        "layer": [*map(_layer, drawn), *_legend(key, margin)],
    }
    title = textwrap.wrap(
        chart.title, max(width // 9, 1), break_long_words=False, break_on_hyphens=False
    )
    return spec | {"title": {"text": title}} if title else spec


def _layer(layer: Layer) -> Spec:
    tooltip = {"tooltip": {"field": "tip"}} if "tip" in layer.rows[0] else {}
    return {
        "name": layer.name,
        "data": {"name": layer.name},
        "mark": layer.mark,
        "encoding": layer.encoding | tooltip,
    }


def _legend(key: Sequence[Style], margin: str) -> list[Spec]:
    """A layer with no rows, whose legend serves for bars, lines and points alike."""
    named = [n for n, style in enumerate(key) if style.name]
    if not named:
        return []
    entry = round(_widest([style.name for style in key]) * 1.1) + 44
    legend = {
        "title": None,
        "orient": "bottom",
        "columns": {"expr": f"max(1, floor((room - ({margin})) / {entry}))"},
        "labelExpr": "key[datum.value].name",
        "labelLimit": {"expr": f"room - ({margin}) - 30"},
        "symbolType": {"expr": "key[datum.value].shape"},
        "symbolDash": {"expr": f"key[datum.value].shape == '{LINE}' ? key[datum.value].dash : []"},
        "symbolSize": 90,
        "symbolStrokeWidth": 2,
        "labelOffset": 9,
        "symbolOpacity": 1,
    }
    scale = {"domain": named, "range": [key[n].colour for n in named]}
    colour = {"field": "style", "type": "nominal", "scale": scale, "legend": legend}
    encoding = {"fill": colour, "stroke": colour}
    return [{"data": {"values": []}, "mark": "point", "encoding": encoding}]


def _lines(title: str, runs_across: bool, height: int) -> list[list[str]]:
    """An axis' title, wrapped for a phone and for a wide page."""
    letters = (36, 76) if runs_across else (max(height // 6, 20),) * 2
    return [textwrap.wrap(title, most) for most in letters]


def _widest(texts: Sequence[str]) -> float:
    return _SIZE * max(map(text_width, texts), default=0)


def _as_json(row: Spec) -> Spec:
    """JSON has no NaN or infinity. Ten figures are more than a screen can show."""
    return row | {
        name: float(f"{value:.10g}") if math.isfinite(value) else None
        for name, value in row.items()
        if isinstance(value, float)
    }
