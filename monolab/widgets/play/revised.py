"""Monopoly Revised in the shell: the table, auctions, improvements, trades and their warnings."""

import math
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module

import ipywidgets

from monolab._display import Markup, escape, minus
from monolab.coach import WinChances, win_chances_steps
from monolab.drawing.board.revised_table import describe_table, paint_table, table_picture
from monolab.drawing.primitives.picture import Picture
from monolab.games.revised import Accept, Bid, Decline, Improve, Offer, Pass, legality
from monolab.games.revised.arithmetic import MAX_RAISE, assets
from monolab.games.revised.bots import turns_left
from monolab.games.revised.game import RevisedGame
from monolab.games.revised.table import earning, table_of
from monolab.games.values import Action
from monolab.widgets.base import LiveCanvas, classed
from monolab.widgets.play.jobs import each_result
from monolab.widgets.play.screen import Choice, Question, Screen, Shell, Standing, typed
from monolab.widgets.play.seating import Seating

_ANALYSIS = "monolab.games.revised.portfolio"
"""It needs sympy, which a browser takes seconds to load."""
_MOST_TURNS_LEFT = 999
_PLAY_OUTS = 200


class RevisedScreen(Screen):
    game: RevisedGame

    def __init__(self, seating: Seating, shell: Shell) -> None:
        super().__init__(seating, shell)
        self.canvas, self._words = LiveCanvas(), ipywidgets.HTML(_dom_classes=["ml-unseen"])
        self._loader, self._measurer = self.new_worker(), self.new_worker()
        self._assumed = ipywidgets.HTML(_dom_classes=["ml-note", "ml-assumed"])
        self.view = classed("ml-stack", [self.canvas, self._assumed, self._words])
        self.advice = self.watch(
            ipywidgets.Checkbox(shell.coach, description="Fair bid and payback", indent=False)
        )
        self.win_chances = self.watch(ipywidgets.ToggleButton(description="Win chances"))
        self.tools = [self.win_chances, self.advice] if shell.coach else []
        self._measured = False
        self.step = self._number("Raise by", 10, 1, MAX_RAISE)
        self.turns = self._number("Turns left", 1, 0, _MOST_TURNS_LEFT)
        self.price = self.watch(ipywidgets.IntText(description="Price", step=10))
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

    @property
    def _me(self) -> int:
        """The seat of the player to act."""
        return self.game.view().me

    def _number(self, name: str, value: int, least: int, most: int) -> ipywidgets.BoundedIntText:
        return self.watch(ipywidgets.BoundedIntText(value, least, most, description=name))

    @staticmethod
    def title(game: RevisedGame) -> str:
        return "Monopoly Revised"

    @staticmethod
    def standings(game: RevisedGame) -> list[Standing]:
        money = game.rules.money
        return [
            Standing(minus(f"{points:,} points"), f"owes {money(one.debt)} of {money(one.limit)}")
            for points, one in zip(game.points, game.accounts, strict=True)
        ]

    def draw(self) -> None:
        self._measure()
        table = table_of(self.game)
        self.canvas.show(paint_table(table, self.seating.pieces, self.chances))
        self._words.value = escape(describe_table(table))

    @staticmethod
    def picture(seating: Seating) -> Picture:
        return table_picture(table_of(seating.game), seating.pieces)

    def scores(self) -> tuple[Sequence[str], Sequence[Sequence[object]]]:
        game, rows = self.game, []
        for seat in sorted(range(len(game.players)), key=lambda seat: -game.points[seat]):
            account = game.accounts[seat]
            owned, points = assets(account.holdings), game.points[seat]
            numbers = owned, -account.debt, points - owned + account.debt, points
            rows.append((game.players[seat], *(minus(f"{number:,}") for number in numbers)))
        return ("Player", "Assets", "Debt", "Jail", "Points"), rows

    def moved(self) -> None:
        self._unsure, self._trading, self._measured = None, False, False
        if self._guessed_in != self.game.round:
            self._guessed_in, self.turns.value = self.game.round, turns_left(self.game.view())

    def leave(self) -> None:
        super().leave()
        self._measured = False

    def ask(self) -> Question | None:
        game = self.game
        if self.seating.bot_to_act:
            return None
        if self._unsure:
            return self._warning(self._unsure)
        if self._trading:
            return self._trade_form()
        if game.auction:
            return self._auction(game.rules.deeds[game.auction.deed].name)
        if game.trade:
            note = "The price is debt, which moves from the seller to the buyer."
            return self._question([self.choice(Decline()), self._careful(Accept())], note)
        return self._turn() if game.question == "manage" else super().ask()

    def _question(
        self, choices: Sequence[Choice], note: str = "", rows: Sequence[str] = (), text: str = ""
    ) -> Question:
        controls = [self._rows[name] for name in rows]
        return Question(text or self.game.prompt, choices, self.game.to_act, note, controls)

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
        if not self.win_chances.value or self.game.over:
            self.chances, self._assumed.value = (), ""
        elif self.seating.bot_to_act:
            self._assumed.value = "Win chances wait until a person is to decide."
        else:
            self._measured, self._assumed.value = True, "Playing the game out…"
            steps = win_chances_steps(self.game, games=_PLAY_OUTS)
            self._measurer.start(lambda: each_result(steps), self._show, progress=self._show)

    def _show(self, measured: WinChances) -> None:
        self.chances = measured.chances
        widest = max(high - low for low, high in map(measured.interval, self.game.players))
        self._assumed.value = escape(
            f"Win chances are from {measured.games:,} games that bots played on from here, and "
            f"are good to about ±{100 * widest / 2:.0f} points."
        )
        self.shell.refresh()

    # Warnings.

    def _careful(self, action: Action, label: str = "", small: bool = False) -> Choice:
        """A choice that asks again if it would mean jail or end the game."""
        choice = self.choice(action, label or self._sentence(action), small)
        if not self.game.warning(action):
            return choice
        return Choice(f"⚠ {choice.label}", partial(setattr, self, "_unsure", action), small)

    def _sentence(self, action: Action) -> str:
        return self.game.rulebook.action_sentence(self.game.position, action).removesuffix(".")

    def _warning(self, action: Action) -> Question:
        back = Choice("No, go back", partial(setattr, self, "_unsure", None))
        go_on = self.choice(action, f"Yes: {self._sentence(action)}")
        note = Markup(f'<div class="ml-message">{escape(self.game.warning(action))}</div>')
        return self._question([back, go_on], note, text=f"{self.game.to_act}, are you sure?")

    # Auctions.

    def _auction(self, name: str) -> Question:
        bids, money = self.game.bids, self.game.rules.money
        choices, rows = [self._careful(Bid(bids[0]))], []
        if len(bids) > 1:
            choices, rows = [self._careful(Bid(bids[self.step.value - 1]))], ["raise"]
            for step in legality.RAISES:
                choices.append(self._careful(Bid(bids[step - 1]), f"+{step}", small=True))
        choices.insert(1, self.choice(Pass()))
        if not self._can_analyse():
            note = "Working out the fair bid…" if self.advice.value else ""
            return self._question(choices, note, rows)
        mine = self.game.portfolio(self._me)
        fair = mine.fair_bid(name, self.turns.value, self.game.price_level).value
        value = self.game.rules[name].value
        note = Markup(
            f"Fair bid: <b>{escape(money(int(fair // 1)))}</b>, rounded down. "
            f'<span class="ml-muted">That is its value of {escape(money(value))}, plus its '
            "expected income less extra charges for the turns left. It assumes today's prices, and "
            "that you stay in debt and out of jail.</span>"
        )
        return self._question(choices, note, [*rows, "turns"])

    # The rest of a turn.

    def _turn(self) -> Question:
        game, choices, barred = self.game, [], dict[str | None, None]()
        actions = [action for action in game.actions if not isinstance(action, Offer)]
        for action in actions:
            choices.append(
                self._improvement(action) if isinstance(action, Improve) else self.choice(action)
            )
        account = game.accounts[self._me]
        for holding in () if account.jailed else account.holdings:
            if holding.level < len(game.rules.improvements):
                barred[game.why_not(Improve(game.rules.number(holding.name)))] = None
        return self._question(choices, " ".join(filter(None, barred)))

    def _improvement(self, action: Improve) -> Choice:
        game = self.game
        before = game.accounts[self._me].holding(game.rules.deeds[action.deed].name)
        assert before
        after, cost = game.improvement(before)
        label = f"Improve {before.name} for {game.rules.money(cost)}: {earning(game.rules, after)}"
        if self._can_analyse():
            changes = [change.effect for change in game.changes]
            mine = game.portfolio(self._me)
            wait = float(mine.payback(before.name, game.price_level, changes).value)
            label += ", never repaid" if wait == math.inf else f", payback {wait:.1f} turns"
        return self._careful(action, label)

    # Trades.

    def asides(self) -> Sequence[Choice]:
        idle = self.game.question == "manage" and not (self._trading or self._unsure)
        if idle and not self.seating.bot_to_act and self._deals():
            return [Choice(f"Offer a trade ({self.game.offers_left} left)", self._open_trade)]
        return ()

    def _deals(self) -> list[tuple[str, tuple[int, int]]]:
        """Every sale that some price would make legal, with the other player and the deed."""
        game, me, deals = self.game, self._me, []
        for other, name in enumerate(game.players):
            for owner, words in ((other, "Buy {} from {}"), (me, "Sell {} to {}")):
                for holding in game.accounts[owner].holdings:
                    deal = other, game.rules.number(holding.name)
                    if not game.why_not(Offer(*deal, 0)):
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
        return legality.top_price(self.game.position, self._offer(0))

    def _suggest_price(self) -> None:
        if self._trading and self.deal.value:
            self.price.value = min(self.game.rules.deeds[self.deal.value[1]].value, self._most())

    def _trade_form(self) -> Question:
        offer = self._offer(typed(self.price))
        why = self.game.why_not(offer)
        send = Choice("Make the offer", None) if why else self._careful(offer)
        cancel = Choice("Cancel", partial(setattr, self, "_trading", False))
        most = self.game.rules.money(self._most())
        note = (
            why or f"The price is debt, which moves from seller to buyer. It can be up to {most}."
        )
        text = f"{self.game.to_act}: which trade will you offer?"
        return self._question([send, cancel], note, ["deal", "price"], text)
