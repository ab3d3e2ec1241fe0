"""A wait under Levy's own rules, in which cards are earned and the hand has no limit.

There is no finite chain to solve, so the wait is followed roll by roll, in floats, up to a horizon.
"""

from collections.abc import Collection
from typing import NoReturn

import numpy as np

from monolab.errors import TooLargeError
from monolab.movement import Token
from monolab.odds.model import limits
from monolab.odds.model.forward import Forward
from monolab.odds.model.options import Model
from monolab.odds.model.spread import Spread, added
from monolab.odds.model.stepper import stepper_for
from monolab.rules import DOUBLES_TO_JAIL

HORIZON = 40
"""The longest wait that is followed, in rolls or turns."""

_INSTEAD = "For the whole wait, give the rules a hand limit, as in ml.Rules(hand_limit=3)."


class EarnedPassage(Forward):
    """The chance that a roll has ended on one of `places`, by each roll or turn."""

    def __init__(self, model: Model, origin: Token, places: Collection[int], parts: int) -> None:
        """This is one of so many `parts` of a sum, which share the error that is allowed."""
        super().__init__(model, False, stepper_for(model))
        self._parts = parts
        self._allowance /= parts * DOUBLES_TO_JAIL
        tokens, dealt = self.arrays.tokens, self._start()
        self._is_goal = np.isin(self.arrays.places, list(places))
        self._is_midway = np.array([model.per == "turn" and t.doubles > 0 for t in tokens])
        at_origin = np.array([token == origin for token in tokens], np.float64)
        self._waiting = Spread(dealt.hands, np.outer(dealt.weights.sum(axis=1), at_origin))
        self._arrived = [0.0]

    def within(self, time: int) -> float:
        if time > HORIZON:
            raise TooLargeError(
                f'With supply="earned", a wait is followed for {HORIZON} {self._model.per}s. '
                + _INSTEAD
            )
        while time >= len(self._arrived):
            self._take_one_unit()
        return self._arrived[time]

    def _take_one_unit(self) -> None:
        moving, arrived = self._waiting, self._arrived[-1]
        resting = [moving.times(0)]
        while moving.weights.any():
            hands, weights = self._move(self._play(moving, rolls_left=1)[1])
            limits.check_states(weights.size, self._model)
            arrived += float(weights[:, self._is_goal].sum())
            missed = weights * ~self._is_goal
            resting.append(Spread(hands, missed * ~self._is_midway))
            moving = Spread(hands, missed * self._is_midway).without_rarest(0)
        waiting = added(resting).without_rarest(0)
        limits.check_error(self._parts * abs(1 - arrived - waiting.weights.sum()))
        self._waiting = waiting
        self._arrived.append(arrived)

    def _no_end(self) -> NoReturn:
        raise TooLargeError(
            'With supply="earned" the hand can grow for ever, so only the first '
            f"{HORIZON} {self._model.per}s of a wait are known: ask for within(n). {_INSTEAD}"
        )

    ever = mean = mean_square = property(_no_end)
