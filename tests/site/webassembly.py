"""Python under Node, in Pyodide, with the libraries that a site carries.

python -m tests.site.webassembly                 # All the library's tests, on every core
python -m tests.site.webassembly tests/odds -x   # Any arguments of pytest
"""

import os
import re
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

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
# These test the command, IPython's display, the site or the repository, and not the library.
ELSEWHERE = {"browser", "server", "site", "test_cli.py", "test_serving.py"}
ELSEWHERE |= {"test_docs.py", "test_errors.py", "test_layers.py", "test_types.py"}
FEWEST_PASSES = 2000
"""A test that needs what Pyodide lacks is skipped, so a run with no failure proves little."""


class Run(NamedTuple):
    status: int
    output: str

    def count(self, outcome):
        found = re.findall(rf"(\d+) {outcome}", self.output)
        return int(found[-1]) if found else 0

    @property
    def is_sound(self):
        return self.status == 0 and self.count("passed") > self.count("skipped")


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


def run_tests(folder, part):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    run = in_pyodide(folder, *PYTEST, part, timeout=1800, **options)
    return Run(run.returncode, run.stdout)


def run_every_part(folder):
    """Run the examples, and each folder or lone file of tests. Say whether all is well."""
    found = {file.relative_to(ROOT).parts[1] for file in ROOT.glob("tests/**/test_*.py")}
    names = sorted(found - ELSEWHERE, key=lambda name: (name != "odds", name))  # Longest first.
    parts = [*(f"tests/{name}" for name in names), "monolab"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = dict(zip(parts, pool.map(partial(run_tests, folder), parts), strict=True))
    for part, run in runs.items():
        print(f"{part}: {run.count('passed')} passed, {run.count('skipped')} skipped")
        if not run.is_sound:
            print(run.output)
    passed = sum(run.count("passed") for run in runs.values())
    print(f"{passed} passed in all, and at least {FEWEST_PASSES} must.")
    return passed >= FEWEST_PASSES and all(run.is_sound for run in runs.values())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        unpack_libraries(temporary)
        if sys.argv[1:]:
            sys.exit(in_pyodide(temporary, *PYTEST, *sys.argv[1:]).returncode)
        sys.exit(0 if run_every_part(temporary) else 1)
