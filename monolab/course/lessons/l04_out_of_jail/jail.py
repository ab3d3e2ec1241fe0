"""Rolling for doubles in jail, by the game's own rule: exact chances, and their tree."""

from fractions import Fraction

from monolab.course.activities.dice import RULES
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.svg import as_picture
from monolab.movement import Roll, Token, dice_outcomes, move
from monolab.rules import JAIL_TRIES

FINE = "Paid the fine"
ENDINGS = [*(f"Out on try {n}" for n in range(1, JAIL_TRIES + 1)), FINE]


def ending(tries_failed: int, roll: Roll) -> str | None:
    """How this roll ends a stay in jail; None if the stay goes on."""
    left = move(RULES, Token(RULES.board.size, tries=tries_failed), roll).left_jail
    return left and (FINE if left == "fine" else ENDINGS[tries_failed])


def exact_endings() -> dict[str, Fraction]:
    """The chance of each way for a stay in jail to end."""
    chances, waiting = dict.fromkeys(ENDINGS, Fraction(0)), Fraction(1)
    for failed in range(JAIL_TRIES):
        for roll, thrown in dice_outcomes(RULES.dice):
            if end := ending(failed, roll):
                chances[end] += waiting * thrown
        waiting = 1 - sum(chances.values(), Fraction(0))
    return chances


def tree_picture(success: Fraction) -> Picture:
    """The tree of a stay in jail, with each branch's chance. Each try is a step to the right."""
    across, up, down = 190, 62, 50
    painter = Painter((across * JAIL_TRIES + 130, up + down * JAIL_TRIES + 50))

    def label(text: str, x: float, y: float, width: float, fill: str, edge: str | None) -> None:
        box = Box(x - width / 2, y - 16, width, 32)
        painter.rect(box, fill, edge, radius=7)
        painter.words(text, box.inset(3), 15)

    nodes = [("In jail", 62, up + 24, palette.GREY)]
    for failed in range(JAIL_TRIES):
        _, x, y, _ = nodes[-1]
        missed = (FINE, palette.ORANGE) if failed == JAIL_TRIES - 1 else ("Still in", palette.GREY)
        for share, drop, (text, colour) in (
            (success, -up, (ENDINGS[failed], palette.GREEN)),
            (1 - success, down, missed),
        ):
            painter.line([(x, y), (x + across, y + drop)], palette.MUTED, 1.5)
            label(str(share), x + across / 2, y + drop / 2, 36, palette.WHITE, None)
            nodes.append((text, x + across, y + drop, colour))
    for text, x, y, colour in nodes:
        label(text, x, y, 116, palette.mix(palette.WHITE, colour, 0.2), colour)
    return as_picture(
        painter,
        f"A tree of {JAIL_TRIES} tries for doubles. At each try, a branch with chance {success} "
        f"leads out, and a branch with chance {1 - success} leads to the next try. After the last "
        "try, it leads to the fine.",
    )
