"""The screens need only views and a way to send actions, so each seat could have its own."""

import json

import pytest

import monolab as ml
from monolab.games import game_from_json
from monolab.games.values import action_to_data
from monolab.widgets.play.app import Play
from monolab.widgets.play.table import Table
from tests.widgets.playing import buttons, play_in_a_folder, press, press_main, walk  # noqa: F401


class FarTable(Table):
    """One seat at a game that is elsewhere. Only JSON passes between them."""

    moment = 0

    def __init__(self, seat, game, tables):
        self.people, self._game, self._tables = [seat], game, tables
        self.on_change = lambda: None
        self.receive()

    def receive(self):
        self._seen = game_from_json(self._game.view(self.people[0]).sample(0).to_json())
        self.moment += 1
        self.on_change()

    def view(self, seat=None):
        assert seat in (None, *self.people)
        return self._seen.table_view() if seat is None else self._seen.view(seat)

    def send(self, action):
        self._game.play(json.loads(json.dumps(action_to_data(action))))
        for table in self._tables:
            table.receive()


@pytest.mark.parametrize(
    "game",
    [
        ml.Game(["Ada", "Ben"], seed=1, rounds=2),
        ml.Game(["Ada", "Ben"], ml.Rules(extension="wild"), seed=1, rounds=2),
        ml.RevisedGame(["Ada", "Ben"], seed=1, rounds=2),
    ],
    ids=["classic", "Strategy Deck", "revised"],
)
def test_a_whole_game_with_a_screen_for_each_seat(game):
    tables = []
    tables += [FarTable(seat, game, tables) for seat in (0, 1)]
    widgets = [Play(table) for table in tables]
    while not game.over:
        acting, waiting = widgets[game.to_act], widgets[1 - game.to_act]
        assert waiting._sidebar.main.children[0].disabled
        names = {getattr(part, "description", "") for part in walk(acting)}
        assert not names & {"Undo", "Ask the coach", "Win chances", "Real dice"}
        assert not acting._download.value
        if peek := [text for text in buttons(acting) if "peeks" in text]:
            assert peek == [f"{game.to_act} peeks"]
            press(acting, *peek)
        press_main(acting)
    assert all("Review the game" not in buttons(widget) for widget in widgets)
