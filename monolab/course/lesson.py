"""What every lesson can do. Its notebook calls these methods."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from monolab._checks import flag, shown
from monolab._display import Prose
from monolab._files import FilePath, read_bytes, write_text
from monolab.classwork.marking.bars import Bars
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
from monolab.classwork.work import files
from monolab.classwork.work.progress import Progress, add_try, own_number
from monolab.errors import BadFileError, BadValueError
from monolab.widgets.base import Panel
from monolab.widgets.lesson.cards import Feedback
from monolab.widgets.lesson.gates import GateView, offer_after_magic, prose
from monolab.widgets.lesson.page import Page
from monolab.widgets.lesson.questions import (
    BarsRevealView,
    BarsView,
    ExerciseView,
    PredictionView,
    RevealView,
)
from monolab.widgets.lesson.summary import StartView, Summary


class Lesson(Progress):
    """A lesson's questions, and one student's log of answering them.

    Students' work knows a lesson by its `key`, which is its title unless you give one.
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
        self.worksheet = self.worksheet if worksheet is None else worksheet
        offer_after_magic()

    def __repr__(self) -> str:
        return f"<{self.name if self.notebook else 'Lesson'}: {self.title}>"

    def figures(self) -> Mapping[str, Any]:
        """Each figure that the notebook or the teacher's page quotes, computed, by its name."""
        return {}

    def work_ahead(self) -> Iterator[object]:
        """Work out what later steps will need, while the student reads. It yields often."""
        yield from ()

    def start(self) -> StartView:
        """Say that the lesson is ready, and who is working."""
        return StartView(self)

    def predict(self, key: str) -> PredictionView:
        """Ask for a prediction. Once committed, it cannot be changed."""
        prediction = self.find(key, self.predictions, "prediction")
        return (BarsView if isinstance(prediction, Bars) else PredictionView)(self, prediction)

    def reveal(self, key: str) -> RevealView:
        """Set a prediction beside the result, which stays hidden until the student commits."""
        prediction = self.find(key, self.predictions, "prediction")
        if isinstance(prediction, Bars):
            return BarsRevealView(self, prediction)
        return RevealView(self, prediction)

    def exercise(self, key: str) -> ExerciseView:
        """Set an exercise, with its hints and its worked solution."""
        exercise = self.find(key, self.exercises, "exercise")
        return ExerciseView(self.work, exercise, self.label(exercise))

    def check(self, key: str, function: Callable[..., Any]) -> Feedback:
        """Mark the function that a coding exercise asks for, and keep it in the log."""
        coding = [exercise for exercise in self.exercises if isinstance(exercise, Code)]
        exercise = self.find(key, coding, "coding exercise")
        verdict, answer = exercise.mark(function), self.answer(key)
        source = source_of(function)[:MAX_WRITTEN]
        # A fresh notebook's empty function must not replace code that has been written.
        is_begun = verdict.costs_a_try or not (answer.text or verdict.is_blank)
        if source and is_begun and (verdict.correct or not answer.solved):
            self.work.revise("draft", key, source)
        add_try(self.work, exercise, verdict.message, verdict)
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
        return Page(self, cells, flag("teacher", teacher))

    def refuse_if_it_needs_code(self) -> None:
        """Say so, if the lesson has no guided page."""
        if self.needs_code:
            raise BadValueError(
                f"{self.name} is about its code, so it has no guided page. Open its notebook, "
                "with: monolab lab"
            )

    def finish(self) -> Summary:
        """Show the student's results, and the button that hands them in."""
        return Summary(self)

    def pool_answers(self, text: str = "") -> Panel:
        """For the teacher: paste the class codes, and see how the class did."""
        from monolab.widgets.gradebook.pooling import AnswersPool  # No student waits for it.

        return AnswersPool(self, text)

    def save(self, path: FilePath) -> None:
        """Write the student's work on this lesson to a file."""
        write_text(path, files.file_text(self.work))

    def load(self, path: FilePath) -> Prose:
        """Add the work in a file to the work done here.

        If nobody is working yet, the file's student is. Another student's file is refused.
        """
        name, work = Path(str(path)).name, self.work
        owner = work.student if work.is_open else None
        entries = files.read_file(read_bytes(path, files.MAX_BYTES), name, owner)
        students = {entry.student for entry in entries if entry.assignment == work.assignment}
        if not students:
            raise BadFileError(f"{name} has no work on this lesson. Is it the right file?")
        if not work.is_open:
            work.open(min(students))
        if work.student not in students:
            raise BadFileError(
                f"{name} is another student's work. To open it, press Switch, and then choose "
                "“I have my work in a file”."
            )
        work.merge(entries)
        return Prose(f"Loaded {name}.")
