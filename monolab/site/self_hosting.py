"""A site's own copy of Pyodide: the runtime, and only the libraries that the site can ask for."""

import ast
import json
import shutil
import tarfile
import tempfile
from collections.abc import Iterable
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import URLError
from urllib.request import urlopen

from monolab.classwork.publishing.notebooks import Cell, cells_of, read_notebook
from monolab.errors import BadFileError
from monolab.site import downloads, versions

PLACE = Path("static", "pyodide")
"""Where it is in a site, and where JupyterLite looks for one to put there."""

_LOCK = "pyodide-lock.json"
_RUNTIME = (_LOCK, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_ADVICE = (
    f"Give --pyodide the full pyodide-{versions.PYODIDE}.tar.bz2 from Pyodide's releases, its "
    "address, or the folder that it unpacks to."
)


def is_address(source: str) -> bool:
    return source.startswith(("http://", "https://"))


def imports_in(files: Iterable[Path]) -> set[str]:
    """The top-level modules that students would import from these notebooks and scripts."""
    cells = []
    for file in files:
        if file.suffix.lower() == ".ipynb":
            cells += cells_of(read_notebook(file))
        elif file.suffix.lower() == ".py":
            cells.append(Cell("code", file.read_text("utf-8-sig", errors="replace")))
    trees = (cell.tree for cell in cells if "teacher-only" not in cell.tags)
    modules = []
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules.append(node.module or "")
    return {module.partition(".")[0] for module in modules}


def copy_pyodide(source: str, folder: Path, modules: set[str]) -> None:
    """Copy from an archive, its address or a folder what monolab and these modules need."""
    with tempfile.TemporaryDirectory(prefix="monolab-pyodide-") as temporary:
        try:
            whole = _unpacked(source, Path(temporary))
            lock = json.loads((whole / _LOCK).read_bytes())
            is_right = lock["info"]["abi_version"] == versions.ABI
            needed = [*_RUNTIME, *_library_files(lock["packages"], modules)]
        except (URLError, HTTPException, ConnectionError, TimeoutError) as error:
            raise BadFileError(f"{source} could not be downloaded ({error}). {_ADVICE}") from None
        except (FileNotFoundError, EOFError, tarfile.TarError, ValueError, LookupError, TypeError):
            is_right = False
        if not is_right:
            raise BadFileError(f"{source} is not the Pyodide that this site needs. {_ADVICE}")
        if missing := [name for name in needed if not (whole / name).is_file()]:
            raise BadFileError(f"{source} lacks {missing[0]}, which the site needs. {_ADVICE}")
        folder.mkdir(parents=True)
        for name in needed:
            shutil.copyfile(whole / name, folder / name)


def _unpacked(source: str, empty: Path) -> Path:
    path = Path(source).expanduser()
    if path.is_dir():
        return path
    with urlopen(source, timeout=60) if is_address(source) else path.open("rb") as archive:
        downloads.unpack_flat(archive, empty)
    return empty


def _library_files(packages: dict[str, Any], modules: set[str]) -> list[str]:
    imported = [name for name, package in packages.items() if modules & {*package["imports"]}]
    waiting, files = [*versions.FROM_PYODIDE, *imported], {}
    for name in map(downloads.library_name, waiting):
        if name in packages and name not in files and name not in versions.CARRIED:
            files[name] = Path(packages[name]["file_name"]).name
            waiting += packages[name]["depends"]
    return [*files.values()]
