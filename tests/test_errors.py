"""What a student sees when monolab refuses something in a notebook."""

import subprocess
import sys

RUN_CELL = """
import sys
from IPython.core.interactiveshell import InteractiveShell
InteractiveShell.instance().run_cell(sys.argv[1])
InteractiveShell.instance().run_cell(sys.stdin.read())
"""


def shown(cell, before=""):
    command = [sys.executable, "-c", RUN_CELL, before]
    return subprocess.run(command, input=cell, capture_output=True, text=True).stdout.splitlines()


def test_an_error_shows_the_students_line_and_its_sentence():
    assert shown("import monolab as ml\nrules = ml.Rules(dice=(6, 0))") == [
        "Line 2:",
        "    rules = ml.Rules(dice=(6, 0))",
        "BadValueError: The number of sides of a die must be at least 1, not 0.",
    ]


def test_a_cell_of_one_line_gets_one_line_even_in_a_browser():
    setting = "import site, monolab as ml; site.getusersitepackages = lambda: None"
    lines = shown("ml.Rules(dice=(6, 0))", before=setting)
    assert lines == ["BadValueError: The number of sides of a die must be at least 1, not 0."]


def test_a_fault_in_a_strategy_shows_the_line_inside_it():
    lines = shown(
        "import monolab as ml\n"
        "def mine(situation):\n"
        "    return situation.hand[9]\n"
        "ml.landing_odds(ml.Rules('teaching'), strategy=mine)"
    )
    assert lines[2:4] == ["Line 3, in mine:", "    return situation.hand[9]"]
    assert len(lines) == 5 and lines[4].startswith("StrategyError: ")
