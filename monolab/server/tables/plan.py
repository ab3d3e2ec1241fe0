"""What is stored of a table: its plan, which changes now and then, and its moves."""

import dataclasses
import secrets
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from monolab._checks import one_of
from monolab._toml import MAX_BYTES, Table
from monolab.board import Board, board_from_data
from monolab.errors import BadValueError, TooLargeError
from monolab.games.base import BaseGame
from monolab.games.chance import secret_seed
from monolab.games.classic import Game, position
from monolab.games.hosted import CLOCKS, USUAL_CLOCK
from monolab.games.lengths import short_deal, short_rounds
from monolab.games.open_table import MAX_NAME
from monolab.games.revised import game as revised
from monolab.games.revised.settings import Settings, load_settings, settings_from_table
from monolab.games.sending import SetUp, set_up_of
from monolab.rules import HOUSE_RULES, Rules

MAX_SEATS = position.MAX_PLAYERS
Word = Annotated[str, Meta(max_length=40)]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """What a teacher or a table's host chooses. A `short` game sets its own rounds and deal.

    A `board` is an edition's name or, as in a save, a whole board with its deck and dice.
    `amounts` are likewise Monopoly Revised's.
    """

    game: Literal["classic", "deck", "revised"]
    board: Word | dict[str, Any] = "us"
    amounts: dict[str, Any] | None = None
    inflation: bool = True
    extension: Literal["restore", "wild"] | None = None
    house_rules: Annotated[tuple[Word, ...], Meta(max_length=len(HOUSE_RULES))] = ()
    short: bool = False
    rounds: int | None = None
    deal: int = 0
    seconds: int = USUAL_CLOCK
    coach: bool = False

    def __post_init__(self) -> None:
        if self.seconds not in CLOCKS:
            raise BadValueError(f"The clock allows {CLOCKS} seconds for a decision.")
        if self.extension and self.game != "deck":
            raise BadValueError("An extension needs the Strategy Deck.")
        if self.game == "revised" and (self.house_rules or self.deal or self.board != "us"):
            raise BadValueError("Monopoly Revised has no board, deal or house rules.")
        if self.game != "revised" and (self.amounts or not self.inflation):
            raise BadValueError("Amounts and inflation are for Monopoly Revised.")
        if not (self.inflation or self.short or self.rounds):
            raise BadValueError("With no inflation the bank may never empty. Choose a short game.")
        if len(json.encode([self.board, self.amounts])) > MAX_BYTES:
            raise TooLargeError(f"That file is larger than the limit of {MAX_BYTES:,} bytes.")
        if self.short and (self.rounds or self.deal):
            raise BadValueError("A short game sets its own rounds and deal.")

    def new_game(self, names: Sequence[str], seed: int) -> BaseGame[Any, Any]:
        rounds = short_rounds(len(names)) if self.short else self.rounds
        if self.game == "revised":
            return revised.RevisedGame(names, self._settings(), seed=seed, rounds=rounds)
        chosen = (one_of("A house rule", rule, tuple(HOUSE_RULES)) for rule in self.house_rules)
        changed: dict[str, Any] = {rule: not HOUSE_RULES[rule].printed for rule in chosen}
        has_deck = self.game == "deck"
        board = self.chosen_board()
        rules = Rules(board, strategy_deck=has_deck, extension=self.extension, **changed)
        deal = short_deal(rules.board, len(names)) if self.short else self.deal
        return Game(names, rules, seed, rounds=rounds, deal=deal)

    def chosen_board(self) -> Board:
        if isinstance(self.board, str):
            return Rules(self.board).board
        return board_from_data(self.board, "Board")

    def _settings(self) -> Settings:
        own = self.amounts
        settings = load_settings() if own is None else settings_from_table(Table(own, "Amounts"))
        return settings if self.inflation else dataclasses.replace(settings, price_rise=0)


class Seat(Struct, frozen=True):
    """A student's place at a table or, with no `student`, a bot's."""

    student: str | None = None
    stood_in: bool = False
    """Whether a bot plays until the student asks for the seat back."""
    has_left: bool = False


class Plan(Struct, frozen=True):
    """Until the game starts there is no `set_up`, and the first seat is the host's.

    It holds no name, so renaming a student or deleting one leaves nothing behind here.
    """

    code: str
    seats: tuple[Seat, ...]
    options: Options | None = None
    set_up: SetUp | None = None
    seed: str = ""

    @property
    def students(self) -> dict[str, int]:
        """The seat of each student who is at the table, whether or not they are connected."""
        seats = enumerate(self.seats)
        return {seat.student: n for n, seat in seats if seat.student and not seat.has_left}

    def players(self, names: Mapping[str, str]) -> list[str]:
        """What the game calls each seat, given the students' names by ID."""
        return player_names(names.get(seat.student or "", "Bot") for seat in self.seats)

    def with_seat(self, number: int, **changes: Any) -> "Plan":
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))

    def joined_by(self, student: str) -> "Plan":
        """Once the game has started, only those who had a seat can come back to it."""
        for number, seat in enumerate(self.seats):
            if seat.student == student:
                return self.with_seat(number, stood_in=False, has_left=False)
        if self.set_up:
            raise BadValueError("That table has already started its game.")
        if len(self.seats) == MAX_SEATS:
            raise BadValueError(f"That table is full: it has {MAX_SEATS} players.")
        return replace(self, seats=(*self.seats, Seat(student)))

    def left_by(self, student: str) -> "Plan":
        if student not in self.students:
            return self
        if self.set_up:
            return self.with_seat(self.students[student], stood_in=True, has_left=True)
        return replace(self, seats=tuple(seat for seat in self.seats if seat.student != student))

    def among(self, students: Container[str]) -> "Plan":
        """The seat of anyone who is no longer in the class is given up or, in a game, a bot's."""
        seats = (seat if (seat.student or "") in students else Seat() for seat in self.seats)
        return replace(self, seats=tuple(seat for seat in seats if seat.student or self.set_up))

    def started(self, options: Options, bots: int) -> "Plan":
        """With so many bots added, the order of play drawn by lot, and chance of its own."""
        seats, seed = [*self.seats, *[Seat()] * bots], secret_seed()
        secrets.SystemRandom().shuffle(seats)
        game = options.new_game(unnamed(len(seats)), seed)
        return Plan(self.code, tuple(seats), options, set_up_of(game), str(seed))


class Move(NamedTuple):
    """An action as a save holds it. `seen` is how many moves its player had seen; a bot's is -1."""

    seat: int
    action: Any
    seen: int = -1


def unnamed(seats: int) -> list[str]:
    return [f"Player {seat + 1}" for seat in range(seats)]


def player_names(wanted: Iterable[str]) -> list[str]:
    """Names that a game accepts: none too long, and no two alike.

    >>> player_names(["Sam", "sam", "Sam (2)"])
    ['Sam', 'sam (2)', 'Sam (2) (2)']
    """
    names: dict[str, str] = {}
    for whole in wanted:
        stem = name = " ".join(whole[: MAX_NAME - len(" (8)")].split())
        copies = 1
        while name.casefold() in names:
            copies += 1
            name = f"{stem} ({copies})"
        names[name.casefold()] = name
    return list(names.values())
