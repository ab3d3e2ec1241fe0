"""One token that walks under a landing model's assumptions, a roll at a time, and keeps a tally."""

import copy
import random
from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple, TypeVar

from monolab._checks import shown, whole
from monolab._display import counted, signed
from monolab._seeds import as_seed
from monolab.board.cards import card_text, deck_title
from monolab.dice import faces
from monolab.errors import IllegalActionError
from monolab.movement import Move, Roll, Token, may_play, move, roll_of, with_cards
from monolab.odds.landing import LandingOdds
from monolab.odds.model.options import Hand
from monolab.odds.model.play_table import Plan, counts_down

MAX_ROLLS = 10**6

_Item = TypeVar("_Item")


class Throw(NamedTuple):
    """Dice on the table, waiting for a choice of card. The card 0 stands for playing none.

    `stops` has every card that may be played, and where it would stop the token. `advice` is the
    one that the model's strategy plays.
    """

    dice: tuple[int, int]
    stops: dict[int, int]
    advice: int


class OneToken:
    """Rolls as the model behind `odds` assumes, so its tally approaches those odds.

    If they are for the first rolls of a game, a new game starts after that many.

    >>> from monolab import landing_odds
    >>> walker = OneToken(landing_odds(), seed=1)
    >>> walker.throw().dice
    (1, 6)
    >>> walker.play(0)
    >>> walker.after(999).rolls
    1000
    """

    def __init__(self, odds: LandingOdds, seed: int | None = None) -> None:
        self._model, self._stepper = odds.model, odds.solution.stepper
        self._random = random.Random(as_seed(seed))
        self._supply = None if self._model.supply is None else float(self._model.supply)
        self._new_game()
        self.tally = [0] * len(odds)
        self.waiting: Throw | None = None
        self.dice: tuple[int, int] | None = None
        """The latest throw, if it was made with `throw`."""
        self.story: list[str] = []
        """That roll, in sentences."""
        self.departures = 0
        """How many rolls were played differently from the strategy."""

    def _new_game(self) -> None:
        self.token = Token()
        self.hand: Hand = self._pick(self._stepper.starting_hands().items())
        self.rolls_left = self._model.first_rolls
        """The rolls that this game has left, if it has an end."""

    def _count(self) -> None:
        self.tally[self.token.position] += 1
        if self.rolls_left:
            self.rolls_left -= 1

    def _advice(self, roll: Roll, hand: Hand) -> int:
        strategy = self._model.strategy
        if isinstance(strategy, Plan) and self.rolls_left:
            return strategy.card(self._model.ready(self.token), roll, hand, self.rolls_left)
        return self._stepper.play(self.token, roll, hand)

    @property
    def rolls(self) -> int:
        return sum(self.tally)

    def throw(self) -> Throw:
        """Throw the dice. The token moves when `play` is called."""
        if self.waiting:
            raise IllegalActionError("The dice are already thrown. Play a card, or none.")
        self.story = []
        if self.rolls_left == 0:
            self._new_game()
            self.story.append(f"A new game starts on {self._model.rules.board.names[0]}.")
        rules, ready = self._model.rules, self._model.ready(self.token)
        first, second = (
            shows[int(self._random.random() * len(shows))] for shows in map(faces, rules.dice)
        )
        roll, hand = roll_of(first, second), self._held()
        cards = dict.fromkeys((0, *hand) if may_play(rules, ready, roll) else (0,))
        stops = {c: move(rules, ready, with_cards(roll, [c] if c else [])).stop for c in cards}
        if ready != self.token:
            self.story.append("You pay to leave jail.")
        self.story.append(f"You roll {roll.total}{', with doubles' if roll.doubles else ''}.")
        self.hand, self.dice = hand, (first, second)
        self.waiting = Throw(self.dice, stops, self._advice(roll, hand))
        return self.waiting

    def play(self, card: int) -> None:
        """Finish the roll with a Strategy Card, or with 0 for none."""
        if self.waiting is None or card not in self.waiting.stops:
            raise IllegalActionError(f"The card {shown(card)} cannot be played now.")
        rules, natural = self._model.rules, roll_of(*self.waiting.dice)
        roll = self._pick(self._stepper.changed_rolls(self.token, natural, card))
        if card:
            restored = ", but an opponent undoes it" if roll != with_cards(natural, [card]) else ""
            self.story.append(f"You play {signed(card)}{restored}.")
        step = move(rules, self._model.ready(self.token), roll)
        salaries = step.salaries
        self.story.append(self._told(step))
        while step.deck:
            drawn = self._pick((each, 1) for each in rules.board.decks[step.deck])
            self.story.append(f"{deck_title(step.deck)}: “{card_text(rules.board, drawn)}”")
            step = move(rules, step.token, drawn)
            salaries += step.salaries
            if step.steps:
                self.story.append(self._told(step))
        kept = len(self.hand) - bool(card)
        self.hand = self._pick(self._stepper.hands_after(self.hand, card, salaries).items())
        if (new := len(self.hand) - kept) > 0:
            earned = "a Strategy Card" if new == 1 else counted(new, "Strategy Card")
            self.story.append(f"{rules.board.names[0]} earns you {earned}.")
        self.departures += card != self.waiting.advice
        self.token, self.waiting = step.token, None
        self._count()

    def after(self, rolls: int) -> "OneToken":
        """A copy of this walker that has made more rolls, played by the strategy."""
        rolls = whole("rolls", rolls, 1, MAX_ROLLS)
        walker = copy.copy(self)
        walker._random, walker.tally, walker.story = copy.copy(self._random), [*self.tally], []
        if walker.waiting:
            walker.play(walker.waiting.advice)
            rolls -= 1
        if counts_down(self._model):
            for _ in range(rolls):
                walker.play(walker.throw().advice)
        else:
            walker._run(rolls)
        walker.dice, walker.story = None, []
        return walker

    def _run(self, rolls: int) -> None:
        stepper, chance, is_earned = self._stepper, self._random.random, self._model.earned
        tables: dict[tuple[Token, Hand], tuple[list[tuple[int, int, Token]], list[int]]] = {}
        for _ in range(rolls):
            if self.rolls_left == 0:
                self._new_game()
            hand = self._held()
            key = self.token, stepper.seen(hand) if is_earned else hand
            if key not in tables:
                moves = stepper.moves(*key)
                weights = (weight for ends in moves.values() for weight in ends.values())
                ways = [(*how, end) for how, ends in moves.items() for end in ends]
                tables[key] = ways, list(accumulate(weights))
            ways, totals = tables[key]
            card, salaries, self.token = ways[bisect(totals, chance() * totals[-1])]
            if self.hand or salaries:
                self.hand = self._pick(stepper.hands_after(hand, card, salaries).items())
            self._count()

    def _held(self) -> Hand:
        """The hand for the next roll."""
        if self._supply is None:
            return self.hand
        return self._model.deck.full_hand if self._random.random() < self._supply else ()

    def _pick(self, weighted: Iterable[tuple[_Item, int]]) -> _Item:
        items, weights = zip(*weighted, strict=True)
        return self._random.choices(items, weights)[0] if items[1:] else items[0]

    def _told(self, step: Move) -> str:
        board = self._model.rules.board
        if step.jailed == "doubles":
            return "Three doubles in a row send you to jail."
        if step.stop == board.in_jail:
            return "You stay in jail."
        freed = {None: "You", "doubles": "You are free, and", "fine": "You pay the fine and"}
        jailed = ", which sends you to jail" if step.jailed else ""
        return f"{freed[step.left_jail]} land on {board.names[step.stop]}{jailed}."
