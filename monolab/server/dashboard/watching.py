"""The teacher watches a lesson. Only the rows of students whose work has changed are made again."""

import asyncio
from collections import defaultdict
from typing import Any, NamedTuple

from monolab.classwork.work.log import Entry
from monolab.server import limits
from monolab.server.events import EntriesAdded, TabLeft
from monolab.server.feature import Feature, Role
from monolab.server.limits import Word
from monolab.server.marking import at_once, in_turn
from monolab.server.refusals import RefusedError
from monolab.server.school import Caller, School, Student, Tab, log, push

feature = Feature(teacher_scripts=("teacher/lesson.js", "teacher/rolls.js", "teacher/lesson.css"))

_BREATH = 0.05
"""Seconds between batches, so that a busy school is a few large jobs and not many small ones."""


class _Watched(NamedTuple):
    page: str
    assignment: str


class _Watch:
    """Which lesson each of the teacher's tabs shows, and the rows that are out of date."""

    def __init__(self, school: School) -> None:
        self._school = school
        self.tabs: dict[Tab, _Watched] = {}
        self._stale: dict[tuple[str, Student], None] = {}  # The longest waiting first.
        self._is_sending = False

    def refresh(self, page: str, student: Student) -> None:
        self._stale[page, student] = None
        if not self._is_sending:
            self._is_sending = True
            self._school.spawn(self._send_all())

    async def _send_all(self) -> None:
        """One batch at a time, so that no row is overtaken by an older one."""
        try:
            while self._stale:
                batch, self._stale = [*self._stale], {}
                left = batch[await self._send(batch) :]
                self._stale = dict.fromkeys(left) | self._stale
                await asyncio.sleep(0 if left else _BREATH)
        finally:
            self._is_sending = False

    async def _send(self, batch: list[tuple[str, Student]]) -> int:
        """Gives how many are dealt with. One that cannot be marked costs no other its row."""
        school, wanted = self._school, [(page, student.id) for page, student in batch]
        try:
            where = school.site, school.db.path
            rows = await at_once(school, "dashboard.views:rows", *where, wanted)
        except RefusedError as error:
            log.warning("A row of the teacher's view was not marked: %s", error)
            return 1
        news: dict[Any, dict[str, Any]] = defaultdict(dict)
        for (page, student), row in zip(batch, rows, strict=False):
            news[page, student.classroom][student.id] = row
        for (page, classroom), changed in news.items():
            tabs = classroom.teacher_tabs & self.tabs.keys()
            watching = (tab for tab in tabs if self.tabs[tab].page == page)
            push(watching, "rows", {"page": page, "rows": changed})
        return len(rows)


@feature.handles(Role.TEACHER)
async def list_lessons(caller: Caller) -> Any:
    school = caller.school
    where = school.site, school.db.path, caller.classroom.id
    return await in_turn(school, "dashboard.views:lessons", *where)


@feature.handles(Role.TEACHER)
async def watch_lesson(caller: Caller, page: Word) -> Any:
    """Its columns. Every student's row follows in a `rows` event, and again when it changes."""
    school, watch = caller.school, caller.school.part(_Watch)
    outline = await in_turn(school, "dashboard.views:outline", school.site, page)
    if caller.tab in caller.classroom.teacher_tabs:
        watch.tabs[caller.tab] = _Watched(page, str(outline["lesson"]))
        for student in caller.classroom.students.values():
            watch.refresh(page, student)
    return outline


@feature.listens
def _follow(event: EntriesAdded) -> None:
    classroom = event.student.classroom
    watch = classroom.school.part(_Watch)
    for tab in classroom.teacher_tabs:
        watched = watch.tabs.get(tab)
        if watched and any(entry.assignment == watched.assignment for entry in event.added):
            watch.refresh(watched.page, event.student)


@feature.forbids
def _is_a_bare_result(student: Student, entry: Entry) -> bool:
    """A code of the first release held results with no answers, which cannot be marked again."""
    return entry.kind.startswith("coded ")


@feature.listens
def _forget(event: TabLeft) -> None:
    event.school.part(_Watch).tabs.pop(event.tab, None)


@feature.handles(Role.TEACHER)
async def lesson_answers(caller: Caller, page: Word, key: Word, reveal: bool) -> Any:
    school = caller.school
    students = [each.id for each in caller.classroom.students.values() if each.is_taken]
    arguments = school.site, school.db.path, page, key, students, reveal
    return await in_turn(school, "dashboard.views:answers", *arguments)


@feature.handles(Role.TEACHER)
async def list_plays(caller: Caller, page: Word) -> Any:
    return await in_turn(caller.school, "dashboard.views:plays", caller.school.site, page)


@feature.handles(Role.TEACHER)
async def class_rolls(caller: Caller, page: Word, key: Word, reveal: bool) -> Any:
    """A class's walks may take seconds to roll again, so that is done a slice at a time."""
    school = caller.school
    arguments = school.site, school.db.path, caller.classroom.id, page, key, reveal
    for slices_left in reversed(range(limits.STUDENTS)):
        figures = await in_turn(school, "dashboard.views:rolls", *arguments, slices_left > 0)
        if figures is not None:
            break
    return figures
