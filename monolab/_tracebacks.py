"""An error as a student should see it: their own lines, and then the sentence."""

import site
import sysconfig
import traceback
from pathlib import Path

_MOST_LINES = 4


def short_traceback(error: BaseException) -> list[str]:
    """The user's lines that led to the error, innermost last, and what the error says."""
    frames = traceback.extract_tb(error.__traceback__)
    if error.__cause__ is not None:  # Such as the fault inside a student's bot.
        frames += traceback.extract_tb(error.__cause__.__traceback__)
    own = [frame for frame in frames if frame.line and _is_users(frame.filename)]
    lines = [_quoted(frame) for frame in own[-_MOST_LINES:]]
    return [*lines, f"{type(error).__name__}: {error}"]


def _is_users(filename: str) -> bool:
    libraries = [str(Path(__file__).parent), sysconfig.get_path("stdlib"), *site.getsitepackages()]
    libraries.append(site.getusersitepackages())
    return not any(Path(filename).is_relative_to(folder) for folder in libraries)


def _quoted(frame: traceback.FrameSummary) -> str:
    inside = "" if frame.name.startswith("<") else f", in {frame.name}"
    return f"Line {frame.lineno}{inside}:\n    {frame.line}"
