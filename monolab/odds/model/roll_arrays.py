"""One roll as arrays, for models that follow thousands of hands at once."""

from collections import Counter
from functools import lru_cache
from itertools import product

import numpy as np

from monolab.movement import every_token, may_play
from monolab.odds.model.sparse_rows import SparseRows
from monolab.odds.model.stepper import Ends, Stepper

Weights = Counter[tuple[int, int]]


class RollArrays:
    """Every play on every roll from every token, and how it ends.

    Many plays end alike: all that matters of most is where the token stops. So each has the number
    of an *ending*, which is a distribution over the next token and the salaries earned.

    - `allowed[token, roll, play]`: whether the rules allow it. Plays go as in `deck.plays`.
    - `ending[token, roll, play]`: its ending. A play that is not allowed has that of no card.
    - `arrivals[salaries][token, ending]`: the weights, out of `stepper.ends_scale`.
    """

    def __init__(self, stepper: Stepper) -> None:
        self.stepper, self.tokens = stepper, every_token(stepper.rules.board)
        deck = stepper.rules.deck
        self.rolls = [roll for roll, _ in stepper.rolls]
        self.ways = [ways for _, ways in stepper.rolls]
        self.places = np.array([token.position for token in self.tokens], np.intp)
        self.shape = len(self.tokens), len(self.rolls), len(deck.plays)
        self.allowed, self.ending = np.zeros(self.shape, np.bool_), np.zeros(self.shape, np.intp)
        endings: dict[Ends, int] = {}
        for index, (token, roll, card) in enumerate(product(self.tokens, self.rolls, deck.plays)):
            allowed = not card or may_play(stepper.rules, stepper.model.ready(token), roll)
            ends = stepper.ends(token, roll, card if allowed else 0)
            self.allowed.flat[index] = allowed
            self.ending.flat[index] = endings.setdefault(ends, len(endings))
        self.endings = len(endings)
        self.arrivals: dict[int, Weights] = {}
        number = {token: n for n, token in enumerate(self.tokens)}
        for ends, ending in endings.items():
            for token, salaries, weight in ends:
                self.arrivals.setdefault(salaries, Counter())[number[token], ending] += weight


arrays_for = lru_cache(maxsize=4)(RollArrays)


class Questions:
    """The throws that put the same choice to the roller, such as 7 from Go and 6 from space 1.

    A throw is a token and its roll. Throws are alike if they have the same `marks[token, roll]`
    and their plays end alike: all of them, or those that are ever `made[token, roll, play]`. There
    are about a tenth as many questions as throws.

    - `of_throw[token, roll]`: the number of its question.
    - `tokens[question]`, `rolls[question]`: one throw that puts it.
    - `ending[question, play]`, `allowed[question, play]`: as for that throw.
    - `ways[question, token]`: in how many ways the dice put it.
    """

    def __init__(
        self, arrays: RollArrays, marks: np.ndarray, made: np.ndarray | bool = True
    ) -> None:
        tokens, rolls, _ = arrays.shape
        traits = arrays.ending * made, arrays.allowed & made, marks
        parts = (part.reshape(tokens * rolls, -1) for part in traits)
        numbers: dict[tuple[float, ...], int] = {}
        rows = map(tuple, np.hstack(list(parts)).tolist())
        of_throw = np.array([numbers.setdefault(row, len(numbers)) for row in rows], np.intp)
        self.of_throw = of_throw.reshape(tokens, rolls)
        self.tokens, self.rolls = np.divmod(np.unique(of_throw, return_index=True)[1], rolls)
        self.ending = arrays.ending[self.tokens, self.rolls]
        self.allowed = arrays.allowed[self.tokens, self.rolls]
        self.ways: Weights = Counter()
        for token, questions in enumerate(self.of_throw.tolist()):
            for question, ways in zip(questions, arrays.ways, strict=True):
                self.ways[question, token] += ways

    def __len__(self) -> int:
        return len(self.tokens)


def as_chances(weights: Weights, scale: int, height: int, transposed: bool = False) -> SparseRows:
    """The matrix of floats that has these weights out of `scale`, or else its transpose."""
    cells = {
        ((j, i) if transposed else (i, j)): weight / scale for (i, j), weight in weights.items()
    }
    return SparseRows(cells, height, np.float64)
