"""The cards of many games at once: decks that cycle, hands, and what strategies play from them."""

from functools import lru_cache

import numpy as np
import numpy.typing as npt

from monolab.board import Board
from monolab.deck import StrategyDeck
from monolab.movement import every_token, may_play
from monolab.odds.model.asking import WatchedThrow
from monolab.odds.model.hands import Numbering, numbering_for
from monolab.odds.model.play_table import Plan
from monolab.odds.simulation.move_arrays import MoveArrays
from monolab.strategy import Steering, ask, situation


def numbered_pack(deck: StrategyDeck) -> np.ndarray:
    """Every card of the deck, as the number of the play that it makes."""
    return np.array([deck.plays.index(card) for card in deck.pack], np.intp)


class Piles:
    """One shuffled deck for each game. Cards leave from the top and come back underneath."""

    def __init__(self, cards: np.ndarray, games: int, rng: np.random.Generator) -> None:
        self.size = len(cards)
        self.cards = rng.permuted(np.tile(cards.astype(np.int8), (games, 1)), axis=1)
        self.top = np.zeros(games, np.intp)
        self.left = np.full(games, self.size, np.intp)

    def draw(self, games: np.ndarray) -> np.ndarray:
        """The top card of each of these games' decks, none of which is empty."""
        top = self.top[games]
        self.top[games] = (top + 1) % self.size
        self.left[games] -= 1
        return self.cards[games, top]

    def put_under(self, games: np.ndarray, cards: npt.ArrayLike) -> None:
        self.cards[games, (self.top[games] + self.left[games]) % self.size] = cards
        self.left[games] += 1


class ChanceDecks:
    """Each game's decks of the Chance kind. A jail card stays out of its deck until it is used."""

    def __init__(self, board: Board, games: int, rng: np.random.Generator) -> None:
        decks = board.decks.values()
        self.piles = [Piles(np.arange(len(deck)), games, rng) for deck in decks]
        self._is_jail_card = [
            np.array([card.effect == "get_out_of_jail_free" for card in deck]) for deck in decks
        ]
        # A player's jail cards are a pile too, which holds the number of each one's deck.
        self._held = Piles(np.zeros(sum(map(np.sum, self._is_jail_card))), games, rng)
        self._held.left[:] = 0

    def turn_over(self, games: np.ndarray, decks: np.ndarray) -> np.ndarray:
        """The card that each game obeys. An empty deck acts as its jail cards do: no move."""
        cards = np.zeros(len(games), np.intp)
        for deck, pile in enumerate(self.piles):
            here = ((decks == deck) & (pile.left[games] > 0)).nonzero()[0]
            drawers = games[here]
            cards[here] = drawn = pile.draw(drawers)
            kept = self._is_jail_card[deck][drawn]
            pile.put_under(drawers[~kept], drawn[~kept])
            if kept.any():
                self._held.put_under(drawers[kept], deck)
        return cards

    def use_jail_cards(self, games: np.ndarray) -> None:
        """In each of these games, return the jail card that has been held longest, if any."""
        games = games[self._held.left[games] > 0]
        decks = self._held.draw(games)
        for deck, pile in enumerate(self.piles):
            pile.put_under(games[decks == deck], self._is_jail_card[deck].argmax())


class StrategyMemo:
    """What the strategy plays on each throw from each hand, remembered once it has been asked.

    Its `numbering` is small enough to index a table. It has every hand up to a `limit` or, with
    none, a bit for each kind of card.
    """

    def __init__(self, tables: MoveArrays, limit: int | None = None) -> None:
        self._tables, self._deck = tables, tables.rules.deck
        self.numbering = numbering = Numbering(self._deck.kinds, 2 + (limit or 0))
        seen_as = hands = numbering.every_hand(limit) if limit else numbering.unlike
        if isinstance(tables.stepper.model.strategy, Steering):  # It looks only at the kinds held.
            seen_as = numbering.one_of_each_kind(hands)
        self._hands, rows = np.unique(seen_as, return_inverse=True)
        self._throws = tables.thrown.shape[-1]
        self._row_start = np.zeros(hands[-1] + 1, np.intp)
        self._row_start[hands] = rows * self._throws
        self._plays = np.full(len(self._hands) * self._throws, -1, np.int8)

    def plays(self, throws: np.ndarray, hands: np.ndarray | int) -> np.ndarray:
        keys = throws + self._row_start.take(hands)
        plays = self._plays.take(keys)
        if plays.min() >= 0:
            return plays
        tables, width = self._tables, len(self._tables.rolls)
        for start in np.unique(keys[plays < 0] // width * width).tolist():
            row, throw = divmod(start, self._throws)
            hand = self.numbering.hand_of(self._hands[row])
            cards = tables.stepper.plays(tables.tokens[throw // width], hand)
            self._plays[start : start + width] = list(map(self._deck.plays.index, cards))
        return self._plays.take(keys)


choices_for = lru_cache(maxsize=4)(StrategyMemo)


class Questions:
    """A strategy that is asked afresh on every throw, because it may be random."""

    def __init__(self, tables: MoveArrays) -> None:
        model = tables.stepper.model
        self.numbering, self._plays = numbering_for(model.deck.kinds), model.deck.plays
        rules, self._strategy = model.rules, model.strategy
        self._throws = [
            WatchedThrow(situation(rules, token, roll, ()), set())
            if may_play(rules, token, roll)
            else None
            for token in map(model.ready, tables.tokens)
            for roll in tables.rolls
        ]

    def plays(self, throws: np.ndarray, hands: np.ndarray | int) -> np.ndarray:
        held = np.broadcast_to(hands, throws.shape).tolist()
        return np.array(list(map(self._play, throws.tolist(), held)), np.intp)

    def _play(self, throw: int, hand: int) -> int:
        thrown = self._throws[throw]
        if not (self._strategy and thrown and hand):
            return 0
        asked = thrown.holding(self.numbering.hand_of(hand))
        return self._plays.index(ask(self._strategy, asked) or 0)


class Countdown:
    """A plan that is told how many rolls are left."""

    def __init__(self, tables: MoveArrays, plan: Plan) -> None:
        model, self._plan = tables.stepper.model, plan
        self.numbering = numbering_for(model.deck.kinds)
        tokens = every_token(model.rules.board)
        ready = [tokens.index(model.ready(token)) for token in tables.tokens]
        self._questions = plan.question_numbers(model.rules)[ready].ravel()

    def plays(self, throws: np.ndarray, hands: np.ndarray, rolls_left: int) -> np.ndarray:
        held, which = np.unique(hands, return_inverse=True)
        return self._plan.numbered_plays(held, rolls_left)[self._questions.take(throws), which]


Chooser = StrategyMemo | Questions | Countdown
