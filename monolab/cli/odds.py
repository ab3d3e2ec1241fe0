"""`monolab odds`."""

import argparse
import json
import os
import re
from dataclasses import replace
from pathlib import Path

import monolab
from monolab._checks import fold
from monolab.board.loading import EDITIONS
from monolab.cli.output import print_text
from monolab.deck import StrategyDeck, cards_typed
from monolab.errors import BadFileError, BadValueError
from monolab.rules import EXTENSIONS
from monolab.strategy import Strategy, aim_for, avoid

SUMMARY = "print the exact odds"
ODDS_JSON_VERSION = 1


def add_options(odds: argparse.ArgumentParser) -> None:
    add = odds.add_argument
    add("--board", default="us", help=f"{', '.join(EDITIONS)} or a board file (default: us)")
    add("--dice", nargs=2, metavar="DIE", help="each die by its sides, or its faces: 1,2,2,3,3,4")
    add("--deck", metavar="CARDS", help="each Strategy Card and its count: --deck=+3:12,-3:12")
    add("--dealt", type=int, metavar="N", help="the Strategy Cards that a player starts with")
    add("--per-salary", type=int, metavar="N", help="the Strategy Cards that come with a salary")
    add("--jail", default="pay", help="pay (the default) or stay")
    add("--per", default="roll", help="roll (the default) or turn")
    add(
        "--first-rolls",
        type=int,
        metavar="N",
        help="average over the first N rolls of a game (default: 40 with earned cards, or else the "
        "long run)",
    )
    add("--reroll-after-jail", action="store_true", help="doubles that free you roll again")
    steer = odds.add_mutually_exclusive_group().add_argument
    steer("--aim-for", nargs="+", action="extend", metavar="SPACE", help="play cards to hit these")
    steer("--avoid", nargs="+", action="extend", metavar="SPACE", help="play cards to miss these")
    add(
        "--supply",
        metavar="P",
        help="earned (the default), or the chance of holding every kind of card on a "
        "roll: 1 is unlimited cards",
    )
    add("--hand-limit", type=int, metavar="N", help="hold a real hand of at most N cards")
    add("--countered", default=0, metavar="R", help="the chance that a played card is undone")
    add("--extension", type=fold, choices=EXTENSIONS, help="how an opponent may answer")
    resist = odds.add_mutually_exclusive_group().add_argument
    resist("--opponent-avoids", nargs="+", metavar="SPACE", help="an opponent steers you off these")
    resist(
        "--opponent-aims-for", nargs="+", metavar="SPACE", help="an opponent steers you onto these"
    )
    add("--exact", action="store_true", default=None, help="fractions even for a large model")
    add("--format", default="table", type=fold, choices=("table", "csv", "json"))


def run(options: argparse.Namespace) -> None:
    is_edition = fold(options.board) in EDITIONS
    if not is_edition and not Path(options.board).suffix and not os.path.exists(options.board):
        raise BadFileError(
            f"--board takes {', '.join(EDITIONS)} or a board file, not {options.board!r}."
        )
    usual = monolab.Rules(options.board if is_edition else monolab.load_board(options.board))
    rules = monolab.Rules(
        board=usual.board,
        dice=options.dice and [_die(die) for die in options.dice],
        strategy_deck=_deck(options, usual.deck),
        reroll_after_jail=options.reroll_after_jail,
        extension=options.extension,
        hand_limit=options.hand_limit,
    )
    odds = monolab.landing_odds(
        rules,
        jail=options.jail,
        per=options.per,
        strategy=_steering(options.aim_for, options.avoid),
        supply=options.supply,
        countered=options.countered,
        opponent=_steering(options.opponent_aims_for, options.opponent_avoids),
        first_rolls=options.first_rolls,
        exact=options.exact,
    )
    if options.format == "json":
        about = {
            "version": ODDS_JSON_VERSION,
            "is_exact": odds.is_exact,
            "error_bound": odds.error_bound,
            "assumptions": odds.assumptions,
        }
        print(json.dumps(about | {"spaces": odds.to_records()}, indent=2))
    else:
        print_text(odds.to_csv() if options.format == "csv" else f"{odds!r}\n")


def _die(text: str) -> int | list[int]:
    """Commas part the faces. Without any, it is the number of sides."""
    numbers = [_number(part, "--dice takes dice such as 6 or 1,2,2,3,3,4") for part in _parts(text)]
    return numbers[0] if len(numbers) == 1 and "," not in text else numbers


def _deck(options: argparse.Namespace, usual: StrategyDeck) -> StrategyDeck | None:
    """The usual deck with what the options change, or None if they change nothing."""
    changes = {"dealt": options.dealt, "per_salary": options.per_salary}
    if options.deck is not None:
        how = "--deck takes each card and its count, as in --deck=+3:12,-3:12"
        changes["cards"] = cards_typed(options.deck, how)
    given = {name: value for name, value in changes.items() if value is not None}
    steered = options.aim_for, options.avoid, options.opponent_aims_for, options.opponent_avoids
    if given and not any(steered):
        raise BadValueError(
            "The deck cannot apply, because nobody plays a card. Add a strategy, such as "
            "--aim-for orange."
        )
    return replace(usual, **given) if given else None


def _parts(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _number(text: str, how: str) -> int:
    if not re.fullmatch(r"-?\d{1,9}", text):
        raise BadValueError(f"{how}.")
    return int(text)


def _steering(hit: list[str] | None, miss: list[str] | None) -> Strategy | None:
    targets = [int(n) if n.isdecimal() and len(n) < 4 else n for n in hit or miss or []]
    if not targets:
        return None
    return aim_for(*targets) if hit else avoid(*targets)
