"""A student's own deck and dice: as a value, as they type it, and as their work keeps it."""

import json
import re
import unicodedata
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from monolab._checks import shown
from monolab._toml import Table
from monolab.board import Board
from monolab.classwork.work.work import Work
from monolab.deck import LEVY, StrategyDeck, deck_from_table, deck_to_data
from monolab.dice import MAX_SIDES, Dice, Die, checked_dice, checked_die, faces, in_runs
from monolab.errors import BadValueError
from monolab.rules import Rules

KEY = "design"


@dataclass(frozen=True)
class Design:
    """What is None stays as the rules have it."""

    deck: StrategyDeck | None = None
    dice: Dice | None = None

    def on(self, rules: Rules) -> Rules:
        """The rules, with this deck and these dice."""
        deck = self.deck if self.deck and self.deck != rules.deck else rules.strategy_deck
        return replace(rules, strategy_deck=deck, dice=self.dice or rules.dice)

    def on_board(self, board: Board) -> Board:
        """The board, with this deck and these dice as its own."""
        dice, deck = self.dice or board.dice, self.deck or board.strategy_deck
        return replace(board, dice=dice, strategy_deck=deck)

    def over(self, other: "Design") -> "Design":
        """The other design, with whatever this one changes."""
        return Design(self.deck or other.deck, self.dice or other.dice)

    def to_data(self) -> dict[str, Any]:
        return {"deck": self.deck and deck_to_data(self.deck), "dice": self.dice}

    @classmethod
    def from_data(cls, data: Any) -> "Design":
        """The reverse of `to_data`. With None, nothing has been designed."""
        if data is None:
            return cls()
        deck, dice = data["deck"], data["dice"]
        deck = deck and deck_from_table(Table(deck, "The design's deck"))
        return cls(deck or None, checked_dice(dice) if dice else None)

    @classmethod
    def from_text(cls, text: str | None) -> "Design":
        """As a student's work has it. What cannot be read is no design."""
        with suppress(TypeError, ValueError, LookupError, AttributeError, RecursionError):
            return cls.from_data(json.loads(text or "null"))
        return cls()


EXAMPLES = {
    "Levy's deck": Design(LEVY),
    "Only +1 and −1": Design(StrategyDeck({+1: 12, -1: 12})),
    "Only +3 and −3": Design(StrategyDeck({+3: 12, -3: 12})),
    "Only forwards": Design(StrategyDeck({+1: 12, +2: 12, +3: 12})),
    "Ordinary dice": Design(dice=(6, 6)),
    "Sicherman's dice": Design(dice=((1, 2, 2, 3, 3, 4), (1, 3, 4, 5, 6, 8))),
    "Four-sided dice": Design(dice=(4, 4)),
}


def key_for(rules: Rules) -> str:
    """Where a design is kept. One that starts from another deck or other dice is kept apart."""
    start = rules.deck, rules.dice
    return KEY if start == (LEVY, Rules().dice) else f"{KEY} {zlib.crc32(repr(start).encode()):x}"


def saved_design(work: Work) -> Design:
    """What the student has designed in a lesson, for a later step."""
    return Design.from_text(work.latest("state", KEY))


def written(die: Die) -> str:
    """A die as `read_die` takes it. A long run of faces has a dash.

    >>> written(6), written(100), written((0, 0, 1, 2, 3, 4, 5, 6, 9)), written((8,))
    ('1 2 3 4 5 6', '1-100', '0 0-6 9', '8 8')
    """
    shows = faces(die)
    if _is_like_a_count(shows):
        shows *= 2
    return " ".join(in_runs(shows, "-"))


def read_die(text: str) -> Die:
    """A die as it was typed. Someone who types 8 alone may mean 8 sides, and so is asked."""
    shows = _read_faces(text)
    if _is_like_a_count(shows):
        (face,) = shows
        raise BadValueError(
            f"For a die with {face} sides, type 1-{face}. For one that always shows {face}, type "
            f"{face} {face}."
        )
    return checked_die(shows)


def _is_like_a_count(shows: Sequence[int]) -> bool:
    return len(shows) == 1 and shows[0] > 1


def _read_faces(text: str) -> list[int]:
    """A die's faces, with spaces or punctuation between them. One dash gives a run of faces.

    >>> _read_faces(" [1, 2;2  0,] "), _read_faces("1-4 9"), _read_faces("1-2-2-5")
    ([1, 2, 2, 0], [1, 2, 3, 4, 9], [1, 2, 2, 5])
    """
    words = re.findall(r"[^\s,;、()\[\]]+", unicodedata.normalize("NFKC", text))
    if not words:
        raise BadValueError("Type the number on each face, with spaces between, such as 1 2 2 5.")
    return [face for word in words for face in _faces_in(word)]


def _faces_in(word: str) -> list[int]:
    parts = re.split("[-–−]", word)
    refusal = f"A face is a whole number from 0 to {MAX_SIDES}, not"
    if not all(re.fullmatch(r"\d{1,9}", part) for part in parts):
        raise BadValueError(f"{refusal} {shown(word)}.")
    if (highest := max(map(int, parts))) > MAX_SIDES:
        hint = " Put a space between one face and the next." if len(parts) == 1 else ""
        raise BadValueError(f"{refusal} {highest}.{hint}")
    numbers = list(map(int, parts))
    return list(range(min(numbers), max(numbers) + 1)) if len(numbers) == 2 else numbers
