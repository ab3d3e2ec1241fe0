"""Loaded by pytest before anything else, so that notebook kernels inherit these settings."""

import os
from pathlib import Path

import pytest

os.environ["MONOLAB_SEED"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The workers fill every core already.

SLOWEST_FIRST = ("site", "tests/site/", "tests/browser/", "notebooks/")


def group_of(item):
    """The tests of a group run on one worker, in order: those of a file, or of the built site."""
    return "site" if "host" in getattr(item, "fixturenames", ()) else item.nodeid.split("::")[0]


def place_of(item):
    places = (n for n, start in enumerate(SLOWEST_FIRST) if group_of(item).startswith(start))
    return next(places, len(SLOWEST_FIRST))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Leave short groups for last, so that the workers end together.

    A folder's groups stay side by side, so a worker starts that folder's servers only once.
    """
    items.sort(key=place_of)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """nbval's kernels have no threads and no subprocesses, as in a browser."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb":
            item.output_timeout = 120  # With no thread, a widget's job can hold up the output.
            # Slow work then ends within its cell, so that later cells always get the same seeds.
            patch.setenv("MONOLAB_ANSWERS", "1")
            patch.setenv("PYTHONSTARTUP", str(Path(__file__).parent / "site" / "kernel_startup.py"))
        return (yield)
