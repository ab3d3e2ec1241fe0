"""Best play in an endless game: the most reward per roll in the long run."""

import math
from collections import Counter
from itertools import product

import numpy as np

from monolab.markov.decisions import best_policy, unbeaten
from monolab.odds.best_play.decision_process import DecisionProcess
from monolab.odds.best_play.policy import BestStrategy
from monolab.odds.best_play.rewards import Goal
from monolab.odds.model.options import Hand
from monolab.rules import cards_drawn
from monolab.strategy import Situation


class EndlessStrategy(BestStrategy):
    """The best policy of a decision process, with the merit of every option."""

    def __init__(self, process: DecisionProcess, goal: Goal) -> None:
        choices = process.choices
        super().__init__(choices, goal)
        self._hands = {hand: n for n, hand in enumerate(process.hands)}
        self._allowed = choices.questions.allowed
        best = best_policy(process.problem, process.for_options(choices.rewards(goal.rewards)))
        self._merits, self._tie = best.merits.reshape(-1, *process.shape), best.tie
        shares = process.long_run(best.policy)
        self._token_shares = shares.reshape(len(choices.tokens), -1).sum(axis=1)
        self.reward_per_roll = float(process.start @ best.gains)
        self._known: dict[Hand, np.ndarray] = {}
        self._thrifty: dict[Hand, np.ndarray] = {}

    @property
    def error_bound(self) -> float:
        return 10 * self._tie

    def _picks(self, hand: Hand, rolls_left: int | None, asked: Situation | None) -> np.ndarray:
        limit = self.rules.hand_limit
        if asked and limit and len(hand) >= limit and cards_drawn(asked.rules, len(hand), 1):
            return self._thrifty_picks(hand, max(limit - 1, 1))
        if hand not in self._known:
            self._known[hand] = self._best_plays(self._merits_with(hand))
        return self._known[hand]

    def _thrifty_picks(self, hand: Hand, size: int) -> np.ndarray:
        """The play that gains most for any `size` of these cards, by question.

        A full hand wastes cards to make room for a draw. This is for rules that leave room.
        """
        kinds = self.rules.deck.full_hand
        cards = tuple(kind for kind in kinds for _ in range(min(hand.count(kind), size)))
        if cards not in self._thrifty:
            merits = [self._merits_with(part) for part in _parts(Counter(cards), size)]
            gained = np.max([merit - merit[..., :1] for merit in merits], axis=0)
            self._thrifty[cards] = self._best_plays(gained)
        return self._thrifty[cards]

    def _best_plays(self, merits: np.ndarray) -> np.ndarray:
        return unbeaten(np.moveaxis(merits, -1, 1), self._tie).argmax(axis=0).astype(np.int8)

    def _merits_with(self, hand: Hand) -> np.ndarray:
        """Each kind of merit, by question and play. A play that is not open has −∞."""
        limit = self.rules.hand_limit or 0
        merits = np.full(self._merits.shape[:-1], -np.inf)
        for n, card in enumerate(self.rules.deck.plays):
            if not card or card in hand:
                left = Counter(hand) - Counter([card])
                kept = [self._hands[k] for k in _parts(left, min(left.total(), limit))]
                merits[..., n] = self._merits[..., n, :][..., kept].max(axis=-1)
        return np.where(self._allowed, merits, -np.inf)

    def _outlook(self, hand: Hand) -> np.ndarray:
        """Each kind of merit of holding this hand before the dice are thrown, by token."""
        picks = self._picks(hand, None, None)[None, :, None]
        by_question = np.take_along_axis(self._merits_with(hand), picks, -1)[..., 0]
        return by_question[:, self._question] @ self._roll_chances

    def _worth(self, held: Hand, more: Hand, token: int | None, rolls_left: int | None) -> float:
        added = self._outlook(more) - self._outlook(held)
        *gains, bias = added @ self._token_shares if token is None else added[:, token]
        if gains and abs(gains[0]) > self._tie:  # The card changes the reward per roll for ever.
            return math.copysign(math.inf, gains[0])
        return float(bias)


def _parts(held: Counter[int], size: int) -> list[Hand]:
    """Every different hand of this size that can be taken from these cards."""
    kinds = sorted(held)
    return [
        tuple(kind for kind, copies in zip(kinds, counts, strict=True) for _ in range(copies))
        for counts in product(*(range(min(held[kind], size) + 1) for kind in kinds))
        if sum(counts) == size
    ]
