"""From submissions to a row for each student, with every repeat and doubt said aloud."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from monolab._display import listed
from monolab.classwork.grades.marks import Mark
from monolab.classwork.grades.roster import Roster, owner_in
from monolab.classwork.grades.submissions import Submission
from monolab.classwork.quizzes.attempts import Attempt
from monolab.classwork.quizzes.names import variant_of


@dataclass(frozen=True)
class Student:
    """A row of the gradebook. One who handed nothing in has no `marks`."""

    name: str
    marks: Sequence[Mark] = ()
    score: int | None = None
    source: str = ""
    note: str = ""


@dataclass(frozen=True)
class Marked:
    submission: Submission
    marks: Sequence[Mark]
    score: int

    @property
    def how_far(self) -> tuple[bool, int, int]:
        """Of two copies of one student's work, the one that has gone further counts."""
        effort = sum(bool(m.answer) + (m.tries or 0) + (m.hints or 0) for m in self.marks)
        seen = sum(bool(mark.solution_seen) for mark in self.marks)
        return getattr(self.submission.work, "handed_in", True), effort + seen, self.score


def rows_for(
    marked: Sequence[Marked], roster: Roster, unreadable: Sequence[str]
) -> tuple[list[Student], list[str]]:
    """The rows, in the roster's order and then by name, and a sentence for each duplicate.

    `unreadable` has a sentence that names each file that was not marked.
    """
    copies: dict[tuple[int, str], list[tuple[Marked, str]]] = defaultdict(list)
    for one in marked:
        name, note = _identify(one.submission, roster)
        copies[one.submission.work.student, name].append((one, note))
    duplicates: list[str] = []
    by_name: dict[str, list[Student]] = defaultdict(list)
    by_number: dict[int, list[str]] = defaultdict(list)
    for (number, name), found in copies.items():
        best, note = max(found, key=lambda copy: copy[0].how_far)
        source = best.submission.source
        if others := [one.submission.source for one, _ in found if one is not best]:
            duplicates.append(f"{name}: {source} counts, and not the copy in {listed(others)}.")
        by_name[name].append(Student(name, best.marks, best.score, source, note))
        by_number[number].append(name)
    for name, rows in by_name.items():
        if rows[1:]:
            sources = listed(row.source for row in rows)
            duplicates.append(f"{name} has separate pieces of work, each with a row: {sources}.")
            by_name[name] = [replace(r, name=f"{name} ({n})") for n, r in enumerate(rows, 1)]
    duplicates += [
        f"The work of {listed(names)} began as one record."
        for names in by_number.values()
        if names[1:]
    ]
    on_roster = dict.fromkeys(roster.names)
    order = [*on_roster, *sorted((n for n in by_name if n not in on_roster), key=str.casefold)]
    tried = set(map(roster.mentioned, unreadable))
    for name in on_roster.keys() - by_name.keys():
        note = "Handed in a file that could not be marked." if name in tried else "Missing."
        by_name[name] = [Student(name, note=note)]
    return [row for name in order for row in by_name[name]], duplicates


def _identify(submission: Submission, roster: Roster) -> tuple[str, str]:
    """The name for its row, and anything that the teacher should know about it."""
    work, notes = submission.work, []
    owner = owner_in(submission.whose)
    if submission.name:
        claimed = roster.named(submission.name)
    else:
        claimed = roster.with_variant(work.variant) if isinstance(work, Attempt) else None
    filed = roster.mentioned(owner) or roster.mentioned(submission.whose)
    name = filed or claimed or (None if submission.name else roster.named(owner))
    if filed and claimed and filed != claimed:
        notes.append(f"It was done under the name of {claimed}.")
    elif name and submission.name and variant_of(name) != variant_of(submission.name):
        notes.append(f"Gave the name {submission.name}.")
    if roster.names and not name:
        notes.append("Not matched to the roster.")
    if isinstance(work, Attempt) and not work.handed_in:
        notes.append("Hand in was not pressed.")
    unnamed = f"No name {work.student % 10_000:04}"
    return name or submission.name or owner or unnamed, " ".join(notes)
