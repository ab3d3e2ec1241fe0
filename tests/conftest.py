import sys
import threading

import pytest


@pytest.fixture(autouse=True)
def no_widget_faults():
    """A widget's guard keeps an exception from reaching pytest, so look for one after each test."""
    yield
    faults = getattr(sys.modules.get("monolab.widgets.base"), "FAULTS", [])
    if faults:
        first = faults[0]
        faults.clear()
        raise first


@pytest.fixture
def no_threads(monkeypatch):
    """As in a browser, where starting a thread raises."""

    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
