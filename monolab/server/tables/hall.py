"""A class's tables, and who sits at which. A student is at one table at most."""

import asyncio
import secrets
from collections.abc import Sequence
from functools import partial
from math import ceil

from monolab.classwork.work.log import new_id
from monolab.games.hosted import CODE_LENGTH
from monolab.server import keys
from monolab.server.refusals import RefusedError
from monolab.server.school import Classroom, Student, Tab, push
from monolab.server.tables import storing
from monolab.server.tables.host import Host, followers, names_in, room_for
from monolab.server.tables.plan import Options, Plan, Seat

MAX_DESERTED = 20
"""Tables that everyone has left are kept for those who come back, but only the latest."""


class Hall:
    """It is `classroom.part(Hall)`. Hold `turn` to seat anyone, or to add or remove a table."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom, self._db = classroom, classroom.school.db
        self.hosts: dict[str, Host] = {}
        self.turn = asyncio.Lock()

    async def load(self) -> None:
        classroom, names = self._classroom, names_in(self._classroom)
        rooms = await self._db.read(
            lambda db: [room_for(names, *each) for each in storing.tables_of(db, classroom.id)]
        )
        self.hosts = {room.id: Host(classroom, room) for room in rooms}

    def host(self, table: str) -> Host:
        if table not in self.hosts:
            raise RefusedError("That table is not there any more.", "unknown")
        return self.hosts[table]

    def with_code(self, code: str) -> Host:
        for host in self.hosts.values():
            if host.room.plan.code == keys.code_in(code):
                return host
        raise RefusedError("No table in your class has that code. Check it with your friend.")

    def host_of(self, student: Student) -> Host | None:
        seated = (host for host in self.hosts.values() if student.id in host.room.plan.students)
        return next(seated, None)

    def is_playing(self, student: Student) -> bool:
        host = self.host_of(student)
        return host is not None and host.room.is_playing

    @property
    def to_deal(self) -> list[Student]:
        """Those who are connected, and not in the middle of a game."""
        students = self._classroom.students.values()
        return [student for student in students if student.tabs and not self.is_playing(student)]

    # Seating.

    async def open(self, student: Student) -> None:
        host = self.host_of(student)
        if host is None or host.room.game is not None:
            await self._free(student)
            await self._add([Plan(self._new_codes(1)[0], (Seat(student.id),))])

    async def join(self, student: Student, host: Host) -> None:
        host.room.plan.joined_by(student.id)  # Nobody leaves one table for another that refuses.
        if self.host_of(student) is not host:
            await self._free(student, keeps=host)
        await host.change(lambda plan: plan.joined_by(student.id))

    async def leave(self, student: Student, host: Host, keeps: Host | None = None) -> None:
        await host.change(lambda plan: plan.left_by(student.id))
        if self.host_of(student) is None:
            push(student.tabs & self._classroom.part(followers), "table", None)
        await self.tidy(keeps)

    async def deal(self, options: Options, size: int) -> None:
        """Seat those `to_deal` by lot, as evenly as can be. Only someone alone gets a bot."""
        students = self.to_deal
        if not students:
            raise RefusedError("Nobody is waiting for a table. Have the class join first.")
        secrets.SystemRandom().shuffle(students)
        count = max(1, min(ceil(len(students) / size), len(students) // 2))
        groups = [tuple(Seat(one.id) for one in students[start::count]) for start in range(count)]
        lobbies = [*map(Plan, self._new_codes(count), groups)]
        bots = int(len(students) == 1)
        plans = await asyncio.to_thread(lambda: [plan.started(options, bots) for plan in lobbies])
        for student in students:
            await self._free(student)
        await self._add(plans)

    async def remove(self, host: Host) -> None:
        await self._db.write(partial(storing.delete_table, table=host.room.id))
        self.hosts.pop(host.room.id).close()
        for tabs in host.watching.values():
            push(tabs, "table", None)

    async def tidy(self, keeps: Host | None = None) -> None:
        """Remove the tables that nobody is at: all that never started, and the oldest others."""
        deserted = [h for h in self.hosts.values() if not h.room.plan.students and h is not keeps]
        kept = [host for host in deserted if host.room.game is not None][-MAX_DESERTED:]
        for host in deserted:
            if host not in kept:
                await self.remove(host)

    async def _free(self, student: Student, keeps: Host | None = None) -> None:
        if self.is_playing(student):
            raise RefusedError("You are in a game at another table. Leave that one first.")
        if host := self.host_of(student):
            await self.leave(student, host, keeps)

    async def _add(self, plans: Sequence[Plan]) -> None:
        classroom, new = self._classroom, {new_id(): plan for plan in plans}
        names = names_in(classroom)
        rooms = await asyncio.to_thread(lambda: [room_for(names, *one) for one in new.items()])
        await self._db.write(partial(storing.add_tables, classroom=classroom.id, plans=new))
        for room in rooms:
            host = self.hosts[room.id] = Host(classroom, room)
            host.tell(is_whole=True)

    def _new_codes(self, count: int) -> list[str]:
        taken, codes = {host.room.plan.code for host in self.hosts.values()}, set[str]()
        while len(codes) < count:
            codes |= {keys.new_code(CODE_LENGTH)} - taken
        return list(codes)

    # Students' tabs.

    def follow(self, student: Student, tab: Tab) -> None:
        self._classroom.part(followers).add(tab)
        if host := self.host_of(student):
            host.show(student.id, tab)
        else:
            tab.push("table", None)

    def game_of(self, student: Student) -> str | None:
        """The code of the table at which they have a game going."""
        host = self.host_of(student)
        return host.room.plan.code if host and host.room.is_playing else None
