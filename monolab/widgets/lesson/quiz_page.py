"""The page of a notebook that makes a quiz: its text and outputs in order, with no code."""

from collections.abc import Sequence

import ipywidgets

from monolab.classwork.publishing.notebooks import Cell
from monolab.classwork.publishing.steps import page_statements
from monolab.widgets.base import Panel
from monolab.widgets.lesson.cards import CSS
from monolab.widgets.lesson.gates import prose
from monolab.widgets.lesson.outputs import fresh_names, shown_by


class QuizPage(Panel):
    """Shows these cells. One of them starts the quiz."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        super().__init__(CSS)
        self.layout.max_width, self.layout.margin = "760px", "0 auto"
        names = fresh_names()
        parts: list[ipywidgets.Widget] = []
        for cell in cells:
            if cell.kind == "code":
                parts += shown_by(cell.source, page_statements(cell), names)
            elif cell.kind == "markdown":
                parts.append(prose(cell.page_text))
        self.fill(*parts)
