"""What it costs or pays to end a move on a space. Turns, previews and bots all ask here."""

from monolab.board import Card
from monolab.board.rent import landing_cost
from monolab.games.classic.position import Position


def why_no_rent(position: Position, index: int, owner: int) -> str | None:
    """Why an owned deed takes no rent now, "mortgaged" or "jailed", or None if it does."""
    if index in position.mortgaged:
        return "mortgaged"
    return None if _collects(position, owner) else "jailed"


def _collects(position: Position, owner: int) -> bool:
    return position.rules.rent_in_jail or not position.is_jailed(owner)


def rents_owed(position: Position, seat: int) -> list[int]:
    """The rent that a player would owe on each space, on the mean roll."""
    rents = [*position.rents]
    for owner, deeds in enumerate(position.deeds):
        if owner == seat or not _collects(position, owner):
            for index in deeds:
                rents[index] = 0
    return rents


def cost(
    position: Position,
    seat: int | None,
    index: int,
    roll: int | None = None,
    card: Card | None = None,
) -> int:
    """The rent or the tax that a player owes there. A `seat` of None is a stranger to the deed.

    `roll` counts for a utility, and left out is the mean roll. `card` brought the token there.
    """
    owner = position.owners[index]
    if owner is None:
        return landing_cost(position.board, position.lookups.spaces[index])
    if owner == seat:
        return 0
    is_usual = card is None and (roll is None or index not in position.lookups.utilities)
    if is_usual and position.rules.rent_in_jail:
        return position.rents[index]
    if why_no_rent(position, index, owner):
        return 0
    space = position.lookups.spaces[index]
    total = position.lookups.mean_roll if roll is None else roll
    held, houses = position.held[index], position.houses[index]
    return landing_cost(position.board, space, held, houses, total, card)


def prize(position: Position, index: int) -> int:
    """What a player takes for ending a move there: the jackpot, if that rule is played."""
    return position.pot if index in position.lookups.jackpots else 0
