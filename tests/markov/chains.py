"""Chains for the tests and the benchmark."""

import random
from fractions import Fraction


def random_row(rng, targets, total):
    inner = set()  # rng.sample refuses a range that is longer than a machine's integers.
    while len(inner) < len(targets) - 1:
        inner.add(rng.randrange(1, total))
    cuts = [0, *sorted(inner), total]
    return {j: Fraction(cuts[n + 1] - cuts[n], total) for n, j in enumerate(targets)}


def random_rows(size, width, seed, total=576):
    """A chain with 1 to `width` steps from each state. Narrow ones have many classes."""
    rng = random.Random(seed)
    counts = [rng.randint(1, min(width, size)) for _ in range(size)]
    return [random_row(rng, rng.sample(range(size), count), total) for count in counts]


def ring(size, width, seed, total=576):
    """A chain with one class, which goes round a board."""
    rng = random.Random(seed)
    ahead = range(1, width + 1)
    return [random_row(rng, [(i + step) % size for step in ahead], total) for i in range(size)]


def as_floats(rows):
    from scipy import sparse

    cells = [(float(x), i, j) for i, row in enumerate(rows) for j, x in row.items()]
    data, sources, targets = zip(*cells, strict=True)
    return sparse.csr_array((data, (sources, targets)), shape=(len(rows),) * 2)


def step(shares, rows):
    after = [0] * len(rows)
    for share, row in zip(shares, rows, strict=True):
        for j, chance in row.items():
            after[j] += share * chance
    return after


def mixed(rows0, rows1, p):
    return [
        {j: (1 - p) * a.get(j, 0) + p * b.get(j, 0) for j in a | b}
        for a, b in zip(rows0, rows1, strict=True)
    ]


def ruin(goal, win):
    """The gambler's fortune, from 0 to `goal`, as a nested dict."""
    return {n: {n + 1: win, n - 1: 1 - win} if 0 < n < goal else {n: 1} for n in range(goal + 1)}


WEATHER = {"sun": {"sun": "9/10", "rain": 0.1}, "rain": {"sun": 0.5, "rain": 0.5}}
