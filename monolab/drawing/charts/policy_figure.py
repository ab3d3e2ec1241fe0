"""The matplotlib figure behind `policy_picture`."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from monolab._display import signed
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.palette import INK, MUTED
from monolab.movement import Roll

_COLOURS = {1: palette.SKY, -1: palette.ORANGE, 2: "#08519c", -2: "#a63603", 0: "#eef0f3"}
_ROW = 0.155  # Inches.
_GAP = 0.4  # Between ordinary rolls and doubles, in columns.


def policy_figure(
    names: Sequence[str],
    colours: Sequence[str | None],
    rolls: Sequence[Roll],
    plays: Mapping[tuple[int, ...], np.ndarray],
    headings: Sequence[str],
    title: str,
) -> Figure:
    """A row for each name, with its group's colour, and a panel under each heading."""
    order = sorted(range(len(rolls)), key=lambda n: (rolls[n].doubles, rolls[n].total))
    columns = [rolls[n] for n in order]
    width = 2.0 + len(plays) * max(1.5, len(rolls) * (0.3 if len(plays) == 1 else 0.135))
    row = _ROW if len(names) > 20 else 1.7 * _ROW
    figure = Figure((min(max(width, 5.6), 14), 1.6 + row * len(names)), layout="constrained")
    panels = figure.subplots(1, len(plays), squeeze=False, gridspec_kw={"wspace": 0.09})[0]
    for axes, heading, cards in zip(panels, headings, plays.values(), strict=True):
        axes.set_title(heading, color=INK, fontsize=10.5)
        _paint_panel(axes, columns, cards[:, order], written=len(plays) == 1)
    _name_rows(panels[0], names, colours)
    figure.suptitle(title, x=0.012, ha="left", color=INK, weight="bold")
    kinds = [card for card in _COLOURS if not card or any(card in hand for hand in plays)]
    figure.legend(
        [Patch(color=_COLOURS[card]) for card in kinds],
        [f"Play {signed(card)}" if card else "No card" for card in kinds],
        loc="outside lower center",
        ncols=len(kinds),
        frameon=False,
        labelcolor=INK,
        handlelength=1,
        columnspacing=1.2,
    )
    return figure


def _paint_panel(axes: Axes, rolls: list[Roll], cards: np.ndarray, written: bool) -> None:
    across = np.array([n + _GAP * roll.doubles for n, roll in enumerate(rolls)])
    cells = [Rectangle((across[x] - 0.5, y - 0.5), 1, 1) for y, x in np.ndindex(cards.shape)]
    fills = [_COLOURS[card] for card in cards.flat]
    axes.add_collection(PatchCollection(cells, facecolor=fills, edgecolor="white", linewidth=0.7))
    if written and len(rolls) <= 40:
        for y, x in np.argwhere(cards):
            card = int(cards[y, x])
            ink = palette.ink_on(_COLOURS[card])
            style = {"ha": "center", "va": "center_baseline", "size": 7.5, "in_layout": False}
            axes.text(across[x], y, signed(card), style, color=ink)
    step = 1 + len(rolls) // (41 if written else 24)
    axes.set_xticks(across[::step], [str(roll.total) for roll in rolls[::step]])
    for doubles, name in enumerate(("Roll", "Doubles")):
        if places := [x for x, roll in zip(across, rolls, strict=True) if roll.doubles == doubles]:
            axes.annotate(
                name,
                (float(np.mean(places)), 0),
                (0, -16),
                xycoords=("data", "axes fraction"),
                textcoords="offset points",
                ha="center",
                va="top",
                color=MUTED,
                size=9,
            )
    axes.set(xlim=(across[0] - 0.5, across[-1] + 0.5), ylim=(len(cards) - 0.5, -0.5), yticks=[])
    axes.tick_params(length=0, labelcolor=INK, labelsize=9 if written or len(rolls) < 9 else 6.3)
    axes.spines[:].set_visible(False)


def _name_rows(axes: Axes, names: Sequence[str], colours: Sequence[str | None]) -> None:
    short = [name if len(name) <= 26 else name[:25] + "…" for name in names]
    axes.set_yticks(range(len(names)), short, parse_math=False)
    axes.tick_params("y", labelsize=8.5, pad=15)
    beside = axes.get_yaxis_text1_transform(7)[0]
    for y, colour in enumerate(colours):
        if colour:
            axes.plot(0, y, "s", color=colour, ms=6, transform=beside, clip_on=False)
