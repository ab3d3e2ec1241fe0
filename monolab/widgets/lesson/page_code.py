"""The code behind a guided page. A cell runs only when something on show may need it."""

import ast
from collections.abc import Sequence

import ipywidgets

from monolab.classwork.publishing.notebooks import Cell
from monolab.classwork.publishing.steps import Step, page_statements
from monolab.classwork.work.progress import Progress
from monolab.widgets.lesson.outputs import fresh_names, shown_by


class PageCode:
    """The names that one student's cells have defined."""

    def __init__(self, steps: Sequence[Step], lesson: Progress) -> None:
        self._steps, self._lesson = steps, lesson
        self._names = fresh_names() | {"lesson": lesson}
        self._has_run: set[int] = set()

    def before(self, step: int) -> list[Cell]:
        """Optional depth may be slow, so the main path runs it only if it takes a name from it."""
        cells = [cell for earlier in self._steps[:step] for cell in earlier.code]
        main = [cell for earlier in self._steps[: step + 1] for cell in earlier.code]
        main = [cell for cell in main if not cell.is_deeper]
        lacking = {name for c in main for name in c.uses} - {n for c in main for n in c.defines}
        if self._steps[step].is_deeper or any(c.defines & lacking - {c.lesson} for c in cells):
            return cells
        return [cell for cell in cells if not cell.is_deeper]

    def run_for_names(self, cells: Sequence[Cell]) -> None:
        """Run those of the cells that may define something, and have not run."""
        for cell in cells:
            if id(cell) not in self._has_run and (not cell.only_shows or cell.defines):
                self.run(cell, page_statements(cell))

    def run(self, cell: Cell, statements: list[ast.stmt]) -> list[ipywidgets.Widget]:
        """Run these statements of a cell, and give what they show."""
        widgets = shown_by(cell.source, statements, self._names, self._keep_lesson)
        self._has_run.add(id(cell))
        return widgets

    def _keep_lesson(self) -> None:
        """The notebook opens or makes its lesson again. Its cells must use this page's."""
        for name, value in self._names.items():
            if isinstance(value, Progress) and value.number == self._lesson.number:
                self._names[name] = self._lesson
