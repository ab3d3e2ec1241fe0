"""Reading what a teacher is given: files, folders, zips and chats. Nothing is written."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from monolab._files import FilePath, decode, read_bytes
from monolab.classwork.grades.scanner import codes_in
from monolab.classwork.work import files
from monolab.classwork.work.codes import for_marking
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import PROFILE
from monolab.errors import BadFileError, MonolabError, TooLargeError

MAX_BYTES = 200_000_000
"""In one folder or zip, once it is unpacked."""
MAX_FILES = 20_000

_TEXTS = (".txt", ".html", ".htm")  # A saved chat, or a code typed into an LMS.
_MARKED = re.compile(f"[1-9][0-9]{{0,8}}|{PROFILE}")
_ANY_CODE = re.compile(r"(?:WORK|ANS|ROLLS|QUIZ)\d\W.*|^[> ]*[-0-9A-Z]{12,}$", re.IGNORECASE)
_CLUTTER = re.compile(
    r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|\d{1,2}:\d\d(:\d\d)?(\.\d+)?( ?[AP]M)?|\bFrom\b|\bto\b.*"
    r"|\(Direct Message\)|\b(Today|Yesterday)( at)?|[\[\]<>]|^\W+"
)
_UNREADABLE = (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError)


class Source(NamedTuple):
    """One file or code: the entries in it that marking needs, or a sentence on why it has none.

    `place` says where it is. `sender` is the path of its file, or who spoke in the chat.
    """

    place: str
    sender: str = ""
    entries: Sequence[Entry] = ()
    problem: str = ""


class _File(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


def read_path(path: FilePath) -> list[Source]:
    """A file, a zip, or everything in and below a folder."""
    top = Path(path).expanduser()
    if not top.is_dir():
        return read_upload(top.name, read_bytes(top, MAX_BYTES))
    return _read_all(top.name, _in_folder(top))


def read_upload(name: str, content: bytes) -> list[Source]:
    """A student's file, a saved chat or a zip of those."""
    if _is_zip(name):
        return _read_all(name, _in_zip(name, io.BytesIO(content)))
    return _read_all(name, [_File(name, len(content), partial(io.BytesIO, content))])


def read_chat(text: str, file: str = "") -> list[Source]:
    """Every code in a chat, which may have been saved as a `file`."""
    codes, lines, sources = codes_in(text), text.splitlines(), []
    for line, entries, problem in codes:
        place = f"{file}, line {line}" if file else f"Line {line}"
        sender = file if file and len(codes) == 1 else _speaker(lines, line)
        if problem:
            whose = f" ({sender})" if sender and sender != file else ""
            sources.append(Source(place, problem=f"{place}{whose}: {problem}"))
        else:
            sources.append(_source(place, sender, entries))
    return sources


def _source(place: str, sender: str, entries: Iterable[Entry]) -> Source:
    """A download of all of a student's work also holds games and practice, which get no marks."""
    kept = [e for e in for_marking(entries) if _MARKED.fullmatch(e.assignment)]
    if all(entry.assignment == PROFILE for entry in kept):
        return Source(place, problem=f"{place} holds no work on a lesson or a quiz.")
    return Source(place, sender, kept)


def _in_folder(top: Path) -> Iterator[_File]:
    for path in filter(Path.is_file, top.rglob("*")):
        name = path.relative_to(top).as_posix()
        if _is_clutter(name):
            continue
        if _is_zip(name) and zipfile.is_zipfile(path):
            yield from _in_zip(name, path)
        else:
            yield _File(name, path.stat().st_size, partial(io.FileIO, path))


def _in_zip(name: str, content: Path | IO[bytes]) -> Iterator[_File]:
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
            sources.append(Source(file.name, problem=problem))
    return sources


def _read(file: _File) -> list[Source]:
    name, ending = file.name, PurePosixPath(file.name).suffix.lower()
    if ending == ".ipynb":
        raise BadFileError(f"{name} is a notebook. Ask for the file that Hand in downloads.")
    if ending == ".zip":
        raise BadFileError(f"{name} is damaged, or is a zip inside a zip. Unzip it first.")
    if file.size > files.MAX_BYTES:
        raise TooLargeError(f"{name} is too large to be a student's work.")
    try:
        with file.open() as stream:
            content = stream.read(file.size)
    except _UNREADABLE:
        raise BadFileError(f"{name} cannot be opened: it is damaged or locked.") from None
    if ending not in _TEXTS or (text := decode(content, name)).lstrip().startswith("{"):
        return [_source(name, name, files.read_file(content, name))]
    if ending != ".txt":
        text = re.sub("<[^<>]*>", " ", text)
    return read_chat(text, name) or [Source(name, problem=f"{name} holds no work and no code.")]


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_clutter(path: str) -> bool:
    return bool(re.search(r"(^|/)(\.[^./]|__MACOSX/|Thumbs\.db$|desktop\.ini$)", path))


def _speaker(lines: list[str], line: int) -> str:
    """Who sent the code on this line. Chats put the name before it, or a line or two above."""
    for number in range(line, max(line - 3, 0), -1):
        text = lines[number - 1].strip()[:300]
        if number < line and _ANY_CODE.search(text):
            break
        words = _CLUTTER.sub(" ", _ANY_CODE.sub("", text).replace(" : ", ": ")).partition(":")[0]
        if name := " ".join(words.split()).strip(" ,-—"):
            return name[:60]
    return ""
