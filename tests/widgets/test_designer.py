"""The explorer's Design tab. Figures for orange come from a separate implementation."""

import pytest

import monolab as ml
from monolab._display import percent, points
from monolab.classwork.work.work import Work
from monolab.widgets.design import saved_design
from monolab.widgets.explorer import setting
from monolab.widgets.explorer.app import Explorer
from monolab.widgets.explorer.designer import Designer
from monolab.widgets.play import app
from tests.widgets.driving import choose, headline, open_tab, painted, said, settle
from tests.widgets.playing import buttons, press, press_main

AIM = ml.aim_for("orange")
THREES = ml.StrategyDeck({3: 12, -3: 12})
SICHERMAN = [[1, 2, 2, 3, 3, 4], [1, 3, 4, 5, 6, 8]]


@pytest.fixture(autouse=True)
def short_games(monkeypatch, no_threads):
    monkeypatch.setattr(setting, "GAME_ROLLS", 4)


def designing(explorer):
    return explorer, open_tab(explorer, "Design").editor


def drag(editor, counts):
    """Raise the bars that are wanted, and then lower the rest."""
    for card in (*counts, *editor.counts):
        editor.counts[card].value = counts.get(card, 0)


def test_cards_and_dice_give_the_separate_implementations_odds():
    explorer, editor = designing(choose(ml.explore(), long_run=True))
    editor.dice[0].value, editor.dice[1].value = "4, 3,3  2 2 1,", "１ 3 4 5 6 8"
    assert headline(settle(explorer)) == "8.81% 8.78%"
    assert "With these dice, doubles have a chance of 1/9, or 11.1%." in painted(explorer)
    assert editor.dice[0].value == "4, 3,3  2 2 1,", "What is being typed is left alone."
    editor.reset.click()
    assert editor.dice[0].value == "1 2 3 4 5 6"
    choose(explorer, supply=100)
    drag(editor, THREES.cards)
    assert headline(settle(explorer)).endswith(" 17.87%") and "only the kinds" in said(explorer)
    open_tab(explorer, "Odds")
    assert "17.872975%" in said(explorer) and "+3 and −3" in explorer._controls.words.value


def test_a_new_deck_is_dealt_and_one_more_of_each_card_is_priced():
    explorer, editor = designing(ml.explore())
    editor.examples.value = "Only +3 and −3"
    editor.dealt.value = 2

    def orange(cards):
        rules = ml.Rules(strategy_deck=ml.StrategyDeck(cards, dealt=2))
        return ml.landing_odds(rules, strategy=AIM, first_rolls=4, exact=False)["orange"]

    now = orange({3: 12, -3: 12})
    assert headline(settle(explorer)).endswith(percent(now))
    changes = orange({3: 12, -3: 13}) - now, orange({3: 13, -3: 12}) - now
    assert " ".join(points(change, 3) for change in changes) in said(explorer)
    best = ml.best_strategy("orange", explorer._controls.rules, first_rolls=4)
    assert f"−3 {best.worth(-3):.3f} +3 {best.worth(3):.3f}" in " ".join(painted(explorer))


def test_what_cannot_be_a_design_is_refused_and_the_last_one_stays():
    explorer, editor = designing(ml.explore(supply=1))
    for typed, cause in ("", "Type the number"), ("123456", "Put a space"), ("1 -2", "'-2'"):
        editor.dice[1].value = typed
        assert cause in str(editor.error) and explorer._controls.rules.dice == (6, 6)
    editor.dice[1].value = "0"
    assert not editor.error and explorer._controls.rules.dice == (6, (0,))
    drag(editor, {})
    assert "at least one card" in str(editor.error) and editor.counts[2].value == 6
    drag(editor, dict.fromkeys(range(1, 7), 1))
    assert [card for card, bar in editor.counts.items() if bar.disabled] == [*range(-6, 0)]


def test_a_bad_die_stays_in_its_box_only_as_long_as_its_warning():
    explorer, editor = designing(ml.explore(supply=1))
    editor.dice[0].value = "122334"
    choose(explorer, supply=50)
    assert editor.error and editor.dice[0].value == "122334"
    editor.counts[1].value = 20
    assert not editor.error and editor.dice[0].value == "1 2 3 4 5 6"


def test_a_refused_die_stays_as_last_finished_keeps_the_other_and_starts_no_game():
    explorer, editor = designing(ml.explore(supply=1))
    assert not any(box.continuous_update for box in editor.dice), "Half a die is never sent."
    editor.dice[0].value = "1-4"
    editor.dice[0].value = "1,2,x"
    editor.dice[1].value = "2 2"
    editor.play.click()
    assert "Die 1 has not changed. A face" in str(editor.error) and not explorer._game.children
    assert explorer._controls.rules.dice == (4, (2, 2)) and editor.dice[0].value == "1,2,x"
    editor.undo.click()
    assert [box.value for box in editor.dice] == ["1 2 3 4", "1 2 3 4 5 6"]


def test_undo_takes_back_a_reset_an_example_or_a_whole_drag_but_not_another_students():
    explorer, editor = designing(ml.explore(supply=1))
    explorer._work.open("ada")
    editor.dice[0].value = "1-4"
    for count in 19, 20, 21:
        editor.counts[1].value = count
    own = explorer._controls.design
    for replaced in editor.reset.click, lambda: setattr(editor.examples, "value", "Only forwards"):
        replaced()
        assert explorer._controls.design != own
        editor.undo.click()
        assert explorer._controls.design == own == saved_design(explorer._work)
    editor.undo.click()
    assert editor.counts[1].value == 18 and editor.dice[0].value == "1 2 3 4"
    assert not editor.undo.disabled
    explorer._work.open("ben")
    assert editor.undo.disabled


def test_on_a_phone_each_tab_says_the_same_in_the_middle_of_the_tall_board():
    explorer = ml.explore(supply=1)
    for title, words in ("Odds", "end here"), ("Roll", "Press Roll"), ("Design", "one more card"):
        open_tab(explorer, title)
        for narrow, width in (True, 360), (False, 800):
            explorer._viewer.narrow = narrow
            assert explorer._canvas.frame.size[0] == width and words in " ".join(painted(explorer))


def test_the_last_colours_stay_until_the_new_ones_come_and_one_more_follows_those():
    explorer, editor = designing(ml.explore(strategy=AIM))
    before = explorer._scene().odds.floats
    editor.counts[3].value = 6
    waiting = " ".join(painted(explorer))
    assert " ".join(map(percent, before)) in waiting and "from before your change" in waiting
    assert not headline(explorer)
    while not headline(explorer):
        explorer._results.worker._advance(explorer._results.worker._job)
    assert "before your change." not in " ".join(painted(explorer)) and "…" in said(explorer)
    choose(explorer, cards="None")
    explorer._controls.board.label = "UK edition"
    assert "faded" not in " ".join(painted(explorer))


def test_a_design_that_is_too_large_is_refused_at_once_with_changes_that_fit():
    explorer, editor = designing(ml.explore())
    explorer._controls.rolls.max = explorer._controls.rolls.value = 40
    drag(editor, dict.fromkeys((1, -1, 2, -2, 3, -3), 6))
    editor.per_salary.value = 2
    ways = "keep only 4 kinds of card, set At Go to 1 card, set Rolls to 5 or press Supply."
    assert ways in said(explorer) and ways in " ".join(painted(explorer))
    explorer._controls.rolls.value = 5
    assert "Working it out…" in painted(explorer)
    explorer._controls.rolls.value = 6
    assert "No odds to show" in painted(explorer)


def test_a_design_is_kept_for_its_student_and_its_starting_point():
    def opened(rules, work):
        return designing(Explorer(setting.Setting(rules, play="aim", rolls=4), None, 1, work))

    work = Work("games")
    work.open("ada")
    explorer, editor = opened(ml.Rules(), work)
    editor.examples.value = "Only +3 and −3"
    editor.examples.value = "Sicherman's dice"
    designed, entries = ml.Rules(dice=SICHERMAN, strategy_deck=THREES), [*work]
    assert saved_design(work).on(ml.Rules()) == designed
    work.open("ben")
    assert explorer._controls.rules == ml.Rules() and editor.counts[1].value == 18
    work.open("ada", entries)
    assert opened(ml.Rules(), work)[0]._controls.rules == designed
    assert opened(ml.Rules(dice=(4, 4)), work)[0]._controls.rules == ml.Rules(dice=(4, 4))
    work.revise("state", "design", '{"deck": {"cards": {"+9": 1}}, "dice": 3}')
    assert explorer._controls.rules == ml.Rules() == saved_design(work).on(ml.Rules())


def test_the_explorer_opens_at_the_design_of_whoever_is_working_and_asks_nobody():
    first, editor = designing(ml.explore())
    first._work.open("ada")
    editor.dice[0].value = "8"
    assert "For a die with 8 sides, type 1-8." in str(editor.error)
    editor.dice[0].value = "1-8"
    assert editor.browser.asks_who and not editor.error
    again, with_cards = ml.explore(), ml.explore(supply=1)
    for explorer in again, with_cards:
        explorer._work.open("ada", [*first._work])
    assert again._view.title == "Design" and again._controls.rules.dice == (8, 6)
    assert again._editor.dice[0].value == "1-8"
    assert with_cards._view.title == "Odds" and with_cards._controls.rules.dice == (6, 6)
    again = ml.explore()
    again._work.open("ben")
    assert again._view.title == "Odds" and not again._editor.browser.asks_who


def test_the_design_is_played_and_its_game_goes_on_or_is_set_up_anew(monkeypatch):
    monkeypatch.setattr(app, "DOUBLE_CLICK", 0)
    designer = Designer(Work("13"))
    editor = designer._editor
    editor.examples.value = "Only +3 and −3"
    editor.examples.value = "Sicherman's dice"
    editor.play.click()
    play = designer._game.children[1]
    assert play.game.position.rules == ml.Rules(dice=SICHERMAN, strategy_deck=THREES)
    press_main(play)
    played = play.game.history
    buttons(designer._game)["Back to the design"].click()
    assert play.closed and not designer._game.children
    editor.play.click()
    play = designer._game.children[1]
    assert played and play.game.history == played
    press(play, "New game")
    press(play, "Start the game")
    rules = play.game.position.rules
    assert len(play.game.players) == 3 and rules.strategy_deck and rules.deck == THREES
    assert rules.dice == ml.Rules(dice=SICHERMAN).dice
