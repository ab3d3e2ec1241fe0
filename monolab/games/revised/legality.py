"""Which actions Monopoly Revised allows, why it refuses the rest, and what they would lead to."""

from collections.abc import Iterator
from dataclasses import fields
from typing import TYPE_CHECKING

from monolab.games.revised import actions as do
from monolab.games.revised import arithmetic
from monolab.games.revised.arithmetic import MAX_OFFERS, MAX_RAISE, Holding
from monolab.games.revised.position import Account, Trade
from monolab.games.values import Action

if TYPE_CHECKING:
    from monolab.games.revised.game import RevisedGame

RAISES = (1, 10, 25, MAX_RAISE)

_ANSWERS: dict[str, tuple[type[Action], ...]] = {
    "roll": (do.Roll,),
    "manage": (do.EndTurn, do.CallAuction, do.UseJailCard, do.Improve, do.Offer),
    "bid": (do.Pass, do.Bid),
    "trade": (do.Decline, do.Accept),
}


def legal(game: "RevisedGame") -> Iterator[Action]:
    return (action for action in _sensible(game) if refusal(game, action) is None)


def _sensible(game: "RevisedGame") -> Iterator[Action]:
    yield from (kind() for kind in _ANSWERS[game.question] if not fields(kind))
    if game.auction:
        bids = bid_range(game)
        yield from (do.Bid(bids[0] - 1 + step) for step in RAISES)
    elif game.question == "manage":
        me, number = game._to_act, game.rules.number
        yield from (do.Improve(number(h.name)) for h in game.accounts[me].holdings)
        for other, account in enumerate(game.accounts):
            for h in (*account.holdings, *game.accounts[me].holdings) if other != me else ():
                yield do.Offer(other, number(h.name), h.value + h.spent)


def refusal(game: "RevisedGame", action: Action) -> str | None:
    if not isinstance(action, _ANSWERS[game.question]):
        return f"That cannot be done now. {game.prompt}"
    account = game.accounts[game._to_act]
    if isinstance(action, do.Improve | do.Offer) and not 0 <= action.deed < len(game.rules.deeds):
        return f"There is no property number {action.deed:,}. Give the property's name."
    match action:
        case do.CallAuction() | do.Improve() if account.jailed:
            return f"{game.to_act} is in jail, and may neither call an auction nor improve."
        case do.CallAuction() if game.auction_held:
            return "A turn has only one auction."
        case do.CallAuction() if not game.unsold:
            return "Every property has been sold."
        case do.UseJailCard() if not account.jail_cards:
            return f"{game.to_act} has no Get Out of Jail Free card."
        case do.UseJailCard() if not account.jailed:
            return f"{game.to_act} is not in jail."
        case do.Bid(amount) if amount not in (bids := bid_range(game)):
            low, high = game.rules.money(bids[0]), game.rules.money(bids[-1])
            if len(bids) == 1:
                return f"The first bid is the opening price, {low}."
            return f"A raise is from 1 to {MAX_RAISE}, so bid from {low} to {high}."
        case do.Improve(deed):
            return _improvement_refusal(game, account, game.rules.deeds[deed].name)
        case do.Offer():
            return _offer_refusal(game, action)
    return None


def bid_range(game: "RevisedGame") -> range:
    if not (auction := game.auction):
        return range(0)
    if auction.leader is None:
        opening = arithmetic.opening_price(game.rules.deeds[auction.deed])
        return range(opening, opening + 1)
    return range(auction.bid + 1, auction.bid + MAX_RAISE + 1)


def _improvement_refusal(game: "RevisedGame", account: Account, name: str) -> str | None:
    if not (holding := account.holding(name)):
        return f"{game.to_act} does not own {name}."
    if holding.level == len(game.rules.improvements):
        return f"{name} has every improvement already."
    for effect, _ in game.changes:
        owned = len(account.holdings)
        if not arithmetic.meets(effect, holding, owned, account.debt, account.limit):
            return f"{effect.name}: {arithmetic.rule_text(effect)}."
    return None


def _offer_refusal(game: "RevisedGame", offer: do.Offer) -> str | None:
    name, money = game.rules.deeds[offer.deed].name, game.rules.money
    if not game.offers_left:
        return f"A turn has at most {MAX_OFFERS} trade offers."
    if offer.to == game._to_act or not 0 <= offer.to < len(game.players):
        return "An offer goes to one of the other players."
    if offer.deed == 0:
        return f"The {name} that a player starts with cannot be traded."
    trade = as_trade(game, offer)
    seller, buyer = game.accounts[trade.seller], game.accounts[trade.buyer]
    if not (holding := seller.holding(name)):
        return f"Neither {game.to_act} nor {game.players[offer.to]} owns {name}."
    if offer.price < 0:
        return "A price cannot be negative."
    if offer.price > seller.debt:
        return (
            f"The price is debt that moves to the buyer, and {game.players[trade.seller]} owes "
            f"only {money(seller.debt)}."
        )
    if offer.price > (left := room(game, buyer, holding)):
        most = f"The most is {money(left)}." if left >= 0 else "So would any price."
        return f"That price would leave {game.players[trade.buyer]} over the debt limit. {most}"
    return None


def as_trade(game: "RevisedGame", offer: do.Offer) -> Trade:
    """The sale that the player to act means by this offer."""
    me = game._to_act
    selling = game.accounts[me].holding(game.rules.deeds[offer.deed].name)
    seller, buyer = (me, offer.to) if selling else (offer.to, me)
    return Trade(seller, buyer, offer.deed, offer.price)


def top_price(game: "RevisedGame", offer: do.Offer) -> int:
    """The most that this sale could be for."""
    seller, buyer, deed, _ = as_trade(game, offer)
    return min(
        game.accounts[seller].debt, room(game, game.accounts[buyer], game._holding(seller, deed))
    )


def room(game: "RevisedGame", account: Account, holding: Holding) -> int:
    """How much more this player could owe within the limit, if they had `holding` as it is."""
    holdings = (*account.without(holding.name), holding)
    return arithmetic.debt_limit(game.rules, holdings) - account.debt


def improvement(game: "RevisedGame", holding: Holding) -> tuple[Holding, int]:
    """The holding after its next improvement, and what that costs now."""
    after = arithmetic.improved(game.rules, holding, (change.effect for change in game.changes))
    return after, after.spent - holding.spent


def outcome(game: "RevisedGame", action: Action) -> tuple[int, int, int] | None:
    """The acting player's debt and limit, and the bank's cash, if this legal action is done."""
    me = game._to_act
    account, trade = game.accounts[me], game.trade
    match action:
        case do.Bid(price) if game.auction:
            holding = arithmetic.bare(game.rules.deeds[game.auction.deed])
        case do.Improve(deed) if before := account.holding(game.rules.deeds[deed].name):
            holding, price = improvement(game, before)
        case do.Offer() | do.Accept():
            trade = as_trade(game, action) if isinstance(action, do.Offer) else trade
            if not trade or trade.seller != me:
                return None  # A buyer always stays within the limit.
            kept = account.without(game.rules.deeds[trade.deed].name)
            return account.debt - trade.price, arithmetic.debt_limit(game.rules, kept), game.bank
        case _:
            return None
    return account.debt + price, account.debt + room(game, account, holding), game.bank - price
