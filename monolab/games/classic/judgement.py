"""Expected values for bots, from the landing odds and from what everyone at the table can see.

These are estimates for playing by. The weights were chosen by tournament.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul

from monolab.board import HOTEL
from monolab.board.rent import rent_due
from monolab.games.classic import deals, turns
from monolab.games.classic.actions import Trade
from monolab.games.classic.state import State
from monolab.movement import Move, Token, move
from monolab.rules import Rules

HORIZON = 25
"""How many more rolls each opponent is expected to make."""
DEVELOPED = 3
"""Rent grows fastest up to this many houses."""


@lru_cache(maxsize=16)
def _odds(rules: Rules) -> tuple[float, ...]:
    from monolab.odds.landing import landing_odds

    plain = Rules(rules.board, rules.dice, rules.reroll_after_jail)
    # Rounded, so that the last digit of a solver never changes a decision.
    return tuple(round(share, 9) for share in landing_odds(plain, exact=False).floats)


@lru_cache(maxsize=16)
def _plans(rules: Rules) -> dict[tuple[int, ...], list[tuple[int, float]]]:
    """For each colour group, from bare to hotels: the cost, and the rent for each opposing roll."""
    board, odds = rules.board, _odds(rules)
    return {
        group: [
            (
                level * sum(board.spaces[index].house_cost for index in group),
                sum(
                    odds[i] * rent_due(board, board.spaces[i], len(group), level, 0) for i in group
                ),
            )
            for level in range(HOTEL + 1)
        ]
        for group in board.groups.values()
        if board.spaces[group[0]].kind == "street"
    }


@lru_cache(maxsize=16)
def _card_stops(rules: Rules) -> dict[int, list[int]]:
    """For each space that draws a card, the deeds that its cards lead straight to."""
    board = rules.board
    return {
        space.index: [
            stop
            for card in board.decks[space.deck]
            if (stop := move(rules, Token(space.index), card).stop) != board.in_jail
            and board.spaces[stop].is_deed
        ]
        for space in board.spaces
        if space.deck
    }


class Judge:
    """What things are worth to one player. It reads no hand."""

    def __init__(self, game: State, me: int) -> None:
        self.game, self.me = game, me
        self.odds, self.plans = _odds(game.rules), _plans(game.rules)
        self.card_stops, self.salary = _card_stops(game.rules), game.board.salary

    def rivalry(self) -> float:
        """How much one opponent's gain counts as my loss."""
        return 1 / (sum(self.game._playing) - 1)

    def exposure(self, seat: int) -> float:
        """The rent that this player expects to pay on a roll."""
        game = self.game
        known = game._while_built
        if seat not in known:
            if "all" not in known:
                known["all"] = sum(map(mul, self.odds, game._rents))
            total, odds, rents = known["all"], self.odds, game._rents
            for deed in game._deeds[seat]:
                total -= odds[deed] * rents[deed]
            known[seat] = total
        return known[seat]

    def roll_value(self, seat: int) -> float:
        """The salary that a roll earns on average, less the rent that it costs."""
        game = self.game
        return self.salary * game._lookups.mean_roll / len(game._spaces) - self.exposure(seat)

    def group_value(self, group: tuple[int, ...], held: int, cash: float) -> float:
        """What holding this many of a group adds to the deeds' prices, with `cash` to build."""
        game = self.game
        rolls = HORIZON * (sum(game._playing) - 1)
        if group not in self.plans:
            space, roll = game._spaces[group[0]], game._lookups.mean_roll
            if held < 2:
                return 0
            extra = rent_due(game.board, space, held, 0, roll) - rent_due(
                game.board, space, 1, 0, roll
            )
            return rolls * held * extra * self.odds[group[0]]
        if not held:
            return 0
        budget, best = max(0, cash) + 2 * self.salary, 0.0
        spent, earned = self.plans[group][0]
        for cost, income in self.plans[group]:
            if cost > budget:
                part = (budget - spent) / (cost - spent)
                best = max(best, rolls * (earned + part * (income - earned)) - budget / 2)
                break
            spent, earned, best = cost, income, max(best, rolls * income - cost / 2)
        return best if held == len(group) else best * (held / len(group)) ** 2 / 4

    def deed_value(self, seat: int, index: int) -> float:
        """Its price, what it adds to a group, and what it denies the keenest opponent."""
        game = self.game
        group, price = game._group(index), game._spaces[index].price
        holders = [game._owners[member] for member in group]
        value = denied = 0.0
        for player in {seat, *holders}:
            if player is not None:
                held, cash = holders.count(player), game._cash[player] - price
                gain = self.group_value(group, held + 1, cash) - self.group_value(group, held, cash)
                if player == seat:
                    value = gain
                else:
                    denied = max(denied, gain)
        return price + value + denied * self.rivalry()

    def gains(self, proposer: int, trade: Trade) -> tuple[float, float]:
        """What a trade is worth to the player who offers it, and to the other."""
        mine, theirs = deals.sides(proposer, trade)
        return self._gain(mine, theirs), self._gain(theirs, mine)

    def _gain(self, gives: deals.Side, gets: deals.Side) -> float:
        game, seat = self.game, gives.seat
        cash, change = game._cash[seat], gets.cash - gives.cash
        gain = change + (gets.jail_cards - gives.jail_cards) * game.board.jail_fine * 0.8
        if gets.cards or gives.cards:
            gain += (len(gets.cards) - len(gives.cards)) * 3 * self.card_value(seat)
        moved: dict[tuple[int, ...], int] = {}
        for sign, deeds in ((1, gets.deeds), (-1, gives.deeds)):
            for deed in deeds:
                gain += sign * game._spaces[deed].price * (0.4 if deed in game._mortgaged else 1)
                moved[game._group(deed)] = moved.get(game._group(deed), 0) + sign
        for group, count in moved.items():
            held = [game._owners[member] for member in group].count(seat)
            gain += self.group_value(group, held + count, cash + change)
            gain -= self.group_value(group, held, cash)
        return gain

    def wanted(self, seat: int, owner: int) -> list[tuple[int, ...]]:
        """An owner's deeds in each colour group that is sold out and that `seat` has a share in."""
        game = self.game
        if "wanted" not in game._while_owned:
            wants: dict[tuple[int, int], list[tuple[int, ...]]] = {}
            for group in self.plans:
                holders = [game._owners[member] for member in group]
                if None not in holders and game._held[group[0]] < len(group):
                    for seller in set(holders):
                        lot = tuple(member for member in group if game._owners[member] == seller)
                        for buyer in set(holders) - {seller}:
                            wants.setdefault((buyer, seller), []).append(lot)  # type: ignore[arg-type]
            game._while_owned["wanted"] = wants
        return game._while_owned["wanted"].get((seat, owner), [])

    def best_site(self, sites: Sequence[int]) -> int:
        """Where building towards the next good level earns most for its cost."""

        def payback(index: int) -> float:
            space, level = self.game._spaces[index], self.game._houses[index]
            goal = max(level + 1, DEVELOPED)
            rise = space.rent[goal] - self.game._rents[index]
            return self.odds[index] * rise / ((goal - level) * space.house_cost)

        return max(sites, key=payback)

    def card_value(self, seat: int) -> float:
        """What a Strategy Card is worth unplayed: more as rents rise, less in a large hand."""
        return (self.salary / 4 + 3 * self.exposure(seat)) / (len(self.game._hands[seat]) or 1)

    def move_value(self, seat: int, made: Move) -> float:
        """What a move is worth to the player who makes it."""
        game = self.game
        token, stop, _, salaries, deck, _, _ = made
        # A token that stops short of Go passes it next time, so a salary is only brought forward.
        value = salaries * self.salary * 0.1 if stop else salaries * self.salary * 0.5
        if token.position == game._in_jail:
            return value - game.board.jail_fine - 2 * self.roll_value(seat)
        if token.doubles:
            value += self.roll_value(seat)
        owner = game._owners[stop]
        if owner is not None:
            return value if owner == seat else value - game._rents[stop]
        if deck:
            return value + self._draw_value(seat, stop, deck)
        space = game._spaces[stop]
        if space.price and game._cash[seat] >= space.price:
            return value + self._chance_to_buy(seat, stop)
        return value - space.amount

    def _chance_to_buy(self, seat: int, index: int) -> float:
        price = self.game._spaces[index].price
        return (self.deed_value(seat, index) - price) / 2 + price / 4

    def _draw_value(self, seat: int, index: int, deck: str) -> float:
        """The rents that the deck's cards can lead to."""
        game, known = self.game, self.game._while_built
        if (seat, index) not in known:
            stops = self.card_stops[index]
            owed = sum(game._rents[stop] for stop in stops if game._owners[stop] != seat)
            known[seat, index] = -owed / len(game.board.decks[deck])
        return known[seat, index]

    def best_card(self) -> int | None:
        """The card of mine that does most good on this roll, if that beats keeping it."""
        game, me = self.game, self.me
        roller, played = game._roller, game.played
        if played:
            as_it_stands, added = turns.move_with(game, played), sum(played)
        else:
            as_it_stands, added = game._lookups.by_roll[game._tokens[roller], game._natural], 0
        before = self._to_me(roller, as_it_stands)
        best, needed = None, before + self.card_value(me)
        token, natural, by_roll = game._tokens[roller], game._natural, game._lookups.by_roll
        for card in turns.playable(game, me):
            value = self._to_me(roller, by_roll[token, natural, added + card])
            if value > needed:
                best, needed = card, value
        return best

    def _to_me(self, roller: int, made: Move) -> float:
        value = self.move_value(roller, made)
        if roller == self.me:
            return value
        mine = made.stop != self.game._in_jail and self.game._owners[made.stop] == self.me
        return (
            mine * self.game._rents[made.stop] - value * self.rivalry()
            if mine
            else -value * self.rivalry()
        )

    def is_fair(self, mine: float, theirs: float) -> bool:
        """Whether a trade helps me by enough, given how much it helps the other player."""
        return mine > 0 and mine > 0.75 * theirs

    def best_trade(self, reserve: float, cash_offers: bool) -> Trade | None:
        """A swap of streets, or with `cash_offers` a purchase, that is fair to both sides."""
        game, me = self.game, self.me
        best, most = None, 0.0
        for other in range(len(game.players)):
            for get in self.wanted(me, other):
                group = game._group(get[0])
                gives = [give for give in self.wanted(other, me) if give[0] not in group]
                for give in gives + [()] * cash_offers:
                    trade = Trade(other, give, get)
                    mine, theirs = self.gains(me, trade)
                    cash = int((0.8 * mine - theirs) / 1.8)
                    cash = max(-game._cash[other] // 2, min(cash, int(game._cash[me] - reserve)))
                    if mine - cash <= most or not self.is_fair(theirs + cash, mine - cash):
                        continue
                    trade = Trade(other, give, get, max(cash, 0), max(-cash, 0))
                    mine, theirs = self.gains(me, trade)
                    fair = self.is_fair(theirs, mine) and self.is_fair(mine, theirs)
                    if fair and mine > most and not deals.why_not_propose(game, me, trade):
                        best, most = trade, mine
        return best
