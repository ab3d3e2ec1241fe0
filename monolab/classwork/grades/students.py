"""From a class's log to a row for each student, with every repeat and doubt said aloud."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from monolab._display import listed
from monolab.classwork.grades.class_log import ClassLog
from monolab.classwork.grades.marks import Assignment, Mark, headings_of, mark_work, numbers_of
from monolab.classwork.grades.roster import Roster, owner_in
from monolab.classwork.grades.sources import Source
from monolab.classwork.quizzes.attempts import RENAMED
from monolab.classwork.quizzes.names import variant_of
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import PROFILE, Work

_LONGEST_NAME = 60


@dataclass(frozen=True)
class Student:
    """A row of the gradebook. One with nothing to mark has no `marks`, and with no work no `id`."""

    name: str
    marks: Sequence[Mark] = ()
    score: int | None = None
    source: str = ""
    note: str = ""
    id: str = ""


def rows_for(
    log: ClassLog, roster: Roster, assignment: Assignment
) -> tuple[list[Student], list[str]]:
    """The rows, in the roster's order and then by name, and a sentence for each duplicate."""
    numbers = numbers_of(assignment)
    counts = [heading.kind == "marked" for heading in headings_of(assignment)]
    sources = log.sources_by_student(numbers)
    by_name: dict[str, list[Student]] = defaultdict(list)
    duplicates: list[str] = []
    copies = [student for student in sources if "-" in student]
    unmarked = "Handed in a file that could not be marked."
    excuses = dict.fromkeys(map(roster.mentioned, log.left_out(numbers)), unmarked)
    for work in log.works(numbers):
        marks, warnings, variant = mark_work(assignment, work)
        name, notes, others = _identify(work, variant, sources[work.student], roster)
        if len({_name_in(source, work.student) for source in sources[work.student]} - {None}) > 1:
            warnings = [warning for warning in warnings if warning != RENAMED]  # A note has more.
        excuses |= dict.fromkeys(others, f"Handed in the work of {name}.")
        if any(_is_copy(work.student, other) for other in copies):
            notes.append("The same work also came under another name, and has a row there.")
        places = [*dict.fromkeys(source.place for source in sources[work.student])]
        if places[1:]:
            duplicates.append(f"{name}: {listed(places)} are one student's, and count together.")
        scores = (mark.score or 0 for mark, counted in zip(marks, counts, strict=True) if counted)
        score, note = sum(scores) if marks else None, " ".join([*notes, *warnings])
        by_name[name].append(Student(name, marks, score, "; ".join(places), note, work.student))
    for name, rows in by_name.items():
        if rows[1:]:
            rows.sort(key=lambda row: row.source)
            pieces = listed(row.source for row in rows)
            duplicates.append(f"{name} has separate pieces of work, each with a row: {pieces}.")
            by_name[name] = [replace(r, name=f"{name} ({n})") for n, r in enumerate(rows, 1)]
    on_roster = dict.fromkeys(roster.names)
    order = [*on_roster, *sorted((n for n in by_name if n not in on_roster), key=str.casefold)]
    for name in on_roster.keys() - by_name.keys():
        by_name[name] = [Student(name, note=excuses.get(name, "Missing."))]
    return [row for name in order for row in by_name[name]], duplicates


def _is_copy(student: str, copy: str) -> bool:
    """Whether it is that renamed copy, or its original. A copy's ID starts with the original's."""
    return student in (copy, copy.rpartition("-")[0])


def _identify(
    work: Work, variant: int | None, sources: Sequence[Source], roster: Roster
) -> tuple[str, list[str], list[str]]:
    """The name for its row, what the teacher should know, and who else on the roster sent it.

    Work that came from several students is the one's whose name it had first.
    """
    names = [_name_in(source, work.student) for source in sources]
    given = [entry.value[:_LONGEST_NAME] for entry in sorted(filter(None, names))]
    typed, notes = "".join(given[:1]), []
    claimed = roster.named(typed) if given else roster.with_variant(variant or -1)
    senders = [
        _sender(source, roster.named(entry.value) if entry else claimed, bool(given), roster)
        for source, entry in zip(sources, names, strict=True)
    ]
    name = claimed if claimed and claimed in senders else next(filter(None, senders), None)
    if claimed and name != claimed:
        notes.append(f"It was done under the name of {claimed}.")
    elif name and given and variant_of(name) != variant_of(typed):
        notes.append(f"Gave the name {typed}.")
    if roster.names and not name:
        notes.append("Not matched to the roster.")
    others = sorted({sender for sender in senders if sender and sender != name})
    renamed = sorted({other for other in given if variant_of(other) != variant_of(typed)})
    if others or renamed:
        notes.append(f"The same work also came from {listed(others or renamed)}.")
    owners = (owner_in(source.sender) for source in sources)
    unnamed = f"No name {zlib.crc32(work.student.encode()) % 10_000:04}"
    return name or typed or next(filter(None, owners), unnamed), notes, others


def _name_in(source: Source, student: str) -> Entry | None:
    """The entry of the name that a file had when it was saved."""
    names = (e for e in source.entries if e.slot == (student, PROFILE, "name", "") and e.value)
    return max(names, default=None)


def _sender(source: Source, claimed: str | None, is_named: bool, roster: Roster) -> str | None:
    """Who on the roster it came from, by its path or its speaker, or else by the name in it."""
    owner = owner_in(source.sender)
    filed = roster.mentioned(owner) or roster.mentioned(source.sender)
    return filed or claimed or (None if is_named else roster.named(owner))
