"""One uploaded tally on screen: how it was read, and controls to correct that."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

import ipywidgets

from monolab._display import counted, escape
from monolab.classwork.tables.tallies.ambiguity import AmbiguousFileError, Answer
from monolab.classwork.tables.tallies.finding import Column
from monolab.classwork.tables.tallies.layouts import Role
from monolab.classwork.tables.tallies.reading import Reading, find_tally, interpret
from monolab.errors import MonolabError
from monolab.widgets.base import Panel, classed, free

CSS = """
.ml-tally { border: 1px solid var(--jp-border-color1, #bbb); border-radius: 6px;
  padding: 4px 8px 8px; margin: 4px 0; }
.ml-tally .ml-answer { width: auto; height: auto; min-height: 28px; line-height: 1.4;
  padding: 4px 10px; white-space: normal; text-align: left; }
.ml-tally .ml-role { flex-direction: column; width: 150px; margin-right: 8px; }
.ml-tally .ml-role .widget-dropdown { width: auto; }
"""
_ROLES: dict[str, Role | Literal[""]] = {
    "Choose…": "",
    "Totals rolled": "total",
    "How often": "count",
    "Tally marks": "marks",
    "One die": "die",
    "Leave out": "ignore",
}
_MOST_COLUMNS = 40


class TallyCard(ipywidgets.VBox):
    """A file's `reading`, or the question that must be answered before it is counted.

    If `content` is a reading that was saved, and not a file's bytes, it cannot be corrected.
    """

    def __init__(
        self,
        panel: Panel,
        name: str,
        content: bytes | Reading,
        dice: tuple[int, int],
        changed: Callable[[], None],
        remove: Callable[["TallyCard"], None],
    ) -> None:
        super().__init__(_dom_classes=["ml-tally"])
        self.name, self.content = name, content
        self.reading: Reading | None = None
        self._panel, self._dice, self._changed = panel, dice, changed
        self._arguments: dict[str, Any] = {}
        self._shown_columns: list[Column] = []
        self._lists: dict[str, ipywidgets.Dropdown] = {}
        self.text = ipywidgets.HTML()
        self.answers = ipywidgets.VBox()
        self.roles = classed("ml-row", [], display="none")
        self.correct = panel.button("Correct this", self._open_roles)
        self.again = panel.button("Start again", self._start_again)
        self.remove = panel.button("Remove", lambda: remove(self), tooltip=f"Remove {name}")
        buttons = classed("ml-row", [self.correct, self.again, self.remove])
        self.children = [self.text, self.answers, self.roles, buttons]
        self._read()

    @property
    def counts(self) -> Counter[int]:
        return self.reading.counts if self.reading else Counter()

    def _read(self) -> None:
        columns: list[Column] = []
        problem, answers = "", list[Answer]()
        self.reading = None
        try:
            if isinstance(self.content, Reading):
                self.reading = self.content
            else:
                where = {k: v for k, v in self._arguments.items() if k != "columns"}
                tally = find_tally(self.content, self.name, **where)
                columns = tally.columns
                self.reading = interpret(tally, self._dice, self._arguments.get("columns"))
        except AmbiguousFileError as error:
            problem, answers = error.question, list(error.answers)
        except MonolabError as error:
            problem = str(error)
        self.text.value = self._account() if self.reading else _not_counted(problem)
        if answers:
            self.text.value += "<p><b>Choose how to read it:</b></p>"
        self._offer(answers)
        self._show_roles(columns)
        self.again.layout.display = None if self._arguments else "none"

    def _account(self) -> str:
        assert self.reading is not None
        account = list(self.reading.account)
        if skipped := self._arguments.get("skip_rows"):
            account.append(f"You left out {counted(len(skipped), 'row')}.")
        counts = ", ".join(f"{total}: {n:,}" for total, n in self.counts.items())
        return (
            f"<p><b>{escape(self.name)}: {counted(self.counts.total(), 'roll')}.</b> "
            f'{escape(" ".join(account))}</p><p class="ml-muted">Counts of each total. {counts}</p>'
        )

    def _offer(self, answers: list[Answer]) -> None:
        earlier = self.answers.children
        self.answers.children = [
            self._panel.button(words, partial(self._settle, arguments), _dom_classes=["ml-answer"])
            for words, arguments in answers
        ]
        for button in earlier:
            free(button)

    def _show_roles(self, columns: list[Column]) -> None:
        """A list for each column. They stay in place while the teacher works through them."""
        columns = [column for column in columns if column.has_figures][:_MOST_COLUMNS]
        if [c.key for c in columns] != [c.key for c in self._shown_columns]:
            earlier, self._lists = self.roles.children, {}
            self.roles.children = [self._role_list(column) for column in columns]
            for box in earlier:
                free(box)
        self._shown_columns = columns
        roles = self._roles()
        for key, choice in self._lists.items():
            choice.value = roles.get(key, "")
        is_closed = self.roles.layout.display == "none"
        self.correct.layout.display = None if columns and is_closed else "none"

    def _roles(self) -> dict[str, Role]:
        return dict(self.reading.roles if self.reading else self._arguments.get("columns", {}))

    def _role_list(self, column: Column) -> ipywidgets.Box:
        sample = ", ".join(cell[:12] for cell in column.filled[:4])
        label = ipywidgets.HTML(
            f'<b>{escape(column.key[:40])}</b><br><span class="ml-muted">{escape(sample)}…</span>'
        )
        choice = ipywidgets.Dropdown(options=_ROLES, tooltip=f"What {column.key[:40]} holds")
        choice.observe(self._panel.guard(lambda e: self._choose(column.key, e.new)), "value")
        self._lists[column.key] = choice
        return classed("ml-role", [label, choice])

    def _choose(self, key: str, role: Role | Literal[""]) -> None:
        roles = self._roles()
        if role != roles.get(key, ""):
            roles.pop(key, None)
            self._arguments["columns"] = roles | {key: role} if role else roles
            self._read()
            self._changed()

    def _settle(self, arguments: Mapping[str, Any]) -> None:
        skipped = [*self._arguments.get("skip_rows", ()), *arguments.get("skip_rows", ())]
        self._arguments |= {**arguments, "skip_rows": skipped}
        self._read()
        self._changed()
        self._panel.focus_on(self.answers if self.answers.children else self.text)

    def _open_roles(self) -> None:
        self.roles.layout.display, self.correct.layout.display = None, "none"
        self._panel.focus_on(self.roles)

    def _start_again(self) -> None:
        self._arguments = {}
        self._read()
        self._changed()
        self._panel.focus_on(self.text)


def _not_counted(problem: str) -> str:
    return f'<div class="ml-message" role="alert"><b>Not counted yet.</b> {escape(problem)}</div>'
