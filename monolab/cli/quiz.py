"""`monolab quiz`: make a quiz, take one, or practise, on a page with no code."""

import argparse
from pathlib import Path

from monolab.cli.output import print_text
from monolab.cli.serving import add_page_options, serve_widget
from monolab.errors import BadValueError

SUMMARY = "make a quiz, take one, set homework, or practise"


def add_options(quiz: argparse.ArgumentParser) -> None:
    quiz.add_argument("file", nargs="?", help="a quiz file to take; left out, you make one")
    what = quiz.add_mutually_exclusive_group()
    what.add_argument("--practice", action="store_true", help="endless practice from the bank")
    what.add_argument("--homework", action="store_true", help="set homework from the bank")
    what.add_argument("--list", action="store_true", help="print the keys of the bank's questions")
    add_page_options(quiz)


def run(options: argparse.Namespace) -> None:
    from monolab.course import Quiz, question_bank

    if options.file is not None and (options.list or options.practice or options.homework):
        raise BadValueError(
            f"--practice, --homework and --list take no file or folder. Leave out {options.file}."
        )
    if options.list:
        print_text(f"{question_bank()!r}\n")
    elif options.practice:
        serve_widget("Practice", "practice", "", options)
    elif options.homework:
        serve_widget("Set homework", "set_homework", "", options)
    elif options.file is None:
        serve_widget("Make a quiz", "make_quiz", "", options)
    elif options.file.lower().endswith(".ipynb"):
        raise BadValueError("A quiz in a notebook opens with: monolab lab --add " + options.file)
    else:
        path = Path(options.file).expanduser().resolve()
        serve_widget(Quiz.load(path).title, "take_quiz", repr(str(path)), options)
