"""What the server holds in memory: classes, students, and the tabs that are open.

It changes only after the database has, and only on the event loop.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from monolab.server import limits
from monolab.server.database import Database
from monolab.server.feature import Feature, Role
from monolab.server.pool import Pool
from monolab.server.refusals import RefusedError

T = TypeVar("T")

log = logging.getLogger("monolab.server")


class Tab:
    """One WebSocket. What is sent to it goes in order."""

    def __init__(self, school: "School", address: str) -> None:
        self.address = address
        self.caller = Caller(school, self, Role.GUEST)
        self.device = ""
        """The digest of the token with which it signed in."""
        self.guesses = limits.wrong_guesses()
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self.unread = 0
        self.is_open = True

    def push(self, event: str, data: object = None) -> None:
        """Tell it something that it did not ask."""
        push([self], event, data)

    def send(self, text: str) -> None:
        """A tab that does not keep up is dropped. It will connect again, and catch up."""
        if self.unread > limits.UNREAD_BYTES:
            self.close()
        if self.is_open:
            self.unread += len(text)
            self.outbox.put_nowait(text)

    def close(self) -> None:
        """Hang up, after what has been sent."""
        self.is_open = False
        self.outbox.put_nowait(None)


def push(tabs: Iterable[Tab], event: str, data: object = None) -> None:
    """Send one event to each of these."""
    if tabs := list(tabs):
        text = msgspec.json.encode({"event": event, "data": data}).decode()
        for tab in tabs:
            tab.send(text)


class _HasParts:
    _parts: dict[Any, Any]

    def part(self, make: Callable[[Any], T]) -> T:
        """A feature's own state here. The first call makes it, with `make(self)`."""
        if make not in self._parts:
            self._parts[make] = make(self)
        return self._parts[make]


@dataclass(eq=False)
class Student:
    """`id` is the `student` of their entries. A name is taken once someone has joined with it."""

    id: str
    name: str
    classroom: "Classroom" = field(repr=False)
    is_taken: bool = False
    tabs: set[Tab] = field(default_factory=set, repr=False)
    guesses: limits.Allowance = field(default_factory=limits.wrong_guesses, repr=False)

    def push(self, event: str, data: object = None) -> None:
        """To each of their tabs."""
        push(self.tabs, event, data)


@dataclass(eq=False)
class Classroom(_HasParts):
    """One class. With `has_list`, only the teacher adds names to it."""

    id: str
    name: str
    code: str
    has_list: bool
    is_locked: bool
    school: "School" = field(repr=False)
    students: dict[str, Student] = field(default_factory=dict, repr=False)
    is_paused: bool = False
    teacher_tabs: set[Tab] = field(default_factory=set, repr=False)
    _parts: dict[Any, Any] = field(default_factory=dict, repr=False)

    def student(self, student: str) -> Student:
        """The one with this ID, in this class and no other."""
        if student not in self.students:
            raise RefusedError("That student is not in this class.", "unknown")
        return self.students[student]

    def push_to_students(self, event: str, data: object = None) -> None:
        """To each tab of each student."""
        push((tab for student in self.students.values() for tab in student.tabs), event, data)

    def push_to_teacher(self, event: str, data: object = None) -> None:
        """To each of the teacher's tabs that has this class open."""
        push(self.teacher_tabs, event, data)


@dataclass(frozen=True)
class Caller:
    """Who sent a message, as they were when it came."""

    school: "School"
    tab: Tab
    role: Role
    within: Classroom | Student | None = None

    @property
    def student(self) -> Student:
        assert isinstance(self.within, Student)
        return self.within

    @property
    def classroom(self) -> Classroom:
        return self.within if isinstance(self.within, Classroom) else self.student.classroom


class School(_HasParts):
    """All of one server. `site` is the folder that it serves, and `url` is where students go.

    Of its three workers, `quick` is for what someone is waiting on, such as marking, and `slow` for
    the gradebook, exports and reviews. `bots` is for their moves, so that no table waits for those.
    """

    def __init__(
        self, features: Sequence[Feature], db: Database, site: Path, url: str, pool: type[Pool]
    ) -> None:
        self.features, self.db, self.site, self.url = features, db, site, url
        self.quick, self.bots, self.slow = pool(niceness=2), pool(niceness=4), pool(niceness=10)
        self.classes: dict[str, Classroom] = {}
        self.students: dict[str, Student] = {}
        self.tabs: set[Tab] = set()
        self._parts = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def emit(self, event: object) -> None:
        """Tell the features. One that fails does not stop the others."""
        for listener in self._listeners(event):
            try:
                if asyncio.iscoroutine(outcome := listener(event)):
                    self.spawn(outcome)
            except Exception:
                log.exception("%s failed", listener.__name__)

    async def emit_and_wait(self, event: object) -> None:
        """Tell the features one by one, and let each finish."""
        for listener in self._listeners(event):
            if asyncio.iscoroutine(outcome := listener(event)):
                await outcome

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[None]:
        """Run this in the background, until it ends or the server does."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def close(self) -> None:
        """Stop all that is running."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.db.close()
        for pool in (self.quick, self.bots, self.slow):
            pool.close()

    def _listeners(self, event: object) -> list[Callable[[Any], Any]]:
        pairs = (pair for feature in self.features for pair in feature.listeners)
        return [listener for kind, listener in pairs if isinstance(event, kind)]

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)
