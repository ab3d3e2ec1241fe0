"""Lesson 15's experiments on bots. Each gives a figure with its 95% interval."""

import statistics
from collections.abc import Sequence
from typing import Any, NamedTuple

import monolab as ml
from monolab._checks import one_of
from monolab.games.batches import progress_bar
from monolab.games.bots import run_bots

SHORT_GAME: dict[str, Any] = {"rounds": 18, "deal": 7}
"""The set-up screen's game for a class period, for two players."""
DECKS = {"Classic": ml.Rules(), "With the deck": ml.Rules(strategy_deck=True)}
HOUSE_RULES: dict[str, tuple[str, dict[str, Any]]] = {
    "jackpot": ("Free Parking jackpot", {"free_parking_jackpot": True}),
    "no auctions": ("No auctions", {"auctions": False}),
    "double salary": ("Double salary on Go", {"double_salary_on_go": True}),
    "no rent in jail": ("No rent in jail", {"rent_in_jail": False}),
}
_QUICK_GAMES, _GAMES_IN_A_REVIEW = 100, 10
_Z = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def rivals(better_at: str) -> list[ml.Bot]:
    """Two bots, of which the first is better at this."""
    pairs = {
        "everything": [ml.ExpertBot(), ml.Bot()],
        "spending": [ml.Bot(), ml.CautiousBot()],
        "cards": [ml.Bot(), ml.Bot(cards=False)],
    }
    return pairs[one_of("better_at", better_at, tuple(pairs))]


def win_rate(bots: Sequence[ml.Bot], rules: ml.Rules, games: int) -> Estimate:
    """How often the first bot wins a short game."""
    _, rate, low, high = ml.tournament(
        bots, games, rules=rules, progress=_bar(games), **SHORT_GAME
    )[0]
    return Estimate(rate, low, high)


def length(players: int, rules: ml.Rules, games: int) -> Estimate:
    """The mean number of rounds in a full game among standard bots."""
    lengths = ml.tournament([ml.Bot] * players, games, rules=rules, progress=_bar(games)).lengths
    mean, margin = statistics.fmean(lengths), _margin(lengths)
    return Estimate(mean, mean - margin, mean + margin)


def reviewed(bots: Sequence[ml.Bot], rules: ml.Rules, seed: int | None = None) -> ml.Review:
    """The review of one short game."""
    game = ml.Game(["Ada", "Ben"], rules, seed, **SHORT_GAME)
    run_bots(game, bots)
    return ml.review(game, progress=False)


def many_reviewed(bots: Sequence[ml.Bot], rules: ml.Rules, games: int) -> list[ml.Review]:
    reviews = []
    with progress_bar(games, _bar(games * _GAMES_IN_A_REVIEW), unit=" reviews") as bar:
        for _ in range(games):
            reviews.append(reviewed(bots, rules))
            bar.update()
    return reviews


def luck_share(reviews: Sequence[ml.Review]) -> Estimate:
    """How much of the winners' climb, from their starting chance to certainty, was luck."""
    luck = [sum(r.end[name] * r.luck[name] for name in r.players) for r in reviews]
    climb = [sum(r.end[n] * (r.end[n] - r.start[n]) for n in r.players) for r in reviews]
    share = sum(luck) / sum(climb)
    misses = [lucky - share * climbed for lucky, climbed in zip(luck, climb, strict=True)]
    margin = _margin(misses) / statistics.fmean(climb)
    return Estimate(share, share - margin, share + margin)


def _bar(games: int) -> bool | None:
    """Whether to show progress: never for a run that is over in a moment."""
    return None if games > _QUICK_GAMES else False


def _margin(values: Sequence[float]) -> float:
    return _Z * statistics.stdev(values) / len(values) ** 0.5
