"""Expected values for bots, from the landing odds and from what one player can see.

These are rough estimates to play by, and are never shown as results.
"""

from collections.abc import Sequence
from math import inf
from typing import Any

from monolab.board import HOTEL
from monolab.games.classic.actions import Trade
from monolab.games.classic.bots.tables import Shift, tables
from monolab.games.classic.position import Group
from monolab.games.classic.view import PlayerView

HORIZON = 25
"""How many more rolls each opponent is expected to make."""
DEVELOPED = 3
"""Rent grows fastest up to this many houses."""


def judge(view: PlayerView) -> "Judge":
    """This view's judge, up to date. Ask for it again after any action."""
    try:
        found = view.memo[Judge]
    except KeyError:
        found = view.memo[Judge] = Judge(view)
    if (rents := view.rents) is not found.rents:
        found.look(rents)
    return found


class Judge:
    """What things are worth to one player.

    It remembers answers in `while_built` until any deed changes, which always makes a new
    `view.rents`, and in `while_owned` until one changes hands.
    """

    def __init__(self, view: PlayerView) -> None:
        self.view, self.me, self.board = view, view.me, view.board
        self.tables, self.spaces = tables(view.rules), view.board.spaces
        self.odds, self.groups = self.tables.odds, self.tables.groups
        self.salary = self.board.salary
        self.owners: tuple[int | None, ...] = ()
        self._sort_deeds(view.my_deeds)
        self.look(view.rents)

    def look(self, rents: tuple[int, ...]) -> None:
        """Take in the deeds as they are now."""
        view = self.view
        self.rents = rents
        self.while_built: dict[Any, Any] = {}
        if (owners := view.owners) is not self.owners:
            self.owners = owners
            self.while_owned: dict[Any, Any] = {}
            if (deeds := view.my_deeds) != self.my_deeds:
                self._sort_deeds(deeds)

    def _sort_deeds(self, deeds: tuple[int, ...]) -> None:
        """`my_streets` are in whole colour groups, and `loose_deeds` are the rest of mine."""
        self.my_deeds, self.my_groups = deeds, self.view.my_groups
        self.my_streets: tuple[int, ...] = sum(self.my_groups, ())
        self.loose_deeds = deeds
        if streets := self.my_streets:
            self.loose_deeds = tuple([deed for deed in deeds if deed not in streets])

    @property
    def rivals(self) -> int:
        return self.view.playing.count(True) - 1

    # Rolls.

    def exposure(self, seat: int) -> float:
        """The rent that this player expects to pay on a roll."""
        total = self.while_built.get(seat)
        if total is None:
            odds, rents = self.odds, self.rents
            total = self.tables.rent_a_roll(rents)
            for deed in self.my_deeds if seat == self.me else self.view.deeds(seat):
                total -= odds[deed] * rents[deed]
            self.while_built[seat] = total
        return total

    def roll_value(self, seat: int) -> float:
        """The salary and the jackpot that a roll earns on average, less the rent that it costs."""
        earned = self.tables.salary_a_roll
        if self.tables.jackpot_odds:
            earned += self.tables.jackpot_odds * self.view.pot
        return earned - self.exposure(seat)

    def lost_in_jail(self, seat: int) -> float:
        """The rent that a round in jail forgoes, where a player in jail collects none."""
        if self.tables.rules.rent_in_jail:
            return 0
        return self.rivals * sum(self.odds[i] * self.rents[i] for i in self.view.deeds(seat))

    # Deeds and trades.

    def whole_value(self, group: Group, cash: float, rivals: int) -> float:
        """What a group adds to its deeds' prices, with `cash` to build.

        `tables.shares` multiplies this by what the number of deeds held is worth.
        """
        step, incomes = self.tables.plans[group]
        rolls = HORIZON * rivals
        if not step:
            return rolls * incomes[0]
        budget = 2 * self.salary + (cash if cash > 0 else 0)
        if budget >= HOTEL * step:
            value = rolls * incomes[HOTEL] - HOTEL * step / 2
        else:
            levels = budget / step
            level = int(levels)
            below = incomes[level]
            value = rolls * (below + (levels - level) * (incomes[level + 1] - below)) - budget / 2
        unbuilt = rolls * incomes[0]
        return value if value > unbuilt else unbuilt

    def deed_value(self, seat: int, index: int) -> float:
        """Its price, what it adds to a group, and what it denies the keenest opponent."""
        group, price, cash = self.groups[index], self.spaces[index].price, self.view.cash
        shares, rivals = self.tables.shares[group], self.rivals
        holders = [self.owners[member] for member in group]
        value = denied = 0.0
        for player in {seat, *holders}:
            if player is not None:
                held = holders.count(player)
                whole = self.whole_value(group, cash[player] - price, rivals)
                gain = whole * shares[held + 1] - whole * shares[held]
                if player == seat:
                    value = gain
                elif gain > denied:
                    denied = gain
        return price + value + denied * (1 / rivals)

    def gains(self, proposer: int, trade: Trade) -> tuple[float, float]:
        """What a trade is worth to the player who offers it, and to the other."""
        cash = trade.get_cash - trade.give_cash
        jail_cards = trade.get_jail_cards - trade.give_jail_cards
        cards = len(trade.get_cards) - len(trade.give_cards)
        extras = jail_cards * self.board.jail_fine * 0.8 + cards * self.salary / 2
        return (
            self.gain(proposer, trade.give, trade.get, cash) + extras,
            self.gain(trade.to, trade.get, trade.give, -cash) - extras,
        )

    def gain(self, seat: int, gives: Sequence[int], gets: Sequence[int], change: int) -> float:
        """What a player gains by giving and getting these deeds, with this change in cash."""
        view = self.view
        gain = change + self.prices(gets) - self.prices(gives)
        shifts = self.shifts(seat, gives, gets)
        return gain + self.shift_value(shifts, view.cash[seat], change, self.rivals)

    def prices(self, deeds: Sequence[int]) -> float:
        """What deeds are worth apart from their groups: much less if they are mortgaged."""
        total, mortgaged = 0.0, self.view.mortgaged
        for deed in deeds:
            total += self.spaces[deed].price * (0.4 if deed in mortgaged else 1)
        return total

    def shifts(self, seat: int, gives: Sequence[int], gets: Sequence[int]) -> list[Shift]:
        """Each group that a trade touches, with this player's share of it before and after."""
        moved: dict[Group, int] = {}
        for sign, deeds in ((1, gets), (-1, gives)):
            for deed in deeds:
                moved[self.groups[deed]] = moved.get(self.groups[deed], 0) + sign
        found = []
        for group, count in moved.items():
            held, shares = 0, self.tables.shares[group]
            for member in group:
                if self.owners[member] == seat:
                    held += 1
            found.append((group, shares[held], shares[held + count]))
        return found

    def shift_value(self, shifts: list[Shift], cash: int, change: int, rivals: int) -> float:
        """What these `shifts` are worth to a player whose cash also changes."""
        gain = 0.0
        for group, before, after in shifts:
            if not change:
                gain += (after - before) * self.whole_value(group, cash, rivals)
                continue
            if after:
                gain += after * self.whole_value(group, cash + change, rivals)
            if before:
                gain -= before * self.whole_value(group, cash, rivals)
        return gain

    def is_fair(self, mine: float, theirs: float) -> bool:
        """Whether a trade helps me by enough, given how much it helps the other player."""
        return mine > 0 and mine > 0.75 * theirs

    # Buildings and mortgages.

    def best_site(self, sites: Sequence[int]) -> int:
        """Where building towards the next good level earns most for its cost."""
        if len(sites) == 1:
            return sites[0]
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
        if self.my_streets:
            houses = self.view.houses
            for index in self.my_streets:
                if houses[index] < DEVELOPED:
                    return self.view.houses_left > 0
        return False

    def spare_deeds(self) -> list[int]:
        """My unmortgaged deeds outside whole colour groups."""
        mortgaged = self.view.mortgaged
        return [deed for deed in self.loose_deeds if deed not in mortgaged]

    def next_to_mortgage(self) -> int | None:
        """The spare deed that loses the least rent for the cash that it raises."""
        best, least, mortgaged = None, inf, self.view.mortgaged
        for deed in self.loose_deeds:
            if deed not in mortgaged:
                loss = self.odds[deed] * self.rents[deed] / self.spaces[deed].price
                if loss < least:
                    best, least = deed, loss
        return best

    def next_to_lift(self) -> int | None:
        """The last mortgaged deed of my first whole group that has one, or else my last of all."""
        if "lift order" not in self.while_owned:
            in_turn = (*self.my_groups, self.my_deeds)
            self.while_owned["lift order"] = sum([deeds[::-1] for deeds in in_turn], ())
        mortgaged = self.view.mortgaged
        for deed in self.while_owned["lift order"]:
            if deed in mortgaged:
                return deed
        return None

    def next_to_sell(self) -> int | None:
        """The street whose top building earns least for its cost, of those that may sell one."""
        houses, best, least = self.view.houses, None, inf
        for index in self.view.sellable:
            space = self.spaces[index]
            drop = self.rents[index] - space.rent[houses[index] - 1]
            if (loss := self.odds[index] * drop / space.house_cost) < least:
                best, least = index, loss
        return best
