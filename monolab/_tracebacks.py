"""An error as a student should see it: their own lines, and then the sentence."""

import linecache
import site
import traceback
from os.path import dirname
from pathlib import Path

_MOST_LINES = 4


def short_traceback(error: BaseException) -> list[str]:
    """The user's lines that led to the error, innermost last, and what the error says."""
    frames = traceback.extract_tb(error.__traceback__)
    if error.__cause__ is not None:  # Such as the fault inside a student's bot.
        frames += traceback.extract_tb(error.__cause__.__traceback__)
    own = [frame for frame in frames if frame.line and _is_users(frame.filename)]
    if len(own) == 1 and _is_whole_cell(own[0]):  # It stands just above the error.
        own = []
    lines = [_quoted(frame) for frame in own[-_MOST_LINES:]]
    return [*lines, f"{type(error).__name__}: {error}"]


def _is_whole_cell(frame: traceback.FrameSummary) -> bool:
    return "".join(linecache.getlines(frame.filename)).strip() == frame.line


def _is_users(filename: str) -> bool:
    libraries = [dirname(__file__), dirname(traceback.__file__), *site.getsitepackages()]
    if own_packages := site.getusersitepackages():  # A browser's Python has none.
        libraries.append(own_packages)
    return not any(Path(filename).is_relative_to(folder) for folder in libraries)


def _quoted(frame: traceback.FrameSummary) -> str:
    inside = "" if frame.name.startswith("<") else f", in {frame.name}"
    return f"Line {frame.lineno}{inside}:\n    {frame.line}"
