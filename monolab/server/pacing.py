"""The teacher pauses the class, or holds it to some steps. static/class_news.js obeys a pause."""

import asyncio
import time
from typing import Any

import msgspec

from monolab.classwork.work.pace import Hold
from monolab.server.enrolment import turn
from monolab.server.events import ClassDeleted, PauseChanged, Started
from monolab.server.feature import Feature, Role
from monolab.server.limits import Word
from monolab.server.marking import in_turn
from monolab.server.school import Caller, Classroom

LASTS = 90 * 60
"""Seconds after its last change that a pace lapses, so that a forgotten one stops no homework."""

feature = Feature(
    schema="""
CREATE TABLE paces (class TEXT PRIMARY KEY REFERENCES classes ON DELETE CASCADE, pace TEXT NOT NULL)
""",
    student_scripts=("class_news.js",),
    teacher_scripts=("teacher/pace.js",),
)


class _Pace(msgspec.Struct, frozen=True):
    is_paused: bool = False
    hold: Hold | None = None
    until: float = 0


class _Pacer:
    """One class's pace."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom, self.pace = classroom, _Pace()
        self.lapse: asyncio.TimerHandle | None = None

    def view(self) -> dict[str, Any]:
        seconds = max(0, self.pace.until - time.time())
        return {"is_paused": self.pace.is_paused, "hold": self.pace.hold, "seconds": seconds}

    async def change(self, **changes: Any) -> None:
        classroom = self._classroom
        async with classroom.part(turn):
            pace = msgspec.structs.replace(self.pace, **changes, until=time.time() + LASTS)
            sql, text = "REPLACE INTO paces VALUES (?, ?)", msgspec.json.encode(pace).decode()
            await classroom.school.db.execute(sql, classroom.id, text)
            self.begin(pace)

    def begin(self, pace: _Pace) -> None:
        self.pace = pace
        if self.lapse:
            self.lapse.cancel()
        if pace.until:
            loop = asyncio.get_running_loop()
            self.lapse = loop.call_later(pace.until - time.time(), self.begin, _Pace())
        self._classroom.push_to_students("pace", self.view())
        self._classroom.push_to_teacher("pace", self.view())
        if self._classroom.is_paused != pace.is_paused:
            self._classroom.is_paused = pace.is_paused
            self._classroom.school.emit(PauseChanged(self._classroom))


@feature.listens
async def _load(event: Started) -> None:
    for classroom, text in await event.school.db.rows("SELECT class, pace FROM paces"):
        if (pace := msgspec.json.decode(text, type=_Pace)).until > time.time():
            event.school.classes[classroom].part(_Pacer).begin(pace)


@feature.listens
def _forget(event: ClassDeleted) -> None:
    if lapse := event.classroom.part(_Pacer).lapse:
        lapse.cancel()


@feature.handles(Role.STUDENT | Role.TEACHER)
async def class_pace(caller: Caller) -> dict[str, Any]:
    """What a `pace` event would say now."""
    return caller.classroom.part(_Pacer).view()


@feature.handles(Role.TEACHER)
async def pause_class(caller: Caller, is_paused: bool) -> None:
    await caller.classroom.part(_Pacer).change(is_paused=is_paused)


@feature.handles(Role.TEACHER)
async def hold_class(caller: Caller, page: Word, first: int, last: int) -> None:
    """To the steps of a lesson from one to another, counting from 0."""
    school = caller.school
    fields = await in_turn(school, "dashboard.views:hold", school.site, page, first, last)
    await caller.classroom.part(_Pacer).change(hold=msgspec.convert(fields, Hold))


@feature.handles(Role.TEACHER)
async def end_hold(caller: Caller) -> None:
    await caller.classroom.part(_Pacer).change(hold=None)
