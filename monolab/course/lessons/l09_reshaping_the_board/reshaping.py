"""Lesson 9's little ring, which is solved by hand, and its map of how cards change the real one."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

import ipywidgets
import sympy

from monolab._display import counted, escape, percent
from monolab.course.activities.activity import Activity
from monolab.course.activities.algebra import solved
from monolab.course.activities.batches import batches
from monolab.course.activities.card_walk import GAME, RULES
from monolab.course.activities.known_odds import known_odds, working_out
from monolab.course.lesson import Lesson
from monolab.deck import LEVY
from monolab.drawing.board.heat import Heat
from monolab.drawing.charts.plots import line_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.svg import as_picture
from monolab.odds.comparison import Comparison, compare
from monolab.odds.display.by_space import SpaceTable
from monolab.odds.landing import LandingOdds
from monolab.odds.simulation.run import simulate
from monolab.odds.steps import Steps, finished
from monolab.strategy import aim_for
from monolab.widgets.base import Worker
from monolab.widgets.lesson.slow import Job
from monolab.widgets.live_board import CSS, LiveBoard, Scene

p = sympy.Symbol("p")
TINY = ("Go", "Lane", "Market")
COIN = (1, 2)
BOARD = RULES.board


def plain() -> LandingOdds:
    return known_odds()


def to_market(start: str, wanted: bool = True) -> sympy.Expr:
    """The chance that a move on the little ring ends on Market, if cards aim for it or avoid it."""
    total = sympy.Integer(0)
    for toss in COIN:
        natural, *steered = (
            TINY[(TINY.index(start) + toss + card) % len(TINY)] == "Market"
            for card in (0, *LEVY.cards)
        )
        total += (1 - p) * int(natural) + p * int(wanted if wanted in steered else natural)
    return total / len(COIN)


def one_move_on(share: sympy.Expr, wanted: bool = True) -> sympy.Expr:
    """Market's share after a move, given its share before. Go and Lane give it the same chance."""
    return share * to_market("Market", wanted) + (1 - share) * to_market("Go", wanted)


@cache
def market_share(wanted: bool = True) -> sympy.Expr:
    """Market's long-run share of the little ring's moves, as a formula in p.

    >>> market_share().subs(p, 0), market_share().subs(p, 1)
    (1/3, 1)
    """
    share = sympy.Symbol("m")
    return solved(one_move_on(share, wanted) - share, share)


def tiny_picture() -> Picture:
    """The three spaces, and the way round."""
    painter = Painter((260, 220))
    for name, (x, y) in zip(TINY, [(130, 48), (208, 172), (52, 172)], strict=True):
        fill = "#f8c995" if name == "Market" else palette.FELT
        painter.circle((x, y), 42, fill, palette.INK, 1.5)
        painter.words(name, Box(x - 36, y - 14, 72, 28), 17, bold=True)
    for arrow, at in ("↘", (174, 106)), ("←", (130, 172)), ("↗", (86, 106)):
        painter.text(arrow, at, 30, palette.MUTED)
    return as_picture(painter, "A ring of three spaces. Go leads to Lane, then Market, then Go.")


def simulated(games: int, levels: Mapping[str, float]) -> Job:
    """Orange's share of more and more games at each supply."""
    hits, done = {Fraction(n, 5): 0.0 for n in range(6)}, 0
    for batch, progress in batches(games, 250):
        for supply in hits:
            yield done / games
            run = simulate(
                rolls=batch * GAME, strategy=aim_for("orange"), supply=supply, first_rolls=GAME
            )
            hits[supply] += batch * float(run["orange"])
        done += batch
        chart = line_chart(
            hits,
            {"Simulated": [total / done for total in hits.values()]},
            levels=levels,
            title=f"Aiming for orange: {counted(done, 'game')} of {GAME} rolls at each supply",
            x_label="Supply p",
            y_label="Share of rolls that end on orange",
            percent=True,
            y_range=(0, max([0.3, *levels.values()])),
        )
        yield progress, chart


@cache
def change(group: str, supply: Fraction = Fraction(1)) -> Comparison:
    """What aiming for a group does to the real board."""
    return compare(plain(), known_odds(strategy=aim_for(group), supply=supply))


def changing(group: str, supply: Fraction = Fraction(1)) -> Steps[Comparison]:
    """The same as a job."""
    yield from working_out()
    yield from working_out(strategy=aim_for(group), supply=supply)
    return change(group, supply)


def change_heat(changes: SpaceTable, top: float) -> Heat:
    """Colours for a map of changes. It has no figure where the change is exactly 0."""
    values = [value or None for value in changes.floats]
    return Heat(values, "Change in percentage points", change=True, top=top)


@dataclass
class Aim:
    """The place of a group among the board's, and a supply in tenths."""

    group: int
    tenths: int = 5


class SupplyMap(Activity[Aim]):
    """A slider for the supply, and a map of what that supply does to each space."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(CSS)
        self.add_class("ml-played")
        self.group = ipywidgets.Dropdown(options=[*BOARD.groups], description="Aim for")
        self.supply = ipywidgets.SelectionSlider(
            options=[(f"{n / 10:g}", Fraction(n, 10)) for n in range(11)],
            description="Supply p",
            continuous_update=False,
        )
        for control in (self.group, self.supply):
            self.follow(control, self._choose)
        self.worker = Worker(self)
        self.view = LiveBoard(self, BOARD, [self.supply, self.group, self.worker.bar])
        self.fill(self.view)
        self.keep_in(lesson, "supply")

    def blank(self) -> Aim:
        return Aim([*BOARD.groups].index("orange"))

    def _choose(self) -> None:
        self.state = Aim(self.group.index, self.supply.index)

    def show(self) -> None:
        self.group.value = self.group.options[self.state.group]
        _, self.supply.value = self.supply.options[self.state.tenths]
        self.worker.start(partial(self._scene, self.group.value, self.supply.value), self.view.show)

    def picture(self) -> Picture:
        scene = finished(self._scene(self.group.value, self.supply.value))
        return self.view.picture("Run this cell to slide the supply", scene)

    @staticmethod
    def _scene(group: str, supply: Fraction) -> Steps[Scene]:
        changes = yield from changing(group, supply)
        return Scene(
            heat=change_heat(changes, top=0.06),
            says=f"With no cards, {escape(group)} gets <b>{percent(plain()[group])}</b> of rolls. "
            f"At <i>p</i> = {float(supply):g} it gets <b>{percent(changes.after[group])}</b>.",
            summary="<p>Each space shows its change, in percentage points. Exact, rounded.</p>",
            framed=dict.fromkeys(BOARD.groups[group], palette.INK),
        )
