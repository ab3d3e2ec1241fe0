"""Monopoly Revised as a table with no board: the bank, the dice, the auction and each player."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from monolab._display import listed, minus
from monolab.drawing.board.pieces import Piece, paint_die, paint_token
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.palette import FELT, GRID, INK, MUTED, NOTICE, PAPER, WHITE
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.raster import as_picture
from monolab.games.revised.arithmetic import EFFECT_TOTAL, Holding, bare, opening_price, rule_text
from monolab.games.revised.position import Account, Auction, Throw

if TYPE_CHECKING:
    from monolab.games.revised import RevisedGame

WIDTH = 720
_GAP, _TOP, _MIDDLE = 6, 96, 98
_CARD_WIDTH, _CARD_HEIGHT, _CARDS_IN_A_ROW = 100, 42, 5
_SAFE, _NEAR, _OVER = "#00795a", "#b87800", "#b3121b"
_PAID = "#d5f0e0"


def paint_table(game: "RevisedGame", pieces: Sequence[Piece] | None = None) -> Painter:
    """One frame of the game. `pieces` are the players' marks, by seat."""
    pieces = pieces or [Piece(c, n[0]) for c, n in zip(palette.SERIES, game.players, strict=False)]
    heights = [_height(account) for account in game.accounts]
    height = _TOP + _MIDDLE + sum(heights) + (len(heights) + 3) * _GAP
    painter = Painter((WIDTH, height), FELT)
    strips, y = [], _GAP
    for depth in (_TOP, _MIDDLE, *heights):
        strips.append(Box(_GAP, y, WIDTH - 2 * _GAP, depth))
        y += depth + _GAP
    bank, rest = _split(strips[0], 250)
    prices, effect = _split(rest, 128)
    sale, changes = _split(strips[1], 436)
    _paint_bank(painter, bank, game)
    _paint_prices(painter, prices, game)
    _paint_effect(painter, effect, game)
    _paint_sale(painter, sale, game, pieces)
    _paint_changes(painter, changes, game)
    for seat, strip in enumerate(strips[2:]):
        _paint_player(painter, strip, game, seat, pieces[seat])
    return painter


def table_picture(game: "RevisedGame", pieces: Sequence[Piece] | None = None) -> Picture:
    return as_picture(paint_table(game, pieces), describe_table(game))


def describe_table(game: "RevisedGame") -> str:
    """The table in words."""
    money = game.rules.money
    players = (
        f"{name} owes {money(a.debt)} with a limit of {money(a.limit)}, "
        f"{'is in jail, ' * a.jailed}has {minus(f'{points:,}')} points, and owns "
        f"{listed(holding.name for holding in a.holdings)}."
        for name, a, points in zip(game.players, game.accounts, game.points, strict=True)
    )
    return " ".join(
        [
            f"Monopoly Revised, round {game.round}. The bank has {money(game.bank)} of "
            f"{money(game.full_bank)}, and the price level is {_level(game)}.",
            *(f"{effect.name}: {rule_text(effect)}." for effect, _ in game.changes),
            *players,
        ]
    )


def _height(account: Account) -> int:
    rows = math.ceil(len(account.holdings) / _CARDS_IN_A_ROW)
    return max(84 if account.jail_cards or account.excused else 68, rows * (_CARD_HEIGHT + 3) + 7)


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


def _level(game: "RevisedGame") -> str:
    whole, hundredths = divmod(int(100 * game.price_level), 100)
    return f"×{whole:,}.{hundredths:02}"


def _paint_bank(painter: Painter, box: Box, game: "RevisedGame") -> None:
    body, money = _panel(painter, box, "Bank: the game ends when it is empty"), game.rules.money
    half = body.width / 2
    painter.text(money(game.bank), body.at(0, 0.33), 26, bold=True, align="left", room=half)
    full = f"of {money(game.full_bank)}"
    painter.text(full, body.at(1, 0.38), 13, MUTED, align="right", room=half - 8)
    low = 5 * game.bank < game.full_bank
    colour = _OVER if low else palette.BLUE
    _bar(painter, body.cut("bottom", 20)[0], game.bank, game.full_bank, colour)


def _paint_prices(painter: Painter, box: Box, game: "RevisedGame") -> None:
    body = _panel(painter, box, f"Round {game.round} prices")
    painter.text(_level(game), body.at(0, 0.33), 26, bold=True, align="left", room=body.width)
    note = f"Charges rise by {game.rules.price_rise}% each round"
    painter.words(note, body.cut("bottom", 27)[0], 11.5, MUTED, align="left")


def _paint_effect(painter: Painter, box: Box, game: "RevisedGame") -> None:
    draw = game.draw
    who = f"{game.players[draw.player]}'s throw: " if draw else ""
    body = _panel(painter, box, f"{who}{EFFECT_TOTAL} or more draws an effect")
    if not draw:
        painter.words("No dice have been thrown yet.", body, 13, MUTED, align="left")
        return
    dice, card = body.inset(0, 2).cut("left", 96)
    for n, face in enumerate(draw.dice):
        paint_die(painter, (dice.x + 20 + 46 * n, dice.middle[1]), face, 40)
    if not (effect := draw.effect):
        painter.words(f"{sum(draw.dice)}: no effect", card.inset(6), 15, MUTED, align="left")
        return
    detail = {
        "charge": f"A charge of {game.rules.money(draw.charge)}",
        "go_to_jail": "In jail to the end of the next turn",
        "get_out_of_jail_free": "Kept until it is used",
    }.get(effect.kind, "The rules change")
    bad = effect.kind in ("charge", "go_to_jail")
    painter.rect(card, WHITE if bad else NOTICE, _OVER if bad else _NEAR, 2, 6)
    name, words = card.inset(8, 6).cut("top", 26)
    painter.words(effect.name, name, 16, _OVER if bad else INK, bold=True)
    painter.words(detail, words, 13.5)


def _paint_changes(painter: Painter, box: Box, game: "RevisedGame") -> None:
    body = _panel(painter, box, "Rule changes in force", NOTICE if game.changes else PAPER)
    if not game.changes:
        painter.words("None.", body.cut("top", 24)[0], 13, MUTED, align="left")
    depth = min(34, body.height / max(1, len(game.changes)))
    for effect, last_turn in game.changes:
        line, body = body.cut("top", depth)
        last_round, seat = divmod(last_turn - 1, len(game.players))
        until = f"up to {game.players[seat]}'s turn in round {last_round + 1}"
        rule = rule_text(effect)
        painter.words(f"{rule[0].upper()}{rule[1:]}, {until}", line, 12.5, align="left")


def _paint_sale(painter: Painter, box: Box, game: "RevisedGame", pieces: Sequence[Piece]) -> None:
    money = game.rules.money
    if game.auction:
        _paint_auction(painter, box, game, game.auction, pieces)
    elif game.trade:
        seller, buyer, deed, price = game.trade
        card, rest = _split(_panel(painter, box, "Trade offer", NOTICE), 140)
        _paint_lot(painter, card, game, game._holding(seller, deed))
        words = f"From {game.players[seller]} to {game.players[buyer]}, with {money(price)} of debt"
        painter.words(words, rest.inset(4), 15, align="left")
    elif game.over:
        body = _panel(painter, box, "The bank is empty", NOTICE)
        painter.words(game.prompt, body, 24, bold=True, align="left")
    else:
        left = len(game.unsold)
        words = f"{left} {'property is' if left == 1 else 'properties are'} still for sale."
        body = _panel(painter, box, "Auction").cut("top", 24)[0]
        painter.words(words if left else "Every property is sold.", body, 13, MUTED, align="left")


def _paint_auction(
    painter: Painter, box: Box, game: "RevisedGame", auction: Auction, pieces: Sequence[Piece]
) -> None:
    deed, money, count = game.rules.deeds[auction.deed], game.rules.money, len(game.players)
    card, rest = _split(_panel(painter, box, "Auction", NOTICE), 140)
    _paint_lot(painter, card, game, bare(deed))
    words, ring = rest.inset(4, 0).cut("top", 24)
    state = f"Opens at {money(opening_price(deed))}"
    if auction.leader is not None:
        state = f"{game.players[auction.leader]} leads with {money(auction.bid)}"
    painter.words(state, words, 16, bold=True, align="left")
    for step in range(count):
        seat = (game.whose_turn - step) % count
        x, y = ring.x + 16 + 47 * step, ring.y + 16
        bidding = seat in auction.bidders
        if seat == game.to_act:
            painter.circle((x, y), 15.5, WHITE, INK, 2)
        paint_token(
            painter, (x, y), pieces[seat] if bidding else Piece(GRID, pieces[seat].label), 10
        )
        if step:
            painter.polygon([(x - 26, y - 4), (x - 20, y), (x - 26, y + 4)], MUTED)
        role = "to bid" if seat == game.to_act else "leads" if seat == auction.leader else ""
        out = "in jail" if game.accounts[seat].jailed else "out"
        painter.text(role if bidding else out, (x, y + 23), 10.5, INK if bidding else MUTED)


def _paint_lot(painter: Painter, box: Box, game: "RevisedGame", holding: Holding) -> None:
    """A property on offer, with its value."""
    painter.rect(box, WHITE, INK, 1.2, 5)
    name, rest = box.inset(6, 4).cut("top", 21)
    painter.words(holding.name, name, 14, bold=True)
    value, income = rest.cut("top", 18)
    painter.words(f"Value {game.rules.money(holding.value)}", value, 12.5)
    painter.words(earning(game, holding), income, 12.5)


def earning(game: "RevisedGame", holding: Holding) -> str:
    """What a property pays, and on which faces of its die."""
    faces = {0: ", rating 0", 1: " on a 1"}.get(holding.rating, f" on 1–{holding.rating}")
    return game.rules.money(holding.income) + faces


def _paint_player(painter: Painter, box: Box, game: "RevisedGame", seat: int, piece: Piece) -> None:
    account, money = game.accounts[seat], game.rules.money
    marked = seat in game.winners if game.over else seat == game.whose_turn
    painter.rect(box, WHITE if marked else PAPER, INK if marked else GRID, 2 if marked else 1, 7)
    facts, cards = box.inset(5).cut("left", 186)
    facts = facts.inset(3, 0).cut("right", 4)[1]
    paint_token(painter, (facts.x + 9, facts.y + 11), piece, 9)
    name = Box(facts.x + 24, facts.y, facts.width - 94, 22)
    painter.words(game.players[seat], name, 14, bold=True, align="left")
    points = minus(f"{game.points[seat]:,} pts")
    painter.text(points, (facts.right, facts.y + 11), 14, bold=True, align="right", room=68)
    near = 5 * account.debt > 4 * account.limit
    colour = _OVER if account.debt > account.limit else _NEAR if near else _SAFE
    _bar(painter, Box(facts.x, facts.y + 26, facts.width, 14), account.debt, account.limit, colour)
    line, half = facts.y + 50, facts.width / 2
    painter.text(f"Debt {money(account.debt)}", (facts.x, line), 12.5, align="left", room=half)
    limit = f"Limit {money(account.limit)}"
    painter.text(limit, (facts.right, line), 12.5, MUTED, align="right", room=half - 4)
    if account.jailed:
        strip = Box(facts.x, facts.y + 25, facts.width, 16)
        tag = strip if account.jailed_for_debt else strip.cut("right", 60)[0]
        painter.rect(tag, _OVER, radius=4)
        painter.words("In jail" + " for debt" * account.jailed_for_debt, tag, 12, WHITE, bold=True)
    if account.jail_cards or account.excused:
        held = f"Get Out of Jail Free cards: {account.jail_cards}"
        note = "Out of jail until the next turn" if account.excused else held
        painter.text(note, (facts.x, line + 16), 11.5, _SAFE, align="left", room=facts.width)
    throws = {throw.name: throw for throw in account.throws}
    for n, holding in enumerate(account.holdings):
        row, column = divmod(n, _CARDS_IN_A_ROW)
        x, y = cards.x + column * (_CARD_WIDTH + 3), cards.y + row * (_CARD_HEIGHT + 3)
        card = Box(x, y, _CARD_WIDTH, _CARD_HEIGHT)
        _paint_card(painter, card, game, holding, throws.get(holding.name))


def _paint_card(
    painter: Painter, box: Box, game: "RevisedGame", holding: Holding, throw: Throw | None
) -> None:
    """A property with its latest income die. It is green if that die paid."""
    paid = bool(throw and throw.paid)
    painter.rect(box, _PAID if paid else WHITE, _SAFE if paid else "#aab1ba", 1, 4)
    name, rest = box.inset(4, 2).cut("top", 16)
    marks, name = name.cut("right", 5 * holding.level)
    painter.words(holding.name, name, 11.5, bold=True, align="left")
    for level in range(holding.level):
        rise = 5 + 2 * level
        painter.rect(Box(marks.x + 1 + 5 * level, marks.bottom - 2 - rise, 4, rise), palette.BLUE)
    die, words = rest.cut("left", 22)
    if throw:
        paint_die(painter, (die.x + 9, die.middle[1]), throw.die, 18)
    else:
        painter.rect(Box(die.x, die.middle[1] - 9, 18, 18), stroke=GRID, radius=3)
    painter.text(earning(game, holding), words.at(0, 0.5), 11.5, align="left", room=words.width)
