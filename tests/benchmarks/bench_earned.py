"""From cold: cards that are earned, with no hand limit."""

import monolab as ml
from monolab.odds.model import roll_arrays, stepper
from tests.benchmarks.harness import peak_megabytes, report, seconds

AIM = ml.aim_for("orange")
solved = {}


def cold(rolls, strategy=AIM, deck=True):
    stepper._shared_stepper.cache_clear()
    roll_arrays.arrays_for.cache_clear()
    solved[rolls] = ml.landing_odds(
        ml.Rules(strategy_deck=deck), strategy=strategy, first_rolls=rolls
    )


def own(situation):
    return AIM(situation)


def by_position(situation):
    return None if situation.position + situation.roll < 0 else AIM(situation)


def by_everything(situation):
    details = situation.doubles + situation.doubles_so_far + situation.jail_tries
    return None if details < 0 else by_position(situation)


def too_long():
    try:
        cold(10_000)
    except ml.TooLargeError:
        return
    raise AssertionError("It should have been refused.")


report("Earned cards, 40 rolls", seconds(lambda: cold(40)), "s", at_most=3)
report("  its proven error", solved[40].error_bound, "", at_most=1e-6)
report("  peak memory", peak_megabytes(), "MB", at_most=500)
LEVYS = {1: 18, -1: 18, 2: 6, -2: 6}
for name, deck in {
    "two kinds": ml.StrategyDeck({3: 8, -3: 8}),
    "six kinds, in equal numbers": ml.StrategyDeck(dict.fromkeys((1, -1, 2, -2, 3, -3), 8)),
    "Levy's cards with +3 and -3": ml.StrategyDeck({**LEVYS, 3: 6, -3: 6}),
    "Levy's cards, two a salary": ml.StrategyDeck(LEVYS, per_salary=2),
}.items():
    report(f"40 rolls, {name}", seconds(lambda deck=deck: cold(40, deck=deck), 1), "s", at_most=2)
report("Refusing 10,000 rolls", 1000 * seconds(too_long), "ms", at_most=30)
report("40 rolls, a strategy of one's own", seconds(lambda: cold(40, own), 1), "s", at_most=5)
report(
    "  if it reads the position and roll", seconds(lambda: cold(40, by_position), 1), "s", at_most=5
)
report("  if it reads every detail", seconds(lambda: cold(40, by_everything), 1), "s", at_most=5)
report("  a million rolls, simulated", seconds(lambda: ml.simulate(strategy=own), 1), "s")
report("The longest game, 120 rolls", seconds(lambda: cold(120), 1), "s")
report("  its proven error", solved[120].error_bound, "", at_most=1e-6)
report("  peak memory", peak_megabytes(), "MB", at_most=500)
