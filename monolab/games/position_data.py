"""A position in the middle of a game as JSON, for the save of a game that starts there.

A tuple is a JSON list. Any other collection, and each of a rulebook's `parts`, is an object with
one key, which is the name of its class.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from monolab.errors import BadValueError
from monolab.games.chance import Chance
from monolab.games.position import BasePosition, Entry, PositionType

_DAMAGED = "the save is damaged: the position that it starts from has been changed."


def start_to_data(position: BasePosition, events: Iterable[Entry]) -> dict[str, Any]:
    """The fields that the settings do not give, the events so far, and a checksum of both."""
    start = {
        "position": {
            each.name: _to_data(getattr(position, each.name))
            for each in fields(position)
            if not each.metadata.get("given")
        },
        "chance": position.chance.bookmarks,
        "events": [_to_data(entry) for entry in events],
    }
    return {**start, "checksum": _checksum(start, position)}


def start_from_data(
    opening: PositionType, data: object, parts: Sequence[type]
) -> tuple[PositionType, list[Entry]]:
    """The reverse of `start_to_data`, given the opening of a game with the same settings."""
    if not isinstance(data, dict):
        raise BadValueError(_DAMAGED)
    start = {key: value for key, value in data.items() if key != "checksum"}
    if data.get("checksum") != _checksum(start, opening):
        raise BadValueError(_DAMAGED)
    classes = {kind.__name__: kind for kind in parts}
    try:
        changes = {name: _from_data(value, classes) for name, value in start["position"].items()}
        chance = Chance(opening.chance.seed, start["chance"])
        events = [_from_data(entry, classes) for entry in start["events"]]
        return replace(opening, chance=chance, **changes), events
    except (AttributeError, LookupError, TypeError, ValueError):
        raise BadValueError(_DAMAGED) from None


def _checksum(start: Mapping[str, Any], position: BasePosition) -> str:
    """It covers the number of seats too, by which the position's lists are laid out."""
    text = json.dumps([start, len(position.players)], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _to_data(value: Any) -> Any:
    if value is None or isinstance(value, int | str):
        return value
    if is_dataclass(value):
        items = [getattr(value, each.name) for each in fields(value)]
    elif isinstance(value, dict | frozenset):
        items = sorted(value.items() if isinstance(value, dict) else value)
    else:
        items = list(value)
    data = [_to_data(item) for item in items]
    return data if type(value) is tuple else {type(value).__name__: data}


def _from_data(data: Any, classes: Mapping[str, type]) -> Any:
    if isinstance(data, list):
        return tuple(_from_data(item, classes) for item in data)
    if not isinstance(data, dict):
        return data
    ((name, items),) = data.items()
    values = _from_data(items, classes)
    collection = {"list": list, "dict": dict, "frozenset": frozenset}.get(name)
    return collection(values) if collection else classes[name](*values)
