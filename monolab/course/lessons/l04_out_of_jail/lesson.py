"""Lesson 4: trees, complements, the binomial distribution and waiting times."""

import math
from collections.abc import Mapping
from typing import Any

from monolab._checks import whole
from monolab.course.activities.dice import OUTCOMES, RULES, binomial, chance, total_of
from monolab.course.activities.own_rolls import OwnRolls
from monolab.course.lesson import Lesson
from monolab.course.lessons.l04_out_of_jail import jail
from monolab.course.lessons.l04_out_of_jail.prisoners import (
    KEY,
    Prisoners,
    Stays,
    own_chart,
    simulated,
)
from monolab.course.lessons.l04_out_of_jail.questions import (
    FINED,
    HIT,
    MISS,
    OUT,
    QUESTIONS,
    SIMULATED,
    first_on,
    within,
)
from monolab.drawing.charts.plots import bar_chart, line_chart
from monolab.drawing.primitives.picture import Picture
from monolab.rules import JAIL_TRIES
from monolab.widgets.lesson.slow import Job, slow


class OutOfJail(Lesson):
    notebook = "04-out-of-jail"
    title = "Can you roll out of jail?"
    idea = "Trees, complements, the binomial distribution and waiting times"
    questions = QUESTIONS
    worksheet = (
        f"In jail you get up to {JAIL_TRIES} tries to roll doubles. If they all miss, you pay a "
        "fine. Make your predictions, then draw the tree on the back of this sheet."
    )

    def figures(self) -> Mapping[str, Any]:
        return {
            "hit": HIT,
            "miss": MISS,
            "fine": RULES.board.jail_fine,
            "simulated": SIMULATED,
            "out": OUT,
            "fined": FINED,
            "added": JAIL_TRIES * HIT,
            "paths": [
                [hits, HIT**hits * MISS ** (JAIL_TRIES - hits), binomial(JAIL_TRIES, hits, HIT)]
                for hits in range(JAIL_TRIES + 1)
            ],
            "ways_to_one": math.comb(JAIL_TRIES, 1),
            "mean_wait": 1 / HIT,
            "within_six": within(6),
            "outcomes": len(OUTCOMES),
            "six_sevens": binomial(len(OUTCOMES), 6, chance(total_of(7))),
        }

    def roll(self) -> Prisoners:
        """A stay in jail to play, again and again."""
        return Prisoners(self)

    def your_prisoners(self) -> OwnRolls:
        """How the student's own stays ended, with the exact chances marked."""
        return OwnRolls(self, KEY, Stays, own_chart)

    @slow
    def simulate(self, prisoners: int = SIMULATED) -> Job:
        """How many stays in jail end in each way."""
        return simulated(whole("prisoners", prisoners, 1, 100_000))

    def tree(self) -> Picture:
        """The tree of a stay in jail."""
        return jail.tree_picture(HIT)

    def more_tries(self, tries: int = 8) -> Picture:
        """The chance of doubles within each number of tries, beside the mistaken sum."""
        counts = range(whole("tries", tries, 1, 100) + 1)
        return line_chart(
            counts,
            {
                "True chance": map(within, counts),
                f"Adding {HIT} each time (wrong)": [n * HIT for n in counts],
            },
            levels={"Certain": 1},
            title="The chance of doubles at least once",
            x_label="Tries",
            percent=True,
            size=(7.2, 3.2),
        )

    def waiting(self) -> Picture:
        """The chance that the first doubles come on each try."""
        tries = range(1, 21)
        return bar_chart(
            tries,
            map(first_on, tries),
            title="When do the first doubles come? Exact chances",
            x_label="Try (the bars go on for ever)",
            y_label="Chance",
            percent=True,
            size=(7.2, 2.2),
        )
