import io
import os
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sympy

import monolab as ml
from monolab.board import edition
from monolab.drawing.board.spaces import board_picture
from monolab.drawing.charts.plots import bar_chart, line_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.fitting import text_width


def area(picture, colour):
    from PIL import Image

    image = np.asarray(Image.open(io.BytesIO(picture.png)).convert("RGB"))
    return np.all(image == palette.rgb(colour), axis=-1).sum()


@pytest.mark.parametrize("horizontal", [False, True])
def test_bars_are_in_proportion(horizontal):
    values, colours = [Fraction(1, 6), sympy.Rational(1, 2)], [palette.BLUE, palette.ORANGE]
    picture = bar_chart("ab", values, colours=colours, horizontal=horizontal, percent=True)
    assert area(picture, palette.ORANGE) / area(picture, palette.BLUE) == pytest.approx(3, rel=0.05)
    assert picture.alt == "Bar chart. a 16.67%, b 50.00%."


def test_intervals_and_marks_are_drawn():
    plain = bar_chart("ab", {"Seen": [1, 2]})
    for extra in {"intervals": {"Seen": [(0.5, 1.5), (1, 2)]}}, {"marks": {"Exact": [1, 1]}}:
        assert area(bar_chart("ab", {"Seen": [1, 2]}, **extra), palette.INK) > area(
            plain, palette.INK
        )


@pytest.mark.filterwarnings("error")
def test_text_is_never_read_as_maths():
    text = r"$\nosuch{$ _東京"
    words = {"title": text, "x_label": text, "y_label": text}
    assert text in bar_chart([text], {text: [1]}, marks={"_m": [1]}, **words).alt
    assert text in line_chart([1, 10], {text: [1, 2]}, levels={text: 1}, log_x=True, **words).alt


@pytest.mark.parametrize(
    ("labels", "values", "message"),
    [
        ("ab", [1], "1 values, not 2"),
        ("", [], "at least one"),
        ("a", [sympy.Symbol("p")], "numbers"),
    ],
)
def test_bad_values_are_refused(labels, values, message):
    with pytest.raises(ml.BadValueError, match=message):
        bar_chart(labels, values)


def test_a_picture_shows_itself_and_saves(tmp_path):
    from PIL import Image

    picture = line_chart([0, 1], [0, 1], alt='A "<b>" line')
    data, metadata = picture._repr_mimebundle_()
    assert data["text/plain"] == picture.alt and metadata["image/png"]["width"] == 720
    assert 'alt="A &quot;&lt;b&gt;&quot; line"' in picture.html()
    picture.save(tmp_path / "line.PNG")
    assert Image.open(tmp_path / "line.PNG").size == (1440, 720)
    for path in (tmp_path / "line.pdf", tmp_path / "nowhere" / "line.png", 3):
        with pytest.raises(ml.BadFileError):
            picture.save(path)


def test_a_failed_save_keeps_the_earlier_file(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    file = tmp_path / "chart.png"
    file.write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", disk_full)
    for picture in ml.Picture(b"new", "A chart"), ml.Picture(b"", "Never drawn"):
        with pytest.raises(ml.BadFileError):
            picture.save(file)
    assert list(tmp_path.iterdir()) == [file] and file.read_bytes() == b"earlier"


@pytest.mark.native("matplotlib or pillow")
def test_a_chart_offers_its_figures_as_a_table():
    picture = bar_chart(
        ["<a>", "b"],
        {"Seen": [0.25, 0.75]},
        intervals={"Seen": [(0.2, 0.3), (0.7, 0.8)]},
        marks={"Exact": [Fraction(1, 3), Fraction(2, 3)]},
        x_label="Side",
        percent=True,
    )
    assert picture.table.head == ("Side", "Seen", "Seen: interval", "Exact")
    assert picture.table.rows[0] == ("<a>", "25.00%", "20.00% to 30.00%", "33.33%")
    shown = picture._repr_mimebundle_()[0]["text/html"]
    assert "<img" in shown and "66.67%</td>" in shown and "<a>" not in shown


def test_a_long_line_is_tabled_from_end_to_end_and_says_so():
    table = line_chart(range(1001), range(1001), levels={"Half": 500}).table
    assert (table.rows[0], table.rows[-1]) == (("0", "0"), ("1,000", "1,000"))
    assert table.note == "These are 200 of the chart's 1,001 points. Half: 500."


WITHOUT_LIBRARIES = """
import sys
sys.modules["matplotlib"] = None
{pillow}
from monolab.board import edition
from monolab.drawing.board.spaces import board_picture, paint_board
from monolab.drawing.charts.plots import bar_chart
from monolab.widgets.base import LiveCanvas
LiveCanvas().show(paint_board(edition("us"))[0])
for picture in bar_chart("ab", [1, 2]), board_picture(edition("teaching"), [0.125] * 8):
    data = picture._repr_mimebundle_()[0]
    print("image/png" in data, "<table" in data["text/html"])
"""


@pytest.mark.parametrize(
    ("pillow", "board_is_drawn"),
    [
        ("", True),
        ("sys.modules['PIL'] = None", False),
        (
            "m = sys.modules['PIL'] = sys.modules['PIL.Image'] = type(sys)('m'); m.Image = m",
            False,
        ),
    ],
    ids=["pillow", "none", "stand-in"],
)
def test_without_its_library_a_picture_shows_its_table(pillow, board_is_drawn):
    program = WITHOUT_LIBRARIES.format(pillow=pillow)
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert said.stdout == f"False True\n{board_is_drawn} True\n", said.stderr


@pytest.mark.parametrize("bold", [False, True])
def test_text_is_as_wide_as_in_helvetica(bold):
    import matplotlib

    name = "Helvetica-Bold.afm" if bold else "Helvetica.afm"
    metrics = Path(matplotlib.get_data_path(), "fonts", "pdfcorefonts", name).read_text("latin-1")
    for code, width in re.findall(r"^C (\d+) ; WX (\d+)", metrics, re.MULTILINE):
        if (letter := chr(int(code))).isascii() and letter not in "'`":
            assert text_width(letter, bold) == pytest.approx(int(width) / 1000, abs=0.002)
    assert text_width("é東", bold) == text_width("e", bold) + 1


def test_a_table_in_a_pictures_place_has_its_title_and_each_figure_once():
    chart = bar_chart("ab", [0.25, 0.75], title="<Two> sides", x_label="Side", percent=True)
    board = board_picture(edition("teaching"), [0.25, 0.75, *[0] * 6], title="<Two>", note="Exact.")
    for picture, title in (chart, "&lt;Two&gt; sides"), (board, "&lt;Two&gt;. Exact."):
        shown = replace(picture, png=b"").html()
        assert title in shown and shown.count("75.00%") == 1
        assert "75.00%" in picture.alt
    assert "A ring" in ml.Picture(b"", "A ring").html()
