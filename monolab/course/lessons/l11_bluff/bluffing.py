"""Lesson 11's opponent, who threatens to cancel a card whether he can or not."""

import math
import random
from collections import Counter
from fractions import Fraction
from typing import Any, NamedTuple

import ipywidgets

from monolab._display import counted, html_table, signed
from monolab.course.activities.dice import new_dice
from monolab.course.activities.dice_views import RED
from monolab.course.views import Callout, note
from monolab.drawing.primitives import palette
from monolab.rules import STRATEGY_CARDS
from monolab.widgets.base import classed

MINE, COUNTER = 2, -2
UNSEEN = [card for card, count in STRATEGY_CARDS.items() for _ in range(count - (card == MINE))]
COUNTERS = UNSEEN.count(COUNTER)
HAND = 2
BLUFFS = Fraction(1, 2)


def holds(cards: int = HAND, counters: int = COUNTERS, unseen: int = len(UNSEEN)) -> Fraction:
    """The chance that a hand drawn from the unseen cards has at least one counter.

    >>> holds(1)
    Fraction(6, 47)
    """
    return 1 - Fraction(math.comb(unseen - counters, cards), math.comb(unseen, cards))


def true_threat(bluffs: Any = BLUFFS, before: Any = None) -> Any:
    """The chance that a threat is real, if he always threatens when he holds a counter."""
    before = holds() if before is None else before
    return before / (before + (1 - before) * bluffs)


class Deal(NamedTuple):
    hand: list[int]
    threatens: bool

    @property
    def real(self) -> bool:
        return COUNTER in self.hand


def deal(dice: random.Random, bluffs: Fraction | float = BLUFFS) -> Deal:
    hand = dice.sample(UNSEEN, HAND)
    return Deal(hand, COUNTER in hand or dice.random() < bluffs)


def two_way(deals: Counter[tuple[bool, bool]]) -> tuple[list[str], list[list[str]]]:
    """The head and rows of a table: whether he held a counter, by whether he threatened."""
    names = {(True,): f"Holds a {signed(COUNTER)}", (False,): "Does not", (True, False): "Total"}
    rows = []
    for kinds, name in names.items():
        counts = [sum(deals[real, said] for real in kinds) for said in (True, False)]
        rows.append([name, *(f"{n:,}" for n in (*counts, sum(counts)))])
    return ["", "Threatens", "Stays quiet", "Total"], rows


def _card_html(card: int | None) -> str:
    colour = "#8a8f98" if card is None else palette.BLUE if card > 0 else RED
    return (
        '<span style="display:inline-block;width:40px;line-height:56px;margin-right:4px;'
        f'text-align:center;border-radius:6px;font-size:20px;color:#fff;background:{colour}">'
        f"{'?' if card is None else signed(card)}</span>"
    )


class CallTheBluff(Callout):
    """Ben threatens, the student decides whether to believe him, and the cards are turned over."""

    def __init__(self) -> None:
        super().__init__(palette.GREEN)
        self.dice, self.view = new_dice(), ipywidgets.HTML()
        self.deals: Counter[tuple[bool, bool]] = Counter()
        self.guesses: list[bool] = []
        self.call = self.button("He is bluffing", lambda: self._turn_over(False))
        self.believe = self.button("He has it", lambda: self._turn_over(True))
        self.again = self.button("Next threat", self._next, button_style="primary")
        self.fill(classed("ml-row", [self.call, self.believe, self.again]), self.view)
        self.hidden = False
        self._next()

    def _next(self) -> None:
        if self.hidden:
            return
        quiet = 0
        while not (dealt := deal(self.dice)).threatens:
            self.deals[dealt.real, False] += 1
            quiet += 1
        self.dealt, self.hidden = dealt, True
        after = f"He stays quiet for {counted(quiet, 'deal')}. Then" if quiet else "A new deal."
        self._draw(f"{after} Ben says: “Play your {signed(MINE)}, and I shall cancel it.”")

    def _turn_over(self, believed: bool) -> None:
        if not self.hidden:
            return
        self.hidden = False
        self.deals[self.dealt.real, True] += 1
        self.guesses.append(believed == self.dealt.real)
        self._draw(
            f"<b>{'He had it' if self.dealt.real else 'It was a bluff'}.</b> You have been right "
            f"{counted(sum(self.guesses), 'time')} out of {len(self.guesses):,}."
        )

    def _draw(self, line: str) -> None:
        self.call.disabled = self.believe.disabled = not self.hidden
        self.again.disabled = self.hidden
        cards = "".join(_card_html(None if self.hidden else card) for card in self.dealt.hand)
        table = html_table(*two_way(self.deals))
        self.view.value = f"<p>{cards} Ben's hand</p>{note(line)}{table}"

    def still(self) -> str:
        return f"<p><b>Is he bluffing?</b></p>{self.view.value}"
