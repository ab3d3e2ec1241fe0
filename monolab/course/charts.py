"""Charts for a lesson. Each also offers its figures as a table."""

from monolab.drawing.charts.plots import bar_chart, interval_chart, line_chart

__all__ = ["bar_chart", "interval_chart", "line_chart"]
