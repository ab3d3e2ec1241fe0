"""Loading a save: its actions are played again, by the rules that they were first played by."""

from pathlib import Path
from typing import Any

from monolab._checks import shown
from monolab._files import FilePath, read_bytes
from monolab._seeds import MAX_SEED
from monolab._toml import Table
from monolab.errors import BadValueError, TooLargeError
from monolab.games import saves
from monolab.games.base import BaseGame
from monolab.games.history import Journal
from monolab.games.position_data import start_from_data
from monolab.games.values import action_from_data

KINDS = ("classic", "revised")


def game_class(kind: str) -> type[BaseGame[Any, Any]]:
    """The class for one of `KINDS`. Each game is imported only when it is wanted."""
    if kind == "revised":
        from monolab.games.revised.game import RevisedGame

        return RevisedGame
    from monolab.games.classic.game import Game

    return Game


def load_game(path: FilePath) -> Any:
    """The game that `game.save(path)` wrote, of either kind. It goes on as the original would."""
    return game_from_json(read_bytes(path, saves.MAX_BYTES), Path(path).name)


def game_from_json(content: str | bytes | memoryview, source: str = "The save") -> Any:
    """The game in the text or bytes of a save. `source` names it in errors."""
    top, revision = saves.read_save(content, source)
    actions = top.value("actions")
    if not isinstance(actions, list):
        top.fail(f"the save is damaged: actions must be a list, not {shown(actions)}.")
    with top.located():
        if len(actions) > saves.MAX_ACTIONS:
            raise TooLargeError(
                f"a save may hold {saves.MAX_ACTIONS:,} actions, and this has more."
            )
    game = _before_any_action(top, revision)
    kinds = {action.kind: action for action in game.rulebook.actions}
    for number, data in enumerate(actions, 1):
        try:
            game.play(action_from_data(kinds, data))
        except BadValueError as error:
            top.fail(f"the save is damaged at action {number:,}, {shown(data)}. {error}")
    if top.value("reached") != game.summary():
        top.fail("the save is damaged: its actions do not lead to the position that it records.")
    return game


def _before_any_action(top: Table, revision: int) -> BaseGame[Any, Any]:
    kind = game_class(top.option("game", KINDS))
    if revision > kind.newest_revision:
        top.fail("it was played by rules that are newer than this monolab knows. Upgrade monolab.")
    seed = top.number("seed", most=MAX_SEED)
    with top.located():
        game = kind.from_settings(top.value("players"), seed, revision, top.table("settings"))
        if "start" in top:
            parts = kind.rulebook.parts
            position, events = start_from_data(game.position, top.value("start"), parts)
            game = kind.from_position(position, Journal(events).turned())
        game.notes = saves.checked_notes(top.value("notes", {}))
    return game
