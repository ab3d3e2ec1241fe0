"""One player's side of a game: what a bot or a screen is given."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from monolab._seeds import as_seed
from monolab.games.chance import BotChance, Chance, derived_seed
from monolab.games.history import History
from monolab.games.open_table import OpenTable
from monolab.games.position import PositionType
from monolab.games.values import Action

GameType = TypeVar("GameType")
_FIXED = frozenset({"me", "players", "rounds", "rules", "board", "position"})
_NO_CHANCE = Chance(0)


class View(OpenTable[PositionType], Generic[PositionType, GameType]):
    """What one player, `me`, can see at one moment. It holds no secret, and cannot change the game.

    For an onlooker, `me` is None. `memo` is a dict in which a bot may keep what it has worked out.
    `position` has a seed of 0, and the cards that `me` has not seen in sorted order. Views are
    equal if they show the same. `sending` takes one to another computer.
    """

    me: Any
    _bot_chance: BotChance | None = None

    def __init__(
        self,
        history: History[PositionType],
        me: int | None,
        new_game: Callable[..., GameType],
    ) -> None:
        self._me: Any = me
        self.me, self.position = me, history.position
        self._watch(history)
        self._new_game = new_game
        self._draws = [0, 0]
        self.memo: dict[Any, Any] = {}

    def _cut(self, history: History[PositionType]) -> Self:
        """From now on, hold only a copy of what this player knows of the game's present."""
        position = history.position.copy()
        if self._bot_chance is None:
            self._bot_chance = BotChance(position.chance.seed)
        position.chance = _NO_CHANCE
        self.rulebook.hide(position, self._me)
        vars(self).update(_history=history.ending_in(position), position=position)
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return (self.me, self.position, self.events) == (other.me, other.position, other.events)

    def __hash__(self) -> int:
        return hash((self.me, self.players))

    def __setattr__(self, name: str, value: object) -> None:
        if name in _FIXED and hasattr(self, name):
            raise AttributeError(f"A view only shows the game, so its `{name}` cannot be changed.")
        object.__setattr__(self, name, value)

    @property
    def actions(self) -> tuple[Action, ...]:
        """This player's legal choices: none unless the decision is theirs."""
        return tuple(map(self._worded, self.legal()))

    def legal(self) -> tuple[Action, ...]:
        """The same as `actions`, but quicker, for they are not put into this moment's words."""
        position = self._history.position
        if position.to_act != self._me or self.over:
            return ()
        return tuple(self.rulebook.legal(position))

    def why_not(self, action: Action | str) -> str | None:
        """Why this player may not take the action now, or None."""
        position = self._history.position
        if position.to_act != self._me and position.question != "over":
            return f"The decision is {self.to_act}'s."
        return super().why_not(action)

    def random(self) -> float:
        """A random number from 0 up to 1 for a bot. The same game gives the same numbers."""
        played = len(self._history.actions)
        last_played, count = self._draws
        self._draws[:] = played, count + 1 if last_played == played else 1
        chance = self._bot_chance or BotChance(self._history.position.chance.seed)
        return chance.random(*self._draws)

    def sample(self, seed: int | None = None) -> GameType:
        """A whole game that agrees with all that this player knows. The rest is dealt afresh.

        That is the hands and cards that the player has not seen, and the dice to come. The sample
        depends only on `seed` and on what the player knows. It has the same `events`, but its
        `history` starts here, so nothing earlier can be undone.
        """
        position = self._history.position.copy()
        # Not the seed itself, or a sample would share its dice with the game of that seed.
        position.chance = Chance(derived_seed("sample", as_seed(seed)))
        self.rulebook.redeal(position, self._me)
        return self._new_game(position, self._history.events)

    def __repr__(self) -> str:
        whose = "An onlooker" if self._me is None else self.players[self._me]
        return f"<{whose}'s view of round {self.round}: {self.prompt}>"
