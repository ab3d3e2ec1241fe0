"""A board of four spaces, whose chain is small enough to build and to solve by hand."""

from dataclasses import dataclass, field
from fractions import Fraction

from monolab._display import Markup, html_table
from monolab.board.loading import board_from_data
from monolab.course.activities.activity import Experiment
from monolab.course.activities.dice_views import latest_html, pair_html
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.svg import as_picture
from monolab.movement import Roll, Token, dice_outcomes, move
from monolab.rules import Rules

_KINDS = {"Go": "go", "Park": "free", "Jail": "jail", "Go To Jail": "go_to_jail"}
_DATA = {
    "version": 1,
    "name": "The tiny board",
    "dice": [2, 2],
    "spaces": [{"name": name, "kind": kind} for name, kind in _KINDS.items()],
}
_RULES = Rules(board_from_data(_DATA, "The tiny board"))
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
_FILLS = (palette.GREEN, palette.SKY, palette.ORANGE, palette.GREY)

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
    place = move(_RULES, Token(SPACES.index(state)), Roll(total, False)).token.position
    return "Jail" if place == _RULES.board.in_jail else SPACES[place]


def _row(state: str) -> dict[str, Fraction]:
    row = dict.fromkeys(STATES, Fraction(0))
    for roll, chance in dice_outcomes(_RULES.dice):
        row[end_of(state, roll.total)] += chance
    return row


ROWS = {state: _row(state) for state in STATES}


def tiny_picture() -> Picture:
    """The four spaces, and the way round."""
    painter = Painter((330, 210))
    for name, (across, down), fill in zip(SPACES, _CORNERS, _FILLS, strict=True):
        box = Box(5 + 190 * across, 5 + 125 * down, 130, 75)
        painter.rect(box, palette.mix(palette.WHITE, fill, 0.22), palette.INK, 1.5, 8)
        painter.words(name, box.inset(8), 19, bold=True)
    for arrow, at in ("→", (165, 42)), ("↓", (260, 105)), ("←", (165, 167)), ("↑", (70, 105)):
        painter.text(arrow, at, 30, palette.MUTED)
    return as_picture(painter, "Four spaces in a ring: Go, Park, Jail, Go To Jail, and Go again.")


@dataclass
class Walk:
    """`moves[start][end]` counts the moves between two states, by their places in `STATES`."""

    moves: list[list[int]]
    place: int = 0
    came_from: int = 0
    dice: list[int] = field(default_factory=list)


def _moves_table(moves: list[list[int]]) -> Markup:
    """How often each move was made, as a count and as a share of its row."""
    rows = []
    for start, counts in zip(STATES, moves, strict=True):
        total = sum(counts)
        cells = [f"{n:,} ({n / total:.0%})" if total else "0" for n in counts]
        rows.append([Markup(f"<b>From {start}</b>"), *cells])
    return html_table(["Moves", *(f"To {end}" for end in STATES)], rows)


def _squares(token: str) -> str:
    squares = "".join(
        f'<div style="grid-area:{down + 1}/{across + 1};padding:4px;text-align:center;'
        f'border-radius:6px;background:{fill}40">{name}<div style="font-size:24px;'
        f'line-height:26px">{"●" if name == token else ""}</div></div>'
        for name, (across, down), fill in zip(SPACES, _CORNERS, _FILLS, strict=True)
    )
    return (
        '<div aria-hidden="true" style="display:grid;grid-template:58px 58px/96px 96px;gap:4px">'
        f"{squares}</div>"
    )


class TinyWalk(Experiment[Walk]):
    """One token on the tiny board, and a tally of its moves."""

    repeats = (("Roll", 1), ("Roll 10 times", 10), ("Roll 1,000 times", 1000))

    def blank(self) -> Walk:
        return Walk([[0] * len(STATES) for _ in STATES])

    def run(self, state: Walk, times: int) -> None:
        for _ in range(times):
            state.dice = [self.dice.randint(1, sides) for sides in _RULES.dice]
            state.came_from = state.place
            state.place = STATES.index(end_of(STATES[state.place], sum(state.dice)))
            state.moves[state.came_from][state.place] += 1

    def draw(self, state: Walk) -> str:
        line, end = "Your token is on Go.", STATES[state.place]
        if state.dice:
            steps = sum(state.dice)
            stop = SPACES[(state.came_from + steps) % len(SPACES)]
            by_way_of = "" if stop == end else f"{stop}, and so to "
            line = (
                f"{pair_html(state.dice)} Roll {sum(map(sum, state.moves)):,}: from "
                f"<b>{STATES[state.came_from]}</b>, {steps} steps to {by_way_of}<b>{end}</b>"
            )
        return (
            f'{latest_html(line)}<div style="display:flex;flex-wrap:wrap;gap:8px 28px;'
            f'align-items:center">{_squares(end)}{_moves_table(state.moves)}</div>'
        )
