"""Confidence intervals from batches of games.

One roll depends on the last, so the textbook p(1 − p)/n is the wrong variance. Separate games are
independent, though, and the spread between batches of them gives the right one.
"""

from statistics import NormalDist

import numpy as np

from monolab.odds.simulation.quantiles import beta_quantile, student_quantile

_FEW = 30


def interval(counts: np.ndarray, places: tuple[int, ...], confidence: float) -> tuple[float, float]:
    """An interval for the share of some places, from `counts[batch, place]`.

    It is Clopper and Pearson's, for as many independent trials as would give the same variance.
    """
    counts = counts[counts.any(axis=1)]
    sizes, hits = counts.sum(axis=1), counts[:, list(places)].sum(axis=1)
    share, tail = hits.sum() / sizes.sum(), (1 - confidence) / 2
    trials = 1.0
    if len(sizes) > 1:
        # With no spread to measure, assume the worst that any single place shows.
        inflation = _inflation(hits, sizes) or max(1, *(_inflation(c, sizes) for c in counts.T))
        if min(len(sizes), hits.sum(), (sizes - hits).sum()) < _FEW:
            inflation = max(1, inflation)
        student = NormalDist().inv_cdf(tail) / student_quantile(len(sizes) - 1, tail)
        trials = max(1, sizes.sum() / inflation * student**2)
    yes, no = float(trials * share), float(trials * (1 - share))
    return (
        beta_quantile(yes, no + 1, tail) if yes else 0.0,
        1 - beta_quantile(no, yes + 1, tail) if no else 1.0,
    )


def _inflation(hits: np.ndarray, sizes: np.ndarray) -> float:
    """The variance of a share, as a multiple of what independent rolls would give."""
    total, share = sizes.sum(), hits.sum() / sizes.sum()
    if not np.any(hits * total - sizes * hits.sum()):
        return 0.0
    spread = np.sum((hits - share * sizes) ** 2) * len(sizes) / (len(sizes) - 1)
    return float(spread / (total * share * (1 - share)))
