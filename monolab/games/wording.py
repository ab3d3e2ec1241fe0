"""What the sentences of every game share."""

from collections.abc import Callable, Mapping
from typing import Any

from monolab._display import listed
from monolab.games.position import BasePosition, PositionType


def plain_word(position: BasePosition, name: str, value: Any) -> str:
    """How a sentence shows a detail that means the same in every game."""
    if name in ("player", "to"):
        return "the bank" if value is None else position.players[value]
    if name == "players":
        return listed(position.players[seat] for seat in value)
    return str(value)


def fill(
    word: Callable[[PositionType, str, Any], str],
    position: PositionType,
    template: str,
    details: Mapping[str, Any],
) -> str:
    """A sentence, with each detail as `word` shows it."""
    return template.format_map({key: word(position, key, value) for key, value in details.items()})


def counted(number: int, one: str, several: str | None = None) -> str:
    """A number of things.

    >>> counted(1, "deed"), counted(2, "deed"), counted(3, "property", "properties")
    ('1 deed', '2 deeds', '3 properties')
    """
    return f"{number} {one if number == 1 else several or one + 's'}"


def result_sentence(position: BasePosition) -> str:
    verb = "wins" if len(position.winners) == 1 else "share the win"
    return f"{plain_word(position, 'players', position.winners)} {verb}."
