"""The set-up screen: who plays what."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from monolab._display import escape
from monolab.errors import BadValueError
from monolab.games import saves
from monolab.games.classic import Game, position
from monolab.games.classic.draft import empty_draft
from monolab.games.revised import game as revised
from monolab.widgets.base import Panel, classed, upload_button
from monolab.widgets.play.game_list import GameList
from monolab.widgets.play.options import ABOUT, DECK, REVISED, ClassicOptions, RevisedOptions, line
from monolab.widgets.play.screen import pieces_for
from monolab.widgets.play.seating import BOTS, USUAL_BOT, Seating
from monolab.widgets.play.sidebar import badge

_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Femi", "Gus", "Hana")
_PERSON = "Person"


class Setup:
    """`button(text, action)` makes a button.

    `start`, `edit` (for a position) and `load` are given what the user chooses.
    """

    def __init__(
        self,
        panel: Panel,
        button: Callable[[str, Callable[[], object]], ipywidgets.Button],
        start: Callable[[Seating], None],
        edit: Callable[[Game], None],
        load: Callable[[str, bytes], None],
        games: GameList,
    ) -> None:
        self._panel, self._tidying, self.games = panel, False, games
        self._go_back: Callable[[], None] | None = None

        self.kind = self._watch(ipywidgets.ToggleButtons(options=list(ABOUT)))
        counts = range(2, position.MAX_PLAYERS + 1)
        self.count = self._watch(
            ipywidgets.Dropdown(description="Players", options=counts, value=3)
        )
        self.names: list[ipywidgets.Text] = []
        self.roles: list[ipywidgets.Dropdown] = []
        self._badges: list[ipywidgets.HTML] = []
        self._seats: list[ipywidgets.Box] = []
        self.classic, self.revised = ClassicOptions(panel, self._watch), RevisedOptions(panel)
        self.start = button("Start the game", lambda: start(self.seating()))
        self.position = button("Set up a position…", lambda: edit(self._first_position()))
        self.back = button("Back to the game", lambda: self._go_back and self._go_back())
        self.start.button_style = "primary"

        self._about, self._count = ipywidgets.HTML(), line(self.count)
        self._players, self._columns = classed("ml-stack", []), classed("ml-columns", [])
        self._upload = upload_button(panel, "Load a saved game", ".json", load, saves.MAX_BYTES)
        self._actions = classed("ml-tools", [])
        title = ipywidgets.HTML("<h2>Set up a game</h2>")
        parts = [games.box, title, self.kind, self._about, self._columns]
        self.box = classed("ml-setup", [*parts, panel.message, self._actions])
        self._tidy()
        self.roles[2].value = USUAL_BOT["classic"]

    def open(self, back: Callable[[], None] | None) -> None:
        """Get ready to be shown. `back` returns to the game under way, if there is one."""
        self._go_back = back
        ways = [self.start, self.position, self._upload]
        self._actions.children = [*ways, *([self.back] if back else [])]
        self.games.update(afresh=True)

    def forget_names(self) -> None:
        """Those typed here may be the last student's and their friends'."""
        for box, name in zip(self.names, _NAMES, strict=False):
            box.value = name

    def seating(self, is_position: bool = False) -> Seating:
        """The game that the controls describe."""
        seats = range(self.count.value)
        names = [self.names[seat].value.strip() or f"Player {seat + 1}" for seat in seats]
        bots = {seat: BOTS[self._family].get(self.roles[seat].value) for seat in seats}
        if self.kind.value == REVISED:
            return Seating(self.revised.game(names), bots)
        seating = Seating(self.classic.game(names, self.kind.value == DECK, is_position), bots)
        seating.real_dice = self.classic.real_dice.value
        return seating

    def _first_position(self) -> Game:
        game = self.seating(is_position=True).game
        assert isinstance(game, Game)
        return empty_draft(game).game

    def example(self) -> Seating:
        """The opening position, for a picture. Controls that make no game give a plain one."""
        try:
            return self.seating()
        except BadValueError:
            return Seating(Game(_NAMES[:2]))

    @property
    def _family(self) -> str:
        """The `kind` of the game chosen."""
        return "revised" if self.kind.value == REVISED else "classic"

    def _tidy(self) -> None:
        """Show only what applies to the game chosen."""
        if self._tidying:
            return
        self._tidying = True
        try:
            self._tidy_players()
            self._about.value = escape(ABOUT[self.kind.value])
            self.position.layout.display = "none" if self.kind.value == REVISED else None
            if self.kind.value == REVISED:
                self._columns.children = [self._players, self.revised.box]
            else:
                self.classic.tidy(self.count.value, self.kind.value == DECK)
                self._columns.children = [self._players, self.classic.box, self.classic.house_box]
        finally:
            self._tidying = False

    def _tidy_players(self) -> None:
        most = revised.MAX_PLAYERS if self._family == "revised" else position.MAX_PLAYERS
        count = min(self.count.value, most)
        self.count.options = range(2, most + 1)
        self.count.value = count
        while len(self._seats) < count:
            self._add_seat()
        roles = (_PERSON, *BOTS[self._family])
        for role in self.roles:
            if role.options != roles:
                was, role.options = role.value, roles
                role.value = was if was in roles else USUAL_BOT[self._family]
        names = [name.value.strip() or "P" for name in self.names[:count]]
        for mark, piece in zip(self._badges, pieces_for(names), strict=False):
            mark.value = badge(piece)
        self._players.children = [self._count, *self._seats[:count]]

    def _add_seat(self) -> None:
        seat = len(self._seats)
        words = f"Name of player {seat + 1}"
        name = self._watch(ipywidgets.Text(_NAMES[seat], placeholder=words, tooltip=words))
        role = ipywidgets.Dropdown(options=[_PERSON], tooltip=f"Player {seat + 1}: person or bot")
        mark = ipywidgets.HTML(_dom_classes=["ml-fixed"])
        self.names.append(name)
        self.roles.append(role)
        self._badges.append(mark)
        self._seats.append(line(mark, name, role))

    def _watch(self, control: Any) -> Any:
        control.observe(self._panel.guard(lambda _: self._tidy()), "value")
        return control
