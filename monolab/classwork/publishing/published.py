"""What students get of a teacher's notebook. Its student edition and its page both start here."""

import ast
import base64
import html
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from monolab._files import FilePath, decode, read_bytes
from monolab._toml import parse_toml
from monolab.classwork.latex import Macros
from monolab.classwork.markup import with_macros
from monolab.classwork.publishing.names import names_set, names_used
from monolab.classwork.publishing.notebooks import (
    MAX_BYTES,
    QUESTION_MAKERS,
    Cell,
    Notebook,
    called,
    cells_of,
    read_notebook,
)
from monolab.classwork.publishing.pictures import is_file, pictures_outside, with_pictures
from monolab.classwork.publishing.solutions import GAP, without_marked, without_solutions
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.errors import BadFileError

_MAY_FAIL = "raises-exception"
"""Jupyter's own tag for a cell that is meant to fail."""

_UNWRITTEN = "unwritten:"
"""A tag that begins so gives a name that only the cell's solution defined."""
_TAKEN_OUT = {"cell_type": "raw", "source": "", "metadata": {"tags": [], "jupyter": {}}}
_LINK = re.compile(r"(?<!!)\[([^\[\]]*)\]\(([^():\s]+)\)")


def published_notebook(source: FilePath | Notebook) -> Notebook:
    """The notebook with no outputs, solutions or teacher's cells. The rest keep their numbers.

    Pictures and macros are written out in its text. Publishing it again changes nothing.
    """
    cells = _published(source)
    is_teachers = ("teacher-only" in cell["metadata"]["tags"] for cell in cells)
    return {"cells": [_TAKEN_OUT if out else c for c, out in zip(cells, is_teachers, strict=True)]}


def published_cells(source: FilePath | Notebook) -> list[Cell]:
    """The same as cells, with the teacher's own still among them."""
    return cells_of({"cells": _published(source)})


def _published(source: FilePath | Notebook) -> list[dict[str, Any]]:
    notebook, cells, macros = read_notebook(source), [], Macros()
    folder = None if isinstance(source, dict) else Path(source).expanduser().parent
    texts = [*without_solutions(notebook["cells"])]
    for whole, data, text in zip(cells_of(notebook), notebook["cells"], texts, strict=True):
        if text != whole.source and not text.strip():
            cells.append(_TAKEN_OUT)
            continue
        tags = [*dict.fromkeys([*whole.tags, *_tags_for_gaps(whole, text)])]
        if whole.kind == "markdown":
            text = with_macros(text, macros)
        if whole.kind == "markdown" or whole.makes_questions:
            text = with_pictures(text, data.get("attachments"), folder)
        metadata = {"tags": tags, "jupyter": data["metadata"].get("jupyter", {})}
        cells.append({"cell_type": whole.kind, "source": text, "metadata": metadata})
    return cells


def _tags_for_gaps(whole: Cell, text: str) -> list[str]:
    """What must be remembered of a cell's code, once its solution has gone."""
    if text == whole.source or GAP not in text:
        return []
    if whole.makes_questions:
        raise _needs_solution(whole)
    left = Cell(whole.kind, text)
    unwritten = [f"{_UNWRITTEN}{name}" for name in sorted(whole.defines - left.defines)]
    return [*unwritten, _MAY_FAIL] if left.syntax_error else unwritten


def gap_tags(cell: Cell) -> list[str]:
    """Those of its tags which say that code is left for students to write."""
    return [tag for tag in cell.tags if tag == _MAY_FAIL or tag.startswith(_UNWRITTEN)]


def page_cells(source: FilePath | Notebook) -> list[Cell]:
    """The cells for a guided page, on which no student writes code."""
    cells = runnable(published_cells(source))
    if isinstance(source, dict):
        return cells
    download = partial(_download, Path(source).expanduser().parent)
    return [
        replace(c, source=_LINK.sub(download, c.source)) if c.kind == "markdown" else c
        for c in cells
    ]


def _download(folder: Path, link: re.Match[str]) -> str:
    """A page has no folder, so a link to a file beside the notebook carries the file."""
    name = Path(unquote(link[2]))
    if not _is_beside(folder, name):
        return link[0]
    content = base64.b64encode(published_file(folder / name)).decode()
    address = f"data:application/octet-stream;base64,{content}"
    return f'<a download="{html.escape(name.name)}" href="{address}">{link[1]}</a>'


def runnable(
    cells: Sequence[Cell], skip: Callable[[ast.stmt], bool] = lambda _: False
) -> list[Cell]:
    """The cells, less each statement that cannot run until a student has written some code.

    Likewise left out are the statements to `skip`, and those that need them.
    """
    unwritten: set[str] = set()
    result = []
    for cell in cells:
        unwritten |= {t.removeprefix(_UNWRITTEN) for t in cell.tags if t.startswith(_UNWRITTEN)}
        lines = cell.source.split("\n")
        for statement in cell.tree.body:
            needs = unwritten & names_used([statement]) if unwritten else set()
            if needs and any(called(node) in QUESTION_MAKERS for node in ast.walk(statement)):
                raise _needs_solution(cell, f"{min(needs)}, which")
            if needs or _MAY_FAIL in cell.tags or _has_gap(statement) or skip(statement):
                unwritten |= names_set([statement]) - {cell.lesson}
                first = min(
                    s.lineno for s in (statement, *getattr(statement, "decorator_list", ()))
                )
                last = statement.end_lineno or first
                lines[first - 1 : last] = [""] * (last - first + 1)
            elif unwritten:
                unwritten -= names_set([statement])
        is_lost = _MAY_FAIL in cell.tags and cell.kind == "code"
        result.append(replace(cell, source="" if is_lost else "\n".join(lines)))
    return result


def _has_gap(statement: ast.stmt) -> bool:
    """Whether it leaves something to the student: code to write, or input to type."""
    for node in ast.walk(statement):
        match node:
            case ast.Expr(value) | ast.Assign(value=value) | ast.Return(value):
                if isinstance(value, ast.Constant) and value.value is ...:
                    return True
            case ast.Call(ast.Name("input")):
                return True
            case ast.Raise() if "NotImplementedError" in ast.unparse(node):
                return not isinstance(statement, ast.ClassDef)
    return False


def _needs_solution(cell: Cell, name: str = "code that") -> BadFileError:
    return BadFileError(
        f"Cell {cell.number} of the notebook makes questions from {name} is left for "
        "students to write. Give the questions their own copy, with another name and no solution "
        "marks. It will be sealed."
    )


def students_cells(cells: Iterable[Cell]) -> list[Cell]:
    """Those that are not the teacher's alone."""
    return [cell for cell in cells if "teacher-only" not in cell.tags]


def files_beside(path: Path, cells: Iterable[Cell]) -> dict[str, Path]:
    """The files in a notebook's folder, or below it, that these cells of it name."""
    folder = path.expanduser().parent
    named = {Path(name) for cell in cells for name in _file_names(cell)}
    return {name.as_posix(): folder / name for name in sorted(named) if _is_beside(folder, name)}


def published_file(path: Path) -> bytes:
    """A teacher's file, as students get it. Python loses its solutions, and a quiz its answers."""
    content = read_bytes(path, MAX_BYTES)
    if path.suffix.lower() == ".toml":
        return _without_answers(content, path.name)
    if path.suffix.lower() != ".py":
        return content
    return without_marked(decode(content, path.name), path.name).encode()


def _without_answers(content: bytes, name: str) -> bytes:
    if "questions" not in parse_toml(decode(content, name), name):
        return content
    quiz = QuizPlan.from_file(content, name)
    return content if quiz.is_from_bank else quiz.for_students().to_toml().encode()


def _is_beside(folder: Path, name: Path) -> bool:
    is_inside = not (name.anchor or ".." in name.parts)
    return is_inside and name.suffix.lower() != ".ipynb" and is_file(folder / name)


def _file_names(cell: Cell) -> Iterator[str]:
    """Each text of the cell that may be the name of a file."""
    if cell.kind == "markdown":
        yield from (unquote(link[2]) for link in _LINK.finditer(cell.source))
        yield from pictures_outside(cell.source)
    for node in ast.walk(cell.tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
            yield from pictures_outside(node.value)
        elif isinstance(node, ast.Import):
            yield from (f"{alias.name}.py" for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield f"{node.module}.py"
