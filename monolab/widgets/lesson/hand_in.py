"""The one way in which work reaches a teacher."""

import ipywidgets

from monolab.classwork.work.codes import code_for
from monolab.classwork.work.files import file_name, file_text
from monolab.classwork.work.work import Work
from monolab.drawing.primitives.palette import GREEN
from monolab.widgets.base import Panel, classed, download_link
from monolab.widgets.lesson.cards import note, show
from monolab.widgets.live import Live
from monolab.widgets.store import keep

_BY_ITSELF = (
    "Your work goes to your teacher by itself. It has all arrived when the mark beside your name "
    "is a green tick."
)


class HandIn(ipywidgets.VBox):
    """A button that downloads the work on one assignment, and shows it as a code for a chat."""

    def __init__(self, work: Work, panel: Panel, text: str = "Hand in") -> None:
        self._work, self._panel, self._store = work, panel, keep(work, panel)
        self.button = panel.button(text, self.press, button_style="primary").add_class("ml-once")
        self.result = ipywidgets.HTML()
        super().__init__([classed("ml-row", [self.button]), self.result])
        self.live = Live(panel)
        self.live.on("state", lambda _: self._withdraw())
        work.watch(self._withdraw, panel)

    def press(self) -> None:
        if self.live.state.get("student"):
            return
        name, text = file_name(self._work), file_text(self._work)
        self._store.download(name, text)
        self.result.value = note(
            "<p><b>One more step: your teacher has nothing yet.</b> Send them the file that has "
            f"just been downloaded.</p><p>{download_link(name, name, text)}</p>"
            "<p>If they ask for a code, click this one, copy it and send it.</p>"
            f'<code class="ml-code" tabindex="0">{code_for(self._work)}</code>',
            GREEN,
        )
        self._panel.focus_on(self.result, scroll=True)

    def _withdraw(self) -> None:
        """The file and the code on show are out of date. A live class has no need of them."""
        is_in_class = self.live.state.get("student")
        self.result.value = note(_BY_ITSELF, GREEN) if is_in_class else ""
        show(self.children[0], not is_in_class)
