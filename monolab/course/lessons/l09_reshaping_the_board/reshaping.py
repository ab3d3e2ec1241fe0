"""Lesson 9's little ring, which is solved by hand, and its map of how cards change the real one."""

import cmath
from fractions import Fraction
from functools import cache

import ipywidgets
import sympy
from matplotlib.patches import Circle, FancyArrowPatch

from monolab._display import escape, percent
from monolab.course.views import Callout, note
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.spaces import board_picture
from monolab.drawing.charts.plots import new_axes
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.odds.comparison import Comparison, compare
from monolab.odds.display.by_space import SpaceTable
from monolab.odds.landing import landing_odds
from monolab.rules import STRATEGY_CARDS
from monolab.strategy import aim_for
from monolab.widgets.base import classed

p = sympy.Symbol("p")
PLAIN = landing_odds()
TINY = ("Go", "Lane", "Market")
COIN = (1, 2)


def to_market(start: str, wanted: bool = True) -> sympy.Expr:
    """The chance that a move on the little ring ends on Market, if cards aim for it or avoid it."""
    total = sympy.Integer(0)
    for toss in COIN:
        plain, *steered = (
            TINY[(TINY.index(start) + toss + card) % len(TINY)] == "Market"
            for card in (0, *STRATEGY_CARDS)
        )
        total += (1 - p) * int(plain) + p * int(wanted if wanted in steered else plain)
    return total / len(COIN)


def one_move_on(share: sympy.Expr, wanted: bool = True) -> sympy.Expr:
    """Market's share after a move, given its share before. Go and Lane give it the same chance."""
    return share * to_market("Market", wanted) + (1 - share) * to_market("Go", wanted)


def market_share(wanted: bool = True) -> sympy.Expr:
    """Market's long-run share of the little ring's moves, as a formula in p.

    >>> market_share().subs(p, 0), market_share().subs(p, 1)
    (1/3, 1)
    """
    share = sympy.Symbol("m")
    return sympy.solve(one_move_on(share, wanted) - share, share)[0]


def tiny_picture() -> Picture:
    figure, axes = new_axes((2.6, 2.3))
    spots = [cmath.rect(1, cmath.pi * (1 / 2 - 2 * n / len(TINY))) for n in range(len(TINY))]
    discs = [
        Circle((spot.real, spot.imag), 0.5, fc="#f8c995" if name == "Market" else palette.FELT)
        for name, spot in zip(TINY, spots, strict=True)
    ]
    for name, spot, disc, onward in zip(TINY, spots, discs, [*discs[1:], discs[0]], strict=True):
        disc.set_edgecolor(palette.INK)
        axes.add_patch(disc)
        axes.text(spot.real, spot.imag, name, ha="center", va="center", color=palette.INK, size=11)
        arrow = FancyArrowPatch(disc.center, onward.center, patchA=disc, patchB=onward)
        arrow.set(arrowstyle="-|>", connectionstyle="arc3,rad=-0.3", mutation_scale=16)
        axes.add_patch(arrow)
    axes.set(xlim=(-1.5, 1.5), ylim=(-1.1, 1.6), aspect=1)
    axes.set_axis_off()
    return Picture.of(figure, "A ring of three spaces. Go leads to Lane, then Market, then Go.")


@cache
def change(group: str, supply: Fraction = Fraction(1)) -> Comparison:
    """What aiming for a group does to the real board."""
    return compare(PLAIN, landing_odds(strategy=aim_for(group), supply=supply))


def change_picture(changes: SpaceTable, group: str, title: str, says: str, top: float) -> Picture:
    """A map of changes. It has no figure where the change is exactly 0."""
    heat = Heat(
        [value or None for value in changes.floats],
        "Change in percentage points",
        change=True,
        top=top,
    )
    return board_picture(
        changes.board, heat, title=title, note=says, highlights=changes.board.groups[group]
    )


class SupplyMap(Callout):
    """A slider for the supply, and a map of what that supply does to each space."""

    def __init__(self) -> None:
        super().__init__(palette.GREEN)
        self.group = ipywidgets.Dropdown(
            options=[*PLAIN.board.groups], value="orange", description="Aim for"
        )
        self.supply = ipywidgets.SelectionSlider(
            options=[(f"{n / 10:g}", Fraction(n, 10)) for n in range(11)],
            value=Fraction(1, 5),
            description="Supply p",
            continuous_update=False,
        )
        self.status, self.view = ipywidgets.HTML(), ipywidgets.HTML(layout={"max_width": "640px"})
        for control in (self.group, self.supply):
            control.observe(self.guard(lambda _: self._draw()), "value")
        self.fill(classed("ml-row", [self.supply, self.group]), self.status, self.view)
        self._draw()

    def _draw(self) -> None:
        group, supply = self.group.value, self.supply.label
        changes = change(group, self.supply.value)
        self._picture = change_picture(
            changes,
            group,
            f"Aiming for {group}, p = {supply}",
            "Each space's share of rolls, less its share with no cards. Exact, rounded.",
            top=0.05,
        )
        self.view.value = self._picture.html()
        self.status.value = note(
            f"With no cards, the {escape(group)} group gets <b>{percent(PLAIN[group])}</b> of "
            f"rolls. At <i>p</i> = {supply} it gets <b>{percent(changes.after[group])}</b>."
        )

    def picture(self) -> Picture:
        return self._picture
