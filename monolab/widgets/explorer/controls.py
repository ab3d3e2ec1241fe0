"""The explorer's controls, and the `Setting` that they spell."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import Any

import ipywidgets

from monolab._display import counted, escape
from monolab.board import Board
from monolab.board.loading import EDITIONS
from monolab.rules import Rules
from monolab.strategy import strategy_name
from monolab.widgets.base import Panel, classed
from monolab.widgets.explorer.setting import Models, Setting

_PLAYS = {
    "No cards: classic": "none",
    "Aim for the targets": "aim",
    "Avoid the targets": "avoid",
    "Best play for the targets": "best",
}
_MAPS = {
    "Odds": "odds",
    "Change from classic": "change",
    "Change: the direct part": "direct",
    "Change: the knock-on part": "knock_on",
}
_JAIL = {"Pay at once": "pay", "Try for doubles": "stay"}
_HAND_LIMITS = range(1, 7)


class Controls:
    """Calls `changed()` once for each thing that the user does."""

    def __init__(
        self, panel: Panel, models: Models, start: Setting, changed: Callable[[], None]
    ) -> None:
        self._panel, self._changed, self._quiet = panel, changed, False
        self._start = start
        editions = [Rules(name) for name in EDITIONS]
        editions = [start.rules if r.board == start.rules.board else r for r in editions]
        boards = [(r.board.name, r) for r in dict.fromkeys([*editions, start.rules])]
        plays = _PLAYS | ({f"Yours: {strategy_name(models.own)}": "own"} if models.own else {})
        limits = sorted({*_HAND_LIMITS, start.hand_limit or 1})
        hands = {"None: use the supply slider": 0} | {counted(n, "card"): n for n in limits}

        self.board = self._list("Board", boards, start.rules, self._new_board)
        self.jail = self._list("Jail", _JAIL.items(), start.jail)
        self.jail.style.description_width = "26px"
        self.play = self._list("Strategy", plays.items(), start.play)
        self.target_list = self._list("Targets", (), None, self._targets_listed)
        self.clicking = ipywidgets.ToggleButton(
            description="On board",
            tooltip="Choose targets by clicking spaces on the board",
        )
        self.supply = self._slider("Supply", start.supply, 1)
        self.words = ipywidgets.HTML(_dom_classes=["ml-muted", "ml-words"])
        self.map = self._list("Colours", _MAPS.items(), "odds")
        self.look = self._list("Look at", (), None)
        self.is_target = ipywidgets.Checkbox(description="Target", indent=False)
        self.hand_limit = self._list("Limit", hands.items(), start.hand_limit or 0)
        self.countered = self._slider("Counters", start.countered, 5)
        self._watch(self.is_target, lambda: self._mark(self.picked, self.is_target.value))
        self.clicking.observe(self._show_clicking, "value")
        with self._quietly():
            self._new_board()
        rows = [
            [self.board, self.jail],
            [self.play],
            [self.target_list, self.clicking],
            [self.supply],
            [self.words],
            [self.map],
            [self.look, self.is_target],
        ]
        self.rows = [classed("ml-line", row) for row in rows]

    @property
    def setting(self) -> Setting:
        """What the controls say. Those that cannot apply are left out."""
        rules, play = self.board.value, self.play.value
        plain = Setting(rules, "pay" if rules.board.jail is None else self.jail.value)
        if play == "none" or not (self.targets or play == "own"):
            return plain.classic
        chosen = replace(
            plain,
            play=play,
            targets=() if play == "own" else self.targets,
            countered=Fraction(self.countered.value, 100) * (rules.extension != "wild"),
        )
        if self.hand_limit.value:
            return chosen.holding(self.hand_limit.value)
        return chosen.holding(supply=Fraction(self.supply.value, 100))

    @property
    def picked(self) -> tuple[int, ...]:
        """The places to look at."""
        return self.look.value or self.targets or (0,)

    def click(self, place: int) -> None:
        """Act on a click on the board."""
        with self._quietly():
            if self.clicking.value:
                self._mark((place,), place not in self.targets)
            else:
                self.look.value = (place,)
        self._changed()

    def tidy(self) -> None:
        """Grey out what cannot apply, and say in words what the cards do."""
        setting = self.setting
        no_cards = setting.play == "none"
        self.jail.disabled = setting.rules.board.jail is None
        self.hand_limit.disabled = no_cards
        self.supply.disabled = no_cards or bool(setting.hand_limit)
        self.supply.readout = not self.supply.disabled
        self.countered.disabled = no_cards or setting.rules.extension == "wild"
        with self._quietly():
            self.is_target.value = set(self.picked) <= set(self.targets)
        self.words.value = escape(self._in_words(setting))

    def _in_words(self, setting: Setting) -> str:
        if self.clicking.value:
            return "Click spaces on the board to add or remove targets. Press Done to finish."
        if setting.play == "none":
            wanted = "a strategy" if self.play.value == "none" else "a target"
            return f"Nobody plays Strategy Cards. Choose {wanted} to bring them in."
        if setting.hand_limit:
            return (
                f"A real hand of at most {setting.hand_limit}: one card to start, and one more "
                "for each lap. Change this in the Hand tab."
            )
        if not setting.supply:
            return (
                "You never hold a card: the classic game. Slide right for cards that change a "
                "roll by 1 or 2."
            )
        if setting.supply == 1:
            return (
                "Unlimited cards: you hold +1, −1, +2 and −2 on every roll. No real hand is "
                "that good."
            )
        rolls = counted(int(setting.supply * 100), "roll")
        return (
            f"On {rolls} in 100 you hold a +1, a −1, a +2 and a −2 card, "
            "and may play one. On the rest you hold none."
        )

    def _new_board(self) -> None:
        board = self.board.value.board
        places = [(f"The {g} group", spaces) for g, spaces in board.groups.items() if spaces[1:]]
        places += [(label, (place,)) for place, label in enumerate(board.labels)]
        self.target_list.options = [*places, ("Chosen on the board", ())]
        self.look.options = [("The targets", ()), *places]
        self.look.value = ()
        self.targets: tuple[int, ...] = ()
        given = self._start.targets if board == self._start.rules.board else ()
        self._mark(given or _usual_targets(board), True)

    def _targets_listed(self) -> None:
        if self.target_list.value:
            self.targets = self.target_list.value
        else:
            self.clicking.value = True

    def _mark(self, places: tuple[int, ...], wanted: bool) -> None:
        targets = {*self.targets, *places} if wanted else {*self.targets} - {*places}
        self.targets = tuple(sorted(targets))
        listed = any(self.targets == spaces for _, spaces in self.target_list.options)
        self.target_list.value = self.targets if listed else ()

    def _show_clicking(self, _: object) -> None:
        self.clicking.description = "Done" if self.clicking.value else "On board"
        self.clicking.button_style = "primary" if self.clicking.value else ""
        self.words.value = escape(self._in_words(self.setting))

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Changes that we make ourselves are not the user's."""
        was, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = was

    def _watch(self, control: Any, first: Callable[[], None] | None = None) -> Any:
        def react(_: object) -> None:
            if not self._quiet:
                if first:
                    with self._quietly():
                        first()
                self._changed()

        control.observe(self._panel.guard(react), "value")
        return control

    def _list(
        self, name: str, options: Any, value: object, first: Callable[[], None] | None = None
    ) -> ipywidgets.Dropdown:
        control = ipywidgets.Dropdown(description=name, options=list(options), value=value)
        return self._watch(control, first)

    def _slider(self, name: str, value: Fraction, step: int) -> ipywidgets.IntSlider:
        return self._watch(ipywidgets.IntSlider(int(100 * value), step=step, description=name))


def _usual_targets(board: Board) -> tuple[int, ...]:
    """The orange group, or else one about half way round."""
    groups = [board.groups[group] for group in board.colours]
    groups = [spaces for spaces in groups if len(spaces) < board.size / 2]
    return board.groups.get("orange") or (groups[len(groups) // 2] if groups else (2,))
