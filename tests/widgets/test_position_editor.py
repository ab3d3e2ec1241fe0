"""Setting up a position by clicks."""

import base64
import re

import monolab as ml
from monolab._display import estimated, percent
from monolab.games import game_from_json
from monolab.games.classic import EnterDice
from monolab.movement import Token
from tests.widgets.pages import Page
from tests.widgets.playing import (  # noqa: F401
    buttons,
    control,
    play_in_a_folder,
    press,
    said,
    settle,
)
from tests.widgets.test_play_saved_games import beside, lines, resumed, saves

ORANGE = (16, 18, 19)


def editing(kind="Classic", page=None, **options):
    widget = (page or Page()).open(ml.play(**options))
    widget._setup.kind.value = kind
    press(widget, "Set up a position")
    return widget


def click(widget, tool, player, *places):
    editor = widget._editor
    editor.tool.value, editor.player.label = tool, player
    for place in places:
        editor.board.canvas.buttons[place].click()


def download(widget):
    return base64.b64decode(re.search('base64,(.*?)"', widget._editor._download.value)[1])


def test_the_next_rolls_likeliest_ends_are_also_beside_the_button():
    widget = editing()
    click(widget, "Token", "Ada", 10)
    control(widget, "Next roll's odds").value = True
    assert "St. James Place at 5/36 ≈ 13.9%" in widget._editor.answers.note.value


def test_clicks_make_the_position_that_code_would_and_play_goes_on_from_it():
    widget = editing("Strategy Deck")
    click(widget, "Deeds", "Ada", *ORANGE, 5, 39, 39)
    click(widget, "Houses", "Ada", 19, 19, 19)
    click(widget, "Mortgages", "Ada", 5)
    click(widget, "Token", "Cleo", 12)
    click(widget, "Token", "Ben", 40)
    for name, value in {
        "Token": Token(40, tries=2),
        "Cash": 90,
        "−2": 2,
        "Community Chest": 1,
        "To roll": 1,
    }.items():
        control(widget, name).value = value
    position = {
        "owners": {"orange": "Ada", 5: "Ada"},
        "houses": {"orange": 2, 19: 3},
        "mortgaged": [5],
        "tokens": {"Ben": "In Jail", "Cleo": 12},
        "jail_tries": {"Ben": 2},
        "jail_cards": {"Ben": ["community chest"]},
        "cash": {"Ben": 90},
        "hands": {"Ada": [], "Ben": [-2, -2], "Cleo": []},
        "to_roll": "Ben",
    }
    game = settle(widget).game
    wanted = ml.Game(game.players, game.rules, game.seed, position=position)
    assert game.position == wanted.position == game_from_json(download(widget)).position

    widget._editor.player.label = "Ada"
    control(widget, "Will anyone land on").label = "the orange group"
    for is_dodging in (False, True):
        control(widget, "They dodge with their cards").value = is_dodging
        visit = ml.chance_of_visit(wanted, "orange", "Ada", dodging=is_dodging)
        assert all(text in said(widget) for text in (percent(visit.chance, 1), *visit.assumptions))
    control(widget, "Win chances").value = True
    assert f"Ada {estimated(ml.evaluate(wanted)['Ada'])}" in said(widget)

    press(widget, "Play on from here")
    assert type(widget._seating.bots[2]) is ml.StrongBot and "Ben" in widget.game.prompt
    widget.game.play(EnterDice(1, 2))
    widget.game.play("pass")
    assert (widget.game.positions[1], widget.game.cash[1]) == (13, 40)


def test_an_impossible_click_says_why_and_changes_nothing():
    widget = editing()
    click(widget, "Deeds", "Ada", 1, 3)
    click(widget, "Houses", "Ada", 1)
    before = widget.game.to_json()
    for tool, place, why in [
        ("Houses", 39, "Boardwalk can have houses only if it is a street in a whole group."),
        ("Houses", 40, "In Jail is not a deed."),
        ("Deeds", 7, "Chance is not a deed."),
        ("Mortgages", 39, "Boardwalk needs an owner"),
        ("Mortgages", 3, "Baltic Avenue cannot be mortgaged while its group has buildings"),
        ("Token", 30, "No token rests on Go To Jail"),
    ]:
        click(widget, tool, "Ada", place)
        assert why in said(widget) and widget.game.to_json() == before


def test_a_refused_number_is_called_what_its_box_is():
    widget = editing()
    last = "Last round (0 for none)"
    control(widget, last).value = 20
    for box, number, why in [
        ("Cash", -1, "Cash must"),
        ("Round", 0, "Round must"),
        (last, -1, "Last round must"),
        ("Round", 25, "the last round is 20. Choose an earlier round"),
    ]:
        control(widget, box).value = number
        assert why in said(widget)


def test_a_refused_control_goes_back_and_undo_takes_back_one_change():
    widget = editing()
    control(widget, "Chance").value = 1
    widget._editor.player.label = "Ben"
    control(widget, "Chance").value = 1
    assert "The Chance deck does not have" in said(widget) and not control(widget, "Chance").value
    for typed in (2, 25, 250):
        control(widget, "Cash").value = typed
    click(widget, "Deeds", "Ada", 1, 3)
    click(widget, "Houses", "Ada", 1, 1)
    click(widget, "Deeds", "Ben", 3)
    assert "buildings went back" in said(widget) and not any(widget.game.houses)
    press(widget, "Undo")
    assert widget.game.houses[1:4] == (2, 0, 1)
    press(widget, *["Undo"] * 5)
    assert (widget.game.cash[1], widget.game.jail_cards) == (1500, (1, 0, 0))


def test_a_position_outlasts_a_reload_a_game_and_a_second_tab_but_not_a_switch():
    first = editing(page=(page := Page()))
    assert not saves(page)
    click(first, "Deeds", "Ben", 39)
    press(first, "Play on from here", "Roll the dice")
    first.close()
    second = resumed(page, 1)
    assert "A position for Ada" in lines(second)[1] and second._editor
    third = resumed(other := beside(page), 1)
    click(third, "Deeds", "Ada", 37)
    page.update()
    assert second.game.owners[37:] == (0, None, 1) and len(saves(page)) == 2
    press(third, "Back", "Discard", "Really discard?")
    page.update()
    assert not second._editor and len(saves(other)) == 1
    press(second, "Set up a position")
    page.sit(page.computer.enrol("Ben"))
    assert not second._editor and "Start the game" in buttons(second)


def test_a_saved_position_is_a_puzzle_to_load_or_to_open_again():
    teacher = editing()
    click(teacher, "Deeds", "Ben", *ORANGE)
    student = ml.play(coach=False)
    student._setup._upload.receive("puzzle.json", download(teacher))
    assert student.game.deeds("Ben") == ORANGE and "Roll the dice" in buttons(student)

    press(student, "New game", "Set up a position")
    assert student._editor.answers.toggles == [control(student, "Next roll's odds")]
    control(student, "Open").receive("puzzle.json", download(teacher))
    assert student.game.position == teacher.game.position
    begun = ml.Game(["A", "B"], seed=1)
    begun.play(EnterDice(2, 4))
    for game, why in (begun, "middle of a turn"), (ml.RevisedGame(["A", "B"]), "has no board"):
        control(student, "Open").receive("other.json", game.to_json().encode())
        assert why in said(student) and student.game.deeds("Ben") == ORANGE


def test_the_cards_and_the_dice_are_the_rules_own():
    deck, dice = ml.StrategyDeck({3: 2, -3: 2}, dealt=2), [[0, 1, 1], [2, 4]]
    game = ml.Game(["A", "B"], ml.Rules(dice=dice, strategy_deck=deck), position={"hands": {1: []}})
    control(widget := editing(), "Open").receive("own.json", game.to_json().encode())
    assert list(widget._editor.holdings.cards) == [3, -3]
    control(widget, "Deed").label = "Baltic Avenue"
    control(widget, "Will anyone land on").label = "this deed"
    assert "It is exactly 1/3." in said(widget)
    control(widget, "+3").value = control(widget, "−3").value = 0
    widget._editor.player.label = "B"
    control(widget, "+3").value = 1
    widget._editor.player.label = "A"
    assert "It is exactly 0." in said(settle(widget))


def test_revised_has_a_tick_box_for_inflation_and_then_needs_a_last_round():
    widget = ml.play()
    widget._setup.kind.value = "Monopoly Revised"
    assert "Set up a position…" not in buttons(widget)
    control(widget, "Inflation: charges rise by 20% a round").value = False
    assert control(widget, "Rounds").value == 30
    control(widget, "Rounds").value = 0
    buttons(widget)["Start the game"].click()
    assert "Set Rounds, or tick Inflation" in str(widget.error)
    control(widget, "Rounds").value = 12
    press(widget, "Start the game")
    assert (widget.game.rules.price_rise, widget.game.rounds) == (0, 12)


def test_a_position_changed_on_two_computers_is_kept_both_ways():
    click(school := editing(page=(page := Page())), "Deeds", "Ada", 1)
    home = resumed(beside(page))
    click(school, "Deeds", "Ada", 3)
    click(home, "Deeds", "Ben", 3)
    page.update()
    assert school.game.owners[3] == 0 and len(school._saved.listing()) == 2
