"""What one player of the classic game can see: the whole table, and one hand."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from monolab import movement
from monolab._display import listed
from monolab.board.cards import deck_title
from monolab.games.classic.actions import Claim, Offer, StepIn
from monolab.games.classic.open_table import ClassicOpenTable
from monolab.games.classic.position import Group, Position
from monolab.games.classic.rules import auctions, estate, landing, payments, turns
from monolab.games.classic.rules.legality import RULES
from monolab.games.history import Snapshot
from monolab.games.open_table import OpenTable, showing
from monolab.games.position import Entry
from monolab.games.values import Action
from monolab.games.view import View
from monolab.movement import Move
from monolab.odds.settling import settled_shares
from monolab.rules import Rules, salary_due, without_cards
from monolab.strategy import Situation, situation

if TYPE_CHECKING:
    from monolab.games.classic.game import Game  # noqa: F401

_ON_A_ROLL = ("card", "counter")
_SIDE_ACTIONS = (StepIn, Claim, Offer)


class Preview(NamedTuple):
    """Where the roller would stop if `card` were played, or no card if it is None.

    `cost` is the rent, tax and fine due at once, and `salary` is earned on the way. `price` is that
    of a deed for sale there, or 0. `landlord` is who gets any rent. It prints as a short phrase.
    """

    card: int | None
    lands_on: int
    cost: int
    salary: int
    price: int
    text: str
    landlord: int | None

    def __str__(self) -> str:
        return self.text


@lru_cache(maxsize=16)
def plain_odds(rules: Rules) -> tuple[float, ...]:
    """The long-run share of rolls that end on each place, if no Strategy Card is played."""
    return _odds(without_cards(rules))


@lru_cache(maxsize=1024)
def _odds(rules: Rules) -> tuple[float, ...]:
    shares: Iterable[float] | None = settled_shares(rules)
    if shares is None:
        from monolab.odds.landing import landing_odds

        shares = landing_odds(rules, exact=False).floats
    # Rounded, so that the last digit of a solver never changes a decision.
    return tuple(round(share, 9) for share in shares)


class PlayerView(ClassicOpenTable, View[Position, "Game"]):
    """The game's public attributes, and what is `me`'s own. The built-in bots use nothing else.

    `cards_drawn` counts the cards of the Chance kind that the latest roll has drawn.
    """

    cards_drawn: int = showing("draws")

    @property
    def odds(self) -> tuple[float, ...]:
        """The long-run share of rolls that end on each place, from `landing_odds` with no cards."""
        return plain_odds(self.rules)

    @property
    def my_cash(self) -> int:
        return self.position.cash[self._me]

    @property
    def my_deeds(self) -> tuple[int, ...]:
        return self.position.deeds[self._me]

    @property
    def my_groups(self) -> tuple[Group, ...]:
        """The whole colour groups that I own, each as the numbers of its streets."""
        return self.position.sets[self._me]

    @property
    def in_jail(self) -> bool:
        position = self.position
        return position.tokens[self._me].position == position.lookups.in_jail

    @property
    def is_ruined(self) -> bool:
        """Whether a debt is open that selling and mortgaging everything would not cover."""
        return payments.is_ruined(self.position)

    @property
    def has_offered(self) -> bool:
        """Whether I have offered a trade during this turn."""
        position = self.position
        return position.offered[self._me] == position.turn

    @property
    def is_mid_roll(self) -> bool:
        """Whether the dice are down and cards may go on them, once any open trade is answered."""
        position = self.position
        asked = position.agenda[-1].details[0] if position.proposal else position.question
        return asked in _ON_A_ROLL

    @property
    def log(self) -> Sequence[Entry]:
        """The `events` as plain tuples, each its kind and then its details: quicker to read."""
        return Snapshot(self._history.events, tuple)

    @property
    def hand(self) -> tuple[int, ...]:
        """My Strategy Cards, in order."""
        return self.position.hands[self._me]

    @property
    def playable(self) -> tuple[int, ...]:
        """The different cards of mine that could go on the roll now."""
        position = self.position
        if position.question not in _ON_A_ROLL:
            return ()
        return turns.playable(position, self._me)

    @property
    def situation(self) -> Situation | None:
        """The roll as a strategy sees it, while cards may go on it."""
        position = self.position
        if position.question not in _ON_A_ROLL:
            return None
        token, mine = position.tokens[position.roller], self._me == position.roller
        count = partial(_earlier_rolls, self.log, position.roller)
        return situation(
            position.rules, token, position.natural, self.hand, position.played, mine, count
        )

    @property
    def previews(self) -> tuple[Preview, ...]:
        """While cards may go on a roll: what no card would do, then each that I could play."""
        position = self.position
        if position.question not in _ON_A_ROLL:
            return ()
        return tuple(_preview(position, card) for card in (None, *self.playable))

    def preview(self, card: int | None = None) -> Preview:
        """While `is_mid_roll`: what this card would do, whoever holds it."""
        return _preview(self.position, card)

    def side_actions(self) -> tuple[Action, ...]:
        """What a person may do without being asked: step in before a roll, or talk after one."""
        me, seats = self._me, range(len(self.players))
        deck = self.rules.deck
        talk = [Claim(me, card) for card in deck.kinds]
        offers = [Offer(me, to, 10, card) for to in seats for card in (None, *deck.kinds)]
        return tuple(
            self._worded(action)
            for action in (StepIn(me), *talk, *offers)
            if self.question in RULES[type(action)].questions and not self.why_not(action)
        )

    def why_not(self, action: Action | str) -> str | None:
        """Why this player may not take the action now, or None."""
        if isinstance(action, _SIDE_ACTIONS) and action.player == self._me:
            return OpenTable.why_not(self, action)
        return super().why_not(action)

    def move_with(self, card: int | None = None) -> Move:
        """While cards may go on a roll: the move that it makes, with any `card` added."""
        return turns.move_with(self.position, card)

    def move_after(self, *cards: int) -> Move:
        """The move that the roll would make with just these cards on it."""
        position = self.position
        return position.lookups.by_roll[position.tokens[position.roller], position.natural, *cards]

    def cost(self, space: int, seat: int | None = None, roll: int | None = None) -> int:
        """The rent or tax that I, or `seat`, would owe on a space. No `roll` means the mean."""
        return landing.cost(self.position, self._me if seat is None else seat, space, roll)

    def rents_owed(self, seat: int) -> list[int]:
        """The rent that a player would owe on each space, on the mean roll."""
        return landing.rents_owed(self.position, seat)

    def sites(self, budget: float = inf) -> list[int]:
        """My streets that could take a building for at most `budget`, or the one just won."""
        position = self.position
        if position.question == "place" and position.to_act == self._me:
            return auctions.places(position)
        return estate.sites(position, self._me, budget)

    @property
    def sellable(self) -> list[int]:
        """My streets whose top building could be sold next, keeping their groups even."""
        position, found = self.position, []
        for group in position.sets[self._me]:
            found += estate.highest(position, group)
        return found

    def lifting_cost(self, deed: int) -> int:
        """What it would cost to lift the mortgage on a deed now."""
        return estate.lifting_cost(self.position, deed)


def _earlier_rolls(events: Iterable[Entry], seat: int) -> int:
    """A player's rolls before the one on the table. Undo, copies and saves all keep the events."""
    return max(0, sum(event[:2] == ("rolled", seat) for event in events) - 1)


def _not_playing(view: object) -> Any:
    raise AttributeError("An onlooker has no cash, deeds or token. Use game.view(player).")


class OnlookerView(PlayerView):
    """The view of somebody who only watches, and sees no hand."""

    my_cash = my_deeds = my_groups = in_jail = property(_not_playing)
    has_offered = sellable = sites = side_actions = property(_not_playing)
    hand = playable = property(lambda view: ())


def _preview(position: Position, card: int | None) -> Preview:
    board, money, move = position.board, position.board.money, turns.move_with(position, card)
    cost, price, landlord, notes = 0, 0, None, []
    if move.left_jail == "fine":
        cost = board.jail_fine
        notes.append(f"{money(cost)} fine")
    if salary := salary_due(position.rules, move.stop, move.salaries):
        notes.append(f"{money(salary)} salary")
    if move.token.position == board.in_jail:
        notes.append("goes to jail" if move.jailed else "stays there")
    elif move.deck:
        notes.append(f"a {deck_title(move.deck)} card")
    else:
        played = position.played if card is None else (*position.played, card)
        roll = movement.with_cards(position.natural, played).total
        due = landing.cost(position, position.roller, move.stop, roll)
        cost += due
        if position.owners[move.stop] not in (None, position.roller):
            notes.append(f"{money(due)} rent" if due else "no rent")
            landlord = position.owners[move.stop] if due else None
        elif due:
            notes.append(f"{money(due)} to pay")
        elif position.owners[move.stop] is None and (price := board.spaces[move.stop].price):
            notes.append(f"for sale at {money(price)}")
    if move.token.doubles:
        notes.append("another roll")
    text = f"{board.names[move.stop]}: {listed(notes) or 'nothing to pay'}"
    return Preview(card, move.stop, cost, salary, price, text, landlord)
