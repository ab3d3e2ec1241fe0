"""A chain as a notebook or a terminal shows it: its matrix if that fits, a summary, a picture."""

import math
from typing import TYPE_CHECKING

from monolab._display import counted, text_table
from monolab.errors import TooLargeError
from monolab.markov.entries import is_formula
from monolab.markov.kernel import Kernel
from monolab.markov.notation import chance_text, titled
from monolab.markov.state_matrix import SHOWN_UP_TO

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture

MAX_DRAWN_STATES = 2_000
MAX_DRAWN_ARROWS = 100_000


def _arrow_count(kernel: Kernel) -> int:
    return sum(chance != 0 for row in kernel.rows for chance in row.values())


def summary(kernel: Kernel) -> str:
    """The chain's size, in words."""
    return (
        f"Markov chain with {counted(len(kernel), 'state')} "
        f"and {counted(_arrow_count(kernel), 'transition')}"
    )


def _parts(kernel: Kernel) -> tuple[list[str], list[list[str]], list[str]]:
    closed = kernel.closed_classes
    if len(kernel.structure.classes) == 1:
        notes = ["Every state can reach every other."]
    else:
        classes = "1 closed class" if len(closed) == 1 else f"{len(closed):,} closed classes"
        notes = [f"It has {classes} and {counted(len(kernel.transient), 'transient state')}."]
    if (period := math.lcm(*map(kernel.structure.period, closed))) > 1:
        notes.append(f"Its period is {period:,}.")
    if not kernel.arithmetic.is_exact:
        notes.append("Its chances are floats, so answers are rounded.")
    notes += kernel.notes
    if len(kernel) > SHOWN_UP_TO:
        return [], [], [*notes, "Use chain[state] to see a row, or chain.draw() for a picture."]
    names = kernel.space.names()
    rows = [[name] + ["0"] * len(names) for name in names]
    for i, j, chance in kernel.arrows():
        rows[i][j + 1] = chance_text(chance, 11)
    return ["From ↓ to →", *names], rows, notes


def as_text(kernel: Kernel) -> str:
    """The chain for a terminal."""
    head, rows, notes = _parts(kernel)
    table = [text_table(head, rows)] if rows else []
    return "\n".join([summary(kernel), *table, " ".join(notes)])


def as_html(kernel: Kernel) -> str:
    """The chain for a notebook."""
    return titled(summary(kernel), *_parts(kernel))


def as_picture(kernel: Kernel) -> "Picture":
    """The states and the arrows between them."""
    if len(kernel) > MAX_DRAWN_STATES or _arrow_count(kernel) > MAX_DRAWN_ARROWS:
        raise TooLargeError(
            f"A picture has room for {MAX_DRAWN_STATES:,} states and {MAX_DRAWN_ARROWS:,} "
            "transitions. Draw a part of chain.graph with networkx instead."
        )
    from monolab.drawing.charts.graphs import Arrow, chain_picture

    arrows = list(kernel.arrows())
    looks = {
        chance: (0.4 if is_formula(chance) else float(chance), chance_text(chance, 9))
        for chance in {chance for *_, chance in arrows}
    }
    drawn = [Arrow(i, j, *looks[chance]) for i, j, chance in arrows]
    return chain_picture(kernel.space.names(), drawn, kernel.closed_classes, summary(kernel))
