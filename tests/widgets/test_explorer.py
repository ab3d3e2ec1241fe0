"""The explorer, driven from Python. Figures for orange come from a separate implementation."""

import itertools
import re
import subprocess
import sys
from fractions import Fraction

import pytest
import sympy
from ipywidgets.widgets.widget import _instances

import monolab as ml
from monolab._display import percent, points
from monolab.widgets.explorer import setting
from tests.drawing.boards import odd_board, starter
from tests.widgets.driving import choose, click, headline, open_tab, painted, said, settle

AIM = ml.aim_for("orange")


@pytest.fixture(autouse=True)
def short_games(monkeypatch, no_threads):
    """Most tabs compare with a game of the usual length, which takes a second to solve."""
    monkeypatch.setattr(setting, "GAME_ROLLS", 6)


@pytest.mark.native("vl-convert")
def test_the_first_screen_is_the_classic_game_beside_what_earned_cards_do(monkeypatch):
    monkeypatch.setattr(setting, "GAME_ROLLS", 40)
    explorer = settle(ml.explore())
    assert " ".join(map(percent, ml.landing_odds(first_rolls=40).floats)) in " ".join(
        painted(explorer)
    )
    assert headline(explorer) == "8.93% 16.72%"
    assert "No cards 8.93% Earned cards 16.72% Unlimited cards 21.43%" in " ".join(
        painted(explorer)
    )
    data, _ = explorer._repr_mimebundle_()
    assert "image/png" in data and "application/vnd.jupyter.widget-view+json" in data
    assert data["text/plain"].endswith("The orange group: 8.93%.")
    click(explorer, 39)
    assert headline(explorer) == "2.50% 2.51%"
    assert "Boardwalk: share of the first 40 rolls" in painted(explorer)
    assert headline(choose(explorer, cards="Earned at Go")) == "16.72%"
    assert headline(choose(explorer, rolls=20)) == "16.02%"


def test_the_long_run_is_never_set_beside_a_game():
    explorer = choose(ml.explore(), long_run=True)
    assert headline(explorer) == "8.81%"
    for title in "Odds", "Hand", "Formula":
        open_tab(explorer, title)
        assert not any("Earned" in text for text in painted(explorer))
    open_tab(explorer, "Hand")
    choose(explorer, cards="Earned at Go")
    assert not explorer._controls.long_run.value and explorer._controls.long_run.disabled
    limited = ml.landing_odds(ml.Rules(hand_limit=1), strategy=AIM, first_rolls=6)
    assert f"Hand limit of 1 {percent(limited['orange'])}" in " ".join(painted(explorer))


def test_a_strategy_plays_earned_cards_unless_a_supply_is_named():
    earned = ml.landing_odds(strategy=AIM, first_rolls=6)
    explorer = ml.explore(strategy=lambda situation: AIM(situation))
    assert "progressbar" in explorer._results.worker.bar.value
    assert headline(settle(explorer)) == percent(earned["orange"])
    assert headline(settle(ml.explore(supply="earned"))) == percent(earned["orange"])
    assert headline(settle(ml.explore(strategy=AIM, supply=1))) == "21.11%"
    assert headline(settle(ml.explore(strategy=AIM, supply=1, first_rolls=40))) == "21.43%"


def test_the_first_board_and_the_slider_need_no_slow_library():
    program = """
import sys, threading, monolab as ml
threading.Thread.start = None
sys.modules.update(dict.fromkeys(["scipy", "PIL", "sympy", "networkx"]))
explorer = ml.explore()
explorer._repr_mimebundle_()
explorer._controls.supply.value = 50
assert "15.38%" in explorer._canvas.frame.texts
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_each_control_changes_the_model():
    explorer = choose(ml.explore(), long_run=True)
    for controls, odds in [
        ({"supply": 50}, "15.163702%"),
        ({"jail": "Try for doubles"}, "14.110095%"),
        ({"hand_limit": 1, "cards": "Hand limit"}, "12.957427%"),
        ({"jail": "Pay at once", "play": "Best play to land on the targets"}, "14.469144%"),
        ({"play": "Avoid the targets", "supply": 100}, "0.168600%"),
        ({"play": "Aim for the targets", "countered": 50}, "15.145670%"),
        ({"cards": "None"}, "8.813171%"),
    ]:
        assert odds in said(choose(explorer, **controls))
    assert explorer._controls.supply.value == 0
    assert "Mayfair" in painted(choose(explorer, board="UK edition"))


def test_a_moving_slider_shows_decimals_and_says_so_until_the_fraction_arrives():
    explorer = choose(ml.explore(), long_run=True)
    explorer._controls.supply.value = 50
    assert "15.163702%" in said(explorer) and "These are decimals" in said(explorer)
    assert "182 digits" in said(settle(explorer)) and "decimals" not in said(explorer)


def test_targets_outlast_a_change_of_board():
    explorer = ml.explore(strategy=ml.aim_for("red", "Boardwalk"), supply=1)
    choose(explorer, board="UK edition")
    assert "Aiming for the red group and Mayfair" in painted(explorer)
    choose(explorer, board=ml.Rules("teaching").board.name)
    choose(explorer, board="US edition")
    assert "Aiming for the red group and Boardwalk" in painted(explorer)


def test_bringing_cards_in_looks_at_the_targets_again():
    explorer = choose(ml.explore(), long_run=True)
    click(explorer, 30)
    assert headline(explorer).startswith("0.00%")
    assert headline(choose(explorer, supply=100)) == "21.11%"
    click(explorer, 30)
    assert headline(choose(explorer, supply=50)) == "0.00%"
    click(explorer, 30)
    assert headline(explorer) == "15.16%"


def test_counters_are_on_show_and_named_beside_the_figures():
    explorer = choose(ml.explore(strategy=AIM), countered=50)
    assert any(explorer._controls.countered in row.children for row in explorer._controls.rows)
    assert "Aiming for the orange group, countered 50% of the time" in painted(explorer)


def test_the_game_tab_follows_each_roll_and_lists_its_figures():
    explorer = choose(ml.explore(strategy=AIM, supply="earned", first_rolls=8), figures=True)
    view = open_tab(explorer, "Game")
    view.roll.value = 1
    assert "you hold 1.00 cards" in said(explorer)
    view.roll.value = 8
    seven, eight = (ml.landing_odds(strategy=AIM, supply="earned", first_rolls=n) for n in (7, 8))
    last = [8 * b - 7 * a for a, b in zip(seven.floats, eight.floats, strict=True)]
    assert " ".join(map(percent, last)) in " ".join(painted(settle(explorer)))
    orange = percent(last[16] + last[18] + last[19])
    assert f"On roll 8: {orange}" in said(explorer)
    assert view.insets[-1].chart.table.rows[-1][:2] == ("8", orange)
    assert explorer._below.value.count("<table") == 3


def test_the_wait_tab_starts_from_the_space_clicked():
    explorer = ml.explore()
    view = open_tab(explorer, "Wait")
    click(explorer, 10)
    assert "49.5396% within 3 turns from Just Visiting" in said(explorer)
    assert "6.29 turns" in said(explorer)
    view.every.value = True
    wait = ml.time_to_reach("orange", start=10, every=True, strategy=AIM, supply=0.5)
    assert percent(wait.within(3), 4) in said(choose(explorer, supply=50))
    view.every.value = False
    wait = ml.time_to_reach("orange", start=10, strategy=AIM, supply="earned")
    assert percent(wait.within(3), 4) in said(choose(explorer, cards="Earned at Go"))
    view.every.value = True
    assert "never" in said(choose(explorer, supply=1, look="Go To Jail")) and not view.every.value


def test_a_click_shows_the_exact_value_or_changes_the_targets():
    explorer = ml.explore(strategy=AIM, supply=0.37)
    click(explorer, 24)
    exact = ml.landing_odds(strategy=AIM, supply=Fraction(37, 100))[24]
    assert f"{exact.p}{exact.q}" in said(explorer) and headline(explorer) == percent(exact)
    assert "on 37 rolls in 100" in explorer._controls.words.value

    choose(explorer, clicking=True)
    for place in (24, 16):
        click(explorer, place)
    odds = ml.landing_odds(strategy=ml.aim_for(18, 19, 24), supply=0.37)
    assert headline(explorer) == percent(odds[18] + odds[19] + odds[24])
    choose(explorer, look="Illinois Avenue", is_target=False)
    assert explorer._controls.targets == (18, 19)
    for place in (18, 19):
        click(explorer, place)
    assert "Choose a target" in choose(explorer, clicking=False)._controls.words.value
    choose(explorer, target_list="The red group")
    assert "Aiming for the red group" in painted(explorer)


def test_maps_and_reasons_are_those_of_compare():
    explorer = ml.explore(strategy=AIM, supply=1)
    change = ml.compare(ml.landing_odds(), ml.landing_odds(strategy=AIM, supply=1))
    maps = explorer._controls.map.options[1:]
    for (label, _), part in zip(maps, (change, change.direct, change.knock_on), strict=True):
        choose(explorer, map=label)
        assert " ".join(map(points, part.floats)) in " ".join(painted(explorer))
    open_tab(explorer, "Why")
    assert change.why("orange") in said(explorer) and headline(explorer) == "+12.30"


def test_the_teaching_board_shows_its_whole_formula():
    rules, p = ml.Rules("teaching"), sympy.Symbol("p")
    explorer = ml.explore(rules)
    view = open_tab(explorer, "Formula")
    shown = re.search('ml-quotient"><span>(.*?)</span><span>(.*?)<', view.text.value)
    as_typed = str.maketrans({"−": "-", "²": "^2", "³": "^3", "⁴": "^4"})
    top, bottom = (
        sympy.parse_expr(part.translate(as_typed), transformations="all") for part in shown.groups()
    )
    formula = ml.landing_odds(rules, strategy=AIM, supply=p)["orange"]
    assert sympy.cancel(top / bottom - formula) == 0


@pytest.mark.native("vl-convert")
def test_best_play_is_for_the_targets_and_wants_what_the_strategy_wants():
    explorer = ml.explore(ml.Rules(hand_limit=1))
    click(explorer, 39)
    view = open_tab(explorer, "Best")
    assert headline(explorer) == "14.47%" and "Your strategy 13.87%" in " ".join(painted(explorer))
    hitting = explorer._below.value
    choose(explorer, play="Avoid the targets")
    assert headline(explorer) == "3.30%" and "to miss the orange group" in said(explorer)
    assert "<img" in hitting and "<img" in explorer._below.value != hitting
    view.adopt.click()
    open_tab(explorer, "Odds")
    assert headline(explorer) == "3.30%" and not explorer._below.value


def test_a_simulation_plays_the_setting_on_show():
    explorer = ml.explore(ml.Rules(hand_limit=1), seed=1)
    view = open_tab(explorer, "Simulate")
    result = ml.simulate(ml.Rules(hand_limit=1), rolls=100_000, seed=1, strategy=AIM)
    assert f"about {percent(result['orange'])}" in said(explorer)
    view.again.click()
    assert "with seed 2" in said(settle(explorer))
    view.real.value = True
    assert "48 Strategy Cards" in said(settle(explorer))
    for controls, why in ({"countered": 50}, "nobody counters"), ({"supply": 1}, "their own cards"):
        assert why in said(choose(explorer, **controls)) and "is inside it" in said(explorer)
        assert view.real.disabled and not view.real.value


def test_rolling_by_hand_and_in_bulk():
    explorer = ml.explore(ml.Rules("teaching"), strategy=AIM, supply=1, seed=1)
    view = open_tab(explorer, "Roll")
    view.roll.click()
    total = sum(view.walker.dice)
    assert view.roll.disabled and {"+1", "−2"} <= set(painted(explorer))
    assert view.cards[2].description.startswith(f"Play +2: {explorer._board.names[total + 2]}")
    for _ in range(2):
        view.cards[2].click()
    assert view.walker.token.position == total + 2 and view.walker.rolls == 1
    for button in view.batches.values():
        button.click()
    seen, model = re.search(
        r"101,011 rolls \((.*?)%\).*?says (.*?)%", said(settle(explorer))
    ).groups()
    assert float(seen) == pytest.approx(float(model), abs=0.6)
    choose(explorer, supply=50)
    assert view.walker.rolls == 0


def test_a_slow_solve_shows_progress_leaves_the_controls_live_and_marks_what_is_stale():
    explorer = ml.explore(strategy=AIM, supply=1)
    bar = explorer._results.worker.bar
    explorer._controls.cards.label = "Hand limit"
    assert "progressbar" in bar.value and not said(explorer)
    assert not headline(explorer) and "from before your change" in " ".join(painted(explorer))
    explorer._controls.supply.value = 50
    assert headline(explorer) == "15.16%"
    assert headline(settle(explorer)) == "15.16%" and not bar.value


def test_a_closed_explorer_leaves_no_widget_and_no_job():
    ml.explore().close()  # All canvases share one widget, which the first of them makes.
    before = set(_instances)
    explorer = choose(ml.explore(), board="UK edition")
    open_tab(explorer, "Roll").batches[100_000].click()
    explorer.close()
    assert set(_instances) == before and not explorer._rolling.worker.busy


def lowest_card(situation):
    return situation.hand[0] if situation.roll > 9 else None


@pytest.mark.parametrize(
    "rules",
    [
        pytest.param(ml.Rules(starter(), extension="wild"), marks=pytest.mark.native("scipy")),
        ml.Rules(odd_board(4, jail=2), reroll_after_jail=True),
        ml.Rules(odd_board(7), dice=(1, 8), hand_limit=1),
    ],
    ids=repr,
)
def test_every_tab_works_on_other_boards_with_any_strategy(rules):
    options = {"strategy": lowest_card, "supply": None if rules.hand_limit else 1}
    explorer, odds = ml.explore(rules, **options), ml.landing_odds(rules, **options)
    assert " ".join(map(percent, odds.floats)) in " ".join(painted(explorer))
    click(explorer, 3 if rules.board.size < 5 else 4)
    kinds = itertools.cycle(["Earned at Go", "Supply", "Hand limit", "Earned at Go", "None"])
    for (play, _), cards in zip(explorer._controls.play.options, kinds, strict=False):
        choose(explorer, play=play, cards=cards)
        for title in explorer._tabs.titles:
            view = open_tab(explorer, title)
            assert said(explorer) and "Working" not in said(explorer)
            assert "No odds to show" not in painted(explorer) and explorer.error is None
            assert "<b>$x$" not in view.text.value
            too_many_laps = title == "Wait" and rules.board.size == 4
            assert "ml-message" not in view.text.value or too_many_laps


def test_a_large_board_gets_its_fraction_and_a_curve_but_no_formula():
    rules = ml.Rules(odd_board(61), dice=(2, 2))
    explorer = settle(ml.explore(rules, strategy=ml.aim_for(4), supply=0.5))
    exact = ml.landing_odds(rules, strategy=ml.aim_for(4), supply=0.5)[4]
    assert f"{exact.p}{exact.q}" in said(explorer) and "<b>$x$</b> 4: " in said(explorer)
    open_tab(explorer, "Formula")
    assert "too large for a formula" in said(explorer) and "Supply p, in %" in painted(explorer)


def test_a_strategy_that_fails_later_shows_why():
    explorer = ml.explore(
        strategy=lambda situation: situation.rules.board.find("Boardwalk") and None
    )
    choose(explorer, board="UK edition")
    assert "No space or group is called 'Boardwalk'" in said(explorer)
    assert "No odds to show" in painted(explorer) and not explorer._results.worker.busy


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": "uk"}, "ml.Rules"),
        ({"strategy": "orange"}, "must be a function"),
        ({"strategy": ml.aim_for("ornage")}, "Did you mean"),
        ({"strategy": lambda situation: 3}, "not a card in its hand"),
        ({"supply": "1/3"}, "whole percentages"),
        ({"supply": sympy.Symbol("p")}, "whole percentages"),
        ({"rules": ml.Rules(hand_limit=2), "supply": 0.5}, "Keep one"),
        ({"rules": ml.Rules(hand_limit=40)}, "Lower hand_limit"),
        ({"supply": "earned", "first_rolls": 5000}, "at most"),
        ({"jail": "escape"}, "jail must be"),
    ],
)
def test_bad_arguments_are_refused_in_the_cell(arguments, message):
    with pytest.raises(ml.MonolabError, match=message):
        ml.explore(**arguments)
