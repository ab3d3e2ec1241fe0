"""What every game shares: turns of decision, events, undo and saving.

A game is its seed, its settings and the actions played, so undo and loading are both replays.

To add a game, subclass `BaseGame`, list it in `saves.KINDS`, and:

1. Set the class attributes `kind`, `_ACTIONS`, `_EVENTS`, `_STATE` and `_VIEW`.
2. In `__init__(players, rules=None, *, seed=None, ...)`, call the base's, set up the state, run on
   to the first decision, and call `_begin()`. A tournament calls it with exactly those arguments.
3. Write `_legal`, `_refusal`, `_apply`, `_asking`, `_settings`, `_from_settings` and `_reached`.
   Extend `_word` and `_number` for the game's own fields.
4. In `_apply`, run on to the next decision. Keep `_to_act`, `question`, `round` and `turn` up to
   date, take all chance from `_chance(purpose)`, record what happens with
   `self._log.append((kind, *details))`, and call `_finish(winners)` at the end.
5. Subclass `View` for what a player may see, and `bots.BaseBot` for its bots.
"""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from monolab._checks import shown, suggestion, whole
from monolab._display import listed
from monolab._files import FilePath, write_text
from monolab._seeds import as_seed
from monolab._toml import Table
from monolab.errors import (
    BadFileError,
    BadValueError,
    IllegalActionError,
    TooLargeError,
    UnknownNameError,
)
from monolab.games import saves
from monolab.games.chance import Chance, derived_seed
from monolab.games.values import Action, Event, Seat, Snapshot, action_from_data

MAX_NAME = 40
_CHECKPOINT_GAP = 128
_SHARED_STATE = ("_to_act", "_winners", "question", "round", "turn", "hit_round_limit")


class BaseGame(ABC):
    """A game waits for one player's decision at a time.

    - `players`: the names, in turn order. Everywhere else a player is a seat number, from 0.
    - `question`: one word for the decision now open, or "over".
    - `round` and `turn` count from 1. `turn` counts every player's turns.
    - `notes`: text by text key, saved with the game and otherwise ignored.
    """

    kind: ClassVar[str]
    _ACTIONS: ClassVar[Sequence[type[Action]]]
    _EVENTS: ClassVar[Mapping[str, tuple[str, str]]]
    """For each kind: its details' names, and a sentence. ("player amount", "{player} pays...")"""
    _STATE: ClassVar[Sequence[str]]
    """Every attribute that play changes. Keep them plain data: undo replaces them with copies."""
    _VIEW: ClassVar[type["View[Any]"]]
    _TOURNAMENT_OPTIONS: ClassVar[Mapping[str, Any]] = {}

    def __init__(self, players: object, seed: object, most_players: int) -> None:
        self.players = _names(players, most_players)
        self.seed = as_seed(seed)
        self.notes: dict[str, str] = {}
        self.question = ""
        self.round = self.turn = 1
        self.hit_round_limit = False
        self._to_act = 0
        self._winners: tuple[int, ...] = ()
        self._seats = tuple(Seat(*pair) for pair in enumerate(self.players))
        self._known = frozenset(self._ACTIONS)
        self._log: list[tuple[Any, ...]] = []
        self._history: list[Action] = []
        self._written: list[str] = []
        self._chances: dict[str, Chance] = {}
        self._checkpoints: list[tuple[bytes, int, dict[str, int]]] = []

    # What each game writes.

    @abstractmethod
    def _legal(self) -> Iterable[Action]:
        """The choices of the player to act. The first should move the game on."""

    @abstractmethod
    def _refusal(self, action: Any) -> str | None:
        """Why one of `_ACTIONS` is illegal, or None. Its numbers may be anything at all."""

    @abstractmethod
    def _apply(self, action: Any) -> None:
        """Carry out a legal action, and all that follows up to the next decision."""

    @abstractmethod
    def _asking(self) -> str:
        """The open question as a sentence that gives no secret away."""

    @abstractmethod
    def _settings(self) -> dict[str, Any]:
        """All that `_from_settings` needs, ready for JSON. Embed data: never name a file."""

    @classmethod
    @abstractmethod
    def _from_settings(cls, players: Sequence[str], seed: int, settings: Table) -> Self:
        """The game before its first action."""

    @abstractmethod
    def _reached(self) -> list[int]:
        """A few numbers that sum up the position. A save whose replay differs is refused."""

    def _word(self, name: str, value: Any) -> str:
        """How a sentence shows this detail of an event or an action."""
        if name in ("player", "to"):
            return "the bank" if value is None else self.players[value]
        return listed(self.players[seat] for seat in value) if name == "players" else str(value)

    def _number(self, name: str, text: str) -> int:
        """The number that a name stands for in this field of an action."""
        if name in ("player", "to"):
            return int(self.seat(text))
        raise BadValueError(f"{name} must be a whole number, not {shown(text)}.")

    def _fill(self, template: str, details: Mapping[str, Any]) -> str:
        return template.format_map({key: self._word(key, value) for key, value in details.items()})

    def _action_sentence(self, action: Any) -> str:
        """A legal action in the words of this moment."""
        return self._fill(action.template, action.details)

    def _event_sentence(self, kind: str, details: Mapping[str, Any]) -> str:
        """An event in words. It may be long past, so nothing in `_STATE` may be read."""
        return self._fill(self._EVENTS[kind][1], details)

    # What each game calls.

    def _chance(self, purpose: str) -> Chance:
        """A series of its own for each purpose, so that one choice never shifts another's dice."""
        if purpose not in self._chances:
            self._chances[purpose] = Chance(self.seed, purpose)
        return self._chances[purpose]

    def _begin(self) -> None:
        self._checkpoint()

    def _finish(self, winners: Iterable[int], hit_round_limit: bool = False) -> None:
        self._winners, self.question, self.hit_round_limit = tuple(winners), "over", hit_round_limit

    # What users see.

    @property
    def over(self) -> bool:
        return self.question == "over"

    @property
    def to_act(self) -> Seat | None:
        """Whose decision it is, which need not be whose turn it is. None once the game is over."""
        return None if self.over else self._seats[self._to_act]

    @property
    def winners(self) -> tuple[Seat, ...]:
        """Empty until the game is over. Several players share a tie."""
        return tuple(self._seats[seat] for seat in self._winners)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The legal choices, ready to play. Where the range is open, these are sensible ones."""
        legal = () if self.over else self._legal()
        return tuple(action._worded(self._action_sentence(action)) for action in legal)

    @property
    def events(self) -> Sequence[Event]:
        """All that has happened so far. No event gives a secret away."""
        return Snapshot(self._log, self._event)

    @property
    def history(self) -> Sequence[Action]:
        """The actions played so far."""
        return Snapshot(self._history, _same)

    @property
    def prompt(self) -> str:
        """The open question, or the result, as a sentence."""
        if not self.over:
            return self._asking()
        verb = "wins" if len(self._winners) == 1 else "share the win"
        return f"{self._word('players', self._winners)} {verb}."

    def seat(self, player: int | str) -> Seat:
        """The seat of a player, given by name or by number."""
        if not isinstance(player, str):
            return self._seats[whole("A seat number", player, 0, len(self.players) - 1)]
        for seat in self._seats:
            if seat.name.casefold() == " ".join(player.split()).casefold():
                return seat
        hint = suggestion(player, self.players) or f" The players are {listed(self.players)}."
        raise UnknownNameError(f"Nobody here is called {shown(player)}.{hint}")

    def view(self, player: int | str | None = None) -> Any:
        """The game as one player sees it: by default, the player to act. It stays up to date."""
        return self._VIEW(self, self._to_act if player is None else int(self.seat(player)))

    def why_not(self, action: Action | str) -> str | None:
        """Why `play` would refuse this action, or None if it is legal. Nothing changes."""
        try:
            action = self._resolved(action)
        except IllegalActionError as error:
            return str(error)
        return self._game_over() if self.over else self._refusal(action)

    def play(self, action: Action | str) -> None:
        """Take an action. One with no details may be given by its kind, as "roll".

        An illegal action raises `IllegalActionError`, says why and changes nothing.
        """
        if action.__class__ not in self._known or action._has_names:
            action = self._resolved(action)
        why = self._game_over() if self.question == "over" else self._refusal(action)
        if why is not None:
            raise IllegalActionError(why)
        history = self._history
        played = len(history)
        if played >= saves.MAX_ACTIONS:
            raise TooLargeError(
                f"A game may have {played:,} actions, and this one has not ended. "
                "Start one with a round limit."
            )
        try:
            self._apply(action)
            history.append(action)
            if played % _CHECKPOINT_GAP == _CHECKPOINT_GAP - 1:
                self._checkpoint()
        except BaseException:  # An interrupted kernel must not leave half an action behind.
            self._go_back_to(played)
            raise

    def undo(self, steps: int = 1) -> None:
        """Take back the last action, or several. The same dice and cards will come again."""
        if whole("steps", steps) > len(self._history):
            done = f"only {len(self._history):,}" if self._history else "no"
            raise IllegalActionError(f"There is not that much to undo: {done} actions were played.")
        self._go_back_to(len(self._history) - int(steps))

    def to_json(self) -> str:
        """The text of a save, which `monolab.games.game_from_json` reads."""
        return saves.game_to_json(self)

    def save(self, path: FilePath) -> None:
        """Write the game to a file for `load_game`. A failure leaves an older save as it was."""
        write_text(path, self.to_json())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}, round {self.round}: {self.prompt}>"

    def _game_over(self) -> str:
        return f"The game is over: {self.prompt}"

    def _event(self, entry: tuple[Any, ...]) -> Event:
        kind, *values = entry
        details = dict(zip(self._EVENTS[kind][0].split(), values, strict=True))
        return Event(kind, details, self._event_sentence(kind, details))

    def _resolved(self, action: object) -> Action:
        """One of this game's actions, with numbers in place of any names."""

        def number(name: str, value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(number(name, part) for part in value)
            return self._number(name, value) if isinstance(value, str) else value

        try:
            if not isinstance(action, Action) or type(action) not in self._known:
                action = action_from_data({kind.kind: kind for kind in self._ACTIONS}, action)
            if action._has_names:
                return replace(action, **{k: number(k, v) for k, v in action.details.items()})
        except BadValueError as error:
            raise IllegalActionError(f"{error} See game.actions for the choices.") from None
        return action

    def _checkpoint(self) -> None:
        # These bytes never leave memory: pickling is just the quickest deep copy.
        state = pickle.dumps([getattr(self, name) for name in (*_SHARED_STATE, *self._STATE)])
        used = {purpose: chance.used for purpose, chance in self._chances.items()}
        self._checkpoints.append((state, len(self._log), used))

    def _go_back_to(self, played: int) -> None:
        """Replay from the nearest checkpoint, into new lists, so no `Snapshot` changes."""
        del self._checkpoints[played // _CHECKPOINT_GAP + 1 :]
        del self._written[played:]
        state, logged, used = self._checkpoints[-1]
        for name, value in zip((*_SHARED_STATE, *self._STATE), pickle.loads(state), strict=True):
            setattr(self, name, value)
        for purpose, chance in self._chances.items():
            chance.used = used.get(purpose, 0)
        self._log, self._history = self._log[:logged], self._history[:played]
        for action in self._history[played - played % _CHECKPOINT_GAP :]:
            self._apply(action)


_Game = TypeVar("_Game", bound=BaseGame)


class View(Generic[_Game]):
    """What one player, `me`, can see. It has the game's attributes that `_PUBLIC` lists."""

    _PUBLIC: ClassVar[Sequence[str]] = (
        *("players", "to_act", "question", "prompt", "round", "turn"),
        *("events", "over", "winners", "seat"),
    )

    def __init__(self, game: _Game, me: int) -> None:
        self._game, self.me = game, me
        self._draws = (0, 0)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in {*View._PUBLIC, *cls._PUBLIC} - vars(cls).keys():
            setattr(cls, name, _forwarded(name))

    @property
    def actions(self) -> tuple[Action, ...]:
        """This player's legal choices: none unless the decision is theirs."""
        return self._game.actions if self._game._to_act == self.me else ()

    def why_not(self, action: Action | str) -> str | None:
        """Why this player may not take the action now, or None."""
        if self._game._to_act != self.me and not self._game.over:
            return f"The decision is {self._game.to_act}'s."
        return self._game.why_not(action)

    def random(self) -> float:
        """A random number from 0 up to 1 for a bot. The same game gives the same numbers."""
        played = len(self._game._history)
        self._draws = played, self._draws[1] + 1 if self._draws[0] == played else 1
        return derived_seed(self._game.seed, "bot", *self._draws) / 2**53

    def __repr__(self) -> str:
        return f"<{self._game.players[self.me]}'s view of {repr(self._game)[1:]}"


def _forwarded(name: str) -> property:
    return property(lambda view: getattr(view._game, name))


def _same(action: Action) -> Action:
    return action


def _names(players: object, most: int) -> tuple[str, ...]:
    if not isinstance(players, list | tuple):
        raise BadValueError(f'players must be a list such as ["Ada", "Ben"], not {shown(players)}.')
    if not 2 <= len(players) <= most:
        problem = BadValueError if len(players) < 2 else TooLargeError
        raise problem(f"This game is for 2 to {most} players, not {len(players):,}.")
    names: dict[str, str] = {}
    for number, player in enumerate(players, 1):
        try:
            name = Table({"name": player}, f"Player {number}").text("name", most=MAX_NAME)
        except BadFileError as error:
            raise BadValueError(str(error)) from None
        if name.casefold() in names:
            raise BadValueError(f"Two players are called {name!r}. Give each a name of their own.")
        names[name.casefold()] = name
    return tuple(names.values())
