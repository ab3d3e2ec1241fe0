"""A title deed: what a space costs, and each rent that it can charge."""

from monolab._display import counted
from monolab.board import HOTEL, Board, Space
from monolab.board.rent import rent_due
from monolab.drawing.board.game_data import Visit
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.palette import INK, MUTED, WHITE

_OTHER_DEEDS = {"railroad": "#3a4350", "utility": "#b9c0c9"}
_MARKED, _ODDS = "#ffe9a8", "#e1eef8"


def deed_colour(board: Board, space: Space) -> str:
    return _OTHER_DEEDS.get(space.kind) or board.colours[str(space.group)]


def deed_lines(board: Board, space: Space) -> list[tuple[str, str]]:
    """The rents in rising order, and then the other amounts.

    >>> from monolab.board import edition
    >>> deed_lines(edition("us"), edition("us").spaces[39])[:3]
    [('Rent', '$50'), ('With the whole group', '$100'), ('With 1 house', '$200')]
    """
    rents = [(label, _rent(board, space, *state)) for label, state in _levels(board, space)]
    if space.kind == "street":
        rents.append(("Each building costs", board.money(space.house_cost)))
    return [*rents, ("Mortgage", board.money(space.mortgage))]


def paint_deed(
    painter: Painter,
    box: Box,
    board: Board,
    space: Space,
    status: str,
    held: int,
    houses: int,
    visit: Visit | None = None,
) -> None:
    """The card, with the rent picked out for an owner with `held` of the group and `houses`."""
    painter.rect(box, WHITE, INK, 1.4, 6)
    head, body = box.inset(7, 6).cut("top", min(36, box.height / 7))
    colour = deed_colour(board, space)
    painter.rect(head, colour, INK, 0.9, 3)
    painter.words(space.name, head.inset(5, 2), 17, palette.ink_on(colour), bold=True)
    line, body = body.cut("top", 24)
    painter.words(status, line, 14, bold=True)
    if visit:
        line, body = body.cut("bottom", 38)
        _paint_visit(painter, line.cut("top", 3)[1], visit)
    reached = [n for n, (_, state) in enumerate(_levels(board, space)) if state <= (held, houses)]
    lines = deed_lines(board, space)
    depth = min(23, body.height / len(lines))
    for n, (label, amount) in enumerate(lines):
        line, body = body.cut("top", depth)
        if [n] == reached[-1:]:
            painter.rect(line, _MARKED, radius=3)
        line, size = line.inset(6, 0), min(14, depth - 2)
        room = max(line.width * 0.58, line.width - 8 * len(amount) - 4)
        painter.text(label, line.at(0, 0.5), size, MUTED, align="left", room=room)
        painter.text(amount, line.at(1, 0.5), size, align="right", room=line.width - room - 4)


def _paint_visit(painter: Painter, box: Box, visit: Visit) -> None:
    painter.rect(box, _ODDS, radius=3)
    figure, words = box.inset(6, 1).cut("right", 58)
    painter.words(visit.words, words, 12.5, align="left")
    painter.text(visit.figure, figure.at(1, 0.5), 16, bold=True, align="right", room=figure.width)


def _levels(board: Board, space: Space) -> list[tuple[str, tuple[int, int]]]:
    """Each rent's label, and the deeds of the group and the houses that it takes."""
    whole = len(board.groups[str(space.group)])
    if space.kind != "street":
        counts = range(1, min(whole, len(space.rent)) + 1)
        return [(f"Rent with {n} of {whole}", (n, 0)) for n in counts]
    built = [(f"With {counted(n, 'house')}", (whole, n)) for n in range(1, HOTEL)]
    bare = [("With the whole group", (whole, 0))]
    if whole > 1:
        bare.insert(0, ("Rent", (1, 0)))
    return [*bare, *built, ("With a hotel", (whole, HOTEL))]


def _rent(board: Board, space: Space, held: int, houses: int) -> str:
    amount = board.money(rent_due(board, space, held, houses, 1))
    return f"{amount} × the roll" if space.kind == "utility" else amount
