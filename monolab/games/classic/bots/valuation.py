"""Expected values for bots, from the landing odds and from what one player can see.

These are rough estimates to play by, and are never shown as results.
"""

from collections.abc import Sequence
from math import inf
from operator import mul
from typing import Any

from monolab.board import HOTEL
from monolab.games.classic.actions import Trade
from monolab.games.classic.bots.tables import lots, tables
from monolab.games.classic.position import Group
from monolab.games.classic.view import PlayerView
from monolab.movement import Move
from monolab.rules import salary_due

HORIZON = 25
"""How many more rolls each opponent is expected to make."""
DEVELOPED = 3
"""Rent grows fastest up to this many houses."""


def judge(view: PlayerView) -> "Judge":
    """This view's judge, up to date. Ask for it again after any action."""
    found = view.memo.get(Judge)
    if found is None:
        found = view.memo[Judge] = Judge(view)
    elif found.rents is not view.rents or found.playing is not view.playing:
        found.look()
    return found


class Judge:
    """What things are worth to one player. It remembers its answers until a deed changes."""

    def __init__(self, view: PlayerView) -> None:
        self.view, self.me, self.board = view, view.me, view.board
        self.tables, self.spaces = tables(view.rules), view.board.spaces
        self.odds, self.groups = self.tables.odds, self.tables.groups
        self.look()

    def look(self) -> None:
        """Take in the deeds as they are now. Any change to one makes a new `view.rents`."""
        view = self.view
        self.rents, self.owners, self.playing = view.rents, view.owners, view.playing
        self.rivals = self.playing.count(True) - 1
        self.known: dict[Any, Any] = {}

    # Rolls.

    def exposure(self, seat: int) -> float:
        """The rent that this player expects to pay on a roll."""
        total = self.known.get(seat)
        if total is None:
            odds, rents = self.odds, self.rents
            total = sum(map(mul, odds, rents))
            for deed in self.view.deeds(seat):
                total -= odds[deed] * rents[deed]
            self.known[seat] = total
        return total

    def roll_value(self, seat: int) -> float:
        """The salary and the jackpot that a roll earns on average, less the rent that it costs."""
        jackpot = self.tables.jackpot_odds * self.view.pot
        return self.tables.salary_a_roll + jackpot - self.exposure(seat)

    def lost_in_jail(self, seat: int) -> float:
        """The rent that a round in jail forgoes, where a player in jail collects none."""
        if self.view.rules.rent_in_jail:
            return 0
        return self.rivals * sum(self.odds[i] * self.rents[i] for i in self.view.deeds(seat))

    # Deeds and trades.

    def group_value(self, group: Group, held: int, cash: float) -> float:
        """What holding this many of a group adds to the deeds' prices, with `cash` to build."""
        if not held:
            return 0
        rolls, plans = HORIZON * self.rivals, self.tables.plans.get(group)
        if plans is None:
            return rolls * held * self.tables.extra_rents[group][held] * self.odds[group[0]]
        step, budget = plans[1][0], 2 * self.board.salary + (cash if cash > 0 else 0)
        if budget >= HOTEL * step:
            spent, income = plans[HOTEL]
            value = rolls * income - spent / 2
        else:
            level = int(budget / step)
            below, above = plans[level][1], plans[level + 1][1]
            value = rolls * (below + (budget / step - level) * (above - below)) - budget / 2
        if value < (unbuilt := rolls * plans[0][1]):
            value = unbuilt
        return value if held == len(group) else value * (held / len(group)) ** 2 / 4

    def deed_value(self, seat: int, index: int) -> float:
        """Its price, what it adds to a group, and what it denies the keenest opponent."""
        group, price, purses = self.groups[index], self.spaces[index].price, self.view.cash
        holders = [self.owners[member] for member in group]
        value = denied = 0.0
        for player in {seat, *holders}:
            if player is not None:
                held, cash = holders.count(player), purses[player] - price
                gain = self.group_value(group, held + 1, cash) - self.group_value(group, held, cash)
                if player == seat:
                    value = gain
                elif gain > denied:
                    denied = gain
        return price + value + denied * (1 / self.rivals)

    def gains(self, proposer: int, trade: Trade) -> tuple[float, float]:
        """What a trade is worth to the player who offers it, and to the other."""
        cash = trade.get_cash - trade.give_cash
        jail_cards = trade.get_jail_cards - trade.give_jail_cards
        cards = len(trade.get_cards) - len(trade.give_cards)
        extras = jail_cards * self.board.jail_fine * 0.8 + cards * self.board.salary / 2
        return (
            self.gain(proposer, trade.give, trade.get, cash) + extras,
            self.gain(trade.to, trade.get, trade.give, -cash) - extras,
        )

    def gain(self, seat: int, gives: Sequence[int], gets: Sequence[int], change: int) -> float:
        """What a player gains by giving and getting these deeds, with this change in cash."""
        gain, cash, owners = float(change), self.view.cash[seat], self.owners
        mortgaged = self.view.mortgaged
        moved: dict[Group, int] = {}
        for sign, deeds in ((1, gets), (-1, gives)):
            for deed in deeds:
                gain += sign * self.spaces[deed].price * (0.4 if deed in mortgaged else 1)
                group = self.groups[deed]
                moved[group] = moved.get(group, 0) + sign
        for group, count in moved.items():
            held = 0
            for member in group:
                if owners[member] == seat:
                    held += 1
            gain += self.group_value(group, held + count, cash + change)
            gain -= self.group_value(group, held, cash)
        return gain

    def is_fair(self, mine: float, theirs: float) -> bool:
        """Whether a trade helps me by enough, given how much it helps the other player."""
        return mine > 0 and mine > 0.75 * theirs

    def swaps(self, cash_offers: bool) -> list[tuple[int, tuple[int, ...], tuple[int, ...]]]:
        """Trades worth pricing: a partner, what I give and what I get.

        Each completes a group of mine or, if nobody could complete one, brings one nearer.
        """
        me, on_offer = self.me, lots(self.tables, self.owners)
        found: list[tuple[int, tuple[int, ...], tuple[int, ...]]] = []
        for buyer, other, get in on_offer:
            if buyer == me:
                if cash_offers:
                    found.append((other, (), get))
                for back, seller, give in on_offer:
                    if back == other and seller == me and give[0] not in self.groups[get[0]]:
                        found.append((other, give, get))
        return found

    def best_trade(self, spare_cash: float, cash_offers: bool) -> Trade | None:
        """A swap of streets, or with `cash_offers` a purchase, that is fair to both sides."""
        me, best, most = self.me, None, 0.0
        for other, give, get in self.swaps(cash_offers):
            mine, theirs = self.gain(me, give, get, 0), self.gain(other, get, give, 0)
            cash = int(min((0.85 * mine - theirs) / 1.85, max(0, spare_cash)))
            cash = max(cash, -(self.view.cash[other] // 2))
            if mine - cash <= most or not self.is_fair(theirs + cash, mine - cash):
                continue
            mine, theirs = self.gain(me, give, get, -cash), self.gain(other, get, give, cash)
            if mine > most and self.is_fair(theirs, mine) and self.is_fair(mine, theirs):
                trade = Trade(other, give, get, max(cash, 0), max(-cash, 0))
                if not self.view.why_not(trade):
                    best, most = trade, mine
        return best

    # Buildings and mortgages.

    def best_site(self, sites: Sequence[int]) -> int:
        """Where building towards the next good level earns most for its cost."""
        houses, best, most = self.view.houses, sites[0], -inf
        for index in sites:
            space, level = self.spaces[index], houses[index]
            goal = DEVELOPED if level < DEVELOPED else level + 1
            rise = space.rent[goal] - self.rents[index]
            if (payback := self.odds[index] * rise / ((goal - level) * space.house_cost)) > most:
                best, most = index, payback
        return best

    def has_room(self) -> bool:
        """Whether a group of mine is short of the houses that pay best, and the bank has some."""
        if self.view.houses_left:
            houses = self.view.houses
            for group in self.view.my_groups:
                for index in group:
                    if houses[index] < DEVELOPED:
                        return True
        return False

    def spare_deeds(self) -> list[int]:
        """My unmortgaged deeds outside whole colour groups."""
        if "spare" not in self.known:
            view = self.view
            spare = set(view.my_deeds).difference(view.mortgaged, *view.my_groups)
            self.known["spare"] = sorted(spare)
        return self.known["spare"]

    def next_to_mortgage(self) -> int | None:
        """The spare deed that loses the least rent for the cash that it raises."""
        best, least = None, inf
        for deed in self.spare_deeds():
            if (loss := self.odds[deed] * self.rents[deed] / self.spaces[deed].price) < least:
                best, least = deed, loss
        return best

    def next_to_lift(self) -> int | None:
        """My last mortgaged deed, or the last in the first whole group of mine that has one."""
        if "lift" not in self.known:
            mine = self.view.mortgaged.intersection(self.view.my_deeds)
            for group in self.view.my_groups:
                mine = mine.intersection(group) or mine
            self.known["lift"] = max(mine) if mine else None
        return self.known["lift"]

    def next_to_sell(self) -> int | None:
        """The street whose top building earns least for its cost, of those that may sell one."""
        houses, best, least = self.view.houses, None, inf
        for index in self.view.sellable:
            space = self.spaces[index]
            drop = self.rents[index] - space.rent[houses[index] - 1]
            if (loss := self.odds[index] * drop / space.house_cost) < least:
                best, least = index, loss
        return best

    # Strategy Cards.

    def best_card(self) -> int | None:
        """The card of mine that does most good on this roll, if that beats keeping it."""
        view, me = self.view, self.me
        roller = me if view.question == "card" else int(view.roller)
        before = self._to_me(roller, view.move_with())
        if before >= 0 and roller == me and self._sold_out():
            return None
        best, needed = None, before + self.card_value()
        for card in view.playable:
            value = self._to_me(roller, view.move_with(card))
            if value > needed:
                best, needed = card, value
        return best

    def card_value(self) -> float:
        """What a card of mine is worth unplayed: more as rents rise, less in a large hand."""
        return (self.board.salary / 4 + 3 * self.exposure(self.me)) / (len(self.view.hand) or 1)

    def move_value(self, seat: int, move: Move) -> float:
        """What a move is worth to the player who makes it."""
        token, stop, steps, salaries, deck, _, _ = move
        value = 0.0
        if salaries:
            # A token that stops short of Go passes it next time, so a salary is only brought
            # forward. A bonus for landing on Go is all gain.
            usual = salaries * self.board.salary
            bonus = salary_due(self.view.rules, stop, salaries) - usual
            value = usual * (0.1 if steps else 1) + bonus
        if token.position == self.board.in_jail:
            lost = 2 * self.roll_value(seat) + self.lost_in_jail(seat)
            return value - self.board.jail_fine - lost
        if token.doubles:
            value += self.roll_value(seat)
        if deck:
            return value + self._draw_value(seat, stop, deck)
        price = self.spaces[stop].price
        if price and self.owners[stop] is None and self.view.cash[seat] >= price:
            return value + ((self.deed_value(seat, stop) - price) / 2 + price / 4)
        return value - self.view.cost(stop, seat)

    def _draw_value(self, seat: int, index: int, deck: str) -> float:
        """The rents that the deck's cards can lead to."""
        if (seat, index) not in self.known:
            stops = self.tables.card_stops[index]
            owed = sum([self.rents[stop] for stop in stops if self.owners[stop] != seat])
            self.known[seat, index] = -owed / len(self.board.decks[deck])
        return self.known[seat, index]

    def _sold_out(self) -> bool:
        return self.owners.count(None) == self.tables.plain_spaces

    def _to_me(self, roller: int, move: Move) -> float:
        value = self.move_value(roller, move)
        if roller == self.me:
            return value
        is_mine = move.stop != self.board.in_jail and self.owners[move.stop] == self.me
        return (self.view.cost(move.stop, roller) if is_mine else 0) - value * (1 / self.rivals)
