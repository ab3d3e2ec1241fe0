"""The layouts that teachers make: each is read rightly or asked about, and never misread."""

import contextlib
import random
from collections import Counter
from pathlib import Path

import pytest

import monolab as ml
from monolab.classwork.tables.tallies.ambiguity import AmbiguousFileError
from monolab.errors import BadFileError, BadValueError
from tests.tables.tallies import tally_from

SAMPLES = Path(__file__).parents[1] / "samples" / "tallies"
TOTALS = range(2, 13)
FAIR = dict(zip(TOTALS, [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], strict=True))
FORTY_TWO = dict(zip(TOTALS, [2, 3, 4, 3, 5, 8, 6, 4, 3, 2, 2], strict=True))


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("tally-marks", {6: 3, 7: 4, 8: 2}),
        ("count-as-no", {6: 5, 7: 8, 8: 6}),
        ("lesson2-worksheet", FAIR),
        ("tally-and-frequency", {6: 3, 7: 4}),
        ("forms", {4: 1, 7: 1}),
        ("row-per-student", dict(zip(TOTALS, [1, 3, 4, 3, 5, 10, 6, 4, 3, 2, 1], strict=True))),
        ("column-per-student", {5: 1, 7: 3, 9: 1}),
        ("dice-headed-as-rolls", {5: 1, 7: 2}),
        ("summary-rows", {5: 1, 7: 2}),
        ("roll-total", FORTY_TWO),
        ("trial-n", {3: 1, 7: 1, 8: 1}),
        ("one-column", {5: 1, 7: 2}),
        ("text-beside-sum", {5: 1, 7: 2}),
    ],
)
def test_samples_that_are_read(name, counts):
    assert ml.read_tally(SAMPLES / f"{name}.csv") == counts


@pytest.mark.parametrize(
    ("name", "cause", "offered"),
    [
        ("tally-ones", "a number, or tally marks", {6: 3, 7: 4}),
        ("second-count", "Count 2", {6: 9, 7: 17}),
        ("rows-above-header", "rows 1 and 2", {3: 1}),
    ],
)
def test_an_ambiguity_is_named_and_each_answer_settles_it(name, cause, offered):
    with pytest.raises(AmbiguousFileError, match=cause) as asked:
        ml.read_tally(SAMPLES / f"{name}.csv")
    answers = [answer.arguments for answer in asked.value.answers]
    assert offered in [ml.read_tally(SAMPLES / f"{name}.csv", **answer) for answer in answers]
    assert all(f"{key}={value!r}" in str(asked.value) for a in answers for key, value in a.items())


def test_three_dice_are_refused():
    with pytest.raises(BadFileError, match="3 columns of dice"):
        ml.read_tally(SAMPLES / "three-dice.csv")


def test_roles_by_heading_or_letter_and_misspelt():
    file = SAMPLES / "second-count.csv"
    assert ml.read_tally(file, columns={"count 2": "ignore"}) == {6: 5, 7: 8}
    assert ml.read_tally(file, columns={"B": "ignore"}) == {6: 4, 7: 9}
    with pytest.raises(BadValueError, match="Did you mean 'Total'"):
        ml.read_tally(file, columns={"Totl": "total"})
    with pytest.raises(BadValueError, match="'marks'"):
        ml.read_tally(file, columns={"Total": "sums"})
    with pytest.raises(BadValueError, match="no row 9"):
        ml.read_tally(file, skip_rows=[9])


def sheets(seed):
    """One class's rolls, and the sheets that could hold them: those to read, and the ambiguous."""
    dice = random.Random(seed)
    each = dice.choice([8, 12, 30])
    names = ["Ada", "Ben", "Max"]
    thrown = {n: [(dice.randint(1, 6), dice.randint(1, 6)) for _ in range(each)] for n in names}
    rolled = {name: [a + b for a, b in pairs] for name, pairs in thrown.items()}
    pairs = [pair for name in names for pair in thrown[name]]
    rolls = [a + b for a, b in pairs]
    count, size = Counter(rolls), len(rolls)
    own = {name: [rolled[name].count(t) for t in TOTALS] for name in names}
    counts = [count[t] for t in TOTALS]
    numbered = list(enumerate(rolls, 1))
    strokes = {t: " ".join(["卌"] * (count[t] // 5) + ["|" * (count[t] % 5)]) for t in TOTALS}
    running = [sum(counts[: n + 1]) for n in range(11)]
    percents = [round(100 * n / size) for n in counts]

    def down(header, *columns):
        return [header.split(","), *zip(*columns, strict=True)]

    read = [
        down("Sum,Freq.", TOTALS, counts),
        down("Score,f,fx", TOTALS, counts, [t * count[t] for t in TOTALS]),
        down("Augensumme,Anzahl", TOTALS, counts),
        down("Silmäluku,Kpl", TOTALS, counts),
        down("Outcome,Tally,Total", TOTALS, strokes.values(), counts),
        down("Total,Tally", TOTALS, strokes.values()),
        down("Total,Tally,Count", TOTALS, ["1" * n for n in counts], counts),
        down("Total,Count,Expected,Percent", TOTALS, counts, FAIR.values(), percents),
        down("Total,Count,So far,Out of 100", TOTALS, counts, running, percents),
        down("Number rolled,Number of times", range(1, 13), [0, *counts]),
        down("#,Total,Count", range(1, 12), TOTALS, counts),
        down("Total,Ada,Ben,Max", TOTALS, *own.values()),
        [
            *down("Sum,Ada,Ben,Max,Class", TOTALS, *own.values(), counts),
            ["Total", *[each] * 3, size],
        ],
        down("Total,Group 1,Group 2,Group 3,Total rolls", TOTALS, *own.values(), counts),
        [["Group", "Total", "Count"]]
        + [
            [g, t, n]
            for g, name in enumerate(names, 1)
            for t, n in zip(TOTALS, own[name], strict=True)
        ],
        [
            row
            for n in names
            for row in ([f"{n}'s dice"], *down("Total,Count", TOTALS, own[n]), ["Total", each])
        ],
        down(
            "Total,Count,,Total,Count,,Total,Count",
            *[c for n in names for c in (TOTALS, own[n], [""] * 11)],
        ),
        [["Our dice"], ["Total", *TOTALS, "All"], ["Count", *counts, size]],
        [TOTALS, counts],
        [["", *TOTALS], ["Tally", *strokes.values()]],
        [
            ["Name", *TOTALS, "Total"],
            *([n, *own[n], each] for n in names),
            ["Total", *counts, size],
        ],
        [
            ["Student", *TOTALS],
            *([n, *(c or "" for c in own[name])] for n, name in enumerate(names, 1)),
        ],
        [["Timestamp", "Your name", *(f"How many {t}s?" for t in TOTALS)]]
        + [["3/1/2026 9:10:22", name, *own[name]] for name in names],
        [["Roll", *range(1, size + 1)], ["Total", *rolls]],
        [["Die 1", *(a for a, _ in pairs)], ["Die 2", *(b for _, b in pairs)]],
        [["Name", *(f"Roll {n + 1}" for n in range(each))], *([n, *rolled[n]] for n in names)],
        [["Name", *range(1, each + 1)], *([n, *rolled[n]] for n in names)],
        [[name, *rolled[name]] for name in names],
        down("Roll,Ada,Ben,Max", range(1, each + 1), *rolled.values()),
        [["Name", "Your rolls"], *([n, " ".join(map(str, rolled[n]))] for n in names)],
        [["n", "Total"], *numbered],
        [["Versuch", "Ergebnis"], *numbered],
        numbered,
        [["No.", "Score"], *numbered, ["Average", 7.1], ["Min", min(rolls)], ["Max", max(rolls)]],
        [["Name", "Roll"], *([name, roll] for name in names for roll in rolled[name])],
        [["Id", "Start time", "Email", "What was your total?", "Your guess"]]
        + [[n, "1/3/26 9:10", "anonymous", roll, 7] for n, roll in numbered],
        [["Timestamp", "What did the first die show?", "What did the second die show?"]]
        + [["2026-03-01 09:10", *pair] for pair in pairs],
        [["Trial", "Mine", "Yours", "Sum", "Difference"]]
        + [[n, a, b, a + b, abs(a - b)] for n, (a, b) in enumerate(pairs, 1)],
        [["Dice"], *([f"{a} + {b}"] for a, b in pairs)],
        [["Period", 3], ["Total"], *([roll] for roll in rolls), ["Rolled on Monday by everyone"]],
    ]
    ambiguous = [
        down("Total,Count,Class", TOTALS, counts, [3 * n + 2 for n in counts]),
        down("Total,Count,Last year", TOTALS, counts, own["Ada"]),
        down("Total,Ours,Ideal", TOTALS, counts, FAIR.values()),
        down("Total,Count A,Count B,Count C", TOTALS, *own.values()),
        down("Total,Shoe size", rolls, [dice.randint(3, 9) for _ in rolls]),
        down("Total,How many rolls did you make?", rolls, [10] * size),
        down("Ada,Ben", *zip(*pairs, strict=True)),
        down("Total,Count", TOTALS, [n or "" for n in counts]),
    ]
    return count, read, ambiguous


def as_csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


@pytest.mark.parametrize("seed", range(25))
def test_one_class_in_every_layout(seed):
    count, read, ambiguous = sheets(seed)
    for rows in read + ambiguous:
        try:
            found = [tally_from(as_csv(rows), "class.csv")]
        except AmbiguousFileError as error:
            assert rows in ambiguous, str(error)
            found = []
            for answer in error.answers:
                with contextlib.suppress(AmbiguousFileError):
                    found.append(tally_from(as_csv(rows), "class.csv", **answer.arguments))
        assert count in found, as_csv(rows).decode()


@pytest.mark.parametrize(
    "text",
    [
        "Count\n2\n3\n4\n6\n5",
        "3\n2\n4\n5\n8\n9\n7\n5\n4\n3\n2",
        "3,2,4,5,8,9,7,5,4,3,2",
        "Total,Tally\n6,IIII II\n7,III",
        "Total,Tally,Count\n6,III,4\n7,II,2",
        "Total,Tally\n6,IV\n7,V",
        "Roll 1,Roll 2,Roll 3\n2,3,4\n5,6,2",
        "Total,Expected\n" + "\n".join(f"{t},{n}" for t, n in FAIR.items()),
        "Name,,3,4,5\nAda,1,2,4,3",
        "Die,Count\n2,4\n3,5\n6,6",
        "Total,Tally\n6,\n7,\n8,",
        "Face,Count\n1,4\n2,5\n3,6",
        ",1,2,3,4,5,6\n"
        + "\n".join(f"{a}," + ",".join(str(a + b) for b in range(1, 7)) for a in range(1, 7)),
    ],
)
def test_what_only_looks_like_rolls_is_not_read(text):
    with pytest.raises(BadFileError):
        tally_from(text.encode(), "class.csv")


def tally_of(header, line):
    return "\n".join([header, *(f"{t},{line(n)}" for t, n in FORTY_TWO.items())]).encode()


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("Sum,Group 1,Group 2,Class total", lambda n: f"{n // 2},{n - n // 2},{n}"),
        ("Sum,Ada,Ben,All", lambda n: f"{n // 2},{n - n // 2},{n}"),
        ("Sum,Frequency,Rank", lambda n: f"{n},{9 - n}"),
        ("Total,Tally,Total", lambda n: f"{'|' * n},{n}"),
        ("Possible sums,Frequency", str),
        ("Sum,Forecast,Real", lambda n: f"{9 - n},{n}"),
        ("Summe,Erwartet,Beobachtet", lambda n: f"{9 - n},{n}"),
        ("Somme,Effectif,Fréquence", lambda n: f"{n},{n / 42:.2f}"),
        ("Sum,Frequency", lambda n: f"{n} times"),
    ],
)
def test_small_counts_with_more_beside_them_are_a_tally(header, line):
    assert tally_from(tally_of(header, line), "class.csv") == FORTY_TWO


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("Sum,Mine,Whole class", lambda n: f"{n // 2},{n}"),
        ("Summe,Ich,Klasse", lambda n: f"{n // 2},{n}"),
        ("Sum,After 20 rolls,After 42 rolls", lambda n: f"{n // 2},{n}"),
        ("Sum,Ada,Ben,Total", lambda n: f"{n // 2},{n - n // 2},{n + 1}"),
        ("Sum,O,E", lambda n: f"{n},{9 - n}"),
        ("Sum,Ada,Points", lambda n: f"{n},{9 - n}"),
        ("Sum,Real dice,Computer", lambda n: f"{n},{9 - n}"),
    ],
)
def test_counts_that_may_overlap_are_not_added_unasked(header, line):
    content = tally_of(header, line)
    with pytest.raises(AmbiguousFileError) as asked:
        tally_from(content, "class.csv")
    answers = asked.value.answers
    assert FORTY_TWO in [tally_from(content, "class.csv", **a.arguments) for a in answers]


@pytest.mark.parametrize(
    "text",
    [
        "Total\n7\n5\n7\n\nMode\n7",
        "Total\n7\n5\n7\nMedian\n7\nRange\n2",
        "Name,Total\nExample,9\nAda,7\nBen,5\nCy,7",
        "Dice\n3+4=7\n1 + 4 = 5\n6+1=7",
    ],
)
def test_a_summary_an_example_or_a_worked_sum_is_no_extra_roll(text):
    assert tally_from(text.encode(), "class.csv") == {5: 1, 7: 2}


@pytest.mark.parametrize("heading", ["Number of sevens", "How many doubles?", "Sixes", "7s"])
def test_how_often_something_happened_is_not_taken_for_rolls(heading):
    with pytest.raises(BadFileError):
        tally_from(f"Name,{heading}\nAda,5\nBen,7\nCy,4".encode(), "class.csv")


@pytest.mark.parametrize(
    "header", ["Who,Lucky number,Got", "Name,Klasse,Wurf", "Timestamp,Which set?,What came up?"]
)
def test_answers_to_different_questions_are_not_pooled_as_rolls(header):
    content = f"{header}\nAda,8,7\nBen,3,5\nCy,8,7".encode()
    with pytest.raises(AmbiguousFileError) as asked:
        tally_from(content, "class.csv")
    answers = asked.value.answers
    assert {5: 1, 7: 2} in [tally_from(content, "class.csv", **a.arguments) for a in answers]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Mark\nAda,7\nBen,5\nCy,7",
        "Name,Score\nAda,7\nBen,5\nCy,7",
        "Student,Mark\n1,7\n2,5\n3,7",
        "Mark\n7\n5\n7",
        "Ada,7\nBen,5\nCy,7",
        "Name,Test 1,Test 2\nAda,7,5\nBen,7,",
    ],
)
def test_what_may_be_marks_for_a_test_is_asked_about(text):
    with pytest.raises(AmbiguousFileError, match="not clear what the numbers") as asked:
        tally_from(text.encode(), "class.csv")
    assert tally_from(text.encode(), "x", **asked.value.answers[0].arguments) == {5: 1, 7: 2}


def test_two_students_with_the_same_counts_both_count():
    content = tally_of("Sum,Ada,Ben,Cy", lambda n: f"{n},{n},0")
    assert tally_from(content, "class.csv").total() == 84


def test_figures_beside_a_tally_are_asked_about():
    text = b"Score,Frequency,,,\n6,3,,Mean,6.9\n7,5,,Rolls,10\n8,2"
    with pytest.raises(AmbiguousFileError, match="column E") as asked:
        tally_from(text, "class.csv")
    assert tally_from(text, "class.csv", **asked.value.answers[0].arguments) == {6: 3, 7: 5, 8: 2}


def test_a_column_headed_max_is_a_student_unless_it_holds_the_maxima():
    assert tally_from(b"Ada,Ben,Max\n7,9,9\n8,4,8\n3,7,7", "x") == {3: 1, 4: 1, 7: 2, 8: 1, 9: 1}
    assert tally_from(b"Ada,Ben,Max\n7,9,5\n8,4,8\n3,7,7", "x").total() == 9


def test_a_count_that_numbers_the_lines_is_asked_about():
    with pytest.raises(AmbiguousFileError, match=r"leaving out 'Count' \(5 rolls"):
        tally_from(b"Total,Count\n7,1\n4,2\n7,3\n9,4\n6,5", "x")


def test_one_stray_nul_does_not_turn_a_file_into_utf_16():
    with pytest.raises(BadFileError, match="not a text file"):
        tally_from(b"Name,Total\nAda\0,7\nBen,8\nCyril,9\n\n", "x")
