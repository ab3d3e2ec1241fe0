"""The solvers alone, on the landing chains of the US board."""

from fractions import Fraction

import numpy as np
import sympy

import monolab as ml
from monolab.markov.floats import long_run_floats
from monolab.markov.formulas import as_expression, long_run_formulas
from monolab.markov.long_run import long_run
from tests.benchmarks.harness import peak_megabytes, report, seconds
from tests.markov.chains import as_floats

START = {0: Fraction(1)}


def rows_of(*rules, **options):
    return ml.landing_odds(*rules, **options).chain._kernel.rows


def formula_seconds(strategy):
    p = sympy.Symbol("p")
    chain = ml.landing_odds(strategy=strategy, supply=p).chain
    rows0, rows1 = (chain.subs(p, end)._kernel.rows for end in (0, 1))
    measures = [
        {n: Fraction(1) for n, state in enumerate(chain) if state.position == place}
        for place in range(41)
    ]

    def job():
        tops, bottom = long_run_formulas(rows0, rows1, START, measures)
        as_expression(tops[19], bottom, p)

    return seconds(job, 1)


def main():
    aim, classic = ml.aim_for("orange"), rows_of()
    taken = 1000 * seconds(lambda: long_run(classic, START), 10)
    report(f"Solver: classic chain, {len(classic)} states, exact", taken, "ms")
    for limit, target in (2, 3), (3, None):
        rows = rows_of(ml.Rules(hand_limit=limit), strategy=aim, exact=True)
        taken = seconds(lambda rows=rows: long_run(rows, START), 1)
        report(
            f"Solver: hand limit {limit}, {len(rows):,} states, exact", taken, "s", at_most=target
        )
    matrix = as_floats(rows_of(ml.Rules(hand_limit=6), strategy=aim))
    size = matrix.shape[0]
    taken = seconds(lambda: long_run_floats(matrix, np.eye(1, size)[0]))
    report(f"Solver: hand limit 6, {size:,} states, floats", taken, "s", at_most=1)
    report("Solver: 41 formulas, aiming for orange", formula_seconds(aim), "s", at_most=1)
    taken = formula_seconds(lambda situation: situation.hand[0])
    report("Solver: 41 formulas, playing every card", taken, "s")
    report("Solver: peak memory", peak_megabytes(), "MB", at_most=500)


if __name__ == "__main__":
    main()
