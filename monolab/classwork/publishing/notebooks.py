"""Notebooks as data: their cells, what each asks, and what each must wait for.

docs/own-lessons.md lists the tags and comments that are read here.
"""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any

from monolab._checks import fold, shown
from monolab._files import FilePath, read_bytes
from monolab.classwork.publishing.names import names_set, names_used
from monolab.classwork.publishing.running import parse
from monolab.errors import BadFileError

Notebook = dict[str, Any]
MAX_BYTES = 50_000_000
QUESTION_MAKERS = ("Prediction", "Bars", "Typed", "Tree", "Choice", "Code", "Written", "Quiz")

_SAFE_CALLS = {"start", "predict", "reveal", "exercise", "check", "finish", "pool_answers", "page"}
_NOTEBOOK_ONLY = re.compile(r"<!--\s*notebook\s*-->(.*?)<!--\s*/notebook\s*-->", re.DOTALL)
_PAGE_ONLY = re.compile(r"<!--\s*page:\s*(.*?)\s*-->", re.DOTALL)
_COMMENT = re.compile(r"\n?<!--.*?-->", re.DOTALL)
_CODE_COMMENT = re.compile(r"^#(.{0,40})", re.MULTILINE)
_TEXT_COMMENT = re.compile(r"<!--(.{0,40})")
_TEACHER_ONLY = re.compile(r"teachers? ?only\b")


def bundled_notebooks() -> list[Path]:
    """The course's notebooks: beside the package in a checkout, or inside it in a wheel."""
    package = Path(__file__).parents[2]
    inside = package / "notebooks"
    return sorted((inside if inside.is_dir() else package.parent / "notebooks").glob("*.ipynb"))


def bundled_notebook(name: str) -> Path:
    """The course's notebook with this name, which has no ending."""
    for path in bundled_notebooks():
        if path.stem == name:
            return path
    raise BadFileError(f"The course has no notebook called {name}. Give the path of yours.")


def read_notebook(source: FilePath | Notebook) -> Notebook:
    """A notebook file as data, with each cell's source as one text. Data is checked likewise."""
    name = "That" if isinstance(source, dict) else Path(str(source)).name
    text = json.dumps(source) if isinstance(source, dict) else read_bytes(source, MAX_BYTES)
    try:
        notebook = json.loads(text)
        for cell in notebook["cells"]:
            cell["source"] = re.sub(r"\r\n?", "\n", "".join(cell["source"]))
            tags = cell.setdefault("metadata", {}).get("tags", [])
            "".join([cell["cell_type"], *tags])
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise BadFileError(
            f"{name} is not a notebook, or is damaged. Save it again from Jupyter, as .ipynb."
        ) from None
    return notebook


def notebook_json(notebook: Notebook) -> str:
    """A notebook as the text of its file."""
    return json.dumps(notebook, indent=1, sort_keys=True) + "\n"


@dataclass(frozen=True)
class Cell:
    """A cell, and the keys of the questions whose answers must be earned before it shows."""

    kind: str
    source: str
    tags: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    number: int = 0
    """Its place in the notebook, from 1."""
    lesson: str = "lesson"
    """What the notebook's code calls its lesson."""

    @cached_property
    def syntax_error(self) -> str:
        """Why Python cannot read the cell's code, if it cannot."""
        try:
            parse(self.source if self.kind == "code" else "")
        except (SyntaxError, ValueError, RecursionError) as error:
            return str(error).replace("<unknown>, ", "")
        return ""

    @cached_property
    def tree(self) -> ast.Module:
        """The cell's code. Text has no statements, and unreadable code has one that says so."""
        if self.syntax_error:
            return parse(f"raise SyntaxError({self.syntax_error!r})")
        return parse(self.source if self.kind == "code" else "")

    @cached_property
    def defines(self) -> frozenset[str]:
        """The names that it sets or changes."""
        return frozenset(names_set(self.tree.body))

    @cached_property
    def uses(self) -> frozenset[str]:
        """The names that it takes from other cells."""
        return frozenset(names_used(self.tree.body))

    @cached_property
    def imports(self) -> set[str]:
        """Those of the names that it sets which come from modules."""
        return names_set([s for s in self.tree.body if isinstance(s, ast.Import | ast.ImportFrom)])

    @property
    def place(self) -> str:
        """How a message names it: by its number, and its first words."""
        line = self.source.strip().partition("\n")[0]
        return f"Cell {self.number} ({line[:40]}{'…' if line[40:] else ''})"

    @property
    def is_deeper(self) -> bool:
        """Whether it is optional depth, which a page leaves off its main path."""
        return "deeper" in self.tags

    @property
    def makes_questions(self) -> bool:
        return any(self.calls(*QUESTION_MAKERS))

    def calls(self, *names: str) -> Iterator[ast.Call]:
        """Each call of a function or a method with one of these names."""
        return (call for name, call in self._calls if name in names)

    @cached_property
    def _calls(self) -> list[tuple[str, ast.Call]]:
        return [(called(node), node) for node in ast.walk(self.tree) if isinstance(node, ast.Call)]

    def keys(self, *methods: str) -> list[str]:
        """The keys that the cell hands to these methods of a lesson."""
        given = ([*call.args, *(k.value for k in call.keywords)] for call in self.calls(*methods))
        values = (getattr(arguments[0], "value", None) for arguments in given if arguments)
        return [value for value in values if isinstance(value, str)]

    @property
    def only_shows(self) -> bool:
        """Whether it is code that defines no name, so that no other cell needs it to have run."""
        return bool(self.tree.body) and all(isinstance(s, ast.Expr) for s in self.tree.body)

    @property
    def notebook_text(self) -> str:
        """Its Markdown, less what is for the page and any other comment."""
        return _COMMENT.sub("", _NOTEBOOK_ONLY.sub(r"\1", self.source)).strip()

    @property
    def page_text(self) -> str:
        """Its Markdown, less what is for the notebook."""
        return _COMMENT.sub("", _PAGE_ONLY.sub(r"\1", _NOTEBOOK_ONLY.sub("", self.source))).strip()


def called(node: ast.AST) -> str:
    """The name of the function or method that an expression calls, if it is a call."""
    function = getattr(node, "func", None)
    return getattr(function, "attr", None) or getattr(function, "id", "")


def cells_of(notebook: Notebook) -> list[Cell]:
    """The cells in order. A picture or an activity waits for every prediction above it."""
    cells: list[Cell] = []
    predictions: list[tuple[str, Cell]] = []
    for number, data in enumerate(notebook["cells"], 1):
        tags = _tags_of(data, number)
        cell = Cell(data["cell_type"], data["source"], tags, number=number)
        if cell.only_shows and any(cell.calls("pool_answers")):  # It can show every answer.
            tags = (*tags, "teacher-only")
        after = [tag.removeprefix("after:") for tag in tags if tag.startswith("after:")]
        is_free = {"open", "teacher-only"} & {*tags} or any(cell.calls(*_SAFE_CALLS))
        if cell.only_shows and not is_free:
            after += [key for key, asker in predictions if cell.is_deeper or not asker.is_deeper]
        cells.append(replace(cell, tags=tags, after=tuple(dict.fromkeys(after))))
        predictions += [(key, cell) for key in cell.keys("predict")]
    lesson = _lesson_name(cells)
    return [*_held_together([replace(cell, lesson=lesson) for cell in cells])]


def _lesson_name(cells: list[Cell]) -> str:
    for cell in cells:
        for node in cell.tree.body:
            if isinstance(node, ast.Assign) and called(node.value) in ("open_lesson", "Lesson"):
                return ast.unparse(node.targets[0])
    asking = (call.func for cell in cells for call in cell.calls("exercise"))
    return next((ast.unparse(f.value) for f in asking if isinstance(f, ast.Attribute)), "lesson")


def _held_together(cells: list[Cell]) -> Iterator[Cell]:
    """A held cell runs late, so one that uses a name from it waits for the same answers."""
    held: dict[str, tuple[str, ...]] = {}
    for number, cell in enumerate(cells):
        if cell.kind == "code" and "teacher-only" not in cell.tags and (held or cell.after):
            inherited = (key for name in sorted(cell.uses) for key in held.get(name, ()))
            cell = replace(cell, after=tuple(dict.fromkeys([*cell.after, *inherited])))
            for name in cell.defines - {cell.lesson}:
                if not cell.after:
                    held.pop(name, None)
                elif not (name in cell.imports and any(name in c.imports for c in cells[:number])):
                    held[name] = cell.after
        yield cell


def _tags_of(data: Notebook, number: int) -> tuple[str, ...]:
    """A slip in marking a cell as the teacher's would publish it, so a near miss is refused."""
    tags = tuple(data["metadata"].get("tags", ()))
    opening = _CODE_COMMENT if data["cell_type"] == "code" else _TEXT_COMMENT
    comments = opening.findall(data["source"])
    marks = [fold(mark) for mark in (*tags, *comments)]
    if any(_TEACHER_ONLY.match(mark) for mark in marks):
        return (*tags, "teacher-only")
    for tag in tags:
        if get_close_matches(fold(tag[:50]), ["teacher only"], cutoff=0.7):
            raise BadFileError(
                f"Cell {number} of the notebook has the tag {shown(tag)}. To keep the cell from "
                "students, spell it teacher-only. Otherwise remove the tag."
            )
    return tags


def title_of(cells: list[Cell]) -> str:
    """The first top-level heading, if there is one."""
    headings = (re.match(r"\s*# +(.+)", cell.source) for cell in cells if cell.kind == "markdown")
    return next((heading[1].strip() for heading in headings if heading), "")


def split_heading(text: str) -> tuple[str, str]:
    r"""The headings that open some Markdown, and the rest.

    >>> split_heading("## Work it out\n\n### Step 1\nCount.")
    ('## Work it out\n\n### Step 1', 'Count.')
    """
    headings = re.match(r"(?:#{1,6} [^\n]*\s*)*", text)
    assert headings
    return headings[0].strip(), text[headings.end() :]


def held_texts(cells: list[Cell], key: str) -> list[Cell]:
    """The Markdown cells that a student edition holds back under this key, in order."""
    left_out = {"teacher-only", "page-only"}
    texts = (cell for cell in cells if cell.kind == "markdown" and not left_out & {*cell.tags})
    return [cell for cell in texts if cell.after[:1] == (key,)]
