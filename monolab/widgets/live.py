"""A widget's way to the class server, through the one WebSocket of its page."""

import itertools
from collections.abc import Callable
from typing import Any

import traitlets

from monolab.widgets.panel import Panel
from monolab.widgets.scripted import Scripted, script

Callback = Callable[[Any], object]


class Live(Scripted):
    """It is not itself shown, and closes with its panel, whose guard its callbacks run in.

    With `as_teacher` it speaks for the teacher, about the class in the page's `?class=`.
    """

    module = script("live")
    _as_teacher = traitlets.Bool().tag(sync=True)
    _events = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self, panel: Panel, as_teacher: bool = False) -> None:
        super().__init__(_as_teacher=as_teacher)
        self.state: dict[str, Any] = {}
        """Empty until the page has spoken. Then `is_served`, and on a class server `is_ready`,
        and `student`, `name` and `class_name` of whoever has joined."""
        self._listeners: dict[str, list[Callback]] = {}
        self._waiting: dict[int, tuple[Callback | None, Callback | None]] = {}
        self._numbers = itertools.count()
        self.on_msg(lambda _, message, buffers: panel.guard(self._hear, keep=True)(message))
        panel.on_close(self.close)

    def ask(
        self,
        do: str,
        fields: dict[str, Any] | None = None,
        then: Callback | None = None,
        otherwise: Callback | None = None,
    ) -> None:
        """Send a message. `then` gets the answer, or `otherwise` a dict of `error` and `kind`."""
        number = next(self._numbers)
        self._waiting[number] = then, otherwise
        self.send({"id": number, "do": do, "with": fields or {}})

    def on(self, event: str, callback: Callback) -> None:
        """Hear what the server pushes, or `state` when that changes, or `ready` at each sign-in."""
        self._listeners.setdefault(event, []).append(callback)
        self._events = list(self._listeners)

    def _hear(self, message: dict[str, Any]) -> None:
        if "id" in message:
            then, otherwise = self._waiting.pop(message["id"], (None, None))
            if "error" in message and otherwise:
                otherwise(message)
            elif "error" not in message and then:
                then(message.get("data"))
            return
        if message["event"] == "state":
            self.state = message["data"]
        for callback in self._listeners.get(message["event"], ()):
            callback(message.get("data"))
