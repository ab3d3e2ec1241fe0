"""The Strategy Deck as data: which cards, how many of each, and how players come by them."""

import numbers
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from monolab._checks import shown, whole
from monolab._display import counted, listed, signed
from monolab._frozen import FrozenDict
from monolab._toml import Table
from monolab.errors import BadValueError, TooLargeError

MAX_CARD, MAX_KINDS, MAX_COPIES = 6, 6, 100
MAX_DEALT, MAX_PER_SALARY = 10, 5

CARD_ORDER = tuple(sign * size for size in range(1, MAX_CARD + 1) for sign in (1, -1))
"""Every card there can be, in the order that strategies try them and that settles ties."""


@dataclass(frozen=True, init=False, repr=False)
class StrategyDeck:
    """A deck of your own, for `Rules(strategy_deck=...)`.

    - `cards`: how many there are of each card. A card is a whole number from −6 to 6, other than
      0, and a deck has up to six kinds.
    - `dealt`: how many each player starts with.
    - `per_salary`: how many come with each salary.

    >>> deck = StrategyDeck({-3: 12, +3: 12}, dealt=2)
    >>> deck, deck.kinds, deck.size
    (StrategyDeck({+3: 12, -3: 12}, dealt=2), (3, -3), 24)
    """

    cards: Mapping[int, int]
    dealt: int
    per_salary: int

    def __init__(self, cards: Mapping[int, int], dealt: int = 1, per_salary: int = 1) -> None:
        vars(self).update(
            cards=_checked_cards(cards),
            dealt=whole("dealt", dealt, 0, MAX_DEALT),
            per_salary=whole("per_salary", per_salary, 0, MAX_PER_SALARY),
        )
        if self.dealt > self.size:
            raise BadValueError(
                f"A deck of {counted(self.size, 'card')} cannot deal {self.dealt} to a player. Add "
                "cards, or deal fewer."
            )

    def __hash__(self) -> int:
        return hash((*self.cards.items(), self.dealt, self.per_salary))

    def __repr__(self) -> str:
        cards = ", ".join(f"{card:+}: {copies}" for card, copies in self.cards.items())
        options = {"dealt": self.dealt, "per_salary": self.per_salary}
        changed = "".join(f", {name}={n}" for name, n in options.items() if n != 1)
        return f"StrategyDeck({{{cards}}}{changed})"

    @cached_property
    def kinds(self) -> tuple[int, ...]:
        """The different cards: the smallest first, and plus before minus."""
        return tuple(self.cards)

    @cached_property
    def plays(self) -> tuple[int, ...]:
        """What a roller can do, in the order that settles ties. 0 is no card."""
        return 0, *self.kinds

    @cached_property
    def full_hand(self) -> tuple[int, ...]:
        """One card of each kind, sorted as hands are."""
        return tuple(sorted(self.kinds))

    @cached_property
    def pack(self) -> tuple[int, ...]:
        """Every card, before a shuffle. Seeded games depend on the order."""
        return tuple(card for card, copies in self.cards.items() for _ in range(copies))

    @cached_property
    def size(self) -> int:
        return sum(self.cards.values())

    @cached_property
    def chances(self) -> Mapping[int, Fraction]:
        """The chance of each kind, in one draw from the full deck."""
        return FrozenDict({card: Fraction(n, self.size) for card, n in self.cards.items()})

    def hands_after(self, hand: tuple[int, ...], draws: int) -> dict[tuple[int, ...], int]:
        """Each sorted hand that draws from the full deck lead to, in ways out of `size**draws`.

        >>> StrategyDeck({+1: 3, -1: 1}).hands_after((), 2)
        {(1, 1): 9, (-1, 1): 6, (-1, -1): 1}
        """
        hands = {hand: 1}
        for _ in range(draws):
            before, hands = hands, {}
            for held, ways in before.items():
                for card, copies in self.cards.items():
                    grown = tuple(sorted((*held, card)))
                    hands[grown] = hands.get(grown, 0) + ways * copies
        return hands

    @property
    def contents(self) -> str:
        """The cards in words, such as "12 of +3 and 12 of −3"."""
        return listed(f"{copies} of {signed(card)}" for card, copies in self.cards.items())

    @property
    def earning(self) -> str:
        """How a player comes by cards, in words."""
        dealt = "one random card" if self.dealt == 1 else f"{self.dealt or 'no'} random cards"
        earned = "one" if self.per_salary == 1 else self.per_salary or "no"
        return f"{dealt} at the start, and {earned} more with each salary"

    def why_not(self, card: object, also: str = "") -> str | None:
        """Why this is none of the deck's cards, or None. `also` names what else would do."""
        if isinstance(card, numbers.Real) and card is not True and card in self.cards:
            return None
        kinds = listed(map(str, self.kinds), "or")
        return f"A Strategy Card is {kinds}{also}, not {shown(card)}."

    def checked(self, card: Any, also: str = "") -> int:
        """An argument that must be one of the deck's cards."""
        if why := self.why_not(card, also):
            raise BadValueError(why)
        return int(card)


def _checked_cards(cards: object) -> Mapping[int, int]:
    if not isinstance(cards, Mapping):
        raise BadValueError(
            f"cards must give each card and its count, as {{+3: 12, -3: 12}}, not {shown(cards)}."
        )
    counts = {}
    for card, copies in cards.items():
        if isinstance(card, bool) or card not in CARD_ORDER:
            raise BadValueError(
                f"A card is a whole number from -{MAX_CARD} to {MAX_CARD}, other than 0, not "
                f"{shown(card)}. Write the card first, and then its count."
            )
        counts[card] = whole(f"The number of {signed(int(card))} cards", copies, 0, MAX_COPIES)
    kinds = [card for card in CARD_ORDER if counts.get(card)]
    if not kinds:
        raise BadValueError("A Strategy Deck needs at least one card.")
    if len(kinds) > MAX_KINDS:
        raise TooLargeError(
            f"A Strategy Deck has at most {MAX_KINDS} kinds of card, and this has {len(kinds)}."
        )
    return FrozenDict({card: counts[card] for card in kinds})


LEVY = StrategyDeck({+1: 18, -1: 18, +2: 6, -2: 6})
"""Larry Levy's deck: a pack of playing cards without its tens."""


def cards_written(pairs: Iterable[tuple[str, Any]]) -> dict[int, Any]:
    """Counts by card, from counts by the card as it is typed.

    >>> cards_written([("+3", 12), (" −3", 6)])
    {3: 12, -3: 6}
    """
    cards: dict[int, Any] = {}
    for written, copies in pairs:
        text = re.sub("[−–]", "-", "".join(written.split()))
        if not re.fullmatch(r"[+-]?\d{1,9}", text):
            raise BadValueError(f"A card is a number such as +3 or -3, not {shown(written)}.")
        if int(text) in cards:
            raise BadValueError(f"The card {signed(int(text))} is listed twice. Keep one.")
        cards[int(text)] = copies
    return cards


def cards_typed(text: str, how: str) -> dict[int, int]:
    """The same from one line. `how` is the refusal, which says how to type it.

    >>> cards_typed("+3: 12; −3 = 6,", "")
    {3: 12, -3: 6}
    """
    tidy = re.sub(r"\s*[:=]\s*", ":", re.sub(r"([+−–-])\s+", r"\1", text))
    pairs = [part.partition(":")[::2] for part in re.findall(r"[^\s,;{}]+", tidy)]
    if not all(re.fullmatch(r"-?\d{1,9}", copies) for _, copies in pairs):
        raise BadValueError(f"{how}.")
    return cards_written((card, int(copies)) for card, copies in pairs)


def deck_to_data(deck: StrategyDeck) -> dict[str, Any]:
    """A deck as a board's file and a save hold it."""
    cards = {f"{card:+}": copies for card, copies in deck.cards.items()}
    return {"cards": cards, "dealt": deck.dealt, "per_salary": deck.per_salary}


def deck_from_table(table: Table) -> StrategyDeck:
    """The reverse of `deck_to_data`."""
    example = 'cards = { "+3" = 12, "-3" = 12 }'
    if not isinstance(cards := table.value("cards", ""), dict):
        table.fail(f"give each card and its count, as {example}.")
    table.allow("cards", "dealt", "per_salary")
    with table.located():
        counts = cards_written(cards.items())
        return StrategyDeck(counts, table.value("dealt", 1), table.value("per_salary", 1))
