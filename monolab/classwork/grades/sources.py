"""Reading what a teacher is given: files, folders, zips and chats. Nothing is written."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from monolab._files import FilePath, decode, read_bytes
from monolab.classwork.grades.class_lists.reading import ENDINGS
from monolab.classwork.grades.scanner import codes_in
from monolab.classwork.grades.senders import is_receipt
from monolab.classwork.grades.speakers import speakers_of
from monolab.classwork.work import files
from monolab.classwork.work.codes import for_marking
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import PROFILE
from monolab.errors import BadFileError, MonolabError, TooLargeError

MAX_BYTES = 200_000_000
"""In one folder or zip, once it is unpacked."""
MAX_FILES = 20_000

_TEXTS = (".txt", ".html", ".htm")  # A saved chat, or a code typed into an LMS.
_ASK = "Ask for the file that Hand in downloads."
_MARKED = re.compile(f"[1-9][0-9]{{0,8}}|{PROFILE}")
_ATTACHED = (".toml", *ENDINGS)
_UNREADABLE = (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError)


class Source(NamedTuple):
    """One file or code: the entries in it that marking needs, or a sentence on why it has none.

    `place` says where it is. `sender` is the path of its file, or who spoke in the chat: a line
    for each, if that may be one of two. `owner` is the key of a student who is known to have sent
    it. A file that may be a class list or a quiz keeps its `content`.
    """

    place: str
    sender: str = ""
    entries: Sequence[Entry] = ()
    problem: str = ""
    owner: str = ""
    content: bytes = b""


class _File(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


def read_path(path: FilePath) -> list[Source]:
    """A file, a zip, or everything in and below a folder."""
    top = Path(path).expanduser()
    if not top.is_dir():
        return read_upload(top.name, read_bytes(top, MAX_BYTES))
    return _read_all(top.name, _unzipped(_in_folder(top)))


def read_upload(name: str, content: bytes) -> list[Source]:
    """A student's file, a saved chat or a zip of those."""
    if _is_zip(name):
        return _read_all(name, _in_zip(name, io.BytesIO(content)))
    return _read_all(name, [_File(name, len(content), partial(io.BytesIO, content))])


def read_uploads(uploads: Iterable[tuple[str, bytes]]) -> list[Source]:
    """The files of a folder, by their paths."""
    found = (_File(path, len(content), partial(io.BytesIO, content)) for path, content in uploads)
    return _read_all("What you added", _unzipped(found))


def read_chat(text: str, file: str = "") -> list[Source]:
    """Every code in a chat, which may have been saved as a `file`."""
    codes, sources = codes_in(text), []
    for (line, _, entries, problem), names in zip(codes, speakers_of(codes, text), strict=True):
        place = f"{file}, line {line}" if file else f"Line {line}"
        sender = file if file and len(codes) == 1 else "\n".join(names)
        if problem:
            whose = f" ({' or '.join(names)})" if sender and sender != file else ""
            sources.append(Source(place, sender, problem=f"{place}{whose}: {problem}"))
        else:
            sources.append(source_of(place, entries, sender))
    return sources


def source_of(place: str, entries: Iterable[Entry], sender: str = "", owner: str = "") -> Source:
    """A download of all of a student's work also holds games and practice, which get no marks."""
    kept = [e for e in for_marking(entries) if _MARKED.fullmatch(e.assignment)]
    if all(entry.assignment == PROFILE for entry in kept):
        problem = "" if owner else f"{place} holds no work on a lesson or a quiz."
        return Source(place, sender, problem=problem)
    return Source(place, sender, kept, owner=owner)


def _in_folder(top: Path) -> Iterator[_File]:
    for path in filter(Path.is_file, top.rglob("*")):
        yield _File(path.relative_to(top).as_posix(), path.stat().st_size, partial(io.FileIO, path))


def _unzipped(found: Iterable[_File]) -> Iterator[_File]:
    """A zip that cannot be opened stays as it is, and so costs no other file."""
    for file in found:
        if _is_clutter(file.name):
            continue
        parts = [file]
        if _is_zip(file.name) and file.size <= MAX_BYTES:
            with suppress(BadFileError, OSError), file.open() as stream:
                parts = [*_in_zip(file.name, io.BytesIO(stream.read()))]
        yield from parts


def _in_zip(name: str, content: IO[bytes]) -> Iterator[_File]:
    """Not by `zipfile.Path`, which searches the whole zip again for each student's folder."""
    try:
        archive = zipfile.ZipFile(content)
    except _UNREADABLE:
        raise BadFileError(f"{name} is damaged. Download it again.") from None
    for part in archive.infolist():
        if part.compress_type > zipfile.ZIP_DEFLATED:  # Python cannot unpack those to a limit.
            raise BadFileError(f"{name} has an unusual kind of compression. Unzip it first.")
        path = part.filename.replace("\\", "/")
        if not path.endswith("/") and not _is_clutter(path):
            yield _File(path, part.file_size, partial(archive.open, part))


def _read_all(name: str, found: Iterable[_File]) -> list[Source]:
    """All are measured before any is read."""
    found = sorted(islice(found, MAX_FILES + 1), key=lambda file: file.name)
    size = sum(file.size for file in found if file.size <= files.MAX_BYTES)
    if len(found) > MAX_FILES or size > MAX_BYTES:
        raise TooLargeError(
            f"{name} holds more than {MAX_FILES:,} files or {MAX_BYTES:,} bytes. Give only the "
            "students' work."
        )
    sources = []
    for file in found:
        try:
            sources += _read(file)
        except MonolabError as error:
            problem = str(error) if file.name in str(error) else f"{file.name}: {error}"
            sources.append(Source(file.name, file.name, problem=problem))
    return sources


def _read(file: _File) -> list[Source]:
    name, ending = file.name, PurePosixPath(file.name).suffix.lower()
    if ending == ".ipynb":
        raise BadFileError(f"{name} is a notebook. {_ASK}")
    if ending == ".zip":
        raise BadFileError(f"{name} is damaged, or is a zip inside a zip. Unzip it first.")
    if file.size > files.MAX_BYTES:
        raise TooLargeError(f"{name} is too large to be a student's work.")
    try:
        with file.open() as stream:
            content = stream.read(file.size)
    except _UNREADABLE:
        raise BadFileError(f"{name} cannot be opened: it is damaged or locked.") from None
    if ending in _ATTACHED:
        return [Source(name, name, problem=f"{name} is not a student's work.", content=content)]
    if ending not in _TEXTS or (text := decode(content, name)).lstrip().startswith("{"):
        try:
            return [source_of(name, files.read_file(content, name), name)]
        except BadFileError:
            if ending in (".json", *_TEXTS):
                raise
            raise BadFileError(f"{name} is not work from monolab. {_ASK}") from None
    if ending != ".txt":
        text = re.sub("<[^<>]*>", " ", text)
    if (sources := read_chat(text, name)) or is_receipt(name):
        return sources
    return [Source(name, name, problem=f"{name} holds no work and no code.")]


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_clutter(path: str) -> bool:
    return bool(re.search(r"(^|/)(\.[^./]|__MACOSX/|Thumbs\.db$|desktop\.ini$)", path))
