"""The editor's board. Every hand is face up, and a phone gets the tall board."""

from collections.abc import Callable

import ipywidgets

from monolab._display import escape
from monolab.drawing.board.game_board import describe_game, paint_still
from monolab.drawing.board.game_data import Look
from monolab.games.classic import Game
from monolab.games.classic.draft import Draft
from monolab.widgets.base import LiveCanvas, classed
from monolab.widgets.play.classic.summary import table_of
from monolab.widgets.play.screen import pieces_for
from monolab.widgets.viewer import Viewer


class DraftBoard:
    """`click(place)` is called for each click, and `redraw()` when the board changes shape."""

    def __init__(
        self, game: Game, click: Callable[[int], None], redraw: Callable[[], None]
    ) -> None:
        self._pieces = pieces_for(game.players)
        self.canvas, self.viewer = LiveCanvas(click), Viewer()
        self.viewer.observe(lambda _: redraw(), "narrow")
        self._words = ipywidgets.HTML(_dom_classes=["ml-unseen"])
        colours = "".join(
            f".ml-players button:nth-child({n}){{--ml-piece:{piece.colour}}}"
            for n, piece in enumerate(self._pieces, 1)
        )
        style = ipywidgets.HTML(f"<style>{colours}</style>", layout={"display": "none"})
        self.box = classed("ml-frame", [style, self.viewer, self.canvas, self._words])

    def show(self, draft: Draft, look: Look) -> None:
        table, narrow = table_of(draft.game.table_view(), self._pieces), self.viewer.narrow
        players = [row._replace(hand=draft.hand(seat)) for seat, row in enumerate(table.players)]
        table = table._replace(players=players)
        self.canvas.set_board(table.board, narrow)
        self.canvas.show(paint_still(table, look, narrow))
        self._words.value = escape(describe_game(table))
