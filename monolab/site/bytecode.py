"""Compiling for the browser's Python, which imports bytecode several times as fast as source.

Only the same version of Python can write it: this one, one on PATH, or Pyodide under Node.
"""

import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from monolab.errors import MonolabError
from monolab.site import downloads, versions

Compiler = Callable[[Path], None]
"""Compiles in place each folder inside this one, as if it were the browser's site-packages."""

SITE_PACKAGES = f"/lib/python{versions.PYTHON}/site-packages"

_FAILURE = "The libraries could not be compiled."
_COMPILE = f"""
import compileall, pathlib, py_compile, sys
for folder in pathlib.Path(sys.argv[1]).iterdir():
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(folder, ddir={SITE_PACKAGES!r}, quiet=2, invalidation_mode=mode)
"""
_UNDER_NODE = """
const [runtime, folder, code] = process.argv.slice(1);
const { loadPyodide } = await import(runtime);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/libraries", folder);
pyodide.runPython("import sys; sys.argv[1:] = ['/libraries']" + code);
"""
_IS_THE_VERSION = f"import sys; assert sys.version.startswith('{versions.PYTHON}.')"
_HAS_NODE_20 = "process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)"


def find_compiler() -> Compiler | None:
    """The quickest way that this computer has, if it has any."""
    for python in (sys.executable, shutil.which(f"python{versions.PYTHON}")):
        if python and _succeeds(python, "-I", "-c", _IS_THE_VERSION):
            return partial(_compile_with_python, python)
    node = shutil.which("node")
    if node is None or not _succeeds(node, "-e", _HAS_NODE_20):
        return None
    try:
        return partial(_compile_with_node, node, downloads.runtime())
    except MonolabError:
        return None


def _succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def _compile_with_python(python: str, folder: Path) -> None:
    downloads.run_program([python, "-I", "-c", _COMPILE, folder], _FAILURE)


def _compile_with_node(node: str, runtime: Path, folder: Path) -> None:
    arguments = [(runtime / "pyodide.mjs").as_uri(), folder, _COMPILE]
    downloads.run_program([node, "--input-type=module", "-e", _UNDER_NODE, *arguments], _FAILURE)
