"""What the other players have claimed to hold, and imagined hands that allow for it."""

import random
from math import prod
from typing import NamedTuple

from monolab.games.chance import derived_seed
from monolab.games.classic import Game
from monolab.games.classic.bots.card_trades import chance_held
from monolab.games.classic.bots.hearsay import Hearsay
from monolab.games.classic.view import PlayerView

_MOST_DEALS = 100
"""A player who claims every card there is would keep the coach dealing for too long."""


class Threat(NamedTuple):
    """`seat` claims `card`. The `chance` that it is true allows for their rate of `bluffing`."""

    seat: int
    card: int
    chance: float
    bluffing: float


def threats(view: PlayerView) -> list[Threat]:
    """The claims that stand, and that could be true."""
    if not view.rules.extension:
        return []
    heard, found = Hearsay.of(view), []
    for seat in view.position.others(view.me):
        for card in sorted(heard.claims[seat]):
            if prior := chance_held(view, seat, card):
                chance = heard.chance_held(seat, card, prior)
                bluffing = heard.bluffing(seat, prior) if prior < 1 else 1
                found.append(Threat(seat, card, chance, bluffing))
    return found


def sample_heeding(view: PlayerView, heard: list[Threat], seed: int) -> Game:
    """`view.sample`, by Bayes' rule: a deal is kept as often as it would lead to these claims."""
    sample, coin = view.sample(seed), random.Random(seed)
    for attempt in range(_MOST_DEALS):
        hands = sample.position.hands
        likelihood = prod(each.bluffing for each in heard if each.card not in hands[each.seat])
        if coin.random() < likelihood:
            break
        sample = view.sample(derived_seed(seed, attempt))
    return sample
