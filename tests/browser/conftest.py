"""Fixtures for browser tests. Every test in this folder is marked `browser`.

Each pytest-xdist worker has its own browser and servers, with their own ports and folders.
"""

import contextlib
import os
from pathlib import Path

import pytest

from tests.browser.harness import NoChromiumError, Server, chromium


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


# Playwright keeps an event loop running while it is open, which would upset nbval and dask.
@pytest.fixture(scope="package")
def browser():
    with contextlib.ExitStack() as stack:
        try:
            launched = stack.enter_context(chromium())
        except NoChromiumError as error:
            required = os.environ.get("MONOLAB_REQUIRE_BROWSER") == "1"
            (pytest.fail if required else pytest.skip)(str(error))
        yield launched


@pytest.fixture(scope="package")
def lab(browser):
    """The JupyterLab server. Notebooks run in `lab.folder`."""
    with Server() as server:
        yield server


def _opener(server, browser):
    with contextlib.ExitStack() as stack:
        yield lambda notebook, **options: stack.enter_context(
            contextlib.closing(server.open(browser, notebook, **options))
        )


@pytest.fixture
def open_in_lab(lab, browser):
    """`open_in_lab(path or [cell, ...], dark=False, width=1280)` gives a Tab. Call `run_all`."""
    yield from _opener(lab, browser)


@pytest.fixture(scope="package")
def voila(browser):
    """The Voilà server."""
    with Server("voila") as server:
        yield server


@pytest.fixture
def open_in_voila(voila, browser):
    """The same for Voilà, which runs the notebook by itself."""
    yield from _opener(voila, browser)
