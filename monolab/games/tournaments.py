"""Many games between the same bots, here or on any executor."""

import copy
import inspect
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing
from typing import Any, NamedTuple

from monolab._checks import flag, shown, suggestion, whole
from monolab._display import is_watched
from monolab._seeds import as_seed
from monolab.errors import BadValueError, StrategyError
from monolab.games.base import BaseGame
from monolab.games.bots import BaseBot, as_bot, run_bots
from monolab.games.chance import derived_seed
from monolab.games.loading import game_class
from monolab.games.open_table import MAX_NAME
from monolab.games.standings import GameResult, Standings

MAX_GAMES = 1_000_000
_SENDING_FIX = (
    "Install cloudpickle, or move the bot's class to a .py file and import it from there, "
    "or leave out the executor."
)


class _Match(NamedTuple):
    kind: Callable[..., BaseGame[Any, Any]]
    options: dict[str, Any]
    bots: list[BaseBot]
    names: list[str]
    seed: int
    rotate: bool


def tournament(
    bots: Sequence[BaseBot | type[BaseBot]],
    games: int = 1000,
    seed: int | None = None,
    rules: Any = None,
    executor: Executor | None = None,
    *,
    game: type[BaseGame[Any, Any]] | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Standings:
    """Play many games between bots, rotating the seats, and report how often each wins.

    - `executor`: any `concurrent.futures.Executor`, such as a process pool or a Dask cluster's
      `client.get_executor()`. The results do not depend on it.
    - `game`: `ml.Game` or `ml.RevisedGame`. Left out, the one that the bots play.
    - `progress`: whether to show a bar. Left out, one appears in a notebook or a terminal if the
      wait is long.
    - `rules` and any other option go to each game. A classic game stops after `rounds=200`.

    With a `position`, the seats do not rotate: each bot plays its own side of it, in the order
    listed. Every game gets fresh copies of the bots.
    """
    if not isinstance(bots, list | tuple):
        raise BadValueError(
            f"bots must be a list such as [ml.StrongBot(), ml.CautiousBot()], not {shown(bots)}."
        )
    games = whole("games", games, 1, MAX_GAMES)
    if executor is not None and not hasattr(executor, "submit"):
        raise BadValueError(f"executor must be an Executor or None, not {shown(executor)}.")
    entered = [as_bot(bot) for bot in bots]
    if game is None:
        game = game_class(next((bot.plays for bot in entered if bot.plays), "classic"))
    if not (isinstance(game, type) and issubclass(game, BaseGame)):
        raise BadValueError(f"game must be ml.Game or ml.RevisedGame, not {shown(game)}.")
    allowed = sorted(inspect.signature(game).parameters.keys() - {"players", "seed"})
    for option in options.keys() - set(allowed):
        hint = suggestion(option, allowed) or f" Its options are: {', '.join(allowed)}."
        raise BadValueError(f"The {game.kind} game has no option {option!r}.{hint}")
    options = {**game.tournament_options, **options, **({} if rules is None else {"rules": rules})}
    entered = [as_bot(bot, game.kind) for bot in entered]
    rotate = not options.get("position")
    match = _Match(game, options, entered, _distinct_names(entered), as_seed(seed), rotate)
    example = _new_game(match, match.names, 0)
    run_bots(example, entered, steps=0)  # What cannot work is refused before any work is sent.

    from tqdm import tqdm

    hidden = not (is_watched() if progress is None else flag("progress", progress))
    outcomes: list[GameResult] = []
    with (
        tqdm(
            total=games, unit=" games", leave=False, delay=int(not progress), disable=hidden
        ) as bar,
        closing(_batches(match, games, executor)) as batches,
    ):
        for batch in batches:
            outcomes += batch
            bar.update(len(batch))
    limit = f", at most {options['rounds']} rounds each" if options.get("rounds") else ""
    return Standings(match.names, outcomes, match.seed, example.description() + limit, rotate)


def _distinct_names(bots: list[BaseBot]) -> list[str]:
    names = [" ".join(str(bot.name).split())[: MAX_NAME - 4] for bot in bots]
    folded = [name.casefold() for name in names]
    return [
        f"{name} ({folded[: n + 1].count(folded[n])})" if folded.count(folded[n]) > 1 else name
        for n, name in enumerate(names)
    ]


def _new_game(match: _Match, names: list[str], seed: int) -> BaseGame[Any, Any]:
    return match.kind(names, seed=seed, **match.options)


def _batches(match: _Match, games: int, executor: Executor | None) -> Any:
    """The outcomes in order, a few at a time."""
    size = max(1, min(games // 16, 25 if executor is None else max(25, games // 400)))
    batches = [range(start, min(start + size, games)) for start in range(0, games, size)]
    if executor is None:
        yield from (list(_play(match, numbers)) for numbers in batches)
        return
    parcel = _packed(match)
    futures = [executor.submit(_play_parcel, parcel, numbers) for numbers in batches]
    try:
        yield from (future.result() for future in futures)
    except BrokenExecutor as error:
        raise StrategyError(
            "A worker of the executor died. In a script, start the tournament under "
            'if __name__ == "__main__":, and otherwise try it with no executor.'
        ) from error
    finally:
        for future in futures:
            future.cancel()


def _packed(match: _Match) -> bytes:
    """Unlike pickle, cloudpickle can send a class that was defined in a notebook."""
    try:
        from cloudpickle import dumps
    except ImportError:
        from pickle import dumps
    try:
        return dumps(match)
    except Exception as error:
        raise StrategyError(f"A bot cannot be sent to a worker: {error}. {_SENDING_FIX}") from error


def _play_parcel(parcel: bytes, numbers: range) -> list[GameResult]:
    try:
        match = pickle.loads(parcel)
    except (AttributeError, ImportError) as error:
        raise StrategyError(f"A worker cannot find a bot: {error}. {_SENDING_FIX}") from None
    return list(_play(match, numbers))


def _play(match: _Match, numbers: range) -> Iterator[GameResult]:
    count = len(match.bots)
    for number in numbers:
        shift = number if match.rotate else 0
        order = tuple((seat + shift) % count for seat in range(count))
        game = _new_game(match, [match.names[n] for n in order], derived_seed(match.seed, number))
        run_bots(game, [_fresh(match.bots[n]) for n in order])
        end = game.position
        yield GameResult(game.seed, order, end.winners, end.round, end.turn, end.hit_round_limit)


def _fresh(bot: BaseBot) -> BaseBot:
    try:
        return copy.deepcopy(bot)
    except Exception as error:
        raise StrategyError(
            f"Each game needs its own copy of the bot {bot.name}, and copying it raised {error!r}. "
            "Keep files and the like outside the bot."
        ) from error
