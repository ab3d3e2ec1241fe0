"""The plain data from which `game_board` paints a classic game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from monolab.board import Board
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.pieces import Piece


class PlayerRow(NamedTuple):
    """One player. A card of the `hand` is None if it is face down.

    The row is `marked` on the player's turn, or when they have won.
    """

    name: str
    piece: Piece
    place: int
    cash: int
    worth: int
    deeds: Sequence[int]
    hand: Sequence[int | None]
    jail_cards: int
    bankrupt: bool
    marked: bool


class StoryLine(NamedTuple):
    """Something that has just happened. With a `deck`, it is a card drawn from that deck."""

    text: str
    deck: str = ""


class GameTable(NamedTuple):
    """A position as the whole table sees it.

    `owners` and `houses` are by space. `story` is what has happened since the dice were thrown,
    and `result` is empty until the game is over. `pots` has the jackpot, by its space.
    """

    board: Board
    players: Sequence[PlayerRow]
    owners: Sequence[int | None]
    houses: Sequence[int]
    mortgaged: frozenset[int]
    bank: str
    round: int
    rounds: int | None
    dice: Sequence[int]
    played: Sequence[int]
    story: Sequence[StoryLine]
    result: str
    pots: Mapping[int, int]


class Figures(NamedTuple):
    """A heat map, and the short table that goes with it."""

    heat: Heat
    title: str
    rows: Sequence[tuple[str, str]]


class Visit(NamedTuple):
    """The line of a title deed that says how likely a visitor is."""

    words: str
    figure: str


class Look(NamedTuple):
    """What is on show besides the position.

    `deed` is the space whose title deed shows, and `cards` gives the Strategy Cards that would
    lead to each place. `chances` are those of winning, by seat.
    """

    deed: int | None = None
    figures: Figures | None = None
    framed: Sequence[int] = ()
    cards: Mapping[int, int] | None = None
    visit: Visit | None = None
    chances: Sequence[float] = ()
    can_click: bool = True
