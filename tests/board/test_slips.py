"""Slips in a board's file are named, with the line that holds them."""

import re
from pathlib import Path

import pytest

import monolab as ml
from monolab._toml import parse_toml
from monolab.errors import BadFileError

SAMPLES = Path(__file__).parents[1] / "samples"
BOARD = (SAMPLES / "board-v1.toml").read_text("utf-8")
LINES = BOARD.split("\n")


def complaint(text):
    with pytest.raises(BadFileError) as refused:
        parse_toml(text, "mine.toml")
    return str(refused.value)


def test_a_number_with_its_thousands_marked_is_named():
    with pytest.raises(BadFileError, match=r"line 1: 15\.000 looks like thousands.* as 15000"):
        ml.load_board(SAMPLES / "board-thousands.toml")


@pytest.mark.parametrize(
    "line",
    [
        "cash = 1,500",
        "cash = 1 500",
        "cash = 1.500.000",
        "space = { price = 2,200, rent = [1] }",
        "rent = [50,200,600,1,400,1,700,2,000]",
        "rent = [1,500, 2,500]",
        "rent = [1,500]",
        "rent = [500, 7,100]",
        "rent = [\n  250,\n  1,500,\n]",
    ],
)
def test_thousands(line):
    assert "digits alone" in complaint(line)


@pytest.mark.parametrize(
    "line",
    [
        "rent = [2,10,30,90,160,250]",
        "rent = [25,50,100,200]",
        "rent = [25, 50,100, 200]",
        "rent = [250, 1, 500]",
        "cash = 1_500",
        "cash = 1500.0",
        'name = "Win 1,000" # or 2.000',
        'name = """Win\n1.000"""',
    ],
)
def test_what_only_resembles_thousands(line):
    assert list(parse_toml(line, "mine.toml")) == [line[:4]]


@pytest.mark.parametrize(
    ("slip", "lines_down"),
    [
        (lambda line: re.sub(r"\},$", "}", line), 1),
        (lambda line: re.sub(r'^([^#"]*"[^"]*)"', r"\1", line), 0),
        (lambda line: re.sub(r'^([^#"]*)"([^"]*)"', r"\1“\2”", line), 0),
        (lambda line: re.sub(r"\] \}", " }", line), 0),
    ],
)
def test_a_slip_quotes_its_line_or_for_a_missing_comma_the_next(slip, lines_down):
    tried = 0
    for n, line in enumerate(LINES):
        if slip(line) != line and not (lines_down and not LINES[n + 1].strip().startswith("{")):
            lines = [*LINES[:n], slip(line), *LINES[n + 1 :]]
            said = complaint("\n".join(lines))
            assert f"line {n + lines_down + 1}," in said
            assert f"`{lines[n + lines_down].strip()}`" in said
            tried += 1
    assert tried > 3


def test_rich_text_is_named():
    assert "RTF" in complaint(r"{\rtf1\ansi\ansicpg1252 " + "{" * 30 + BOARD)
