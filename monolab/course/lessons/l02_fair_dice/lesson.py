"""Lesson 2: frequencies, sample size, and evidence of a loaded die."""

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from monolab._checks import shown, whole
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.wording import markdown_table
from monolab.classwork.work.answers import rolls_of
from monolab.course.activities.dice import (
    FACES,
    TOTALS,
    chance,
    new_dice,
    throws,
    total_of,
)
from monolab.course.lesson import Lesson
from monolab.course.lessons.l02_fair_dice import fair_dice
from monolab.course.lessons.l02_fair_dice.fair_dice import (
    EACH_STUDENT,
    FACE,
    SIMULATED,
    chi_square,
    deviation,
)
from monolab.course.lessons.l02_fair_dice.questions import (
    CLASS,
    FAIR_DIE,
    QUESTIONS,
    SEVEN,
    SIZES,
    WORKED_COUNTS,
    at_least,
)
from monolab.drawing.charts.plots import bar_chart, line_chart
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadValueError
from monolab.widgets.base import Panel
from monolab.widgets.lesson.cards import Feedback


class FairDice(Lesson):
    notebook = "02-fair-dice"
    title = "Are our dice fair?"
    idea = "Frequency, sample size and evidence"
    questions = QUESTIONS
    worksheet = "\n".join(
        [
            f"Make your predictions first. Then roll two dice {EACH_STUDENT} times.\n",
            markdown_table(["Total", *TOTALS], [["Tally"], ["Count"], ["Expected"], ["Class"]]),
            "\nIn *n* rolls, an event with chance *p* has an expected count of *np*, and a "
            "standard deviation of √(*np*(1 − *p*)).",
        ]
    )
    _pool: Any = None
    """The latest widget for the class's rolls, whose counts outlast it."""

    def figures(self) -> Mapping[str, Any]:
        from scipy.stats import chi2

        misses = [n - sum(WORKED_COUNTS) * FACE for n in WORKED_COUNTS]
        squares = [miss**2 for miss in misses]
        return {
            "each": EACH_STUDENT,
            "seven": SEVEN,
            "not_seven": 1 - SEVEN,
            "face": FACE,
            "nine_of_36": Fraction(9, EACH_STUDENT),
            "nine_or_more": at_least(9, EACH_STUDENT),
            "simulated": SIMULATED,
            "within_two": math.erf(math.sqrt(2)),
            "sizes": [[n, n * SEVEN, deviation(n, SEVEN), deviation(n, SEVEN) / n] for n in SIZES],
            "tenfold": SIZES[-1] // SIZES[0],
            "bars": len(FACES) * len(fair_dice.Suspects.NAMES),
            "loaded_face": fair_dice.LOADED_FACE,
            "worked_rolls": sum(WORKED_COUNTS),
            "worked_table": [WORKED_COUNTS, misses, squares],
            "squares": sum(squares),
            "worked": chi_square(WORKED_COUNTS, FAIR_DIE),
            "level": Fraction(1, 20),
            "critical": chi2.isf(1 / 20, len(FACES) - 1),
            "class": CLASS,
            "pooled": CLASS * EACH_STUDENT,
        }

    def my_rolls(self) -> fair_dice.MyRolls:
        """A place to enter the totals of real dice."""
        return fair_dice.MyRolls(self)

    def pool_rolls(self, text: str = "") -> Panel:
        """For the teacher: paste the class's codes, and see the class's rolls together."""
        from monolab.widgets.gradebook.rolls_pool import RollsPool

        self._pool = RollsPool(self, text)
        return self._pool

    def dice(self) -> random.Random:
        """Dice for a simulation. `dice.randint(1, 6)` rolls one."""
        return new_dice()

    def many_students(self) -> Picture:
        """How many sevens each of many students gets from fair dice."""
        dice = new_dice()
        counts = Counter([*map(sum, throws(dice, EACH_STUDENT))].count(7) for _ in range(SIMULATED))
        sevens = range(max(counts) + 1)
        return bar_chart(
            sevens,
            [counts[n] / SIMULATED for n in sevens],
            title=f"{SIMULATED:,} simulated students, all with fair dice",
            x_label=f"Sevens in {EACH_STUDENT} rolls",
            y_label="Share of students",
            percent=True,
        )

    def keep_rolling(self) -> Picture:
        """Four students' shares of sevens, as their rolls mount up."""
        dice, rolls = new_dice(), [round(10 ** (step / 20)) for step in range(20, 81)]
        shares = {}
        for name in ("Ann", "Bo", "Cy", "Di"):
            sevens = [0, *accumulate(int(sum(pair) == 7) for pair in throws(dice, rolls[-1]))]
            shares[name] = [sevens[n] / n for n in rolls]
        return line_chart(
            rolls,
            shares,
            levels={f"Exact chance, {SEVEN}": SEVEN},
            title="Four simulated students keep rolling",
            x_label="Rolls so far (each step is ten times the last)",
            y_label="Share of sevens",
            percent=True,
            log_x=True,
            y_range=(0, None),
        )

    def suspects(self) -> fair_dice.Suspects:
        """Three dice to test, of which one is loaded."""
        return fair_dice.Suspects(self, "suspects")

    def test_die(self, counts: Sequence[int]) -> Picture:
        """The chi-square test of one die, from how often each face came up."""
        if not isinstance(counts, list | tuple) or len(counts) != len(FACES):
            raise BadValueError(
                f"Give {len(FACES)} counts, one for each face, such as {[*WORKED_COUNTS]}, not "
                f"{shown(counts)}."
            )
        counts = [whole("A count", n, 0, 10**9) for n in counts]
        whole("The number of rolls", sum(counts), 1)
        return fair_dice.chi_square_picture(counts, FAIR_DIE, "This die's")

    def test_our_dice(self) -> Picture | Feedback:
        """The chi-square test of the pooled totals, or else of the student's own."""
        pooled = self._pool.counts if self._pool else None
        counts = pooled or Counter(rolls_of(self.work))
        if not counts:
            advice = "Enter your rolls under Play, or paste the class's codes. Then run this again."
            return Feedback(Verdict("unreadable", advice))
        return fair_dice.chi_square_picture(
            [counts[total] for total in TOTALS],
            [chance(total_of(total)) for total in TOTALS],
            "The class's" if pooled else "Your",
        )
