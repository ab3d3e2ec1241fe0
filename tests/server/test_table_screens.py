"""The game's own screen at a hosted table. The test carries its messages, as its page would."""

import json

import ipywidgets
import pytest

import monolab as ml
from monolab.server.tables import plan, room
from monolab.widgets.design import KEY, Design
from monolab.widgets.play import app
from tests.browser.tab import until
from tests.server.test_tables import DECK
from tests.widgets.pages import Computer, Page
from tests.widgets.playing import (  # noqa: F401
    buttons,
    control,
    play_in_a_folder,
    press,
    press_main,
    said,
    walk,
)


class Device:
    """A student at the Play page. While `is_offline`, the answers to their messages are lost."""

    def __init__(self, tab):
        self.tab, self.is_offline, self._asked = tab, False, []
        self.widget, self.page = ml.play(), Page(Computer())
        self.page.open(self.widget)
        self.widget._live.send = self._asked.append
        self.page.sit(tab.id)
        self.connect()

    def connect(self, is_signed_in=True):
        self.is_offline = False
        student = self.tab.id if is_signed_in else None
        state = {"is_served": True, "is_ready": is_signed_in, "student": student}
        self._hear(event="state", data=state)
        if is_signed_in:
            self._hear(event="ready", data=None)
        self.carry()

    def carry(self):
        """Until neither side has more to say."""
        while True:
            replies = []
            while self._asked:
                message = self._asked.pop(0)
                reply = self.tab.reply(self.tab.send(message["do"], **message["with"]))
                lost = {"error": "No network.", "kind": "offline"}
                replies.append((lost if self.is_offline else reply) | {"id": message["id"]})
            for news in self.tab.events("table"):
                if not self.is_offline:
                    self._hear(event="table", data=news)
            for reply in replies:
                self._hear(**reply)
            if not self._asked:
                return self.widget

    def _hear(self, **message):
        self.widget._live._handle_custom_msg(message, [])

    def press(self, *labels):
        for label in labels:
            press(self.carry(), label)
        return self.carry()

    @property
    def main(self):
        return self.carry()._sidebar.main.children[0]


@pytest.fixture
def devices(teacher, monkeypatch):
    """Ada's and Ben's. She plays first, and the cards and dice are always the same."""
    monkeypatch.setattr(plan, "secret_seed", lambda: 2**128)
    monkeypatch.setattr(plan.secrets.SystemRandom, "shuffle", lambda *_: None)
    monkeypatch.setattr(room, "BOT_PAUSE", 1000)
    both = [Device(teacher.join(name)) for name in ("Ada", "Ben")]
    yield both
    for device in both:
        device.widget.close()


def play_out(devices):
    while not devices[0].carry()._remote.is_over:
        device = next(each for each in devices if not each.carry()._remote.is_waiting)
        if device.main.disabled:
            device.press("Leave the auction")
        else:
            press_main(device.widget)
        device.carry()


@pytest.mark.parametrize("game", ["Classic", "Strategy Deck", "Monopoly Revised"])
def test_friends_play_a_whole_game_and_each_keeps_it(devices, game):
    ada, ben = devices
    assert "Start the game" not in buttons(ada.press("Open a table"))
    ben.widget._door.code.value = ada.widget._lobby._news["code"].lower()
    assert "Ada will choose the game" in said(ben.carry())
    ada.carry()._lobby.kind.value = game
    control(ada.widget, "Rounds").value = 1
    ada.press("Start the game")
    assert (ben.main.description, ben.main.disabled) == ("Waiting for Ada", True)
    shown = {getattr(part, "description", "") for part in walk(ada.widget)}
    assert not shown & {"Undo", "Load", "New game", "Ask the coach", "Win chances", "Real dice"}
    assert not ada.widget._download.value
    play_out(devices)
    if game == "Strategy Deck":
        assert "Chance of winning" in said(ben.press("Review the game"))
        ben.widget._screen.review.slider.value = 0
        assert ben.press("Play on from here")._seating.people == [1]
    assert "Open a table" in buttons(ada.press("Set up another game"))
    assert "finished" in said(ada.widget)
    assert ada.tab.ask("follow_table") is ada.tab.event("table") is None


def test_the_host_brings_their_own_deck_and_dice_and_no_one_else_is_offered_them(devices):
    ada, ben = devices
    design = Design(ml.StrategyDeck({+3: 12, -3: 12}, dealt=2), (4, 8))
    ada.widget._work.revise("state", KEY, json.dumps(design.to_data()))
    ben.widget._door.code.value = ada.press("Open a table")._lobby._news["code"]
    ben.carry()
    ada.carry()._lobby.classic.board.label = "With your design"
    assert "12 of +3 and 12 of −3" in said(ada.widget)
    ada.press("Start the game")
    view = ben.carry()._remote.view(1)
    assert (view.rules.deck, view.rules.dice, len(view.hand)) == (design.deck, design.dice, 2)
    assert "12 of +3 and 12 of −3" in said(ben.widget)
    ada.page.sit("someone else")
    assert "With your design" not in dict(ada.widget._form().classic.board.options)


def test_players_are_told_the_extension_and_house_rules(teacher, devices):
    options = DECK | {"extension": "restore", "house_rules": ["auctions"]}
    teacher.ask("deal_tables", options=options, size=2)
    for device in devices:
        assert "an opponent may undo a card. There are no auctions." in said(device.carry())


def test_the_host_turns_inflation_off(devices):
    ada = devices[0]
    lobby = ada.press("Open a table")._lobby
    lobby.kind.value, lobby.bots.value, lobby.revised.inflation.value = "Monopoly Revised", 1, False
    view = ada.press("Start the game")._remote.view()
    assert (view.rules.price_rise, view.rounds) == (0, 30)


def test_a_bots_threat_comes_with_the_roll(devices, monkeypatch):
    def new_game(_, names, seed):
        rules, first = ml.Rules(extension="restore"), ml.Game(names, seed=seed)
        first.play("roll")
        position = {
            "hands": {names[0]: [1], names[1]: [-1]},
            "owners": {"Boardwalk": names[1], "Park Place": names[1]},
            "houses": {"Boardwalk": 3, "Park Place": 3},
            "tokens": {names[0]: 39 - sum(first.dice)},
        }
        return ml.Game(names, rules, seed, position=position)

    monkeypatch.setattr(plan.Options, "new_game", new_game)
    ada = devices[0]
    ada.press("Open a table")._lobby.bots.value = 1
    ada.press("Start the game", "Roll")
    assert "Play +1 → Go: $200 salary (threat from Bot: −1 would undo it)" in buttons(ada.widget)
    assert ada.press("Play +1")._remote.view().played == (1,)


def test_a_press_for_a_card_as_the_table_is_ended_leaves_the_scores(teacher, devices, monkeypatch):
    ada, ben = devices
    teacher.ask("deal_tables", options=DECK, size=2)
    table = ada.press("Roll")._remote.news["id"]
    monkeypatch.setattr(app, "DOUBLE_CLICK", 3600)
    teacher.ask("end_table", table=table)
    until(lambda: ada.main.description == "Review the game", "the scores")
    assert "Game over" in said(press_main(ada.widget))
    monkeypatch.setattr(app, "DOUBLE_CLICK", 0)
    ada.widget._quiet_until -= 3600
    assert "Luck, early end and the rest add up" in said(press_main(ada.widget))
    assert "round 1 is the last" in said(ben.carry())


def test_a_wrong_code_says_so(devices):
    devices[0].widget._door.code.value = "AEIO"
    assert "No table in your class has that code" in said(devices[0].carry())


def test_each_sees_their_own_hand_and_talk_leaves_a_trade_as_it_was(teacher, devices):
    ada, ben = devices
    teacher.ask("deal_tables", options=DECK, size=2)
    ada.press("Roll")
    hands = [device.carry()._remote.view(seat).hand for seat, device in enumerate(devices)]
    for device, (card,) in zip(devices, hands, strict=True):
        assert f"Your cards: {card:+}".replace("-", "−") in said(device.widget)
    assert "Your cards" not in said(ben.press("Hide the cards"))
    ada.press("Trade")
    trade = ada.widget._screen.trade
    trade.mine.cash.value, trade.theirs.toggles.children[0].value = 77, True
    ben.press("Table talk", "Say it")
    assert "Ben claims to hold" in said(ada.carry())
    ada.press("Offer this to Ben")
    ben.press("Accept")
    assert ada.carry()._remote.view().cash == (1423, 1577)
    ada.press("Play no card")
    assert "Ben may answer with a card" in said(ben.carry())
    assert ben.main.description == "Play no card"


def test_a_move_whose_answer_is_lost_is_sent_again_and_played_once(teacher, devices):
    ada, ben = devices
    teacher.ask("deal_tables", options=DECK, size=2)
    ada.carry()
    ada.is_offline = True
    ada.press("Roll", "Roll")
    ada.connect()
    assert ada.widget._remote.news["moves"] == ben.carry()._remote.news["moves"] == 1
    assert ada.press("Play no card")._remote.news["moves"] == 2


def test_giving_up_the_seat_and_taking_it_back(teacher, devices):
    ada, ben = devices
    teacher.ask("deal_tables", options=DECK, size=2)
    ada.press("Let a bot play for me")
    assert "A bot is playing for Ada" in said(ben.carry())
    assert not [text for text in buttons(ada.widget) if text.endswith("…")]
    ada.press("A bot is playing for you", "Leave the table", "Really leave?", "Join")
    assert ada.main.description == "Roll the dice"
    assert "Step in to build or trade" in buttons(ben.carry())


def test_the_table_is_told_who_has_dropped_out_and_come_back(teacher, devices):
    ada, ben = devices
    teacher.ask("deal_tables", options=DECK, size=2)
    assert "Not at the table" not in said(ben.carry())
    home = ada.tab.elsewhere()
    ada.tab.close()
    until(lambda: "Not at the table just now: Ada." in said(ben.carry()), "Ben to be told")
    devices.append(Device(home))
    until(lambda: "You are Ben" in said(ben.carry()), "Ben to hear that she is back")


def test_opening_the_page_takes_the_seat_back_and_a_form_earns_time(teacher, devices):
    ada, ben = devices
    teacher.ask("deal_tables", options=DECK, size=2)
    ada.press("Let a bot play for me")
    devices.append(ada := Device(ada.tab.elsewhere()))
    assert ada.main.description == "Roll the dice"
    ada.press("Trade")
    ben.carry()
    ada.widget._remote.heard_at -= 45
    ada.widget._screen.trade.mine.cash.value = 5
    ada.carry()
    assert len(ben.tab.events("table")) == 1
    assert not ada.widget._remote.is_short_of_time
    assert ada.widget._screen.trade.mine.cash.value == 5


def test_the_next_student_at_the_computer_sees_nothing_of_the_table(teacher, devices):
    ada, _ = devices
    teacher.ask("deal_tables", options=DECK, size=2)
    assert "Your cards" in said(ada.carry())
    ada.connect(is_signed_in=False)
    assert ada.widget._screen is None
    assert not any(
        isinstance(w, ipywidgets.HTML) and 'ml-hand"' in w.value for w in walk(ada.widget)
    )
    assert "Open a table" not in buttons(ada.widget)
