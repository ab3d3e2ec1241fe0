"""Lesson 3: conditional probability, and independent against disjoint events."""

from collections.abc import Mapping
from typing import Any

from monolab._checks import whole
from monolab.classwork.wording import markdown_table
from monolab.course.activities.dice import (
    FACES,
    both,
    chance,
    count,
    doubles,
    total_of,
)
from monolab.course.activities.own_rolls import OwnRolls
from monolab.course.lesson import Lesson
from monolab.course.lessons.l03_doubles_due import calling
from monolab.course.lessons.l03_doubles_due.doubles import (
    LONG_WAIT,
    Given,
    waits_charts,
)
from monolab.course.lessons.l03_doubles_due.questions import (
    DOUBLES,
    FOUR,
    QUESTIONS,
    SIMULATED,
    SIZE,
    odd,
    red_six,
)
from monolab.widgets.lesson.slow import Job, slow


class DoublesDue(Lesson):
    notebook = "03-doubles-due"
    title = "Are doubles due?"
    idea = "Conditional probability; independent and disjoint events"
    questions = QUESTIONS
    worksheet = (
        "Use this grid of outcomes for a red die and a blue die. P(A | B) means the probability of "
        "A, given B: it is P(A and B) ÷ P(B).\n\n"
    ) + markdown_table(
        ["", *(f"Blue {face}" for face in FACES)], ([f"**Red {face}**"] for face in FACES)
    )

    def figures(self) -> Mapping[str, Any]:
        rows = [
            [count(both(row, FOUR)), count(row) - count(both(row, FOUR)), count(row)]
            for row in (doubles, lambda red, blue: red != blue, lambda red, blue: True)
        ]
        return {
            "outcomes": SIZE,
            "simulated": SIMULATED,
            "table": rows,
            "doubles": DOUBLES,
            "no_doubles": 1 - DOUBLES,
            "doubles_given_four": chance(doubles, FOUR),
            "four_given_doubles": chance(FOUR, doubles),
            "four": chance(FOUR),
            "doubles_and_four": chance(both(doubles, FOUR)),
            "doubles_or_four": chance(lambda *pair: doubles(*pair) or FOUR(*pair)),
            "six_misses": (1 - DOUBLES) ** (LONG_WAIT + 1),
        }

    def roll(self) -> calling.CallDoubles:
        """The board, on which to roll, and to call doubles when they feel due."""
        return calling.CallDoubles(self)

    @slow
    def simulate(self, rolls: int = SIMULATED) -> Job:
        """The share of doubles after each length of wait, as this many rolls join the student's."""
        rolls = whole("rolls", rolls, 1, 10**6)
        return waits_charts(rolls, 10, calling.own_pairs(self))

    def my_table(self) -> OwnRolls:
        """The student's own rolls, as a two-way table."""
        return OwnRolls(self, calling.KEY, calling.Calls, calling.two_way_table)

    def given(self) -> Given:
        """Choose two events, and see the chance of one given the other."""
        return Given(
            self,
            {
                "doubles": doubles,
                "total 4": FOUR,
                "total 7": total_of(7),
                "odd total": odd,
                "red 6": red_six,
                "total 12": total_of(12),
            },
        )
