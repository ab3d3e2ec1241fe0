"""The one SQLite file. A write is answered only once it is on the disk."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from monolab.errors import BadFileError
from monolab.server.refusals import RefusedError

VERSION = 1

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
"""Runs on another thread, so it must touch nothing but the connection and what it was given."""

_PATIENCE = 30
"""Seconds to wait for a lock."""
_NOT_SAVED = (
    "The class server could not save this. Its disk may be full. Nothing from before is lost."
)


class Database:
    """Writes go through one thread, and those that come together share a commit."""

    def __init__(self, path: Path, schema: str) -> None:
        self.path = path
        path.touch(mode=0o600)  # SQLite gives its other files the same mode.
        path.chmod(0o600)
        try:
            self._writer = _opened(path, schema)
            self._reader = _connect(path)
        except sqlite3.Error as error:
            raise BadFileError(f"Cannot open {path}: {error}.") from None
        self._writing, self._reading = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._waiting: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def read(self, job: Job[T]) -> T:
        """What the job returns. It sees one moment, after every write that has been answered."""
        return await asyncio.get_running_loop().run_in_executor(self._reading, self._read, job)

    async def rows(self, sql: str, *values: object) -> list[Any]:
        """Those of one query."""
        return await self.read(lambda connection: connection.execute(sql, values).fetchall())

    async def write(self, job: Job[T]) -> T:
        """Do all of the job, or none if it raises. Jobs run in the order in which they come."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_all())
        return await done

    async def execute(self, sql: str, *values: object) -> int:
        """Write with one statement. Returns how many rows it changed."""
        return await self.write(lambda connection: connection.execute(sql, values).rowcount)

    async def scrub(self) -> None:
        """Leave no trace of deleted rows, in the file or in its write-ahead log."""
        loop = asyncio.get_running_loop()
        # With a full disk VACUUM fails, and secure_delete has already overwritten the rows.
        await loop.run_in_executor(self._writing, _if_there_is_room, self._writer, "VACUUM")
        while not await loop.run_in_executor(self._writing, _empty_the_log, self._writer):
            await asyncio.sleep(0.05)

    async def close(self) -> None:
        """Finish what is waiting."""
        if self._committing:
            await self._committing
        for thread, connection in ((self._reading, self._reader), (self._writing, self._writer)):
            thread.shutdown()
            connection.close()

    def _read(self, job: Job[T]) -> T:
        self._reader.execute("BEGIN")
        with self._reader:
            return job(self._reader)

    async def _commit_all(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            jobs = [job for job, _ in batch]
            outcomes = await loop.run_in_executor(self._writing, self._commit, jobs)
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if not done.cancelled():
                    failed = isinstance(outcome, Exception)
                    (done.set_exception if failed else done.set_result)(outcome)
        self._committing = None

    def _commit(self, jobs: list[Job[Any]]) -> list[Any]:
        try:
            self._writer.execute("BEGIN IMMEDIATE")
            with self._writer:
                return [self._attempt(job) for job in jobs]
        except sqlite3.Error as error:
            return [RefusedError(f"{_NOT_SAVED} ({error})", "disk") for _ in jobs]

    def _attempt(self, job: Job[Any]) -> Any:
        self._writer.execute("SAVEPOINT job")
        try:
            outcome = job(self._writer)
        except Exception as error:
            if not self._writer.in_transaction or _is_the_disk(error):
                raise
            self._writer.execute("ROLLBACK TO job")
            outcome = error
        self._writer.execute("RELEASE job")
        return outcome


def _empty_the_log(connection: sqlite3.Connection) -> bool:
    """False if it is being read. To wait for a worker's long read would hold up every write."""
    connection.execute("PRAGMA busy_timeout=20")
    outcome = _if_there_is_room(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
    connection.execute(f"PRAGMA busy_timeout={_PATIENCE * 1000}")
    return not (outcome and outcome[0])


def _if_there_is_room(connection: sqlite3.Connection, sql: str) -> Any:
    try:
        return connection.execute(sql).fetchone()
    except sqlite3.Error as error:
        if not _is_the_disk(error):
            raise
        return None


def _is_the_disk(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False)


def _opened(path: Path, schema: str) -> sqlite3.Connection:
    connection = _connect(path)
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        connection.close()
        raise BadFileError(f"{path} is from a newer monolab. Upgrade, and try again.")
    for setting in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {setting}")
    connection.execute("PRAGMA foreign_keys=ON")
    if version == 0:
        connection.executescript(f"BEGIN; {schema}\n; PRAGMA user_version={VERSION}; COMMIT")
    _empty_the_log(connection)  # The server may have been killed between deleting and scrubbing.
    return connection
