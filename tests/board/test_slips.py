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


def test_every_number_with_its_thousands_marked_is_named():
    with pytest.raises(BadFileError, match=r"15\.000 .* 2\.000 .* 1,500 \(line 7\) look like"):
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
        "rent = [\n  250,\n  1,500,\n]",
    ],
)
def test_thousands(line):
    assert "like thousands" in complaint(line)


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
    ],
)
def test_what_only_resembles_thousands(line):
    assert list(parse_toml(line, "mine.toml")) == [line[:4]]


@pytest.mark.parametrize(
    ("slip", "fix"),
    [
        (lambda line: re.sub(r"\},$", "}", line), "comma"),
        (lambda line: re.sub(r'^([^#"]*"[^"]*)"', r"\1", line), "quotation mark"),
        (lambda line: re.sub(r'^([^#"]*)"([^"]*)"', r"\1“\2”", line), "curly"),
        (lambda line: re.sub(r'^([^#"]*)"([^"]*)"', r"\1‘\2’", line), "curly"),
        (lambda line: re.sub(r'^([^#"]*"[^"]*)"', r"\1”", line), "curly"),
        (lambda line: re.sub(r"\] \}", " }", line), "brackets"),
    ],
)
def test_a_slip_on_any_line_quotes_that_line_whole(slip, fix):
    tried = 0
    for n, line in enumerate(LINES):
        is_last_item = fix == "comma" and LINES[n + 1 : n + 2] == ["]"]
        if slip(line) != line and not is_last_item:
            said = complaint("\n".join([*LINES[:n], slip(line), *LINES[n + 1 :]]))
            assert f"line {n + 1}, which reads `{slip(line).strip()}`" in said and fix in said
            tried += 1
    assert tried > 3


def test_a_list_that_is_never_closed_is_quoted_where_it_opens():
    for n in [n for n, line in enumerate(LINES) if line == "]"]:
        opening = max(m for m in range(n) if LINES[m].endswith("["))
        assert f"line {opening + 1}, which reads" in complaint(
            "\n".join(LINES[:n] + LINES[n + 1 :])
        )


def test_rich_text_is_named():
    assert "RTF" in complaint(r"{\rtf1\ansi\ansicpg1252 " + "{" * 30 + BOARD)
