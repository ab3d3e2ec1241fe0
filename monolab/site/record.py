"""What a site remembers: its choices, the teacher's files, and which files a build wrote.

The folder is put on the web whole, so this holds no path and no copy of an original. The teacher's
files are read back from what the site gives to students.
"""

import json
import re
import tarfile
from dataclasses import asdict, dataclass, replace
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import monolab
from monolab._files import write_text
from monolab._toml import Table
from monolab.errors import BadFileError
from monolab.site import libraries
from monolab.site.choices import TITLE, Choices

MARKER = "monolab-site.json"

_VERSION = 2


@dataclass(frozen=True)
class Record:
    """`added` names the teacher's files. `files` are all that the next build may replace."""

    choices: Choices
    added: tuple[str, ...] = ()
    files: frozenset[str] = frozenset()

    def write(self, folder: Path) -> None:
        choices = replace(self.choices, pyodide=bool(self.choices.pyodide))
        data = {"version": _VERSION, "monolab": monolab.__version__, "choices": asdict(choices)}
        data |= {"added": self.added, "files": sorted(self.files)}
        write_text(folder / MARKER, json.dumps(data, indent=1))


def is_site(folder: Path) -> bool:
    """Whether a build made this folder."""
    return (folder / MARKER).is_file()


def files_in(folder: Path) -> frozenset[str]:
    """The path within the folder of each file, at any depth."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return frozenset(path.relative_to(folder).as_posix() for path in files)


def read_record(folder: Path) -> Record:
    """The record of a site, or the defaults if the folder holds none yet."""
    if not is_site(folder):
        return Record(Choices())
    try:
        data = json.loads((folder / MARKER).read_bytes())
        files = files_in(folder) & frozenset(data["files"])
        if data["version"] == 1:
            return _from_pages(folder, files)
        if data["version"] == _VERSION:
            choices = Choices().changed_by(Table(data["choices"], MARKER))
            return Record(choices, tuple(map(str, data["added"])), files)
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise BadFileError(
        f"{folder / MARKER} is damaged, or from a newer monolab, so it is left alone. "
        "Name a new folder."
    )


def _from_pages(folder: Path, files: frozenset[str]) -> Record:
    """Version 1 listed only the files, so the rest is read from the site's pages."""

    def text(name: str) -> str:
        return (folder / name).read_text("utf-8") if name in files else ""

    front = text("index.html")
    title = re.search(r"<title>(.*)</title>", front, re.DOTALL)
    choices = Choices(
        title=unescape(title[1]) if title else TITLE,
        lessons=",".join(re.findall(r'class="number">(\d+)', front)) or "none",
        coach="coach=False" not in text("play/jupyter-lite.json"),
        pyodide="static/pyodide/pyodide-lock.json" in files,
    )
    own = "".join(re.findall(r"<h2>From your teacher</h2>.*?</section>", front, re.DOTALL))
    added = []
    for link in re.findall(r'href="([^"]*)"', own):
        if "?path=" in link:
            added.append(unquote(link.partition("?path=")[2]))
        elif link.startswith(("quiz-", "play-")):
            code = json.loads(text(f"{link}jupyter-lite.json"))["jupyter-config-data"][
                "monolabCode"
            ]
            added += [name for name in _published(files) if repr(name) in code]
    added += [name for name in _published(files) if not name.endswith(".ipynb")]
    return Record(choices, tuple(dict.fromkeys(added)), files)


def _published(files: frozenset[str]) -> list[str]:
    return sorted(name.removeprefix("files/") for name in files if name.startswith("files/"))


def restore(folder: Path, record: Record, into: Path) -> dict[str, Path]:
    """Copy the teacher's files out of a site, and give the path of each by its name in lower case.

    A lesson comes as the source of its page, and any other notebook as its student edition.
    """
    found = {name: (folder / "files" / name).read_bytes() for name in _published(record.files)}
    try:
        found |= libraries.classroom_files(folder) if record.added else {}
    except (OSError, EOFError, ValueError, LookupError, tarfile.TarError):
        # A page's source is lost, and a student edition must not stand in for it.
        found = {name: content for name, content in found.items() if not name.endswith(".ipynb")}
    paths = {}
    for name, content in found.items():
        path = (into / name).resolve()
        if path.is_relative_to(into.resolve()):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            paths[name.casefold()] = path
    return paths
