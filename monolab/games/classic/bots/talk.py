"""Cards under the two extensions, where others may answer: threats, and paying to be let off."""

from collections.abc import Iterator
from typing import NamedTuple

from monolab.games.classic.actions import Offer, Trade
from monolab.games.classic.bots.card_play import (
    best_card,
    card_value,
    move_value,
    value_to_onlooker,
)
from monolab.games.classic.bots.card_trades import chance_held
from monolab.games.classic.bots.hearsay import Hearsay
from monolab.games.classic.bots.valuation import Judge, judge
from monolab.movement import restoring_card

_BLUFFS = 1 / 3
"""How often it claims the card that it needs and lacks."""


class Answer(NamedTuple):
    """A card that `seat` may put on my roll: their `gain` in money, and my move's `value`."""

    seat: int
    card: int
    chance: float
    gain: float
    value: float


def wary_card(values: Judge) -> int | None:
    """The first card to play on my roll, given who is likely to answer it."""
    cards = _tempting(values)
    return max([None, *cards], key=lambda card: _worth(values, card)) if cards else None


def answer(values: Judge) -> int | None:
    """The card to play on another's roll, counting what I have been paid."""
    view, weight = values.view, _weight_of_money(values)
    paid = {card: weight * amount for card, amount in Hearsay.of(view).paid[values.me].items()}
    return best_card(values, view.position.roller, paid)


def survives_answers(values: Judge, purchase: Trade) -> bool:
    """Whether a card for this roll is worth its price, given who is likely to answer it."""
    (card,) = purchase.get_cards
    without = max(_worth(values, own) for own in (None, *_tempting(values)))
    cost = max(0, purchase.give_cash - _spent(values))  # `_worth` has charged for a card already.
    sold_out = purchase.to if values.view.hand_sizes[purchase.to] == 1 else None
    return _worth(values, card, unarmed=sold_out) - cost > without


def payoff(values: Judge) -> Offer | None:
    """Money for a player who has threatened to hold back, if the risk is worth more than that."""
    heard = Hearsay.of(values.view)
    cards = _tempting(values) if any(heard.claims.values()) else []
    if not cards:
        return None
    best, most = None, max(_worth(values, card) for card in (None, *cards))
    for card in cards:
        for feared in _answers(values, card):
            is_threat = feared.card in heard.claims[feared.seat] and not heard.paid[feared.seat]
            if is_threat and (deal := _buying_off(values, card, feared)):
                offer, after = deal
                worth = _worth(after, card) - offer.amount
                if worth > most and wary_card(after) == card:
                    best, most = offer, worth
    return best


def _buying_off(values: Judge, card: int, feared: Answer) -> tuple[Offer, Judge] | None:
    """A payment that outweighs this answer, and how things stand after it, if I have the cash.

    What a deed is worth depends on each player's cash, so paying can itself raise the price.
    """
    gain = feared.gain
    while (price := int(gain) + 1) <= values.view.my_cash:
        offer, game = Offer(values.me, feared.seat, price), values.view.sample(0)
        game.play(offer)
        after = judge(game.view(values.me))
        gains = {(each.seat, each.card): each.gain for each in _answers(after, card)}
        gain = gains.get((feared.seat, feared.card), 0)
        if price > gain:
            return offer, after
    return None


def threat(values: Judge) -> int | None:
    """The card to claim on another's roll: one that would undo the card that they want to play."""
    view, me = values.view, values.me
    roller, plain = view.position.roller, view.move_with()
    if not view.hand:
        return None
    needed = move_value(values, roller, plain) + card_value(values, roller)
    at_stake = value_to_onlooker(values, me, roller, plain) - card_value(values, me)
    feared = [
        card
        for card in view.rules.deck.kinds
        if restoring_card(card) in view.rules.deck.kinds
        and move_value(values, roller, view.move_with(card)) > needed
        and value_to_onlooker(values, me, roller, view.move_with(card)) < at_stake
        and chance_held(view, roller, card)
    ]
    feared.sort(key=lambda card: chance_held(view, roller, card), reverse=True)
    answers = [restoring_card(card) for card in feared]
    if held := [card for card in answers if card in view.hand]:
        return held[0]
    has_secret = len(view.hand) > len(view.position.shown[me])
    return answers[0] if answers and has_secret and view.random() < _BLUFFS else None


def _weight_of_money(values: Judge) -> float:
    """A payment counts as rent does: one player gains it, and one of their rivals loses it."""
    return 1 + 1 / values.rivals


def _spent(values: Judge) -> float:
    """What playing a card gives up: nothing, if my roll as it stands would bankrupt me."""
    view = values.view
    stop = view.move_with().stop
    is_ruinous = stop != values.tables.in_jail and view.cost(stop) > view.can_raise(values.me)
    return 0 if is_ruinous else card_value(values, values.me)


def _tempting(values: Judge) -> list[int]:
    """My cards that would be worth playing if nobody could answer."""
    needed = _unanswered(values, None)
    return [card for card in values.view.playable if _unanswered(values, card) > needed]


def _unanswered(values: Judge, card: int | None) -> float:
    view, me = values.view, values.me
    spent = 0 if card is None else _spent(values)
    return move_value(values, me, view.move_with(card)) - spent + Hearsay.of(view).paid[me][card]


def _worth(values: Judge, card: int | None, unarmed: int | None = None) -> float:
    """The mean value of playing this.

    An `unarmed` player will have no card left to answer with.
    """
    heard, worth, unanswered = Hearsay.of(values.view), _unanswered(values, card), 1.0
    hoped_for = move_value(values, values.me, values.view.move_with(card))
    for seat, _, chance, gain, value in _answers(values, card):
        if seat == unarmed:
            continue
        if heard.paid[seat][None] > gain:
            chance *= 1 - heard.trust(seat)
        worth += unanswered * chance * (value - hoped_for)
        unanswered *= 1 - chance
    return worth


def _answers(values: Judge, card: int | None) -> Iterator[Answer]:
    """Those that would pay whoever made them, in the order that they would come."""
    view, me, heard = values.view, values.me, Hearsay.of(values.view)
    played, move = () if card is None else (card,), view.move_with(card)
    kinds = view.position.lookups.playable(view.rules.deck.kinds, played, False)
    weight = _weight_of_money(values)
    for seat in view.position.others(me):
        if not (kinds and view.position.hands[seat]):
            continue
        needed, found = value_to_onlooker(values, seat, me, move) + card_value(values, seat), []
        for kind in kinds:
            answered = view.move_after(*played, kind)
            gain = (value_to_onlooker(values, seat, me, answered) - needed) / weight
            if gain > 0:
                chance = heard.chance_held(seat, kind, chance_held(view, seat, kind))
                found.append(Answer(seat, kind, chance, gain, move_value(values, me, answered)))
        yield from sorted(found, key=lambda each: each.gain, reverse=True)
