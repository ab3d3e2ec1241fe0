"""Running a student's function so that it cannot hang the lesson. It needs no thread or signal."""

import builtins
import contextlib
import dis
import io
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NoReturn

SECONDS = 5
LONGEST_RANGE = 10**8
_MOST_PRINTED = 1000


class Stopped(BaseException):
    """Why the function was stopped. `except Exception` in the student's code cannot catch it."""


class Printed(io.StringIO):
    """The start of what was printed. A loop that prints for ever fills no memory."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


class _Deadline:
    """A trace function that raises `Stopped` at the first call, or student's line, past the end."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.end: float | None = time.monotonic() + SECONDS
        self._names = names

    def _is_called_by_them(self, frame: FrameType) -> bool:
        callers = traceback.walk_stack(frame)
        return any(f.f_globals is self._names and f.f_trace is self for f, _ in callers)

    def __call__(self, frame: FrameType, event: str, _: object) -> Any:
        theirs = frame.f_globals is self._names
        if self.end and time.monotonic() > self.end and (theirs or self._is_called_by_them(frame)):
            if theirs and event != "call":
                frame.f_trace = _Again(self, frame)
            raise Stopped(
                f"Your function was still running after {SECONDS} seconds, so it was stopped. "
                "Look for a loop that never ends, or work that is done again and again."
            )
        if theirs and event == "call":
            frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
        return self if theirs else None


@lru_cache(maxsize=100)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass` is one instruction, which never starts a new line."""
    steps = dis.get_instructions(code)
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)


class _Again:
    """Python drops a trace function that raises. This puts it back, to beat a bare `except:`."""

    def __init__(self, deadline: _Deadline, frame: FrameType) -> None:
        self._deadline, self._frame = deadline, frame

    def __call__(self, *_: object) -> None:
        """Never called: it is dropped first."""

    def __del__(self) -> None:
        if self._deadline.end:
            sys.settrace(self._deadline)
            self._frame.f_trace = self._deadline


def _no_input(*_: object) -> NoReturn:
    raise Stopped("Do not use `input`. Your function is given what it needs, in its brackets.")


def _no_sleep(*_: object) -> None:
    """Waiting changes no answer."""


def _short_range(*arguments: int) -> range:
    """`sum` and `list` run through a range with no line of Python at which to stop them."""
    numbers = range(*arguments)
    if numbers[LONGEST_RANGE:]:
        raise Stopped(f"A range of more than {LONGEST_RANGE:,} numbers would take too long.")
    return numbers


@contextlib.contextmanager
def _replaced(names: dict[str, Any], name: str, original: object, new: object) -> Iterator[None]:
    """Bind a name for a while, unless it stands for something other than `original`."""
    present = name in names
    if names.get(name, original) is not original:
        yield
        return
    names[name] = new
    try:
        yield
    finally:
        if present:
            names[name] = original
        else:
            del names[name]


@contextlib.contextmanager
def watched(function: Callable[..., Any], printed: Printed) -> Iterator[None]:
    """Raise `Stopped` if this block runs too long, or if the function waits for a person."""
    names = getattr(getattr(function, "__wrapped__", function), "__globals__", {})
    deadline, earlier = _Deadline(names), sys.gettrace()
    with (
        contextlib.redirect_stdout(printed),
        _replaced(names, "input", builtins.input, _no_input),
        _replaced(names, "range", range, _short_range),
        _replaced(names, "sleep", time.sleep, _no_sleep),
        _replaced(vars(time), "sleep", time.sleep, _no_sleep),
    ):
        sys.settrace(deadline)
        try:
            yield
        finally:
            deadline.end = None
            sys.settrace(earlier)
