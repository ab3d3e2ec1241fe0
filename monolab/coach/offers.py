"""Trades for `ExpertBot` to weigh: each on the best terms that still look fair."""

from monolab.games.classic.actions import Trade
from monolab.games.classic.bots.offers import Swap, swaps
from monolab.games.classic.bots.valuation import Judge, judge, shift_value
from monolab.games.classic.view import PlayerView

_HAGGLES = 4
_SHORTLIST = 2

Deeds = tuple[int, ...]


def offers(view: PlayerView) -> list[Trade]:
    """Offers for the deeds that would complete a group of mine, in cash or in other deeds.

    There can be dozens, so these are the few that look best, and one other in rotation.
    """
    values, purses, found = judge(view), view.cash, []

    def edge(swap: Swap) -> float:
        mine = shift_value(swap.my_shifts, purses[view.me], 0, values.rivals)
        return mine - shift_value(swap.their_shifts, purses[swap.partner], 0, values.rivals)

    ranked = sorted(swaps(values, cash_offers=True), key=edge, reverse=True)
    shortlist, others = ranked[:_SHORTLIST], ranked[_SHORTLIST:]
    if others:
        shortlist.append(others[view.round // 5 % len(others)])
    for other, give, get, _, _ in shortlist:
        cash = _fair_price(values, other, give, get)
        if cash is not None:
            found.append(Trade(other, give, get, max(cash, 0), max(-cash, 0)))
    return found


def _fair_price(values: Judge, other: int, give: Deeds, get: Deeds) -> int | None:
    """About the least cash to add for `Bot` to accept, if I have it. Below 0, they pay."""
    me, purses, cash = values.me, values.view.cash, 0
    for haggle in range(_HAGGLES + 1):
        mine, theirs = values.gain(me, give, get, -cash), values.gain(other, get, give, cash)
        if haggle and values.is_fair(theirs, mine):
            return cash
        cash += int(max((0.75 * mine - theirs) / 1.75, -theirs)) + 5
        cash = max(cash, -purses[other])
        if cash > purses[me]:
            break
    return None
