"""Building stock JupyterLite, and pointing its kernel at static/kernel.js."""

import json
import re
import sys
from collections.abc import Iterable, Mapping
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from monolab.errors import MonolabError
from monolab.site import downloads, self_hosting, versions
from monolab.site.libraries import COURSE

NOTEBOOK_APPS = ("notebooks", "lab", "tree", "consoles", "edit")

_KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
_CONFIG = "jupyter-config-data"
# The kernel would install these itself, slowly, if it were not told that they are there.
_KERNEL_EXPECTS = ("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython")
_EDITOR_SETTINGS = {
    "@jupyterlab/notebook-extension:tracker": {
        "autoStartDefaultKernel": True,
        # A widget that is scrolled out of sight must stay on the page, or it cannot save work.
        "windowingMode": "none",
    },
}
# static/drive.js keeps each student's files, even as the page closes. JupyterLite is left with
# checkpoints and the list of open files, which must not pass to the next student.
_EDITOR_STORAGE = {
    "enableMemoryStorage": True,
    "contentsStorageDrivers": ["memoryStorageDriver"],
    "workspacesStorageDrivers": ["memoryStorageDriver"],
    "disabledExtensions": [
        "@jupyter-notebook/application-extension:dirty",
        "@jupyterlab/application-extension:dirty",
    ],
}
_ALWAYS_FIRST = (*versions.KERNEL, *versions.KERNEL_WHEELS, *versions.WIDGETS, "monolab")
# static/page.js gives the page's libraries as the worker's name.
_WORKER = """import "../{kernel}";
import {{ loadPyodide }} from "./kernel.js";

loadPyodide({{ monolab: JSON.parse(self.name) }});
"""


def require_jupyterlite() -> None:
    """Say how to install it, if it is missing or of another version."""
    for name in ("jupyterlite-core", "jupyterlite-pyodide-kernel"):
        try:
            installed = version(name)
        except PackageNotFoundError:
            installed = None
        if installed != versions.JUPYTERLITE or not find_spec("filelock"):
            raise MonolabError(
                f"This needs {name} {versions.JUPYTERLITE} and filelock. In monolab's folder, "
                'run: pip install ".[site]"'
            )


def build_jupyterlite(output: Path, workshop: Path, files: Mapping[str, bytes]) -> None:
    """Build it with these files for students, and with any Pyodide in the `workshop` folder."""
    workshop.mkdir(exist_ok=True)
    for name, content in files.items():
        file = workshop / "files" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    wheels = downloads.wheels(versions.CARRIED | versions.FRONT_END)
    settings = {
        "output_dir": str(output),
        "federated_extensions": [str(wheels[name]) for name in versions.WITH_EXTENSIONS],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
    }
    config = {"LiteBuildConfig": settings}
    (workshop / "jupyter_lite_config.json").write_text(json.dumps(config))
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    downloads.run_program(command, "JupyterLite could not be built.", workshop)


def libraries_for(
    site: Path, first: Iterable[str], later: Iterable[str], without: Iterable[str] = ()
) -> dict[str, Any]:
    """What static/kernel.js is to load."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    is_self_hosted = (site / self_hosting.PLACE).is_dir()
    return {
        "runtime": "../static/pyodide/" if is_self_hosted else f"{PYODIDE_CDN_URL}/",
        "first": [*_ALWAYS_FIRST, *first],
        "later": [*later],
        "without": [*without],
    }


def page_config(libraries: Mapping[str, Any]) -> dict[str, Any]:
    """JupyterLite's settings for a page in a folder at the top of the site."""
    kernel = {
        "pyodideUrl": "./../monolab/kernel.js",
        "loadPyodideOptions": {"packages": _KERNEL_EXPECTS, "monolab": libraries},
    }
    return {"exposeAppInBrowser": True, "litePluginSettings": {_KERNEL_PLUGIN: kernel}}


def configure_notebooks(site: Path, head: str) -> None:
    """Give the notebook editors monolab's libraries, and add `head` to their pages."""
    later = ("mistune", "latex2mathml", "numpy", "networkx", "mpmath", "sympy", "python-flint")
    for app in NOTEBOOK_APPS:
        file = site / app / "jupyter-lite.json"
        config = json.loads(file.read_bytes())
        config[_CONFIG] |= page_config(libraries_for(site, ["jedi", COURSE], later))
        config[_CONFIG] |= _EDITOR_STORAGE | {"settingsOverrides": _EDITOR_SETTINGS}
        file.write_text(json.dumps(config, indent=1))
        page = site / app / "index.html"
        page.write_text(page.read_text("utf-8").replace("<script>", f"{head}<script>", 1), "utf-8")


def write_workers(site: Path) -> None:
    """Put monolab's part ahead of JupyterLite's service worker, and of its kernel's worker."""
    stock, ours = site / "service-worker.js", site / "monolab" / "keeping.js"
    stock.write_bytes(ours.read_bytes() + stock.read_bytes())
    ours.unlink()
    (kernel,) = site.glob("extensions/@jupyterlite/*/static/comlink.worker.*.js")
    script = _WORKER.format(kernel=kernel.relative_to(site).as_posix())
    (site / "monolab" / "worker.js").write_text(script, "utf-8")


def console_scripts(site: Path) -> tuple[str, str]:
    """The addresses of the bundle of JupyterLite's console, and of the script that starts it."""
    page = (site / "repl" / "index.html").read_text("utf-8")
    bundle, starter = re.findall(r"\.\./(?:build/repl/bundle|config-utils)\.js[?_=\w]*", page)
    return bundle, starter
