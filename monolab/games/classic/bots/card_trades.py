"""What a Strategy Card is worth in money, and the purchases and sales that follow from that."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, compress
from math import comb
from operator import sub

from monolab.games.classic.actions import Trade
from monolab.games.classic.bots.card_play import move_value, rent_to
from monolab.games.classic.bots.tables import Tables
from monolab.games.classic.bots.valuation import Judge
from monolab.games.classic.position import Proposal
from monolab.games.classic.view import PlayerView

_MOST_ROLLS = 40
"""It looks as far ahead as `best_strategy` does."""


def card_worth(values: Judge, seat: int, card: int, held: int) -> float:
    """What one more card adds for a player who holds `held` others.

    This is `BestStrategy.worth` in a form quick enough for every turn: each sum that the card
    could save, times the chance that it is needed for that before a newly drawn card would do.
    """
    view = values.view
    rolls = _MOST_ROLLS if view.rounds is None else min(_MOST_ROLLS, view.rounds - view.round + 1)
    draws = view.rules.deck.per_salary * view.position.lookups.mean_roll / values.board.size
    return _worth(values.tables, _costs(values, seat), card, held, relief=draws / 2 + 1 / rolls)


def _costs(values: Judge, seat: int) -> tuple[float, ...]:
    """What a landing on each space would cost this player."""
    position = values.view.position
    tokens = None if position.rules.rent_in_jail else position.tokens.copy()
    facts, known = (position.rents, tokens), values.while_owned.get(("costs", seat))
    if known is None or known[0] != facts:
        costs = values.tables.unowned_costs.copy()
        for deed in chain(*position.deeds):
            costs[deed] = values.view.cost(deed, seat)
        known = values.while_owned["costs", seat] = facts, tuple(costs)
    return known[1]


@lru_cache(maxsize=256)
def _worth(tables: Tables, costs: tuple[float, ...], card: int, held: int, relief: float) -> float:
    shift = card % len(costs)
    savings = map(sub, costs, costs[shift:] + costs[:shift])
    worth = need = needed = 0.0
    for saving, odds in sorted(zip(savings, tables.odds, strict=False), reverse=True):
        if saving <= 0:
            break
        need += odds
        before, needed = needed, (need / (need + relief)) ** (1 + held / 2)
        worth += saving * (needed - before)
    return worth


def chance_held(view: PlayerView, seat: int, card: int) -> float:
    """The chance that another player holds a card of this kind, from the cards that I have seen."""
    position, deck = view.position, view.rules.deck
    if card in position.shown[seat]:
        return 1.0
    hidden = len(position.hands[seat]) - len(position.shown[seat])
    copies = deck.cards.get(card, 0)
    if not position.real_decks:
        return 1 - (1 - copies / deck.size) ** hidden
    known = [*view.hand]
    known += [c for other, shown in enumerate(position.shown) if other != view.me for c in shown]
    known += compress(position.strategy_deck, position.strategy_seen)
    unseen = deck.size - len(known)
    others = unseen - copies + known.count(card)
    return 1 - comb(others, hidden) / comb(unseen, hidden)


def card_gains(values: Judge, proposal: Proposal) -> tuple[float, float]:
    """What the cards of a trade are worth to the player who offers it, and to the other."""
    proposer, trade = proposal
    got, cost_to_other = _handed(values, trade.get_cards, trade.to, proposer)
    given, cost_to_proposer = _handed(values, trade.give_cards, proposer, trade.to)
    return got - cost_to_proposer, given - cost_to_other


def _handed(values: Judge, cards: Sequence[int], seller: int, buyer: int) -> tuple[float, float]:
    """The buyer's gain and the seller's loss, which includes the rent that the buyer dodges."""
    if not cards:
        return 0, 0
    view, sizes = values.view, values.view.hand_sizes
    gain = sum(card_worth(values, buyer, c, sizes[buyer] + n) for n, c in enumerate(cards))
    loss = sum(card_worth(values, seller, c, sizes[seller] - n) for n, c in enumerate(cards, 1))
    owed = values.income(seller)
    dodged = gain * owed / values.exposure(buyer) if owed else 0
    if buyer == view.position.roller and view.is_mid_roll:
        plain = view.move_with()
        best = max(map(view.move_with, cards), key=lambda move: move_value(values, buyer, move))
        gain = max(gain, move_value(values, buyer, best) - move_value(values, buyer, plain))
        rents = [rent_to(values, seller, buyer, move) for move in (plain, best)]
        dodged = max(dodged, rents[0] - rents[1])
    return gain, loss + dodged


def purchase(values: Judge) -> Trade | None:
    """With the dice down and a large bill ahead: an offer for a card that would dodge it."""
    view, me = values.view, values.me
    plain = view.move_with()
    if plain.stop == values.tables.in_jail or view.cost(plain.stop) < values.salary / 2:
        return None
    own = max(move_value(values, me, view.move_with(card)) for card in (None, *view.playable))
    best, most = None, 0.0
    for card in view.rules.deck.kinds:
        saving = move_value(values, me, view.move_with(card)) - own
        for seller in view.position.after(me)[:-1] if saving > values.salary / 2 else ():
            chance = chance_held(view, seller, card) if view.position.hands[seller] else 0
            price = _price(values, card, seller, me) if chance * saving > most else None
            if price and price <= view.my_cash:
                hoped_for = chance * (saving - price)
                if hoped_for > most:
                    best, most = Trade(seller, give_cash=price, get_cards=(card,)), hoped_for
    return best


def sale(values: Judge) -> Trade | None:
    """An offer of a card to the player with the smallest hand, if it is worth more to them."""
    view, me = values.view, values.me
    sizes = view.hand_sizes
    buyer = min(view.position.after(me)[:-1], key=sizes.__getitem__)
    if sizes[me] < sizes[buyer] + 2 or values.rivals == 1:  # Of two, only one can gain.
        return None
    card = max(view.hand, key=view.hand.count)
    price = _price(values, card, me, buyer)
    if price and price <= view.cash[buyer] / 2:
        return Trade(buyer, get_cash=price, give_cards=(card,))
    return None


def _price(values: Judge, card: int, seller: int, buyer: int) -> int | None:
    """Halfway between what the card is worth to each, if there is enough between them to share."""
    if not values.view.position.hands[seller]:
        return None
    gain, loss = _handed(values, (card,), seller, buyer)
    return round((gain + loss) / 2) if gain - loss > values.salary / 4 else None
