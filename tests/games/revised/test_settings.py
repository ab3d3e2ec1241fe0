import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import monolab as ml
from monolab._toml import Table
from monolab.games.bots import run_bots
from monolab.games.revised import SensibleBot, copy_settings, load_settings
from monolab.games.revised.settings import RULE_CHANGES, settings_from_table, settings_to_data

SAMPLE = Path(__file__).parents[2] / "samples" / "revised-settings-v1.toml"
TEXT = SAMPLE.read_text("utf-8")


def loaded(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    return load_settings(tmp_path / "mine.toml")


def test_our_settings_have_every_rating_and_every_kind_of_effect():
    rules = load_settings()
    assert {p.rating for p in rules.properties} == set(range(7))
    kinds = [effect.kind for effect in rules.effects]
    assert set(kinds) == {"charge", "go_to_jail", "get_out_of_jail_free", *RULE_CHANGES}
    assert 2 * kinds.count("charge") > len(kinds)
    assert all(effect.rounds for effect in rules.effects if effect.kind in RULE_CHANGES)


def test_a_teacher_can_copy_change_and_load_but_never_overwrite(tmp_path):
    file = tmp_path / "revised.toml"
    copy_settings(file)
    assert load_settings(file) == load_settings()
    file.write_text(re.sub(r"(?m)^bank = \d+", "bank = 7", file.read_text("utf-8")), "utf-8")
    with pytest.raises(ml.BadFileError, match="already exists"):
        copy_settings(file)
    game = ml.RevisedGame(["a", "b"], load_settings(file))
    assert game.bank == 7 + 2 * game.rules.bank_per_player


@pytest.mark.parametrize("rules", [load_settings(), load_settings(SAMPLE)])
def test_settings_survive_a_save(rules):
    assert settings_from_table(Table(settings_to_data(rules), "save")) == rules


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    text = TEXT.replace("\n", "  \r\n").replace("rating", "Rating").replace("charge", " CHARGE")
    assert loaded(tmp_path, text, encoding) == load_settings(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "newer"),
        ("rating = 6", "rating = 7", r"property 3 \('Gym'\): rating must be at most 6"),
        ("price_rise = 35", "price_rise = -1", "price_rise must be at least 0"),
        ("bank = 500", "bnak = 500", "Did you mean 'bank'"),
        ("bank = 500", "", "'bank' is missing"),
        ("bank = 500", "bank = 1e9", "at most 1,000,000"),
        ('"Gym"', '"café"', "another property has this name"),
        ("value = 15, rating = 2", "value = 15, rating = 0", "starter needs a rating"),
        ("amount = 11, per_property = 3,", "", "might never end"),
        ('"go_to_jail"', '"go_to_jail", count = 40', "might never end"),
        ("amount = 11, per_property = 3, per_improvement = 2,", "", "charges nothing"),
        ("count = 3", "count = 99", "at most 100 cards"),
        (", rounds = 3", "", r"effect 4 \('Sale'\): 'rounds' is missing"),
        ("properties = [\n", "properties = [\n" + "{},\n" * 58, "Keep at most 60"),
    ],
)
def test_a_mistake_is_given_its_place_and_cause(tmp_path, old, new, message):
    with pytest.raises(ml.MonolabError, match=f"mine.toml.*{message}"):
        loaded(tmp_path, TEXT.replace(old, new))


WORDS = re.findall(r'"[^"]*"|\w+|\s+|.', TEXT)
JUNK = ["", "0", "1", "100", "-1", "1.5", "nan", "true", '""', "[]", "{}", "[[1]]", "2020-01-01"]


@settings(
    max_examples=400, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(st.data())
def test_a_mangled_file_is_refused_or_gives_a_game_that_ends(tmp_path, data):
    words, values = WORDS[:], [n for n, word in enumerate(WORDS) if re.match(r'[\d"]', word)]
    for _ in range(data.draw(st.integers(1, 2))):
        place = data.draw(st.sampled_from(values) | st.integers(0, len(words) - 1))
        words[place] = data.draw(st.sampled_from(JUNK) | st.sampled_from(WORDS))
    try:
        rules = loaded(tmp_path, "".join(words))
    except ml.MonolabError:
        return
    game = ml.RevisedGame(["a", "b"], rules, seed=1)
    run_bots(game, [SensibleBot] * 2)
    assert game.bank == 0
