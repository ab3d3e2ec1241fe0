"""Heat maps: a colour and a figure for each place, and the legend that explains them."""

import math
from collections.abc import Iterable
from typing import SupportsFloat

from monolab._display import minus, percent, points
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter

LEGEND_HEIGHT = 46


class Heat:
    """A share for each place, by its number with In Jail last. None leaves a place plain.

    - `caption`: what the legend says the colours mean.
    - `change`: the values are changes of share, shown as signed percentage points, purple for a
      fall and orange for a rise.
    - `top`: the value with the strongest colour. Fix it to compare maps. Left out, it is a round
      number above the values, ignoring one that dwarfs the rest.
    - `labels`: text to print in place of the percentages, for values that are not shares. The
      legend then shows plain numbers.

    >>> heat = Heat([0.02, 0.031, 0.11, None, 0.025, 0.02])
    >>> heat.top, heat.labels[:4]
    (0.04, ['2.00%', '3.10%', '11.00%', ''])
    """

    def __init__(
        self,
        values: Iterable[SupportsFloat | None],
        caption: str = "",
        *,
        change: bool = False,
        top: float | None = None,
        labels: Iterable[str] | None = None,
    ) -> None:
        self.values = [None if value is None else float(value) for value in values]
        self.caption, self.change, self._shares = caption, change, labels is None
        self.top = top or top_for(value for value in self.values if value is not None)
        say = points if change else percent
        self.labels = list(labels or ("" if value is None else say(value) for value in self.values))

    def colour(self, value: float | None) -> str:
        """The colour that stands for a value."""
        if value is None:
            return palette.PAPER
        if self.change:
            return palette.along(palette.DIVERGING, 0.5 + value / self.top / 2)
        return palette.along(palette.SEQUENTIAL, value / self.top)

    def paint_legend(self, painter: Painter, box: Box) -> None:
        """The caption, the colour bar and its scale, in a box `LEGEND_HEIGHT` tall."""
        caption, rest = box.inset(max(0, box.width - 400) / 2, 0).cut("top", 18)
        painter.words(self.caption, caption, 13, palette.MUTED)
        bar = rest.inset(24, 0).cut("top", 11)[0]
        low, steps = -self.top if self.change else 0, 41
        for n in range(steps):
            shade = self.colour(low + (self.top - low) * n / (steps - 1))
            painter.rect(bar.cut("left", bar.width * n / steps)[1].cut("left", 12)[0], shade)
        painter.rect(bar, stroke=palette.MUTED, line=0.6)
        for share in (0, 0.5, 1) if bar.width > 150 else (0, 1):
            label = self._tick(low + (self.top - low) * share)
            painter.text(label, (bar.at(share, 0)[0], bar.bottom + 10), 12, palette.MUTED)

    def _tick(self, value: float) -> str:
        number = value * 100 if self._shares else value
        text = f"{round(number, 9):+,g}" if self.change and value else f"{round(number, 9):,g}"
        text = minus(text) + ("%" if self._shares and not self.change else "")
        beyond = abs(value) == self.top and any(v / value > 1 + 1e-9 for v in self.values if v)
        return f"{text} or {'more' if value > 0 else 'less'}" if beyond else text


def top_for(values: Iterable[float]) -> float:
    """A round number for the end of a scale. One value far above the rest may pass it."""
    sizes = sorted((abs(value) for value in values if abs(value) > 1e-12), reverse=True)
    if not sizes:
        return 0.01
    most = sizes[1] if len(sizes) > 4 and sizes[0] > 1.5 * sizes[1] else sizes[0]
    power = 10.0 ** math.floor(math.log10(most))
    steps = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)
    return next(round(step * power, 15) for step in steps if step * power >= most * (1 - 1e-9))
