import html
import io
import math
import os
import re
import sys
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
import sympy

import monolab as ml
from monolab.board import edition
from monolab.drawing.board.spaces import board_picture
from monolab.drawing.charts.plots import bar_chart, interval_chart, line_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.fitting import FONT, text_width
from monolab.drawing.primitives.painter import Painter
from monolab.drawing.primitives.svg import as_picture
from tests import refresh_vega


def texts_in(picture):
    """Each line of text that the picture's SVG draws."""
    found = ElementTree.fromstring(picture.svg).iterfind(".//{*}text")
    return [line for text in found for line in text.itertext()]


def tips_of(chart):
    return [row["tip"] for row in chart.spec["datasets"]["hover"]]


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


def test_the_longest_bar_s_figure_fits_a_phone():
    from PIL import Image

    labels, shares = ["Games of 40 rolls", "Games of 4,000 rolls"], [0.0147, 0.0017]
    options = {"x_label": "Game", "y_label": "Share", "percent": True, "horizontal": True}
    picture = bar_chart(labels, shares, size=(3.6, 1.5), **options)
    assert np.asarray(Image.open(io.BytesIO(picture.png)).convert("L"))[:, -4:].min() == 255


def test_intervals_and_marks_are_drawn():
    plain = bar_chart("ab", {"Seen": [1, 2]})
    for extra in {"intervals": {"Seen": [(0.5, 1.5), (1, 2)]}}, {"marks": {"Exact": [1, 1]}}:
        assert area(bar_chart("ab", {"Seen": [1, 2]}, **extra), palette.INK) > area(
            plain, palette.INK
        )


@pytest.mark.parametrize("text", ["</text><b>&amp;'\"", "$a$ \\ datum.x[0] 東京", "__proto__"])
def test_text_stays_text(text):
    words = {"title": text, "x_label": text, "y_label": text}
    bars = bar_chart([text], {text: [1]}, horizontal=True, **words)
    lines = line_chart([1, 10], {text: [1, 2]}, levels={text: 1}, log_x=True, **words)
    for chart in bars, lines:
        assert texts_in(chart).count(text) == 5 and text in tips_of(chart)[0]
        held = re.search("data-spec='([^'<]*)'", chart.html())[1]
        assert html.unescape(held) == chart.json()
    painter = Painter((99, 99))
    painter.text(f"{text}\x07", (50, 50), 10)
    assert texts_in(as_picture(painter, text)) == [text]


def test_a_tooltip_gives_the_fraction_and_says_when_it_rounds():
    values = [Fraction(5, 36), sympy.Rational(-1, 8), 1 / 3, 0.5, np.int64(2)]
    figures = [tip.partition("Value: ")[2] for tip in tips_of(bar_chart("abcde", values))]
    assert figures == ["5/36 ≈ 0.138889", "−1/8 = −0.125", "≈ 0.333333", "0.5", "2"]


def test_a_value_that_cannot_be_drawn_is_still_listed():
    bars = bar_chart("aab", [1, math.inf, math.nan], horizontal=True)
    assert [row[1] for row in bars.table.rows] == ["1", "∞", "…"]
    assert texts_in(bars).count("a") == 2 and "∞" in texts_in(bars)
    line = line_chart([0, 1, 2, 3], [1, 0.1, 0.01, 0], log_y=True)
    assert line.table.rows[-1] == ("3", "0") and area(line, palette.BLUE) > 2000


def test_a_missed_interval_differs_in_more_than_colour():
    chart = interval_chart("AB", [2, 5], [(1, 3), (4, 6)], 2.5)
    drawing = ElementTree.fromstring(chart.svg)

    def marks(layer):
        [group] = (g for g in drawing.iter() if f"{layer}_marks" in g.get("class", ""))
        return list(group)

    held, missed = marks("intervals")
    assert not held.get("stroke-dasharray") and missed.get("stroke-dasharray")
    assert abs(float(held.get("y2"))) > 50  # Pixels, where its dot is 10 across.
    dot, cross = marks("estimates")
    assert "A" in dot.get("d") and "A" not in cross.get("d")  # An arc.
    assert [row[0] for row in chart.table.rows] == ["A", "B ✗"]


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
    assert Image.open(tmp_path / "line.PNG").width == 1440
    picture.save(tmp_path / "line.svg")
    assert ElementTree.parse(tmp_path / "line.svg").getroot().get("width") == "720"
    for path in (tmp_path / "line.pdf", tmp_path / "nowhere" / "line.png", 3):
        with pytest.raises(ml.BadFileError):
            picture.save(path)


def test_a_failed_save_keeps_the_earlier_file(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    file = tmp_path / "chart.svg"
    file.write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(ml.BadFileError):
        as_picture(Painter((9, 9)), "A blank").save(file)
    assert list(tmp_path.iterdir()) == [file] and file.read_bytes() == b"earlier"


@pytest.mark.native("vl-convert")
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


def test_in_a_browser_nothing_needs_the_converter_but_a_file(monkeypatch, tmp_path):
    chart, board = bar_chart("ab", [1, 2]), board_picture(edition("teaching"), [0.125] * 8)
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    for picture, drawing in (chart, "<ml-chart"), (board, "data:image/svg+xml"):
        data, _ = picture._repr_mimebundle_()
        assert "image/png" not in data
        assert drawing in data["text/html"] and "<table" in data["text/html"]
    board.save(tmp_path / "board.svg")
    with pytest.raises(ml.MonolabError, match="Save as SVG"):
        chart.save(tmp_path / "chart.png")
    assert [file.name for file in tmp_path.iterdir()] == ["board.svg"]


def test_the_vendored_scripts_are_the_pinned_ones():
    for name, (_, pinned) in refresh_vega.PINNED.items():
        assert refresh_vega.digest(refresh_vega.VENDORED / f"{name}.min.js") == pinned


@pytest.mark.parametrize("bold", [False, True])
def test_text_is_as_wide_as_in_its_font(bold):
    from PIL import Image

    letters = [chr(code) for code in range(33, 127)]
    weight = "bold" if bold else "normal"
    lines = "".join(
        f'<text y="{40 * n + 30}">|{html.escape(letter * 10)}|</text>'
        for n, letter in enumerate(letters)
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="250" height="{40 * len(letters)}" '
        f"font-family='{FONT}' font-size='20' font-weight='{weight}' "
        f'style="font-kerning:none">{lines}</svg>'
    )
    image = Image.open(io.BytesIO(ml.Picture(svg, 250, "").png))
    for n, letter in enumerate(letters):
        left, _, right, _ = image.crop((0, 80 * n, 500, 80 * n + 80)).getbbox()
        expected = 40 * text_width(f"|{letter * 10}", bold)
        assert right - left == pytest.approx(expected + 5, abs=4), letter
    assert text_width("é東", bold) == text_width("e", bold) + 1
