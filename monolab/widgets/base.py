"""What every widget shares: a guarded panel, background work, and files in and out.

style.css has classes to use inside a panel: `ml-row` (a wrapping row of controls), `ml-columns`,
`ml-muted`, `ml-unseen` (for screen readers only) and `ml-busy` (a progress bar under the text).
"""

import base64
import contextvars
import html
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable
from functools import wraps
from importlib.resources import files
from typing import Any, ParamSpec, TypeVar

import ipywidgets

from monolab._display import Markup, escape
from monolab.drawing.primitives.picture import Picture
from monolab.errors import MonolabError, TooLargeError
from monolab.widgets.canvas import LiveCanvas

__all__ = ["FAULTS", "LiveCanvas", "Panel", "Worker", "classed", "download_link", "upload_button"]

_P = ParamSpec("_P")
_T = TypeVar("_T")

FAULTS: deque[Exception] = deque(maxlen=20)
"""The latest exceptions, other than MonolabErrors, that any guard caught. Tests fail on them."""


class Panel(ipywidgets.VBox):
    """The outside of a widget: style sheet, a line for errors, and a picture for saved notebooks.

    Subclass it, call `super().__init__()`, build the parts and pass them to `fill`. Wrap every
    callback in `guard`, and override `picture`. `css` adds rules of your own.

    >>> panel = Panel()
    >>> def refuse(): raise MonolabError("Not now.")
    >>> panel.guard(refuse)()
    >>> panel.error
    MonolabError('Not now.')
    """

    def __init__(self, css: str = "") -> None:
        self.error: Exception | None = None
        """What the last guarded call raised, if anything."""
        self.lock = threading.RLock()
        """Held during every guarded call, since callbacks may come on any thread."""
        self._depth = 0
        sheet = files(__package__).joinpath("style.css").read_text("utf-8")
        self._sheet = ipywidgets.HTML(f"<style>{sheet}{css}</style>", layout={"display": "none"})
        self._message = ipywidgets.HTML(layout={"display": "none"})
        super().__init__()
        self.add_class("ml-panel")

    def fill(self, *parts: ipywidgets.Widget) -> None:
        """Set what the panel shows, below its error line."""
        self.children = [self._sheet, self._message, *parts]

    def guard(self, callback: Callable[_P, object], keep: bool = False) -> Callable[_P, None]:
        """The callback, made to run one at a time and to show any error in the panel.

        A MonolabError shows as its sentence. Anything else is a fault: it shows with its
        traceback and is added to `FAULTS`. The next guarded call clears the line, unless `keep`.
        """

        @wraps(callback)
        def guarded(*args: _P.args, **kwargs: _P.kwargs) -> None:
            with self.lock:
                if not (self._depth or keep):
                    self._report(None)
                self._depth += 1
                try:
                    callback(*args, **kwargs)
                except Exception as error:
                    self._report(error)
                finally:
                    self._depth -= 1

        return guarded

    def button(self, text: str, action: Callable[[], object], **options: Any) -> ipywidgets.Button:
        """A button that calls `action()` under the guard."""
        button = ipywidgets.Button(description=text, **options)
        button.on_click(self.guard(lambda _: action()))
        return button

    def picture(self) -> Picture | None:
        """What a saved notebook shows in the widget's place. Called only on display."""
        return None

    def _report(self, error: Exception | None) -> None:
        self.error = error
        self._message.layout.display = "none" if error is None else None
        if error is None:
            self._message.value = ""
        elif isinstance(error, MonolabError):
            self._message.value = f'<div class="ml-message" role="alert">{escape(error)}</div>'
        else:
            FAULTS.append(error)
            self._message.value = (
                '<div class="ml-message ml-fault" role="alert">Something went wrong: '
                f"{escape(repr(error))}<details><summary>Details</summary><pre>"
                f"{escape(''.join(traceback.format_exception(error)))}</pre></details></div>"
            )

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data = super()._repr_mimebundle_(**kwargs)
        with self.lock:
            picture = self.picture()
        if picture is None:
            return data
        still, metadata = picture._repr_mimebundle_()
        return data | still, metadata

    def __repr__(self) -> str:
        return f"<{type(self).__name__} widget>"


class Worker:
    """Runs slow jobs on a thread, one at a time, so the controls stay live. Only the latest counts.

    `job()` must not touch widgets. `then(result)` runs under the panel's guard, and only if no
    other job has been started or `cancel` called since. If the job raises, the panel shows the
    error and `failed()` runs instead. It needs no event loop.

    >>> worker, results = Worker(Panel()), []
    >>> worker.start(lambda: 6 * 7, results.append)
    >>> worker.wait(); results
    [42]
    """

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._latest: Callable[[], None] | None = None
        self._idle = threading.Event()
        self._idle.set()

    @property
    def busy(self) -> bool:
        """Whether a result is still wanted."""
        return self._latest is not None

    def start(
        self,
        job: Callable[[], _T],
        then: Callable[[_T], object],
        failed: Callable[[], object] = lambda: None,
    ) -> None:
        """Run this job next, in place of any that is waiting."""

        def deliver(result: Any, error: Exception | None) -> None:
            if self._latest is task:
                self._latest = None
                if error is not None:
                    failed()
                    raise error
                then(result)

        def task() -> None:
            result, error = None, None
            try:
                result = job()
            except Exception as raised:
                error = raised
            self._panel.guard(deliver, keep=True)(result, error)

        with self._panel.lock:
            self._latest = task
            if self._idle.is_set():
                self._idle.clear()
                # ipykernel 7.0 cannot send to the browser from a thread with no context.
                context = contextvars.copy_context()
                threading.Thread(target=context.run, args=[self._work], daemon=True).start()

    def cancel(self) -> None:
        """Drop the result of the job under way."""
        with self._panel.lock:
            self._latest = None

    def wait(self) -> None:
        """Block until no job is left. For tests and scripts: never call it from a callback."""
        self._idle.wait()

    def _work(self) -> None:
        while True:
            with self._panel.lock:
                if (task := self._latest) is None:
                    self._idle.set()
                    return
            task()


def classed(name: str, children: Iterable[ipywidgets.Widget], **layout: str) -> ipywidgets.Box:
    """A box with a class from the style sheet, such as "ml-row" or "ml-columns"."""
    return ipywidgets.Box(list(children), layout=layout, _dom_classes=[name])


def download_link(text: str, filename: str, content: str | bytes) -> Markup:
    """A link, styled as a button, that saves `content`. Make it the value of an HTML widget."""
    data = base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
    return Markup(
        f'<a class="ml-download" download="{html.escape(filename)}" '
        f'href="data:application/octet-stream;base64,{data}">{escape(text)}</a>'
    )


def upload_button(
    panel: Panel, text: str, accept: str, on_file: Callable[[str, bytes], object], max_bytes: int
) -> ipywidgets.FileUpload:
    """A button that calls `on_file(name, content)` under the guard, even for the same file twice.

    `accept` is a list of endings, such as ".json".
    """
    button = ipywidgets.FileUpload(description=text, tooltip=text, accept=accept)

    def uploaded(file: Any) -> None:
        name, content = file["name"], bytes(file["content"])
        button.value = ()
        if len(content) > max_bytes:
            raise TooLargeError(
                f"{name} is larger than the limit of {max_bytes:,} bytes. Is it the right file?"
            )
        on_file(name, content)

    button.observe(lambda change: change.new and panel.guard(uploaded)(change.new[0]), "value")
    return button
