"""Cards under the two extensions, where others may answer: threats, and paying to be let off."""

from collections.abc import Iterator
from typing import NamedTuple

from monolab.games.classic.actions import Offer
from monolab.games.classic.bots.card_play import card_value, move_value, value_to_onlooker
from monolab.games.classic.bots.card_trades import chance_held
from monolab.games.classic.bots.hearsay import hearsay
from monolab.games.classic.bots.valuation import Judge
from monolab.movement import restoring_card

_BLUFFS = 1 / 3
"""How often it claims the card that it needs and lacks."""


class Answer(NamedTuple):
    """A card that `seat` may put on my roll: their `gain` by it, and my move's `value` after it."""

    seat: int
    card: int
    chance: float
    gain: float
    value: float


def wary_card(values: Judge) -> int | None:
    """The first card to play on my roll, given who is likely to answer it."""
    cards = _tempting(values)
    return max([None, *cards], key=lambda card: _worth(values, card)) if cards else None


def payoff(values: Judge) -> Offer | None:
    """Money for a player who has threatened to hold back, if the risk is worth more than that."""
    view, heard = values.view, hearsay(values.view)
    cards = _tempting(values) if any(heard.claims.values()) else []
    if not cards:
        return None
    best, most = None, max(_worth(values, card) for card in (None, *cards))
    for card in cards:
        for seat, answer, _, gain, _ in _answers(values, card):
            price = int(gain) + 1
            if answer in heard.claims[seat] and not heard.paid[seat] and price <= view.my_cash:
                worth = _worth(values, card, (seat, price)) - price
                if worth > most:
                    best, most = Offer(values.me, seat, price), worth
    return best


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


def _tempting(values: Judge) -> list[int]:
    """My cards that would be worth playing if nobody could answer."""
    needed = _unanswered(values, None)
    return [card for card in values.view.playable if _unanswered(values, card) > needed]


def _unanswered(values: Judge, card: int | None) -> float:
    view, me = values.view, values.me
    spent = 0 if card is None else card_value(values, me)
    return move_value(values, me, view.move_with(card)) - spent + hearsay(view).paid[me][card]


def _worth(values: Judge, card: int | None, payment: tuple[int, int] | None = None) -> float:
    """The mean value of playing this, perhaps after one more `payment`: a seat and an amount."""
    heard, worth, unanswered = hearsay(values.view), _unanswered(values, card), 1.0
    hoped_for = move_value(values, values.me, values.view.move_with(card))
    for seat, _, chance, gain, value in _answers(values, card):
        paid = payment[1] if payment and payment[0] == seat else heard.paid[seat][None]
        if paid > gain:
            chance *= 1 - heard.trust(seat)
        worth += unanswered * chance * (value - hoped_for)
        unanswered *= 1 - chance
    return worth


def _answers(values: Judge, card: int | None) -> Iterator[Answer]:
    """Those that would pay whoever made them, in the order that they would come."""
    view, me, heard = values.view, values.me, hearsay(values.view)
    played, move = () if card is None else (card,), view.move_with(card)
    kinds = view.position.lookups.playable(view.rules.deck.kinds, played, False)
    for seat in view.position.after(me)[:-1]:
        if not (kinds and view.position.hands[seat]):
            continue
        needed, found = value_to_onlooker(values, seat, me, move) + card_value(values, seat), []
        for answer in kinds:
            answered = view.move_after(*played, answer)
            if (gain := value_to_onlooker(values, seat, me, answered) - needed) > 0:
                chance = heard.chance_held(seat, answer, chance_held(view, seat, answer))
                found.append(Answer(seat, answer, chance, gain, move_value(values, me, answered)))
        yield from sorted(found, key=lambda answer: answer.gain, reverse=True)
