"""Lesson 8's rolls with a Strategy Card, and the board when every roll gets a random one."""

from collections import Counter, defaultdict
from functools import cache
from typing import Any

import ipywidgets

from monolab._display import counted, signed
from monolab.course.activities.dice import RULES, Pair, throws
from monolab.course.activities.dice_views import Experiment, bars_html, pair_html
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives.picture import Picture
from monolab.markov import Chain
from monolab.movement import Roll, with_cards
from monolab.odds.landing import landing_odds
from monolab.odds.model.options import CARD_CHANCES
from monolab.odds.one_roll import roll_distribution
from monolab.rules import STRATEGY_CARDS
from monolab.strategy import Situation, Strategy, aim_for

WANTED = 7
PLAIN, RANDOM = roll_distribution(), roll_distribution("random")
AIM = aim_for(WANTED)
CHOSEN = roll_distribution(strategy=AIM)
TOTALS = list(RANDOM)

_RANDOM, _CHOSEN = "A random card", f"Choose, to get {WANTED}"


@cache
def random_card_shares() -> tuple[Any, ...]:
    """Each place's exact long-run share, if a random card is played on every roll."""

    def always(card: int) -> Strategy:
        return lambda situation: card

    rows: defaultdict[Any, Counter[Any]] = defaultdict(Counter)
    for card, weight in CARD_CHANCES.items():
        chain = landing_odds(strategy=always(card)).chain
        for state in chain.states:
            for after, chance in chain[state].items():
                rows[state][after] += weight * chance
    shares: Any = Chain(rows).stationary()
    return tuple(
        sum(shares[state] for state in shares if state.position == place)
        for place in range(len(RULES.board.names))
    )


class CardRolls(Experiment):
    """Rolls with a fixed, a random or a chosen card, and a tally of their totals."""

    def __init__(self) -> None:
        self.way = ipywidgets.ToggleButtons(
            options=[
                ("No card", 0),
                *((signed(card), card) for card in STRATEGY_CARDS),
                (_RANDOM, _RANDOM),
                (_CHOSEN, _CHOSEN),
            ]
        )
        super().__init__({"Roll": 1, "Roll 100 times": 100, "Roll 1,000 times": 1000})
        self.way.observe(self.guard(lambda _: self._clear()), "value")
        self.fill(self.way, *self.children[2:])

    def clear(self) -> None:
        self.totals = dict.fromkeys(TOTALS, 0)
        self._last, self._lit = "Pick a way to play, then roll.", -1

    def _card(self, pair: Pair) -> int:
        if self.way.value == _RANDOM:
            return self.dice.choices([*STRATEGY_CARDS], [*STRATEGY_CARDS.values()])[0]
        if self.way.value == _CHOSEN:
            return AIM(Situation(0, sum(pair), False, tuple(sorted(STRATEGY_CARDS)))) or 0
        return int(self.way.value)

    def run(self, times: int) -> None:
        for pair in throws(self.dice, times):
            card = self._card(pair)
            self._lit = with_cards(Roll(sum(pair), False), [card]).total
            self.totals[self._lit] += 1
        self._last = (
            f"{pair_html(pair)} Roll {sum(self.totals.values()):,}: {sum(pair)}, with "
            f"{signed(card) if card else 'no card'}, makes <b>{self._lit}</b>"
        )

    def draw(self) -> str:
        bars = bars_html(self.totals, lit=self._lit, width=44)
        return f'<p style="line-height:44px">{self._last}</p>{bars}'

    def picture(self) -> Picture:
        rolls = throws(self.dice, 100)
        seen = Counter(with_cards(Roll(sum(pair), False), [2]).total for pair in rolls)
        return bar_chart(
            TOTALS,
            [seen[total] for total in TOTALS],
            title=f"One student's {counted(len(rolls), 'roll')}, each with a +2 card",
            x_label="Total",
            size=(7.2, 2.8),
        )
