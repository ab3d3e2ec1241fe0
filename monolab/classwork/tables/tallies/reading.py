"""Choosing the one way to read a tally, or asking."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from monolab._checks import fold, shown, suggestion, whole
from monolab._display import counted, listed
from monolab._files import FilePath, read_bytes
from monolab.classwork.tables.spreadsheets import MAX_BYTES, SeveralSheets, read_rows
from monolab.classwork.tables.tallies.ambiguity import AmbiguousFileError, Answer
from monolab.classwork.tables.tallies.counting import Counting
from monolab.classwork.tables.tallies.finding import Column, Tally, tally_in
from monolab.classwork.tables.tallies.headings import Kind
from monolab.classwork.tables.tallies.layouts import Layout, Role, data_columns, layouts_of, named
from monolab.dice import checked_dice
from monolab.errors import BadFileError, BadValueError

_KINDS: dict[Role, Kind] = {
    "total": "total",
    "count": "count",
    "marks": "count",
    "die": "die",
    "ignore": "derived",
}
_HOW = (
    "Put a header above the numbers: total,count for a tally, total for single rolls, or "
    "die 1,die 2 for two dice."
)


@dataclass(frozen=True)
class Reading:
    """How a file was read: its counts, the role of each column, and all that in sentences."""

    counts: Counter[int]
    roles: dict[str, Role]
    account: list[str]


def read_tally(
    path: FilePath,
    *,
    dice: tuple[int, int] = (6, 6),
    sheet: str | None = None,
    columns: Mapping[str, Role] | None = None,
    skip_rows: Collection[int] = (),
) -> Counter[int]:
    """How often each total was rolled, from a CSV or xlsx file. A total not listed counts 0.

    The file may hold totals and their counts, single rolls or two dice, down the sheet or across
    it. Whatever could be read in two ways is an error that says which argument settles it.
    `columns` gives a role to a heading or a column's letter: "total", "count", "marks", "die" or
    "ignore". `skip_rows` leaves rows out by their numbers, `sheet` chooses among a workbook's
    sheets, and `dice` gives the sides of the two dice.
    """
    content, name = read_bytes(path, MAX_BYTES), Path(path).name
    return interpret(find_tally(content, name, sheet, skip_rows), dice, columns).counts


def find_tally(
    content: bytes, name: str, sheet: str | None = None, skip_rows: Collection[int] = ()
) -> Tally:
    """The tally in the content of a file, such as an upload."""
    if sheet is not None and not isinstance(sheet, str):
        raise BadValueError(f"sheet must be the name of a sheet, in quotes, not {shown(sheet)}.")
    if isinstance(skip_rows, str) or not isinstance(skip_rows, Collection):
        raise BadValueError(f"skip_rows must be a list such as [1, 2], not {shown(skip_rows)}.")
    skipped = {whole("Each of skip_rows", number, 1) for number in skip_rows}
    try:
        rows = read_rows(content, name, sheet)
    except SeveralSheets as error:
        answers = [Answer(f"Read {shown(title)}", {"sheet": title}) for title in error.titles]
        raise AmbiguousFileError(str(error), answers) from None
    if beyond := [number for number in skipped if rows and number > rows[-1].number]:
        raise BadValueError(f"{name} has no row {min(beyond)} to skip.")
    return tally_in([row for row in rows if row.number not in skipped], name)


def interpret(
    tally: Tally, dice: tuple[int, int] = (6, 6), columns: Mapping[str, Role] | None = None
) -> Reading:
    r"""Read the rolls in a tally.

    >>> reading = interpret(find_tally(b"Count;Total;%\n3;7;75\n1;12;25", "class.csv"))
    >>> reading.counts
    Counter({7: 3, 12: 1})
    >>> print(*reading.account, sep="\n")
    The totals are in 'Total', and their counts in 'Count'.
    Left out: '%'.
    """
    first, second = checked_dice(dice)
    if not (isinstance(first, int) and isinstance(second, int)):
        raise BadValueError("A tally is of dice that count up from 1. Give their sides, as (6, 6).")
    sides, said = (first, second), _said(columns, tally)
    layout, counts = _choose(tally, sides, said)
    if not counts:
        raise BadFileError(f"{tally.name} holds no rolls. Is it the right file?")
    roles = {column.key: layout.roles.get(column.key, "ignore") for column in tally.columns} | said
    left_out = [named([c]) for c in tally.columns if c.key not in layout.roles and c.has_figures]
    left_out += [tally.place_of(line) for line in tally.summaries[:10]]
    account = [f"{layout}.", f"Left out: {listed(left_out)}."] if left_out else [f"{layout}."]
    return Reading(Counter(dict(sorted(counts.items()))), roles, account)


def _said(columns: Mapping[str, Role] | None, tally: Tally) -> dict[str, Role]:
    """The roles that were given, by the key of each column."""
    if columns is not None and not isinstance(columns, Mapping):
        raise BadValueError(f'columns must be like {{"No.": "count"}}, not {shown(columns)}.')
    keys = {fold(column.position): column.key for column in tally.columns}
    keys |= {fold(column.key): column.key for column in tally.columns}
    said: dict[str, Role] = {}
    for name, role in (columns or {}).items():
        if not isinstance(name, str) or fold(name) not in keys:
            hint = suggestion(name, [column.key for column in tally.columns])
            raise BadValueError(f"{tally.name} has no column {shown(name)}.{hint}")
        if role not in get_args(Role):
            roles = ", ".join(map(repr, get_args(Role)))
            raise BadValueError(f"A column's role must be one of {roles}, not {shown(role)}.")
        said[keys[fold(name)]] = role
    return said


def _choose(
    tally: Tally, sides: tuple[int, int], said: dict[str, Role]
) -> tuple[Layout, Counter[int]]:
    """The layout that is sure, fits every line and explains every column, with its counts."""
    columns = [
        replace(column, kind=_KINDS[said[column.key]]) if column.key in said else column
        for column in tally.columns
    ]
    data = data_columns(columns)
    fitting: list[tuple[Layout, Counter[int]]] = []
    misfits: list[tuple[Layout, AmbiguousFileError]] = []
    layouts = _layouts(tally.name, columns, sides, said)
    for layout in layouts:
        try:
            fitting.append((layout, Counting(tally, layout, sides, said).rolls()))
        except AmbiguousFileError as misfit:
            misfits.append((layout, misfit))
    settled = [fit for fit in fitting if fit[0].sure and not fit[0].unexplained(data)]
    if settled and all(counts == settled[0][1] for _, counts in settled):
        return settled[0]
    for layout, error in sorted(misfits, key=lambda misfit: not misfit[0].sure):
        if not fitting or (layout.sure and layout is layouts[0]):
            raise error
    if not fitting:
        raise BadFileError(f"{tally.name} has no column of totals. {_HOW}")
    raise _question(tally.name, data, fitting, said)


def _layouts(
    name: str, columns: list[Column], sides: tuple[int, int], said: dict[str, Role]
) -> list[Layout]:
    """The layout that was spelt out, if it explains every column, or those that agree with it."""

    def having(*roles: Role) -> list[Column]:
        return [column for column in columns if said.get(column.key) in roles]

    spelt = Layout(having("total"), having("count", "marks"), having("die"))
    if spelt.totals[1:] and (spelt.counts or spelt.dice):
        raise BadFileError(f"{name}: only one of {named(spelt.totals)} can hold the totals here.")
    whole_layouts = [spelt] if spelt.totals or spelt.dice else []
    if whole_layouts and not spelt.unexplained(data_columns(columns)):
        layouts = whole_layouts
    else:
        layouts = [
            replace(layout, sure=layout.sure or bool(spelt.counts))
            for layout in layouts_of(columns, sides)
            if spelt.roles.items() <= layout.roles.items()
        ] or whole_layouts
    for dice in (layout.dice for layout in layouts if layout.dice[2:]):
        raise BadFileError(
            f"{name} has {len(dice)} columns of dice, {named(dice)}. A roll has two, so keep two."
        )
    return layouts


def _question(
    name: str, data: list[Column], fitting: list[tuple[Layout, Counter[int]]], said: dict[str, Role]
) -> AmbiguousFileError:
    answers = []
    for layout, counts in fitting:
        unclear = layout.unexplained(data)
        roles = {column.key: "ignore" for column in unclear} | layout.roles | said
        without = f", leaving out {named(unclear)}" if unclear else ""
        words = f"{layout}{without} ({counted(counts.total(), 'roll')})"
        answers.append(Answer(words, {"columns": roles}))
    likeliest = fitting[0][0]
    untitled = [column for column in likeliest.counts or data if column.kind != "total"]
    unclear = likeliest.unexplained(data) or untitled or data
    question = f"{name}: it is not clear what the numbers in {named(unclear)} are."
    if not likeliest.counts:
        question += " They may be rolls, single dice, totals with no counts, or something else."
    if not any(column.heading for column in data):
        question += f" It has no header. {_HOW}"
    return AmbiguousFileError(question, answers)
