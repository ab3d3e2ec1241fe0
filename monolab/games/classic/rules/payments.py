"""Paying, owing and going bankrupt. No balance is ever below zero."""

from collections.abc import Iterable

from monolab.games.classic.position import Debt, Position
from monolab.games.classic.rules import auctions, estate


def charge(game: Position, kind: str, seat: int, to: int | None, amount: int, space: int) -> None:
    """Pay at once if the cash is there, and otherwise ask the player to raise it."""
    cash = game._cash
    if cash[seat] < amount:
        game.debt = Debt(kind, seat, to, amount, space)
        game._log.append(("short", seat, to, amount))
        game._ask(seat, "debt")
    elif amount:
        cash[seat] -= amount
        if to is not None:
            cash[to] += amount
        game._log.append((kind, seat, to, amount, space))


def charge_if_playing(
    game: Position, kind: str, seat: int, to: int, amount: int, space: int
) -> None:
    if game._playing[seat] and game._playing[to]:
        charge(game, kind, seat, to, amount, space)


def settle(game: Position) -> None:
    """A debt is paid as soon as it can be."""
    debt = game.debt
    if debt and game._cash[debt.player] >= debt.amount:
        game.debt, game.question = None, ""
        charge(game, *debt)


def is_ruined(game: Position) -> bool:
    """Whether selling and mortgaging everything would not cover the debt."""
    return game.debt is not None and game._can_raise(game.debt.player) < game.debt.amount


def interest_on(game: Position, deeds: Iterable[int]) -> int:
    return sum(estate.interest(game._spaces[deed]) for deed in deeds if deed in game._mortgaged)


def receive(game: Position, seat: int, deeds: Iterable[int]) -> None:
    """Hand over deeds. Next comes the interest on mortgaged ones, then the chance to lift each."""
    for deed in deeds:
        estate.give_deed(game, deed, seat)
    mortgaged = sorted(game._mortgaged.intersection(deeds), reverse=True)
    game._agenda += [(_offer_lifting, seat, deed) for deed in mortgaged]
    game._agenda += [(_charge_interest, seat, deed) for deed in mortgaged]


def _charge_interest(game: Position, seat: int, deed: int) -> None:
    if game._owners[deed] == seat:
        charge(game, "interest", seat, None, interest_on(game, [deed]), deed)


def _offer_lifting(game: Position, seat: int, deed: int) -> None:
    affordable = game._cash[seat] >= game._spaces[deed].mortgage
    if game._owners[deed] == seat and deed in game._mortgaged and affordable:
        game._space = deed
        game._ask(seat, "lift")


def return_jail_card(game: Position, seat: int) -> None:
    deck, number = game._jail_cards[seat].pop(0)
    if game.real_decks:
        game._decks[deck].append(number)


def go_bankrupt(game: Position, seat: int) -> None:
    assert game.debt
    to, deeds, hand = game.debt.to, game._deeds[seat], game._hands[seat]
    estate.sell_down(game, seat, {deed: 0 for deed in deeds if game._houses[deed]})
    game._log.append(("bankrupt", seat, to, game._cash[seat]))
    game.debt, game.question = None, ""
    game._playing[seat], game._hands[seat] = False, ()
    game._tokens[seat] = game._tokens[seat]._replace(doubles=0)
    if to is None:
        for deed in reversed(deeds):
            estate.set_mortgaged(game, deed, False)
            estate.give_deed(game, deed, None)
            game._agenda.append((auctions.auction_deed, deed, seat))
        while game._jail_cards[seat]:
            return_jail_card(game, seat)
        if game.real_decks:
            game._strategy_deck += hand
    else:
        game._cash[to] += game._cash[seat]
        game._hands[to] = tuple(sorted(game._hands[to] + hand))
        game._jail_cards[to] += game._jail_cards[seat]
        receive(game, to, deeds)
    game._cash[seat], game._jail_cards[seat] = 0, []
    game._while_owned.clear()
    game._while_built.clear()
    if len(left := game._after(seat)) == 1:
        game._log.append(("last_left", left[0]))
        game._finish(left)
