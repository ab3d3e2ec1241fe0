"""Many games between the same bots, here or on any executor."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, NamedTuple

from monolab._checks import shown, suggestion, whole
from monolab._seeds import as_seed
from monolab.errors import BadValueError
from monolab.games.base import BaseGame
from monolab.games.batches import MAX_GAMES, check_executor, fresh, in_batches, progress_bar
from monolab.games.bot_checks import warn_user
from monolab.games.bots import BaseBot, as_bot, run_bots
from monolab.games.chance import derived_seed
from monolab.games.loading import game_class
from monolab.games.open_table import MAX_NAME
from monolab.games.standings import GameResult, Standings

_ENOUGH_TO_JUDGE, _RECOUNTS = 10, 100


class _Match(NamedTuple):
    kind: Callable[..., BaseGame[Any, Any]]
    options: dict[str, Any]
    bots: list[BaseBot]
    names: list[str]
    seed: int
    rotate: bool
    description: str = ""


class _Played(NamedTuple):
    result: GameResult
    warnings: tuple[str, ...]
    """Of the parts of bots that did nothing in this game."""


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
    games = whole("games", games, 1, MAX_GAMES)
    check_executor(executor)
    match = _checked_match(bots, seed, rules, game, options)
    played: list[_Played] = []
    with (
        progress_bar(games, progress, unit=" games") as bar,
        closing(in_batches(_play, match, games, executor)) as batches,
    ):
        for batch in batches:
            played += batch
            bar.update(len(batch))
    if games >= _ENOUGH_TO_JUDGE:
        for warning in played[0].warnings:
            if all(warning in each.warnings for each in played):
                warn_user(warning)
    return _standings(match, played)


def tournament_steps(
    bots: Sequence[BaseBot | type[BaseBot]],
    games: int,
    seed: int | None = None,
    rules: Any = None,
    **options: Any,
) -> Iterator[Standings]:
    """The same tournament, a game at a time. Each step gives the standings, as lately counted."""
    match, played = _checked_match(bots, seed, rules, None, options), list[_Played]()
    every = max(1, whole("games", games, 1, MAX_GAMES) // _RECOUNTS)
    for number, game in enumerate(_play(match, range(games))):
        played.append(game)
        if number % every == 0 or len(played) == games:
            standings = _standings(match, played)
        yield standings


def _checked_match(
    bots: object,
    seed: int | None,
    rules: Any,
    game: type[BaseGame[Any, Any]] | None,
    options: dict[str, Any],
) -> _Match:
    if not isinstance(bots, list | tuple):
        raise BadValueError(
            f"bots must be a list such as [ml.StrongBot(), ml.CautiousBot()], not {shown(bots)}."
        )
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
    limit = f", at most {options['rounds']} rounds each" if options.get("rounds") else ""
    return match._replace(description=example.description() + limit)


def _standings(match: _Match, played: Sequence[_Played]) -> Standings:
    outcomes = [game.result for game in played]
    return Standings(match.names, outcomes, match.seed, match.description, match.rotate)


def _distinct_names(bots: list[BaseBot]) -> list[str]:
    names = [" ".join(str(bot.name).split())[: MAX_NAME - 4] for bot in bots]
    folded = [name.casefold() for name in names]
    return [
        f"{name} ({folded[: n + 1].count(folded[n])})" if folded.count(folded[n]) > 1 else name
        for n, name in enumerate(names)
    ]


def _new_game(match: _Match, names: list[str], seed: int) -> BaseGame[Any, Any]:
    return match.kind(names, seed=seed, **match.options)


def _play(match: _Match, numbers: range) -> Iterator[_Played]:
    count = len(match.bots)
    for number in numbers:
        shift = number if match.rotate else 0
        order = tuple((seat + shift) % count for seat in range(count))
        game = _new_game(match, [match.names[n] for n in order], derived_seed(match.seed, number))
        seated = [fresh(match.bots[n]) for n in order]
        run_bots(game, seated)
        end = game.position
        result = GameResult(game.seed, order, end.winners, end.round, end.turn, end.hit_round_limit)
        unused = (bot.never_used(end.rules) for bot in seated)
        yield _Played(result, tuple(filter(None, unused)))
