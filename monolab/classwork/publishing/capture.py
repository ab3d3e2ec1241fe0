"""Catching what code prints and displays.

IPython's own capture takes the output of every thread. A click may be answered on one thread
while another runs a cell, and that cell must keep its output.
"""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from IPython import get_ipython

Bundle = dict[str, Any]


class _Diverted:
    """Stands in for an object. On the thread that made it, one method goes elsewhere."""

    def __init__(self, original: object, method: str, instead: Callable[..., object]) -> None:
        thread = threading.get_ident()
        vars(self).update(_original=original, _method=method, _instead=instead, _thread=thread)

    def __getattr__(self, name: str) -> Any:
        is_ours = name == self._method and threading.get_ident() == self._thread
        return self._instead if is_ours else getattr(self._original, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._original, name, value)


@contextlib.contextmanager
def captured() -> Iterator[list[Bundle]]:
    """What this block shows, in order, as Jupyter's bundles of data by media type."""
    bundles: list[Bundle] = []

    def write(text: str) -> int:
        if not (bundles and "printed" in bundles[-1]):
            bundles.append({"printed": ""})
        bundles[-1]["printed"] += text
        return len(text)

    def publish(data: Bundle, *_: object, **__: object) -> None:
        bundles.append(data)

    with contextlib.ExitStack() as stack:
        stdout: Any = _Diverted(sys.stdout, "write", write)
        stack.enter_context(contextlib.redirect_stdout(stdout))
        if shell := get_ipython():
            stack.callback(setattr, shell, "display_pub", shell.display_pub)
            shell.display_pub = _Diverted(shell.display_pub, "publish", publish)
        yield bundles
