"""The set-up screen's list of unfinished games, to resume or to delete."""

import time
from collections.abc import Callable

import ipywidgets

from monolab._display import escape, listed
from monolab.errors import BadValueError, MonolabError
from monolab.widgets.base import Panel, classed
from monolab.widgets.play.autosave import Autosave, Autosaves, Whose
from monolab.widgets.play.screen import screen_class

_TAGS = {Whose.THIS_TAB: "Your game: ", Whose.LIVE: "Open in another tab: ", Whose.NOBODY: ""}
_DELETE, _REALLY = "Delete", "Really delete?"


class Unfinished:
    """`button(text, action)` makes a button. `resume(name, copy)` opens an autosave."""

    def __init__(
        self,
        panel: Panel,
        autosaves: Autosaves,
        button: Callable[[str, Callable[[], object]], ipywidgets.Button],
        resume: Callable[[str, bool], None],
    ) -> None:
        self._panel, self._autosaves, self._resume = panel, autosaves, resume
        self._saves: dict[str, Autosave] = {}
        self._summaries: dict[tuple[str, float], str] = {}
        self._picked: str | None = None
        self._listing = False
        self.games = ipywidgets.Dropdown(description="Unfinished")
        self.games.observe(panel.guard(lambda _: self._pick()), "value")
        self.resume = button("Resume", self._resume_chosen)
        self.delete = button(_DELETE, self._delete_chosen)
        self._details = ipywidgets.HTML()
        line = classed("ml-line", [self.games, self.resume, self.delete])
        self.box = classed("ml-unfinished", [line, self._details])

    def open(self) -> None:
        self._picked, self.delete.description = None, _DELETE
        self.update()

    def update(self) -> None:
        """List the games afresh. Unless the user has picked one, this tab's own is chosen."""
        saves = self._autosaves.listing()
        options = [(f"{n}. {self._line(save)}", save.name) for n, save in enumerate(saves, 1)]
        was = self._saves.get(self.games.value)
        self._saves = {save.name: save for save in saves}
        free = [save.name for save in saves if save.whose != Whose.LIVE]
        chosen = (
            self._picked if self._picked in self._saves else next(iter(free or self._saves), None)
        )
        self._listing = True
        try:
            self.games.options = options
            self.games.value = chosen
        finally:
            self._listing = False
        self.box.layout.display = None if saves else "none"
        if saves and self._saves[self.games.value] != was:
            self._show_chosen()

    def _pick(self) -> None:
        if not self._listing:
            self._picked = self.games.value
            self._show_chosen()

    def _show_chosen(self) -> None:
        save = self._saves[self.games.value]
        live = save.whose == Whose.LIVE
        self.resume.description = "Resume a copy" if live else "Resume"
        self.resume.button_style = "primary" if save.whose == Whose.THIS_TAB else ""
        self.delete.description, self.delete.disabled = _DELETE, live
        warning = " Somebody may be playing it. A copy leaves their game as it is." if live else ""
        in_full = f'<span class="ml-in-full">{escape(self._line(save))}.</span>'
        self._details.value = f'<div role="status">{in_full}{warning}</div>'

    def _line(self, save: Autosave) -> str:
        key = save.name, save.saved_at
        if key not in self._summaries:
            self._summaries[key] = self._summary(save.name)
        return f"{_TAGS[save.whose]}{self._summaries[key]}, saved {_ago(save.saved_at)}"

    def _summary(self, name: str) -> str:
        """Groups often keep the same names, so it gives the money too."""
        try:
            game = self._autosaves.load(name)
        except MonolabError:
            return "A game that cannot be read"
        screen = screen_class(game.kind)
        standings = zip(game.players, screen.standings(game), strict=True)
        players = listed(f"{player} ({standing.score})" for player, standing in standings)
        return f"{players}, {screen.title(game)}, round {game.round:,}"

    def _chosen(self) -> Autosave:
        """The game chosen, provided that the list was right about it."""
        shown = self._saves.get(self.games.value)
        self.update()
        now = self._saves.get(shown.name) if shown else None
        if shown and now and (now.whose != Whose.LIVE or shown.whose == Whose.LIVE):
            return now
        raise BadValueError("Another tab has just resumed or deleted that game. Choose again.")

    def _resume_chosen(self) -> None:
        as_copy = self.resume.description != "Resume"
        self._resume(self._chosen().name, as_copy)

    def _delete_chosen(self) -> None:
        save = self._chosen()
        if save.whose == Whose.LIVE:
            return
        if self.delete.description == _DELETE:
            self.delete.description = _REALLY
            return
        self._autosaves.discard(save.name)
        self.open()
        self._panel.focus_on(self.games if self._saves else self._panel)


def _ago(moment: float) -> str:
    minutes = int(time.time() - moment) // 60
    if minutes >= 2 * 24 * 60:
        return f"{minutes // (24 * 60)} days ago"
    if minutes >= 120:
        return f"{minutes // 60} hours ago"
    return f"{minutes} minutes ago" if minutes >= 2 else "just now"
