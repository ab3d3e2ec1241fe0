"""Building a site, and putting it in its folder without harming anything else."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import monolab
from monolab.errors import BadFileError
from monolab.site import bytecode, jupyterlite, libraries, versions
from monolab.site.contents import Contents
from monolab.site.pages import write_pages

MARKER = "monolab-site.json"
"""It lists the files that a build wrote, which are all that the next may replace."""
TITLE = "Probability with Monopoly"

_VERSION = 1
_NO_BYTECODE = (
    f"This computer has neither Python {versions.PYTHON} nor Node.js, so the site has no bytecode. "
    "It works, but starts more slowly. Install either and build again."
)


def build_site(
    folder: Path,
    contents: Contents,
    *,
    title: str = TITLE,
    pyodide: str | None = None,
    say: Callable[[str], object] = print,
) -> None:
    """Write the site into a folder that is new, empty or an earlier site.

    An earlier site stays as it is until the new one is whole. Files added to it are kept.
    """
    jupyterlite.require_jupyterlite()
    earlier = _earlier_files(folder)
    with tempfile.TemporaryDirectory(prefix="monolab-site-") as temporary:
        site, workshop = Path(temporary, "site"), Path(temporary, "workshop")
        workshop.mkdir()
        say("Getting the libraries...")
        wheels = libraries.carried_wheels()
        say("Building JupyterLite...")
        files = contents.notebook_files() | contents.data
        jupyterlite.build_jupyterlite(site, workshop, files, pyodide)
        compiler = bytecode.find_compiler()
        say("Compiling the libraries..." if compiler else _NO_BYTECODE)
        classroom = contents.own_sources | contents.data
        place = site / "monolab" / "libraries"
        libraries.write_libraries(place, wheels, compiler, contents.course_sources, classroom)
        write_pages(site, contents, title)
        (site / ".nojekyll").touch()  # Or GitHub Pages drops files whose names begin with "_".
        try:
            _put_in_place(site, folder, earlier)
        except OSError as error:
            raise _cannot_write(folder, error) from None
    if earlier:
        _tell_changes(earlier, _listed_in(folder / MARKER), say)


def _tell_changes(earlier: set[str], now: set[str], say: Callable[[str], object]) -> None:
    """A build remembers no option, so one that is forgotten changes the site."""
    for words, files in (("Added", now - earlier), ("Taken off the site", earlier - now)):
        pages = (re.fullmatch(r"([^/]+/)index\.html|files/(.+)", file) for file in sorted(files))
        if names := [page[1] or page[2] for page in pages if page]:
            say(f"{words}: {', '.join(names)}")


def is_site(folder: Path) -> bool:
    """Whether a build made this folder."""
    return (folder / MARKER).is_file()


def _earlier_files(folder: Path) -> set[str]:
    try:
        if is_site(folder):
            return _listed_in(folder / MARKER)
        if folder.exists() and any(folder.glob("[!.]*") if folder.is_dir() else [folder]):
            raise BadFileError(
                f"{folder} is there already, and is not a site that monolab built, so it is left "
                "alone. Name a new folder, as in: monolab site my-site"
            )
        nearest = next(place for place in (folder, *folder.parents) if place.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise _cannot_write(folder, error) from None
    return set()


def _listed_in(marker: Path) -> set[str]:
    try:
        record = json.loads(marker.read_bytes())
        if record["version"] == _VERSION and isinstance(record["files"], list):
            return set(record["files"])
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise BadFileError(
        f"{marker} is damaged, or from a newer monolab, so it is left alone. Name a new folder."
    )


def _cannot_write(folder: Path, error: OSError) -> BadFileError:
    return BadFileError(f"Cannot write a site in {folder}: {error.strerror}. Name another folder.")


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _put_in_place(site: Path, folder: Path, earlier: set[str]) -> None:
    new, there = _files_in(site), _files_in(folder)
    if in_the_way := sorted((there & new) - earlier - {".nojekyll"}):
        raise BadFileError(
            f"The site needs the name {in_the_way[0]}, and {folder} has a file of yours by that "
            "name. Move it, and build again."
        )
    folder.mkdir(parents=True, exist_ok=True)
    _write_marker(folder, new | earlier)  # So that a build that is cut short can be run again.
    shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for stale in (folder / name for name in (earlier & there) - new):
        stale.unlink()
        for parent in stale.parents:
            if any(parent.iterdir()):
                break
            parent.rmdir()
    _write_marker(folder, new)


def _write_marker(folder: Path, files: set[str]) -> None:
    record = {"version": _VERSION, "monolab": monolab.__version__, "files": sorted(files)}
    (folder / MARKER).write_text(json.dumps(record, indent=1))
