"""The format of a save: the seed, the settings and the actions, as JSON."""

import json
from collections.abc import Mapping

from monolab._checks import shown
from monolab.errors import BadValueError, TooLargeError
from monolab.games.history import Journal
from monolab.games.values import Action, action_to_data

FORMAT, VERSION = "monolab game", 3
MAX_BYTES = 10_000_000
MAX_ACTIONS = 500_000


class WrittenActions:
    """The text of a game's actions. Each is encoded once, so saving after every click is quick."""

    def __init__(self) -> None:
        self._texts: list[str] = []

    def of(self, actions: Journal[Action]) -> str:
        new = range(len(self._texts), len(actions))
        self._texts += [_compact(action_to_data(actions[number])) for number in new]
        return ",".join(self._texts)

    def keep(self, count: int) -> None:
        """Forget all but the first actions, since the others may change."""
        del self._texts[count:]


def save_text(head: Mapping[str, object], actions: str) -> str:
    """A save, with a line for each key of `head`."""
    head = {"format": FORMAT, "version": VERSION, **head}
    lines = "".join(f' "{key}": {_compact(value)},\n' for key, value in head.items())
    text = f'{{\n{lines} "actions": [{actions}]\n}}\n'
    if len(text) > MAX_BYTES:
        raise TooLargeError(f"This game is too long for a save of {MAX_BYTES:,} bytes.")
    return text


def _compact(value: object) -> str:
    """JSON in plain ASCII, which survives being saved again in any encoding."""
    return json.dumps(value, separators=(",", ":"))


def checked_notes(notes: object) -> dict[str, str]:
    if not isinstance(notes, dict) or not all(
        isinstance(text, str) for pair in notes.items() for text in pair
    ):
        raise BadValueError(f"notes must map text to text, not be {shown(notes)}.")
    return {key.strip().lower(): text.strip() for key, text in notes.items()}
