"""Lesson 10's small game: a die sends a bill on each roll, and a card cancels one bill."""

import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

import ipywidgets

from monolab._display import Markup, counted, escape
from monolab.course.activities.dice import new_dice
from monolab.course.activities.dice_views import BLUE, die_html
from monolab.course.views import Callout, note
from monolab.course.wording import dollars
from monolab.drawing.primitives import palette
from monolab.widgets.base import classed

SMALL, LARGE = 120, 360
BILLS = {1: 0, 2: 0, 3: 0, 4: SMALL, 5: SMALL, 6: LARGE}
ROLLS = 5

_UNROLLED = (
    '<span style="display:inline-block;vertical-align:middle;width:40px;height:40px;margin:1px;'
    'border-radius:7px;background:#8883"></span>'
)

Plan = Callable[[int, int], bool]
"""Whether to play the card, given the bill and the number of rolls after this one."""

PLANS: dict[str, Plan] = {
    "Play on the first bill": lambda bill, left: bill > 0,
    "Wait for a six": lambda bill, left: bill == LARGE,
    "Wait for the last roll": lambda bill, left: not left,
    "A six, or the last roll": lambda bill, left: bill == LARGE or not left,
}


@cache
def best_saving(rolls: int, cards: int = 1) -> Fraction:
    """What these cards save on average, with best play."""
    if not rolls or not cards:
        return Fraction(0)
    kept, spent = best_saving(rolls - 1, cards), best_saving(rolls - 1, cards - 1)
    return Fraction(sum(max(bill + spent, kept) for bill in BILLS.values()), len(BILLS))


def mean_saving(plan: Plan, rolls: int) -> Fraction:
    """What one card saves on average under a plan."""
    later = mean_saving(plan, rolls - 1) if rolls > 1 else Fraction(0)
    savings = (bill if plan(bill, rolls - 1) else later for bill in BILLS.values())
    return Fraction(sum(savings), len(BILLS))


def saving(plan: Plan, bills: Sequence[int]) -> int:
    """What a plan saves in one game."""
    return next((bill for n, bill in enumerate(bills, 1) if plan(bill, len(bills) - n)), 0)


def new_game(dice: random.Random) -> list[int]:
    return dice.choices([*BILLS], k=ROLLS)


class SpendOrKeep(Callout):
    """The student plays game after game, and sees what their card saves on average."""

    def __init__(self) -> None:
        super().__init__(palette.GREEN)
        self.dice, self.view = new_dice(), ipywidgets.HTML()
        self.savings: list[int] = []
        self.keep = self.button("Keep it and roll", self._roll)
        self.play = self.button("Play the card", self._play)
        self.again = self.button("New game", self._start, button_style="primary")
        self.fill(classed("ml-row", [self.keep, self.play, self.again]), self.view)
        self._start()

    @property
    def bill(self) -> int:
        return BILLS[self.faces[self.rolled - 1]]

    def _start(self) -> None:
        self.faces, self.rolled, self.over = new_game(self.dice), 0, False
        self._roll()

    def _roll(self) -> None:
        if not self.over:
            self.rolled += 1
            if self.rolled == ROLLS:
                self._play()
            self._draw()

    def _play(self) -> None:
        if not self.over:
            self.over = True
            self.savings.append(self.bill)
            self._draw()

    def _draw(self) -> None:
        self.keep.disabled, self.play.disabled = self.over, self.over or not self.bill
        self.again.disabled = not self.over
        self.view.value = self._table()

    def _table(self) -> str:
        rolls = "".join(map(self._roll_html, range(1, ROLLS + 1)))
        bill = f"<b>{escape(dollars(self.bill))}</b>"
        if not self.over:
            line = f"A bill for {bill}." if self.bill else "No bill."
            line += f" You hold the card, with {counted(ROLLS - self.rolled, 'roll')} to come."
        elif self.rolled < ROLLS:
            line = f"Your card saved {bill}. The grey dice show what came next."
        else:
            line = f"Last roll: your card saved {bill}." if self.bill else "Your card went unused."
        if self.savings:
            mean = escape(dollars(sum(self.savings) / len(self.savings)))
            line += f"<br>Average saved in {counted(len(self.savings), 'game')}: <b>{mean}</b>"
        return f'<div style="display:flex;margin-top:6px">{rolls}</div>{note(line)}'

    def _roll_html(self, number: int) -> Markup:
        face = self.faces[number - 1]
        if number > self.rolled and not self.over:
            die, bill = _UNROLLED, "?"
        else:
            die = die_html(face, BLUE if number <= self.rolled else "#8a8f98")
            bill = escape(dollars(BILLS[face]))
        if self.over and number == self.rolled and self.bill:
            bill = f"<b><s>{bill}</s></b>"
        return Markup(f'<div style="width:60px;text-align:center">{die}<br>{bill}</div>')

    def still(self) -> str:
        return f"<p><b>Keep the card, or play it?</b></p>{self._table()}"
