"""The movement rule as arrays, so that numpy can move thousands of tokens with one look-up."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from monolab.board.loops import has_paying_loop
from monolab.movement import Move, Token, may_play, move
from monolab.odds.model.stepper import Stepper

_Item = TypeVar("_Item", bound=Hashable)


class Stop(NamedTuple):
    """A roll so far. If `deck` is set there is a card to draw, and otherwise the roll is over."""

    token: Token
    play: int = 0
    salaries: int = 0
    deck: str | None = None

    def after(self, step: Move) -> "Stop":
        return Stop(step.token, self.play, self.salaries + step.salaries, step.deck)


class _Numbering(list[_Item], Generic[_Item]):
    """A list that grows as new items are given numbers."""

    def __init__(self) -> None:
        self._numbers: dict[_Item, int] = {}

    def number(self, item: _Item) -> int:
        if item not in self._numbers:
            self._numbers[item] = len(self)
            self.append(item)
        return self._numbers[item]


class MoveArrays:
    """Every step that `move` can make, by number. Token 0 is the one on Go.

    A *throw* is a token and its natural roll, numbered `token * len(rolls) + roll`.

    - `roll_of[faces]`: the roll that each pair of faces makes.
    - `thrown[restored, play, throw]`: the stop that a throw leads to.
    - `drawn[stop, card]`: the stop that a card from the deck leads to.
    - `paid[stop, card]`: the salaries that the card earns, if cards can lead round and round past
      Go. Elsewhere it is None, and the stops count them.
    - Stops below `ends` finish the roll, and the rest wait for a card from `deck_of[stop]`.
    """

    def __init__(self, stepper: Stepper) -> None:
        self.stepper, self.rules = stepper, stepper.rules
        self.rolls = [roll for roll, _ in stepper.rolls]
        self.roll_of = np.repeat(np.arange(len(self.rolls)), [ways for _, ways in stepper.rolls])
        self.tokens: _Numbering[Token] = _Numbering()
        self._stops: _Numbering[Stop] = _Numbering()
        self._stops.number(Stop(Token()))
        decks, drawn, paid = self.rules.board.decks, {}, {}
        pays_for_ever = has_paying_loop(self.rules.board)
        thrown: list[list[list[list[int]]]] = []
        for number, stop in enumerate(self._stops):  # The list grows as new stops turn up.
            if stop.deck:
                steps = [move(self.rules, stop.token, card) for card in decks[stop.deck]]
                paid[number] = [step.salaries for step in steps]
                if pays_for_ever:
                    steps = [step._replace(salaries=0) for step in steps]
                drawn[number] = [self._stops.number(stop.after(step)) for step in steps]
            elif self.tokens.number(stop.token) == len(thrown):
                thrown.append(self._throws(stop.token))

        order = sorted(range(len(self._stops)), key=lambda n: bool(self._stops[n].deck))
        stops, renumbered = [self._stops[n] for n in order], np.argsort(order)
        self.ends = len(stops) - len(drawn)
        by_play = renumbered[np.concatenate(thrown)].transpose()
        self.thrown = np.ascontiguousarray(by_play)
        self.drawn = np.zeros((len(stops), max(map(len, decks.values()), default=0)), np.intp)
        for number, row in drawn.items():
            self.drawn[renumbered[number], : len(row)] = renumbered[row]
        self.paid = np.zeros_like(self.drawn) if pays_for_ever else None
        if self.paid is not None:
            for number, row in paid.items():
                self.paid[renumbered[number], : len(row)] = row
        self.deck_of = np.array(
            [list(decks).index(s.deck) if s.deck else -1 for s in stops], np.intp
        )
        self.deck_size = np.array([len(decks[s.deck]) if s.deck else 0 for s in stops], float)

        ends = stops[: self.ends]
        self.first_throw = np.array(
            [self.tokens.number(s.token) * len(self.rolls) for s in ends], np.intp
        )
        self.place = np.array([stop.token.position for stop in ends], np.intp)
        self.ends_turn = np.array([not stop.token.doubles for stop in ends])
        self.play = np.array([stop.play for stop in ends], np.intp)
        self.salaries = np.array([stop.salaries for stop in ends], np.intp)

    def _throws(self, token: Token) -> list[list[list[int]]]:
        """A token's stops: by roll, by play, and by whether the card is restored."""
        model = self.stepper.model
        ready, rows = model.ready(token), []
        for roll in self.rolls:
            row = []
            for play, card in enumerate(model.deck.plays if model.strategy else (0,)):
                allowed = card if may_play(self.rules, ready, roll) else 0
                stops = [
                    self._stops.number(Stop(ready, play).after(move(self.rules, ready, changed)))
                    for changed, _ in self.stepper.changed_rolls(token, roll, allowed)
                ]
                row.append([stops[0], stops[-1]])
            rows.append(row)
        return rows


tables_for = lru_cache(maxsize=4)(MoveArrays)
