"""The gradebook: a row for each student, a column for each assignment."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from monolab._display import counted, listed
from monolab.classwork.grades.class_lists.model import ClassList, Student
from monolab.classwork.grades.class_log import Piece
from monolab.classwork.grades.decisions import Decisions
from monolab.classwork.grades.directory import Directory
from monolab.classwork.grades.marks import Heading, Marked
from monolab.classwork.grades.matching import Doubt, Matching
from monolab.classwork.grades.scores import Column, Result, Row, Status, total, with_decisions
from monolab.classwork.grades.unit import Unit
from monolab.classwork.markup import as_html, as_text
from monolab.classwork.quizzes.attempts import RENAMED

UNLISTED = "unlisted"
"""The key of the class of those who are on no list."""


class WrongAnswer(NamedTuple):
    """Something that students got wrong on a question, with examples of what they typed."""

    question: str
    students: int
    typed: str
    misconception: str


@dataclass(frozen=True)
class Class:
    """A class list or one of its sections. `columns` are the assignments that it was set."""

    key: str
    name: str
    rows: Sequence[Row]
    columns: Sequence[Column]
    lists: Sequence[ClassList] = ()


class Book:
    """Marks for a unit. They follow from the work, the class lists and the teacher's decisions."""

    def __init__(
        self,
        unit: Unit,
        lists: Sequence[ClassList],
        decisions: Decisions,
        earlier: "Book | None" = None,
    ) -> None:
        self.unit, self.lists, self.decisions = unit, lists, decisions
        self._owners = decisions.owners
        has_its_lists = earlier is not None and earlier.lists == lists
        self.directory: Directory = (
            earlier.directory if earlier and has_its_lists else Directory(lists)
        )
        if earlier and has_its_lists and (earlier.unit, earlier._owners) == (unit, self._owners):
            self.matching: Matching = earlier.matching
        else:
            self.matching = Matching(unit.log, unit.columns, self.directory, self._owners)
        self.columns = [Column(task, decisions) for task in unit.tasks]
        self._copied = {p.author.rpartition("-")[0] for p in unit.log.pieces}
        self.students = self._rows()
        self.classes = [*self._classes()]
        for found in reversed(self.classes):
            for row in found.rows:
                has_work = [c for c in found.columns if row.results[c.number].status != "missing"]
                row.columns = found.columns if row.is_listed or not lists else has_work
                row.class_name = found.name if row.is_listed else ""
        self.by_key = {row.key: row for row in self.students}

    def _rows(self) -> list[Row]:
        pieces: dict[str, dict[int, list[Piece]]] = defaultdict(lambda: defaultdict(list))
        for piece in sorted(self.matching.matches):
            if number := self.unit.columns.get(piece.number):
                pieces[self.matching.row_of(piece)][number].append(piece)
        keys = dict.fromkeys(student.key for found in self.lists for student in found.students)
        rows = [
            Row(self.directory.students[key], self.directory.students[key].name, True)
            for key in keys
        ]
        rows += self._unlisted({key: own for key, own in pieces.items() if key not in keys})
        excuses = self._excuses()
        for row in rows:
            for column in self.columns:
                own = pieces[row.key].get(column.number, [])
                if own:
                    marked = self.unit.marked(column.task, own)
                    result = self._handed_in(row, column, own, marked)
                else:
                    status, notes = excuses.get((row.key, column.number), ("missing", []))
                    marked, result = Marked(), Result(status, len(column.headings), notes=notes)
                row.results[column.number] = with_decisions(
                    result, marked, column, row.key, self.decisions
                )
        return rows

    def _unlisted(self, pieces: dict[str, dict[int, list[Piece]]]) -> list[Row]:
        """By name, and namesakes in the order of their files."""
        found = []
        for key, own in pieces.items():
            matches = [(p, self.matching.matches[p]) for some in own.values() for p in some]
            piece, match = min(matches, key=lambda m: (m[0].author != key, not m[1].names))
            found.append(
                (match.name.casefold(), self.unit.log.pieces[piece][0].place, match.name, key)
            )
        uses, rows = Counter(name for _, _, name, _ in found), []
        so_far: Counter[str] = Counter()
        for _, _, name, key in sorted(found):
            so_far[name] += 1
            shown = f"{name} ({so_far[name]})" if uses[name] > 1 else name
            rows.append(Row(Student(key, name), shown, False))
        return rows

    def _handed_in(
        self, row: Row, column: Column, pieces: Sequence[Piece], marked: Marked
    ) -> Result:
        matches = [self.matching.matches[piece] for piece in pieces]
        notes = [note for match in matches for note in match.notes]
        if self.lists and not row.is_listed:
            notes.append("Not matched to a class list.")
        if any("-" in piece.author or piece.author in self._copied for piece in pieces):
            notes.append("The same work also came under another name, and has a row there.")
        if pieces[1:]:
            notes.append(f"This is {len(pieces)} pieces of work, which were begun apart.")
        is_renamed = any(match.names[1:] for match in matches)  # A note of its own says more.
        notes += [note for note in marked.notes if not (is_renamed and note == RENAMED)]
        places = dict.fromkeys(s.place for piece in pieces for s in self.unit.log.pieces[piece])
        return Result(
            "unmarked", len(column.headings), notes=notes, pieces=pieces, places=[*places]
        )

    def _excuses(self) -> dict[tuple[str, int], tuple[Status, list[str]]]:
        """Why a student may have no work on an assignment, though they sent something."""
        found: dict[tuple[str, int], tuple[Status, list[str]]] = {}
        for source in self.unit.log.sources:
            if source.problem and (key := self.directory.filed(source.sender).sure):
                note = f"Handed in a file that could not be marked: {source.place}."
                found |= {(key, c.number): ("missing", [note]) for c in self.columns}
        for piece, match in self.matching.matches.items():
            column = self.unit.columns.get(piece.number, 0)
            for key in match.copiers:
                found[key, column] = "missing", [f"Handed in the work of {match.name}."]
            for key in () if match.student else match.suggestions:
                found[key, column] = "in doubt", [f"The work of “{match.name}” may be theirs."]
        return found

    def _classes(self) -> Iterator[Class]:
        rows = {row.key: row for row in self.students}
        for found in self.lists:
            sections: dict[str, list[Row]] = defaultdict(list)
            for student in found.students:
                sections[student.section].append(rows[student.key])
            for section in sorted(sections, key=lambda name: (len(name), name)):
                key, members = f"{found.key}/{section}", sections[section]
                yield Class(key, section or found.name, members, self._set_for(members), [found])
        if others := [row for row in self.students if not row.is_listed]:
            name = "On no list" if self.lists else "Everyone"
            yield Class(UNLISTED, name, others, self._set_for(others))

    def _set_for(self, rows: Sequence[Row]) -> list[Column]:
        """Those that anyone in the class has handed in. If there are none, all are missing."""
        statuses = ((c, {row.results[c.number].status for row in rows}) for c in self.columns)
        return [c for c, found in statuses if found - {"missing", "in doubt"}] or self.columns

    @property
    def everyone(self) -> Class:
        return Class("", "All classes", self.students, self.columns, self.lists)

    @property
    def title(self) -> str:
        if len(self.columns) == 1:
            return self.columns[0].title
        return counted(len(self.columns), "assignment")

    @property
    def questions(self) -> list[Heading]:
        return [heading for column in self.columns for heading in column.headings]

    @property
    def out_of(self) -> float:
        return total(column.out_of for column in self.columns if not column.is_omitted)

    @property
    def missing(self) -> list[str]:
        """The students who lack marks for something that their class was set."""
        return [row.name for row in self.students if row.missing]

    @property
    def unreadable(self) -> list[str]:
        """A sentence for each file that was not read, and each assignment that was not marked."""
        return [*self.unit.log.unreadable, *self.unit.left_out]

    @property
    def doubts(self) -> list[str]:
        """A sentence for each match that waits for the teacher."""
        return [*map(self._doubt_text, self.matching.doubts)]

    def _doubt_text(self, doubt: Doubt) -> str:
        names = " or ".join(self.label(key) for key in doubt.suggestions)
        return f"{doubt.name}: {doubt.reason}" + (f" Is it {names}?" if names else "")

    def label(self, key: str) -> str:
        """A student's name, with what tells them from a namesake."""
        row = self.by_key.get(key)
        if row is None:
            return "someone else"
        several = sum(bool(group.lists) for group in self.classes) > 1
        details = [row.id, row.class_name if several else ""]
        return f"{row.name} ({', '.join(filter(None, details))})" if any(details) else row.name

    @cached_property
    def duplicates(self) -> list[str]:
        """A sentence for each piece of work that came more than once, and for namesakes' work."""
        results = ((row, result) for row in self.students for result in row.results.values())
        lines = [
            f"{row.name}: {listed(result.places)} are one student's, and count together."
            for row, result in results
            if result.places[1:]
        ]
        apart = [d for d in self.matching.doubts if len({p.author for p in d.pieces}) > 1]
        lines += [f"{d.name} has separate pieces of work, each with a row." for d in apart]
        return [*dict.fromkeys(lines)]

    @cached_property
    def wrong_answers(self) -> list[WrongAnswer]:
        """The three commonest on each question."""
        return self.wrong_among(self.students)

    def wrong_among(self, rows: Sequence[Row]) -> list[WrongAnswer]:
        return [
            found._replace(question=self.question_label(column, place))
            for column in self.columns
            for place in range(len(column.headings))
            for found in wrong_on(column, place, rows)[:3]
        ]

    def question_label(self, column: Column, place: int) -> str:
        label = column.headings[place].label
        return f"{column.title}, {label}" if self.columns[1:] else label


def wrong_on(column: Column, place: int, rows: Iterable[Row]) -> list[WrongAnswer]:
    """The commonest first. One misconception counts together, whatever was typed."""
    examples: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in rows:
        marks = row.results[column.number].marks
        wrong = marks[place].wrong if marks else ()
        kinds = {(why, "" if why else "".join(typed.split())): typed for typed, why in wrong}
        for kind, typed in kinds.items():
            examples[kind][typed] += 1
    commonest = sorted(examples.items(), key=lambda item: -item[1].total())[:8]
    return [
        WrongAnswer(
            column.headings[place].label,
            typed.total(),
            "; ".join(text[:60] for text, _ in typed.most_common(2)),
            as_text(as_html(why)) if why else "",
        )
        for (why, _), typed in commonest
    ]
