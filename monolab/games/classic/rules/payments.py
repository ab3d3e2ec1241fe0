"""Paying, owing and going bankrupt. No balance is ever below zero."""

from collections.abc import Iterable, Sequence

from monolab.games.classic.position import Debt, Position
from monolab.games.classic.rules import cards, estate

_INTO_THE_POT = ("tax", "fine", "paid")


def charge(
    position: Position, kind: str, seat: int, to: int | None, amount: int, space: int
) -> None:
    """Pay at once if the cash is there, and otherwise ask the player to raise it."""
    cash = position.cash
    if cash[seat] < amount:
        position.debt = Debt(kind, seat, to, amount, space)
        position.log.append(("short", seat, to, amount))
        position.ask(seat, "debt")
    elif amount:
        cash[seat] -= amount
        if to is not None:
            cash[to] += amount
        elif position.rules.free_parking_jackpot and kind in _INTO_THE_POT:
            position.pot += amount
        position.log.append((kind, seat, to, amount, space))


def pay_player(position: Position, seat: int, to: int, amount: int, space: int) -> None:
    """One payment of an "each player" card, unless either of the two has gone out meanwhile."""
    if position.playing[seat] and position.playing[to]:
        charge(position, "paid", seat, to, amount, space)


def settle(position: Position) -> None:
    """A debt is paid as soon as it can be."""
    debt = position.debt
    if debt and position.cash[debt.player] >= debt.amount:
        position.debt, position.question = None, ""
        charge(position, *debt)


def is_ruined(position: Position) -> bool:
    """Whether selling and mortgaging everything would not cover the debt."""
    if (debt := position.debt) is None:
        return False
    amount = debt.amount
    return position.can_raise(debt.player, amount) < amount


def interest_on(position: Position, deeds: Iterable[int]) -> int:
    total = 0
    for deed in deeds:
        if deed in position.mortgaged:
            total += estate.interest(position, deed)
    return total


def receive(position: Position, seat: int, deeds: Sequence[int]) -> None:
    """Hand over deeds. Next comes the interest on mortgaged ones, then the chance to lift each."""
    estate.give_deeds(position, deeds, seat)
    mortgaged = sorted(position.mortgaged.intersection(deeds), reverse=True)
    for step in ("offer_lifting", "charge_interest"):
        for deed in mortgaged:
            position.later(step, seat, deed)


def charge_interest(position: Position, seat: int, deed: int) -> None:
    if position.owners[deed] == seat:
        charge(position, "interest", seat, None, interest_on(position, (deed,)), deed)


def offer_lifting(position: Position, seat: int, deed: int) -> None:
    affordable = position.cash[seat] >= position.lookups.mortgages[deed]
    if position.owners[deed] == seat and deed in position.mortgaged and affordable:
        position.space = deed
        position.ask(seat, "lift")


def go_bankrupt(position: Position, seat: int) -> None:
    assert position.debt
    to, owed, deeds = position.debt.to, position.debt.amount, position.deeds[seat]
    estate.sell_down(position, seat, {deed: 0 for deed in deeds if position.houses[deed]})
    position.log.append(("bankrupt", seat, to, position.cash[seat], owed, deeds))
    position.debt, position.question = None, ""
    position.playing = estate.replaced(position.playing, seat, False)
    position.tokens[seat] = position.tokens[seat]._replace(doubles=0)
    cards.give_up_hand(position, seat, to)
    if to is None:
        position.mortgaged = position.mortgaged.difference(deeds)
        estate.give_deeds(position, deeds, None)
        if position.rules.auctions:
            for deed in reversed(deeds):
                position.later("auction_deed", seat, deed)
        while position.jail_cards[seat]:
            cards.return_jail_card(position, seat)
    else:
        position.cash[to] += position.cash[seat]
        cards.hand_over_jail_cards(position, seat, to, len(position.jail_cards[seat]))
        receive(position, to, deeds)
    position.cash[seat] = 0
    if len(left := position.after(seat)) == 1:
        position.log.append(("last_left", left[0]))
        position.finish(left)
