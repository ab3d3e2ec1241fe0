from collections import Counter
from pathlib import Path

import pytest

from monolab.classwork.work.codes import answers_code, read_answers, read_rolls, rolls_code
from monolab.errors import BadValueError, TooLargeError

ROLLS = [7, 7, 2, 12, 5, 8, 8, 8, 9, 6]
CODE = rolls_code(ROLLS, student=1025)


def problems(found):
    return [(problem.line, problem.kind) for problem in found.problems]


def test_codes_of_version_1_still_open():
    chat = (Path(__file__).parents[1] / "samples/class-codes-v1.txt").read_text()
    first, second = read_rolls(chat).entries
    assert first.counts == {2: 1, 3: 1, 7: 3, 8: 2, 12: 1}
    assert (second.student, second.counts.total(), second.counts[7]) == (987654321, 360, 63)
    (work,) = read_answers(chat).entries
    keys = ["added later", "ten", "even", "seven", "stretch"]
    expected = ["not tried", "wrong", "right later", "right first", "not tried"]
    assert (work.lesson, [work.result(key) for key in keys]) == (1, expected)
    assert work.prediction("most") == "7"
    assert work.prediction("fair", ["Added later", "No", "Yes"]) == "Yes"
    assert work.prediction("fair", ["Reworded"]) == "something else"
    assert work.prediction("added later") is None


@pytest.mark.parametrize(
    "text",
    [
        CODE.lower(),
        f"Ada{CODE}",
        f"my rolls: **{CODE}**. Is that all right",
        f"{CODE} and some more words",
        CODE.replace("0", "O").replace("1", "l"),
        CODE.replace("O", "О").replace("0", "ο"),
        CODE.replace("-", "–"),
        CODE.replace("-", " "),
        CODE.replace("-", ""),
        CODE.replace("-", "\\-"),
        CODE.replace("-", "-\r\n> "),
        "\u200b".join(CODE),
        CODE[:15] + "\n" + CODE[15:],
        "".join(chr(ord(c) + 0xFEE0) for c in CODE),
    ],
)
def test_a_code_survives_the_chat(text):
    found = read_rolls(text)
    assert ([entry.counts for entry in found.entries], found.problems) == ([Counter(ROLLS)], [])


def test_every_single_slip_is_reported_once_and_spares_the_next_code():
    other = rolls_code([3], student=2)
    slips = {
        CODE[:n] + new + CODE[n + 1 :]
        for n in range(len(CODE))
        for new in ["", "?", *"0123456789ABCDEFGHJKMNPQRSTVWXYZ"]
        if CODE[n] != "-"
    }
    slips |= {CODE[:n] + CODE[n + 1] + CODE[n] + CODE[n + 2 :] for n in range(len(CODE) - 1)}
    slips |= {CODE[:n] for n in range(8, len(CODE))}
    for slip in slips:
        found = read_rolls(f"hello\n{slip} {other}")
        counts = [entry.counts for entry in found.entries]
        assert (counts, problems(found)) in [
            ([{3: 1}], [(2, "typo")]),
            ([Counter(ROLLS), {3: 1}], []),  # A look-alike, or a dash moved.
        ], slip


def test_ordinary_chat_holds_no_codes():
    found = read_rolls("my rolls 1-6 are odd\nplans1 ans: 3\nbeans or rolls I think\n2026-12-25")
    assert (found.entries, found.problems) == ([], [])


def test_the_same_rolls_from_two_students_both_count():
    found = read_rolls(f"{rolls_code(ROLLS)} {rolls_code(ROLLS)}")
    assert (len(found.entries), found.problems) == (2, [])


def test_duplicates_and_replacements():
    newer = rolls_code([*ROLLS, 4], student=1025)
    found = read_rolls("\n".join([CODE, newer, f"> {CODE.lower()}", answers_code(1, {}, {})]))
    assert [entry.counts.total() for entry in found.entries] == [11]
    assert problems(found) == [(1, "replaced"), (3, "duplicate"), (4, "other")]


def test_the_furthest_answers_count_in_any_order():
    early, late = (answers_code(2, {}, {"a": r}, student=9) for r in ("wrong", "right later"))
    found = read_answers("\n".join([late, early, answers_code(3, {}, {}, student=9)]))
    assert [(work.lesson, work.result("a")) for work in found.entries] == [
        (2, "right later"),
        (3, "not tried"),
    ]
    assert problems(found) == [(2, "replaced")]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("1 in 6", "1/6"), ("$1,200", "1200"), ("about 16.7 %", "0.167"), ("40%", "40%"), (0, "0")],
)
def test_a_typed_prediction_keeps_its_value(typed, kept):
    (work,) = read_answers(answers_code(1, {"guess": typed}, {})).entries
    assert work.prediction("guess") == kept
    assert work.prediction("guess", ["Never", typed]) == str(typed)


def test_a_newer_version_is_named(monkeypatch):
    with monkeypatch.context() as future:
        future.setattr("monolab.classwork.work.codes.VERSIONS", {"ROLLS": 2})
        code = rolls_code(ROLLS)
    assert problems(read_rolls(code)) == [(1, "newer")]


def test_codes_are_short_and_hold_the_limit():
    assert len(CODE) <= 35
    counts = dict.fromkeys(range(2, 201), 5000)
    assert read_rolls(rolls_code(counts)).entries[0].counts == counts


@pytest.mark.parametrize("rolls", [[], "7 8", 7, [1], [7.5], [(0, 3)], {7: -1}, {7: 10**6 + 1}])
def test_bad_rolls(rolls):
    with pytest.raises(BadValueError):
        rolls_code(rolls)


@pytest.mark.parametrize("text", ["x" * 500_001, f"{CODE}\n" * 2001], ids=["text", "codes"])
def test_too_much_text(text):
    with pytest.raises(TooLargeError):
        read_rolls(text)
