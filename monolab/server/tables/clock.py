"""A table's clock, which keeps any one player from holding up the rest."""

from collections import defaultdict
from typing import NamedTuple

_DECISIONS_IN_A_TURN = 3
_OFFERS_IN_A_TURN = 10


class Wait(NamedTuple):
    """A decision that the table waits for. An answer to an offer is `free`: it uses up nothing."""

    seat: int
    decision: int
    free: bool


class Clock:
    """A player has `seconds` for a decision, and three times that for all theirs in one turn.

    Without the second limit, a player could make one offer after another for ever.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds, self._whole_turn = seconds, seconds * _DECISIONS_IN_A_TURN
        self.wait: Wait | None = None
        self._since, self._turn = 0.0, 0
        self._used = defaultdict[int, float](float)

    def run(self, wait: Wait | None, now: float) -> None:
        """Charge for the decision that was being timed, if this is another, and time this one."""
        if wait == self.wait:
            return
        if self.wait and not self.wait.free:
            self._used[self.wait.seat] += now - self._since
        self.wait, self._since = wait, now

    def wind(self, seat: int, now: float) -> bool:
        """Give this player's decision its time anew, out of their turn's. Whether there was one."""
        if not (wait := self.wait) or wait.seat != seat or wait.free:
            return False
        self.run(None, now)
        self.run(wait, now)
        return True

    def halt(self) -> None:
        """Stop, and charge nothing. The decision will have its whole time again."""
        self.wait = None

    def begin_turn(self, turn: int) -> None:
        if turn != self._turn:
            self._turn = turn
            self._used.clear()

    def charge_for_offer(self, seat: int) -> None:
        """An offer takes up the others' time, however quickly it is made."""
        self._used[seat] += self._whole_turn / _OFFERS_IN_A_TURN

    def is_spent(self, seat: int) -> bool:
        return self._used[seat] >= self._whole_turn

    @property
    def deadline(self) -> float | None:
        if self.wait is None:
            return None
        left = self.seconds if self.wait.free else self._whole_turn - self._used[self.wait.seat]
        return self._since + min(self.seconds, left)
