"""A classic game in play: the board, with the players, the dice and one panel in the middle."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from monolab._display import counted, listed
from monolab.board.cards import card_text, deck_title
from monolab.drawing.board.deed import deed_colour, paint_deed
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.layout import layout
from monolab.drawing.board.pieces import Piece, paint_card, paint_die, paint_token, paint_tokens
from monolab.drawing.board.spaces import paint_board
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Circle, Painter
from monolab.drawing.primitives.palette import GRID, INK, MUTED, NOTICE, PAPER, WHITE
from monolab.games.classic import Game
from monolab.games.values import Event

_UNTOLD = {"rolled", "bid", "passed", "auction", "earned_card", "proposed"}


class Figures(NamedTuple):
    """A heat map, and the short table that goes with it."""

    heat: Heat
    title: str
    rows: Sequence[tuple[str, str]]


class Look(NamedTuple):
    """What is on show besides the position.

    `deed` is the space whose title deed shows, `face_up` the seat whose hand does, and `cards`
    gives the Strategy Cards that would lead to each place.
    """

    deed: int | None = None
    face_up: int | None = None
    figures: Figures | None = None
    framed: Sequence[int] = ()
    cards: Mapping[int, int] | None = None


def paint_game(game: Game, pieces: Sequence[Piece], look: Look) -> Painter:
    """One frame, without the tokens: `token_spots` says where those go."""
    painter, free = paint_board(
        game.board,
        look.figures.heat if look.figures else None,
        highlights=look.framed,
        owners={n: pieces[seat] for n, seat in enumerate(game.owners) if seat is not None},
        houses={n: count for n, count in enumerate(game.houses) if count},
        mortgaged=game.mortgaged,
    )
    for place, card in (look.cards or {}).items():
        _paint_lead(painter, game, place, card)
    players, rest = free.cut("left", free.width * 0.48)
    stock, players = players.cut("bottom", 20)
    depth = min(74, players.height / len(pieces))
    for seat, piece in enumerate(pieces):
        row, players = players.cut("top", depth)
        _paint_player(painter, row.inset(0, 2), game, seat, piece, seat == look.face_up)
    bank = f"In the bank: {game.houses_left} houses, {game.hotels_left} hotels"
    painter.text(bank, stock.at(0.01, 0.6), 13, MUTED, align="left", room=stock.width)
    throw, panel = rest.cut("left", 14)[1].cut("top", 84)
    _paint_throw(painter, throw, game)
    panel = panel.cut("top", min(panel.height - 4, 290))[0]
    if look.deed is not None:
        _paint_title(painter, panel, game, look.deed)
    elif look.figures:
        _paint_figures(painter, panel, look.figures)
    else:
        _paint_story(painter, panel, game)
    return painter


def token_spots(game: Game, pieces: Sequence[Piece], heat: Heat | None) -> dict[int, Circle]:
    """Where each token still in the game rests, by seat, clear of any figure of the heat map."""
    plan, crowds, spots = layout(game.board), dict[int, list[int]](), dict[int, Circle]()
    for seat, place in enumerate(game.positions):
        if not game.bankrupt[seat]:
            crowds.setdefault(place, []).append(seat)
    for place, seats in crowds.items():
        cell, sketch = plan.cells[place], Painter(plan.size)
        over = cell.band if heat and heat.labels[place] and cell.band.width else cell.figure
        paint_tokens(sketch, cell, [pieces[seat] for seat in seats], over)
        discs = [mark for mark in sketch.marks if isinstance(mark, Circle) and mark.stroke]
        spots.update(zip(seats, discs, strict=True))
    return spots


def describe_game(game: Game) -> str:
    """The position in words."""
    board = game.board

    def standing(seat: int, name: str) -> str:
        if game.bankrupt[seat]:
            return f"{name} is bankrupt."
        deeds = listed(board.names[deed] for deed in game.deeds(seat)) or "no deeds"
        place, cash = board.names[game.positions[seat]], board.money(game.cash[seat])
        return f"{name} is on {place} with {cash}, and owns {deeds}."

    players = (standing(*player) for player in enumerate(game.players))
    return " ".join([f"A game in round {game.round}.", *players])


def _paint_lead(painter: Painter, game: Game, place: int, card: int) -> None:
    """A Strategy Card on the band of the place that it leads to."""
    cell = layout(game.board).cells[place]
    paint_card(painter, (cell.band if cell.band.width else cell.box).middle, card, 34)


def _paint_player(
    painter: Painter, box: Box, game: Game, seat: int, piece: Piece, face_up: bool
) -> None:
    out, money = game.bankrupt[seat], game.board.money
    marked = seat in game.winners if game.over else seat == game.roller
    painter.rect(box, WHITE if marked else PAPER, INK if marked else GRID, 2 if marked else 1, 7)
    box = box.inset(7, 2)
    chips, box = box.cut("bottom", 17 if box.height > 52 else 0)
    top, low = box.cut("top", box.height * 0.55)
    paint_token(painter, (box.x + 11, box.middle[1]), piece._replace(colour=GRID) if out else piece)
    cash, name = top.cut("left", 29)[1].cut("right", 76)
    painter.words(game.players[seat], name, 16, MUTED if out else INK, bold=True, align="left")
    amount = "Bankrupt" if out else money(game.cash[seat])
    painter.text(amount, cash.at(1, 0.5), 17, bold=not out, align="right", room=cash.width - 4)
    if out:
        return
    hand = game.view(seat).hand if face_up else [None] * game.hand_sizes[seat]
    facts = _paint_hand(painter, low.cut("left", 29)[1], hand)
    notes = [f"Worth {money(game.worth(seat))}"]
    notes += ["in jail"] * (game.positions[seat] == game.board.in_jail)
    notes += [counted(n, "jail card") for n in [game.jail_cards[seat]] if n]
    painter.text(", ".join(notes), facts.at(0, 0.45), 12.5, MUTED, align="left", room=facts.width)
    deeds = [game.board.spaces[deed] for deed in game.deeds(seat)] if chips.height else []
    deeds.sort(key=lambda space: (space.kind != "street", game.board.groups[str(space.group)]))
    for n, space in enumerate(deeds):
        step = min(13, chips.width / len(deeds))
        chip = Box(chips.x + n * step, chips.y + 1, step * 0.8, 12)
        colour = deed_colour(game.board, space)
        faded = space.index in game.mortgaged
        painter.rect(chip, palette.mix(colour, WHITE, 0.8 * faded), GRID if faded else INK, 0.7)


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


def _paint_throw(painter: Painter, box: Box, game: Game) -> None:
    line, dice = box.cut("top", 24)
    limit = f" of {game.rounds:,}" if game.rounds else ""
    last = " (the last)" * (game.round == game.rounds and not game.over)
    painter.words(f"Round {game.round:,}{limit}{last}", line, 17, bold=True)
    if not game.dice:
        return
    cards = game.played
    step = min(38, (dice.width - 112) / max(1, len(cards)))
    x, y = dice.middle[0] - (108 + step * len(cards)) / 2, dice.middle[1] - 2
    for n, face in enumerate(game.dice):
        paint_die(painter, (x + 27 + 54 * n, y), face, 46)
    for n, card in enumerate(cards):
        paint_card(painter, (x + 127 + step * n, y), card, 46)


def _paint_title(painter: Painter, box: Box, game: Game, index: int) -> None:
    space, owner = game.board.spaces[index], game.owners[index]
    status, held = f"For sale at {game.board.money(space.price)}", 0
    if owner is not None and index in game.mortgaged:
        status = f"Mortgaged by {game.players[owner]}"
    elif owner is not None:
        status = f"Owned by {game.players[owner]}"
        held = len({*game.board.groups[str(space.group)]} & {*game.deeds(owner)})
    paint_deed(painter, box, game.board, space, status, held, game.houses[index])


def _paint_figures(painter: Painter, box: Box, figures: Figures) -> None:
    painter.rect(box, WHITE, GRID, radius=7)
    title, body = box.inset(10, 6).cut("top", 38)
    painter.words(figures.title, title, 14, bold=True)
    depth = min(26, body.height / max(1, len(figures.rows)))
    for name, figure in figures.rows:
        line, body = body.cut("top", depth)
        right, left = line.cut("right", line.width * 0.42)
        painter.words(name, left, 14, align="left")
        painter.text(figure, right.at(1, 0.5), 14, align="right", room=right.width - 4)


def _paint_story(painter: Painter, box: Box, game: Game) -> None:
    """What has happened since the dice were thrown, as much as fits, ending with the latest."""
    if game.over:
        painter.rect(box := box.cut("top", 120)[0], NOTICE, INK, 1.4, 8)
        painter.words(game.prompt, box.inset(12), 28, bold=True)
        return
    story: list[tuple[Event, float]] = []
    for event in reversed(game.events[-30:] if game.dice else []):
        depth = (
            88 if event.kind == "drew" else 24 + 19 * min(3, int(len(str(event)) * 8 / box.width))
        )
        if event.kind == "rolled" or depth + sum(d for _, d in story) > box.height:
            break
        story += [(event, depth)] * (event.kind not in _UNTOLD)
    for event, height in reversed(story):
        line, box = box.cut("top", height)
        if event.kind == "drew":
            painter.rect(line.inset(0, 4), NOTICE, INK, 1.2, 6)
            title, text = line.inset(8).cut("top", 20)
            painter.words(deck_title(event.deck), title, 14, bold=True)
            painter.words(card_text(game.board, event.drawn), text, 15)
        else:
            painter.words(str(event), line, 15)
    if not game.dice:
        painter.words("Click a space to see its title deed.", box.cut("top", 40)[0], 15, MUTED)
