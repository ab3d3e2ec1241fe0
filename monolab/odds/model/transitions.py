"""The landing chain: the states that a token can reach from Go, and the chances between them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, repeat
from operator import truediv
from typing import Any, NamedTuple

import numpy as np

from monolab.markov.floats import DENSE_UP_TO, Matrix
from monolab.markov.sparse import Sparse
from monolab.movement import Token
from monolab.odds.model.amounts import Amounts, Term
from monolab.odds.model.options import Hand, Model, ModelState
from monolab.odds.model.stepper import Stepper
from monolab.odds.steps import Steps

Weights = dict[int, int]

_ON_GO = Token()


class Branch(NamedTuple):
    """One case of the supply: its share of rolls, and the hand held. None is the state's own."""

    share: Term
    hand: Hand | None

    def held(self, state: ModelState) -> Hand:
        return state.hand if self.hand is None else self.hand


def branches(model: Model) -> tuple[list[Branch], Term]:
    """The cases of the supply, and the total of their shares."""
    if model.supply is None:
        return [Branch(1, None)], 1
    if model.symbol is not None:
        import sympy

        ring, held = sympy.ring([model.symbol], sympy.ZZ)
        total = ring.one
    else:
        held, total = model.supply.as_integer_ratio()
    cases = [Branch(total - held, ()), Branch(held, model.deck.full_hand)]
    return [case for case in cases if case.share], total


class Transitions:
    """A model's chain, with states numbered in the order that `explore()` finds them.

    `rows[b][i][j] / scale` is the chance to go from state i to state j in branch b, and
    `start[i] / stepper.hand_scale` the chance to begin in state i.
    """

    def __init__(self, model: Model, stepper: Stepper, origin: Token = _ON_GO) -> None:
        self.model, self.stepper, self._origin = model, stepper, origin
        self.branches, self.total_share = branches(model)
        self.scale = stepper.moves_scale * stepper.hand_scale

    def explore(self) -> Steps["Transitions"]:
        """Find the states and their rows, one state at each step."""
        stepper = self.stepper
        # Another supply changes the branches' shares, and nothing else.
        hands = tuple(branch.hand for branch in self.branches)
        is_kept = self.model.supply is not None and self._origin == _ON_GO
        explored = stepper.explored.get(hands) if is_kept else None
        explored = explored or (yield from self._search())
        if is_kept:
            stepper.explored[hands] = explored
        self.start: Weights = explored[0]
        self.rows: list[list[Weights]] = explored[1]
        self.states: list[ModelState] = explored[2]
        return self

    def _search(self) -> Steps[tuple[Weights, list[list[Weights]], list[ModelState]]]:
        stepper = self.stepper
        dealt = stepper.starting_hands()
        found = [(self._origin, hand) for hand in dealt]
        numbers: dict[Hand, dict[Token, int]] = {h: {t: n} for n, (t, h) in enumerate(found)}
        every_row: list[list[Weights]] = [[] for _ in self.branches]
        for token, own in found:  # The list grows as new states turn up.
            for branch, rows in zip(self.branches, every_row, strict=True):
                held = own if branch.hand is None else branch.hand
                row: Weights = {}
                for (card, salaries), ends in stepper.moves(token, held).items():
                    for hand, drawn in stepper.hands_after(held, card, salaries).items():
                        known = numbers.setdefault(hand, {})
                        for end, weight in ends.items():
                            number = known.get(end)
                            if number is None:
                                number = known[end] = len(found)
                                found.append((end, hand))
                            row[number] = row.get(number, 0) + weight * drawn
                rows.append(row)
            yield 0.0
        states = [ModelState(*token, hand) for token, hand in found]
        return dict(enumerate(dealt.values())), every_row, states

    def fractions(self, branch: int) -> list[dict[int, Fraction]]:
        """The chances of one branch."""
        return _converted(self.rows[branch], lambda weight: Fraction(weight, self.scale))

    def chances(self, exact: bool) -> list[dict[int, Any]]:
        """The whole chain's chances: Fractions, floats, or expressions in the supply."""
        scale = self.scale * self.total_share
        if self.model.symbol is not None:
            return _converted(self.mixed(), lambda weight: weight.as_expr() / self.scale)
        return _converted(self.mixed(), lambda w: Fraction(w, scale) if exact else w / scale)

    def mixed(self) -> Sequence[dict[int, Term]]:
        """The whole chain's weights, out of `scale * total_share`."""
        if len(self.branches) == 1:
            return self.rows[0]
        none, full = (branch.share for branch in self.branches)
        return [
            {j: none * first.get(j, 0) + full * second.get(j, 0) for j in first | second}
            for first, second in zip(*self.rows, strict=True)
        ]

    def _cells(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows, columns and chances of the matrix. Two branches may each have a cell."""
        sources, targets, chances = [], [], []
        for branch, rows in zip(self.branches, self.rows, strict=True):
            sources.append(np.repeat(np.arange(len(rows), dtype=np.int32), list(map(len, rows))))
            targets.append(np.fromiter(chain.from_iterable(rows), np.int32))
            weights = chain.from_iterable(row.values() for row in rows)
            shares = np.fromiter(map(truediv, weights, repeat(self.scale)), np.float64)
            chances.append(shares * (branch.share / self.total_share))
        return np.concatenate(sources), np.concatenate(targets), np.concatenate(chances)

    def matrix(self) -> Matrix:
        """The whole chain in floats. Only a large one needs scipy."""
        (sources, targets, chances), size = self._cells(), len(self.states)
        if size <= DENSE_UP_TO:
            return np.bincount(sources * size + targets, chances, size**2).reshape(size, size)
        from scipy.sparse import csr_array

        return csr_array((chances, (sources, targets)), shape=(size, size))

    def forward(self) -> Matrix:
        """A sparse matrix that takes a distribution over the states one roll on, with `@`."""
        if len(self.states) > DENSE_UP_TO:
            return self.matrix().T.tocsr()
        sources, targets, chances = self._cells()
        return Sparse(targets, sources, chances, len(self.states))

    def start_floats(self) -> np.ndarray:
        """The chance to begin in each state."""
        chances = np.zeros(len(self.states), np.float64)
        for state, weight in self.start.items():
            chances[state] = weight / self.stepper.hand_scale
        return chances

    def step(self, before: Amounts) -> Amounts:
        """An exact distribution over the states, one roll later."""
        after = [0 * before.denominator] * len(self.states)
        for branch, rows in zip(self.branches, self.rows, strict=True):
            for numerator, row in zip(before.numerators, rows, strict=True):
                if numerator := numerator * branch.share:
                    for j, weight in row.items():
                        after[j] = after[j] + numerator * weight
        return Amounts(after, before.denominator * self.scale * self.total_share)


def _converted(
    rows: Sequence[dict[int, Term]], chance: Callable[[Term], Any]
) -> list[dict[int, Any]]:
    chance = cache(chance)  # A chain has few different weights.
    return [{j: chance(weight) for j, weight in row.items()} for row in rows]
