"""A strategy as a picture: a row for each space, a column for each roll, and the card to play."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from monolab._display import listed, signed
from monolab.board import Board
from monolab.drawing.primitives.picture import FigureTable, Picture
from monolab.movement import Roll, Token

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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

    def draw() -> "Figure":
        from monolab.drawing.charts.policy_figure import policy_figure

        groups = {space.index: space.group or "" for space in board.spaces}
        colours = [board.colours.get(groups.get(token.position, "")) for token in tokens]
        return policy_figure(names, colours, rolls, plays, headings, title)

    said = [
        f"{heading}: {_summary(names, rolls, cards)}."
        for heading, cards in zip(headings, plays.values(), strict=True)
    ]
    rows = [
        [name, *(_in_words(rolls, cards[row]) for cards in plays.values())]
        for row, name in enumerate(names)
    ]
    alt = " ".join([f"Grid of spaces and rolls: {title}.", *said])
    return Picture.of(draw, alt, FigureTable.of(["From", *headings], rows, title=title))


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
