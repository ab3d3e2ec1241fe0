"""What the quiz widgets share."""

from collections.abc import Sequence
from importlib.resources import files

import ipywidgets

from monolab._files import safe_stem
from monolab.drawing.primitives.palette import BLUE
from monolab.widgets.base import free
from monolab.widgets.lesson.cards import Callout

_CSS = files(__package__).joinpath("quizzes.css").read_text("utf-8")


class QuizCard(Callout):
    """The outside of a widget that may be a page by itself. A saved notebook keeps only `words`."""

    def __init__(self, words: str, css: str = "") -> None:
        super().__init__(BLUE, _CSS + css)
        self.add_class("ml-quiz")
        self._words, self.layout.border_left = words, "0"

    def static_html(self) -> str:
        return f"<p>When this cell is running, it {self._words}.</p>"


def refill(box: ipywidgets.Box, parts: Sequence[ipywidgets.Widget]) -> None:
    """Put these in a box, and close what it held."""
    old, box.children = box.children, parts
    for part in old:
        free(part)


def file_stem(title: str) -> str:
    """A title as the start of a file's name, safe on any system."""
    return safe_stem(title[:50]) or "quiz"
