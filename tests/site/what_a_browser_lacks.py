"""A pytest plugin for Pyodide under Node. It sets aside a test that needs what is not there.

A test file that cannot be imported is an error, so import such a library inside the test that uses
it. A test that needs one and does not fail on its import has the mark `native`.
"""

from doctest import UnexpectedException

import pytest

LIBRARIES = {"scipy", "vl_convert", "PIL", "pandas", "dask", "distributed"}
LIBRARIES |= {"psutil", "_multiprocessing", "resource"}
REFUSALS = (
    "can't start new thread",
    "emscripten does not support processes",
    "Python in a browser cannot make this file",
    "lacks multiprocessing.synchronize",
)


def lacking(error):
    """What this error, or one that led to it, says is missing."""
    if isinstance(error, UnexpectedException):
        error = error.exc_info[1]
    while error is not None:
        if isinstance(error, ImportError) and (error.name or "").split(".")[0] in LIBRARIES:
            return error.name
        if isinstance(error, Exception) and any(r in str(error) for r in REFUSALS):
            return "threads, processes or vl-convert"
        error = error.__cause__ or error.__context__
    return None


def pytest_runtest_setup(item):
    if marker := item.get_closest_marker("native"):
        pytest.skip(f"needs {marker.args[0]}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.failed and (missing := lacking(call.excinfo.value)):
        report.outcome, report.longrepr = "skipped", (str(item.path), 0, f"needs {missing}")
    return report
