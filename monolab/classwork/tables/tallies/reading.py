"""Choosing the one way to read a tally, or asking."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from monolab._checks import fold, shown, suggestion, whole
from monolab._display import counted, listed
from monolab._files import FilePath, read_bytes
from monolab.classwork.tables.spreadsheets import MAX_BYTES, SeveralSheets, read_rows
from monolab.classwork.tables.tallies.counting import Misfit, count_rolls
from monolab.classwork.tables.tallies.doubts import Answer, Doubt, Role
from monolab.classwork.tables.tallies.layouts import Layout, layouts_of, named
from monolab.classwork.tables.tallies.table import Column, Table, tables_in
from monolab.errors import BadFileError, BadValueError
from monolab.rules import Rules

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
    return interpret(find_tables(content, name, sheet, skip_rows), dice, columns).counts


def find_tables(
    content: bytes, name: str, sheet: str | None = None, skip_rows: Collection[int] = ()
) -> list[Table]:
    """The tables in the content of a file, such as an upload."""
    if sheet is not None and not isinstance(sheet, str):
        raise BadValueError(f"sheet must be the name of a sheet, in quotes, not {shown(sheet)}.")
    if isinstance(skip_rows, str) or not isinstance(skip_rows, Collection):
        raise BadValueError(f"skip_rows must be a list such as [1, 2], not {shown(skip_rows)}.")
    skipped = {whole("Each of skip_rows", number, 1) for number in skip_rows}
    try:
        rows = read_rows(content, name, sheet)
    except SeveralSheets as error:
        answers = [Answer(f"Read {shown(title)}", {"sheet": title}) for title in error.titles]
        raise Doubt(str(error), answers) from None
    if beyond := [number for number in skipped if rows and number > rows[-1].number]:
        raise BadValueError(f"{name} has no row {min(beyond)} to skip.")
    tables = tables_in([row for row in rows if row.number not in skipped], name)
    if not tables:
        raise BadFileError(f"{name} holds no rolls. Is it the right file?")
    return tables


def interpret(
    tables: Sequence[Table],
    dice: tuple[int, int] = (6, 6),
    columns: Mapping[str, Role] | None = None,
) -> Reading:
    r"""Read the rolls in a sheet's tables.

    >>> reading = interpret(find_tables(b"Count;Total;%\n3;7;75\n1;12;25", "class.csv"))
    >>> reading.counts
    Counter({7: 3, 12: 1})
    >>> print(*reading.account, sep="\n")
    The totals are in 'Total', and their counts in 'Count'.
    Left out: '%', as it is worked out, not rolled.
    """
    sides, said = Rules(dice=dice).dice, _said(columns, tables)
    counts: Counter[int] = Counter()
    roles: dict[str, Role] = {}
    account: list[str] = []
    for table in tables:
        layout, found = _choose(table, sides, said)
        counts += found
        roles |= {column.key: layout.roles.get(column.key, "ignore") for column in table.columns}
        account += _account(table, layout)
    if not counts:
        raise BadFileError(f"{tables[0].name} holds no rolls. Is it the right file?")
    return Reading(Counter(dict(sorted(counts.items()))), roles, account)


def _said(columns: Mapping[str, Role] | None, tables: Sequence[Table]) -> dict[str, Role]:
    """The roles that were given, by the key of each column."""
    if columns is not None and not isinstance(columns, Mapping):
        raise BadValueError(f'columns must be like {{"No.": "count"}}, not {shown(columns)}.')
    every = [column for table in tables for column in table.columns]
    keys = {fold(column.position): column.key for column in every}
    keys |= {fold(column.key): column.key for column in every}
    said: dict[str, Role] = {}
    for name, role in (columns or {}).items():
        if not isinstance(name, str) or fold(name) not in keys:
            hint = suggestion(name, [column.key for column in every])
            raise BadValueError(f"{tables[0].name} has no column {shown(name)}.{hint}")
        if role not in get_args(Role):
            roles = ", ".join(map(repr, get_args(Role)))
            raise BadValueError(f"A column's role must be one of {roles}, not {shown(role)}.")
        said[keys[fold(name)]] = role
    return said


def _candidates(table: Table, sides: tuple[int, int], said: dict[str, Role]) -> list[Layout]:
    """The layout that was spelt out, if that leaves no doubt, or those that agree with it."""

    def having(*roles: Role) -> list[Column]:
        return [column for column in table.columns if said.get(column.key) in roles]

    spelt = Layout(having("total"), having("count", "marks"), having("die"), said=said)
    if len(spelt.totals) > 1 and (spelt.counts or spelt.dice):
        raise BadFileError(
            f"{table.name}: only one of {named(spelt.totals)} can hold the totals here."
        )
    has_rolls = bool(spelt.totals or spelt.dice)
    if has_rolls and all(spelt.left_out(table.columns).values()):
        return [spelt]
    columns = [
        replace(column, kind="count") if column in spelt.counts else column
        for column in table.columns
        if said.get(column.key) != "ignore"
    ]
    found = [replace(layout, said=said) for layout in layouts_of(columns, sides)]
    agreeing = [layout for layout in found if spelt.roles.items() <= layout.roles.items()]
    if spelt.counts:
        agreeing = [replace(layout, sure=True) for layout in agreeing]
    return agreeing or ([spelt] if has_rolls else [])


def _choose(
    table: Table, sides: tuple[int, int], said: dict[str, Role]
) -> tuple[Layout, Counter[int]]:
    """The one layout that fits every cell and leaves no column in doubt."""
    fitting: list[tuple[Layout, Counter[int]]] = []
    misfits: list[Misfit] = []
    candidates = _candidates(table, sides, said)
    for layout in candidates:
        if len(layout.dice) > 2:
            raise BadFileError(
                f"{table.name} has {len(layout.dice)} columns of dice, {named(layout.dice)}. "
                "A roll has two dice, so keep two."
            )
        try:
            fitting.append((layout, count_rolls(table, layout, sides)))
        except Misfit as misfit:
            misfits.append(misfit)
    whole_fits = [fit for fit in fitting if all(fit[0].left_out(table.columns).values())]
    agreed = all(counts == whole_fits[0][1] for _, counts in whole_fits)
    if agreed and (sure := [fit for fit in whole_fits if fit[0].sure]):
        return sure[0]
    likeliest_fits = bool(fitting) and fitting[0][0] is candidates[0]
    if misfits and not whole_fits and not likeliest_fits:
        raise misfits[0]
    if not fitting:
        raise BadFileError(f"{table.name} has no column of totals. {_HOW}")
    raise _doubt(table, fitting)


def _doubt(table: Table, fitting: list[tuple[Layout, Counter[int]]]) -> Doubt:
    answers = []
    for layout, counts in fitting:
        unclear = _unclear(table, layout)
        roles = {**layout.said, **layout.roles} | {column.key: "ignore" for column in unclear}
        without = f", leaving out {named(unclear)}" if unclear else ""
        words = f"{_capital(str(layout))}{without} ({counted(counts.total(), 'roll')})"
        answers.append(Answer(words, {"columns": roles}))
    likeliest = fitting[0][0]
    if unclear := _unclear(table, likeliest):
        question = f"it is not clear what the numbers in {named(unclear)} are."
    elif len(fitting) > 1:
        question = "it can be read in more than one way."
    elif likeliest.counts or likeliest.dice:
        question = "its headings do not say what the numbers are."
    else:
        question = "these could be single dice, totals with no counts, or counts with no totals."
    advice = "" if table.header.cells else f" It has no header. {_HOW}"
    return Doubt(f"{table.name}: {question}{advice}", answers)


def _unclear(table: Table, layout: Layout) -> list[Column]:
    reasons = layout.left_out(table.columns)
    return [column for column in table.columns if reasons.get(column.key, "used") is None]


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]


def _account(table: Table, layout: Layout) -> list[str]:
    account = [f"{_capital(str(layout))}."]
    reasons = layout.left_out(table.columns)
    for reason in dict.fromkeys(reasons.values()):
        columns = [column for column in table.columns if reasons.get(column.key) == reason]
        account.append(f"Left out: {named(columns)}, as {reason}.")
    used = [column.cells for column in (*layout.dice, *layout.totals, *layout.counts)]
    if blank := sum(not any(cells) for cells in zip(*used, strict=True)):
        account.append(f"Left out: {counted(blank, 'line')} with no roll.")
    if table.summaries:
        places = listed([table.place_of(line) for line in table.summaries[:10]])
        account.append(f"Left out: {places}, as it is about the others.")
    return account
