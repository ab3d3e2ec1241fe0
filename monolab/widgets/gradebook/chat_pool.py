"""What the teacher's pooling widgets share: a box for the chat, and a report on its codes."""

from collections.abc import Callable, Sequence

import ipywidgets

from monolab._display import counted, escape
from monolab.classwork.work.codes import Problem
from monolab.classwork.work.progress import Progress
from monolab.errors import BadValueError
from monolab.widgets.base import Panel

_MOST_PROBLEMS = 30
_CSS = """
.ml-pool { max-width: 780px; }
.ml-pool textarea { font-family: var(--jp-code-font-family, monospace); }
.ml-pool .widget-textarea { flex-direction: column; }
.ml-pool .widget-textarea label { width: auto; text-align: left; font-weight: bold; }
.ml-pool .widget-textarea textarea { width: 100%; flex: none; }
.ml-pool ul { margin: 0.2em 0; padding-left: 1.3em; }
"""


class ChatPool(Panel):
    """A box for the chat, a report on the codes in it, and the pooled results.

    Given a lesson, it keeps the chat in that lesson's record.
    """

    def __init__(
        self,
        label: str,
        text: str,
        refresh: Callable[[], None],
        css: str = "",
        lesson: Progress | None = None,
    ) -> None:
        if not isinstance(text, str):
            raise BadValueError("Give the pasted chat as text, in quotes.")
        super().__init__(_CSS + css)
        self.add_class("ml-pool")
        self.chat = ipywidgets.Textarea(
            text,
            description=label,
            placeholder="Paste the whole chat here. Names and other words are ignored.",
            rows=4,
            layout={"width": "auto"},
        )
        self.report, self.results = ipywidgets.HTML(), ipywidgets.HTML()
        self._given = text
        if lesson:
            memory = lesson.work.memory(label, self._restore)
            self.chat.value = text or self.chat.value
        self.chat.observe(self.guard(lambda _: refresh()), "value")
        if lesson:
            self.chat.observe(self.guard(lambda new: memory.save(new.new), keep=True), "value")

    def _restore(self, chat: object) -> None:
        self.chat.value = chat if isinstance(chat, str) else self._given

    def say(self, summary: str, problems: Sequence[Problem]) -> None:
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
