"""From measures to chances.

Each measure is multiplied by its weight, and the sum is the player's score. A player whose score
is 1 higher than another's is e = 2.7 times as likely to win.
"""

from collections.abc import Sequence
from math import exp, log
from operator import mul
from typing import NamedTuple

from monolab.coach.estimate import weights
from monolab.coach.estimate.features import features
from monolab.coach.estimate.public_state import PublicState


class Scorer(NamedTuple):
    """Weights for the game without the Strategy Deck and with it. For `eager`, see `features`."""

    classic: Sequence[float]
    with_deck: Sequence[float]
    eager: bool

    def weights(self, state: PublicState) -> Sequence[float]:
        return self.with_deck if state.traffic.rules.strategy_deck else self.classic

    def scores(self, state: PublicState) -> list[float]:
        """The score of each player in `state.seats`."""
        chosen = self.weights(state)
        return [sum(map(mul, chosen, row)) for row in features(state, self.eager)]

    def chances(self, state: PublicState) -> list[float]:
        """The chance that each seat wins. A player who is out has none."""
        scores = self.scores(state)
        top = max(scores)
        strengths = [exp(score - top) for score in scores]
        total, chances = sum(strengths), [0.0] * len(state.cash)
        for seat, strength in zip(state.seats, strengths, strict=True):
            chances[seat] = strength / total
        return chances

    def log_odds(self, state: PublicState, seat: int) -> float:
        """One player's chance p as log(p / (1 − p)), which still tells moves apart near 0 and 1."""
        others = self.scores(state)
        mine = others.pop(state.seats.index(seat))
        top = max(others)
        return mine - top - log(sum([exp(score - top) for score in others]))


USUAL = Scorer(weights.CLASSIC, weights.WITH_DECK, eager=False)
"""Who will win, among players like the built-in bots."""
EAGER = Scorer(weights.EAGER_CLASSIC, weights.EAGER_WITH_DECK, eager=True)
"""Who will win if everyone bids and builds to the hilt. Decisions are judged by this."""
