"""Painting a board: as a frame for a live canvas with `paint_board`, or as a static picture."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, SupportsFloat

from monolab._display import listed
from monolab.board import Board
from monolab.drawing.board import pieces
from monolab.drawing.board.heat import LEGEND_HEIGHT, Heat
from monolab.drawing.board.icons import paint_bars, paint_icon
from monolab.drawing.board.layout import Cell, layout
from monolab.drawing.board.pieces import Piece
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter, Side
from monolab.drawing.primitives.palette import INK, MUTED
from monolab.drawing.primitives.picture import FigureTable, Picture
from monolab.drawing.primitives.svg import as_picture
from monolab.errors import BadValueError

_MORTGAGED = "#c9ccd1"
_CELL = "#f6dfc0"
_NARROW_MIDDLE = 200


def paint_board(
    board: Board,
    heat: Heat | None = None,
    *,
    highlights: Mapping[int, str] | Iterable[int] = (),
    targets: Collection[int] = (),
    tokens: Iterable[tuple[int, Piece]] = (),
    owners: Mapping[int, Piece] | None = None,
    houses: Mapping[int, int] | None = None,
    mortgaged: Collection[int] = (),
    plain: bool = False,
    narrow: bool = False,
) -> tuple[Painter, Box]:
    """A frame with the board on it, and the free area in the middle for you to paint in.

    Places go by their numbers, with In Jail last.

    - `heat`: colours and figures for the places, with a legend. Otherwise prices show.
    - `highlights`: places to frame, in dark ink or each in a colour of its own.
    - `targets`: places to mark with a bullseye.
    - `tokens`: (place, piece) pairs.
    - `owners`, `houses` (5 is a hotel) and `mortgaged`: the state of the deeds.
    - `plain`: no prices and no legend. `narrow`: laid out for a phone, with short names.

    >>> from monolab.board import edition
    >>> painter, centre = paint_board(edition("uk"), tokens=[(39, Piece(palette.BLUE, "A"))])
    >>> painter.words("Your turn", centre, 30)
    >>> {"Mayfair", "£400", "A", "Your turn"} <= set(painter.texts)
    True
    """
    plan = layout(board, narrow)
    if heat and len(heat.values) != len(plan.cells):
        raise BadValueError(
            f"A heat map needs a value for each of this board's {len(plan.cells)} places, "
            f"not {len(heat.values)} values."
        )
    painter = Painter(plan.size, palette.FELT)
    for gap in plan.gaps:
        _paint_gap(painter, *gap)
    cells = [cell.owned() if n in (owners or ()) else cell for n, cell in enumerate(plan.cells)]
    _paint_places(painter, board, cells, heat, mortgaged, plain, narrow)
    painter.rect(Box(0, 0, *plan.size).inset(1.25), stroke=INK, line=2.5)
    painter.rect(plan.centre, stroke=INK, line=1.4)
    for place, owner in (owners or {}).items():
        pieces.paint_owner(painter, cells[place], owner)
    for place, count in (houses or {}).items():
        pieces.paint_houses(painter, plan.cells[place], count)
    for place in targets:
        _paint_target(painter, plan.cells[place])
    framed = highlights if isinstance(highlights, Mapping) else dict.fromkeys(highlights, INK)
    for place, colour in framed.items():
        pieces.paint_outline(painter, plan.cells[place].box, colour)
    crowds: dict[int, list[Piece]] = {}
    for place, piece in tokens:
        crowds.setdefault(place, []).append(piece)
    for place, crowd in crowds.items():
        cell = plan.cells[place]
        shows_odds = heat and heat.labels[place]
        pieces.paint_tokens(painter, cell, crowd, cell.band if shows_odds else cell.figure)
    free = plan.centre.inset(16, 12)
    if heat and not plain:
        legend, free = free.cut("bottom", LEGEND_HEIGHT)
        heat.paint_legend(painter, legend)
    return painter, free


def board_picture(
    board: Board,
    heat: Heat | Sequence[SupportsFloat | None] | None = None,
    *,
    title: str | None = None,
    note: str = "",
    alt: str | None = None,
    **state: Any,
) -> Picture:
    """The board as a picture, with a title and a smaller note in the middle.

    `heat` is a share for each place, or a `Heat` for a caption or a map of changes. Other keywords
    go to `paint_board`. Left out, the text alternative names the highest and lowest places.

    >>> from monolab.board import edition
    >>> board_picture(edition("teaching"), [0, 0, 0.25, 0.5, 0.2, 0.05, 0, 0], title="One roll")
    Board: One roll. Highest: Toll Gate 50.00%, Pond Lane 25.00% and Market 20.00%. Lowest: Go 0.00%.
    """  # noqa: E501
    if heat is not None and not isinstance(heat, Heat):
        heat = Heat(heat)
    title = board.name if title is None else title

    def painted(narrow: bool) -> Painter:
        options: dict[str, Any] = {"narrow": narrow, **state}
        painter, free = paint_board(board, heat, **options)
        paint_title(painter, free, title, note)
        return painter

    caption = f"{title.rstrip('.')}. {note}" if title and note else title or note
    wide = painted(narrow=False)
    table = replace(heat_table(board, heat), title=caption) if heat else None
    picture = as_picture(wide, alt or describe(board, heat, title), table)
    picture.for_phones = lambda: as_picture(painted(narrow=True), picture.alt)
    return picture


def heat_table(board: Board, heat: Heat) -> FigureTable:
    """A heat map's figure for each place."""
    rows = [row for row in zip(board.labels, heat.labels, strict=True) if row[1]]
    return FigureTable.of(["Space", heat.caption or "Share"], rows)


def paint_title(painter: Painter, free: Box, title: str, note: str = "") -> None:
    """A title and a smaller note in the middle of the board."""
    if free.width < _NARROW_MIDDLE:
        above, below = free.cut("top", free.height * 0.4)
        painter.words(title, above if note else free, 18, bold=True)
        painter.words(note, below, 13, MUTED)
        return
    above, below = free.inset(16, 0).cut("top", free.height * 0.5)
    painter.words(title, above.cut("bottom", 76)[0] if note else free.inset(16), 30, bold=True)
    painter.words(note, below.cut("top", 24 * (1 + len(note) // 60) + 8)[0], 16, MUTED)


def describe(board: Board, heat: Heat | None, title: str) -> str:
    """A board and its heat map in words."""
    opening = f"Board: {title.rstrip('.') or board.name}."
    known = {n: round(v, 12) for n, v in enumerate(heat.values) if v is not None} if heat else {}
    if not (heat and known):
        return f"{opening} {board.size} spaces, from {board.names[0]} to {board.spaces[-1].name}."
    highest = sorted(known, key=lambda place: -known[place])[:3]
    *top, lowest = (
        f"{board.labels[n]} {heat.labels[n]}" for n in (*highest, min(known, key=known.__getitem__))
    )
    return f"{opening} Highest: {listed(top)}. Lowest: {lowest}."


def _paint_places(
    painter: Painter,
    board: Board,
    cells: Sequence[Cell],
    heat: Heat | None,
    mortgaged: Collection[int],
    plain: bool,
    narrow: bool,
) -> None:
    """Like is painted with like, so that a canvas seldom has to change its font or colour."""
    faces = [palette.PAPER] * board.size + [_CELL]
    for place, cell in enumerate(cells):
        if heat and heat.values[place] is not None:
            faces[place] = heat.colour(heat.values[place])
        elif place in mortgaged:
            faces[place] = _MORTGAGED
        painter.rect(cell.box, faces[place])
    inks = [palette.ink_on(face) for face in faces]
    for space, cell, face, ink in zip(board.spaces, cells, faces, inks, strict=False):
        if space.kind == "street":
            painter.rect(cell.band, board.colours[str(space.group)], INK, 0.9)
        else:
            paint_icon(painter, board, space, cell.band, ink, face)
    if board.in_jail is not None:
        paint_bars(painter, cells[-1].band, inks[-1])
    for cell in cells:
        painter.rect(cell.box, stroke=INK, line=0.9)
    names = _short_names(board) if narrow else board.names
    for name, cell, ink in zip(names, cells, inks, strict=False):
        painter.words(name, cell.name, cell.size, ink, turned=cell.turned)
    amounts = [*(space.price or space.amount for space in board.spaces), 0]
    for place, cell in enumerate(cells):
        if heat and heat.labels[place]:
            _paint_figure(painter, cell, heat.labels[place], inks[place], bold=True)
        elif place in mortgaged and not narrow:
            _paint_figure(painter, cell, "mortgaged", inks[place])
        elif amounts[place] and not plain:
            _paint_figure(painter, cell, board.money(amounts[place]), MUTED)


def _short_names(board: Board) -> list[str]:
    """The names, less a last word such as "Avenue" that several deeds have, if that is clear."""
    splits = {s.name: s.name.rpartition(" ") for s in board.spaces if s.is_deed}
    endings = Counter(last for _, _, last in splits.values())
    short = {name: rest for name, (rest, _, last) in splits.items() if endings[last] > 2}
    uses = Counter(short.values())
    short = {name: rest for name, rest in short.items() if uses[rest] == 1}
    return [short.get(name) or name for name in board.names]


def _paint_figure(painter: Painter, cell: Cell, text: str, ink: str, bold: bool = False) -> None:
    box = cell.figure
    room, depth = (box.height, box.width) if cell.turned else (box.width, box.height)
    size = round(min(cell.size * (1.3 if bold else 0.92), depth, max(room / 2.9, 11)))
    painter.text(text, box.middle, size, ink, bold=bold, room=room, turned=cell.turned)


def _paint_target(painter: Painter, cell: Cell) -> None:
    """A bullseye at the end of the band, clear of the name and the figure."""
    radius = min(7, min(cell.box.width, cell.box.height) / 4)
    room = cell.box.inset(radius + 0.5)
    x = min(max(cell.band.x + radius + 1, room.x), room.right)
    y = min(max(cell.band.y + radius, room.y), room.bottom)
    for share, colour in (
        (1.12, INK),
        (1, palette.WHITE),
        (0.74, "#c1121f"),
        (0.46, palette.WHITE),
    ):
        painter.circle((x, y), radius * share, colour)
    painter.circle((x, y), radius * 0.24, "#c1121f")


def _paint_gap(painter: Painter, box: Box, onwards: Side) -> None:
    """An arrow across a side that has no spaces."""
    dx, dy = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}[onwards]
    tail, tip = (box.at(0.5 + way * dx, 0.5 + way * dy) for way in (-0.3, 0.3))
    barbs = [(tip[0] - 14 * (dx + s * dy), tip[1] - 14 * (dy + s * dx)) for s in (-0.7, 0.7)]
    painter.line([tail, tip], MUTED, 3)
    painter.line([barbs[0], tip, barbs[1]], MUTED, 3)
