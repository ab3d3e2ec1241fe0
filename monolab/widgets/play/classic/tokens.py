"""The tokens, laid over the canvas as HTML so that the browser walks them at no cost to Python."""

import itertools
from collections.abc import Iterable, Sequence

import ipywidgets

from monolab._display import escape
from monolab.board import Board
from monolab.drawing.board.game_board import token_spots
from monolab.drawing.board.game_data import GameTable
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.layout import layout
from monolab.drawing.board.pieces import Piece
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Circle, Point
from monolab.games.classic.view import PlayerView
from monolab.games.values import Event

_SECONDS_A_STEP, _LONGEST_WALK = 0.085, 1.3
_MOST_EVENTS = 40
"""After more than this many at once, tokens simply appear where they are."""

_walks = itertools.count()


class Tokens(ipywidgets.HTML):
    def __init__(self, view: PlayerView, pieces: Sequence[Piece]) -> None:
        super().__init__(_dom_classes=["ml-tokens"])
        self._plan, self._pieces = layout(view.board), pieces
        self._spots: dict[int, Circle] = {}
        self._logged = len(view.events)

    def show(self, view: PlayerView, table: GameTable, heat: Heat | None, narrow: bool) -> None:
        """Nothing is sent unless a token has moved, so a walk under way is not cut short."""
        events = view.events
        news = events[self._logged :] if len(events) - self._logged <= _MOST_EVENTS else []
        before, self._spots = self._spots, token_spots(table, heat, narrow)
        self._logged, self._plan = len(events), layout(view.board, narrow)
        if self._spots == before:
            return
        cells, marks = self._plan.cells, []
        for seat, spot in self._spots.items():
            route = [cells[place].box.middle for place in places_walked(view.board, news, seat)]
            walk = (
                [before[seat].centre, *route[:-1], spot.centre] if route and seat in before else []
            )
            marks.append(self._token(self._pieces[seat], spot, walk))
        self.value = f'<div aria-hidden="true">{"".join(marks)}</div>'

    def _token(self, piece: Piece, spot: Circle, walk: Sequence[Point]) -> str:
        width, height = self._plan.size

        def at(point: Point) -> str:
            return f"left:{point[0] / width:.2%};top:{point[1] / height:.2%}"

        style = f"{at(spot.centre)};font-size:{120 * spot.radius / width:.2f}cqw;"
        style += f"background:{piece.colour};color:{palette.ink_on(piece.colour)}"
        frames = ""
        if steps := len(walk[1:]):
            name, seconds = f"ml-walk-{next(_walks)}", min(steps * _SECONDS_A_STEP, _LONGEST_WALK)
            stops = "".join(f"{n / steps:.1%}{{{at(point)}}}" for n, point in enumerate(walk))
            frames = f"<style>@keyframes {name}{{{stops}}}</style>"
            style += f";z-index:1;animation:{name} {seconds:.2f}s linear"
        return f'{frames}<b class="ml-token" style="{style}">{escape(piece.label)}</b>'


def places_walked(board: Board, events: Iterable[Event], seat: int) -> list[int]:
    """Each place that a player's token passes or stops on. It lingers where it stops."""
    places: list[int] = []
    for event in events:
        if event.kind == "moved" and event.player == seat:
            way = 1 if event.steps > 0 else -1
            to_go = reversed(range(abs(event.steps)))
            places += [*places[-1:] * 3, *((event.space - way * n) % board.size for n in to_go)]
        elif event.kind == "jailed" and event.player == seat:
            places += [*places[-1:] * 3, board.size]
    return places
