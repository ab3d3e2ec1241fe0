"""Monopoly Revised as a table with no board: the bank, the dice, the auction and each player."""

import math
from collections.abc import Sequence

from monolab._display import listed, minus
from monolab.drawing.board.layout import NARROW_WIDTH
from monolab.drawing.board.pieces import Piece, paint_die, paint_token
from monolab.drawing.board.revised_data import (
    AccountRow,
    Bidder,
    EffectPanel,
    PropertyCard,
    RevisedTable,
)
from monolab.drawing.board.win_bar import WIN_BAR_HEIGHT, paint_win_bar
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.palette import FELT, GRID, INK, MUTED, NOTICE, PAPER, WHITE
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.svg import as_picture

WIDTH = 720
_GAP, _TOP, _MIDDLE = 6, 96, 98
_CARD_WIDTH, _CARD_HEIGHT, _CARDS_IN_A_ROW = 100, 42, 5
_FACTS, _CARDS_ON_A_PHONE = 74, 3
_SAFE, _NEAR, _OVER = "#00795a", "#b87800", "#b3121b"
_PAID = "#d5f0e0"


def paint_table(
    table: RevisedTable,
    pieces: Sequence[Piece] | None = None,
    chances: Sequence[float] = (),
    market: bool = True,
) -> Painter:
    """One frame of the game. `pieces` are the players' marks, and `chances` those of winning.

    Without the `market`, it leaves out the auction and the rule changes.
    """
    coloured = zip(palette.SERIES, table.accounts, strict=False)
    pieces = pieces or [Piece(colour, account.name[0]) for colour, account in coloured]
    heights = [_height(account) for account in table.accounts]
    depths = [_TOP, *[_MIDDLE] * market, *heights]
    painter, strips = _strips(WIDTH, depths, WIN_BAR_HEIGHT if chances else 0)
    if chances:
        bar = Box(_GAP, strips[-1].bottom, WIDTH - 2 * _GAP, WIN_BAR_HEIGHT)
        paint_win_bar(painter, bar, pieces, chances)
    bank, rest = _split(strips[0], 250)
    prices, effect = _split(rest, 128)
    _paint_bank(painter, bank, table)
    _paint_prices(painter, prices, table)
    _paint_effect(painter, effect, table.effect)
    if market:
        sale, changes = _split(strips[1], 436)
        _paint_sale(painter, sale, table, pieces)
        _paint_changes(painter, changes, table.changes)
    for strip, account, piece in zip(strips[1 + market :], table.accounts, pieces, strict=True):
        facts, cards = _account_panel(painter, strip, account).cut("left", 186)
        _paint_account(painter, facts, table, account, piece)
        _paint_cards(painter, cards, account.cards, _CARDS_IN_A_ROW)
    return painter


def paint_tall_table(table: RevisedTable, pieces: Sequence[Piece]) -> tuple[Painter, Painter]:
    """The same for a phone, in two frames: the market, which keeps its height, and the players."""
    market, (top, effect, sale, changes) = _strips(NARROW_WIDTH, [_TOP, _TOP, _MIDDLE, 72])
    bank, prices = _split(top, 214)
    _paint_bank(market, bank, table)
    _paint_prices(market, prices, table)
    _paint_effect(market, effect, table.effect)
    _paint_sale(market, sale, table, pieces)
    _paint_changes(market, changes, table.changes)
    depths = [_FACTS + _cards_height(one, _CARDS_ON_A_PHONE) for one in table.accounts]
    players, strips = _strips(NARROW_WIDTH, depths)
    for strip, account, piece in zip(strips, table.accounts, pieces, strict=True):
        facts, cards = _account_panel(players, strip, account).cut("top", _FACTS)
        _paint_account(players, facts, table, account, piece)
        _paint_cards(players, cards.inset(3, 0), account.cards, _CARDS_ON_A_PHONE)
    return market, players


def _strips(width: float, depths: Sequence[float], spare: float = 0) -> tuple[Painter, list[Box]]:
    """A frame, and strips of these depths down it. `spare` is left free under them."""
    strips, y = [], float(_GAP)
    for depth in depths:
        strips.append(Box(_GAP, y, width - 2 * _GAP, depth))
        y += depth + _GAP
    return Painter((width, round(y + spare)), FELT), strips


def table_picture(table: RevisedTable, pieces: Sequence[Piece] | None = None) -> Picture:
    return as_picture(paint_table(table, pieces), describe_table(table))


def describe_table(table: RevisedTable) -> str:
    """The table in words."""

    def standing(account: AccountRow) -> str:
        jail = "is in jail, " if account.jailed else ""
        return (
            f"{account.name} owes {table.money(account.debt)} with a limit of "
            f"{table.money(account.limit)}, {jail}has {minus(f'{account.points:,}')} points, and "
            f"owns {listed(card.name for card in account.cards)}."
        )

    bank = (
        f"Monopoly Revised, round {table.round}. The bank has {table.money(table.bank)} of "
        f"{table.money(table.full_bank)}, and the price level is {_level(table)}."
    )
    changes = (f"{change}." for change in table.changes)
    return " ".join([bank, *changes, *map(standing, table.accounts)])


def _height(account: AccountRow) -> int:
    return max(84 if account.note else 68, _cards_height(account, _CARDS_IN_A_ROW))


def _cards_height(account: AccountRow, in_a_row: int) -> int:
    return math.ceil(len(account.cards) / in_a_row) * (_CARD_HEIGHT + 3) + 7


def _split(box: Box, width: float) -> tuple[Box, Box]:
    first, rest = box.cut("left", width)
    return first, rest.cut("left", _GAP)[1]


def _panel(painter: Painter, box: Box, title: str, fill: str = PAPER) -> Box:
    """Paint a titled panel, and give the room under the title."""
    painter.rect(box, fill, GRID, radius=7)
    head, body = box.inset(10, 7).cut("top", 17)
    painter.text(title, head.at(0, 0.45), 12, MUTED, bold=True, align="left", room=head.width)
    return body


def _bar(painter: Painter, box: Box, part: int, whole: int, colour: str) -> None:
    painter.rect(box, GRID, radius=4)
    share = min(part, whole) / whole if whole else float(part > 0)
    painter.rect(box.cut("left", box.width * share)[0], colour, radius=4)


def _level(table: RevisedTable) -> str:
    whole, hundredths = divmod(table.level, 100)
    return f"×{whole:,}.{hundredths:02}"


def _paint_bank(painter: Painter, box: Box, table: RevisedTable) -> None:
    body = _panel(painter, box, "Bank: the game ends when it is empty")
    half = body.width / 2
    painter.text(table.money(table.bank), body.at(0, 0.33), 26, bold=True, align="left", room=half)
    full = f"of {table.money(table.full_bank)}"
    painter.text(full, body.at(1, 0.38), 13, MUTED, align="right", room=half - 8)
    low = 5 * table.bank < table.full_bank
    colour = _OVER if low else palette.BLUE
    _bar(painter, body.cut("bottom", 20)[0], table.bank, table.full_bank, colour)


def _paint_prices(painter: Painter, box: Box, table: RevisedTable) -> None:
    body = _panel(painter, box, f"Round {table.round} prices")
    painter.text(_level(table), body.at(0, 0.33), 26, bold=True, align="left", room=body.width)
    painter.words(table.price_note, body.cut("bottom", 27)[0], 11.5, MUTED, align="left")


def _paint_effect(painter: Painter, box: Box, effect: EffectPanel) -> None:
    body = _panel(painter, box, effect.title)
    if not effect.dice:
        painter.words("No dice have been thrown yet.", body, 13, MUTED, align="left")
        return
    dice, card = body.inset(0, 2).cut("left", 96)
    for n, face in enumerate(effect.dice):
        paint_die(painter, (dice.x + 20 + 46 * n, dice.middle[1]), face, 40)
    if not effect.name:
        painter.words(f"{sum(effect.dice)}: no effect", card.inset(6), 15, MUTED, align="left")
        return
    painter.rect(card, WHITE if effect.bad else NOTICE, _OVER if effect.bad else _NEAR, 2, 6)
    name, words = card.inset(8, 4).cut("top", 22)
    painter.words(effect.name, name, 16, _OVER if effect.bad else INK, bold=True)
    painter.words(effect.detail, words, 13.5)


def _paint_changes(painter: Painter, box: Box, changes: Sequence[str]) -> None:
    body = _panel(painter, box, "Rule changes in force", NOTICE if changes else PAPER)
    if not changes:
        painter.words("None.", body.cut("top", 24)[0], 13, MUTED, align="left")
    depth = min(34, body.height / max(1, len(changes)))
    for change in changes:
        line, body = body.cut("top", depth)
        painter.words(change, line, 12.5, align="left")


def _paint_sale(painter: Painter, box: Box, table: RevisedTable, pieces: Sequence[Piece]) -> None:
    sale = table.sale
    body = _panel(painter, box, sale.title, NOTICE if sale.lot or table.over else PAPER)
    if sale.lot:
        card, body = _split(body, min(140, body.width * 0.38))
        _paint_lot(painter, card, table, sale.lot)
    if sale.bidders:
        words, ring = body.inset(4, 0).cut("top", 24)
        painter.words(sale.words, words, 16, bold=True, align="left")
        _paint_bidders(painter, ring, sale.bidders, pieces)
    elif sale.lot:
        painter.words(sale.words, body.inset(4), 15, align="left")
    elif table.over:
        painter.words(sale.words, body, 24, bold=True, align="left")
    else:
        painter.words(sale.words, body.cut("top", 24)[0], 13, MUTED, align="left")


def _paint_bidders(
    painter: Painter, box: Box, bidders: Sequence[Bidder], pieces: Sequence[Piece]
) -> None:
    apart = min(47, (box.width - 22) / max(len(bidders) - 1, 1))
    for step, bidder in enumerate(bidders):
        x, y = box.x + 16 + apart * step, box.y + 16
        piece = pieces[bidder.seat]
        if bidder.to_bid:
            painter.circle((x, y), 15.5, WHITE, INK, 2)
        paint_token(painter, (x, y), piece if bidder.still_in else Piece(GRID, piece.label), 10)
        if step:
            tail = x - apart / 2 - 2.5
            painter.polygon([(tail, y - 4), (tail + 6, y), (tail, y + 4)], MUTED)
        ink = INK if bidder.still_in else MUTED
        painter.text(bidder.role, (x, y + 23), 10.5, ink, room=apart - 2)


def _paint_lot(painter: Painter, box: Box, table: RevisedTable, lot: PropertyCard) -> None:
    """A property on offer, with its value."""
    painter.rect(box, WHITE, INK, 1.2, 5)
    name, rest = box.inset(6, 4).cut("top", 21)
    painter.words(lot.name, name, 14, bold=True)
    value, income = rest.cut("top", 18)
    painter.words(f"Value {table.money(lot.value)}", value, 12.5)
    painter.words(lot.earning, income, 12.5)


def _account_panel(painter: Painter, box: Box, account: AccountRow) -> Box:
    """Paint a player's panel, and give the room in it."""
    marked = account.marked
    painter.rect(box, WHITE if marked else PAPER, INK if marked else GRID, 2 if marked else 1, 7)
    return box.inset(5)


def _paint_account(
    painter: Painter, facts: Box, table: RevisedTable, account: AccountRow, piece: Piece
) -> None:
    facts = facts.inset(3, 0).cut("right", 4)[1]
    paint_token(painter, (facts.x + 9, facts.y + 11), piece, 9)
    name = Box(facts.x + 24, facts.y, facts.width - 94, 22)
    painter.words(account.name, name, 14, bold=True, align="left")
    points = minus(f"{account.points:,} pts")
    painter.text(points, (facts.right, facts.y + 11), 14, bold=True, align="right", room=68)
    near = 5 * account.debt > 4 * account.limit
    colour = _OVER if account.debt > account.limit else _NEAR if near else _SAFE
    _bar(painter, Box(facts.x, facts.y + 26, facts.width, 14), account.debt, account.limit, colour)
    line, half = facts.y + 50, facts.width / 2
    debt, limit = f"Debt {table.money(account.debt)}", f"Limit {table.money(account.limit)}"
    painter.text(debt, (facts.x, line), 12.5, align="left", room=half)
    painter.text(limit, (facts.right, line), 12.5, MUTED, align="right", room=half - 4)
    if account.jailed:
        strip = Box(facts.x, facts.y + 25, facts.width, 16)
        tag = strip if account.jailed_for_debt else strip.cut("right", 60)[0]
        painter.rect(tag, _OVER, radius=4)
        words = "In jail for debt" if account.jailed_for_debt else "In jail"
        painter.words(words, tag, 12, WHITE, bold=True)
    painter.text(account.note, (facts.x, line + 16), 11.5, _SAFE, align="left", room=facts.width)


def _paint_cards(painter: Painter, box: Box, cards: Sequence[PropertyCard], in_a_row: int) -> None:
    for n, card in enumerate(cards):
        row, column = divmod(n, in_a_row)
        x, y = box.x + column * (_CARD_WIDTH + 3), box.y + row * (_CARD_HEIGHT + 3)
        _paint_card(painter, Box(x, y, _CARD_WIDTH, _CARD_HEIGHT), card)


def _paint_card(painter: Painter, box: Box, card: PropertyCard) -> None:
    """A property with its latest income die. It is green if that die paid."""
    painter.rect(box, _PAID if card.paid else WHITE, _SAFE if card.paid else "#aab1ba", 1, 4)
    name, rest = box.inset(4, 2).cut("top", 16)
    marks, name = name.cut("right", 5 * card.level)
    painter.words(card.name, name, 11.5, bold=True, align="left")
    for level in range(card.level):
        rise = 5 + 2 * level
        painter.rect(Box(marks.x + 1 + 5 * level, marks.bottom - 2 - rise, 4, rise), palette.BLUE)
    die, words = rest.cut("left", 22)
    if card.die:
        paint_die(painter, (die.x + 9, die.middle[1]), card.die, 18)
    else:
        painter.rect(Box(die.x, die.middle[1] - 9, 18, 18), stroke=GRID, radius=3)
    painter.text(card.earning, words.at(0, 0.5), 11.5, align="left", room=words.width)
