"""Giving the user their own copy of the notebooks."""

from pathlib import Path

from monolab._files import write_text
from monolab.errors import BadFileError


def bundled_notebooks() -> list[Path]:
    """The notebooks beside the package in a checkout, or inside it in a wheel."""
    package = Path(__file__).parents[1]
    inside = package / "notebooks"
    return sorted((inside if inside.is_dir() else package.parent / "notebooks").glob("*.ipynb"))


def copy_notebooks(folder: Path, only: str | None = None) -> Path:
    """Copy the notebooks that the folder lacks. One that is there already is never touched."""
    folder = folder.expanduser().resolve()
    kept = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in bundled_notebooks():
            if only not in (None, source.name):
                continue
            copy = folder / source.name
            if not copy.exists():
                write_text(copy, source.read_bytes().decode())
            elif copy.read_bytes() != source.read_bytes():
                kept.append(copy.name)
    except OSError as error:
        raise BadFileError(
            f"Cannot keep notebooks in {folder}: {error.strerror}. Name another folder, as in: "
            "monolab lab my-lessons"
        ) from None
    print(f"Your notebooks are in {folder}", flush=True)
    if kept:
        print(f"Kept your own {', '.join(kept)}. Delete one to get a fresh copy.", flush=True)
    return folder
