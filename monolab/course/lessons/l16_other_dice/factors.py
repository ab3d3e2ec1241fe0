"""Dice as polynomials, and the activity that shares out the factors of two ordinary dice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

import ipywidgets

from monolab._display import counted, minus
from monolab.course.activities.activity import Activity
from monolab.course.activities.dice_views import BLUE, RED, bars_html, die_html
from monolab.course.lesson import Lesson

Polynomial = dict[int, int]
"""The number in front of each power of x. For a die, that is how many faces show the power."""

FACTORS: dict[str, Polynomial] = {
    "1 + x": {0: 1, 1: 1},
    "1 + x + x²": {0: 1, 1: 1, 2: 1},
    "1 − x + x²": {0: 1, 1: -1, 2: 1},
}
"""With x itself, these multiply to make an ordinary die."""

_SHARES = {"Both to red": 2, "One each": 1, "Both to blue": 0}
_CSS = """
.ml-factors .widget-toggle-buttons { display: flex; align-items: center; margin: 2px 0; }
.ml-factors .widget-toggle-buttons > label { flex: none; width: 6em; font-weight: 600; }
.ml-factors .widget-toggle-buttons > div { display: flex; flex: 1; gap: 2px; min-width: 0; }
.ml-factors .widget-toggle-buttons button { flex: auto; width: auto; margin: 0; padding: 0 3px; }
.ml-factors .widget-toggle-buttons button.mod-active { background: #0b62a4; color: #fff; }
"""


def multiplied(factors: Iterable[Polynomial]) -> Polynomial:
    """Their product, in rising powers.

    >>> multiplied([{1: 1}, *FACTORS.values()])
    {1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1}
    """
    result = {0: 1}
    for factor in factors:
        terms: Counter[int] = Counter()
        for (power, number), (more, times) in product(result.items(), factor.items()):
            terms[power + more] += number * times
        result = {power: terms[power] for power in sorted(terms) if terms[power]}
    return result


def shared_out(to_red: Sequence[int]) -> tuple[Polynomial, Polynomial]:
    """The two dice, if red has one x and this many of the two copies of each of the `FACTORS`."""

    def die(copies: Iterable[int]) -> Polynomial:
        taken = zip(FACTORS.values(), copies, strict=True)
        return multiplied([{1: 1}, *(factor for factor, n in taken for _ in range(n))])

    return die(to_red), die(2 - copies for copies in to_red)


def faces_of(die: Polynomial) -> tuple[int, ...]:
    return tuple(Counter(die).elements())


@dataclass
class Shares:
    """How many copies of each factor the red die has."""

    to_red: list[int] = field(default_factory=lambda: [1] * len(FACTORS))


class FactorSwap(Activity[Shares]):
    """The student moves factors from one die to the other. The totals never change."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(_CSS)
        self.add_class("ml-factors")
        self.shares = [
            ipywidgets.ToggleButtons(description=name, options=_SHARES, value=1) for name in FACTORS
        ]
        for control in self.shares:
            self.follow(control, self._choose)
        self.view = ipywidgets.HTML(_dom_classes=["ml-live"])
        self.fill(*self.shares, self.view)
        self.keep_in(lesson, "factors")

    def blank(self) -> Shares:
        return Shares()

    def _choose(self) -> None:
        self.state = Shares([control.value for control in self.shares])

    def show(self) -> None:
        for control, copies in zip(self.shares, self.state.to_red, strict=True):
            control.index = [*_SHARES.values()].index(copies)
        self.view.value = _dice_html(*shared_out(self.state.to_red))

    def static_html(self) -> str:
        return _dice_html(*shared_out(self.blank().to_red))


def _dice_html(red: Polynomial, blue: Polynomial) -> str:
    title = "Ways to make each total"
    totals = bars_html(title, multiplied([red, blue]), height=54, width=40)
    return f"{_die_html('Red', red, RED)}{_die_html('Blue', blue, BLUE)}{totals}<p>{title}</p>"


def _die_html(name: str, die: Polynomial, colour: str) -> str:
    terms = (
        f"{number:+}".removesuffix("1" if abs(number) == 1 else "")
        + ("<i>x</i>" if power == 1 else f"<i>x</i><sup>{power}</sup>")
        for power, number in die.items()
    )
    formula = minus(" ".join(terms).removeprefix("+").replace("+", "+ ").replace("-", "- "))
    if lacking := [power for power, number in die.items() if number < 0]:
        needed = minus(str(die[lacking[0]]))
        faces = f"No die can be like this: it would need {needed} faces that show {lacking[0]}."
    else:
        pictures = "".join(die_html(face, colour, 28) for face in faces_of(die))
        faces = f"{pictures} {counted(sum(die.values()), 'face')}"
    return f'<p><b>{name}:</b> {formula}</p><p style="min-height:32px">{faces}</p>'
