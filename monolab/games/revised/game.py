"""Monopoly Revised, designed by Michael Mosher: no board, no tokens, and money is debt."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from monolab._display import minus
from monolab._toml import Table
from monolab.errors import IllegalActionError
from monolab.games.base import BaseGame, View
from monolab.games.revised import actions as do
from monolab.games.revised import arithmetic, legality
from monolab.games.revised.arithmetic import FIRST_PRICE_LEVEL, MAX_OFFERS, Holding
from monolab.games.revised.position import Account, Auction, Change, Draw, Throw, Trade
from monolab.games.revised.settings import (
    SIDES,
    Effect,
    Settings,
    as_settings,
    settings_from_table,
    settings_to_data,
)
from monolab.games.revised.table import table_of
from monolab.games.values import Action

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture
    from monolab.games.revised.portfolio import Portfolio

MAX_PLAYERS = 6

_POSITION = (
    *("bank", "accounts", "unsold", "changes", "draw", "auction", "trade"),
    *("whose_turn", "auction_held", "offers_left"),
)


class RevisedView(View["RevisedGame"]):
    """Nothing in this game is hidden, so a view has the whole position."""

    _PUBLIC = (*_POSITION, "rules", "full_bank", "price_level", "points", "portfolio", "warning")


class RevisedGame(BaseGame):
    """Monopoly Revised, for 2 to 6 players. `rules` is what `load_settings` gives.

    - `question`: "roll", "manage", "bid", "trade" or "over".
    - `bank`: its cash, which started at `full_bank`. The game ends when it is 0.
    - `accounts` and `points`: each player's, by seat.
    - `unsold`: the numbers of the properties that can come up for auction.
    - `changes`: the rule changes in force. `draw`: the latest throw for an effect.
    - `auction`, `trade`: the one that is open, or None.
    - `whose_turn`, `auction_held`, `offers_left`: the turn in progress.

    >>> game = RevisedGame(["Ada", "Ben"], seed=1)
    >>> game.play("roll")
    >>> game.play("call_auction")
    >>> game.question, game.to_act
    ('bid', <seat 0: Ada>)
    """

    kind = "revised"
    _ACTIONS = do.ACTIONS
    _EVENTS = do.EVENTS
    _STATE = (*_POSITION, "_level")
    _VIEW = RevisedView

    def __init__(
        self, players: Sequence[str], rules: Settings | None = None, *, seed: int | None = None
    ) -> None:
        super().__init__(players, seed, MAX_PLAYERS)
        self.rules = as_settings(rules)
        count, starter = len(self.players), (arithmetic.bare(self.rules.starter),)
        self.bank = self.full_bank = self.rules.bank + count * self.rules.bank_per_player
        self.accounts = (Account(starter, arithmetic.debt_limit(self.rules, starter)),) * count
        self.unsold = tuple(range(1, len(self.rules.deeds)))
        self.changes: tuple[Change, ...] = ()
        self.draw: Draw | None = None
        self.auction: Auction | None = None
        self.trade: Trade | None = None
        self._level = FIRST_PRICE_LEVEL
        self.offers_left: int
        self._start_turn(0)
        self._begin()

    @property
    def price_level(self) -> Fraction:
        """What the charges are multiplied by in this round."""
        return Fraction(self._level, FIRST_PRICE_LEVEL)

    @property
    def points(self) -> tuple[int, ...]:
        """Each player's score if the game ended now."""
        rules = self.rules
        return tuple(arithmetic.points(rules, a.holdings, a.debt, a.jailed) for a in self.accounts)

    def portfolio(self, player: int | str) -> "Portfolio":
        """A player's properties as they are now, for exact analysis."""
        from monolab.games.revised.portfolio import Portfolio

        return Portfolio._of(self.rules, self.accounts[self.seat(player)].holdings)

    def warning(self, action: Action) -> str | None:
        """What to tell a player first, if this legal action would mean jail or end the game."""
        if why := self.why_not(action):
            raise IllegalActionError(why)
        if not (outcome := legality.outcome(self, self._resolved(action))):
            return None
        (debt, limit, bank), money, warnings = outcome, self.rules.money, []
        if arithmetic.over_limit(debt, limit):
            when = " at your next turn" if self.accounts[self._to_act].excused else ""
            owing = f"You would owe {money(debt)}, over a limit of {money(limit)}"
            warnings.append(f"{owing}: that means jail{when}.")
        if bank <= 0:
            warnings.append("The payment would empty the bank and end the game.")
        return " ".join(warnings) or None

    def picture(self) -> "Picture":
        """The table as it is now."""
        from monolab.drawing.board.revised_table import table_picture

        return table_picture(table_of(self))

    # Play.

    def _apply(self, action: Any) -> None:
        me = self._to_act
        match action:
            case do.Bid(amount):
                self._log.append(("bid", me, amount))
                self._go_round(amount)
            case do.Pass():
                self._log.append(("passed", me))
                self._go_round(None)
            case do.Roll():
                self.question = "manage"
                self._take_income(me)
                self._throw_for_effect(me)
            case do.EndTurn():
                self._end_turn(me)
            case do.CallAuction():
                self._open_auction(me)
            case do.Improve(deed):
                self._improve(me, deed)
            case do.UseJailCard():
                self._log.append(("jail_card", me))
                account = self.accounts[me]
                freed = {"sentence": 0} if account.sentence else {"excused": True}
                self._update(me, jail_cards=account.jail_cards - 1, **freed)
            case do.Offer(to, deed, price):
                self.trade, self.offers_left = legality.as_trade(self, action), self.offers_left - 1
                kind = "offer_to_sell" if self.trade.seller == me else "offer_to_buy"
                self._log.append((kind, me, to, deed, price))
                self.question, self._to_act = "trade", to
            case _:
                self._close_trade(isinstance(action, do.Accept))

    def _update(self, seat: int, **changes: Any) -> None:
        """Every change to an account comes through here, so jail is checked after each one."""
        if "holdings" in changes:
            changes["limit"] = arithmetic.debt_limit(self.rules, changes["holdings"])
        before = self.accounts[seat]
        after = before._replace(**changes)
        self.accounts = (*self.accounts[:seat], after, *self.accounts[seat + 1 :])
        if after.jailed_for_debt and not before.jailed_for_debt:
            self._log.append(("jailed", seat, after.debt, after.limit))
        elif before.jailed and not after.jailed:
            self._log.append(("released", seat))

    def _pay(self, seat: int, amount: int, **changes: Any) -> None:
        """Spend the bank's money. All of it counts as debt, even if the bank had less."""
        self.bank = max(0, self.bank - amount)
        self._update(seat, debt=self.accounts[seat].debt + amount, **changes)
        if not self.bank:
            points = self.points
            self._log += [("bank_empty",), *(("score", *pair) for pair in enumerate(points))]
            self._finish(seat for seat, score in enumerate(points) if score == max(points))

    def _start_turn(self, seat: int) -> None:
        self.whose_turn = self._to_act = seat
        self.question, self.auction_held, self.offers_left = "roll", False, MAX_OFFERS
        if self.accounts[seat].excused:
            self._update(seat, excused=False)

    def _end_turn(self, seat: int) -> None:
        if self.accounts[seat].sentence == self.turn:
            self._update(seat, sentence=0)
        self._log += [
            ("rule_ended", c.effect.name) for c in self.changes if c.last_turn == self.turn
        ]
        self.changes = tuple(change for change in self.changes if change.last_turn > self.turn)
        self.turn += 1
        if seat == len(self.players) - 1:
            self.round += 1
            self._level = arithmetic.next_price_level(self.rules, self._level)
            self._log.append(("round", self.round, self._level))
        self._start_turn((seat + 1) % len(self.players))

    def _take_income(self, seat: int) -> None:
        account, dice, throws = self.accounts[seat], self._chance(f"income {seat}"), []
        for holding in account.holdings:
            die = dice.die(SIDES)
            throws.append(Throw(holding.name, die, holding.income * arithmetic.pays(holding, die)))
        income = sum(throw.paid for throw in throws)
        debt = arithmetic.debt_after_income(account.debt, income)
        self.bank += account.debt - debt
        self._log.append(("income", seat, income, account.debt - debt))
        self._update(seat, debt=debt, throws=tuple(throws))

    def _throw_for_effect(self, seat: int) -> None:
        chance, deck = self._chance("effects"), self.rules.effects
        dice = chance.die(SIDES), chance.die(SIDES)
        if arithmetic.draws_effect(*dice):
            effect = deck[chance.below(len(deck))]
            cost = arithmetic.charge(self.rules, effect, self.accounts[seat].holdings, self._level)
            self.draw = Draw(seat, dice, effect, cost)
            self._log.append(("effect", seat, dice, effect.name))
            self._carry_out(seat, effect, cost)
        else:
            self.draw = Draw(seat, dice)
            self._log.append(("no_effect", seat, dice))

    def _carry_out(self, seat: int, effect: Effect, cost: int) -> None:
        count = len(self.players)
        if effect.kind == "charge":
            self._log.append(("charged", seat, cost, effect.name))
            self._pay(seat, cost)
        elif effect.kind == "go_to_jail":
            self._log.append(("sentenced", seat))
            self._update(seat, sentence=self.turn + count)
        elif effect.kind == "get_out_of_jail_free":
            self._update(seat, jail_cards=self.accounts[seat].jail_cards + 1)
        else:
            self._log.append(("rule_changed", arithmetic.rule_text(effect), effect.rounds))
            others = (change for change in self.changes if change.effect.kind != effect.kind)
            self.changes = (*others, Change(effect, self.turn + effect.rounds * count - 1))

    def _open_auction(self, caller: int) -> None:
        deed, count = (
            self.unsold[self._chance("auctions").below(len(self.unsold))],
            len(self.players),
        )
        order = ((caller - step) % count for step in range(count))
        self.auction = Auction(deed, tuple(s for s in order if not self.accounts[s].jailed))
        self.question, self.auction_held = "bid", True
        self._log.append(("auction", caller, deed, legality.bid_range(self)[0]))

    def _go_round(self, raised_to: int | None) -> None:
        assert self.auction
        deed, (speaker, *bidders), bid, leader = self.auction
        if raised_to is not None:
            bidders, bid, leader = [*bidders, speaker], raised_to, speaker
        if bidders and bidders != [leader]:
            self.auction, self._to_act = Auction(deed, tuple(bidders), bid, leader), bidders[0]
            return
        self.auction, self.question, self._to_act = None, "manage", self.whose_turn
        if leader is None:
            self._log.append(("unsold", deed))
            return
        self.unsold = tuple(number for number in self.unsold if number != deed)
        self._log.append(("sold", leader, deed, bid))
        bought = arithmetic.bare(self.rules.deeds[deed])
        self._pay(leader, bid, holdings=(*self.accounts[leader].holdings, bought))

    def _improve(self, seat: int, deed: int) -> None:
        before = self._holding(seat, deed)
        after, cost = legality.improvement(self, before)
        self._log.append(("improved", seat, deed, self.rules.improvements[before.level].name, cost))
        holdings = tuple(after if h == before else h for h in self.accounts[seat].holdings)
        self._pay(seat, cost, holdings=holdings)

    def _close_trade(self, accepted: bool) -> None:
        assert self.trade
        seller, buyer, deed, price = self.trade
        if accepted:
            self._log.append(("traded", *self.trade))
            holding = self._holding(seller, deed)
            giver, taker = self.accounts[seller], self.accounts[buyer]
            self._update(seller, debt=giver.debt - price, holdings=giver.without(holding.name))
            self._update(buyer, debt=taker.debt + price, holdings=(*taker.holdings, holding))
        else:
            self._log.append(("declined", self._to_act))
        self.trade, self.question, self._to_act = None, "manage", self.whose_turn

    def _holding(self, seat: int, deed: int) -> Holding:
        holding = self.accounts[seat].holding(self.rules.deeds[deed].name)
        assert holding
        return holding

    # What the shared machinery asks for.

    def _legal(self) -> Iterable[Action]:
        return legality.legal(self)

    def _refusal(self, action: Any) -> str | None:
        return legality.refusal(self, action)

    def _asking(self) -> str:
        if self.auction:
            lowest = legality.bid_range(self)[0]
            details = {"player": self._to_act, "deed": self.auction.deed, "price": lowest}
            more = " or more" if self.auction.bid else ""
            return self._fill(f"{{player}}: bid {{price}}{more} for {{deed}}, or pass?", details)
        if self.trade:
            deal = "sell {deed} to" if self.trade.seller == self._to_act else "buy {deed} from"
            details = {"player": self._to_act, "to": self.whose_turn, **self.trade._asdict()}
            return self._fill(f"{{player}}: {deal} {{to}} for {{price}}?", details)
        if self.question == "roll":
            return f"{self.to_act}: throw the dice for income and an effect."
        if self.accounts[self._to_act].jailed:
            return f"{self.to_act} is in jail: no auctions and no improving."
        return f"{self.to_act}: what else will you do this turn?"

    def _action_sentence(self, action: Any) -> str:
        if isinstance(action, do.Improve):
            cost = legality.improvement(self, self._holding(self._to_act, action.deed))[1]
            return self._fill("Improve {deed} for {price}.", {**action.details, "price": cost})
        if isinstance(action, do.Offer):
            selling = legality.as_trade(self, action).seller == self._to_act
            deal = "sell {deed} to" if selling else "buy {deed} from"
            return self._fill(f"Offer to {deal} {{to}} for {{price}}.", action.details)
        return super()._action_sentence(action)

    def _event_sentence(self, kind: str, details: Any) -> str:
        if kind == "income" and details["amount"] == details["repaid"]:
            return self._fill("{player} earns {amount}.", details)
        if kind == "income" and not details["repaid"]:
            return self._fill("{player} earns {amount}, but has no debt to repay.", details)
        return super()._event_sentence(kind, details)

    def _word(self, name: str, value: Any) -> str:
        match name:
            case "amount" | "repaid" | "price" | "debt" | "limit":
                return self.rules.money(value)
            case "deed":
                return self.rules.deeds[value].name
            case "dice":
                return f"{value[0]} + {value[1]} = {sum(value)}"
            case "rounds":
                return "one round" if value == 1 else f"{value} rounds"
            case "points" | "percent":
                return minus(f"{value:,}")
        return super()._word(name, value)

    def _number(self, name: str, text: str) -> int:
        return self.rules.number(text) if name == "deed" else super()._number(name, text)

    def _settings(self) -> dict[str, Any]:
        return settings_to_data(self.rules)

    @classmethod
    def _from_settings(cls, players: Sequence[str], seed: int, settings: Table) -> Self:
        return cls(players, settings_from_table(settings), seed=seed)

    def _reached(self) -> list[int]:
        return [self.turn, self.bank, *self.points]
