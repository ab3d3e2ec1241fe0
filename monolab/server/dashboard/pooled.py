"""A class's rolls together, as charts. The exact odds show only when the teacher reveals them."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

import msgspec

from monolab._display import counted, percent
from monolab.dice import total_odds
from monolab.drawing.charts.chart import Chart
from monolab.drawing.charts.plots import bar_chart, line_chart
from monolab.drawing.primitives import palette
from monolab.server.dashboard.plays import Play, Tally

_POINTS = 80
_SIZE = (13, 3.6)


class Figure(msgspec.Struct, frozen=True):
    """A chart's Vega-Lite and its table's HTML, with a sentence to go under it."""

    name: str
    spec: str
    table: str
    says: str


def figures_of(play: Play, tallies: Sequence[Tally], reveal: bool) -> list[Figure]:
    """The totals, one total's share as the rolls mount up, and the landings if they have odds."""
    tallies = [tally for tally in tallies if tally.totals]
    if not tallies:
        return []
    totals, odds = b"".join(tally.totals for tally in tallies), total_odds(play.dice)
    title = f"{counted(len(totals), 'roll')} by {counted(len(tallies), 'student')}"
    counts = [totals.count(total) for total in odds]
    exact = [*odds.values()] if reveal else None
    figures = [_shares("Dice", title, "Total", [*map(str, odds)], counts, exact)]
    figures.append(_closing_in(totals, odds, reveal))
    if play.new_walk and play.chances:
        tokens: Counter[int] = Counter()
        for tally in tallies:
            tokens[len(tally.totals) // tally.tokens] += tally.tokens
        landings = [*map(sum, zip(*(tally.landings for tally in tallies), strict=True))]
        shares, names = play.chances.shares(tokens), play.new_walk(0).board.labels
        reached = [place for place, share in enumerate(shares) if share]
        labels = [names[place] for place in reached]
        counts = [landings[place] for place in reached]
        chances = [shares[place] for place in reached]
        figures.append(_shares("Landings", title, "", labels, counts, chances if reveal else None))
    return figures


def _shares(
    name: str,
    title: str,
    axis: str,
    labels: Sequence[str],
    counts: Sequence[int],
    exact: Sequence[Fraction | float] | None,
) -> Figure:
    shares, says, marks = [Fraction(count, sum(counts)) for count in counts], "", None
    if exact:
        is_rounded = isinstance(exact[0], float)
        marks = {"Exact odds for these rolls, rounded" if is_rounded else "Exact odds": exact}
        gaps = [abs(float(share - chance)) for share, chance in zip(shares, exact, strict=True)]
        place = gaps.index(max(gaps))
        seen, chance = percent(shares[place]), percent(exact[place])
        says = f"The widest gap is at {labels[place]}: about {seen}, against {chance}."
    chart = bar_chart(
        labels,
        {"The class": shares},
        marks=marks,
        colours=[palette.SKY],
        title=title,
        x_label=axis,
        y_label="Share of rolls",
        percent=True,
        size=_SIZE,
    )
    return _figure(name, chart, says)


def _closing_in(totals: bytes, odds: dict[int, Fraction], reveal: bool) -> Figure:
    total = max(odds, key=odds.__getitem__)
    sizes = sorted({round(len(totals) ** (n / _POINTS)) for n in range(_POINTS + 1)})
    sizes = [size for size in sizes if size >= min(10, len(totals))]
    chart = line_chart(
        sizes,
        {"The class": [Fraction(totals.count(total, 0, size), size) for size in sizes]},
        levels={"Exact odds": odds[total]} if reveal else None,
        title=f"The share of rolls that total {total}, as each student's are added",
        x_label="Rolls",
        y_label="Share of rolls",
        percent=True,
        log_x=True,
        y_range=(0, None),
        size=_SIZE,
    )
    return _figure("Closing in", chart, "")


def _figure(name: str, chart: Chart, says: str) -> Figure:
    return Figure(name, chart.json(), chart.table.html() if chart.table else "", says)
