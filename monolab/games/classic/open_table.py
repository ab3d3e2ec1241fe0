"""What everyone at the table can see of a classic game. The game and its views both show it."""

from monolab._checks import whole
from monolab.board import Card, Space
from monolab.games.classic.actions import Trade
from monolab.games.classic.position import Auction, Debt, JailCard, Pending, Position, Proposal
from monolab.games.classic.rules import auctions, flow, landing, wording
from monolab.games.classic.rules.legality import ALWAYS_LEGAL, RULES
from monolab.games.classic.rules.opening import one_space
from monolab.games.classic.sampling import hide, redeal
from monolab.games.history import History
from monolab.games.open_table import OpenTable, seat_number, showing
from monolab.games.position import Rulebook
from monolab.games.values import Seat
from monolab.movement import Move, Roll, Token


class ClassicOpenTable(OpenTable[Position]):
    """Tuples that go by player are in seat order, and those that go by space start at Go.

    - `playing`: for each player, the opposite of `bankrupt`.
    - `dice` and `played`: the latest throw, and the Strategy Cards on it.
    - `auction`, `debt`, `proposal`: the one that is open, or None.
    - `pot`: the Free Parking jackpot.
    """

    kind = "classic"
    rulebook = Rulebook(
        actions=frozenset(RULES),
        legal=flow.legal,
        refusal=flow.refusal,
        always_legal=ALWAYS_LEGAL,
        apply=flow.apply,
        hide=hide,
        redeal=redeal,
        events=wording.EVENTS,
        event_sentence=wording.event_sentence,
        action_sentence=wording.action_sentence,
        question_sentence=wording.question_sentence,
        parts=(Auction, Card, Debt, JailCard, Move, Pending, Proposal, Roll, Token, Trade),
    )

    real_decks: bool = showing("real_decks")
    playing: tuple[bool, ...] = showing("playing")
    houses_left: int = showing("houses_left")
    hotels_left: int = showing("hotels_left")
    pot: int = showing("pot")
    dice: tuple[int, int] | None = showing("dice")
    played: tuple[int, ...] = showing("played")
    auction: Auction | None = showing("auction")
    debt: Debt | None = showing("debt")
    proposal: Proposal | None = showing("proposal")

    def _watch(self, history: History[Position]) -> None:
        super()._watch(history)
        self.rules, self.board = history.position.rules, history.position.board

    @property
    def owners(self) -> tuple[int | None, ...]:
        """The seat that owns each space, or None."""
        return self._history.position.owners

    @property
    def houses(self) -> tuple[int, ...]:
        """The houses on each space. A hotel is 5."""
        return self._history.position.houses

    @property
    def mortgaged(self) -> frozenset[int]:
        """The numbers of the mortgaged spaces."""
        return self._history.position.mortgaged

    @property
    def rents(self) -> tuple[int, ...]:
        """Each deed's rent on the mean roll, or 0 if it is unowned or mortgaged."""
        return self._history.position.rents

    @property
    def cash(self) -> tuple[int, ...]:
        return tuple(self._history.position.cash)

    @property
    def positions(self) -> tuple[int, ...]:
        """Where each token is. In jail it is at `board.in_jail`."""
        return tuple([token.position for token in self._history.position.tokens])

    @property
    def tokens(self) -> tuple[Token, ...]:
        """Each token's position, its doubles so far this turn and its failed tries in jail."""
        return tuple(self._history.position.tokens)

    @property
    def bankrupt(self) -> tuple[bool, ...]:
        return tuple([not playing for playing in self._history.position.playing])

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many Strategy Cards each player holds. For the cards, see `view(player).hand`."""
        return tuple(map(len, self._history.position.hands))

    @property
    def jail_cards(self) -> tuple[int, ...]:
        """How many cards that open the jail each player holds."""
        return tuple(map(len, self._history.position.jail_cards))

    @property
    def landings(self) -> tuple[int, ...]:
        """How many rolls of this game have ended on each place, with In Jail last."""
        return tuple(self._history.position.landings)

    @property
    def roller(self) -> Seat:
        """Whose turn it is."""
        return self._seat(self._history.position.roller)

    @property
    def space(self) -> Space | None:
        """The deed that the open question is about, if there is one."""
        position = self._history.position
        if auction := position.auction:
            return None if auction.building else position.board.spaces[auction.space]
        is_asked = position.question in ("buy", "lift", "throw")
        return position.board.spaces[position.space] if is_asked else None

    @property
    def card(self) -> Card | None:
        """The card of the Chance kind that the open question is about, if there is one."""
        position = self._history.position
        return position.card if position.question in ("pay_or_draw", "throw") else None

    @property
    def lowest_bid(self) -> int | None:
        """The least that the player to act may bid, during an auction."""
        position = self._history.position
        return auctions.lowest_bid(position, position.auction) if position.auction else None

    @property
    def to_be_asked(self) -> tuple[int, ...]:
        """Who will be asked for a card on this roll if all pass, starting with `to_act`.

        It depends only on the sizes of the hands, so it gives none away. To ask the table at once,
        find out who speaks up, and play `Pass` for those before them.
        """
        position = self._history.position
        if position.question not in ("card", "counter"):
            return ()
        later = (seat for seat in position.waiting if position.hands[seat])
        return tuple(map(self._seat, (position.to_act, *later)))

    def deeds(self, player: int | str) -> tuple[int, ...]:
        """The numbers of the spaces that a player owns."""
        position = self._history.position
        return position.deeds[seat_number(position, player)]

    def worth(self, player: int | str) -> int:
        """Cash, plus deeds at their price (half if mortgaged), plus buildings at cost."""
        position = self._history.position
        return position.worth(seat_number(position, player))

    def can_raise(self, player: int | str) -> int:
        """The cash that a player would have after selling and mortgaging everything."""
        position = self._history.position
        return position.can_raise(seat_number(position, player))

    def rent(self, space: int | str, roll: int = 7) -> int:
        """What another player would owe for landing on a space now. `roll` counts for a utility."""
        index, roll = one_space(self.board, space), whole("roll", roll)
        if index == self.board.in_jail or self.owners[index] is None:
            return 0
        return landing.cost(self._history.position, None, index, roll)

    def _number(self, field: str, name: str) -> int:
        if field in ("space", "give", "get"):
            return one_space(self.board, name)
        return super()._number(field, name)
