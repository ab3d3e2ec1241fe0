"""Unfinished games, kept in a folder beside the notebook so that a new kernel can resume them.

Each game has a file of its own, so starting one never overwrites another.
"""

import contextlib
import time
import uuid
from pathlib import Path

from monolab._display import listed
from monolab._files import write_text
from monolab.errors import BadFileError, MonolabError
from monolab.games import load_game

FOLDER = "monolab-autosaves"
_MOST_LISTED = 8


def new_file() -> Path:
    """A name that no other game has. Nothing is written yet."""
    return Path(FOLDER, f"{time.strftime('%Y-%m-%d-%H%M')}-{uuid.uuid4().hex[:8]}.json").absolute()


def keep(file: Path, text: str) -> None:
    try:
        file.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise BadFileError(f"Cannot make the folder {FOLDER}: {error.strerror}.") from None
    write_text(file, text)


def discard(file: Path) -> None:
    """Delete an autosave, and the folder if that leaves it empty."""
    with contextlib.suppress(OSError):
        file.unlink()
        file.parent.rmdir()


def unfinished() -> list[Path]:
    """The latest autosaves, newest first."""
    files = Path(FOLDER).absolute().glob("*.json")
    return sorted(files, key=_saved_at, reverse=True)[:_MOST_LISTED]


def summary(file: Path) -> str:
    """Who was playing, how far they had got, and when."""
    try:
        game = load_game(file)
    except MonolabError:
        return f"{file.name} (cannot be read)"
    minutes = int(time.time() - _saved_at(file)) // 60
    units = (
        (2880, minutes // 1440, "days"),
        (120, minutes // 60, "hours"),
        (2, minutes, "minutes"),
    )
    ago = next((f"{n} {unit} ago" for least, n, unit in units if minutes >= least), "just now")
    return f"{listed(game.players)}: round {game.round}, saved {ago}"


def _saved_at(file: Path) -> float:
    try:
        return file.stat().st_mtime
    except OSError:
        return 0
