"""Deeds, buildings and mortgages. Each `why_not_` gives the reason against, or None."""

from typing import TypeVar

from monolab.board import HOTEL
from monolab.board.rent import rent_due
from monolab.games.classic.position import Group, Position

_Item = TypeVar("_Item")


def replaced(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def interest(position: Position, index: int) -> int:
    """A tenth of the mortgage, rounded up."""
    return -(-position.lookups.spaces[index].mortgage // 10)


def lifting_cost(position: Position, index: int) -> int:
    """Just after a deed is received, its interest has been paid already."""
    due = 0 if position.question == "lift" else interest(position, index)
    return position.lookups.spaces[index].mortgage + due


def next_building(position: Position, index: int) -> str:
    return "hotel" if position.houses[index] == HOTEL - 1 else "house"


def _refresh_rents(position: Position, deeds: Group) -> None:
    rents, lookups = list(position.rents), position.lookups
    for index in deeds:
        if position.owners[index] is None or index in position.mortgaged:
            rents[index] = 0
        else:
            space, held, houses = (
                lookups.spaces[index],
                position.held[index],
                position.houses[index],
            )
            rents[index] = rent_due(position.board, space, held, houses, lookups.mean_roll)
    position.rents = tuple(rents)


def give_deed(position: Position, index: int, seat: int | None) -> None:
    """Change the owner of a deed. A `seat` of None is the bank."""
    before, group = position.owners[index], position.lookups.groups[index]
    position.owners = owners = replaced(position.owners, index, seat)
    holders, held = [owners[member] for member in group], list(position.held)
    for member in group:
        held[member] = 0 if owners[member] is None else holders.count(owners[member])
    position.held = tuple(held)
    _refresh_rents(position, group)
    deeds, sets = list(position.deeds), list(position.sets)
    if before is not None:
        deeds[before] = tuple([deed for deed in deeds[before] if deed != index])
        sets[before] = tuple([other for other in sets[before] if other != group])
    if seat is not None:
        deeds[seat] = tuple(sorted((*deeds[seat], index)))
        if held[index] == len(group) and position.lookups.spaces[index].kind == "street":
            sets[seat] = tuple(sorted((*sets[seat], group)))
    position.deeds, position.sets = tuple(deeds), tuple(sets)


def set_houses(position: Position, index: int, houses: int) -> None:
    """Change what stands on a street, to and from the bank's stock."""
    for count, sign in ((position.houses[index], 1), (houses, -1)):
        if count == HOTEL:
            position.hotels_left += sign
        else:
            position.houses_left += sign * count
    position.houses = replaced(position.houses, index, houses)
    _refresh_rents(position, (index,))


def set_mortgaged(position: Position, index: int, mortgaged: bool) -> None:
    position.mortgaged = position.mortgaged | {index} if mortgaged else position.mortgaged - {index}
    _refresh_rents(position, (index,))


def why_not_own(position: Position, seat: int, index: int) -> str | None:
    if not 0 <= index < len(position.lookups.spaces):
        return f"There is no space {index}: they run from 0 to {position.board.size - 1}."
    if position.owners[index] != seat:
        return f"{position.players[seat]} does not own {position.lookups.spaces[index].name}."
    return None


def why_not_pay(position: Position, seat: int, amount: int) -> str | None:
    if amount <= position.cash[seat]:
        return None
    money, name = position.board.money, position.players[seat]
    return f"That takes {money(amount)}, and {name} has {money(position.cash[seat])}."


def why_not_part_with(position: Position, seat: int, index: int) -> str | None:
    """A deed cannot be mortgaged or traded while its group has buildings."""
    if why := why_not_own(position, seat, index):
        return why
    for member in position.lookups.groups[index]:
        if position.houses[member]:
            return f"Sell the buildings on the {position.lookups.spaces[index].group} group first."
    return None


def why_not_place(position: Position, seat: int, index: int) -> str | None:
    """Everything about building but the money."""
    if why := why_not_own(position, seat, index):
        return why
    space = position.lookups.spaces[index]
    if space.kind != "street":
        return f"Only streets take buildings, and {space.name} is a {space.kind}."
    if position.held[index] < len(position.lookups.groups[index]):
        return f"Building needs the whole {space.group} group."
    return _why_not_add(position, index)


def _why_not_add(position: Position, index: int) -> str | None:
    """The rest of `why_not_place`, for a street in a whole group."""
    group, houses = position.lookups.groups[index], position.houses
    level = houses[index]
    if not position.mortgaged.isdisjoint(group):
        return f"Lift the mortgages on the {position.lookups.spaces[index].group} group first."
    if level == HOTEL:
        return f"{position.lookups.spaces[index].name} already has a hotel."
    for member in group:
        if houses[member] < level:
            return f"Build evenly: {position.lookups.spaces[member].name} comes first."
    if not (position.hotels_left if level == HOTEL - 1 else position.houses_left):
        return f"The bank has no {next_building(position, index)}s left."
    return None


def sites(position: Position, seat: int, budget: float, building: str | None = None) -> list[int]:
    """The streets that could take a building now, for no more than `budget`."""
    found, houses = [], position.houses
    for group in position.sets[seat]:
        for index in group:
            if (
                houses[index] < HOTEL
                and position.lookups.spaces[index].house_cost <= budget
                and (building is None or building == next_building(position, index))
                and not _why_not_add(position, index)
            ):
                found.append(index)
    return found


def demand(position: Position, seat: int, building: str) -> int:
    """How many of this building the player has the room and the cash for, the cheapest first."""
    cash = position.cash[seat]
    if not sites(position, seat, cash, building):
        return 0
    queues = [
        _costs_to_come(position, group, building)
        for group in position.sets[seat]
        if position.mortgaged.isdisjoint(group)
    ]
    count = 0
    while queues := [queue for queue in queues if queue and queue[0] <= cash]:
        cash -= min(queues).pop(0)
        count += 1
    return count


def _costs_to_come(position: Position, group: Group, building: str) -> list[int]:
    """The cost of each building of this kind that a group has room for, in building order."""
    houses, spaces = position.houses, position.lookups.spaces
    if building == "hotel":
        ready = [i for i in group if houses[i] == HOTEL - 1 and not _why_not_add(position, i)]
        return sorted([spaces[index].house_cost for index in ready])
    rooms = [(level, spaces[i].house_cost) for i in group for level in range(houses[i], HOTEL - 1)]
    costs = [cost for _, cost in sorted(rooms)]
    return costs if position.revision >= 2 else sorted(costs)


def build(position: Position, seat: int, index: int, price: int) -> None:
    position.log.append(("built", seat, index, next_building(position, index), price))
    position.cash[seat] -= price
    set_houses(position, index, position.houses[index] + 1)


def why_not_sell(position: Position, seat: int, index: int) -> str | None:
    if why := why_not_own(position, seat, index):
        return why
    if not position.houses[index]:
        return f"{position.lookups.spaces[index].name} has no building."
    for member in position.lookups.groups[index]:
        if position.houses[member] > position.houses[index]:
            return f"Sell evenly: {position.lookups.spaces[member].name} comes first."
    return None


def after_selling(position: Position, index: int) -> dict[int, int]:
    """The houses left on each street that a sale here changes.

    If the bank lacks the houses to break a hotel, the whole group comes down, evenly, to the
    houses that there are. Any odd ones stay on the other streets, the last first.
    """
    houses = position.houses
    if houses[index] < HOTEL or position.houses_left >= HOTEL - 1:
        return {index: houses[index] - 1}
    group = sorted(position.lookups.groups[index], key=lambda member: (member == index, -member))
    level, odd = divmod(position.houses_left + sum(houses[m] % HOTEL for m in group), len(group))
    levels = {member: level + (n < odd) for n, member in enumerate(group)}
    return {member: left for member, left in sorted(levels.items()) if left != houses[member]}


def proceeds(position: Position, index: int, left: int) -> int:
    return (position.houses[index] - left) * (position.lookups.spaces[index].house_cost // 2)


def sell_down(position: Position, seat: int, levels: dict[int, int]) -> None:
    for index, left in levels.items():
        amount = proceeds(position, index, left)
        position.cash[seat] += amount
        set_houses(position, index, left)
        position.log.append(("sold", seat, index, left, amount))


def why_not_mortgage(position: Position, seat: int, index: int) -> str | None:
    if index in position.mortgaged and position.owners[index] == seat:
        return f"{position.lookups.spaces[index].name} is mortgaged already."
    return why_not_part_with(position, seat, index)


def mortgage(position: Position, seat: int, index: int) -> None:
    amount = position.lookups.spaces[index].mortgage
    position.cash[seat] += amount
    set_mortgaged(position, index, True)
    position.log.append(("mortgaged", seat, index, amount))


def why_not_unmortgage(position: Position, seat: int, index: int) -> str | None:
    if why := why_not_own(position, seat, index):
        return why
    if index not in position.mortgaged:
        return f"{position.lookups.spaces[index].name} is not mortgaged."
    return why_not_pay(position, seat, lifting_cost(position, index))


def unmortgage(position: Position, seat: int, index: int) -> None:
    amount = lifting_cost(position, index)
    position.cash[seat] -= amount
    set_mortgaged(position, index, False)
    position.log.append(("unmortgaged", seat, index, amount))
