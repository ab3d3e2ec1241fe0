"""Controls that spell an action: real dice, a bid, table talk and a trade.

The game judges each as it is filled in, and a button that it would refuse gives the reason.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import ipywidgets

from monolab._display import escape, signed
from monolab.dice import faces
from monolab.games.classic import Bid, Claim, EnterDice, Offer, Pass, Trade
from monolab.games.classic.rules.tradable import tradable_deeds, trading_partners
from monolab.games.classic.view import PlayerView
from monolab.games.values import Action
from monolab.widgets.base import classed
from monolab.widgets.play.screen import Choice, Question, Screen, typed

_MOST_DIE_BUTTONS = 8
_THREATS = (
    "A claim warns the others that you could undo their card. A bot bears it in mind until your "
    "next roll, and may pay you to hold the card back."
)
_PAYMENTS = (
    "The money is theirs whatever they then do. A bot does as you ask only if you pay about as "
    "much as it would lose by that."
)

Goods = tuple[str, int]
"""One thing to trade: ("deed", its space), ("card", its value) or ("jail card", 1)."""


def judged(screen: Screen, action: Action, label: str) -> Choice:
    """A button for the action if it is legal, and otherwise a grey one that says why not."""
    view = screen.table.view(action.player) if isinstance(action, Claim | Offer) else screen.view
    why = view.why_not(action)
    return Choice(why, None) if why else screen.choice(action, label)


class DiceForm:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.dice = []
        for name, die in zip(("First die", "Second die"), screen.view.rules.dice, strict=True):
            shows = sorted(set(faces(die)))
            is_small = len(shows) <= _MOST_DIE_BUTTONS
            control = ipywidgets.ToggleButtons if is_small else ipywidgets.Dropdown
            chooser = control(description=name, options=shows, value=None)
            self.dice.append(screen.watch(chooser.add_class("ml-die")))

    def clear(self) -> None:
        for die in self.dice:
            die.value = None

    def choice(self) -> Choice:
        first, second = (die.value for die in self.dice)
        if first is None or second is None:
            return Choice("Throw your dice, and enter them below", None)
        return self._screen.choice(EnterDice(first, second), f"Use {first} and {second}")


class BidForm:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.amount = _amount(screen, "Your bid")
        self.line = classed("ml-line", [self.amount])

    def clear(self) -> None:
        self.amount.value = self._screen.view.lowest_bid or 0

    def choices(self) -> list[Choice]:
        """The main button never leaves the auction, nor outbids the deed's price unasked."""
        view, amount = self._screen.view, typed(self.amount)
        bid = judged(self._screen, Bid(amount), f"Bid {view.board.money(amount)}")
        leave = self._screen.choice(Pass(), "Leave the auction")
        if view.space and view.lowest_bid <= view.space.price:
            return [bid, leave]
        return [Choice("Bid, or leave the auction", None), leave, bid]


class TalkForm:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.speaker = screen.watch(ipywidgets.Dropdown(description="Who"))
        self.words = screen.watch(ipywidgets.Dropdown(description="Does what"))
        self.amount = _amount(screen, "Amount", 10)
        self._lines = [classed("ml-line", [c]) for c in (self.speaker, self.words, self.amount)]

    def speakers(self) -> list[int]:
        """The people who have something that they may say."""
        table = self._screen.table
        people = table.people if self._screen.view.to_be_asked else []
        return [seat for seat in people if table.view(seat).side_actions()]

    def question(self, cancel: Choice) -> Question:
        view = self._screen.view
        _offer(self.speaker, [(view.players[seat], seat) for seat in self.speakers()])
        talk = self._screen.table.view(self.speaker.value).side_actions()
        _offer(self.words, [(self._label(action), action) for action in talk])
        action, label, lines = self.words.value, "Say it", self._lines[:2]
        if isinstance(action, Offer):
            action, lines = replace(action, amount=typed(self.amount)), self._lines
            label = f"Pay {view.board.money(action.amount)} now"
        if len(self._screen.table.people) == 1:
            lines = lines[1:]  # There is no need to ask who is speaking.
        text = "Table talk: a claim need not be true, and a promise does not bind."
        choices = [judged(self._screen, action, label), cancel]
        note = _THREATS if view.rules.extension and isinstance(action, Claim) else ""
        if isinstance(action, Offer):
            note = _PAYMENTS
        return Question(text, choices, self.speaker.value, note, lines)

    def _label(self, action: Any) -> str:
        card = "no card" if action.card is None else signed(action.card)
        if isinstance(action, Claim):
            return f"Claims to hold {card}"
        return f"Pays {self._screen.view.players[action.to]} to play {card}"


class Basket:
    """One side of a trade: a toggle for each thing that could go in, and cash."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._goods: Sequence[Goods] = ()
        self._pool: list[ipywidgets.ToggleButton] = []
        self.title, self.toggles = ipywidgets.HTML(), classed("ml-goods", [])
        self.cash = _amount(screen, "Cash")
        self.box = classed("ml-stack", [self.title, self.toggles, self.cash])

    def clear(self) -> None:
        self.cash.value, self._goods = 0, ()

    def offer(self, seat: int, cards: Sequence[int], face_up: bool = True) -> None:
        """List what this player could give. What was ticked stays so, if it is still listed.

        Of cards that are face down, those ticked stay in the offer and show their backs.
        """
        view: PlayerView = self._screen.view
        goods = [("deed", deed) for deed in tradable_deeds(view.position, seat)]
        goods += [("jail card", 1)] * view.jail_cards[seat] + [("card", card) for card in cards]
        self.title.value = f"<b>{escape(view.players[seat])} gives</b>"
        while len(self._pool) < len(goods):
            self._pool.append(self._screen.watch(ipywidgets.ToggleButton()))
        ticked, shown = Counter(self._ticked()), []
        for toggle, (kind, value) in zip(self._pool, goods, strict=False):
            hidden = kind == "card" and not face_up
            with toggle.hold_sync():
                name = "A face-down card" if hidden else goods_name(view, kind, value)
                toggle.description = toggle.tooltip = name
                toggle._dom_classes = (f"ml-deed-{value}",) if kind == "deed" else ()
                if goods != self._goods:
                    toggle.value = ticked[kind, value] > 0
                    ticked[kind, value] -= 1
            if toggle.value or not hidden:
                shown.append(toggle)
        self._goods, self.toggles.children = goods, shown

    def chosen(self, kind: str) -> tuple[int, ...]:
        return tuple(value for its_kind, value in self._ticked() if its_kind == kind)

    def _ticked(self) -> list[Goods]:
        return [one for one, toggle in zip(self._goods, self._pool, strict=False) if toggle.value]


class TradeForm:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.partner = screen.watch(ipywidgets.Dropdown(description="Trade with"))
        self.mine, self.theirs = Basket(screen), Basket(screen)
        sides = classed("ml-baskets", [self.mine.box, self.theirs.box])
        self._lines = [classed("ml-line", [self.partner]), sides]

    def clear(self) -> None:
        self.mine.clear()
        self.theirs.clear()

    def question(self, cancel: Choice, face_up: bool) -> Question:
        """Any kind of card may be asked for, since the other hand is hidden."""
        view: PlayerView = self._screen.view
        _offer(
            self.partner, [(view.players[seat], seat) for seat in trading_partners(view.position)]
        )
        other, mine, theirs = self.partner.value, self.mine, self.theirs
        mine.offer(view.me, view.hand, face_up)
        theirs.offer(other, list(view.rules.deck.cards) if view.hand_sizes[other] else ())
        trade = Trade(
            other,
            give=mine.chosen("deed"),
            get=theirs.chosen("deed"),
            give_cash=typed(mine.cash),
            get_cash=typed(theirs.cash),
            give_cards=mine.chosen("card"),
            get_cards=theirs.chosen("card"),
            give_jail_cards=len(mine.chosen("jail card")),
            get_jail_cards=len(theirs.chosen("jail card")),
        )
        send = judged(self._screen, trade, f"Offer this to {view.players[other]}")
        text = f"{view.to_act} chooses what each side gives."
        return Question(text, [send, cancel], view.me, controls=self._lines)

    @property
    def deeds(self) -> tuple[int, ...]:
        return self.mine.chosen("deed") + self.theirs.chosen("deed")


def goods_name(view: PlayerView, kind: str, value: int) -> str:
    if kind == "deed":
        name = view.board.labels[value]
        return f"{name} (mortgaged)" if value in view.mortgaged else name
    return f"A {signed(value)} card" if kind == "card" else "A jail card"


def _amount(screen: Screen, name: str, value: int = 0) -> ipywidgets.IntText:
    return screen.watch_amount(ipywidgets.IntText(value, description=name, continuous_update=True))


def _offer(control: ipywidgets.Dropdown, options: Sequence[tuple[str, Any]]) -> None:
    """Set a list's options, keeping its choice if that is still among them."""
    if control.options != tuple(options):
        was, values = control.value, [value for _, value in options]
        control.options = tuple(options)
        control.index = values.index(was) if was in values else 0
