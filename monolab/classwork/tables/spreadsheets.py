"""The rows of a CSV or xlsx file, as text. What the rows mean is for the caller to say."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from monolab._checks import fold, shown, suggestion
from monolab._display import listed
from monolab._files import decode
from monolab.errors import BadFileError, MonolabError, TooLargeError

MAX_BYTES = 5_000_000
MAX_UNPACKED = 20_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 100
MAX_CELLS = 1_000_000
_MAX_OTHER_PARTS = 2_000_000  # Styles and the like, which openpyxl reads whole.
_MAX_PARTS = 500
_MAX_CELL = 500  # Characters. Only a remark is longer, and remarks are not read.
_NUMBERS = "an Apple Numbers (.numbers) file. Use File > Export To, for CSV or Excel."
_OTHER_ARCHIVES = {
    "mimetype": "an OpenDocument (.ods) file. Use File > Save As, for CSV or xlsx.",
    ".iwa": _NUMBERS,
    "Index.zip": _NUMBERS,
    "word/document.xml": "a Word document. Copy its table into a spreadsheet, and save it as CSV.",
}
_UNCALCULATED = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


class Row(NamedTuple):
    """A row that is not empty, with its number as a spreadsheet shows it."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """The text in a column, which is empty past the row's end."""
        return self.cells[column] if column < len(self.cells) else ""


class SeveralSheets(BadFileError):
    """A workbook with more than one sheet that could be meant, when none was chosen."""

    def __init__(self, name: str, titles: list[str]) -> None:
        super().__init__(f"{name} has several sheets: {listed(map(shown, titles))}.")
        self.titles = titles


def read_rows(content: bytes, name: str, sheet: str | None = None) -> list[Row]:
    """The rows of a table of numbers. Beside a sheet with numbers, one of words alone is notes."""
    filled = read_sheets(content, name, sheet)
    titles = [title for title, rows in filled.items() if _has_numbers(rows)] or list(filled)
    if titles[1:]:
        raise SeveralSheets(name, titles)
    rows = filled[titles[0]] if titles else []
    if any(len(row.cells) > MAX_COLUMNS for row in rows):
        raise TooLargeError(f"{name} is past the limit of {MAX_COLUMNS} columns.")
    return rows


def read_sheets(content: bytes, name: str, sheet: str | None = None) -> dict[str, list[Row]]:
    """The rows of each sheet that has any, by its title. A CSV file is one sheet with no title.

    The content tells CSV from xlsx, whatever the `name` says. A hidden sheet is read only if it is
    asked for.
    """
    if len(content) > MAX_BYTES:
        raise TooLargeError(f"{name} is larger than the limit of {MAX_BYTES:,} bytes.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFileError(f"{name} is an old Excel file or has a password. Save it as CSV.")
    if content.startswith(b"PK\x03\x04"):
        return _workbook_sheets(content, name, sheet)
    if content.startswith(b"%PDF"):
        raise BadFileError(f"{name} is a PDF. Save the spreadsheet itself, as CSV or xlsx.")
    rows = _csv_rows(decode(content, name), name)
    return {"": rows} if rows else {}


def _rows(lines: Iterable[Iterable[object]], name: str, seen: Counter[str]) -> list[Row]:
    """`seen` keeps count over a workbook's sheets, which share the limits."""
    rows = []
    for number, line in enumerate(lines, 1):
        cells = ["" if cell is None else _tidy(str(cell)) for cell in line]
        seen["cells"] += len(cells) or 1
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        too_long = len(rows) > MAX_ROWS + 100  # With room for titles.
        if too_long or seen["cells"] > MAX_CELLS:
            raise TooLargeError(
                f"{name} is past the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. For "
                "rolls, give each total and its count instead."
            )
    return rows


def _tidy(cell: str) -> str:
    cell = cell.strip()[:_MAX_CELL]
    if cell.isascii():
        return cell
    return re.sub("[\u200b-\u200f\ufeff]", "", unicodedata.normalize("NFKC", cell)).strip()


def _csv_rows(text: str, name: str) -> list[Row]:
    text = text.rstrip("\x1a")  # DOS marked the end of a file so.
    text = re.sub(r"(?m)^```\w*$", "", text)  # A chat program fences a table so.
    if stated := re.match(r'"?sep=([,;|\t])"?\n', text, re.IGNORECASE):
        text, separator = text[stated.end() - 1 :], stated[1]
    else:
        # csv.Sniffer gives up on a file with a title or a short row, and splits 7;2,5 at the comma.
        sample = re.sub('"[^"\n]*"', "0", text[:20_000]).split("\n")
        separator = max("\t;,|", key=lambda mark: sum(mark in line for line in sample))
        if sum(bool(re.fullmatch(r" *\d+ +\d+ *", line)) for line in sample) > sum(
            separator in line for line in sample
        ):
            separator = " "
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = _rows(reader, name, Counter())
    except csv.Error:
        raise BadFileError(
            f"{name}, row {reader.line_num}: a cell is far too long. Is a quotation mark left open?"
        ) from None
    for row in rows:
        if any(re.search(r"\n *\d+ *(?:[,;|\t\n]|$)", cell) for cell in row.cells):
            raise BadFileError(
                f"{name}, row {row.number}: a quotation mark is left open, and hides the rows "
                "below it. Delete it."
            )
    return rows


def _check_archive(content: bytes, name: str) -> None:
    """Refuse what would be slow or wrong to open. zipfile never unpacks past a stated size."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        for part, kind in _OTHER_ARCHIVES.items():
            if any(found.filename.endswith(part) for found in parts):
                raise BadFileError(f"{name} is {kind}")
        sheets = [part for part in parts if "worksheets/" in part.filename]
        others = [p for p in parts if p.filename.endswith((".xml", ".rels"))]
        size = sum(part.file_size for part in parts)
        other_size = sum(p.file_size for p in others if "worksheets/" not in p.filename)
        if size > MAX_UNPACKED or other_size > _MAX_OTHER_PARTS or len(parts) > _MAX_PARTS:
            raise TooLargeError(f"{name} is too large once unpacked. Save the sheet as CSV.")
        named = re.findall(rb"<(?:\w+:)?sheet\s", archive.read("xl/workbook.xml"))
        if len(named) > sum("sheets/" in part.filename for part in parts):
            raise zipfile.BadZipFile  # One large sheet, listed many times over.
        if any(_UNCALCULATED.search(archive.read(part)) for part in sheets):
            raise BadFileError(
                f"{name} has formulas that were never worked out. Open it in a spreadsheet "
                "program and save it again."
            )


def _workbook_sheets(content: bytes, name: str, sheet: str | None) -> dict[str, list[Row]]:
    try:
        _check_archive(content, name)
        import openpyxl

        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
            if sheet is None:
                pages = [page for page in book.worksheets if page.sheet_state == "visible"]
            else:
                pages = [page for page in book.worksheets if fold(page.title) == fold(sheet)]
            if sheet is not None and not pages:
                hint = suggestion(sheet, book.sheetnames)
                raise BadFileError(f"{name} has no sheet called {shown(sheet)}.{hint}")
            filled, seen = {}, Counter[str]()
            for page in pages:
                page.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
                lines = (map(_as_shown, cells) for cells in page.iter_rows())
                if rows := _rows(lines, name, seen):
                    filled[page.title] = rows
    except MonolabError:
        raise
    except ImportError:
        raise BadFileError(
            f"Reading {name} needs openpyxl. Run `pip install openpyxl`, or save the sheet as CSV."
        ) from None
    except Exception:  # openpyxl and zipfile raise a dozen kinds for a damaged file.
        raise BadFileError(f"{name} is damaged or is not an xlsx file. Save it as CSV.") from None
    return filled


def _as_shown(cell: Any) -> object:
    """An ID such as 00123 may be kept as a number, with its zeros in the cell's format."""
    if type(cell.value) is int and re.fullmatch("00+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value


def _has_numbers(rows: list[Row]) -> bool:
    return any(re.fullmatch(r"\W*\d[\d\W]*", cell) for row in rows for cell in row.cells)
