"""Counting sevens: the student's own rolls on the board, and many simulated students'."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

import ipywidgets

from monolab._display import counted
from monolab.classwork.work.answers import rolls_of
from monolab.course.activities.batches import batches
from monolab.course.activities.board_play import BoardPlay, saved_walk
from monolab.course.activities.dice import TOTALS, binomial, chance, new_dice, throws, total_of
from monolab.course.activities.dice_views import bars_html
from monolab.course.activities.walk import Walk
from monolab.course.lesson import Lesson
from monolab.course.lessons.l02_fair_dice.fair_dice import EACH_STUDENT
from monolab.drawing.charts.plots import bar_chart, line_chart
from monolab.drawing.primitives import palette
from monolab.widgets.lesson.cards import Callout
from monolab.widgets.lesson.slow import Job
from monolab.widgets.live_board import Scene
from monolab.widgets.store import keep

SEVEN = chance(total_of(7))
MANY = 12
"""Counts of sevens from this up share one bar."""
COUNTS = [*map(str, range(MANY)), f"{MANY}+"]
LONG_RUN = 10_000

_NONE_YET = "<p>Your own count will show here. Go back to <b>Play</b>, and roll.</p>"
_KEY = "sevens on the board"


def at_least(sevens: int, rolls: int) -> Fraction:
    return 1 - sum((binomial(rolls, n, SEVEN) for n in range(sevens)), Fraction(0))


CHANCES = [*(binomial(EACH_STUDENT, n, SEVEN) for n in range(MANY)), at_least(MANY, EACH_STUDENT)]
"""Of each of the `COUNTS`."""


class Sample(Walk):
    """A walk that ends after as many rolls as each student makes."""

    @property
    def rolls_left(self) -> int:
        return EACH_STUDENT - self.rolls

    @property
    def totals(self) -> list[int]:
        return [sum(trip.dice) for trip in self.trips]


class CountSevens(BoardPlay):
    """A token to roll round the board, with a tally of its totals."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, _KEY, rolls=[1, 12])

    def new_walk(self, seed: int) -> Sample:
        return Sample(seed)

    def scene(self) -> Scene:
        counts, rolls = Counter(self.walk.totals), self.walk.rolls
        bars = bars_html("Rolls with each total", {t: counts[t] for t in TOTALS}, 56, 7, width=30)
        left = f"{self.walk.rolls_left} to go." if self.walk.rolls_left else "That is all of them."
        line = f"<b>{counted(counts[7], 'seven')}</b> in {counted(rolls, 'roll')}. {left}"
        return replace(super().scene(), summary=f"{bars}<p>{line}</p>")


def own_totals(lesson: Lesson) -> list[int]:
    """The student's real rolls or, if they have entered none, their rolls on the board."""
    return rolls_of(lesson.work) or saved_walk(lesson, _KEY, Sample).totals


def students_charts(students: int, own: Sequence[int]) -> Job:
    """How many sevens each student gets, as more and more of them roll."""
    dice, counts = new_dice(), Counter[int]()
    mine = min(MANY, own[:EACH_STUDENT].count(7)) if len(own) >= EACH_STUDENT else None
    yours = "" if mine is None else f" The orange bar, {COUNTS[mine]}, is yours."
    for batch, progress in batches(students, 500):
        for _ in range(batch):
            counts[min(MANY, [*map(sum, throws(dice, EACH_STUDENT))].count(7))] += 1
        chart = bar_chart(
            COUNTS,
            [counts[n] / counts.total() for n in range(len(COUNTS))],
            colours=[palette.ORANGE if n == mine else palette.BLUE for n in range(len(COUNTS))],
            title=f"{counted(counts.total(), 'simulated student')}, all with fair dice.{yours}",
            x_label=f"Sevens in {EACH_STUDENT} rolls",
            y_label="Share of students",
            percent=True,
        )
        yield progress, chart


def share_charts(own: Sequence[int]) -> Job:
    """Four shares of sevens as the rolls mount up. The first begins with the student's own."""
    dice, rolls = new_dice(), [round(10 * (LONG_RUN / 10) ** (n / 60)) for n in range(61)]
    beginnings = {"You" if own else "Ann": own, "Bo": (), "Cy": (), "Di": ()}
    shares = {}
    for name, first in beginnings.items():
        totals = [*first, *map(sum, throws(dice, LONG_RUN - len(first)))]
        sevens = [0, *accumulate(int(total == 7) for total in totals)]
        shares[name] = [sevens[n] / n for n in rolls]
    top = max(map(max, shares.values()))
    for shown in range(4, len(rolls) + 1, 3):
        unrolled = [float("nan")] * (len(rolls) - shown)
        chart = line_chart(
            rolls,
            {name: [*line[:shown], *unrolled] for name, line in shares.items()},
            levels={f"Exact chance, {SEVEN}": SEVEN},
            title=f"After {counted(rolls[shown - 1], 'roll')} each"
            + (f". Your first {len(own):,} are your own." if own else ", all simulated"),
            x_label="Rolls so far (each step is ten times the last)",
            y_label="Share of sevens",
            percent=True,
            log_x=True,
            y_range=(0, max(top, 2 * float(SEVEN))),
        )
        yield rolls[shown - 1] / LONG_RUN, chart


class OwnSevens(Callout):
    """The student's count of sevens, which follows their rolls."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(palette.GREEN)
        self._lesson, self.text = lesson, ipywidgets.HTML()
        self.fill(self.text)
        keep(lesson.work, self)
        lesson.work.watch(self._refresh)

    def _refresh(self) -> None:
        totals = own_totals(self._lesson)
        sevens, rolls = counted(totals.count(7), "seven"), counted(len(totals), "roll")
        self.text.value = f"<p>You rolled <b>{sevens} in {rolls}</b>.</p>" if totals else _NONE_YET

    def static_html(self) -> str:
        return _NONE_YET
