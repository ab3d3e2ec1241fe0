"""`monolab grades`: mark what a class handed in."""

import argparse
import re
import sys
from pathlib import Path

from monolab._files import decode, write_bytes
from monolab.cli.output import print_text
from monolab.cli.serving import FOLDER, serve_widget
from monolab.errors import BadValueError

SUMMARY = "mark a unit's work, and save the marks for your school's platform"


def add_options(grades: argparse.ArgumentParser) -> None:
    grades.add_argument(
        "records",
        nargs="*",
        help="a folder or zip of records, a saved chat, or - to paste one; left out, a page opens",
    )
    grades.add_argument(
        "--roster",
        action="append",
        metavar="FILE",
        help="a class list: text, CSV or xlsx. Give it again for each class",
    )
    grades.add_argument(
        "--sheet", action="append", metavar="NAME", help="a sheet of the list to read as a class"
    )
    grades.add_argument(
        "--columns",
        metavar="ROLES",
        help="what the list's columns hold, by heading or letter, as in last=A,first=B,id=Numero",
    )
    grades.add_argument(
        "--for",
        dest="assignment",
        action="append",
        metavar="WORK",
        help="mark only this: a lesson's number, a quiz file or your notebook (default: all)",
    )
    grades.add_argument("--open", metavar="FILE", help="a saved gradebook to carry on from")
    grades.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        metavar="FILE",
        help="marks (.csv or .xlsx), feedback to print (.html), or the whole gradebook (.json)",
    )
    grades.add_argument("--by-question", action="store_true", help="put every answer in the .csv")
    grades.add_argument("--port", type=int, help="the port for the page")
    grades.add_argument("--no-browser", action="store_true", help="only print the page's address")


def run(options: argparse.Namespace) -> None:
    for_marking = (
        options.roster,
        options.output,
        options.sheet,
        options.columns,
        options.by_question,
    )
    if options.records or options.open:
        _mark(options)
    elif any(for_marking):
        raise BadValueError("Name the records too, as in: monolab grades records.zip -o marks.csv")
    else:
        _serve(options)


def _mark(options: argparse.Namespace) -> None:
    from monolab.classwork.grades.desk.downloads import advice_on
    from monolab.classwork.grades.scanner import MAX_TEXT
    from monolab.course import gradebook

    if options.port or options.no_browser:
        raise BadValueError("--port and --no-browser are for the page, which takes no records.")
    are_csv = [path.lower().endswith(".csv") for path in options.output]
    if options.by_question and not any(are_csv):
        raise BadValueError("--by-question is for a CSV file. Add: -o answers.csv")
    pasted = sys.stdin.buffer.read(4 * MAX_TEXT + 4) if "-" in options.records else b""
    rosters = [Path(path).expanduser() for path in options.roster or ()]
    book = gradebook(
        [Path(path) for path in options.records if path != "-"],
        rosters,
        chat=decode(pasted, "The chat"),
        assignment=options.assignment,
        sheet=options.sheet,
        columns=_columns(options.columns),
        saved=options.open,
    )
    files: dict[Path, bytes] = {}
    for path, is_csv in zip(options.output, are_csv, strict=True):
        files |= book.files_for(path, options.by_question and is_csv)
    for file in files:
        if file.expanduser().resolve() in map(Path.resolve, rosters):
            raise BadValueError(f"{file} is your class list. Give the marks a file of their own.")
    for file, content in files.items():
        write_bytes(file, content)
    lines = [f"Saved {file}" for file in files] or [
        "To save it, add: -o marks.csv, or: -o marks.xlsx"
    ]
    if any(are_csv) and not options.by_question:
        lines += advice_on(book, book.everyone)
    print_text("\n".join([repr(book), "", *lines, ""]))


def _columns(option: str | None) -> dict[str, str] | None:
    if option is None:
        return None
    pairs = [part.partition("=") for part in re.split(r",(?= *\w+ *=)", option)]
    if not all(text.strip() for _, _, text in pairs):
        raise BadValueError("Give --columns as roles and headings, as in: last=Surname,first=Given")
    return {role.strip(): text.strip() for role, _, text in pairs}


def _serve(options: argparse.Namespace) -> None:
    from monolab.course.assignments import open_assignment

    given = options.assignment or []
    for assignment in given:
        open_assignment(assignment)
    places = [a if a.isdecimal() else str(Path(a).expanduser().resolve()) for a in given]
    argument = repr(places) if places else ""
    options.folder, options.for_jupyter = FOLDER, []
    serve_widget("Gradebook", "open_gradebook", argument, options)
