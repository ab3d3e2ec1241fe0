"""The money that each player can expect from here on, and how much is left to chance.

The next roll of each token is worked out exactly. Later turns use the long-run landing odds, and
everyone builds as their money allows.
"""

from dataclasses import dataclass

from monolab.coach.estimate.estates import NO_ESTATE, Estate, estates
from monolab.coach.estimate.public_state import PublicState

_STRETCHES = (2, 4, 8, 16)
"""After the next roll, the forecast runs for this many turns at a time, building in between."""
_HORIZON = 1 + sum(_STRETCHES)
_EVERYDAY_SWING = 0.18
"""The variance that salaries, taxes and cards add in a turn, in mean deed prices squared."""
_MORTGAGED_TO_BUILD = 0.3
"""The share of their spare deeds that the built-in bots, taken together, mortgage to build."""


@dataclass(slots=True)
class Outlook:
    """One player's prospects.

    - `funds`: the money that they would put to work.
    - `bank`: the salaries to come, less the taxes.
    - `next_rent`: rent in less rent out, on everyone's next roll. `later_rent`: after that.
    - `ruin`: the chance that their next roll costs more than they can raise.
    """

    seat: int
    estate: Estate
    turns: int
    cash: float
    funds: float
    bank: float = 0
    next_rent: float = 0
    later_rent: float = 0
    ruin: float = 0


@dataclass(slots=True)
class Forecast:
    """An outlook for each player still in. `spread` is how far chance may yet move their worth."""

    outlooks: list[Outlook]
    turns: float
    spread: float
    for_sale: int


def forecast(state: PublicState, eager: bool = False) -> Forecast:
    """Look ahead from a state. `eager` players mortgage every spare deed in order to build."""
    traffic = state.traffic
    by_seat, rents, for_sale = estates(traffic, state.owners, state.houses, state.mortgaged)
    mortgaging = 1 if eager else _MORTGAGED_TO_BUILD
    outlooks, all_turns = {}, 0
    for seat in state.seats:
        estate, turns = by_seat.get(seat, NO_ESTATE), state.turns_left(seat)
        cash = state.cash[seat] + state.jail_cards[seat] * traffic.board.jail_fine * 0.8
        funds = state.cash[seat] + mortgaging * estate.spare - traffic.unit / 2
        outlooks[seat] = Outlook(seat, estate, turns, cash, funds)
        all_turns += turns
    players, turns_each = list(outlooks.values()), all_turns / len(outlooks)
    variance = _next_rolls(state, outlooks, rents) + _later_turns(state, players)
    variance *= max(1, turns_each / _HORIZON)
    return Forecast(players, turns_each, max(1, variance**0.5), for_sale)


def _next_rolls(state: PublicState, outlooks: dict[int, Outlook], rents: dict[int, int]) -> float:
    """Fill in `bank`, `next_rent` and `ruin`. Returns the variance that a player faces."""
    traffic, owners, houses = state.traffic, state.owners, state.houses
    board, variance = traffic.board, 0.0
    collecting = outlooks
    if not traffic.rules.rent_in_jail:
        collecting = {
            s: o for s, o in outlooks.items() if state.tokens[s].position != board.in_jail
        }
    for seat, payer in outlooks.items():
        if not payer.turns:
            continue
        token = state.tokens[seat]
        deeds, salary, tax = traffic.next_roll(token)
        lap_so_far = token.position % board.size / board.size
        salaries = board.salary * (lap_so_far - 0.5) + payer.turns * traffic.salary
        payer.bank = max(salary, salaries) - tax - (payer.turns - 1) * traffic.tax
        means = state.cash[seat] + payer.estate.spare + payer.estate.last_resort
        undodged = 0.5 ** min(state.cards[seat], 3)
        variance += _EVERYDAY_SWING * traffic.unit**2
        for deed, chance in deeds:
            if deed in rents and (owner := owners[deed]) != seat and owner in collecting:
                rent: float = rents[deed]
                if houses[deed]:
                    chance *= undodged
                if rent > means:
                    payer.ruin += chance
                    rent = max(0, means)
                payer.next_rent -= chance * rent
                collecting[owner].next_rent += chance * rent
                variance += 2 * chance * rent * rent
    return variance / len(outlooks)


def _later_turns(state: PublicState, players: list[Outlook]) -> float:
    """Fill in `later_rent`. Returns the variance that a player faces."""
    traffic, count = state.traffic, len(players)
    wage, everyday = traffic.salary - traffic.tax, _EVERYDAY_SWING * traffic.unit**2
    variance, done = 0.0, 1
    for stretch in _STRETCHES:
        rows = []
        all_rent = all_swing = all_turns = 0.0
        for player in players:
            turns = max(0, min(stretch, player.turns - done))
            funds = player.funds + player.later_rent + wage * (done - 1)
            rent, swing = player.estate.income(funds, player.estate.plans)
            rows.append((player, turns, rent))
            all_rent += rent
            all_swing += swing
            all_turns += turns
        if not all_turns:
            break
        for player, turns, rent in rows:
            collected, paid = rent * (all_turns - turns), (all_rent - rent) * turns
            player.later_rent += collected - paid
        variance += all_turns / count * (2 * all_swing * (count - 1) / count + everyday)
        done += stretch
    return variance
