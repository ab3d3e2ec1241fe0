"""What a user's type checker and editor see."""

import re
import subprocess
import sys
from pathlib import Path

import jedi

import monolab as ml
import monolab.course

ROOT = Path(__file__).parents[1]

# Each line that ends in a comment must get that error, and no other line any.
PROGRAM = """
from fractions import Fraction
from typing import assert_type
import monolab as ml
from monolab.course import Typed

odds = ml.landing_odds(ml.Rules(board="uk"), jail="stay", per="turn")
assert_type(odds, ml.LandingOdds)
assert_type(ml.expected_rent(jail="stay"), ml.ExpectedRent)
assert_type(ml.compare(odds, odds), ml.Comparison)
assert_type(ml.Game(["Ada", "Ben"]).copy(), ml.Game)
assert_type(ml.Game(["Ada", "Ben"]).view("Ada").sample(seed=1), ml.Game)
assert_type(ml.time_to_reach("orange"), ml.WaitingTime)
assert_type(Typed(key="a", question="?", answer=Fraction(1, 6)).mark("1/6").correct, bool)
ml.landing_odds(strategy=ml.aim_for("orange"), supply="earned", first_rolls=40)
ml.landing_odds(jial=3)  # call-arg
ml.nonsense()  # attr-defined
odds.nonsense  # attr-defined
ml.landing_odds(jail="wait")  # arg-type
ml.simulate(per="lap")  # arg-type
ml.Rules(extension="wlid")  # arg-type
ml.expected_rent(jial="stay")  # call-arg
ml.read_tally("class.csv", columns={"No.": "counts"})  # dict-item
"""


def test_mypy_accepts_right_calls_and_refuses_wrong_ones(tmp_path):
    lines = PROGRAM.splitlines()
    names = [f"reveal_type(ml.{name})" for name in ml.__all__]
    (tmp_path / "mine.py").write_text("\n".join(lines + names), "utf-8")
    # With any option of its own, it could not use the cache that a plain `mypy` leaves.
    command = [sys.executable, "-m", "mypy", str(tmp_path / "mine.py")]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    found = re.findall(r"mine\.py:(\d+): error: .*\[(.*)\]", report)
    errors = {int(n): code for n, code in found}
    assert errors == {n: line.split("# ")[1] for n, line in enumerate(lines, 1) if "# " in line}
    revealed = re.findall(r'Revealed type is "(.*)"', report)
    assert len(revealed) == len(names) and "Any" not in revealed


def test_an_editor_completes_every_public_name():
    for module in ml, monolab.course:
        script = jedi.Script(f"import {module.__name__} as m\nm.", project=jedi.Project(ROOT))
        assert set(module.__all__) <= {completion.name for completion in script.complete()}


def test_importing_the_package_loads_nothing_heavy():
    program = "import sys, monolab; print({'sympy', 'numpy', 'networkx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
