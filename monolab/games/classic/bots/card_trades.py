"""What a Strategy Card is worth in money, and the purchases and sales that follow from that."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from math import comb
from operator import add, sub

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
    if "unowned" not in values.while_owned:
        costs = zip(values.tables.unowned_costs, values.owners, strict=True)
        values.while_owned["unowned"] = [cost if owner is None else 0 for cost, owner in costs]
    return tuple(map(add, values.while_owned["unowned"], values.view.rents_owed(seat)))


@lru_cache(maxsize=256)
def _worth(tables: Tables, costs: tuple[float, ...], card: int, held: int, relief: float) -> float:
    shift = card % len(costs)
    savings = zip(map(sub, costs, costs[shift:] + costs[:shift]), tables.odds, strict=False)
    worth = need = needed = 0.0
    for saving, odds in sorted([pair for pair in savings if pair[0] > 0], reverse=True):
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
    view, hands = values.view, values.view.position.hands
    gain = sum([card_worth(values, buyer, c, n) for n, c in enumerate(cards, len(hands[buyer]))])
    left = len(hands[seller])
    loss = sum([card_worth(values, seller, c, left - n) for n, c in enumerate(cards, 1)])
    owed = values.income(seller)
    dodged = gain * owed / values.exposure(buyer) if owed else 0
    if buyer == view.position.roller and view.is_mid_roll:
        plain = view.move_with()
        worths = {move: move_value(values, buyer, move) for move in map(view.move_with, cards)}
        best = max(worths, key=worths.__getitem__)
        gain = max(gain, worths[best] - move_value(values, buyer, plain))
        rents = [rent_to(values, seller, buyer, move) for move in (plain, best)]
        dodged = max(dodged, rents[0] - rents[1])
    return gain, loss + dodged


def purchase(values: Judge) -> Trade | None:
    """With the dice down and a large bill ahead: an offer for a card that would dodge it."""
    view, me = values.view, values.me
    plain = view.move_with()
    if plain.stop == values.tables.in_jail or view.cost(plain.stop) < values.salary / 2:
        return None
    kinds, hands = view.rules.deck.kinds, view.position.hands
    after = {card: move_value(values, me, view.move_with(card)) for card in (None, *kinds)}
    own = max(map(after.__getitem__, (None, *view.playable)))
    best, most = None, 0.0
    for card in kinds:
        saving = after[card] - own
        if saving <= values.salary / 2 or saving / 2 - 1 > view.my_cash:
            continue
        for seller in view.position.others(me):
            chance = chance_held(view, seller, card) if hands[seller] else 0
            if chance * (saving / 2 + 1) <= most:  # The price is at least half of the saving.
                continue
            price = _price(values, card, seller, me)
            if price and price <= view.my_cash and (hoped_for := chance * (saving - price)) > most:
                best, most = Trade(seller, give_cash=price, get_cards=(card,)), hoped_for
    return best


def sale(values: Judge) -> Trade | None:
    """An offer of a card to the player with the smallest hand, if it is worth more to them."""
    view, me = values.view, values.me
    sizes = view.hand_sizes
    buyer = min(view.position.others(me), key=sizes.__getitem__)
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
