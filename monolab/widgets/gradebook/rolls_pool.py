"""The class's real rolls, pooled from codes and tallies and set against the exact odds."""

import zlib
from collections import Counter
from typing import Any

import ipywidgets
import sympy

from monolab._checks import whole
from monolab._display import Markup, counted, html_note, html_table, listed, percent
from monolab.classwork.tables.spreadsheets import MAX_BYTES
from monolab.classwork.tables.tallies.reading import Reading
from monolab.classwork.work.codes import Problem, read_rolls
from monolab.classwork.work.progress import Memory, Progress
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadFileError
from monolab.odds.one_roll import roll_distribution
from monolab.rules import Rules
from monolab.widgets.base import classed, free, upload_button
from monolab.widgets.gradebook import tally_card
from monolab.widgets.gradebook.chat_pool import ChatPool

# The last three cannot be read, but a teacher who picks one is told what to do.
_ENDINGS = ".csv,.tsv,.txt,.xlsx,.xls,.ods,.numbers"


def pool_rolls(
    text: str = "", *, dice: tuple[int, int] = (6, 6), lesson: Progress | None = None
) -> "RollsPool":
    """A widget that pools the class's rolls and sets them against the exact odds.

    Paste the chat with the students' codes in it, or pass it as `text`, or upload tallies.
    The widget's `counts` is then the number of times that each total came up. Given a `lesson`,
    it keeps the chat and the tallies in that lesson's record.
    """
    return RollsPool(text, Rules(dice=dice), lesson)


class RollsPool(ChatPool):
    """The widget that `pool_rolls` makes."""

    def __init__(self, text: str, rules: Rules, lesson: Progress | None = None) -> None:
        super().__init__("The class codes for rolls", text, self._refresh, tally_card.CSS, lesson)
        self.counts: Counter[int] = Counter()
        """How often each total came up, over all the codes and files."""
        self._rules = rules
        self.files = ipywidgets.VBox()
        self._picture: Picture | None = None
        self.upload = upload_button(
            self, "Add tallies (CSV or xlsx)", _ENDINGS, self._add_file, MAX_BYTES, multiple=True
        )
        self.forget = self.button(
            "Remove all the files", lambda: self._remove(*self.files.children)
        )
        controls = classed("ml-row", [self.upload, self.forget])
        self.fill(self.chat, controls, self.files, self.report, self.results)
        self._checksums: dict[str, int] = {}
        self._memory: Memory | None = None
        if lesson:
            self._memory = lesson.work.memory("tallies", self._restore_files)
        self.guard(self._refresh)()

    def _restore_files(self, state: list[dict[str, Any]] | None) -> None:
        def restore() -> None:
            old, self.files.children = self.files.children, [self._card(*file) for file in readings]
            for file in old:
                free(file)
            self._refresh()

        readings = [(str(file["name"]), self._reading_from(file)) for file in state or ()]
        self._checksums = {file["name"]: file["checksum"] for file in state or ()}
        self.guard(restore, keep=True)()

    def _reading_from(self, file: dict[str, Any]) -> Reading:
        counts = Counter({int(total): whole("A count", n) for total, n in file["counts"].items()})
        return Reading(counts, {}, [*map(str, file["account"])])

    def _remember_files(self) -> None:
        """A file that is still in doubt has no counts to keep."""
        state = [
            {
                "name": file.name,
                "checksum": self._checksums[file.name],
                "counts": file.reading.counts,
                "account": file.reading.account,
            }
            for file in self.files.children
            if file.reading
        ]
        if self._memory:
            self._memory.save(state or None)

    def _card(self, name: str, content: bytes | Reading) -> tally_card.TallyCard:
        return tally_card.TallyCard(
            self, name, content, self._rules.dice, self._refresh, self._remove
        )

    def _add_file(self, name: str, content: bytes) -> None:
        """Two groups may well give their files one name, so the second is numbered."""
        cards, checksum = self.files.children, zlib.crc32(content)
        if any(self._checksums[f.name] == checksum and f.name.startswith(name) for f in cards):
            raise BadFileError(f"{name} has been added already, so it was not counted twice.")
        numbered = (f"{name} ({n})" for n in range(2, len(cards) + 2))
        unique = next(n for n in (name, *numbered) if all(file.name != n for file in cards))
        self._checksums[unique] = checksum
        self.files.children = [*cards, self._card(unique, content)]
        self._refresh()

    def _remove(self, *removed: tally_card.TallyCard) -> None:
        self.files.children = [file for file in self.files.children if file not in removed]
        for file in removed:
            free(file)
        self._refresh()
        self.focus_on(self.upload)

    def _refresh(self) -> None:
        found = read_rolls(self.chat.value)
        files = [file for file in self.files.children if file.counts]
        counts, students = sum((file.counts for file in files), Counter[int]()), 0
        for line, entry in zip(found.lines, found.entries, strict=True):
            if max(entry.counts) > sum(self._rules.dice):
                message = f"This code has a total of {max(entry.counts)}, so it is for other dice."
                found.problems.append(Problem(line, "other", message))
            else:
                counts, students = counts + entry.counts, students + 1
        sources = [counted(students, "student")] if students else []
        sources += [file.name for file in files]
        pooled = f"{counted(counts.total(), 'roll')} from {listed(sources)}."
        summary = pooled if sources else "No rolls yet."
        if waiting := len(self.files.children) - len(files):
            summary += f" {counted(waiting, 'file')} not counted yet."
        self.say(summary, found.problems)
        self.forget.layout.display = None if len(self.files.children) > 1 else "none"
        if counts != self.counts or self._picture is None:
            self.counts = Counter(dict(sorted(counts.items())))
            self._picture = rolls_picture(counts, self._rules)
            table = rolls_table(counts, self._rules) if counts else ""
            self.results.value = self._picture.html() + table
        self._remember_files()

    def picture(self) -> Picture | None:
        return self._picture


def _exact(rules: Rules) -> dict[int, sympy.Expr]:
    return {total: chance for total, chance in roll_distribution(rules=rules).items() if chance}


def rolls_picture(counts: Counter[int], rules: Rules) -> Picture:
    """The share of each total, with the exact odds of fair dice marked over it."""
    exact, rolls = _exact(rules), counts.total()
    return bar_chart(
        exact,
        {"The class": [counts[total] / (rolls or 1) for total in exact]},
        marks={"Exact odds for fair dice": exact.values()},
        title=f"The class's {counted(rolls, 'roll')}" if rolls else "Waiting for the class's rolls",
        x_label="Total",
        y_label="Share of rolls",
        percent=True,
    )


def rolls_table(counts: Counter[int], rules: Rules) -> Markup:
    """The same in figures, folded away under a heading."""
    rolls = counts.total()
    rows = [
        (
            t,
            f"{counts[t]:,}",
            f"{float(rolls * chance):,.1f}",
            percent(counts[t] / rolls, 1),
            chance,
        )
        for t, chance in _exact(rules).items()
    ]
    table = html_table(["Total", "Rolled", "Expected", "Share", "Exact chance"], rows, left=())
    note = html_note("Expected counts and shares are rounded.")
    return Markup(f"<details><summary>The figures</summary>{table}{note}</details>")
