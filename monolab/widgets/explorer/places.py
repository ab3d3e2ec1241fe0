"""Sets of places: what to call them, and what becomes of them on another board."""

from monolab._display import listed
from monolab.board import Board

Places = tuple[int, ...]


def named_targets(board: Board, places: Places) -> list[str]:
    """Places by name, with each whole group as one name."""
    names, left = [], set(places)
    for group, members in board.groups.items():
        if len(members) > 1 and left >= set(members):
            names.append(group if board.find(group) == members else f"{group} group")
            left -= set(members)
    return names + [board.labels[place] for place in sorted(left)]


def name_of(board: Board, places: Places) -> str:
    """What to call some places in a sentence.

    >>> from monolab import Rules
    >>> name_of(Rules().board, (16, 18, 19, 39))
    'the orange group and Boardwalk'
    """
    names = named_targets(board, places)
    if len(names) > 3:
        return f"the {len(places)} marked spaces"
    return listed(
        n if n in board.labels else f"the {n.removesuffix(' group')} group" for n in names
    )


def title_of(board: Board, places: Places) -> str:
    """The same, to start a sentence with."""
    name = name_of(board, places)
    if name.startswith("the ") and name not in board.labels:
        return name[0].upper() + name[1:]
    return name


def choices(board: Board) -> list[tuple[str, Places]]:
    """Every group and every place, for a list."""
    groups = [(f"The {g} group", spaces) for g, spaces in board.groups.items() if spaces[1:]]
    return groups + [(label, (place,)) for place, label in enumerate(board.labels)]


def usual_targets(board: Board) -> Places:
    """The orange group, or else one about half way round."""
    groups = [board.groups[group] for group in board.colours]
    groups = [spaces for spaces in groups if len(spaces) < board.size / 2]
    return board.groups.get("orange") or (groups[len(groups) // 2] if groups else (2,))


def same_layout(old: Board, new: Board) -> bool:
    """Whether two boards have the same kinds of space in the same order, as editions do."""
    return [space.kind for space in old.spaces] == [space.kind for space in new.spaces]


def carried(places: Places, old: Board, new: Board) -> Places:
    """The places on a new board that match these: by position in an edition, or else by name."""
    if same_layout(old, new):
        return places
    found = {new.labels.index(old.labels[n]) for n in places if old.labels[n] in new.labels}
    for group, members in old.groups.items():
        if set(members) <= set(places):
            found.update(new.groups.get(group, ()))
    return tuple(sorted(found))
