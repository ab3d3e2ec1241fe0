"""Which of the teacher's files a build takes: those given now, and those that the site has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from monolab._checks import shown
from monolab._files import read_bytes
from monolab.classwork.publishing.notebooks import MAX_BYTES
from monolab.errors import BadFileError, BadValueError
from monolab.site.choices import Choices
from monolab.site.contents import lesson_numbers


def given_files(given: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """The files that these paths name, and the names of those in a folder that are left out.

    A folder gives no data files, since a spreadsheet there may hold students' names.
    """
    files: list[Path] = []
    left_out: list[Path] = []
    for path in (path.expanduser() for path in given):
        if not path.is_dir():
            files.append(path)
            continue
        for inner in sorted(path.glob("[!.]*")):
            if inner.is_file() and inner.suffix.lower() in (".ipynb", ".toml"):
                files.append(inner)
            else:
                left_out.append(inner)
    taken = {path.resolve(): path for path in files}
    return [*taken.values()], [path.name for path in left_out if path.resolve() not in taken]


def without(
    unwanted: Sequence[str], choices: Choices, added: Sequence[str]
) -> tuple[Choices, list[str]]:
    """A site's choices and files, less these. Each is a file's name, or as in lesson-3."""
    lessons = {f"lesson-{number}": number for number in lesson_numbers(choices.lessons)}
    names = {Path(name).name.casefold() for name in unwanted}
    if unknown := sorted(names - {*lessons, *map(str.casefold, added)}):
        raise BadValueError(
            f"The site has no {shown(unknown[0])} to take off. "
            f"It has: {', '.join([*added, *lessons]) or 'no files or lessons'}."
        )
    if names & lessons.keys():
        left = [str(number) for name, number in lessons.items() if name not in names]
        choices = replace(choices, lessons=",".join(left) or "none")
    return choices, [name for name in added if name.casefold() not in names]


def kept_files(names: Sequence[str], new: Sequence[Path], copies: Mapping[str, Path]) -> list[Path]:
    """The site's `copies` of the files with these names, less any that a new file replaces."""
    replaced = {path.name.casefold(): path for path in new}
    for name in replaced.keys() & copies.keys():  # A kept notebook looks for its files beside it.
        copies[name].write_bytes(read_bytes(replaced[name], MAX_BYTES))
    kept = [name for name in names if name.casefold() not in replaced]
    if lost := [name for name in kept if name.casefold() not in copies]:
        raise BadFileError(
            f"The site's copy of {', '.join(lost)} has been deleted or damaged. "
            "Give it again with --add, or take it off with --remove."
        )
    return [copies[name.casefold()] for name in kept]
