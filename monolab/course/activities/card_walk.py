"""A short game with Strategy Cards, as Levy deals them, and what its player is after."""

from dataclasses import dataclass
from typing import NamedTuple

from monolab._checks import whole
from monolab._display import listed
from monolab.board import HOTEL, Target
from monolab.course.activities.dice import Pair
from monolab.course.activities.walk import Trip, Walk
from monolab.errors import BadValueError
from monolab.movement import roll_of
from monolab.odds.model.options import Hand
from monolab.rules import Rules
from monolab.strategy import Steering, Strategy, flat_targets

RULES = Rules(strategy_deck=True)
GAME = 40
"""The usual number of rolls, and the most: best play keeps a table for each."""
SKIP = 10
"""The action that plays no card on dice that the player is not shown."""


@dataclass(frozen=True)
class Contest:
    """So many rolls, to land on the `targets` or, if they have `hotels`, to pay the least rent.

    >>> Contest.of(hotels="orange").rewards
    {16: -950, 18: -950, 19: -1000}
    """

    targets: tuple[int | str, ...]
    hotels: bool = False
    rolls: int = GAME

    @classmethod
    def of(
        cls, aim: Target | None = None, hotels: Target | None = None, rolls: int = GAME
    ) -> "Contest":
        """The contest that a lesson asks for, checked."""
        named = [target for target in (aim, hotels) if target is not None]
        if len(named) != 1:
            raise BadValueError('Give either aim="railroad" or hotels="orange", and not both.')
        contest = cls(flat_targets(named[0]), aim is None, whole("rolls", rolls, 1, GAME))
        board = RULES.board
        streets = {space.index for space in board.spaces if space.kind == "street"}
        others = [board.labels[place] for place in contest.places if place not in streets]
        if contest.hotels and others:
            raise BadValueError(f"Only a street can have a hotel, and not {listed(others)}.")
        return contest

    @property
    def places(self) -> tuple[int, ...]:
        return tuple(RULES.board.find(self.targets))

    @property
    def rewards(self) -> dict[int, int]:
        """What a roll earns by ending on each target."""
        spaces = RULES.board.spaces
        return {n: -spaces[n].rent[HOTEL] if self.hotels else 1 for n in self.places}

    @property
    def steering(self) -> Steering:
        """`aim_for` the targets, or `avoid` them."""
        return Steering(self.targets, wanted=not self.hotels)


class Choice(NamedTuple):
    """A roll on which the player held this hand. `rolls_left` counts that roll too.

    It was not offered if they rolled past it.
    """

    trip: Trip
    hand: Hand
    rolls_left: int
    was_offered: bool = True


class CardWalk(Walk):
    """One game of a contest. Games with one seed have the same dice, and the same cards to draw.

    >>> walk = CardWalk(1, Contest(("orange",)))
    >>> walk.roll(40)
    >>> walk.rolls_left, walk.score == walk.hits
    (0, True)
    """

    def __init__(self, seed: int, contest: Contest, strategy: Strategy | None = None) -> None:
        super().__init__(seed, RULES, strategy=strategy)
        self.contest, self._rewards = contest, contest.rewards
        self.choices: list[Choice] = []
        self._held = self.hand

    @property
    def rolls_left(self) -> int:
        return self.contest.rolls - self.rolls

    @property
    def hits(self) -> int:
        """How many rolls have ended on a target."""
        return sum(self.landings[place] for place in self._rewards)

    @property
    def score(self) -> int:
        return sum(self.landings[place] * reward for place, reward in self._rewards.items())

    @property
    def is_telling(self) -> bool:
        """Whether a card could steer the waiting dice to a better stop."""
        earns = {card: self._rewards.get(stop, 0) for card, stop in self.stops.items()}
        return any(reward > earns[0] for reward in earns.values())

    def do(self, action: int, value: int) -> None:
        if action != SKIP:
            super().do(action, value)
            return
        self.play(0)
        self.choices[-1] = self.choices[-1]._replace(was_offered=False)

    def advice(self, dice: Pair) -> int:
        """A plan, such as best play, needs to know how many rolls are left."""
        if plan := getattr(self.strategy, "card", None):
            token = self.ready(self.tokens[0])
            return int(plan(token, roll_of(*dice), self.hand, self.rolls_left))
        return super().advice(dice)

    def landed(self, trip: Trip) -> None:
        if self._held:
            self.choices.append(Choice(trip, self._held, self.rolls_left + 1))
        self._held = self.hand
