"""The Strategy Card that a bot plays, by the expected value of where the roll then goes."""

from collections.abc import Mapping

from monolab.games.classic.bots.valuation import Judge
from monolab.movement import Move
from monolab.rules import salary_due


def best_card(
    values: Judge, roller: int, paid: Mapping[int | None, float] | None = None
) -> int | None:
    """The card of mine that does most good on this player's roll, if that beats keeping it.

    What I was `paid` to play a card, or to play none, counts for that choice.
    """
    view, me = values.view, values.me
    worth = move_value if roller == me else _value_to_me
    before = worth(values, roller, view.move_with())
    if before >= 0 and roller == me and not paid and _sold_out(values):
        return None
    best, needed = None, before + card_value(values, me) + (paid.get(None, 0) if paid else 0)
    for card in view.playable:
        value = worth(values, roller, view.move_with(card))
        if paid:
            value += paid.get(card, 0)
        if value > needed:
            best, needed = card, value
    return best


def _value_to_me(values: Judge, roller: int, move: Move) -> float:
    return value_to_onlooker(values, values.me, roller, move)


def card_value(values: Judge, seat: int) -> float:
    """What a card is worth unplayed: more as rents rise, less in a large hand."""
    held = len(values.view.position.hands[seat])
    return (values.salary / 4 + 3 * values.exposure(seat)) / (held or 1)


def move_value(values: Judge, seat: int, move: Move) -> float:
    """What a move is worth to the player who makes it."""
    token, stop, steps, salaries, deck, _, jailed = move
    value = 0.0
    if salaries:
        # A token that stops short of Go passes it next time, so a salary is only brought forward.
        # A bonus for landing on Go is all gain.
        usual = salaries * values.salary
        bonus = salary_due(values.tables.rules, stop, salaries) - usual
        value = usual * (0.1 if steps else 1) + bonus
    if jailed or stop == values.tables.in_jail:
        lost = 2 * values.roll_value(seat) + values.lost_in_jail(seat)
        return value - values.board.jail_fine - lost
    if token.doubles:
        value += values.roll_value(seat)
    if deck:
        return value + _draw_value(values, seat, stop, deck)
    owner = values.owners[stop]
    if owner == seat:
        return value
    if (
        owner is None
        and (price := values.spaces[stop].price)
        and values.view.position.cash[seat] >= price
    ):
        return value + ((values.deed_value(seat, stop) - price) / 2 + price / 4)
    return value - values.view.cost(stop, seat)


def value_to_onlooker(values: Judge, seat: int, roller: int, move: Move) -> float:
    """The rent that a player would get, less their share of the good that it does the roller."""
    share = move_value(values, roller, move) * (1 / values.rivals)
    return rent_to(values, seat, roller, move) - share


def rent_to(values: Judge, seat: int, roller: int, move: Move) -> int:
    """The rent that the roller's move pays this player."""
    is_theirs = move.stop != values.tables.in_jail and values.owners[move.stop] == seat
    return values.view.cost(move.stop, roller) if is_theirs else 0


def _draw_value(values: Judge, seat: int, index: int, deck: str) -> float:
    """The rents that the deck's cards can lead to."""
    owed = 0
    for stop in values.tables.card_stops[index]:
        if values.owners[stop] != seat:
            owed += values.view.position.rents[stop]
    return -owed / len(values.board.decks[deck]) if owed else 0


def _sold_out(values: Judge) -> bool:
    if "sold out" not in values.while_owned:
        values.while_owned["sold out"] = values.owners.count(None) == values.tables.plain_spaces
    return values.while_owned["sold out"]
