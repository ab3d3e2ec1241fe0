"""The options that a game, a model and a simulation are all played under."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from monolab._checks import flag, fold, one_of, shown, whole
from monolab.board import Board, edition
from monolab.board.loading import EDITIONS, MAX_SIDES
from monolab.errors import BadValueError

STRATEGY_CARDS: Mapping[int, int] = MappingProxyType({1: 18, -1: 18, 2: 6, -2: 6})
"""How many Strategy Cards there are of each value, in the order that strategies try them."""

DOUBLES_TO_JAIL = 3
JAIL_TRIES = 3


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """Which board, which dice and which house rules.

    - `board`: "us", "uk", "teaching" or a board from `load_board`.
    - `dice`: the sides of the two dice. Left out, the board's own: (6, 6) on both editions.
    - `reroll_after_jail`: doubles that free you from jail also roll again.
    - `strategy_deck`: play with Larry Levy's Strategy Cards.
    - `extension`: "restore" (an opponent may undo a card) or "wild" (anyone may play cards).
    - `hand_limit`: a player who holds this many Strategy Cards draws no more.

    An extension or a hand limit implies the deck.

    >>> Rules(board="UK", hand_limit=2)
    Rules(board='uk', strategy_deck=True, hand_limit=2)
    """

    board: Board
    dice: tuple[int, int]
    reroll_after_jail: bool
    strategy_deck: bool
    extension: str | None
    hand_limit: int | None

    def __init__(
        self,
        board: str | Board = "us",
        dice: tuple[int, int] | None = None,
        reroll_after_jail: bool = False,
        strategy_deck: bool = False,
        extension: str | None = None,
        hand_limit: int | None = None,
    ) -> None:
        if not isinstance(board, Board):
            if not isinstance(board, str) or fold(board) not in EDITIONS:
                raise BadValueError(
                    f"board must be one of {', '.join(map(repr, EDITIONS))}, not {shown(board)}. "
                    'For a file of your own, write board=ml.load_board("name.toml").'
                )
            board = edition(fold(board))
        if dice is None:
            dice = board.dice
        if not isinstance(dice, tuple | list) or len(dice) != 2:
            raise BadValueError(f"dice must be two numbers of sides, as (6, 6), not {shown(dice)}.")
        if flag("reroll_after_jail", reroll_after_jail) and board.jail is None:
            raise BadValueError("reroll_after_jail cannot apply: this board has no jail.")
        if extension is not None:
            extension = one_of("extension", extension, ("restore", "wild"))
        if hand_limit is not None:
            hand_limit = whole("hand_limit", hand_limit, 1, sum(STRATEGY_CARDS.values()))
        vars(self).update(
            board=board,
            dice=tuple(whole("The number of sides of a die", n, 1, MAX_SIDES) for n in dice),
            reroll_after_jail=bool(reroll_after_jail),
            strategy_deck=flag("strategy_deck", strategy_deck) or bool(extension or hand_limit),
            extension=extension,
            hand_limit=hand_limit,
        )

    @property
    def edition(self) -> str | None:
        """ "us", "uk" or "teaching"; None for a board of the user's own."""
        return next((name for name in EDITIONS if edition(name) == self.board), None)

    def __repr__(self) -> str:
        options = {
            "board": self.edition != "us" and (self.edition or self.board),
            "dice": self.dice != self.board.dice and self.dice,
            "reroll_after_jail": self.reroll_after_jail,
            "strategy_deck": self.strategy_deck,
            "extension": self.extension,
            "hand_limit": self.hand_limit,
        }
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in options.items() if value)})"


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


def cards_drawn(rules: Rules, held: int, salaries: int) -> int:
    """How many Strategy Cards a player with `held` draws for these salaries, deck permitting."""
    if not rules.strategy_deck:
        return 0
    return salaries if rules.hand_limit is None else max(0, min(salaries, rules.hand_limit - held))
