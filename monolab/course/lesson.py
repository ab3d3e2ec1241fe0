"""What every lesson can do. Its notebook calls these methods; its module holds the content."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from monolab._checks import shown, suggestion
from monolab._files import FilePath, read_bytes, write_text
from monolab.course import views
from monolab.course.classdata.record import MAX_BYTES, Record, record_from
from monolab.course.marking.questions import Code, Exercise, Prediction
from monolab.errors import BadFileError, MonolabError, UnknownNameError
from monolab.widgets.base import Panel

_Question = TypeVar("_Question", bound=Prediction | Exercise)


class Lesson:
    """A lesson's questions, and one student's record of answering them.

    A subclass sets the attributes below, overrides `figures`, and adds a method for each
    picture or activity of its own.
    """

    notebook: ClassVar[str]
    """The notebook's name without its ending, such as "01-first-roll"."""
    title: ClassVar[str]
    idea: ClassVar[str]
    questions: ClassVar[Sequence[Prediction | Exercise]]
    """In the order in which the notebook asks them."""
    worksheet: ClassVar[str] = ""
    """Markdown to print above the questions on the worksheet, such as a table to fill in."""

    def __init__(self) -> None:
        self.number = int(self.notebook[:2])
        self.predictions = [q for q in self.questions if isinstance(q, Prediction)]
        self.exercises = [q for q in self.questions if isinstance(q, Exercise)]
        self.record = Record(self.number)
        self._watchers: list[Callable[[], object]] = []

    def __repr__(self) -> str:
        return f"<Lesson {self.number}: {self.title}>"

    def figures(self) -> Mapping[str, Any]:
        """Each figure that the notebook or the teacher's page quotes, computed, by its name."""
        return {}

    def start(self) -> Panel:
        """Say that the lesson is ready, and offer to load an earlier record."""
        return views.StartView(self)

    def predict(self, key: str) -> Panel:
        """Ask for a prediction. Once committed, it cannot be changed."""
        return views.PredictionView(self, self._find(key, self.predictions, "prediction"))

    def reveal(self, key: str) -> Panel:
        """Set a prediction beside the result, which stays hidden until the student commits."""
        return views.RevealView(self, self._find(key, self.predictions, "prediction"))

    def exercise(self, key: str) -> Panel:
        """Set an exercise, with its hints and its worked solution."""
        return views.ExerciseView(self, self._find(key, self.exercises, "exercise"))

    def check(self, key: str, function: Callable[..., Any]) -> views.Feedback:
        """Mark the function that a coding exercise asks for."""
        coding = [exercise for exercise in self.exercises if isinstance(exercise, Code)]
        verdict = self._find(key, coding, "coding exercise").mark(function)
        if verdict.kind != "unreadable":
            self.record.work(key).add_try(verdict.message, verdict.correct)
            self._changed()
        return views.Feedback(verdict)

    def finish(self) -> Panel:
        """Show the student's progress, their class code, and a link to download their record."""
        return views.RecordView(self)

    def pool_answers(self, text: str = "") -> Panel:
        """For the teacher: paste the class codes, and see how the class did."""
        from monolab.course.classdata.pooling import pool_answers

        return pool_answers(self, text)

    def save(self, path: FilePath) -> None:
        """Write the student's record to a file."""
        write_text(path, self.record.to_json())

    def load(self, path: FilePath) -> None:
        """Add the work in a saved record to the work done here."""
        self._load(read_bytes(path, MAX_BYTES), Path(path).name)

    def _load(self, content: bytes, source: str) -> None:
        earlier = record_from(content, source)
        if earlier.lesson != self.number:
            raise BadFileError(
                f"{source} is a record of lesson {earlier.lesson}, and this is lesson "
                f"{self.number}. Load it there."
            )
        keys = [*earlier.predictions.keys() - {q.key for q in self.predictions}]
        keys += earlier.answers.keys() - {q.key for q in self.exercises}
        if keys:
            raise BadFileError(
                f"{source} answers {shown(min(keys))}, which this lesson does not ask. Load it in "
                "the version of monolab that saved it."
            )
        for prediction in self.predictions:
            if guess := earlier.predictions.get(prediction.key):
                try:
                    prediction.read(guess)
                except MonolabError:
                    raise BadFileError(
                        f"{source} is damaged: {shown(guess)} cannot answer {prediction.key!r}."
                    ) from None
        self.record.take_in(earlier)
        self._changed()

    def _watch(self, refresh: Callable[[], object]) -> None:
        """Call `refresh` now, and whenever the record changes."""
        self._watchers.append(refresh)
        refresh()

    def _changed(self) -> None:
        for refresh in self._watchers:
            refresh()

    def _label(self, question: Prediction | Exercise) -> str:
        """What students call a question: "Exercise 2"."""
        if isinstance(question, Prediction):
            return f"Prediction {self.predictions.index(question) + 1}"
        return f"Exercise {self.exercises.index(question) + 1}"

    def _find(self, key: str, among: Sequence[_Question], kind: str) -> _Question:
        for question in among:
            if question.key == key:
                return question
        keys = [question.key for question in among]
        hint = suggestion(key, keys) or f" It has: {', '.join(map(repr, keys)) or 'none'}."
        raise UnknownNameError(f"Lesson {self.number} has no {kind} called {shown(key)}.{hint}")
