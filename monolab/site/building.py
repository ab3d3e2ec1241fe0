"""Building a site: as it was, but for the changes that are asked for."""

import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from monolab._files import writing
from monolab._toml import Table
from monolab.errors import BadValueError
from monolab.site import bytecode, jupyterlite, libraries, self_hosting, versions
from monolab.site.choices import FILE, Choices
from monolab.site.contents import Contents, choose_contents, lesson_numbers
from monolab.site.installing import claimed, install
from monolab.site.own_files import given_files, kept_files, without
from monolab.site.pages import write_pages
from monolab.site.record import Record, files_in, read_record, restore

Say = Callable[[str], object]

_NO_BYTECODE = (
    f"This computer has neither Python {versions.PYTHON} nor Node.js, so the site has no bytecode. "
    "It works, but starts more slowly. Install either and build again."
)


def build_site(
    folder: Path,
    changes: Mapping[str, object],
    add: Sequence[Path] = (),
    remove: Sequence[str] = (),
    say: Say = print,
) -> None:
    """Build into a folder that is new, empty or a site. `changes` are some of the `Choices`."""
    jupyterlite.require_jupyterlite()
    new, left_out = given_files(add)
    if left_out:
        say(f"Left out, as no notebook, quiz or board: {', '.join(left_out)}")
    if both := {path.name for path in new} & {Path(name).name for name in remove}:
        raise BadValueError(f"{min(both)} is both added and removed. Choose one.")
    with writing(folder), claimed(folder, say), tempfile.TemporaryDirectory() as temporary:
        site, workshop, copies = (Path(temporary, name) for name in ("site", "workshop", "copies"))
        old = read_record(folder)
        choices = old.choices
        for path in [path for path in new if path.name.casefold() == FILE]:
            choices = choices.changed_by_file(path)
            new.remove(path)
        choices = choices.changed_by(Table(dict(changes), "The options"))
        choices, names = without(remove, choices, old.added)

        kept = kept_files(names, new, restore(folder, old, copies))
        places = {name.casefold(): place for place, name in enumerate(names)}
        own = sorted(kept + new, key=lambda path: places.get(path.name.casefold(), len(places)))
        lessons = lesson_numbers(choices.lessons)
        contents = choose_contents(lessons, own, kept=kept, coach=choices.coach)
        modules = self_hosting.imports_in(own)

        if choices.pyodide is not False:
            source = folder / self_hosting.PLACE if choices.pyodide is True else choices.pyodide
            say("Copying Pyodide...")
            self_hosting.copy_pyodide(str(source), workshop / self_hosting.PLACE, modules)
        _write_site(site, workshop, contents, modules, choices.title, say)
        _lead_home(site, old)
        record = Record(choices, tuple(path.name for path in own), files_in(site))
        install(site, folder, old, record)
    _tell_choices(choices, lessons, say)
    _tell_files(old.added, new, kept, say)
    for entry in contents.own:
        say(f"{entry.title}: {'  '.join(address for _, address in entry.links)}")


def _write_site(
    site: Path, workshop: Path, contents: Contents, modules: set[str], title: str, say: Say
) -> None:
    say("Getting the libraries...")
    wheels = libraries.carried_wheels()
    say("Building JupyterLite...")
    jupyterlite.build_jupyterlite(site, workshop, contents.notebook_files() | contents.data)
    compiler = bytecode.find_compiler()
    say("Compiling the libraries..." if compiler else _NO_BYTECODE)
    classroom = contents.own_sources | contents.data
    libraries.write_libraries(site, wheels, compiler, contents.course_sources, classroom, modules)
    write_pages(site, contents, title)
    (site / ".nojekyll").touch()  # Or GitHub Pages drops files whose names begin with "_".


def _lead_home(site: Path, old: Record) -> None:
    """Leave a way home at each page that has gone, since not every host shows 404.html."""
    for page in (site / name for name in old.files if Path(name).parts[1:] == ("index.html",)):
        if not page.exists():
            page.parent.mkdir(exist_ok=True)
            shutil.copyfile(site / "404.html", page)


def _tell_choices(choices: Choices, lessons: Sequence[int], say: Say) -> None:
    say(f"Title: {choices.title}")
    say(f"Lessons: {', '.join(map(str, lessons)) or 'none'}")
    switches = {"Coach": choices.coach, "Own Pyodide": choices.pyodide}
    say("  ".join(f"{name}: {'yes' if is_on else 'no'}" for name, is_on in switches.items()))


def _tell_files(before: Sequence[str], new: Sequence[Path], kept: Sequence[Path], say: Say) -> None:
    had = set(map(str.casefold, before))
    has = {path.name.casefold() for path in (*new, *kept)}
    for words, names in {
        "Added": [path.name for path in new if path.name.casefold() not in had],
        "Replaced": [path.name for path in new if path.name.casefold() in had],
        "Kept as they were (--add one again to update it)": [path.name for path in kept],
        "Taken off": [name for name in before if name.casefold() not in has],
    }.items():
        if names:
            say(f"{words}: {', '.join(names)}")
