"""The library in Pyodide under Node, where a default integer has 32 bits.

webassembly.py runs the rest of the library's tests there, as a command of its own.
"""

import json
import zipfile
from email import message_from_bytes
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from monolab.site import libraries, versions
from tests.site.offline import real_lock
from tests.site.results import results
from tests.site.webassembly import in_pyodide, unpack_libraries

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


def test_results_are_the_native_ones(installed):
    run = in_pyodide(installed, "tests.site.results", capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == results()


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
    unmet = []  # ipycanvas asks for pillow, and canvas_commands.py does without it.
    for requirement in map(Requirement, asked):
        name = canonicalize_name(requirement.name)
        applies = not requirement.marker or requirement.marker.evaluate(IN_A_BROWSER)
        is_met = name in offered and offered[name] in requirement.specifier
        if applies and not is_met and name not in (*FRONT_ENDS, "pillow"):
            unmet.append(str(requirement))
    assert not unmet


def test_the_versions_are_those_of_the_kernel_and_of_the_extra(runtime):
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    assert versions.PYODIDE == PYODIDE_VERSION
    locked = real_lock()["packages"]
    for name in versions.KERNEL.keys() & locked.keys():
        assert versions.KERNEL[name] == locked[name]["version"]
