"""Small pictures for the spaces that are not streets. Each fills a square ten units across."""

from monolab.board import Board, Space
from monolab.drawing.primitives.painter import Box, Painter, Point

_ARROW = [(0, 5), (4.2, 1.2), (4.2, 3.5), (10, 3.5), (10, 6.5), (4.2, 6.5), (4.2, 8.8)]
_ENGINE = [
    (0, 7),
    (0, 1),
    (4, 1),
    (4, 3.6),
    (7, 3.6),
    (6.6, 1),
    (8.8, 1),
    (8.4, 3.6),
    (9.4, 4),
    (10, 7),
]
_BOLT = [(6.6, 0), (1.6, 5.8), (4.6, 5.8), (3.4, 10), (8.4, 4), (5.4, 4)]
_CUP = [(1, 2.5), (7, 2.5), (7, 6.5), (5.6, 8.6), (2.4, 8.6), (1, 6.5)]


def paint_icon(
    painter: Painter, board: Board, space: Space, box: Box, ink: str, paper: str
) -> None:
    """The space's icon, in the middle of the box."""
    unit = min(box.width, box.height) * 0.078
    x, y = box.middle

    def at(across: float, down: float) -> Point:
        return x + (across - 5) * unit, y + (down - 5) * unit

    def shape(corners: list[tuple[float, float]], colour: str = ink) -> None:
        painter.polygon((at(*corner) for corner in corners), colour)

    def block(left: float, top: float, width: float, height: float, colour: str = ink) -> None:
        painter.rect(Box(*at(left, top), width * unit, height * unit), colour, radius=unit * 0.7)

    match space.kind:
        case "go":
            shape(_ARROW)
        case "railroad":
            shape(_ENGINE)
            block(1, 2, 2, 2, paper)
            for wheel in (2, 5.2, 8.2):
                painter.circle(at(wheel, 7.9), 1.5 * unit, ink, paper, unit * 0.45)
        case "utility" if board.groups["utility"].index(space.index) % 2:
            shape([(5, 0), (7.9, 5.2), (2.1, 5.2)])
            painter.circle(at(5, 6.7), 3.25 * unit, ink)
        case "utility":
            shape(_BOLT)
        case "tax":
            for level, shift in enumerate((1.6, 0.6, 1.9, 1)):
                block(shift, 0.8 + 2.2 * level, 7.4, 1.7)
        case "card":
            block(1.4, 0.2, 7.2, 9.6)
            decks = list(board.decks)
            if decks.index(str(space.deck)) % 2:
                shape([(5, 2), (7.3, 5), (5, 8), (2.7, 5)], paper)
            else:
                painter.text("?", at(5, 5), 8.5 * unit, paper, bold=True)
        case "go_to_jail":
            painter.circle(at(5, 3.4), 2.4 * unit, stroke=ink, line=1.2 * unit)
            block(1.2, 4, 7.6, 6)
            painter.circle(at(5, 6.8), unit, paper)
        case "free":
            painter.circle(at(7.4, 4.9), 1.6 * unit, stroke=ink, line=0.9 * unit)
            shape(_CUP)


def paint_bars(painter: Painter, box: Box, ink: str) -> None:
    """The bars of the jail."""
    for across in (0.25, 0.5, 0.75) if box.width else ():
        painter.line([box.at(across, 0), box.at(across, 1)], ink, 1.6)
