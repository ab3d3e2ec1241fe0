"""Lesson 5's boards: the tiny one, and Free Parking on the real one."""

from collections import Counter
from dataclasses import replace

from monolab._display import Markup, counted, html_table, percent
from monolab.course.activities.batches import batches
from monolab.course.activities.board_play import BoardPlay
from monolab.course.activities.dice import new_dice
from monolab.course.activities.tiny_board import RULES, SPACES, STATES
from monolab.course.activities.walk import Trip, Walk
from monolab.course.lesson import Lesson
from monolab.course.lessons.l05_states.questions import BOARD, PARKING
from monolab.drawing.charts.plots import bar_chart
from monolab.movement import Token
from monolab.rules import DOUBLES_TO_JAIL
from monolab.widgets.lesson.slow import Job
from monolab.widgets.live_board import Scene

TINY_KEY = "tiny board"
_RUNS = range(DOUBLES_TO_JAIL)
"""The doubles that a player may have rolled so far in a turn."""


def _space_of(place: int) -> int:
    """The tiny board's Jail is one space, however a token came there."""
    return SPACES.index("Jail") if place == RULES.board.in_jail else place


class TinyWalk(Walk):
    """A token on the tiny board, which forgets its doubles and which Jail does not hold."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, RULES)
        self.moves = [[0] * len(STATES) for _ in STATES]
        """How often it went from each state to each."""

    def ready(self, token: Token) -> Token:
        return Token(_space_of(token.position))

    def landed(self, trip: Trip) -> None:
        self.moves[trip.start.position][_space_of(trip.end.position)] += 1


def moves_table(walk: TinyWalk) -> Markup:
    """How often each move was made, as a count and as a share of its row."""
    rows = []
    for start, counts in zip(STATES, walk.moves, strict=True):
        total = sum(counts)
        cells = [f"{n:,} ({percent(n / total, 0)})" if n else "0" for n in counts]
        rows.append([Markup(f"<b>From {start}</b>"), *cells])
    return html_table(["Your moves", *(f"To {end}" for end in STATES)], rows)


def _move_line(walk: TinyWalk) -> str:
    trip = walk.trips[-1]
    start, stop = SPACES[trip.start.position], SPACES[trip.moves[0].stop]
    end = SPACES[_space_of(trip.end.position)]
    by_way_of = "" if stop == end else f"{stop}, and so to "
    return f"Roll {walk.rolls:,}: from {start}, {sum(trip.dice)} steps to {by_way_of}<b>{end}</b>."


class TinyPlay(BoardPlay):
    """The tiny board, with a tally of the token's moves."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, TINY_KEY, rolls=[1, 10, 1000])

    def new_walk(self, seed: int) -> TinyWalk:
        return TinyWalk(seed)

    def scene(self) -> Scene:
        scene = super().scene()
        routes = [[*map(_space_of, places)] for places in scene.routes]
        says = _move_line(self.walk) if self.walk.trips else scene.says
        return replace(scene, routes=routes, heat=None, says=says, summary=moves_table(self.walk))


class Jailings:
    """Rolls from Free Parking, and those that ended in jail, by the doubles rolled before."""

    def __init__(self) -> None:
        self.rolls, self.jailed = Counter[int](), Counter[int]()

    def add(self, trip: Trip) -> None:
        if trip.start.position == PARKING:
            self.rolls[trip.start.doubles] += 1
            self.jailed[trip.start.doubles] += trip.end.position == BOARD.in_jail

    def share(self, doubles: int) -> float:
        return self.jailed[doubles] / (self.rolls[doubles] or 1)

    def share_text(self, doubles: int) -> str:
        return percent(self.share(doubles), 1) if self.rolls[doubles] else ""


class ParkingWalk(Walk):
    """Every roll starts on Free Parking, with each number of doubles so far in turn."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, start=PARKING)
        self.jailings = Jailings()

    def ready(self, token: Token) -> Token:
        return Token(PARKING, self.rolls % len(_RUNS))

    def landed(self, trip: Trip) -> None:
        self.jailings.add(trip)


class ParkingPlay(BoardPlay):
    """The real board, with the share of rolls from Free Parking that end in jail."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, "free parking", rolls=[1, 30, 900])

    def new_walk(self, seed: int) -> ParkingWalk:
        return ParkingWalk(seed)

    def scene(self) -> Scene:
        scene, walk = super().scene(), self.walk
        seen = walk.jailings
        rows = ([n, f"{seen.rolls[n]:,}", f"{seen.jailed[n]:,}", seen.share_text(n)] for n in _RUNS)
        table = html_table(["Doubles so far", "Rolls", "Jailed", "Share"], rows)
        if not walk.trips:
            return replace(scene, summary=table)
        before = f"<b>{counted(walk.trips[-1].start.doubles, 'double')} so far.</b>"
        return replace(scene, says=f"{before} {scene.says}", summary=table)


def game_charts(rolls: int) -> Job:
    """The same shares in ordinary play, as its rolls mount up. Each batch sets out from Go."""
    dice, seen, done = new_dice(), Jailings(), 0
    for batch, progress in batches(rolls, 2_500):
        walk = Walk(dice.randrange(10**9))
        walk.roll(batch)
        for trip in walk.trips:
            seen.add(trip)
        done += batch
        chart = bar_chart(
            _RUNS,
            [*map(seen.share, _RUNS)],
            title=f"{seen.rolls.total():,} rolls from Free Parking, in {done:,} simulated rolls",
            x_label="Doubles so far this turn",
            y_label="Share that ended in jail",
            percent=True,
            size=(7.2, 3),
        )
        yield progress, chart
