"""Lesson 2: frequencies, sample size, and evidence of a loaded die."""

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from monolab._checks import shown, whole
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.wording import markdown_table
from monolab.course.activities.dice import (
    FACES,
    TOTALS,
    chance,
    new_dice,
    total_of,
)
from monolab.course.lesson import Lesson
from monolab.course.lessons.l02_fair_dice import fair_dice, sevens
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
    SIZES,
    WORKED_COUNTS,
)
from monolab.course.lessons.l02_fair_dice.sevens import SEVEN, at_least
from monolab.errors import BadValueError
from monolab.widgets.base import Panel
from monolab.widgets.lesson.cards import Feedback
from monolab.widgets.lesson.slow import Job, slow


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

    def play(self) -> sevens.CountSevens:
        """The board, on which to roll and count the sevens."""
        return sevens.CountSevens(self)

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

    @slow
    def many_students(self) -> Job:
        """How many sevens each of many students gets from fair dice."""
        return sevens.students_charts(SIMULATED, sevens.own_totals(self))

    @slow
    def keep_rolling(self) -> Job:
        """Four students' shares of sevens, as their rolls mount up."""
        return sevens.share_charts(sevens.own_totals(self))

    def my_sevens(self) -> sevens.OwnSevens:
        """The student's own count of sevens."""
        return sevens.OwnSevens(self)

    def suspects(self) -> fair_dice.Suspects:
        """Three dice to test, of which one is loaded."""
        return fair_dice.Suspects(self, "suspects")

    @slow
    def test_die(self, counts: Sequence[int]) -> Job:
        """The chi-square test of one die, from how often each face came up."""
        if not isinstance(counts, list | tuple) or len(counts) != len(FACES):
            raise BadValueError(
                f"Give {len(FACES)} counts, one for each face, such as {[*WORKED_COUNTS]}, not "
                f"{shown(counts)}."
            )
        counts = [whole("A count", n, 0, 10**9) for n in counts]
        whole("The number of rolls", sum(counts), 1)
        return fair_dice.chi_square_charts(counts, FAIR_DIE, "This die's")

    @slow
    def test_our_dice(self) -> Job:
        """The chi-square test of the pooled totals, or else of the student's own."""
        pooled = self._pool.counts if self._pool else None
        counts = pooled or Counter(sevens.own_totals(self))
        if not counts:
            advice = "Enter your rolls under Play, or roll on the board there. Then run this again."
            return Feedback(Verdict("unreadable", advice))
        yield from fair_dice.chi_square_charts(
            [counts[total] for total in TOTALS],
            [chance(total_of(total)) for total in TOTALS],
            "The class's" if pooled else "Your",
        )
        return None
