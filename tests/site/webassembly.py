"""Python under Node, in Pyodide, with the libraries that a site carries.

To run any of the library's tests there: python -m tests.site.webassembly tests/odds -x
"""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from monolab.site import downloads, libraries
from tests.site.offline import NUMPY

ROOT = Path(__file__).parents[2]
FOR_TESTS = {
    "hypothesis": "6.140.0",
    "attrs": "26.1.0",
    "iniconfig": "2.3.0",
    "numpy": NUMPY,
    "pluggy": "1.6.0",
    "pytest": "9.0.2",
    "sortedcontainers": "2.4.0",
    # nbformat, with the last jsonschema that needs nothing compiled.
    "nbformat": "5.10.4",
    "fastjsonschema": "2.22.3",
    "jsonschema": "4.17.3",
    "jupyter-core": "5.9.1",
    "platformdirs": "4.16.0",
    "pyrsistent": "0.20.0",
}
PYTEST = [
    *("pytest", "-q", "-o", "addopts=", "--capture=sys", "--tb=short"),
    *("--doctest-modules", "--doctest-ignore-import-errors", "-rfEs"),
    *("--ignore=monolab/cli", "--ignore=monolab/site"),  # A site carries neither.
    *("-p", "tests.site.what_a_browser_lacks", "-p", "no:cacheprovider", "-p", "no:faulthandler"),
]


def unpack_libraries(folder):
    """Fill the folder, as pip would, and return it."""
    for wheel in (libraries.carried_wheels() | downloads.wheels(FOR_TESTS)).values():
        with zipfile.ZipFile(wheel) as content:
            content.extractall(folder, [n for n in content.namelist() if "/tests/" not in n])
    return folder


def in_pyodide(folder, *command, **options):
    """`python -m COMMAND` in the project's folder, with the libraries in `folder`."""
    script = Path(__file__).with_name("pyodide.mjs")
    return subprocess.run(["node", script, downloads.runtime(), folder, ROOT, *command], **options)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(in_pyodide(unpack_libraries(temporary), *PYTEST, *sys.argv[1:]).returncode)
