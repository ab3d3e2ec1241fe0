"""Best play, the envelope and expected rent on the US board. The largest problem comes last."""

import monolab as ml
from tests.benchmarks.harness import peak_megabytes, report, seconds

RENTS = {"orange": "hotel", "dark blue": 3, "railroad": 0, "utility": 0}
REAL = {"supply": "earned", "first_rolls": 40}
RESTORE = ml.Rules(extension="restore")


def best(limit, **goal):
    return lambda: ml.best_strategy(rules=ml.Rules(hand_limit=limit), **goal)


def bounds(limit):
    return lambda: ml.envelope(ml.Rules(hand_limit=limit), supply=None if limit else 1).floats


for what, job, target in (
    ("Best play for orange, hand limit 3", best(3, rewards="orange"), 3),
    ("Best play against rents, hand limit 3", best(3, rents=RENTS), 3),
    ("Best play for orange, 40 rolls, earned cards", best(None, rewards="orange", **REAL), None),
    ("Perfect play by both sides", lambda: ml.equilibrium("orange", RESTORE, supply=1), None),
    ("Expected rent, every property and level", lambda: ml.expected_rent().to_csv(), None),
    ("Envelope of every space, unlimited cards", bounds(None), None),
):
    report(what, seconds(job), "s", at_most=target)
report("Peak memory so far", peak_megabytes(), "MB", at_most=500)
for limit in (1, 2):
    report(f"Envelope of every space, hand limit {limit}", seconds(bounds(limit), 1), "s")
report("Best play for orange, hand limit 6", seconds(best(6, rewards="orange"), 1), "s")
report("Peak memory", peak_megabytes(), "MB", at_most=500)
