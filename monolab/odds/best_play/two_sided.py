"""Both sides of one roll: the card that the roller plays, and then the opponent's answer.

The roller wants the reward high, and the opponent wants it low. The opponent has unlimited cards,
and sees the dice and the roller's card, so this is a zero-sum game of perfect information.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from monolab.errors import BadValueError
from monolab.markov.decisions import Best, Decisions, best_policy
from monolab.movement import (
    Roll,
    Token,
    every_token,
    may_play,
    playable_cards,
    with_cards,
)
from monolab.odds.best_play.rewards import Goal
from monolab.odds.model.options import Model
from monolab.odds.model.stepper import stepper_for

_TIE = 1e-10  # As a share of the largest reward.
_FIRST_SWEEPS, _MOST_SWEEPS = 400, 60_000


class TwoSided:
    """A model's rolls, with both sides' cards left open. They are numbered as in `deck.plays`.

    An *option* is a token and its roll once the cards are on it.

    - `options[token, roll, card, answer]`: the option that they make, or −1 if it is not allowed.
    - `moves[option, token]`: the chance of the token that makes the next roll.
    - `rewards[option]`: the roller's expected reward.
    """

    def __init__(self, model: Model, goal: Goal) -> None:
        rules, supply = model.rules, float(model.supply or 0)
        self._cases = np.array([1 - supply, supply])
        stepper = stepper_for(replace(model, jail="stay", strategy=None, opponent=None))
        self.tokens, self.rolls = every_token(rules.board), [roll for roll, _ in stepper.rolls]
        ways = np.array([ways for _, ways in stepper.rolls], np.float64)
        self._roll_chances = ways / ways.sum()
        self._plays = plays = len(model.deck.plays)
        self.options = np.full((len(self.tokens), len(ways), plays, plays), -1, np.intp)
        numbers: dict[tuple[Token, Roll], int] = {}
        pairs = _legal_pairs(model)
        for (t, token), (r, roll) in product(enumerate(self.tokens), enumerate(self.rolls)):
            for pair, played in pairs.items():
                if not played or may_play(rules, token, roll):
                    changed = token, with_cards(roll, played)
                    self.options[t, r][pair] = numbers.setdefault(changed, len(numbers))

        ready = {token: self.tokens.index(model.ready(token)) for token in self.tokens}
        self.moves = np.zeros((len(numbers), len(self.tokens)), np.float64)
        self.rewards = np.zeros(len(numbers), np.float64)
        for (token, roll), option in numbers.items():
            self.rewards[option] = goal.money(stepper, model.jail, token, roll, 0)
            for end, _, weight in stepper.ends(token, roll, 0):
                chance = weight / stepper.ends_scale
                self.moves[option, ready[end]] += chance
                self.rewards[option] += chance * goal.rewards[end.position]
        self.tie = _TIE * float(np.abs(self.rewards).max())

    def _best(self, options: np.ndarray, sign: int) -> Best:
        """The best policy for the side whose choices are `options[token, roll, case, choice]`.

        The two cases are those of the supply: the roller has no card, or every kind.
        """
        one_token = np.outer(self._roll_chances, self._cases).ravel()
        asks = np.kron(np.eye(len(self.tokens), dtype=np.float64), one_token)
        problem = Decisions(asks, options.reshape(-1, self._plays).T, self.moves)
        return best_policy(problem, sign * self.rewards)

    def best_answers(self, cards: np.ndarray) -> Best:
        """The opponent's best policy against `cards[token, roll]`. Its rewards are negated."""
        cases = np.stack([np.zeros_like(cards), cards], axis=-1)
        options = np.take_along_axis(self.options, cases[..., None], axis=2)
        return self._best(options, sign=-1)

    def best_cards(self, answers: np.ndarray) -> Best:
        """The roller's best policy against `answers[token, roll, card]`."""
        every_play = np.take_along_axis(self.options, answers[..., None], axis=3)[..., 0]
        without = np.where(np.arange(self._plays) == 0, every_play, -1)
        return self._best(np.stack([without, every_play], axis=2), sign=1)

    def merits(self, by_option: np.ndarray) -> np.ndarray:
        """Each kind of the opponent's merit, by token, roll, card and answer; −∞ if not allowed."""
        return np.where(self.options < 0, -np.inf, by_option[:, self.options])

    def saddle_point(self) -> tuple[np.ndarray, np.ndarray, float, float]:
        """The roller's merits and the opponent's, and bounds on the value that they guarantee.

        Shapley's value iteration suggests the two strategies. Each sweep goes half way, which
        undoes any period. Solving for the best reply to each then proves how good they are.
        """
        values, sweeps = np.zeros(len(self.tokens), np.float64), _FIRST_SWEEPS
        while sweeps <= _MOST_SWEEPS:
            for _ in range(sweeps):
                theirs = self.merits(-(self.rewards + self.moves @ values)[None])[0]
                mine = -theirs.max(axis=3)
                mine[self.options[..., 0] < 0] = -np.inf
                by_case = np.stack([mine[..., 0], mine.max(axis=2)], axis=2)
                values = (values + by_case @ self._cases @ self._roll_chances) / 2
                values -= values[0]
            lowest = -self.best_answers(first_best(mine, self.tie)).gains
            highest = self.best_cards(first_best(theirs, self.tie)).gains
            if (highest - lowest).max() <= 10 * self.tie:
                return mine, theirs, float(lowest[0]), float(highest[0])
            sweeps *= 2
        raise BadValueError(
            "This game settles too slowly for perfect play to be found. Use ml.best_reply and "
            "ml.best_strategy to answer one side at a time."
        )


def first_best(merits: np.ndarray, tie: float) -> np.ndarray:
    """Along the last axis, the first choice whose merit ties with the best."""
    return (merits >= merits.max(axis=-1, keepdims=True) - tie).argmax(axis=-1)


def _legal_pairs(model: Model) -> dict[tuple[int, int], tuple[int, ...]]:
    """The cards on the roll, for each play and each answer that the extension allows."""
    pairs: dict[tuple[int, int], tuple[int, ...]] = {}
    for play, card in enumerate(model.deck.plays):
        played = (card,) if card else ()
        pairs[play, 0] = played
        for answer in playable_cards(model.rules, model.deck.full_hand, played, is_roller=False):
            pairs[play, model.deck.plays.index(answer)] = (*played, answer)
    return pairs
