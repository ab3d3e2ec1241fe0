"""The landing model, each time from cold, against sympy's own Markov chain and the plain loop."""

import sympy
from sympy.core.cache import clear_cache
from sympy.stats import DiscreteMarkovChain

import monolab as ml
from monolab import movement, strategy
from monolab.board import edition
from monolab.odds.model import roll_arrays, stepper
from tests.benchmarks.harness import peak_megabytes, report, seconds

AIM, p = ml.aim_for("orange"), sympy.Symbol("p")


def cold(hand_limit=None, **options):
    caches = edition, movement.dice_outcomes, movement._draws, strategy.target_stops
    for cache in *caches, stepper._shared_stepper, roll_arrays.arrays_for:
        cache.cache_clear()
    clear_cache()
    return ml.landing_odds(ml.Rules(hand_limit=hand_limit), **options)["orange"]


def with_sympy():
    clear_cache()
    return DiscreteMarkovChain("X", trans_probs=matrix).stationary_distribution()


graph = ml.landing_odds().chain.graph
matrix = sympy.Matrix([[graph[a].get(b, {}).get("probability", 0) for b in graph] for a in graph])
ours = seconds(cold, 7)
report("Classic chain, built and solved", 1000 * ours, "ms")
report("  against sympy.stats on the same matrix", seconds(with_sympy) / ours, "times", at_least=20)
report(
    'Formulas in p, aim_for("orange")',
    seconds(lambda: cold(strategy=AIM, supply=p)),
    "s",
    at_most=2,
)
report(
    "Formulas in p, a card on every roll",
    seconds(lambda: cold(strategy=lambda s: 1, supply=p), 1),
    "s",
)
report("Hand limit 2, exact", seconds(lambda: cold(2, strategy=AIM)), "s", at_most=5)
report("Hand limit 6, floats", seconds(lambda: cold(6, strategy=AIM)), "s", at_most=3)
report("Peak memory", peak_megabytes(), "MB", at_most=500)
report("Hand limit 3, exact on request", seconds(lambda: cold(3, strategy=AIM, exact=True), 1), "s")
