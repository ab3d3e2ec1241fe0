"""The library in Pyodide under Node, where a default integer has 32 bits."""

import json
import os
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from email import message_from_bytes
from functools import partial
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from monolab.site import libraries, versions
from tests.site.offline import real_lock
from tests.site.results import results
from tests.site.webassembly import PYTEST, ROOT, in_pyodide, unpack_libraries

# These test the command, IPython's display, the site or the repository, and not the library.
ELSEWHERE = {"browser", "site", "test_cli.py", "test_serving.py"}
ELSEWHERE |= {"test_docs.py", "test_errors.py", "test_layers.py", "test_types.py"}
TESTS = ROOT / "tests"
FOUND = {file.relative_to(TESTS).parts[0] for file in TESTS.rglob("test_*.py")}
PARTS = ["monolab", *(f"tests/{name}" for name in sorted(FOUND - ELSEWHERE))]
"""The library's examples, and each folder or lone file of its tests."""

IN_A_BROWSER = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "os_name": "posix",
    "python_version": versions.PYTHON,
    "python_full_version": f"{versions.PYTHON}.0",
    "extra": "",
}
# ipywidgets asks for its two front ends, which are JavaScript.
FRONT_ENDS = {"jupyterlab-widgets", "widgetsnbextension"}


@pytest.fixture(scope="module")
def installed(runtime, tmp_path_factory):
    return unpack_libraries(tmp_path_factory.mktemp("libraries"))


def test_exact_odds_seeded_games_and_saves_are_the_native_ones(installed):
    run = in_pyodide(installed, "tests.site.results", capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == results()


@pytest.fixture(scope="module")
def runs(installed, request):
    """The run of each part that was asked for. They share the cores, as together they are slow."""
    tests = (item for item in request.session.items if "runs" in getattr(item, "fixturenames", ()))
    parts = [test.callspec.params["part"] for test in tests]
    parts.sort(key=lambda part: part != "tests/odds")  # The longest goes first.
    pool = ThreadPoolExecutor(os.cpu_count())
    run = partial(in_pyodide, installed, *PYTEST, capture_output=True, text=True, timeout=1800)
    yield {part: pool.submit(run, part) for part in parts}
    pool.shutdown(cancel_futures=True)


@pytest.mark.parametrize("part", PARTS)
def test_the_librarys_own_tests_pass(runs, part):
    run = runs[part].result()
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr[-2000:]
    print(run.stdout)  # For pytest -rP, which then lists what was set aside.
    counts = {word: int(count) for count, word in re.findall(r"(\d+) (passed|skipped)", run.stdout)}
    assert counts["passed"] > counts.get("skipped", 0)


def requirements_of(wheel):
    with zipfile.ZipFile(wheel) as content:
        name = next(name for name in content.namelist() if name.endswith(".dist-info/METADATA"))
        return message_from_bytes(content.read(name)).get_all("Requires-Dist", [])


def test_every_requirement_is_carried_or_in_the_real_lock(runtime):
    lock, wheels = real_lock(), libraries.carried_wheels()
    assert lock["info"]["abi_version"] == versions.ABI
    assert lock["info"]["python"].startswith(f"{versions.PYTHON}.")
    offered = {name: wheel.name.split("-")[1] for name, wheel in wheels.items()}
    waiting = list(versions.FROM_PYODIDE)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in offered:
            offered[name] = lock["packages"][name]["version"]
            waiting += lock["packages"][name]["depends"]

    asked = [*requires("monolab"), "pandas>=2.1", "openpyxl>=3.1"]
    asked += [line for wheel in wheels.values() for line in requirements_of(wheel)]
    unmet = []
    for requirement in map(Requirement, asked):
        name = canonicalize_name(requirement.name)
        applies = not requirement.marker or requirement.marker.evaluate(IN_A_BROWSER)
        is_met = name in offered and offered[name] in requirement.specifier
        if applies and not is_met and name not in FRONT_ENDS:
            unmet.append(str(requirement))
    assert not unmet


def test_the_versions_are_those_of_the_kernel_and_of_the_extra(runtime):
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    assert versions.PYODIDE == PYODIDE_VERSION
    locked = real_lock()["packages"]
    for name in versions.KERNEL.keys() & locked.keys():
        assert versions.KERNEL[name] == locked[name]["version"]
