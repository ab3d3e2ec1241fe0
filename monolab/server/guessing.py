"""Limits on guesses at codes and passphrases.

A whole class may share one address, so an address is never locked out. Once it has been wrong too
often, each of its guesses waits for its answer, right or wrong, and only so many may wait at once.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from monolab.server import limits
from monolab.server.refusals import RefusedError
from monolab.server.school import Caller, School

_TOO_MANY = "That is too many wrong tries. Wait a minute, or ask your teacher."


@dataclass
class _Address:
    allowance: limits.Allowance
    waiting: int = 0


def _addresses(school: School) -> dict[str, _Address]:
    return {}


@asynccontextmanager
async def guess(caller: Caller, allowance: limits.Allowance | None = None) -> AsyncIterator[None]:
    """Check a guess in this block, and raise if it is wrong. A right one costs nothing.

    The `allowance` is the tab's own, unless another is given.
    """
    allowance = allowance or caller.tab.guesses
    if not allowance.take():
        raise RefusedError(_TOO_MANY, "guesses")
    addresses = caller.school.part(_addresses)
    address = addresses.setdefault(
        caller.tab.address, _Address(limits.wrong_guesses_at_an_address())
    )
    is_prompt = address.allowance.take()
    if not is_prompt:
        await _wait(address)
    yield
    allowance.give_back()
    if is_prompt:
        address.allowance.give_back()
    if address.allowance.is_whole and not address.waiting:
        addresses.pop(caller.tab.address, None)


async def _wait(address: _Address) -> None:
    if address.waiting >= limits.SLOW_AT_ONCE:
        raise RefusedError("The class server is busy. Try again in a moment.", "rate")
    address.waiting += 1
    try:
        await asyncio.sleep(limits.SLOW_SECONDS)
    finally:
        address.waiting -= 1
