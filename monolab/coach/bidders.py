"""What the auctions so far have shown of how each player bids."""

from collections.abc import Sequence
from typing import Any

from monolab.games.classic.bots.log_reader import LogReader
from monolab.games.classic.view import PlayerView

RUN_UP = 1.4
"""How far a deed's price is pushed against a player who overbids, as a multiple of it."""
_SOBER = 1.3


class Bidders(LogReader):
    """`sober` players have let a deed go near its price. `borrowers` have raised cash to bid."""

    def __init__(self) -> None:
        self.sober: set[int] = set()
        self.borrowers: set[int] = set()
        self._price = self._bid = 0

    def _take_in(self, news: Sequence[tuple[Any, ...]], view: PlayerView) -> None:
        for entry in news:
            kind = entry[0]
            if kind == "auction":
                self._price, self._bid = view.board.spaces[entry[1]].price, 0
            elif not self._price:
                continue
            elif kind == "bid":
                self._bid = entry[2]
            elif kind == "passed" and self._bid < _SOBER * self._price:
                self.sober.add(entry[1])
            elif kind in ("mortgaged", "sold"):
                self.borrowers.add(entry[1])
            elif kind in ("won", "unsold"):
                self._price = 0
