"""Building stock JupyterLite, and pointing its kernel at static/kernel.js."""

import json
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from monolab.errors import BadFileError, MonolabError
from monolab.site import downloads, versions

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
_ALWAYS_FIRST = (*versions.KERNEL, *versions.KERNEL_WHEELS, *versions.WIDGETS, "monolab")


def require_jupyterlite() -> None:
    """Say how to install it, if it is missing or of another version."""
    for name in ("jupyterlite-core", "jupyterlite-pyodide-kernel"):
        try:
            installed = version(name)
        except PackageNotFoundError:
            installed = None
        if installed != versions.JUPYTERLITE:
            raise MonolabError(
                f"This needs {name} {versions.JUPYTERLITE}. In monolab's folder, run: "
                'pip install ".[site]"'
            )


def build_jupyterlite(
    output: Path, workshop: Path, files: Mapping[str, bytes], pyodide: str | None
) -> None:
    """Build it with these files for students. `workshop` is an empty folder to work in."""
    (workshop / "files").mkdir()
    for name, content in files.items():
        (workshop / "files" / name).write_bytes(content)
    wheels = downloads.wheels(versions.CARRIED | versions.FRONT_END)
    settings = {
        "output_dir": str(output),
        "federated_extensions": [str(wheels[name]) for name in versions.WITH_EXTENSIONS],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
    }
    config = {"LiteBuildConfig": settings, **_self_hosting(pyodide, workshop)}
    (workshop / "jupyter_lite_config.json").write_text(json.dumps(config))
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    downloads.run_program(command, "JupyterLite could not be built.", workshop)
    if pyodide is not None:
        _check_pyodide(output / "static" / "pyodide", pyodide)


def _self_hosting(pyodide: str | None, workshop: Path) -> dict[str, Any]:
    """JupyterLite's own option takes an archive. It finds a folder only in one place."""
    if pyodide is None:
        return {}
    if not re.match("https?://", pyodide):
        path = Path(pyodide).expanduser().resolve()
        if path.is_dir():
            _check_pyodide(path, pyodide)
            shutil.copytree(path, workshop / "static" / "pyodide")
            return {}
        if not (path.is_file() and path.suffix == ".bz2"):
            raise _not_pyodide(pyodide)
        pyodide = str(path)
    return {"PyodideAddon": {"pyodide_url": pyodide}}


def _check_pyodide(folder: Path, given: str) -> None:
    try:
        abi = json.loads((folder / "pyodide-lock.json").read_bytes())["info"]["abi_version"]
    except (OSError, ValueError, LookupError, TypeError):
        raise _not_pyodide(given) from None
    if abi != versions.ABI or not (folder / "pyodide.mjs").is_file():
        raise _not_pyodide(given)


def _not_pyodide(given: str) -> BadFileError:
    return BadFileError(
        f"{given} is not the Pyodide that this site needs. Give pyodide-{versions.PYODIDE}.tar.bz2 "
        "from Pyodide's releases, its address, or the folder that it unpacks to."
    )


def page_config(
    site: Path, first: Iterable[str], later: Iterable[str], without: Iterable[str] = ()
) -> dict[str, Any]:
    """JupyterLite's settings for a page in a folder at the top of the site."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    is_self_hosted = (site / "static" / "pyodide").is_dir()
    libraries = {
        "runtime": "../static/pyodide/" if is_self_hosted else f"{PYODIDE_CDN_URL}/",
        "first": [*_ALWAYS_FIRST, *first],
        "later": [*later],
        "without": [*without],
    }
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
        config[_CONFIG] |= page_config(site, ["jedi"], [*later, "matplotlib"])
        config[_CONFIG]["settingsOverrides"] = _EDITOR_SETTINGS
        file.write_text(json.dumps(config, indent=1))
        page = site / app / "index.html"
        page.write_text(page.read_text("utf-8").replace("<script>", f"{head}<script>", 1), "utf-8")


def console_scripts(site: Path) -> tuple[str, str]:
    """The addresses of the bundle of JupyterLite's console, and of the script that starts it."""
    page = (site / "repl" / "index.html").read_text("utf-8")
    bundle, starter = re.findall(r"\.\./(?:build/repl/bundle|config-utils)\.js[?_=\w]*", page)
    return bundle, starter
