"""The `monolab` command. Each command is a module here, with `SUMMARY`, `add_options` and `run`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import monolab
from monolab.errors import MonolabError

COMMANDS = ("lab", "lesson", "play", "site", "class_", "quiz", "grades", "print_", "odds", "board")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = _parser()
    options, unknown = parser.parse_known_args(arguments)
    if "for_jupyter" in options:
        options.for_jupyter = unknown
    elif unknown:
        parser.error(f"unrecognised arguments: {' '.join(unknown)}")
    if options.command is None:
        parser.print_help()
        return 0
    try:
        options.run(options)
        sys.stdout.flush()
    except MonolabError as error:
        print(f"monolab: {error}", file=sys.stderr)
        return 2
    except OSError as error:  # As in `monolab odds | head`, or `> odds.csv` on a full disk.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print(f"monolab: {error}", file=sys.stderr)
            return 2
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="monolab", description="Learn probability with Monopoly.")
    parser.add_argument("--version", action="version", version=f"monolab {monolab.__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="command")
    for name in COMMANDS:
        module = import_module(f"monolab.cli.{name}")
        command = commands.add_parser(name.rstrip("_"), help=module.SUMMARY, allow_abbrev=False)
        module.add_options(command)
        command.set_defaults(run=module.run)
    return parser
