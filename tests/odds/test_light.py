"""The odds import only what they need, and start no thread."""

import subprocess
import sys

import pytest

from monolab.odds.simulation.quantiles import beta_quantile, student_quantile

PROGRAM = """
import sys, threading

def refuse(self):
    raise RuntimeError("no threads here")

def loaded():
    return [name for name in ("sympy", "networkx", "scipy", "vl_convert") if name in sys.modules]

threading.Thread.start = refuse
import monolab as ml

aim = ml.aim_for("orange")
rough = ml.landing_odds(strategy=aim, supply=1, exact=False).at(0.5)
real = ml.landing_odds(strategy=aim, supply="earned", first_rolls=9)
for result in real, real.by_roll, ml.expected_rent(real), ml.compare(rough, real):
    repr(result)
repr(ml.simulate(strategy=aim, rolls=2000, progress=True))
ml.best_strategy("orange", supply="earned", first_rolls=2).worth(1)
print(loaded())
repr(ml.expected_rent(ml.Rules(hand_limit=1), strategy=aim))
ml.landing_odds(per="turn", jail="stay").to_csv()
ml.best_strategy(rents={"orange": "hotel"}, rules=ml.Rules(hand_limit=1)).worth(-1)
repr(ml.equilibrium("orange", ml.Rules("teaching"), supply=1).odds())
print(loaded())
"""


def test_floats_need_no_sympy_and_small_models_no_scipy():
    run = subprocess.run([sys.executable, "-Werror", "-c", PROGRAM], capture_output=True, text=True)
    assert run.stdout.splitlines() == ["[]", "['sympy', 'networkx']"], run.stderr


@pytest.mark.parametrize("tail", [1e-9, 0.005, 0.025, 0.495])
def test_quantiles_agree_with_scipy(tail):
    from scipy import special

    for a in 0.01, 0.7, 1, 3.5, 80, 3e4, 3e7:
        for b in 1, 1.3, 40, 1e6, 1e9:
            expected = special.betaincinv(a, b, tail)
            assert beta_quantile(a, b, tail) == pytest.approx(
                expected, rel=1e-3 if b > 1e6 else 1e-6, abs=1e-290
            )
    for freedom in 1, 2, 9, 127:
        assert student_quantile(freedom, tail) == pytest.approx(
            -special.stdtrit(freedom, tail), rel=1e-5
        )
