"""The editor's controls for a deed, a player and the turn. Each shows one part of a draft."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from monolab._checks import whole
from monolab._display import counted, escape, signed
from monolab._toml import MAX_AMOUNT
from monolab.board import HOTEL, Board
from monolab.board.cards import deck_title
from monolab.games.base import MAX_ROUNDS
from monolab.games.classic.draft import Draft
from monolab.games.classic.rules.opening import jail_cards_in, resting_tokens
from monolab.movement import Token
from monolab.widgets.base import classed

BUILDINGS = ("No houses", *(counted(count, "house") for count in range(1, HOTEL)), "A hotel")
_BANK = -1

Change = Callable[[Draft, Any], Draft]
"""The draft that a control's new value asks for."""
Bind = Callable[[Any, Change | None], Any]
"""Makes a control change the draft or, with None, only what is shown. Gives the control back."""


def fields(*controls: ipywidgets.Widget) -> ipywidgets.Box:
    """A line of controls that wraps."""
    return classed("ml-fields", controls)


def token_name(board: Board, token: Token) -> str:
    tries = {0: "", 1: ", after 1 try"}.get(token.tries, f", after {token.tries} tries")
    return f"{board.labels[token.position]}{tries}"


class DeedFields:
    """The keyboard's way to all that a click on a deed does."""

    def __init__(self, draft: Draft, bind: Bind) -> None:
        board, seats = draft.game.board, enumerate(draft.game.players)
        deeds = [(board.labels[n], n) for n, space in enumerate(board.spaces) if space.is_deed]
        self.deed = bind(ipywidgets.Dropdown(description="Deed", options=deeds), None)
        owners = [("The bank", _BANK), *((name, seat) for seat, name in seats)]
        self.owner = bind(
            ipywidgets.Dropdown(description="Owner", options=owners),
            lambda draft, seat: draft.with_owner(self.deed.value, None if seat == _BANK else seat),
        )
        levels = [(name, count) for count, name in enumerate(BUILDINGS)]
        self.houses = bind(
            ipywidgets.Dropdown(options=levels, tooltip="Buildings"),
            lambda draft, count: draft.with_houses(self.deed.value, count),
        )
        self.mortgaged = bind(
            ipywidgets.Checkbox(description="Mortgaged", indent=False),
            lambda draft, is_ticked: draft.with_mortgage(self.deed.value, is_ticked),
        )
        shown = [self.deed, self.owner, self.houses, self.mortgaged] if deeds else []
        self.box = fields(*shown)

    def show(self, draft: Draft) -> None:
        game, deed = draft.game, self.deed.value
        if deed is not None:
            self.owner.value = _BANK if game.owners[deed] is None else game.owners[deed]
            self.houses.value, self.mortgaged.value = game.houses[deed], deed in game.mortgaged
            self.houses.disabled = game.board.spaces[deed].kind != "street"


class PlayerFields:
    """The cash, the token and the cards of the player whom `seat()` gives."""

    def __init__(self, draft: Draft, bind: Bind, seat: Callable[[], int]) -> None:
        rules, board, self._seat = draft.game.rules, draft.game.board, seat
        self.cash = bind(
            ipywidgets.IntText(description="Cash", continuous_update=True),
            lambda draft, cash: draft.with_cash(seat(), whole("Cash", cash, 0, MAX_AMOUNT)),
        )
        tokens = [(token_name(board, token), token) for token in resting_tokens(board)]
        self.token = bind(
            ipywidgets.Dropdown(description="Token", options=tokens),
            lambda draft, token: draft.with_token(seat(), token),
        )
        self.jail_cards = {
            deck: bind(_count(deck_title(deck), copies), partial(self._hold_jail_cards, deck))
            for deck, copies in jail_cards_in(board).items()
        }
        self.cards = {
            card: bind(_count(signed(card), copies), partial(self._hold, card))
            for card, copies in (rules.deck.cards.items() if rules.strategy_deck else ())
        }
        self._name = _label("")
        held = {"Jail cards": [*self.jail_cards.values()], "Strategy Cards": [*self.cards.values()]}
        lines = [fields(_label(title), *counts) for title, counts in held.items() if counts]
        self.box = classed("ml-part", [fields(self._name, self.cash, self.token), *lines])

    def show(self, draft: Draft) -> None:
        game, seat = draft.game, self._seat()
        self._name.value = f'<b class="ml-name">{escape(game.players[seat])}</b>'
        self.cash.value, self.token.value = game.cash[seat], game.tokens[seat]
        for deck, count in self.jail_cards.items():
            count.value = draft.jail_cards(seat).count(deck)
        for card, count in self.cards.items():
            count.value = draft.hand(seat).count(card)

    def _hold(self, card: int, draft: Draft, copies: int) -> Draft:
        return draft.with_cards(self._seat(), card, copies)

    def _hold_jail_cards(self, deck: str, draft: Draft, copies: int) -> Draft:
        return draft.with_jail_cards(self._seat(), deck, copies)


class TurnFields:
    def __init__(self, draft: Draft, bind: Bind) -> None:
        players = [(name, seat) for seat, name in enumerate(draft.game.players)]
        self.to_roll = bind(
            ipywidgets.Dropdown(description="To roll", options=players),
            lambda draft, seat: Draft(draft.game, to_roll=seat),
        )
        self.round = bind(
            ipywidgets.IntText(description="Round"),
            lambda draft, number: Draft(draft.game, round=whole("Round", number, 1, MAX_ROUNDS)),
        )
        self.rounds = bind(
            ipywidgets.IntText(description="Last round (0 for none)"),
            lambda draft, last: Draft(
                draft.game, rounds=whole("Last round", last, 0, MAX_ROUNDS) or None
            ),
        )
        self.box = fields(self.to_roll, self.round, self.rounds)

    def show(self, draft: Draft) -> None:
        game = draft.game
        self.to_roll.value, self.round.value = int(game.roller), game.round
        self.rounds.value = game.rounds or 0


def _count(name: str, most: int) -> ipywidgets.Dropdown:
    return ipywidgets.Dropdown(description=name, options=range(most + 1), _dom_classes=["ml-count"])


def _label(text: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(escape(text), _dom_classes=["ml-fixed"])
