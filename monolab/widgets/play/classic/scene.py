"""The board on show, and the controls that choose what it shows."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from monolab._display import escape
from monolab.drawing.board.game_board import describe_game, paint_game, token_spots
from monolab.drawing.board.game_data import Figures, Look
from monolab.drawing.board.pieces import paint_token
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.raster import as_picture
from monolab.games.classic import Game
from monolab.widgets.base import LiveCanvas, classed
from monolab.widgets.play.classic import odds
from monolab.widgets.play.classic.table import table_of
from monolab.widgets.play.classic.tokens import Tokens
from monolab.widgets.play.seating import Seating

_NO_DEED = -1


class Scene:
    """`watch(control)` makes a control redraw the screen."""

    def __init__(self, seating: Seating, game: Game, watch: Callable[[Any], Any]) -> None:
        self._game, self._pieces = game, seating.pieces
        self.canvas = LiveCanvas(self._pick)
        self.canvas.set_board(game.board)
        self.tokens = Tokens(game, seating.pieces)
        self.words = ipywidgets.HTML(_dom_classes=["ml-unseen"])
        self.assumed = ipywidgets.HTML(_dom_classes=["ml-note", "ml-assumed"])
        board = classed("ml-board", [self.canvas, self.tokens])
        self.view = classed("ml-stack", [board, self.assumed, self.words])

        deeds = [(game.board.labels[s.index], s.index) for s in game.board.spaces if s.is_deed]
        self.deed = watch(
            ipywidgets.Dropdown(options=[("Title deeds", _NO_DEED), *deeds], tooltip="Title deeds")
        )
        self.next_roll = ipywidgets.ToggleButton(
            description="Next roll's odds", tooltip="The exact chance of each landing"
        )
        self.model = ipywidgets.ToggleButton(
            description="Game v model", tooltip="This game's landings beside the model's"
        )
        for one, other in ((self.next_roll, self.model), (self.model, self.next_roll)):
            one.observe(partial(_switch_off, other), "value")
            watch(one)

    def draw(self, look: Look, face_up: int | None) -> None:
        table = table_of(self._game, self._pieces, face_up)
        figures, assumed = self._figures()
        if self.deed.value != _NO_DEED:
            look = look._replace(deed=self.deed.value, framed=[self.deed.value, *look.framed])
        self.canvas.show(paint_game(table, look._replace(figures=figures)))
        self.tokens.show(table, figures.heat if figures else None)
        self.assumed.value = escape(assumed)
        self.words.value = escape(describe_game(table))

    def put_deed_away(self) -> None:
        self.deed.value = _NO_DEED

    def picture(self) -> Picture:
        """Every hand is face down in it."""
        table = table_of(self._game, self._pieces)
        painter = paint_game(table, Look())
        for seat, spot in token_spots(table, None).items():
            paint_token(painter, spot.centre, self._pieces[seat], spot.radius)
        return as_picture(painter, describe_game(table))

    def _figures(self) -> tuple[Figures | None, str]:
        if self.model.value:
            return odds.against_the_model(self._game)
        return odds.next_roll(self._game) if self.next_roll.value else (None, "")

    def _pick(self, place: int) -> None:
        is_deed = any(place == index for _, index in self.deed.options)
        self.deed.value = place if is_deed and place != self.deed.value else _NO_DEED


def _switch_off(other: ipywidgets.ToggleButton, change: Any) -> None:
    if change.new:
        other.value = False
