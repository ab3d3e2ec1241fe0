"""`monolab board new`."""

import argparse
import os

from monolab._files import write_text
from monolab.board.loading import bundled_text
from monolab.cli.output import print_text
from monolab.errors import BadFileError

SUMMARY = "make a board of your own"
FILE = "my-board.toml"


def add_options(board: argparse.ArgumentParser) -> None:
    board.add_argument("action", choices=["new"], help="write a commented board file to start from")
    board.add_argument("file", nargs="?", default=FILE, help=f"default: {FILE}")


def run(options: argparse.Namespace) -> None:
    if os.path.lexists(os.path.expanduser(options.file)):
        raise BadFileError(f"{options.file} exists already, and was left alone. Give another name.")
    write_text(options.file, bundled_text("starter"))
    print_text(f'Wrote {options.file}. Edit it, then try: monolab odds --board "{options.file}"\n')
