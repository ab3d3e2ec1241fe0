"""Students' work, made without a screen. Each function gives a list of entries."""

import io
import random
import re
import zipfile
from pathlib import Path

from monolab.classwork.work.codes import code_for
from monolab.classwork.work.files import file_text
from monolab.classwork.work.log import Entry, new_id
from monolab.classwork.work.work import PROFILE
from tests.quizzes.sitting import sit

SAMPLES = Path(__file__).parents[1] / "samples"
_START, _pauses = 1_790_000_000_000, random.Random(1)


def did(assignment, name, *events, to=()):
    """A new student's events of (kind, key, value), or more of them added `to` a student's work."""
    student, writer, entries = to[0].student if to else new_id(), new_id(), [*to]
    time = max((entry.time for entry in to), default=_START)
    for kind, key, value in events:
        time += _pauses.randrange(1000, 90_000)
        entries.append(
            Entry(time, writer, student, str(assignment), kind, key, value, kind == "draft")
        )
    return named(entries, name) if name else entries


def named(entries, name):
    time = max(entry.time for entry in entries) + 1
    return [*entries, Entry(time, new_id(), entries[0].student, PROFILE, "name", "", name)]


def sat(quiz, name, right=99):
    return [entry for entry in sit(quiz, name, right) if not entry.private]


def zipped(files):
    """A zip of texts and of students' work, by their paths."""
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text if isinstance(text, str) else file_text(text))
    return content.getvalue()


def rolls_code(rolls):
    return code_for(did(2, "", ("draft", "my rolls", "".join(f"{total} " for total in rolls))))


def words(widget):
    """All the text that a widget shows."""
    if widget.layout.display == "none":
        return ""
    own = re.sub("(?s)<style>.*?</style>|<[^>]*>", " ", str(getattr(widget, "value", "")))
    return " ".join(" ".join([own, *map(words, getattr(widget, "children", ()))]).split())
