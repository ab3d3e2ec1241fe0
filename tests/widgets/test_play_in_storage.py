"""Autosaves in the browser's own storage, as on the site."""

from pathlib import Path

import pytest

import monolab as ml
from monolab.widgets.play import autosave, shelves
from tests.widgets.pages import Page
from tests.widgets.playing import buttons, opened, play_in_a_folder, playing, press, said  # noqa: F401


@pytest.fixture
def in_a_browser(monkeypatch):
    monkeypatch.setattr(autosave, "shelf_for", shelves.BrowserShelf)
    monkeypatch.setattr(autosave, "_this_process", lambda: (0, 0))


def test_in_a_browser_a_game_outlives_its_tab(in_a_browser, monkeypatch):
    first = playing("a", storage=(storage := {}))
    monkeypatch.setattr(autosave, "_open_widgets", set())  # Each tab has a Python of its own.
    assert "Resume a copy" in buttons(opened("b", storage, others=["a"]))
    press(tomorrow := opened("c", storage), "Resume")
    assert tomorrow.game.to_json() == first.game.to_json()
    assert len(storage) == 2 and not Path(shelves.FOLDER).exists()


def test_a_browser_that_is_full_says_so(in_a_browser):
    page = Page("a")
    widget = page.open(ml.play())
    page.can_store = False
    press(widget, "Start the game", "Roll the dice")
    assert "Press Save" in said(widget)
    press(widget, next(iter(buttons(widget))))
    assert "Press Save" in said(widget)
