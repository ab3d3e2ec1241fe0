"""`monolab grades`: mark what a class handed in."""

import argparse
import sys
from pathlib import Path

from monolab._files import decode
from monolab.cli.output import print_text
from monolab.cli.serving import FOLDER, serve_widget
from monolab.errors import BadValueError

SUMMARY = "mark a class's records, and save the marks as CSV or xlsx"


def add_options(grades: argparse.ArgumentParser) -> None:
    grades.add_argument(
        "records",
        nargs="*",
        help="a folder or zip of records, a saved chat, or - to paste one; left out, a page opens",
    )
    grades.add_argument("--roster", metavar="FILE", help="the class list: text, CSV or xlsx")
    grades.add_argument(
        "--for",
        dest="assignment",
        metavar="WORK",
        help="a lesson's number, a quiz file or your notebook (default: what most records are for)",
    )
    grades.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        metavar="FILE",
        help="a .csv or .xlsx to write",
    )
    grades.add_argument("--port", type=int, help="the port for the page")
    grades.add_argument("--no-browser", action="store_true", help="only print the page's address")


def run(options: argparse.Namespace) -> None:
    if options.records:
        _mark(options)
    elif options.roster or options.output:
        raise BadValueError("Name the records too, as in: monolab grades records.zip -o marks.csv")
    else:
        _serve(options)


def _mark(options: argparse.Namespace) -> None:
    from monolab.classwork.grades.scanner import MAX_TEXT
    from monolab.course import gradebook

    if options.port or options.no_browser:
        raise BadValueError("--port and --no-browser are for the page, which takes no records.")
    pasted = sys.stdin.buffer.read(4 * MAX_TEXT + 4) if "-" in options.records else b""
    paths = [Path(path) for path in options.records if path != "-"]
    chat = decode(pasted, "The chat")
    book = gradebook(paths, options.roster, chat=chat, assignment=options.assignment)
    for path in options.output:
        if options.roster and Path(path).resolve() == Path(options.roster).resolve():
            raise BadValueError(f"{path} is your class list. Give the marks a file of their own.")
        book.save(path)
    saved = "".join(f"\nSaved {path}" for path in options.output)
    advice = "\nTo save it, add: -o marks.csv, or: -o marks.xlsx"
    print_text(f"{book!r}\n{saved or advice}\n")


def _serve(options: argparse.Namespace) -> None:
    from monolab.course.assignments import open_assignment

    argument = ""
    if (given := options.assignment) is not None:
        open_assignment(given)
        argument = repr(given if given.isdecimal() else str(Path(given).expanduser().resolve()))
    options.folder, options.for_jupyter = FOLDER, []
    serve_widget("Gradebook", "open_gradebook", argument, options)
