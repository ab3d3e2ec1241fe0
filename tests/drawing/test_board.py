import io
import itertools
import json
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import monolab as ml
from monolab.board import edition
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.layout import layout
from monolab.drawing.board.pieces import Piece, paint_die
from monolab.drawing.board.spaces import board_picture, paint_board
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.fitting import LINE_HEIGHT, fit, text_width
from monolab.drawing.primitives.painter import Box, Circle, Painter, Text
from monolab.drawing.primitives.picture import DENSITY
from monolab.drawing.primitives.svg import as_picture
from tests.drawing.boards import odd_board, starter


def overlap(a, b):
    across = min(a.right, b.right) - max(a.x, b.x)
    return max(0, across) * max(0, min(a.bottom, b.bottom) - max(a.y, b.y))


def inside(part, whole):
    return overlap(part, whole) == pytest.approx(part.width * part.height, abs=1e-6)


def pixels(picture):
    from PIL import Image

    return Image.open(io.BytesIO(picture.png)).convert("RGB")


def test_every_size_of_board_is_a_clockwise_ring_that_fills_the_page():
    for size in range(4, 101):
        plan = layout(odd_board(size, jail=size // 3))
        boxes = [cell.box for cell in plan.cells[:size]]
        parts = [*boxes, plan.centre, *(box for box, _ in plan.gaps)]
        whole = Box(0, 0, *plan.size).inset(2)
        assert all(inside(part, whole) for part in parts)
        assert all(overlap(a, b) < 1e-6 for a, b in itertools.combinations(parts, 2))
        assert sum(p.width * p.height for p in parts) == pytest.approx(whole.width * whole.height)
        x, y = plan.centre.middle
        turns = np.unwrap([np.arctan2(box.middle[1] - y, box.middle[0] - x) for box in boxes])
        assert np.all(np.diff(turns) > 0) and 0 < turns[0] < np.pi / 2
        assert inside(plan.cells[size].box, boxes[size // 3])
        for cell in plan.cells:
            assert inside(cell.name, cell.box) and inside(cell.figure, cell.box)
            assert min(*cell.name[2:], *cell.figure[2:]) > 8


@pytest.mark.parametrize("board", [*map(edition, ("us", "uk", "teaching")), starter()], ids=repr)
def test_shipped_boards_show_every_name_whole_upright_and_legible(board):
    painter, _ = paint_board(board)
    assert " ".join(board.names) in " ".join(painter.texts).replace("- ", "")
    texts = [mark for mark in painter.marks if isinstance(mark, Text)]
    assert not any(text.turned for text in texts)
    assert min(text.size for text in texts) >= 8.5


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("aWi -.東京Жé\u0301\n", max_size=80), st.integers(20, 150), st.integers(9, 60))
def test_any_name_fits_its_box_and_loses_nothing_without_saying_so(name, width, height):
    size, lines = fit(name, width, height, 12)
    assert (len(lines) * LINE_HEIGHT - 0.15) * size <= height
    assert all(text_width(line) * size <= 1.8 * width for line in lines)  # The painter squeezes.

    def letters(text):
        return "".join(text.replace("-", "").split())

    shown = letters("".join(lines))
    assert shown == letters(name) or (shown[-1] == "…" and letters(name).startswith(shown[:-1]))


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("name", ["Llanfairpwllgwyngyllgogerych", "Улица Достоевского", "W" * 90])
def test_ink_stays_inside_the_box(name, turned):
    painter, box = Painter((120, 120)), Box(30, 20, 50, 70)
    painter.words(name, box, 14, turned=turned)
    ink = pixels(as_picture(painter, "")).convert("L").point(lambda grey: 255 * (grey < 128))
    left, top, right, bottom = (edge / DENSITY for edge in ink.getbbox())
    assert inside(Box(left, top, right - left, bottom - top).inset(1.5), box)


def test_a_picture_has_each_place_in_its_heat_colour():
    board, values = edition("us"), [n / 1000 for n in range(41)]
    picture, heat = board_picture(board, values), Heat(values)
    for place, cell in enumerate(layout(board).cells):
        crop = [DENSITY * edge for edge in (*cell.name[:2], cell.name.right, cell.name.bottom)]
        _, commonest = max(pixels(picture).crop(crop).getcolors())
        assert commonest == pytest.approx(palette.rgb(heat.colour(values[place])), abs=16)
    assert "Highest: In Jail 4.00%, Boardwalk 3.90%" in picture.alt


@pytest.mark.parametrize("size", [4, 7, 41, 100])
def test_a_full_game_stays_on_its_spaces(size):
    board, piece = odd_board(size, jail=2), Piece(palette.BLUE, "A")
    deeds = [space.index for space in board.spaces if space.kind == "street"]
    state = {"owners": dict.fromkeys(deeds, piece), "houses": {n: n % 6 for n in deeds}}
    plain = paint_board(board, mortgaged=deeds[:1], **state)[0]
    assert plain.texts.count("A") == len(deeds) and "mortgaged" in plain.texts
    for place, cell in list(enumerate(layout(board).cells))[:: 1 + size // 12]:
        marks = paint_board(board, tokens=[(place, piece)] * 8)[0].marks
        tokens = [m for m in marks if isinstance(m, Circle) and m.fill == piece.colour]
        assert len({token.centre for token in tokens}) == 8
        for (x, y), radius, *_ in tokens:
            assert inside(Box(x - radius, y - radius, 2 * radius, 2 * radius), cell.box)


def test_on_a_phone_an_owners_mark_covers_no_text_and_no_two_deeds_share_a_name():
    board = edition("us")
    deeds = [space.index for space in board.spaces if space.is_deed]
    for place in deeds:
        cell = layout(board, narrow=True).cells[place].owned()
        for a, b in itertools.combinations((cell.rim, cell.name, cell.figure, cell.band), 2):
            assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y
    words = " ".join(paint_board(board, narrow=True, plain=True)[0].texts)
    assert "Pennsylvania Avenue" in words and "Pennsylvania Railroad" in words


def test_a_heat_map_needs_a_value_for_each_place():
    with pytest.raises(ml.BadValueError, match="41 places"):
        board_picture(edition("us"), [0.025] * 40)


def test_the_legend_owns_up_to_values_past_its_end():
    texts = paint_board(starter(), Heat([0.01] * 16 + [-0.5], change=True))[0].texts
    assert texts[-3:] == ["−1 or less", "0", "+1"]


def test_heat_reads_without_hue_and_text_reads_on_any_heat():
    shades = [palette.along(palette.SEQUENTIAL, n / 50) for n in range(51)]
    lightness = list(map(palette.luminance, shades))
    assert lightness == sorted(lightness, reverse=True)
    for shade in shades + [palette.along(palette.DIVERGING, n / 50) for n in range(51)]:
        dark, light = sorted(map(palette.luminance, (shade, palette.ink_on(shade))))
        assert (light + 0.05) / (dark + 0.05) >= 4.5


def test_dice_show_their_faces():
    for face in range(1, 9):
        painter = Painter((60, 60))
        paint_die(painter, (30, 30), face)
        pips = {mark.centre for mark in painter.marks if isinstance(mark, Circle)}
        assert (len(pips), painter.texts) == ((face, []) if face <= 6 else (0, [str(face)]))


def test_a_frame_holds_only_what_a_canvas_can_take():
    painter = Painter((60, 60))
    painter.circle((sympy.Rational(1, 2), np.int64(3)), Fraction(7, 2), palette.INK)
    painter.circle((1, 1), -2, palette.INK)
    painter.rect(Box(0, 0, 4, 4), palette.INK, radius=-1)
    assert json.loads(json.dumps(painter.marks[1:])) == [
        [[0.5, 3], 3.5, palette.INK, None, 1],
        [[0, 0, 4, 4], palette.INK, None, 1, 0],
    ]
