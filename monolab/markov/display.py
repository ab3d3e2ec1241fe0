"""A chain as a notebook or a terminal shows it: its matrix if that fits, and a summary."""

from typing import TYPE_CHECKING, Any

from monolab._display import counted, text_table
from monolab.markov.results import decimal, is_formula, name_of, short, titled

if TYPE_CHECKING:
    from monolab.markov.chain import Chain

_MATRIX_UP_TO = 14


def chance_text(chance: Any, room: int) -> str:
    """A chance as it fits in a cell or on an arrow: exact if it is short, or marked as rounded."""
    if is_formula(chance):
        return short(chance, 3 * room) or "(long)"
    return short(chance, room) or decimal(chance)


def summary(chain: "Chain") -> str:
    """The chain's size, in words."""
    return (
        f"Markov chain with {counted(len(chain), 'state')} "
        f"and {counted(chain._links.nnz, 'transition')}"
    )


def _parts(chain: "Chain") -> tuple[list[str], list[list[str]], list[str]]:
    closed = chain.closed_classes
    transient = len(chain) - sum(map(len, closed))
    if len(closed) == 1 and not transient:
        notes = ["Every state can reach every other."]
    else:
        classes = f"{len(closed):,} closed class{'es' * (len(closed) > 1)}"
        notes = [f"It has {classes} and {counted(transient, 'transient state')}."]
    if (period := chain.period) > 1:
        notes.append(f"Its period is {period:,}.")
    if not chain.is_exact:
        notes.append("Its chances are floats, so answers are rounded.")
    if len(chain) > _MATRIX_UP_TO:
        return [], [], [*notes, "Use chain[state] to see a row, or chain.draw() for a picture."]
    names = list(map(name_of, chain))
    rows = [[name] + ["0"] * len(names) for name in names]
    for i, j, chance in chain._arrows():
        rows[i][j + 1] = chance_text(chance, 11)
    return ["From ↓ to →", *names], rows, notes


def as_text(chain: "Chain") -> str:
    """The chain for a terminal."""
    head, rows, notes = _parts(chain)
    return "\n".join([summary(chain), *([text_table(head, rows)] if rows else []), " ".join(notes)])


def as_html(chain: "Chain") -> str:
    """The chain for a notebook."""
    return titled(summary(chain), *_parts(chain))
