"""Running a teacher's notebook as students will get it, to refuse one that would not open.

It runs in a process of its own, which writes what went wrong to a report, as a traceback.
"""

import ast
import faulthandler
import os
import re
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import ipywidgets
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from monolab.classwork.publishing.notebooks import Cell, notebook_json
from monolab.classwork.publishing.pictures import is_file, pictures_outside
from monolab.classwork.publishing.published import (
    page_cells,
    published_notebook,
    runnable,
    students_cells,
)
from monolab.classwork.publishing.running import file_of
from monolab.course.guided import guided_page, page_subject
from monolab.course.lesson import Lesson
from monolab.errors import BadFileError, MonolabError
from monolab.widgets.base import FAULTS
from monolab.widgets.lesson.controls import check_controls
from monolab.widgets.lesson.outputs import shown_by
from monolab.widgets.lesson.slow import SlowView

SECONDS = 60
"""How long one cell, or one step of the page, may take."""
SLOW_SECONDS = 10
"""How much of each `@slow` job is tried. Students can stop one, so it may be longer."""

_CELL = re.compile(r'File "(<cell \d+>)", line \d+,? in <module>')
_FUNCTION = re.compile(r'File "(<cell \d+>)"')
"""Slow work runs after its cell is over, and so is known by the cell that defines it."""
_PROBLEM = "\nProblem: "


def rehearse_copy(path: Path, files: Mapping[str, bytes], *, page: bool) -> None:
    """Run the notebook, and with `page` its page too, in a folder that holds only these files."""
    with tempfile.TemporaryDirectory(prefix="monolab-", ignore_cleanup_errors=True) as folder:
        for name, content in {
            **files,
            path.name: notebook_json(published_notebook(path)).encode(),
        }.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        _rehearse(Path(folder, path.name), ["notebook", "page"] if page else ["notebook"])


def rehearse_page(path: Path) -> None:
    """Go through every step of the notebook's page, in the notebook's own folder."""
    _rehearse(path, ["page"])


def _rehearse(path: Path, forms: Sequence[str]) -> None:
    cells = page_cells(path)
    cells += runnable(cells, _needs_a_kernel)
    places = [
        str(Path(__file__).parents[2]),
        *os.environ.get("PYTHONPATH", "").split(os.pathsep),
    ]
    settings = {"PYTHONPATH": os.pathsep.join(filter(None, places)), "MPLBACKEND": "agg"}
    with tempfile.TemporaryDirectory(prefix="monolab-") as folder:
        report = Path(folder, "report")
        report.touch()
        ended = subprocess.run(
            [sys.executable, "-P", "-m", __name__, path.name, str(report), str(SECONDS), *forms],
            cwd=path.parent,
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        if ended.returncode:
            problem = _problem(report.read_text("utf-8"), cells)
            raise BadFileError(f"{path.name} would not open for students. {problem}")


def _problem(report: str, cells: Sequence[Cell]) -> str:
    """The report in words, with the cell that its traceback names."""
    trace, _, said = report.partition(_PROBLEM)
    files = _CELL.findall(trace) or _FUNCTION.findall(trace)
    cell = next((c for c in cells if c.kind == "code" and file_of(c.source) in files[:1]), None)
    if said:
        return f"{cell.place} fails with {said}" if cell else said
    fault = f"was still running after {SECONDS} seconds" if "Timeout" in trace else "stops Python"
    return f"{cell.place if cell else 'It'} {fault}."


class _Shell(InteractiveShell):
    """It has no window, and installs nothing."""

    def enable_gui(self, gui: object = None) -> None:
        pass

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> object:
        if magic_name in ("pip", "conda", "mamba", "uv"):
            return None
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def system(self, cmd: str) -> None:
        if " install " not in cmd:
            self.system_piped(cmd)


def _try_notebook(path: Path, tick: Callable[[], None]) -> None:
    cells = [cell for cell in students_cells(page_cells(path)) if "page-only" not in cell.tags]
    cells, names = runnable(cells, _needs_a_kernel), _Shell.instance().user_ns
    for cell in cells:
        tick()
        if cell.kind == "code":
            _wait_for(shown_by(cell.source, cell.tree.body, names))
    lesson = next((value for value in names.values() if isinstance(value, Lesson)), None)
    _check_cells(cells, lesson)


def _needs_a_kernel(statement: ast.stmt) -> bool:
    """Whether it awaits something, or imports what only a browser's Python has."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        module = getattr(statement, "module", None) or statement.names[0].name
        return module.partition(".")[0] in ("js", "micropip", "piplite", "pyodide")
    awaits = any(isinstance(node, ast.Await) for node in ast.walk(statement))
    return awaits and not isinstance(statement, ast.AsyncFunctionDef | ast.ClassDef)


def _try_page(path: Path, tick: Callable[[], None]) -> None:
    cells = [cell for cell in students_cells(page_cells(path)) if "notebook-only" not in cell.tags]
    tick()
    lesson = page_subject(path)
    _check_cells(cells, lesson if isinstance(lesson, Lesson) else None)
    for cell in cells:
        with _blaming(cell):
            check_controls(cell.source if cell.kind == "code" else "", cell.tree.body)
    tick()
    if not isinstance(lesson, Lesson):
        guided_page(path)
        return
    for prediction in lesson.predictions:
        lesson.work.append("prediction", prediction.key, "?")
    for exercise in lesson.exercises:
        lesson.work.append("solution", exercise.key)
    page = lesson.page(path)
    for step in range(len(page.steps)):
        if step:
            tick()
            page.go(step)
        if page.error:
            raise page.error
        _wait_for([page.body])


def _wait_for(widgets: Sequence[ipywidgets.Widget]) -> None:
    """Run the slow work in these widgets to its end, or for as long as a build can wait."""
    for widget in widgets:
        if isinstance(widget, SlowView):
            widget.try_out(SLOW_SECONDS)
        _wait_for(getattr(widget, "children", ()))


def _check_cells(cells: Sequence[Cell], lesson: Lesson | None) -> None:
    """Each picture is there, and each cell waits only for what a student can earn."""
    for cell in cells:
        with _blaming(cell):
            for name in pictures_outside(cell.source if cell.kind == "markdown" else ""):
                if not is_file(Path(name)):
                    raise BadFileError(
                        f"Its picture {name} is missing. Put it beside the notebook."
                    )
            if cell.after and not lesson:
                raise BadFileError("It waits for an answer, but no lesson is made. Remove after:.")
            if lesson:
                lesson.waiting_for(*cell.after)
    _check_order(cells)


def _check_order(cells: Sequence[Cell]) -> None:
    waiting = [cell for cell in cells if _asks(cell)]
    while waiting:
        unasked = {key for cell in waiting for key in _asks(cell)}
        stuck = [cell for cell in waiting if unasked & {*cell.after}]
        if stuck == waiting:
            key = min(unasked & {*stuck[0].after})
            raise BadFileError(
                f"{stuck[0].place} would never show. It waits for {key!r}, which cannot be "
                "answered until it does. Move its after: tag, or that of a cell that it uses."
            )
        waiting = stuck


def _asks(cell: Cell) -> list[str]:
    """The keys of the questions that cannot be answered without this cell."""
    if any(cell.calls("Lesson", "open_lesson")):
        return [*cell.after]
    return cell.keys("predict", "exercise")


@contextmanager
def _blaming(cell: Cell) -> Iterator[None]:
    try:
        yield
    except MonolabError as error:
        raise BadFileError(f"{cell.place}: {error}") from None


def _account(error: BaseException) -> str:
    """The report of an error: its traceback, and what to tell the teacher."""
    trace = "".join(traceback.format_tb(error.__traceback__))
    if isinstance(error, SyntaxError):  # Its cell never began to run.
        trace += f'File "{error.filename}", line 1, in <module>'
    return trace + _PROBLEM + _said(error, in_a_cell=bool(_FUNCTION.search(trace)))


def _said(error: BaseException, in_a_cell: bool) -> str:
    if isinstance(error, MonolabError):
        return f"this error: {error}" if in_a_cell else str(error)
    advice = "Mend it, or if it is meant to fail, tag it raises-exception."
    if isinstance(error, NameError):
        advice = "Define it further up, in a cell that students get."
    elif isinstance(error, FileNotFoundError):
        advice = "Keep the file beside the notebook. For a site, name it after --add too."
    words = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {words.rstrip('.')}. {advice}"


def _main(name: str, report_path: str, seconds: str, *forms: str) -> None:
    with open(report_path, "w", encoding="utf-8") as report:

        def tick() -> None:
            faulthandler.dump_traceback_later(float(seconds), exit=True, file=report)

        faulthandler.enable(report)
        _Shell.instance(config=Config(HistoryManager={"enabled": False}))
        path = Path(name).absolute()
        sys.path.append(str(path.parent))
        try:
            for form in forms:
                os.chdir(path.parent)
                (_try_page if form == "page" else _try_notebook)(path, tick)
            if FAULTS:
                raise FAULTS[0]
        except BaseException as error:
            report.write(_account(error))
            report.flush()
            os._exit(1)
    os._exit(0)  # A thread that the notebook started must not keep it waiting.


if __name__ == "__main__":
    _main(*sys.argv[1:])
