"""Runs in the browser before the kernel does, and makes widgets' messages plain JSON both ways.

Pyodide turns None into `undefined`, which JSON drops, and `null` into `jsnull`, which is not None.
A widget could then hide a part of itself, but never show it again.
"""

from numbers import Integral, Real
from typing import Any

from pyodide.ffi import jsnull
from pyodide_kernel.comm import Comm

_publish, _handle = Comm.publish_msg, Comm.handle_msg


def converted(value: Any, null: object) -> Any:
    """The value, with `null` for either kind of nothing, and with Python's numbers for numpy's."""
    if isinstance(value, str | int | float):
        return value
    if value is None or value is jsnull:
        return null
    if isinstance(value, dict):
        return {key: converted(item, null) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [converted(item, null) for item in value]
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return value


def publish_msg(comm: Any, msg_type: str, data: Any = None, *more: Any, **named: Any) -> None:
    _publish(comm, msg_type, converted(data or {}, jsnull), *more, **named)


def handle_msg(comm: Any, message: Any) -> None:
    _handle(comm, message | {"content": converted(message["content"], None)})


Comm.publish_msg, Comm.handle_msg = publish_msg, handle_msg
