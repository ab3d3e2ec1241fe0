"""Decision problems: the choices that earn the most per step in the long run.

This is Howard's policy iteration, in floats. It takes any number of closed classes, periodic or
not. A policy gives each state a *gain*, the long-run reward per step from there, and a *bias*, the
total by which the rewards from there run ahead of that rate.
"""

from typing import NamedTuple

import numpy as np

from monolab.errors import BadValueError
from monolab.markov.floats import Matrix, long_run_floats, solve_floats, structure_of

_TIE = 1e-10  # As a share of the largest reward.
_MAX_ROUNDS = 200
_LOOK_AHEAD = 50  # Starting from the best play for this many steps saves most of the rounds.


class Decisions(NamedTuple):
    """In each step chance poses a question, the player picks an option, and chance moves on.

    - `asks[state, question]`: the chance of each question.
    - `options[:, question]`: the numbers of its options, the favourite first. −1 fills a gap.
    - `moves[option, state]`: the chance that an option leads to each state.
    """

    asks: Matrix
    options: np.ndarray
    moves: Matrix

    def chain(self, policy: np.ndarray) -> Matrix:
        """The Markov chain of a policy, which is one option for each question."""
        return self.asks @ self.moves[policy]


class Best(NamedTuple):
    """A best policy, and how good each option is.

    The last row of `merits` is each option's reward plus the bias that it leads to. If the gain
    differs between states, a row of gains comes before it. Merits within `tie` count as equal.
    """

    policy: np.ndarray
    gains: np.ndarray
    merits: np.ndarray
    tie: float


def best_policy(problem: Decisions, rewards: np.ndarray) -> Best:
    """The policy with the highest gain from every state, given each option's reward.

    Here staying in state 0 pays 1 a step. Leaving pays nothing, but state 1 then pays 2 for ever.

    >>> asks, moves = np.eye(2), np.array([[1.0, 0], [0, 1], [0, 1]])
    >>> problem = Decisions(asks, np.array([[0, 2], [1, -1]]), moves)
    >>> best = best_policy(problem, np.array([1.0, 0, 2]))
    >>> best.policy.tolist(), best.gains.tolist()
    ([1, 2], [2.0, 2.0])
    """
    options, questions = problem.options, np.arange(problem.options.shape[1])
    largest, gaps = float(np.abs(rewards).max()), np.where(options < 0, -np.inf, 0)
    biases = np.zeros(problem.asks.shape[0])
    for _ in range(_LOOK_AHEAD):
        biases = problem.asks @ ((rewards + problem.moves @ biases)[options] + gaps).max(axis=0)
    picks = ((rewards + problem.moves @ biases)[options] + gaps).argmax(axis=0)
    for _ in range(_MAX_ROUNDS):
        policy = options[picks, questions]
        try:
            gains, biases = gains_and_biases(problem.chain(policy), problem.asks @ rewards[policy])
        except BadValueError:  # Some states are too hard to leave for floats.
            break
        tie = max(_TIE * largest, 1e-13 * float(np.abs(biases).max()))
        first = [problem.moves @ gains] if np.ptp(gains) > tie else []
        merits = np.array([*first, rewards + problem.moves @ biases])
        good = unbeaten(merits.take(options, axis=1) + gaps, tie)
        kept, favourites = good[picks, questions], good.argmax(axis=0)
        if kept.all():  # Every choice among unbeaten options has the same gains.
            return Best(options[favourites, questions], gains, merits, tie)
        picks = np.where(kept, picks, favourites)
    raise BadValueError(
        "Some states are so hard to leave that rounding errors hide the best play. Use chances "
        "that are further from 0 and 1."
    )


def unbeaten(merits: np.ndarray, tie: float) -> np.ndarray:
    """Which options are best in `merits[kind, option, ...]`, by each kind of merit in turn."""
    good = np.ones(merits.shape[1:], dtype=bool)
    for merit in merits:
        left = np.where(good, merit, -np.inf)
        good &= left >= left.max(axis=0) - tie
    return good


def gains_and_biases(chain: Matrix, rewards: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The g and h with g = Pg and g + h = r + Ph, where h averages 0 in each closed class."""
    gains, biases = np.zeros(len(rewards)), np.zeros(len(rewards))
    transient, classes = structure_of(chain).decomposition(range(len(rewards)))
    for members in classes:
        states = np.array(members)
        shares = long_run_floats(chain[states][:, states], np.ones(len(states)))
        gains[states] = shares @ rewards[states]
        others = np.delete(states, shares.argmax())
        if len(others):
            biases[others] = solve_floats(chain[others][:, others], (rewards - gains)[others])
        biases[states] -= shares @ biases[states]
    if transient:
        leaving = chain[transient]
        within = leaving[:, transient]
        single = len(classes) == 1
        gains[transient] = gains[classes[0][0]] if single else solve_floats(within, leaving @ gains)
        biases[transient] = solve_floats(within, (rewards - gains)[transient] + leaving @ biases)
    return gains, biases
