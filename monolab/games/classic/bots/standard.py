"""Bots for the classic game. To write one, subclass `Bot` and override a decision."""

from functools import lru_cache
from typing import Any

from monolab.board import Space
from monolab.errors import StrategyError
from monolab.games.bots import BaseBot
from monolab.games.classic import actions as a
from monolab.games.classic.actions import Trade
from monolab.games.classic.bots.valuation import DEVELOPED
from monolab.games.classic.position import Proposal
from monolab.games.classic.rules import auctions, estate, payments, trading, turns
from monolab.games.classic.view import PlayerView
from monolab.games.values import Action
from monolab.strategy import Strategy, as_strategy, ask, strategy_name

_ROUNDS_BETWEEN_OFFERS = 6


class Bot(BaseBot):
    """A sensible player, and the class to start your own from.

    Each decision is a small method that is given `view`, the game as this player sees it. Override
    any of `buy`, `bid_limit`, `reserve`, `build`, `lift`, `raise_cash`, `leave_jail`, `propose`,
    `accept`, `play_card` and `counter`, or `choose` to take over completely.

    `cards` is True to play Strategy Cards by expected value, False never to play one, or a strategy
    such as `aim_for("orange")` for the bot's own rolls.

    >>> class OrangeFan(Bot):
    ...     def buy(self, view, space):
    ...         return space.group == "orange" or view.my_cash > 1000
    >>> OrangeFan(cards=False)
    <bot OrangeFan (no cards)>
    """

    plays = "classic"
    cards: bool | Strategy = True
    _rounds_of_swaps_only = 40

    def __init__(self, name: str | None = None, cards: bool | Strategy = True) -> None:
        self.cards = cards if isinstance(cards, bool) else as_strategy("cards", cards)
        if name is not None:
            self.name = name
        elif cards is not True:
            self.name = f"{self.name} ({strategy_name(cards) if cards else 'no cards'})"

    def reserve(self, view: PlayerView) -> float:
        """The cash to keep in hand when buying, building and trading."""
        return view._game.board.start_cash / 8

    def buy(self, view: PlayerView, space: Space) -> bool:
        """Whether to buy the deed landed on. If the cash is short, the bot raises it."""
        return view.my_cash - space.price >= self.reserve(view)

    def bid_limit(self, view: PlayerView, space: Space) -> float:
        """The most to bid for a deed."""
        return min(space.price, view.my_cash - self.reserve(view))

    def build(self, view: PlayerView) -> int | str | None:
        """Where to build before rolling, or None. It is asked again after each building."""
        game, me = view._game, view.me
        sites = estate.sites(game, me, game._cash[me] - self.reserve(view))
        return view._judge.best_site(sites) if sites else None

    def lift(self, view: PlayerView) -> int | str | None:
        """Which mortgage to lift before rolling, or None. Whole groups come first."""
        game = view._game
        spare = game._cash[view.me] - self.reserve(view)
        if spare <= 0:
            return None
        mine = game._mortgaged.intersection(game._deeds[view.me])
        for group in game._sets[view.me]:
            mine = mine.intersection(group) or mine
        deed = max(mine, default=None)
        if deed is None:
            return None
        return deed if estate.lifting_cost(game, deed) <= spare else None

    def raise_cash(self, view: PlayerView) -> Action:
        """A `Mortgage` or a `Sell`, when cash must be found. Spare deeds go first."""
        game = view._game
        deed = _spare_deed(view)
        if deed is not None:
            return _made(a.Mortgage, deed)
        houses, spaces, odds = game._houses, game._spaces, view.odds
        groups = game._sets[view.me]
        for group in groups:
            if not any(houses[index] for index in group):
                for index in group:
                    if index not in game._mortgaged:
                        return _made(a.Mortgage, index)

        def loss(index: int) -> float:
            drop = game._rents[index] - spaces[index].rent[houses[index] - 1]
            return odds[index] * drop / spaces[index].house_cost

        tops = [i for group in groups for i in group if not estate.why_not_sell(game, view.me, i)]
        return _made(a.Sell, min(tops, key=loss))

    def leave_jail(self, view: PlayerView) -> bool:
        """Whether to leave before rolling. It stays while a roll costs more than it earns."""
        return view._judge.roll_value(view.me) > 0

    def propose(self, view: PlayerView) -> Trade | None:
        """A trade to offer before rolling, or None. One is offered a turn at most."""
        game, me = view._game, view.me
        if (game.round + me) % _ROUNDS_BETWEEN_OFFERS:
            return None
        return view._judge.best_trade(self.reserve(view), game.round > self._rounds_of_swaps_only)

    def accept(self, view: PlayerView, proposal: Proposal) -> bool:
        """Whether to agree to `proposal.trade`, in which I give `get...` and get `give...`."""
        theirs, mine = view._judge.gains(*proposal)
        return view._judge.is_fair(mine, theirs)

    def play_card(self, view: PlayerView) -> int | None:
        """The card to play on my own roll, or None. See `view.previews` and `view.situation`."""
        if self.cards is True:
            return view._judge.best_card()
        situation = view.situation if self.cards else None
        return ask(self.cards, situation) if situation and callable(self.cards) else None

    def counter(self, view: PlayerView) -> int | None:
        """The card to play on another player's roll, or None."""
        return view._judge.best_card() if self.cards is True else None

    def choose(self, view: PlayerView) -> Action:
        """The action for the open question, by way of the decisions above."""
        game, me = view._game, view.me
        question = game.question
        if question == "roll":
            if game._mortgaged and not game._mortgaged.isdisjoint(game._deeds[me]):
                deed: Any = self.lift(view)
                if deed is not None:
                    return _made(a.Unmortgage, deed)
            if game._sets[me] and (action := self._develop(view)):
                return action
            trade = self.propose(view)
            if trade is not None and game._offered[me] != game.turn:
                return trade
            if game._tokens[me].position == game._in_jail:
                return self._in_jail(view)
            return a.ROLL
        if question == "card":
            card = self.play_card(view)
            return a.PASS if card is None else _made(a.PlayCard, card)
        if question == "counter":
            card = self.counter(view) if turns.playable(game, me) else None
            return a.PASS if card is None else _made(a.PlayCard, card)
        return self._answer(view, question)

    def _develop(self, view: PlayerView) -> Action | None:
        site: Any = self.build(view)
        return None if site is None else _made(a.Build, site)

    def _in_jail(self, view: PlayerView) -> Action:
        if _yes("leave_jail", self.leave_jail(view)):
            if view._game._jail_cards[view.me]:
                return a.USE_JAIL_CARD
            if view.my_cash >= view._game.board.jail_fine:
                return a.PAY_FINE
        return a.ROLL

    def _answer(self, view: PlayerView, question: str) -> Action:
        game = view._game
        match question:
            case "buy":
                space = game._spaces[game._space]
                if not _yes("buy", self.buy(view, space)):
                    return a.DECLINE
                return a.BUY if view.my_cash >= space.price else self.raise_cash(view)
            case "bid":
                return self._bid(view)
            case "debt":
                return a.GO_BANKRUPT if payments.is_ruined(game) else self.raise_cash(view)
            case "trade" if game.proposal:
                agreed = _yes("accept", self.accept(view, game.proposal))
                return (
                    a.ACCEPT if agreed and not trading.why_not_accept(game, view.me) else a.REJECT
                )
            case "lift":
                spare = view.my_cash - game._spaces[game._space].mortgage - self.reserve(view)
                wanted = spare >= 0 and _in_set(view, game._space)
                return _made(a.Unmortgage, game._space) if wanted else a.PASS
            case "place":
                return _made(a.Build, view._judge.best_site(auctions.places(game)))
            case "pay_or_draw":
                dearer = game._card.amount > view._judge.exposure(view.me)
                return a.DRAW_CARD if dearer else a.PAY_FINE
        return view.actions[0]

    def _bid(self, view: PlayerView) -> Action:
        game, cash = view._game, view.my_cash
        assert game.auction
        space, least = game._spaces[game.auction.space], auctions.lowest_bid(game, game.auction)
        if game.auction.building:
            costs = (game._spaces[group[0]].house_cost for group in game._sets[view.me])
            limit, step = min(1.5 * max(costs), cash - self.reserve(view), cash), least // 8
        else:
            limit = self.bid_limit(view, space)
            step = max(space.price // 2 - least, least // 6)
        if limit < least:
            return a.PASS
        if cash < least:
            return self.raise_cash(view)
        return _made(a.Bid, int(min(limit, cash, least + step)))


class CautiousBot(Bot):
    """Keeps a third of its starting cash in hand, and bids only for bargains."""

    def reserve(self, view: PlayerView) -> float:
        return view._game.board.start_cash / 3

    def bid_limit(self, view: PlayerView, space: Space) -> float:
        return min(0.75 * space.price, view.my_cash - self.reserve(view))


class StrongBot(Bot):
    """Values deeds by the rent that they should earn, pays cash to complete a group, mortgages
    spare deeds to build, and keeps only as much in hand as the board's rents call for."""

    _rounds_of_swaps_only = 0

    def reserve(self, view: PlayerView) -> float:
        return 3 * view._judge.exposure(view.me)

    def buy(self, view: PlayerView, space: Space) -> bool:
        return self.bid_limit(view, space) >= space.price

    def bid_limit(self, view: PlayerView, space: Space) -> float:
        game = view._game
        funds = view.my_cash - self.reserve(view)
        if funds < 2 * space.price:
            funds += sum(game._spaces[deed].mortgage for deed in _spare_deeds(view))
        return min(funds, (space.price + view._judge.deed_value(view.me, space.index)) / 2)

    def lift(self, view: PlayerView) -> int | str | None:
        deed = super().lift(view)
        if isinstance(deed, int) and not _in_set(view, deed) and _has_room(view):
            return None
        return deed

    def _develop(self, view: PlayerView) -> Action | None:
        action = super()._develop(view)
        if action is None and _has_room(view) and (deed := _spare_deed(view)) is not None:
            return _made(a.Mortgage, deed)
        return action


@lru_cache(maxsize=4096, typed=True)
def _made(kind: Any, detail: object) -> Action:
    """Actions are values, so one that has been checked can be used again."""
    return kind(detail)


def _yes(decision: str, answer: object) -> bool:
    if answer is None:
        raise StrategyError(f"Its {decision} method returned nothing. Return True or False.")
    return bool(answer)


def _in_set(view: PlayerView, deed: int) -> bool:
    return view._game._groups[deed] in view._game._sets[view.me]


def _spare_deeds(view: PlayerView) -> list[int]:
    """My unmortgaged deeds outside whole colour groups."""
    game = view._game
    spare = set(game._deeds[view.me]).difference(game._mortgaged, *game._sets[view.me])
    return sorted(spare)


def _spare_deed(view: PlayerView) -> int | None:
    """The one that loses the least rent for the cash it raises."""
    game, spare = view._game, _spare_deeds(view)
    if len(spare) < 2:
        return spare[0] if spare else None
    odds = view.odds
    return min([(odds[d] * game._rents[d] / game._spaces[d].price, d) for d in spare])[1]


def _has_room(view: PlayerView) -> bool:
    """Whether a whole group of mine is short of the houses that pay best, and the bank has some."""
    game = view._game
    if game.houses_left:
        for group in game._sets[view.me]:
            for index in group:
                if game._houses[index] < DEVELOPED:
                    return True
    return False
