"""What every benchmark shares: a clock, the plain-Python yardstick, and one way to report."""

import random
import resource
import time


def seconds(job, repeats=3):
    """The least processor time that `job()` takes, so that other programs hardly matter."""
    best = float("inf")
    for _ in range(repeats):
        start = time.process_time()
        job()
        best = min(best, time.process_time() - start)
    return best


def peak_megabytes():
    """The most memory that this process has held."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def plain_loop(rolls):
    """The dice-and-cards loop that a student would write, for the US board and jail="pay"."""
    chance = [0, 5, 11, 24, 39, "railroad", "railroad", "utility", "back", 40] + [None] * 6
    chest = [0, 40] + [None] * 14
    counts, position, doubles = [0] * 41, 0, 0
    for _ in range(rolls):
        a, b = random.randint(1, 6), random.randint(1, 6)
        doubles = doubles + 1 if a == b else 0
        position = 40 if doubles == 3 else (position + a + b) % 40
        if position in (7, 22, 36):
            card = random.choice(chance)
            if card == "railroad":
                position = {7: 15, 22: 25, 36: 5}[position]
            elif card == "utility":
                position = 28 if position == 22 else 12
            elif card == "back":
                position -= 3
            elif card is not None:
                position = card
        if position in (2, 17, 33):
            card = random.choice(chest)
            if card is not None:
                position = card
        if position == 30:
            position = 40
        counts[position] += 1
        if position == 40:
            position, doubles = 10, 0
    return counts


def plain_rolls_per_second(repeats=3):
    return 200_000 / seconds(lambda: plain_loop(200_000), repeats)


def report(what, value, unit, *, at_least=None, at_most=None):
    """Print one figure, and whether it meets its target."""
    verdict = ""
    if at_least is not None:
        verdict = f"{'met' if value >= at_least else 'MISSED'}: at least {at_least:,}"
    if at_most is not None:
        verdict = f"{'met' if value <= at_most else 'MISSED'}: at most {at_most:,}"
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"{what:<62} {figure:>10} {unit:<10} {verdict}".rstrip(), flush=True)
