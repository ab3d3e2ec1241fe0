"""The trades that a bot offers."""

from typing import NamedTuple

from monolab.games.classic.actions import Trade
from monolab.games.classic.bots.tables import Shift, lots
from monolab.games.classic.bots.valuation import Judge, shift_value


class Swap(NamedTuple):
    """Deeds to trade with a partner, and the `Judge.shifts` that this makes for each of us."""

    partner: int
    give: tuple[int, ...]
    get: tuple[int, ...]
    my_shifts: tuple[Shift, ...]
    their_shifts: tuple[Shift, ...]


def swaps(values: Judge, cash_offers: bool) -> list[Swap]:
    """The trades worth pricing: of streets for streets and, with `cash_offers`, for cash alone.

    Each completes a group of mine or, if nobody could complete one, brings one nearer.
    """
    key = "swaps", cash_offers
    found = values.while_owned.get(key)
    if found is None:
        me, on_offer = values.me, lots(values.tables, values.owners)
        found = values.while_owned[key] = []
        for get in on_offer:
            if get.buyer != me:
                continue
            other = get.seller
            if cash_offers:
                found.append(Swap(other, (), get.deeds, (get.buyers_shift,), (get.sellers_shift,)))
            for give in on_offer:
                if give.seller == me and give.buyer == other and give.group != get.group:
                    mine = get.buyers_shift, give.sellers_shift
                    theirs = give.buyers_shift, get.sellers_shift
                    found.append(Swap(other, give.deeds, get.deeds, mine, theirs))
    return found


def best_trade(values: Judge, choices: list[Swap], spare_cash: float) -> Trade | None:
    """The swap that gains me most, with the cash that makes it fair to both sides."""
    purses, rivals, worth = values.view.position.cash, values.rivals, shift_value
    my_purse, affordable = purses[values.me], spare_cash if spare_cash > 0 else 0
    best, most = None, 0.0
    for other, give, get, my_shifts, their_shifts in choices:
        prices = values.prices(get) - values.prices(give) if give else values.prices(get)
        mine = prices + worth(my_shifts, my_purse, 0, rivals)
        theirs = worth(their_shifts, purses[other], 0, rivals) - prices
        even = (0.85 * mine - theirs) / 1.85
        cash = int(even if even < affordable else affordable)
        if cash < 0:
            cash = max(cash, -(purses[other] // 2))
        if mine - cash <= most or not values.is_fair(theirs + cash, mine - cash):
            continue
        # The cash changes what each could build, so the swap is priced again.
        mine = prices - cash + worth(my_shifts, my_purse, -cash, rivals)
        if mine <= most:
            continue
        theirs = worth(their_shifts, purses[other], cash, rivals) - prices + cash
        if values.is_fair(theirs, mine) and values.is_fair(mine, theirs):
            trade = Trade(other, give, get, max(cash, 0), max(-cash, 0))
            if not values.view.why_not(trade):
                best, most = trade, mine
    return best
