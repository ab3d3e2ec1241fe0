"""The `monolab` command. Each command is a module here, with `SUMMARY`, `add_options` and `run`."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module

import monolab
from monolab.errors import MonolabError

COMMANDS = ("lab", "lesson", "play", "site", "class_", "quiz", "grades", "print_", "odds", "board")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser, commands = _parsers()
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or words[0] not in commands:
        parser.parse_args(words)  # It answers --help and --version, and refuses anything else.
        parser.print_help()
        return 0
    options = _options(commands[words[0]], words[1:])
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


def _options(command: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """Options may come anywhere. A command that starts Jupyter hands it those that are unknown."""
    if command.get_default("for_jupyter") is None:
        return command.parse_intermixed_args(words)
    _, unknown = command.parse_known_intermixed_args(words)
    for_jupyter = [word for word in unknown if word.startswith("-") and word != "-"]
    options = command.parse_intermixed_args([word for word in words if word not in for_jupyter])
    options.for_jupyter = for_jupyter
    return options


def _parsers() -> tuple[argparse.ArgumentParser, Mapping[str, argparse.ArgumentParser]]:
    """That of `monolab` itself, and each command's by its name."""
    parser = argparse.ArgumentParser(prog="monolab", description="Learn probability with Monopoly.")
    parser.add_argument("--version", action="version", version=f"monolab {monolab.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="command")
    for name in COMMANDS:
        module = import_module(f"monolab.cli.{name}")
        command = commands.add_parser(name.rstrip("_"), help=module.SUMMARY, allow_abbrev=False)
        module.add_options(command)
        command.set_defaults(run=module.run)
    return parser, commands.choices
