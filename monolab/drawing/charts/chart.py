"""A chart as a picture: a Vega-Lite spec, which the browser draws.

It shows as plain HTML, an <ml-chart> element that holds the spec. Until scripts/chart.js brings
that to life its content shows: a PNG, so a saved notebook needs no kernel, script or trust.
"""

import contextvars
import html
import json
import sys
from functools import cache
from importlib.resources import files
from typing import Any

from monolab._display import escape
from monolab.drawing.primitives.picture import FigureTable, Picture, converter


class Chart(Picture):
    """A picture that is drawn from data. `spec` is its Vega-Lite."""

    def __init__(self, spec: dict[str, Any], alt: str, table: FigureTable) -> None:
        super().__init__("", spec["width"], alt, table)
        self.spec = spec | {"description": alt}

    def json(self) -> str:
        """The spec, as text."""
        return json.dumps(self.spec, separators=(",", ":"), allow_nan=False)

    def _draw(self) -> str:
        return converter().vegalite_to_svg(self.json(), allowed_base_urls=[])

    def _figure(self, with_png: bool) -> str:
        send_scripts()
        stand_in = super()._figure(with_png) if with_png else escape(self.alt)
        spec = html.escape(self.json(), quote=False).replace("'", "&#39;")
        return f"<ml-chart data-spec='{spec}'>{stand_in}</ml-chart>"


def send_scripts() -> None:
    """Give Vega to the page that shows this kernel's output, if there is one."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        # In a context of its own it belongs to no panel, and so outlives them all.
        contextvars.Context().run(_carrier)


def script() -> str:
    """The JavaScript module that defines <ml-chart>. Each library is given CommonJS's names."""
    folder = files(__package__) / "scripts"
    parts = []
    for name, file in (("vega", "vega.min.js"), ("vegaLite", "vega-lite.min.js")):
        source = (folder / "vendored" / file).read_text("utf-8")
        parts.append(f"const {name} = {{}};")
        parts.append(f"((exports, module, require) => {{{source}\n}})({name}, {{}}, () => vega);")
    return "\n".join([*parts, (folder / "chart.js").read_text("utf-8")])


@cache
def _carrier() -> object:
    """A widget that is never shown. A page runs its module once, and again after a reload."""
    import anywidget

    class ChartScripts(anywidget.AnyWidget):
        _esm = script()

    return ChartScripts()
