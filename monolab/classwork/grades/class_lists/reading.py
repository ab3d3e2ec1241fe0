"""Reading a class list. What the file does not make plain is asked, and never guessed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from monolab._checks import fold, one_of, shown, suggestion
from monolab._display import listed
from monolab._files import decode
from monolab.classwork.grades.class_lists import headings
from monolab.classwork.grades.class_lists.model import (
    IDENTIFIERS,
    NAMES,
    OWN_COLUMN,
    ROLES,
    ClassList,
    digest,
)
from monolab.classwork.tables.sheet import column_letters, sheet_of
from monolab.classwork.tables.spreadsheets import Row, read_sheets
from monolab.errors import BadFileError, BadValueError

ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")
"""Blackboard's .xls is text. A teacher who picks one that cannot be read is told what to do."""

_SHOWN_ROWS, _SHOWN_COLUMNS = 8, 30
# Lines that are no student: a platform's own, a title and a head count.
_NO_STUDENT = re.compile(
    r"points( possible)?|date|class average|average|totals?|class list( .*)?"
    r"|(class|period|year|grade|form|set|total|klasse|classe) \d+\w?( students)?|\d+ students"
)
_TEST_STUDENT = ("student test", "test student")
_BULLET = re.compile(r"^(\d+[.)]|[-•*]) +")
_EMAIL = re.compile(r"[<(]?([^\s<(,;]+@[^\s>),;]+)[>)]?")
_LAST_FIRST = re.compile(r'[^,;\t"\d@]+, [^,;\t"\d@]+')


@dataclass(frozen=True)
class Layout:
    """The number of the row of headings, or 0 for none, and the place of each of `ROLES`."""

    header: int = 0
    columns: dict[str, int] = field(default_factory=dict)


class ListQuestion(BadFileError):
    """What the teacher must say before a list can be read. `data` is what a picker needs.

    That is `file`, `sheet` and `text`; and either the `sheets` to choose from, or the first `rows`,
    the `roles` and a guess at the `layout`.
    """

    def __init__(self, message: str, data: dict[str, Any]) -> None:
        super().__init__(message)
        self.data = data

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.data)


def read_class_list(
    content: bytes,
    name: str,
    sheet: str | None = None,
    layout: Layout | Mapping[str, str] | None = None,
    ask: bool = False,
) -> ClassList:
    """The list in a CSV or xlsx file, or in text with a name on each line.

    `layout` may also give each role's heading or, in a list with no headings, its column's letter.
    With `ask`, the question about columns is put even if the headings are known.
    """
    title, rows = _sheet(content, name, sheet)
    guess, is_sure = _guess(rows)
    if isinstance(layout, Mapping):
        layout = _named_layout(rows, layout, name, guess)
    if layout is None and (ask or not is_sure):
        raise _which_columns(name, title, rows, guess)
    label = title if sheet and title else PurePath(name).stem
    found = _class_list(label, rows, layout or guess)
    if not found.rows:
        raise BadFileError(f"{name} holds no names. Put one student on each line.")
    return found


def _sheet(content: bytes, name: str, sheet: str | None) -> tuple[str, list[Row]]:
    sheets = read_sheets(content, name, sheet)
    if not sheets:
        raise BadFileError(f"{name} holds no names. Put one student on each line.")
    if len(sheets) > 1:
        text = f"{name} has several sheets: {listed(map(shown, sheets))}."
        raise ListQuestion(
            f"{text} Name the class's: after --sheet in the command, or as sheet= in Python.",
            {"file": name, "sheet": None, "text": text, "sheets": [*sheets]},
        )
    ((title, rows),) = sheets.items()
    if sheet and not title:
        raise BadValueError(f"{name} is not a workbook, so it has no sheet to choose.")
    if not title:
        rows = _with_whole_names(rows, decode(content, name))
    return title, rows


def _with_whole_names(rows: list[Row], text: str) -> list[Row]:
    """The comma in a typed line such as "Gauss, Carl" parts no columns. A space follows it."""
    lines = [_BULLET.sub("", line.strip()) for line in text.split("\n") if "," in line]
    has_columns = any(len(headings.known_columns(row)) > 1 for row in rows[:20])
    if lines and all(map(_LAST_FIRST.fullmatch, lines)) and not has_columns:
        return [Row(row.number, [", ".join(row.cells)]) for row in rows]
    return rows


def _guess(rows: Sequence[Row]) -> tuple[Layout, bool]:
    """The likeliest layout, and whether it is sure."""

    def rank(row: Row) -> int:
        known = headings.known_columns(row)
        return len(known) if known.keys() & set(NAMES) else 0

    sheet = sheet_of(rows, "", rank)
    if not sheet.header.cells:
        return _unheaded([row for row in rows if not _is_remark(row)] or rows)
    columns = headings.columns_of(sheet.header, sheet.lines)
    # Half a name may have its other half under a heading that is not known.
    is_whole = "name" in columns or ("last" in columns and len(columns.keys() & set(NAMES)) > 1)
    return Layout(sheet.header.number, columns), is_whole or len(sheet.header.cells) == 1


def _unheaded(rows: Sequence[Row]) -> tuple[Layout, bool]:
    """Sure only of one column of names, whose first row is like the others."""
    width = max(len(row.cells) for row in rows)
    first = next(row for row in rows if len(row.cells) > width / 2)
    others = [row for row in rows if row.number > first.number][:50] or [first]
    kinds = [_commonest_kind(others, place) for place in range(min(width, _SHOWN_COLUMNS))]
    wordy = [place for place, kind in enumerate(kinds) if kind == "words"]
    columns = dict(zip(("name",) if len(wordy) == 1 else ("last", "first"), wordy, strict=False))
    columns |= {kind: kinds.index(kind) for kind in ("email", "id") if kind in kinds}
    if telling := [place for place, kind in enumerate(kinds) if kind in ("email", "id", "code")]:
        is_headed = all(_kind(first.cell(place)) in ("words", "") for place in telling)
    elif len(wordy) == 1 and len(first.cells) == 1:
        is_headed = " " not in first.cell(0) and all(" " in row.cell(0) for row in others)
    else:
        is_headed = len(wordy) > 1 or " " not in first.cell(wordy[0] if wordy else 0)
    is_sure = len(wordy) == 1 and not is_headed and first is rows[0]
    return Layout(first.number if is_headed else 0, columns), is_sure


def _commonest_kind(rows: Sequence[Row], place: int) -> str:
    kinds = [_kind(row.cell(place)) for row in rows]
    return max(dict.fromkeys(filter(None, kinds)), key=kinds.count, default="")


def _kind(cell: str) -> str:
    if _EMAIL.fullmatch(cell):
        return "email"
    if re.fullmatch(r"[A-Za-z]?\d{4,}", cell):
        return "id"
    if re.fullmatch(r"\S*\d\S*", cell):
        return "code"
    return "words" if len(cell) > 1 or not cell.isascii() else ""


def _is_remark(row: Row) -> bool:
    return bool(_NO_STUDENT.fullmatch(headings.plain(" ".join(row.cells))))


def _named_layout(
    rows: Sequence[Row], given: Mapping[str, str], name: str, guess: Layout
) -> Layout:
    wanted = {one_of("A column's role", role, [*ROLES]): str(text) for role, text in given.items()}
    for row in rows[:20]:
        places = {fold(cell): place for place, cell in reversed([*enumerate(row.cells)])}
        if all(fold(text) in places for text in wanted.values()):
            return Layout(row.number, {role: places[fold(text)] for role, text in wanted.items()})
    letters = [*map(column_letters, range(max(len(row.cells) for row in rows)))]
    if all(text.upper() in letters for text in wanted.values()):
        known = (row for row in rows if row.number == guess.header and headings.known_columns(row))
        columns = {role: letters.index(text.upper()) for role, text in wanted.items()}
        return Layout(next((row.number for row in known), 0), columns)
    cells = [cell for row in rows[:20] for cell in row.cells]
    lacking = next((t for t in wanted.values() if fold(t) not in map(fold, cells)), None)
    hint = suggestion(lacking, cells) if lacking else ""
    raise BadFileError(f"{name} has no row headed {listed(map(shown, wanted.values()))}.{hint}")


def _which_columns(name: str, sheet: str, rows: Sequence[Row], guess: Layout) -> ListQuestion:
    top = next((row for row in rows if row.number == guess.header), rows[0])
    columns = guess.columns or {"name": 0}
    named = ",".join(
        f"{role}={top.cell(place) if guess.header else column_letters(place)}"
        for role, place in columns.items()
    )
    text = f"Which columns of {name} hold the students' names?"
    last = max(_SHOWN_ROWS, rows.index(top) + 4)
    return ListQuestion(
        f"{text} Row {top.number} has {listed(map(shown, top.cells[:8]))}. Say so with an option "
        f'such as --columns "{named}", or with columns= in Python. If the list has no headings, '
        "give the columns' letters.",
        {
            "file": name,
            "sheet": sheet or None,
            "text": text,
            "rows": [[row.number, row.cells[:_SHOWN_COLUMNS]] for row in rows[:last]],
            "roles": ROLES,
            "layout": {"header": guess.header, "columns": guess.columns},
        },
    )


def _class_list(label: str, rows: Sequence[Row], layout: Layout) -> ClassList:
    columns = dict(sorted(layout.columns.items(), key=lambda pair: pair[1]))
    if not columns.keys() & set(NAMES) or columns.keys() - ROLES or min(columns.values()) < 0:
        raise BadValueError("Choose the column that holds the students' names.")
    header = next((row for row in rows if row.number == layout.header), Row(0, []))
    lines = [row for row in rows if row.number > header.number and row.cells != header.cells]
    own = (place for place, text in enumerate(header.cells) if OWN_COLUMN.fullmatch(text))
    places = [*dict.fromkeys([*headings.canvas_places(header), *columns.values(), *own])]
    students, left_out = _students(lines, columns)
    kept = [[line.cell(place) for place in places] for line in students]
    titles = [header.cell(place) or f"Column {column_letters(place)}" for place in places]
    roles = {role: places.index(place) for role, place in columns.items()}
    if "name" in roles and not header.cells:
        _tidy_typed_names(kept, titles, roles)
    key = digest(label, *(cell for row in kept for cell in row))
    platform = headings.platform_of(header, lines, columns)
    return ClassList(key, label, titles, kept, roles, platform, left_out)


def _students(lines: Sequence[Row], columns: dict[str, int]) -> tuple[list[Row], list[str]]:
    """The lines that are students, and what the others say."""
    students: list[Row] = []
    left_out: list[str] = []
    for line in lines:
        parts = [line.cell(columns[role]) for role in NAMES if role in columns]
        name = " ".join(filter(None, parts))
        is_identified = any(line.cell(columns[role]) for role in IDENTIFIERS if role in columns)
        # Under its header a platform has rows such as "Points", in the teacher's own language.
        is_subheading = not students and "email" in columns and len(parts) > 1 and name in parts
        is_remark = is_subheading or _NO_STUDENT.fullmatch(headings.plain(name))
        if headings.plain(name) in _TEST_STUDENT or (is_remark and not is_identified):
            left_out += [name] if name else []
        elif is_identified or re.search(r"\w", name):
            students.append(line)
    return students, left_out


def _tidy_typed_names(rows: list[list[str]], header: list[str], roles: dict[str, int]) -> None:
    """A typed line may have a bullet before the name, and an address after it."""
    place = roles["name"]
    emails = [_EMAIL.search(row[place]) for row in rows]
    for row in rows:
        row[place] = _EMAIL.sub("", _BULLET.sub("", row[place])).strip() or row[place]
    if any(emails) and "email" not in roles:
        roles["email"] = len(header)
        header.append(ROLES["email"])
        for row, email in zip(rows, emails, strict=True):
            row.append(email[1] if email else "")
