"""Many separate one-token games, which all make a roll at the same time."""

from functools import lru_cache

import numpy as np

from monolab.odds.model import Model
from monolab.odds.simulation.cards import (
    DIGIT,
    STRATEGY_DECK,
    ChanceDecks,
    Choices,
    Piles,
    Questions,
    hand_counts,
)
from monolab.odds.simulation.tables import Tables
from monolab.rules import Rules, cards_drawn


class Walkers:
    """Games under the model's assumptions: every card comes from a full deck.

    `stops` holds where each game's last roll ended, as numbered in the tables. If the games have
    hands, `draws` holds the Strategy Cards that the roll earned, as pairs of (games, cards).
    """

    def __init__(
        self,
        model: Model,
        tables: Tables,
        chooser: Choices | Questions | None,
        games: int,
        rng: np.random.Generator,
    ) -> None:
        self.model, self.tables, self.games = model, tables, games
        self._chooser, self._rng = chooser, rng
        self.stops = np.zeros(games, np.intp)
        self.hands: np.ndarray | None = None
        self.draws: list[tuple[np.ndarray, np.ndarray]] = []
        self._set_up()

    def _set_up(self) -> None:
        if self.model.rules.hand_limit:
            self._deal()

    def _deal(self) -> None:
        self.hands = DIGIT[self._draw_strategy_cards(np.arange(self.games))[1]]

    def roll(self) -> None:
        """Throw the dice, play a card, move, obey any cards and collect what Go pays."""
        tables = self.tables
        faces = self._rng.integers(len(tables.roll_of), size=self.games, dtype=np.uint16)
        throws = tables.first_throw.take(self.stops)
        throws += tables.roll_of.take(faces)
        if self._chooser:
            throws += np.multiply(
                self._plays(self._chooser, throws), tables.thrown.shape[2], dtype=np.intp
            )
        if self.model.countered:
            throws += self._happens(float(self.model.countered)) * tables.thrown[0].size
        self.stops = stops = tables.thrown.take(throws)
        drawing = (stops >= tables.ends).nonzero()[0]
        while len(drawing):
            at = stops.take(drawing)
            at = tables.drawn.take(at * tables.drawn.shape[1] + self._chance_cards(drawing, at))
            stops[drawing] = at
            drawing = drawing[at >= tables.ends]
        if self.hands is not None:
            self._change_hands(self.hands)

    def roll_most(self, chance: float) -> None:
        """Let each game roll with this chance, and otherwise wait."""
        waits = ~self._happens(chance)
        stops, hands = self.stops[waits], None if self.hands is None else self.hands[waits]
        self.roll()
        self.stops[waits] = stops
        if self.hands is not None:
            self.hands[waits] = hands

    def _happens(self, chance: float) -> np.ndarray:
        return self._rng.random(self.games) < chance

    def _plays(self, chooser: Choices | Questions, throws: np.ndarray) -> np.ndarray:
        if self.hands is not None:
            return chooser.plays(throws, self.hands)
        plays, supply = chooser.plays(throws, int(DIGIT.sum())), self.model.supply
        return plays if supply == 1 else plays * self._happens(float(supply or 0))

    def _chance_cards(self, games: np.ndarray, stops: np.ndarray) -> np.ndarray:
        return (self._rng.random(len(games)) * self.tables.deck_size.take(stops)).astype(np.intp)

    def _change_hands(self, hands: np.ndarray) -> None:
        plays, salaries = self.tables.play.take(self.stops), self.tables.salaries.take(self.stops)
        hands -= DIGIT.take(plays)
        self._discard(plays)
        games = (salaries > 0).nonzero()[0]
        allowed = _allowances(self.model.rules, int(self.tables.salaries.max()))
        owed = allowed[hand_counts()[hands[games]].sum(axis=1), salaries[games]]
        self.draws = []
        for earlier in range(owed.max(initial=0)):
            drawers, cards = self._draw_strategy_cards(games[owed > earlier])
            hands[drawers] += DIGIT[cards]
            self.draws.append((drawers, cards))

    def _discard(self, plays: np.ndarray) -> None:
        """A full deck needs no card back."""

    def _draw_strategy_cards(self, games: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Those of the games that get a card, and their cards."""
        return games, STRATEGY_DECK[self._rng.integers(len(STRATEGY_DECK), size=len(games))]


class RealWalkers(Walkers):
    """Games with real decks, each shuffled once."""

    def _set_up(self) -> None:
        rules = self.model.rules
        self.decks = ChanceDecks(rules.board, self.games, self._rng)
        if rules.strategy_deck:
            self.strategy_deck = Piles(STRATEGY_DECK, self.games, self._rng)
            self._deal()

    def roll(self) -> None:
        if self.model.jail == "pay":
            jailed = self.tables.place.take(self.stops) == self.model.rules.board.size
            self.decks.use_jail_cards(jailed.nonzero()[0])
        super().roll()

    def _chance_cards(self, games: np.ndarray, stops: np.ndarray) -> np.ndarray:
        return self.decks.turn_over(games, self.tables.deck_of.take(stops))

    def _discard(self, plays: np.ndarray) -> None:
        games = (plays > 0).nonzero()[0]
        self.strategy_deck.put_under(games, plays[games])

    def _draw_strategy_cards(self, games: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        games = games[self.strategy_deck.left[games] > 0]
        return games, self.strategy_deck.draw(games)


@lru_cache(maxsize=8)
def _allowances(rules: Rules, most_salaries: int) -> np.ndarray:
    """How many cards are drawn, by the size of the hand and the salaries earned."""
    sizes, salaries = range(len(STRATEGY_DECK) + 1), range(most_salaries + 1)
    return np.array([[cards_drawn(rules, held, n) for n in salaries] for held in sizes])
