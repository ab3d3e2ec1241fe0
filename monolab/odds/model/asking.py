"""Asking a strategy of the user's own about every throw and hand, in as few calls as possible.

A strategy is a function of what it reads. So it is watched, and throws that agree on all that it
has ever read share one answer. One that reads only `lands_on` and `hand`, as most do, is asked
about a thirtieth of the throws.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from monolab.movement import Roll, Token, may_play
from monolab.odds.model.hands import numbering_for
from monolab.odds.model.options import Hand
from monolab.odds.model.stepper import Stepper
from monolab.strategy import Situation, Strategy, situation

_NOT_ASKED = -1


class WatchedThrow:
    """A situation with no hand, where each play stops, and the details read of any throw."""

    def __init__(self, bare: Situation, read: set[str]) -> None:
        self.bare, self.read = bare, read
        self.stops = {card: bare.lands_on(card) for card in (None, *bare.rules.deck.plays)}

    def holding(self, hand: Hand) -> Situation:
        return _Watched(self, hand)

    def as_seen(self) -> tuple[Any, ...]:
        """All that the strategy has shown that it can tell this throw by."""
        return *self.stops.values(), *(getattr(self.bare, name) for name in sorted(self.read))


def _noted(name: str) -> Any:
    def detail(watched: "_Watched") -> Any:
        watched.throw.read.add(name)
        return getattr(watched.throw.bare, name)

    return property(detail)


class _Watched(Situation):
    """A roller's situation that notes which details are read. It passes for a plain one."""

    __slots__ = ("throw",)
    throw: WatchedThrow

    __class__: Any = Situation
    position, roll, doubles = map(_noted, ("position", "roll", "doubles"))
    doubles_so_far, jail_tries = map(_noted, ("doubles_so_far", "jail_tries"))
    played, is_roller, count_rolls = (), True, None

    def __init__(self, throw: WatchedThrow, hand: Hand) -> None:
        object.__setattr__(self, "throw", throw)
        object.__setattr__(self, "hand", hand)
        object.__setattr__(self, "rules", throw.bare.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return Situation, tuple(getattr(self, name) for name in Situation.__dataclass_fields__)

    def lands_on(self, card: int | None = 0) -> int:
        stop = self.throw.stops.get(card)
        return Situation.lands_on(self, card) if stop is None else stop


class Answers:
    """What a strategy plays on each of some throws, remembered by hand."""

    def __init__(
        self, stepper: Stepper, strategy: Strategy, throws: Sequence[tuple[Token, Roll]]
    ) -> None:
        self._stepper, self._strategy, rules = stepper, strategy, stepper.rules
        ready = [(stepper.model.ready(token), roll) for token, roll in throws]
        self._hand_of = numbering_for(rules.deck.kinds).hand_of
        self._read: set[str] = set()
        self._throws = [WatchedThrow(situation(rules, *throw, ()), self._read) for throw in ready]
        self._blank = np.array([_NOT_ASKED if may_play(rules, *t) else 0 for t in ready], np.int8)
        self._known: dict[int, np.ndarray] = {0: np.zeros_like(self._blank)}
        self._regroup()

    def _regroup(self) -> None:
        numbers: dict[tuple[Any, ...], int] = {}
        groups = [numbers.setdefault(throw.as_seen(), len(numbers)) for throw in self._throws]
        self._groups, self._grouped_by = np.array(groups, np.intp), frozenset(self._read)

    def plays(self, hand: int, wanted: np.ndarray) -> np.ndarray:
        """The number of a numbered hand's play on each throw. Only `wanted` ones can be trusted."""
        if hand not in self._known:
            self._known[hand] = self._blank.copy()
        plays = self._known[hand]
        while len(missing := np.flatnonzero(wanted & (plays == _NOT_ASKED))):
            groups, firsts = np.unique(self._groups[missing], return_index=True)
            by_group = np.full_like(plays, _NOT_ASKED)
            by_group[groups] = self._ask(missing[firsts].tolist(), self._hand_of(hand))
            if self._read == self._grouped_by:
                np.copyto(plays, by_group[self._groups], where=plays == _NOT_ASKED)
            else:  # It read something new, so a group's throws may not be alike after all.
                self._regroup()
        return np.maximum(plays, 0)

    def _ask(self, throws: list[int], hand: Hand) -> list[int]:
        answer, strategy = self._stepper.answer, self._strategy
        plays = self._stepper.rules.deck.plays
        return [plays.index(answer(strategy, self._throws[n].holding(hand))) for n in throws]
