"""Jobs for the process that marks. They go by name, so that only it imports the course."""

import asyncio
import pkgutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from monolab.server.school import School


async def at_once(school: School, job: str, *arguments: object) -> Any:
    """The result of a function of this package, named as in `dashboard.views:rows`, as JSON."""
    return await school.quick.run(call, job, *arguments)


async def in_turn(school: School, job: str, *arguments: object) -> Any:
    """The same, but these queue here, so that at most one is ever ahead of a job for `at_once`."""
    async with school.part(_queue):
        return await at_once(school, job, *arguments)


def _queue(school: School) -> asyncio.Lock:
    return asyncio.Lock()


def call(job: str, *arguments: object) -> Any:
    """What the worker runs."""
    function = pkgutil.resolve_name(f"{__package__}.{job}")
    return msgspec.to_builtins(function(*arguments), enc_hook=str)


def reading(database: Path) -> closing[sqlite3.Connection]:
    """A worker's own connection."""
    return closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True))
