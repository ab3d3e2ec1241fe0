"""Lesson 15's experiments on bots. Each yields the share done, and its estimate so far."""

import statistics
from collections.abc import Generator, Iterator, Sequence
from typing import Any, NamedTuple

import monolab as ml
from monolab._checks import one_of
from monolab.coach import review_steps
from monolab.games.bots import run_bots
from monolab.games.tournaments import tournament_steps

SHORT_GAME: dict[str, Any] = {"rounds": 18, "deal": 7}
"""The set-up screen's game for a class period, for two players."""
DECKS = {"Classic": ml.Rules(), "With the deck": ml.Rules(strategy_deck=True)}
HOUSE_RULES: dict[str, tuple[str, dict[str, Any]]] = {
    "jackpot": ("Free Parking jackpot", {"free_parking_jackpot": True}),
    "no auctions": ("No auctions", {"auctions": False}),
    "double salary": ("Double salary on Go", {"double_salary_on_go": True}),
    "no rent in jail": ("No rent in jail", {"rent_in_jail": False}),
}
_FEWEST = 3
"""Games, before their spread says anything."""
_Z = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A figure from so many games, with its 95% interval."""

    value: float
    low: float
    high: float
    games: int


Experiment = Iterator[tuple[float, Estimate | None]]


def rivals(better_at: str) -> list[ml.Bot]:
    """Two bots, of which the first is better at this."""
    pairs = {
        "everything": [ml.ExpertBot(), ml.Bot()],
        "spending": [ml.Bot(), ml.CautiousBot()],
        "building": [ml.StrongBot(), ml.Bot()],
        "cards": [ml.Bot(), ml.Bot(cards=False)],
    }
    return pairs[one_of("better_at", better_at, tuple(pairs))]


def win_rate(bots: Sequence[ml.Bot], rules: ml.Rules, games: int) -> Experiment:
    """How often the first bot wins a short game."""
    for done, standings in enumerate(tournament_steps(bots, games, None, rules, **SHORT_GAME), 1):
        _, rate, low, high = standings[0]
        yield done / games, Estimate(rate, low, high, standings.games)


def length(players: int, rules: ml.Rules, games: int) -> Experiment:
    """The mean number of rounds in a full game among standard bots."""
    estimate = None
    for done, standings in enumerate(tournament_steps([ml.Bot] * players, games, None, rules), 1):
        if standings.games == done >= _FEWEST:
            mean, margin = statistics.fmean(standings.lengths), _margin(standings.lengths)
            estimate = Estimate(mean, max(0, mean - margin), mean + margin, done)
        yield done / games, estimate


def reviewed(
    bots: Sequence[ml.Bot], rules: ml.Rules, seed: int | None = None
) -> Generator[float, None, ml.Review]:
    """The review of one short game. It yields the share done."""
    game = ml.Game(["Ada", "Ben"], rules, seed, **SHORT_GAME)
    while not game.over:
        run_bots(game, bots, until_turn=game.turn + 1)
        yield 0.0
    for review in review_steps(game):
        yield review.progress
    return review


def luck(bots: Sequence[ml.Bot], rules: ml.Rules, games: int) -> Experiment:
    """The `luck_share` of so many reviewed games."""
    reviews: list[ml.Review] = []
    estimate = None
    while len(reviews) < games:
        steps = reviewed(bots, rules)
        try:
            while True:
                yield (len(reviews) + next(steps)) / games, estimate
        except StopIteration as end:
            reviews.append(end.value)
        estimate = luck_share(reviews) if len(reviews) >= _FEWEST else None
    yield 1.0, estimate


def luck_share(reviews: Sequence[ml.Review]) -> Estimate:
    """How much of the winners' climb, from their starting chance to certainty, was luck."""
    luck = [sum(r.end[name] * r.luck[name] for name in r.players) for r in reviews]
    climb = [sum(r.end[n] * (r.end[n] - r.start[n]) for n in r.players) for r in reviews]
    share = sum(luck) / sum(climb)
    misses = [lucky - share * climbed for lucky, climbed in zip(luck, climb, strict=True)]
    margin = _margin(misses) / statistics.fmean(climb)
    return Estimate(share, share - margin, share + margin, len(reviews))


def _margin(values: Sequence[float]) -> float:
    return _Z * statistics.stdev(values) / len(values) ** 0.5
