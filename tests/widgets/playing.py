"""Driving `ml.play` from Python, as a browser would."""

import html
import re

import ipywidgets
import pytest

from monolab.widgets.play import app


def _busy_worker(widget):
    with widget.lock:
        workers = [widget._pace.worker, *(widget._screen.workers if widget._screen else ())]
        return next((worker for worker in workers if worker.busy), None)


def settle(widget):
    """Wait for the bots and the coach, and fail on any error that the widget shows."""
    while worker := _busy_worker(widget):
        worker.wait()
    assert widget.error is None, widget.error
    return widget


def walk(widget):
    """Every widget on show."""
    if getattr(widget.layout, "display", None) != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from walk(child)


def buttons(widget):
    """The buttons that can be pressed, by their text. The main one comes first."""
    found = (w for w in walk(widget) if isinstance(w, ipywidgets.Button) and w.description)
    return {button.description: button for button in found if not button.disabled}


def press(widget, *starts):
    """Press, in turn, the buttons whose texts start like this."""
    for start in starts:
        matches = [button for text, button in buttons(widget).items() if text.startswith(start)]
        assert matches, f"No {start!r} among {list(buttons(widget))}"
        matches[0].click()
        settle(widget)


def press_main(widget):
    """Press the large button, even if it is grey."""
    widget._sidebar.main.children[0].click()
    return settle(widget)


def painted(widget):
    """Every line of text on the board."""
    return widget._screen.scene.canvas.frame.texts


def control(widget, description):
    return next(w for w in walk(widget) if getattr(w, "description", None) == description)


def said(widget):
    """All the text on show, outside the canvas."""
    pages = (w.value for w in walk(widget) if isinstance(w, ipywidgets.HTML))
    markup = re.sub("</(p|td|th|div)>", " ", " ".join(pages))
    return html.unescape(re.sub("<style>.*?</style>|<[^>]+>", "", markup))


def upload(button, name, content):
    button.receive(name, content)


@pytest.fixture(autouse=True)
def play_in_a_folder(tmp_path, monkeypatch):
    """No earlier autosaves are about, and clicks may follow each other at once."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(app, "DOUBLE_CLICK", 0)
