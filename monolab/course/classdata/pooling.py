"""The teacher's widgets: paste the class's codes and see them pooled. No server is involved."""

from collections import Counter
from collections.abc import Callable, Sequence

import ipywidgets

from monolab._display import counted, escape, listed
from monolab.course.classdata import class_results
from monolab.course.classdata.codes import Answers, Problem, read_answers, read_rolls
from monolab.course.classdata.spreadsheets import MAX_BYTES
from monolab.course.classdata.tally import tally_from
from monolab.course.lesson import Lesson
from monolab.course.lessons import open_lesson
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadValueError
from monolab.rules import Rules
from monolab.widgets.base import Panel, classed, upload_button

_MOST_PROBLEMS = 30
_CSS = """
.ml-pool { max-width: 780px; }
.ml-pool textarea { font-family: var(--jp-code-font-family, monospace); }
.ml-pool .widget-textarea { flex-direction: column; }
.ml-pool .widget-textarea label { width: auto; text-align: left; font-weight: bold; }
.ml-pool .widget-textarea textarea { width: 100%; flex: none; }
.ml-pool ul { margin: 0.2em 0; padding-left: 1.3em; }
"""


def pool_rolls(text: str = "", *, dice: tuple[int, int] = (6, 6)) -> "RollsPool":
    """A widget that pools the class's rolls and sets them against the exact odds.

    Paste the chat with the students' codes in it, or pass it as `text`, or upload tallies.
    The widget's `counts` is then the number of times that each total came up.
    """
    return RollsPool(text, Rules(dice=dice))


def pool_answers(lesson: int | Lesson | None = None, text: str = "") -> "AnswersPool":
    """A widget that shows the class's predictions, and which exercise it found hardest.

    Paste the chat with the students' codes in it, or pass it as `text`. Left out, the lesson is
    the one that most of the codes are for.
    """
    if lesson is None or isinstance(lesson, Lesson):
        return AnswersPool(lesson, text)
    return AnswersPool(open_lesson(lesson), text)


class _Pool(Panel):
    """A box for the chat, a report on the codes in it, and the pooled results."""

    def __init__(self, label: str, text: str, refresh: Callable[[], None]) -> None:
        if not isinstance(text, str):
            raise BadValueError("Give the pasted chat as text, in quotes.")
        super().__init__(_CSS + class_results.CSS)
        self.add_class("ml-pool")
        self.chat = ipywidgets.Textarea(
            text,
            description=label,
            placeholder="Paste the whole chat here. Names and other words are ignored.",
            rows=4,
            layout={"width": "auto"},
        )
        self.report, self.results = ipywidgets.HTML(), ipywidgets.HTML()
        self.chat.observe(self.guard(lambda _: refresh()), "value")

    def _say(self, summary: str, problems: Sequence[Problem]) -> None:
        """Report what was counted, and each code that was not, with the start of its line."""
        lines = self.chat.value.splitlines()
        html = f'<p role="status"><b>{escape(summary)}</b></p>'
        if problems:
            items = []
            for problem in sorted(problems, key=lambda p: p.kind != "typo")[:_MOST_PROBLEMS]:
                line = lines[problem.line - 1].strip()
                start = escape(line if len(line) <= 36 else line[:35] + "…")
                items.append(
                    f'<li>Line {problem.line} <span class="ml-muted">({start})</span>: '
                    f"{escape(problem.message)}</li>"
                )
            if len(problems) > _MOST_PROBLEMS:
                items.append(f"<li>And {len(problems) - _MOST_PROBLEMS:,} more.</li>")
            html += (
                f'<details open class="ml-message"><summary>{counted(len(problems), "code")} not '
                f"counted</summary><ul>{''.join(items)}</ul></details>"
            )
        self.report.value = html


class RollsPool(_Pool):
    """The widget that `pool_rolls` makes."""

    def __init__(self, text: str, rules: Rules) -> None:
        super().__init__("The class codes for rolls", text, self._refresh)
        self.counts: Counter[int] = Counter()
        """How often each total came up, over all the codes and files."""
        self._rules = rules
        self._files: dict[str, Counter[int]] = {}
        self._picture: Picture | None = None
        self.upload = upload_button(
            self, "Add a tally (CSV or xlsx)", ".csv,.tsv,.txt,.xlsx", self._add_file, MAX_BYTES
        )
        self.forget = self.button("Remove the files", self._forget_files)
        controls = classed("ml-row", [self.upload, self.forget])
        self.fill(self.chat, controls, self.report, self.results)
        self.guard(self._refresh)()

    def _add_file(self, name: str, content: bytes) -> None:
        self._files[name] = tally_from(content, name, dice=self._rules.dice)
        self._refresh()

    def _forget_files(self) -> None:
        self._files.clear()
        self._refresh()

    def _refresh(self) -> None:
        found = read_rolls(self.chat.value)
        counts, students = sum(self._files.values(), Counter[int]()), 0
        for line, entry in zip(found.lines, found.entries, strict=True):
            if max(entry.counts) > sum(self._rules.dice):
                message = f"This code has a total of {max(entry.counts)}, so it is for other dice."
                found.problems.append(Problem(line, "other", message))
            else:
                counts, students = counts + entry.counts, students + 1
        sources = [counted(students, "student")] * bool(students)
        sources += [f"{name} ({counted(n.total(), 'roll')})" for name, n in self._files.items()]
        pooled = f"{counted(counts.total(), 'roll')} from {listed(sources)}."
        self._say(pooled if sources else "No rolls yet.", found.problems)
        self.forget.layout.display = None if self._files else "none"
        if counts != self.counts or self._picture is None:
            self.counts = Counter(dict(sorted(counts.items())))
            self._picture = class_results.rolls_picture(counts, self._rules)
            table = class_results.rolls_table(counts, self._rules) if counts else ""
            self.results.value = self._picture.html() + table

    def picture(self) -> Picture | None:
        return self._picture


class AnswersPool(_Pool):
    """The widget that `pool_answers` makes."""

    def __init__(self, lesson: Lesson | None, text: str) -> None:
        super().__init__("The class codes for answers", text, self._refresh)
        self._wanted = self._lesson = lesson
        self._class: list[Answers] = []
        self.reveal = ipywidgets.Checkbox(description="Show the right answers", indent=False)
        self.reveal.observe(self.guard(lambda _: self._refresh()), "value")
        self.fill(self.chat, self.reveal, self.report, self.results)
        self.guard(self._refresh)()

    def _refresh(self) -> None:
        found = read_answers(self.chat.value)
        lesson = self._wanted
        for number, _ in Counter(work.lesson for work in found.entries).most_common():
            try:
                lesson = lesson or open_lesson(number)
            except BadValueError:
                continue  # Reported below, as a code for another lesson.
        self._lesson, self._class = lesson, []
        for line, work in zip(found.lines, found.entries, strict=True):
            if lesson and work.lesson == lesson.number:
                self._class.append(work)
            else:
                message = f"This code is for lesson {work.lesson}."
                found.problems.append(Problem(line, "other", message))
        if lesson and self._class:
            students = counted(len(self._class), "student")
            self._say(f"{students} on lesson {lesson.number}: {lesson.title}", found.problems)
            self.results.value = class_results.answers_html(lesson, self._class, self.reveal.value)
        else:
            self._say("No answers yet.", found.problems)
            self.results.value = ""

    def picture(self) -> Picture | None:
        if self._lesson and self._class:
            return class_results.answers_picture(self._lesson, self._class)
        return None

    def __repr__(self) -> str:
        return "When the lesson is running, this is a box for the class codes, and a chart of them."
