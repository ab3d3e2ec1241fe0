"""The class's real rolls, pooled from codes and tallies and set against the exact odds."""

from collections import Counter

import sympy

from monolab._display import Markup, counted, html_note, html_table, listed, percent
from monolab.course.classdata.chat_pool import ChatPool
from monolab.course.classdata.codes import Problem, read_rolls
from monolab.course.classdata.spreadsheets import MAX_BYTES
from monolab.course.classdata.tally import tally_from
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives.picture import Picture
from monolab.odds.one_roll import roll_distribution
from monolab.rules import Rules
from monolab.widgets.base import classed, upload_button


def pool_rolls(text: str = "", *, dice: tuple[int, int] = (6, 6)) -> "RollsPool":
    """A widget that pools the class's rolls and sets them against the exact odds.

    Paste the chat with the students' codes in it, or pass it as `text`, or upload tallies.
    The widget's `counts` is then the number of times that each total came up.
    """
    return RollsPool(text, Rules(dice=dice))


class RollsPool(ChatPool):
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
        self.say(pooled if sources else "No rolls yet.", found.problems)
        self.forget.layout.display = None if self._files else "none"
        if counts != self.counts or self._picture is None:
            self.counts = Counter(dict(sorted(counts.items())))
            self._picture = rolls_picture(counts, self._rules)
            table = rolls_table(counts, self._rules) if counts else ""
            self.results.value = self._picture.html() + table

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
