"""What each player's deeds are worth, what they earn, and what more money would make them earn."""

from functools import lru_cache
from typing import NamedTuple

from monolab.board import HOTEL
from monolab.board.rent import rent_due
from monolab.coach.estimate.traffic import Traffic
from monolab.games.classic.bots.tables import DEVELOPED

_UNDODGED = 0.25
"""With the Strategy Deck, the share of the rent on buildings that cards fail to dodge."""


class Income(NamedTuple):
    """What one turn of one opponent pays: the mean `rent`, and the mean of its square.

    That `swing` measures how much is left to chance.
    """

    rent: float
    swing: float


class Step(NamedTuple):
    """A stretch of building. Each unit of money spent on it adds this `rent` and `swing`."""

    rent: float
    swing: float
    cost: float


class Estate(NamedTuple):
    """One player's deeds.

    - `worth`: as the round limit counts it.
    - `spare`: what mortgaging deeds outside whole groups would raise. `last_resort`: the rest.
    - `rent` and `swing`: its `Income`. The `steady` part is from railroads and utilities, and
      the `built` part from streets with buildings.
    - `stakes`: its shares of the colour groups, the busy and cheap ones counting most. A rival's
      deed does not spoil a stake, for deeds can be traded.
    - `claims`: the colour groups in which no rival has a deed. A whole one counts up to 1, by how
      well it pays, and each deed still unsold halves that.
    - `plans`: the building that whole groups have room for, best first.
    - `hopes`: the same, with the groups that are at least half owned.
    """

    worth: float = 0
    spare: float = 0
    last_resort: float = 0
    rent: float = 0
    swing: float = 0
    steady: float = 0
    built: float = 0
    stakes: float = 0
    claims: float = 0
    plans: tuple[Step, ...] = ()
    hopes: tuple[Step, ...] = ()

    def income(self, funds: float, steps: tuple[Step, ...]) -> tuple[float, float]:
        """The rent and swing once `funds` go on these steps. A shortfall sells buildings."""
        rent, swing = self.rent, self.swing
        if funds < 0:
            kept = max(0.0, 1 + funds / (self.last_resort + 1))
            return rent * kept, swing * kept * kept
        for more_rent, more_swing, cost in steps:
            if funds <= cost:
                return rent + more_rent * funds, swing + more_swing * funds
            rent += more_rent * cost
            swing += more_swing * cost
            funds -= cost
        return rent, swing


class Estates(NamedTuple):
    """Each owner's estate, the rent on each deed that charges one, and the price of the unsold."""

    by_seat: dict[int, Estate]
    rents: dict[int, int]
    for_sale: int


class _Deed(NamedTuple):
    owner: int | None
    houses: int
    mortgaged: bool


NO_ESTATE = Estate()


@lru_cache(maxsize=512)
def estates(
    traffic: Traffic,
    owners: tuple[int | None, ...],
    houses: tuple[int, ...],
    mortgaged: frozenset[int],
) -> Estates:
    """The estates on a board, added up group by group."""
    parts: dict[int, list[Estate]] = {}
    rents: dict[int, int] = {}
    for_sale = 0
    for group in traffic.board.groups.values():
        deeds = tuple([(owners[deed], houses[deed], deed in mortgaged) for deed in group])
        found = _in_group(traffic, group, deeds)
        rents.update(found.rents)
        for_sale += found.for_sale
        for seat, part in found.by_seat.items():
            parts.setdefault(seat, []).append(part)
    return Estates({seat: _total(mine) for seat, mine in parts.items()}, rents, for_sale)


def _total(parts: list[Estate]) -> Estate:
    *amounts, plans, hopes = zip(*parts, strict=True)
    best_first = [tuple(sorted(sum(steps, ()), reverse=True)) for steps in (plans, hopes)]
    return Estate._make([*map(sum, amounts), *best_first])


@lru_cache(maxsize=8192)
def _in_group(
    traffic: Traffic, group: tuple[int, ...], states: tuple[tuple[int | None, int, bool], ...]
) -> Estates:
    board = traffic.board
    deeds = dict(zip(group, map(_Deed._make, states), strict=True))
    unsold = [board.spaces[index] for index, deed in deeds.items() if deed.owner is None]
    found = Estates({}, {}, sum(space.price for space in unsold))
    for seat in {deed.owner for deed in deeds.values() if deed.owner is not None}:
        mine = {index: deed for index, deed in deeds.items() if deed.owner == seat}
        rents = {
            index: rent_due(board, board.spaces[index], len(mine), deed.houses, traffic.mean_roll)
            for index, deed in mine.items()
            if not deed.mortgaged
        }
        found.rents.update(rents)
        stake = _stake(traffic, group, mine, rents)
        share = len(mine) / len(group)
        stake = stake._replace(stakes=_appeals(traffic).get(group, 0) * share**2)
        if len(mine) + len(unsold) == len(group):
            stake = stake._replace(claims=_qualities(traffic).get(group, 0) / 2 ** len(unsold))
        found.by_seat[seat] = stake
    return found


def _stake(
    traffic: Traffic, group: tuple[int, ...], mine: dict[int, _Deed], rents: dict[int, int]
) -> Estate:
    """One player's part of one group."""
    spaces = traffic.board.spaces
    worth = loans = owed = 0
    for index, deed in mine.items():
        space = spaces[index]
        if deed.mortgaged:
            worth += space.mortgage
            owed += space.mortgage
        else:
            worth += space.price + deed.houses * space.house_cost
            loans += space.mortgage + deed.houses * (space.house_cost // 2)
    built = sum(deed.houses for deed in mine.values())
    now = _income(traffic, rents, has_buildings=built > 0)
    if spaces[group[0]].kind != "street":
        return Estate(worth, loans, 0, *now, steady=now.rent)
    if len(mine) == len(group):
        plans = _steps(traffic, group, now, built, outlay=owed)
        return Estate(
            worth, 0, loans, *now, built=now.rent if built else 0, plans=plans, hopes=plans
        )
    if 2 * len(mine) < len(group):
        return Estate(worth, loans, 0, *now)
    missing = sum(spaces[index].price for index in group if index not in mine)
    hope = _steps(traffic, group, now, built, outlay=owed + missing)[0]
    if 2 * len(mine) == len(group):  # A rival may have an equal claim.
        hope = hope._replace(cost=hope.cost / 2)
    return Estate(worth, loans, 0, *now, hopes=(hope,))


@lru_cache(maxsize=16)
def _qualities(traffic: Traffic) -> dict[tuple[int, ...], float]:
    """How well each colour group pays with three houses, by rent and by return. The best is 1."""
    board, found = traffic.board, {}
    for group in board.groups.values():
        if board.spaces[group[0]].kind == "street":
            step = _steps(traffic, group, Income(0, 0), built=0, outlay=0)[0]
            found[group] = step.rent * step.cost**0.5
    best = max(found.values(), default=0) or 1
    return {group: quality / best for group, quality in found.items()}


@lru_cache(maxsize=16)
def _appeals(traffic: Traffic) -> dict[tuple[int, ...], float]:
    """A group's quality, its return and its traffic together. All but the best few are near 0."""
    found = {}
    for group, quality in _qualities(traffic).items():
        step = _steps(traffic, group, Income(0, 0), built=0, outlay=0)[0]
        found[group] = (quality * step.rent * sum(traffic.visits[deed] for deed in group)) ** 3
    best = max(found.values(), default=0) or 1
    return {group: appeal / best for group, appeal in found.items()}


def _income(traffic: Traffic, rents: dict[int, int], has_buildings: bool) -> Income:
    paid = _UNDODGED if has_buildings and traffic.rules.strategy_deck else 1
    return Income(
        paid * sum(traffic.visits[deed] * rent for deed, rent in rents.items()),
        paid * sum(traffic.visits[deed] * rent**2 for deed, rent in rents.items()),
    )


def _steps(
    traffic: Traffic, group: tuple[int, ...], now: Income, built: int, outlay: float
) -> tuple[Step, ...]:
    """Building up to three houses a street and then to hotels, after an `outlay` to begin."""
    board, steps = traffic.board, []
    house_cost = sum(board.spaces[deed].house_cost for deed in group) / len(group)
    for level in (DEVELOPED, HOTEL):
        wanted = level * len(group) - built
        if wanted > 0:
            cost = max(1.0, outlay + wanted * house_cost)
            rents = {d: rent_due(board, board.spaces[d], len(group), level, 0) for d in group}
            then = _income(traffic, rents, has_buildings=True)
            steps.append(Step((then.rent - now.rent) / cost, (then.swing - now.swing) / cost, cost))
            now, built, outlay = then, built + wanted, 0
    return tuple(steps)
