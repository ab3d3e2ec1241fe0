"""Files in and out of a widget."""

import base64
import html
from collections.abc import Callable
from typing import Any

import traitlets

from monolab._display import Markup, escape
from monolab.errors import BadFileError, TooLargeError
from monolab.widgets.panel import Panel
from monolab.widgets.scripted import Scripted, script

OnFile = Callable[[str, bytes], object]


def download_link(text: str, filename: str, content: str | bytes) -> Markup:
    """A link, styled as a button, that saves `content`. Make it the value of an HTML widget."""
    data = base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
    return Markup(
        f'<a class="ml-download" download="{html.escape(filename)}" '
        f'href="data:application/octet-stream;base64,{data}">{escape(text)}</a>'
    )


class Upload(Scripted):
    """A button that sends files to Python.

    Jupyter's server drops the connection on a message over 10 MiB. So the browser sends a file in
    pieces, and of one past the limit it sends only the name.
    """

    module = script("upload")
    description = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)
    multiple = traitlets.Bool().tag(sync=True)
    disabled = traitlets.Bool().tag(sync=True)
    max_bytes = traitlets.Int().tag(sync=True)

    def __init__(self, panel: Panel, on_file: OnFile, **traits: Any) -> None:
        super().__init__(_dom_classes=["ml-upload"], **traits)
        self._panel, self._on_file = panel, on_file
        self._pieces: list[bytes] = []
        self.on_msg(self._hear)

    def receive(self, name: str, content: bytes) -> None:
        """Take a file, as if it had been chosen in the browser."""
        self._panel.guard(self._deliver)(name, len(content), content)

    def _hear(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if message["event"] == "start":
            self._pieces = []
        elif message["event"] == "piece":
            self._pieces.append(bytes(buffers[0]))
        else:
            content, self._pieces = b"".join(self._pieces), []
            # An error about one file of several must outlast the arrival of the rest.
            deliver = self._panel.guard(self._deliver, keep=not message["first"])
            deliver(message["name"], message["size"], content)

    def _deliver(self, name: str, size: int, content: bytes) -> None:
        if size > self.max_bytes:
            raise TooLargeError(
                f"{name} is larger than the limit of {_in_units(self.max_bytes)}. "
                "Is it the right file?"
            )
        if len(content) != size:
            raise BadFileError(f"{name} did not arrive whole. Choose it again.")
        self._on_file(name, content)


def _in_units(size: int) -> str:
    return f"{size / 1e6:.3g} MB" if size >= 1e6 else f"{size:,} bytes"


def upload_button(
    panel: Panel, text: str, accept: str, on_file: OnFile, max_bytes: int, multiple: bool = False
) -> Upload:
    """A button that calls `on_file(name, content)` under the guard, even for the same file twice.

    `accept` is a list of endings, such as ".csv,.xlsx".
    """
    return Upload(
        panel, on_file, description=text, accept=accept, max_bytes=max_bytes, multiple=multiple
    )
