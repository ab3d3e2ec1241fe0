"""A classic game as plain data: what `drawing` paints, the standings and the scores."""

from collections.abc import Sequence

from monolab.board.cards import card_text, deck_title
from monolab.drawing.board.game_board import game_picture
from monolab.drawing.board.game_data import GameTable, PlayerRow, StoryLine
from monolab.drawing.board.pieces import Piece
from monolab.drawing.primitives.picture import Picture
from monolab.games.classic import Game
from monolab.rules import free_parking
from monolab.widgets.play.screen import Standing
from monolab.widgets.play.seating import Seating

_UNTOLD = {"bid", "passed", "auction", "earned_card", "proposed"}
_LONGEST_STORY = 30


def table_of(game: Game, pieces: Sequence[Piece], face_up: int | None = None) -> GameTable:
    """The position, with every hand face down but that of the seat `face_up`."""
    jackpots = free_parking(game.board) if game.rules.free_parking_jackpot else ()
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
        pots=dict.fromkeys(jackpots, game.pot),
    )


def picture(seating: Seating) -> Picture:
    """Every hand is face down in it."""
    assert isinstance(seating.game, Game)
    return game_picture(table_of(seating.game, seating.pieces))


def title(game: Game) -> str:
    return "Strategy Deck" if game.rules.strategy_deck else "classic"


def standings(game: Game) -> list[Standing]:
    def standing(seat: int) -> Standing:
        if game.bankrupt[seat]:
            return Standing("bankrupt")
        return Standing(game.board.money(game.cash[seat]), game.board.names[game.positions[seat]])

    return [standing(seat) for seat in range(len(game.players))]


def scores(game: Game) -> tuple[list[str], list[list[object]]]:
    def row(seat: int) -> list[object]:
        name, money = game.players[seat], game.board.money
        if game.bankrupt[seat]:
            return [name, "", "", "Bankrupt"]
        return [name, money(game.cash[seat]), len(game.deeds(seat)), money(game.worth(seat))]

    ranked = sorted(range(len(game.players)), key=lambda n: (game.bankrupt[n], -game.worth(n)))
    return ["Player", "Cash", "Deeds", "Worth"], [row(seat) for seat in ranked]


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
