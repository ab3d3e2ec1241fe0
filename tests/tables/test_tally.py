import io
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from monolab import read_tally
from monolab.errors import BadFileError, TooLargeError
from tests.tables.tallies import tally_from

SAMPLES = Path(__file__).parents[1] / "samples"
TALLY = {7: 2, 12: 1}


def workbook(*sheets):
    book = openpyxl.Workbook()
    for n, rows in enumerate(sheets):
        page = book.create_sheet(f"Class {n + 1}")
        for row in rows:
            page.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def edited(content, part, change):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(result := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return result.getvalue()


def test_samples():
    counts = dict(zip(range(2, 13), [9, 21, 28, 43, 47, 63, 52, 38, 31, 17, 11], strict=True))
    assert read_tally(SAMPLES / "tally.csv") == read_tally(SAMPLES / "tally.xlsx") == counts
    for name in "tally-rolls.csv", "tally-two-dice.csv":
        assert read_tally(SAMPLES / name) == {2: 1, 3: 1, 7: 3, 8: 2, 12: 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "total,count\r\n7,2\r\n12,1",
        "Année 9, dés, mardi\n\n COUNT ; Total \n2;7\n;\n1,0;12\n",
        "sep=;\nsum;frequency\n7;2\n12;1",
        "Dice rolls\n2026\nClass\t7\ntotal\tcount\n7\t2\n12\t1",
        "total count\n7  2\n12 1",
        "total,count\n7,1\ntotal,count\n7,1\n12,1",
        "total,count,share\n7,2,0.67\n12,1,0.33\nTotal,3,1",
        "total,count\n7,2\n12,1\n,3",
        "roll,count\n7,2\n12,1",
        "total,rolls\n7,2\n12,1",
        "Total,7,12\nCount,2,1",
        "7,2\n12,1",
        "```csv\ntotal,count\n7,2\n12,1\n```",
        "| Total | 7 | 12 |\n|---|---|---|\n| Count | 2 | 1 |",
        "total,count\n7E+00,2\n1.2E+01,1",
        "7\n12\n7",
        "Rolls\n7\n12\n7.0",
        "roll,total\n1,7\n2,12\n3,7",
        ",total\n0,7\n1,12\n2,7",
        'name,roll\n"Lovelace, A",7\nBen,12\nCy,7',
        "die1,die2\n3,4\n6,6\n1,6",
        "1,6\n6,6\n3,4",
        "Roll,Red die,Blue die,Sum\n1,3,4,7\n2,6,6,12\n3,1,6,",
        "d1,d2,count\n3,4,2\n6,6,1",
    ],
)
def test_files_as_people_save_them(text, encoding):
    assert tally_from(text.encode(encoding), "class.csv") == TALLY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("total,count\n", "no rolls"),
        ("total,count\n7,2\n13,1", "row 3: the total must be a whole number from 2 to 12"),
        ("total,count\n7,2\n\n8,", "row 4: the count is missing"),
        ("total,count\n7,2\n,5\n8,1", "row 3: the total is missing"),
        ("total,count\n7,-2", "row 2: the count"),
        ("total,count\n7,2.5", "row 2: the count"),
        ("total;count\n7;1.000", "decimal point or stand for thousands"),
        ("total,count\n7,1,200", "the numbers in column C"),
        ("total,count\n7,2\nTotal,3", "add up to 2"),
        ("total,count,count\n7,2,3", "the numbers in column C"),
        ("total,Lukum\xe4\xe4r\xe4\n7,2", "the numbers in 'Luku"),
        ("total\n7\nseven\n8", "row 3"),
        ("seven\n7\n8", "the numbers in 'seven'"),
        ("7,2\ntotal,count\n8,1", "row 1 holds numbers above the header"),
        ("2,3\n4,5", "no header"),
        ("total\n" + "\n".join(map(str, range(2, 13))), "no counts"),
        ("die 1,die 2,total\n3,4,8", "add up to 7, not 8"),
        ("die 1,die 2\n3,7", "from 1 to 6"),
        ("die 1,die 2,d1\n1,2,3", "3 columns of dice"),
        ('total,count,note\n7,2,"oops\n8,1,\n9,1,', "quotation mark"),
    ],
)
def test_the_cause_is_named(text, cause):
    with pytest.raises(BadFileError, match=cause):
        tally_from(text.encode(), "class.csv")


def test_thousands_and_other_dice():
    assert tally_from(b'total,count\n20,"1,234"\n2,1 000', "x", dice=(10, 10)) == {
        20: 1234,
        2: 1000,
    }


def test_workbooks():
    rows = [["Our rolls"], [], [None, "Count", "Total"], [None, 2.0, "7"], [None, 1, 12]]
    assert tally_from(workbook([["Notes"]], rows), "class.xlsx") == TALLY
    assert tally_from(workbook([["total"], ["7.0"]]), "class.xlsx") == {7: 1}
    two = workbook([["total"], [3]], rows)
    assert tally_from(two, "class.xlsx", sheet="class 2") == TALLY
    with pytest.raises(BadFileError, match="'Class 1' and 'Class 2'"):
        tally_from(two, "class.xlsx")
    with pytest.raises(BadFileError, match="no sheet called"):
        tally_from(two, "class.xlsx", sheet="Class 3")


def test_a_wrong_stated_size_hides_no_rows():
    book = workbook([["total"], [7], [12], [7]])
    assert tally_from(edited(book, "sheet2", lambda x: x.replace(b"A1:A4", b"A1:A2")), "x") == TALLY


def test_a_formula_with_no_value_is_not_taken_for_an_empty_row():
    with pytest.raises(BadFileError, match="never worked out"):
        tally_from(workbook([["total"], [7], ["=3+4"]]), "class.xlsx")


def test_damaged_and_old_workbooks():
    book, again = workbook([[7]]), b'<sheet name="x" sheetId="9" r:id="rId2"/>' * 999
    repeated = edited(book, "workbook.xml", lambda x: x.replace(b"</sheets>", again + b"</sheets>"))
    for content in book[:900], repeated, b"\xd0\xcf\x11\xe0 old":
        with pytest.raises(BadFileError, match="Save it as CSV"):
            tally_from(content, "class.xlsx")


def test_without_openpyxl(monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(BadFileError, match="pip install openpyxl"):
        read_tally(SAMPLES / "tally.xlsx")


def test_limits():
    book = workbook([["total"], [7]])
    for content in [
        b"7\n" * 2_500_001,
        b"7\n" * 101_000,
        b"7," * 101,
        edited(book, "sheet2", lambda xml: xml + b" " * 21_000_000),
        edited(book, "styles", lambda xml: xml + b" " * 3_000_000),
        edited(book, "sheet2", lambda xml: xml.replace(b'<row r="2"', b'<row r="999999999"')),
        edited(book, "sheet2", lambda xml: xml.replace(b'r="A2"', b'r="XFD2"')),
    ]:
        with pytest.raises(TooLargeError):
            tally_from(content, "class")
    assert tally_from(b"total\n" + b"7\n" * 100_000, "class") == {7: 100_000}


def test_a_hidden_sheet_is_read_only_when_asked_for():
    book = openpyxl.load_workbook(io.BytesIO(workbook([["total"], [3]], [["total"], [9]])))
    book["Class 1"].sheet_state = "hidden"
    book.save(content := io.BytesIO())
    assert tally_from(content.getvalue(), "class.xlsx") == {9: 1}
    assert tally_from(content.getvalue(), "class.xlsx", sheet="Class 1") == {3: 1}


@pytest.mark.parametrize(
    ("part", "named"), [("mimetype", r"\(.ods\)"), ("Index/Document.iwa", r"\(.numbers\)")]
)
def test_other_spreadsheets_are_named_for_what_they_are(part, named):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(part, "")
    with pytest.raises(BadFileError, match=named):
        tally_from(content.getvalue(), "renamed.xlsx")
