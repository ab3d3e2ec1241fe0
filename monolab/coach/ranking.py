"""From the trials of each choice to the advice, and the margin by which the others fall short."""

from statistics import NormalDist, fmean
from typing import NamedTuple

from monolab.coach.choices import family
from monolab.coach.reasons import Reasons
from monolab.coach.trials import OPPONENTS, Outcome
from monolab.games.classic import Game
from monolab.games.classic import actions as a
from monolab.games.values import Action

_TRIFLE = 0.003
"""Every margin has this much more, for so small a change may be the estimate's own error."""
_DECIDED = 0.02
"""With a chance this near to 0 or 1 whatever is chosen, chances no longer tell choices apart."""
_Z = NormalDist().inv_cdf(0.975)

Results = dict[Action, list[Outcome]]
"""Each choice's trials, against the opponents in rotation."""
Scores = dict[Action, list[float]]


class RankedChoice(NamedTuple):
    """One choice, and the `chance` of winning after it.

    `change` is that chance less the best choice's, give or take `margin`, which covers the luck of
    the trials and the opponents' disagreement. It is `too_close` to call if luck could explain the
    change, or if it does better against some opponent. A decided game is judged by wealth.
    """

    action: Action
    chance: float
    change: float
    margin: float
    too_close: bool
    reason: str


class Comparison(NamedTuple):
    """The mean `change` from one choice to another, its `margin`, and if it `may_be_as_good`."""

    change: float
    margin: float
    may_be_as_good: bool


def stakes(results: Results, running: list[Action]) -> str:
    """Whether the game is all but "won" or "lost" whatever is chosen, or is still "open"."""
    chances = [fmean([found.chance for found in results[action]]) for action in running]
    if min(chances) > 1 - _DECIDED:
        return "won"
    return "lost" if max(chances) < _DECIDED else "open"


def merits(results: Results, running: list[Action]) -> Scores:
    """What the trials are compared by: the chance of winning or, in a decided game, wealth."""
    if stakes(results, running) == "open":
        return _chances(results)
    return {action: [found.share for found in trials] for action, trials in results.items()}


def _chances(results: Results) -> Scores:
    return {action: [found.chance for found in trials] for action, trials in results.items()}


def ranked(
    game: Game, results: Results, running: list[Action], reasons: Reasons
) -> list[RankedChoice]:
    """The advice first, and then the best of each other `family` of choices against it."""
    scores, chances = merits(results, running), _chances(results)
    best = _recommended(scores, running)
    top, standings = fmean(chances[best]), {}
    for action in results:
        found = compared(scores[action], scores[best])
        standings[action] = found.may_be_as_good, action in running, found.change
    del standings[best]
    others, listed = [], set() if game.question == "debt" else {family(game, best)}
    for action in sorted(standings, key=standings.__getitem__, reverse=True):
        is_poor_offer = isinstance(action, a.Trade) and not standings[action][0]
        if family(game, action) not in listed and not is_poor_offer:
            listed.add(family(game, action))
            change, margin, _ = compared(chances[action], chances[best])
            margin = max(margin, change)  # It may have led on a few samples, or with one opponent.
            chance, too_close = min(1.0, max(0.0, top + change)), standings[action][0]
            why = reasons.against(action, best, too_close)
            others.append(RankedChoice(action, chance, change, margin, too_close, why))
    others.sort(key=lambda choice: (not choice.too_close, -choice.change))
    rival = _rival(game, others)
    why = reasons.for_best(best, rival and rival.action, bool(rival and rival.too_close))
    return [RankedChoice(best, top, 0.0, 0.0, False, why), *others]


def _rival(game: Game, others: list[RankedChoice]) -> RankedChoice | None:
    """What the advice is explained against: the other answer to the question that was asked."""
    answers = (game.legal()[0], a.USE_JAIL_CARD, a.PAY_FINE) if game.question != "debt" else ()
    asked = (choice for answer in answers for choice in others if choice.action == answer)
    return next(asked, others[0] if others else None)


def _recommended(scores: Scores, running: list[Action]) -> Action:
    """The best of those that clearly beat the plain choice, which is first, or else that one."""
    plain, gains = running[0], {}
    for action in running[1:]:
        change, margin, _ = compared(scores[action], scores[plain])
        if change > margin:
            gains[action] = change
    return max(gains, key=gains.__getitem__, default=plain)


def compared(mine: list[float], theirs: list[float]) -> Comparison:
    """One choice against another, on the samples that they share.

    The margin is a 95% interval, plus the distance to the opponent who disagrees most. As much of
    the opponents' disagreement as luck would explain is left out of that.
    """
    gaps = [one - other for one, other in zip(mine, theirs, strict=False)]
    change, kinds = fmean(gaps), len(OPPONENTS)
    error = _variance(gaps) / len(gaps)
    by_opponent = [fmean(gaps[kind::kinds]) for kind in range(kinds)]
    dissent = change - min(by_opponent) if change > 0 else max(by_opponent) - change
    spread = _variance(by_opponent)
    real = 1 - kinds * error / spread if spread > kinds * error else 0
    luck = _Z * error**0.5 + _TRIFLE
    suits_someone = any(_is_clear_gain(gaps[kind::kinds]) for kind in range(kinds))
    return Comparison(change, luck + real * dissent, change >= -luck or suits_someone)


def _is_clear_gain(gaps: list[float]) -> bool:
    return fmean(gaps) > _Z * (_variance(gaps) / len(gaps)) ** 0.5 + _TRIFLE


def _variance(values: list[float]) -> float:
    mean = fmean(values)
    return sum([(value - mean) ** 2 for value in values]) / (len(values) - 1)
