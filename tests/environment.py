"""Loaded by pytest before anything else, so that notebook kernels inherit these settings."""

import os
from importlib import import_module
from pathlib import Path

import pytest

os.environ["MONOLAB_SEED"] = "1"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """nbval's kernels have no threads and no subprocesses, as in a browser."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb":
            # Its first run anywhere lists the fonts, with a thread. Pyodide's has them listed.
            import_module("matplotlib.font_manager")
            item.output_timeout = 120  # With no thread, a widget's job can hold up the output.
            patch.setenv("PYTHONSTARTUP", str(Path(__file__).parent / "site" / "kernel_startup.py"))
        return (yield)
