"""Sicherman's dice on the board: the student's own rolls, and where tokens end in the long run."""

from collections import Counter
from dataclasses import replace

from monolab._display import Markup, counted, html_table, percent
from monolab.course.activities.board_play import BoardPlay
from monolab.course.activities.dice import TOTALS, chance, doubles, total_of
from monolab.course.activities.dice_views import bars_html
from monolab.course.activities.known_odds import working_out
from monolab.course.activities.walk import Walk
from monolab.course.lesson import Lesson
from monolab.course.lessons.l16_other_dice.questions import ORDINARY, SICHERMAN
from monolab.drawing.board.heat import Heat
from monolab.drawing.charts.chart import Chart
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.widgets.lesson.slow import Job
from monolab.widgets.live_board import Scene

KEY = "odd dice"
_STRONGEST = 0.001
"""The change of share that has the strongest colour, whichever way the player leaves jail."""


def new_walk(seed: int) -> Walk:
    return Walk(seed, SICHERMAN)


def totals_of(walk: Walk) -> dict[int, int]:
    seen = Counter(sum(trip.dice) for trip in walk.trips)
    return {total: seen[total] for total in TOTALS}


class OddDice(BoardPlay):
    """A token that moves by Sicherman's dice, and the tally of their totals."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, KEY, rolls=(1, 20, 1000))

    def new_walk(self, seed: int) -> Walk:
        return new_walk(seed)

    def scene(self) -> Scene:
        latest = sum(self.walk.trips[-1].dice) if self.walk.trips else None
        bars = bars_html("Your totals", totals_of(self.walk), 56, latest, width=34)
        return replace(super().scene(), summary=f"{bars}<p>Your totals</p>")


def own_totals(walk: Walk) -> Chart:
    """The student's totals, under the chances of ordinary dice."""
    return bar_chart(
        TOTALS,
        {"Your rolls": [count / walk.rolls for count in totals_of(walk).values()]},
        marks={"Ordinary dice, exactly": [chance(total_of(total)) for total in TOTALS]},
        colours=[palette.SKY],
        title=f"Your {counted(walk.rolls, 'roll')} of Sicherman's dice",
        x_label="Total",
        percent=True,
        size=(7.2, 3),
    )


def own_doubles(walk: Walk) -> Markup:
    """The student's doubles, beside what ordinary dice give on average."""
    seen = sum(doubles(*trip.dice) for trip in walk.trips)
    usual = chance(doubles)
    rows = [
        ["You rolled", f"{seen:,}", percent(seen / walk.rolls, 1)],
        ["Ordinary dice, on average", f"{float(usual * walk.rolls):,.1f}", percent(usual, 1)],
    ]
    return html_table([f"In {counted(walk.rolls, 'roll')}", "Doubles", "Share"], rows)


def change_map(jail: str) -> Job:
    """How Sicherman's dice change each place's long-run share."""
    before = (yield from working_out(ORDINARY, jail=jail, exact=False)).floats
    after = (yield from working_out(SICHERMAN, jail=jail, exact=False)).floats
    changes = [new - old for new, old in zip(after, before, strict=True)]
    place = ORDINARY.board.size
    return Scene(
        heat=Heat(changes, "Change, in percentage points", change=True, top=_STRONGEST),
        says=f"<b>In Jail</b> has {percent(before[place])} of rolls with ordinary dice, and "
        f"<b>{percent(after[place])}</b> with Sicherman's.",
        summary="<p>Each space shows the change in its long-run share of rolls, in percentage "
        "points. These figures are calculated, not simulated.</p>",
        framed={place: palette.INK},
    )
