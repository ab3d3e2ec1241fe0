"""Deeds, buildings and mortgages. Each `why_not_` gives the reason against, or None."""

from monolab.board import HOTEL, Card, Space
from monolab.board.rent import rent_due
from monolab.games.classic.position import Position


def interest(space: Space) -> int:
    """A tenth of the mortgage, rounded up."""
    return -(-space.mortgage // 10)


def lifting_cost(game: Position, index: int) -> int:
    """Just after a deed is received, its interest has been paid already."""
    space = game._spaces[index]
    return space.mortgage + (0 if game.question == "lift" else interest(space))


def rent(game: Position, index: int, roll: int, card: Card | None = None) -> int:
    """What another player owes for landing here."""
    if game._owners[index] is None or index in game._mortgaged:
        return 0
    space = game._spaces[index]
    return rent_due(game.board, space, game._held[index], game._houses[index], roll, card)


def _refresh_rent(game: Position, index: int) -> None:
    game._rents[index] = rent(game, index, game._lookups.mean_roll)
    game._while_built.clear()


def give_deed(game: Position, index: int, seat: int | None) -> None:
    owners, before, group = game._owners, game._owners[index], game._groups[index]
    owners[index] = seat
    holders = [owners[member] for member in group]
    for member in group:
        game._held[member] = holders.count(owners[member])
        if owners[member] is not None or member == index:
            _refresh_rent(game, member)
    if before is not None:
        game._deeds[before] = tuple(deed for deed in game._deeds[before] if deed != index)
        game._sets[before] = tuple(other for other in game._sets[before] if other != group)
    if seat is not None:
        game._deeds[seat] = tuple(sorted((*game._deeds[seat], index)))
        if game._held[index] == len(group) and game._spaces[index].kind == "street":
            game._sets[seat] = tuple(sorted((*game._sets[seat], group)))
    game._while_owned.clear()


def set_houses(game: Position, index: int, houses: int) -> None:
    """Change what stands on a street, to and from the bank's stock."""
    for count, sign in ((game._houses[index], 1), (houses, -1)):
        if count == HOTEL:
            game.hotels_left += sign
        else:
            game.houses_left += sign * count
    game._houses[index] = houses
    _refresh_rent(game, index)


def set_mortgaged(game: Position, index: int, mortgaged: bool) -> None:
    (game._mortgaged.add if mortgaged else game._mortgaged.discard)(index)
    _refresh_rent(game, index)


def why_not_own(game: Position, seat: int, index: int) -> str | None:
    if not 0 <= index < len(game._spaces):
        return f"There is no space {index}: they run from 0 to {len(game._spaces) - 1}."
    if game._owners[index] != seat:
        return f"{game.players[seat]} does not own {game._spaces[index].name}."
    return None


def why_not_pay(game: Position, seat: int, amount: int) -> str | None:
    if amount <= game._cash[seat]:
        return None
    money = game.board.money
    return f"That takes {money(amount)}, and {game.players[seat]} has {money(game._cash[seat])}."


def why_not_part_with(game: Position, seat: int, index: int) -> str | None:
    """A deed cannot be mortgaged or traded while its group has buildings."""
    if why := why_not_own(game, seat, index):
        return why
    for member in game._groups[index]:
        if game._houses[member]:
            return f"Sell the buildings on the {game._spaces[index].group} group first."
    return None


def why_not_place(game: Position, seat: int, index: int) -> str | None:
    """Everything about building but the money."""
    if why := why_not_own(game, seat, index):
        return why
    space = game._spaces[index]
    if space.kind != "street":
        return f"Only streets take buildings, and {space.name} is a {space.kind}."
    if game._held[index] < len(game._groups[index]):
        return f"Building needs the whole {space.group} group."
    return _why_not_add(game, index)


def _why_not_add(game: Position, index: int) -> str | None:
    """The rest of `why_not_place`, for a street in a whole group."""
    group, houses = game._groups[index], game._houses
    level = houses[index]
    if not game._mortgaged.isdisjoint(group):
        return f"Lift the mortgages on the {game._spaces[index].group} group first."
    if level == HOTEL:
        return f"{game._spaces[index].name} already has a hotel."
    for member in group:
        if houses[member] < level:
            return f"Build evenly: {game._spaces[member].name} comes first."
    if not (game.hotels_left if level == HOTEL - 1 else game.houses_left):
        return f"The bank has no {game._next_building(index)}s left."
    return None


def sites(game: Position, seat: int, budget: float, building: str | None = None) -> list[int]:
    """The streets that could take a building now, for no more than `budget`."""
    found, houses = [], game._houses
    for group in game._sets[seat]:
        for index in group:
            if (
                houses[index] < HOTEL
                and game._spaces[index].house_cost <= budget
                and (building is None or building == game._next_building(index))
                and not _why_not_add(game, index)
            ):
                found.append(index)
    return found


def demand(game: Position, seat: int, building: str) -> int:
    """How many of this building the player has the room and the cash for, all at once."""
    rooms, houses = [], game._houses
    for group in game._sets[seat]:
        if game._mortgaged.isdisjoint(group):
            for index in group:
                if building == "house":
                    room = HOTEL - 1 - houses[index]
                else:
                    room = houses[index] == HOTEL - 1 and not _why_not_add(game, index)
                if room > 0:
                    rooms.append((game._spaces[index].house_cost, room))
    count, cash = 0, game._cash[seat]
    for cost, room in sorted(rooms):
        bought = min(room, cash // cost)
        count, cash = count + bought, cash - bought * cost
    return count


def build(game: Position, seat: int, index: int, price: int) -> None:
    game._log.append(("built", seat, index, game._next_building(index), price))
    game._cash[seat] -= price
    set_houses(game, index, game._houses[index] + 1)


def why_not_sell(game: Position, seat: int, index: int) -> str | None:
    if why := why_not_own(game, seat, index):
        return why
    if not game._houses[index]:
        return f"{game._spaces[index].name} has no building."
    for member in game._groups[index]:
        if game._houses[member] > game._houses[index]:
            return f"Sell evenly: {game._spaces[member].name} comes first."
    return None


def after_selling(game: Position, index: int) -> dict[int, int]:
    """The houses left on each street that a sale here changes.

    If the bank lacks the houses to break a hotel, the whole group comes down, evenly, to the
    houses that there are. Any odd ones stay on the other streets, the last first.
    """
    houses = game._houses
    if houses[index] < HOTEL or game.houses_left >= HOTEL - 1:
        return {index: houses[index] - 1}
    group = sorted(game._groups[index], key=lambda member: (member == index, -member))
    level, odd = divmod(game.houses_left + sum(houses[m] % HOTEL for m in group), len(group))
    levels = {member: level + (n < odd) for n, member in enumerate(group)}
    return {member: left for member, left in sorted(levels.items()) if left != houses[member]}


def proceeds(game: Position, index: int, left: int) -> int:
    return (game._houses[index] - left) * (game._spaces[index].house_cost // 2)


def sell_down(game: Position, seat: int, levels: dict[int, int]) -> None:
    for index, left in levels.items():
        amount = proceeds(game, index, left)
        game._cash[seat] += amount
        set_houses(game, index, left)
        game._log.append(("sold", seat, index, left, amount))


def why_not_mortgage(game: Position, seat: int, index: int) -> str | None:
    if index in game._mortgaged and game._owners[index] == seat:
        return f"{game._spaces[index].name} is mortgaged already."
    return why_not_part_with(game, seat, index)


def mortgage(game: Position, seat: int, index: int) -> None:
    amount = game._spaces[index].mortgage
    game._cash[seat] += amount
    set_mortgaged(game, index, True)
    game._log.append(("mortgaged", seat, index, amount))


def why_not_unmortgage(game: Position, seat: int, index: int) -> str | None:
    if why := why_not_own(game, seat, index):
        return why
    if index not in game._mortgaged:
        return f"{game._spaces[index].name} is not mortgaged."
    return why_not_pay(game, seat, lifting_cost(game, index))


def unmortgage(game: Position, seat: int, index: int) -> None:
    amount = lifting_cost(game, index)
    game._cash[seat] -= amount
    set_mortgaged(game, index, False)
    game._log.append(("unmortgaged", seat, index, amount))
