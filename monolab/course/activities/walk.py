"""Tokens that walk a board by the game's rules. A seed and a list of actions say all of a walk."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from monolab._checks import flag, one_of, whole
from monolab.board import Card, Target
from monolab.course.activities.dice import Pair
from monolab.dice import throws
from monolab.errors import BadValueError
from monolab.movement import Move, Token, may_play, move, released, roll_of, with_cards
from monolab.rules import Rules, as_rules, cards_drawn, starting_cards
from monolab.strategy import Strategy, as_strategy, ask, situation

ROLL, THROW, PLAY = range(3)
"""The actions: roll so many times; throw, and wait if a card could be played; play this card."""

MAX_TOKENS = 1000
MAX_TRIPS = 30_000
"""A walk is made again from its seed when the page opens, which must not take long."""

_Item = TypeVar("_Item")


class Trip(NamedTuple):
    """One roll of one token: a move for the dice, and one more for each card that is `drawn`.

    `card` is the Strategy Card that was played, or 0.
    """

    start: Token
    dice: Pair
    card: int
    moves: tuple[Move, ...]
    drawn: tuple[Card, ...] = ()

    @property
    def end(self) -> Token:
        return self.moves[-1].token

    @property
    def salaries(self) -> int:
        return sum(step.salaries for step in self.moves)


class Walk:
    """Tokens on a board. `BoardPlay` explains the options.

    The dice have a stream of chance to themselves, so walks with one seed have the same dice,
    whatever cards are played. Every card is drawn from a full deck, as the landing model assumes.

    >>> walk = Walk(1, tokens=3)
    >>> walk.roll(10)
    >>> walk.rolls, len(walk.trips), sum(walk.landings)
    (10, 30, 30)
    """

    def __init__(
        self,
        seed: int,
        rules: Rules | None = None,
        *,
        start: Target = 0,
        tokens: int = 1,
        afresh: bool = False,
        jail: str = "pay",
        draws: bool = True,
        strategy: Strategy | None = None,
    ) -> None:
        self.seed, self.rules = seed, as_rules(rules)
        self.board = self.rules.board
        if len(starts := self.board.find(start)) != 1:
            raise BadValueError(f"start must be one space, and {start!r} means {len(starts)}.")
        self.start = Token(starts[0])
        self.tokens = [self.start] * whole("tokens", tokens, 1, MAX_TOKENS)
        self.afresh, self.draws = flag("afresh", afresh), flag("draws", draws)
        self.jail = one_of("jail", jail, ("pay", "stay"))
        self.strategy = None if strategy is None else as_strategy("strategy", strategy)
        if strategy and not self.rules.strategy_deck:
            raise BadValueError("A strategy needs cards: give ml.Rules(strategy_deck=True).")
        if self.rules.extension or (self.rules.strategy_deck and tokens > 1):
            raise BadValueError("On this board, Strategy Cards are for one token, with no rival.")
        self._dice, self._decks, self._pack = (random.Random(f"{seed} {n}") for n in range(3))
        self._throws = [(red, blue) for red, blue, _ in throws(self.rules.dice)]
        self._first_moves: dict[tuple[Token, Pair, int], Trip] = {}
        self.trips: list[Trip] = []
        """Every roll so far, each token's in turn."""
        self.landings = [0] * len(self.board.names)
        """How many of them ended on each place."""
        self.waiting: Pair | None = None
        """Dice on the table, which wait for a choice of card."""
        self.hand: tuple[int, ...] = ()
        self._deal(starting_cards(self.rules))

    @property
    def rolls(self) -> int:
        """How many times each token has rolled."""
        return len(self.trips) // len(self.tokens)

    @property
    def rolls_left(self) -> int:
        return MAX_TRIPS // len(self.tokens) - self.rolls

    @property
    def latest(self) -> list[Trip]:
        """Each token's last roll."""
        return self.trips[-len(self.tokens) :]

    @property
    def crowds(self) -> list[int]:
        """How many tokens are on each place now."""
        places = Counter(token.position for token in self.tokens)
        return [places[place] for place in range(len(self.landings))]

    def do(self, action: int, value: int) -> None:
        """Take one action. A subclass may add its own, numbered from 10."""
        if action == ROLL:
            self.roll(value)
        elif action == THROW:
            self.throw()
        elif action == PLAY:
            self.play(value)
        else:
            raise BadValueError(f"There is no action {action}.")

    def roll(self, times: int = 1) -> None:
        """Roll every token, with any cards played by the strategy."""
        for _ in range(whole("The number of rolls", times, 0, self.rolls_left)):
            for number in range(len(self.tokens)):
                dice = self.waiting or self.next_dice()
                self._finish(number, dice, self.advice(dice) if self.hand else 0)

    def throw(self) -> None:
        """Roll once, but if a card could be played, leave the dice `waiting` for `play`."""
        if self.rolls_left and not self.waiting:
            self.waiting = self.next_dice()
            if len(self.stops) == 1:
                self.roll()

    @property
    def stops(self) -> dict[int, int]:
        """Each card that may go on the waiting dice, with 0 for none, and where it would stop."""
        if not self.waiting:
            return {}
        token = self.ready(self.tokens[0])
        cards = (0, *self.hand) if may_play(self.rules, token, roll_of(*self.waiting)) else (0,)
        return {card: self._first_move(token, self.waiting, card).moves[0].stop for card in cards}

    def play(self, card: int) -> None:
        """Finish the waiting roll with a Strategy Card, or with 0 for none."""
        if not self.waiting or card not in self.stops:
            raise BadValueError("That card cannot be played now.")
        self._finish(0, self.waiting, card)

    def next_dice(self) -> Pair:
        return _pick(self._dice, self._throws)

    def ready(self, token: Token) -> Token:
        """The token as it is when the dice are thrown."""
        token = self.start if self.afresh else token
        is_held = token.position == self.board.in_jail
        return released(self.rules, token) if is_held and self.jail == "pay" else token

    def advice(self, dice: Pair) -> int:
        """The card that the strategy plays on these dice, or 0."""
        token, roll = self.ready(self.tokens[0]), roll_of(*dice)
        if not (self.strategy and may_play(self.rules, token, roll)):
            return 0
        return ask(self.strategy, situation(self.rules, token, roll, self.hand)) or 0

    def landed(self, trip: Trip) -> None:
        """Called after each trip, for a subclass to keep a score."""

    def _finish(self, number: int, dice: Pair, card: int) -> None:
        trip = self._first_move(self.ready(self.tokens[number]), dice, card)
        while self.draws and (deck := trip.moves[-1].deck):
            drawn = _pick(self._decks, self.board.decks[deck])
            moves = (*trip.moves, move(self.rules, trip.end, drawn))
            trip = Trip(trip.start, dice, card, moves, (*trip.drawn, drawn))
        if card:
            place = self.hand.index(card)
            self.hand = self.hand[:place] + self.hand[place + 1 :]
        if self.rules.strategy_deck:
            self._deal(cards_drawn(self.rules, len(self.hand), trip.salaries))
        self.tokens[number] = end = trip.end
        self.waiting = None
        self.landings[end.position] += 1
        self.trips.append(trip)
        self.landed(trip)

    def _first_move(self, token: Token, dice: Pair, card: int) -> Trip:
        key = token, dice, card
        if key not in self._first_moves:
            roll = with_cards(roll_of(*dice), [card] if card else [])
            self._first_moves[key] = Trip(*key, (move(self.rules, token, roll),))
        return self._first_moves[key]

    def _deal(self, cards: int) -> None:
        dealt = (_pick(self._pack, self.rules.deck.pack) for _ in range(cards))
        self.hand = tuple(sorted((*self.hand, *dealt)))


def _pick(chance: random.Random, items: Sequence[_Item]) -> _Item:
    """Only `random()` is promised to give the same series in every version of Python."""
    return items[int(chance.random() * len(items))]
