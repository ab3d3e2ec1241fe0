"""Lesson 3's simulation and grid: runs without doubles, and one event given another."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import ipywidgets

from monolab._display import counted, escape, percent
from monolab.course.activities import dice
from monolab.course.activities.activity import Activity
from monolab.course.activities.batches import batches
from monolab.course.activities.dice import FACES, OUTCOMES, Event, Pair, both, chance, count
from monolab.course.activities.dice_views import BLUE, LIT, RED, die_html
from monolab.course.lesson import Lesson
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.widgets.base import classed
from monolab.widgets.lesson.cards import note
from monolab.widgets.lesson.slow import Job

LONG_WAIT = 5


@dataclass
class Waits:
    """Rolls, by the number of misses just before each. The last count takes all longer waits."""

    rolls: list[int]
    doubles: list[int]
    wait: int = 0

    @classmethod
    def up_to(cls, longest: int) -> "Waits":
        return cls([0] * (longest + 1), [0] * (longest + 1))

    def add(self, pairs: Iterable[Pair]) -> None:
        for pair in pairs:
            kind, matched = min(self.wait, len(self.rolls) - 1), dice.doubles(*pair)
            self.rolls[kind] += 1
            self.doubles[kind] += matched
            self.wait = 0 if matched else self.wait + 1


def waits_charts(rolls: int, longest: int, own: Sequence[Pair]) -> Job:
    """The share of doubles after each length of wait: in the student's rolls, and then in more."""
    waits, more = Waits.up_to(longest), dice.new_dice()
    waits.add(own)
    for batch, progress in [(0, 0.0)] * bool(own) + batches(rolls, 10_000):
        waits.add(dice.throws(more, batch))
        simulated = counted(sum(waits.rolls) - len(own), "simulated roll")
        pairs = zip(waits.doubles, waits.rolls, strict=True)
        chart = bar_chart(
            [*range(longest), f"{longest}+"],
            [hits / seen if seen else math.nan for hits, seen in pairs],
            title=f"Your {counted(len(own), 'roll')}, and {simulated}" if own else simulated,
            x_label="Rolls in a row without doubles, just before this one",
            y_label="Share that were doubles",
            percent=True,
            size=(7.2, 3.2),
        )
        yield progress, chart


def relation(first: Event, second: Event) -> str:
    """Whether two events are "disjoint", "independent" or "neither"."""
    together = chance(both(first, second))
    if not together:
        return "disjoint"
    return "independent" if together == chance(first) * chance(second) else "neither"


@dataclass
class Asked:
    """The places, among the events, of the one in question and the one that is known."""

    wanted: int = 0
    known: int = 1


class Given(Activity[Asked]):
    """The sample space, cut down to what is known."""

    def __init__(self, lesson: Lesson, events: Mapping[str, Event]) -> None:
        super().__init__()
        self._events = events
        self.wanted = ipywidgets.ToggleButtons(options=[*events], description="A, the question")
        self.known = ipywidgets.ToggleButtons(options=[*events], description="B, what you know")
        self.grid = ipywidgets.HTML()
        self.status = ipywidgets.HTML(layout={"flex": "1 1 260px"})
        self.swap = self.action("Swap A and B", self._swap)
        for choice in self.wanted, self.known:
            self.follow(choice, self._choose)
        columns = classed("ml-columns", [self.grid, self.status])
        self.fill(self.wanted, self.known, classed("ml-row", [self.swap]), columns)
        self.keep_in(lesson, "given")

    def blank(self) -> Asked:
        return Asked()

    def _choose(self) -> None:
        self.state = Asked(self.wanted.index, self.known.index)

    def _swap(self) -> None:
        self.state = Asked(self.state.known, self.state.wanted)

    def show(self) -> None:
        names = [*self._events]
        self.wanted.value, self.known.value = names[self.state.wanted], names[self.state.known]
        a, b = self._events[self.wanted.value], self._events[self.known.value]
        self.grid.value = _grid_html(a, b)
        a_name, b_name = escape(self.wanted.value), escape(self.known.value)
        meaning = {
            "disjoint": "<b>Disjoint.</b> They never happen together, so B rules A out.",
            "independent": "<b>Independent.</b> Knowing B does not change the chance of A.",
            "neither": "<b>Neither disjoint nor independent.</b> Knowing B makes A "
            f"{'more' if chance(a, b) > chance(a) else 'less'} likely.",
        }[relation(a, b)]
        self.status.value = (
            f"<p>Yellow is A. The frames are B, which leaves {count(b)} of the outcomes. "
            f"A happens in {count(both(a, b))} of them.</p>"
            f"<p>P({a_name}) = {_share(count(a), len(OUTCOMES))}</p>"
            f"<p><b>P({a_name} | {b_name}) = {_share(count(both(a, b)), count(b))}</b></p>"
            f"{note(meaning)}"
        )

    def static_html(self) -> str:
        return f"{self.grid.value}{self.status.value}"


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} {'≈' if 1000 * part % whole else '='} {percent(part / whole, 1)}"


def _grid_html(shaded: Event, framed: Event) -> str:
    """The outcomes as a table. A screen reader hears which events each one is in."""

    def cell(red: int, blue: int) -> str:
        fill = f"background:{LIT};color:{palette.INK};" if shaded(red, blue) else ""
        known = "border-color:currentColor;font-weight:bold" if framed(red, blue) else ""
        events = [name for name, event in (("A", shaded), ("B", framed)) if event(red, blue)]
        return (
            f'<td aria-label="{red}+{blue}, in {" and ".join(events) or "neither"}" style="'
            f'padding:0 5px;text-align:center;border:2px solid transparent;{fill}{known}">'
            f"{red}+{blue}</td>"
        )

    def heading(face: int, colour: str) -> str:
        return f'<th style="padding:0;text-align:center">{die_html(face, colour, 22)}</th>'

    head = "".join(heading(face, BLUE) for face in FACES)
    rows = "".join(
        f'<tr style="background:none">{heading(red, RED)}'
        f"{''.join(cell(red, blue) for blue in FACES)}</tr>"
        for red in FACES
    )
    return (
        '<table aria-label="The outcomes" style="border-collapse:separate;border-spacing:2px;'
        f'margin:0"><tr style="background:none"><td></td>{head}</tr>{rows}</table>'
    )
