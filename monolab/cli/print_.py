"""`monolab print`: worksheets, versions of a quiz and answer keys, to print from a browser."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from monolab._checks import whole
from monolab._files import read_bytes, write_text
from monolab.cli.output import print_text
from monolab.errors import BadFileError, BadValueError

SUMMARY = "make worksheets, versions of a quiz and answer keys to print"
FOLDER = "monolab-print"
VERSIONS = 4


def add_options(printing: argparse.ArgumentParser) -> None:
    printing.add_argument(
        "work",
        nargs="*",
        help="lessons' numbers, quiz files or notebooks of your own (default: every lesson)",
    )
    copies = printing.add_mutually_exclusive_group()
    copies.add_argument("--versions", type=int, help=f"how many of a quiz (default: {VERSIONS})")
    copies.add_argument("--roster", metavar="FILE", help="a quiz for each student on this list")
    printing.add_argument(
        "-o", "--output", default=FOLDER, metavar="FOLDER", help=f"where to (default: {FOLDER})"
    )


def run(options: argparse.Namespace) -> None:
    from monolab.classwork.quizzes.plan import QuizPlan
    from monolab.course.assignments import open_assignment
    from monolab.course.lessons import numbers
    from monolab.course.printing import lesson_pages, quiz_pages
    from monolab.widgets.quiz.cards import file_stem

    assignments = [open_assignment(given) for given in options.work or numbers()]
    has_quiz = any(isinstance(assignment, QuizPlan) for assignment in assignments)
    if not has_quiz and (options.versions is not None or options.roster):
        raise BadValueError(
            "Only a quiz has versions. Name its file, as in: monolab print dice.toml"
        )
    students = _students(options)
    pages: dict[str, str] = {}
    for assignment in assignments:
        if isinstance(assignment, QuizPlan):
            stem, kind = file_stem(assignment.title), "quiz"
            sheet, key = quiz_pages(assignment, students)
        else:
            stem, kind = assignment.notebook or file_stem(assignment.title), "worksheet"
            sheet, key = lesson_pages(assignment)
        if f"{stem}-{kind}.html" in pages and pages[f"{stem}-{kind}.html"] != sheet:
            raise BadValueError(f"Two of these have the title {assignment.title!r}. Change one.")
        pages |= {f"{stem}-{kind}.html": sheet, f"answer-keys/{stem}-{kind}-key.html": key}
    folder = Path(options.output).expanduser()
    try:
        (folder / "answer-keys").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFileError(
            f"Cannot make {folder}: {error.strerror}. Name another, with -o."
        ) from None
    for name, page in pages.items():
        write_text(folder / name, page)
    listing = "".join(f"  {folder / name}\n" for name in sorted(pages))
    print_text(f"Open these in a browser, and print them from there:\n{listing}")


def _students(options: argparse.Namespace) -> Sequence[int | str]:
    from monolab.classwork.grades.roster import roster_from
    from monolab.classwork.tables.spreadsheets import MAX_BYTES
    from monolab.course.printing import MAX_VERSIONS

    if options.roster:
        names = roster_from(read_bytes(options.roster, MAX_BYTES), Path(options.roster).name).names
        whole("The number of students to print for", len(names), 1, MAX_VERSIONS)
        return names
    versions = VERSIONS if options.versions is None else options.versions
    return range(1, whole("--versions", versions, 1, MAX_VERSIONS) + 1)
