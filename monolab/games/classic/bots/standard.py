"""Bots for the classic game. To write one, subclass `Bot` and override a decision."""

from functools import lru_cache
from typing import Any

from monolab._checks import flag
from monolab.board import Space
from monolab.games.bot_checks import warn_user
from monolab.games.bots import BaseBot, an_amount, yes_or_no
from monolab.games.classic import actions as a
from monolab.games.classic.actions import Offer, Trade
from monolab.games.classic.bots.card_play import best_card
from monolab.games.classic.bots.card_trades import card_gains, purchase, sale
from monolab.games.classic.bots.offers import best_trade, swaps
from monolab.games.classic.bots.talk import answer, payoff, survives_answers, threat, wary_card
from monolab.games.classic.bots.valuation import judge
from monolab.games.classic.position import Proposal
from monolab.games.classic.view import PlayerView
from monolab.games.values import Action
from monolab.rules import Rules
from monolab.strategy import Strategy, as_strategy, ask, strategy_name

_ROUNDS_BETWEEN_OFFERS = 6
_DRAWS_BEFORE_PAYING = 10


class Bot(BaseBot):
    """A sensible player, and the class to start your own from.

    Each decision is a small method that is given `view`, the game as this player sees it. Override
    any of `buy`, `bid_limit`, `reserve`, `build`, `lift`, `raise_cash`, `leave_jail`, `propose`,
    `accept`, `play_card`, `counter`, `bargain` and `threaten`, or `choose` to take over completely.

    `cards` is True to play Strategy Cards by expected value, False never to play one, or a strategy
    such as `aim_for("orange")` for the bot's own rolls.

    >>> class OrangeFan(Bot):
    ...     def buy(self, view, space):
    ...         return space.group == "orange" or view.my_cash > 1000
    >>> OrangeFan(cards=False)
    <bot OrangeFan (no cards)>
    """

    plays = "classic"
    decisions = (
        *("buy", "bid_limit", "reserve", "build", "lift", "raise_cash", "leave_jail"),
        *("propose", "accept", "play_card", "counter", "bargain", "threaten", "choose"),
    )
    cards: bool | Strategy = True
    rounds_of_swaps_only = 40
    """Until after this round it offers streets for streets, and never cash alone."""
    _has_warned = _has_played = False

    def __init__(self, name: str | None = None, cards: bool | Strategy = True) -> None:
        chosen = cards if isinstance(cards, bool) else as_strategy("cards", cards)
        if chosen is not self.cards:  # A bot with nothing of its own is quicker to copy and call.
            self.cards = chosen
        if name is not None:
            self.name = name
        elif cards is not True:
            self.name = f"{self.name} ({strategy_name(cards) if cards else 'no cards'})"

    def reserve(self, view: PlayerView) -> float:
        """The cash to keep in hand when buying, building and trading."""
        return view.board.start_cash / 8

    def spare_cash(self, view: PlayerView) -> float:
        """My cash, less the reserve."""
        reserve = self.reserve(view)
        if reserve.__class__ is not float:
            reserve = an_amount("reserve", reserve)
        return view.position.cash[view.me] - reserve

    def buy(self, view: PlayerView, space: Space) -> bool:
        """Whether to buy the deed landed on. If the cash is short, the bot raises it."""
        return self.spare_cash(view) >= space.price

    def bid_limit(self, view: PlayerView, space: Space) -> float:
        """The most to bid for a deed."""
        return min(space.price, self.spare_cash(view))

    def build(self, view: PlayerView) -> int | str | None:
        """Where to build before rolling, or None. It is asked again after each building."""
        position = view.position
        cash = position.cash[view.me]
        if cash < position.lookups.cheapest_building:
            return None
        spare = self.spare_cash(view)
        if spare < position.lookups.cheapest_building:
            return None
        sites = view.sites(spare if spare < cash else cash)
        if len(sites) > 1:
            return judge(view).best_site(sites)
        return sites[0] if sites else None

    def lift(self, view: PlayerView) -> int | str | None:
        """Which mortgage to lift before rolling, or None. Whole groups come first."""
        deed = judge(view).next_to_lift()
        if deed is None or (cost := view.lifting_cost(deed)) > view.position.cash[view.me]:
            return None
        return deed if cost <= self.spare_cash(view) else None

    def raise_cash(self, view: PlayerView) -> Action:
        """A `Mortgage` or a `Sell`, when cash must be found. Spare deeds go first."""
        values = judge(view)
        deed = values.next_to_mortgage()
        if deed is not None:
            return made(a.Mortgage, deed)
        houses_on = view.position.houses.__getitem__
        for group in values.my_groups:
            if not any(map(houses_on, group)):
                for index in group:
                    if index not in view.position.mortgaged:
                        return made(a.Mortgage, index)
        return made(a.Sell, values.next_to_sell())

    def leave_jail(self, view: PlayerView) -> bool:
        """Whether to leave before rolling. It stays while a roll costs more than it earns."""
        values = judge(view)
        return values.roll_value(view.me) + values.lost_in_jail(view.me) > 0

    def propose(self, view: PlayerView) -> Trade | None:
        """A trade to offer before rolling, or None. One is offered a turn at most."""
        number = view.position.round
        if (number + view.me) % _ROUNDS_BETWEEN_OFFERS or view.has_offered:
            return None
        values = judge(view)
        choices = swaps(values, cash_offers=number > self.rounds_of_swaps_only)
        trade = best_trade(values, choices, self.spare_cash(view)) if choices else None
        return trade or self.offer_card(view)

    def offer_card(self, view: PlayerView) -> Trade | None:
        """With no deeds to trade: a Strategy Card to sell, or None."""
        return None

    def accept(self, view: PlayerView, proposal: Proposal) -> bool:
        """Whether to agree to `proposal.trade`, in which I give `get...` and get `give...`."""
        values = judge(view)
        theirs, mine = values.gains(*proposal)
        their_cards, my_cards = card_gains(values, proposal)
        return values.is_fair(mine + my_cards, theirs + their_cards)

    def play_card(self, view: PlayerView) -> int | None:
        """The card to play on my own roll, or None. See `view.previews` and `view.situation`."""
        if self.cards is True:
            return best_card(judge(view), view.me)
        situation = view.situation if self.cards else None
        return ask(self.cards, situation) if situation and callable(self.cards) else None

    def counter(self, view: PlayerView) -> int | None:
        """The card to play on another player's roll, or None."""
        return best_card(judge(view), int(view.roller)) if self.cards is True else None

    def bargain(self, view: PlayerView) -> Trade | Offer | None:
        """After my throw, before any card: a `Trade` for a card, an `Offer` of money, or None."""
        return None

    def threaten(self, view: PlayerView) -> int | None:
        """Under an extension, after another player's throw: a card to claim, or None."""
        return None

    def may_speak(self, rules: Rules) -> bool:
        return rules.extension is not None

    def speak(self, view: PlayerView) -> Action | None:
        is_in_time = view.position.question == "card" and view.position.playing[view.me]
        card = self.threaten(view) if is_in_time else None
        return None if card is None else a.Claim(view.me, card)

    def choose(self, view: PlayerView) -> Action:
        """The action for the open question, by way of the decisions above."""
        position, me = view.position, view.me
        question = position.question
        if question == "roll":
            mortgaged = position.mortgaged
            has_mortgage = mortgaged and not mortgaged.isdisjoint(position.deeds[me])
            if has_mortgage and (deed := self.lift(view)) is not None:
                return made(a.Unmortgage, deed)
            if position.sets[me] and (action := self.develop(view)):
                return action
            trade = self.propose(view)
            if trade is not None and not view.has_offered:
                return trade
            is_free = position.tokens[me].position != position.lookups.in_jail
            return a.ROLL if is_free else self._in_jail(view)
        if question == "card":
            deal = None if position.played else self.bargain(view)
            if deal is not None and not (isinstance(deal, Trade) and view.has_offered):
                return deal
            if (card := self.play_card(view)) is None:
                return a.PASS
            self._has_played = True
            return made(a.PlayCard, card)
        if question == "counter":
            card = self.counter(view) if view.playable else None
            return a.PASS if card is None else made(a.PlayCard, card)
        return self._answer(view, question)

    def develop(self, view: PlayerView) -> Action | None:
        """The next step in building on my groups before a roll, or None."""
        site = self.build(view)
        return None if site is None else made(a.Build, site)

    def check_rules(self, rules: Rules) -> None:
        if not (rules.strategy_deck or self._has_warned) and self._has_strategy:
            warn_user(
                f"This game has no Strategy Cards, so the bot {self.name} plays without its "
                "strategy for them. To use it, add rules=ml.Rules(strategy_deck=True)."
            )
            self._has_warned = True

    def never_used(self, rules: Rules) -> str:
        if self._has_played or not (rules.strategy_deck and self._has_strategy):
            return ""
        return (
            f"The bot {self.name} never played a Strategy Card on its own roll. Check that its "
            "strategy can return a card from its hand. For a bot that plays none, give cards=False."
        )

    @property
    def _has_strategy(self) -> bool:
        """Whether the user has said how it plays its cards."""
        return callable(self.cards) or not type(self).play_card.__module__.startswith("monolab.")

    def _in_jail(self, view: PlayerView) -> Action:
        if yes_or_no("leave_jail", self.leave_jail(view)):
            if view.jail_cards[view.me]:
                return a.USE_JAIL_CARD
            if view.my_cash >= view.board.jail_fine:
                return a.PAY_FINE
        return a.ROLL

    def _answer(self, view: PlayerView, question: str) -> Action:
        match question:
            case "debt":
                return a.GO_BANKRUPT if view.is_ruined else self.raise_cash(view)
            case "bid":
                return self._bid(view)
            case "buy" if space := view.space:
                if not yes_or_no("buy", self.buy(view, space)):
                    return a.DECLINE
                can_pay = view.position.cash[view.me] >= space.price
                return a.BUY if can_pay else self.raise_cash(view)
            case "trade" if proposal := view.proposal:
                agreed = yes_or_no("accept", self.accept(view, proposal))
                return a.ACCEPT if agreed and not view.why_not(a.ACCEPT) else a.REJECT
            case "lift" if space := view.space:
                wanted = (
                    self.spare_cash(view) >= space.mortgage
                    and space.index in judge(view).my_streets
                )
                return made(a.Unmortgage, space.index) if wanted else a.PASS
            case "place":
                return made(a.Build, judge(view).best_site(view.sites()))
            case "pay_or_draw" if card := view.card:
                dearer = card.amount > judge(view).exposure(view.me)
                draws = dearer and view.cards_drawn < _DRAWS_BEFORE_PAYING
                return a.DRAW_CARD if draws else a.PAY_FINE
        return view.legal()[0]

    def _bid(self, view: PlayerView) -> Action:
        cash, space, least = view.my_cash, view.space, view.lowest_bid
        assert least is not None
        if space is None:
            costs = (view.board.spaces[group[0]].house_cost for group in view.my_groups)
            limit, step = min(1.5 * max(costs), self.spare_cash(view), cash), least // 8
        else:
            limit = an_amount("bid_limit", self.bid_limit(view, space))
            step = max(space.price // 2 - least, least // 6)
        if limit < least:
            return a.PASS
        if cash < least:
            return self.raise_cash(view)
        return made(a.Bid, int(min(limit, cash, least + step)))


class CautiousBot(Bot):
    """Keeps a third of its starting cash in hand, and bids only for bargains."""

    def reserve(self, view: PlayerView) -> float:
        return view.board.start_cash / 3

    def bid_limit(self, view: PlayerView, space: Space) -> float:
        return min(0.75 * space.price, self.spare_cash(view))


class StrongBot(Bot):
    """Values deeds by the rent that they should earn, pays cash to complete a group, mortgages
    spare deeds to build, and keeps only as much in hand as the board's rents call for.

    It buys and sells Strategy Cards. Under an extension it weighs threats and takes payments and,
    unless `talks` is False, makes them too.
    """

    rounds_of_swaps_only = 0
    talks = True

    def __init__(
        self, name: str | None = None, cards: bool | Strategy = True, talks: bool = True
    ) -> None:
        super().__init__(name, cards)
        if not flag("talks", talks):
            self.talks, self.name = False, name or f"{self.name} (silent)"

    def reserve(self, view: PlayerView) -> float:
        return 3 * judge(view).exposure(view.me)

    def buy(self, view: PlayerView, space: Space) -> bool:
        return an_amount("bid_limit", self.bid_limit(view, space)) >= space.price

    def bid_limit(self, view: PlayerView, space: Space) -> float:
        values, funds = judge(view), self.spare_cash(view)
        if funds < 2 * space.price:
            funds += sum([values.tables.mortgages[deed] for deed in values.spare_deeds()])
        return min(funds, (space.price + values.deed_value(view.me, space.index)) / 2)

    def lift(self, view: PlayerView) -> int | str | None:
        values = judge(view)
        if view.position.mortgaged.isdisjoint(values.my_streets) and values.has_room():
            return None
        return super().lift(view)

    def develop(self, view: PlayerView) -> Action | None:
        if (site := self.build(view)) is not None:
            return made(a.Build, site)
        values = judge(view)
        if view.position.mortgaged.issuperset(values.loose_deeds) or not values.has_room():
            return None
        return made(a.Mortgage, values.next_to_mortgage())

    def offer_card(self, view: PlayerView) -> Trade | None:
        return sale(judge(view)) if view.hand and self.cards is True else None

    def play_card(self, view: PlayerView) -> int | None:
        if self.cards is not True or not view.rules.extension:
            return super().play_card(view)
        if view.played:
            return best_card(judge(view), view.me)
        return wary_card(judge(view))

    def counter(self, view: PlayerView) -> int | None:
        if self.cards is not True:
            return None
        return answer(judge(view))

    def bargain(self, view: PlayerView) -> Trade | Offer | None:
        if self.cards is not True:
            return None
        values = judge(view)
        trade = None if view.has_offered else purchase(values)
        if trade and (not view.rules.extension or survives_answers(values, trade)):
            return trade
        return payoff(values) if self.talks and view.rules.extension else None

    def threaten(self, view: PlayerView) -> int | None:
        return threat(judge(view)) if self.talks and self.cards is True else None


@lru_cache(maxsize=4096, typed=True)
def made(kind: Any, detail: object) -> Action:
    """`kind(detail)`, but quicker: actions are values, so one can be used again."""
    return kind(detail)
