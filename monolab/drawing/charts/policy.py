"""A strategy as a picture: a row for each space, a column for each roll, and the card to play."""

from collections.abc import Mapping, Sequence

import numpy as np

from monolab._display import listed, signed
from monolab.board import Board
from monolab.deck import CARD_ORDER
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.picture import FigureTable, Picture
from monolab.drawing.primitives.svg import as_picture
from monolab.movement import Roll, Token

_BLUES = palette.SKY, "#08519c", "#1b9e9e", "#6a51a3", "#2b8a3e", "#0b2545"
_REDS = palette.ORANGE, "#a63603", "#e7298a", "#f0d43a", "#cb181d", "#5c3317"
_COLOURS = {card: (_BLUES if card > 0 else _REDS)[abs(card) - 1] for card in CARD_ORDER}
_COLOURS[0] = "#eef0f3"
_NAMES, _ABOVE, _BELOW = 176, 62, 70  # The room round the grids, in pixels.
_GAP = 0.4  # Between ordinary rolls and doubles, in columns.


def policy_picture(
    board: Board,
    tokens: Sequence[Token],
    rolls: Sequence[Roll],
    plays: Mapping[tuple[int, ...], np.ndarray],
    title: str,
) -> Picture:
    """A panel for each hand. `plays[hand][token, roll]` is the card to play, or 0 for none."""
    names = [_row_name(board, token) for token in tokens]
    headings = [_heading(hand) for hand in plays]
    panel = min(max(150, len(rolls) * (30 if len(plays) == 1 else 15)), 1200 / len(plays))
    height = len(names) * (16 if len(names) > 20 else 26)
    painter = Painter((max(_NAMES + len(plays) * (panel + 14), 560), _ABOVE + height + _BELOW))
    painter.words(title, Box(8, 4, painter.size[0] - 16, 32), 15, bold=True, align="left")
    _paint_names(painter, Box(4, _ABOVE, _NAMES - 4, height), board, tokens)
    for n, (heading, cards) in enumerate(zip(headings, plays.values(), strict=True)):
        grid = Box(_NAMES + n * (panel + 14), _ABOVE, panel, height)
        painter.text(heading, (grid.middle[0], grid.y - 13), 14, room=panel)
        _paint_grid(painter, grid, rolls, cards)
    _paint_key(painter, [c for c in _COLOURS if not c or any(c in hand for hand in plays)])

    said = [
        f"{heading}: {_summary(names, rolls, cards)}."
        for heading, cards in zip(headings, plays.values(), strict=True)
    ]
    rows = [
        [name, *(_in_words(rolls, cards[row]) for cards in plays.values())]
        for row, name in enumerate(names)
    ]
    alt = " ".join([f"Grid of spaces and rolls: {title}.", *said])
    return as_picture(painter, alt, FigureTable.of(["From", *headings], rows, title=title))


def _paint_names(painter: Painter, box: Box, board: Board, tokens: Sequence[Token]) -> None:
    """Each row's name, and its group's colour."""
    groups = {space.index: space.group or "" for space in board.spaces}
    pitch = box.height / len(tokens)
    for token in tokens:
        line, box = box.cut("top", pitch)
        swatch, name = line.cut("right", 18)
        painter.words(_row_name(board, token), name, 12, align="right")
        if colour := board.colours.get(groups.get(token.position, "")):
            painter.rect(swatch.inset(5, pitch / 2 - 4), colour)


def _paint_grid(painter: Painter, box: Box, rolls: Sequence[Roll], cards: np.ndarray) -> None:
    """A cell for each space and roll, with the doubles apart on the right."""
    order = sorted(range(len(rolls)), key=lambda n: (rolls[n].doubles, rolls[n].total))
    width, height = box.width / (len(rolls) + _GAP), box.height / len(cards)
    middles: dict[str, list[float]] = {}
    for column, n in enumerate(order):
        left = box.x + width * (column + _GAP * rolls[n].doubles)
        for row, card in enumerate(cards[:, n].tolist()):
            cell, colour = Box(left, box.y + row * height, width, height).inset(0.5), _COLOURS[card]
            painter.rect(cell, colour)
            if card and width >= 13:
                painter.text(
                    signed(card), cell.middle, min(11, 0.7 * width), palette.ink_on(colour)
                )
        middle = left + width / 2
        if column % (1 + int(12 / width)) == 0:
            painter.text(str(rolls[n].total), (middle, box.bottom + 10), 12 if width > 20 else 10)
        middles.setdefault("Doubles" if rolls[n].doubles else "Roll", []).append(middle)
    for name, places in middles.items():
        painter.text(name, (sum(places) / len(places), box.bottom + 27), 12, palette.MUTED)


def _paint_key(painter: Painter, cards: Sequence[int]) -> None:
    width, height = painter.size
    for n, card in enumerate(cards):
        x = width / 2 + 90 * (n - len(cards) / 2)
        painter.rect(Box(x, height - 23, 14, 14), _COLOURS[card])
        text = f"Play {signed(card)}" if card else "No card"
        painter.text(text, (x + 20, height - 16), 13, align="left")


def _heading(hand: tuple[int, ...]) -> str:
    if len(hand) > 6:
        return f"Holding {len(hand)} cards"
    if len(hand) == 1:
        return f"Holding only {signed(*hand)}"
    return f"Holding {listed(map(signed, hand)) or 'no card'}"


def _row_name(board: Board, token: Token) -> str:
    name = board.names[token.position]
    return f"{name}, try {token.tries + 1}" if token.position == board.in_jail else name


def _in_words(rolls: Sequence[Roll], cards: np.ndarray) -> str:
    """One row of a panel, such as "+1 on 5, 8 (doubles); −1 on 7"."""
    totals: dict[int, list[str]] = {}
    for roll, card in zip(rolls, cards.tolist(), strict=True):
        if card:
            total = f"{roll.total} (doubles)" if roll.doubles else str(roll.total)
            totals.setdefault(card, []).append(total)
    return "; ".join(f"{signed(card)} on {', '.join(on)}" for card, on in totals.items()) or "never"


def _summary(names: Sequence[str], rolls: Sequence[Roll], cards: np.ndarray) -> str:
    played = np.argwhere(cards)
    if not len(played):
        return "never play"
    y, x = played[0]
    return (
        f"play in {len(played)} of {cards.size} cases, such as {signed(int(cards[y, x]))} from "
        f"{names[y]} on {'doubles of' if rolls[x].doubles else 'a roll of'} {rolls[x].total}"
    )
