"""The screen of the classic game and the Strategy Deck."""

from monolab.widgets.play.classic.screen import ClassicScreen

__all__ = ["ClassicScreen"]
