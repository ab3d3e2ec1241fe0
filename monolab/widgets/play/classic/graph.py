"""The review's graph of each player's chance of winning, as SVG that stretches to fit its box."""

import math
from collections.abc import Sequence

from monolab.coach.reviews import Moment
from monolab.drawing.board.pieces import Piece
from monolab.widgets.play.sidebar import badge

_MOST_TICKS = 12


def lines(moments: Sequence[Moment], pieces: Sequence[Piece]) -> str:
    """A line for each player, over a grid. The moments are evenly spaced."""
    starts = _round_starts(moments)
    grid = "".join(f"M0 {height}H100" for height in (0, 25, 50, 75, 100))
    grid += "".join(f"M{across:.2f} 0V100" for across in starts.values())
    paths = [f'<path class="ml-grid" d="{grid}"/>']
    for seat, piece in enumerate(pieces):
        spots = " ".join(
            f"{_across(moments, n):.2f},{100 - 100 * moment.chances[seat]:.1f}"
            for n, moment in enumerate(moments)
        )
        paths.append(f'<polyline stroke="{piece.colour}" points="{spots}"/>')
    labels = [f'<i class="ml-up" style="top:{100 - up}%">{up}%</i>' for up in (0, 50, 100)]
    labels += [f'<i class="ml-along" style="left:{at:.2f}%">{n}</i>' for n, at in starts.items()]
    svg = f'<svg viewBox="0 0 100 100" preserveAspectRatio="none">{"".join(paths)}</svg>'
    return f'<div aria-hidden="true">{svg}{"".join(labels)}</div>'


def marks(moments: Sequence[Moment], number: int, pieces: Sequence[Piece]) -> str:
    """Each player's token on their line at one moment, so that colour is not the only clue."""
    across = _across(moments, number)
    return "".join(
        badge(piece, f"left:{across:.2f}%;top:{1 - chance:.1%};")
        for piece, chance in zip(pieces, moments[number].chances, strict=True)
    )


def _across(moments: Sequence[Moment], number: int) -> float:
    return 100 * number / max(1, len(moments) - 1)


def _round_starts(moments: Sequence[Moment]) -> dict[int, float]:
    """How far across some evenly chosen rounds begin."""
    starts: dict[int, float] = {}
    for number, moment in enumerate(moments):
        starts.setdefault(moment.round, _across(moments, number))
    step = math.ceil(len(starts) / _MOST_TICKS)
    if step > 2:
        step = 5 * math.ceil(step / 5)
    return {number: across for number, across in starts.items() if number % step == 0}
