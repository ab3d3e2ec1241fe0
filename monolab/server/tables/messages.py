"""What students and the teacher can ask about tables. static/tables.js and the game's screen are
the students' side, and static/teacher/tables.js is the teacher's.
"""

import asyncio
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from monolab.games.revised.game import MAX_PLAYERS
from monolab.server.events import (
    ClassChanged,
    ClassDeleted,
    Exporting,
    PauseChanged,
    Started,
    TabLeft,
)
from monolab.server.feature import Feature, Role
from monolab.server.guessing import guess
from monolab.server.limits import Word
from monolab.server.refusals import RefusedError
from monolab.server.school import Caller, Student
from monolab.server.tables import designs, overview, storing
from monolab.server.tables.hall import Hall
from monolab.server.tables.host import Host, followers
from monolab.server.tables.plan import MAX_SEATS, Options, Plan, player_names

feature = Feature(
    schema=storing.SCHEMA,
    student_scripts=("tables.js",),
    teacher_scripts=("teacher/tables.js", "teacher/tables.css"),
)

Count = Annotated[int, Meta(ge=0)]
Bots = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Details = Annotated[
    list[int | Annotated[list[int], Meta(max_length=100)] | None], Meta(max_length=10)
]
Names = Annotated[list[Word], Meta(max_length=MAX_SEATS)]


def _hall(caller: Caller) -> Hall:
    return caller.classroom.part(Hall)


def _own(caller: Caller, table: str) -> Host:
    host = _hall(caller).host(table)
    host.seat_of(caller.student.id)
    return host


# Students.


@feature.handles(Role.STUDENT)
async def my_game(caller: Caller) -> str | None:
    """The code of the table at which they have a game going. The event `my_game` says it anew."""
    return _hall(caller).game_of(caller.student)


@feature.handles(Role.STUDENT)
async def follow_table(caller: Caller) -> None:
    """From now the event `table` brings this tab its seat's `TableNews`, or null for no table."""
    if caller.tab.caller is caller:
        _hall(caller).follow(caller.student, caller.tab)


@feature.handles(Role.STUDENT)
async def open_table(caller: Caller) -> None:
    """Be the host of a new one."""
    async with _hall(caller).turn:
        await _hall(caller).open(caller.student)


@feature.handles(Role.STUDENT)
async def join_table(caller: Caller, code: Word) -> None:
    """Take a seat at a friend's table, or come back to one's own."""
    hall = _hall(caller)
    async with guess(caller):
        hall.with_code(code)
    async with hall.turn:
        await hall.join(caller.student, hall.with_code(code))


@feature.handles(Role.STUDENT)
async def start_table(caller: Caller, table: Word, options: Options, bots: Bots = 0) -> None:
    """For the host."""

    def started(plan: Plan) -> Plan:
        return plan if plan.set_up else plan.started(options, bots)

    async with _hall(caller).turn:
        host = _own(caller, table)
        if host.room.game is None and host.seat_of(caller.student.id) != 0:
            raise RefusedError(f"{host.room.names[0]} opened this table, and starts its game.")
        await host.change(started)


@feature.handles(Role.STUDENT)
async def make_move(caller: Caller, table: Word, seen: Count, kind: Word, details: Details) -> None:
    """Play an action, chosen after seeing so many moves. Sending it again does nothing more."""
    await _own(caller, table).move(caller.student.id, [kind, *details], seen)


@feature.handles(Role.STUDENT)
async def more_time(caller: Caller, table: Word) -> None:
    """For a player who has just arrived, or is busy with a form."""
    _own(caller, table).give_time(caller.student.id)


@feature.handles(Role.STUDENT)
async def stand_in(caller: Caller, table: Word, is_wanted: bool) -> None:
    """Let a bot play one's seat, or take it back."""
    host, student = _own(caller, table), caller.student.id
    await host.change(lambda plan: plan.with_seat(host.seat_of(student), stood_in=is_wanted))


@feature.handles(Role.STUDENT)
async def leave_table(caller: Caller, table: Word) -> None:
    """A bot plays on in their seat, which the table's code gives back."""
    async with _hall(caller).turn:
        await _hall(caller).leave(caller.student, _hall(caller).host(table))


# The teacher.


@feature.handles(Role.TEACHER)
async def list_tables(caller: Caller) -> dict[str, Any]:
    """What an onlooker knows of each, with students by their IDs and never by name."""
    hall = _hall(caller)
    deserted_last = sorted(hall.hosts.values(), key=lambda host: not host.room.plan.students)
    tables = [*map(overview.summary, deserted_last)]
    return {"tables": tables, "to_deal": len(hall.to_deal)}


@feature.handles(Role.TEACHER)
async def table_choices(caller: Caller) -> dict[str, Any]:
    """What there is to choose from, in words, with the decks and dice of the class's own design."""
    choices = await asyncio.to_thread(overview.choices, caller.school.site)
    of_class = partial(designs.of_class, classroom=caller.classroom.id)
    return choices | {"designs": await caller.school.db.read(of_class)}


@feature.handles(Role.TEACHER)
async def read_board(caller: Caller, name: Word, content: bytes) -> dict[str, Any]:
    """The board in a file, as one more choice."""
    return await caller.school.quick.run(designs.board_in, content, name)


@feature.handles(Role.TEACHER)
async def deal_tables(
    caller: Caller,
    options: Options,
    size: Annotated[int, Meta(ge=2, le=MAX_PLAYERS)],
    design: designs.Typed | None = None,
) -> None:
    """Start a game for everyone who is connected and is not in one."""
    options = await asyncio.to_thread(designs.with_design, options, design or designs.Typed())
    async with _hall(caller).turn:
        await _hall(caller).deal(options, size)


@feature.handles(Role.TEACHER)
async def end_table(caller: Caller, table: Word) -> None:
    """Score its game at the end of this round, which stand-ins finish at once."""
    await _hall(caller).host(table).end()


@feature.handles(Role.TEACHER)
async def remove_table(caller: Caller, table: Word) -> None:
    """Only one with no game going."""
    async with _hall(caller).turn:
        if (host := _hall(caller).host(table)).room.is_playing:
            raise RefusedError("That table is still playing. End its game first.")
        await _hall(caller).remove(host)


@feature.handles(Role.TEACHER)
async def watch_table(caller: Caller, table: Word, names: Names) -> dict[str, Any]:
    """Its picture, with every hand face down and the players called by these `names`."""
    room = _hall(caller).host(table).room
    return await overview.picture(caller.school.slow, room, _checked(room.names, names))


@feature.handles(Role.TEACHER)
async def review_table(caller: Caller, table: Word, names: Names) -> str:
    """The review of a finished game, as HTML, likewise."""
    room = _hall(caller).host(table).room
    return await overview.review(caller.school.slow, room, _checked(room.names, names))


def _checked(real: list[str], shown: list[str]) -> list[str]:
    if len(shown) != len(real):
        raise RefusedError("That table's players have changed.")
    return player_names(shown)


# What happens elsewhere.


@feature.listens
async def _load(event: Started) -> None:
    for classroom in event.school.classes.values():
        await classroom.part(Hall).load()


@feature.listens
def _stop_following(event: TabLeft) -> None:
    if isinstance(student := event.tab.caller.within, Student):
        student.classroom.part(followers).discard(event.tab)
        if host := student.classroom.part(Hall).host_of(student):
            host.attend()


@feature.listens
async def _follow_class(event: ClassChanged) -> None:
    hall = event.classroom.part(Hall)
    async with hall.turn:
        for host in [*hall.hosts.values()]:
            await host.follow_class()
        await hall.tidy()


@feature.listens
def _stop_or_go_on(event: PauseChanged) -> None:
    for host in event.classroom.part(Hall).hosts.values():
        host.attend()


@feature.listens
def _close(event: ClassDeleted) -> None:
    for host in event.classroom.part(Hall).hosts.values():
        host.close()


@feature.listens
def _export(event: Exporting) -> None:
    for host in event.classroom.part(Hall).hosts.values():
        if game := host.room.game:
            event.files[f"games/table {host.room.plan.code}.json"] = game.to_json().encode()
