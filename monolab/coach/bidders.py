"""What the auctions so far have shown of how each player bids."""

from typing import NamedTuple

from monolab.games.classic.view import PlayerView

RUN_UP = 1.4
"""How far a deed's price is pushed against a player who overbids, as a multiple of it."""
_SOBER = 1.3


class Bidders(NamedTuple):
    """`sober` players have let a deed go near its price. `borrowers` have raised cash to bid."""

    sober: set[int]
    borrowers: set[int]


def bidders(view: PlayerView) -> Bidders:
    found, price, bid = Bidders(set(), set()), 0, 0
    for entry in view.log:
        kind = entry[0]
        if kind == "auction":
            price, bid = view.board.spaces[entry[1]].price, 0
        elif not price:
            continue
        elif kind == "bid":
            bid = entry[2]
        elif kind == "passed" and bid < _SOBER * price:
            found.sober.add(entry[1])
        elif kind in ("mortgaged", "sold"):
            found.borrowers.add(entry[1])
        elif kind in ("won", "unsold"):
            price = 0
    return found
