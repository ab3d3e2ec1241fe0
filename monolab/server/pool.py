"""Other processes, for work that would hold up everybody's messages."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from monolab.server.refusals import RefusedError

T = TypeVar("T")


class Pool:
    """One process, which starts at its first job and is replaced if a job overruns."""

    def __init__(self, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPool(1, initializer=_begin, initargs=(niceness,), context=context)

    async def run(self, function: Callable[..., T], *arguments: Any, seconds: float = 20) -> T:
        """Call a function of some module's top level. `seconds` count from when it starts."""
        try:
            return await asyncio.wrap_future(self._pool.schedule(function, arguments, {}, seconds))
        except (TimeoutError, ProcessExpired):
            raise RefusedError("The class server could not finish that in time.", "slow") from None

    def close(self) -> None:
        """Stop, even in the middle of a job."""
        self._pool.stop()
        self._pool.join()


def _begin(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """A server that is killed cannot stop its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
