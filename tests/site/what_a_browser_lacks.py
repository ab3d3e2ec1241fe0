"""A pytest plugin for Pyodide under Node. It sets aside a test that needs what is not there."""

import pytest

LIBRARIES = {"scipy", "matplotlib", "PIL", "pandas", "dask", "distributed", "cloudpickle"}
LIBRARIES |= {"psutil", "nbformat", "_multiprocessing", "resource"}
REFUSALS = ("can't start new thread", "emscripten does not support processes")


def lacking(error):
    """What this error, or one that led to it, says is missing."""
    while error is not None:
        if isinstance(error, ImportError) and (error.name or "").split(".")[0] in LIBRARIES:
            return error.name
        if isinstance(error, RuntimeError | OSError) and any(r in str(error) for r in REFUSALS):
            return "threads or processes"
        error = error.__cause__ or error.__context__
    return None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.failed and (missing := lacking(call.excinfo.value)):
        report.outcome, report.longrepr = "skipped", (str(item.path), 0, f"needs {missing}")
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    error = getattr(getattr(report, "call", None), "excinfo", None)
    if report.failed and error and (missing := lacking(error.value)):
        report.outcome, report.longrepr = "skipped", (str(collector.path), 0, f"needs {missing}")
    return report
