"""Expected values for bots, from the landing odds and from what everyone at the table can see.

These are rough estimates to play by, and are never shown as results.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from math import inf
from operator import mul

from monolab.board import HOTEL
from monolab.board.rent import rent_due
from monolab.games.classic.actions import Trade
from monolab.games.classic.position import Position
from monolab.games.classic.rules import trading, turns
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
def _plans(rules: Rules) -> dict[tuple[int, ...], list[tuple[float, float]]]:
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

    def __init__(self, game: Position, me: int) -> None:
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
        if not held:
            return 0
        game, plans = self.game, self.plans.get(group)
        rolls = HORIZON * (game._playing.count(True) - 1)
        if plans is None:
            board, space, roll = game.board, game._spaces[group[0]], game._lookups.mean_roll
            extra = rent_due(board, space, held, 0, roll) - rent_due(board, space, 1, 0, roll)
            return rolls * held * extra * self.odds[group[0]]
        step, budget = plans[1][0], 2 * self.salary + (cash if cash > 0 else 0)
        if budget >= HOTEL * step:
            spent, income = plans[HOTEL]
        else:
            level = int(budget / step)
            spent, below, above = budget, plans[level][1], plans[level + 1][1]
            income = below + (budget / step - level) * (above - below)
        value = max(rolls * income - spent / 2, rolls * plans[0][1])
        return value if held == len(group) else value * (held / len(group)) ** 2 / 4

    def deed_value(self, seat: int, index: int) -> float:
        """Its price, what it adds to a group, and what it denies the keenest opponent."""
        game = self.game
        group, price = game._groups[index], game._spaces[index].price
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
        cash = trade.get_cash - trade.give_cash
        jail_cards = trade.get_jail_cards - trade.give_jail_cards
        cards = len(trade.get_cards) - len(trade.give_cards)
        extras = jail_cards * self.game.board.jail_fine * 0.8 + cards * self.salary / 2
        return (
            self._gain(proposer, trade.give, trade.get, cash) + extras,
            self._gain(trade.to, trade.get, trade.give, -cash) - extras,
        )

    def _gain(self, seat: int, gives: Sequence[int], gets: Sequence[int], change: int) -> float:
        game, gain = self.game, float(change)
        cash, owners = game._cash[seat], game._owners
        moved: dict[tuple[int, ...], int] = {}
        for sign, deeds in ((1, gets), (-1, gives)):
            for deed in deeds:
                gain += sign * game._spaces[deed].price * (0.4 if deed in game._mortgaged else 1)
                moved[game._groups[deed]] = moved.get(game._groups[deed], 0) + sign
        for group, count in moved.items():
            held = 0
            for member in group:
                held += owners[member] == seat
            gain += self.group_value(group, held + count, cash + change)
            gain -= self.group_value(group, held, cash)
        return gain

    def swaps(self, cash_offers: bool) -> list[tuple[int, tuple[int, ...], tuple[int, ...]]]:
        """Trades worth pricing: a partner, what I give and what I get.

        Each completes a group of mine or, if nobody could complete one, brings one nearer.
        """
        game, me = self.game, self.me
        known = game._while_owned
        if "lots" not in known:
            known["lots"] = self._lots()
        if (me, cash_offers) not in known:
            found = known[me, cash_offers] = []
            for buyer, other, get in known["lots"]:
                if buyer == me:
                    found += [(other, (), get)] * cash_offers
                    for back, seller, give in known["lots"]:
                        if back == other and seller == me and give[0] not in game._groups[get[0]]:
                            found.append((other, give, get))
        return known[me, cash_offers]

    def _lots(self) -> list[tuple[int, int, tuple[int, ...]]]:
        """A buyer, a seller and the seller's deeds in a sold-out group that they share."""
        owners = self.game._owners
        completing: list[tuple[int, int, tuple[int, ...]]] = []
        others: list[tuple[int, int, tuple[int, ...]]] = []
        for group in self.plans:
            lots: dict[int, tuple[int, ...]] = {}
            for member in group:
                if (owner := owners[member]) is None:
                    break
                lots[owner] = (*lots.get(owner, ()), member)
            else:
                for buyer, seller in permutations(lots, 2):
                    (completing if len(lots) == 2 else others).append((buyer, seller, lots[seller]))
        return completing or others

    def best_site(self, sites: Sequence[int]) -> int:
        """Where building towards the next good level earns most for its cost."""
        game, best, most = self.game, sites[0], -inf
        for index in sites:
            space, level = game._spaces[index], game._houses[index]
            goal = DEVELOPED if level < DEVELOPED else level + 1
            rise = space.rent[goal] - game._rents[index]
            if (payback := self.odds[index] * rise / ((goal - level) * space.house_cost)) > most:
                best, most = index, payback
        return best

    def card_value(self, seat: int) -> float:
        """What a Strategy Card is worth unplayed: more as rents rise, less in a large hand."""
        return (self.salary / 4 + 3 * self.exposure(seat)) / (len(self.game._hands[seat]) or 1)

    def move_value(self, seat: int, made: Move) -> float:
        """What a move is worth to the player who makes it."""
        game = self.game
        token, stop, steps, salaries, deck, _, _ = made
        # A token that stops short of Go passes it next time, so a salary is only brought forward.
        value = salaries * self.salary * (0.1 if steps else 1)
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
        roller = game._roller
        before = self._to_me(roller, turns.move_with(game, game.played))
        if before >= 0 and roller == me and self._sold_out():
            return None
        best, needed = None, before + self.card_value(me)
        for card in turns.playable(game, me):
            value = self._to_me(roller, turns.move_with(game, (*game.played, card)))
            if value > needed:
                best, needed = card, value
        return best

    def _sold_out(self) -> bool:
        game = self.game
        if "sold out" not in game._while_owned:
            for_sale = (s for s in game._spaces if s.price and game._owners[s.index] is None)
            game._while_owned["sold out"] = not any(for_sale)
        return game._while_owned["sold out"]

    def _to_me(self, roller: int, made: Move) -> float:
        value = self.move_value(roller, made)
        if roller == self.me:
            return value
        game = self.game
        is_mine = made.stop != game._in_jail and game._owners[made.stop] == self.me
        return (game._rents[made.stop] if is_mine else 0) - value * self.rivalry()

    def is_fair(self, mine: float, theirs: float) -> bool:
        """Whether a trade helps me by enough, given how much it helps the other player."""
        return mine > 0 and mine > 0.75 * theirs

    def best_trade(self, reserve: float, cash_offers: bool) -> Trade | None:
        """A swap of streets, or with `cash_offers` a purchase, that is fair to both sides."""
        game, me = self.game, self.me
        best, most = None, 0.0
        for other, give, get in self.swaps(cash_offers):
            mine, theirs = self._gain(me, give, get, 0), self._gain(other, get, give, 0)
            cash = min(int((0.85 * mine - theirs) / 1.85), max(0, int(game._cash[me] - reserve)))
            cash = max(cash, -(game._cash[other] // 2))
            if mine - cash <= most or not self.is_fair(theirs + cash, mine - cash):
                continue
            mine, theirs = self._gain(me, give, get, -cash), self._gain(other, get, give, cash)
            if mine > most and self.is_fair(theirs, mine) and self.is_fair(mine, theirs):
                trade = Trade(other, give, get, max(cash, 0), max(-cash, 0))
                if not trading.why_not_propose(game, me, trade):
                    best, most = trade, mine
        return best
