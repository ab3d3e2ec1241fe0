"""The student edition of a notebook, which holds no outputs, answers or solutions."""

import ast
import json
from typing import Any

from monolab._files import FilePath
from monolab.classwork.glossary import with_meanings
from monolab.classwork.publishing.notebooks import (
    QUESTION_MAKERS,
    Cell,
    Notebook,
    bundled_notebooks,
    cells_of,
    held_texts,
    read_notebook,
    split_heading,
)
from monolab.classwork.publishing.pictures import as_attachments
from monolab.classwork.publishing.published import gap_tags, published_cells, runnable
from monolab.classwork.publishing.sealing import sealed

_KEPT_METADATA = ("kernelspec", "language_info", "title")
_DEEPER = "*This part goes deeper, and you may skip it.*"


def student_edition(source: FilePath | Notebook) -> Notebook:
    """A notebook, given by its path or as data, as students should get it. `json.dump` saves it.

    Outputs, solutions and the teacher's cells are left out. Text tagged `after:KEY`, and pictures
    below a prediction, wait until they are earned. Cells that make questions are sealed.
    """
    notebook, cells = read_notebook(source), published_cells(source)
    runnable(cells)  # It refuses questions that are made from a solution.
    editor, edited = _Editor(cells), []
    for cell, data in zip(cells, notebook["cells"], strict=True):
        if not {"teacher-only", "page-only"} & {*cell.tags}:
            edited += editor.edit(cell, data)
    for number, data in enumerate(edited, 1):
        data["id"] = f"cell-{number}"
    metadata = notebook.get("metadata")
    metadata = metadata if isinstance(metadata, dict) else {}
    kept = {key: metadata[key] for key in _KEPT_METADATA if key in metadata}
    return {"cells": edited, "metadata": kept, "nbformat": 4, "nbformat_minor": 5}


def code_cell(source: str, hidden: bool = False) -> dict[str, Any]:
    """A code cell that has not been run."""
    metadata = {"jupyter": {"source_hidden": True}} if hidden else {}
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": metadata,
        "outputs": [],
        "source": source,
    }


def _text_cell(kind: str, source: str) -> dict[str, Any]:
    source, attachments = as_attachments(source)
    cell = {"cell_type": kind, "metadata": {}, "source": source}
    return cell | {"attachments": attachments} if attachments else cell


class _Editor:
    """Edits the cells of one notebook."""

    def __init__(self, cells: list[Cell]) -> None:
        self._cells = cells
        self._in_questions = {
            node.id
            for cell in cells
            for question in cell.calls(*QUESTION_MAKERS)
            for field in question.keywords
            if field.arg != "question"
            for node in ast.walk(field.value)
            if isinstance(node, ast.Name)
        }
        self._is_bundled = _bundled_texts(cells) == [c.source for c in cells if _is_held(c)]

    def edit(self, cell: Cell, data: dict[str, Any]) -> list[dict[str, Any]]:
        if cell.kind == "code":
            return [self._code(cell, data)]
        shown, held = split_heading(cell.notebook_text) if cell.after else (cell.notebook_text, "")
        if self._is_bundled:
            shown = with_meanings(shown)
        if cell.is_deeper and not self._cells[cell.number - 2].is_deeper:
            shown = f"{shown}\n\n{_DEEPER}".strip()
        texts = [_text_cell(cell.kind, shown)] if shown else []
        return [*texts, self._reader(cell, held)] if held else texts

    def _code(self, cell: Cell, data: dict[str, Any]) -> dict[str, Any]:
        source = cell.source.replace("# Try: again", "# Run this cell again, a few times.")
        is_sealed = self._holds_answers(cell)
        if is_sealed:
            source = (
                "# Run this cell.\nfrom monolab.course import run_sealed\n\n"
                f"run_sealed({sealed(source)}, globals())"
            )
        if cell.after:
            source = f"%%after {', '.join(cell.after)}\n{source}"
        was_hidden = data["metadata"].get("jupyter") == {"source_hidden": True}
        edited = code_cell(source, hidden=is_sealed or was_hidden)
        if tags := gap_tags(cell):  # A site that is built again runs this edition.
            edited["metadata"]["tags"] = tags
        return edited

    def _holds_answers(self, cell: Cell) -> bool:
        """Whether it makes a question, or defines a name from which one takes its answer."""
        feeds_one = (cell.defines - cell.imports) & self._in_questions and not cell.keys("check")
        return bool("sealed" in cell.tags or cell.makes_questions or feeds_one)

    def _reader(self, cell: Cell, text: str) -> dict[str, Any]:
        """The code that shows a text once it is earned."""
        if not self._is_bundled:
            call = f"{cell.lesson}.explain({json.dumps(cell.after)}, sealed={sealed(text)})"
            return code_cell(f"# Run this cell to read on.\n{call}", hidden=True)
        key = cell.after[0]
        part = next(n for n, held in enumerate(held_texts(self._cells, key), 1) if held is cell)
        arguments = json.dumps(key) if part == 1 else f"{json.dumps(key)}, {part}"
        return code_cell(f"{cell.lesson}.explain({arguments})")


def _is_held(cell: Cell) -> bool:
    return cell.kind == "markdown" and bool(cell.after)


def _bundled_texts(cells: list[Cell]) -> list[str] | None:
    """The texts held back in the course's own notebook for the lesson that these cells open."""
    for cell in cells:
        for call in cell.calls("open_lesson"):
            number = getattr(call.args[0], "value", None) if call.args else None
            for path in bundled_notebooks():
                if isinstance(number, int) and path.name.startswith(f"{number:02}-"):
                    return [c.source for c in cells_of(read_notebook(path)) if _is_held(c)]
    return None
