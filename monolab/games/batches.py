"""Many numbered games, played a few at a time, here or on any executor."""

import copy
import pickle
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from monolab._checks import flag, shown
from monolab._display import is_watched, threadless_bar
from monolab.errors import BadValueError, StrategyError
from monolab.games.bots import BaseBot

MAX_GAMES = 1_000_000

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def check_executor(executor: object) -> None:
    if executor is not None and not hasattr(executor, "submit"):
        raise BadValueError(f"executor must be an Executor or None, not {shown(executor)}.")


def progress_bar(total: int, progress: bool | None, **style: Any) -> Any:
    """A tqdm bar. With `progress` None, it appears in a notebook or a terminal after a while."""
    hidden = not (is_watched() if progress is None else flag("progress", progress))
    return threadless_bar(
        total=total, leave=False, delay=int(not progress), disable=hidden, **style
    )


def in_batches(
    play: Callable[[_Job, range], Iterable[_Result]],
    job: _Job,
    games: int,
    executor: Executor | None,
    most: int = 25,
) -> Generator[list[_Result], None, None]:
    """The results of `play(job, numbers)` in order. With no executor, `most` come at a time."""
    size = max(1, min(games // 16, most if executor is None else max(25, games // 400)))
    batches = [range(start, min(start + size, games)) for start in range(0, games, size)]
    if executor is None:
        yield from (list(play(job, numbers)) for numbers in batches)
        return
    work: Callable[[range], Iterable[_Result]] | bytes = partial(play, job)
    if not isinstance(executor, ThreadPoolExecutor):
        from monolab.games.pickling import pickled

        work = pickled(work)
    futures = [executor.submit(_play_batch, work, numbers) for numbers in batches]
    try:
        yield from (future.result() for future in futures)
    except BrokenExecutor as error:
        raise StrategyError(
            "A worker of the executor died. In a script, start the games under "
            'if __name__ == "__main__":, and otherwise try it with no executor.'
        ) from error
    finally:
        for future in futures:
            future.cancel()


def _play_batch(work: Callable[[range], Iterable[Any]] | bytes, numbers: range) -> list[Any]:
    try:
        play = pickle.loads(work) if isinstance(work, bytes) else work
    except (AttributeError, ImportError) as error:
        raise StrategyError(f"A worker lacks something that a bot uses: {error}.") from None
    return list(play(numbers))


def fresh(bot: BaseBot) -> BaseBot:
    """A copy of a bot, for one game."""
    try:
        return copy.deepcopy(bot)
    except Exception as error:
        raise StrategyError(
            f"Each game needs its own copy of the bot {bot.name}, and copying it raised {error!r}. "
            "Keep files and the like outside the bot."
        ) from error
