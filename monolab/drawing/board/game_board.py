"""A classic game in play: the board, with the players, the dice and one panel in the middle."""

from collections import Counter
from collections.abc import Sequence

from monolab._display import counted, listed
from monolab.drawing.board.deed import deed_colour, paint_deed
from monolab.drawing.board.game_data import Figures, GameTable, Look, PlayerRow, StoryLine, Visit
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.layout import Cell, layout
from monolab.drawing.board.pieces import paint_card, paint_die, paint_token, paint_tokens
from monolab.drawing.board.spaces import paint_board
from monolab.drawing.board.win_bar import WIN_BAR_HEIGHT, paint_win_bar
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Circle, Painter
from monolab.drawing.primitives.palette import GRID, INK, MUTED, NOTICE, PAPER, WHITE
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.svg import as_picture


def paint_game(table: GameTable, look: Look) -> Painter:
    """One frame, without the tokens: `token_spots` says where those go."""
    painter, free = _paint_deeds(table, look, narrow=False)
    if look.chances:
        bar, free = free.cut("bottom", WIN_BAR_HEIGHT)
        paint_win_bar(painter, bar, [player.piece for player in table.players], look.chances)
    players, rest = free.cut("left", free.width * 0.48)
    stock, players = players.cut("bottom", 20)
    depth = min(74, players.height / len(table.players))
    for player in table.players:
        row, players = players.cut("top", depth)
        _paint_player(painter, row.inset(0, 2), table, player)
    painter.text(table.bank, stock.at(0.01, 0.6), 13, MUTED, align="left", room=stock.width)
    throw, panel = rest.cut("left", 14)[1].cut("top", 84)
    _paint_throw(painter, throw, table)
    panel = panel.cut("top", min(panel.height - 4, 312))[0]
    if look.deed is not None:
        _paint_title(painter, panel, table, look.deed, look.visit)
    elif look.figures:
        _paint_figures(painter, panel, look.figures, 26)
    elif table.dice or table.result:
        _paint_story(painter, panel, table)
    elif look.can_click:
        painter.words("Click a space to see its title deed.", panel.cut("top", 40)[0], 15, MUTED)
    return painter


def paint_tall(table: GameTable, look: Look) -> Painter:
    """The same for a phone, where the middle has room for only one thing at a time."""
    painter, free = _paint_deeds(table, look, narrow=True)
    free = free.inset(-11, -7)
    if look.deed is not None:
        _paint_title(painter, free, table, look.deed, None)
    elif look.figures:
        caption, rest = free.cut("top", 44)
        painter.words(look.figures.heat.caption, caption, 14, bold=True)
        _paint_figures(painter, rest, look.figures._replace(rows=look.figures.rows[:4]), 38)
    elif table.dice or table.result:
        throw, panel = free.cut("top", 80)
        _paint_throw(painter, throw, table)
        _paint_story(painter, panel, table)
    else:
        _paint_cash(painter, free.inset(8), table)
    return painter


def paint_still(table: GameTable, look: Look, narrow: bool = False) -> Painter:
    """One frame with the tokens on it, for a game in which they do not walk."""
    painter = paint_tall(table, look) if narrow else paint_game(table, look)
    heat = look.figures.heat if look.figures else None
    for seat, spot in token_spots(table, heat, narrow).items():
        paint_token(painter, spot.centre, table.players[seat].piece, spot.radius)
    return painter


def _paint_cash(painter: Painter, box: Box, table: GameTable) -> None:
    depth = min(34, box.height / len(table.players))
    for player in table.players:
        row, box = box.cut("top", depth)
        mark, row = row.cut("left", 28)
        cash, name = row.cut("right", 58)
        paint_token(painter, mark.at(0.4, 0.5), player.piece, 10)
        painter.words(player.name, name, 14, bold=player.marked, align="left")
        amount = table.board.money(player.cash)
        painter.text(amount, cash.at(1, 0.5), 14, align="right", room=cash.width - 4)


def _paint_deeds(table: GameTable, look: Look, narrow: bool) -> tuple[Painter, Box]:
    """All that lies on the spaces, but for the tokens."""
    owned = ((place, seat) for place, seat in enumerate(table.owners) if seat is not None)
    painter, free = paint_board(
        table.board,
        look.figures.heat if look.figures else None,
        highlights=look.framed,
        owners={place: table.players[seat].piece for place, seat in owned},
        houses={place: count for place, count in enumerate(table.houses) if count},
        mortgaged=table.mortgaged,
        plain=narrow,
        narrow=narrow,
    )
    cells = layout(table.board, narrow).cells
    for place, card in (look.cards or {}).items():
        _paint_lead(painter, cells[place], card, 28 if narrow else 34)
    for place, pot in table.pots.items():
        _paint_pot(painter, cells[place], table.board.money(pot))
    return painter, free


def game_picture(table: GameTable) -> Picture:
    """The game with its tokens, as a static picture."""
    return as_picture(paint_still(table, Look(can_click=False)), describe_game(table))


def token_spots(table: GameTable, heat: Heat | None, narrow: bool) -> dict[int, Circle]:
    """Where each token still in the game rests, by seat, clear of any figure of the heat map."""
    plan = layout(table.board, narrow)
    crowds, spots = dict[int, list[int]](), dict[int, Circle]()
    for seat, player in enumerate(table.players):
        if not player.bankrupt:
            crowds.setdefault(player.place, []).append(seat)
    for place, seats in crowds.items():
        cell, sketch = plan.cells[place], Painter(plan.size)
        over = cell.band if heat and heat.labels[place] and cell.band.width else cell.figure
        paint_tokens(sketch, cell, [table.players[seat].piece for seat in seats], over)
        discs = [mark for mark in sketch.marks if isinstance(mark, Circle) and mark.stroke]
        spots.update(zip(seats, discs, strict=True))
    return spots


def describe_game(table: GameTable) -> str:
    """The position in words."""
    board = table.board

    def standing(player: PlayerRow) -> str:
        if player.bankrupt:
            return f"{player.name} is bankrupt."
        deeds = listed(board.names[deed] for deed in player.deeds) or "no deeds"
        place, cash = board.names[player.place], board.money(player.cash)
        where = "in jail" if player.place == board.in_jail else f"on {place}"
        return f"{player.name} is {where} with {cash}, and owns {deeds}."

    pots = {f"The jackpot is {board.money(pot)}." for pot in table.pots.values()}
    return " ".join([f"A game in round {table.round}.", *map(standing, table.players), *pots])


def _paint_pot(painter: Painter, cell: Cell, pot: str) -> None:
    """The jackpot, in place of the space's icon."""
    box = (cell.band if cell.band.width else cell.figure).inset(4, 1)
    box = box.inset(max(0, box.width - 110) / 2, max(0, box.height - 28) / 2)
    painter.rect(box, NOTICE, INK, 1, 5)
    painter.words(f"Pot {pot}", box.inset(2, 0), 15, bold=True)


def _paint_lead(painter: Painter, cell: Cell, card: int, height: float) -> None:
    """A Strategy Card on the band of the place that it leads to."""
    paint_card(painter, (cell.band if cell.band.width else cell.box).middle, card, height)


def _paint_player(painter: Painter, box: Box, table: GameTable, player: PlayerRow) -> None:
    out, marked, money = player.bankrupt, player.marked, table.board.money
    painter.rect(box, WHITE if marked else PAPER, INK if marked else GRID, 2 if marked else 1, 7)
    box = box.inset(7, 2)
    chips, box = box.cut("bottom", 17 if box.height > 52 else 0)
    top, low = box.cut("top", box.height * 0.55)
    piece = player.piece._replace(colour=GRID) if out else player.piece
    paint_token(painter, (box.x + 11, box.middle[1]), piece)
    cash, name = top.cut("left", 29)[1].cut("right", 76)
    painter.words(player.name, name, 16, MUTED if out else INK, bold=True, align="left")
    amount = "Bankrupt" if out else money(player.cash)
    painter.text(amount, cash.at(1, 0.5), 17, bold=not out, align="right", room=cash.width - 4)
    if out:
        return
    facts = _paint_hand(painter, low.cut("left", 29)[1], player.hand)
    notes = [f"Worth {money(player.worth)}"]
    if player.place == table.board.in_jail:
        notes.append("in jail")
    if player.jail_cards:
        notes.append(counted(player.jail_cards, "jail card"))
    painter.text(", ".join(notes), facts.at(0, 0.45), 12.5, MUTED, align="left", room=facts.width)
    if chips.height:
        _paint_chips(painter, chips, table, player.deeds)


def _paint_chips(painter: Painter, box: Box, table: GameTable, deeds: Sequence[int]) -> None:
    """A small square for each deed, by group. A mortgaged one is faded."""
    board = table.board
    spaces = [board.spaces[deed] for deed in deeds]
    spaces.sort(key=lambda space: (space.kind != "street", board.groups[str(space.group)]))
    for n, space in enumerate(spaces):
        step = min(13, box.width / len(spaces))
        chip = Box(box.x + n * step, box.y + 1, step * 0.8, 12)
        colour = deed_colour(board, space)
        if space.index in table.mortgaged:
            painter.rect(chip, palette.mix(colour, WHITE, 0.8), GRID, 0.7)
        else:
            painter.rect(chip, colour, INK, 0.7)


def _paint_hand(painter: Painter, box: Box, hand: Sequence[int | None]) -> Box:
    """The cards from the right, with a count on each pile of a large hand. Gives the room left."""
    piles = [(card, 1) for card in hand] if len(hand) <= 4 else list(Counter(hand).items())
    for card, count in reversed(piles):
        if count > 1:
            label, box = box.cut("right", 19)
            painter.text(f"×{count}", label.middle, 11.5, room=17)
        spot, box = box.cut("right", 20)
        paint_card(painter, spot.middle, card, min(26, box.height + 5))
    return box.cut("right", 3)[1]


def _paint_throw(painter: Painter, box: Box, table: GameTable) -> None:
    line, dice = box.cut("top", 24)
    limit = f" of {table.rounds:,}" if table.rounds else ""
    last = " (the last)" if table.round == table.rounds and not table.result else ""
    painter.words(f"Round {table.round:,}{limit}{last}", line, 17, bold=True)
    if not table.dice:
        return
    cards = table.played
    size = 46 if dice.width > 170 or not cards else 34
    pair = 2 * (size + 8)
    step = min(size - 8, (dice.width - pair - 4) / max(1, len(cards)))
    x, y = dice.middle[0] - (pair + step * len(cards)) / 2, dice.middle[1] - 2
    for n, face in enumerate(table.dice):
        paint_die(painter, (x + pair * (2 * n + 1) / 4, y), face, size)
    for n, card in enumerate(cards):
        paint_card(painter, (x + pair + size / 2 - 4 + step * n, y), card, size)


def _paint_title(
    painter: Painter, box: Box, table: GameTable, index: int, visit: Visit | None
) -> None:
    board, seat = table.board, table.owners[index]
    space, held = board.spaces[index], 0
    if seat is None:
        status = f"For sale at {board.money(space.price)}"
    elif index in table.mortgaged:
        status = f"Mortgaged by {table.players[seat].name}"
    else:
        status = f"Owned by {table.players[seat].name}"
        held = len({*board.groups[str(space.group)]} & {*table.players[seat].deeds})
    paint_deed(painter, box, board, space, status, held, table.houses[index], visit)


def _paint_figures(painter: Painter, box: Box, figures: Figures, row_depth: float) -> None:
    painter.rect(box, WHITE, GRID, radius=7)
    title, body = box.inset(10, 6).cut("top", 38)
    painter.words(figures.title, title, 14, bold=True)
    depth = min(row_depth, body.height / max(1, len(figures.rows)))
    for name, figure in figures.rows:
        line, body = body.cut("top", depth)
        right, left = line.cut("right", line.width * 0.42)
        painter.words(name, left, 14, align="left")
        painter.text(figure, right.at(1, 0.5), 14, align="right", room=right.width - 4)


def _paint_story(painter: Painter, box: Box, table: GameTable) -> None:
    """What has happened since the dice were thrown, as much as fits, ending with the latest."""
    if table.result:
        painter.rect(box := box.cut("top", 120)[0], NOTICE, INK, 1.4, 8)
        painter.words(table.result, box.inset(12), 28, bold=True)
        return
    story = list(table.story)
    while sum(_depth(told, box.width) for told in story) > box.height:
        del story[0]
    for told in story:
        line, box = box.cut("top", _depth(told, box.width))
        if told.deck:
            painter.rect(line.inset(0, 4), NOTICE, INK, 1.2, 6)
            title, text = line.inset(8).cut("top", 20)
            painter.words(told.deck, title, 14, bold=True)
            painter.words(told.text, text, 15)
        else:
            painter.words(told.text, line, 15)


def _depth(told: StoryLine, width: float) -> float:
    more_lines = min(3, int(len(told.text) * 8 / width))
    return 88 if told.deck else 24 + 19 * more_lines
