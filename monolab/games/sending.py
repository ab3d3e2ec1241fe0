"""A view as JSON, for a player at another computer.

A view is already cut down to what its player knows, and nothing else is read here. The log only
grows, so after the first message each holds only the events that are new.
"""

from collections.abc import Mapping
from typing import Any, TypedDict

from monolab._checks import one_of
from monolab._toml import Table
from monolab.games.base import BaseGame
from monolab.games.history import Journal
from monolab.games.loading import KINDS, game_class
from monolab.games.position import Entry
from monolab.games.position_data import start_from_data, start_to_data
from monolab.games.view import View


class SetUp(TypedDict):
    """All that a game starts from but its seed, as in a save."""

    game: str
    revision: int
    players: list[str]
    settings: dict[str, Any]


def set_up_of(game: BaseGame[Any, Any]) -> SetUp:
    revision, players = game.position.revision, list(game.players)
    return SetUp(game=game.kind, revision=revision, players=players, settings=game.settings())


def opening(set_up: SetUp, seed: int) -> BaseGame[Any, Any]:
    """The game before its first action."""
    kind = game_class(one_of("game", set_up["game"], KINDS))
    settings = Table(set_up["settings"], "The game's settings")
    return kind.from_settings(set_up["players"], seed, set_up["revision"], settings)


def view_to_data(view: View[Any, Any], since: int = 0) -> dict[str, Any]:
    """The position as this player knows it, and the events after the first `since`."""
    events = [(event.kind, *event.details.values()) for event in view.events[since:]]
    return {"since": since, "seen": start_to_data(view.position, events)}


class Mirror:
    """The far end. Its `game` gives the player the views that were sent, with the events since
    the first one's `since`.

    >>> from monolab import Game, Rules
    >>> game = Game(["Ada", "Ben"], Rules(strategy_deck=True), seed=1)
    >>> mirror = Mirror(set_up_of(game))
    >>> mirror.update(view_to_data(game.view("Ben")))
    True
    >>> mirror.game.view("Ben") == game.view("Ben")
    True
    """

    def __init__(self, set_up: SetUp) -> None:
        self.game = self._opening = opening(set_up, seed=0)
        self._events: list[Entry] = []
        self._unsent: int | None = None

    def update(self, data: Mapping[str, Any]) -> bool:
        """Take up a view. False, and no change, if its events do not join on to those so far."""
        if self._unsent is None:
            self._unsent = data["since"]
        if not 0 <= (kept := data["since"] - self._unsent) <= len(self._events):
            return False
        start = self._opening
        position, events = start_from_data(start.position, data["seen"], start.rulebook.parts)
        self._events = self._events[:kept] + events
        self.game = start.from_position(position, Journal(self._events).turned())
        return True
