"""A game: a position, the history that led to it, and the checks on what is played.

A game is its start and the actions played, so undo and loading are both replays. To add a kind of
game, write its position and its `Rulebook`, subclass `BaseGame` and `View`, and list it in
`loading.py`. A tournament makes one as `kind(players, seed=seed, **options)`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from monolab._checks import whole
from monolab._files import FilePath, write_text
from monolab._toml import Table
from monolab.errors import IllegalActionError, TooLargeError
from monolab.games import saves
from monolab.games.history import CHECKPOINT_GAP, History, Journal, Snapshot, Step
from monolab.games.open_table import OpenTable, seat_number, showing
from monolab.games.position import Entry, PositionType
from monolab.games.position_data import start_to_data
from monolab.games.values import Action

MAX_ROUNDS = 100_000
_NO_ACTION = Action()
ViewType = TypeVar("ViewType")


class BaseGame(OpenTable[PositionType], ABC, Generic[PositionType, ViewType]):
    """A game waits for one player's decision at a time.

    `notes` holds text by text key, which is saved with the game and otherwise ignored.
    """

    newest_revision: ClassVar[int]
    """The revision of the rules that a new game is played by."""
    view_class: ClassVar[type]
    onlooker_class: ClassVar[type]
    tournament_options: ClassVar[Mapping[str, Any]] = {}

    seed: int = showing("chance.seed")

    def _begin(self, position: PositionType, earlier: Journal[Entry] | None = None) -> None:
        """Start from an opening that the settings give or, after `earlier` events, anywhere."""
        self.notes: dict[str, str] = {}
        self._from_opening = earlier is None
        events = Journal(position.log) if earlier is None else earlier.copy()
        self._watch(History(position, events, self.rulebook.apply))
        self._written = saves.WrittenActions()

    @classmethod
    def from_position(cls, position: PositionType, earlier: Journal[Entry] | None = None) -> Self:
        """A game that goes on from a copy of this position, after any `earlier` events."""
        game = cls.__new__(cls)
        game._begin(position.copy(), Journal([]) if earlier is None else earlier)
        return game

    @classmethod
    @abstractmethod
    def from_settings(cls, players: Any, seed: int, revision: int, settings: Table) -> Self:
        """The game that a save describes, before its first action."""

    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """All that `from_settings` needs, ready for JSON. Embed data: never name a file."""

    @abstractmethod
    def summary(self) -> list[int]:
        """A few numbers that sum up the position. A save whose replay differs is refused."""

    @abstractmethod
    def description(self) -> str:
        """Which game this is, as part of a sentence, such as "the classic game"."""

    @property
    def position(self) -> PositionType:
        """The whole position, secrets included. Read it or `copy()` it, but never change it."""
        return self._history.position

    @property
    def _rounds_at_start(self) -> int | None:
        """The limit that the settings hold. An early end is among the actions."""
        return self._history.checkpoints[0].position.rounds

    @property
    def actions(self) -> tuple[Action, ...]:
        """The legal choices, ready to play. Where the range is open, these are sensible ones."""
        return tuple(map(self._worded, self.legal()))

    def legal(self) -> tuple[Action, ...]:
        """The same as `actions`, but quicker, for they are not put into this moment's words."""
        return () if self.over else tuple(self.rulebook.legal(self.position))

    @property
    def history(self) -> Sequence[Action]:
        """The actions played so far."""
        return Snapshot(self._history.actions, _same)

    def view(self, player: int | str | None = None) -> ViewType:
        """The game as one player sees it now: by default, the player to act."""
        return self.cut(self.uncut_view(player))

    def table_view(self) -> ViewType:
        """The game as an onlooker sees it now, who knows no hand."""
        return self.cut(self.onlooker_class(self._history, None, self.from_position))

    def cut(self, view: Any) -> ViewType:
        """Bring a view up to date, with its `memo`, and leave in it only what its player knows."""
        return view._cut(self._history)

    def uncut_view(self, player: int | str | None = None) -> ViewType:
        """A view that reads the game in place, until any undo. It is only for built-in bots."""
        position = self.position
        seat = position.to_act if player is None else seat_number(position, player)
        return self.view_class(self._history, seat, self.from_position)

    def play(self, action: Action | str) -> None:
        """Take an action. One with no details may be given by its kind, as "roll".

        An illegal action raises `IllegalActionError`, says why and changes nothing.
        """
        played = len(self._history.actions)
        try:
            self.play_each((action,))
        except BaseException:
            if len(self._history.actions) > played:  # It was interrupted at the very end.
                self._history.go_back_to(played)
            raise

    def play_each(self, actions: Iterable[Any]) -> None:
        """`play` each in turn. An iterator may look at the game to decide on its next one."""
        history, rulebook = self._history, self.rulebook
        position, apply = history.position, history.apply
        kinds, always_legal, refusal = rulebook.actions, rulebook.always_legal, rulebook.refusal
        for action in actions:
            if action is not always_legal.get(position.question, _NO_ACTION):
                if type(action) not in kinds or action.has_names:
                    action = self.as_action(action)
                if position.question == "over" or refusal(position, action):
                    raise IllegalActionError(self.why_not(action))
            page = history.actions.open
            on_page = len(page)
            if on_page == CHECKPOINT_GAP:
                page, on_page = self._new_page(), 0
            try:
                apply(position, action)
                page.append(action)
            except BaseException:  # An interrupted kernel must not leave half an action behind.
                history.go_back_to(history.actions.starts[-1] + on_page)
                raise

    def _new_page(self) -> list[Action]:
        played = len(self._history.actions)
        if played >= saves.MAX_ACTIONS:
            raise TooLargeError(
                f"A game may have {played:,} actions, and this one has not ended. "
                "Start one with a round limit."
            )
        self._history.turn_pages()
        return self._history.actions.open

    def undo(self, steps: int = 1) -> None:
        """Take back the last action, or several. The same dice and cards will come again."""
        played = len(self._history.actions)
        if whole("steps", steps) > played:
            done = f"only {played:,}" if played else "no"
            raise IllegalActionError(f"There is not that much to undo: {done} actions were played.")
        self._written.keep(played - int(steps))
        self._history.go_back_to(played - int(steps))

    def copy(self) -> Self:
        """An independent game with the same history, and the same dice and cards to come."""
        return self._with(self._history.copy())

    __copy__ = copy

    def at(self, played: int) -> Self:
        """A copy of the game as it stood after this many actions."""
        played = whole("The number of actions", played, 0, len(self._history.actions))
        return self._with(self._history.at(played))

    def replay(self) -> Iterator[Step[PositionType]]:
        """Each action so far, with copies of the positions `before` and `after` it."""
        return self._history.steps()

    def _with(self, history: History[PositionType]) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._history, twin.notes = history, dict(self.notes)
        twin._written = saves.WrittenActions()
        return twin

    def to_json(self) -> str:
        """The text of a save, which `monolab.games.game_from_json` reads."""
        history = self._history
        head = {
            "game": self.kind,
            "revision": history.position.revision,
            "players": self.players,
            "seed": self.seed,
            "settings": self.settings(),
        }
        if not self._from_opening:
            start, events = history.checkpoints[0]
            head["start"] = start_to_data(start, history.events.cut(events))
        head |= {"notes": saves.checked_notes(self.notes), "reached": self.summary()}
        return saves.save_text(head, self._written.of(history.actions))

    def save(self, path: FilePath) -> None:
        """Write the game to a file for `load_game`. A failure leaves an older save as it was."""
        write_text(path, self.to_json())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}, round {self.round}: {self.prompt}>"


def checked_rounds(rounds: object) -> int | None:
    return None if rounds is None else whole("rounds", rounds, 1, MAX_ROUNDS)


def _same(action: Action) -> Action:
    return action
