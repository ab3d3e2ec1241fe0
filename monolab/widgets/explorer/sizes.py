"""Whether a setting is too large to work out, and which changes to the controls would mend that."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from monolab._display import counted, listed
from monolab.deck import StrategyDeck
from monolab.errors import TooLargeError
from monolab.widgets.design import Design
from monolab.widgets.explorer.models import Models
from monolab.widgets.explorer.setting import Setting

_TOO_LARGE = "This is too large to work out."
TRY_ANYTHING = f"{_TOO_LARGE} Try other cards or dice, fewer rolls or a lower limit."

Changes = Iterator[tuple[str, Setting]]
"""Ever larger changes to one control, each in words and as the setting that it makes."""


def what_to_try(setting: Setting, models: Models, only_design: bool) -> str:
    """The least change to each control that is enough by itself. A lesson has `only_design`."""

    def fits(changed: Setting) -> bool:
        try:
            models.check_size(changed)
        except TooLargeError:
            return False
        return True

    others = [] if only_design else [_rolls, _limit, _supply]
    controls = [_kinds, _per_salary, _dealt, _dice, *others]
    enough = ((words for words, changed in each(setting) if fits(changed)) for each in controls)
    ways = [] if fits(setting) else [words for each in enough for words in islice(each, 1)]
    return f"{_TOO_LARGE} To make it fit, {listed(ways, 'or')}." if ways else TRY_ANYTHING


def _designed(setting: Setting, design: Design) -> Setting:
    return replace(setting, rules=design.on(setting.rules))


def _with_deck(setting: Setting, kinds: int, dealt: int, per_salary: int) -> Setting:
    cards = dict.fromkeys(setting.rules.deck.kinds[:kinds], max(1, dealt))
    return _designed(setting, Design(StrategyDeck(cards, dealt, per_salary)))


def _kinds(setting: Setting) -> Changes:
    deck = setting.rules.deck
    for kinds in range(len(deck.kinds) - 1, 0, -1):
        words = f"keep only {counted(kinds, 'kind')} of card"
        yield words, _with_deck(setting, kinds, deck.dealt, deck.per_salary)


def _per_salary(setting: Setting) -> Changes:
    deck = setting.rules.deck
    for cards in range(deck.per_salary - 1, 0, -1):
        words = f"set At Go to {counted(cards, 'card')}"
        yield words, _with_deck(setting, len(deck.kinds), deck.dealt, cards)


def _dealt(setting: Setting) -> Changes:
    deck = setting.rules.deck
    for cards in range(deck.dealt - 1, -1, -1):
        words = f"set Dealt to {counted(cards, 'card')}"
        yield words, _with_deck(setting, len(deck.kinds), cards, deck.per_salary)


def _dice(setting: Setting) -> Changes:
    yield "use the board's own dice", _designed(setting, Design(dice=setting.rules.board.dice))


def _rolls(setting: Setting) -> Changes:
    for rolls in range((setting.rolls or 0) - 1, 0, -1):
        yield f"set Rolls to {rolls}", replace(setting, rolls=rolls)


def _limit(setting: Setting) -> Changes:
    for limit in range((setting.hand_limit or 0) - 1, 0, -1):
        yield f"set Limit to {limit}", setting.limited(limit)


def _supply(setting: Setting) -> Changes:
    if setting.has_cards:
        yield "press Supply", setting.supplied()
