"""What the quiz widgets share."""

from importlib.resources import files

from monolab._files import safe_stem
from monolab.classwork.marking.questions import Exercise
from monolab.classwork.markup import as_html, as_paragraphs
from monolab.drawing.primitives.palette import BLUE
from monolab.widgets.lesson.cards import Callout

_CSS = files(__package__).joinpath("quizzes.css").read_text("utf-8")


class QuizCard(Callout):
    """The outside of a widget that may be a page by itself. A saved notebook keeps only `words`."""

    def __init__(self, words: str, css: str = "") -> None:
        super().__init__(BLUE, _CSS + css)
        self.add_class("ml-quiz")
        self._words = words

    def static_html(self) -> str:
        return f"<p>When this cell is running, it {self._words}.</p>"


def solution_html(question: Exercise) -> str:
    """The answer, and how to get it."""
    answer = question.answer_text and f"<p>Answer: <b>{as_html(question.answer_text)}</b></p>"
    return answer + as_paragraphs(question.solution)


def file_stem(title: str) -> str:
    """A title as the start of a file's name, safe on any system."""
    return safe_stem(title[:50]) or "quiz"
