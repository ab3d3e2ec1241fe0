"""Sorting what a teacher drops in: work, class lists and quizzes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from monolab.classwork.grades.class_lists.reading import ListQuestion, read_class_list
from monolab.classwork.grades.decisions import add_list, decide
from monolab.classwork.grades.desk.requests import Lists
from monolab.classwork.grades.senders import sender_in
from monolab.classwork.grades.sources import Source
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.work.work import Work
from monolab.errors import MonolabError


@dataclass
class Intake:
    """What came of some files. `lists` gives the path from which each class list came."""

    work: Work
    takes_lists: bool = True
    news: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    questions: list[dict[str, Any]] = field(default_factory=list)
    lists: dict[str, str] = field(default_factory=dict)

    def sort(self, sources: Iterable[Source], chosen: Sequence[str] = ()) -> list[Source]:
        """Take in the lists and quizzes, and give back the rest.

        A student may hand in anything. So one that was not `chosen` by itself is taken only from
        outside a platform's files: a list if it is a platform's export, and a quiz if it is new.
        """
        rest = []
        for source in sources:
            path, content, is_chosen = source.place, source.content, source.place in chosen
            may_be_taken = content and (is_chosen or not sender_in(path).is_platforms)
            take = self._quiz if path.lower().endswith(".toml") else self._list
            if not (may_be_taken and take(path, content, is_chosen)):
                rest.append(source._replace(content=b""))
        return rest

    def class_list(self, path: str, content: bytes, request: Lists) -> None:
        name = PurePosixPath(path).name
        for reading in request.readings:
            try:
                found = read_class_list(content, name, reading.sheet, reading.layout, request.ask)
            except ListQuestion as question:
                self.questions.append(question.data | {"path": path, "replaces": request.replaces})
            except MonolabError as error:
                self.errors.append(str(error))
            else:
                key = add_list(self.work, found).key
                if request.replaces not in ("", key):
                    decide(self.work, "list", request.replaces, None)
                self.lists[key] = path
                self.news.append(f"{found.name}: {found.account}")

    def _list(self, path: str, content: bytes, is_chosen: bool) -> bool:
        is_export = False
        with suppress(MonolabError):
            is_export = self.takes_lists and (
                is_chosen or bool(read_class_list(content, path).platform)
            )
        if is_export:
            self.class_list(path, content, Lists())
        return is_export

    def _quiz(self, path: str, content: bytes, is_chosen: bool) -> bool:
        try:
            quiz = QuizPlan.from_file(content, path).require_answers()
        except MonolabError as error:
            self.errors.append(str(error))
            return True
        text, known = quiz.to_toml(), self.work.latest("quiz", str(quiz.number))
        if is_chosen or not known:
            self.work.revise("quiz", str(quiz.number), text)
            self.news.append(f"“{quiz.title}” is marked by {path}.")
        elif text != known:
            self.errors.append(f"{path} is not the quiz that is here. To use it, add it by itself.")
        return True
