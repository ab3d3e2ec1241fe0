"""The position of a classic game, and what anyone at the table can read from it.

The rules that change it are functions in `turns`, `estate`, `payments`, `auctions` and `deals`.
One that needs a decision calls `_ask`, having put what must follow on the agenda.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from monolab import movement
from monolab.board import HOTEL, Space
from monolab.errors import BadValueError
from monolab.games.base import BaseGame
from monolab.games.classic.actions import Trade
from monolab.movement import Token
from monolab.rules import STRATEGY_CARDS, Rules

MAX_PLAYERS = 8
STRATEGY_PACK = tuple(card for card, copies in STRATEGY_CARDS.items() for _ in range(copies))


class Auction(NamedTuple):
    """A deed for sale or, if `building` is "house" or "hotel", one of those that was asked for
    on `space` by `opener`. `bidders` are still in, and the first is to act."""

    space: int
    bidders: tuple[int, ...]
    bid: int = 0
    leader: int | None = None
    building: str | None = None
    opener: int | None = None


class Debt(NamedTuple):
    """A payment that is due. `to` is None for the bank, and `kind` is that of its event."""

    kind: str
    player: int
    to: int | None
    amount: int
    space: int


class Proposal(NamedTuple):
    """A trade that `player` has offered."""

    player: int
    trade: Trade


class Remembered(dict[Any, Any]):
    """The results of a pure function, by its arguments."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def __missing__(self, arguments: tuple[Any, ...]) -> Any:
        self[arguments] = result = self.function(*arguments)
        return result


class Lookups:
    """What `movement` answers under one set of rules, kept because games ask again and again."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        first, second = (range(1, sides + 1) for sides in rules.dice)
        self.throws = [(a, b, movement.Roll(a + b, a == b)) for a in first for b in second]
        board = rules.board
        self.groups = [board.groups.get(space.group or "", ()) for space in board.spaces]
        self.mean_roll = (sum(rules.dice) + 2) // 2
        self.by_roll = Remembered(self._by_roll)
        self.by_card = Remembered(self._by_card)

    def _by_roll(self, token: Token, roll: movement.Roll, *played: int) -> movement.Move:
        return movement.move(self.rules, token, movement.with_cards(roll, played))

    def _by_card(self, token: Token, deck: str, number: int) -> movement.Move:
        return movement.move(self.rules, token, self.rules.board.decks[deck][number])

    def __reduce__(self) -> tuple[Any, ...]:
        return lookups, (self.rules,)


@lru_cache(maxsize=16)
def lookups(rules: Rules) -> Lookups:
    return Lookups(rules)


class Position(BaseGame):
    """Tuples that go by player are in seat order, and those that go by space start at Go."""

    _STATE = (
        *("_cash", "_tokens", "_hands", "_jail_cards", "_playing", "_landings"),
        *("_owners", "_houses", "_mortgaged", "_deeds", "_sets", "_held", "_rents"),
        *("houses_left", "hotels_left", "_decks", "_strategy_deck"),
        *("_roller", "dice", "_natural", "_entered", "played", "_waiting", "_agenda"),
        *("_space", "_card", "auction", "debt", "proposal", "_offered", "_not_building"),
    )

    def __init__(
        self, players: object, rules: Rules, seed: object, rounds: int | None, real_decks: bool
    ) -> None:
        super().__init__(players, seed, MAX_PLAYERS)
        self.rules, self.board = rules, rules.board
        self.rounds, self.real_decks = rounds, real_decks
        board, seats = rules.board, range(len(self.players))
        self._spaces, self._in_jail, self._lookups = board.spaces, board.in_jail, lookups(rules)
        self._groups = self._lookups.groups
        self._dice = self._chance("dice")

        self._cash = [board.start_cash for _ in seats]
        self._tokens = [Token() for _ in seats]
        self._hands: list[tuple[int, ...]] = [() for _ in seats]
        self._jail_cards: list[list[tuple[str, int]]] = [[] for _ in seats]
        self._playing = [True for _ in seats]
        self._landings = [0] * len(board.names)

        self._owners: list[int | None] = [None] * board.size
        self._houses = [0] * board.size
        self._mortgaged: set[int] = set()
        self.houses_left, self.hotels_left = board.houses, board.hotels
        # Kept in step with `_owners`: each player's deeds and whole colour groups, and for each
        # deed how many of its group its owner has and its rent on the mean roll.
        self._deeds: list[tuple[int, ...]] = [() for _ in seats]
        self._sets: list[tuple[tuple[int, ...], ...]] = [() for _ in seats]
        self._held = [0] * board.size
        self._rents = [0] * board.size
        # What bots have worked out, until a deed changes hands or any rent changes.
        self._while_owned: dict[Any, Any] = {}
        self._while_built: dict[Any, Any] = {}

        self._decks = {
            name: self._chance(f"deck {name}").shuffled(range(len(cards)))
            for name, cards in board.decks.items()
        }
        pack = STRATEGY_PACK if rules.strategy_deck else ()
        self._strategy_deck = self._chance("strategy").shuffled(pack)

        self._roller = 0
        self.dice: tuple[int, int] | None = None
        self._natural = movement.Roll(0, False)
        self._entered = False
        self.played: tuple[int, ...] = ()
        self._waiting: tuple[int, ...] = ()
        self._agenda: list[tuple[Any, ...]] = []
        self._space = 0
        self._card: Any = None
        self.auction: Auction | None = None
        self.debt: Debt | None = None
        self.proposal: Proposal | None = None
        # The last turn on which each player offered a trade, and left an auction of a building.
        self._offered = [0 for _ in seats]
        self._not_building = [0 for _ in seats]

    def _ask(self, seat: int, question: str) -> None:
        self._to_act, self.question = seat, question

    def _after(self, seat: int) -> tuple[int, ...]:
        """Everyone still playing, in turn order, from the next seat round to this one."""
        playing = self._playing
        order = (*range(seat + 1, len(playing)), *range(seat + 1))
        return order if all(playing) else tuple(other for other in order if playing[other])

    def _go_back_to(self, played: int) -> None:
        self._while_owned.clear()
        self._while_built.clear()
        super()._go_back_to(played)

    def _one_space(self, space: int | str) -> int:
        found = self.board.find(space)
        if len(found) > 1:
            raise BadValueError(f"{space!r} means the spaces {list(found)}. Name just one.")
        return found[0]

    def _my_spaces(self, seat: int) -> Iterator[Space]:
        return (self._spaces[index] for index in self._deeds[seat])

    @property
    def cash(self) -> tuple[int, ...]:
        return tuple(self._cash)

    @property
    def positions(self) -> tuple[int, ...]:
        """Where each token is. In jail it is at `board.in_jail`."""
        return tuple(token.position for token in self._tokens)

    @property
    def tokens(self) -> tuple[Token, ...]:
        """Each token's position, its doubles so far this turn and its failed tries in jail."""
        return tuple(self._tokens)

    @property
    def bankrupt(self) -> tuple[bool, ...]:
        return tuple(not playing for playing in self._playing)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many Strategy Cards each player holds. For the cards, see `view(player).hand`."""
        return tuple(map(len, self._hands))

    @property
    def jail_cards(self) -> tuple[int, ...]:
        """How many cards that open the jail each player holds."""
        return tuple(map(len, self._jail_cards))

    @property
    def strategy_cards_left(self) -> int:
        return len(self._strategy_deck)

    @property
    def owners(self) -> tuple[int | None, ...]:
        """The seat that owns each space, or None."""
        return tuple(self._owners)

    @property
    def houses(self) -> tuple[int, ...]:
        """The houses on each space. A hotel is 5."""
        return tuple(self._houses)

    @property
    def mortgaged(self) -> frozenset[int]:
        """The numbers of the mortgaged spaces."""
        return frozenset(self._mortgaged)

    @property
    def landings(self) -> tuple[int, ...]:
        """How many rolls of this game have ended on each place, with In Jail last."""
        return tuple(self._landings)

    @property
    def roller(self) -> int:
        """Whose turn it is."""
        return self._seats[self._roller]

    @property
    def space(self) -> Space | None:
        """The deed that the open question is about, if there is one."""
        if self.auction:
            return None if self.auction.building else self._spaces[self.auction.space]
        return self._spaces[self._space] if self.question in ("buy", "lift", "throw") else None

    @property
    def to_be_asked(self) -> tuple[int, ...]:
        """Who will be asked for a card on this roll if all pass, starting with `to_act`.

        It depends only on the sizes of the hands, so it gives none away. To ask the table at once,
        find out who speaks up, and play `Pass` for those before them.
        """
        if self.question not in ("card", "counter"):
            return ()
        later = (seat for seat in self._waiting if self._hands[seat])
        return tuple(self._seats[seat] for seat in (self._to_act, *later))

    def deeds(self, player: int | str) -> tuple[int, ...]:
        """The numbers of the spaces that a player owns."""
        return self._deeds[self.seat(player)]

    def worth(self, player: int | str) -> int:
        """Cash, plus deeds at their price (half if mortgaged), plus buildings at cost."""
        seat = self.seat(player)
        return self._cash[seat] + sum(
            (space.mortgage if space.index in self._mortgaged else space.price)
            + self._houses[space.index] * space.house_cost
            for space in self._my_spaces(seat)
        )

    def can_raise(self, player: int | str) -> int:
        """The cash that a player would have after selling and mortgaging everything."""
        return self._can_raise(self.seat(player))

    def _can_raise(self, seat: int) -> int:
        total = self._cash[seat]
        for index in self._deeds[seat]:
            if index not in self._mortgaged:
                space = self._spaces[index]
                total += space.mortgage + self._houses[index] * (space.house_cost // 2)
        return total

    def _next_building(self, space: int) -> str:
        return "hotel" if self._houses[space] == HOTEL - 1 else "house"
