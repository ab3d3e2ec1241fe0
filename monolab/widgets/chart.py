"""A chart whose data can be replaced many times a second."""

import traitlets

from monolab.drawing.charts.chart import Chart, send_scripts
from monolab.widgets.scripted import Scripted, script


class LiveChart(Scripted):
    """Shows one chart after another, with its table unless `with_table` is False.

    The browser rebuilds a chart only if more has changed than its values and its title.

    >>> from monolab.drawing.charts.plots import bar_chart
    >>> live = LiveChart()
    >>> live.show(bar_chart(["heads", "tails"], [3, 5]))
    >>> live.chart
    Bar chart. heads 3, tails 5.
    """

    module = script("live_chart")
    _spec = traitlets.Unicode().tag(sync=True)
    _table = traitlets.Unicode().tag(sync=True)

    def __init__(self, with_table: bool = True) -> None:
        self.chart: Chart | None = None
        """The chart on show."""
        self._with_table = with_table
        super().__init__()

    def show(self, chart: Chart | None) -> None:
        """Replace what is on show, in one message. None shows nothing."""
        if chart:
            send_scripts()
        self.chart = chart
        with self.hold_sync():
            self._spec = chart.json() if chart else ""
            self._table = chart.table.folded() if chart and chart.table and self._with_table else ""
