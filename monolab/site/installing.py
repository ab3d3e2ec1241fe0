"""Putting a built site in its folder, all at once and without harming anything else there."""

import ctypes
import errno
import filecmp
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from monolab._files import write_bytes
from monolab.errors import BadFileError
from monolab.site.record import Record, files_in, is_site

_LOCK = ".monolab-site.lock"
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


@contextmanager
def claimed(folder: Path, say: Callable[[str], object]) -> Iterator[None]:
    """Hold a folder that is new, empty or a site. Any other build waits, and then builds on it."""
    from filelock import FileLock, Timeout

    is_new = not folder.exists()
    if not (is_new or (folder.is_dir() and (not any(folder.glob("[!.]*")) or is_site(folder)))):
        raise BadFileError(
            f"{folder} is there already, and is not a site that monolab built, so it is left "
            "alone. Name a new folder, as in: monolab site my-site"
        )
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        say("Waiting for another build of this site to end...")
        lock.acquire()
    try:
        yield
    finally:
        if is_new and {*os.listdir(folder)} <= {_LOCK}:
            shutil.rmtree(folder, ignore_errors=True)
        lock.release()


def install(site: Path, folder: Path, old: Record, new: Record) -> None:
    """Replace the files of the `old` record with those in `site`."""
    if in_the_way := sorted((files_in(folder) & new.files) - old.files - {".nojekyll"}):
        raise BadFileError(
            f"The site needs the name {in_the_way[0]}, and {folder} has a file of yours by that "
            "name. Move it, and build again."
        )
    arriving = sorted(new.files - old.files)
    shared = sorted(new.files & old.files)
    _, changed, _ = filecmp.cmpfiles(site, folder, shared, shallow=False)
    with _out_of_sight(folder) as place:
        # In plain sight, this order leaves pages that open, and a folder that can be built again.
        replace(old, files=old.files | new.files).write(place)
        for name in (*arriving, *changed):
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            write_bytes(place / name, (site / name).read_bytes())
        for name in old.files - new.files:
            _remove(place / name)
        new.write(place)


def _remove(file: Path) -> None:
    file.unlink()
    for parent in file.parents:
        if any(parent.iterdir()):
            break
        parent.rmdir()


@contextmanager
def _out_of_sight(folder: Path) -> Iterator[Path]:
    """Move the folder aside to be changed, while a twin made of hard links takes its place.

    The folder itself comes back, so a terminal that is in it stays in it. Where the system cannot
    exchange two folders in one step, it is changed where it is.
    """
    aside = folder.with_name(f".{folder.name}.monolab-aside")
    shutil.rmtree(aside, ignore_errors=True)
    try:
        try:
            shutil.copytree(folder, aside, symlinks=True, copy_function=os.link)
            _exchange(folder, aside)
        except OSError:
            place = folder
        else:
            place = aside
        yield place
        if place == aside:
            _exchange(folder, aside)
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def _exchange(one: Path, other: Path) -> None:
    """Swap two folders in one step, which Linux and macOS can do but Python has no call for."""
    system = ctypes.CDLL(None, use_errno=True) if sys.platform != "win32" else None
    first, second = os.fsencode(one), os.fsencode(other)
    if rename := getattr(system, "renameat2", None):
        failed = rename(_AT_FDCWD, first, _AT_FDCWD, second, _RENAME_EXCHANGE)
    elif rename := getattr(system, "renamex_np", None):
        failed = rename(first, second, _RENAME_EXCHANGE)
    else:
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))
    if failed:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
