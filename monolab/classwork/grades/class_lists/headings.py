"""What the headings of a class list mean, and which platform wrote them."""

import re
from collections.abc import Sequence

from monolab.classwork.grades.class_lists.model import CANVAS, IDENTIFIERS, MOODLE
from monolab.classwork.quizzes.names import name_words
from monolab.classwork.tables.spreadsheets import Row

_WHOSE = r"((student|pupil|child|learner)s? )?(legal )?"
_HEADINGS = {
    "preferred": rf"{_WHOSE}(preferred (first |given |fore)?name|nickname|goes by|rufname)",
    "first": rf"{_WHOSE}(first|given|fore|christian) ?names?|first|vorname|prenom|voornaam|имя",
    "last": rf"{_WHOSE}(preferred )?((last|family) ?name|surname)|last|(nach|familien)name"
    r"|nom de famille|apellido( s|s)?|cognome|sobrenome|achternaam|фамилия",
    "name": rf"{_WHOSE}((full|display) ?)?names?( of (student|pupil|child)s?)?"
    r"|students?|pupils?|learners?|surname forename|last ?first|(nom|nombre|nome)( complet[o]?)?"
    r"|naam|eleves?|alumnos?|vollstandiger name|фио",
    "id": rf"{_WHOSE}(sis user |user |school )?id( ?(number|nummer))?|identifier|upn"
    r"|(student|pupil|admission) ?(number|num|no)|numero (de id|didentification)|matrikelnummer",
    "email": rf"{_WHOSE}e ?mail( ?(address|adresse))?|(direccion de )?correo( electronico)?"
    r"|adresse (de courriel|e ?mail)|courriel",
    "username": rf"{_WHOSE}(user ?name|(sis )?login( id)?)|anmeldename|benutzername"
    r"|nombre de usuario|nom dutilisateur",
    "section": r"(class|section|period)( name)?|form|homeroom|klasse|classe|clase|класс",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _HEADINGS.items()}
_MOODLES = re.compile(
    r"id (number|nummer)|numero (de id|didentification)|last downloaded from this course"
)
_PARTICIPANT = re.compile(r"[^\W\d][^\d]{6,}\d+")  # As in "Participant 7", in any language.


def plain(text: str) -> str:
    return " ".join(name_words(text))


def known_columns(header: Row) -> dict[str, int]:
    """The place of the first heading for each role."""
    columns: dict[str, int] = {}
    for place, heading in enumerate(map(plain, header.cells)):
        if role := next((r for r, known in _PATTERNS.items() if known.fullmatch(heading)), None):
            columns.setdefault(role, place)
    return columns


def columns_of(header: Row, lines: Sequence[Row]) -> dict[str, int]:
    """The same, where the lines show what a heading such as "Name" or "ID" means."""
    columns = known_columns(header)
    if own := canvas_places(header):
        places = {plain(header.cell(place)): place for place in own}
        columns = {role: at for role, at in columns.items() if at in own and role != "id"}
        columns |= {"platform_id": places["id"], "section": places["section"]}
        return columns | ({"id": places["sis user id"]} if "sis user id" in places else {})
    if "id" in columns and _are_participants(lines, columns["id"]) and len(header.cells) > 3:
        columns["platform_id"] = columns.pop("id")
    for part, other in ("first", "last"), ("last", "first"):
        is_alone = "name" in columns and part in columns and other not in columns
        if is_alone and not _holds(lines, columns["name"], columns[part]):
            columns[other] = columns.pop("name")
    return columns


def canvas_places(header: Row) -> list[int]:
    """The columns by which Canvas knows a student, in its order, or none if it is not Canvas's."""
    headings = [*map(plain, header.cells)]
    names = ["student"] if "student" in headings else ["lastname", "firstname"]
    if not {*names, "id", "section"} <= {*headings}:
        return []
    sis = ["sis user id", "sis login id", "integration id", "root account"]
    own = [*names, "id", *(sis if "sis login id" in headings else []), "section"]
    return [headings.index(heading) for heading in own if heading in headings]


def platform_of(header: Row, lines: Sequence[Row], columns: dict[str, int]) -> str:
    """The platform whose export this is, if it shows."""
    headings = [*map(plain, header.cells)]
    if not any(role in columns for role in IDENTIFIERS):
        return ""
    if canvas_places(header):
        return CANVAS
    if "platform_id" in columns or any(map(_MOODLES.fullmatch, headings)):
        return MOODLE
    if headings[:3] == ["last name", "first name", "username"]:
        return "Blackboard"
    if "lastfirst" in headings or "Student_Number" in header.cells:
        return "PowerSchool"
    if any(plain(line.cell(0)) == "class average" for line in lines[:5]):
        return "Google Classroom"
    return "Teams" if "email address" in headings and "feedback" in headings else ""


def _are_participants(lines: Sequence[Row], place: int) -> bool:
    """Moodle's worksheet for one assignment numbers its students so."""
    cells = [line.cell(place) for line in lines]
    return all(_PARTICIPANT.fullmatch(cell) and re.search("[ /]", cell) for cell in cells)


def _holds(lines: Sequence[Row], whole: int, part: int) -> bool:
    """Whether one column mostly has the other's words, and more."""
    pairs = ((name_words(line.cell(part)), name_words(line.cell(whole))) for line in lines)
    return sum(set(some) < set(every) for some, every in pairs) > len(lines) / 2
