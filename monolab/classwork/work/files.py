"""A student's work as JSON: in their file, and entry by entry in the browser's store.

widgets/scripts/work_files.js writes and loads the same file, for pages that have no Python.
"""

import json
from collections.abc import Iterable
from typing import Any

from monolab._checks import fold
from monolab._files import decode, safe_stem
from monolab.classwork.work import earlier_records
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import MAX_VALUE, Work
from monolab.errors import BadFileError, TooLargeError

FORMAT, VERSION = "monolab record", 3
MAX_BYTES = 10_000_000

_TEXTS = ("writer", "student", "assignment", "kind", "key", "value")
_LAST_TIME = 2**52  # JavaScript can still count on from it.


def entry_data(entry: Entry) -> dict[str, Any]:
    """An entry as JSON. Only a revision has `replaces`."""
    data = {name: getattr(entry, name) for name in ("time", *_TEXTS)}
    if entry.is_revision:
        data["replaces"] = dict(entry.replaces)
    if entry.private:
        data["private"] = True
    return data


def entries_from(data: Any, source: str) -> list[Entry]:
    """The entry in this JSON or, if it holds a record of an earlier version, that one's entries."""
    try:
        replaces = tuple(sorted(data.get("replaces", {}).items()))
        texts = [data[name].encode(errors="replace").decode() for name in _TEXTS]
        times = [data["time"], *(time for _, time in replaces)]
    except (AttributeError, KeyError, TypeError):
        raise _damaged(source) from None
    is_timely = all(type(time) is int and 0 <= time < _LAST_TIME for time in times)
    if not is_timely or max(map(len, texts)) > MAX_VALUE:
        raise _damaged(source)
    private = data.get("private") is True
    entry = Entry._make((data["time"], *texts, "replaces" in data, replaces, private))
    if entry.kind == "record":
        return earlier_records.entries(_parse(entry.value, source), source, entry.student)
    return [entry]


def file_text(entries: Iterable[Entry]) -> str:
    """The file, in plain ASCII, which survives being saved again in any encoding."""
    lines = ",\n".join(json.dumps(entry_data(entry)) for entry in entries if not entry.private)
    return f'{{"format": "{FORMAT}", "version": {VERSION}, "entries": [\n{lines}\n]}}\n'


def file_name(work: Work) -> str:
    """A name for the file of one assignment, safe on any system."""
    return safe_stem(f"monolab {work.title[:40]} {work.name[:40]}") + ".json"


def read_file(content: bytes, source: str, owner: str | None = None) -> list[Entry]:
    """The entries in a file of any version. `source` names it in errors.

    A record of version 1 or 2 was nobody's in particular. It becomes `owner`'s, if one is given.
    """
    if len(content) > MAX_BYTES:
        raise TooLargeError(f"{source} is larger than the limit of {MAX_BYTES:,} bytes.")
    data = _parse(decode(content, source), source)
    if fold(str(data.get("format"))) != FORMAT:
        raise BadFileError(f"{source} is not a student's work. Choose the file that monolab saved.")
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise BadFileError(f"{source} is from a newer monolab. Upgrade, and try again.")
    if data.get("version") != VERSION:
        return earlier_records.entries(data, source, owner)
    if not isinstance(data.get("entries"), list):
        raise _damaged(source)
    entries = (entry for item in data["entries"] for entry in entries_from(item, source))
    return [entry for entry in entries if not entry.private]


def _parse(text: str, source: str) -> dict[str, Any]:
    try:
        data = json.loads(text.replace("\u00a0", " "))
    except (ValueError, RecursionError):
        raise _damaged(source) from None
    if not isinstance(data, dict):
        raise _damaged(source)
    return data


def _damaged(source: str) -> BadFileError:
    return BadFileError(f"{source} is damaged, or is not a student's work. Download it again.")
