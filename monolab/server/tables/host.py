"""Runs one table: each change is stored, then made, then told to the seats."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from typing import Any

from monolab.games.base import BaseGame
from monolab.server.refusals import RefusedError
from monolab.server.school import Classroom, Tab, log, push
from monolab.server.tables import bots, storing
from monolab.server.tables.plan import Move, Plan
from monolab.server.tables.room import Room

MAX_MOVES = 20_000
"""After this many, the round is finished and the game is scored."""
_SECONDS_BEFORE_RETRY = 3


def followers(classroom: Classroom) -> set[Tab]:
    """As `classroom.part(followers)`, the tabs that show their student's table, if there is one."""
    return set()


def names_in(classroom: Classroom) -> dict[str, str]:
    """By ID. Unlike the class itself, this copy can be read on another thread."""
    return {student.id: student.name for student in classroom.students.values()}


def room_for(names: dict[str, str], key: str, plan: Plan, moves: Sequence[Move] = ()) -> Room:
    """It replays the game, so call it on a thread."""
    plan = plan.among(names)
    return Room(key, plan, plan.players(names), moves)


class Host:
    """Changes take turns, so none is checked against a table that another is about to alter."""

    def __init__(self, classroom: Classroom, room: Room) -> None:
        self.room, self._classroom, self._school = room, classroom, classroom.school
        self._turn, self._woken = asyncio.Lock(), asyncio.Event()
        self._now = asyncio.get_running_loop().time
        self._events_told = len(room.game.events) if room.game else 0
        self._told_of_game: set[str] = set()
        self._is_open = True
        self._school.spawn(self._keep_time())

    def close(self) -> None:
        self._is_open = False
        self._woken.set()

    # Changes.

    async def move(self, student: str, action: Any, seen: int) -> None:
        async with self._turn:
            if move := self.room.checked(self.seat_of(student), action, seen):
                await self._play(move)

    async def change(self, changed: Callable[[Plan], Plan]) -> None:
        async with self._turn:
            await self._store(changed(self.room.plan))

    async def end(self) -> None:
        """Have stand-ins finish the round at once, so that everyone has had as many turns."""
        async with self._turn:
            room = self.room
            if not room.is_playing:
                return
            plan, actions = room.plan, [m.action for m in room.moves]
            rest = await self._school.bots.run(bots.finish, plan.set_up, int(plan.seed), actions)
            await self._store(plan, [Move(*each) for each in rest])

    async def follow_class(self) -> None:
        """Take up new names, and do without students who have been removed."""
        await self.change(lambda plan: plan.among(self._classroom.students))

    def seat_of(self, student: str) -> int:
        if student not in (seats := self.room.plan.students):
            raise RefusedError("You are not at that table.", "unknown")
        return seats[student]

    async def _play(self, move: Move) -> None:
        """What the bots say of a throw is told with it, so that no quick press can miss it."""
        room, played = self.room, len(self.room.moves)
        moves, games = [move], [room.after(move)]
        for talk in await self._remarks(games[0]):
            moves.append(talk)
            games.append(games[-1].copy())
            games[-1].play(talk.action)
        await self._school.db.write(lambda db: storing.add_moves(db, room.id, played, moves))
        for made, after in zip(moves, games, strict=True):
            room.record(made, after, self._now())
        self.tell()

    async def _remarks(self, game: BaseGame[Any, Any]) -> list[Move]:
        is_thrown = game.question == "card" and game.events[-1].kind == "rolled"
        if not (is_thrown and bots.may_speak(game)):
            return []
        seats = (n for n, seat in enumerate(self.room.plan.seats) if seat.student is None)
        views = {seat: bots.sent(game, seat) for seat in seats if seat != game.to_act}
        said = await self._school.bots.run(bots.speak, self.room.set_up, views) if views else []
        return [Move(*each) for each in said]

    async def _store(self, plan: Plan, moves: Sequence[Move] = ()) -> None:
        before = room = self.room
        names = names_in(self._classroom)
        is_other_game = moves or plan.set_up != room.plan.set_up
        if is_other_game or plan.players(names) != room.names:
            all_moves = [*room.moves, *moves]
            room = await asyncio.to_thread(room_for, names, room.id, plan, all_moves)
            plan = room.plan

        def job(db: sqlite3.Connection) -> None:
            storing.set_plan(db, before.id, plan)
            storing.add_moves(db, before.id, len(before.moves), moves)

        if plan != before.plan or moves:
            await self._school.db.write(job)
        elif room is before:
            return
        was_seated = before.plan.students
        self.room, room.plan = room, plan
        self.tell(is_whole=room is not before or plan.students != was_seated)

    # Time.

    def attend(self) -> None:
        """Call it when someone comes or goes, or the class is paused or goes on."""
        before = self._attendance
        self._set_clock()
        if self._attendance != before:
            self.tell()

    def give_time(self, student: str) -> None:
        if self.room.clock.wind(self.seat_of(student), self._now()):
            self.tell()

    @property
    def _attendance(self) -> object:
        return self.room.clock.deadline, self.room.is_paused, self.room.present

    def _set_clock(self) -> None:
        self.room.attend(set(self.watching), self._classroom.is_paused, self._now())
        self._woken.set()

    async def _keep_time(self) -> None:
        while self._is_open:
            self._woken.clear()
            try:
                async with asyncio.timeout_at(self.room.due):
                    await self._woken.wait()
            except TimeoutError:
                await self._act_or_wait()

    async def _act_or_wait(self) -> None:
        """A full disk must not stop the table for good."""
        try:
            await self._act()
        except Exception as error:
            log.warning(
                "A table must wait: %s", error, exc_info=not isinstance(error, RefusedError)
            )
            await asyncio.sleep(_SECONDS_BEFORE_RETRY)

    async def _act(self) -> None:
        room, played, action = self.room, len(self.room.moves), None
        if room.due is None or not self._is_open:
            return
        if played >= MAX_MOVES:
            return await self.end()
        seat = int(room.game.to_act)
        if room.is_played_by_bot(seat):
            view = bots.sent(room.game, seat)
            is_stand_in = room.plan.seats[seat].student is not None
            action = await self._school.bots.run(bots.choose, room.set_up, view, is_stand_in)
        async with self._turn:
            is_as_it_was = self._is_open and room is self.room and played == len(room.moves)
            if not is_as_it_was or room.due is None or room.due > self._now():
                return
            if action:
                await self._play(Move(seat, action))
            elif not room.is_played_by_bot(seat):
                await self._store(room.time_out(self._now()))
                if not room.plan.seats[seat].stood_in:
                    self.tell()

    # Telling.

    @property
    def watching(self) -> dict[str, set[Tab]]:
        """The tabs of each student who has the table on a screen."""
        students, following = self._classroom.students, self._classroom.part(followers)
        seated = (students[key] for key in self.room.plan.students if key in students)
        return {student.id: tabs for student in seated if (tabs := student.tabs & following)}

    def show(self, student: str, tab: Tab) -> None:
        """Send the whole table to a tab that has just come."""
        before = self._attendance
        self._set_clock()
        tab.push("table", self.room.news(self.seat_of(student), self._now()))
        if self._attendance != before:
            self.tell()

    def tell(self, is_whole: bool = False) -> None:
        """Send each seat its news."""
        self._set_clock()
        room, since = self.room, None if is_whole else self._events_told
        for student, tabs in self.watching.items():
            push(tabs, "table", room.news(self.seat_of(student), self._now(), since))
        self._events_told = len(room.game.events) if room.game else 0
        self._announce()

    def _announce(self) -> None:
        """A student's other pages lead to the table, for as long as they have a game going."""
        plan, students = self.room.plan, self._classroom.students
        playing = set(plan.students) if self.room.is_playing else set()
        for student in (playing ^ self._told_of_game) & students.keys():
            students[student].push("my_game", plan.code if student in playing else None)
        self._told_of_game = playing
