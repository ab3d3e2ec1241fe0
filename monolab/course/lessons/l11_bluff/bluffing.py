"""Lesson 11's opponent, who threatens to cancel a card whether he can or not."""

import math
import random
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import ipywidgets

from monolab._display import counted, html_table, signed
from monolab.course.activities.activity import Activity
from monolab.course.activities.dice_views import RED
from monolab.course.lesson import Lesson
from monolab.drawing.primitives import palette
from monolab.rules import STRATEGY_CARDS
from monolab.widgets.base import classed
from monolab.widgets.lesson.cards import note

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
    return ["Ben", "Threatens", "Stays quiet", "Total"], rows


def _card_html(card: int | None) -> str:
    colour = "#6b7280" if card is None else palette.BLUE if card > 0 else RED
    return (
        '<span style="display:inline-block;width:40px;line-height:56px;margin-right:4px;'
        f'text-align:center;border-radius:6px;font-size:20px;color:#fff;background:{colour}">'
        f"{'?' if card is None else signed(card)}</span>"
    )


@dataclass
class Threats:
    """Ben's hand, the quiet deals just before it, and the score of the deals turned over."""

    hand: list[int]
    lull: int
    hidden: bool = True
    real: int = 0
    bluffs: int = 0
    quiet: int = 0
    right: int = 0


class CallTheBluff(Activity[Threats]):
    """Ben threatens, the student decides whether to believe him, and the cards are turned over."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.view = ipywidgets.HTML()
        self.call = self.action("He is bluffing", lambda: self._turn_over(False))
        self.believe = self.action("He has it", lambda: self._turn_over(True))
        self.again = self.action("Next threat", self._next, button_style="primary")
        self.fill(classed("ml-row", [self.call, self.believe, self.again]), self.view)
        self.keep_in(lesson, "threats")

    def _deal_to_a_threat(self) -> tuple[list[int], int]:
        """The next hand with which Ben threatens, and the number of deals before it."""
        lull = 0
        while not (dealt := deal(self.dice)).threatens:
            lull += 1
        return dealt.hand, lull

    def blank(self) -> Threats:
        hand, lull = self._deal_to_a_threat()
        return Threats(hand, lull, quiet=lull)

    def _next(self) -> None:
        threats = self.state
        if not threats.hidden:
            threats.hand, threats.lull = self._deal_to_a_threat()
            threats.quiet += threats.lull
            threats.hidden = True
            self.pass_focus(self.call)

    def _turn_over(self, believed: bool) -> None:
        threats = self.state
        if threats.hidden:
            real = COUNTER in threats.hand
            threats.real += real
            threats.bluffs += not real
            threats.right += believed == real
            threats.hidden = False
            self.pass_focus(self.again)

    def show(self) -> None:
        threats = self.state
        self.call.disabled = self.believe.disabled = not threats.hidden
        self.again.disabled = bool(threats.hidden)
        cards = "".join(_card_html(None if threats.hidden else card) for card in threats.hand)
        deals = {(True, True): threats.real, (False, True): threats.bluffs}
        table = html_table(*two_way(Counter(deals | {(False, False): threats.quiet})))
        self.view.value = f"<p>{cards} Ben's hand</p>{note(self._story())}{table}"

    def _story(self) -> str:
        threats = self.state
        if threats.hidden:
            lull = f"He stays quiet for {counted(threats.lull, 'deal')}. Then"
            return (
                f"{lull if threats.lull else 'A new deal.'} Ben says: “Play your {signed(MINE)}, "
                "and I shall cancel it.”"
            )
        return (
            f"<b>{'He had it' if COUNTER in threats.hand else 'It was a bluff'}.</b> You have been "
            f"right {counted(threats.right, 'time')} out of {threats.real + threats.bluffs:,}."
        )

    def static_html(self) -> str:
        return f"<p><b>Is he bluffing?</b></p>{self.view.value}"
