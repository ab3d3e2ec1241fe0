"""Carries out the page's requests, as entries in the teacher's log."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from monolab._display import counted, listed
from monolab.classwork.grades import received, saved
from monolab.classwork.grades.class_lists.model import ClassList, digest
from monolab.classwork.grades.class_log import ClassLog, Piece
from monolab.classwork.grades.decisions import (
    FIRST_RUBRIC,
    KINDS,
    MAX_COMMENT,
    MAX_POINTS,
    Decisions,
    decide,
)
from monolab.classwork.grades.desk import downloads, requests, screens
from monolab.classwork.grades.desk.intake import Intake
from monolab.classwork.grades.gradebook import Gradebook
from monolab.classwork.grades.marks import Assignment, numbers_of
from monolab.classwork.grades.sources import Source, read_chat, read_uploads
from monolab.classwork.grades.unit import Find, Unit
from monolab.classwork.quizzes.library import saved_quizzes
from monolab.classwork.work.codes import CHAT
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import Work
from monolab.errors import BadFileError, BadValueError, TooLargeError

Files = Sequence[tuple[str, bytes]]


class Desk:
    """A teacher's gradebook. Their `work` keeps all that they add and decide.

    `sources` and `lists` count too, and so do the quizzes in the entries of their `library`. If
    some assignments are given, `only` those are marked.
    """

    def __init__(
        self,
        work: Work,
        find: Find,
        sources: Sequence[Source] = (),
        lists: Sequence[ClassList] = (),
        library: Iterable[Entry] = (),
        only: Sequence[Assignment] = (),
    ) -> None:
        self.work, self.sources, self.lists, self.library = work, sources, lists, library
        self._find, self._only = find, only
        self._batches: dict[str, list[Source]] = {}
        self._unkept: tuple[str, list[Source]] = "", []
        """What there was no room for, after the ID of the teacher who gave it."""
        self._book: Gradebook | None = None
        self._made_from: tuple[object, ...] = None, None, None

    @property
    def book(self) -> Gradebook:
        """As it stands. Only what has changed is worked out again."""
        decisions, sources = Decisions(self.work), self._all_sources()
        quizzes = sorted(e for e in (*decisions.entries, *self.library) if e.kind == "quiz")
        made_from, book = (quizzes, sources, (decisions.entries, [*self.lists])), self._book
        if book and made_from == self._made_from:
            return book
        if book and made_from[:2] == self._made_from[:2]:
            unit = book.unit
        else:
            earlier = book.unit if book and quizzes == self._made_from[0] else None
            unit = Unit(ClassLog(sources), self._finder(quizzes), self._only, earlier)
        self._book = Gradebook(unit, [*self.lists, *decisions.lists], decisions, book)
        self._made_from = made_from
        return self._book

    def _finder(self, entries: Sequence[Entry]) -> Find:
        quizzes = saved_quizzes(entries)
        by_number = {n: quiz for quiz in reversed(quizzes) for n in numbers_of(quiz)}
        return lambda number, log: by_number.get(number) or self._find(number, log)

    def _all_sources(self) -> list[Source]:
        self._batches = {
            key: self._batches.get(key) or received.sources_in(batch)
            for key, batch in received.batches_in(self.work).items()
        }
        uploaded = [source for sources in self._batches.values() for source in sources]
        teacher, unkept = self._unkept
        try:
            pasted = read_chat(self.work.latest("draft", CHAT) or "")  # Under an earlier release.
        except TooLargeError as error:
            pasted = [Source("", problem=f"The chat was not read. {error}")]
        return [
            *uploaded,
            *(unkept if teacher == self.work.student else ()),
            *pasted,
            *self.sources,
        ]

    def handle(self, request: dict[str, Any], files: Files = ()) -> dict[str, Any]:
        """The reply has the `view`, `news`, `errors`, `questions` on lists, and any `download`.

        After work is given to someone, it has a request that would `undo` that.
        """
        try:
            asked = msgspec.convert(request, requests.Request)
        except msgspec.ValidationError:
            raise BadValueError(
                f"That was not kept. Points are a number from 0 to {MAX_POINTS:,}, and a comment "
                f"has at most {MAX_COMMENT:,} characters."
            ) from None
        intake = Intake(self.work)
        self._take_in(asked, files, intake)
        undo = self._give(asked.gifts, intake) if isinstance(asked, requests.Give) else None
        self._decide(asked)
        reply = {"teacher": self.work.student, "view": screens.view_of(self.book, asked.view)}
        if undo:
            reply["undo"] = msgspec.to_builtins(requests.Give(undo))
        if isinstance(asked, requests.Download):
            reply["download"] = downloads.download(self.book, asked, intake.news)
        return reply | {
            name: getattr(intake, name) for name in ("news", "errors", "questions", "lists")
        }

    def _take_in(self, request: requests.Request, files: Files, intake: Intake) -> None:
        match request:
            case requests.Add() if len(files) == 1 and saved.is_saved(files[0][1]):
                raise BadFileError(
                    f"{files[0][0]} is a gradebook. If it is yours, press Open a saved gradebook."
                )
            case requests.Add():
                chosen = [path for path, _ in files if "/" not in path]
                self._keep(intake.sort(read_uploads(files), chosen), intake)
            case requests.Lists():
                for path, content in files:
                    intake.class_list(path, content, request)
            case requests.Paste(text=text):
                if not (sources := read_chat(text)):
                    raise BadValueError("There is no code in that. A code starts with WORK.")
                self._keep(sources, intake)
            case requests.Open():
                for path, content in files:
                    self._keep(saved.open_into(self.work, content, path), intake)

    def _keep(self, sources: Sequence[Source], intake: Intake) -> None:
        new = received.new_among(sources, self._all_sources())
        try:
            received.keep_upload(self.work, new)
        except TooLargeError as error:
            teacher, unkept = self._unkept
            self._unkept = self.work.student, [*(unkept * (teacher == self.work.student)), *new]
            intake.errors.append(str(error))
        if any(source.entries for source in sources):
            count = sum(bool(source.entries) for source in new)
            added = f"Added: {counted(count, 'hand-in')}."
            intake.news.append(added if count else "All of that work was here already.")
        for problem in (source.problem for source in sources if source.problem):
            if self.work.latest("seen", digest(problem)) == "true":
                decide(self.work, "seen", digest(problem), None)

    def _give(self, gifts: Sequence[requests.Gift], intake: Intake) -> list[requests.Gift]:
        """Returns the gifts that would put things back."""
        book, undo = self.book, []
        owners = {piece: owner.key for piece, owner in book.decisions.owners.items()}
        for gift in gifts:
            for author, number in gift.pieces:
                undo.append(requests.Gift([(author, number)], owners.get(Piece(author, number))))
                decide(self.work, "owner", f"{number}/{author}", None)  # So that it is dated anew.
                if gift.student is not None:
                    decide(self.work, "owner", f"{number}/{author}", gift.student or author)
        if names := [book.label(gift.student) for gift in gifts if gift.student]:
            intake.news.append(f"The work is now that of {listed([*dict.fromkeys(names)])}.")
        elif any(gift.student == "" for gift in gifts):
            intake.news.append("The work is now on no list.")
        return undo

    def _decide(self, request: requests.Request) -> None:
        work = self.work
        match request:
            case requests.Mark():
                self._mark(request)
            case requests.Levels(number=number, question=question, levels=levels):
                decide(work, "rubric", f"{number}/{question}", levels)
            case requests.Omit(number=number, is_omitted=is_omitted):
                decide(work, "omitted", str(number), is_omitted)
            case requests.Unlist(key=key):
                decide(work, "list", key, None)
            case requests.Dismiss(problems=problems):
                for problem in problems:
                    decide(work, "seen", problem, True)
            case requests.Clear():
                self._unkept = "", []
                for entry in [e for e in work if e.value and e.kind in (*KINDS, "state", "draft")]:
                    work.revise(entry.kind, entry.key, "")

    def _mark(self, request: requests.Mark) -> None:
        """The first mark on a written question gives it a rubric, and so makes it count."""
        book, number, question = self.book, request.number, request.question
        row = book.by_key.get(request.student)
        column = next((column for column in book.columns if column.number == number), None)
        kinds = {heading.key: heading.kind for heading in column.headings} if column else {}
        if not (row and column) or (question and question not in kinds):
            raise BadValueError("That work has been moved or removed, so the mark was not kept.")
        mark = request.mark
        has_points = mark and (mark.points is not None or mark.level is not None)
        if (
            has_points
            and kinds.get(question) == "written"
            and not book.decisions.rubric(number, question)
        ):
            decide(self.work, "rubric", f"{number}/{question}", FIRST_RUBRIC)
        holder = next((piece.author for piece in row.results[number].pieces), row.key)
        decide(self.work, "mark", f"{number}/{holder}/{question}", mark)
