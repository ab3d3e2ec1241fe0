"""Fixtures for the class server's tests."""

import contextlib
import logging
import os

import pytest

from tests.server.servers import ThreadServer, light_site, quick_hashes


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A light site, with no Python."""
    return light_site(tmp_path_factory.mktemp("light"))


@pytest.fixture
def server(tmp_path, site, monkeypatch, caplog):
    """A running ThreadServer. The test fails if the server logs a fault."""
    quick_hashes(monkeypatch)
    with ThreadServer(tmp_path, site, host="school.test") as running:
        yield running
    logged = [
        record for when in ("setup", "call", "teardown") for record in caplog.get_records(when)
    ]
    assert not [record for record in logged if record.levelno >= logging.ERROR]


@pytest.fixture
def teacher(server):
    """With the class 8B open, whose list is Ada, Ben, Cy and Dee. Nobody has joined."""
    return server.new_class()


# Playwright keeps an event loop running while it is open, which would upset other tests.
@pytest.fixture(scope="module")
def browser():
    """A Chromium in which school.test is this computer. Mark its tests `browser`."""
    from tests.browser.harness import NoChromiumError
    from tests.server.browsers import school_chromium

    with contextlib.ExitStack() as stack:
        try:
            launched = stack.enter_context(school_chromium())
        except NoChromiumError as error:
            required = os.environ.get("MONOLAB_REQUIRE_BROWSER") == "1"
            (pytest.fail if required else pytest.skip)(str(error))
        yield launched
