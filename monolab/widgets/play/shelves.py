"""The two places where autosaves are kept: a folder, or the browser's own storage."""

import contextlib
import json
import sys
import time
from pathlib import Path
from typing import Protocol

from monolab._files import read_text, write_text
from monolab.errors import BadFileError, MonolabError
from monolab.games.saves import MAX_BYTES
from monolab.widgets.browser import Browser

FOLDER = "monolab-autosaves"
PREFIX = "play/"
"""The start of each key in the browser's storage."""
NO_ROOM = "This browser has no room for an autosave."
_ENTRY_VERSION = 1


class Shelf(Protocol):
    """Texts by name."""

    def times(self) -> dict[str, float]:
        """When each text was last written."""

    def read(self, name: str) -> str | None:
        """The text, or None if it has gone or cannot be read."""

    def write(self, name: str, text: str) -> None:
        """Keep the text, or raise a `BadFileError` that is fit to show a player."""

    def remove(self, name: str) -> None:
        """Delete the text, if it is there."""


def shelf_for(browser: Browser) -> Shelf:
    """Python that runs inside a browser has no folder that is sure to outlive the tab."""
    return BrowserShelf(browser) if sys.platform == "emscripten" else FolderShelf()


class FolderShelf:
    """A folder beside the notebook, which exists only while it holds something."""

    def __init__(self) -> None:
        self._folder = Path(FOLDER).absolute()

    def times(self) -> dict[str, float]:
        found = {}
        for file in self._folder.glob("[!.]*"):
            with contextlib.suppress(OSError):
                found[file.name] = file.stat().st_mtime
        return found

    def read(self, name: str) -> str | None:
        try:
            return read_text(self._folder / name, MAX_BYTES)
        except MonolabError:
            return None

    def write(self, name: str, text: str) -> None:
        try:
            self._folder.mkdir(exist_ok=True)
            write_text(self._folder / name, text)
        except (OSError, BadFileError):
            raise BadFileError("This folder cannot hold an autosave.") from None

    def remove(self, name: str) -> None:
        with contextlib.suppress(OSError):
            (self._folder / name).unlink()
            self._folder.rmdir()


class BrowserShelf:
    """The browser's storage. Each entry is JSON, with `version`, `saved` (a time) and `text`."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    def times(self) -> dict[str, float]:
        keys = [key for key in self._browser.stored if key.startswith(PREFIX)]
        return {key.removeprefix(PREFIX): self._entry(key)[0] for key in keys}

    def read(self, name: str) -> str | None:
        return self._entry(PREFIX + name)[1]

    def write(self, name: str, text: str) -> None:
        entry = {"version": _ENTRY_VERSION, "saved": time.time(), "text": text}
        self._browser.store(PREFIX + name, json.dumps(entry))

    def remove(self, name: str) -> None:
        self._browser.discard(PREFIX + name)

    def _entry(self, key: str) -> tuple[float, str | None]:
        try:
            entry = json.loads(self._browser.stored[key])
            if entry["version"] == _ENTRY_VERSION and isinstance(entry["text"], str):
                return float(entry["saved"]), entry["text"]
        except (KeyError, TypeError, ValueError, RecursionError):
            pass
        return 0, None
