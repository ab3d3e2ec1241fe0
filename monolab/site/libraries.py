"""The site's Python libraries: an archive for each, and an index that static/kernel.js reads."""

import gzip
import hashlib
import io
import json
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from monolab._files import write_bytes
from monolab.site import downloads, versions
from monolab.site.bytecode import SITE_PACKAGES, Compiler

Files = Mapping[str, bytes]
"""Contents by path."""

CLASSROOM = "/classroom"
"""Where a page's Python finds the teacher's own files."""

COURSE = "monolab-course"
"""The lessons are a library of their own, since the game and the explorer do without."""

_OF_THE_COURSE = ("monolab/course/", "monolab/notebooks/")
_PLACE = Path("monolab", "libraries")
_PACKAGE = Path(__file__).parents[1]
_NOT_FOR_A_BROWSER = ("cli", "notebooks", "server", "site")
# IPython needs pygments to start, but only for Python. The other languages are most of its size.
_LEXERS = "pygments-lexers"
_OTHER_LEXER = re.compile(r"pygments/lexers/(?!(?:__init__|_mapping|python)\.)\w+\.pyc?")


def write_libraries(
    site: Path,
    wheels: Mapping[str, Path],
    compiler: Compiler | None,
    notebooks: Files,
    classroom: Files,
    own_imports: set[str],
) -> None:
    """Pack these wheels, monolab with these of its notebooks, and the teacher's own files.

    A page may also fetch any library of Pyodide's that holds one of the teacher's `own_imports`.
    """
    archives = _packed_wheels(wheels, compiler)
    ours = _own_files() | {f"monolab/notebooks/{name}": text for name, text in notebooks.items()}
    course = {name: ours.pop(name) for name in [*ours] if name.startswith(_OF_THE_COURSE)}
    archives |= _packed({"monolab": ours, COURSE: course}, compiler)
    archives |= _packed({"classroom": classroom}, None)
    carried: dict[str, Any] = {}
    folder = site / _PLACE
    folder.mkdir(parents=True)
    for name, archive in archives.items():
        # The name changes with the content, so no browser can run a stale copy.
        file = f"{name}-{hashlib.sha256(archive).hexdigest()[:12]}.tgz"
        (folder / file).write_bytes(archive)
        place = CLASSROOM if name == "classroom" else SITE_PACKAGES
        carried[name] = {"file": file, "folder": place, "imports": _modules(name, archive)}
    index = {"carried": carried, "fromPyodide": versions.FROM_PYODIDE, "own": sorted(own_imports)}
    (folder / "index.json").write_text(json.dumps(index, indent=1, sort_keys=True))


def classroom_files(site: Path) -> Files:
    """The teacher's own files, as `write_libraries` was given them."""
    index = json.loads((site / _PLACE / "index.json").read_bytes())
    return _files_of((site / _PLACE / index["carried"]["classroom"]["file"]).read_bytes())


def carried_wheels() -> dict[str, Path]:
    """The wheel of each library that the site carries, the kernel's own included."""
    found = downloads.wheels(versions.CARRIED | versions.FRONT_END)
    wheels = {name: found[name] for name in versions.CARRIED}
    with zipfile.ZipFile(found["jupyterlite-pyodide-kernel"]) as outer:
        for inner in outer.namelist():
            wheel = downloads.cache_folder() / Path(inner).name
            if wheel.suffix == ".whl" and downloads.wheel_name(wheel) in versions.KERNEL_WHEELS:
                write_bytes(wheel, outer.read(inner))
                wheels[downloads.wheel_name(wheel)] = wheel
    return wheels


def edition() -> str:
    """It changes with any file of monolab's that may go into a site."""
    digest = hashlib.sha256()
    for folder in (_PACKAGE, _PACKAGE.with_name("notebooks")):  # They are beside it in a checkout.
        for path in sorted(folder.rglob("*")):
            parts = path.relative_to(folder).parts
            if path.is_file() and parts[0] not in ("cli", "server") and "__pycache__" not in parts:
                digest.update("/".join(parts).encode() + path.read_bytes())
    return digest.hexdigest()


def _own_files() -> dict[str, bytes]:
    files = {}
    for path in _PACKAGE.rglob("*"):
        parts = path.relative_to(_PACKAGE).parts
        if path.is_file() and parts[0] not in _NOT_FOR_A_BROWSER and "__pycache__" not in parts:
            files["/".join(["monolab", *parts])] = path.read_bytes()
    return files


def _wanted(wheel: zipfile.ZipFile) -> list[str]:
    """Its files, less its tests and what it holds for JupyterLab."""
    unwanted = {"tests", "benchmarks", "labextension", "nbextension", ".."}
    return [
        name
        for name in wheel.namelist()
        if not (name.endswith("/") or unwanted & {*name.split("/")} or ".data/" in name)
    ]


def _modules(library: str, archive: bytes) -> list[str]:
    """Those whose import fetches this library."""
    if library == "classroom":
        return []
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        paths = [Path(name) for name in tar.getnames() if name.endswith((".py", ".pyc"))]
    depth = {COURSE: 2, _LEXERS: 3}.get(library, 1)  # These two are parts of other packages.
    return sorted({".".join(path.with_suffix("").parts[:depth]) for path in paths})


def _packed_wheels(wheels: Mapping[str, Path], compiler: Compiler | None) -> dict[str, bytes]:
    """Their archives, which are kept in the cache, as compiling sympy takes a while."""
    ending = ".pyc.tgz" if compiler else ".py.tgz"
    cached = {name: wheel.with_suffix(ending) for name, wheel in wheels.items()}
    unpacked: dict[str, Files] = {}
    for name, wheel in wheels.items():
        if not cached[name].exists():
            with zipfile.ZipFile(wheel) as content:
                unpacked[name] = {file: content.read(file) for file in _wanted(content)}
    if compiler and unpacked:
        compiled = _with_bytecode(unpacked, compiler)
        unpacked = {name: _without_sources(files) for name, files in compiled.items()}
    for name, files in unpacked.items():
        write_bytes(cached[name], _archive(files))
    archives = {name: path.read_bytes() for name, path in cached.items()}
    return archives | (_lexers_apart(archives["pygments"]) if "pygments" in archives else {})


def _without_sources(files: Files) -> Files:
    """Each module's bytecode in place of its source, which would nearly double the download."""
    kept = dict(files)
    for name in files:
        if name.endswith(".pyc"):
            source = re.sub(r"__pycache__/(.*)\.cpython-\d+\.pyc$", r"\1.py", name)
            del kept[source]
            kept[f"{source}c"] = kept.pop(name)
    return kept


def _lexers_apart(pygments: bytes) -> dict[str, bytes]:
    files = _files_of(pygments)
    lexers = {name: files.pop(name) for name in [*files] if _OTHER_LEXER.fullmatch(name)}
    return {"pygments": _archive(files), _LEXERS: _archive(lexers)}


def _packed(libraries: Mapping[str, Files], compiler: Compiler | None) -> dict[str, bytes]:
    if compiler and libraries:
        libraries = _with_bytecode(libraries, compiler)
    return {name: _archive(files) for name, files in libraries.items()}


def _with_bytecode(libraries: Mapping[str, Files], compiler: Compiler) -> dict[str, Files]:
    root = Path(tempfile.mkdtemp(prefix="monolab-bytecode-"))
    try:
        for name, files in libraries.items():
            for file in (file for file in files if file.endswith(".py")):
                (root / name / file).parent.mkdir(parents=True, exist_ok=True)
                (root / name / file).write_bytes(files[file])
        compiler(root)
        return {name: {**files, **_bytecode_in(root / name)} for name, files in libraries.items()}
    finally:
        shutil.rmtree(root, ignore_errors=True)


def _bytecode_in(folder: Path) -> dict[str, bytes]:
    return {pyc.relative_to(folder).as_posix(): pyc.read_bytes() for pyc in folder.rglob("*.pyc")}


def _files_of(archive: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {member.name: file.read() for member in tar if (file := tar.extractfile(member))}


def _archive(files: Files) -> bytes:
    """A compressed tar of plain files. The same files always give the same bytes."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT, encoding="utf-8") as tar:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return gzip.compress(packed.getvalue(), compresslevel=6, mtime=0)
