"""Saves: the seed, the settings and the actions as JSON. Loading plays the actions again."""

import json
import re
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from monolab._checks import fold, shown
from monolab._files import FilePath, decode, read_bytes
from monolab._seeds import MAX_SEED
from monolab._toml import MAX_NESTING, Table
from monolab.errors import BadFileError, BadValueError, TooLargeError
from monolab.games.values import action_from_data, action_to_data

if TYPE_CHECKING:
    from monolab.games.base import BaseGame

FORMAT, VERSION = "monolab game", 1
MAX_BYTES = 10_000_000
MAX_ACTIONS = 500_000
KINDS = {"classic": "Game", "revised": "RevisedGame"}
"""Each kind of game is a package under `monolab.games`, and this is the name of its class."""


def game_class(kind: str) -> "type[BaseGame]":
    return getattr(import_module(f"monolab.games.{kind}"), KINDS[kind])


def load_game(path: FilePath) -> Any:
    """The game that `game.save(path)` wrote, of either kind. It goes on as the original would."""
    return game_from_json(read_bytes(path, MAX_BYTES), Path(path).name)


def game_from_json(content: str | bytes | memoryview, source: str = "The save") -> Any:
    """The game in the text or bytes of a save. `source` names it in errors."""
    parsed = _parse(content, source)
    top = Table(parsed if isinstance(parsed, dict) else {}, source)
    if not isinstance(name := top.value("format", ""), str) or fold(name) != FORMAT:
        top.fail("this is not a saved monolab game. Choose a file that game.save() wrote.")
    top.version(VERSION)
    top.allow(
        *("format", "version", "game", "players", "seed"),
        *("settings", "notes", "reached", "actions"),
    )
    kind = game_class(top.option("game", list(KINDS)))
    seed, actions = top.number("seed", most=MAX_SEED), top.value("actions")
    if not isinstance(actions, list):
        top.fail(f"the save is damaged: actions must be a list, not {shown(actions)}.")
    with top.located():
        if len(actions) > MAX_ACTIONS:
            raise TooLargeError(f"a save may hold {MAX_ACTIONS:,} actions, and this has more.")
        game = kind._from_settings(top.value("players"), seed, top.table("settings"))
        game.notes = _checked_notes(top.value("notes", {}))
    kinds = {action.kind: action for action in kind._ACTIONS}
    for number, data in enumerate(actions, 1):
        try:
            game.play(action_from_data(kinds, data))
        except BadValueError as error:
            top.fail(f"the save is damaged at action {number:,}, {shown(data)}. {error}")
    if top.value("reached") != game._reached():
        top.fail("the save is damaged: its actions do not lead to the position that it records.")
    return game


def game_to_json(game: "BaseGame") -> str:
    """Each action is encoded only once, so saving after every click stays quick."""
    written = game._written
    written += [_compact(action_to_data(action)) for action in game._history[len(written) :]]
    head = {
        "format": FORMAT,
        "version": VERSION,
        "game": game.kind,
        "players": game.players,
        "seed": game.seed,
        "settings": game._settings(),
        "notes": _checked_notes(game.notes),
        "reached": game._reached(),
    }
    lines = "".join(f' "{key}": {_compact(value)},\n' for key, value in head.items())
    text = f'{{\n{lines} "actions": [{",".join(written)}]\n}}\n'
    if len(text) > MAX_BYTES:
        raise TooLargeError(f"This game is too long for a save of {MAX_BYTES:,} bytes.")
    return text


def _compact(value: object) -> str:
    """JSON in plain ASCII, which survives being saved again in any encoding."""
    return json.dumps(value, separators=(",", ":"))


def _checked_notes(notes: object) -> dict[str, str]:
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
        raise BadFileError(f"{source} is empty. Choose a file that game.save() wrote.")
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
