import json
import re
import textwrap
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from monolab.classwork.grades.class_log import ClassLog
from monolab.classwork.grades.earlier_codes import guess_in, result_in
from monolab.classwork.grades.scanner import MAX_TEXT, codes_in
from monolab.classwork.grades.sources import read_chat
from monolab.classwork.marking.options import as_options
from monolab.classwork.work import codes, symbols
from monolab.classwork.work.answers import rolls_of
from monolab.classwork.work.codes import code_for
from monolab.classwork.work.files import read_file
from monolab.classwork.work.log import Entry
from monolab.course import gradebook
from monolab.errors import TooLargeError
from tests.grades.students import SAMPLES, did

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=50)
CHAT = "".join(path.read_text() for path in sorted(SAMPLES.glob("*-code*.txt")))
CODES = {code.split("-")[0]: code for code in re.findall(r"[A-Z]+\d-[-\w]+", CHAT)}
each_kind = pytest.mark.parametrize("code", CODES.values(), ids=list(CODES))
RESTYLINGS = [
    str.lower,
    "Ada{}".format,
    "my work: **{}**. Is that all right".format,
    "{} and some more words".format,
    lambda code: code.replace("0", "O").replace("1", "l"),
    lambda code: code.replace("O", "0").replace("I", "1"),
    lambda code: code.replace("O", "О").replace("0", "ο").replace("A", "А"),
    lambda code: code.replace("-", "–"),
    lambda code: code.replace("-", " "),
    lambda code: code.replace("-", ""),
    lambda code: code.replace("-", "\\-"),
    lambda code: code.replace("-", "-\r\n> "),
    lambda code: "> " + "\n> ".join(textwrap.wrap(code, 20)),
    "\u200b".join,
    lambda code: "".join(chr(ord(c) + 0xFEE0) for c in code),
]


def test_there_is_a_sample_of_each_kind():
    assert sorted(CODES) == ["ANS1", "ANS2", "QUIZ1", "ROLLS1", "WORK3"]


def test_codes_of_version_1_still_open():
    log = ClassLog(read_chat((SAMPLES / "class-codes-v1.txt").read_text()))
    first, second = (Counter(rolls_of(work)) for work in log.works([2]))
    assert first == {2: 1, 3: 1, 7: 3, 8: 2, 12: 1} and (second.total(), second[7]) == (360, 63)
    (work,) = log.works([1])
    keys = ["added later", "ten", "even", "seven"]
    assert [result_in(work, key) for key in keys] == [None, "wrong", "right later", "right first"]
    assert guess_in(work, "most", ()) == "7" and guess_in(work, "added later", ()) is None
    assert guess_in(work, "fair", as_options(["Added later", "No", "Yes"], "")) == "Yes"
    assert guess_in(work, "fair", as_options(["Reworded"], "")) == "something else"


def test_old_codes_give_the_predictions_of_their_records():
    for version in 1, 2:
        for line in (SAMPLES / f"records-v{version}.jsonl").read_text().splitlines()[:3]:
            released = json.loads(line)
            entries = read_file(json.dumps(released["record"]).encode(), "record")
            books = [gradebook(chat=code) for code in (released["code"], code_for(entries))]
            kinds = [heading.kind for heading in books[0].questions]
            old, new = (book.students[0].marks[kinds.index("prediction") :] for book in books)
            assert [m.answer for m in old] == [m.answer.replace(" in ", "/") for m in new] != []


@each_kind
def test_a_code_survives_the_chat(code):
    (clean,) = codes_in(code)
    assert clean.entries
    for restyle in RESTYLINGS:
        assert [found.entries for found in codes_in(restyle(code))] == [clean.entries]


@each_kind
def test_a_slip_is_reported_once_and_spares_the_next_code(code):
    (clean,), (other,) = codes_in(code), codes_in(CODES["ANS2"])
    body = range(code.index("-") + 1, len(code))
    slips = {code[:n] + new + code[n + 1 :] for n in body for new in ["", "7"]}
    slips |= {code[:n] for n in body} | {"X" + code[1:]}
    for slip in slips:
        first, second = codes_in(f"hello\n{slip} {CODES['ANS2']}")
        assert first.entries == clean.entries or "typo" in first.problem, slip
        assert (first.line, second.entries) == (2, other.entries)


def test_ordinary_chat_holds_no_codes():
    chat = (
        "my rolls 1-6 are odd\nplans1 ans: 3\nbeans or rolls I think\n2026-12-25\nworking on quiz1"
    )
    assert codes_in(chat) == []


def test_a_newer_version_is_named():
    assert "newer" in codes_in(CODES["WORK3"].replace("WORK3", "WORK4"))[0].problem


@each_kind
def test_one_limit_holds_for_every_kind(code, monkeypatch):
    monkeypatch.setattr("monolab.classwork.grades.scanner.MAX_CODES", 20)
    assert len(codes_in(f"{code}\n" * 20)) == 20
    with pytest.raises(TooLargeError):
        codes_in(f"{code}\n" * 21)


@pytest.mark.parametrize("text", ["x" * (MAX_TEXT + 1), f"{CODES['QUIZ1']}\n" * 2001], ids=len)
def test_too_much_is_refused(text):
    with pytest.raises(TooLargeError):
        gradebook(chat=text)


def test_a_code_cannot_unpack_to_much():
    many = [Entry(n, "w", "s", "1", "hint", "a", "") for n in range(1000)]
    for entries in many, did(1, "", ("draft", "why", "a" * 900_000)):
        assert codes_in(code_for(entries))[0].problem


def test_a_code_holds_what_marking_needs_and_no_more():
    events = [
        ("draft", "a", "1/6"),
        ("right", "a", "1/6"),
        ("draft", "why", "So."),
        ("state", "page", "{}"),
    ]
    work = did(1, "Ada", *events)
    (code,) = codes_in(code_for([*work, work[2]._replace(key="secret", private=True)]))
    assert code.entries == work[1:3]


NAMES, TIMES = st.text(max_size=9), st.integers(0, 2**50)
REPLACES = st.dictionaries(NAMES, TIMES, max_size=2).map(lambda d: tuple(sorted(d.items())))


@seeded
@given(
    st.lists(
        st.builds(
            Entry,
            TIMES,
            NAMES,
            NAMES,
            NAMES,
            st.just("draft"),
            NAMES,
            st.text(),
            st.just(True),
            REPLACES,
            st.just(False),
        ),
        max_size=4,
    )
)
def test_entries_come_back_with_their_ids(entries):
    assert codes_in(f"Ada: {code_for(entries)} ok") == [(1, 1, sorted(entries), "")]


@seeded
@given(st.integers(0, 8), st.recursive(st.none() | st.integers() | NAMES, st.lists, max_leaves=4))
def test_nonsense_with_a_good_checksum_is_accounted_for(place, nonsense):
    data = codes.columns(did(1, "", ("draft", "a", "1")))
    data[place] = nonsense
    assert len(read_chat(f"WORK3-{symbols.packed(data, codes._DICTIONARY)}")) == 1
