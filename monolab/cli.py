"""The `monolab` command."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import monolab
from monolab import _launch
from monolab._checks import fold
from monolab._files import write_text
from monolab.board.loading import EDITIONS, bundled_text
from monolab.errors import BadFileError, MonolabError

ODDS_JSON_VERSION = 1


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = _parser()
    options, unknown = parser.parse_known_args(arguments)
    options.for_jupyter = unknown
    if options.for_jupyter and options.command not in ("lab", "play"):
        parser.error(f"unrecognised arguments: {' '.join(options.for_jupyter)}")
    if options.command is None:
        parser.print_help()
        return 0
    try:
        options.run(options)
        sys.stdout.flush()
    except MonolabError as error:
        print(f"monolab: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # As in `monolab odds | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="monolab", description="Learn probability with Monopoly.")
    parser.add_argument("--version", action="version", version=f"monolab {monolab.__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="command")
    for name, summary in ("lab", "open the lessons in JupyterLab"), ("play", "play in a browser"):
        server = commands.add_parser(
            name,
            help=summary,
            allow_abbrev=False,
            epilog="Other options go to Jupyter. Write them as --name=value.",
        )
        server.add_argument(
            "folder",
            nargs="?",
            default="monolab-notebooks",
            help="where to keep your copy of the notebooks (default: %(default)s)",
        )
        server.add_argument("--port", type=int, help="the port to serve on")
        server.add_argument("--no-browser", action="store_true", help="only print the address")
        if name == "lab":
            server.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
        server.set_defaults(run=_serve, copy_only=False)
    _add_odds(commands.add_parser("odds", help="print the exact odds", allow_abbrev=False))
    board = commands.add_parser("board", help="make a board of your own")
    actions = board.add_subparsers(required=True, metavar="new")
    new = actions.add_parser("new", help="write a commented board file to start from")
    new.add_argument("file", nargs="?", default="my-board.toml", help="default: %(default)s")
    new.set_defaults(run=_new_board)
    return parser


def _add_odds(odds: argparse.ArgumentParser) -> None:
    add = odds.add_argument
    add("--board", default="us", help=f"{', '.join(EDITIONS)} or a board file (default: us)")
    add("--dice", nargs=2, type=int, metavar="SIDES", help="the sides of the two dice")
    add("--jail", default="pay", help="pay (the default) or stay")
    add("--per", default="roll", help="roll (the default) or turn")
    add("--first-rolls", type=int, metavar="N", help="average over the first N rolls of a game")
    add("--reroll-after-jail", action="store_true", help="doubles that free you roll again")
    steer = odds.add_mutually_exclusive_group().add_argument
    steer("--aim-for", nargs="+", action="extend", metavar="SPACE", help="play cards to hit these")
    steer("--avoid", nargs="+", action="extend", metavar="SPACE", help="play cards to miss these")
    add("--supply", metavar="P", help="the chance of holding cards on a roll, such as 1/2")
    add("--hand-limit", type=int, metavar="N", help="hold a real hand of at most N cards")
    add("--countered", default=0, metavar="R", help="the chance that a played card is undone")
    add("--exact", action="store_true", default=None, help="fractions even for a large model")
    add("--format", default="table", type=fold, choices=("table", "csv", "json"))
    odds.set_defaults(run=_print_odds)


def _serve(options: argparse.Namespace) -> None:
    if options.copy_only:
        _launch.copy_notebooks(Path(options.folder))
        return
    extra = [*options.for_jupyter, *["--no-browser"] * options.no_browser]
    if options.port is not None:
        extra.append(f"--port={options.port}")
    (_launch.lab if options.command == "lab" else _launch.play)(Path(options.folder), extra)


def _print_odds(options: argparse.Namespace) -> None:
    is_edition = fold(options.board) in EDITIONS
    if not is_edition and not Path(options.board).suffix and not os.path.exists(options.board):
        raise BadFileError(
            f"--board takes {', '.join(EDITIONS)} or a board file, not {options.board!r}."
        )
    rules = monolab.Rules(
        board=options.board if is_edition else monolab.load_board(options.board),
        dice=options.dice,
        reroll_after_jail=options.reroll_after_jail,
        hand_limit=options.hand_limit,
    )
    named = options.aim_for or options.avoid or []
    targets = [int(name) if name.isdecimal() and len(name) < 4 else name for name in named]
    steer = monolab.aim_for if options.aim_for else monolab.avoid
    odds = monolab.landing_odds(
        rules,
        jail=options.jail,
        per=options.per,
        strategy=steer(*targets) if targets else None,
        supply=options.supply,
        countered=options.countered,
        first_rolls=options.first_rolls,
        exact=options.exact,
    )
    if options.format == "json":
        about = {"is_exact": odds.is_exact, "assumptions": odds.assumptions}
        print(
            json.dumps(
                {"version": ODDS_JSON_VERSION, **about, "spaces": odds._plain_records()}, indent=2
            )
        )
    else:
        _print(odds.to_csv() if options.format == "csv" else f"{odds!r}\n")


def _print(text: str) -> None:
    """Print text, in UTF-8 if the stream's own encoding lacks some of its letters."""
    try:
        sys.stdout.write(text)
    except UnicodeEncodeError:
        sys.stdout.buffer.write(text.encode())


def _new_board(options: argparse.Namespace) -> None:
    if os.path.lexists(os.path.expanduser(options.file)):
        raise BadFileError(f"{options.file} exists already, and was left alone. Give another name.")
    write_text(options.file, bundled_text("starter"))
    _print(f'Wrote {options.file}. Edit it, then try: monolab odds --board "{options.file}"\n')
