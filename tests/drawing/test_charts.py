import io
from fractions import Fraction

import numpy as np
import pytest
import sympy
from PIL import Image

import monolab as ml
from monolab.drawing.charts.plots import bar_chart, line_chart
from monolab.drawing.primitives import palette


def area(picture, colour):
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
    picture = line_chart([0, 1], [0, 1], alt='A "<b>" line')
    data, metadata = picture._repr_mimebundle_()
    assert data["text/plain"] == picture.alt and metadata["image/png"]["width"] == 720
    assert 'alt="A &quot;&lt;b&gt;&quot; line"' in picture.html()
    picture.save(tmp_path / "line.PNG")
    assert Image.open(tmp_path / "line.PNG").size == (1440, 720)
    for path in (tmp_path / "line.pdf", tmp_path / "nowhere" / "line.png", 3):
        with pytest.raises(ml.BadFileError):
            picture.save(path)
