"""Lesson 3's widgets: runs without doubles, and one event given another."""

from collections import Counter
from collections.abc import Iterable, Mapping

import ipywidgets

from monolab._display import counted, escape, html_table, percent
from monolab.course.activities import dice
from monolab.course.activities.dice import FACES, OUTCOMES, Event, Pair, both, chance, count
from monolab.course.activities.dice_views import (
    BLUE,
    LIT,
    RED,
    Experiment,
    die_html,
    grid_picture,
    pair_html,
)
from monolab.course.views import Callout, note
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.widgets.base import classed

LONG_WAIT = 5


class Waits:
    """Sorts rolls by how many in a row before them were not doubles."""

    def __init__(self, longest: int) -> None:
        self.longest = longest
        self.wait = 0
        self.rolls: Counter[int] = Counter()
        self.doubles: Counter[int] = Counter()

    def add(self, pairs: Iterable[Pair]) -> None:
        for pair in pairs:
            kind, matched = min(self.wait, self.longest), dice.doubles(*pair)
            self.rolls[kind] += 1
            self.doubles[kind] += matched
            self.wait = 0 if matched else self.wait + 1

    def label(self, kind: int) -> str:
        return f"{kind}+" if kind == self.longest else str(kind)


def waits_picture(rolls: int, longest: int) -> Picture:
    """The share of doubles after each length of wait, in one long simulation."""
    waits = Waits(longest)
    waits.add(dice.throws(dice.new_dice(), rolls))
    kinds = sorted(waits.rolls)
    return bar_chart(
        map(waits.label, kinds),
        [waits.doubles[kind] / waits.rolls[kind] for kind in kinds],
        title=f"Do doubles become due? {counted(rolls, 'simulated roll')}",
        x_label="Rolls in a row without doubles, just before this one",
        y_label="Share that were doubles",
        percent=True,
        size=(7.2, 3.2),
    )


class Streaks(Experiment):
    """A long run of rolls, sorted by the wait before each."""

    def __init__(self) -> None:
        super().__init__({"Roll": 1, "Roll 20 times": 20, "Roll 500 times": 500})

    def clear(self) -> None:
        self.waits = Waits(LONG_WAIT)
        self._last: Pair | None = None

    def run(self, times: int) -> None:
        pairs = dice.throws(self.dice, times)
        self.waits.add(pairs)
        self._last = pairs[-1]

    def draw(self) -> str:
        waits, line = self.waits, "No rolls yet."
        if self._last:
            since = f"No doubles for <b>{waits.wait}</b> roll{'s' * (waits.wait > 1)}."
            due = " Are they due?" * (waits.wait >= LONG_WAIT)
            line = f"{pair_html(self._last)} {since + due if waits.wait else '<b>Doubles!</b>'}"
        rows = []
        for label, kinds in (
            (f"After fewer than {LONG_WAIT} misses in a row", range(LONG_WAIT)),
            (f"After {LONG_WAIT} or more misses in a row", [LONG_WAIT]),
        ):
            rolls, hits = (sum(c[kind] for kind in kinds) for c in (waits.rolls, waits.doubles))
            rows.append(
                [label, f"{rolls:,}", f"{hits:,}", percent(hits / rolls, 1) if rolls else ""]
            )
        table = html_table(["", "Rolls", "Doubles", "Share"], rows)
        return f'<p style="line-height:44px">{line}</p>{table}'

    def picture(self) -> Picture:
        return waits_picture(200, LONG_WAIT)


def relation(first: Event, second: Event) -> str:
    """Whether two events are "disjoint", "independent" or "neither"."""
    together = chance(both(first, second))
    if not together:
        return "disjoint"
    return "independent" if together == chance(first) * chance(second) else "neither"


class Given(Callout):
    """The sample space, cut down to what is known."""

    def __init__(self, events: Mapping[str, Event]) -> None:
        super().__init__(palette.GREEN)
        self._events = events
        self.wanted = ipywidgets.ToggleButtons(options=[*events], description="A, the question")
        self.known = ipywidgets.ToggleButtons(
            options=[*events], index=1, description="B, what you know"
        )
        self.grid = ipywidgets.HTML()
        self.status = ipywidgets.HTML(layout={"flex": "1 1 280px"})
        self.swap = self.button("Swap A and B", self._swap)
        for choice in self.wanted, self.known:
            choice.observe(self.guard(lambda _: self._draw()), "value")
        columns = classed("ml-columns", [self.grid, self.status])
        self.fill(self.wanted, self.known, columns, classed("ml-row", [self.swap]))
        self._draw()

    def _swap(self) -> None:
        self.wanted.value, self.known.value = self.known.value, self.wanted.value

    def _draw(self) -> None:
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

    def picture(self) -> Picture:
        a, b = self.wanted.value, self.known.value
        return grid_picture(f"Yellow: {a}. Framed: {b}", self._events[a], self._events[b])


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} {'≈' if 1000 * part % whole else '='} {percent(part / whole, 1)}"


def _grid_html(shaded: Event, framed: Event) -> str:
    cells = ["<div></div>", *(f"<div>{die_html(face, BLUE, 22)}</div>" for face in FACES)]
    for red, blue in OUTCOMES:
        if blue == FACES[0]:
            cells.append(f"<div>{die_html(red, RED, 22)}</div>")
        fill = f"background:{LIT};color:{palette.INK};" if shaded(red, blue) else ""
        known = framed(red, blue)
        frame = "var(--jp-content-font-color1,#000)" if known else "transparent;opacity:.45"
        cells.append(f'<div style="{fill}border:2px solid {frame}">{red}+{blue}</div>')
    return (
        '<div role="img" aria-label="The outcomes, with A in yellow and B in frames" '
        'style="display:grid;grid-template-columns:26px repeat(6,44px);gap:2px;'
        f'text-align:center;margin-top:6px">{"".join(cells)}</div>'
    )
