"""The format of a save: the seed, the settings and the actions, as JSON."""

import json
import re
from collections.abc import Mapping

from monolab._checks import fold, shown
from monolab._files import decode
from monolab._toml import MAX_NESTING, Table
from monolab.errors import BadFileError, BadValueError, TooLargeError
from monolab.games.history import Journal
from monolab.games.values import Action, action_to_data

FORMAT, VERSION = "monolab game", 2
MAX_BYTES = 10_000_000
MAX_ACTIONS = 500_000
_KEYS = (
    *("format", "version", "game", "revision", "players", "seed"),
    *("settings", "start", "notes", "reached", "actions"),
)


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


def read_save(content: object, source: str) -> tuple[Table, int]:
    """The top table of a save, and the revision of the rules that it was played by."""
    parsed = _parse(content, source)
    top = Table(parsed if isinstance(parsed, dict) else {}, source)
    if not isinstance(name := top.value("format", ""), str) or fold(name) != FORMAT:
        top.fail("this is not a saved monolab game. Choose a file that a game was saved to.")
    version = top.version(VERSION)
    top.allow(*_KEYS)
    # Version 1 does not record a revision: all of its saves were played by the first.
    return top, top.number("revision", 1 if version == 1 else None, least=1)


def _compact(value: object) -> str:
    """JSON in plain ASCII, which survives being saved again in any encoding."""
    return json.dumps(value, separators=(",", ":"))


def checked_notes(notes: object) -> dict[str, str]:
    if not isinstance(notes, dict) or not all(
        isinstance(text, str) for pair in notes.items() for text in pair
    ):
        raise BadValueError(f"notes must map text to text, not be {shown(notes)}.")
    return {key.strip().lower(): text.strip() for key, text in notes.items()}


def _parse(content: object, source: str) -> object:
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise BadFileError(f"A save is text or bytes, not {shown(content)}.")
    if len(content) > MAX_BYTES:
        raise TooLargeError(f"{source} is larger than the limit of {MAX_BYTES:,} bytes.")
    text = content if isinstance(content, str) else decode(bytes(content), source)
    text = text.lstrip("\ufeff").replace("\u00a0", " ").strip()
    if not text:
        raise BadFileError(f"{source} is empty. Choose a saved game.")
    depth = 0
    for bracket in re.findall(r"[][{}]", re.sub(r'"(?:[^"\\]|\\.)*+"?', "", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_NESTING:
            raise TooLargeError(f"{source} is nested more than {MAX_NESTING} levels deep.")

    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(table := dict(pairs)) < len(pairs):
            raise BadFileError(f"{source} is damaged: it gives the same key twice.")
        return table

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        cut = text.startswith("{") and not text.endswith("}")
        cause = "it is cut short" if cut else f"it stops being JSON at line {error.lineno}"
        raise BadFileError(
            f"{source} is damaged or is not a saved game: {cause}. Try another copy."
        ) from None
    except BadFileError:
        raise
    except ValueError:
        raise BadFileError(f"{source} holds a number with too many digits.") from None
