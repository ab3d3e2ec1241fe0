"""A bar that shares out the chance of winning among the players."""

from collections.abc import Sequence

from monolab._display import estimated
from monolab.drawing.board.pieces import Piece
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter

WIN_BAR_HEIGHT = 30


def paint_win_bar(
    painter: Painter, box: Box, pieces: Sequence[Piece], chances: Sequence[float]
) -> None:
    """Each share has its player's colour and, as far as they fit, their letter and the figure."""
    title, bar = box.cut("top", 6)[1].cut("left", 56)
    painter.text("To win", title.at(0.04, 0.5), 14, bold=True, align="left", room=title.width - 6)
    rest = bar
    for piece, chance in zip(pieces, chances, strict=True):
        share, rest = rest.cut("left", bar.width * chance)
        if share.width <= 0:
            continue
        painter.rect(share, piece.colour, palette.WHITE, 1)
        label = f"{piece.label} {estimated(chance)}" if share.width > 48 else piece.label
        if share.width > 14:
            ink = palette.ink_on(piece.colour)
            painter.text(label, share.middle, 14, ink, bold=True, room=share.width - 4)
    painter.rect(bar, stroke=palette.INK, line=1)
