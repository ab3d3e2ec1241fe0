"""All that a class has handed in, as one log."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from statistics import median_low
from typing import NamedTuple

from monolab.classwork.grades.sources import Source
from monolab.classwork.quizzes.attempts import HAND_IN, RENAMED, Attempt, attempts_in
from monolab.classwork.quizzes.homework import Homework, homework_in
from monolab.classwork.quizzes.names import variant_of
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.work.earlier_records import is_earlier
from monolab.classwork.work.log import Entry, Log
from monolab.classwork.work.progress import FIRST_OWN
from monolab.classwork.work.work import PROFILE, Work
from monolab.errors import BadFileError


class Piece(NamedTuple):
    """The work that was done under one random ID on one assignment."""

    author: str
    number: int


class ClassLog:
    """The union of some sources' entries. A student is their ID, and an assignment its number."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self.given = [*sources]
        self.sources = _renamed_copies_apart([*map(_with_edited_name_later, self.given)])
        self.unreadable = [source.problem for source in self.sources if source.problem]
        self._entries: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
        for entry in Log(entry for source in self.sources for entry in source.entries):
            self._entries[entry.assignment][entry.student].append(entry)
        self._names = self._entries.pop(PROFILE, {})
        self.pieces: dict[Piece, list[Source]] = defaultdict(list)
        """Where each student's work on each assignment came from."""
        for source in self.sources:
            for student, assignment in dict.fromkeys(entry.slot[:2] for entry in source.entries):
                if assignment != PROFILE:
                    self.pieces[Piece(student, int(assignment))].append(source)

    def assignments(self) -> list[int]:
        """The number of each lesson and quiz, the one with most students first."""
        sizes = {number: len(students) for number, students in self._entries.items()}
        return [int(number) for number in sorted(sizes, key=lambda n: (-sizes[n], int(n)))]

    def name_of(self, number: int) -> str:
        """What a sentence calls an assignment."""
        if number < FIRST_OWN:
            return f"lesson {number}"
        entries = (entry for own in self._on(number).values() for entry in own)
        titles = (f"“{entry.value[:100]}”" for entry in entries if entry.kind == "title")
        return next(titles, "a quiz or lesson of your own")

    def works(self, numbers: Collection[int]) -> Iterator[Work]:
        """Each student's work on an assignment. A quiz has had more than one number."""
        return (self.work(Piece(author, n)) for n in numbers for author in self._on(n))

    def entries(self, piece: Piece) -> list[Entry]:
        """With those that name its student."""
        return [*self._on(piece.number)[piece.author], *self._names.get(piece.author, ())]

    def work(self, piece: Piece) -> Work:
        work = Work(str(piece.number))
        work.open(piece.author, self.entries(piece))
        return work

    def date_of(self, number: int) -> int:
        """When half of the students had begun an assignment."""
        return median_low(entries[0].time for entries in self._on(number).values())

    def left_out(self, numbers: Collection[int]) -> list[str]:
        """A sentence for each source that gives nothing to an assignment."""
        sentences = [*self.unreadable]
        for source in self.sources:
            held = {int(e.assignment) for e in source.entries if e.assignment != PROFILE}
            if held and held.isdisjoint(numbers):
                other = self.name_of(min(held)) if len(held) == 1 else "other work"
                sentences.append(f"{source.place} is for {other}, so it is left out.")
        return sentences

    def quiz(self, number: int) -> QuizPlan | None:
        """The quiz as most students had it, if their work says. One may have edited their copy."""
        votes: dict[str, list[Attempt]] = defaultdict(list)
        for author in self._on(number):
            sources = self.pieces[Piece(author, number)]
            attempts = (attempt for source in sources for attempt in _attempts(source, number))
            for text, attempt in {repr(attempt.plan): attempt for attempt in attempts}.items():
                votes[text].append(attempt)
        ranked = sorted(votes.values(), key=lambda cast: (len(cast), len(cast[0].keys)))
        for attempt, *_ in reversed(ranked):
            if (plan := attempt.quiz) and number in plan.numbers:
                return plan
            if attempt.keys and not attempt.plan:  # It has questions of the teacher's own.
                break
        return None

    def homework(self, number: int) -> Homework | None:
        return homework_in(entry for own in self._on(number).values() for entry in own)

    def _on(self, number: int) -> dict[str, list[Entry]]:
        return self._entries.get(str(number), {})


def _attempts(source: Source, number: int) -> list[Attempt]:
    with suppress(BadFileError):
        return attempts_in(entry for entry in source.entries if entry.assignment == str(number))
    return []


def _with_edited_name_later(source: Source) -> Source:
    """A quiz's seal shows a name that was put in afterwards, whatever time its entry claims."""
    hand_ins = [entry for entry in source.entries if entry.kind == HAND_IN][:1]
    names = [entry for entry in source.entries if entry.assignment == PROFILE]
    with suppress(BadFileError):
        if any(attempt.warning == RENAMED for attempt in attempts_in([*hand_ins, *names])):
            name = max(names)
            later = name._replace(time=max(name.time, hand_ins[0].time + 1))
            return source._replace(entries=[later if e == name else e for e in source.entries])
    return source


def _renamed_copies_apart(sources: list[Source]) -> list[Source]:
    """Copies of one piece of work, in which one entry gives different names.

    An earlier release let a second student rename a record, and so does a text editor. Nothing
    says which name was first, so each name after the first is given an ID of its own.
    """
    first_names: dict[object, int] = {}
    apart = []
    for source in sources:
        names = [entry for entry in source.entries if entry.assignment == PROFILE]
        if names:
            entry, name = max(names), variant_of(max(names).value)
            place = entry.student, entry.time, "" if is_earlier(entry) else entry.writer
            if first_names.setdefault(place, name) != name:
                student = f"{entry.student}-{name}"
                source = source._replace(
                    entries=[entry._replace(student=student) for entry in source.entries]
                )
        apart.append(source)
    return apart
