"""Lesson 14: sampling distributions, the normal curve, confidence intervals and p-values."""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from fractions import Fraction
from statistics import NormalDist
from typing import Any

import monolab as ml
from monolab.course import BoardPlay, Lesson, bar_chart, interval_chart, new_dice, slow
from monolab.course.lessons.l14_how_sure.questions import CLASS, LEVEL, QUESTIONS, ROLLS
from monolab.course.lessons.l14_how_sure.sampling import (
    HALF,
    HITS,
    TRUTH,
    as_extreme,
    binomial,
    hits,
    interval,
    multiplier,
    p_value,
    standard_error,
    within,
)

RUNS, WINS, GAMES = 1000, 60, 100
EXAMPLE = 45
_BANDS = range(20, 60, 2)
_FEWEST = 10
"""Hits, and misses, before the normal curve is to be trusted."""
_PLAIN, _MARKED = "#56b4e9", "#d55e00"


def _check(name: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise ml.BadValueError(f"{name} must be a whole number from {least:,} to {most:,}.")


class HowSure(Lesson):
    notebook = "14-how-sure"
    title = "How sure is a simulation?"
    idea = "Sampling distributions, the normal curve, confidence intervals and p-values"
    questions = QUESTIONS
    worksheet = (
        "From Just Visiting, some totals of two dice reach an orange street. An estimate of a "
        "chance *p* from *n* trials has a **standard error** of √(*p*(1 − *p*) ÷ *n*). Its "
        "***z*-score** is its distance above *p*, in standard errors. A **confidence interval** "
        f"reaches {multiplier(float(LEVEL)):.2f} standard errors to each side of the estimate."
    )

    def figures(self) -> Mapping[str, Any]:
        estimate, error = Fraction(EXAMPLE, ROLLS), standard_error(TRUTH, ROLLS)
        lead = (Fraction(WINS, GAMES) - HALF) / standard_error(HALF, GAMES)
        return {
            "truth": TRUTH,
            "untruth": 1 - TRUTH,
            "hits": sum(HITS),
            "outcomes": len(HITS),
            "rolls": ROLLS,
            "runs": RUNS,
            "class": CLASS,
            "typical": error,
            "areas": {errors: within(errors) for errors in (1, 2, 3)},
            "level": LEVEL,
            "multiplier": multiplier(float(LEVEL)),
            "example": {
                "hits": EXAMPLE,
                "estimate": estimate,
                "rest": 1 - estimate,
                "z": (estimate - TRUTH) / error,
                "margin": multiplier(float(LEVEL)) * standard_error(estimate, ROLLS),
                "ends": interval(EXAMPLE, ROLLS, float(LEVEL)),
            },
            "wins": WINS,
            "losses": GAMES - WINS,
            "games": GAMES,
            "kim": p_value(WINS, GAMES),
            "kim_by_curve": 1 - within(lead),
            "threshold": 1 - LEVEL,
            "coverage": sum(
                binomial(ROLLS, n, TRUTH)
                for n in range(ROLLS + 1)
                if _holds_truth(interval(n, ROLLS, float(LEVEL)))
            ),
        }

    def work_ahead(self) -> Iterator[object]:
        yield ml.simulate  # Each name is imported when it is first used.
        yield ml.landing_odds(exact=False)

    def roll(self) -> BoardPlay:
        """The board, on which every roll starts from Just Visiting."""
        options: dict[str, Any] = {"start": "Just Visiting", "afresh": True, "draws": False}
        return BoardPlay(self, "visiting", mark="orange", rolls=[1, 10, ROLLS], **options)

    def own_interval(self) -> str:
        """The student's own estimate, with its interval."""
        board = self.roll()
        seen, rolls = sum(board.walk.landings[place] for place in board.marked), board.walk.rolls
        board.close()
        if min(seen, rolls - seen) < _FEWEST:
            return f"Go back and roll {ROLLS} times on the board, to see your own interval here."
        low, high = ends = interval(seen, rolls, float(LEVEL))
        verdict = "It holds the truth." if _holds_truth(ends) else "By bad luck, it misses."
        return (
            f"On the board, {seen:,} of your {rolls:,} rolls reached orange. So your own interval "
            f"runs from {low:.1%} to {high:.1%}. {verdict}"
        )

    @slow
    def simulate(self, rolls: int = ROLLS) -> Generator[Any, None, ml.Picture]:
        """The estimates of many simulations, on an axis that does not depend on their length."""
        _check("rolls", rolls, 50, 5000)
        dice, seen = new_dice(), Counter[int]()
        for run in range(1, RUNS + 1):
            percent = 100 * hits(dice, rolls) // rolls
            seen[min(max(percent - percent % _BANDS.step, _BANDS[0]), _BANDS[-1])] += 1
            yield (run / RUNS, _estimates(seen, rolls)) if run % 25 == 0 else run / RUNS
        return _estimates(seen, rolls)

    def bell(self, rolls: int = ROLLS) -> ml.Picture:
        """The exact chance of each number of hits, with the normal curve's."""
        _check("rolls", rolls, 1, 400)
        curve = NormalDist(float(rolls * TRUTH), rolls * standard_error(TRUTH, rolls))
        counts = [n for n in range(rolls + 1) if abs(curve.zscore(n)) < 4]
        return bar_chart(
            counts,
            {"Exact": [binomial(rolls, n, TRUTH) for n in counts]},
            marks={"The normal curve": map(curve.pdf, counts)},
            title=f"The chance of each number of hits in {rolls} rolls",
            x_label="Hits",
            colours=[_PLAIN],
            percent=True,
        )

    def intervals(self, confidence: int = 95, rolls: int = ROLLS) -> ml.Picture:
        """A class's confidence intervals, at a level in per cent. Those that miss stand out."""
        _check("confidence", confidence, 1, 99)
        _check("rolls", rolls, 30, 10**5)
        dice = new_dice()
        counts = [hits(dice, rolls) for _ in range(CLASS)]
        ends = [interval(count, rolls, confidence / 100) for count in counts]
        caught = [*map(_holds_truth, ends)]
        return interval_chart(
            range(1, CLASS + 1),
            [count / rolls for count in counts],
            ends,
            TRUTH,
            title=f"{sum(caught)} of {CLASS} intervals hold the truth ({rolls:,} rolls each)",
            x_label="Student",
            y_label=f"Estimate and {confidence}% interval",
            percent=True,
        )

    def by_luck(self, wins: int = WINS) -> ml.Picture:
        """The scores of two equal players, with those as extreme as this one marked."""
        _check("wins", wins, 0, GAMES)
        reach = max(18, abs(wins - GAMES // 2))
        scores, extreme = range(GAMES // 2 - reach, GAMES // 2 + reach + 1), as_extreme(wins, GAMES)
        return bar_chart(
            scores,
            [binomial(GAMES, score, HALF) for score in scores],
            colours=[_MARKED if score in extreme else _PLAIN for score in scores],
            title=f"If the bots are equal, a score as uneven as {wins} to {GAMES - wins} has "
            f"chance {float(p_value(wins, GAMES)):.2g}",
            x_label=f"Wins in {GAMES} games",
            y_label="Exact chance",
            percent=True,
        )


def _estimates(seen: Counter[int], rolls: int) -> ml.Picture:
    return bar_chart(
        _BANDS,
        [seen[band] / RUNS for band in _BANDS],
        title=f"{seen.total():,} of {RUNS:,} simulations, each of {rolls:,} rolls",
        x_label="Estimate in per cent, rounded down (the end bars take all beyond them)",
        y_label="Share of simulations",
        percent=True,
    )


def _holds_truth(ends: tuple[float, float]) -> bool:
    low, high = ends
    return low <= TRUTH <= high
