"""The designer's controls: a bar to drag for each card, and the faces of the dice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets

from monolab._display import counted, escape, signed
from monolab.classwork.work.work import Memory, Work
from monolab.deck import CARD_ORDER, MAX_DEALT, MAX_KINDS, MAX_PER_SALARY, StrategyDeck
from monolab.errors import BadValueError, MonolabError
from monolab.widgets.base import Panel, classed
from monolab.widgets.design import EXAMPLES, Design, read_die, written
from monolab.widgets.explorer.controls import Controls, line
from monolab.widgets.store import keep

_COPIES = 24
"""The top of the bars, unless the deck that they start from has more of a card."""
_EXAMPLE = "Examples…"


class DesignEditor(Panel):
    """Shows and changes the design of the `controls`.

    `play` starts a game with it. `reveal` is called when a saved design takes the place of none.
    """

    def __init__(
        self,
        controls: Controls,
        play: Callable[[], None],
        reveal: Callable[[], None],
        with_cards: bool,
    ) -> None:
        super().__init__()
        self.add_class("ml-design")
        self._controls, self._reveal = controls, reveal
        self._memory: Memory | None = None
        self._is_showing = self._has_bad_die = False
        self._earlier: list[Design] = []
        self._last_used: object = None
        self._dice_shown: object = None
        self.counts = {card: self._bar(card) for card in sorted(CARD_ORDER)}
        self.dealt = self._number("Dealt", MAX_DEALT, "The cards that each player starts with")
        self.per_salary = self._number("At Go", MAX_PER_SALARY, "The cards that come with a salary")
        self.dice = [self._die(number) for number in range(2)]
        examples = [name for name, design in EXAMPLES.items() if with_cards or design.dice]
        self.examples = ipywidgets.Dropdown(options=[_EXAMPLE, *examples], tooltip="Examples")
        self._watch(self.examples, self._example_chosen)
        self.undo = self.button("Undo", self._take_back, disabled=True)
        self.reset = self.button("Reset", partial(self._start_from, Design()))
        words = "Play with this deck" if with_cards else "Play with these dice"
        self.play = self.button(words, partial(self._play_if_ready, play), button_style="primary")
        self.hint = ipywidgets.HTML(_dom_classes=["ml-muted"])
        bars = classed("ml-counts", self.counts.values())
        cards = [self.hint, bars, line(self.dealt, self.per_salary)] if with_cards else []
        buttons = line(self.examples, self.undo, self.reset, self.play)
        how = ipywidgets.HTML("Type a die's faces, then press Enter.", _dom_classes=["ml-muted"])
        dice = line(*self.dice).add_class("ml-faces")
        # A click on a button ends a die's edit, so its warning must not move the buttons.
        self.fill(*cards, how, dice, buttons, self.message)

    def keep_in(self, work: Work, key: str, asks_who: bool) -> None:
        """Take up the design that the student's work has under this key, and save it there."""
        self.browser.asks_who = asks_who
        if self._memory is None:
            keep(work, self)
            self._memory = work.memory(key, self._restore)

    def show(self) -> None:
        """Make the controls agree with the design.

        A die is left as it was typed, and so is a bad one for as long as its warning shows.
        """
        rules, self._is_showing = self._controls.rules, True
        try:
            self._show_deck(rules.deck)
            if self._has_bad_die and not self.error:
                self._has_bad_die, self._dice_shown = False, None
            if rules.dice != self._dice_shown:
                for box, die in zip(self.dice, rules.dice, strict=True):
                    box.value = written(die)
            self._dice_shown = rules.dice
            self.examples.value, self.undo.disabled = _EXAMPLE, not self._earlier
        finally:
            self._is_showing = False

    def _show_deck(self, deck: StrategyDeck) -> None:
        is_full = len(deck.kinds) == MAX_KINDS
        for card, bar in self.counts.items():
            bar.max = max(_COPIES, bar.max, *deck.cards.values())
            bar.value = deck.cards.get(card, 0)
            bar.disabled = is_full and not bar.value
        self.dealt.value, self.per_salary.value = deck.dealt, deck.per_salary
        hint = f"{MAX_KINDS} kinds is the most." if is_full else "Drag the bars."
        self.hint.value = escape(f"The deck has {counted(deck.size, 'card')}. {hint}")

    def _restore(self, saved: Any) -> None:
        self._dice_shown, self._earlier, self._last_used = None, [], None
        before, design = self._controls.design, Design.from_data(saved)
        self._controls.redesign(design)
        if before == Design() != design:
            self._reveal()

    def _change(self, design: Design, control: object = None) -> None:
        """The steps of one drag are taken back together."""
        if design != self._controls.design and (control is None or control is not self._last_used):
            self._earlier.append(self._controls.design)
            self._last_used = control
        self._take_up(design)

    def _take_back(self) -> None:
        if self._earlier:
            self._dice_shown = self._last_used = None
            self._take_up(self._earlier.pop())
        if not self._earlier:  # A grey button drops the keyboard.
            self.focus_on(self.examples)

    def _take_up(self, design: Design) -> None:
        try:
            self._controls.redesign(design)
        finally:
            self.show()
        if self._memory:
            self._memory.save(design.to_data())

    def _start_from(self, design: Design) -> None:
        self._dice_shown = None
        self._change(design)

    def _example_chosen(self, menu: ipywidgets.Dropdown) -> None:
        self._start_from(EXAMPLES[menu.value].over(self._controls.design))

    def _deck_edited(self, control: object) -> None:
        counts = {card: bar.value for card, bar in self.counts.items()}
        try:
            deck = StrategyDeck(counts, self.dealt.value, self.per_salary.value)
        except MonolabError:
            self.show()
            raise
        self._change(replace(self._controls.design, deck=deck), control)

    def _take_dice(self) -> None:
        """Take up each die that its box spells. One that is refused stays as it was."""
        dice, refusals = list(self._controls.rules.dice), []
        for n, box in enumerate(self.dice):
            if box.value != written(dice[n]):
                try:
                    dice[n] = read_die(box.value)
                except MonolabError as refusal:
                    refusals.append(f"{box.description} has not changed. {refusal}")
        self._has_bad_die = False
        if tuple(dice) != self._controls.rules.dice:
            self._dice_shown = typed = dice[0], dice[1]
            self._change(replace(self._controls.design, dice=typed))
        if refusals:
            self._has_bad_die = True
            raise BadValueError(" ".join(refusals))

    def _play_if_ready(self, play: Callable[[], None]) -> None:
        try:
            self._take_dice()
        except BadValueError as refusal:
            raise BadValueError(f"Put the dice right before you play. {refusal}") from None
        play()

    def _bar(self, card: int) -> ipywidgets.IntSlider:
        bar = ipywidgets.IntSlider(
            max=_COPIES, description=signed(card), orientation="vertical", readout=False
        )
        bar.add_class("ml-forwards" if card > 0 else "ml-backwards")
        return self._watch(bar, self._deck_edited)

    def _number(self, name: str, most: int, meaning: str) -> ipywidgets.Dropdown:
        options = [(counted(number, "card"), number) for number in range(most + 1)]
        control = ipywidgets.Dropdown(description=name, options=options, tooltip=meaning)
        return self._watch(control, self._deck_edited)

    def _die(self, number: int) -> ipywidgets.Text:
        """It is read at Enter, or when the box is left, for half of a die is another die."""
        name, meaning = f"Die {number + 1}", "The number on each face, with spaces between"
        box = ipywidgets.Text(description=name, tooltip=meaning, continuous_update=False)
        return self._watch(box, lambda _: self._take_dice())

    def _watch(self, control: Any, edited: Callable[[Any], None]) -> Any:
        guarded = self.guard(edited)
        control.observe(lambda _: self._is_showing or guarded(control), "value")
        return control
