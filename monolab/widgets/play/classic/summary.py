"""A classic game as plain data: what `drawing` paints, the standings and the scores."""

from collections.abc import Sequence

from monolab._display import counted
from monolab.board.cards import card_text, deck_title
from monolab.drawing.board.game_board import game_picture
from monolab.drawing.board.game_data import GameTable, PlayerRow, StoryLine
from monolab.drawing.board.pieces import Piece
from monolab.drawing.primitives.picture import Picture
from monolab.games.classic.view import PlayerView
from monolab.rules import free_parking
from monolab.widgets.play.screen import Standing, pieces_for

_UNTOLD = {"bid", "passed", "auction", "earned_card", "proposed"}
_LONGEST_STORY = 30


def table_of(
    view: PlayerView, pieces: Sequence[Piece], face_up: PlayerView | None = None
) -> GameTable:
    """The position, with every hand face down but that of the view `face_up`."""
    jackpots = free_parking(view.board) if view.rules.free_parking_jackpot else ()
    houses, hotels = counted(view.houses_left, "house"), counted(view.hotels_left, "hotel")
    return GameTable(
        board=view.board,
        players=[_player(view, seat, piece, face_up) for seat, piece in enumerate(pieces)],
        owners=view.owners,
        houses=view.houses,
        mortgaged=frozenset(view.mortgaged),
        bank=f"In the bank: {houses}, {hotels}",
        round=view.round,
        rounds=view.rounds,
        dice=view.dice or (),
        played=view.played,
        story=_story(view),
        result=view.prompt if view.over else "",
        pots=dict.fromkeys(jackpots, view.pot),
    )


def picture(view: PlayerView) -> Picture:
    """Every hand is face down in it."""
    return game_picture(table_of(view, pieces_for(view.players)))


def title(view: PlayerView) -> str:
    return "Strategy Deck" if view.rules.strategy_deck else "classic"


def standings(view: PlayerView) -> list[Standing]:
    def standing(seat: int) -> Standing:
        if view.bankrupt[seat]:
            return Standing("bankrupt")
        details = [view.board.names[view.positions[seat]]]
        if view.rules.strategy_deck:
            details.insert(0, counted(view.hand_sizes[seat], "card"))
        return Standing(view.board.money(view.cash[seat]), ", ".join(details))

    return [standing(seat) for seat in range(len(view.players))]


def scores(view: PlayerView) -> tuple[list[str], list[list[object]]]:
    def row(seat: int) -> list[object]:
        name, money = view.players[seat], view.board.money
        if view.bankrupt[seat]:
            return [name, "", "", "Bankrupt"]
        return [name, money(view.cash[seat]), len(view.deeds(seat)), money(view.worth(seat))]

    ranked = sorted(range(len(view.players)), key=lambda n: (view.bankrupt[n], -view.worth(n)))
    return ["Player", "Cash", "Deeds", "Worth"], [row(seat) for seat in ranked]


def _player(view: PlayerView, seat: int, piece: Piece, face_up: PlayerView | None) -> PlayerRow:
    return PlayerRow(
        name=view.players[seat],
        piece=piece,
        place=view.positions[seat],
        cash=view.cash[seat],
        worth=view.worth(seat),
        deeds=view.deeds(seat),
        hand=face_up.hand if face_up and face_up.me == seat else [None] * view.hand_sizes[seat],
        jail_cards=view.jail_cards[seat],
        bankrupt=view.bankrupt[seat],
        marked=seat in view.winners if view.over else seat == view.roller,
    )


def _story(view: PlayerView) -> list[StoryLine]:
    """What has happened since the dice were thrown."""
    events, story = view.events, list[StoryLine]()
    for number in reversed(range(len(events))[-_LONGEST_STORY:]):
        event = events[number]
        if event.kind == "rolled":
            break
        if event.kind == "drew":
            story.append(StoryLine(card_text(view.board, event.drawn), deck_title(event.deck)))
        elif event.kind not in _UNTOLD:
            story.append(StoryLine(str(event)))
    return story[::-1]
