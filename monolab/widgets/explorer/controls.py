"""The explorer's controls, and the `Setting` that they spell."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import Any

import ipywidgets

from monolab._display import escape
from monolab.board import Board
from monolab.board.loading import EDITIONS
from monolab.odds.model.options import Jail
from monolab.rules import Rules
from monolab.strategy import Strategy, strategy_name
from monolab.widgets.base import Panel, classed
from monolab.widgets.design import Design
from monolab.widgets.explorer import places, wording
from monolab.widgets.explorer.places import Places
from monolab.widgets.explorer.setting import Setting, usual_rolls

_CARDS = {"None": "none", "Earned at Go": "earned", "Supply": "supply", "Hand limit": "limit"}
_PLAYS = {
    "Aim for the targets": "aim",
    "Avoid the targets": "avoid",
    "Best play to land on the targets": "most",
    "Best play to miss the targets": "least",
}
_MAPS = {
    "Odds": "odds",
    "Change from classic": "change",
    "Change: the direct part": "direct",
    "Change: the knock-on part": "knock_on",
}
_JAIL = {"Pay at once": "pay", "Try for doubles": "stay"}
_MOST_CARDS = 6


def line(*controls: ipywidgets.Widget) -> ipywidgets.Box:
    """Controls that share a line."""
    return classed("ml-line", controls)


class Controls:
    """Calls `changed()` once for each thing that the user does."""

    def __init__(
        self, panel: Panel, own: Strategy | None, start: Setting, changed: Callable[[], None]
    ) -> None:
        self._panel, self._changed, self._quiet = panel, changed, False
        self.design = Design()
        editions = [Rules(name) for name in EDITIONS]
        editions = [start.rules if r.board == start.rules.board else r for r in editions]
        boards = [(r.board.name, r) for r in dict.fromkeys([*editions, start.rules])]
        plays = _PLAYS | ({f"Yours: {strategy_name(own)}": "own"} if own else {})

        self.board = self._list("Board", boards, start.rules, self._new_board)
        self.jail = self._list("Jail", _JAIL.items(), start.jail)
        self.jail.style.description_width = "26px"
        self._make_card_controls(start)
        self.words = ipywidgets.HTML(_dom_classes=["ml-muted", "ml-words"])
        self.play = self._list("Strategy", plays.items(), start.play, self._look_at_targets)
        self.target_list = self._list("Targets", (), None, self._targets_listed)
        self.clicking = ipywidgets.ToggleButton(
            description="On board", tooltip="Choose targets by clicking spaces on the board"
        )
        self.clicking.observe(panel.guard(self._show_clicking), "value")
        self.countered = self._percent("Counters", start.countered, step=5)
        self.countered.tooltip = "How often an opponent undoes your card with its opposite"
        self.look = self._list("Look at", (), None)
        self.is_target = ipywidgets.Checkbox(description="Target", indent=False)
        self.watch(self.is_target, lambda: self._mark(self.picked, self.is_target.value))
        self.map = self._list("Colours", _MAPS.items(), "odds")
        self.figures = self.watch(
            ipywidgets.Checkbox(
                description="Table", indent=False, tooltip="List the figures under the board"
            )
        )
        self._left: list[tuple[Board, Places]] = []
        """Targets that the present board could not take over, and the board that they were on."""
        self._has_held_cards = start.has_cards
        with self.quietly():
            self._fill(start.rules, start.targets or places.usual_targets(start.rules.board), ())
            self._fit_game_length(start.rules, start.rolls)
        self.rows = [
            line(self.board, self.jail),
            line(self.rolls, self.long_run),
            line(self.cards),
            line(self.supply, self.hand_limit),
            line(self.words),
            line(self.play),
            line(self.target_list, self.clicking),
            line(self.countered),
            line(self.look, self.is_target),
            line(self.map, self.figures),
        ]

    def _make_card_controls(self, start: Setting) -> None:
        if start.earned or start.hand_limit:
            kind = "earned" if start.earned else "limit"
        else:
            kind = "supply" if start.supply else "none"
        self.cards = ipywidgets.ToggleButtons(description="Cards", options=_CARDS, value=kind)
        self.watch(self.cards, self._cards_chosen)
        supply = start.supply if kind == "supply" else Fraction(0)
        self.supply = self._percent("Supply", supply, step=1, first=self._supply_moved)
        self.rolls = self.watch(ipywidgets.IntSlider(min=1, description="Rolls"))
        self.rolls.tooltip = "The length of the game"
        self.long_run = ipywidgets.Checkbox(
            not start.rolls,
            description="Long run",
            indent=False,
            tooltip="A game with no end. Earned cards need one with an end.",
        )
        self.watch(self.long_run)
        limit = start.hand_limit or 2
        self.hand_limit = self.watch(
            ipywidgets.IntSlider(limit, min=1, max=max(limit, _MOST_CARDS), description="Limit")
        )

    @property
    def rules(self) -> Rules:
        """The board's, with the user's own deck and dice."""
        return self.design.on(self.board.value)

    def redesign(self, design: Design) -> None:
        """Take other cards or dice. A new deck is dealt, if no cards were held."""
        is_new_deck, self.design = design.deck not in (None, self.design.deck), design
        if is_new_deck and self.cards.value == "none":
            with self.quietly():
                self.cards.value = "earned"
                self._cards_chosen()
        self._changed()

    @property
    def setting(self) -> Setting:
        """What the controls say. Those that cannot apply are left out."""
        return self.setting_on(self.rules)

    def setting_on(self, rules: Rules) -> Setting:
        """The same under other rules."""
        play = self.play.value
        jail: Jail = "pay" if rules.board.jail is None else self.jail.value
        plain = Setting(rules, jail, rolls=None if self.long_run.value else self.rolls.value)
        if not (self.targets or play == "own"):
            return plain.classic
        countered = 0 if rules.extension == "wild" else self.countered.value
        targets = () if play == "own" else self.targets
        chosen = replace(plain, play=play, targets=targets, countered=Fraction(countered, 100))
        if self.cards.value == "earned":
            return replace(chosen, earned=True)
        if self.cards.value == "limit":
            return chosen.limited(self.hand_limit.value)
        return chosen.supplied(Fraction(self.supply.value, 100))

    @property
    def picked(self) -> Places:
        """The places to look at."""
        return self.look.value or self.targets or (0,)

    def click(self, place: int) -> None:
        """Act on a click on the board. A second click on a space goes back to the targets."""
        with self.quietly():
            if self.clicking.value:
                self._mark((place,), place not in self.targets)
                self._look_at_targets()
            else:
                self.look.value = () if self.look.value == (place,) else (place,)
        self._changed()

    def tidy(self) -> None:
        """Grey out what cannot apply, and say in words what the cards do."""
        setting = self.setting
        no_play = setting.play == "none"
        self.jail.disabled = setting.rules.board.jail is None
        self.cards.disabled = no_play
        is_earned = self.cards.value == "earned"
        self.rolls.disabled, self.long_run.disabled = self.long_run.value, is_earned
        shown = {"earned": None, "limit": self.hand_limit}.get(self.cards.value, self.supply)
        for slider in self.supply, self.hand_limit:
            slider.layout.display = None if slider is shown else "none"
            slider.disabled = no_play
        self.countered.disabled = no_play or setting.rules.extension == "wild"
        with self.quietly():
            if setting.rules.extension == "wild":
                self.countered.value = 0
            if setting.has_cards and not self._has_held_cards:
                self._look_at_targets()
            self.is_target.value = set(self.picked) <= set(self.targets)
        self._has_held_cards = setting.has_cards
        self._say()

    def _say(self) -> None:
        rules = self.rules
        words = wording.in_words(self.setting, rules.deck)
        if rules.dice != self.board.value.dice:
            words += f" {wording.OWN_DICE}"
        self.words.value = escape(wording.CLICKING if self.clicking.value else words)

    def _cards_chosen(self) -> None:
        if self.cards.value == "none":
            self.supply.value = 0
        elif self.cards.value == "earned":
            self.long_run.value = False
        elif self.cards.value == "supply" and not self.supply.value:
            self.supply.value = 50

    def _supply_moved(self) -> None:
        self.cards.value = "supply" if self.supply.value else "none"

    def _look_at_targets(self) -> None:
        """A new plan is judged by its targets, whatever was clicked before."""
        self.look.value = ()

    def _new_board(self) -> None:
        """Keep the targets. Where some cannot be kept, they wait for a board that fits them."""
        old, rules = self._rules.board, self.board.value
        new, targets = rules.board, self.targets
        if not places.same_layout(old, new):
            self._left.insert(0, (old, targets))
            earlier = (kept for board, kept in self._left if places.same_layout(board, new))
            targets = next(earlier, places.carried(targets, old, new) or places.usual_targets(new))
            self._fit_game_length(rules, None)
        self._fill(rules, targets, places.carried(self.look.value, old, new))

    def _fill(self, rules: Rules, targets: Places, look: Places) -> None:
        self._rules, choices = rules, places.choices(rules.board)
        self.target_list.options = [*choices, ("Chosen on the board", ())]
        self.look.options = [("The targets", ()), *choices]
        self.look.value = look if any(look == each for _, each in choices) else ()
        self.targets: Places = ()
        self._mark(targets, True)

    def _fit_game_length(self, rules: Rules, rolls: int | None) -> None:
        usual = usual_rolls(rules)
        self.rolls.max = max(usual * 3 // 2, rolls or 0)
        self.rolls.value = rolls or usual

    def _targets_listed(self) -> None:
        if self.target_list.value:
            self.targets = self.target_list.value
        else:
            self.clicking.value = True
        self._look_at_targets()

    def _mark(self, chosen: Places, wanted: bool) -> None:
        targets = {*self.targets, *chosen} if wanted else {*self.targets} - {*chosen}
        self.targets = tuple(sorted(targets))
        listed = any(self.targets == spaces for _, spaces in self.target_list.options)
        self.target_list.value = self.targets if listed else ()

    def _show_clicking(self, _: object) -> None:
        self.clicking.description = "Done" if self.clicking.value else "On board"
        self.clicking.button_style = "primary" if self.clicking.value else ""
        self._say()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Changes that we make ourselves are not the user's."""
        was, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = was

    def watch(self, control: Any, first: Callable[[], None] | None = None) -> Any:
        """The control, made to call `first()` and then `changed()` when the user changes it."""

        def react(_: object) -> None:
            if not self._quiet:
                if first:
                    with self.quietly():
                        first()
                self._changed()

        control.observe(self._panel.guard(react), "value")
        return control

    def _list(
        self, name: str, options: Any, value: object, first: Callable[[], None] | None = None
    ) -> ipywidgets.Dropdown:
        control = ipywidgets.Dropdown(description=name, options=list(options), value=value)
        return self.watch(control, first)

    def _percent(
        self, name: str, value: Fraction, step: int, first: Callable[[], None] | None = None
    ) -> ipywidgets.IntSlider:
        slider = ipywidgets.IntSlider(int(100 * value), step=step, description=name)
        return self.watch(slider.add_class("ml-percent"), first)
