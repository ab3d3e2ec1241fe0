"""A lesson's first screen as plain HTML, which can be read long before Python has started."""

from pathlib import Path

from monolab.classwork.markup import cell_html
from monolab.classwork.publishing.published import page_cells, students_cells
from monolab.classwork.publishing.steps import opening_text


def opening_of(notebook: Path) -> str:
    """None of the notebook's code is run."""
    cells = students_cells(page_cells(notebook))
    return "\n".join(cell_html(cell.source) for cell in opening_text(cells))
