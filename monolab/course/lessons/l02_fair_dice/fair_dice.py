"""Judging dice from their rolls: the spread of a count, chi-square, and lesson 2's widgets."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

import ipywidgets

from monolab._checks import shown
from monolab._display import escape, percent
from monolab._seeds import as_seed
from monolab.classwork.work.answers import MAX_ROLLS, ROLLS, SIMULATED_ROLLS, roll_words, rolls_of
from monolab.course.activities.activity import Experiment
from monolab.course.activities.batches import batches
from monolab.course.activities.dice import FACES, TOTALS, new_dice, throws
from monolab.course.activities.dice_views import bars_html
from monolab.course.lesson import Lesson
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadValueError
from monolab.widgets.base import classed
from monolab.widgets.lesson.cards import Callout, note, show
from monolab.widgets.lesson.hand_in import HandIn
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.lesson.question_card import other_drafts_html
from monolab.widgets.lesson.slow import Job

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


def fair_scores(rolls: int, chances: Sequence[Fraction]) -> list[float]:
    """The chi-square of each of many simulated experiments with fair dice."""
    import numpy as np

    shares = np.array(chances, dtype=float)
    counts = np.random.default_rng(as_seed()).multinomial(rolls, shares, SIMULATED)
    return [*((counts - rolls * shares) ** 2 / (rolls * shares)).sum(axis=1).tolist()]


def chi_square_charts(counts: Sequence[int], chances: Sequence[Fraction], whose: str) -> Job:
    """These counts' score among the scores of fair dice. Simulating keeps small samples valid."""
    score, scores = float(chi_square(counts, chances)), fair_scores(sum(counts), chances)
    for _, progress in batches(SIMULATED, SIMULATED // 5):
        yield progress, _scores_chart(counts, score, scores[: round(progress * SIMULATED)], whose)


def _scores_chart(counts: Sequence[int], score: float, scores: list[float], whose: str) -> Picture:
    as_high = sum(other >= score - 1e-9 for other in scores)
    often = percent(as_high / len(scores), 1) if as_high >= 10 else str(as_high)
    top = 3 * len(counts) + 2
    bands = Counter(min(int(other), top) for other in scores)
    return bar_chart(
        [*range(top), f"{top}+"],
        [bands[band] / len(scores) for band in range(top + 1)],
        colours=[
            palette.ORANGE if band >= min(int(score), top) else palette.BLUE
            for band in range(top + 1)
        ],
        title=f"{whose} {sum(counts):,} rolls: χ² = {score:,.1f}. Fair dice scored at least this "
        f"in {often} of {len(scores):,} simulated experiments.",
        x_label="χ² with fair dice, rounded down. The first orange bar holds this score.",
        y_label="Share of experiments",
        percent=True,
    )


def fault_in(typed: str) -> str:
    """What is wrong with some typed totals, if anything.

    >>> fault_in("7, 12 3 1"), fault_in("7 13")[:15]
    ('', "Roll 2 is '13',")
    """
    words, known = roll_words(typed), [str(total) for total in TOTALS]
    for number, word in enumerate(words, 1):
        if word not in known:
            return (
                f"Roll {number} is {shown(word)}, but a total is from {TOTALS[0]} to {TOTALS[-1]}, "
                "so it is not counted. Put a space between one total and the next."
            )
    return f"Only the first {MAX_ROLLS:,} rolls count." if len(words) > MAX_ROLLS else ""


def _totals_html(counts: Counter[int]) -> str:
    return bars_html("Rolls with each total", {total: counts[total] for total in TOTALS}, 70)


class MyRolls(Callout):
    """Takes the totals of a student's real dice, to hand in for the class."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(palette.GREEN, ".ml-card .ml-keys > button { min-width: 40px; }")
        self._work, self._dice = lesson.work, new_dice()
        self.totals = AnswerBox("Your totals", placeholder="7 4 11 ...", rows=2, most=3 * MAX_ROLLS)
        self.totals.keep_draft(lesson.work, ROLLS, self)
        self.keypad = {
            total: self.button(str(total), partial(self._add, [total])) for total in TOTALS
        }
        self.for_me = self.button("No dice? Simulate the rest", self._roll_for_me)
        self.view = ipywidgets.HTML()
        self.hand_in = HandIn(lesson.work, self)
        keys = classed("ml-row", [*self.keypad.values(), self.for_me]).add_class("ml-keys")
        self.fill(keys, self.totals, self.view, self.hand_in)
        lesson.work.watch(self._draw)

    def _add(self, totals: Sequence[int]) -> None:
        self.totals.value = " ".join([*self.totals.value.split(), *map(str, totals)]) + " "

    def _roll_for_me(self) -> None:
        wanted = max(1, EACH_STUDENT - len(rolls_of(self._work)))
        self._work.append(SIMULATED_ROLLS, ROLLS)
        self._add([*map(sum, throws(self._dice, wanted))])

    def _draw(self) -> None:
        counts, fault = Counter(rolls_of(self._work)), fault_in(self.totals.value)
        parts = [other_drafts_html(self._work, ROLLS), _totals_html(counts)]
        if fault:
            parts.insert(0, note(escape(fault), palette.ORANGE))
        if rolls := counts.total():
            parts.append(
                f"<p>Rolls: <b>{rolls}</b>. Sevens: <b>{counts[7]}</b>. Share of sevens: "
                f"{counts[7]}/{rolls}, or {percent(counts[7] / rolls, 1)}.</p>"
            )
        self.view.value = "".join(parts)
        show(self.hand_in, rolls)

    def static_html(self) -> str:
        counts = Counter(map(sum, throws(self._dice, EACH_STUDENT)))
        return f"<p><b>An example:</b> {EACH_STUDENT} simulated rolls.</p>{_totals_html(counts)}"


@dataclass
class Case:
    """Which suspect is loaded and towards which face, each one's counts, and who was accused."""

    loaded: int
    face: int
    counts: list[list[int]]
    accused: list[int] = field(default_factory=list)


class Suspects(Experiment[Case]):
    """Three dice, of which one is loaded."""

    NAMES = "ABC"
    repeats = (("Roll each 12 times", 12), ("60 times", 60), ("300 times", 300))
    example = 300

    def arranged(self, buttons: ipywidgets.Widget) -> list[ipywidgets.Widget]:
        self.again.description = "New dice"
        self.verdict = ipywidgets.HTML()
        self.accuse = {
            name: self.action(f"Accuse {name}", partial(self._accuse, suspect))
            for suspect, name in enumerate(self.NAMES)
        }
        return [buttons, self.view, classed("ml-row", self.accuse.values()), self.verdict]

    def blank(self) -> Case:
        counts = [[0] * len(FACES) for _ in self.NAMES]
        return Case(self.dice.randrange(len(self.NAMES)), self.dice.choice(FACES), counts)

    def run(self, state: Case, times: int) -> None:
        rest = (1 - LOADED_FACE) / (len(FACES) - 1)
        loaded = [float(LOADED_FACE if face == state.face else rest) for face in FACES]
        for suspect, counts in enumerate(state.counts):
            weights = loaded if suspect == state.loaded else None
            for face in self.dice.choices(FACES, weights, k=times):
                counts[FACES.index(face)] += 1

    def draw(self, state: Case) -> str:
        charts = "".join(
            f'<div style="flex:1 1 180px"><b>Die {name}</b>'
            f"{bars_html(f'Die {name}', dict(zip(FACES, counts, strict=True)), 60, width=34)}</div>"
            for name, counts in zip(self.NAMES, state.counts, strict=True)
        )
        rolls = sum(state.counts[0])
        expected, spread = rolls * FACE, 2 * deviation(rolls, FACE)
        usual = (
            f"{rolls:,} rolls each. A fair die expects {expected} of each face, and usually "
            f"gets {max(0, math.ceil(expected - spread))} to {math.floor(expected + spread)}."
        )
        return (
            f'<div style="display:flex;flex-wrap:wrap;gap:4px 22px;margin-top:6px">{charts}</div>'
            f'<p role="status">{usual if rolls else "No rolls yet."}</p>'
        )

    def _accuse(self, suspect: int) -> None:
        if not any(self.state.counts[0]):
            raise BadValueError("You have no evidence yet. Roll the dice first.")
        self.state.accused = self.state.accused or [suspect]

    def show(self) -> None:
        super().show()
        self.verdict.value = ""
        if self.state.accused:
            accused, loaded = self.NAMES[self.state.accused[0]], self.NAMES[self.state.loaded]
            finding = "✓ Caught." if accused == loaded else f"✗ Die {accused} is fair."
            self.verdict.value = note(
                f"<b>{finding}</b> Die {loaded} was loaded: it shows {self.state.face} with chance "
                f"{LOADED_FACE} instead of {FACE}. Take new dice. How few rolls can you trust?",
                palette.GREEN if accused == loaded else palette.ORANGE,
            )
