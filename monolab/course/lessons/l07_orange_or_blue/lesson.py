"""Lesson 7: expected value, payback and risk."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from monolab._checks import whole
from monolab._display import counted
from monolab.board import HOTEL
from monolab.course.activities.known_odds import working_out
from monolab.course.activities.own_rolls import OwnRolls
from monolab.course.lesson import Lesson
from monolab.course.lessons.l07_orange_or_blue import buying
from monolab.course.lessons.l07_orange_or_blue.landlord import (
    EVENING,
    HOTELS,
    RIVALS,
    cost,
    long_run,
)
from monolab.course.lessons.l07_orange_or_blue.questions import (
    GAMES,
    ORANGE,
    QUESTIONS,
    by_hand,
    rent,
    share,
)
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives.picture import Picture
from monolab.widgets.lesson.slow import Job, slow


class OrangeOrBlue(Lesson):
    notebook = "07-orange-or-blue"
    title = "Orange or dark blue?"
    idea = "Expected value, risk, payback"
    questions = QUESTIONS
    worksheet = (
        "The **expected value** is each amount times its probability, added up. The **payback "
        "time** is the cost divided by the expected rent per roll. The **variance** is the "
        "expected squared distance from the mean, and the **standard deviation** is its square "
        "root."
    )

    def figures(self) -> Mapping[str, Any]:
        rows = [
            [hotel, share(place), hotel * share(place)] for place, hotel in HOTELS[ORANGE].items()
        ]
        amount, paid = 400, Fraction(1, 4)
        mean = amount * paid
        variance = (amount - mean) ** 2 * paid + mean**2 * (1 - paid)
        return {
            "evening": EVENING,
            "games": GAMES,
            "orange_rows": rows,
            "elsewhere": [1 - sum(map(share, HOTELS[ORANGE])), 0],
            "orange_by_hand": by_hand(ORANGE),
            "orange_cost": cost(ORANGE),
            "orange_mean": rent()[ORANGE, HOTEL],
            "hit": [long_run()[group] for group in RIVALS],
            "paybacks": [rent().payback(ORANGE, level) for level in range(HOTEL + 1)],
            "example": {
                "rent": amount,
                "chance": paid,
                "otherwise": 1 - paid,
                "mean": mean,
                "above": amount - mean,
                "variance": variance,
                "deviation": variance**0.5,
            },
        }

    def play(self) -> buying.Landlord:
        """A group to buy, and an opponent to roll."""
        return buying.Landlord(self)

    def your_rents(self) -> OwnRolls:
        """What the student's own rolls paid, as a distribution."""
        return OwnRolls(self, buying.KEY, buying.Tenancy, buying.own_rents)

    def your_payback(self) -> OwnRolls:
        """How soon the student's own rent reached the cost of their hotels."""
        return OwnRolls(self, buying.KEY, buying.Tenancy, buying.own_payback)

    def work_ahead(self) -> Iterator[object]:
        yield from working_out(exact=False)
        yield from working_out()
        yield rent()

    @slow
    def simulate(self, games: int = GAMES, rolls: int = EVENING) -> Job:
        """The rent that each group collects in each of many short games."""
        games, rolls = whole("games", games, 1, 20_000), whole("rolls", rolls, 1, 100)
        return buying.simulated(games, rolls)

    def building(self, group: str = ORANGE) -> Picture:
        """A group's payback time at each level of building."""
        levels = range(HOTEL + 1)
        return bar_chart(
            ["No houses", *(counted(n, "house") for n in levels[1:-1]), "Hotel"],
            [rent().payback(group, level) for level in levels],
            title=f"Payback time for {group}",
            x_label="On each street",
            y_label="Opponents' rolls",
            size=(7.2, 3),
        )
