"""The quantiles that intervals need. scipy has them, but a browser may not have scipy."""

import math
from functools import lru_cache
from statistics import NormalDist

_TINY = 1e-300


@lru_cache(maxsize=16)
def student_quantile(freedom: int, tail: float) -> float:
    """The t that Student's distribution exceeds with chance `tail`, which is below a half.

    >>> round(student_quantile(10, 0.025), 6)
    2.228139
    """
    return math.sqrt(freedom * (1 / beta_quantile(freedom / 2, 0.5, 2 * tail) - 1))


def beta_quantile(a: float, b: float, chance: float) -> float:
    """The x that the beta distribution is below with this chance: Newton's method, in a bracket."""
    mean = a / (a + b)
    x = mean + NormalDist().inv_cdf(chance) * math.sqrt(mean * (1 - mean) / (a + b + 1))
    low, high = _TINY, 1.0
    for _ in range(200):
        if not low < x < high:
            x = math.sqrt(low) * math.sqrt(high)
        below, density = _beta_distribution(a, b, x)
        low, high = (x, high) if below < chance else (low, x)
        step = (below - chance) / density if density else math.inf
        if min(abs(step), high - low) <= 1e-11 * x:
            break
        x -= step
    return x


def _beta_distribution(a: float, b: float, x: float) -> tuple[float, float]:
    """The chance to be below x, and the density there."""
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    front = math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta)
    if x < (a + 1) / (a + b + 2):
        below = front / (a * _continued_fraction(a, b, x))
    else:
        below = 1 - front / (b * _continued_fraction(b, a, 1 - x))
    return below, front / (x * (1 - x))


def _continued_fraction(a: float, b: float, x: float) -> float:
    """The incomplete beta function's 1 + d₁/(1 + d₂/(1 + …)), by Lentz's method."""
    value, upper, lower = 1.0, 1.0, 0.0
    for n in range(1, 100_000):
        m = n // 2
        rising = -(a + m) * (a + b + m) if n % 2 else m * (b - m)
        term = rising * x / ((a + n - 1) * (a + n))
        upper, lower = 1 + term / upper or _TINY, 1 / (1 + term * lower or _TINY)
        value *= upper * lower
        if n % 2 and abs(upper * lower - 1) < 1e-14:
            break
    return value
