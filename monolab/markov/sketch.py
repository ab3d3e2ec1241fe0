"""A small chain as someone builds it. Every change leaves each row adding up to 1.

It needs only `fractions`, so that a page can show one without waiting for sympy.
"""

import itertools
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from monolab._checks import fold, shown
from monolab.errors import BadValueError, TooLargeError

MAX_STATES, MAX_NAME, MAX_DENOMINATOR = 6, 20, 10**6

Arrow = tuple[int, int]
"""From one state to another, by their places."""


@dataclass(frozen=True)
class Sketch:
    """States and their rows. `settled` has the arrows whose chances were set, the latest last.

    >>> weather = Sketch.of(["Sun", "Rain"]).with_chance((0, 1), Fraction(1, 10))
    >>> weather.with_chance((1, 0), Fraction(1, 2)).long_run()
    [Fraction(5, 6), Fraction(1, 6)]
    """

    names: tuple[str, ...]
    rows: tuple[tuple[Fraction, ...], ...]
    start: int = 0
    settled: tuple[Arrow, ...] = ()

    def __post_init__(self) -> None:
        size = len(self.names)
        if size > MAX_STATES:
            raise TooLargeError(f"There is room for {MAX_STATES} states here.")
        if not size:
            raise BadValueError("A chain needs at least one state.")
        for place, name in enumerate(self.names):
            if not 0 < len(name.strip()) <= len(name) <= MAX_NAME:
                raise BadValueError(f"A name needs 1 to {MAX_NAME} characters, not {shown(name)}.")
            if fold(name) in map(fold, self.names[:place]):
                raise BadValueError(f"There is already a state called {shown(name)}.")
        is_square = [len(row) for row in self.rows] == [size] * size
        if not is_square or any(sum(row) != 1 or min(row) < 0 for row in self.rows):
            raise BadValueError("Each state needs a row of chances that add up to 1.")
        if self.start not in range(size):
            raise BadValueError("The start must be one of the states.")

    @staticmethod
    def of(names: Sequence[str]) -> "Sketch":
        """States that all stay where they are."""
        places = range(len(names))
        return Sketch(tuple(names), tuple(tuple(Fraction(a == b) for b in places) for a in places))

    def with_state(self) -> "Sketch":
        """One more state, named by the first free letter, which nothing reaches yet."""
        taken = set(map(fold, self.names))
        name = next(letter for letter in "ABCDEFG" if fold(letter) not in taken)
        rows = [(*row, Fraction(0)) for row in self.rows]
        rows.append((*[Fraction(0)] * len(rows), Fraction(1)))
        return replace(self, names=(*self.names, name), rows=tuple(rows))

    def without(self, state: int) -> "Sketch":
        """One state fewer. A token that would have gone there stays where it is."""
        kept = [n for n in range(len(self.names)) if n != state]
        rows = (tuple(self.rows[a][b] + (a == b) * self.rows[a][state] for b in kept) for a in kept)
        start = kept.index(self.start) if self.start in kept else 0
        return Sketch(tuple(self.names[n] for n in kept), tuple(rows), start)

    def renamed(self, state: int, name: str) -> "Sketch":
        names = (*self.names[:state], " ".join(name.split()), *self.names[state + 1 :])
        return replace(self, names=names)

    def with_chance(self, arrow: Arrow, chance: Fraction) -> "Sketch":
        """Set one chance. The rest of its row gives or takes the difference.

        The chance of staying goes first, then the arrows that were never set, and then those set
        longest ago. So a row can be typed in from left to right.
        """
        if not 0 <= chance <= 1:
            raise BadValueError("A chance lies between 0 and 1. For a percentage, add the % sign.")
        if chance.denominator > MAX_DENOMINATOR:
            raise BadValueError("That has too many digits. Give a fraction such as 1/3.")
        source, target = arrow
        row = [*self.rows[source]]
        others = sorted(set(range(len(row))) - {target}, key=lambda n: self._firmness(source, n))
        extra, row[target] = chance - row[target], chance
        if extra < 0:
            if not others:
                raise BadValueError("The token has nowhere else to go. Add another state first.")
            taker = next((n for n in others if row[n] or n == source), others[0])
            row[taker] -= extra
        for other in others:
            given = min(row[other], max(extra, Fraction(0)))
            row[other] -= given
            extra -= given
        rows = (*self.rows[:source], tuple(row), *self.rows[source + 1 :])
        settled = (*(each for each in self.settled if each != arrow), arrow)
        return replace(self, rows=rows, settled=settled)

    def _firmness(self, source: int, target: int) -> tuple[int, bool, int]:
        arrow = source, target
        return self.settled.index(arrow) if arrow in self.settled else -1, source != target, -target

    def with_arrow(self, arrow: Arrow) -> "Sketch":
        """A new arrow, which takes half of the chance that would be first to make room."""
        source, target = arrow
        row = [*self.rows[source]]
        if not row[target]:
            arrows = (n for n, chance in enumerate(row) if chance)
            giver = min(arrows, key=lambda n: self._firmness(source, n))
            row[giver] = row[target] = row[giver] / 2
        return replace(self, rows=(*self.rows[:source], tuple(row), *self.rows[source + 1 :]))

    def walk(self, place: int, steps: int, dice: random.Random) -> list[int]:
        """Where a token is after each of these steps."""
        totals = [[*itertools.accumulate(map(float, row))] for row in self.rows]
        path = [place]
        for _ in range(steps):
            path += dice.choices(range(len(totals)), cum_weights=totals[path[-1]])
        return path[1:]

    def long_run(self) -> list[Fraction]:
        """The expected long-run share of steps in each state, from the start.

        Each state that can be left is cut out, and its arrows joined up, until one state of each
        closed class remains. Putting them back gives the visits for each visit to that state.
        """
        places = range(len(self.names))
        rows = {a: [*self.rows[a]] for a in places}
        arrivals = [Fraction(n == self.start) for n in places]
        cuts = []
        for state in places:
            if not (leaves := 1 - rows[state][state]):
                continue
            onward = rows.pop(state)
            cuts.append((state, {a: row[state] / leaves for a, row in rows.items()}))
            for row in (*rows.values(), arrivals):
                if through := row[state] / leaves:
                    row[:] = [x + through * y for x, y in zip(row, onward, strict=True)]
                    row[state] = Fraction(0)
        shares = [Fraction(0) for _ in places]
        for home in rows:
            visits = [Fraction(n == home) for n in places]
            for state, inflow in reversed(cuts):
                visits[state] = Fraction(sum(visits[a] * each for a, each in inflow.items()))
            weight = arrivals[home] / sum(visits)
            shares = [share + weight * visit for share, visit in zip(shares, visits, strict=True)]
        return shares
