"""What every lesson can do. Its notebook calls these methods."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from monolab._checks import flag, shown
from monolab._display import Prose
from monolab._files import FilePath, read_bytes, write_text
from monolab.classwork.marking.code import Code, source_of
from monolab.classwork.marking.questions import MAX_WRITTEN, Question
from monolab.classwork.publishing.notebooks import (
    Notebook,
    bundled_notebook,
    cells_of,
    held_texts,
    read_notebook,
    split_heading,
)
from monolab.classwork.publishing.published import page_cells
from monolab.classwork.publishing.sealing import opened
from monolab.classwork.publishing.steps import questions_alone
from monolab.classwork.work.codes import check_keys
from monolab.classwork.work.progress import Progress, own_number
from monolab.classwork.work.record import MAX_BYTES
from monolab.errors import BadFileError, BadValueError
from monolab.widgets.gradebook.pooling import AnswersPool
from monolab.widgets.lesson.autosave import Autosave
from monolab.widgets.lesson.cards import Callout, Feedback
from monolab.widgets.lesson.gates import GateView, offer_after_magic, prose
from monolab.widgets.lesson.page import Page
from monolab.widgets.lesson.questions import ExerciseView, PredictionView, RevealView
from monolab.widgets.lesson.records import RecordBar, RecordView, StartView, contents

_Card = TypeVar("_Card", bound=Callout)


class Lesson(Progress):
    """A lesson's questions, and one student's record of answering them.

    Records and class codes know a lesson by its `key`, which is its title unless you give one.
    `worksheet` is Markdown to print above the questions, such as a table to fill in.

    >>> from monolab.course import Typed
    >>> Lesson("Two dice", [Typed(key="eight", question="P(total 8)?", answer="5/36")])
    <Lesson: Two dice>

    A lesson of the course is a subclass. It sets `title`, `questions` and the attributes below,
    overrides `figures`, and adds a method for each picture or activity of its own.
    """

    notebook: ClassVar[str] = ""
    """The notebook's name without its ending, such as "01-first-roll". It gives the number."""
    idea: ClassVar[str] = ""
    needs_code: ClassVar[bool] = False
    """Whether the lesson cannot stand without its code, and so has no guided page."""
    worksheet: str = ""

    def __init__(
        self,
        title: str | None = None,
        questions: Iterable[Question] | None = None,
        *,
        key: str | None = None,
        worksheet: str | None = None,
    ) -> None:
        title = getattr(self, "title", None) if title is None else title
        questions = getattr(self, "questions", None) if questions is None else questions
        if not (isinstance(title, str) and title.strip()) or questions is None:
            raise BadValueError(
                'A lesson needs a title and then its questions: Lesson("Two dice", [Typed(...)]).'
            )
        if not isinstance(key, str | None):
            raise BadValueError(f"A lesson's key must be text, not {shown(key)}.")
        numbered = key is None and self.notebook[:2].isdigit()
        number = int(self.notebook[:2]) if numbered else own_number(key or title)
        super().__init__(number, title, questions)
        check_keys([prediction.key for prediction in self.predictions])
        check_keys([exercise.key for exercise in self.exercises])
        self.worksheet = self.worksheet if worksheet is None else worksheet
        self.autosave = Autosave(self)
        offer_after_magic()

    def __repr__(self) -> str:
        return f"<{self.name if self.notebook else 'Lesson'}: {self.title}>"

    def figures(self) -> Mapping[str, Any]:
        """Each figure that the notebook or the teacher's page quotes, computed, by its name."""
        return {}

    def start(self) -> StartView:
        """Say that the lesson is ready, take the student's name, and bring back earlier work."""
        return StartView(self, self.autosave)

    def predict(self, key: str) -> PredictionView:
        """Ask for a prediction. Once committed, it cannot be changed."""
        return self._saving(PredictionView(self, self.find(key, self.predictions, "prediction")))

    def reveal(self, key: str) -> RevealView:
        """Set a prediction beside the result, which stays hidden until the student commits."""
        return RevealView(self, self.find(key, self.predictions, "prediction"))

    def exercise(self, key: str) -> ExerciseView:
        """Set an exercise, with its hints and its worked solution."""
        return self._saving(ExerciseView(self, self.find(key, self.exercises, "exercise")))

    def check(self, key: str, function: Callable[..., Any]) -> Feedback:
        """Mark the function that a coding exercise asks for, and keep it in the record."""
        coding = [exercise for exercise in self.exercises if isinstance(exercise, Code)]
        verdict = self.find(key, coding, "coding exercise").mark(function)
        work, source = self.record.work(key), source_of(function)[:MAX_WRITTEN]
        # A fresh notebook's empty function must not replace code that has been written.
        is_begun = verdict.costs_a_try or not (work.text or verdict.is_blank)
        if source and is_begun and (verdict.correct or not work.solved):
            work.text = source
        if verdict.costs_a_try:
            work.add_try(verdict.message, verdict.correct)
        self.changed()
        return Feedback(verdict)

    def explain(self, key: str | Sequence[str], part: int = 1, *, sealed: str = "") -> GateView:
        """Show text that a student edition holds back, once the student has earned it.

        It is the text tagged `after:KEY` in the lesson's notebook, or else it comes `sealed`.
        """
        keys = [key] if isinstance(key, str) else [*key]
        if sealed:
            return GateView(self, keys, lambda: [prose(opened(sealed))])
        texts = held_texts(cells_of(read_notebook(bundled_notebook(self.notebook))), keys[0])
        if part not in range(1, len(texts) + 1):
            raise BadValueError(
                "This copy of the notebook asks for a text that the lesson does not have. Delete "
                "the copy, and get a fresh one with: monolab lab"
            )
        cell = texts[part - 1]
        return GateView(self, cell.after, lambda: [prose(split_heading(cell.notebook_text)[1])])

    def page(self, notebook: FilePath | Notebook | None = None, *, teacher: bool = False) -> Page:
        """The lesson as a guided page: one step at a time, with no code.

        It is made from `notebook`, or from the course's own. With neither it asks the questions
        in order. `teacher=True` adds the cells tagged `teacher-only`, behind a button.
        """
        if notebook is None and self.notebook:
            self.refuse_if_it_needs_code()
            notebook = bundled_notebook(self.notebook)
        cells = questions_alone(self) if notebook is None else page_cells(notebook)
        return Page(self, self.autosave, cells, flag("teacher", teacher))

    def refuse_if_it_needs_code(self) -> None:
        """Say so, if the lesson has no guided page."""
        if self.needs_code:
            raise BadValueError(
                f"{self.name} is about its code, so it has no guided page. Open its notebook, "
                "with: monolab lab"
            )

    def finish(self) -> RecordView:
        """Show the student's progress, their class code, and a link to download their record."""
        return RecordView(self, self.autosave)

    def pool_answers(self, text: str = "") -> AnswersPool:
        """For the teacher: paste the class codes, and see how the class did."""
        return AnswersPool(self, text)

    def save(self, path: FilePath) -> None:
        """Write the student's record to a file."""
        write_text(path, self.record.to_json())

    def load(self, path: FilePath, mine: bool | None = None) -> Prose:
        """Add the work in a saved record to the work done here.

        One with another name or other predictions is refused, unless you say whose it is:
        `mine=True` adds it, and `mine=False` opens it in place of this.
        """
        name = Path(str(path)).name
        record = self.read_record(read_bytes(path, MAX_BYTES), name)
        if mine is None and (signs := self.clashes(record)):
            raise BadFileError(
                f"{name} may be someone else's. {' '.join(signs)} Pass mine=True to add it to "
                "this work, or mine=False to open it instead."
            )
        if mine is None or flag("mine", mine):
            self.autosave.take_in(record)
        else:
            self.autosave.switch_to(record)
        return Prose(f"Loaded {name}. The record has {contents(self.record)}.")

    def _saving(self, card: _Card) -> _Card:
        """In a notebook that does not call `start`, the first question does its job."""
        if not self.autosave.is_attached:
            card.guard(lambda: self._add_bar(card))()
        return card

    def _add_bar(self, card: Callout) -> None:
        card.children = [*card.children, RecordBar(self, self.autosave, card)]
