"""A class's pooled predictions and results, as pictures and HTML."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING

from monolab._display import Markup, counted, escape, listed, minus, percent
from monolab.classwork.grades.marks import Mark
from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.questions import Code, Prediction, Written
from monolab.classwork.markup import as_html
from monolab.classwork.work.progress import Progress
from monolab.drawing.primitives import palette
from monolab.errors import MonolabError

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture

Marks = Sequence[Mark]
"""One student's, on the exercises and then the predictions."""

_MOST_GUESSES = 8  # More different numbers than this are put into ranges.
_LOOKS = {  # The fill and the ink for each result.
    "right first": ("Right at first try", palette.BLUE, palette.WHITE),
    "right later": ("Right later", palette.SKY, palette.INK),
    "wrong": ("Still wrong", palette.ORANGE, palette.INK),
    "not tried": ("Not tried", palette.GRID, palette.INK),
}
CSS = """
.ml-pool h4 { margin: 0.9em 0 0.2em; font-size: 1.2em; }
.ml-pool .ml-question { margin: 0.7em 0 0.25em; }
.ml-pool .ml-bars { display: grid; grid-template-columns: fit-content(50%) 1fr; gap: 2px 0.7em; }
.ml-pool .ml-bar { display: flex; align-self: center; gap: 1px; }
.ml-pool .ml-bar span { min-width: 1.6em; text-align: center; white-space: nowrap; }
.ml-pool .ml-key { padding: 0 0.5em; margin-right: 0.3em; display: inline-block; }
"""


def _results(lesson: Progress, students: Sequence[Marks]) -> list[Counter[str]]:
    return [Counter(marks[n].result for marks in students) for n in range(len(lesson.exercises))]


def _slips(results: Counter[str]) -> int:
    return results["right later"] + results["wrong"]


def answers_picture(lesson: Progress, students: Sequence[Marks]) -> "Picture":
    """How many students got each exercise wrong at their first try."""
    from monolab.drawing.charts.plots import bar_chart

    return bar_chart(
        range(1, len(lesson.exercises) + 1),
        [*map(_slips, _results(lesson, students))],
        title=f"{lesson.name}: wrong at first try, of {counted(len(students), 'student')}",
        x_label="Exercise",
        y_label="Students",
    )


def answers_html(lesson: Progress, students: Sequence[Marks], reveal: bool) -> Markup:
    """The predictions, then the exercises. Unless `reveal`, nothing gives an answer away."""
    parts = ["<h4>Predictions</h4>"] if lesson.predictions else []
    for place, prediction in enumerate(lesson.predictions, len(lesson.exercises)):
        made = [marks[place].answer for marks in students if marks[place].answer]
        parts.append(prediction_html(prediction, made, reveal))
    results = _results(lesson, students)
    if not any(result["not tried"] < len(students) for result in results):
        return Markup("".join([*parts, "<h4>Exercises</h4><p>No one has tried one yet.</p>"]))
    keys = (
        f'<span class="ml-key" style="background:{fill};color:{ink}">{name}</span>'
        for name, fill, ink in _LOOKS.values()
    )
    parts += [f"<h4>Exercises</h4><p><b>{_hardest(results)}</b></p><p>{''.join(keys)}</p>"]
    for number, (exercise, result) in enumerate(zip(lesson.exercises, results, strict=True), 1):
        parts.append(f'<p class="ml-question"><b>{number}.</b> {as_html(exercise.question)}</p>')
        if isinstance(exercise, Written):
            written = len(students) - result["not tried"]
            parts.append(f"<p>Handed in by {written}. The gradebook shows their words.</p>")
            continue
        pieces = (
            f'<span title="{name}" style="flex:{result[kind]};background:{fill};color:{ink}">'
            f'{result[kind]}<i class="ml-unseen"> {name}.</i></span>'
            for kind, (name, fill, ink) in _LOOKS.items()
            if result[kind]
        )
        parts.append(f'<div class="ml-bar">{"".join(pieces)}</div>')
        if reveal and not isinstance(exercise, Code):
            parts.append(f"<p>Answer: <b>{as_html(exercise.answer_text)}</b></p>")
    return Markup("".join(parts))


def _hardest(results: list[Counter[str]]) -> str:
    most = max(map(_slips, results))
    if not most:
        return "Every answer so far was right at the first try."
    numbers = [str(n) for n, result in enumerate(results, 1) if _slips(result) == most]
    which = f"exercise {numbers[0]}" if len(numbers) == 1 else f"exercises {listed(numbers)}"
    return f"Most often wrong at the first try: {which} ({counted(most, 'student')})."


def prediction_html(prediction: Prediction, made: list[str], reveal: bool) -> str:
    """The question, and a bar for each guess. Unless `reveal`, nothing gives the answer away."""
    html = f'<p class="ml-question"><b>{as_html(prediction.question)}</b></p>'
    if not made:
        return html + '<p class="ml-muted">No predictions yet.</p>'
    if isinstance(prediction, Bars):
        return html + _mean_bars_html(prediction, made, reveal)
    if prediction.options:
        bars, note = {option: made.count(option) for option in prediction.options}, ""
    else:
        bars, note = _number_bars(prediction, made)
    if others := len(made) - sum(bars.values()):
        bars["Something else"] = others
    html += '<div class="ml-bars">'
    for label, count in bars.items():
        right = reveal and prediction.options and label in prediction.right_options
        fill = palette.GREEN if right else palette.BLUE
        html += (
            f'<div>{as_html(label)}{" <b>✓</b>" if right else ""}</div><div class="ml-bar">'
            f'<div style="width:{85 * count / max(bars.values()):.1f}%;background:{fill}"></div>'
            f"<span>{count}</span></div>"
        )
    html += f'</div><p class="ml-muted">{counted(len(made), "prediction")}. {escape(note)}</p>'
    if reveal:
        answer, result = as_html(prediction.answer_text), as_html(prediction.result)
        html += f"<p>Answer: <b>{answer}</b>. {result}</p>"
    return html


def _mean_bars_html(bars: Bars, made: list[str], reveal: bool) -> str:
    """The mean of the bars that the class drew."""
    drawn = [bars.read(guess) for guess in made if bars.outcome(guess) != "unknown"]
    means = [sum(heights) / len(drawn) for heights in zip(*drawn, strict=True)]
    html = '<div class="ml-bars">'
    for label, mean, chance in zip(bars.labels, means, bars.answer, strict=False):
        truth = f" (truly <b>{percent(chance, 1)}</b>)" if reveal else ""
        width = float(60 * mean / max(means))
        html += (
            f'<div>{escape(label)}</div><div class="ml-bar"><div style="width:{width:.1f}%;'
            f'background:{palette.BLUE}"></div><span>{percent(mean, 1)}{truth}</span></div>'
        )
    html += f'</div><p class="ml-muted">The mean of {counted(len(drawn), "prediction")}.</p>'
    return html + (f"<p>{as_html(bars.result)}</p>" if reveal else "")


def _round_edges(low: float, high: float, most: int = 6) -> list[float]:
    """The edges of equal ranges that cover these, each 1, 2 or 5 times a power of ten wide.

    >>> _round_edges(0.24, 0.56)
    [0.2, 0.3, 0.4, 0.5, 0.6]
    """
    least = max(high - low, abs(high) * 1e-3, 1e-100) / most
    power = 10.0 ** math.floor(math.log10(least))
    width = next(step * power for step in (1, 2, 5, 10, 20) if step * power >= least)
    places = range(math.floor(low / width), math.ceil(high / width) + 1)
    return [float(f"{place * width:.12g}") for place in places]


def _number_bars(prediction: Prediction, made: list[str]) -> tuple[dict[str, int], str]:
    """How many students guessed each number, or each range, and a sentence on the median."""
    values = []
    for guess in made:
        with suppress(MonolabError, OverflowError):
            values.append(float(prediction.read(guess)))
    if not values:
        return {}, ""

    def say(value: float) -> str:
        if prediction.is_chance:
            return f"{100 * value:.3g}%"
        return minus(f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}")

    values.sort()
    note = f"The median is {say(median(values))}."
    bars = Counter(map(say, values))
    if len(bars) <= _MOST_GUESSES:
        return dict(bars), note
    # Equal ranges, on round numbers, over the bulk: one wild guess must not squash the rest.
    wild = len(values) // 10
    low, high = (max(-1e100, min(values[n], 1e100)) for n in (wild, -1 - wild))
    edges = _round_edges(low, high)
    labels = [f"{say(a)} to under {say(b)}" for a, b in pairwise(edges)]
    labels = [f"Under {say(edges[0])}", *labels, f"{say(edges[-1])} or more"]
    places = [bisect(edges, value) for value in values]
    ranges: Counter[str] = Counter()
    for place in range(places[0], places[-1] + 1):
        ranges[labels[place]] += places.count(place)
    return dict(ranges), note
