"""The options that a game, a model and a simulation are all played under, and what they mean."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from monolab._checks import flag, fold, one_of, shown, whole
from monolab.board import Board, edition
from monolab.board.loading import EDITIONS
from monolab.deck import LEVY, StrategyDeck
from monolab.dice import Dice, GivenDice, checked_dice, described
from monolab.errors import BadValueError

DOUBLES_TO_JAIL = 3
JAIL_TRIES = 3

Extension = Literal["restore", "wild"]
EXTENSIONS: tuple[Extension, ...] = ("restore", "wild")
EXTENSION_WORDS: Mapping[Extension, str] = MappingProxyType(
    {"restore": "Restore: an opponent may undo a card", "wild": "Wild: anyone may play on any roll"}
)


class HouseRule(NamedTuple):
    """An option's value under the printed rules, and in words what the other value does."""

    printed: bool
    sentence: str


HOUSE_RULES: Mapping[str, HouseRule] = MappingProxyType(
    {
        "reroll_after_jail": HouseRule(False, "Doubles that free you from jail roll again."),
        "free_parking_jackpot": HouseRule(False, "Free Parking pays out the taxes and fines."),
        "auctions": HouseRule(True, "There are no auctions."),
        "double_salary_on_go": HouseRule(False, "Landing on Go pays the salary twice."),
        "rent_in_jail": HouseRule(True, "A player in jail collects no rent."),
    }
)
"""The options of `Rules` that switch a house rule on or off."""


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """Which board, which dice and which house rules.

    - `board`: "us", "uk", "teaching" or a board from `load_board`.
    - `dice`: two dice, each by its number of sides or by a list of its faces. Left out, the
      board's own: (6, 6) on both editions.
    - `reroll_after_jail`: doubles that free you from jail also roll again.
    - `strategy_deck`: a `StrategyDeck` to play with, or True for Larry Levy's. If the board's
      file has a deck, that one takes the place of Levy's, and is played unless this is False.
    - `extension`: "restore" (an opponent may undo a card) or "wild" (anyone may play cards).
    - `hand_limit`: a player who holds this many Strategy Cards draws no more.
    - `free_parking_jackpot`: taxes, jail fines and card payments to the bank go into a pot, which
      a move that ends on Free Parking takes.
    - `auctions`: False leaves a declined deed with the bank.
    - `double_salary_on_go`: a move that ends on Go pays the salary twice.
    - `rent_in_jail`: False stops a player in jail from collecting rent.

    An extension or a hand limit implies the deck.

    >>> Rules(board="UK", hand_limit=2)
    Rules(board='uk', strategy_deck=True, hand_limit=2)
    """

    board: Board
    dice: Dice
    reroll_after_jail: bool
    strategy_deck: StrategyDeck | bool
    extension: Extension | None
    hand_limit: int | None
    free_parking_jackpot: bool
    auctions: bool
    double_salary_on_go: bool
    rent_in_jail: bool

    def __init__(
        self,
        board: str | Board = "us",
        dice: GivenDice | None = None,
        reroll_after_jail: bool = False,
        strategy_deck: StrategyDeck | bool | None = None,
        extension: Extension | None = None,
        hand_limit: int | None = None,
        free_parking_jackpot: bool = False,
        auctions: bool = True,
        double_salary_on_go: bool = False,
        rent_in_jail: bool = True,
    ) -> None:
        if not isinstance(board, Board):
            if not isinstance(board, str) or fold(board) not in EDITIONS:
                raise BadValueError(
                    f"board must be one of {', '.join(map(repr, EDITIONS))}, not {shown(board)}. "
                    'For a file of your own, write board=ml.load_board("name.toml").'
                )
            board = edition(fold(board))
        if extension is not None:
            extension = one_of("extension", extension, EXTENSIONS)
        vars(self).update(
            board=board,
            dice=checked_dice(board.dice if dice is None else dice),
            reroll_after_jail=flag("reroll_after_jail", reroll_after_jail),
            strategy_deck=_checked_deck(board, strategy_deck) or bool(extension or hand_limit),
            extension=extension,
            hand_limit=hand_limit,
            free_parking_jackpot=flag("free_parking_jackpot", free_parking_jackpot),
            auctions=flag("auctions", auctions),
            double_salary_on_go=flag("double_salary_on_go", double_salary_on_go),
            rent_in_jail=flag("rent_in_jail", rent_in_jail),
        )
        if hand_limit is not None:
            vars(self)["hand_limit"] = whole("hand_limit", hand_limit, 1, self.deck.size)
        if why := _why_not(self):
            raise BadValueError(why)

    @cached_property
    def deck(self) -> StrategyDeck:
        """The deck that Strategy Cards come from, whenever any are played."""
        given = self.strategy_deck
        return given if isinstance(given, StrategyDeck) else _usual_deck(self.board)

    @property
    def edition(self) -> str | None:
        """ "us", "uk" or "teaching"; None for a board of the user's own."""
        return next((name for name in EDITIONS if edition(name) == self.board), None)

    def __repr__(self) -> str:
        board = {} if self.edition == "us" else {"board": self.edition or self.board}
        options = {**board, **changed_options(self)}
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in options.items())})"


OPTIONS = tuple(field.name for field in fields(Rules) if field.name != "board")


def _usual_deck(board: Board) -> StrategyDeck:
    return board.strategy_deck or LEVY


def _checked_deck(board: Board, deck: object) -> StrategyDeck | bool:
    """The board's usual deck is kept as True, so that equal rules compare equal."""
    if deck is None:
        return board.strategy_deck is not None
    if isinstance(deck, StrategyDeck):
        return deck == _usual_deck(board) or deck
    if isinstance(deck, Mapping):
        raise BadValueError(f"Write strategy_deck=ml.StrategyDeck({shown(deck)}).")
    return flag("strategy_deck", deck)


def _why_not(rules: Rules) -> str | None:
    """Why one of these options cannot apply, or None."""
    board = rules.board
    if board.jail is None and rules.reroll_after_jail:
        return "reroll_after_jail cannot apply: this board has no jail."
    if board.jail is None and not rules.rent_in_jail:
        return "The house rule of no rent in jail cannot apply: this board has no jail."
    if rules.free_parking_jackpot and rules.strategy_deck:
        return (
            "The Free Parking jackpot cannot be played with the Strategy Deck, whose rules forbid "
            "it. Turn one of them off."
        )
    if rules.free_parking_jackpot and not free_parking(board):
        return "The Free Parking jackpot cannot apply: this board has no free space."
    return None


def as_rules(rules: object) -> Rules:
    """The `rules` argument of a public function, checked. None means the classic rules."""
    if rules is None:
        return Rules()
    if isinstance(rules, Rules):
        return rules
    board = shown(rules) if isinstance(rules, str) else "..."
    raise BadValueError(
        f"rules must be made with ml.Rules(...), not be {shown(rules)}. To choose a board, write "
        f"ml.Rules(board={board})."
    )


def changed_options(rules: Rules) -> dict[str, object]:
    """The options that differ from the printed rules on this board."""
    printed = Rules(rules.board)
    return {
        option: getattr(rules, option)
        for option in OPTIONS
        if getattr(rules, option) != getattr(printed, option)
    }


def house_rules(rules: Rules) -> list[str]:
    """A sentence for each house rule that is in force."""
    return [
        rule.sentence
        for option, rule in HOUSE_RULES.items()
        if getattr(rules, option) != rule.printed
    ]


def barred_house_rules(board: Board, deck: bool) -> list[str]:
    """The house rules that cannot be played on this board, with the Strategy Deck or without."""
    barred = []
    for option, rule in HOUSE_RULES.items():
        changed: dict[str, Any] = {option: not rule.printed}
        try:
            Rules(board, strategy_deck=deck, **changed)
        except BadValueError:
            barred.append(option)
    return barred


def equipment(rules: Rules) -> list[str]:
    """The Strategy Deck, if it is played with, and any unusual dice, in sentences."""
    return (_about_deck(rules.deck) if rules.strategy_deck else []) + _about_dice(rules)


def unusual(rules: Rules) -> list[str]:
    """What a player could not tell from the board and the game's name, in sentences.

    >>> unusual(Rules(strategy_deck=True))
    []
    >>> unusual(Rules(dice=[4, 8], extension="wild", auctions=False))
    ['The dice have 4 and 8 sides.', 'Wild: anyone may play on any roll.', 'There are no auctions.']
    """
    cards = _about_deck(rules.deck) if rules.strategy_deck else []
    deck = [sentence for sentence in cards if sentence not in _about_deck(LEVY)]
    extension = [f"{EXTENSION_WORDS[rules.extension]}."] if rules.extension else []
    return deck + _about_dice(rules) + extension + house_rules(rules)


def _about_deck(deck: StrategyDeck) -> list[str]:
    return [f"The deck has {deck.contents}.", f"Each player gets {deck.earning}."]


def _about_dice(rules: Rules) -> list[str]:
    return [] if rules.dice == (6, 6) else [f"The dice have {described(rules.dice)}."]


def without_cards(rules: Rules) -> Rules:
    """The same rules, but with no Strategy Deck."""
    return replace(rules, strategy_deck=False, extension=None, hand_limit=None)


def free_parking(board: Board) -> tuple[int, ...]:
    """The spaces that pay the jackpot: the one called Free Parking, or else every free space."""
    free = [space for space in board.spaces if space.kind == "free"]
    named = [space for space in free if fold(space.name) == "free parking"]
    return tuple(space.index for space in named or free)


def salary_due(rules: Rules, stop: int, salaries: int) -> int:
    """The money for a walk that reaches or passes Go `salaries` times, and stops on `stop`."""
    if rules.double_salary_on_go and salaries and stop == 0:
        salaries += 1
    return salaries * rules.board.salary


def starting_cards(rules: Rules) -> int:
    """How many Strategy Cards each player is dealt."""
    dealt = rules.deck.dealt if rules.strategy_deck else 0
    return min(dealt, rules.hand_limit or dealt)


def cards_drawn(rules: Rules, held: int, salaries: int) -> int:
    """How many Strategy Cards a player with `held` draws for these salaries, deck permitting."""
    if not rules.strategy_deck:
        return 0
    earned = salaries * rules.deck.per_salary
    return earned if rules.hand_limit is None else max(0, min(earned, rules.hand_limit - held))
