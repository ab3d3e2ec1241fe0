"""The position editor: a board to click, its controls, undo, and its place in the store."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from monolab._display import escape
from monolab.classwork.work.games import SavedGame
from monolab.classwork.work.log import new_id
from monolab.games import game_from_json, saves
from monolab.games.classic import Game
from monolab.games.classic.draft import Draft
from monolab.movement import Token
from monolab.widgets.base import classed, download_link, upload_button
from monolab.widgets.play.editing import DRAFT_NOTE, EditorShell
from monolab.widgets.play.position.answers import Answers
from monolab.widgets.play.position.board import DraftBoard
from monolab.widgets.play.position.fields import (
    BUILDINGS,
    Change,
    DeedFields,
    PlayerFields,
    TurnFields,
)

_DEEDS, _HOUSES, _MORTGAGES, _TOKEN = "Deeds", "Houses", "Mortgages", "Token"
_HINTS = {
    _DEEDS: "Click a deed to give it to {name}, and again to take it back.",
    _HOUSES: "Click a street to add a house. The rest of its group keeps up.",
    _MORTGAGES: "Click a deed to mortgage it, and again to lift the mortgage.",
    _TOKEN: "Click a space to put {name}'s token there.",
}


class PositionEditor:
    """`saved` is the position as the student's work has it, or None until it has been changed."""

    def __init__(self, shell: EditorShell, game: Game, saved: SavedGame | None) -> None:
        game.notes.pop(DRAFT_NOTE, None)
        self._shell, self._saved, self.draft = shell, saved, Draft(game)
        self._earlier: list[Draft] = []
        self._typing_in: object = None
        self._drawing = False
        panel, draft = shell.panel, self.draft
        players = [(name, seat) for seat, name in enumerate(game.players)]
        self.player = self._bind(ipywidgets.ToggleButtons(options=players), None)
        self.player.add_class("ml-players")
        self.tool = self._bind(ipywidgets.ToggleButtons(options=list(_HINTS)), None)
        self.deed = DeedFields(draft, self._bind)
        self.holdings = PlayerFields(draft, self._bind, lambda: self.player.value)
        self.turn = TurnFields(draft, self._bind)
        self.answers = Answers(game, self._bind, shell.coach)
        self.board = DraftBoard(game, panel.guard(self._click), panel.guard(self._draw, keep=True))
        self._said = ipywidgets.HTML(_dom_classes=["ml-live"])
        self._undo, self._download = panel.button("Undo", self._take_back), ipywidgets.HTML()
        play = shell.button("Play on from here", lambda: shell.play(self.draft.to_play()))
        menu = [
            self._download,
            upload_button(panel, "Open", ".json", shell.open_file, saves.MAX_BYTES),
            shell.button("Back", shell.set_up),
        ]
        side = [
            classed("ml-picking", [self.player, self.tool]),
            classed("ml-said", [panel.message, self._said, self._undo]),
            self.deed.box,
            self.holdings.box,
            self.turn.box,
            self.answers.box,
            classed("ml-tools", self.answers.toggles),
            classed("ml-main", [play]),
            classed("ml-tools", menu),
        ]
        view = classed("ml-view", [self.board.box, self.answers.note])
        self.box = classed("ml-columns", [view, classed("ml-side", side)]).add_class("ml-editor")
        self.first_control = self.player
        self._draw()

    @property
    def game(self) -> Game:
        return self.draft.game.copy()

    # Changes.

    def _bind(self, control: Any, change: Change | None) -> Any:
        guarded = self._shell.panel.guard(partial(self._control_changed, control, change))
        control.observe(lambda _: self._drawing or guarded(), "value")
        return control

    def _control_changed(self, control: Any, change: Change | None) -> None:
        """The keys that spell one amount are taken back together."""
        is_typing = self._typing_in is control
        self._typing_in = None
        try:
            if change:
                self._accept(change(self.draft, control.value), is_typing)
                self._typing_in = control if control is self.holdings.cash else None
        finally:
            self._draw()

    def _click(self, place: int) -> None:
        before, seat, self._typing_in = self.draft.game, self.player.value, None
        if any(place == deed for _, deed in self.deed.deed.options):
            self._quietly(partial(setattr, self.deed.deed, "value", place))
        said = ""
        try:
            self._accept(self._clicked(place, seat))
            said = _outcome(before, self.draft.game, place, seat, self.tool.value == _TOKEN)
        finally:
            self._draw(said)

    def _clicked(self, place: int, seat: int) -> Draft:
        draft, tool = self.draft, self.tool.value
        if tool == _TOKEN:
            return draft.with_token(seat, Token(place))
        if tool == _HOUSES:
            return draft.with_one_more_house(place)
        if tool == _MORTGAGES:
            return draft.with_mortgage(place, place not in draft.game.mortgaged)
        return draft.with_owner(place, None if place in draft.game.deeds(seat) else seat)

    def _accept(self, draft: Draft, joins_the_last: bool = False) -> None:
        if not joins_the_last:
            self._earlier.append(self.draft)
        self.draft = draft
        self.keep()

    def _take_back(self) -> None:
        if self._earlier:
            self.draft, self._typing_in = self._earlier.pop(), None
            self.keep()
            self._draw()
        if not self._earlier:  # A grey button drops the keyboard.
            self._shell.panel.focus_on(self.first_control)

    # The student's work.

    def keep(self) -> None:
        game = self.game
        game.notes[DRAFT_NOTE] = "yes"
        before = self._saved or SavedGame(new_id(), "")
        self._saved = SavedGame(before.key, game.to_json())
        self._quietly(partial(self._shell.games.save, before, self._saved.text))

    def follow(self) -> None:
        if self._drawing or not (known := self._saved):
            return
        self._saved = self._shell.games.current(known)
        if self._saved is None:
            self._shell.set_up()
        elif self._saved.text != known.text:
            game = game_from_json(self._saved.text, "The position in the other tab")
            game.notes.pop(DRAFT_NOTE, None)
            self._earlier.append(self.draft)
            self.draft, self._typing_in = Draft(game), None
            self._draw()

    # Drawing.

    def _quietly(self, step: Callable[[], object]) -> None:
        """What changes during this step is not the user's doing, nor another tab's."""
        self._drawing = True
        try:
            step()
        finally:
            self._drawing = False

    def _draw(self, said: str = "") -> None:
        draft, seat = self.draft, self.player.value
        for part in (self.deed, self.holdings, self.turn):
            self._quietly(partial(part.show, draft))
        self.board.show(draft, self.answers.show(draft.game, seat, self.deed.deed.value))
        hint = _HINTS[self.tool.value].format(name=draft.game.players[seat])
        self._said.value = escape(said or hint)
        self._undo.disabled = not self._earlier
        self._download.value = download_link("Save", "monolab-position.json", draft.game.to_json())


def _outcome(before: Game, game: Game, place: int, seat: int, is_token: bool) -> str:
    """What a click on this place has done."""
    name = game.board.names[place]
    if is_token:
        return f"{game.players[seat]}'s token: {name}."
    owner = game.owners[place]
    facts = ["The bank" if owner is None else game.players[owner]]
    if game.houses[place]:
        facts.append(BUILDINGS[game.houses[place]].lower())
    if place in game.mortgaged:
        facts.append("mortgaged")
    cleared = " Its group's buildings went back to the bank."
    return f"{name}: {', '.join(facts)}.{cleared * (sum(game.houses) < sum(before.houses))}"
