import codecs
import random
from collections import Counter
from pathlib import Path

import pytest

import monolab as ml
from monolab.board import board_from_data, board_to_data, edition
from tests import reference

SAMPLE = Path(__file__).parents[1] / "samples" / "board-v1.toml"
TEXT = SAMPLE.read_text("utf-8")


@pytest.fixture
def load(tmp_path):
    def loaded(content):
        file = tmp_path / "school.toml"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return ml.load_board(file)

    return loaded


@pytest.mark.parametrize(("name", "decks"), [("us", "us_2008"), ("uk", "uk_classic")])
def test_the_editions_match_the_published_facts(name, decks):
    facts, board = reference.facts(), edition(name)
    for space, known in zip(board.spaces, facts["squares"], strict=True):
        for key in "price", "mortgage", "house_cost", "amount":
            assert getattr(space, key) == known.get(key, 0)
        if space.kind == "street":
            assert (space.name, list(space.rent)) == (known[f"name_{name}"], known["rent"])
            assert space.index in board.find(known["group"])
    numbers = "target", "steps", "amount", "per_house", "per_hotel"
    for deck, cards in facts["decks"][decks].items():
        theirs = Counter((c["effect"][:11], *(c.get(key, 0) for key in numbers)) for c in cards)
        ours = ((c.effect[:11], *(getattr(c, key) for key in numbers)) for c in board.decks[deck])
        assert Counter(ours) == theirs


def test_the_version_1_sample_opens_whole():
    board = ml.load_board(SAMPLE)
    assert (board.name, board.size, board.jail, board.salary) == ("Our school", 16, 4, 100)
    assert len(board.decks["surprise"]) == 8 and board.find("in detention") == (16,)
    assert board_from_data(board_to_data(board), "copy") == board


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.replace("kind =", "  KIND  =").replace('"street"', '" Street "'),
        lambda text: text.replace("spaces =", "Spaces =").replace("[decks]", "[ DECKS ]"),
        lambda text: text.replace(" = ", "\u00a0= "),
    ],
)
def test_a_file_means_the_same_however_it_was_saved(load, saved):
    text = TEXT.replace("Canteen", "Café").replace('"$"', '"€"')
    assert load(saved(text)) == load(text)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("price = 60", "prise = 60", r"space 1 \('Art Room'\).*'price'"),
        ("price = 60", "price = $60", "digits alone"),
        ("price = 60", "price = 1.5k", "digits alone"),
        ("price = 60", "price = 060", "digits alone"),
        ("price = 60", "price = -60", "space 1.*at least 1"),
        ("[4, 20, 60, 180, 320, 450]", "[4, 20]", "space 1.*6 amounts"),
        ('kind = "tax"', 'kind = "tacks"', "space 15.*'tax'"),
        ('kind = "jail"', 'kind = "free"', "space 12.*needs a jail"),
        ('kind = "go"', 'kind = "free"', "space 0.*start"),
        ('deck = "surprise"', 'deck = "suprise"', "space 2.*'surprise'"),
        ('target = "Front Gate"', 'target = "Frnt Gate"', "card 1.*'Front Gate'"),
        ('target = "Front Gate"', 'target = "Surprise"', "card 1.*Use its number"),
        ('"Our school"', "“Our school”", "line 5.*straight"),
        ('arts = "purple"', 'arts = "red;x"', "not a colour"),
        ("version = 1", "version = 3", "Upgrade"),
        ("dice = [6, 6]", "dice = " + "[" * 5000, "nested"),
        ("count = 2", "count = 100", "at most 100 cards"),
    ],
)
def test_a_mistake_is_reported_with_its_place_and_a_fix(load, right, wrong, words):
    with pytest.raises(ml.MonolabError, match=f"school.toml.*{words}"):
        load(TEXT.replace(right, wrong, 1))


@pytest.mark.parametrize(("size", "fits"), [(3, False), (4, True), (100, True), (101, False)])
def test_boards_have_4_to_100_spaces(load, size, fits):
    rest = '{ name = "広場", kind = "free" },' * (size - 1)
    text = f'spaces = [{{ name = "Go", kind = "go" }}, {rest}]'
    if fits:
        assert ml.landing_odds(ml.Rules(load(text)))["Go"] * size == 1
    else:
        with pytest.raises(ml.MonolabError, match="spaces"):
            load(text)


def test_missing_and_huge_files_are_refused(load, tmp_path):
    with pytest.raises(ml.BadFileError, match="does not exist"):
        ml.load_board(tmp_path / "none.toml")
    with pytest.raises(ml.TooLargeError, match="200,000"):
        load(TEXT + "#" * 200_000)


def test_mangled_files_give_a_working_board_or_our_error(load):
    dice, outcomes = random.Random(7), Counter()
    words = [w for line in TEXT.splitlines() if line[:1] != "#" for w in (*line.split(" "), "\n")]
    junk = [*words, "0,", "-1", "1e400", "nan", "true", "[]", "{}", '""', "\0", "1979-05-27"]
    for _ in range(600):
        mangled = list(words)
        for _ in range(dice.randint(1, 2)):
            mangled[dice.randrange(len(mangled))] = dice.choice(junk)
        try:
            board = load(" ".join(mangled))
        except ml.MonolabError:
            outcomes["refused"] += 1
        else:
            assert sum(ml.landing_odds(ml.Rules(board), first_rolls=2).values()) == 1
            outcomes["loaded"] += 1
    assert outcomes["refused"] > 100 and outcomes["loaded"] > 3
