"""The board on show, and the controls that choose what it shows."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import ipywidgets

from monolab._display import escape
from monolab.drawing.board.game_board import describe_game, paint_game, paint_tall
from monolab.drawing.board.game_data import Figures, Look
from monolab.drawing.board.layout import layout
from monolab.games.classic.view import PlayerView
from monolab.widgets.base import LiveCanvas, classed
from monolab.widgets.play.classic import odds
from monolab.widgets.play.classic.summary import table_of
from monolab.widgets.play.classic.tokens import Tokens
from monolab.widgets.play.screen import Screen
from monolab.widgets.viewer import Viewer

_NO_DEED = -1


class Scene:
    def __init__(self, screen: Screen) -> None:
        self._people, self._pieces, board = screen.table.people, screen.pieces, screen.view.board
        self.canvas = LiveCanvas(screen.shell.panel.guard(self._pick))
        self.viewer, self._is_tall = Viewer(), False
        self.viewer.observe(lambda _: screen.shell.refresh(), "narrow")
        self.canvas.set_board(board)
        self.tokens = Tokens(screen.view, self._pieces)
        self.words = ipywidgets.HTML(_dom_classes=["ml-unseen"])
        self.assumed = ipywidgets.HTML(_dom_classes=["ml-note", "ml-assumed"])
        plan = layout(board)
        lengths = zip(("left", "top", "width", "height"), plan.centre, plan.size * 2, strict=True)
        middle = {name: f"{length / whole:.3%}" for name, length, whole in lengths}
        self.centre = classed("ml-centre", [], **middle)
        """Lies over the middle of the board or, where the board is small, under the board."""
        with_tokens = classed("ml-board", [self.canvas, self.tokens])
        frame = classed("ml-frame", [self.viewer, with_tokens, self.centre])
        self.box = classed("ml-stack", [frame, self.assumed, self.words])

        deeds = [
            (board.labels[space.index], space.index) for space in board.spaces if space.is_deed
        ]
        self.deed = screen.watch(
            ipywidgets.Dropdown(options=[("Title deeds", _NO_DEED), *deeds], tooltip="Title deeds")
        )
        self.next_roll = _toggle("Next roll's odds", "The exact chance of each landing")
        self.model = _toggle("Game v model", "This game's landings beside the model's")
        self.chances = screen.watch(_toggle("Win chances", "Each player's chance of winning"))
        for one, other in ((self.next_roll, self.model), (self.model, self.next_roll)):
            one.observe(partial(_switch_off, other), "value")
            screen.watch(one)
        self.toggles = [self.next_roll, self.model]
        if screen.shell.coach:
            self.toggles.insert(0, self.chances)

    def draw(self, view: PlayerView, look: Look, face_up: PlayerView | None) -> Sequence[float]:
        """Paint the game, and give the chances of winning if they are on show."""
        table = table_of(view, self._pieces, face_up)
        figures, assumed = self._figures(view)
        look, notes = look._replace(figures=figures), [assumed]
        if self.deed.value != _NO_DEED:
            look = look._replace(deed=self.deed.value, framed=[self.deed.value, *look.framed])
        if look.deed is not None and not (view.over or self.centre.children):
            visit, assumed = odds.visit(view, look.deed, self._reader(view))
            look = look._replace(visit=visit)
            notes = [assumed] if assumed.endswith(notes[0]) else [*notes, assumed]
        if self.chances.value:
            chances, assumed = odds.win_chances(view)
            look = look._replace(chances=chances)
            notes.append(assumed)
        if self._is_tall != self.viewer.narrow:
            self._is_tall = self.viewer.narrow
            self.canvas.set_board(view.board, self._is_tall)
        self.canvas.show((paint_tall if self._is_tall else paint_game)(table, look))
        self.tokens.show(view, table, figures.heat if figures else None, self._is_tall)
        self.assumed.value = escape(" ".join(notes).strip())
        self.words.value = escape(describe_game(table))
        return look.chances

    def cover(self, cards: Sequence[ipywidgets.Widget]) -> None:
        """Lay these over the middle of the board."""
        self.centre.children = tuple(cards)

    def put_deed_away(self) -> None:
        self.deed.value = _NO_DEED

    def _reader(self, view: PlayerView) -> int:
        """Whom a deed means by "you": the person who must decide, or who is next to roll."""
        seats = len(view.players)
        order = [view.to_act, *((view.roller + step) % seats for step in range(seats))]
        playing = [seat for seat in order if seat is not None and not view.bankrupt[seat]]
        return next((seat for seat in playing if seat in self._people), playing[0])

    def _figures(self, view: PlayerView) -> tuple[Figures | None, str]:
        if self.model.value:
            return odds.against_the_model(view)
        return odds.next_roll(view) if self.next_roll.value else (None, "")

    def _pick(self, place: int) -> None:
        is_deed = any(place == index for _, index in self.deed.options)
        self.deed.value = place if is_deed and place != self.deed.value else _NO_DEED


def _toggle(text: str, tooltip: str) -> ipywidgets.ToggleButton:
    return ipywidgets.ToggleButton(description=text, tooltip=tooltip)


def _switch_off(other: ipywidgets.ToggleButton, change: Any) -> None:
    if change.new:
        other.value = False
