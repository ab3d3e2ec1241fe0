"""A teacher's board works everywhere that a bundled one does."""

import csv
import io

import pytest

import monolab as ml
from monolab.board.loading import bundled_text
from monolab.games import run_bots
from tests.widgets.driving import settle

STREET = 'kind = "street", price = 9, house_cost = 5, rent = [1, 2, 3, 4, 5, 6]'
NO_JAIL = f"""
currency = "円"
dice = [3, 4]
start_cash = 60
salary = 5
spaces = [
  {{ name = "Αρχή", kind = "go" }},
  {{ name = "=1+1", group = "東", {STREET} }},
  {{ name = "مدرسة", kind = "card", deck = "運" }},
  {{ name = "{"Llanfair" * 10}", group = "東", {STREET} }},
  {{ name = "<b>$x$</b>", kind = "tax", amount = 20 }},
]
[decks]
"運" = [{{ effect = "move_forward", steps = 1 }}, {{ effect = "nothing", count = 2 }}]
"""
HUNDRED = "spaces = [{}]".format(
    ",".join(
        ['{ name = "Go", kind = "go" }', '{ name = "Gaol", kind = "jail" }']
        + [f'{{ name = "Road {n}", group = "g{n // 3}", {STREET} }}' for n in range(98)]
    )
)
BOARDS = {"starter": bundled_text("starter"), "no jail": NO_JAIL, "a hundred spaces": HUNDRED}


@pytest.fixture(params=BOARDS)
def rules(request, tmp_path):
    (tmp_path / "mine.toml").write_text(BOARDS[request.param], "utf-8")
    return ml.Rules(board=ml.load_board(tmp_path / "mine.toml"))


@pytest.mark.parametrize("strategy", [None, ml.aim_for(3)], ids=["no cards", "cards"])
def test_the_simulator_agrees_with_the_exact_odds(rules, strategy):
    odds = ml.landing_odds(rules, strategy=strategy, supply=strategy and 1)
    seen = ml.simulate(rules, rolls=300_000, seed=1, strategy=strategy, supply=strategy and 1)
    assert sum(odds.values()) == 1
    for name, share in odds.items():
        low, high = seen.interval(name, 0.99999)
        assert low <= share <= high, name


def test_bots_play_it_and_a_save_needs_no_board_file(rules, tmp_path):
    game = ml.Game(["Ada", "Ben"], rules, seed=1, rounds=40)
    run_bots(game, [ml.StrongBot, ml.CautiousBot])
    game.save(tmp_path / "game.json")
    (tmp_path / "mine.toml").unlink()
    loaded = ml.load_game(tmp_path / "game.json")
    assert game.winners and (loaded.board, loaded.events[:]) == (rules.board, game.events[:])


def test_the_explorer_and_the_exports_show_its_names(rules):
    explorer = settle(ml.explore(rules))
    assert rules.board.names[0] in explorer._canvas.frame.texts
    cells = {
        cell for row in csv.reader(io.StringIO(ml.landing_odds(rules).to_csv())) for cell in row
    }
    assert {f"'{name}" if name[0] == "=" else name for name in rules.board.names} <= {
        cell.split(" (")[0] for cell in cells
    }
