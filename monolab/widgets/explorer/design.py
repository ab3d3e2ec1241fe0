"""A student's own deck and dice: as a value, as they type it, and as their work keeps it."""

import json
import re
import unicodedata
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from monolab._checks import shown
from monolab.classwork.work.work import Work
from monolab.deck import LEVY, StrategyDeck, cards_written, deck_to_data
from monolab.dice import MAX_SIDES, Dice, Die, checked_dice, faces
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
        if deck:
            cards = cards_written(deck["cards"].items())
            deck = StrategyDeck(cards, deck["dealt"], deck["per_salary"])
        return cls(deck or None, checked_dice(dice) if dice else None)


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
    with suppress(TypeError, ValueError, LookupError, AttributeError):
        return Design.from_data(json.loads(work.latest("state", KEY) or "null"))
    return Design()


def written(die: Die) -> str:
    return " ".join(map(str, faces(die)))


def read_faces(text: str) -> list[int]:
    """A die's faces, with spaces or punctuation between them.

    >>> read_faces(" [1, 2;2  0,] ")
    [1, 2, 2, 0]
    """
    words = re.findall(r"[^\s,;、()\[\]]+", unicodedata.normalize("NFKC", text))
    if not words:
        raise BadValueError("Type the number on each face, with spaces between, such as 1 2 2 5.")
    for word in words:
        if not re.fullmatch(r"\d{1,9}", word) or int(word) > MAX_SIDES:
            raise BadValueError(
                f"A face is a whole number from 0 to {MAX_SIDES}, not {shown(word)}. Put a space "
                "between one face and the next."
            )
    return list(map(int, words))
