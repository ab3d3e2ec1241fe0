"""Prisoners who roll for doubles: one after another on the board, and by the thousand."""

from collections import Counter
from dataclasses import replace

from monolab._display import counted, percent
from monolab.course.activities.batches import batches
from monolab.course.activities.board_play import BoardPlay
from monolab.course.activities.dice import new_dice
from monolab.course.activities.dice_views import bars_html
from monolab.course.activities.trips import story
from monolab.course.activities.walk import Trip, Walk
from monolab.course.lesson import Lesson
from monolab.course.lessons.l04_out_of_jail.jail import ENDINGS, FINE, ending, exact_endings
from monolab.dice import roll_of
from monolab.drawing.charts.chart import Chart
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.movement import Token
from monolab.rules import JAIL_TRIES
from monolab.widgets.lesson.slow import Job
from monolab.widgets.live_board import Scene

KEY = "in-jail"
_SHORT = dict(zip(ENDINGS, [*(f"Try {n + 1}" for n in range(JAIL_TRIES)), "Fine"], strict=True))


class Stays(Walk):
    """A token that is put back in jail whenever it gets out."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, start="In Jail", jail="stay", draws=False)
        self.endings = Counter[str]()
        self.ended: str | None = None
        """How the latest roll ended a stay, if it did."""

    def ready(self, token: Token) -> Token:
        return token if token.position == self.start.position else self.start

    def landed(self, trip: Trip) -> None:
        self.ended = ending(trip.start.tries, roll_of(*trip.dice))
        if self.ended:
            self.endings[self.ended] += 1


class Prisoners(BoardPlay):
    """The student sits in jail, and tries to roll out."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, KEY, mark="In Jail")

    def new_walk(self, seed: int) -> Stays:
        return Stays(seed)

    def scene(self) -> Scene:
        walk = self.walk
        says = f"You are <b>in jail</b>, with {JAIL_TRIES} tries to roll doubles."
        if walk.trips:
            trip, prisoner = walk.trips[-1], walk.endings.total() + (not walk.ended)
            says = f"Prisoner {prisoner:,}, try {trip.start.tries + 1} of {JAIL_TRIES}.<br>"
            says += story(walk.board, trip)
        counts = {short: walk.endings[name] for name, short in _SHORT.items()}
        lit = _SHORT[walk.ended] if walk.ended else None
        bars = bars_html("Prisoners with each ending", counts, 64, lit, width=76)
        summary = (
            f"{bars}<p>{_escapes(walk.endings) if walk.endings else 'How each stay ended'}</p>"
        )
        return replace(super().scene(), heat=None, says=says, summary=summary)


def _escapes(endings: Counter[str]) -> str:
    everyone = endings.total()
    free = everyone - endings[FINE]
    return f"{free:,} of {everyone:,} rolled their way out: {percent(free / everyone, 1)}"


def endings_chart(endings: Counter[str], whose: str, exact: bool = False) -> Chart:
    """The share of stays with each ending, perhaps with the exact chances marked."""
    return bar_chart(
        ENDINGS,
        {whose.capitalize() if exact else "": [endings[n] / endings.total() for n in ENDINGS]},
        marks={"Exact": exact_endings().values()} if exact else None,
        colours=[palette.SKY] if exact else [palette.BLUE] * JAIL_TRIES + [palette.ORANGE],
        title=f"{counted(endings.total(), f'{whose} prisoner')}. {_escapes(endings)}",
        x_label="How the stay ends",
        y_label="Share of prisoners",
        percent=True,
        size=(7.2, 2.8),
    )


def own_chart(walk: Stays) -> Chart | None:
    return endings_chart(walk.endings, "played", exact=True) if walk.endings else None


def simulated(prisoners: int) -> Job:
    dice, endings = new_dice(), Counter[str]()
    for batch, progress in batches(prisoners, 1000):
        stays = Stays(dice.randrange(10**9))
        while stays.endings.total() < batch:
            stays.roll(max(1, (batch - stays.endings.total()) // JAIL_TRIES))
        endings += stays.endings
        yield progress, endings_chart(endings, "simulated")
