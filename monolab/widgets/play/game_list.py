"""The set-up screen's list of the student's games, to open or to discard."""

import time
from collections.abc import Callable
from functools import lru_cache

import ipywidgets

from monolab._display import escape, listed
from monolab.classwork.work.games import SavedGame, SavedGames
from monolab.errors import MonolabError
from monolab.games import game_from_json
from monolab.widgets.base import Panel, classed
from monolab.widgets.play.editing import DRAFT_NOTE
from monolab.widgets.play.screen import screen_class

_DISCARD, _REALLY = "Discard", "Really discard?"


class GameList:
    """`button(text, action)` makes a button, and `resume(game)` opens a game."""

    def __init__(
        self,
        panel: Panel,
        saved: SavedGames,
        button: Callable[[str, Callable[[], object]], ipywidgets.Button],
        resume: Callable[[SavedGame], None],
    ) -> None:
        self._panel, self._saved = panel, saved
        self._listed: list[SavedGame] = []
        self._summary = lru_cache(maxsize=1024)(_summary)
        self.games = ipywidgets.Dropdown(description="Your games")
        self.games.observe(panel.guard(lambda _: self._show_chosen(), keep=True), "index")
        self.resume = button("Resume", lambda: resume(self._chosen))
        self.resume.button_style = "primary"
        self.discard = button(_DISCARD, self._discard_chosen)
        self._details = ipywidgets.HTML()
        line = classed("ml-line", [self.games, self.resume, self.discard])
        self.box = classed("ml-saved", [line, self._details])

    @property
    def _chosen(self) -> SavedGame:
        return self._listed[self.games.index]

    def update(self, afresh: bool = False) -> None:
        """List the games. The choice stays or, `afresh`, goes to the latest."""
        chosen = self._chosen.key if self._listed and not afresh else None
        self._listed = [*self._saved.listing(), *self._saved.unclaimed()]
        keys = [game.key for game in self._listed]
        self.games.options = [f"{n}. {self._line(game)}" for n, game in enumerate(self._listed, 1)]
        if keys:
            self.games.index = keys.index(chosen) if chosen in keys else 0
        self.box.layout.display = None if keys else "none"
        self._show_chosen()

    def _show_chosen(self) -> None:
        if self.games.index is not None and self._listed:
            self.discard.description, self.discard.disabled = _DISCARD, bool(self._chosen.file)
            in_full = f'<span class="ml-in-full">{escape(self._line(self._chosen))}.</span>'
            self._details.value = f'<div role="status">{in_full}</div>'

    def _line(self, game: SavedGame) -> str:
        line = f"{self._summary(game.text)}, saved {_ago(game.time / 1000)}"
        return f"Nobody's yet: {line}" if game.file else line

    def _discard_chosen(self) -> None:
        if self.discard.description == _DISCARD:
            self.discard.description = _REALLY
            return
        self._saved.discard(self._chosen)
        self._panel.focus_on(self.games if self._listed else self._panel)


def _summary(save: str) -> str:
    """Groups often keep the same names, so it gives the money too."""
    try:
        game = game_from_json(save)
    except MonolabError:
        return "A game that cannot be read"
    view, screen = game.table_view(), screen_class(game.kind)
    standings = zip(view.players, screen.standings(view), strict=True)
    players = listed(f"{player} ({standing.score})" for player, standing in standings)
    stage = "finished" if view.over else f"round {view.round:,}"
    if DRAFT_NOTE in game.notes:
        return f"A position for {players}, {screen.title(view)}"
    return f"{players}, {screen.title(view)}, {stage}"


def _ago(moment: float) -> str:
    minutes = int(time.time() - moment) // 60
    if minutes >= 2 * 24 * 60:
        return f"{minutes // (24 * 60)} days ago"
    if minutes >= 120:
        return f"{minutes // 60} hours ago"
    return f"{minutes} minutes ago" if minutes >= 2 else "just now"
