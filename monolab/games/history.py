"""How a position came about: the actions and events so far, kept so that a copy is cheap."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar, overload

from monolab.games.position import Entry, PositionType
from monolab.games.values import Action

_Item = TypeVar("_Item")
CHECKPOINT_GAP = 125
"""The actions on one page. It divides `saves.MAX_ACTIONS`, which is checked when a page is full."""


class Journal(Generic[_Item]):
    """A growing list in pages. Only the `open` page changes, so copies share all the others.

    `starts` has the index of each page's first item, that of the open page last.
    """

    __slots__ = ("open", "pages", "starts")

    def __init__(
        self,
        open_page: list[_Item],
        pages: tuple[list[_Item], ...] = (),
        starts: tuple[int, ...] = (0,),
    ) -> None:
        self.open, self.pages, self.starts = open_page, pages, starts

    def __len__(self) -> int:
        return self.starts[-1] + len(self.open)

    def __getitem__(self, index: int) -> _Item:
        number = bisect_right(self.starts, index) - 1
        return self._page(number)[index - self.starts[number]]

    def __iter__(self) -> Iterator[_Item]:
        for page in (*self.pages, self.open):
            yield from page

    def _page(self, number: int) -> list[_Item]:
        return self.pages[number] if number < len(self.pages) else self.open

    def copy(self) -> "Journal[_Item]":
        return Journal(self.open.copy(), self.pages, self.starts)

    def turned(self) -> "Journal[_Item]":
        """The same items, with a new page open."""
        return Journal([], (*self.pages, self.open), (*self.starts, len(self)))

    def cut(self, length: int) -> "Journal[_Item]":
        """A journal of the first items only."""
        number = bisect_right(self.starts, length) - 1
        kept = self._page(number)[: length - self.starts[number]]
        return Journal(kept, self.pages[:number], self.starts[: number + 1])


class Snapshot(Sequence[_Item]):
    """The entries that a journal had at one moment, each put into shape when it is read.

    Making one takes no time, however long the game. It equals any sequence with equal items.
    """

    def __init__(self, entries: Journal[Any], shape: Callable[[Any], _Item]) -> None:
        self._entries, self._shape, self._length = entries, shape, len(entries)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> _Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[_Item]: ...
    def __getitem__(self, index: int | slice) -> _Item | list[_Item]:
        chosen = range(self._length)[index]
        if isinstance(chosen, int):
            return self._shape(self._entries[chosen])
        return [self._shape(self._entries[n]) for n in chosen]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Snapshot):
            return list(self._raw()) == list(other._raw())
        return isinstance(other, Sequence) and len(self) == len(other) and self[:] == list(other)

    def __iter__(self) -> Iterator[_Item]:
        return map(self._shape, self._raw())

    def _raw(self) -> Iterator[Any]:
        return islice(self._entries, self._length)

    def __str__(self) -> str:
        return "\n".join(map(str, self))

    def __repr__(self) -> str:
        lines = [repr(item) for item in self[-20:]]
        if len(self) > 20:
            lines.insert(0, f"... {len(self) - 20:,} earlier")
        return "[" + ",\n ".join(lines) + "]"


class Checkpoint(NamedTuple):
    """A position that never changes, and how many events had come before it."""

    position: Any
    events: int


class Step(NamedTuple, Generic[PositionType]):
    """One action of a game, between two positions. `after.log` has the events that it caused."""

    before: PositionType
    action: Action
    after: PositionType


class History(Generic[PositionType]):
    """A position, with the actions and events that led to it.

    Going back replays from a checkpoint, of which there is one every `CHECKPOINT_GAP` actions.
    Several fields are always replaced in a single assignment, which nothing can interrupt.
    """

    __slots__ = ("actions", "apply", "checkpoints", "events", "position")

    def __init__(
        self,
        position: PositionType,
        events: Journal[Entry],
        apply: Callable[[PositionType, Any], None],
    ) -> None:
        position.log = events.open
        self.position, self.events, self.apply = position, events, apply
        self.actions: Journal[Action] = Journal([])
        self.checkpoints: tuple[Checkpoint, ...] = (Checkpoint(position.copy(), len(events)),)

    def copy(self) -> "History[PositionType]":
        return self._with(self.position.copy(), self.events.copy(), self.actions.copy())

    def ending_in(self, position: PositionType) -> "History[PositionType]":
        """The same actions and events, with this as the only position. It cannot go back."""
        other = self._with(position, self.events.copy(), self.actions.copy())
        other.checkpoints = ()
        return other

    def go_back_to(self, played: int) -> None:
        """Take back every action after this many. If that is interrupted, nothing has happened."""
        earlier = self.at(played)
        parts = earlier.position, earlier.events, earlier.actions, earlier.checkpoints
        self.position, self.events, self.actions, self.checkpoints = parts

    def at(self, played: int) -> "History[PositionType]":
        """A new history that stops after this many actions."""
        actions = self.actions.cut(played)
        checkpoints = self.checkpoints[: len(actions.starts)]
        start, logged = checkpoints[-1]
        earlier = self._with(start.copy(), self.events.cut(logged), actions)
        earlier.checkpoints = checkpoints
        for action in earlier.actions.open:
            self.apply(earlier.position, action)
        return earlier

    def steps(self) -> Iterator[Step[PositionType]]:
        """Every action so far, from the first."""
        before = self.checkpoints[0].position.copy()
        for action in self.actions.copy():
            after = before.copy()
            self.apply(after, action)
            following = after.copy()  # The reader may do as they like with a step.
            yield Step(before, action, after)
            before = following

    def _with(
        self, position: PositionType, events: Journal[Entry], actions: Journal[Action]
    ) -> "History[PositionType]":
        other: History[PositionType] = History.__new__(History)
        position.log = events.open
        other.position, other.events, other.apply = position, events, self.apply
        other.actions, other.checkpoints = actions, self.checkpoints
        return other

    def turn_pages(self) -> None:
        """Make a checkpoint. It is due before adding to a full page of actions."""
        checkpoints = (*self.checkpoints, Checkpoint(self.position.copy(), len(self.events)))
        events, actions = self.events.turned(), self.actions.turned()
        try:
            self.position.log = events.open
            self.events, self.actions, self.checkpoints = events, actions, checkpoints
        except BaseException:
            self.position.log = self.events.open
            raise
