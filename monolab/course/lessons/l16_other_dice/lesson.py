"""Lesson 16: dice with the ordinary totals, which still make another game."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from monolab.classwork.wording import markdown_table
from monolab.course.activities.dice import chance, doubles
from monolab.course.activities.known_odds import working_out
from monolab.course.activities.own_rolls import OwnRolls
from monolab.course.lesson import Lesson
from monolab.course.lessons.l16_other_dice import rolling
from monolab.course.lessons.l16_other_dice.factors import FactorSwap
from monolab.course.lessons.l16_other_dice.questions import (
    BLUE,
    ORDINARY,
    PAIRS,
    QUESTIONS,
    RED,
    SICHERMAN,
    in_jail,
)
from monolab.widgets.base import Panel
from monolab.widgets.lesson.slow_board import SlowBoard


class OtherDice(Lesson):
    notebook = "16-other-dice"
    title = "Would other dice change the game?"
    idea = "Sicherman's dice: factors of generating functions, and what a total leaves out"
    questions = QUESTIONS
    worksheet = (
        "Write each total in this grid, and ring the doubles. In a **generating function**, the "
        "chance of each number *n* is written in front of *xⁿ*. An ordinary die's is "
        "*x*(1 + *x*)(1 + *x* + *x*²)(1 − *x* + *x*²) ÷ 6.\n\n"
    ) + markdown_table(
        ["", *(f"Blue {face}" for face in BLUE)], ([f"**Red {face}**"] for face in RED)
    )

    def figures(self) -> Mapping[str, Any]:
        return {
            "red": RED,
            "blue": BLUE,
            "pairs": len(PAIRS),
            "face": Fraction(1, len(RED)),
            "ordinary_doubles": chance(doubles),
            "in_jail": {
                jail: [in_jail(rules, jail) for rules in (ORDINARY, SICHERMAN)]
                for jail in ("pay", "stay")
            },
        }

    def work_ahead(self) -> Iterator[object]:
        for rules in ORDINARY, SICHERMAN:
            yield from working_out(rules, jail="pay", exact=False)

    def roll(self) -> rolling.OddDice:
        """The board, and Sicherman's dice to move by."""
        return rolling.OddDice(self)

    def your_totals(self) -> OwnRolls:
        """The student's totals, with the chances of ordinary dice marked."""
        return OwnRolls(self, rolling.KEY, rolling.new_walk, rolling.own_totals)

    def your_doubles(self) -> OwnRolls:
        """How many of the student's rolls were doubles."""
        return OwnRolls(self, rolling.KEY, rolling.new_walk, rolling.own_doubles)

    def factors(self) -> FactorSwap:
        """The factors of two ordinary dice, to share out."""
        return FactorSwap(self)

    def change(self, jail: str = "pay") -> SlowBoard:
        """A map of what Sicherman's dice do to each space's share of rolls."""
        return SlowBoard(partial(rolling.change_map, jail), ORDINARY.board)

    def design(self) -> Panel:
        """The designer, with only the dice, looking at In Jail."""
        from monolab.widgets.explorer.designer import DiceDesigner  # It brings numpy.

        return DiceDesigner(self.work, look_at=ORDINARY.board.size)
