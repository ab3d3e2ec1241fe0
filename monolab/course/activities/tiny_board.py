"""A board of four spaces, whose chain is small enough to build and to solve by hand."""

from fractions import Fraction

from monolab.board.loading import board_from_data
from monolab.movement import Roll, Token, dice_outcomes, move
from monolab.rules import Rules

_KINDS = {"Go": "go", "Park": "free", "Jail": "jail", "Go To Jail": "go_to_jail"}
_DATA = {
    "version": 1,
    "name": "The tiny board",
    "dice": [2, 2],
    "spaces": [{"name": name, "kind": kind} for name, kind in _KINDS.items()],
}
RULES = Rules(board_from_data(_DATA, "The tiny board"))

SPACES = list(_KINDS)
STATES = SPACES[:-1]
RULES_TEXT = (
    "The tiny board has four spaces in a ring: Go, Park, Jail and Go To Jail. Roll two dice, each "
    "with just the faces 1 and 2, and move by the total. Go To Jail sends you to Jail. Jail does "
    "not hold you, and doubles are nothing special."
)


def end_of(state: str, total: int) -> str:
    """Where a roll leaves the token.

    >>> end_of("Go", 3), end_of("Park", 3)
    ('Jail', 'Go')
    """
    place = move(RULES, Token(SPACES.index(state)), Roll(total, False)).token.position
    return "Jail" if place == RULES.board.in_jail else SPACES[place]


def _row(state: str) -> dict[str, Fraction]:
    row = dict.fromkeys(STATES, Fraction(0))
    for roll, chance in dice_outcomes(RULES.dice):
        row[end_of(state, roll.total)] += chance
    return row


ROWS = {state: _row(state) for state in STATES}
