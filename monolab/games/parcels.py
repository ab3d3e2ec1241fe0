"""Sending work that holds bots to another process, and making sure that the same bots arrive.

A class that can be imported travels as its name alone. A worker that has been kept since before the
class was changed would then play the old one, so a digest of each definition travels too.
"""

import dis
import hashlib
import io
import pickle
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from monolab.errors import StrategyError
from monolab.games.bots import BaseBot

_SENDING_FIX = (
    "Install cloudpickle, or move the bot's class to a .py file and import it from there, "
    "or leave out the executor."
)


def packed(work: object) -> bytes:
    """Unlike pickle, cloudpickle can send a class that was defined in a notebook."""
    try:
        from cloudpickle import Pickler
    except ImportError:
        from pickle import Pickler
    definitions: list[Any] = []

    class Noting(Pickler):
        def persistent_id(self, thing: object) -> None:
            is_bot = isinstance(thing, type) and issubclass(thing, BaseBot)
            is_definition = is_bot or isinstance(thing, FunctionType)
            if is_definition and _is_users(thing) and thing not in definitions:
                definitions.append(thing)

    parcel = io.BytesIO()
    try:
        Noting(io.BytesIO()).dump(work)
        digests = [(thing, _digest(thing)) for thing in definitions]
        Pickler(parcel).dump((work, sys.version_info[:2], digests))
    except Exception as error:
        raise StrategyError(f"A bot cannot be sent to a worker: {error}. {_SENDING_FIX}") from error
    return parcel.getvalue()


def unpacked(parcel: bytes) -> Any:
    """The work that was `packed`, in the worker."""
    try:
        work, version, digests = pickle.loads(parcel)
    except (AttributeError, ImportError) as error:
        raise StrategyError(f"A worker cannot find a bot: {error}. {_SENDING_FIX}") from None
    for thing, digest in digests:
        if version == sys.version_info[:2] and _digest(thing) != digest:
            raise StrategyError(
                f"A worker has an older definition of {thing.__name__} than yours. Shut the "
                "executor down and make a new one."
            )
    return work


def _is_users(thing: Any) -> bool:
    package = str(thing.__module__).partition(".")[0]
    return package not in {"monolab", "cloudpickle", *sys.stdlib_module_names}


def _digest(definition: Any) -> str:
    """It covers the code, the plain settings that the code never assigns, and its own helpers."""
    found: dict[str, Any] = {}
    assigned: set[str] = set()

    def note(name: str, thing: Any) -> None:
        thing = getattr(thing, "__func__", thing)
        if name in found:
            return
        if isinstance(thing, int | float | str):
            found[name] = thing
        elif isinstance(thing, FunctionType) and _is_users(thing):
            steps = list(_instructions(thing.__code__))
            defaults = [each for each in thing.__defaults__ or () if isinstance(each, int | float)]
            found[name] = steps, defaults
            assigned.update(arg for step, arg in steps if step in ("STORE_GLOBAL", "STORE_ATTR"))
            for step, arg in steps:
                if step == "LOAD_GLOBAL" and thing.__module__ in ("__main__", "__mp_main__"):
                    note(f"global.{arg}", thing.__globals__.get(arg))

    if isinstance(definition, type):
        for number, kind in enumerate(filter(_is_users, definition.__mro__)):
            for name, value in vars(kind).items():
                if name == "__init__" or not name.startswith("__"):
                    note(f"{number}.{name}", value)
    else:
        note("function", definition)
    kept = [pair for pair in sorted(found.items()) if pair[0].partition(".")[2] not in assigned]
    return hashlib.sha256(repr(kept).encode()).hexdigest()


def _instructions(code: CodeType) -> Iterator[tuple[str, Any]]:
    """What a function does, apart from where it was written."""
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            yield from _instructions(step.argval)
        elif isinstance(step.argval, frozenset):
            yield step.opname, sorted(map(repr, step.argval))
        else:
            yield step.opname, step.argval
