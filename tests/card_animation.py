"""The README's animation of a card being played, painted from a real game with no browser."""

import io
from itertools import pairwise

from PIL import Image

from monolab._display import signed
from monolab.course.activities.card_walk import CardWalk, Contest
from monolab.course.activities.trips import route
from monolab.drawing.board.layout import layout
from monolab.drawing.board.pieces import Piece, paint_card, paint_die, paint_token
from monolab.drawing.board.spaces import paint_board
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.svg import as_picture

SEED, ROLLS_BEFORE = 56, 7
"""A game whose next roll misses orange, with two kinds of card in hand."""
WIDTH = 560


def frame(walk, words, token, hand, dice=(), stops=(), radius=12):
    cells, stops = layout(walk.board).cells, dict(stops)
    framed = dict.fromkeys(walk.contest.places, palette.INK)
    framed |= dict.fromkeys(stops.values(), palette.BLUE)
    painter, free = paint_board(walk.board, highlights=framed, plain=True)
    for card, stop in stops.items():
        if card:
            paint_card(painter, cells[stop].band.middle, card, 38)
    for n, face in enumerate(dice):
        paint_die(painter, free.at(0.42 + 0.16 * n, 0.2), face, 60)
    painter.words(words, free.inset(20, free.height * 0.36), 30, bold=True)
    for n, card in enumerate(hand):
        paint_card(painter, free.at(0.5 + 0.16 * (n - (len(hand) - 1) / 2), 0.8), card, 80)
    paint_token(painter, token, Piece(), radius)
    image = Image.open(io.BytesIO(as_picture(painter, words).png)).convert("RGB")
    return image.resize((WIDTH, WIDTH * image.height // image.width), Image.Resampling.LANCZOS)


def frames():
    """Each picture, with its milliseconds."""
    walk = CardWalk(SEED, Contest.of(aim="orange"))
    walk.roll(ROLLS_BEFORE)
    spots, names = [cell.band.middle for cell in layout(walk.board).cells], walk.board.names
    start, hand = spots[walk.tokens[0].position], walk.hand
    yield frame(walk, "You are aiming for orange.", start, hand), 1400
    walk.throw()
    dice, stops = walk.waiting, walk.stops
    yield frame(walk, f"{sum(dice)} misses. Play a card?", start, hand, dice, stops), 2400
    card = next(card for card, stop in stops.items() if stop in walk.contest.places)
    walk.play(card)
    words, places = f"Play {signed(card)}.", route(walk.board, walk.trips[-1])
    for (x, y), (to_x, to_y) in pairwise(spots[place] for place in places):
        yield frame(walk, words, (x, y), walk.hand, dice), 90
        yield frame(walk, words, ((x + to_x) / 2, (y + to_y) / 2), walk.hand, dice, radius=16), 60
    yield frame(walk, f"{names[places[-1]]}!", spots[places[-1]], walk.hand, dice), 2400


def save(path):
    images, durations = zip(*frames(), strict=True)
    colours = images[1].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=colours, dither=Image.Dither.NONE) for image in images)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
