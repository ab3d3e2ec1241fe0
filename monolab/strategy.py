"""Strategies: functions that look at a roll and choose a Strategy Card, or none."""

import numbers
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar

from monolab._checks import shown
from monolab._slips import slip_in
from monolab.board import Board, Target
from monolab.deck import CARD_ORDER
from monolab.errors import BadValueError, MonolabError, StrategyError
from monolab.movement import Roll, Token, move, with_cards
from monolab.rules import Extension, Rules


@dataclass(frozen=True, slots=True)
class Situation:
    """What a strategy sees: the roller's token, the natural roll and its own hand.

    `played` holds the cards already on this roll, and `is_roller` is False when the strategy is
    answering somebody else's roll. A game also gives `count_rolls`, for `rolls_so_far`.

    >>> here = Situation(position=10, roll=7, doubles=False, hand=(-1, 2))
    >>> here.lands_on(), here.lands_on(2), aim_for("orange")(here)
    (17, 19, -1)
    """

    position: int
    roll: int
    doubles: bool
    hand: tuple[int, ...]
    doubles_so_far: int = 0
    jail_tries: int = 0
    played: tuple[int, ...] = ()
    is_roller: bool = True
    rules: Rules = field(default_factory=Rules, repr=False)
    count_rolls: Callable[[], int] | None = field(default=None, repr=False, compare=False)

    @property
    def rolls_so_far(self) -> int:
        """In a game, how many rolls the roller made before this one. Elsewhere it is 0."""
        return self.count_rolls() if self.count_rolls else 0

    def lands_on(self, card: int | None = 0) -> int:
        """Where the token would first stop if `card` were played, before that space acts.

        It is the number of In Jail if the token stays there or has rolled third doubles.
        """
        played = (*self.played, card) if card else self.played
        token = Token(self.position, self.doubles_so_far, self.jail_tries)
        return move(self.rules, token, with_cards(Roll(self.roll, self.doubles), played)).stop


Strategy = Callable[[Situation], int | None]


def situation(
    rules: Rules,
    token: Token,
    roll: Roll,
    hand: tuple[int, ...],
    played: tuple[int, ...] = (),
    is_roller: bool = True,
    count_rolls: Callable[[], int] | None = None,
) -> Situation:
    """The situation of a token and its natural roll. `hand` is sorted."""
    position, doubles, tries = token
    return Situation(position, *roll, hand, doubles, tries, played, is_roller, rules, count_rolls)


def strategy_name(strategy: Strategy) -> str:
    """What to call a strategy in a sentence."""
    return getattr(strategy, "__name__", None) or (
        repr(strategy)
        if type(strategy).__repr__ is not object.__repr__
        else type(strategy).__name__
    )


class OneSided:
    """A strategy that was worked out for one side: the roller's, or else an opponent's."""

    is_roller: ClassVar[bool]

    @property
    def extension(self) -> Extension | None:
        """The extension that it needs, if any."""
        return None


def as_strategy(name: str, strategy: object, is_roller: bool = True) -> Strategy:
    """An argument that must be a strategy for this side, checked."""
    if isinstance(strategy, OneSided) and strategy.is_roller != is_roller:
        fix = (
            "plays only on its own rolls. For an opponent's best play, use ml.best_reply(strategy)"
            if strategy.is_roller
            else "plays only on another player's rolls. Give it as opponent="
        )
        raise BadValueError(f"{name} cannot be {strategy!r}, which {fix}.")
    if not callable(strategy) or strategy in (aim_for, avoid):
        raise BadValueError(
            f'{name} must be a function of a situation, such as ml.aim_for("orange"), '
            f"not {shown(strategy)}."
        )
    return strategy


def ask(strategy: Strategy, asked: Situation) -> int | None:
    """The card that the strategy plays, which is certain to be in its hand."""
    try:
        card: object = strategy(asked)
    except MonolabError:
        raise
    except Exception as error:
        slip = slip_in(error)
        problem = f"went wrong. {slip}" if slip else f"raised {error!r} in {asked}."
        raise StrategyError(f"The strategy {strategy_name(strategy)} {problem}") from error
    if card is None:
        return None
    if isinstance(card, int | numbers.Integral) and card is not True and card in asked.hand:
        return int(card)
    raise StrategyError(
        f"The strategy {strategy_name(strategy)} returned {shown(card)}, which is not a card in "
        f"its hand, in {asked}. Return one of {asked.hand}, or None to play no card."
    )


@dataclass(frozen=True, repr=False)
class Steering:
    """The strategy that `aim_for` and `avoid` return."""

    targets: tuple[int | str, ...]
    wanted: bool

    def __call__(self, asked: Situation) -> int | None:
        stops = target_stops(asked.rules.board, self.targets)
        if (asked.lands_on() in stops) != self.wanted:
            for card in CARD_ORDER:
                if card in asked.hand and (asked.lands_on(card) in stops) == self.wanted:
                    return card
        return None

    def __repr__(self) -> str:
        return f"{'aim_for' if self.wanted else 'avoid'}({', '.join(map(repr, self.targets))})"


@lru_cache(maxsize=64)
def target_stops(board: Board, targets: tuple[int | str, ...]) -> frozenset[int]:
    """The stops that count as a hit. In Jail takes in the Go To Jail space."""
    stops = set(board.find(targets))
    if board.in_jail in stops:
        stops.update(space.index for space in board.spaces if space.kind == "go_to_jail")
    return frozenset(stops)


def aim_for(*targets: Target) -> Steering:
    """A strategy that plays a card only to turn a miss into a hit.

    It tries the smallest card first, and plus before minus. Name any number of spaces and groups.

    >>> aim_for("orange", "Boardwalk")
    aim_for('orange', 'Boardwalk')
    """
    return Steering(flat_targets(targets), wanted=True)


def avoid(*targets: Target) -> Steering:
    """A strategy that plays a card only to turn a hit into a miss, in the order of `aim_for`."""
    return Steering(flat_targets(targets), wanted=False)


def flat_targets(targets: Target) -> tuple[int | str, ...]:
    """Targets as one flat tuple of names and numbers, which is never empty."""

    def each(target: object) -> Iterator[int | str]:
        if isinstance(target, str):
            yield target
        elif isinstance(target, numbers.Integral) and not isinstance(target, bool):
            yield int(target)
        elif isinstance(target, Iterable):
            for part in target:
                yield from each(part)
        else:
            raise BadValueError(f"A target is a space's name or number, not {shown(target)}.")

    if flat := tuple(each(targets)):
        return flat
    raise BadValueError('Name at least one space or group, such as "orange".')
