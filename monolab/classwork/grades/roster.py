"""The class list, and which of its students a piece of work belongs to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from monolab._checks import shown
from monolab.classwork.quizzes.names import name_words, variant_of
from monolab.classwork.tables.sheet import sheet_of
from monolab.classwork.tables.spreadsheets import Row, read_rows
from monolab.errors import BadFileError, BadValueError, TooLargeError

MAX_STUDENTS = 5000

_WHOSE = r"((student|pupil|child|learner)s? )?((legal|preferred) )?"
_HEADINGS = {
    "first": rf"{_WHOSE}(first|given|fore|christian) ?names?|first|vorname|prenom|voornaam",
    "last": rf"{_WHOSE}((last|family) ?name|surname)|last|(nach|familien)name|nom de famille"
    r"|apellidos?|cognome|sobrenome|achternaam",
    "full": rf"{_WHOSE}((full|display) )?names?( of (student|pupil|child)s?)?"
    r"|students?|pupils?|learners?|surname forename|nom|nombre|nome|naam|eleves?|alumnos?",
}
_SURNAME_TOO = ("name", "nom", "naam")  # Beside a column of first names.
# Lines of a class list that are no student: an LMS's own, a title and a head count.
_NO_STUDENT = re.compile(
    r"points possible|student test|test student|class list( .*)?"
    r"|(class|period|year|grade|form|set|total|klasse|classe) \d+\w?"
)
_AROUND_A_NAME = re.compile(r"^(\d+[.)]|[-•*]) +|[<(]?[^\s<(]+@\S+")  # A bullet, or an address.
# What Moodle, Canvas, Blackboard and browsers add to a file's name, and our own part of it.
_LMS_CLUTTER = re.compile(
    r"_assignsubmission_\w*|_attempt_[\d-]+|_late(?=_)|(?<![^\W_])\d+(?![^\W_])|\(\d+\)"
    r"|monolab\S*|onlinetext|^version\b",
    re.IGNORECASE,
)


class Roster:
    """The students of a class, in the teacher's own order and spelling."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = list(names)
        if not all(isinstance(name, str) and name_words(name) for name in self.names):
            raise BadValueError(f"A roster is a file or a list of names, not {shown(self.names)}.")
        if len(self.names) > MAX_STUDENTS:
            raise TooLargeError(f"A roster has at most {MAX_STUDENTS:,} students.")
        self._words = {name: name_words(name) for name in self.names}
        self._by_variant = {variant_of(name): name for name in self.names}
        self._by_word: dict[str, set[str]] = defaultdict(set)
        self._run_together: dict[str, set[str]] = defaultdict(set)
        for name, words in self._words.items():
            for start, word in enumerate(words):
                self._by_word[word].add(name)
                self._run_together["".join(words[start:] + words[:start])].add(name)

    def with_variant(self, variant: int) -> str | None:
        """The student whose name gives this variant of a quiz."""
        return self._by_variant.get(variant)

    def named(self, typed: str) -> str | None:
        """The one student who could have typed this name: all of theirs, or a part of it."""
        words = name_words(typed)
        if not words:
            return None
        whole_words = [word for word in words if len(word) > 1] or words
        fitting = set.intersection(*(self._by_word.get(word, set()) for word in whole_words))
        initials = {word for word in words if word not in whole_words}
        fitting = {n for n in fitting if initials <= {word[0] for word in self._words[n]}}
        return self.with_variant(variant_of(typed)) or _only(fitting) or self.mentioned(typed)

    def mentioned(self, text: str) -> str | None:
        """The one student whose whole name is in a path, perhaps run together as Canvas has it."""
        words = set(name_words(text))
        near = set().union(*(self._by_word.get(word, ()) for word in words))
        fitting = {name for name in near if words.issuperset(self._words[name])}
        fitting.update(*(self._run_together.get(word, ()) for word in words))
        most = max((len(self._words[name]) for name in fitting), default=0)
        return _only({name for name in fitting if len(self._words[name]) == most})


def _only(names: set[str]) -> str | None:
    return next(iter(names)) if len(names) == 1 else None


def owner_in(path: str) -> str:
    """What is left of a path without the clutter, which is whom an LMS filed it under.

    >>> owner_in("Ada Lovelace_1234_assignsubmission_file_/monolab-lesson-01.json")
    'Ada Lovelace'
    >>> owner_in("lovelaceada_LATE_12_345_monolab-lesson-01 (2).json")
    'lovelaceada'
    """
    parts = PurePosixPath(re.sub(r"\.(json|txt|html?)$", "", path, flags=re.IGNORECASE)).parts
    cleaned = (" ".join(_LMS_CLUTTER.sub(" ", part).replace("_", " ").split()) for part in parts)
    return next((words for part in reversed([*cleaned]) if (words := part.strip(" -"))), "")


def roster_from(content: bytes, name: str) -> Roster:
    """The roster in a CSV or xlsx file, or in plain text with a name on each line."""
    sheet = sheet_of(read_rows(content, name), name, rank=lambda row: bool(_name_columns(row)))
    if columns := _name_columns(sheet.header):
        names = [_joined([*map(line.cell, columns)]) for line in sheet.lines]
    else:
        names = [_unheaded(line, name) for line in sheet.lines]
    names = [found for found in names if _plain(found) and not _NO_STUDENT.fullmatch(_plain(found))]
    if not names:
        raise BadFileError(f"{name} holds no names. Put one student on each line.")
    return Roster(names)


def _joined(parts: list[str]) -> str:
    """A name from its columns. One of them may hold the whole of it already."""
    if set(name_words(parts[0])) < set(name_words(parts[-1])):
        return parts[-1]
    return " ".join(filter(None, parts))


def _plain(text: str) -> str:
    return " ".join(name_words(text))


def _name_columns(row: Row) -> Sequence[int]:
    places = {
        kind: place
        for place, cell in reversed([*enumerate(row.cells)])
        for kind, pattern in _HEADINGS.items()
        if re.fullmatch(pattern, _plain(cell))
    }
    if "last" in places and ("first" in places or "full" in places):
        return places.get("first", places.get("full", 0)), places["last"]
    if "full" in places and "first" in places and _plain(row.cell(places["full"])) in _SURNAME_TOO:
        return places["first"], places["full"]
    return [places[kind] for kind in ("full", "first", "last") if kind in places][:1]


def _unheaded(row: Row, name: str) -> str:
    """The name on a line, without the student's number, address, class or sex."""
    cells = [_AROUND_A_NAME.sub("", cell).strip() for cell in row.cells]
    words = [cell for cell in cells if re.search(r"[^\W\d]", cell)]
    words = [cell for cell in words if not re.search(r"\d", cell)] or words
    if words[1:] and words[-1] in ("F", "M") and len(name_words(" ".join(words))) > 2:
        words.pop()
    if len(words) > 2:
        raise BadFileError(
            f"{name}, row {row.number}: it is not clear which column holds the names. Put one "
            "student on each line, or head their column Name."
        )
    return ", ".join(words)
