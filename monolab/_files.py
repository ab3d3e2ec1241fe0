"""Reading files as people save them, and writing files without ever leaving half of one."""

import csv
import errno
import io
import math
import os
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from monolab._checks import shown
from monolab.errors import BadFileError, TooLargeError

FilePath = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UNMARKED_UTF_16 = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise BadFileError(f"Give the name of a file, in quotes, not {shown(path)}.")
    return Path(os.path.expanduser(path))


def read_bytes(path: FilePath, max_bytes: int) -> bytes:
    """The file's content. A file over the limit is refused without being read."""
    file = _path(path)
    try:
        if not file.is_file():
            problem = "is not a file" if file.exists() else "does not exist"
            raise BadFileError(f"{file} {problem}. Check the name and the folder.")
        with file.open("rb") as stream:
            content = stream.read(max_bytes + 1)
    except OSError as error:
        raise BadFileError(f"Cannot read {shown(str(file))}: {error.strerror}.") from None
    return within_limit(content, file.name, max_bytes)


def within_limit(content: bytes, source: str, max_bytes: int) -> bytes:
    if len(content) > max_bytes:
        raise TooLargeError(
            f"{source} is larger than the limit of {max_bytes:,} bytes. Is it the right file?"
        )
    return content


def decode(content: bytes, source: str) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    from charset_normalizer import from_bytes  # A site fetches it only for a user's file.

    # Nearly any bytes are UTF-16, so it is tried with no byte-order mark only among many zeros.
    encodings = _UNMARKED_UTF_16 if content.count(0) > len(content) / 20 else _ENCODINGS
    matches = from_bytes(content, cp_isolation=encodings, threshold=math.inf)
    # By its own ranking, a short list of names in UTF-8 can pass for Windows-1252.
    best = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if best is None or "\0" in str(best):
        raise BadFileError(f"{source} is not a text file that monolab can read. Save it as UTF-8.")
    return str(best).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: FilePath, max_bytes: int) -> str:
    """The text of a file, however it was saved."""
    return decode(read_bytes(path, max_bytes), Path(path).name)


def write_text(path: FilePath, text: str) -> None:
    """Write UTF-8, as `write_bytes` does."""
    write_bytes(path, text.encode())


def write_bytes(path: FilePath, content: bytes) -> None:
    """Write atomically: a failure leaves any earlier file as it was, and its permissions stay."""
    file = Path(os.path.realpath(_path(path)))
    draft = file.parent / f".monolab-{uuid.uuid4().hex}.tmp"
    with writing(path):
        try:
            with draft.open("wb") as stream:
                if file.exists():
                    _take_permissions(file, draft)
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            os.replace(draft, file)
        finally:
            draft.unlink(missing_ok=True)


def _take_permissions(file: Path, draft: Path) -> None:
    """Renaming a draft would get round the file's own protection, so that is checked here."""
    status = file.stat()
    if not file.is_file():
        raise BadFileError(f"Cannot write {file}, which is not a file. Choose another name.")
    if not (status.st_mode & 0o222 and os.access(file, os.W_OK)):
        raise BadFileError(f"{file} is read-only, so it is left alone. Choose another name.")
    # Only an administrator can give a file away, and a memory stick keeps no permissions at all.
    for owner in (-1, status.st_uid):
        with suppress(OSError, AttributeError):
            os.chown(draft, owner, status.st_gid)
    with suppress(OSError):
        shutil.copystat(file, draft)


@contextmanager
def writing(path: FilePath) -> Iterator[None]:
    """Turn a failure to write this file or folder into a message."""
    try:
        yield
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        advice = "Make room on the disk" if is_full else "Choose a folder that you can write to"
        raise BadFileError(f"Cannot write {path}: {error.strerror}. {advice}.") from None


def safe_stem(text: str) -> str:
    """The words of this text as a file's name, with no ending, that is safe on any system."""
    return "-".join(re.findall(r"\w+", text))


def spreadsheet_text(cell: object) -> object:
    """Text that a spreadsheet will leave as it is.

    What it would run as a formula gets an apostrophe in front. What it would turn into a date, such
    as 1/18, gets a space, which `Fraction` ignores.
    """
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + cell
    if isinstance(cell, str) and re.fullmatch(r"\d{1,4}[/-]\d{1,4}", cell):
        return " " + cell
    return cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV in which text stays text."""
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(map(spreadsheet_text, row) for row in rows)
    return buffer.getvalue()
