"""Who could trade what, for a screen that puts a trade together piece by piece."""

from monolab.games.classic.actions import Trade
from monolab.games.classic.position import Position
from monolab.games.classic.rules import estate
from monolab.games.classic.rules.legality import RULES


def tradable_deeds(position: Position, seat: int) -> list[int]:
    """The deeds that a player is free to part with."""
    deeds = position.deeds[seat]
    return [deed for deed in deeds if not estate.why_not_part_with(position, seat, deed)]


def trading_partners(position: Position) -> list[int]:
    """Whom the player to act may offer a trade now: one of the two must have a deed or a card."""

    def has_goods(seat: int) -> bool:
        has_card = position.hands[seat] or position.jail_cards[seat]
        return bool(has_card or tradable_deeds(position, seat))

    me = position.to_act
    if position.question not in RULES[Trade].questions:
        return []
    if position.question == "card" and position.played:
        return []
    others = sorted(position.others(me))
    return [seat for seat in others if has_goods(me) or has_goods(seat)]
