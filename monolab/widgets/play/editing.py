"""What the shell and the position editor know of each other."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple, Protocol

import ipywidgets

from monolab.classwork.work.games import SavedGame, SavedGames
from monolab.games.base import BaseGame
from monolab.widgets.base import Panel

DRAFT_NOTE = "being set up"
"""The key of a note, on a save in the student's work, which says that it opens in the editor."""


class EditorShell(NamedTuple):
    """`button(text, action)` makes one that leads to another screen.

    `play(game)` starts a game, and `open_file(name, content)` edits a save's position instead.
    """

    panel: Panel
    button: Callable[[str, Callable[[], object]], ipywidgets.Button]
    games: SavedGames
    play: Callable[[BaseGame], None]
    open_file: Callable[[str, bytes], None]
    set_up: Callable[[], None]
    coach: bool


class Editor(Protocol):
    box: ipywidgets.Widget
    first_control: ipywidgets.Widget

    @property
    def game(self) -> BaseGame:
        """A game at the position on show."""

    def keep(self) -> None:
        """Put the position in the student's work."""

    def follow(self) -> None:
        """Keep up with what other tabs have done to the position."""


def open_editor(shell: EditorShell, game: BaseGame, saved: SavedGame | None) -> Editor:
    """Like a game's screen, the editor is imported only when it is wanted."""
    return import_module(f"{__package__}.position").PositionEditor(shell, game, saved)
