"""Driving the explorer from Python, as a browser would."""

import html
import re


def settle(explorer):
    """Wait until everything asked for is on show."""
    rolling = [view.worker for view in explorer._views if hasattr(view, "worker")]
    workers = *rolling, explorer._results.worker
    while True:
        for worker in workers:
            worker.wait()
        with explorer.lock:
            if not any(worker.busy for worker in workers):
                return explorer


def choose(explorer, **values):
    """Set controls by name. A list takes an option's label."""
    for name, value in values.items():
        control = getattr(explorer._controls, name)
        setattr(control, "label" if isinstance(value, str) else "value", value)
    return settle(explorer)


def open_tab(explorer, title):
    explorer._tabs.selected_index = explorer._tabs.titles.index(title)
    return settle(explorer)._views[explorer._tabs.selected_index]


def click(explorer, place):
    explorer._canvas.buttons[place].click()
    settle(explorer)


def headline(explorer):
    """The large figures in the middle of the board."""
    return " ".join(m.text for m in explorer._canvas.frame.marks if getattr(m, "size", 0) == 50)


def painted(explorer):
    """Every line of text on the canvas, and each cell of the tables of the charts over it."""
    tables = [live.chart.table for live in explorer._insets.charts if live.chart]
    cells = [cell for table in tables for row in (table.head, *table.rows) for cell in row]
    return explorer._canvas.frame.texts + cells


def said(explorer):
    """The text of the open tab."""
    markup = explorer._views[explorer._tabs.selected_index].text.value
    return html.unescape(re.sub("<[^>]+>", "", markup.replace("</td>", " ")))
