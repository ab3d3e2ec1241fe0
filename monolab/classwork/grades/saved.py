"""The gradebook's own file: the work, the class lists and the decisions, as entries of a log.

It has a format of its own, so that nothing in a student's file can pass for a teacher's decision.
"""

import json
from contextlib import suppress

from monolab._checks import fold
from monolab._files import decode
from monolab.classwork.grades import received
from monolab.classwork.grades.book import Book
from monolab.classwork.grades.decisions import GRADEBOOK, KINDS, Decisions
from monolab.classwork.grades.sources import Source
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.work.files import entries_from, entry_data
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import Work
from monolab.errors import BadFileError, MonolabError, TooLargeError

FORMAT, VERSION = "monolab gradebook", 1
MAX_BYTES = 50_000_000

_TEACHER = "teacher"


def file_text(book: Book) -> str:
    """In plain ASCII. What the log did not hold is dated before all that it did."""
    held = {(entry.kind, entry.key) for entry in book.decisions.entries if entry.value}
    others = [("list", found.key, found.to_json()) for found in book.lists]
    for task in book.unit.tasks:
        if isinstance(task.assignment, QuizPlan):
            with suppress(MonolabError):  # Its questions are in a notebook.
                others.append(("quiz", str(task.number), task.assignment.to_toml()))
    others += [("state", *batch) for batch in received.as_batches(book.unit.log.given)]
    entries = [
        Entry(time, "file", _TEACHER, GRADEBOOK, kind, key, value, is_revision=True)
        for time, (kind, key, value) in enumerate(others)
        if (kind, key) not in held
    ]
    entries += [e._replace(student=_TEACHER) for e in book.decisions.entries if e.value]
    lines = ",\n".join(json.dumps(entry_data(entry)) for entry in entries)
    return f'{{"format": "{FORMAT}", "version": {VERSION}, "entries": [\n{lines}\n]}}\n'


def is_saved(content: bytes) -> bool:
    return FORMAT.encode() in content[:200].replace(b"\0", b"")


def open_into(work: Work, content: bytes, name: str) -> list[Source]:
    """Add a file's decisions to the teacher's log, and give its students' work."""
    entries = _entries(content, name)
    sources = [s for e in entries if e.kind == "state" for s in received.sources_in(e.value)]
    decisions = [e._replace(student=work.student) for e in entries if e.kind in KINDS]
    lists = Decisions(work).lists
    work.merge(decisions)
    for entry in sorted(decisions, reverse=True):
        if work.latest(entry.kind, entry.key) == "":  # Remove all was no decision against it.
            work.revise(entry.kind, entry.key, entry.value)
    for found in Decisions(decisions).lists:
        if any(own.key != found.key and own.is_update_of(found) for own in lists):
            work.revise("list", found.key, "null")
    return sources


def _entries(content: bytes, name: str) -> list[Entry]:
    if len(content) > MAX_BYTES:
        raise TooLargeError(f"{name} is larger than the limit of {MAX_BYTES:,} bytes.")
    damaged = BadFileError(f"{name} is damaged. Open another copy of it.")
    try:
        data = json.loads(decode(content, name).replace("\u00a0", " "))
    except (ValueError, RecursionError):
        data = None if is_saved(content) else {}
    if data is None:
        raise damaged
    if not isinstance(data, dict) or fold(str(data.get("format"))) != FORMAT:
        raise BadFileError(f"{name} is not a gradebook. Choose the file that the gradebook saved.")
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise BadFileError(f"{name} is from a newer monolab. Upgrade, and try again.")
    if data.get("version") != VERSION or not isinstance(data.get("entries"), list):
        raise damaged
    try:
        return [entry for item in data["entries"] for entry in entries_from(item, name)]
    except BadFileError:
        raise damaged from None
