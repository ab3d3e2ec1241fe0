"""A real game as a scene for a lesson's board."""

from monolab._display import escape
from monolab.course.activities.dice_views import pair_html
from monolab.drawing.board.pieces import Piece
from monolab.drawing.primitives import palette
from monolab.games.classic import Game
from monolab.widgets.live_board import Scene
from monolab.widgets.play.classic.tokens import places_walked

_MOST_EVENTS = 2
"""The middle of the board has room to tell only the last few."""


def game_scene(game: Game, since: int) -> Scene:
    """The game as it is, telling what has happened since it had this many events."""
    pieces = [Piece(c, name[0]) for name, c in zip(game.players, palette.SERIES, strict=False)]
    earlier, news = game.events[:since], game.events[since:]
    routes = []
    for seat, place in enumerate(game.positions):
        walked = places_walked(game.board, news, seat)
        start = places_walked(game.board, earlier, seat)[-1:] if walked else []
        routes.append([*start, *walked] or [place])
    throws = sum(event.kind == "rolled" for event in game.events)
    has_dice = game.dice and any(event.kind == "rolled" for event in news)
    told = [str(event) for event in news if event.kind != "rolled"]
    return Scene(
        routes,
        pieces,
        dice=f'<span data-roll="{throws}">{pair_html(game.dice or ())}</span>' if has_dice else "",
        says=escape(" ".join(told[-_MOST_EVENTS:])),
        owners={place: pieces[seat] for place, seat in enumerate(game.owners) if seat is not None},
        houses={place: houses for place, houses in enumerate(game.houses) if houses},
    )
