"""Monopoly Revised in the shell: the table, auctions, improvements, trades and their warnings."""

import math
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module

import ipywidgets

from monolab._display import Markup, escape, minus
from monolab.coach import WinChances, win_chances_steps
from monolab.drawing.board.revised_table import (
    describe_table,
    paint_table,
    paint_tall_table,
    table_picture,
)
from monolab.drawing.primitives.picture import Picture
from monolab.games.revised import Accept, Bid, Decline, Improve, Offer, Pass, legality
from monolab.games.revised.arithmetic import MAX_RAISE, assets
from monolab.games.revised.bots import turns_left
from monolab.games.revised.game import RevisedView
from monolab.games.revised.table import earning, table_of
from monolab.games.values import Action
from monolab.widgets.base import LiveCanvas, classed
from monolab.widgets.play.jobs import each_result
from monolab.widgets.play.screen import Choice, Question, Screen, Shell, Standing, pieces_for, typed
from monolab.widgets.play.table import Table
from monolab.widgets.viewer import Viewer

_ANALYSIS = "monolab.games.revised.portfolio"
"""It needs sympy, which a browser takes seconds to load."""
_MOST_TURNS_LEFT = 999
_PLAY_OUTS = 200


class RevisedScreen(Screen):
    view: RevisedView

    def __init__(self, table: Table, shell: Shell) -> None:
        super().__init__(table, shell)
        self.canvas, self._words = LiveCanvas(), ipywidgets.HTML(_dom_classes=["ml-unseen"])
        self._loader, self._measurer = self.new_worker(), self.new_worker()
        self._assumed = ipywidgets.HTML(_dom_classes=["ml-note", "ml-assumed"])
        self.viewer, self.accounts = Viewer(), LiveCanvas().add_class("ml-accounts")
        self.viewer.observe(lambda _: shell.refresh(), "narrow")
        self.box = classed("ml-stack", [])
        self.advice = self.watch(
            ipywidgets.Checkbox(shell.coach, description="Fair bid and payback", indent=False)
        )
        self.win_chances = self.watch(ipywidgets.ToggleButton(description="Win chances"))
        self.tools = [self.win_chances, self.advice] if shell.coach else []
        self._measured = False
        self.step = self._number("Raise by", 10, 1, MAX_RAISE)
        self.turns = self._number("Turns left", 1, 0, _MOST_TURNS_LEFT)
        self.price = self.watch_amount(ipywidgets.IntText(description="Price", step=10))
        self.deal = ipywidgets.Dropdown(description="Trade")
        self.deal.observe(lambda _: self._suggest_price(), "value")
        self.watch(self.deal)
        self._rows = {
            "turns": classed("ml-line", [self.turns]),
            "raise": classed("ml-line", [self.step]),
            "deal": classed("ml-line", [self.deal]),
            "price": classed("ml-line", [self.price]),
        }
        self._unsure: Action | None = None
        self._trading, self._guessed_in = False, 0

    def _number(self, name: str, value: int, least: int, most: int) -> ipywidgets.BoundedIntText:
        return self.watch(ipywidgets.BoundedIntText(value, least, most, description=name))

    @staticmethod
    def title(view: RevisedView) -> str:
        return "Monopoly Revised"

    @staticmethod
    def standings(view: RevisedView) -> list[Standing]:
        money = view.rules.money
        return [
            Standing(minus(f"{points:,} points"), f"owes {money(one.debt)} of {money(one.limit)}")
            for points, one in zip(view.points, view.accounts, strict=True)
        ]

    def draw(self) -> None:
        self._measure()
        drawn = table_of(self.view)
        if self.viewer.narrow:
            market, accounts = paint_tall_table(drawn, self.pieces)
            self.canvas.show(market)
            self.accounts.show(accounts)
        else:
            self.canvas.show(paint_table(drawn, self.pieces, self.chances))
        frames = [self.canvas, self.accounts] if self.viewer.narrow else [self.canvas]
        self.box.children = [self.viewer, *frames, self._assumed, self._words]
        self._words.value = escape(describe_table(drawn))

    @staticmethod
    def picture(view: RevisedView) -> Picture:
        return table_picture(table_of(view), pieces_for(view.players))

    def scores(self) -> tuple[Sequence[str], Sequence[Sequence[object]]]:
        view, rows = self.view, []
        for seat in sorted(range(len(view.players)), key=lambda seat: -view.points[seat]):
            account = view.accounts[seat]
            owned, points = assets(account.holdings), view.points[seat]
            numbers = owned, -account.debt, points - owned + account.debt, points
            rows.append((view.players[seat], *(minus(f"{number:,}") for number in numbers)))
        return ("Player", "Assets", "Debt", "Jail", "Points"), rows

    def moved(self) -> None:
        self._unsure, self._trading, self._measured = None, False, False
        if self._guessed_in != self.view.round:
            self._guessed_in, self.turns.value = self.view.round, turns_left(self.view)

    def leave(self) -> None:
        super().leave()
        self._measured = False

    def ask(self) -> Question | None:
        view = self.view
        if self.table.is_waiting:
            return None
        if self._unsure:
            return self._warning(self._unsure)
        if self._trading:
            return self._trade_form()
        if view.auction:
            return self._auction(view.rules.deeds[view.auction.deed].name)
        if view.trade:
            note = "The price is debt, which moves from the seller to the buyer."
            return self._question([self.choice(Decline()), self._careful(Accept())], note)
        return self._turn() if view.question == "manage" else super().ask()

    def _question(
        self, choices: Sequence[Choice], note: str = "", rows: Sequence[str] = (), text: str = ""
    ) -> Question:
        controls = [self._rows[name] for name in rows]
        return Question(text or self.view.prompt, choices, self.view.to_act, note, controls)

    # Analysis.

    def _can_analyse(self) -> bool:
        """Whether the analysis is wanted and loaded. If it is only wanted, loading begins."""
        if self.advice.value and _ANALYSIS not in sys.modules and not self._loader.busy:
            self._loader.start(lambda: import_module(_ANALYSIS), lambda _: self.shell.refresh())
        return self.advice.value and not self._loader.busy

    def _measure(self) -> None:
        """This game has no instant estimate, so it is played out whenever a person must decide."""
        if self._measured and self.win_chances.value:
            return
        self._measurer.cancel()
        self._measured = False
        if not self.win_chances.value or self.view.over:
            self.chances, self._assumed.value = (), ""
        elif self.table.is_waiting:
            self._assumed.value = "Win chances wait until a person is to decide."
        else:
            self._measured, self._assumed.value = True, "Playing the game out…"
            steps = win_chances_steps(self.view.sample(0), games=_PLAY_OUTS)
            self._measurer.start(lambda: each_result(steps), self._show, progress=self._show)

    def _show(self, measured: WinChances) -> None:
        self.chances = measured.chances
        widest = max(high - low for low, high in map(measured.interval, self.view.players))
        self._assumed.value = escape(
            f"Win chances are from {measured.games:,} games that bots played on from here, and "
            f"are good to about ±{100 * widest / 2:.0f} points."
        )
        self.shell.refresh()

    # Warnings.

    def _careful(self, action: Action, label: str = "", small: bool = False) -> Choice:
        """A choice that asks again if it would mean jail or end the game."""
        choice = self.choice(action, label or self._sentence(action), small)
        if not self.view.warning(action):
            return choice
        return Choice(f"⚠ {choice.label}", partial(setattr, self, "_unsure", action), small)

    def _sentence(self, action: Action) -> str:
        return self.view.rulebook.action_sentence(self.view.position, action).removesuffix(".")

    def _warning(self, action: Action) -> Question:
        back = Choice("No, go back", partial(setattr, self, "_unsure", None))
        go_on = self.choice(action, f"Yes: {self._sentence(action)}")
        note = Markup(f'<div class="ml-message">{escape(self.view.warning(action))}</div>')
        return self._question([back, go_on], note, text=f"{self.view.to_act}, are you sure?")

    # Auctions.

    def _auction(self, name: str) -> Question:
        bids, money = self.view.bids, self.view.rules.money
        choices, rows = [self._careful(Bid(bids[0]))], []
        if len(bids) > 1:
            choices, rows = [self._careful(Bid(bids[self.step.value - 1]))], ["raise"]
            for step in legality.RAISES:
                choices.append(self._careful(Bid(bids[step - 1]), f"+{step}", small=True))
        choices.insert(1, self.choice(Pass()))
        if not self._can_analyse():
            note = "Working out the fair bid…" if self.advice.value else ""
            return self._question(choices, note, rows)
        mine = self.view.portfolio(self.view.me)
        fair = mine.fair_bid(name, self.turns.value, self.view.price_level).value
        value = self.view.rules[name].value
        note = Markup(
            f"Fair bid: <b>{escape(money(int(fair // 1)))}</b>, rounded down. "
            f'<span class="ml-muted">That is its value of {escape(money(value))}, plus its '
            "expected income less extra charges for the turns left. It assumes today's prices, and "
            "that you stay in debt and out of jail.</span>"
        )
        return self._question(choices, note, [*rows, "turns"])

    # The rest of a turn.

    def _turn(self) -> Question:
        view, choices, barred = self.view, [], dict[str | None, None]()
        actions = [action for action in view.actions if not isinstance(action, Offer)]
        for action in actions:
            choices.append(
                self._improvement(action) if isinstance(action, Improve) else self.choice(action)
            )
        account = view.accounts[self.view.me]
        for holding in () if account.jailed else account.holdings:
            if holding.level < len(view.rules.improvements):
                barred[view.why_not(Improve(view.rules.number(holding.name)))] = None
        return self._question(choices, " ".join(filter(None, barred)))

    def _improvement(self, action: Improve) -> Choice:
        view = self.view
        before = view.accounts[self.view.me].holding(view.rules.deeds[action.deed].name)
        assert before
        after, cost = view.improvement(before)
        label = f"Improve {before.name} for {view.rules.money(cost)}: {earning(view.rules, after)}"
        if self._can_analyse():
            changes = [change.effect for change in view.changes]
            mine = view.portfolio(self.view.me)
            wait = float(mine.payback(before.name, view.price_level, changes).value)
            label += ", never repaid" if wait == math.inf else f", payback {wait:.1f} turns"
        return self._careful(action, label)

    # Trades.

    def asides(self) -> Sequence[Choice]:
        idle = self.view.question == "manage" and not (self._trading or self._unsure)
        if idle and not self.table.is_waiting and self._deals():
            return [Choice(f"Offer a trade ({self.view.offers_left} left)", self._open_trade)]
        return ()

    def _deals(self) -> list[tuple[str, tuple[int, int]]]:
        """Every sale that some price would make legal, with the other player and the deed."""
        view, me, deals = self.view, self.view.me, []
        for other, name in enumerate(view.players):
            for owner, words in ((other, "Buy {} from {}"), (me, "Sell {} to {}")):
                for holding in view.accounts[owner].holdings:
                    deal = other, view.rules.number(holding.name)
                    if not view.why_not(Offer(*deal, 0)):
                        deals.append((words.format(holding.name, name), deal))
        return deals

    def _open_trade(self) -> None:
        self.deal.options = self._deals()
        self.deal.index, self._trading = 0, True
        self._suggest_price()

    def _offer(self, price: int) -> Offer:
        other, deed = self.deal.value
        return Offer(other, deed, price)

    def _most(self) -> int:
        return legality.top_price(self.view.position, self._offer(0))

    def _suggest_price(self) -> None:
        if self._trading and self.deal.value:
            self.price.value = min(self.view.rules.deeds[self.deal.value[1]].value, self._most())

    def _trade_form(self) -> Question:
        offer = self._offer(typed(self.price))
        why = self.view.why_not(offer)
        send = Choice("Make the offer", None) if why else self._careful(offer)
        cancel = Choice("Cancel", partial(setattr, self, "_trading", False))
        most = self.view.rules.money(self._most())
        note = (
            why or f"The price is debt, which moves from seller to buyer. It can be up to {most}."
        )
        text = f"{self.view.to_act}: which trade will you offer?"
        return self._question([send, cancel], note, ["deal", "price"], text)
