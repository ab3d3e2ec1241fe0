"""The examples in docs/rules.md."""

import doctest
from pathlib import Path


def test_the_examples_run_as_printed():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried > 15
    assert not failed
