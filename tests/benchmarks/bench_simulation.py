"""The simulator against a plain Python loop, and its memory as the rolls grow."""

import tracemalloc
from functools import partial
from statistics import median

import monolab as ml
from tests.benchmarks.harness import peak_megabytes, plain_rolls_per_second, report, seconds

AIM = ml.aim_for("orange")


def times_the_plain_loop(rolls, **options):
    """The median of five pairs, each timed together, since a shared machine's speed drifts."""
    run = partial(ml.simulate, rolls=rolls, seed=1, progress=False, **options)
    return median(rolls / seconds(run, repeats=1) / plain_rolls_per_second(1) for _ in range(5))


def megabytes(rolls):
    tracemalloc.start()
    ml.simulate(rolls=rolls, seed=1, progress=False)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most / 2**20


def main():
    report("Plain loop", plain_rolls_per_second(), "rolls/s")
    for name, options in {
        "no cards": {},
        "aim_for, unlimited cards": {"strategy": AIM, "supply": 1},
        "aim_for, earned cards": {"strategy": AIM},
        "supply 1/2": {"strategy": AIM, "supply": 0.5},
        "hand limit 2": {"strategy": AIM, "rules": ml.Rules(hand_limit=2)},
    }.items():
        speed = times_the_plain_loop(3 * 10**7, **options)
        report(f"Simulation, {name}", speed, "× plain", at_least=50)
    for name, options in {
        "real decks": {"real_decks": True},
        "real decks and hand, 40 rolls": {"real_decks": True, "strategy": AIM, "first_rolls": 40},
    }.items():
        report(f"Simulation, {name}", times_the_plain_loop(10**7, **options), "× plain")
    small, large = megabytes(10**7), megabytes(10**8)
    report("Working memory, 100 million rolls", large, "MB")
    report("The same, against 10 million rolls", large / small, "×", at_most=1.1)
    report("Peak memory of the process", peak_megabytes(), "MB", at_most=500)


if __name__ == "__main__":
    main()
