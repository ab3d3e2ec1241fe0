"""A classic game as the plain data that `drawing` paints."""

from collections.abc import Sequence

from monolab.board.cards import card_text, deck_title
from monolab.drawing.board.game_data import GameTable, PlayerRow, StoryLine
from monolab.drawing.board.pieces import Piece
from monolab.games.classic import Game

_UNTOLD = {"bid", "passed", "auction", "earned_card", "proposed"}
_LONGEST_STORY = 30


def table_of(game: Game, pieces: Sequence[Piece], face_up: int | None = None) -> GameTable:
    """The position, with every hand face down but that of the seat `face_up`."""
    return GameTable(
        board=game.board,
        players=[_player(game, seat, piece, seat == face_up) for seat, piece in enumerate(pieces)],
        owners=game.owners,
        houses=game.houses,
        mortgaged=frozenset(game.mortgaged),
        bank=f"In the bank: {game.houses_left} houses, {game.hotels_left} hotels",
        round=game.round,
        rounds=game.rounds,
        dice=game.dice or (),
        played=game.played,
        story=_story(game),
        result=game.prompt if game.over else "",
    )


def _player(game: Game, seat: int, piece: Piece, face_up: bool) -> PlayerRow:
    return PlayerRow(
        name=game.players[seat],
        piece=piece,
        place=game.positions[seat],
        cash=game.cash[seat],
        worth=game.worth(seat),
        deeds=game.deeds(seat),
        hand=game.view(seat).hand if face_up else [None] * game.hand_sizes[seat],
        jail_cards=game.jail_cards[seat],
        bankrupt=game.bankrupt[seat],
        marked=seat in game.winners if game.over else seat == game.roller,
    )


def _story(game: Game) -> list[StoryLine]:
    """What has happened since the dice were thrown."""
    events, story = game.events, list[StoryLine]()
    for number in reversed(range(len(events))[-_LONGEST_STORY:]):
        event = events[number]
        if event.kind == "rolled":
            break
        if event.kind == "drew":
            story.append(StoryLine(card_text(game.board, event.drawn), deck_title(event.deck)))
        elif event.kind not in _UNTOLD:
            story.append(StoryLine(str(event)))
    return story[::-1]
