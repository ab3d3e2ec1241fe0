"""Expected values for bots, from the landing odds and from what one player can see.

These are rough estimates to play by, and are never shown as results.
"""

from collections.abc import Sequence
from math import inf
from operator import itemgetter, mul
from typing import Any

from monolab.games.classic.actions import Trade
from monolab.games.classic.bots.tables import DEVELOPED, Shift, Tables, tables
from monolab.games.classic.position import Group, Position
from monolab.games.classic.view import PlayerView


def judge(view: PlayerView) -> "Judge":
    """This view's judge, up to date. Ask for it again after any action."""
    try:
        found = view.memo[Judge]
    except KeyError:
        found = view.memo[Judge] = Judge(view)
    if view.position.owners is not found.owners:
        found.look(view.position)
    return found


def shift_value(shifts: Sequence[Shift], cash: int, change: int, rivals: int) -> float:
    """What these `Judge.shifts` are worth to a player whose cash also changes."""
    gain = 0.0
    for plan, before, after in shifts:
        if not change:
            gain += (after - before) * plan.value(cash, rivals)
            continue
        if after:
            gain += after * plan.value(cash + change, rivals)
        if before:
            gain -= before * plan.value(cash, rivals)
    return gain


class _Exposure:
    """The rent that the owner of these deeds expects to pay on a roll, under the latest `rents`."""

    __slots__ = ("_odds", "_others", "_payable", "deeds", "mean", "rents")

    def __init__(self, known: Tables, deeds: tuple[int, ...]) -> None:
        # Go, which has no rent, is read twice so that the getter always gives a tuple.
        self._others = itemgetter(0, 0, *sorted(known.deeds.difference(deeds)))
        self.deeds, self._odds = deeds, self._others(known.odds)
        self.rents: tuple[int, ...] = ()
        self._payable: tuple[int, ...] = ()

    def follow(self, rents: tuple[int, ...]) -> None:
        self.rents, payable = rents, self._others(rents)
        if payable != self._payable:
            self._payable, self.mean = payable, sum(map(mul, self._odds, payable))


class Judge:
    """What things are worth to one player.

    It remembers answers in `while_owned` until a deed changes hands.
    """

    def __init__(self, view: PlayerView) -> None:
        self.view, self.me, self.board = view, view.me, view.board
        self.tables, self.spaces = tables(view.position.lookups), view.board.spaces
        self.odds, self.groups = self.tables.odds, self.tables.groups
        self.salary = self.board.salary
        self._exposures: list[_Exposure | None] = [None] * len(view.players)
        self._sort_deeds(view.position)
        self.look(view.position)

    def look(self, position: Position) -> None:
        """Take in the deeds as they are now."""
        self.owners: tuple[int | None, ...] = position.owners
        self.while_owned: dict[Any, Any] = {}
        if position.deeds[self.me] is not self.my_deeds:
            self._sort_deeds(position)

    def _sort_deeds(self, position: Position) -> None:
        """`my_streets` are in whole colour groups, and `loose_deeds` are the rest of mine."""
        self.my_deeds = self.loose_deeds = position.deeds[self.me]
        self.my_groups = position.sets[self.me]
        self.my_streets: tuple[int, ...] = sum(self.my_groups, ())
        if streets := self.my_streets:
            self.loose_deeds = tuple([deed for deed in self.my_deeds if deed not in streets])

    @property
    def rivals(self) -> int:
        return self.view.position.playing.count(True) - 1

    # Rolls.

    def exposure(self, seat: int) -> float:
        """The rent that this player expects to pay on a roll."""
        position, known = self.view.position, self._exposures[seat]
        if known is None or known.deeds is not position.deeds[seat]:
            known = self._exposures[seat] = _Exposure(self.tables, position.deeds[seat])
        if known.rents is not position.rents:
            known.follow(position.rents)
        return known.mean

    def roll_value(self, seat: int) -> float:
        """The salary and the jackpot that a roll earns on average, less the rent that it costs."""
        earned = self.tables.salary_a_roll
        if self.tables.jackpot_odds:
            earned += self.tables.jackpot_odds * self.view.position.pot
        return earned - self.exposure(seat)

    def lost_in_jail(self, seat: int) -> float:
        """The rent that a round in jail forgoes, where a player in jail collects none."""
        if self.tables.rules.rent_in_jail:
            return 0
        return self.rivals * self.income(seat)

    def income(self, seat: int) -> float:
        """The rent that this player expects from an opponent's roll."""
        position, odds = self.view.position, self.odds
        return sum([odds[deed] * position.rents[deed] for deed in position.deeds[seat]])

    # Deeds and trades.

    def deed_value(self, seat: int, index: int) -> float:
        """Its price, what it adds to a group, and what it denies the keenest opponent."""
        group, price, cash = self.groups[index], self.spaces[index].price, self.view.position.cash
        plan, shares, rivals = self.tables.plans[group], self.tables.shares[group], self.rivals
        holders = [self.owners[member] for member in group]
        value = denied = 0.0
        for player in {seat, *holders}:
            if player is not None:
                held = holders.count(player)
                whole = plan.value(cash[player] - price, rivals)
                gain = whole * shares[held + 1] - whole * shares[held]
                if player == seat:
                    value = gain
                elif gain > denied:
                    denied = gain
        return price + value + denied * (1 / rivals)

    def gains(self, proposer: int, trade: Trade) -> tuple[float, float]:
        """What a trade is worth to the player who offers it and to the other, but for its cards."""
        cash = trade.get_cash - trade.give_cash
        jail_cards = trade.get_jail_cards - trade.give_jail_cards
        extras = jail_cards * self.board.jail_fine * 0.8
        return (
            self.gain(proposer, trade.give, trade.get, cash) + extras,
            self.gain(trade.to, trade.get, trade.give, -cash) - extras,
        )

    def gain(self, seat: int, gives: Sequence[int], gets: Sequence[int], change: int) -> float:
        """What a player gains by giving and getting these deeds, with this change in cash."""
        gain = change + self.prices(gets) - self.prices(gives)
        shifts = self.shifts(seat, gives, gets)
        return gain + shift_value(shifts, self.view.position.cash[seat], change, self.rivals)

    def prices(self, deeds: Sequence[int]) -> float:
        """What deeds are worth apart from their groups: much less if they are mortgaged."""
        total, mortgaged = 0.0, self.view.position.mortgaged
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
            found.append((self.tables.plans[group], shares[held], shares[held + count]))
        return found

    def is_fair(self, mine: float, theirs: float) -> bool:
        """Whether a trade helps me by enough, given how much it helps the other player."""
        return mine > 0 and mine > 0.75 * theirs

    # Buildings and mortgages.

    def best_site(self, sites: Sequence[int]) -> int:
        """Where building towards the next good level earns most for its cost."""
        houses, paybacks = self.view.position.houses, self.tables.paybacks
        best, most = sites[0], -inf
        for index in sites:
            if (payback := paybacks[index][houses[index]]) > most:
                best, most = index, payback
        return best

    def has_room(self) -> bool:
        """Whether a group of mine is short of the houses that pay best, and the bank has some."""
        houses = self.view.position.houses
        for index in self.my_streets:
            if houses[index] < DEVELOPED:
                return self.view.position.houses_left > 0
        return False

    def spare_deeds(self) -> list[int]:
        """My unmortgaged deeds outside whole colour groups."""
        mortgaged = self.view.position.mortgaged
        return [deed for deed in self.loose_deeds if deed not in mortgaged]

    def next_to_mortgage(self, sparing: Group = ()) -> int | None:
        """The spare deed that loses the least rent for the cash that it raises."""
        best, least, mortgaged = None, inf, self.view.position.mortgaged
        for deed in self.loose_deeds:
            if deed not in mortgaged and deed not in sparing:
                loss = self.odds[deed] * self.view.position.rents[deed] / self.spaces[deed].price
                if loss < least:
                    best, least = deed, loss
        return best

    def next_to_lift(self) -> int | None:
        """The last mortgaged deed of my first whole group that has one, or else my last of all."""
        mortgaged = self.view.position.mortgaged
        for group in self.my_groups:
            if not mortgaged.isdisjoint(group):
                return max(mortgaged.intersection(group))
        for deed in reversed(self.loose_deeds):
            if deed in mortgaged:
                return deed
        return None

    def next_to_sell(self) -> int | None:
        """The street whose top building earns least for its cost, of those that may sell one."""
        houses, best, least = self.view.position.houses, None, inf
        for index in self.view.sellable:
            if (loss := self.tables.losses[index][houses[index]]) < least:
                best, least = index, loss
        return best
