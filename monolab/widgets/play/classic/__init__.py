"""The screen of the classic game and the Strategy Deck."""

from collections.abc import Callable

from monolab.drawing.board import board_picture, paint_board
from monolab.drawing.picture import Picture
from monolab.widgets.base import LiveCanvas
from monolab.widgets.play.screen import Screen
from monolab.widgets.play.sitting import Sitting


class ClassicScreen(Screen):
    def __init__(self, sitting: Sitting, refresh: Callable[[], None]) -> None:
        super().__init__(sitting, refresh)
        self.view = LiveCanvas()

    def draw(self) -> None:
        tokens = zip(self.game.positions, self.sitting.pieces, strict=True)
        self.view.show(paint_board(self.game.board, tokens=tokens)[0])

    def scores(self) -> tuple[list[str], list[list[object]]]:
        game = self.game
        ranked = sorted(game.players, key=game.worth, reverse=True)
        return ["Player", "Worth"], [[name, game.board.money(game.worth(name))] for name in ranked]

    def picture(self) -> Picture:
        return board_picture(self.game.board)
