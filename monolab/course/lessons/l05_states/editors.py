"""Lesson 5's chains to edit: the tiny board's, and the one for jail, which the student builds."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from monolab._checks import fold
from monolab._display import escape
from monolab.classwork.work.work import Work
from monolab.course.activities.dice import chance, doubles
from monolab.course.activities.tiny_board import ROWS, STATES
from monolab.drawing.primitives import palette
from monolab.markov.sketch import Sketch
from monolab.rules import JAIL_TRIES
from monolab.widgets.chain_editor import ChainEditor
from monolab.widgets.lesson.cards import note

TINY = Sketch(tuple(STATES), tuple(tuple(row.values()) for row in ROWS.values()))

_TRIES = [f"Try {n}" for n in range(1, JAIL_TRIES + 1)]
_OUT = "Out"
JAIL_ROWS = {
    **{
        this: {_OUT: chance(doubles), following: 1 - chance(doubles)}
        for this, following in pairwise(_TRIES)
    },
    _TRIES[-1]: {_OUT: Fraction(1)},
    _OUT: {_OUT: Fraction(1)},
}


class TinyEditor(ChainEditor):
    """The tiny board's chain. Its own long run is an exercise of lesson 6, so it is not shown."""

    def __init__(self, work: Work) -> None:
        super().__init__(work, TINY, "of the tiny board")

    def long_run(self, sketch: Sketch) -> Sequence[Fraction]:
        return () if sketch.rows == TINY.rows else sketch.long_run()


def unfinished(sketch: Sketch) -> list[str]:
    """The states of jail whose arrows are missing or wrong in this chain."""
    names = [*map(fold, sketch.names)]
    built = {
        name: {end: x for end, x in zip(names, row, strict=True) if x}
        for name, row in zip(names, sketch.rows, strict=True)
    }
    return [
        state
        for state, row in JAIL_ROWS.items()
        if built.get(fold(state)) != {fold(end): x for end, x in row.items()}
    ]


class JailEditor(ChainEditor):
    """The states of jail with no arrows between them, and a line on what is still to do."""

    def __init__(self, work: Work) -> None:
        super().__init__(work, Sketch.of([*JAIL_ROWS]), "of jail")

    def show(self, path: Sequence[int] = ()) -> None:
        super().show(path)
        if left := unfinished(self.sketch):
            right = f"You have {len(JAIL_ROWS) - len(left)} of the {len(JAIL_ROWS)} states right."
            self.verdict.value = note(f"{right} Where can “{escape(left[0])}” lead?")
        else:
            self.verdict.value = note("<b>✓</b> That is jail. Let the token walk.", palette.GREEN)
