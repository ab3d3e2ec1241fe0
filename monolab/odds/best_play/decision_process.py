"""The choices of an endless game, as a Markov decision process."""

from collections.abc import Mapping
from itertools import combinations_with_replacement

import numpy as np

from monolab.dice import throws
from monolab.markov.decisions import Decisions
from monolab.markov.floats import Matrix, long_run_floats
from monolab.odds.best_play.choices import Choices
from monolab.odds.model.options import Hand
from monolab.odds.model.stepper import stepper_for
from monolab.odds.model.transitions import branches

_DENSE_UP_TO = 700  # States. A larger process needs scipy's sparse matrices.
_OFTEN_DENSE_UP_TO = 200


class DecisionProcess:
    """A state is a token and a hand. Chance then picks one of the choices' questions.

    An option is a question, a play and the hand that is kept, so arrays of options have `shape`.
    A process that will be solved `often` is worth the time that scipy takes to load.
    """

    def __init__(self, choices: Choices, often: bool = False) -> None:
        self._dense_up_to = _OFTEN_DENSE_UP_TO if often else _DENSE_UP_TO
        self.choices, model = choices, choices.model
        self._stepper, self._deck = stepper_for(model), model.deck
        self.hands: list[Hand] = [
            hand
            for size in range((model.rules.hand_limit or 0) + 1)
            for hand in combinations_with_replacement(self._deck.full_hand, size)
        ]
        self._numbers = {hand: n for n, hand in enumerate(self.hands)}
        self.shape = len(choices.questions), len(self._deck.plays), len(self.hands)
        self.start = np.zeros(len(choices.tokens) * len(self.hands), np.float64)
        for hand, weight in self._stepper.starting_hands().items():
            self.start[self._numbers[hand]] = weight / self._stepper.hand_scale
        self.problem = Decisions(*self._questions(), self._moves())

    def _kron(self, outer: np.ndarray, inner: np.ndarray) -> Matrix:
        """The matrix of a step that acts on tokens by `outer`, and on hands by `inner`."""
        if len(self.start) <= self._dense_up_to:
            return np.kron(outer, inner)
        from scipy import sparse

        return sparse.kron(sparse.csr_array(outer), sparse.csr_array(inner), "csr")

    def _moves(self) -> Matrix:
        """The chances from each option to each state."""
        choices, parts = self.choices, []
        for salaries, weights in choices.arrivals.items():
            arrivals = _dense(weights, choices.scale, (len(choices.tokens), choices.endings)).T
            parts.append(self._kron(arrivals, self._draws(salaries)))
        hands = np.arange(len(self.hands))
        by_ending: Matrix = sum(parts[1:], parts[0])
        return by_ending[(choices.questions.ending[..., None] * len(hands) + hands).ravel()]

    def _draws(self, salaries: int) -> np.ndarray:
        """The chances from each hand that is kept to each hand after the salaries."""
        weights = {
            (n, self._numbers[after]): weight
            for n, hand in enumerate(self.hands)
            for after, weight in self._stepper.hands_after(hand, 0, salaries).items()
        }
        return _dense(weights, self._stepper.hand_scale, (len(self.hands),) * 2)

    def _questions(self) -> tuple[Matrix, np.ndarray]:
        """The chance of each question and hand held, by state; and its options."""
        choices, (count, plays, hands) = self.choices, self.shape
        if choices.model.supply is None:
            held, shares = self.hands, np.eye(hands, dtype=np.float64)
        else:
            cases, total = branches(choices.model)
            held = [case.hand or () for case in cases]
            shares = np.array([[case.share / total for case in cases]], np.float64)
        kept = np.array(
            [[self._kept(hand, card) for card in self._deck.plays] for hand in held], np.intp
        )
        rows = np.arange(count * plays, dtype=np.intp).reshape(count, 1, plays)
        is_open = choices.questions.allowed[:, None] & (kept >= 0)
        options = np.where(is_open, rows * hands + kept, -1).reshape(-1, plays).T.copy()
        ways = len(throws(choices.model.rules.dice))
        asks = _dense(choices.questions.ways, ways, (count, len(choices.tokens))).T
        return self._kron(asks, shares), options

    def _kept(self, hand: Hand, card: int) -> int:
        """The number of the hand that a play leaves, or −1 if the card is not held."""
        if card and card not in hand:
            return -1
        (kept,) = self._stepper.hands_after(hand, card, 0)
        return self._numbers[kept]

    def for_options(self, rewards: np.ndarray) -> np.ndarray:
        """The reward of each option, from that of each question and play."""
        return np.repeat(rewards.ravel(), len(self.hands))

    def long_run(self, policy: np.ndarray) -> np.ndarray:
        """The share of rolls that start in each state, in a game that begins on Go."""
        return long_run_floats(self.problem.chain(policy), self.start)


def _dense(
    weights: Mapping[tuple[int, int], int], scale: int, shape: tuple[int, ...]
) -> np.ndarray:
    chances = np.zeros(shape, np.float64)
    for cell, weight in weights.items():
        chances[cell] = weight / scale
    return chances
