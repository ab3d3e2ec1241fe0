"""The class's real rolls, pooled from codes and tallies and set against the exact odds."""

import base64
import zlib
from collections import Counter
from typing import Any

import ipywidgets
import sympy

from monolab._checks import whole
from monolab._display import Markup, counted, html_note, html_table, listed, percent
from monolab.classwork.grades.class_log import ClassLog
from monolab.classwork.tables.tallies.reading import Reading
from monolab.classwork.work.answers import ROLLS, SIMULATED_ROLLS, rolls_of
from monolab.classwork.work.progress import Progress
from monolab.dice import faces
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadFileError
from monolab.odds.one_roll import roll_distribution
from monolab.rules import Rules
from monolab.widgets.base import free
from monolab.widgets.gradebook.inbox import Inbox, report_html
from monolab.widgets.gradebook.tally_card import CSS, TallyCard
from monolab.widgets.lesson.cards import Callout

# The last three cannot be read, but a teacher who picks one is told what to do.
_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".numbers")
_RULES = Rules()


class RollsPool(Callout):
    """Pools the rolls in the class's work on a lesson, and in tallies. `counts` is the result."""

    def __init__(self, lesson: Progress, text: str = "") -> None:
        super().__init__(css=CSS)
        self.add_class("ml-pool")
        self.counts: Counter[int] = Counter()
        """How often each total came up."""
        self._number = lesson.number
        self._students: list[Counter[int]] = []
        self._left_out: list[str] = []
        self._simulating = 0
        self._checksums: dict[str, int] = {}
        self._picture: Picture | None = None
        self.files = ipywidgets.VBox()
        self.report, self.results = ipywidgets.HTML(), ipywidgets.HTML()
        tallies = dict.fromkeys(_ENDINGS, self._add_tally)
        self.inbox = Inbox(lesson.work, self, text, "Add files or tallies", tallies)
        self.inbox.clear.on_click(self.guard(lambda _: self._remove(*self.files.children)))
        self.fill(self.inbox, self.message, self.files, self.report, self.results)
        self._memory = lesson.work.memory("tallies", self._restore)
        self.inbox.watch(self._count)

    def _count(self, log: ClassLog) -> None:
        works = [*log.works([self._number])]
        self._simulating = sum(bool(work.at(SIMULATED_ROLLS, ROLLS)) for work in works)
        rolled = (Counter(rolls_of(work)) for work in works)
        self._students, self._left_out = [*filter(None, rolled)], log.left_out([self._number])
        self._draw()

    def _restore(self, state: list[dict[str, Any]] | None) -> None:
        def restore() -> None:
            old, self.files.children = self.files.children, [self._card(*file) for file in saved]
            for file in old:
                free(file)
            self._draw()

        saved = [(str(file["name"]), _content_of(file)) for file in state or ()]
        self._checksums = {file["name"]: file["checksum"] for file in state or ()}
        self.guard(restore, keep=True)()

    def _card(self, name: str, content: bytes | Reading) -> TallyCard:
        red, blue = (len(faces(die)) for die in _RULES.dice)
        return TallyCard(self, name, content, (red, blue), self._tallies_changed, self._remove)

    def _add_tally(self, name: str, content: bytes) -> None:
        """Two groups may well give their files one name, so the second is numbered."""
        cards, checksum = self.files.children, zlib.crc32(content)
        if any(self._checksums[f.name] == checksum and f.name.startswith(name) for f in cards):
            raise BadFileError(f"{name} has been added already, so it was not counted twice.")
        numbered = (f"{name} ({n})" for n in range(2, len(cards) + 2))
        unique = next(n for n in (name, *numbered) if all(file.name != n for file in cards))
        self._checksums[unique] = checksum
        self.files.children = [*cards, self._card(unique, content)]
        self._tallies_changed()

    def _remove(self, *removed: TallyCard) -> None:
        self.files.children = [file for file in self.files.children if file not in removed]
        for file in removed:
            free(file)
        self._tallies_changed()
        self.focus_on(self.inbox.upload)

    def _tallies_changed(self) -> None:
        self._draw()
        cards = self.files.children
        state = [
            {"name": c.name, "checksum": self._checksums[c.name]} | _state_of(c) for c in cards
        ]
        self._memory.save(state or None)

    def _draw(self) -> None:
        files = [file for file in self.files.children if file.counts]
        counts = sum([*self._students, *(file.counts for file in files)], Counter[int]())
        sources = [counted(len(self._students), "student")] if self._students else []
        sources += [file.name for file in files]
        pooled = f"{counted(counts.total(), 'roll')} from {listed(sources)}."
        summary = pooled if sources else "No rolls yet."
        if self._simulating:
            summary += f" {counted(self._simulating, 'student')} used simulated rolls."
        if waiting := len(self.files.children) - len(files):
            summary += f" {counted(waiting, 'file')} not counted yet."
        self.report.value = report_html(summary, self._left_out)
        if counts != self.counts or self._picture is None:
            self.counts = Counter(dict(sorted(counts.items())))
            self._picture = rolls_picture(counts, _RULES)
            table = rolls_table(counts, _RULES) if counts else ""
            self.results.value = self._picture.html(in_widget=True) + table

    def picture(self) -> Picture | None:
        return self._picture


def _state_of(card: TallyCard) -> dict[str, Any]:
    """A tally's counts or, while there is a question about it, the file itself."""
    if card.reading:
        return {"counts": card.reading.counts, "account": card.reading.account}
    assert isinstance(card.content, bytes)
    return {"content": base64.b64encode(card.content).decode()}


def _content_of(state: dict[str, Any]) -> bytes | Reading:
    if "content" in state:
        return base64.b64decode(state["content"])
    counts = Counter({int(total): whole("A count", n) for total, n in state["counts"].items()})
    return Reading(counts, {}, [*map(str, state["account"])])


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
    return Markup(f"<details><summary>Rolled and expected counts</summary>{table}{note}</details>")
