"""Judging dice from their rolls: the spread of a count, chi-square, and lesson 2's widgets."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import ipywidgets
import numpy as np

from monolab._checks import shown
from monolab._display import escape, percent
from monolab._seeds import as_seed
from monolab.course.activities.dice import FACES, TOTALS, new_dice, throws
from monolab.course.activities.dice_views import Experiment, bars_html
from monolab.course.classdata.codes import rolls_code
from monolab.course.classdata.record import MAX_ROLLS
from monolab.course.lesson import Lesson
from monolab.course.views import Callout, code_html, note
from monolab.drawing.charts.plots import bar_chart, new_axes
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadValueError, MonolabError, TooLargeError
from monolab.widgets.base import classed

EACH_STUDENT = 36
SIMULATED = 10_000
FACE = Fraction(1, len(FACES))
LOADED_FACE = Fraction(1, 4)


def deviation(rolls: int, each: Fraction) -> float:
    """The standard deviation of the number of successes."""
    return math.sqrt(rolls * each * (1 - each))


def chi_square(counts: Sequence[int], chances: Sequence[Fraction]) -> Fraction:
    """How far the counts are from what the chances lead us to expect.

    >>> chi_square([7, 3], [Fraction(1, 2)] * 2)
    Fraction(8, 5)
    """
    expected = [sum(counts) * each for each in chances]
    return Fraction(sum((n - e) ** 2 / e for n, e in zip(counts, expected, strict=True)))


def fair_scores(rolls: int, chances: Sequence[Fraction]) -> np.ndarray:
    """The chi-square of each of many simulated experiments with fair dice."""
    shares = np.array(chances, dtype=float)
    counts = np.random.default_rng(as_seed()).multinomial(rolls, shares, SIMULATED)
    return ((counts - rolls * shares) ** 2 / (rolls * shares)).sum(axis=1)


def chi_square_picture(counts: Sequence[int], chances: Sequence[Fraction], whose: str) -> Picture:
    """These counts' score among the scores of fair dice. Simulating keeps small samples valid."""
    score, scores = float(chi_square(counts, chances)), fair_scores(sum(counts), chances)
    as_high = scores >= score - 1e-9
    edge = 4 * len(counts) + 4
    figure, axes = new_axes((7.2, 3.2))
    parts = [np.minimum(scores[which], edge) for which in (~as_high, as_high)]
    axes.hist(parts, range(edge + 2), stacked=True, color=[palette.BLUE, palette.ORANGE])
    axes.axvline(min(score, edge + 1), color=palette.INK, linestyle="--")
    axes.set_xlabel(f"χ² in {SIMULATED:,} simulated experiments with fair dice", color=palette.INK)
    axes.set_ylabel("Experiments", color=palette.INK)
    often = percent(as_high.mean(), 1) if as_high.sum() >= 10 else f"{as_high.sum()}"
    title = (
        f"{whose} {sum(counts):,} rolls: χ² = {score:,.1f}\n"
        f"Fair dice scored at least this in {often} of the experiments"
    )
    figure.suptitle(title, x=0.012, ha="left", color=palette.INK, weight="bold")
    return Picture.of(figure, "Histogram. " + title.replace("\n", ". ") + ".")


def read_totals(typed: str) -> list[int]:
    """Totals parted by spaces or commas. A last "1" is the start of 10, 11 or 12.

    >>> read_totals("7, 12 3 1")
    [7, 12, 3]
    """
    words = re.findall(r"[^\s,;.]+", re.sub(r"(?<![^\s,;.])1\Z", "", typed))
    if len(words) > MAX_ROLLS:
        raise TooLargeError(f"Enter at most {MAX_ROLLS:,} rolls.")
    known = {str(total): total for total in TOTALS}
    for number, word in enumerate(words, 1):
        if word not in known:
            raise BadValueError(
                f"Roll {number} is {shown(word)}, but a total is from {TOTALS[0]} to {TOTALS[-1]}. "
                "Put a space between one total and the next."
            )
    return [known[word] for word in words]


class MyRolls(Callout):
    """Takes the totals of a student's real dice, and gives the code for them."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(palette.GREEN, ".ml-card .ml-keys > button { min-width: 40px; }")
        self._lesson, self._dice = lesson, new_dice()
        self.totals = ipywidgets.Textarea(
            description="Your totals", placeholder="7 4 11 ...", rows=2, layout={"width": "auto"}
        )
        self.keypad = {
            total: self.button(str(total), partial(self._add, [total])) for total in TOTALS
        }
        self.for_me = self.button("No dice? Roll for me", self._roll_for_me)
        self.view = ipywidgets.HTML()
        self.totals.observe(self.guard(lambda _: self._typed()), "value")
        keys = classed("ml-row", [*self.keypad.values(), self.for_me]).add_class("ml-keys")
        self.fill(keys, self.totals, self.view)
        self._shown: list[int] | None = None
        lesson.watch(self._refresh)

    def _add(self, totals: Sequence[int]) -> None:
        self.totals.value = " ".join([*self.totals.value.split(), *map(str, totals)]) + " "

    def _roll_for_me(self) -> None:
        self._add([*map(sum, throws(self._dice, max(1, EACH_STUDENT - len(self._shown or ()))))])

    def _typed(self) -> None:
        try:
            self._shown = self._lesson.record.rolls = read_totals(self.totals.value)
        except MonolabError as error:
            self.view.value = note(escape(error), palette.ORANGE)
        else:
            self._draw()
            self._lesson.changed()

    def _refresh(self) -> None:
        if self._shown != (rolls := self._lesson.record.rolls):
            self._shown = rolls
            self.totals.value = "".join(f"{total} " for total in rolls)
            self._draw()

    def _draw(self) -> None:
        record = self._lesson.record
        counts, rolls = Counter(record.rolls), len(record.rolls)
        self.view.value = bars_html({total: counts[total] for total in TOTALS}, 70)
        if rolls:
            self.view.value += (
                f"<p>Rolls: <b>{rolls}</b>. Sevens: <b>{counts[7]}</b>. Share of sevens: "
                f"{counts[7]}/{rolls}, or {percent(counts[7] / rolls, 1)}.</p>"
                + code_html("Your rolls code", rolls_code(counts, record.student))
            )

    def picture(self) -> Picture:
        counts = Counter(map(sum, throws(new_dice(), EACH_STUDENT)))
        return bar_chart(
            TOTALS,
            [counts[total] for total in TOTALS],
            title=f"An example: {EACH_STUDENT} simulated rolls",
            x_label="Total",
            y_label="Times rolled",
            size=(6, 2.6),
        )


class Suspects(Experiment):
    """Three dice, of which one is loaded."""

    NAMES = "ABC"

    def __init__(self) -> None:
        self.verdict = ipywidgets.HTML()
        super().__init__({"Roll each 12 times": 12, "60 times": 60, "300 times": 300})
        self.again.description = "New dice"
        self.accuse = {
            name: self.button(f"Accuse {name}", partial(self._accuse, name)) for name in self.NAMES
        }
        self.children += (classed("ml-row", self.accuse.values()), self.verdict)

    def clear(self) -> None:
        self.loaded, self.face = self.dice.choice(self.NAMES), self.dice.choice(FACES)
        self.counts = {name: dict.fromkeys(FACES, 0) for name in self.NAMES}
        self.rolls, self.verdict.value = 0, ""

    def run(self, times: int) -> None:
        rest = (1 - LOADED_FACE) / (len(FACES) - 1)
        weights = [float(LOADED_FACE if face == self.face else rest) for face in FACES]
        self.rolls += times
        for name, counts in self.counts.items():
            for face in self.dice.choices(FACES, weights if name == self.loaded else None, k=times):
                counts[face] += 1

    def draw(self) -> str:
        charts = "".join(
            f'<div style="flex:1 1 190px"><b>Die {name}</b>{bars_html(counts, 70, width=34)}</div>'
            for name, counts in self.counts.items()
        )
        expected, spread = self.rolls * FACE, 2 * deviation(self.rolls, FACE)
        usual = (
            f"{self.rolls:,} rolls each. A fair die expects {expected} of each face, and usually "
            f"gets {max(0, math.ceil(expected - spread))} to {math.floor(expected + spread)}."
        )
        return (
            f'<div style="display:flex;flex-wrap:wrap;gap:4px 22px;margin-top:6px">{charts}</div>'
            f"<p>{usual if self.rolls else 'No rolls yet.'}</p>"
        )

    def _accuse(self, name: str) -> None:
        if not self.rolls:
            raise BadValueError("You have no evidence yet. Roll the dice first.")
        caught = name == self.loaded
        self.verdict.value = note(
            f"<b>{'✓ Caught.' if caught else f'✗ Die {name} is fair.'}</b> Die {self.loaded} was "
            f"loaded: it shows {self.face} with chance {LOADED_FACE} instead of {FACE}. "
            "Take new dice. How few rolls can you trust?",
            palette.GREEN if caught else palette.ORANGE,
        )

    def picture(self) -> Picture:
        example = Suspects()
        example.run(300)
        return bar_chart(
            FACES,
            {f"Die {name}": counts.values() for name, counts in example.counts.items()},
            title=f"Three dice, {example.rolls} simulated rolls each. Which is loaded?",
            x_label="Face",
            y_label="Times rolled",
            size=(7.2, 3),
        )
