"""Loading a save: its actions are played again, by the rules that they were first played by."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from monolab._checks import one_of, shown
from monolab._files import FilePath, read_bytes
from monolab._toml import Table
from monolab.errors import BadValueError
from monolab.games import saves
from monolab.games.base import BaseGame
from monolab.games.history import Journal
from monolab.games.position_data import start_from_data
from monolab.games.values import action_from_data

if TYPE_CHECKING:
    from monolab.games.save_schema import Save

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
    from monolab.games.save_schema import read_save

    save, place = read_save(content, source), Table({}, source)
    with place.located():
        game = _before_any_action(save, source)
    kinds = {action.kind: action for action in game.rulebook.actions}
    for number, data in enumerate(save.actions, 1):
        try:
            game.play(action_from_data(kinds, data))
        except BadValueError as error:
            place.fail(f"the save is damaged at action {number:,}, {shown(data)}. {error}")
    if save.reached != game.summary():
        place.fail("the save is damaged: its actions do not lead to the position that it records.")
    return game


def _before_any_action(save: "Save", source: str) -> BaseGame[Any, Any]:
    kind = game_class(one_of("game", save.game, KINDS))
    if save.revision > kind.newest_revision:
        raise BadValueError(
            "it was played by rules that are newer than this monolab knows. Upgrade monolab."
        )
    settings = Table(save.settings, f"{source}, [settings]")
    game = kind.from_settings(save.players, save.seed, save.revision, settings)
    if save.start is not None:
        position, events = start_from_data(game.position, save.start, kind.rulebook.parts)
        game = kind.from_position(position, Journal(events).turned())
    game.notes = saves.checked_notes(save.notes)
    return game
