"""The one place where a teacher pastes codes and uploads files."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePath

import ipywidgets

from monolab._display import escape
from monolab.classwork.grades import received
from monolab.classwork.grades.class_log import ClassLog
from monolab.classwork.grades.scanner import MAX_TEXT
from monolab.classwork.grades.sources import MAX_BYTES, Source, read_chat, read_upload
from monolab.classwork.work.codes import CHAT
from monolab.classwork.work.work import Work
from monolab.errors import TooLargeError
from monolab.widgets.base import Panel, classed, upload_button
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.store import keep
from monolab.widgets.transfer import OnFile

_MOST_PROBLEMS = 30


class Inbox(ipywidgets.VBox):
    """A box for a chat and a button for files, whose contents the teacher's `work` keeps.

    The codes in `text` count too. `others` take the files with their endings that hold no work.
    """

    def __init__(
        self,
        work: Work,
        panel: Panel,
        text: str = "",
        label: str = "Add files",
        others: Mapping[str, OnFile] | None = None,
    ) -> None:
        self._work, self._panel, self._others = work, panel, others or {}
        self._given = read_chat(text)
        self._uploads: dict[str, list[Source]] = {}
        self._unkept: tuple[str, list[Source]] = "", []
        """What there was no room for, after the ID of the teacher who gave it."""
        self._on_show: object = None
        self._is_changing = False
        self._changed: Callable[[ClassLog], object] = lambda log: None
        endings = ",".join([".json", ".zip", ".txt", *self._others])
        self.upload = upload_button(panel, label, endings, self._add, MAX_BYTES, multiple=True)
        self.clear = panel.button("Remove all", self._clear)
        self.buttons = classed("ml-row", [self.upload, self.clear])
        self.chat = AnswerBox(
            "Or paste a chat with their codes in it",
            placeholder="Paste the whole chat. Other words do no harm.",
            rows=3,
            most=MAX_TEXT,
        )
        super().__init__([self.buttons, self.chat])
        keep(work, panel)
        self.chat.keep_draft(work, CHAT, panel, lambda: received.earlier_chat(work))

    def watch(self, changed: Callable[[ClassLog], object]) -> None:
        """Call this with all that has been received, now and whenever that changes."""
        self._changed = changed
        self._work.watch(self._panel.guard(self._follow, keep=True), self._panel)

    def _add(self, name: str, content: bytes) -> None:
        sources, other = read_upload(name, content), self._others.get(PurePath(name).suffix.lower())
        if other and not any(source.entries for source in sources):
            other(name, content)
            return
        with self._changing():
            try:
                received.keep_upload(self._work, sources)
            except TooLargeError:
                self._unkept = self._work.student, self._unkept_sources() + sources
                raise

    def _clear(self) -> None:
        with self._changing():
            self._unkept, self._given, self.chat.value = ("", []), [], ""
            received.clear_uploads(self._work)
        self._panel.focus_on(self.upload)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """The class is marked once, however many entries the change takes."""
        self._is_changing = True
        try:
            yield
        finally:
            self._is_changing, self._on_show = False, None
            self._follow()

    def _unkept_sources(self) -> list[Source]:
        teacher, sources = self._unkept
        return sources if teacher == self._work.student else []

    def _follow(self) -> None:
        batches = received.batches_in(self._work)
        now = self._work.student, self.chat.value, [*batches]
        if self._is_changing or now == self._on_show:
            return
        self._on_show = now
        self._uploads = {
            key: self._uploads.get(key) or received.sources_in(batch)
            for key, batch in batches.items()
        }
        try:
            pasted = read_chat(self.chat.value)
        except TooLargeError as error:
            pasted = [Source("", problem=f"The chat was not read. {error}")]
        uploaded = [source for sources in self._uploads.values() for source in sources]
        self._changed(ClassLog([*uploaded, *self._unkept_sources(), *self._given, *pasted]))


def report_html(summary: str, left_out: Sequence[str]) -> str:
    """What a pool has counted, and each code or file that it has not."""
    html = f'<p role="status"><b>{escape(summary)}</b></p>'
    if not left_out:
        return html
    lines = [*left_out[:_MOST_PROBLEMS]]
    if more := len(left_out) - len(lines):
        lines.append(f"And {more:,} more.")
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    heading = f"<summary>{len(left_out):,} not counted</summary>"
    return f'{html}<details open class="ml-message">{heading}<ul>{items}</ul></details>'
