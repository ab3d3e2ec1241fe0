"""Monopoly Revised, designed by Michael Mosher: no board, no tokens, and money is debt."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from monolab._toml import Table
from monolab.errors import BadValueError
from monolab.games.base import BaseGame, checked_rounds
from monolab.games.chance import game_seed
from monolab.games.open_table import checked_players
from monolab.games.revised.open_table import RevisedOpenTable
from monolab.games.revised.position import Position
from monolab.games.revised.rules import REVISION, opening
from monolab.games.revised.settings import (
    Settings,
    as_settings,
    load_settings,
    settings_from_table,
    settings_to_data,
)
from monolab.games.revised.table import table_of
from monolab.games.view import View

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture

MAX_PLAYERS = 6


class RevisedView(RevisedOpenTable, View[Position, "RevisedGame"]):
    """Nothing in this game is hidden, so a view has the whole position."""


class RevisedGame(RevisedOpenTable, BaseGame[Position, RevisedView]):
    """Monopoly Revised, for 2 to 6 players. `rules` is what `load_settings` gives.

    With `rounds`, the game also stops after that many, and the most points win.

    - `question`: "roll", "manage", "bid", "trade" or "over".
    - `bank`: its cash, which started at `full_bank`. The game ends when it is 0.
    - `accounts` and `points`: each player's, by seat.
    - `unsold`: the numbers of the properties that can come up for auction.
    - `changes`: the rule changes in force. `draw`: the latest throw for an effect.
    - `auction`, `trade`: the one that is open, or None.
    - `whose_turn`, `auction_held`, `offers_left`: the turn in progress.

    >>> game = RevisedGame(["Ada", "Ben"], seed=1)
    >>> game.play("roll")
    >>> game.play("call_auction")
    >>> game.question, game.to_act
    ('bid', <seat 0: Ada>)
    """

    newest_revision = REVISION
    view_class = onlooker_class = RevisedView

    def __init__(
        self,
        players: Sequence[str],
        rules: Settings | None = None,
        *,
        seed: int | None = None,
        rounds: int | None = None,
    ) -> None:
        self._open(players, as_settings(rules), seed, rounds, self.newest_revision)

    def _open(
        self, players: object, rules: Settings, seed: object, rounds: object, revision: int
    ) -> None:
        names = checked_players(players, MAX_PLAYERS)
        if not rules.price_rise and rounds is None:
            raise BadValueError(
                "With price_rise = 0, income can refill the bank for ever, so the game needs a "
                "round limit. Give one, such as rounds=30."
            )
        self._begin(opening(names, rules, game_seed(seed), checked_rounds(rounds), revision))

    @classmethod
    def from_settings(cls, players: Any, seed: int, revision: int, settings: Table) -> Self:
        amounts = {key: settings.value(key) for key in settings if key != "rounds"}
        rounds = settings.value("rounds") if "rounds" in settings else None
        game = cls.__new__(cls)
        game._open(
            players, settings_from_table(Table(amounts, settings.place)), seed, rounds, revision
        )
        return game

    def settings(self) -> dict[str, Any]:
        limit = {"rounds": rounds} if (rounds := self._rounds_at_start) else {}
        return settings_to_data(self.rules) | limit

    def summary(self) -> list[int]:
        return [self.turn, self.bank, *self.points]

    def description(self) -> str:
        if self.rules == load_settings():
            return "Monopoly Revised"
        return f"Monopoly Revised with your own settings, {self.rules.name!r}"

    def picture(self) -> "Picture":
        """The table as it is now."""
        from monolab.drawing.board.revised_table import table_picture

        return table_picture(table_of(self))
