"""What the editor says of a chain. All of it is plain text."""

from fractions import Fraction

from monolab._display import percent
from monolab.markov.sketch import Sketch

Pick = tuple[int | None, int | None]
"""A row and a column. None stands for all of them, so (0, None) is the first state's row."""

_ROOM = 7
"""A fraction with more characters than this is shown rounded."""


def brief(chance: Fraction) -> str:
    """A chance as it fits on an arrow.

    >>> brief(Fraction(5, 6)), brief(Fraction(1234, 9999))
    ('5/6', '≈0.123')
    """
    return str(chance) if len(str(chance)) <= _ROOM else f"≈{float(chance):.3f}"


def share_text(share: Fraction) -> str:
    """A long-run share, exactly if there is room.

    >>> share_text(Fraction(5, 6)), share_text(Fraction(1, 4)), share_text(Fraction(1))
    ('5/6 ≈ 83.3%', '1/4 = 25.0%', '1')
    """
    if share.denominator == 1:
        return str(share)
    exactly = f"{share} " if len(str(share)) <= _ROOM + 4 else ""
    return f"{exactly}{'≈' if 1000 * share % 1 else '='} {percent(share, 1)}"


def meaning(sketch: Sketch, pick: Pick) -> str:
    """What a row, a column or an entry of the matrix is in the graph."""
    match pick:
        case int(source), int(target) if not sketch.rows[source][target]:
            return "The entry is 0, so there is no arrow. Raise it to add one."
        case int(), int():
            return "One arrow is one entry. Change it, and the rest of its row makes room."
        case int(source), None:
            chances, said = sketch.rows[source], "A row holds the arrows out of a state"
        case None, int(target):
            chances = tuple(row[target] for row in sketch.rows)
            said = "A column holds the arrows into a state"
        case _:
            return "Drag from one state to another to add an arrow. Drag a chance up or down."
    parts = [brief(chance) for chance in chances if chance]
    total = brief(Fraction(sum(chances)))
    return f"{said}: {' + '.join(parts)} = {total}." if parts[1:] else f"{said}: {total} in all."
