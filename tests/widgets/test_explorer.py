"""The explorer, driven from Python. Figures for orange come from a separate implementation."""

import re
import threading
from fractions import Fraction

import pytest
import sympy

import monolab as ml
from monolab._display import percent, points
from monolab.widgets.explorer.setting import Models
from tests.drawing.boards import odd_board, starter
from tests.widgets.driving import choose, click, open_tab, painted, said, settle

AIM = ml.aim_for("orange")


def headline(explorer):
    return next(m.text for m in explorer._canvas.frame.marks if getattr(m, "size", 0) == 50)


def test_the_first_screen_is_the_classic_game_beside_what_cards_can_do():
    explorer = settle(ml.explore())
    assert " ".join(map(percent, ml.landing_odds().floats)) in " ".join(painted(explorer))
    assert headline(explorer) == "8.81%"
    assert "Real hand of 2 15.75% Unlimited cards 21.11%" in " ".join(painted(explorer))
    data, _ = explorer._repr_mimebundle_()
    assert "image/png" in data and "application/vnd.jupyter.widget-view+json" in data
    assert data["text/plain"].endswith("The orange group: 8.81%.")


def test_each_control_changes_the_model():
    explorer = ml.explore()
    for controls, odds in [
        ({"supply": 50}, "15.163702%"),
        ({"jail": "Try for doubles"}, "14.110095%"),
        ({"hand_limit": "1 card"}, "12.957427%"),
        ({"jail": "Pay at once", "play": "Best play for the targets"}, "14.469144%"),
        ({"play": "Avoid the targets", "hand_limit": 0, "supply": 100}, "0.168600%"),
        ({"play": "Aim for the targets", "countered": 50}, "15.145670%"),
        ({"play": "No cards: classic"}, "8.813171%"),
    ]:
        assert odds in said(choose(explorer, **controls))
    assert explorer._controls.supply.disabled
    assert "Mayfair" in painted(choose(explorer, board="UK edition"))


def test_a_click_shows_the_exact_value_or_changes_the_targets():
    explorer = ml.explore(strategy=AIM, supply=0.37)
    click(explorer, 24)
    exact = ml.landing_odds(strategy=AIM, supply=Fraction(37, 100))[24]
    assert f"{exact.p}{exact.q}" in said(explorer) and headline(explorer) == percent(exact)
    assert "On 37 rolls in 100" in explorer._controls.words.value

    choose(explorer, clicking=True)
    for place in (24, 16):
        click(explorer, place)
    odds = ml.landing_odds(strategy=ml.aim_for(18, 19, 24), supply=0.37)
    assert headline(explorer) == percent(odds[24])
    choose(explorer, is_target=False, look="The targets")
    assert explorer._controls.targets == (18, 19)
    for place in (18, 19):
        click(explorer, place)
    assert "Choose a target" in choose(explorer, clicking=False)._controls.words.value
    choose(explorer, target_list="The red group")
    assert "Aiming for the red group" in painted(explorer)


def test_maps_and_reasons_are_those_of_compare():
    explorer = ml.explore(strategy=AIM)
    change = ml.compare(ml.landing_odds(), ml.landing_odds(strategy=AIM))
    maps = explorer._controls.map.options[1:]
    for (label, _), part in zip(maps, (change, change.direct, change.knock_on), strict=True):
        choose(explorer, map=label)
        assert " ".join(map(points, part.floats)) in " ".join(painted(explorer))
    open_tab(explorer, "Why")
    assert change.why("orange") in said(explorer) and headline(explorer) == "+12.30"


def test_the_teaching_board_shows_its_whole_formula():
    rules, p = ml.Rules("teaching"), sympy.Symbol("p")
    explorer = ml.explore(rules)
    open_tab(explorer, "Formula")
    shown = re.search('ml-quotient"><span>(.*?)</span><span>(.*?)<', explorer._views[3].text.value)
    as_typed = str.maketrans({"−": "-", "²": "^2", "³": "^3", "⁴": "^4"})
    top, bottom = (
        sympy.parse_expr(part.translate(as_typed), transformations="all") for part in shown.groups()
    )
    formula = ml.landing_odds(rules, strategy=AIM, supply=p)["orange"]
    assert sympy.cancel(top / bottom - formula) == 0


def test_best_play_and_simulation_sit_beside_the_model():
    explorer = ml.explore(ml.Rules(hand_limit=1), seed=1)
    open_tab(explorer, "Best")
    assert headline(explorer) == "14.47%" and "Your strategy 13.87%" in " ".join(painted(explorer))
    assert "<img" in explorer._below.value
    view = open_tab(explorer, "Simulate")
    result = ml.simulate(ml.Rules(hand_limit=1), rolls=100_000, seed=1, strategy=AIM)
    assert f"about {percent(result['orange'])}" in said(explorer) and not explorer._below.value
    view.again.click()
    assert "with seed 2" in said(settle(explorer))
    view.real.value = True
    assert "48 Strategy Cards" in said(settle(explorer))


def test_rolling_by_hand_and_in_bulk():
    explorer = ml.explore(ml.Rules("teaching"), strategy=AIM, seed=1)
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


def test_a_slow_solve_shows_progress_leaves_the_controls_live_and_never_shows_stale(monkeypatch):
    explorer, odds = settle(ml.explore(strategy=AIM)), Models.odds
    started, release = threading.Event(), threading.Event()

    def slow(models, setting):
        if setting.hand_limit == 1:
            started.set()
            release.wait()
        return odds(models, setting)

    monkeypatch.setattr(Models, "odds", slow)
    try:
        explorer._controls.hand_limit.value = 1
        started.wait()
        assert "ml-busy" in explorer._status.value and not said(explorer)
        assert not any("%" in text for text in painted(explorer))
        explorer._controls.hand_limit.value = 0
        explorer._controls.supply.value = 50
        assert headline(explorer) == "15.16%"
    finally:
        release.set()
    assert headline(settle(explorer)) == "15.16%" and not explorer._status.value


def lowest_card(situation):
    return situation.hand[0] if situation.roll > 9 else None


@pytest.mark.parametrize(
    "rules",
    [
        ml.Rules(starter(), extension="wild"),
        ml.Rules(odd_board(4, jail=2), reroll_after_jail=True),
        ml.Rules(odd_board(7), dice=(1, 8), hand_limit=1),
    ],
    ids=repr,
)
def test_every_tab_works_on_other_boards_with_any_strategy(rules):
    explorer = ml.explore(rules, strategy=lowest_card)
    odds = ml.landing_odds(rules, strategy=lowest_card)
    assert " ".join(map(percent, odds.floats)) in " ".join(painted(explorer))
    click(explorer, 3 if rules.board.size < 5 else 4)
    for play, _ in explorer._controls.play.options:
        choose(explorer, play=play)
        for title in explorer._tabs.titles:
            view = open_tab(explorer, title)
            assert said(explorer) and "Working" not in said(explorer)
            assert "No odds to show" not in painted(explorer) and explorer.error is None
            assert "<b>$x$" not in view.text.value


def test_a_large_board_gets_its_fraction_and_a_curve_but_no_formula():
    rules = ml.Rules(odd_board(61), dice=(2, 2))
    explorer = settle(ml.explore(rules, strategy=ml.aim_for(4), supply=0.5))
    exact = ml.landing_odds(rules, strategy=ml.aim_for(4), supply=0.5)[4]
    assert f"{exact.p}{exact.q}" in said(explorer) and "<b>$x$</b> 4: " in said(explorer)
    open_tab(explorer, "Formula")
    assert "too large for a formula" in said(explorer) and "Supply p" in painted(explorer)


def test_a_strategy_that_fails_later_shows_why():
    explorer = ml.explore(
        strategy=lambda situation: situation.rules.board.find("Boardwalk") and None
    )
    choose(explorer, board="UK edition")
    assert "No space or group is called 'Boardwalk'" in said(explorer)
    assert "No odds to show" in painted(explorer) and not explorer._status.value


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
        ({"jail": "escape"}, "jail must be"),
    ],
)
def test_bad_arguments_are_refused_in_the_cell(arguments, message):
    with pytest.raises(ml.MonolabError, match=message):
        ml.explore(**arguments)
