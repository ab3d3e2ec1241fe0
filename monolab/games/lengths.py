"""A game that takes about a quarter of an hour."""

from monolab.board import Board

_TURNS = 36
"""At 25 seconds a turn."""


def short_rounds(players: int) -> int:
    return max(5, _TURNS // players)


def short_deal(board: Board, players: int) -> int:
    """How many deeds each player is dealt, so that about half have an owner from the start."""
    return sum(space.is_deed for space in board.spaces) // (2 * players)
