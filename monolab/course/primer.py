"""How Monopoly works, in two minutes: a few moments of a real game, with the dice arranged."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import ipywidgets

from monolab._display import escape
from monolab.course.activities.game_scene import game_scene
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.games.classic import Build, EnterDice, Game
from monolab.games.values import Action
from monolab.widgets.base import Panel, classed
from monolab.widgets.live_board import CSS, LiveBoard

_PLAYERS, _SEED = ("Ada", "Ben"), 1
_GROUP = "light blue"
_CSS = ".ml-panel .ml-rule .widget-html-content { font-size: 16px; text-align: center; }"


class Moment(NamedTuple):
    """Pressing `button` takes these actions, from a new `position` if there is one."""

    button: str
    rule: str
    actions: Sequence[Action | str] = ()
    position: Mapping[str, Any] | None = None
    framed: str = ""


MOMENTS = (
    Moment(
        "Start again",
        "You are Ada, the token marked A. You and Ben start on <b>Go</b>, with {cash} each. To "
        "win, be the last player with any money.",
        position={},
    ),
    Moment(
        "Roll the dice",
        "Add the two dice, and move that many spaces clockwise. Most spaces are "
        "<b>properties</b>. If nobody owns the one that you land on, you may buy it.",
        [EnterDice(2, 4)],
    ),
    Moment(
        "Buy it",
        "It is yours, and has your mark. Had you said no, it would have gone to the highest bid.",
        ["buy"],
    ),
    Moment(
        "Roll for Ben",
        "Land on another player's property, and you pay them <b>rent</b>.",
        [EnterDice(1, 5)],
    ),
    Moment(
        "Skip a few turns",
        "The streets come in <b>colour groups</b>. By now you have bought all three light blues, "
        "so you may build on them.",
        position={"owners": {_GROUP: "Ada"}, "tokens": {"Ada": 14, "Ben": 35}},
        framed=_GROUP,
    ),
    Moment(
        "Build three houses",
        "Each <b>house</b> raises the rent. After four on a street comes a <b>hotel</b>.",
        [Build(6), Build(8), Build(9)],
        framed=_GROUP,
    ),
    Moment(
        "Roll the dice",
        "Two dice that match are <b>doubles</b>, and you roll again. But three doubles in a row "
        "send you to jail.",
        [EnterDice(3, 3)],
    ),
    Moment(
        "Roll again",
        "This corner sends you to <b>jail</b>. To get out, roll doubles or pay {fine}. If you only "
        "land on the jail's corner, you are Just Visiting.",
        [EnterDice(4, 6)],
    ),
    Moment(
        "Roll for Ben",
        "Each time that you pass Go, the bank pays you {salary}. Ben needs it: look at his rent!",
        [EnterDice(5, 6)],
    ),
    Moment(
        "Pay, and roll",
        "On <b>Chance</b> or <b>Community Chest</b> you draw a card. It may pay you, charge you or "
        "move you.",
        ["pay_fine", EnterDice(3, 4)],
    ),
    Moment(
        "Skip to the end",
        "A player who cannot pay is <b>bankrupt</b>, and out. So it pays to know where people "
        "land. That is what these lessons work out.",
        [EnterDice(3, 5), "go_bankrupt"],
        {"owners": {_GROUP: "Ada"}, "houses": {_GROUP: 5}, "cash": {"Ben": 100}, "to_roll": "Ben"},
    ),
)


class Primer(Panel):
    """One button leads through `MOMENTS`. It keeps nothing, and so asks for no name."""

    def __init__(self) -> None:
        super().__init__(CSS + _CSS)
        self.rule = ipywidgets.HTML(_dom_classes=["ml-rule", "ml-live"])
        self.next = self.button("", self._go_on, button_style="primary").add_class("ml-once")
        self.game, self.moment = Game(_PLAYERS, seed=_SEED), -1
        self.view = LiveBoard(self, self.game.board, [self.rule, classed("ml-row", [self.next])])
        self.fill(self.view)
        self._go_on()

    def _go_on(self) -> None:
        self.moment = (self.moment + 1) % len(MOMENTS)
        moment, board = MOMENTS[self.moment], self.game.board
        if moment.position is not None:
            self.game = Game(_PLAYERS, seed=_SEED, position=moment.position or None)
        since = len(self.game.events)
        for action in moment.actions:
            self.game.play(action)
        amounts = {"cash": board.start_cash, "fine": board.jail_fine, "salary": board.salary}
        rule = moment.rule.format_map({name: escape(board.money(n)) for name, n in amounts.items()})
        self.rule.value = f"<p>{rule}</p>"
        self.next.description = MOMENTS[(self.moment + 1) % len(MOMENTS)].button
        purses = zip(_PLAYERS, map(board.money, self.game.cash), strict=True)
        cash = " ".join(f"{name} has <b>{escape(amount)}</b>." for name, amount in purses)
        scene = replace(
            game_scene(self.game, since),
            summary=f"<p>{cash} Part {self.moment + 1} of {len(MOMENTS)}.</p>",
            framed=dict.fromkeys(board.find(moment.framed or ()), palette.INK),
        )
        if moment.actions:
            self.view.play([scene])
        else:
            self.view.show(scene)

    def picture(self) -> Picture:
        return self.view.picture("Run this cell to see how Monopoly works")


def how_monopoly_works() -> Primer:
    """The rules in two minutes, played on the board, for someone who has never played."""
    return Primer()
