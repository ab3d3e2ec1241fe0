"""Widgets and pictures for lessons about two dice."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

import ipywidgets
from matplotlib.patches import Rectangle

from monolab._display import Markup, escape
from monolab.course.activities.dice import FACES, OUTCOMES, Event, Pair, count, new_dice
from monolab.course.views import Callout, note
from monolab.course.wording import said
from monolab.drawing.charts.plots import new_axes
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.widgets.base import classed

RED, BLUE, LIT = "#c8372d", palette.BLUE, "#f0c24b"

_PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}
_GRID_CSS = """
.ml-card .ml-grid { display: grid; grid-template-columns: 30px repeat(6, 50px); gap: 3px; }
.ml-card .ml-grid { margin-top: 6px; }
.ml-card .ml-grid > * { width: 100%; height: 32px; margin: 0; padding: 0; text-align: center; }
.ml-card .ml-grid button.mod-active { background: #f0c24b; color: #1c2430; font-weight: bold; }
"""


def die_html(face: int, colour: str, size: int = 40) -> Markup:
    pips = "".join(
        f'<circle cx="{10 + 10 * (int(n) % 3)}" cy="{10 + 10 * (int(n) // 3)}" r="3.8"/>'
        for n in _PIPS[face]
    )
    return Markup(
        f'<svg role="img" aria-label="{face}" viewBox="0 0 40 40" width="{size}" height="{size}" '
        f'style="vertical-align:middle;margin:1px"><rect width="40" height="40" rx="7" '
        f'fill="{colour}"/><g fill="#fff">{pips}</g></svg>'
    )


def pair_html(pair: Pair, size: int = 40) -> Markup:
    return Markup(die_html(pair[0], RED, size) + die_html(pair[1], BLUE, size))


def bars_html(
    counts: Mapping[Any, int], height: int = 110, lit: object = None, width: int = 48
) -> Markup:
    """A small bar chart of counts, quick enough to redraw at every click."""
    top = max(5, *counts.values())
    columns = "".join(
        f'<div style="flex:1;text-align:center"><span class="ml-muted">{n:,}</span>'
        f'<div style="height:{height * n / top:.1f}px;margin:0 2px;'
        f'background:{palette.ORANGE if label == lit else BLUE}"></div>'
        f'<div style="border-top:1px solid #888;font-weight:bold">{label}</div></div>'
        for label, n in counts.items()
    )
    alt = ", ".join(f"{label}: {n}" for label, n in counts.items())
    return Markup(
        f'<div role="img" aria-label="{alt}" style="display:flex;align-items:flex-end;'
        f'height:{height + 46}px;max-width:{width * len(counts)}px;white-space:nowrap">'
        f"{columns}</div>"
    )


class Experiment(Callout):
    """Buttons that repeat a trial. A subclass writes `clear`, `run`, `draw` and `picture`."""

    def __init__(self, buttons: Mapping[str, int]) -> None:
        super().__init__(palette.GREEN)
        self.dice, self.view = new_dice(), ipywidgets.HTML()
        self.buttons = [self.button(text, partial(self._run, n)) for text, n in buttons.items()]
        self.buttons[0].button_style = "primary"
        self.again = self.button("Start again", self._clear)
        self.fill(classed("ml-row", [*self.buttons, self.again]), self.view)
        self._clear()

    def _clear(self) -> None:
        self.clear()
        self.view.value = self.draw()

    def _run(self, times: int) -> None:
        self.run(times)
        self.view.value = self.draw()

    def clear(self) -> None:
        raise NotImplementedError

    def run(self, times: int) -> None:
        raise NotImplementedError

    def draw(self) -> str:
        raise NotImplementedError


def _framed(cells: Iterable[ipywidgets.Widget]) -> ipywidgets.Box:
    """A widget for each outcome, with the red die down the side and the blue along the top."""
    rest = iter(cells)
    parts = [ipywidgets.HTML(), *(ipywidgets.HTML(die_html(face, BLUE, 26)) for face in FACES)]
    for face in FACES:
        parts += [ipywidgets.HTML(die_html(face, RED, 26)), *(next(rest) for _ in FACES)]
    return classed("ml-grid", parts)


class OutcomeGrid(Callout):
    """The sample space as buttons. The student lights every outcome in an event."""

    def __init__(self, events: Mapping[str, Event]) -> None:
        super().__init__(palette.GREEN, _GRID_CSS)
        self._events = events
        self.event = ipywidgets.ToggleButtons(options=[*events])
        self.cells = {
            (red, blue): ipywidgets.ToggleButton(
                description=f"{red}+{blue}", tooltip=f"Red {red}, blue {blue}"
            )
            for red, blue in OUTCOMES
        }
        self.status = ipywidgets.HTML(layout={"flex": "1 1 220px"})
        self._lit: dict[str, set[Pair]] = {name: set() for name in events}
        for pair, cell in self.cells.items():
            cell.observe(self.guard(partial(self._clicked, pair)), "value")
        self.event.observe(self.guard(lambda _: self._draw()), "value")
        self.fill(self.event, classed("ml-columns", [_framed(self.cells.values()), self.status]))
        self._draw()

    def _clicked(self, pair: Pair, change: Mapping[str, bool]) -> None:
        lit = self._lit[self.event.value]
        if change["new"] != (pair in lit):
            lit ^= {pair}
            self._draw()

    def _draw(self) -> None:
        name, size = self.event.value, len(OUTCOMES)
        lit, event = self._lit[name], self._events[name]
        for pair, cell in self.cells.items():
            cell.value = pair in lit
        if strays := sorted(pair for pair in lit if not event(*pair)):
            wrong = "{}+{} does not belong. Click it again to turn it off.".format(*strays[0])
            self.status.value = note(f"<b>✗</b> {wrong}", palette.ORANGE)
        elif len(lit) == count(event):
            share = Fraction(len(lit), size)
            unreduced = f"{len(lit)}/{size} = " * (share.denominator != size)
            self.status.value = note(
                f"<b>✓</b> That is all of them: {len(lit)} of the {size} outcomes.<br>"
                f"<b>P({escape(name)}) = {unreduced}{said(share)}</b>",
                palette.GREEN,
            )
        else:
            so_far = f"<br>{len(lit)} so far. There are more." if lit else ""
            self.status.value = note(f"Click every outcome with <b>{escape(name)}</b>.{so_far}")

    def picture(self) -> Picture:
        name, event = next(iter(self._events.items()))
        return grid_picture(f"Outcomes with {name}", event)


def grid_picture(title: str, shaded: Event, framed: Event | None = None) -> Picture:
    """The sample space, with one event shaded and perhaps another in dark frames."""
    figure, axes = new_axes((4.4, 3.3))
    for red, blue in OUTCOMES:
        edge = palette.INK if framed and framed(red, blue) else "none"
        fill = LIT if shaded(red, blue) else "#eef0f3"
        axes.add_patch(Rectangle((blue - 0.45, red - 0.43), 0.9, 0.86, fc=fill, ec=edge, lw=2))
        axes.text(blue, red, f"{red}+{blue}", ha="center", va="center", color=palette.INK)
    axes.set(xlim=(0.45, FACES[-1] + 0.55), ylim=(FACES[-1] + 0.55, 0.45))
    axes.set(xticks=FACES, yticks=FACES, frame_on=False)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.xaxis.set_label_position("top")
    axes.set_xlabel("Blue die", color=BLUE)
    axes.set_ylabel("Red die", color=RED)
    figure.suptitle(title, x=0.02, ha="left", color=palette.INK, weight="bold", size=11)
    lit = ", ".join("{}+{}".format(*pair) for pair in OUTCOMES if shaded(*pair))
    return Picture.of(figure, f"A grid of the outcomes of two dice. {title}. Shaded: {lit}.")
