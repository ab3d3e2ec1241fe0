"""What the position of every game holds, and the rulebook of functions that go with one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, Generic, Self, TypeVar

from monolab.games.chance import Chance
from monolab.games.values import Action

Entry = tuple[Any, ...]
"""An event as the rules record it: its kind, and then its details."""

GIVEN = {"given": True}
"""Marks a field that the set-up fixes. A save does not list it with the rest of a position."""


@dataclass(slots=True)
class BasePosition:
    """All that the rest of a game depends on, as plain data. The rules are functions of it.

    A player is a seat number, from 0. `question` is one word for the decision that is open to
    `to_act`, or "over". `revision` is that of the rules being played. The rules add what happens
    to `log`, which is no part of the position: a copy starts with an empty one.
    """

    players: tuple[str, ...] = field(metadata=GIVEN)
    rounds: int | None
    revision: int = field(metadata=GIVEN)
    chance: Chance = field(metadata=GIVEN)
    log: list[Entry] = field(metadata=GIVEN, compare=False, repr=False)
    question: str
    to_act: int
    round: int
    turn: int
    winners: tuple[int, ...]
    hit_round_limit: bool

    def copy(self) -> Self:
        """An equal position that shares nothing that can change."""
        kind: Any = type(self)
        twin = kind(*_all_fields(kind)(self))
        twin.chance, twin.log = self.chance.copy(), []
        return twin

    def ask(self, seat: int, question: str) -> None:
        self.to_act, self.question = seat, question

    def finish(self, winners: Iterable[int], hit_round_limit: bool = False) -> None:
        self.winners, self.question, self.hit_round_limit = tuple(winners), "over", hit_round_limit


@cache
def _all_fields(kind: type) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*(each.name for each in fields(kind)))


def first_turn(
    players: tuple[str, ...], rounds: int | None, revision: int, seed: int
) -> dict[str, Any]:
    """The fields of a `BasePosition` in which the first player is to roll."""
    given = {"players": players, "revision": revision, "chance": Chance(seed)}
    start = {"question": "roll", "to_act": 0, "round": 1, "rounds": rounds, "turn": 1}
    return {**given, **start, "log": [], "winners": (), "hit_round_limit": False}


PositionType = TypeVar("PositionType", bound=BasePosition)


@dataclass(frozen=True)
class Rulebook(Generic[PositionType]):
    """One kind of game, as functions of its position."""

    actions: frozenset[type[Action]]
    legal: Callable[[PositionType], Iterable[Action]]
    """The choices of the player to act. The first should move the game on."""
    refusal: Callable[[PositionType, Any], str | None]
    """Why one of `actions` is illegal, or None. Its numbers may be anything at all."""
    always_legal: Mapping[str, Action]
    """For some questions, the usual answer, if it is never refused. It is played unchecked."""
    apply: Callable[[PositionType, Any], None]
    """Carry out a legal action, and all that follows up to the next decision."""
    hide: Callable[[PositionType, int | None], None]
    """Put in a fixed order all the cards that this seat (or an onlooker) cannot see."""
    redeal: Callable[[PositionType, int | None], None]
    """Deal afresh, by the position's chance, all that this seat (or an onlooker) cannot see."""

    events: Mapping[str, tuple[str, str]]
    """For each kind: its details' names, and a sentence. ("player amount", "{player} pays...")"""
    event_sentence: Callable[[PositionType, str, Mapping[str, Any]], str]
    """An event in words. It may be long past, so only given fields may be read."""
    action_sentence: Callable[[PositionType, Any], str]
    question_sentence: Callable[[PositionType], str]
    """The open question, in words that give no secret away."""

    parts: Sequence[type]
    """The classes of the values inside a position or an event, for saving them."""
