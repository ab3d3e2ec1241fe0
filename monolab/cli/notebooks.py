"""Giving the user their own copy of the notebooks."""

from collections.abc import Sequence
from pathlib import Path

from monolab._files import read_bytes, write_bytes
from monolab.classwork.publishing.editions import student_edition
from monolab.classwork.publishing.notebooks import (
    MAX_BYTES,
    bundled_notebooks,
    cells_of,
    notebook_json,
    read_notebook,
)
from monolab.classwork.publishing.published import (
    files_beside,
    published_cells,
    published_file,
    students_cells,
)
from monolab.errors import BadFileError


def made_folder(folder: Path) -> Path:
    """The folder's full path, once it exists."""
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFileError(
            f"Cannot keep notebooks in {folder}: {error.strerror}. Name another folder, as in: "
            "monolab lab my-lessons"
        ) from None
    return folder


def copy_notebooks(
    folder: Path, only: str | None = None, full: bool = False, own: Sequence[Path] = ()
) -> Path:
    """Copy the notebooks that the folder lacks, and the user's `own`, in the student edition.

    With them go the files that they read. With `full` they are copied as they are. One that is
    there already is never touched.
    """
    sources = [path for path in bundled_notebooks() if only in (None, path.name)]
    files = {path.name: _edition(path, full) for path in (*sources, *own)}
    beside = {name: file for path in own for name, file in _files_for(path, full).items()}
    folder, kept = made_folder(folder), []
    for path in own:
        if path.expanduser().resolve().parent == folder:
            raise BadFileError(
                f"{path.name} is in that folder already, with its answers. Name another for the "
                f"class, as in: monolab lab for-class --add {path}"
            )
    for name, content in (beside | files).items():
        copy = folder / name
        if not copy.exists():
            write_bytes(made_folder(copy.parent) / copy.name, content)
        elif not copy.is_file() or copy.read_bytes() != content:
            kept.append(name)
    print(f"Your notebooks are in {folder}", flush=True)
    if beside:
        print(f"With them are the files that they read: {', '.join(beside)}", flush=True)
    if kept:
        print(f"Kept your own {', '.join(kept)}. Delete one to get a fresh copy.", flush=True)
    return folder


def _edition(path: Path, full: bool) -> bytes:
    if not full:
        return notebook_json(student_edition(path)).encode()
    read_notebook(path)  # It refuses what is no notebook.
    return read_bytes(path, MAX_BYTES)


def _files_for(path: Path, full: bool) -> dict[str, bytes]:
    """The files that a notebook reads. Its student edition must run with these alone."""
    if full:
        named = files_beside(path, cells_of(read_notebook(path)))
        return {name: read_bytes(file, MAX_BYTES) for name, file in named.items()}
    from monolab.course.rehearsal import rehearse_copy

    named = files_beside(path, students_cells(published_cells(path)))
    files = {name: published_file(file) for name, file in named.items()}
    rehearse_copy(path, files, page=False)
    return files
