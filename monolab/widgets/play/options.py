"""The set-up screen's options for each game: the board, the length and the house rules."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import ipywidgets

from monolab import _toml
from monolab._checks import whole
from monolab._display import counted, escape
from monolab._files import decode
from monolab.board import Board, board_to_data, edition, load_board
from monolab.board.loading import EDITIONS, parse_board
from monolab.errors import BadValueError
from monolab.games.base import MAX_ROUNDS
from monolab.games.classic import Game
from monolab.games.lengths import short_deal, short_rounds
from monolab.games.revised import RevisedGame, load_settings
from monolab.games.revised.settings import Settings, settings_from_table, settings_to_data
from monolab.rules import EXTENSION_WORDS, HOUSE_RULES, Rules, barred_house_rules, equipment
from monolab.widgets.base import Panel, classed, upload_button
from monolab.widgets.design import Design

CLASSIC, DECK, REVISED = "Classic", "Strategy Deck", "Monopoly Revised"
ABOUT = {
    CLASSIC: "Buy, build and charge rent. The dice alone say where you land.",
    DECK: "The classic game, with cards that add to a roll or take from it, once you have seen "
    "the dice.",
    REVISED: "No board, and nobody is knocked out. Bid for properties, keep your debt under its "
    "limit, and have the most points when the bank runs dry.",
}
_EXTENSIONS = {"None": ""} | {words: name for name, words in EXTENSION_WORDS.items()}
DESIGNED = "With your design"
_SHORT, _FULL, _OWN = "About 15 minutes", "Until one player is left", "My own choice"
_NEEDS_A_LIMIT = "With no inflation the bank may never empty, so the game needs a last round."
_ROUNDS_WITH_NO_INFLATION = 30

Watch = Callable[[Any], Any]
"""Makes a control tidy the whole screen when it changes, and gives it back."""


def line(*controls: ipywidgets.Widget) -> ipywidgets.Box:
    return classed("ml-line", controls)


class ClassicOptions:
    """For the classic game, with or without the Strategy Deck."""

    def __init__(self, panel: Panel, watch: Watch) -> None:
        self._filling = False
        self._given = [(edition(name).name, edition(name)) for name in EDITIONS]
        if path := os.environ.get("MONOLAB_BOARD"):  # A site's page for a teacher's own board.
            self._given.insert(0, ((own := load_board(path)).name, own))
        self._designed: list[tuple[str, Board]] = []
        self._loaded: list[tuple[str, Board]] = []
        self.board = watch(ipywidgets.Dropdown(description="Board", options=self._given))
        self.own = upload_button(panel, "Own file", ".toml", self._own_board, _toml.MAX_BYTES)
        self.extension = ipywidgets.Dropdown(description="Extension", options=_EXTENSIONS)
        self.length = watch(
            ipywidgets.Dropdown(description="Length", options=(_SHORT, _FULL, _OWN))
        )
        self.rounds = ipywidgets.IntText(description="Rounds")
        self.deal = ipywidgets.IntText(description="Deeds dealt")
        for number in (self.rounds, self.deal):
            number.observe(panel.guard(lambda _: self._typed()), "value")
            watch(number)
        self.real_dice = ipywidgets.Checkbox(description="People throw real dice", indent=False)
        self.house_rules = {
            option: ipywidgets.Checkbox(description=rule.sentence.removesuffix("."), indent=False)
            for option, rule in HOUSE_RULES.items()
        }
        self._note, self._barred = ipywidgets.HTML(), ipywidgets.HTML(_dom_classes=["ml-muted"])
        self._equipment = ipywidgets.HTML(_dom_classes=["ml-muted"])
        self._extension = line(self.extension)
        lengths = [line(self.length), line(self.rounds, self.deal), self._note]
        self.box = classed(
            "ml-stack",
            [
                line(self.board, self.own),
                self._equipment,
                self._extension,
                *lengths,
                self.real_dice,
            ],
        )
        heading = ipywidgets.HTML("<b>House rules</b>")
        self.house_box = classed("ml-stack", [heading, *self.house_rules.values(), self._barred])

    def tidy(self, players: int, deck: bool) -> None:
        self._extension.layout.display = None if deck else "none"
        said = " ".join(equipment(self._rules(deck, [])))
        if self.board.value.strategy_deck and not deck:
            said += (
                f" This board's own deck is not used in {CLASSIC}. To play with it, press {DECK}."
            )
        self._equipment.value = escape(said.strip())
        self._tidy_length(players)
        self._tidy_house_rules(deck)

    def game(self, names: Sequence[str], deck: bool, is_position: bool = False) -> Game:
        """A position is not dealt or cut short unless the user has asked for that."""
        whole("Rounds", self.rounds.value, 0, MAX_ROUNDS)
        whole("Deeds dealt", self.deal.value, 0, self._most_dealt(len(names)))
        rules = self._rules(deck, self._ticked)
        if deck and self.extension.value:
            rules = replace(rules, extension=self.extension.value)
        if is_position and self.length.value == _SHORT:
            return Game(names, rules)
        return Game(names, rules, rounds=self.rounds.value or None, deal=self.deal.value)

    def choices(self, deck: bool) -> dict[str, Any]:
        """The same game as plain data, for a class's server."""
        return {
            "game": "deck" if deck else "classic",
            "board": board_to_data(self.board.value),
            "extension": self.extension.value if deck and self.extension.value else None,
            "house_rules": self._ticked,
            "rounds": self.rounds.value or None,
            "deal": self.deal.value,
        }

    @property
    def _ticked(self) -> list[str]:
        return [option for option, box in self.house_rules.items() if box.value]

    def _rules(self, deck: bool, house_rules: Sequence[str]) -> Rules:
        changed: dict[str, Any] = {rule: not HOUSE_RULES[rule].printed for rule in house_rules}
        return Rules(self.board.value, strategy_deck=deck, **changed)

    def _tidy_house_rules(self, deck: bool) -> None:
        """A rule that cannot go with this board or with the deck is greyed out."""
        barred = barred_house_rules(self.board.value, deck)
        for option, box in self.house_rules.items():
            box.disabled = option in barred
            box.value = box.value and not box.disabled
        blamed = (
            "this board" if barred_house_rules(self.board.value, False) else "the Strategy Deck"
        )
        self._barred.value = f"A grey rule cannot be played with {blamed}." if barred else ""

    def _tidy_length(self, players: int) -> None:
        self._filling = True
        if self.length.value == _SHORT:
            self.rounds.value = short_rounds(players)
            self.deal.value = short_deal(self.board.value, players)
        elif self.length.value == _FULL:
            self.rounds.value = self.deal.value = 0
        self._filling = False
        ending = "After the last round, the richest player wins."
        self._note.value = (
            f'<p class="ml-muted">{ending if self.rounds.value else "0 rounds means no limit."} '
            f"Each player can be dealt up to {counted(self._most_dealt(players), 'deed')}.</p>"
        )

    def _most_dealt(self, players: int) -> int:
        return sum(space.is_deed for space in self.board.value.spaces) // players

    def _typed(self) -> None:
        if not self._filling:
            self.length.value = _OWN

    def _own_board(self, name: str, content: bytes) -> None:
        board = parse_board(decode(content, name), name)
        self._loaded = [(f"Own: {board.name}", board)]
        self._list_boards(self._loaded[0][0])

    def offer_design(self, design: Design, on: Board | None = None) -> None:
        """List the student's deck and dice, if they have any, on this board or else the first."""
        board = design.on_board(on or self._given[0][1])
        designed = [(DESIGNED, board)] if design != Design() else []
        if designed != self._designed:
            self._designed = designed
            self._list_boards(self.board.label)

    def _list_boards(self, chosen: str) -> None:
        self.board.options = boards = [*self._given, *self._designed, *self._loaded]
        self.board.index = next((n for n, (label, _) in enumerate(boards) if label == chosen), 0)


class RevisedOptions:
    """For Monopoly Revised. With no inflation the bank may never empty, so rounds are limited."""

    def __init__(self, panel: Panel) -> None:
        self._settings = load_settings()
        self._amounts = ipywidgets.HTML("Amounts: monolab's own")
        self.own = upload_button(panel, "Own file", ".toml", self._own_amounts, _toml.MAX_BYTES)
        self.inflation = ipywidgets.Checkbox(True, indent=False)
        self.rounds = ipywidgets.IntText(description="Rounds")
        self._note = ipywidgets.HTML()
        self.inflation.observe(panel.guard(lambda _: self._tidy()), "value")
        amounts = line(self._amounts, self.own)
        self.box = classed("ml-stack", [amounts, self.inflation, line(self.rounds), self._note])
        self._tidy()

    def game(self, names: Sequence[str]) -> RevisedGame:
        return RevisedGame(names, self._checked(), rounds=self.rounds.value or None)

    def choices(self) -> dict[str, Any]:
        """The same game as plain data, for a class's server."""
        amounts = settings_to_data(self._checked())
        return {"game": "revised", "amounts": amounts, "rounds": self.rounds.value or None}

    def _checked(self) -> Settings:
        whole("Rounds", self.rounds.value, 0, MAX_ROUNDS)
        if not (self.inflation.value or self.rounds.value):
            raise BadValueError(f"{_NEEDS_A_LIMIT} Set Rounds, or tick Inflation.")
        return replace(self._settings, price_rise=self._rise if self.inflation.value else 0)

    @property
    def _rise(self) -> int:
        return self._settings.price_rise or load_settings().price_rise

    def _tidy(self) -> None:
        self.inflation.description = f"Inflation: charges rise by {self._rise}% a round"
        note = "0 rounds means until the bank is empty."
        if not self.inflation.value:
            note, self.rounds.value = _NEEDS_A_LIMIT, self.rounds.value or _ROUNDS_WITH_NO_INFLATION
        self._note.value = f'<p class="ml-muted">{note}</p>'

    def _own_amounts(self, name: str, content: bytes) -> None:
        self._settings = settings_from_table(_toml.parse_toml(decode(content, name), name))
        self._amounts.value = escape(f"Amounts: {name}")
        self.inflation.value = bool(self._settings.price_rise)
        self._tidy()
