"""What a simulation counts."""

import numpy as np

from monolab.deck import StrategyDeck
from monolab.odds.simulation.many_tokens import ManyTokens
from monolab.odds.simulation.move_arrays import MoveArrays

BATCHES = 128


class Tally:
    """How each counted roll ended. A game belongs to one batch, so batches are independent."""

    def __init__(self, tables: MoveArrays, deck: StrategyDeck) -> None:
        self._tables, self._deck = tables, deck
        self._ends = np.zeros(BATCHES * tables.ends, np.int64)
        self._drawn = np.zeros(len(self._deck.plays), np.int64)
        self._batch_start = np.zeros(0, np.intp)
        self._card_salaries = 0

    def add(self, walkers: ManyTokens, games: int) -> None:
        """Count the last roll of the first so many games."""
        if len(self._batch_start) != walkers.games:
            batches = np.arange(walkers.games) * BATCHES // walkers.games
            self._batch_start = batches * self._tables.ends
        np.add.at(self._ends, (walkers.stops + self._batch_start)[:games], 1)
        if walkers.card_salaries is not None:
            self._card_salaries += int(walkers.card_salaries[:games].sum())
        for drawers, cards in walkers.draws:
            self._drawn += np.bincount(cards[drawers < games], minlength=len(self._deck.plays))

    def draw_for_salaries(self, rng: np.random.Generator) -> None:
        """Draw every salary's cards. With no hand to put them in, their order does not matter."""
        salaries = self._by_batch.sum(axis=0) @ self._tables.salaries + self._card_salaries
        chances = list(map(float, self._deck.chances.values()))
        self._drawn[1:] = rng.multinomial(salaries * self._deck.per_salary, chances)

    @property
    def _by_batch(self) -> np.ndarray:
        return self._ends.reshape(BATCHES, -1)

    def landings(self, per: str) -> np.ndarray:
        """How many rolls, or turns, ended on each place: a row for each batch."""
        tables = self._tables
        counts = np.zeros((len(tables.rules.board.names), BATCHES), np.int64)
        np.add.at(counts, tables.place, (self._by_batch * (tables.ends_turn | (per == "roll"))).T)
        return counts.T

    def played(self) -> list[int]:
        ends = self._by_batch.sum(axis=0)
        return [int(ends[self._tables.play == play].sum()) for play in range(1, len(self._drawn))]

    def earned(self) -> list[int]:
        return self._drawn[1:].tolist()
