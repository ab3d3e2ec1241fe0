"""A student's games. Each is a revision in their log: its key is an ID, and its value a save.

Two tabs or computers that play one game apart leave two revisions under its key. Each is listed as
a game, and the next move in either gives the other a key of its own. Discarding saves "".
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from monolab._files import read_text
from monolab.classwork.work.log import version_vector
from monolab.classwork.work.work import Work
from monolab.errors import MonolabError
from monolab.games.saves import MAX_BYTES

_KIND = "game"
EARLIER_FOLDER = "monolab-autosaves"
"""Where an earlier release kept games, which were nobody's in particular."""


class SavedGame(NamedTuple):
    """`time` is when it was saved, in milliseconds. `file` is set for one in `EARLIER_FOLDER`."""

    key: str
    text: str
    time: int = 0
    file: Path | None = None


class SavedGames:
    """The games in one `Work`."""

    def __init__(self, work: Work) -> None:
        self.work = work

    def listing(self) -> list[SavedGame]:
        """Every game, the newest first."""
        keys = {entry.key for entry in self.work if entry.kind == _KIND}
        games = [game for key in keys for game in self._versions(key)]
        return sorted(games, key=lambda game: -game.time)

    def current(self, game: SavedGame) -> SavedGame | None:
        """What has become of a game in other tabs, or None if it was discarded."""
        versions = self._versions(game.key)
        same = [version for version in versions if version.text == game.text]
        if same:
            return same[0]
        if self.work.latest(_KIND, _key_apart(game)) == game.text:
            return game._replace(key=_key_apart(game))
        longer = [version for version in versions if _continues(version.text, game.text)]
        return next(reversed(longer or versions), None)

    def save(self, game: SavedGame, text: str) -> None:
        """Put this save in the game's place."""
        work, revisions = self.work, self.work.at(_KIND, game.key)
        if len(revisions) < 2:
            work.revise(_KIND, game.key, text)
            return
        for other in self._versions(game.key):
            if not (_continues(game.text, other.text) or work.at(_KIND, _key_apart(other))):
                work.revise(_KIND, _key_apart(other), other.text)
        revision = work.revision(_KIND, game.key, text)
        work.merge([revision._replace(replaces=version_vector(revisions))])

    def add(self, game: SavedGame) -> None:
        """Keep a game that was played elsewhere, unless it has been kept, or discarded, before."""
        if not self.work.at(_KIND, game.key):
            self.save(game, game.text)

    def discard(self, game: SavedGame) -> None:
        self.save(game, "")

    def unclaimed(self) -> list[SavedGame]:
        """The games in `EARLIER_FOLDER`, the newest first."""
        games = []
        for file in Path(EARLIER_FOLDER).glob("[!.]*.json"):
            with suppress(OSError, MonolabError):
                time = file.stat().st_mtime_ns // 10**6
                games.append(SavedGame(file.stem, read_text(file, MAX_BYTES), time, file))
        games = [game for game in games if not self.work.at(_KIND, game.key)]
        return sorted(games, key=lambda game: -game.time)

    def claim(self, game: SavedGame) -> None:
        """Make one of those this student's. Its file is kept, under a name that is not listed."""
        assert game.file
        self.save(game, game.text)
        with suppress(OSError):
            game.file.rename(game.file.with_suffix(".claimed"))

    def _versions(self, key: str) -> list[SavedGame]:
        """The histories under a key that are no mere beginning of another, the oldest first."""
        versions: list[SavedGame] = []
        for entry in self.work.at(_KIND, key):
            versions = [one for one in versions if not _continues(entry.value, one.text)]
            if entry.value and not any(_continues(one.text, entry.value) for one in versions):
                versions.append(SavedGame(key, entry.value, entry.time))
        return versions


def _key_apart(game: SavedGame) -> str:
    """The same in every tab, so that a history is set apart only once."""
    return hashlib.sha256(game.text.encode()).hexdigest()[:12]


def _continues(later: str, earlier: str) -> bool:
    """Whether one save of a game has all the actions of another.

    Two positions that are being set up have no actions, and differ in their settings.
    """
    try:
        first, second = json.loads(earlier), json.loads(later)
        if not (first["actions"] or second["actions"]):
            return first["settings"] == second["settings"]
        return second["actions"][: len(first["actions"])] == first["actions"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return later == earlier
