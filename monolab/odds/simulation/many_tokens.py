"""Many separate one-token games, which all make a roll at the same time."""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from monolab.board.loops import DRAWS_BEFORE_SHUFFLE
from monolab.errors import TooLargeError
from monolab.odds.model.hands import Numbering, numbering_for
from monolab.odds.model.options import Model
from monolab.odds.simulation.cards import ChanceDecks, Chooser, Countdown, Piles, numbered_pack
from monolab.odds.simulation.move_arrays import MoveArrays
from monolab.rules import Rules, cards_drawn, starting_cards

_MOST_DRAWS = 20_000


class ManyTokens:
    """Games under the model's assumptions: every card comes from a full deck.

    `stops` holds where each game's last roll ended, as numbered in the tables. If the games have
    hands, `draws` holds the Strategy Cards that the roll earned, as pairs of (games, cards).
    """

    def __init__(
        self,
        model: Model,
        tables: MoveArrays,
        chooser: Chooser | None,
        games: int,
        rng: np.random.Generator,
    ) -> None:
        self.model, self.tables, self.games = model, tables, games
        self._chooser, self._rng = chooser, rng
        self.stops, self._rolled = np.zeros(games, np.intp), 0
        self.hands: np.ndarray | None = None
        self.draws: list[tuple[np.ndarray, np.ndarray]] = []
        self.card_salaries: np.ndarray | None = None
        """The last roll's salaries that its stops do not count: see `MoveArrays.paid`."""
        self._with_all_kinds: np.ndarray | None = None
        self._pack, self._wide = numbered_pack(model.deck), numbering_for(model.deck.kinds)
        self.numbering = self._numbering()
        self._set_up()

    def _numbering(self) -> Numbering:
        return self._chooser.numbering if self._chooser else self._wide

    def _set_up(self) -> None:
        if self.model.rules.hand_limit:
            self._deal()

    def _deal(self) -> None:
        self._spent, self._paid = self.numbering.values[self.tables.play], self.tables.salaries > 0
        self.hands = np.zeros(self.games, np.int64)
        for _ in range(starting_cards(self.model.rules)):
            self.hands += self.numbering.values[self._draw_strategy_cards(np.arange(self.games))[1]]

    def roll(self) -> None:
        """Throw the dice, play a card, move, obey any cards and collect what Go pays."""
        tables = self.tables
        faces = self._below(len(tables.roll_of), self.games)
        throws = tables.first_throw.take(self.stops)
        throws += tables.roll_of.take(faces)
        if self._chooser:
            throws += self._offsets(self._chooser, throws)
        if self.model.countered:
            throws += self._happens(self.model.countered) * tables.thrown[0].size
        self.stops = tables.thrown.take(throws)
        self._rolled += 1
        self._obey_cards()
        if self.hands is not None:
            self._change_hands(self.hands)

    def _obey_cards(self) -> None:
        tables, stops = self.tables, self.stops
        if tables.paid is not None:
            self.card_salaries = np.zeros(self.games, np.intp)
        drawing = (stops >= tables.ends).nonzero()[0]
        for draws in range(_MOST_DRAWS):
            if not len(drawing):
                return
            at = stops.take(drawing)
            draw = self._chance_cards if draws < DRAWS_BEFORE_SHUFFLE else self._random_cards
            cells = at * tables.drawn.shape[1] + draw(drawing, at)
            if tables.paid is not None and self.card_salaries is not None:
                self.card_salaries[drawing] += tables.paid.take(cells)
            stops[drawing] = at = tables.drawn.take(cells)
            drawing = drawing[at >= tables.ends]
        raise TooLargeError(
            f"Cards led a token round {_MOST_DRAWS:,} times in one roll. This board's loop is too "
            "hard to leave for a simulation: ml.landing_odds solves it exactly."
        )

    def roll_most(self, chance: Fraction) -> None:
        """Let each game roll with this chance, and otherwise wait."""
        waits = ~self._happens(chance)
        stops, hands = self.stops[waits], None if self.hands is None else self.hands[waits]
        self.roll()
        self.stops[waits] = stops
        if self.hands is not None:
            self.hands[waits] = hands

    def _happens(self, chance: Fraction) -> np.ndarray:
        if chance.denominator < 2**16:  # Small whole numbers are quicker to draw than floats.
            return self._below(chance.denominator, self.games) < chance.numerator
        return self._rng.random(self.games) < float(chance)

    def _below(self, limit: int, size: int) -> np.ndarray:
        return self._rng.integers(limit, size=size, dtype=np.uint16)

    def _offsets(self, chooser: Chooser, throws: np.ndarray) -> np.ndarray:
        """How far along `thrown` the card played on each throw lies."""
        width = self.tables.thrown.shape[2]
        if isinstance(chooser, Countdown):
            rolls_left = (self.model.first_rolls or 0) - self._rolled
            plays = chooser.plays(throws, self._numbered_hands(), rolls_left)
            return np.multiply(plays, width, dtype=np.intp)
        if self.hands is not None:
            is_whole = chooser.numbering is self.numbering
            plays = chooser.plays(
                throws, self.hands if is_whole else self._wide.kinds_held(self.hands)
            )
            return np.multiply(plays, width, dtype=np.intp)
        if self._with_all_kinds is None:
            plays = chooser.plays(np.arange(width), int(chooser.numbering.values.sum()))
            self._with_all_kinds = plays.astype(np.intp) * width
        offsets = self._with_all_kinds.take(throws)
        if self.model.supply != 1:
            offsets *= self._happens(self.model.supply or Fraction(0))
        return offsets

    def _numbered_hands(self) -> np.ndarray:
        """The hands for this roll, whether they are kept or supplied."""
        if self.hands is not None:
            return self.hands
        is_supplied = self._happens(self.model.supply or Fraction(0))
        return np.where(is_supplied, self.numbering.values.sum(), np.int64(0))

    def _chance_cards(self, games: np.ndarray, stops: np.ndarray) -> np.ndarray:
        return self._random_cards(games, stops)

    def _random_cards(self, games: np.ndarray, stops: np.ndarray) -> np.ndarray:
        return (self._rng.random(len(games)) * self.tables.deck_size.take(stops)).astype(np.intp)

    def _change_hands(self, hands: np.ndarray) -> None:
        hands -= self._spent.take(self.stops)
        self._discard()
        games, salaries = self._salaries()
        owed = self._cards_owed(hands, games, salaries)
        self.draws = []
        for earlier in range(owed.max(initial=0)):
            drawers, cards = self._draw_strategy_cards(games[owed > earlier])
            np.add.at(hands, drawers, self.numbering.values.take(cards))
            self.draws.append((drawers, cards))

    def _cards_owed(self, hands: np.ndarray, games: np.ndarray, salaries: np.ndarray) -> np.ndarray:
        if (limit := self.model.rules.hand_limit) is None:
            return salaries * self.model.deck.per_salary
        sizes = self.numbering.sizes_of(hands.take(games))
        return _allowances(self.model.rules)[sizes, np.minimum(salaries, limit)]

    def _salaries(self) -> tuple[np.ndarray, np.ndarray]:
        """The games whose last roll earned salaries, and how many each earned."""
        if self.card_salaries is None:
            games = self._paid.take(self.stops).nonzero()[0]
            return games, self.tables.salaries.take(self.stops.take(games))
        salaries = self.tables.salaries.take(self.stops) + self.card_salaries
        return salaries.nonzero()[0], salaries[salaries > 0]

    def _discard(self) -> None:
        """A full deck needs no card back."""

    def _draw_strategy_cards(self, games: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Those of the games that get a card, and their cards."""
        return games, self._pack.take(self._below(len(self._pack), len(games)))


class ManyTokensEarning(ManyTokens):
    """Games with earned cards, in which a hand may outgrow a deck."""

    def _numbering(self) -> Numbering:
        return self._wide

    def _set_up(self) -> None:
        self._deal()


class ManyTokensWithDecks(ManyTokens):
    """Games with real decks, each shuffled once."""

    def _numbering(self) -> Numbering:
        return self._wide

    def _set_up(self) -> None:
        rules = self.model.rules
        self.decks = ChanceDecks(rules.board, self.games, self._rng)
        if rules.strategy_deck:
            self.strategy_deck = Piles(self._pack, self.games, self._rng)
            self._deal()

    def roll(self) -> None:
        if self.model.jail == "pay":
            jailed = self.tables.place.take(self.stops) == self.model.rules.board.size
            self.decks.use_jail_cards(jailed.nonzero()[0])
        super().roll()

    def _chance_cards(self, games: np.ndarray, stops: np.ndarray) -> np.ndarray:
        return self.decks.turn_over(games, self.tables.deck_of.take(stops))

    def _discard(self) -> None:
        plays = self.tables.play.take(self.stops)
        games = (plays > 0).nonzero()[0]
        self.strategy_deck.put_under(games, plays[games])

    def _draw_strategy_cards(self, games: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        games = games[self.strategy_deck.left[games] > 0]
        return games, self.strategy_deck.draw(games)


@lru_cache(maxsize=8)
def _allowances(rules: Rules) -> np.ndarray:
    """How many cards are drawn under a hand limit, by the size of the hand and the salaries."""
    counts = range((rules.hand_limit or 0) + 1)
    return np.array([[cards_drawn(rules, held, n) for n in counts] for held in counts], np.intp)
