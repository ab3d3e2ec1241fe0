"""What a tournament found."""

import math
import statistics
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from monolab._checks import shown, suggestion
from monolab._display import html_note, html_table, percent, text_table
from monolab.errors import UnknownNameError

_Z = statistics.NormalDist().inv_cdf(0.975)


class GameResult(NamedTuple):
    """One game. `order[seat]` is the place in the list of bots of the one that sat there."""

    seed: int
    order: tuple[int, ...]
    winning_seats: tuple[int, ...]
    rounds: int
    turns: int
    hit_round_limit: bool


class WinRate(NamedTuple):
    """A share of the games, and its 95% interval. Those who tie split that game's win."""

    wins: float
    rate: float
    low: float
    high: float


def win_rate(wins: float, games: int) -> WinRate:
    """Wilson's interval, which stays sensible near 0 and 1."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(max(0, wins * (games - wins)) / games + _Z**2 / 4) / (games + _Z**2)
    rate = wins / games
    return WinRate(wins, rate, max(0, min(rate, middle - reach)), min(1, max(rate, middle + reach)))


class Standings(Mapping[str, WinRate]):
    """Each bot's `WinRate`, by its name or by its place in the list of bots.

    `by_seat` has the same for each seat, `lengths` the rounds of every game, `hit_round_limit` the
    number of games that were stopped, and `outcomes` each game with its seed.
    """

    def __init__(
        self,
        names: Sequence[str],
        outcomes: Sequence[GameResult],
        seed: int,
        played: str,
        rotate: bool = True,
    ) -> None:
        self.names, self.outcomes, self.seed = tuple(names), tuple(outcomes), seed
        self.games = len(outcomes)
        self.lengths = tuple(outcome.rounds for outcome in outcomes)
        self.median_length = statistics.median(self.lengths)
        self.hit_round_limit = sum(outcome.hit_round_limit for outcome in outcomes)
        by_bot, by_seat = [0.0] * len(names), [0.0] * len(names)
        for outcome in outcomes:
            for seat in outcome.winning_seats:
                by_seat[seat] += 1 / len(outcome.winning_seats)
                by_bot[outcome.order[seat]] += 1 / len(outcome.winning_seats)
        self.by_seat = tuple(win_rate(wins, self.games) for wins in by_seat)
        self._rates = {
            name: win_rate(wins, self.games) for name, wins in zip(names, by_bot, strict=True)
        }
        seating = "The seats rotate" if rotate else "Each bot keeps its seat"
        self.assumptions = (
            f"Estimated from {self.games:,} simulated games of {played}, seed {seed}.",
            f"{seating}, and a tie splits the win.",
            f"Games took {min(self.lengths):,} to {max(self.lengths):,} rounds, with a median of "
            f"{self.median_length:,g}; {self.hit_round_limit:,} hit the round limit.",
        )

    def __getitem__(self, bot: str | int) -> WinRate:
        if isinstance(bot, int) and 0 <= bot < len(self.names):
            bot = self.names[bot]
        if not isinstance(bot, str) or bot not in self._rates:
            hint = suggestion(bot, self.names) or f" The bots are {', '.join(self.names)}."
            raise UnknownNameError(f"No bot here is called {shown(bot)}.{hint}")
        return self._rates[bot]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def _table(self) -> tuple[list[str], list[list[str]]]:
        rows = [
            [
                name,
                f"{round(wins, 1):,g}",
                percent(rate, 1),
                f"{percent(low, 1)} to {percent(high, 1)}",
            ]
            for name, (wins, rate, low, high) in sorted(self.items(), key=lambda row: -row[1].wins)
        ]
        return ["Bot", "Wins", "Win rate", "95% interval"], rows

    def __repr__(self) -> str:
        return "\n".join([text_table(*self._table()), *self.assumptions])

    def _repr_html_(self) -> str:
        return html_table(*self._table()) + html_note(*self.assumptions)
