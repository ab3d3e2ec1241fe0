"""Deeds, buildings and mortgages. Each `why_not_` gives the reason against, or None."""

from bisect import bisect_right
from collections.abc import Sequence
from heapq import merge
from itertools import accumulate, chain
from typing import TypeVar

from monolab.board import HOTEL
from monolab.games.classic.position import Group, Position

_Item = TypeVar("_Item")
_NEXT_BUILDING = ["hotel" if level == HOTEL - 1 else "house" for level in range(HOTEL + 1)]


def replaced(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def _less(items: tuple[_Item, ...], gone: Sequence[_Item]) -> tuple[_Item, ...]:
    return tuple([item for item in items if item not in gone])


def interest(position: Position, index: int) -> int:
    """A tenth of the mortgage, rounded up."""
    return -(-position.lookups.mortgages[index] // 10)


def lifting_cost(position: Position, index: int) -> int:
    """Just after a deed is received, its interest has been paid already."""
    due = 0 if position.question == "lift" else interest(position, index)
    return position.lookups.mortgages[index] + due


def next_building(position: Position, index: int) -> str:
    return _NEXT_BUILDING[position.houses[index]]


def _rent(position: Position, index: int, held: int) -> int:
    if index in position.mortgaged:
        return 0
    return position.lookups.rents[index][held][position.houses[index]]


def give_deeds(position: Position, deeds: Sequence[int], seat: int | None) -> None:
    """Change the owner of some deeds that have one owner. A `seat` of None is the bank."""
    if not deeds:
        return
    before, lookups = position.owners[deeds[0]], position.lookups
    owners, held, rents = [*position.owners], [*position.held], [*position.rents]
    for index in deeds:
        owners[index], group, count = seat, lookups.groups[index], 0
        for member in group:
            if owners[member] == seat and seat is not None:
                count += 1
        for member in group:
            if owners[member] == seat:
                held[member] = count
            elif owners[member] == before and before is not None:
                held[member] -= 1
            else:
                continue
            rents[member] = _rent(position, member, held[member])
        if before is not None and group in position.sets[before]:
            position.sets = replaced(position.sets, before, _less(position.sets[before], [group]))
        if seat is not None and count == len(group) and lookups.spaces[index].kind == "street":
            whole = tuple(sorted((*position.sets[seat], group)))
            position.sets = replaced(position.sets, seat, whole)
    position.owners, position.held, position.rents = tuple(owners), tuple(held), tuple(rents)
    by_seat = [*position.deeds]
    if before is not None:
        by_seat[before] = _less(by_seat[before], deeds)
    if seat is not None:
        by_seat[seat] = tuple(sorted([*by_seat[seat], *deeds]))
    position.deeds = tuple(by_seat)


def set_houses(position: Position, index: int, count: int) -> None:
    """Change what stands on an unmortgaged street, to and from the bank's stock."""
    houses, rents = [*position.houses], [*position.rents]
    before, houses[index] = houses[index], count
    position.hotels_left += before // HOTEL - count // HOTEL
    position.houses_left += before % HOTEL - count % HOTEL
    rents[index] = position.lookups.rents[index][position.held[index]][count]
    position.houses, position.rents = tuple(houses), tuple(rents)


def set_mortgaged(position: Position, index: int, mortgaged: bool) -> None:
    position.mortgaged = position.mortgaged | {index} if mortgaged else position.mortgaged - {index}
    position.rents = replaced(position.rents, index, _rent(position, index, position.held[index]))


def why_not_own(position: Position, seat: int, index: int) -> str | None:
    if not 0 <= index < len(position.owners):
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


def open_level(position: Position, group: Group) -> int | None:
    """How many houses stand on the streets of a whole group that may take a building now.

    Those are its lowest streets. It is None if a mortgage or the bank's stock forbids building.
    """
    houses, level = position.houses, HOTEL
    for index in group:
        if index in position.mortgaged:
            return None
        if houses[index] < level:
            level = houses[index]
    if level < HOTEL - 1:
        return level if position.houses_left else None
    return level if level < HOTEL and position.hotels_left else None


def why_not_place(position: Position, seat: int, index: int) -> str | None:
    """Everything about building but the money."""
    houses = position.houses
    for group in position.sets[seat]:
        if index in group and houses[index] == open_level(position, group):
            return None
    if why := why_not_own(position, seat, index):
        return why
    spaces, group = position.lookups.spaces, position.lookups.groups[index]
    space = spaces[index]
    if space.kind != "street":
        return f"Only streets take buildings, and {space.name} is a {space.kind}."
    if group not in position.sets[seat]:
        return f"Building needs the whole {space.group} group."
    if not position.mortgaged.isdisjoint(group):
        return f"Lift the mortgages on the {space.group} group first."
    if houses[index] == HOTEL:
        return f"{space.name} already has a hotel."
    for member in group:
        if houses[member] < houses[index]:
            return f"Build evenly: {spaces[member].name} comes first."
    return f"The bank has no {next_building(position, index)}s left."


def sites(position: Position, seat: int, budget: float, building: str | None = None) -> list[int]:
    """The streets that could take a building now, for no more than `budget`."""
    found, houses, costs = [], position.houses, position.lookups.house_costs
    for group in position.sets[seat]:
        if position.lookups.cheapest[group[0]] > budget:
            continue
        level = open_level(position, group)
        if level is None or (building and building != _NEXT_BUILDING[level]):
            continue
        for index in group:
            if houses[index] == level and costs[index] <= budget:
                found.append(index)
    return found


def demand(position: Position, seat: int, building: str) -> int:
    """How many of this building the player has the room and the cash for."""
    cash, lookups, queues = position.cash[seat], position.lookups, []
    for group in position.sets[seat]:
        if lookups.cheapest[group[0]] <= cash and position.mortgaged.isdisjoint(group):
            houses = position.houses[group[0] : group[-1] + 1]
            if costs := lookups.building_costs(group, houses, building):
                queues.append(costs)
    if not queues:
        return 0
    if len(queues) == 1 and not lookups.has_mixed_costs:
        return min(len(queues[0]), cash // queues[0][0])
    if min(queues)[0] > cash:
        return 0
    if lookups.has_mixed_costs and position.revision >= 2:
        in_order = list(merge(*queues))
    else:
        in_order = sorted(chain(*queues))
    return bisect_right(list(accumulate(in_order)), cash)


def build(position: Position, seat: int, index: int, price: int) -> None:
    level = position.houses[index]
    position.log.append(("built", seat, index, _NEXT_BUILDING[level], price))
    position.cash[seat] -= price
    set_houses(position, index, level + 1)


def highest(position: Position, group: Group) -> list[int]:
    """The streets of a group that may sell a building next: those with the most, if it has any."""
    houses, most = position.houses, 1
    found: list[int] = []
    for index in group:
        if houses[index] > most:
            most, found = houses[index], [index]
        elif houses[index] == most:
            found.append(index)
    return found


def why_not_sell(position: Position, seat: int, index: int) -> str | None:
    if why := why_not_own(position, seat, index):
        return why
    if not position.houses[index]:
        return f"{position.lookups.spaces[index].name} has no building."
    if index not in (first := highest(position, position.lookups.groups[index])):
        return f"Sell evenly: {position.lookups.spaces[first[0]].name} comes first."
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
    return (position.houses[index] - left) * position.lookups.resale_prices[index]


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
    amount = position.lookups.mortgages[index]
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
