"""Who could trade what, for a screen that puts a trade together piece by piece."""

from monolab.games.classic.actions import Trade
from monolab.games.classic.position import Position
from monolab.games.classic.rules import estate
from monolab.games.classic.rules.legality import RULES


def tradable_deeds(game: Position, seat: int) -> list[int]:
    """The deeds that a player is free to part with."""
    return [deed for deed in game.deeds(seat) if not estate.why_not_part_with(game, seat, deed)]


def trading_partners(game: Position) -> list[int]:
    """Whom the player to act may offer a trade now: one of the two must have a deed or a card."""

    def has_goods(seat: int) -> bool:
        return bool(game.hand_sizes[seat] or game.jail_cards[seat] or tradable_deeds(game, seat))

    me = game.to_act
    if me is None or game.question not in RULES[Trade].questions:
        return []
    if game.question == "card" and game.played:
        return []
    others = (seat for seat, out in enumerate(game.bankrupt) if not out and seat != me)
    return [seat for seat in others if has_goods(me) or has_goods(seat)]
