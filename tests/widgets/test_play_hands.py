"""What a shared screen must not do: show a hand to the wrong player, or act on a stray Enter."""

import random

import ipywidgets
import pytest

import monolab as ml
from monolab.games.classic import Claim, EnterDice, Offer, PlayCard, Trade
from tests.widgets.pages import Page
from tests.widgets.playing import (  # noqa: F401
    buttons,
    control,
    painted,
    play_in_a_folder,
    press,
    press_main,
    said,
    settle,
)


def table(rolled=True, **position):
    """Only Ada holds a +2."""
    position = {"hands": {"Ada": [1, 2], "Ben": [-1]}} | position
    game = ml.Game(["Ada", "Ben"], ml.Rules(extension="restore"), seed=1, position=position)
    if rolled:
        game.play(EnterDice(2, 3))
    return ml.play(game)


def shows_adas_hand(widget):
    return "+2" in painted(widget) or "Ada holds" in said(widget)


@pytest.mark.parametrize(
    ("rolled", "route"),
    [
        (True, ["Table talk…"]),
        (True, ["Table talk…", "Back"]),
        (False, ["Out of turn…"]),
        (False, ["Out of turn…", "Ben steps in"]),
        (False, ["New game", "Back to the game"]),
        (True, ["Play +1"]),
        (True, ["Undo"]),
    ],
)
def test_a_hand_goes_face_down_when_the_screen_is_for_someone_else(rolled, route):
    widget = table(rolled)
    press(widget, "Ada peeks")
    assert shows_adas_hand(widget)
    press(widget, *route)
    assert not shows_adas_hand(widget)


def test_a_peek_at_a_counter_does_not_stay_for_another_players_form():
    position = {"hands": {"Ada": [1], "Ben": [1], "Cy": [2]}}
    game = ml.Game(["Ada", "Ben", "Cy"], ml.Rules(extension="wild"), seed=1, position=position)
    game.play(EnterDice(2, 3))
    widget = ml.play(game)
    press(widget, "Play no card", "Cy peeks", "Table talk…")
    assert "+2" not in painted(widget)


def test_hiding_the_cards_keeps_a_ticked_one_in_the_offer():
    widget = table(rolled=False)
    press(widget, "Trade…", "Ada peeks")
    mine = widget._screen.trade.mine.toggles
    control(mine, "A +2 card").value = True
    press(widget, "Hide the cards")
    assert [toggle.description for toggle in mine.children] == ["A face-down card"]
    assert not shows_adas_hand(widget)
    press(widget, "Offer this to Ben")
    assert widget.game.proposal.trade.give_cards == (2,)


def test_a_second_press_of_peek_is_not_a_card():
    widget = table()
    peek = buttons(widget)["Ada peeks"]
    for _ in range(5):
        peek.click()
    assert widget.game.hand_sizes == (2, 1)


def test_a_button_that_is_pressed_never_takes_on_a_new_meaning():
    widget = table(rolled=False, hands={"Ada": []})
    control(widget, "Real dice").value = True
    throw = buttons(widget)["Let the computer throw"]
    for _ in range(3):
        throw.click()
    assert [action.kind for action in widget.game.history] == ["roll"]


def test_the_large_button_neither_leaves_an_auction_nor_outbids_the_price():
    widget = table(hands={"Ada": []})
    press(widget, "Send Reading Railroad")
    control(widget, "Your bid").value = 198
    for _ in range(6):
        press_main(widget)
    auction = widget.game.auction
    assert auction.bid == widget.game.space.price == 200
    assert len(auction.bidders) == len(widget.game.players)
    press(widget, "Bid $201", "Leave the auction")
    assert "bids $201" in said(widget)


def test_a_deed_that_costs_too_much_is_not_declined_by_the_large_button():
    widget = table(hands={"Ada": []}, cash={"Ada": 50}, owners={"Boardwalk": "Ada"})
    for _ in range(4):
        press_main(widget)
    assert widget.game.question == "buy" and len(widget.game.history) == 1
    press(widget, "Raise the money…", "Mortgage Boardwalk", "Buy Reading Railroad")


@pytest.mark.parametrize("seed", range(3))
def test_enter_alone_never_spends_a_card_or_declines_a_deed(seed):
    """After any choice at all, Enter is pressed a few times wherever the keyboard is sent."""
    position = {"hands": {0: [1, -1, 2], 1: [1, -1]}, "cash": {0: 300}, "jail_cards": {1: 1}}
    position["tokens"] = {1: "In Jail"}
    rules = ml.Rules(extension="wild" if seed else "restore")
    game = ml.Game(["Ada", "Ben"], rules, seed, rounds=6, deal=2, position=position)
    page, chance = Page(), random.Random(seed)
    widget = page.open(ml.play(game, coach=False))
    for _ in range(80):
        if game.over:
            break
        choices = [*widget._sidebar.others.children, *widget._sidebar.asides.children]
        chance.choice([*choices, *widget._sidebar.main.children]).click()
        played = len(game.history)
        for _ in range(2):
            if isinstance(page.focused, ipywidgets.Button) and not game.over:
                page.focused.click()
        kinds = {action.kind for action in settle(widget).game.history[played:]}
        assert not kinds & {"play_card", "decline", "use_jail_card", "accept"}
    assert game.round > 2


def test_against_bots_the_hand_starts_face_up_and_a_threat_is_on_the_card_that_it_would_undo():
    rules = ml.Rules(strategy_deck=True, extension="restore")
    game = ml.Game(["Ada", "Ben"], rules, position={"hands": {"Ada": [-1, 2], "Ben": [-2]}})
    game.play(EnterDice(2, 4))
    game.play(Claim(1, 1))
    plays = [text for text in buttons(ml.play(game, bots={"Ben": ml.Bot()})) if "→" in text]
    assert plays == [
        "Play −1 → Reading Railroad: for sale at $200 (threat from Ben: +1 would undo it)",
        "Play +2 → Vermont Avenue: for sale at $100",
    ]


def test_on_anothers_roll_a_card_says_who_would_pay_whom():
    position = {"owners": {"Oriental Avenue": "Cy"}, "hands": {"Ada": [1], "Ben": [], "Cy": []}}
    rules = ml.Rules(strategy_deck=True, extension="wild")
    game = ml.Game(["Ada", "Ben", "Cy"], rules, position=position | {"to_roll": "Ben"})
    game.play(EnterDice(2, 3))
    while game.to_act != 0:
        game.play("pass")
    widget = ml.play(game, bots={"Ben": ml.Bot(), "Cy": ml.Bot()})
    assert "Play +1 → Oriental Avenue: $6 rent (Ben pays Cy)" in buttons(widget)


def test_a_card_that_would_spoil_the_doubles_in_jail_is_offered_as_that():
    position = {"hands": {"Ada": [1]}, "tokens": {"Ada": "In Jail"}}
    game = ml.Game(["Ada", "Ben"], ml.Rules(strategy_deck=True), position=position)
    game.play(EnterDice(3, 3))
    assert "Play +1 → In Jail: stays there" in buttons(
        settle(ml.play(game, bots={"Ben": ml.Bot()}))
    )


def test_nobody_is_said_to_pay_a_landlord_who_may_not_collect():
    position = {"owners": {"Oriental Avenue": "Ada"}, "hands": {"Ada": [1], "Ben": []}}
    position |= {"to_roll": "Ben", "tokens": {"Ada": "In Jail"}}
    game = ml.Game(
        ["Ada", "Ben"], ml.Rules(extension="wild", rent_in_jail=False), position=position
    )
    game.play(EnterDice(2, 3))
    while game.to_act != 0:
        game.play("pass")
    assert "Play +1 → Oriental Avenue: no rent" in buttons(ml.play(game, bots={"Ben": ml.Bot()}))


def heading_for_adas_boardwalk(adas_card):
    position = {
        "owners": {"Boardwalk": "Ada"},
        "hands": {"Ada": [adas_card], "Ben": [2]},
        "tokens": {"Ben": 31},
        "to_roll": "Ben",
    }
    game = ml.Game(["Ada", "Ben"], ml.Rules(extension="restore"), position=position)
    game.play(EnterDice(3, 5))
    return game


@pytest.mark.parametrize(
    ("card", "answer"), [(1, "Accept the trade"), (-1, "Ada has no +1 card to give.")]
)
def test_an_offer_for_a_card_says_what_the_card_would_do(card, answer):
    game = heading_for_adas_boardwalk(card)
    game.play(Trade(0, give_cash=90, get_cards=(1,)))
    widget = ml.play(game, bots={"Ben": ml.Bot()})
    assert "Ben offers Ada $90 for a +1 card." in said(widget)
    assert "Boardwalk: $50 rent. Ada owns it. With +1 it would be Go: $200 salary." in said(widget)
    assert [button.description for button in widget._sidebar.others.children] == [answer]


def test_someone_who_is_paid_to_hold_back_is_told_that_the_money_is_theirs():
    game = heading_for_adas_boardwalk(-2)
    game.play(Offer(1, 0, 30))
    game.play(PlayCard(2))
    text = said(ml.play(game, bots={"Ben": ml.Bot()}))
    assert "Ben has paid $30, and asks Ada to play no card. Ada keeps the money either way." in text


def test_a_phone_gets_the_tall_board_with_its_tokens_and_places():
    scene = ml.play(heading_for_adas_boardwalk(1))._screen.scene
    wide = scene.tokens.value, scene.canvas.buttons[39].layout.left
    scene.viewer.narrow = True
    assert scene.canvas.frame.size[0] == 360 and "Round 1" in scene.canvas.frame.texts
    assert scene.tokens.value != wide[0] and scene.canvas.buttons[39].layout.left != wide[1]
    revised = ml.play(ml.RevisedGame(["Ada", "Ben"]))._screen
    texts = sorted(revised.canvas.frame.texts)
    revised.viewer.narrow = True
    assert sorted([*revised.canvas.frame.texts, *revised.accounts.frame.texts]) == texts
