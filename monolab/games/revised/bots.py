"""Bots for Monopoly Revised. `ml.RandomBot` plays it too."""

import math
from operator import attrgetter
from typing import Any

from monolab.games.bots import BaseBot, an_amount, yes_or_no
from monolab.games.revised import actions as do
from monolab.games.revised import arithmetic, legality
from monolab.games.revised.arithmetic import MAX_OFFERS, Holding
from monolab.games.revised.settings import SIDES, Effect
from monolab.games.values import Action

_TURNS_IN_A_FULL_BANK = 20
_EFFECT_CHANCE = float(arithmetic.EFFECT_CHANCE)


def _charges(view: Any) -> tuple[int, Effect]:
    """The sum of the deck's charges on a player with one property, and a fairly large charge."""
    if "charges" not in view.memo:
        cards = [card for card in view.rules.effects if card.kind == "charge"]
        large = sorted(cards, key=attrgetter("amount"))[len(cards) * 3 // 4]
        view.memo["charges"] = sum(card.amount + card.per_property for card in cards), large
    return view.memo["charges"]


def turns_left(view: Any) -> int:
    """A guess at each player's remaining turns, from the bank's cash and the rising charges.

    The charges alone would give too long a guess while spending is draining the bank.
    """
    deck, rise = view.rules.effects, view.rules.price_rise / 100
    charges, _ = _charges(view)
    a_round = len(view.players) * _EFFECT_CHANCE * charges / len(deck) * view.price_percent / 100
    by_charges = view.bank / a_round
    if rise:
        by_charges = math.log1p(view.bank * rise / a_round) / math.log1p(rise)
    by_spending = _TURNS_IN_A_FULL_BANK * view.bank / view.full_bank
    by_limit = view.rounds - view.round if view.rounds else math.inf
    return 1 + int(min(by_charges, by_spending, by_limit))


class SensibleBot(BaseBot):
    """Buys and improves when it expects to gain points, and keeps room for a charge.

    To write a bot of your own, override one of its decisions:

    >>> class Daredevil(SensibleBot):
    ...     def reserve(self, view):
    ...         return 0
    """

    plays = "revised"
    decisions = (
        *("reserve", "worth", "highest_bid", "wants_auction"),
        *("improvement", "offer", "accepts", "choose"),
    )

    def reserve(self, view: Any) -> int:
        """How far below its limit to stay: enough for a fairly large charge."""
        holdings = view.accounts[view.me].holdings
        _, card = _charges(view)
        return arithmetic.charge(view.rules, card, holdings, view.price_percent)

    def worth(self, view: Any, holding: Holding) -> float:
        """The points that owning this should bring: its own, and its income to come."""
        income = holding.income * holding.rating / SIDES
        moment = view.bank, view.round
        if view.memo.get("moment") != moment:
            view.memo.update(moment=moment, turns_left=turns_left(view))
        return arithmetic.assets([holding]) + view.memo["turns_left"] * income

    def highest_bid(self, view: Any, holding: Holding) -> float:
        """The most that it would pay for this property, at auction or in a trade.

        It stops well short of the worth, because room under the limit has other good uses.
        """
        room = legality.room(view.rules, view.accounts[view.me], holding)
        return min(self._price(view, holding), room - an_amount("reserve", self.reserve(view)))

    def wants_auction(self, view: Any) -> bool:
        """Whether to call an auction. It does if it has any room to spend."""
        account = view.accounts[view.me]
        return account.limit - account.debt > an_amount("reserve", self.reserve(view))

    def improvement(self, view: Any) -> str | None:
        """The name of a property to improve now, or None. It takes the best gain for the cost."""
        account = view.accounts[view.me]
        best, best_return, reserve = None, 1.0, an_amount("reserve", self.reserve(view))
        for before in account.holdings:
            if before.level < len(view.rules.improvements):
                after, cost = view.improvement(before)
                gain = (self._worth(view, after) - self._worth(view, before)) / cost
                if (
                    gain > best_return
                    and cost
                    <= min(legality.room(view.rules, account, after) - reserve, view.bank - 1)
                    and not view.why_not(do.Improve(view.rules.number(before.name)))
                ):
                    best, best_return = before.name, gain
        return best

    def offer(self, view: Any) -> Action | None:
        """A trade to offer, or None. In jail for debt, it tries once a turn to sell its way out."""
        account = view.accounts[view.me]
        if not account.jailed_for_debt or view.offers_left < MAX_OFFERS:
            return None
        for holding in sorted(account.holdings, key=lambda h: h.value):
            for other in range(len(view.players)):
                price = min(int(self._price(view, holding)), account.debt)
                offer = do.Offer(other, view.rules.number(holding.name), price)
                if not view.why_not(offer) and not view.warning(offer):
                    return offer
        return None

    def accepts(self, view: Any) -> bool:
        """Whether to accept the trade on offer."""
        seller, _, deed, price = view.trade
        holding = view.accounts[seller].holding(view.rules.deeds[deed].name)
        if seller == view.me:
            return price >= self._worth(view, holding) and not view.warning(do.Accept())
        return price <= self._highest_bid(view, holding)

    def choose(self, view: Any) -> Action:
        if view.question == "roll":
            return do.ROLL
        if view.question == "trade":
            return do.Accept() if yes_or_no("accepts", self.accepts(view)) else do.Decline()
        if view.question == "bid":
            return self._bid(view)
        account = view.accounts[view.me]
        if account.jailed:
            needed = bool(account.sentence) + account.jailed_for_debt
            if account.jail_cards >= needed:
                return do.UseJailCard()
        elif view.unsold and not view.auction_held and self._calls_auction(view):
            return do.CallAuction()
        elif name := self.improvement(view):
            return do.Improve(view.rules.number(name))
        return self.offer(view) or do.END_TURN

    def _calls_auction(self, view: Any) -> bool:
        return yes_or_no("wants_auction", self.wants_auction(view))

    def _worth(self, view: Any, holding: Holding) -> float:
        return an_amount("worth", self.worth(view, holding))

    def _highest_bid(self, view: Any, holding: Holding) -> float:
        return an_amount("highest_bid", self.highest_bid(view, holding))

    def _price(self, view: Any, holding: Holding) -> float:
        """A share of the worth that rises for each property by which the bot trails."""
        owned = [len(account.holdings) for account in view.accounts]
        keen = min(0.6, 0.2 + 0.1 * (max(owned) - owned[view.me]))
        whim = 0.9 + 0.2 * view.random()  # Otherwise the order of bidding would settle every tie.
        return whim * (0.45 * arithmetic.assets([holding]) + keen * self._worth(view, holding))

    def _bid(self, view: Any) -> Action:
        """Raise a third of the way to the highest bid, so that auctions are short."""
        bids = view.bids
        most = self._highest_bid(view, arithmetic.bare(view.rules.deeds[view.auction.deed]))
        if most < bids[0]:
            return do.PASS
        step = max(10, (min(most, bids[-1] + 100) - bids[0]) // 30 * 10)
        return do.Bid(int(min(bids[0] - 1 + step, bids[-1], most)))


class NeverBidsBot(SensibleBot):
    """Buys nothing. It improves the property that it starts with."""

    def highest_bid(self, view: Any, holding: Holding) -> float:
        return -1

    def wants_auction(self, view: Any) -> bool:
        return False


class AlwaysBidsBot(SensibleBot):
    """Calls every auction and outbids everyone, for as long as the bank has the money."""

    def highest_bid(self, view: Any, holding: Holding) -> float:
        return max(view.bank, arithmetic.opening_price(holding))

    def wants_auction(self, view: Any) -> bool:
        return True
