"""Giving the user their own copy of the notebooks."""

from collections.abc import Sequence
from pathlib import Path

from monolab._files import write_text
from monolab.classwork.publishing.editions import student_edition
from monolab.classwork.publishing.notebooks import bundled_notebooks, notebook_json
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

    With `full` they are copied as they are. One that is there already is never touched.
    """
    sources = [path for path in bundled_notebooks() if only in (None, path.name)]
    texts = {path.name: _edition(path, full) for path in (*sources, *own)}
    folder, kept = made_folder(folder), []
    for path in own:
        if path.expanduser().resolve().parent == folder:
            raise BadFileError(
                f"{path.name} is in that folder already, with its answers. Name another for the "
                f"class, as in: monolab lab for-class --add {path}"
            )
    for name, text in texts.items():
        copy = folder / name
        if not copy.exists():
            write_text(copy, text)
        elif not copy.is_file() or copy.read_bytes() != text.encode():
            kept.append(name)
    print(f"Your notebooks are in {folder}", flush=True)
    if kept:
        print(f"Kept your own {', '.join(kept)}. Delete one to get a fresh copy.", flush=True)
    return folder


def _edition(path: Path, full: bool) -> str:
    for_students = notebook_json(student_edition(path))  # It refuses what is no notebook.
    return path.read_bytes().decode(errors="replace") if full else for_students
