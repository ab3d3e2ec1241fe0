"""Taking out the solutions, hidden tests and mark schemes of nbgrader, Otter and jassign."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from monolab._checks import fold
from monolab.errors import BadFileError

GAP = "...  # Write your code here."
_TEXT_GAP = "<!-- notebook -->*Write your answer here.*<!-- /notebook -->"

_SECRETS = r"SOLUTIONS?|HIDDEN[ _]TESTS?|MARK[ _]SCHEME|IGNORE"
_EDGE = rf"(?P<edge>BEGIN|START|END)[ _]+(?P<what>{_SECRETS})"
_MARK = re.compile(rf"\b{_EDGE}\b")
_MARK_ALONE = re.compile(rf"\W*[#=<*]\W*{_EDGE}(?: NO PROMPT)?\W*", re.IGNORECASE)
"""On a line of its own, a mark may be in small letters."""
_SOLUTION_LINE = re.compile(r"# ?SOLUTION\b")
_ASSIGNMENT = re.compile(r"\s*(?:[\w.,\[\]'\" ]+= ?(?!=)|return )?")
_DROPPED_LINE = re.compile(r"#\s*(?:(?:BEGIN|END) PROMPT|SEED|IGNORE)\s*$")

_SOLUTION_CELL = re.compile(r"\s*(?:#+ *SOLUTION|(?i:## *solution *##))[ \t#]*(?:\n|$)")
_SECRET_CELL = re.compile(r"(?i)\s*#+ *(?:hidden(?: test)?|ignore)[ \t#]*(?:\n|$)")
_HIDDEN_BY_CONFIG = re.compile(r"(?is)BEGIN TEST CONFIG.*\bhidden: *(?:true|yes)")
_SECRET_TAGS = {"hidden test", "hidden tests", "otter ignore"}
_SOLUTION_TAGS = {"solution", "solutions"}

_BLOCK = re.compile(
    r"(?i)\s*(?:```otter\s*)?#\s*"
    r"(?:(begin|end) +(question|prompt|solution|tests)|assignment config)"
)
_OLD_CONFIG = re.compile(r"(?s)```\s*BEGIN (?:QUESTION|ASSIGNMENT).*?```")
_OLD_SOLUTION = re.compile(r"(?im)^(?:\*\*|<strong>)solution:?(?:\*\*|</strong>)")


def without_solutions(cells: Sequence[dict[str, Any]]) -> Iterator[str]:
    """The source of each of a notebook's cells, as students may see it. It may be empty."""
    is_old_otter = any(_OLD_CONFIG.search(cell["source"]) for cell in cells)
    block, opened_in = "", 0
    for number, cell in enumerate(cells, 1):
        kind, source = cell["cell_type"], cell["source"]
        if boundary := _boundary(kind, source):
            edge, name = ((part or "").lower() for part in boundary.groups())
            if name in ("solution", "tests"):
                if (edge, block) not in (("begin", ""), ("end", name)):
                    raise _unpaired(f"Cell {opened_in if block else number} of the notebook")
                block, opened_in = (name if edge == "begin" else ""), number
            yield ""
        elif block == "tests" or _is_secret(cell):
            yield ""
        else:
            left = without_marked(source, f"Cell {number} of the notebook", kind == "code")
            is_old = is_old_otter and kind == "markdown" and _OLD_SOLUTION.search(source)
            is_unmarked = GAP not in left if kind == "code" else block or _TEXT_GAP not in left
            if _is_whole_solution(cell) or (is_unmarked and (block or is_old or _is_graded(cell))):
                left = {"code": GAP, "markdown": _TEXT_GAP}.get(kind, "")
            yield _OLD_CONFIG.sub("", left)
    if block:
        raise _unpaired(f"Cell {opened_in} of the notebook")


def without_marked(source: str, place: str, is_code: bool = True) -> str:
    """A cell or a Python file, less its marked lines. A solution leaves a gap to fill.

    >>> without_marked("p = 1 / 6  # SOLUTION", "dice.py")
    'p = ...  # Write your code here.'
    """
    kept, inside = [], ""
    for line in source.split("\n"):
        alone = _MARK_ALONE.fullmatch(line.strip()[:200])
        marks = [alone] if alone else [*_MARK.finditer(line)]
        for mark in marks:
            what, begins = fold(mark["what"]).rstrip("s"), mark["edge"].upper() != "END"
            if begins and not inside:
                inside = what
                if what == "solution":
                    kept.append(_indent(line) + GAP if is_code else _TEXT_GAP)
            elif what == inside and not begins:
                inside = ""
            elif what == inside or not inside:
                raise _unpaired(place)
        if marks or inside or (is_code and _DROPPED_LINE.search(line)):
            continue
        if is_code and _SOLUTION_LINE.search(line):
            opening = _ASSIGNMENT.match(line)
            assert opening
            line = opening[0] + GAP
        kept.append(line)
    if inside:
        raise _unpaired(place)
    return "\n".join(kept)


def _boundary(kind: str, source: str) -> re.Match[str] | None:
    """Otter opens and closes a block of cells with a raw cell, or with a fence in Markdown."""
    is_raw = kind == "raw" or (kind == "markdown" and source.lstrip().startswith("```otter"))
    return _BLOCK.match(source) if is_raw else None


def _tags(cell: dict[str, Any]) -> set[str]:
    return {fold(tag) for tag in cell["metadata"].get("tags", ())}


def _is_held(cell: dict[str, Any]) -> bool:
    """A worked solution with an `after:` tag is meant for those who have earned it."""
    return any(tag.startswith("after:") for tag in cell["metadata"].get("tags", ()))


def _is_secret(cell: dict[str, Any]) -> bool:
    code = cell["source"] if cell["cell_type"] == "code" else ""
    return bool(
        _SECRET_TAGS & _tags(cell) or _SECRET_CELL.match(code) or _HIDDEN_BY_CONFIG.search(code)
    )


def _is_whole_solution(cell: dict[str, Any]) -> bool:
    is_headed = cell["cell_type"] == "code" and _SOLUTION_CELL.match(cell["source"])
    return bool(is_headed or (_SOLUTION_TAGS & _tags(cell) and not _is_held(cell)))


def _is_graded(cell: dict[str, Any]) -> bool:
    """Whether nbgrader knows it as a cell in which students answer."""
    grading = cell["metadata"].get("nbgrader")
    return isinstance(grading, dict) and bool(grading.get("solution"))


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _unpaired(place: str) -> BadFileError:
    return BadFileError(
        f"{place} marks a solution or a hidden test, but its BEGIN and END do not pair up, so "
        "students might see it. Add the missing mark."
    )
