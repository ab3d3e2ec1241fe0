"""Fourteen measures of a player's position, which `scoring` weighs up."""

from math import exp, log, log1p
from typing import NamedTuple

from monolab.coach.estimate.forecast import forecast
from monolab.coach.estimate.public_state import PublicState

_HALF_OPEN = 20
"""With this many turns each to come, the measures of long-term strength count half."""
_NO_DODGE = 0.6
"""About the chance that one Strategy Card is no help against a given rent."""


class Features(NamedTuple):
    """The first three are sums of money, divided by how far chance may yet move a player's worth.
    So a small lead counts for much near the end. The next ten fade as the rounds run out."""

    worth: float
    next_rent: float
    later_rent: float
    deeds: float
    rent_now: float
    steady_rent: float
    undodged_rent: float
    rent_gain: float
    groups_in_reach: float
    any_group: float
    stakes: float
    spending_money: float
    cards: float
    safety: float


MEANINGS = {
    "worth": "Net worth, with the salaries and taxes to come",
    "next_rent": "Rent in less rent out, on everyone's next roll",
    "later_rent": "The same over 30 more turns, building as money allows",
    "deeds": "Deeds and buildings, with the unsold deeds that cash could buy",
    "rent_now": "Rent expected from an opponent's turn",
    "steady_rent": "The part of it from railroads and utilities",
    "undodged_rent": "Rent on buildings, less what the opponents' cards would dodge",
    "rent_gain": "Later rent, against the size of the players' fortunes",
    "groups_in_reach": "Rent if half-owned groups were completed and built on",
    "any_group": "Having any whole group, or an unblocked way to one",
    "stakes": "Deeds in the groups that pay best, whoever has the rest",
    "spending_money": "Cash and spare deeds, while deeds are still for sale",
    "cards": "Strategy Cards held",
    "safety": "The chance of not being ruined by the next roll",
}


def features(state: PublicState, eager: bool = False) -> list[Features]:
    """The measures of each player in `state.seats`.

    `eager` counts the houses that each could afford as if they stood already, which is the fair
    way to judge a deed or a trade before anyone has had a turn to build.
    """
    ahead, unit = forecast(state, eager), state.traffic.unit
    players, spread = ahead.outlooks, ahead.spread
    still_open = ahead.turns / (ahead.turns + _HALF_OPEN)
    mean_worth = sum([player.cash + player.estate.worth for player in players]) / len(players)
    fortune, share_for_sale = max(0, mean_worth) + unit / 2, ahead.for_sale / len(players)
    unsold = ahead.for_sale / state.traffic.all_deeds
    helpless = {seat: _NO_DODGE ** state.cards[seat] for seat in state.seats}
    rows = []
    for player in players:
        estate = player.estate
        could_buy = max(0, min(player.cash, share_for_sale))
        rent = estate.income(max(0, player.funds), estate.plans)[0] if eager else estate.rent
        hoped_for, _ = estate.income(player.funds + 2 * unit, estate.hopes)
        undodged = (sum(helpless.values()) - helpless[player.seat]) / (len(players) - 1)
        rows.append(
            Features(
                (player.cash + estate.worth + player.bank) / spread,
                player.next_rent / spread,
                player.later_rent / spread,
                still_open * log1p((estate.worth + could_buy) / unit),
                still_open * log1p(13 * rent / unit),
                still_open * log1p(40 * estate.steady / unit),
                still_open * log1p(16 * estate.built * undodged / unit),
                still_open * player.later_rent / fortune,
                still_open * log1p(4 * hoped_for / unit),
                still_open * (1 - exp(-8 * estate.claims)),
                still_open * estate.stakes,
                still_open * unsold * log1p(max(0, player.cash + estate.spare) / (2 * unit)),
                still_open * log1p(state.cards[player.seat]),
                log(max(1 - player.ruin, 1e-6)),
            )
        )
    return rows
