"""Lesson 8's rolls with a Strategy Card, and the board when every roll gets a random one."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Any

import ipywidgets

import monolab as ml
from monolab._display import signed
from monolab.course.activities.activity import Experiment
from monolab.course.activities.dice import RULES, Pair, throws
from monolab.course.activities.dice import TOTALS as NATURAL
from monolab.course.activities.dice_views import bars_html, latest_html, pair_html
from monolab.movement import Roll, with_cards
from monolab.rules import STRATEGY_CARDS
from monolab.strategy import Situation, Strategy, aim_for

WANTED = 7
AIM = aim_for(WANTED)
CHANCES = {card: Fraction(n, sum(STRATEGY_CARDS.values())) for card, n in STRATEGY_CARDS.items()}
TOTALS = sorted({total + card for total in NATURAL for card in STRATEGY_CARDS})

_RANDOM, _CHOSEN = "A random card", f"Choose, to get {WANTED}"
_FIXED = {"No card": 0} | {signed(card): card for card in STRATEGY_CARDS}
WAYS = [*_FIXED, _RANDOM, _CHOSEN]


@cache
def random_card_shares() -> tuple[Any, ...]:
    """Each place's exact long-run share, if a random card is played on every roll."""

    def always(card: int) -> Strategy:
        return lambda situation: card

    rows: defaultdict[Any, Counter[Any]] = defaultdict(Counter)
    for card, weight in CHANCES.items():
        chain = ml.landing_odds(strategy=always(card), supply=1).chain
        for state in chain.states:
            for after, chance in chain[state].items():
                rows[state][after] += weight * chance
    shares: Any = ml.Chain(rows).stationary()
    return tuple(
        sum(shares[state] for state in shares if state.position == place)
        for place in range(len(RULES.board.names))
    )


@dataclass
class Tallies:
    """A tally of the totals for each of the `WAYS`, the one on show, and its latest roll."""

    counts: list[list[int]]
    way: int = 0
    dice: list[int] = field(default_factory=list)
    card: int = 0


class CardRolls(Experiment[Tallies]):
    """Rolls with a fixed, a random or a chosen card, and a tally of their totals."""

    repeats = (("Roll", 1), ("Roll 100 times", 100), ("Roll 1,000 times", 1000))
    example = 100

    def arranged(self, buttons: ipywidgets.Widget) -> list[ipywidgets.Widget]:
        self.way = ipywidgets.ToggleButtons(options=WAYS)
        self.follow(self.way, self._switch)
        return [self.way, buttons, self.view]

    def blank(self) -> Tallies:
        return Tallies([[0] * len(TOTALS) for _ in WAYS])

    def _switch(self) -> None:
        self.state = Tallies(self.state.counts, self.way.index)

    def start_again(self) -> None:
        self.state.counts[self.state.way] = [0] * len(TOTALS)
        self.state.dice = []

    def _card(self, way: str, pair: Pair) -> int:
        if way == _RANDOM:
            return self.dice.choices([*STRATEGY_CARDS], [*STRATEGY_CARDS.values()])[0]
        if way == _CHOSEN:
            return AIM(Situation(0, sum(pair), False, tuple(sorted(STRATEGY_CARDS)))) or 0
        return _FIXED[way]

    def run(self, state: Tallies, times: int) -> None:
        for pair in throws(self.dice, times):
            state.dice, state.card = [*pair], self._card(WAYS[state.way], pair)
            state.counts[state.way][TOTALS.index(_total(state))] += 1

    def show(self) -> None:
        self.way.value = WAYS[self.state.way]
        super().show()

    def draw(self, state: Tallies) -> str:
        counts = dict(zip(TOTALS, state.counts[state.way], strict=True))
        line, total = "Pick a way to play, then roll.", None
        if state.dice:
            total, card = _total(state), signed(state.card) if state.card else "no card"
            line = (
                f"{pair_html(state.dice)} Roll {sum(counts.values()):,}: {sum(state.dice)}, with "
                f"{card}, makes <b>{total}</b>"
            )
        return latest_html(line) + bars_html("Rolls with each total", counts, lit=total, width=44)


def _total(state: Tallies) -> int:
    return with_cards(Roll(sum(state.dice), False), [state.card]).total
