"""The set-up screen: who plays what, and the games that can be resumed."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets

from monolab import _toml
from monolab._display import escape
from monolab._files import decode
from monolab.board import Board, edition
from monolab.board.loading import EDITIONS, parse_board
from monolab.errors import BadValueError
from monolab.games import saves
from monolab.games.classic import Game, position
from monolab.games.revised import RevisedGame, Settings, game
from monolab.games.revised.settings import settings_from_table
from monolab.rules import Rules
from monolab.widgets.base import Panel, classed, upload_button
from monolab.widgets.play import autosave
from monolab.widgets.play.screen import Screen, screen_class
from monolab.widgets.play.seating import BOTS, Seating, pieces_for
from monolab.widgets.play.sidebar import badge

_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Femi", "Gus", "Hana")
_PERSON = "Person"
_CLASSIC, _DECK, _REVISED = "Classic", "Strategy Deck", "Monopoly Revised"
_ABOUT = {
    _CLASSIC: "Buy, build and charge rent. The dice alone say where you land.",
    _DECK: "The classic game, with cards that add 1 or 2 to a roll, or take 1 or 2 off it. You "
    "start with one, and draw another on each lap.",
    _REVISED: "No board, and nobody is knocked out. Bid for properties, keep your debt under its "
    "limit, and have the most points when the bank runs dry.",
}
_EXTENSIONS = {
    "None": None,
    "Restore: an opponent may undo a card": "restore",
    "Wild: anyone may play on any roll": "wild",
}
_SHORT, _FULL, _OWN = "About 15 minutes", "Until one player is left", "My own choice"
_SHORT_TURNS = 36
"""A quarter of an hour at 25 seconds a turn."""


class Setup:
    """`button(text, action)` makes a button. The other three are given what the user chooses."""

    def __init__(
        self,
        panel: Panel,
        button: Callable[[str, Callable[[], object]], ipywidgets.Button],
        start: Callable[[Seating], None],
        resume: Callable[[Path], None],
        load: Callable[[str, bytes], None],
    ) -> None:
        self._panel, self._tidying = panel, False
        self._settings: Settings | None = None
        self._settings_name = "monolab's own"
        self._go_back: Callable[[], None] | None = None

        self.kind = self._watch(ipywidgets.ToggleButtons(options=list(_ABOUT)))
        self.count = self._list("Players", range(2, position.MAX_PLAYERS + 1), value=3)
        self.names = [
            self._watch(ipywidgets.Text(name, placeholder=f"Name of player {seat + 1}"))
            for seat, name in enumerate(_NAMES)
        ]
        self.roles = [self._list("", [_PERSON], tooltip="Person or bot") for _ in _NAMES]
        self.board = self._list("Board", [(edition(n).name, edition(n)) for n in EDITIONS])
        self.extension = self._list("Extension", _EXTENSIONS.items())
        self.length = self._list("Length", (_SHORT, _FULL, _OWN))
        self.rounds, self.deal = self._number("Rounds"), self._number("Deeds dealt")
        self.real_dice = ipywidgets.Checkbox(description="People throw real dice")
        self.own = upload_button(panel, "Own file", ".toml", self._own_file, _toml.MAX_BYTES)
        self.saved = ipywidgets.Dropdown(description="Unfinished")
        self.start = button("Start the game", lambda: start(self.seating()))
        self.resume = button("Resume", lambda: resume(self.saved.value))
        self.discard = button("Delete", self._discard)
        self.back = button("Back to the game", lambda: self._go_back and self._go_back())
        self.start.button_style = self.resume.button_style = "primary"

        self._badges = [ipywidgets.HTML(_dom_classes=["ml-fixed"]) for _ in _NAMES]
        self._seats = [
            _line(*row) for row in zip(self._badges, self.names, self.roles, strict=True)
        ]
        self._about, self._amounts, self._length_note = (ipywidgets.HTML() for _ in range(3))
        self._lines = {
            "board": _line(self.board, self.own),
            "amounts": _line(self._amounts, self.own),
            "numbers": _line(self.rounds, self.deal),
            **{name: _line(getattr(self, name)) for name in ("extension", "length", "count")},
        }
        self._resuming = _line(self.saved, self.resume, self.discard).add_class("ml-message")
        self._players, self._options = classed("ml-stack", []), classed("ml-stack", [])
        self._upload = upload_button(panel, "Load a saved game", ".json", load, saves.MAX_BYTES)
        self._actions = classed("ml-tools", [])
        title = ipywidgets.HTML("<h2>Set up a game</h2>")
        columns = classed("ml-columns", [self._players, self._options])
        parts = [self._resuming, title, self.kind, self._about, columns, self._actions]
        self.box = classed("ml-setup", parts)
        self._tidy()
        self.roles[2].index = 1

    def open(self, back: Callable[[], None] | None) -> None:
        """Get ready to be shown. `back` returns to the game under way, if there is one."""
        self._go_back = back
        self._actions.children = [self.start, self._upload, *([self.back] if back else [])]
        self._list_saves()

    def seating(self) -> Seating:
        """The game that the controls describe."""
        seats = range(self.count.value)
        names = [self.names[seat].value.strip() or f"Player {seat + 1}" for seat in seats]
        played: Game | RevisedGame
        if self.kind.value == _REVISED:
            played = RevisedGame(names, self._settings)
        else:
            if min(self.rounds.value, self.deal.value) < 0:
                raise BadValueError("Rounds and deeds dealt cannot be below 0.")
            deck = self.kind.value == _DECK
            extension = self.extension.value if deck else None
            rules = Rules(self.board.value, strategy_deck=deck, extension=extension)
            played = Game(names, rules, rounds=self.rounds.value or None, deal=self.deal.value)
        seating = Seating(played, {n: BOTS[played.kind].get(self.roles[n].value) for n in seats})
        seating.real_dice = self.real_dice.value
        return seating

    def screen(self) -> Screen:
        """The opening position, for a picture. Controls that make no game give a plain one."""
        try:
            seating = self.seating()
        except BadValueError:
            seating = Seating(Game(_NAMES[:2]))
        return screen_class(seating.game.kind)(seating, lambda: None)

    def _list_saves(self) -> None:
        files = autosave.unfinished()
        self.saved.options = [(f"{n}. {autosave.summary(f)}", f) for n, f in enumerate(files, 1)]
        self.saved.index = 0 if files else None
        self.discard.description = "Delete"
        self._resuming.layout.display = None if files else "none"

    def _discard(self) -> None:
        if self.discard.description == "Delete":
            self.discard.description = "Really delete?"
        else:
            autosave.discard(self.saved.value)
            self._list_saves()

    def _own_file(self, name: str, content: bytes) -> None:
        text = decode(content, name)
        if self.kind.value == _REVISED:
            table = _toml.parse_toml(text, name)
            self._settings, self._settings_name = settings_from_table(table), name
        else:
            board = parse_board(text, name)
            self._tidying = True
            self.board.options = [
                *self.board.options[: len(EDITIONS)],
                (f"Own: {board.name}", board),
            ]
            self.board.index, self._tidying = len(EDITIONS), False
        self._tidy()

    def _tidy(self) -> None:
        """Show only what applies to the game chosen."""
        if self._tidying:
            return
        self._tidying = True
        try:
            revised = self.kind.value == _REVISED
            self._tidy_players("revised" if revised else "classic")
            self._tidy_length(self.board.value)
            self._about.value = escape(_ABOUT[self.kind.value])
            self._amounts.value = escape(f"Amounts: {self._settings_name}")
            lines = self._lines
            deck = [lines["extension"]] * (self.kind.value == _DECK)
            length = [lines["length"], lines["numbers"], self._length_note]
            classic = [lines["board"], *deck, *length, self.real_dice]
            self._options.children = [lines["amounts"]] if revised else classic
        finally:
            self._tidying = False

    def _tidy_players(self, kind: str) -> None:
        most = game.MAX_PLAYERS if kind == "revised" else position.MAX_PLAYERS
        roles = (_PERSON, *BOTS[kind])
        if self.roles[0].options != roles:
            count = min(self.count.value, most)
            self.count.options = range(2, most + 1)
            self.count.value = count
            for role in self.roles:
                was, role.options = role.value, roles
                role.value = was if was in roles else roles[1]
        names = [name.value.strip() or "P" for name in self.names[: self.count.value]]
        for mark, piece in zip(self._badges, pieces_for(names), strict=False):
            mark.value = badge(piece)
        self._players.children = [self._lines["count"], *self._seats[: self.count.value]]

    def _tidy_length(self, board: Board) -> None:
        players, deeds = self.count.value, sum(space.is_deed for space in board.spaces)
        if self.length.value == _SHORT:
            self.rounds.value = max(5, _SHORT_TURNS // players)
            self.deal.value = deeds // (2 * players)
        elif self.length.value == _FULL:
            self.rounds.value = self.deal.value = 0
        ending = "After the last round, the richest player wins."
        self._length_note.value = (
            f'<p class="ml-muted">{ending if self.rounds.value else "0 rounds means no limit."} '
            f"Each player can be dealt up to {deeds // players} deeds.</p>"
        )

    def _watch(self, control: Any) -> Any:
        control.observe(self._panel.guard(lambda _: self._tidy()), "value")
        return control

    def _list(self, name: str, options: Any, **more: Any) -> ipywidgets.Dropdown:
        return self._watch(ipywidgets.Dropdown(description=name, options=list(options), **more))

    def _number(self, name: str) -> ipywidgets.IntText:
        def typed(_: object) -> None:
            if not self._tidying:
                self.length.value = _OWN

        control = ipywidgets.IntText(description=name)
        control.observe(self._panel.guard(typed), "value")
        return self._watch(control)


def _line(*controls: ipywidgets.Widget) -> ipywidgets.Box:
    return classed("ml-line", controls)
