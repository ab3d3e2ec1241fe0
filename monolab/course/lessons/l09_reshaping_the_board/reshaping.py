"""Lesson 9's little ring, which is solved by hand, and its map of how cards change the real one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import ipywidgets
import sympy

from monolab._display import counted, escape, percent
from monolab.course.activities.board_map import BoardMap
from monolab.course.activities.card_walk import GAME
from monolab.course.activities.simulation import batches
from monolab.course.lesson import Lesson
from monolab.drawing.board.heat import Heat
from monolab.drawing.charts.plots import line_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.svg import as_picture
from monolab.odds.comparison import Comparison, compare
from monolab.odds.display.by_space import SpaceTable
from monolab.odds.landing import LandingOdds, landing_odds
from monolab.odds.simulation.run import simulate
from monolab.rules import STRATEGY_CARDS
from monolab.strategy import aim_for

p = sympy.Symbol("p")
TINY = ("Go", "Lane", "Market")
COIN = (1, 2)


@cache
def plain() -> LandingOdds:
    return landing_odds()


def to_market(start: str, wanted: bool = True) -> sympy.Expr:
    """The chance that a move on the little ring ends on Market, if cards aim for it or avoid it."""
    total = sympy.Integer(0)
    for toss in COIN:
        natural, *steered = (
            TINY[(TINY.index(start) + toss + card) % len(TINY)] == "Market"
            for card in (0, *STRATEGY_CARDS)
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
    return sympy.solve(one_move_on(share, wanted) - share, share)[0]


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


def simulated(games: int, levels: Mapping[str, float]) -> Iterator[Picture]:
    """Orange's share of more and more games at each supply."""
    hits, done = {Fraction(n, 5): 0.0 for n in range(6)}, 0
    for batch in batches(games, 250):
        for supply in hits:
            run = simulate(
                rolls=batch * GAME, strategy=aim_for("orange"), supply=supply, first_rolls=GAME
            )
            hits[supply] += batch * float(run["orange"])
        done += batch
        yield line_chart(
            hits,
            {"Simulated": [total / done for total in hits.values()]},
            levels=levels,
            title=f"Aiming for orange: {counted(done, 'game')} of {GAME} rolls at each supply",
            x_label="Supply p",
            y_label="Share of rolls that end on orange",
            percent=True,
            y_range=(0, max([0.3, *levels.values()])),
        )


@cache
def change(group: str, supply: Fraction = Fraction(1)) -> Comparison:
    """What aiming for a group does to the real board."""
    return compare(plain(), landing_odds(strategy=aim_for(group), supply=supply))


def change_heat(changes: SpaceTable, top: float) -> Heat:
    """Colours for a map of changes. It has no figure where the change is exactly 0."""
    values = [value or None for value in changes.floats]
    return Heat(values, "Change in percentage points", change=True, top=top)


@dataclass
class Aim:
    """The place of a group among the board's, and a supply in tenths."""

    group: int
    tenths: int = 5


class SupplyMap(BoardMap[Aim]):
    """A slider for the supply, and a map of what that supply does to each space."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.group = ipywidgets.Dropdown(options=[*plain().board.groups], description="Aim for")
        self.supply = ipywidgets.SelectionSlider(
            options=[(f"{n / 10:g}", Fraction(n, 10)) for n in range(11)],
            description="Supply p",
            continuous_update=False,
        )
        for control in (self.group, self.supply):
            self.follow(control, self._choose)
        self.arrange(self.supply, self.group)
        self.keep_in(lesson, "supply")

    def blank(self) -> Aim:
        return Aim([*plain().board.groups].index("orange"))

    def _choose(self) -> None:
        self.state = Aim(self.group.index, self.supply.index)

    def show(self) -> None:
        self.group.value = self.group.options[self.state.group]
        _, self.supply.value = self.supply.options[self.state.tenths]
        group, supply = self.group.value, self.supply.label
        changes = change(group, self.supply.value)
        self.paint(
            plain().board,
            change_heat(changes, top=0.05),
            f"Aiming for {group}, p = {supply}",
            "Each space's share of rolls, less its share with no cards. Exact, rounded.",
            plain().board.groups[group],
        )
        self.say(
            f"With no cards, the {escape(group)} group gets <b>{percent(plain()[group])}</b> of "
            f"rolls. At <i>p</i> = {supply} it gets <b>{percent(changes.after[group])}</b>."
        )
