"""What a server that owns a game, and the screens at its table, both know."""

from typing import Any, Required, TypedDict

from monolab.games.sending import SetUp

CLOCKS = (30, 60, 120, 300)
"""The seconds that a table may allow for a decision."""
USUAL_CLOCK = 60
CODE_LENGTH = 4


class TableNews(TypedDict, total=False):
    """A table as one seat is told of it. Before the game starts, it ends with `players`."""

    id: Required[str]
    code: Required[str]
    seat: Required[int]
    players: Required[list[str]]

    moves: int
    """How many have been played. A move names this, so that one that is late can be refused."""
    coach: bool
    paused: bool
    stood_in: list[int]
    """The seats that a bot plays until their students ask for them back."""
    out_of_time: list[int]
    """Those that a bot plays for the rest of this turn."""
    absent: list[int]
    """The students' seats whose table is on no screen."""
    seconds: float
    seconds_left: int
    """Of the player to act, while the clock runs."""

    set_up: SetUp
    """Only beside a whole view."""
    view: dict[str, Any]
    save: str
    """In place of a view, once the game is over and nothing is secret any more."""
