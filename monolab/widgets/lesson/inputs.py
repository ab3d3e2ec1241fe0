"""The controls that the stock widgets lack. The scripts beside this file are their other half."""

from collections.abc import Callable, Collection
from importlib.resources import files
from typing import Any

import traitlets

from monolab.classwork.marking.options import Option
from monolab.classwork.markup import as_html
from monolab.classwork.work.files import entry_data
from monolab.classwork.work.work import Work
from monolab.widgets.panel import Panel
from monolab.widgets.scripted import Scripted
from monolab.widgets.store import readable

_LINE = 45
"""Options with fewer letters than this, in all, stand side by side."""


def fit_a_line(options: Collection[str]) -> bool:
    return sum(map(len, options)) < _LINE


def beside(*names: str) -> str:
    """The text of these files in this folder, joined."""
    return "\n".join(files(__package__).joinpath(name).read_text("utf-8") for name in names)


class Control(Scripted):
    """Takes an answer, whose `value` is text. Only Enter calls `on_enter`: leaving does not."""

    _draft: Any = traitlets.Dict(None, allow_none=True).tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)
    disabled = traitlets.Bool().tag(sync=True)
    value = traitlets.Unicode().tag(sync=True)

    def __init__(self, label: str, on_enter: Callable[[], object], **traits: Any) -> None:
        super().__init__(label=label, _dom_classes=["jupyter-widgets", "ml-input"], **traits)
        self._on_enter = on_enter
        self._merge: Callable[[Any], object] = lambda entries: None
        self._drafts: object = None
        self.on_msg(self._hear)

    def keep_draft(
        self,
        work: Work,
        key: str,
        panel: Panel,
        otherwise: Callable[[], str] = str,
        private: bool = False,
    ) -> None:
        """Keep what is typed in the student's log. With no draft, the box holds `otherwise()`."""

        def in_log() -> str:
            draft = work.latest("draft", key)
            return otherwise() if draft is None else draft

        def follow() -> None:
            self.value = in_log()
            if self._drafts != (drafts := (work.student, work.at("draft", key)[-1:])):
                self._drafts = drafts
                self._draft = entry_data(work.revision("draft", key, "", private))

        def save(_: object) -> None:
            if self.value != in_log():
                work.revise("draft", key, self.value, private)

        self._merge = panel.guard(work.merge)
        self.observe(panel.guard(save, keep=True), "value")
        work.watch(follow, panel)

    def enter(self, text: str) -> None:
        """Type this and press Enter."""
        self.value = text
        self._on_enter()

    def _hear(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message.get("entry"):
            self._merge(readable([message["entry"]]))
        else:
            self.value = message["text"].encode(errors="replace").decode()
        if message.get("enter"):
            self._on_enter()


class AnswerBox(Control):
    """A box to type in or, given `options`, a button for each. `value` is the text or the key.

    Options may hold mathematics.
    """

    module = beside("draft.js", "answer.js")
    _options: Any = traitlets.List().tag(sync=True)
    _listed = traitlets.Bool().tag(sync=True)
    _most = traitlets.Int().tag(sync=True)
    placeholder = traitlets.Unicode().tag(sync=True)
    rows = traitlets.Int(1).tag(sync=True)

    def __init__(
        self,
        label: str,
        on_enter: Callable[[], object] = lambda: None,
        options: Collection[Option] = (),
        most: int = 1000,
        **traits: Any,
    ) -> None:
        super().__init__(
            label,
            on_enter,
            _options=[[option.key, as_html(option)] for option in options],
            _listed=not fit_a_line(options),
            _most=most,
            **traits,
        )
