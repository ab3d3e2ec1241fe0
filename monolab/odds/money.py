"""Expected rent and payback time."""

from typing import SupportsFloat

from monolab.board import Board


def cash(board: Board, amount: SupportsFloat) -> str:
    """An amount in the board's currency, to two decimal places."""
    number = round(float(amount), 2)
    return board.money(-1 if number < 0 else 1).replace("1", f"{abs(number):,.2f}", 1)
