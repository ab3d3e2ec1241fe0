"""Who will win, measured by playing the game out many times."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, NamedTuple

from monolab._checks import shown, whole
from monolab._display import counted, listed, percent
from monolab._seeds import as_seed
from monolab.coach.results import ByPlayer, Report, Rows, any_game, finished
from monolab.errors import BadValueError
from monolab.games.base import BaseGame
from monolab.games.batches import MAX_GAMES, check_executor, fresh, in_batches
from monolab.games.bots import BaseBot, as_bot, run_bots
from monolab.games.chance import derived_seed
from monolab.games.classic import Bot, Game
from monolab.games.standings import win_rate

MORE_ROUNDS = 200
"""A classic game with no round limit is played on for at most this many rounds."""
_TURNS_IN_A_STEP = 1200

Bots = BaseBot | type[BaseBot] | Sequence[BaseBot | type[BaseBot]] | None


class _Job(NamedTuple):
    kind: type[BaseGame[Any, Any]]
    position: Any
    seen_by: int | None
    bots: list[BaseBot]
    seed: int


class _Ending(NamedTuple):
    winners: tuple[int, ...]
    cut_short: bool


class WinChances(Report, ByPlayer):
    """The share of the play-outs that each player won, by name or by seat.

    `chances` has them in seat order, `games` is their number, and `bots` names who played them.
    """

    def __init__(
        self, job: _Job, wins: Sequence[float], games: int, cut_short: int, progress: float
    ) -> None:
        players = job.position.players
        ByPlayer.__init__(self, players, [count / games for count in wins])
        self.chances, self.games, self.progress = self._figures, games, progress
        self.bots = tuple(bot.name for bot in job.bots)
        self._out = _out_of_the_game(job.position)
        self._is_over = job.position.question == "over"
        knower = "the whole table" if job.seen_by is None else players[job.seen_by]
        sentences = [
            f"Estimated by playing on {counted(games, 'time')} from what {knower} can see, "
            f"seed {job.seed}.",
            _who_played(players, self.bots),
            "A tie splits the win.",
        ]
        if cut_short:
            sentences.append(
                f"{counted(cut_short, 'game')} had not ended after {MORE_ROUNDS} more rounds, and "
                "went to the richest player."
            )
        self.assumptions = ("The game is over.",) if self._is_over else tuple(sentences)

    def interval(self, player: str | int) -> tuple[float, float]:
        """The 95% interval of a player's chance, by Wilson's method, if those bots play on."""
        chance = self[player]
        if self._is_over or ByPlayer(self.players, self._out)[player]:
            return chance, chance
        _, _, low, high = win_rate(chance * self.games, self.games)
        return low, high

    def _table(self) -> Rows:
        rows = [
            [name, percent(chance, 1), " to ".join(percent(end, 1) for end in self.interval(name))]
            for name, chance in self.items()
        ]
        return ["Player", "Chance of winning", "95% interval"], rows


def _out_of_the_game(position: Any) -> list[bool]:
    playing = getattr(position, "playing", [True] * len(position.players))
    return [not is_playing for is_playing in playing]


def _who_played(players: Sequence[str], bots: Sequence[str]) -> str:
    if len(set(bots)) == 1:
        return f"{bots[0]} played for everyone: other players would have other chances."
    pairs = (f"{bot} for {player}" for player, bot in zip(players, bots, strict=True))
    return f"The bots that played were {listed(pairs)}."


def win_chances(
    game: BaseGame[Any, Any],
    seen_by: str | int | None = None,
    games: int = 1000,
    seed: int | None = 1,
    bots: Bots = None,
    executor: Executor | None = None,
    *,
    progress: bool | None = None,
) -> WinChances:
    """Each player's chance of winning, measured by letting bots play on from here many times.

    - `seen_by`: whose hand is known. Left out, nobody's. Each game deals the rest afresh.
    - `bots`: a bot for everyone, or a list with one for each player. Left out, `Bot`, or
      `SensibleBot` in Monopoly Revised.
    - `executor` and `progress`: as for `tournament`. The result does not depend on them.

    >>> game = Game(["Ada", "Ben"], rounds=2, position={"cash": {"Ada": 3000}})
    >>> win_chances(game, games=50)["Ada"]
    1.0
    """
    return finished(win_chances_steps(game, seen_by, games, seed, bots, executor), progress)


def win_chances_steps(
    game: BaseGame[Any, Any],
    seen_by: str | int | None = None,
    games: int = 1000,
    seed: int | None = 1,
    bots: Bots = None,
    executor: Executor | None = None,
) -> Iterator[WinChances]:
    """`win_chances` a few games at a time. Each step gives the result so far."""
    game = any_game(game, "win_chances")
    games = whole("games", games, 1, MAX_GAMES)
    check_executor(executor)
    viewer = None if seen_by is None else int(game.seat(seen_by))
    job = _Job(type(game), game.position.copy(), viewer, _seated(game, bots), as_seed(seed))
    run_bots(game.copy(), job.bots, steps=0)  # What cannot work is refused before any is sent.
    return _steps(job, 1 if game.over else games, executor)


def _seated(game: BaseGame[Any, Any], bots: object) -> list[BaseBot]:
    count = len(game.players)
    if bots is None and isinstance(game, Game):
        bots = Bot
    elif bots is None:
        from monolab.games.revised import SensibleBot

        bots = SensibleBot
    if not isinstance(bots, list | tuple):
        return [as_bot(bots, game.kind) for _ in range(count)]
    if len(bots) != count:
        raise BadValueError(
            f"bots must be one bot, or a list with a bot for each of the {count} players, "
            f"not {shown(bots)}."
        )
    return [as_bot(bot, game.kind) for bot in bots]


def _steps(job: _Job, games: int, executor: Executor | None) -> Iterator[WinChances]:
    position = job.position
    rounds_left = min(60, position.rounds - position.round + 1) if position.rounds else 60
    size = max(1, _TURNS_IN_A_STEP // (rounds_left * len(position.players)))
    wins, played, cut_short = [0.0] * len(position.players), 0, 0
    with closing(in_batches(_play_out, job, games, executor, size)) as batches:
        for batch in batches:
            for ending in batch:
                cut_short += ending.cut_short
                for seat in ending.winners:
                    wins[seat] += 1 / len(ending.winners)
            played += len(batch)
            yield WinChances(job, wins, played, cut_short, played / games)


def _play_out(job: _Job, numbers: range) -> Iterator[_Ending]:
    position = job.position.copy()
    is_endless = issubclass(job.kind, Game) and position.rounds is None
    if is_endless:
        position.rounds = position.round + MORE_ROUNDS - 1
    game = job.kind.from_position(position)
    view = game.table_view() if job.seen_by is None else game.view(job.seen_by)
    for number in numbers:
        sample = view.sample(derived_seed(job.seed, number))
        run_bots(sample, [fresh(bot) for bot in job.bots])
        yield _Ending(sample.position.winners, is_endless and sample.hit_round_limit)
