"""What the explorer's controls say, as a value, and the models that such a value stands for."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from monolab._display import listed
from monolab.board import Board
from monolab.odds.best_play.policy import BestStrategy
from monolab.odds.best_play.search import best_strategy
from monolab.odds.landing import LandingOdds, landing_odds
from monolab.odds.model.limits import size_of
from monolab.odds.model.options import checked_model
from monolab.rules import Rules
from monolab.strategy import Strategy, aim_for, avoid, strategy_name

REAL_HAND = 2
"""The hand limit whose odds are shown beside those for unlimited cards."""

_SMALL = 150


@dataclass(frozen=True)
class Setting:
    """One position of all the controls.

    `play` is "none", "aim", "avoid", "best" or "own". `rules` has no hand limit of its own.
    """

    rules: Rules
    jail: str = "pay"
    play: str = "none"
    targets: tuple[int, ...] = ()
    supply: Fraction = Fraction(1)
    hand_limit: int | None = None
    countered: Fraction = Fraction(0)

    @property
    def classic(self) -> "Setting":
        """The same board and jail policy, with no Strategy Cards."""
        return Setting(replace(self.rules, strategy_deck=False, extension=None), self.jail)

    def holding(self, hand_limit: int | None = None, supply: Fraction = Fraction(1)) -> "Setting":
        """The same play with a real hand, or with a supply. By default, with unlimited cards."""
        if self.play == "none":
            return self
        return replace(self, supply=supply, hand_limit=hand_limit)

    @property
    def has_cards(self) -> bool:
        """Whether a card is ever played."""
        return self.play != "none" and self.supply > 0

    @property
    def hand_rules(self) -> Rules:
        """The rules with the hand limit in them."""
        return replace(self.rules, hand_limit=self.hand_limit)

    @property
    def options(self) -> dict[str, Any]:
        """The model's keywords, apart from the strategy."""
        supply = None if self.hand_limit or self.play == "none" else self.supply
        return {"jail": self.jail, "supply": supply, "countered": self.countered}

    @property
    def is_small(self) -> bool:
        """Whether an exact solve takes a blink."""
        return size_of(checked_model(self.hand_rules)) <= _SMALL

    @property
    def cards(self) -> str:
        """The cards held, in two or three words."""
        if self.hand_limit:
            return f"Real hand of {self.hand_limit}"
        return "Unlimited cards" if self.supply == 1 else f"Supply {float(self.supply):.0%}"


class Models:
    """Solves settings. `own` is the strategy that the user passed in, if it is not one of ours."""

    def __init__(self, own: Strategy | None) -> None:
        self.own = own
        self._solved = lru_cache(maxsize=4)(self._solve)
        self.best = lru_cache(maxsize=4)(self._best)

    def strategy(self, setting: Setting) -> Strategy | None:
        match setting.play:
            case "aim":
                return aim_for(*named_targets(setting.rules.board, setting.targets))
            case "avoid":
                return avoid(*named_targets(setting.rules.board, setting.targets))
            case "best":
                return self.best(setting)
        return self.own if setting.play == "own" else None

    def options(self, setting: Setting) -> dict[str, Any]:
        """The keywords that `landing_odds` and `simulate` share."""
        return setting.options | {"strategy": self.strategy(setting)}

    def odds(self, setting: Setting) -> LandingOdds:
        """Exact for small models, and otherwise floats, which are many times quicker."""
        if setting.hand_limit or setting.play in ("none", "best"):
            return self._solve(setting)
        return self._solved(setting.holding()).at(setting.supply)

    def _solve(self, setting: Setting) -> LandingOdds:
        exact = setting.is_small and not setting.hand_limit
        return landing_odds(setting.hand_rules, **self.options(setting), exact=exact)

    def _best(self, setting: Setting, reward: int = 1) -> BestStrategy:
        names = tuple(named_targets(setting.rules.board, setting.targets))
        return best_strategy(dict.fromkeys(names, reward), setting.hand_rules, **setting.options)

    def describe(self, setting: Setting) -> str:
        """The strategy, as a phrase."""
        if setting.play == "own" and self.own:
            return f"Playing by {strategy_name(self.own)}"
        if setting.play == "none":
            return "No Strategy Cards"
        verb = {"aim": "Aiming for", "avoid": "Avoiding", "best": "Best play for"}[setting.play]
        return f"{verb} {name_of(setting.rules.board, setting.targets)}"


def named_targets(board: Board, places: tuple[int, ...]) -> list[str]:
    """Places by name, with each whole group as one name."""
    names, left = [], set(places)
    for group, members in board.groups.items():
        if len(members) > 1 and left >= set(members):
            names.append(group if board.find(group) == members else f"{group} group")
            left -= set(members)
    return names + [board.labels[place] for place in sorted(left)]


def name_of(board: Board, places: tuple[int, ...]) -> str:
    """What to call some places in a sentence.

    >>> name_of(Rules().board, (16, 18, 19, 39))
    'the orange group and Boardwalk'
    """
    names = named_targets(board, places)
    if len(names) > 3:
        return f"the {len(places)} marked spaces"
    return listed(
        n if n in board.labels else f"the {n.removesuffix(' group')} group" for n in names
    )
