"""Wheels and Pyodide's runtime, fetched once with pip and npm into the user's cache."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO

from monolab.errors import MonolabError
from monolab.site import versions

_FOR_PYODIDE = (
    *("--python-version", versions.PYTHON, "--implementation", "cp"),
    *("--platform", f"pyemscripten_{versions.ABI}_wasm32"),
)


def cache_folder() -> Path:
    """Where downloads are kept between builds. MONOLAB_CACHE names another place."""
    from platformdirs import user_cache_path

    root = Path(os.environ.get("MONOLAB_CACHE") or user_cache_path("monolab"))
    folder = root.absolute() / f"pyodide-{versions.PYODIDE}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def run_program(command: Sequence[object], failure: str, folder: Path | None = None) -> None:
    """Run it quietly. If it fails, say `failure` and quote its last words."""
    arguments = [str(part) for part in command]
    done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_lines = (done.stderr.strip() or done.stdout.strip()).splitlines()[-6:]
        raise MonolabError("\n  ".join([f"{failure} It said:", *last_lines]))


def library_name(name: str) -> str:
    """A library's name as a key of Pyodide's lock.

    >>> library_name("Lazy_Loader")
    'lazy-loader'
    """
    return re.sub(r"[_.]+", "-", name).lower()


def wheel_name(wheel: Path) -> str:
    """The name of the library in this wheel."""
    return library_name(wheel.name.split("-")[0])


def unpack_flat(archive: IO[bytes], folder: Path) -> None:
    """Write each file of a tar archive straight into the folder, whatever its path was."""
    with tarfile.open(fileobj=archive, mode="r|*") as tar:
        for member in tar:
            if member.isfile() and (content := tar.extractfile(member)):
                (folder / Path(member.name).name).write_bytes(content.read())


def wheels(pins: Mapping[str, str]) -> dict[str, Path]:
    """Each library's wheel for Pyodide, at the version given."""
    folder = cache_folder()

    def found() -> dict[str, Path]:
        named = ((wheel_name(wheel), wheel) for wheel in sorted(folder.glob("*.whl")))
        return {name: w for name, w in named if pins.get(name) == w.name.split("-")[1]}

    if missing := sorted(pins.keys() - found().keys()):
        with tempfile.TemporaryDirectory(dir=folder) as arriving:
            pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
            wanted = [f"{name}=={pins[name]}" for name in missing]
            run_program(
                [*pip, *_FOR_PYODIDE, "--dest", arriving, *wanted],
                "pip could not download the site's libraries. Is this computer online?",
            )
            for wheel in Path(arriving).glob("*.whl"):
                wheel.replace(folder / wheel.name)
    return found()


def runtime() -> Path:
    """The folder of Pyodide's npm package: Python and the lock, with no libraries."""
    folder = cache_folder() / "runtime"
    if not folder.is_dir():
        npm = shutil.which("npm")
        if npm is None:
            raise MonolabError("npm was not found. Install Node.js, which brings it.")
        with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
            arriving = Path(temporary)
            command = [npm, "pack", f"pyodide@{versions.PYODIDE}"]
            run_program(command, "npm could not download Pyodide.", arriving)
            unpacked = arriving / "runtime"
            unpacked.mkdir()
            with next(arriving.glob("*.tgz")).open("rb") as archive:
                unpack_flat(archive, unpacked)
            with contextlib.suppress(OSError):  # Another build has got there first.
                unpacked.rename(folder)
    return folder
