"""What the explorer's controls say, as a value."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from monolab.dice import mean_total
from monolab.odds.model.options import GAME_ROLLS, Jail
from monolab.rules import Rules
from monolab.widgets.explorer.places import Places

Play = Literal["none", "aim", "avoid", "most", "least", "own"]
"""How cards are played. "most" and "least" are best play, to hit the targets or miss them."""


def usual_rolls(rules: Rules) -> int:
    """The length of a game: 40 rolls, or on a small board as many as make the same laps."""
    laps = GAME_ROLLS * 7 / 40
    mean_roll = max(1.0, float(mean_total(rules.dice)))
    return max(2, min(GAME_ROLLS, round(laps * rules.board.size / mean_roll)))


@dataclass(frozen=True)
class Setting:
    """One position of all the controls. `rules` has no hand limit of its own.

    The odds are for a game of `rolls`, or else for the long run. The cards held are `earned`, or a
    hand with a limit, or else a supply. Other cards never change the length of the game, so that
    like is compared with like.
    """

    rules: Rules
    jail: Jail = "pay"
    play: Play = "none"
    targets: Places = ()
    countered: Fraction = Fraction(0)
    supply: Fraction = Fraction(1)
    hand_limit: int | None = None
    earned: bool = False
    rolls: int | None = None

    @property
    def classic(self) -> "Setting":
        """The same board, jail policy and length of game, with no Strategy Cards."""
        plain = replace(self.rules, strategy_deck=False, extension=None)
        return Setting(plain, self.jail, rolls=self.rolls)

    def supplied(self, supply: Fraction = Fraction(1)) -> "Setting":
        """The same play with a supply. By default, with unlimited cards."""
        return replace(self, supply=supply, hand_limit=None, earned=False)

    def limited(self, hand_limit: int) -> "Setting":
        """The same play with earned cards and a hand limit."""
        return replace(self.supplied(), hand_limit=hand_limit)

    def at_best(self, targets: Places) -> "Setting":
        """The best play that wants for these targets what this strategy wants."""
        is_avoiding = self.play in ("avoid", "least")
        return replace(self, play="least" if is_avoiding else "most", targets=targets)

    def earning(self) -> list["Setting"]:
        """The same play by Levy's rules, if this is not the long run, which they do not have."""
        return [replace(self.supplied(), earned=True)] if self.rolls else []

    @property
    def has_cards(self) -> bool:
        """Whether a card is ever held."""
        return self.play != "none" and self.supply > 0

    @property
    def has_supply(self) -> bool:
        """Whether the cards are the idealised kind, which nobody has to earn."""
        return self.has_cards and not (self.hand_limit or self.earned)

    @property
    def is_best(self) -> bool:
        return self.play in ("most", "least")

    @property
    def in_effect(self) -> "Setting":
        """With no cards, the strategy makes no difference."""
        return self if self.has_cards else self.classic

    @property
    def hand_rules(self) -> Rules:
        """The rules with the hand limit in them."""
        return replace(self.rules, hand_limit=self.hand_limit)

    @property
    def options(self) -> dict[str, Any]:
        """The model's keywords, apart from the strategy."""
        options: dict[str, Any] = {"jail": self.jail, "countered": self.countered}
        if self.play != "none" and not self.hand_limit:
            options["supply"] = "earned" if self.earned else self.supply
        if self.rolls:
            options["first_rolls"] = self.rolls
        return options

    @property
    def cards(self) -> str:
        """The cards held, in a few words."""
        if not self.has_cards:
            return "No cards"
        if self.earned:
            return "Earned cards"
        if self.hand_limit:
            return f"Hand limit of {self.hand_limit}"
        return "Unlimited cards" if self.supply == 1 else f"Supply {float(self.supply):.0%}"

    @property
    def counted(self) -> str:
        """The rolls that the odds are a share of."""
        if self.rolls == 1:
            return "first rolls"
        return f"the first {self.rolls} rolls" if self.rolls else "rolls in the long run"
