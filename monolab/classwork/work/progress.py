"""A lesson's questions and one student's progress through them, with no widgets."""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from monolab._checks import fold, shown, suggestion
from monolab.classwork.marking.options import normalized
from monolab.classwork.marking.questions import Exercise, Prediction, Question
from monolab.classwork.work.codes import MAX_LESSON
from monolab.classwork.work.record import FIRST_OWN, Activity, Record
from monolab.classwork.work.record_files import record_from
from monolab.errors import BadFileError, BadValueError, TooLargeError, UnknownNameError

MAX_STATE = 400_000
"""Characters of JSON in one activity's state."""

_Question = TypeVar("_Question", bound=Question)
_DAMAGE = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)


def own_number(key: str) -> int:
    """The number by which records and class codes know a teacher's own lesson."""
    return FIRST_OWN + zlib.crc32(fold(key).encode(errors="replace")) % (MAX_LESSON - FIRST_OWN)


class Progress:
    """Questions, and the record of one student's work on them. Widgets show it and change it."""

    def __init__(self, number: int, title: str, questions: Iterable[Question]) -> None:
        self.number, self.title = number, title
        self.questions: Sequence[Any] = _checked(questions)
        self.predictions = [q for q in self.questions if isinstance(q, Prediction)]
        self.exercises = [q for q in self.questions if isinstance(q, Exercise)]
        self.record = self.new_record()
        self._watchers: list[Callable[[], object]] = []

    @property
    def name(self) -> str:
        """What a sentence calls it: Lesson 2, or its title in quotation marks."""
        return _name(self.number, self.title)

    def new_record(self) -> Record:
        """An empty record, for another student."""
        return Record(self.number, title=normalized(self.title))

    def label(self, question: Question) -> str:
        """What students call a question: "Exercise 2"."""
        if isinstance(question, Prediction):
            return f"Prediction {self.predictions.index(question) + 1}"
        return f"Exercise {self.exercises.index(question) + 1}"  # type: ignore[arg-type]

    def find(self, key: str, among: Sequence[_Question], kind: str = "question") -> _Question:
        """The question with this key. `kind` says in an error what was looked for."""
        for question in among:
            if question.key == key:
                return question
        keys = [question.key for question in among]
        hint = suggestion(key, keys) or f" It has: {', '.join(map(repr, keys)) or 'none'}."
        raise UnknownNameError(f"{self.name} has no {kind} called {shown(key)}.{hint}")

    def earned(self, *keys: str) -> bool:
        """Whether each prediction is committed, and each exercise solved or its solution seen."""
        return not self.waiting_for(*keys)

    def waiting_for(self, *keys: str) -> list[Question]:
        """Those of these questions whose answers the student has not yet earned."""
        return [q for key in keys if not self._is_done(q := self.find(key, self.questions))]

    def _is_done(self, question: Question) -> bool:
        if isinstance(question, Prediction):
            return question.key in self.record.predictions
        work = self.record.work(question.key)
        return work.solved or work.solution_seen

    def watch(self, refresh: Callable[[], object], panel: Any = None) -> None:
        """Call `refresh` now, and whenever the record changes, until its panel closes.

        If `refresh` is a method of the panel, there is no need to name that.
        """
        self._watchers.append(refresh)
        panel = panel or getattr(refresh, "__self__", None)
        if hasattr(panel, "on_close"):
            panel.on_close(lambda: self._watchers.remove(refresh))
        refresh()

    def changed(self) -> None:
        """Say that the record has changed, so that it is saved and shown."""
        for refresh in [*self._watchers]:
            if refresh in self._watchers:
                refresh()

    @property
    def is_on_show(self) -> bool:
        """Whether any open widget follows the record."""
        owners = (getattr(refresh, "__self__", None) for refresh in self._watchers)
        return any(hasattr(owner, "on_close") for owner in owners)

    def share_with(self, earlier: "Progress") -> None:
        """Carry on the work of an earlier copy of this lesson, whose widgets are still on show."""
        self.record.take_in(earlier.record)
        earlier.record.become(self.record)
        earlier._watchers += self._watchers
        self.record, self._watchers = earlier.record, earlier._watchers

    def memory(self, name: str, restore: Callable[[Any], object]) -> "Memory":
        """A place in the record for an activity's state. Call `save(state)` on it at each change.

        `restore(state)` is called now, and whenever other work comes in. With no saved state, or
        one on which it fails, it is called with None.
        """
        return Memory(self, name, restore)

    def read_record(self, content: bytes, source: str) -> Record:
        """The record in a file's content, if it is a record of this lesson."""
        record = record_from(content, source)
        if record.lesson != self.number:
            raise BadFileError(
                f"{source} is a record of {_name(record.lesson, record.title).lower()}, and this "
                f"is {self.name.lower()}. Load it there."
            )
        record.title = normalized(self.title)
        return record

    def clashes(self, other: Record) -> list[str]:
        """The signs that a record is another student's, each as a sentence."""
        mine, signs = self.record, []
        if mine.name and other.name and fold(mine.name) != fold(other.name):
            signs.append(f"It has the name {other.name}, not {mine.name}.")
        for prediction in self.predictions:
            guesses = {record.predictions.get(prediction.key) for record in (mine, other)}
            if len(guesses - {None}) > 1:
                signs.append(f"Its {self.label(prediction).lower()} differs from the one here.")
        return signs

    def take_in(self, earlier: Record) -> None:
        """Add the same student's earlier work."""
        self.record.take_in(earlier)
        self.changed()

    def switch_to(self, other: Record) -> None:
        """Show another student's work in place of this."""
        self.record.become(other)
        self.changed()


class Memory:
    """One activity's place in the record. `Progress.memory` makes it."""

    def __init__(self, progress: Progress, name: str, restore: Callable[[Any], object]) -> None:
        self._progress, self._name, self._restore = progress, name, restore
        self._on_show: object = "nothing yet"
        self._restoring = False
        progress.watch(self._follow, getattr(restore, "__self__", None))

    def save(self, state: Any) -> None:
        """Keep this state, which is data that JSON can hold."""
        activities = self._progress.record.activities
        if self._restoring or activities.get(self._name) != self._on_show:
            return  # Other work is coming in, and this state is from before it.
        text = json.dumps(state, separators=(",", ":"))
        if len(json.dumps(text)) > MAX_STATE:
            raise TooLargeError("That is too much to keep in the record. It will not come back.")
        earlier = activities.get(self._name, Activity("null", 0))
        if text != earlier.state:
            self._on_show = activities[self._name] = Activity(text, earlier.changes + 1)
            self._progress.changed()

    def _follow(self) -> None:
        activity = self._progress.record.activities.get(self._name)
        if activity == self._on_show:
            return
        self._on_show, self._restoring = activity, True
        try:
            self._restore(json.loads(activity.state) if activity else None)
        except _DAMAGE:
            self._restore(None)
        finally:
            self._restoring = False


def _name(number: int, title: str) -> str:
    return f"Lesson {number}" if number < FIRST_OWN else f"“{title}”"


def _checked(given: Iterable[Question]) -> tuple[Question, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise BadValueError("Give the questions as a list: [Typed(...), Choice(...)].")
    questions = tuple(given)
    for question in questions:
        if not isinstance(question, Prediction | Exercise):
            raise BadValueError(
                f"{shown(question)} is not a Prediction, Typed, Choice, Code or Written."
            )
    for key, count in Counter(question.key.casefold() for question in questions).items():
        if count > 1:
            raise BadValueError(f"Two questions have the key {key!r}. Give each its own.")
    return questions
