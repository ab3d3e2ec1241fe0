"""Gathering what was handed in, from files, folders, zips and chats. Nothing is written."""

import io
import os
import re
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from monolab._files import FilePath, decode, read_bytes
from monolab.classwork.quizzes.attempts import Attempt, attempt_in, attempts_in
from monolab.classwork.work import codes
from monolab.classwork.work.record import MAX_BYTES, Record
from monolab.classwork.work.record_files import record_from
from monolab.errors import BadFileError, MonolabError, TooLargeError

MAX_ZIP = 50_000_000
MAX_UNPACKED = 200_000_000
MAX_FILES = 20_000

_TEXTS = (".txt", ".html", ".htm")  # A saved chat, or a code typed into an LMS.
_ANY_CODE = re.compile(r"(?:ANS|ROLLS|QUIZ)\d-.*|^[-0-9A-Z]{12,}$", re.IGNORECASE)
_CLUTTER = re.compile(
    r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|\d{1,2}:\d\d(:\d\d)?(\.\d+)?( ?[AP]M)?|\bFrom\b|\bto\b.*"
    r"|\(Direct Message\)|\b(Today|Yesterday)( at)?|[\[\]<>]|^\W+"
)


@dataclass(frozen=True)
class Submission:
    """One record or code. `whose` is the path of its file, or who spoke in the chat."""

    source: str
    whose: str
    work: Record | Attempt | codes.Answers
    name: str = ""

    @property
    def number(self) -> int:
        """The number of its lesson or quiz."""
        return self.work.quiz if isinstance(self.work, Attempt) else self.work.lesson


@dataclass
class Pile:
    """All that was handed in, and a sentence for each thing that could not be read."""

    submissions: list[Submission] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    titles: dict[int, str] = field(default_factory=dict)

    def add_path(self, path: FilePath) -> None:
        """Add a file, or every file in and below a folder."""
        top = Path(os.path.expanduser(path))
        if not top.is_dir():
            self.add_file(top.name, read_bytes(top, MAX_ZIP))
            return
        found: list[Path] = []
        for folder, folders, names in os.walk(top):
            folders[:] = sorted(name for name in folders if not _is_clutter(name))
            found += [Path(folder, name) for name in sorted(names) if not _is_clutter(name)]
            if len(found) > MAX_FILES:
                raise TooLargeError(
                    f"{top} holds more than {MAX_FILES:,} files. Is it the right one?"
                )
        for file in found:
            name = file.relative_to(top).as_posix()
            try:
                limit = MAX_ZIP if file.suffix.lower() == ".zip" else MAX_BYTES
                self.add_file(name, read_bytes(file, limit))
            except MonolabError as error:
                self.unreadable.append(str(error))

    def add_file(self, name: str, content: bytes) -> None:
        """Add a record, a saved chat or a zip of those. Only a zip past the limits is an error."""
        if content.startswith(b"PK") and name.lower().endswith(".zip"):
            self._add_zip(name, content)
        else:
            self._add_one(name, content)

    def add_chat(self, text: str, file: str = "") -> None:
        """Add every code in a chat."""
        found, lines = codes.read_answers(text), text.splitlines()
        quizzes = list(attempts_in("\n".join(lines)))

        def place(line: int) -> str:
            return f"{file}, line {line}" if file else f"Line {line}"

        for line, work in sorted(
            [*zip(found.lines, found.entries, strict=True), *quizzes], key=_line
        ):
            if isinstance(work, str):
                self.unreadable.append(f"{place(line)}: {work}")
            else:
                is_one_students = file and len(found.entries) + len(quizzes) == 1
                whose = file if is_one_students else _speaker(lines, line)
                self.submissions.append(Submission(place(line), whose, work))
        for problem in found.problems:
            kept = self.repeated if problem.kind in ("duplicate", "replaced") else self.unreadable
            kept.append(f"{place(problem.line)}: {problem.message}")

    def _add_one(self, name: str, content: bytes) -> None:
        ending = PurePosixPath(name).suffix.lower()
        try:
            if ending == ".ipynb":
                raise BadFileError(
                    f"{name} is a notebook. Ask for the file from Download my record."
                )
            if ending == ".zip":
                raise BadFileError(f"{name} is damaged, or is a zip inside a zip. Unzip it first.")
            if ending in _TEXTS and not content.lstrip().startswith(b"{"):
                self._add_text(name, content)
                return
            record = record_from(content, name)
            self.titles.setdefault(record.lesson, record.title)
            work = attempt_in(record, name) or record
            self.submissions.append(Submission(name, name, work, record.name))
        except MonolabError as error:
            self.unreadable.append(str(error))

    def _add_text(self, name: str, content: bytes) -> None:
        before = len(self.submissions) + len(self.unreadable)
        text = decode(content, name)
        self.add_chat(
            text if name.lower().endswith(".txt") else re.sub("<[^<>]*>", " ", text), name
        )
        if len(self.submissions) + len(self.unreadable) == before:
            self.unreadable.append(f"{name} holds no record and no class code.")

    def _add_zip(self, name: str, content: bytes) -> None:
        if len(content) > MAX_ZIP:
            raise TooLargeError(f"{name} is larger than the limit of {MAX_ZIP:,} bytes.")
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise BadFileError(f"{name} is damaged. Download it again.") from None
        parts = [part for part in archive.infolist() if not part.is_dir()]
        if len(parts) > MAX_FILES or sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise TooLargeError(
                f"{name} would unpack to more than {MAX_FILES:,} files or {MAX_UNPACKED:,} bytes. "
                "Zip only the records."
            )
        for part in parts:
            path = part.filename.replace("\\", "/")
            if any(map(_is_clutter, path.split("/"))):
                continue
            if part.file_size > MAX_BYTES:
                self.unreadable.append(f"{path} is too large to be a record.")
                continue
            try:
                with archive.open(part) as stream:
                    unpacked = stream.read(MAX_BYTES)
            except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError):
                self.unreadable.append(f"{path} is damaged, or has a password.")
            else:
                self._add_one(path, unpacked)


def _line(found: tuple[int, object]) -> int:
    return found[0]


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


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
