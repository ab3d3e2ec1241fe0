"""The revisions of the rules and of the editions' data, by which old saves still replay.

To change what a rule does, raise `REVISION`, describe the change below, and have the rule do as it
did while `position.revision` is lower. A rule that only allows more needs no revision.

1. The first.
2. In a shortage, a player's demand for houses counts them in the even order of building. That
   matters only where the streets of a group have different house costs.

An edition's file may be changed freely. `editions.json` has each revision of it that a save may
name, and is only ever added to. The save of any other board holds the whole board.
"""

import json
from functools import cache
from importlib import resources
from typing import Any

from monolab._checks import fold, shown
from monolab._toml import Table
from monolab.board import Board, board_from_data, board_to_data

REVISION = 2


def board_settings(board: Board) -> dict[str, Any]:
    """How a save names a board: as a revision of an edition if it is one, or else in full."""
    for name, revisions in _editions().items():
        for number, data in enumerate(revisions, 1):
            if data["name"] == board.name and _edition(name, number) == board:
                return {"board": name, "board_revision": number}
    return {"board": board_to_data(board)}


def saved_board(settings: Table) -> Board:
    """The reverse of `board_settings`. With no revision, a save means the first."""
    board = settings.value("board")
    if not isinstance(board, str):
        return board_from_data(board, f"{settings.place}, board")
    name, number = fold(board), settings.number("board_revision", 1, least=1)
    if number > len(_editions().get(name, ())):
        settings.fail(
            f"this monolab does not have revision {number} of an edition called {shown(board)}. "
            "If the save is from a newer monolab, upgrade."
        )
    return _edition(name, number)


@cache
def _editions() -> dict[str, list[dict[str, Any]]]:
    stored = resources.files("monolab.games.classic") / "editions.json"
    return json.loads(stored.read_text("utf-8"))


@cache
def _edition(name: str, number: int) -> Board:
    return board_from_data(_editions()[name][number - 1], f"The {name} edition")
