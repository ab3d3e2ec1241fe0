"""Lesson 10's small game: a die sends a bill on each roll, and a card cancels one bill."""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

import ipywidgets

from monolab._display import Markup, counted, escape
from monolab.classwork.wording import dollars
from monolab.course.activities.activity import Activity
from monolab.course.activities.batches import batches
from monolab.course.activities.dice import new_dice
from monolab.course.activities.dice_views import BLUE, die_html
from monolab.course.lesson import Lesson
from monolab.drawing.charts.plots import bar_chart
from monolab.widgets.base import classed
from monolab.widgets.lesson.cards import note
from monolab.widgets.lesson.slow import Job

SMALL, LARGE = 120, 360
BILLS = {1: 0, 2: 0, 3: 0, 4: SMALL, 5: SMALL, 6: LARGE}
ROLLS = 5
_KEY = "games"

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


def simulated(games: int, yours: dict[str, float]) -> Job:
    """What each plan saves on average in more and more games, beside the student's own."""
    dice, saved, done = new_dice(), dict.fromkeys(PLANS, 0), 0
    for batch, progress in batches(games, 2_000):
        played = [[BILLS[face] for face in new_game(dice)] for _ in range(batch)]
        for name, plan in PLANS.items():
            saved[name] += sum(saving(plan, bills) for bills in played)
        done += batch
        means = {name: total / done for name, total in saved.items()} | yours
        chart = bar_chart(
            means,
            means.values(),
            title=f"Four plans, in {counted(done, 'simulated game')}",
            x_label="Plan",
            y_label="Average saved, in dollars",
            horizontal=True,
        )
        yield progress, chart


def own_saving(lesson: Lesson) -> dict[str, float]:
    """The student's average under a label, or nothing if they have finished no game."""
    try:
        games = Games(**json.loads(lesson.work.latest("state", _KEY) or ""))
        return {f"You, in {counted(games.finished, 'game')}": games.saved / games.finished}
    except (TypeError, ValueError, ZeroDivisionError):
        return {}


@dataclass
class Games:
    """The dice of the game on show and how many are rolled, and the score of the finished games."""

    faces: list[int]
    rolled: int = 1
    over: bool = False
    finished: int = 0
    saved: int = 0

    @property
    def bill(self) -> int:
        return BILLS[self.faces[self.rolled - 1]]


class SpendOrKeep(Activity[Games]):
    """The student plays game after game, and sees what their card saves on average."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.view = ipywidgets.HTML()
        self.keep = self.action("Keep it and roll", self._roll)
        self.play = self.action("Play the card", self._play)
        self.again = self.action("New game", self._start, button_style="primary")
        self.fill(classed("ml-row", [self.keep, self.play, self.again]), self.view)
        self.keep_in(lesson, _KEY)

    def blank(self) -> Games:
        return Games(new_game(self.dice))

    def _start(self) -> None:
        if self.state.over:
            self.state = replace(self.state, faces=new_game(self.dice), rolled=1, over=False)
            self.pass_focus(self.keep)

    def _roll(self) -> None:
        if not self.state.over:
            self.state.rolled += 1
            if self.state.rolled == ROLLS:
                self._play()

    def _play(self) -> None:
        if not self.state.over:
            self.state.over = True
            self.state.finished += 1
            self.state.saved += self.state.bill
            self.pass_focus(self.again)

    def show(self) -> None:
        over = self.state.over
        self.keep.disabled, self.play.disabled = over, over or not self.state.bill
        self.again.disabled = not over
        rolls = "".join(map(self._roll_html, range(1, ROLLS + 1)))
        self.view.value = (
            f'<div style="display:flex;margin-top:6px">{rolls}</div>{note(self._story())}'
        )

    def _story(self) -> str:
        games = self.state
        bill = f"<b>{escape(dollars(games.bill))}</b>"
        if not games.over:
            line = f"A bill for {bill}." if games.bill else "No bill."
            line += f" You hold the card, with {counted(ROLLS - games.rolled, 'roll')} to come."
        elif games.rolled < ROLLS:
            line = f"Your card saved {bill}. The grey dice show what came next."
        else:
            line = f"Last roll: your card saved {bill}." if games.bill else "Your card went unused."
        if games.finished:
            mean = escape(dollars(games.saved / games.finished))
            line += f"<br>Average saved in {counted(games.finished, 'game')}: <b>{mean}</b>"
        return line

    def _roll_html(self, number: int) -> Markup:
        games = self.state
        face = games.faces[number - 1]
        if number > games.rolled and not games.over:
            die, bill = _UNROLLED, "?"
        else:
            die = die_html(face, BLUE if number <= games.rolled else "#6b7280")
            bill = escape(dollars(BILLS[face]))
        if games.over and number == games.rolled and games.bill:
            bill = f"<b><s>{bill}</s></b>"
        return Markup(f'<div style="width:60px;text-align:center">{die}<br>{bill}</div>')

    def static_html(self) -> str:
        return f"<p><b>Keep the card, or play it?</b></p>{self.view.value}"
