"""A notebook cut into the steps of a guided page: some text, and the one activity after it."""

import ast
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from monolab.classwork.marking.questions import Code, Prediction
from monolab.classwork.markup import CODE
from monolab.classwork.publishing.notebooks import Cell, split_heading
from monolab.classwork.work.progress import Progress
from monolab.errors import BadFileError

_SHORT = 320
"""Text of fewer characters than this leads into the next heading, and is no step of its own."""
_HALF_A_COLUMN = 400
"""Text of more characters than this leaves no room for an exercise under it, on a laptop."""
_HEADING = re.compile(rf"{CODE}|;base64,[\w+/=]+|(?m:^)(?P<heading>#{{1,3}} )")
_NOTEBOOK_LINK = re.compile(r"\[([^\]]*)\]\([^):]*\.ipynb\)")
_NEXT_LESSON = re.compile(rf"Next: {_NOTEBOOK_LINK.pattern}\.?")


@dataclass
class Step:
    """One screen. `notes` is text that follows the activity, and `code` may show nothing."""

    section: str = ""
    text: list[Cell] = field(default_factory=list)
    code: list[Cell] = field(default_factory=list)
    notes: list[Cell] = field(default_factory=list)
    is_deeper: bool = False
    """Whether it is optional depth, off the main path."""

    @property
    def title(self) -> str:
        """Its own heading, or else its section's."""
        heading = split_heading(self.text[0].source)[0] if self.text else ""
        return heading.partition("\n")[0].lstrip("# ") or self.section

    @property
    def name(self) -> str:
        """What it is known by when other steps come and go: its question, code or text."""
        asked = self.keys("predict", "exercise")
        sources = [cell.source for cell in (*filter(shows, self.code), *self.text)]
        return asked[0] if asked else f"{zlib.crc32(''.join(sources[:1]).encode()):x}"

    @property
    def has_activity(self) -> bool:
        return any(map(shows, self.code))

    @property
    def has_two_columns(self) -> bool:
        """Whether a wide screen sets the text beside the activity. A line or two stands above."""
        length = sum(len(cell.source) for cell in (*self.text, *self.notes))
        is_question = bool(self.keys("predict", "exercise", "reveal"))
        is_long = length > (_SHORT / 2 if is_question else 0)
        return self.has_activity and (is_long or self.asks_under_text)

    @property
    def asks_under_text(self) -> bool:
        """Whether an exercise goes under the text, since its last would be out of sight."""
        shown = [cell for cell in self.code if shows(cell)]
        has_room = sum(len(cell.source) for cell in self.text) <= _HALF_A_COLUMN
        return len(shown) > 1 and bool(shown[-1].keys("exercise")) and has_room

    def keys(self, *methods: str) -> list[str]:
        """The keys that the step's code hands to these methods of the lesson."""
        return [key for cell in self.code for key in cell.keys(*methods)]


def page_statements(cell: Cell) -> list[ast.stmt]:
    """A cell's code, less the calls whose job the page does itself."""
    own = (f"{cell.lesson}.start", f"{cell.lesson}.page")
    jobs = [call for call in cell.calls("start", "page") if ast.unparse(call.func) in own]
    jobs += cell.calls("guided_page")
    return [s for s in cell.tree.body if not (isinstance(s, ast.Expr) and s.value in jobs)]


def shows(cell: Cell) -> bool:
    """Whether a cell's code shows anything on the page."""
    last = page_statements(cell)[-1:]
    return any(isinstance(s, ast.Expr) for s in last) or any(cell.calls("print", "display", "show"))


def needs_names(cell: Cell) -> bool:
    """Whether a cell may use what earlier cells define. One that only sets a question does not."""
    asking = [*cell.calls("predict", "exercise", "reveal", "finish")]
    only_asks = all(isinstance(s, ast.Expr) and s.value in asking for s in page_statements(cell))
    return not (only_asks and cell.uses <= {"lesson"})


def questions_alone(lesson: Progress) -> list[Cell]:
    """The cells of a notebook that asks the lesson's questions, and says nothing else."""
    calls = [
        f"predict({q.key!r})" if isinstance(q, Prediction) else f"exercise({q.key!r})"
        for q in lesson.questions
    ]
    calls += [f"reveal({prediction.key!r})" for prediction in lesson.predictions]
    return [Cell("code", f"lesson.{call}") for call in calls]


def steps_of(cells: list[Cell], lesson: Progress) -> list[Step]:
    """The steps, from a first that asks no question to a last that shows the record."""
    coded = {exercise.key for exercise in lesson.exercises if isinstance(exercise, Code)}
    steps = _cut(_for_page(_with_every_question(cells, lesson), coded))
    if not any(any(cell.calls("finish")) for step in steps for cell in step.code):
        steps.append(Step("Your work", code=[Cell("code", "lesson.finish()")]))
    _check_depth(steps, lesson)
    return steps


def opening_text(cells: list[Cell]) -> list[Cell]:
    """The text of the first step that waits for no answer. It is known without the lesson."""
    first = _cut(_for_page(cells, set()))[0]
    return [cell for cell in first.text if not cell.after]


def _cut(cells: Iterator[Cell]) -> list[Step]:
    cutter = _Cutter()
    for cell in cells:
        cutter.set_depth(cell.is_deeper)
        if cell.kind == "code":
            cutter.add_code(cell)
        else:
            for part, text in enumerate(_split_at_headings(cell.source)):
                cutter.add_text(replace(cell, source=text, tags=() if part else cell.tags))
    return cutter.finish()


def _check_depth(steps: list[Step], lesson: Progress) -> None:
    """A student who keeps to the main path must lose no mark, and find nothing locked."""
    asked = {key for step in steps if step.is_deeper for key in step.keys("predict", "exercise")}
    for exercise in lesson.exercises:
        if exercise.key in asked and not exercise.optional:
            raise BadFileError(
                f"The exercise {exercise.key!r} is in a cell tagged deeper, which students may "
                "skip. Give it optional=True."
            )
    for step in steps:
        for cell in (*step.text, *step.code, *step.notes):
            if not step.is_deeper and (keys := sorted(asked & {*cell.after})):
                raise BadFileError(
                    f"{cell.place} waits for {keys[0]!r}, which students may skip. Tag it deeper "
                    "too, or take away its after: tag."
                )


def place_in(steps: list[Step], lesson: Progress, number: int, name: str) -> int:
    """Where to carry on, for a student who was at the step of this number and name.

    If that step has gone, it is between their last answer and the next question.
    """
    if named := [n for n, step in enumerate(steps) if step.name == name]:
        return min(named, key=lambda n: abs(n - number))
    worked_on = {entry.key for entry in lesson.work if entry.kind != "state"}
    path = {n: s.keys("predict", "exercise") for n, s in enumerate(steps) if not s.is_deeper}
    first = max((n for n, keys in path.items() if worked_on & {*keys}), default=0)
    last = min((n for n, keys in path.items() if keys and n > first), default=len(steps) - 1)
    return min((n for n in path if first <= n <= last), key=lambda n: abs(n - number))


def teacher_cells(cells: list[Cell]) -> list[Cell]:
    """The cells that are the teacher's alone. Among them is always the box for class codes."""
    tagged = (c for c in cells if "teacher-only" in c.tags and "notebook-only" not in c.tags)
    found = [c if c.kind == "code" else replace(c, source=c.page_text) for c in tagged]
    if not any(any(cell.calls("pool_answers")) for cell in found):
        found.append(Cell("code", "lesson.pool_answers()"))
    return found


def _with_every_question(cells: list[Cell], lesson: Progress) -> list[Cell]:
    """`lesson.page()` stands for each question that no cell asks. If none asks, it is implied."""
    shown = [cell for cell in cells if not {"teacher-only", "notebook-only"} & {*cell.tags}]
    asked = {key for cell in shown for key in cell.keys("predict", "exercise")}
    rest = [
        c for c in questions_alone(lesson) if not asked & {*c.keys("predict", "exercise", "reveal")}
    ]
    for place, cell in enumerate(cells, 1):
        if any(not call.args and not call.keywords for call in cell.calls("page")):
            return [*cells[:place], *rest, *cells[place:]]
    asks = any(call for cell in shown for call in cell.calls("predict", "exercise"))
    return cells if asks else [*cells, *rest]


def _split_at_headings(text: str) -> list[str]:
    starts = [found.start() for found in _HEADING.finditer(text) if found["heading"]]
    return [text[start:end] for start, end in pairwise(sorted({0, *starts, len(text)}))]


def _for_page(cells: list[Cell], coded: set[str]) -> Iterator[Cell]:
    """`coded` has the keys of the exercises that are answered in Python, which a page omits."""
    for cell in cells:
        is_coding = cell.keys("check") or (cell.only_shows and coded & {*cell.keys("exercise")})
        if is_coding or {"teacher-only", "notebook-only"} & {*cell.tags}:
            continue
        cell = replace(cell, after=tuple(key for key in cell.after if key not in coded))
        if cell.kind == "code":
            yield cell
        elif cell.kind == "markdown" and (text := _NEXT_LESSON.sub("", cell.page_text).strip()):
            yield replace(cell, source=_NOTEBOOK_LINK.sub(r"\1", text))


class _Cutter:
    """Takes the cells in order. Text waits, for it may lead into an activity or follow one."""

    def __init__(self) -> None:
        self._steps, self._section = [Step()], ""
        self._text: list[Cell] = []
        self._has_title = False
        self._is_new = False  # Whether the waiting text began with a heading or a break.
        self._is_deeper, self._main_section = False, ""

    def set_depth(self, is_deeper: bool) -> None:
        """No step mixes optional depth with the main path, whose section then carries on."""
        if is_deeper == self._is_deeper:
            return
        self._place_text()
        self._is_deeper, self._is_new = is_deeper, True
        if is_deeper:
            self._main_section = self._section
        else:
            self._section = self._main_section

    def add_text(self, cell: Cell) -> None:
        heading, _, rest = cell.source.partition("\n")
        level = len(heading) - len(heading.lstrip("#")) if split_heading(heading)[0] else 0
        if level == 1 and self._has_title:  # The first is the title, which the page shows itself.
            level = 2
        self._has_title = self._has_title or level in (1, 2)
        is_break = "new-step" in cell.tags or (level in (2, 3) and "same-step" not in cell.tags)
        is_lead_in = self._is_new and level == 3 and self._length() < _SHORT
        if is_break and ("new-step" in cell.tags or not is_lead_in):
            self._place_text()
            self._is_new = True
        if level == 2:
            self._section = heading.lstrip("# ")
        cell = replace(cell, source=rest.lstrip("\n")) if level in (1, 2) else cell
        if not cell.source.strip():
            return
        may_join = not self._text and self._steps[-1].is_deeper == self._is_deeper
        if "same-step" in cell.tags and may_join and self._steps[-1].has_activity:
            self._steps[-1].notes.append(cell)
        else:
            self._text.append(cell)

    def add_code(self, cell: Cell) -> None:
        last = self._steps[-1]
        if "same-step" in cell.tags and not self._is_new and last.has_activity:
            self._place_text()
        elif shows(cell):
            asks = any(cell.calls("predict", "exercise", "reveal", "finish"))
            is_opening = len(self._steps) == 1 and not (self._is_new or last.has_activity)
            if is_opening:
                self._place_text()
            is_beside = not self._text and last.is_deeper == self._is_deeper
            reveals_on = last.keys("reveal") and cell.keys("reveal") and is_beside
            if "new-step" in cell.tags or not (reveals_on or (is_opening and not asks)):
                self._start_step()
        self._steps[-1].code.append(cell)

    def finish(self) -> list[Step]:
        self._place_text()
        return self._steps

    def _length(self) -> int:
        return sum(len(cell.source) for cell in self._text)

    def _start_step(self) -> None:
        self._steps.append(Step(self._section, self._text, is_deeper=self._is_deeper))
        self._text, self._is_new = [], False

    def _place_text(self) -> None:
        """The waiting text has no activity of its own."""
        last = self._steps[-1]
        if self._text and (self._is_new or (last.has_activity and self._length() >= _SHORT)):
            self._start_step()
        else:
            (last.notes if last.has_activity else last.text).extend(self._text)
            self._text = []
