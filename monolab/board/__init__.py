"""Boards: the editions as data, a teacher's own files, and what each deed charges."""

from monolab.board.loading import board_from_data, board_to_data, edition, load_board
from monolab.board.model import HOTEL, Board, Card, Space, Target

__all__ = [
    "HOTEL",
    "Board",
    "Card",
    "Space",
    "Target",
    "board_from_data",
    "board_to_data",
    "edition",
    "load_board",
]
