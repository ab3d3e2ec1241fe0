"""Each template's answer, found apart from the bank: by listing every outcome where it can be."""

import itertools
import math
from collections import Counter
from fractions import Fraction as F
from functools import cache
from statistics import NormalDist

import numpy as np

import monolab as ml


def dice(sides=6):
    return list(itertools.product(range(1, sides + 1), repeat=2))


def share(outcomes, event):
    outcomes = list(outcomes)
    return sum(bool(event(outcome)) for outcome in outcomes) / len(outcomes)


def mean(values):
    return float(np.mean(list(values)))


def total_is(*totals, sides=6):
    return share(dice(sides), lambda d: sum(d) in totals)


def series(p, length):
    """Every series of hits and misses, with its chance."""
    for hits in itertools.product((0, 1), repeat=length):
        yield hits, math.prod(float(p) if hit else 1 - float(p) for hit in hits)


def chance(p, length, event):
    return sum(weight for hits, weight in series(p, length) if event(hits))


def jail(caught, freed):
    return np.array([[1 - caught, caught], [freed, 1 - freed]], dtype=float)


def long_run(caught, freed):
    return np.linalg.matrix_power(jail(caught, freed), 4096)[0]


def can_land(ahead, hand, sides):
    return share(dice(sides), lambda d: any(sum(d) + card == ahead for card in (0, *hand)))


def one_path(caught, freed, free, held):
    states = [0] * (free + 1) + [1] * held
    return math.prod(jail(caught, freed)[step] for step in itertools.pairwise(states))


def ruin(goal, start, up):
    matrix = np.eye(goal + 1)
    for coins in range(1, goal):
        matrix[coins, coins - 1 : coins + 2] = 1 - up, 0, up
    return np.linalg.matrix_power(matrix, 4096)[start, 0]


def dodge_hotels(near, gaps, card, sides):
    hotels = {near, near + gaps[0], near + gaps[1]}
    return share(dice(sides), lambda d: {sum(d), sum(d) + card} <= hotels)


def supply_needed(ahead, rise, sides):
    from scipy import optimize

    plain, full = can_land(ahead, (), sides), can_land(ahead, (-2, -1, 1, 2), sides)
    return optimize.brentq(lambda p: p * full + (1 - p) * plain - plain * (1 + rise / 100), 0, 1)


def is_it_a_bluff(holds, honest, bluffs):
    worlds = Counter()
    for deal, talk in itertools.product(range(20), repeat=2):
        has = F(deal, 20) < holds
        worlds[has, F(talk, 20) < (honest if has else bluffs)] += 1
    return worlds[True, True] / (worlds[True, True] + worlds[False, True])


def rent_on_one_roll(group, ahead, houses, sides):
    spaces = ml.Rules().board.spaces
    start = next(space.index for space in spaces if space.group == group) - ahead
    landings = [spaces[(start + sum(d)) % 40] for d in dice(sides)]
    return mean(space.rent[houses] if space.group == group else 0 for space in landings)


def spread_of_a_sum(spread, turns):
    """An income that is `spread` above or below its mean, with equal chances."""
    from scipy import stats

    return math.sqrt(
        sum(
            stats.binom.pmf(range(turns + 1), turns, 0.5)
            * (spread * (2 * np.arange(turns + 1) - turns)) ** 2
        )
    )


def narrower_interval(games, times, goal):
    from scipy import optimize

    def margin(n):
        return NormalDist(0, math.sqrt(0.25 / n)).inv_cdf(0.975)

    return optimize.brentq(lambda n: margin(n) * times - margin(games), 1, 10**6)


def chi_squared(each, first, second, third):
    from scipy import stats

    counts = [each + first, each + second, each + third]
    return stats.chisquare([*counts, 4 * each - sum(counts)]).statistic


def holds_the_card(unseen, left, hand):
    from scipy import stats

    return stats.hypergeom.sf(0, unseen, left, hand)


def exact_p_value(games, losses):
    from scipy import stats

    return stats.binomtest(games - losses, games, alternative="greater").pvalue


def spread_of(weights):
    values = np.arange(len(weights))
    return math.sqrt(weights @ (values - weights @ values) ** 2)


def binomial(n, p):
    from scipy import stats

    return stats.binom.pmf(range(n + 1), n, float(p))


def luck_of_a_roll(ahead, bad, good):
    return bad - mean(bad if sum(d) == ahead else good for d in dice())


COUNTED = {
    "one-total": lambda sides, total: share(dice(sides), lambda d: sum(d) == total),
    "at-least-a-total": lambda sides, least: share(dice(sides), lambda d: sum(d) >= least),
    "three-streets": lambda near, middle, far, sides: total_is(near, middle, far, sides=sides),
    "one-high-face": lambda sides, least: share(dice(sides), lambda d: any(f >= least for f in d)),
    "gap-between-dice": lambda sides, gap: share(dice(sides), lambda d: max(d) - min(d) == gap),
    "expected-count": lambda total, rolls: binomial(rolls, total_is(total)) @ range(rolls + 1),
    "pooled-estimate": lambda few, few_hits, many, many_hits: mean(
        [n < few_hits for n in range(few)] + [n < many_hits for n in range(many)]
    ),
    "spread-of-a-count": lambda total, rolls: spread_of(binomial(rolls, total_is(total))),
    "chi-squared": chi_squared,
    "doubles-given-total": lambda sides, least: share(
        (d for d in dice(sides) if sum(d) >= least), lambda d: len(set(d)) == 1
    ),
    "total-given-a-face": lambda sides, face, least: share(
        (d for d in dice(sides) if face in d), lambda d: sum(d) >= least
    ),
    "doubles-or-total": lambda sides, least: share(
        dice(sides), lambda d: len(set(d)) == 1 or sum(d) >= least
    ),
    "after-a-dry-spell": lambda total, missed, run, sides: chance(
        total_is(total, sides=sides), run, all
    ),
    "out-within": lambda sides, tries: chance(
        share(dice(sides), lambda d: d[0] == d[1]), tries, any
    ),
    "first-on-try": lambda total, roll, sides: chance(
        total_is(total, sides=sides), roll, lambda h: sum(h) == h[-1] == 1
    ),
    "exactly-so-many": lambda total, rolls, hits, sides: chance(
        total_is(total, sides=sides), rolls, lambda h: sum(h) == hits
    ),
    "mean-wait": lambda first, second, sides: np.sum(
        (1 - total_is(first, second, sides=sides)) ** np.arange(6000)
    ),
    "one-path": one_path,
    "two-steps": lambda caught, freed: (jail(caught, freed) @ jail(caught, freed))[0, 1],
    "round-a-ring": lambda size, sides, space: share(dice(sides), lambda d: sum(d) % size == space),
    "next-distribution": lambda caught, freed, share: ([1 - share, share] @ jail(caught, freed))[1],
    "long-run-share": lambda caught, freed: long_run(caught, freed)[1],
    "between-arrests": lambda caught, freed: 1 / (long_run(caught, freed)[0] * caught),
    "rent-on-one-roll": rent_on_one_roll,
    "payback": lambda cost, rent, rise, one_in: cost / mean([rise] + [0] * (one_in - 1)),
    "draw-a-card": lambda prizes, prize, fines, fine: mean(
        ([prize] * prizes + [-fine] * fines + [0] * 16)[:16]
    ),
    "hit-with-a-card": lambda ahead, card, sides: can_land(ahead, [card], sides),
    "hit-with-two-cards": lambda ahead, card, other, sides: can_land(ahead, [card, other], sides),
    "dodge-hotels": dodge_hotels,
    "card-on-some-rolls": lambda ahead, card, supply, sides: mean(
        can_land(ahead, [card] if F(n, 10) < supply else [], sides) for n in range(10)
    ),
    "supply-needed": supply_needed,
    "saved-on-one-roll": lambda ahead, rent, card, sides: mean(
        rent if sum(d) == ahead else 0 for d in dice(sides)
    ),
    "keep-the-card": lambda danger, rolls, rent: rent * chance(danger, rolls, any),
    "holds-the-card": holds_the_card,
    "two-of-a-kind": lambda size, alike: share(
        itertools.permutations(range(size), 2), lambda c: max(c) < alike
    ),
    "is-it-a-bluff": is_it_a_bluff,
    "ruin": ruin,
    "income-variance": lambda p, low, rise: np.var(
        [low + rise * (F(n, 20) < p) for n in range(20)]
    ),
    "spread-of-a-sum": spread_of_a_sum,
    "too-little-to-pay": lambda p, income, turns: chance(
        p, turns, lambda h: income * sum(h) < 1.5 * income
    ),
    "fair-prize": lambda least, stake, sides: stake / share(dice(sides), lambda d: sum(d) >= least),
    "best-of-three": lambda p: chance(p, 3, lambda wins: sum(wins) > 1),
    "standard-error": lambda share, games: spread_of(binomial(games, share)) / games,
    "narrower-interval": narrower_interval,
    "z-score": lambda games, lead: lead / spread_of(binomial(games, 0.5)),
    "exact-p-value": exact_p_value,
    "luck-of-a-roll": luck_of_a_roll,
    "one-card": lambda size, good: share(range(size), lambda card: card < good),
    "relative-frequency": lambda rolls, sixes: mean(roll < sixes for roll in range(rolls)),
    "within-a-group": lambda games, first, won: share(
        (game for game in range(games) if game < first), lambda game: game < won
    ),
    "two-spins": lambda parts, red, others, blue: share(
        itertools.product(range(parts), range(others)), lambda s: s[0] < red and s[1] < blue
    ),
    "doubles-of-other-dice": lambda sides, twos, others, matches: share(
        itertools.product(
            ([2] * twos + [3] * sides)[:sides], ([2] * matches + [3] + [8] * others)[:others]
        ),
        lambda d: d[0] == d[1],
    ),
    "one-prize": lambda faces, prize: mean(prize * (face < faces) for face in range(6)),
}
COUNTED = {key: cache(count) for key, count in COUNTED.items()}
