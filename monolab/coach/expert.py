"""The strongest built-in bot. It asks the instant estimate what things are worth."""

from monolab.board import Space
from monolab.coach.bidders import RUN_UP, Bidders
from monolab.coach.estimate.public_state import PublicState
from monolab.coach.offers import offers
from monolab.coach.prices import THRIFTY, estimated_price, floor_price, rivals, small_raise
from monolab.games.classic import StrongBot
from monolab.games.classic import actions as a
from monolab.games.classic.bots.standard import made
from monolab.games.classic.bots.valuation import judge
from monolab.games.classic.position import Proposal
from monolab.games.classic.view import PlayerView
from monolab.games.values import Action
from monolab.movement import Move

_CARDS_IN_STOCK = 3
"""It saves this many Strategy Cards for deeds and high rents, and spends others on small gains."""
_PRECIOUS = 1.6
"""A deed worth this many times its price is never used to run a rival out of cash."""
_NO_BARGAIN, _RIVALS_CUSHION = 0.95, 0.3
"""It bids up to this share of the price, while a rival could pay and keep this much of a salary."""
_GAIN_TO_OFFER, _GAIN_TO_ACCEPT = 0.3, 0.6
"""The rise in log odds that a trade must bring. It asks more of another's offer, for an opponent
who tries many would find the estimate's errors."""
_ROUNDS_BETWEEN_OFFERS = 6
_PATIENCE = 48
"""After this round, the others have heard its offers, and it makes them a third as often."""
_CUSHION = 1 / 15
"""The share of its starting cash that it keeps in hand, on top of `StrongBot`'s reserve."""
_UNSOLD_DEED = 1 / 50
"""What each deed for sale adds to the value of a roll, in salaries."""
_FINE_SAVED = 0.3
"""The share of the fine that a turn in jail saves, by the chance of doubles."""


class ExpertBot(StrongBot):
    """Buys, bids, trades and plays cards by its estimated chance of winning after each choice.

    It watches how its rivals bid, and builds as `StrongBot` does, with a little more cash in hand.
    """

    def reserve(self, view: PlayerView) -> float:
        return super().reserve(view) + view.board.start_cash * _CUSHION

    def buy(self, view: PlayerView, space: Space) -> bool:
        limit = self.own_limit(view, space)
        if view.rules.auctions:
            if max(_likely_funds(view, rival, space) for rival in rivals(view)) < space.price:
                return False  # It will go for less at auction.
            if limit < _PRECIOUS * space.price and _may_overbid(view, space):
                return False
        return limit >= space.price

    def bid_limit(self, view: PlayerView, space: Space) -> float:
        limit, run_up = self.own_limit(view, space), min(view.my_cash, RUN_UP * space.price)
        if limit < run_up and _may_overbid(view, space):
            return run_up
        # A rival who can afford it gets no bargain, even on a deed that I do not want.
        funds = max(view.cash[rival] + _loans(view, rival) for rival in rivals(view))
        affordable = funds - _RIVALS_CUSHION * view.board.salary
        return max(limit, min(view.my_cash, _NO_BARGAIN * space.price, affordable))

    def own_limit(self, view: PlayerView, space: Space) -> float:
        """The most that I would pay for a deed for its own sake."""
        # A deed can be mortgaged at once, so up to that amount it costs no cash at all.
        spare = _loans(view, view.me)
        funds = min(view.my_cash + spare, max(0, self.spare_cash(view) + spare) + space.mortgage)
        key = (view.turn, space.index, view.owners, view.mortgaged, view.cash, view.tokens)
        if view.memo.get("valued") != key:
            view.memo["valued"], view.memo["value"] = key, estimated_price(view, space)
        means = view.my_cash + spare
        if view.rules.strategy_deck:  # Cards dodge high rents, so little need be kept back.
            means = view.can_raise(view.me) - view.board.salary // 2
        return max(min(funds, view.memo["value"]), min(means, floor_price(view, space)))

    def lift(self, view: PlayerView) -> int | str | None:
        steady = [deed for deed in view.my_deeds if deed in view.mortgaged and _is_kept(view, deed)]
        if not steady:
            return super().lift(view)
        deed = max(steady, key=view.position.held.__getitem__)
        return deed if view.lifting_cost(deed) <= self.spare_cash(view) else None

    def develop(self, view: PlayerView) -> Action | None:
        action = super().develop(view)
        return None if isinstance(action, a.Mortgage) and _is_kept(view, action.space) else action

    def leave_jail(self, view: PlayerView) -> bool:
        """Rent counts twice, for a rival gains it. Deeds for sale are a reason to be out."""
        values, board = judge(view), view.board
        unsold = view.owners.count(None) - values.tables.plain_spaces
        gain = values.roll_value(view.me) + values.lost_in_jail(view.me)
        gain += _UNSOLD_DEED * board.salary * unsold - values.exposure(view.me) / values.rivals
        return gain > _FINE_SAVED * board.jail_fine

    def propose(self, view: PlayerView) -> a.Trade | None:
        gap = _ROUNDS_BETWEEN_OFFERS * (1 if view.round <= _PATIENCE else 3)
        if (view.round + view.me) % gap or view.has_offered or view.tokens[view.me].doubles:
            return None
        trades = offers(view)
        if not trades:
            return self.offer_card(view)
        state, me = PublicState.seen_in(view), view.me
        values = {trade: THRIFTY.log_odds(state.trading(me, trade), me) for trade in trades}
        best = max(values, key=values.__getitem__)
        is_worth_it = values[best] > THRIFTY.log_odds(state, me) + _GAIN_TO_OFFER
        return best if is_worth_it and not view.why_not(best) else self.offer_card(view)

    def accept(self, view: PlayerView, proposal: Proposal) -> bool:
        state, me, trade = PublicState.seen_in(view), view.me, proposal.trade
        if trade.give_cards or trade.get_cards:  # The estimate counts cards, and prices none.
            is_fair = super().accept(view, proposal)
            if not (is_fair and (trade.give or trade.get)):
                return is_fair
        gain = THRIFTY.log_odds(state.trading(*proposal), me) - THRIFTY.log_odds(state, me)
        return gain > _GAIN_TO_ACCEPT

    def play_card(self, view: PlayerView) -> int | None:
        if self.cards is not True or view.rules.extension:
            return super().play_card(view)
        card = _card_for_high_stakes(view)
        if card is None and len(view.hand) > _CARDS_IN_STOCK:
            return super().play_card(view)
        return card

    def choose(self, view: PlayerView) -> Action:
        action = super().choose(view)
        if isinstance(action, a.Bid) and (space := view.space) and (least := view.lowest_bid):
            # Raise by a little, but skip the small sums that a rival can plainly match.
            matched = min(space.mortgage, max(view.cash[seat] for seat in rivals(view)) // 2)
            return made(a.Bid, min(action.amount, max(matched, least + small_raise(space))))
        return action


def _loans(view: PlayerView, seat: int) -> int:
    """What a player could raise on deeds outside whole groups."""
    position = view.position
    kept = position.mortgaged.union(*position.sets[seat])
    return sum([view.board.spaces[d].mortgage for d in position.deeds[seat] if d not in kept])


def _likely_funds(view: PlayerView, rival: int, space: Space) -> float:
    """What a rival would find for an auction, by how they have bid so far."""
    if _is_steady(view, space):  # It is too good to risk.
        return view.can_raise(rival)
    has_borrowed = rival in Bidders.of(view).borrowers
    return view.cash[rival] + (_loans(view, rival) / 2 if has_borrowed else 0)


def _may_overbid(view: PlayerView, space: Space) -> bool:
    """Whether my one rival could pay far over the price, and has never yet let a deed go."""
    rival, *others = rivals(view)
    can_pay = view.can_raise(rival) > RUN_UP * space.price + view.board.salary / 2
    return can_pay and not others and rival not in Bidders.of(view).sober


def _is_steady(view: PlayerView, space: Space) -> bool:
    """Cards dodge buildings, so with them railroads and utilities are worth more."""
    return space.kind != "street" and bool(view.rules.strategy_deck)


def _is_kept(view: PlayerView, deed: int) -> bool:
    return view.position.held[deed] > 1 and _is_steady(view, view.board.spaces[deed])


def _card_for_high_stakes(view: PlayerView) -> int | None:
    """The card that reaches a deed for sale or dodges a high rent, if the estimate favours one."""
    moves = {card: view.move_with(card) for card in (None, *view.playable)}
    cheaper = _cost(view, moves[None]) - view.board.salary / 5
    tempting = [
        card
        for card, move in moves.items()
        if card and (_is_for_sale(view, move) or _cost(view, move) < cheaper)
    ]
    if not tempting:
        return None
    state = PublicState.seen_in(view)
    return max([None, *tempting], key=lambda card: _move_value(view, state, card, moves[card]))


def _is_for_sale(view: PlayerView, move: Move) -> bool:
    if move.stop == view.board.in_jail or view.owners[move.stop] is not None:
        return False
    return view.board.spaces[move.stop].is_deed


def _cost(view: PlayerView, move: Move) -> int:
    """The rent or tax that a move costs me."""
    return 0 if move.stop == view.board.in_jail else view.cost(move.stop)


def _move_value(view: PlayerView, state: PublicState, card: int | None, move: Move) -> float:
    me = view.me
    after = (state.playing_card(me) if card else state).moving(move).turn_over()
    if cost := _cost(view, move):
        after = after.paying(me, cost, state.owners[move.stop])
    if _is_for_sale(view, move):
        price = view.board.spaces[move.stop].price
        if price <= view.can_raise(me):
            after = after.selling(move.stop, me, price)
    return THRIFTY.log_odds(after, me)
