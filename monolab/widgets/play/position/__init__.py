"""Setting up a position of the classic game by clicks."""

from monolab.widgets.play.position.editor import PositionEditor

__all__ = ["PositionEditor"]
