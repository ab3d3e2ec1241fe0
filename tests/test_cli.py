import csv
import io
import json
from fractions import Fraction

import pytest

import monolab as ml
from monolab.cli import COMMANDS, main, notebooks
from monolab.course import student_edition


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def ran(command, status=0):
        assert main(command.split()) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return ran


def test_the_table_is_ranked_and_states_its_assumptions(run):
    lines = run("odds").splitlines()
    assert lines[3].split() == ["2", "Illinois", "Avenue", "3.186%"]
    assert "In jail the player pays at once." in lines


def test_csv_and_json_hold_the_exact_fractions(run):
    options = "odds --board UK --jail stay --aim-for orange 39 --supply 1/2 --format"
    odds = ml.landing_odds(
        ml.Rules("uk"), jail="stay", strategy=ml.aim_for("orange", 39), supply=0.5
    )
    as_json = json.loads(run(f"{options} json"))
    assert as_json["version"] == 1 and as_json["assumptions"] == list(odds.assumptions)
    for rows in as_json["spaces"], csv.DictReader(io.StringIO(run(f"{options} csv"))):
        assert [Fraction(row["exact"]) for row in rows] == list(odds.values())


def test_a_deck_and_dice_of_your_own(run):
    rules = ml.Rules("teaching", [[0, 2, 2], 3], strategy_deck=ml.StrategyDeck({3: 2, -1: 1}, 2))
    odds = ml.landing_odds(rules, strategy=ml.aim_for(3), first_rolls=3)
    deck = "--deck=-1:1,+3:2 --dealt 2 --aim-for 3 --first-rolls 3"
    assert run(f"odds --board teaching --dice 0,2,2 3 {deck}") == f"{odds!r}\n"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--aim-for ornage", "Did you mean 'orange'?"),
        ("--board france", "us, uk, teaching or a board file"),
        ("--board none.toml", "does not exist"),
        ("--supply 0.5", "strategy"),
        ("--deck=+3:12", "nobody plays a card"),
        ("--deck=3,-3 --aim-for orange", "--deck=+3:12,-3:12"),
        ("--dice 6 six", "1,2,2,3,3,4"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(run, options, words):
    message = run(f"odds {options}", status=2)
    assert words in message and message.count("\n") == 1


def test_a_new_board_works_and_never_replaces_a_file(run, tmp_path):
    run("board new")
    assert "Art Room" in run("odds --board my-board.toml")
    (tmp_path / "my-board.toml").write_text("mine")
    assert "exists already" in run("board new", status=2)
    assert (tmp_path / "my-board.toml").read_text() == "mine"


def test_copying_keeps_an_edited_notebook_and_restores_a_deleted_one(tmp_path, capsys):
    first, second, *_ = originals = notebooks.bundled_notebooks()
    folder = notebooks.copy_notebooks(tmp_path / "work")
    assert sorted(file.name for file in folder.iterdir()) == [file.name for file in originals]
    (folder / first.name).write_text("edited")
    (folder / second.name).unlink()
    notebooks.copy_notebooks(folder)
    assert (folder / first.name).read_text() == "edited"
    assert json.loads((folder / second.name).read_text()) == student_edition(second)
    assert f"Kept your own {first.name}." in capsys.readouterr().out


def test_a_folder_that_cannot_be_made_is_reported(run, tmp_path):
    (tmp_path / "file").touch()
    assert "Name another folder" in run("lab file", status=2)


def test_copy_only_starts_no_server(run, tmp_path):
    assert "Your notebooks are in" in run("lab mine --copy-only")
    assert (tmp_path / "mine" / "13-fairer-game.ipynb").exists()


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("lesson 16 --no-browser --port 8933 nb", {"lesson": "16", "folder": "nb", "port": 8933}),
        (
            "lesson 16 --Voila.theme=dark nb",
            {"folder": "nb", "for_jupyter": ["--Voila.theme=dark"]},
        ),
        ("quiz dice.toml --no-browser nb", {"file": "dice.toml", "folder": "nb"}),
        ("quiz --no-browser", {"file": None, "folder": "monolab-notebooks"}),
        ("lab --full --debug", {"folder": None, "for_jupyter": ["--debug"]}),
        ("grades one --roster 7b.csv two -", {"records": ["one", "two", "-"]}),
        ("print 1 -o out 2", {"work": ["1", "2"]}),
    ],
)
def test_options_may_come_anywhere(monkeypatch, line, wanted):
    given, words = {}, line.split()
    module = words[0].replace("print", "print_")
    monkeypatch.setattr(f"monolab.cli.{module}.run", lambda options: given.update(vars(options)))
    assert main(words) == 0 and wanted.items() <= given.items()


@pytest.mark.parametrize("line", ["play nb", "lab nb", "lesson 1 nb", "quiz q.toml nb", "odds"])
def test_a_word_too_many_is_refused_and_never_reaches_jupyter(capsys, line):
    with pytest.raises(SystemExit, match="2"):
        main([*line.split(), "stray"])
    assert "arguments: stray" in capsys.readouterr().err


@pytest.mark.parametrize("command", [name.rstrip("_") for name in COMMANDS])
def test_each_command_has_help(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: monolab {command} ")
