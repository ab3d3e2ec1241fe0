"""The places in a lesson where students roll, and what each student has rolled there."""

import contextlib
import inspect
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import ipywidgets

from monolab.classwork.publishing.notebooks import Cell
from monolab.classwork.publishing.steps import page_statements, shows
from monolab.classwork.work.answers import ROLLS, rolls_of
from monolab.classwork.work.work import Work
from monolab.course.activities.board_play import BoardPlay, Played, replay
from monolab.course.activities.dice import RULES
from monolab.course.activities.walk import Walk
from monolab.course.lesson import Lesson
from monolab.course.lessons.l02_fair_dice.fair_dice import MyRolls
from monolab.dice import Dice
from monolab.server.dashboard.shelf import per_build, taught
from monolab.server.dashboard.walk_odds import LandingChances, has_fair_dice, has_known_odds
from monolab.widgets.base import free
from monolab.widgets.lesson.page_code import PageCode

_DAMAGE = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)


class Tally(NamedTuple):
    """One student's totals, in order, and the landings of their `tokens`."""

    totals: bytes = b""
    landings: tuple[int, ...] = ()
    tokens: int = 1


@dataclass(frozen=True)
class Play:
    """A board on one step or, with no `new_walk`, the box for real dice. The log has its `key`."""

    step: int
    key: str
    new_walk: Callable[[int], Walk] | None = None

    @property
    def kind(self) -> str:
        """That of the entries which hold it."""
        return "state" if self.new_walk else "draft"

    @property
    def dice(self) -> Dice:
        return (self.new_walk(0).rules if self.new_walk else RULES).dice

    @cached_property
    def chances(self) -> LandingChances | None:
        walk = self.new_walk(0) if self.new_walk else None
        return LandingChances(walk) if walk and has_known_odds(walk) else None

    def tally(self, saved: str) -> Tally:
        """What a student rolled, from their entry's value. A walk is rolled again from its seed."""
        if self.new_walk is None:
            work = Work("")
            work.revise("draft", ROLLS, saved)
            return Tally(bytes(rolls_of(work)))
        try:
            walk = replay(Played(**json.loads(saved)), self.new_walk)
        except _DAMAGE:
            return Tally()
        totals = bytes(sum(trip.dice) for trip in walk.trips)
        return Tally(totals, tuple(walk.landings), len(walk.tokens))


@per_build
def plays_in(site: Path, page: str) -> list[Play]:
    """Those whose dice are worth pooling. Only the cells that may make one are run."""
    lesson, steps, home = taught(site, page)
    code = PageCode(steps, lesson)
    plays: dict[str, Play] = {}
    for number, step in enumerate(steps):
        for cell in (cell for cell in step.code if shows(cell) and _may_roll(cell, lesson)):
            with contextlib.chdir(home):
                code.run_for_names([*code.before(number), *step.code[: step.code.index(cell)]])
                widgets = code.run(cell, page_statements(cell))
            for widget in widgets:
                for play in _plays_of(widget, number):
                    plays.setdefault(play.key, play)
                free(widget)
    return [*plays.values()]


def _may_roll(cell: Cell, lesson: Lesson) -> bool:
    """A course lesson's methods say what they return."""
    methods = [name for name in dir(type(lesson)) if any(cell.calls(name))]
    returned = (inspect.signature(getattr(lesson, name)).return_annotation for name in methods)
    kinds = [kind for kind in returned if isinstance(kind, type)]
    if any(issubclass(kind, BoardPlay | MyRolls) for kind in kinds):
        return True
    return not lesson.notebook and any(cell.calls("BoardPlay", "play"))


def _plays_of(widget: ipywidgets.Widget, step: int) -> Iterator[Play]:
    if isinstance(widget, MyRolls):
        yield Play(step, ROLLS)
    elif isinstance(widget, BoardPlay) and has_fair_dice(widget.walk):
        yield Play(step, widget.key, widget.new_walk)
    elif not isinstance(widget, BoardPlay):
        for child in getattr(widget, "children", ()):
            yield from _plays_of(child, step)
