"""`monolab print`: worksheets, versions of a quiz and answer keys, to print from a browser."""

import argparse
import secrets
from pathlib import Path

from monolab._checks import whole
from monolab._files import write_text
from monolab.cli.output import print_text
from monolab.errors import BadFileError, BadValueError

SUMMARY = "make worksheets, versions of a quiz and answer keys to print"
FOLDER = "monolab-print"


def add_options(printing: argparse.ArgumentParser) -> None:
    printing.add_argument(
        "work",
        nargs="*",
        help="lessons' numbers, quiz files or notebooks of your own (default: every lesson)",
    )
    printing.add_argument("--versions", type=int, help="how many of a quiz (default: 4)")
    printing.add_argument(
        "-o", "--output", default=FOLDER, metavar="FOLDER", help=f"where to (default: {FOLDER})"
    )


def run(options: argparse.Namespace) -> None:
    from monolab.classwork.publishing.printing import (
        MAX_VERSIONS,
        VERSIONS,
        lesson_pages,
        quiz_pages,
    )
    from monolab.classwork.quizzes.plan import QuizPlan
    from monolab.course.assignments import open_assignment
    from monolab.course.lessons import numbers
    from monolab.widgets.quiz.cards import file_stem

    assignments = [open_assignment(given) for given in options.work or numbers()]
    has_quiz = any(isinstance(assignment, QuizPlan) for assignment in assignments)
    if not has_quiz and options.versions is not None:
        raise BadValueError(
            "Only a quiz has versions. Name its file, as in: monolab print dice.toml"
        )
    versions = VERSIONS if options.versions is None else options.versions
    whole("--versions", versions, 1, MAX_VERSIONS)
    pages: dict[str, str] = {}
    for assignment in assignments:
        if isinstance(assignment, QuizPlan):
            label, sheet, key = quiz_pages(assignment, secrets.token_hex(8), versions)
            stem = f"{file_stem(assignment.title)}-{label}"
        else:
            sheet, key = lesson_pages(assignment, assignment.worksheet)
            stem = f"{assignment.notebook or file_stem(assignment.title)}-worksheet"
        if pages.get(f"{stem}.html", sheet) != sheet:
            raise BadValueError(f"Two of these have the title {assignment.title!r}. Change one.")
        pages |= {f"{stem}.html": sheet, f"answer-keys/{stem}-key.html": key}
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
