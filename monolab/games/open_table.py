"""What everyone at the table can see of any game. A game and its views both show it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any, ClassVar, Generic

from monolab._checks import shown, suggestion, whole
from monolab._display import listed
from monolab._toml import Table
from monolab.errors import (
    BadFileError,
    BadValueError,
    IllegalActionError,
    TooLargeError,
    UnknownNameError,
)
from monolab.games.history import History, Snapshot
from monolab.games.position import BasePosition, Entry, PositionType, Rulebook
from monolab.games.values import Action, Event, Seat, action_from_data
from monolab.games.wording import result_sentence

MAX_NAME = 40


def showing(field: str) -> Any:
    """A read-only attribute that shows a field of the position. Its value must be unchangeable."""
    return property(attrgetter(f"_history.position.{field}"))


class OpenTable(Generic[PositionType]):
    """The public side of a position.

    - `players`: the names, in turn order. Everywhere else a player is a seat number, from 0.
    - `turn` counts every player's turns, from 1.
    - `rounds`: the round after which the game stops, or None.
    """

    kind: ClassVar[str]
    rulebook: ClassVar[Rulebook[Any]]

    turn: int = showing("turn")
    rounds: int | None = showing("rounds")
    hit_round_limit: bool = showing("hit_round_limit")

    def _watch(self, history: History[PositionType]) -> None:
        """Show this history's position. What play cannot change is read once, for speed."""
        self._history = history
        self.players = history.position.players

    @property
    def question(self) -> str:
        """One word for the decision now open, or "over" at the end."""
        return self._history.position.question

    @property
    def round(self) -> int:
        """The round, counted from 1."""
        return self._history.position.round

    @property
    def over(self) -> bool:
        return self._history.position.question == "over"

    @property
    def to_act(self) -> Seat | None:
        """Whose decision it is, which need not be whose turn it is. None once the game is over."""
        return None if self.over else self._seat(self._history.position.to_act)

    @property
    def winners(self) -> tuple[Seat, ...]:
        """Empty until the game is over. Several players share a tie."""
        return tuple(map(self._seat, self._history.position.winners))

    @property
    def events(self) -> Sequence[Event]:
        """All that has happened so far. No event gives a secret away."""
        return Snapshot(self._history.events, self._event)

    @property
    def prompt(self) -> str:
        """The open question, or the result, as a sentence."""
        position = self._history.position
        return result_sentence(position) if self.over else self.rulebook.question_sentence(position)

    def seat(self, player: int | str) -> Seat:
        """The seat of a player, given by name or by number."""
        return self._seat(seat_number(self._history.position, player))

    def _seat(self, number: int) -> Seat:
        return Seat(number, self.players[number])

    def _event(self, entry: Entry) -> Event:
        kind, *values = entry
        details = dict(zip(self.rulebook.events[kind][0].split(), values, strict=True))
        sentence = partial(self.rulebook.event_sentence, self._history.position, kind, details)
        return Event(kind, details, sentence)

    def describe(self, action: Action | str) -> str:
        """A legal action in the words of this moment, with its price."""
        return self.rulebook.action_sentence(self._history.position, self._legal_action(action))

    def why_not(self, action: Action | str) -> str | None:
        """Why this action would be refused, or None if it is legal. Nothing changes."""
        try:
            action = self.as_action(action)
        except IllegalActionError as error:
            return str(error)
        position = self._history.position
        if position.question == "over":
            return f"The game is over: {self.prompt}"
        return self.rulebook.refusal(position, action)

    def as_action(self, action: object) -> Action:
        """One of this game's actions, with numbers in place of any names."""
        kinds = self.rulebook.actions
        try:
            if not isinstance(action, Action) or type(action) not in kinds:
                action = action_from_data({kind.kind: kind for kind in kinds}, action)
            if action.has_names:
                details = action.details.items()
                return replace(action, **{k: self._in_numbers(k, v) for k, v in details})
        except BadValueError as error:
            raise IllegalActionError(f"{error} Choose one of the game's actions.") from None
        return action

    def _in_numbers(self, field: str, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(self._in_numbers(field, part) for part in value)
        if not isinstance(value, str):
            return value
        if field in ("player", "to"):
            return seat_number(self._history.position, value)
        return self._number(field, value)

    def _number(self, field: str, name: str) -> int:
        """The number that a name stands for in this field of an action."""
        raise BadValueError(f"{field} must be a whole number, not {shown(name)}.")

    def _legal_action(self, action: Action | str) -> Action:
        if why := self.why_not(action):
            raise IllegalActionError(why)
        return self.as_action(action)

    def _worded(self, action: Action) -> Action:
        return action.worded(self.rulebook.action_sentence(self._history.position, action))


def seat_number(position: BasePosition, player: int | str) -> int:
    """The seat of a player, given by name or by number."""
    players = position.players
    if not isinstance(player, str):
        if type(player) is int and 0 <= player < len(players):
            return player
        return whole("A seat number", player, 0, len(players) - 1)
    for seat, name in enumerate(players):
        if name.casefold() == " ".join(player.split()).casefold():
            return seat
    hint = suggestion(player, players) or f" The players are {listed(players)}."
    raise UnknownNameError(f"Nobody here is called {shown(player)}.{hint}")


def checked_players(players: object, most: int) -> tuple[str, ...]:
    """The `players` argument of a game, as tidy names that all differ."""
    if not isinstance(players, list | tuple):
        raise BadValueError(f'players must be a list such as ["Ada", "Ben"], not {shown(players)}.')
    if not 2 <= len(players) <= most:
        problem = BadValueError if len(players) < 2 else TooLargeError
        raise problem(f"This game is for 2 to {most} players, not {len(players):,}.")
    names: dict[str, str] = {}
    for number, player in enumerate(players, 1):
        try:
            check = _remembered_name if type(player) is str else _tidy_name
            name = check(player, number)
        except BadFileError as error:
            raise BadValueError(str(error)) from None
        if name.casefold() in names:
            raise BadValueError(f"Two players are called {name!r}. Give each a name of their own.")
        names[name.casefold()] = name
    return tuple(names.values())


def _tidy_name(player: object, number: int) -> str:
    return Table({"name": player}, f"Player {number}").text("name", most=MAX_NAME)


_remembered_name = lru_cache(maxsize=64)(_tidy_name)
"""A tournament seats the same names in every game."""
