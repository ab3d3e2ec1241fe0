"""The student buys one group of hotels, a rival takes the other, and an opponent pays rent."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

import ipywidgets

from monolab._display import Markup, counted, escape, html_table
from monolab.board import HOTEL
from monolab.classwork.wording import dollars
from monolab.course.activities.batches import batches
from monolab.course.activities.board_play import BoardPlay
from monolab.course.activities.dice import new_dice
from monolab.course.activities.walk import Trip, Walk
from monolab.course.lesson import Lesson
from monolab.course.lessons.l07_orange_or_blue.landlord import (
    BOARD,
    EVENING,
    HOTELS,
    RIVALS,
    cost,
    takings,
)
from monolab.drawing.charts.chart import Chart
from monolab.drawing.charts.plots import bar_chart, line_chart
from monolab.drawing.primitives import palette
from monolab.errors import BadValueError
from monolab.widgets.lesson.slow import Job
from monolab.widgets.live_board import Scene

KEY = "hotels"
_BUY = 10


class Tenancy(Walk):
    """The opponent's walk, and the `group` that the student has bought."""

    group: str | None = None

    def do(self, action: int, value: int) -> None:
        if action != _BUY:
            super().do(action, value)
        elif value in range(len(RIVALS)):
            self.group = self.group or RIVALS[value]
        else:
            raise BadValueError("That group is not for sale.")

    @property
    def rolls_left(self) -> int:
        return super().rolls_left if self.group else 0

    def rent(self, trip: Trip) -> int:
        """What this roll pays the student."""
        return HOTELS[str(self.group)].get(trip.end.position, 0)


class Landlord(BoardPlay):
    """First the choice of a group, and then the opponent's rolls."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, KEY, rolls=(1, EVENING, 1000))

    def new_walk(self, seed: int) -> Tenancy:
        return Tenancy(seed)

    def controls(self) -> list[ipywidgets.Widget]:
        self.offers = [
            self.choice(f"Buy {group}", _BUY, number, button_style="primary")
            for number, group in enumerate(RIVALS)
        ]
        return [self.row]

    def offered(self) -> list[ipywidgets.Button]:
        return super().offered() if self.walk.group else self.offers

    def scene(self) -> Scene:
        walk, scene = self.walk, super().scene()
        hotels = {place: HOTEL for group in RIVALS for place in HOTELS[group]}
        if not walk.group:
            says = "Choose a group, with its hotels. A rival takes the other."
            framed = dict.fromkeys(hotels, palette.INK)
            return replace(scene, says=says, summary=_prices(), houses=hotels, framed=framed)
        framed = dict.fromkeys(HOTELS[walk.group], palette.INK)
        return replace(
            scene, says=self._news(), summary=_accounts(walk), houses=hotels, framed=framed
        )

    def _news(self) -> str:
        walk = self.walk
        if not walk.trips:
            return f"You own <b>{walk.group}</b>. Now roll for your opponent, who is on Go."
        place = walk.trips[-1].end.position
        paid = "There is no rent."
        for group in RIVALS:
            if rent := HOTELS[group].get(place):
                who = "You collect" if group == walk.group else "Your rival collects"
                paid = f"{who} <b>{escape(dollars(rent))}</b>."
        sent = ", after a card" if any(step.steps for step in walk.trips[-1].moves[1:]) else ""
        return f"Roll {walk.rolls:,} ends on <b>{escape(BOARD.names[place])}</b>{sent}. {paid}"


def _columns(heads: list[str], columns: list[dict[str, str]]) -> Markup:
    """A column for each group, so that the table fits a phone."""
    swatches = (
        Markup(f'<span aria-hidden="true" style="color:{BOARD.colours[group]}">■</span> {head}')
        for group, head in zip(RIVALS, heads, strict=True)
    )
    rows = ([row, *(column[row] for column in columns)] for row in columns[0])
    return html_table(["Hotels", *swatches], rows)


def _prices() -> Markup:
    columns = [
        {
            "Streets": str(len(HOTELS[group])),
            "Lowest rent": dollars(min(HOTELS[group].values())),
            "Highest rent": dollars(max(HOTELS[group].values())),
            "Cost": dollars(cost(group)),
        }
        for group in RIVALS
    ]
    return _columns([group.capitalize() for group in RIVALS], columns)


def _accounts(walk: Tenancy) -> Markup:
    columns = []
    for group in RIVALS:
        rent = takings(group, Counter(dict(enumerate(walk.landings))))
        columns.append(
            {
                "Rent so far": dollars(rent),
                "Rent per roll": dollars(rent / walk.rolls) if walk.rolls else "",
                "Cost": dollars(cost(group)),
                "Paid back?": "Yes" if rent >= cost(group) else "Not yet",
            }
        )
    return _columns(["Yours" if group == walk.group else "Rival's" for group in RIVALS], columns)


def own_rents(walk: Tenancy) -> str:
    """The student's rolls as a distribution, whose mean is their rent per roll."""
    counts, rolls = Counter(map(walk.rent, walk.trips)), walk.rolls
    rows = [
        [dollars(rent), f"{n:,}", f"{n / rolls:.3f}", dollars(rent * n / rolls)]
        for rent, n in sorted(counts.items())
    ]
    mean = dollars(sum(rent * n for rent, n in counts.items()) / rolls)
    rows.append([Markup("<b>All</b>"), f"{rolls:,}", "1", Markup(f"<b>{escape(mean)}</b>")])
    table = html_table(["Rent", "Rolls", "Share", "Rent × share"], rows)
    return f"<p>What each roll paid your {walk.group} hotels, rounded:</p>{table}"


def own_payback(walk: Tenancy) -> Chart:
    """The student's total rent, roll by roll, until a while after it has paid for the hotels."""
    price = cost(str(walk.group))
    totals = [0, *accumulate(map(walk.rent, walk.trips))]
    repaid = next((rolls for rolls, total in enumerate(totals) if total >= price), None)
    totals = totals[: max(2 * EVENING, (repaid or len(totals)) + 10)]
    result = f"paid back on roll {repaid:,}" if repaid else "have not paid back yet"
    return line_chart(
        range(len(totals)),
        totals,
        levels={"Cost": price},
        title=f"Your {walk.group} hotels {result}",
        x_label="Opponent's rolls",
        y_label="Total rent, dollars",
        size=(7.2, 2.8),
    )


def short_games(seed: int, games: int, rolls: int) -> list[Counter[int]]:
    """For each game, where an opponent's first rolls end."""
    walk = Walk(seed, tokens=games)
    walk.roll(rolls)
    return [Counter(trip.end.position for trip in walk.trips[n::games]) for n in range(games)]


def simulated(games: int, rolls: int) -> Job:
    dice, band = new_dice(), 1000 * -(-rolls // EVENING)
    totals: dict[str, list[int]] = {group: [] for group in RIVALS}
    for batch, progress in batches(games, max(1, 4_000 // rolls)):
        for landings in short_games(dice.randrange(10**9), batch, rolls):
            for group in RIVALS:
                totals[group].append(takings(group, landings))
        played, series = len(totals[RIVALS[0]]), {}
        for group in RIVALS:
            bins = Counter(min(-(-total // band), 7) for total in totals[group])
            series[group.capitalize()] = [bins[n] / played for n in range(8)]
        means = ", ".join(f"{g} {dollars(round(sum(totals[g]) / played))}" for g in RIVALS)
        chart = bar_chart(
            ["Nothing", *(f"≤ {band * n:,}" for n in range(1, 7)), "More"],
            series,
            title=f"{counted(played, 'simulated game')}. Mean rent: {means}",
            x_label=f"Total rent from {counted(rolls, 'roll')}, in bands of {dollars(band)}",
            y_label="Share of games",
            percent=True,
            colours=[BOARD.colours[group] for group in RIVALS],
            size=(7.2, 3.2),
        )
        yield progress, chart
