"""The board, deck and dice that a teacher deals tables with: to choose from, and as typed."""

import sqlite3
from collections import defaultdict
from dataclasses import replace
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from monolab._checks import whole
from monolab._files import decode, within_limit
from monolab._toml import MAX_BYTES
from monolab.board import Board, board_to_data
from monolab.board.loading import parse_board
from monolab.deck import LEVY, MAX_DEALT, MAX_PER_SALARY, cards_typed
from monolab.dice import Die, described
from monolab.errors import BadValueError, TooLargeError
from monolab.rules import barred_house_rules
from monolab.server import logs
from monolab.server.tables.plan import Options
from monolab.widgets.design import EXAMPLES, KEY, Design, read_die, written

_MOST_OF_A_STUDENT = 3
_NUMBERS = ("dealt", "Cards dealt", MAX_DEALT), ("per_salary", "Cards at Go", MAX_PER_SALARY)
Text = Annotated[str, Meta(max_length=1000)]


class Typed(Struct, frozen=True, forbid_unknown_fields=True):
    """The boxes of the teacher's form. One that is empty stays as the board has it."""

    cards: Text = ""
    dealt: Text = ""
    per_salary: Text = ""
    first_die: Text = ""
    second_die: Text = ""

    @classmethod
    def of(cls, design: Design) -> "Typed":
        boxes: dict[str, Any] = {}
        if deck := design.deck:
            cards = ", ".join(f"{card:+}: {copies}" for card, copies in deck.cards.items())
            boxes |= {"cards": cards, "dealt": str(deck.dealt), "per_salary": str(deck.per_salary)}
        if design.dice:
            boxes["first_die"], boxes["second_die"] = map(written, design.dice)
        return cls(**boxes)


def with_design(options: Options, typed: Typed) -> Options:
    """The same options, with this deck and these dice written into the board."""
    if typed == Typed():
        return options
    if options.game == "revised":
        raise BadValueError("Monopoly Revised has no Strategy Deck, and keeps its own dice.")
    board, changes = options.chosen_board(), _changes_to_deck(typed)
    if changes and options.game != "deck":
        raise BadValueError("Cards of your own need the Strategy Deck game.")
    deck = replace(board.strategy_deck or LEVY, **changes) if changes else None
    dice = zip((1, 2), (typed.first_die, typed.second_die), board.dice, strict=True)
    first, second = (_die(number, text) if text else die for number, text, die in dice)
    designed = Design(deck, (first, second)).on_board(board)
    return msgspec.structs.replace(options, board=board_to_data(designed))


def _die(number: int, text: str) -> Die:
    try:
        return read_die(text)
    except (BadValueError, TooLargeError) as error:
        raise type(error)(f"Die {number}: {error}") from None


def _changes_to_deck(typed: Typed) -> dict[str, Any]:
    how = "Type each card and then its count, as in +3: 12, -3: 12"
    changes: dict[str, Any] = {"cards": cards_typed(typed.cards, how)} if typed.cards else {}
    for name, label, most in _NUMBERS:
        if text := getattr(typed, name):
            changes[name] = whole(label, int(text) if text.isdecimal() else text, 0, most)
    return changes


# What there is to choose from.


def board_choice(board: Board, value: object) -> dict[str, Any]:
    """`value` is the board as `Options` take it, and `usual` is what its empty boxes stand for.

    `barred` has the house rules that cannot be played on it, for each game.
    """
    usual = Typed.of(Design(board.strategy_deck or LEVY, board.dice))
    barred = {game: barred_house_rules(board, game == "deck") for game in ("classic", "deck")}
    return {
        "name": board.name,
        "value": value,
        "usual": msgspec.to_builtins(usual),
        "barred": barred,
    }


def board_in(content: bytes, name: str) -> dict[str, Any]:
    """The choice of the board in a file."""
    board = parse_board(decode(within_limit(content, name, MAX_BYTES), name), name)
    return board_choice(board, board_to_data(board))


def examples() -> list[dict[str, Any]]:
    return [_choice(name, design) for name, design in EXAMPLES.items()]


def of_class(db: sqlite3.Connection, classroom: str) -> dict[str, list[dict[str, Any]]]:
    """By ID, each student's latest designs, from the explorer or from any lesson."""
    where = f"{logs.OF_CLASS} AND kind = 'state' AND key = ? AND replaces IS NOT NULL"
    saved = defaultdict[str, list[str]](list)
    for entry in reversed(logs.select(db, where, classroom, KEY)):
        saved[entry.student].append(entry.value)
    return {student: _choices(texts[:_MOST_OF_A_STUDENT]) for student, texts in saved.items()}


def _choices(texts: list[str]) -> list[dict[str, Any]]:
    designs = dict.fromkeys(map(Design.from_text, texts))
    return [_choice(_in_brief(design), design) for design in designs if design != Design()]


def _in_brief(design: Design) -> str:
    deck = [design.deck.contents] if design.deck else []
    dice = [f"dice of {described(design.dice)}"] if design.dice else []
    return "; ".join(deck + dice)


def _choice(name: str, design: Design) -> dict[str, Any]:
    return {"name": name, "typed": msgspec.to_builtins(Typed.of(design))}
