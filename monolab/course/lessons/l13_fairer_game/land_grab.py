"""The opening rounds of a real game, in which the first seat has the pick of the streets."""

from dataclasses import dataclass, replace

from monolab._display import counted
from monolab.course.activities.activity import Activity
from monolab.course.activities.dice_views import bars_html
from monolab.course.activities.game_scene import game_scene
from monolab.course.lesson import Lesson
from monolab.drawing.primitives.picture import Picture
from monolab.games.bots import run_bots
from monolab.games.classic import Game
from monolab.games.classic.bots.standard import Bot
from monolab.rules import Rules
from monolab.widgets.base import classed
from monolab.widgets.live_board import CSS, LiveBoard, Scene

SEATS, ROUNDS = ("Ada", "Ben", "Cleo", "Dev"), 5
KEY = "openings"

_TURNS, _MANY = ROUNDS * len(SEATS), 10
_RULES = Rules(auctions=False)


@dataclass
class Openings:
    """The game on the board, and the deeds that each seat got in all the `finished` ones."""

    seed: int
    deeds: list[int]
    turns: int = 0
    finished: int = 0


def opening(seed: int, turns: int) -> Game:
    """A game after so many turns, in which each player buys what they can afford."""
    game = Game(SEATS, _RULES, seed, rounds=ROUNDS + 1)
    run_bots(game, [Bot()] * len(SEATS), until_turn=turns + 1)
    return game


class LandGrab(Activity[Openings]):
    """The student rolls for each seat in turn, and tallies who gets the deeds."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(CSS)
        self.add_class("ml-played")
        self.buttons = [
            self.action("", lambda: self._play(1), button_style="primary"),
            self.action(f"Play to round {ROUNDS}", lambda: self._play(_TURNS)),
            self.action(f"Play {_MANY} games", lambda: self._play(_TURNS, _MANY)),
        ]
        self.view = LiveBoard(self, _RULES.board, [classed("ml-row", self.buttons)])
        self._scenes: list[Scene] = []
        self.fill(self.view)
        self.keep_in(lesson, KEY)

    def blank(self) -> Openings:
        return Openings(self.dice.randrange(10**9), [0] * len(SEATS))

    def _play(self, turns: int, games: int = 1) -> None:
        state = self.state
        for _ in range(games):
            if state.turns >= _TURNS:
                state.seed, state.turns = self.blank().seed, 0
            state.turns = min(state.turns + turns, _TURNS)
            game = opening(state.seed, state.turns)
            if state.turns == _TURNS:
                state.finished += 1
                state.deeds = [n + len(game.deeds(seat)) for seat, n in enumerate(state.deeds)]
            self._scenes.append(self._scene(game) if games == 1 else self._scene(game).at_rest())

    def _scene(self, game: Game) -> Scene:
        state = self.state
        scene = game_scene(game, len(opening(state.seed, max(state.turns - 1, 0)).events))
        if state.finished and state.turns in (0, _TURNS):
            title = f"Properties bought in your {counted(state.finished, 'game')}"
            deeds = state.deeds
            scene = replace(scene, dice="", says=f"That was round {ROUNDS}.")
        else:
            title = f"Properties bought by round {max(state.turns - 1, 0) // len(SEATS) + 1}"
            deeds = [len(game.deeds(seat)) for seat in range(len(SEATS))]
        bars = bars_html(title, dict(zip(SEATS, deeds, strict=True)), height=40, width=60)
        return replace(
            scene, says=scene.says or "Ada rolls first.", summary=f"<p>{title}</p>{bars}"
        )

    def show(self) -> None:
        state = self.state
        to_roll = f"Roll for {SEATS[state.turns % len(SEATS)]}"
        self.buttons[0].description = to_roll if state.turns < _TURNS else "New game"
        scenes, self._scenes = self._scenes, []
        if scenes:
            self.view.play(scenes)
        else:
            self.view.show(self._scene(opening(state.seed, state.turns)))

    def picture(self) -> Picture:
        return self.view.picture("Run this cell to play")
