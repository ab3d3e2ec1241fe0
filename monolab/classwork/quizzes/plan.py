"""What a quiz asks, and the questions that it gives one student. No widgets."""

import json
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from typing import Any, Self

from monolab._checks import flag, fold, shown, whole
from monolab._files import FilePath, decode, read_bytes, write_text
from monolab._toml import MAX_BYTES, Table, parse_toml
from monolab.classwork.marking.options import normalized
from monolab.classwork.marking.questions import Choice, Exercise, Typed, Written
from monolab.classwork.quizzes.bank import find_template
from monolab.classwork.quizzes.names import name_words, variant_of
from monolab.classwork.quizzes.templates import Pool, Template
from monolab.classwork.work.progress import own_number
from monolab.errors import BadValueError, TooLargeError

VERSION = 2
MAX_QUESTIONS = 50
MAX_TITLE = 80
_MOST_DRAWS = 20

Item = str | Exercise | Callable[[Random], Exercise]
"""A key of the bank, a question that is the same for all, or a function that draws one."""


class QuizPlan:
    """A quiz's title and questions. `Quiz` adds the widget."""

    def __init__(
        self, title: str, questions: Iterable[Item], *, solutions: bool = True, id: str = ""
    ) -> None:
        if not isinstance(title, str) or not normalized(title) or len(title) > MAX_TITLE:
            raise BadValueError(
                f"A quiz needs a title of up to {MAX_TITLE} characters, and then its questions: "
                'Quiz("Dice", ["one-total", "mean-wait"]).'
            )
        if isinstance(questions, str) or not isinstance(questions, Iterable):
            raise BadValueError('Give the questions as a list, such as ["one-total", "mean-wait"].')
        self.title, self.solutions = normalized(title), flag("solutions", solutions)
        self._items = [_checked(item) for item in questions]
        if not self._items:
            raise BadValueError("A quiz needs at least one question.")
        if len(self._items) > MAX_QUESTIONS:
            raise TooLargeError(f"A quiz has at most {MAX_QUESTIONS} questions.")
        self.keys = [_key_of(item) for item in self._items]
        self.id = id
        """Tells apart two quizzes with one title."""
        self.number = own_number(f"quiz/{self.title}/{id}")
        """What students' work knows it by. It stays the same when the questions change."""
        first_number = own_number(" ".join(["quiz", self.title, *self.keys]))
        self.numbers = [self.number] if id else [self.number, first_number]
        """That, and the number on attempts of version 1. A quiz with an `id` has none of those."""

    def __repr__(self) -> str:
        return f"<Quiz: {self.title}>"

    @property
    def topics(self) -> list[str]:
        """A few words for each question, which are the same for every student."""
        return [item.title if isinstance(item, Template) else _key_of(item) for item in self._items]

    @property
    def is_from_bank(self) -> bool:
        """Whether all its questions are the bank's, so that a file or a record can hold it."""
        return all(isinstance(item, Template) for item in self._items)

    def questions_for(self, student: str | int) -> list[Exercise]:
        """A sample of the quiz, fixed by a name or a number. No attempt has its numbers."""
        if not isinstance(student, str):
            return self.questions_of(whole("The number of a version", student, 1), "practice")
        if not name_words(student):
            raise BadValueError("Give a name or a number. It decides which numbers you get.")
        return self.questions_of(variant_of(student), "practice")

    def questions_of(self, seed: str | int, pool: Pool | None = None) -> list[Exercise]:
        """The questions of the attempt with this seed. Adding a question changes no other.

        One that is asked twice gets other numbers each time.
        """
        pool = pool or ("version 1" if isinstance(seed, int) else "quiz")
        questions: list[Exercise] = []
        for name, item in zip(numbered(self.keys), self._items, strict=True):
            random = Random(f"{fold(self.title)}/{name}/{seed}")
            asked = {question.question for question in questions}
            for _ in range(_MOST_DRAWS):
                question = _drawn(item, random, pool)
                if question.question not in asked:
                    break
            questions.append(question)
        return questions

    def as_data(self) -> dict[str, Any]:
        """What `from_table` needs to make it again, or nothing if it has questions of your own."""
        data = {"title": self.title, "id": self.id, "questions": self.keys}
        return data if self.is_from_bank else {}

    def to_toml(self) -> str:
        """The text of the quiz's file. It holds no answers, and nothing that fixes any numbers."""
        if not self.is_from_bank:
            raise BadValueError(
                "A quiz file holds only questions from the bank. Keep a quiz with questions of "
                "your own in its notebook."
            )
        fields = {"version": VERSION, "solutions": self.solutions} | self.as_data()
        if not self.id:
            del fields["id"]
        lines = (
            f"{k} = {json.dumps(v, ensure_ascii=False, indent=2)}\n" for k, v in fields.items()
        )
        return "# A monolab quiz. To list the questions, run: monolab quiz --list\n" + "".join(
            lines
        )

    def save(self, path: FilePath) -> None:
        """Write the quiz to a TOML file."""
        write_text(path, self.to_toml())

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """The quiz in a TOML file."""
        return cls.from_file(read_bytes(path, MAX_BYTES), Path(path).name)

    @classmethod
    def from_file(cls, content: bytes, name: str) -> Self:
        """The quiz in the content of a file, such as an upload."""
        table = parse_toml(decode(content, name), name)
        table.version(VERSION)
        if "spaces" in table:
            table.fail("this is a board, not a quiz.")
        table.allow("version", "title", "id", "solutions", "questions")
        return cls.from_table(table)

    @classmethod
    def from_table(cls, table: Table) -> Self:
        keys = table.value("questions")
        if not isinstance(keys, list) or not all(isinstance(key, str) for key in keys):
            table.fail('questions must be a list of keys, such as ["one-total", "mean-wait"].')
        title = table.text("title", most=MAX_TITLE)
        solutions, given_id = table.value("solutions", True), str(table.value("id", ""))
        with table.located():
            return cls(title, keys, solutions=solutions, id=given_id)


def numbered(keys: Iterable[str]) -> list[str]:
    """A name for each question, which it keeps when others are added.

    >>> numbered(["ruin", "payback", "ruin"])
    ['ruin/1', 'payback/1', 'ruin/2']
    """
    keys = list(keys)
    return [f"{key}/{keys[: place + 1].count(key)}" for place, key in enumerate(keys)]


def fingerprint(questions: Iterable[Exercise]) -> int:
    """A check that the teacher's computer has drawn the numbers that the student saw."""
    answers = (q.answer for q in questions if isinstance(q, Typed) and not q.letters)
    return zlib.crc32(" ".join(f"{float(answer):.6g}" for answer in answers).encode())


def _checked(item: Any) -> Template | Exercise | Callable[[Random], Exercise]:
    if isinstance(item, str):
        return find_template(item)
    _drawn(item, Random(0))
    return item


def _key_of(item: Any) -> str:
    return item.key if isinstance(item, Template) else _drawn(item, Random(0)).key


def _drawn(item: Any, random: Random, pool: Pool = "practice") -> Exercise:
    if isinstance(item, Template):
        return item.question(random, pool)
    question = item(random) if callable(item) else item
    if not isinstance(question, Typed | Choice | Written):
        raise BadValueError(
            "A quiz takes keys from the bank, Typed, Choice and Written questions, and functions "
            f"that return one. It cannot take {shown(question)}."
        )
    return question
