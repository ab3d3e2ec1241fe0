"""What a quiz asks, and the questions that it gives one student. No widgets."""

import json
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any, Self

from monolab._checks import flag, fold, shown, whole
from monolab._files import FilePath, decode, read_bytes, write_text
from monolab._toml import MAX_BYTES, Table, parse_toml
from monolab.classwork.marking.options import normalized
from monolab.classwork.marking.questions import Choice, Exercise, Typed, Written
from monolab.classwork.quizzes.bank import find_template
from monolab.classwork.quizzes.bank.skills import standards_of
from monolab.classwork.quizzes.names import name_words, variant_of
from monolab.classwork.quizzes.own import OwnQuestion
from monolab.classwork.quizzes.templates import Pool, Template
from monolab.classwork.quizzes.unkeyed import NO_ANSWERS, Unkeyed, unkeyed
from monolab.classwork.work.progress import own_number
from monolab.errors import BadFileError, BadValueError, TooLargeError

VERSION = 3
MAX_QUESTIONS = 50
MAX_TITLE = 80
_MOST_DRAWS = 20
_TOPIC = 60
_HEADING = "# A monolab quiz. To list the bank's questions, run: monolab quiz --list\n"
_WARNING = "# THE TEACHER'S COPY, with answers. Give students the link or the students' file.\n"

Item = str | OwnQuestion | Exercise | Callable[[Random], Exercise]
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
        return [*map(_topic_of, self._items)]

    @property
    def standards(self) -> list[tuple[str, ...]]:
        """Those that each question tests, as far as they are known."""
        return [*map(_standards_of, self._items)]

    @property
    def items(self) -> list[Item]:
        """Its questions, as they were given."""
        return [item.key if isinstance(item, Template) else item for item in self._items]

    @property
    def has_answers(self) -> bool:
        """Whether it can mark. The students' copy of a quiz with fixed questions cannot."""
        return not any(isinstance(question, Unkeyed) for question in self._fixed())

    def require_answers(self) -> Self:
        """This quiz, unless it cannot mark."""
        if not self.has_answers:
            raise BadFileError(NO_ANSWERS)
        return self

    def for_students(self) -> Self:
        """The same quiz, with no answer to any question that is the same for everyone."""
        items = map(_for_students, self.items)
        return type(self)(self.title, items, solutions=self.solutions, id=self.id)

    def is_fixed(self, place: int) -> bool:
        """Whether a question, counting from 0, is the same for everyone."""
        return isinstance(self._items[place], OwnQuestion | Exercise)

    def _fixed(self) -> list[Exercise]:
        return [_drawn(item, Random(0)) for n, item in enumerate(self._items) if self.is_fixed(n)]

    @property
    def is_from_bank(self) -> bool:
        """Whether all its questions are the bank's, so that students' work can hold it."""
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

    def fingerprints(self, questions: Sequence[Exercise]) -> list[int]:
        """One for each question of an attempt. A fixed question's gives no answer away."""
        return [
            _wording(question) if self.is_fixed(place) else fingerprint([question])
            for place, question in enumerate(questions)
        ]

    def as_data(self) -> dict[str, Any]:
        """What `from_table` needs to make it again, or nothing if it has questions of your own."""
        data = {"title": self.title, "id": self.id, "questions": self.keys}
        return data if self.is_from_bank else {}

    def fields(self) -> dict[str, Any]:
        """What its file or link holds. Nothing in that fixes any numbers."""
        if not all(isinstance(item, str | OwnQuestion) for item in self.items):
            raise BadValueError(
                "A quiz file cannot hold questions that are written in Python. Keep such a quiz in "
                "its notebook, or write them in the quiz maker."
            )
        questions = [q.as_data() if isinstance(q, OwnQuestion) else q for q in self.items]
        named = {"title": self.title} | ({"id": self.id} if self.id else {})
        return {"solutions": self.solutions} | named | {"questions": questions}

    def to_toml(self) -> str:
        """The text of the quiz's file, with any answers that this copy has."""
        fields: dict[str, Any] = {"version": VERSION, **self.fields()}
        questions = "".join(f"  {_toml(question)},\n" for question in fields.pop("questions"))
        settings = "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items())
        is_key = any(isinstance(item, OwnQuestion) and item.answer for item in self._items)
        return f"{_WARNING if is_key else ''}{_HEADING}{settings}questions = [\n{questions}]\n"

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
        given = table.value("questions")
        if not isinstance(given, list) or not all(isinstance(q, str | dict) for q in given):
            table.fail('questions must be a list of keys, such as ["one-total", "mean-wait"].')
        if len(given) > MAX_QUESTIONS:
            raise TooLargeError(f"{table.place}: A quiz has at most {MAX_QUESTIONS} questions.")
        items = [
            item
            if isinstance(item, str)
            else OwnQuestion.from_table(Table(item, f"{table.place}, question {number}"))
            for number, item in enumerate(given, 1)
        ]
        title = table.text("title", most=MAX_TITLE)
        solutions, given_id = table.value("solutions", True), str(table.value("id", ""))
        with table.located():
            return cls(title, items, solutions=solutions, id=given_id)


def numbered(keys: Iterable[str]) -> list[str]:
    """A name for each question, which it keeps when others are added.

    >>> numbered(["ruin", "payback", "ruin"])
    ['ruin/1', 'payback/1', 'ruin/2']
    """
    keys = list(keys)
    return [f"{key}/{keys[: place + 1].count(key)}" for place, key in enumerate(keys)]


def is_same_quiz(keys: Iterable[str], other_keys: Iterable[str]) -> bool:
    """Whether one list of questions is the other, with some added or some taken out."""
    one, other = set(numbered(keys)), set(numbered(other_keys))
    return one <= other or other <= one


def fingerprint(questions: Iterable[Exercise]) -> int:
    """A check that the teacher's computer has drawn the numbers that the student saw."""
    answers = (q.answer for q in questions if isinstance(q, Typed) and not q.letters)
    return zlib.crc32(" ".join(f"{float(answer):.6g}" for answer in answers).encode())


def _checked(item: Any) -> Template | OwnQuestion | Exercise | Callable[[Random], Exercise]:
    if isinstance(item, str):
        return find_template(item)
    _drawn(item, Random(0))
    return item


def _key_of(item: Any) -> str:
    return item.key if isinstance(item, Template) else _drawn(item, Random(0)).key


def _topic_of(item: Any) -> str:
    if isinstance(item, OwnQuestion):
        words = " ".join(item.question.split())
        return words if len(words) <= _TOPIC else f"{words[: _TOPIC - 1]}…"
    return item.title if isinstance(item, Template) else _key_of(item)


def _standards_of(item: Any) -> tuple[str, ...]:
    if isinstance(item, OwnQuestion):
        return tuple(code.strip() for code in item.standard.split(",") if code.strip())
    return standards_of(item.key) if isinstance(item, Template) else ()


def _for_students(item: Item) -> Item:
    if isinstance(item, OwnQuestion):
        return item.for_students()
    return unkeyed(item) if isinstance(item, Exercise) else item


def _wording(question: Exercise) -> int:
    options = sorted(option.key for option in getattr(question, "options", ()))
    return zlib.crc32(json.dumps([question.question, *options]).encode())


def _toml(value: Any) -> str:
    """JSON's text, numbers and flags are TOML's too, but for the character that deletes."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{name} = {_toml(part)}' for name, part in value.items())} }}"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _drawn(item: Any, random: Random, pool: Pool = "practice") -> Exercise:
    if isinstance(item, Template):
        return item.question(random, pool)
    if isinstance(item, OwnQuestion):
        return item.exercise
    question = item(random) if callable(item) else item
    if not isinstance(question, Typed | Choice | Written | Unkeyed):
        raise BadValueError(
            "A quiz takes keys from the bank, Typed, Choice and Written questions, and functions "
            f"that return one. It cannot take {shown(question)}."
        )
    return question
