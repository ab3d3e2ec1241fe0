"""Lumping: merging states into blocks, which is a chain again only if the blocks hide nothing.

By Kemeny and Snell's test, all the states of a block must agree on the chance of each next block.
"""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from monolab._checks import shown
from monolab.errors import BadValueError
from monolab.markov.entries import Entry, are_equal, as_entry, as_result, tidy
from monolab.markov.kernel import Kernel
from monolab.markov.notation import chance_text, name_of
from monolab.markov.states import StateSpace
from monolab.markov.symbolic import Symbolic

_HOW = (
    "key must be a function that gives each state's block, a dict from states to blocks or from "
    "blocks to lists of states, or a list of lists of states"
)


def lumped(kernel: Kernel, key: Any) -> Kernel:
    """The chain of the blocks. If there is none, the refusal names two states that disagree."""
    names = _block_names(kernel.space, key)
    try:
        blocks = StateSpace(list(dict.fromkeys(names)))
    except TypeError:
        raise BadValueError("A block's label must be text, a number or a tuple.") from None
    block_of = [blocks.index[name] for name in names]
    first: dict[int, tuple[int, dict[int, Entry]]] = {}
    for state, row in enumerate(kernel.rows):
        merged: dict[int, Entry] = {}
        for target, chance in row.items():
            merged[block_of[target]] = merged.get(block_of[target], 0) + chance
        other, expected = first.setdefault(block_of[state], (state, merged))
        for block in expected | merged:
            chances = expected.get(block, 0), merged.get(block, 0)
            if not are_equal(*chances):
                one, two = (chance_text(tidy(as_result(chance)), 20) for chance in chances)
                raise BadValueError(
                    f"These blocks are not lumpable. The block {name_of(names[state])} holds both "
                    f"“{kernel.space.name(other)}” and “{kernel.space.name(state)}”, but the "
                    f"chance of a step into the block {blocks.name(block)} is {one} from the "
                    f"first and {two} from the second. So the block alone does not settle what "
                    "comes next. Put those two states in different blocks."
                )
    rows = [merged for _, merged in first.values()]
    if isinstance(kernel.arithmetic, Symbolic):
        rows = [{j: as_entry(x) for j, x in row.items()} for row in rows]
    return Kernel(blocks, rows, kernel.notes)


def _block_names(space: StateSpace, key: Any) -> list[Hashable]:
    """The label of each state's block. A block given as a list is labelled by a tuple of it."""
    if callable(key):
        return [key(label) for label in space.labels]
    if isinstance(key, Mapping):
        by_block = all(isinstance(value, list | set) for value in key.values())
        parts = [(k, v) if by_block else (v, k) for k, v in key.items()]
    elif isinstance(key, Iterable) and not isinstance(key, str):
        parts = [(_label_for(space, members), members) for members in key]
    else:
        raise BadValueError(f"{_HOW}, not {shown(key)}.")
    names: dict[int, Hashable] = {}
    for name, members in parts:
        for state in space.several(members):
            if state in names:
                raise BadValueError(f"{space.name(state)} is in two blocks. Keep it in one.")
            names[state] = name
    if missing := set(range(len(space))).difference(names):
        raise BadValueError(f"No block holds {space.describe(missing)}. Every state needs one.")
    return [names[state] for state in range(len(space))]


def _label_for(space: StateSpace, members: Any) -> Hashable:
    labels = tuple(space.labels[state] for state in sorted(space.target(members)))
    return labels[0] if len(labels) == 1 else labels
