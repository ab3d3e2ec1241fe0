"""Which actions Monopoly Revised allows, why it refuses the rest, and what they would lead to."""

from collections.abc import Iterator
from dataclasses import fields

from monolab.games.revised import actions as do
from monolab.games.revised import arithmetic
from monolab.games.revised.arithmetic import MAX_OFFERS, MAX_RAISE, Holding
from monolab.games.revised.position import Account, Position, Trade
from monolab.games.revised.settings import Settings
from monolab.games.values import Action

RAISES = (1, 10, 25, MAX_RAISE)

ANSWERS: dict[str, tuple[type[Action], ...]] = {
    "roll": (do.Roll,),
    "manage": (do.EndTurn, do.CallAuction, do.UseJailCard, do.Improve, do.Offer),
    "bid": (do.Pass, do.Bid),
    "trade": (do.Decline, do.Accept),
}


def _name(position: Position) -> str:
    return position.players[position.to_act]


def legal(position: Position) -> Iterator[Action]:
    return (action for action in _sensible(position) if refusal(position, action) is None)


def _sensible(position: Position) -> Iterator[Action]:
    yield from (kind() for kind in ANSWERS[position.question] if not fields(kind))
    if position.auction:
        bids = bid_range(position)
        yield from (do.Bid(bids[0] - 1 + step) for step in RAISES)
    elif position.question == "manage":
        me, number = position.to_act, position.rules.number
        yield from (do.Improve(number(h.name)) for h in position.accounts[me].holdings)
        for other, account in enumerate(position.accounts):
            for h in (*account.holdings, *position.accounts[me].holdings) if other != me else ():
                yield do.Offer(other, number(h.name), h.value + h.spent)


def refusal(position: Position, action: Action) -> str | None:
    """Why one of the `ANSWERS` to the open question is illegal, or None."""
    account = position.accounts[position.to_act]
    if isinstance(action, do.Improve | do.Offer) and not 0 <= action.deed < len(
        position.rules.deeds
    ):
        return f"There is no property number {action.deed:,}. Give the property's name."
    match action:
        case do.CallAuction() | do.Improve() if account.jailed:
            return f"{_name(position)} is in jail, and may neither call an auction nor improve."
        case do.CallAuction() if position.auction_held:
            return "A turn has only one auction."
        case do.CallAuction() if not position.unsold:
            return "Every property has been sold."
        case do.UseJailCard() if not account.jail_cards:
            return f"{_name(position)} has no Get Out of Jail Free card."
        case do.UseJailCard() if not account.jailed:
            return f"{_name(position)} is not in jail."
        case do.Bid(amount) if amount not in (bids := bid_range(position)):
            low, high = position.rules.money(bids[0]), position.rules.money(bids[-1])
            if len(bids) == 1:
                return f"The first bid is the opening price, {low}."
            return f"A raise is from 1 to {MAX_RAISE}, so bid from {low} to {high}."
        case do.Improve(deed):
            return _improvement_refusal(position, account, position.rules.deeds[deed].name)
        case do.Offer():
            return _offer_refusal(position, action)
    return None


def bid_range(position: Position) -> range:
    if not (auction := position.auction):
        return range(0)
    if auction.leader is None:
        opening = arithmetic.opening_price(position.rules.deeds[auction.deed])
        return range(opening, opening + 1)
    return range(auction.bid + 1, auction.bid + MAX_RAISE + 1)


def _improvement_refusal(position: Position, account: Account, name: str) -> str | None:
    if not (holding := account.holding(name)):
        return f"{_name(position)} does not own {name}."
    if holding.level == len(position.rules.improvements):
        return f"{name} has every improvement already."
    for effect, _ in position.changes:
        owned = len(account.holdings)
        if not arithmetic.meets(effect, holding, owned, account.debt, account.limit):
            return f"{effect.name}: {arithmetic.rule_text(effect)}."
    return None


def _offer_refusal(position: Position, offer: do.Offer) -> str | None:
    name, money = position.rules.deeds[offer.deed].name, position.rules.money
    if not position.offers_left:
        return f"A turn has at most {MAX_OFFERS} trade offers."
    if offer.to == position.to_act or not 0 <= offer.to < len(position.players):
        return "An offer goes to one of the other players."
    if offer.deed == 0:
        return f"The {name} that a player starts with cannot be traded."
    trade = as_trade(position, offer)
    seller, buyer = position.accounts[trade.seller], position.accounts[trade.buyer]
    if not (holding := seller.holding(name)):
        return f"Neither {_name(position)} nor {position.players[offer.to]} owns {name}."
    if offer.price < 0:
        return "A price cannot be negative."
    if offer.price > seller.debt:
        return (
            f"The price is debt that moves to the buyer, and {position.players[trade.seller]} owes "
            f"only {money(seller.debt)}."
        )
    if offer.price > (left := room(position.rules, buyer, holding)):
        most = f"The most is {money(left)}." if left >= 0 else "So would any price."
        return f"That price would leave {position.players[trade.buyer]} over the debt limit. {most}"
    return None


def as_trade(position: Position, offer: do.Offer) -> Trade:
    """The sale that the player to act means by this offer."""
    me = position.to_act
    selling = position.accounts[me].holding(position.rules.deeds[offer.deed].name)
    seller, buyer = (me, offer.to) if selling else (offer.to, me)
    return Trade(seller, buyer, offer.deed, offer.price)


def top_price(position: Position, offer: do.Offer) -> int:
    """The most that this sale could be for."""
    seller, buyer, deed, _ = as_trade(position, offer)
    return min(
        position.accounts[seller].debt,
        room(position.rules, position.accounts[buyer], position.holding(seller, deed)),
    )


def room(rules: Settings, account: Account, holding: Holding) -> int:
    """How much more this player could owe within the limit, if they had `holding` as it is."""
    holdings = (*account.without(holding.name), holding)
    return arithmetic.debt_limit(rules, holdings) - account.debt


def improvement(position: Position, holding: Holding) -> tuple[Holding, int]:
    """The holding after its next improvement, and what that costs now."""
    after = arithmetic.improved(
        position.rules, holding, (change.effect for change in position.changes)
    )
    return after, after.spent - holding.spent


def outcome(position: Position, action: Action) -> tuple[int, int, int] | None:
    """The acting player's debt and limit, and the bank's cash, if this legal action is done."""
    me = position.to_act
    account, trade = position.accounts[me], position.trade
    match action:
        case do.Bid(price) if position.auction:
            holding = arithmetic.bare(position.rules.deeds[position.auction.deed])
        case do.Improve(deed) if before := account.holding(position.rules.deeds[deed].name):
            holding, price = improvement(position, before)
        case do.Offer() | do.Accept():
            trade = as_trade(position, action) if isinstance(action, do.Offer) else trade
            if not trade or trade.seller != me:
                return None  # A buyer always stays within the limit.
            kept = account.without(position.rules.deeds[trade.deed].name)
            return (
                account.debt - trade.price,
                arithmetic.debt_limit(position.rules, kept),
                position.bank,
            )
        case _:
            return None
    return (
        account.debt + price,
        account.debt + room(position.rules, account, holding),
        position.bank - price,
    )
