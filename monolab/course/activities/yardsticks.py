"""What a game with cards is measured against: no cards, steering, and best play."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from monolab.course.activities.card_walk import RULES, CardWalk, Choice, Contest
from monolab.course.activities.known_odds import working_out
from monolab.movement import every_token, roll_of
from monolab.odds.best_play.choices import Choices, open_model
from monolab.odds.best_play.countdown import CountdownStrategy
from monolab.odds.best_play.rewards import checked_goal
from monolab.odds.model.options import Model, checked_model
from monolab.odds.model.roll_by_roll import RollByRoll
from monolab.odds.model.stepper import stepper_for
from monolab.odds.steps import SharedJob, Steps
from monolab.strategy import Strategy

_USUAL_HAND = 10
"""Few games earn more cards, and only in their last rolls, which are quick to work out again."""
_TIE = 1e-7
"""Plays that differ by less than this share of the largest reward are equally good."""


class Rival(NamedTuple):
    """A way to play: its game on the student's dice, and its mean score over every game."""

    walk: CardWalk
    mean: float


class Verdict(NamedTuple):
    """What a choice gave up, on average, beside the `best` card, if play is the best after it."""

    choice: Choice
    best: int
    cost: float


class Review(NamedTuple):
    """A finished game. Its score is the mean of best play, less `cost` and `skipped`, plus `luck`.

    `verdicts` are on the choices that the player was shown. `skipped` is what best play would have
    gained on the rolls that they rolled past.
    """

    walk: CardWalk
    plain: Rival
    steering: Rival
    best: Rival
    verdicts: list[Verdict]
    skipped: float

    @property
    def cost(self) -> float:
        return sum(verdict.cost for verdict in self.verdicts)

    @property
    def luck(self) -> float:
        return self.walk.score - self.best.mean + self.cost + self.skipped


class Yardsticks:
    """They take seconds to work out, so all who need them share in running one job, `ready`."""

    best: CountdownStrategy
    steered: RollByRoll

    def __init__(self, contest: Contest) -> None:
        self._contest, self._rewards = contest, contest.rewards
        self._model = open_model(RULES, first_rolls=contest.rolls)
        self._job = SharedJob(self._work_out)

    @property
    def is_ready(self) -> bool:
        return self._job.is_done

    def ready(self) -> Steps["Yardsticks"]:
        return self._job.steps()

    def review(self, walk: CardWalk) -> Steps[Review]:
        """Set a finished game beside the three ways to play, and judge each of its choices."""
        yield from self.ready()
        verdicts = []
        for choice in walk.choices:
            verdicts.append(self._judged(choice))
            yield 1.0
        shares = self.steered.landings().floats()
        steered = sum(shares[place] * reward for place, reward in self._rewards.items())
        return Review(
            walk,
            self._rival(walk.seed, None, self.best.reward_without_cards),
            self._rival(walk.seed, self._contest.steering, steered),
            self._rival(walk.seed, self.best, self.best.reward_per_roll),
            [verdict for verdict in verdicts if verdict.choice.was_offered],
            sum(verdict.cost for verdict in verdicts if not verdict.choice.was_offered),
        )

    def _rival(self, seed: int, strategy: Strategy | None, per_roll: float) -> Rival:
        walk = CardWalk(seed, self._contest, strategy)
        walk.roll(walk.rolls_left)
        return Rival(walk, per_roll * walk.rolls)

    def _judged(self, choice: Choice) -> Verdict:
        trip, hand, rolls_left, _ = choice
        best = self.best.card(trip.start, roll_of(*trip.dice), hand, rolls_left)
        if best == trip.card:
            return Verdict(choice, best, 0.0)
        cost = self._merit(choice, best) - self._merit(choice, trip.card)
        if cost < _TIE * max(map(abs, self._rewards.values())):
            return Verdict(choice, trip.card, 0.0)
        return Verdict(choice, best, cost)

    def _merit(self, choice: Choice, card: int) -> float:
        """The mean reward of this roll and all later ones, with this card and then best play."""
        trip, hand, rolls_left, _ = choice
        stepper, merit = stepper_for(self._model), 0.0
        for end, salaries, weight in stepper.ends(trip.start, roll_of(*trip.dice), card):
            hands = stepper.hands_after(hand, card, salaries)
            later = sum(n * self.best.value(end, held, rolls_left - 1) for held, n in hands.items())
            merit += weight * (self._rewards.get(end.position, 0) + later / sum(hands.values()))
        return merit / stepper.ends_scale

    def _work_out(self) -> Steps["Yardsticks"]:
        contest = self._contest
        steered = checked_model(RULES, strategy=contest.steering, first_rolls=contest.rolls)
        for model in replace(self._model, jail="stay"), steered:
            yield from first_steps(model)
        yield from (0.0 for _ in working_out(RULES, first_rolls=contest.rolls, exact=False))
        goal = checked_goal(RULES, self._rewards, None, False)
        choices = Choices(self._model, goal)
        yield 0.0
        self.best = CountdownStrategy(choices, goal, _USUAL_HAND)
        yield 0.0
        yield from (0.8 * done for done in self.best.work_backwards())
        self.steered = RollByRoll(steered, is_exact=False)
        yield 0.8
        yield from (0.8 + 0.2 * done for done in self.steered.rolls())
        return self


def first_steps(model: Model) -> Iterator[float]:
    """Have the model's stepper learn every move, a token at a time. All at once is a long pause."""
    stepper = stepper_for(model)
    for token in every_token(model.rules.board):
        for (roll, _), card in product(stepper.rolls, model.deck.plays):
            stepper.ends(token, roll, card)
        for card in model.deck.full_hand:
            stepper.plays(token, (card,))
        yield 0.0


yardsticks_for = lru_cache(maxsize=2)(Yardsticks)
