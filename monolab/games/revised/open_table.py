"""What everyone can see of Monopoly Revised, which is all of it. The game and its views show it."""

from fractions import Fraction
from typing import TYPE_CHECKING

from monolab.games.ending import EndEarly, why_not_end_early
from monolab.games.history import History
from monolab.games.open_table import OpenTable, seat_number, showing
from monolab.games.position import Rulebook
from monolab.games.revised import actions as do
from monolab.games.revised import legality, wording
from monolab.games.revised.arithmetic import FIRST_PRICE_LEVEL, Bill, Holding, over_limit
from monolab.games.revised.position import Account, Auction, Change, Draw, Position, Throw, Trade
from monolab.games.revised.rules import apply, redeal
from monolab.games.revised.settings import Effect
from monolab.games.values import Action

if TYPE_CHECKING:
    from monolab.games.revised.portfolio import Portfolio


def _refusal(position: Position, action: Action) -> str | None:
    if isinstance(action, EndEarly):
        return why_not_end_early(position)
    if not isinstance(action, legality.ANSWERS[position.question]):
        return f"That cannot be done now. {wording.question_sentence(position)}"
    return legality.refusal(position, action)


class RevisedOpenTable(OpenTable[Position]):
    """The fields of the position, which `RevisedGame` describes, and what follows from them."""

    kind = "revised"
    rulebook = Rulebook(
        actions=frozenset((*do.ACTIONS, EndEarly)),
        legal=legality.legal,
        refusal=_refusal,
        always_legal={"roll": do.ROLL, "manage": do.END_TURN, "bid": do.PASS},
        apply=apply,
        hide=redeal,
        redeal=redeal,
        events=do.EVENTS,
        event_sentence=wording.event_sentence,
        action_sentence=wording.action_sentence,
        question_sentence=wording.question_sentence,
        parts=(Account, Auction, Bill, Change, Draw, Effect, Holding, Throw, Trade),
    )

    bank: int = showing("bank")
    full_bank: int = showing("full_bank")
    accounts: tuple[Account, ...] = showing("accounts")
    points: tuple[int, ...] = showing("points")
    unsold: tuple[int, ...] = showing("unsold")
    price_percent: int = showing("level")
    changes: tuple[Change, ...] = showing("changes")
    draw: Draw | None = showing("draw")
    auction: Auction | None = showing("auction")
    trade: Trade | None = showing("trade")
    whose_turn: int = showing("whose_turn")
    auction_held: bool = showing("auction_held")
    offers_left: int = showing("offers_left")

    def _watch(self, history: History[Position]) -> None:
        super()._watch(history)
        self.rules = history.position.rules

    @property
    def price_level(self) -> Fraction:
        """What the charges are multiplied by in this round. `price_percent` is 100 times that."""
        return Fraction(self.price_percent, FIRST_PRICE_LEVEL)

    @property
    def bids(self) -> range:
        """The amounts that the player to act may bid: none unless there is an auction."""
        return legality.bid_range(self._history.position)

    def improvement(self, holding: Holding) -> tuple[Holding, int]:
        """A holding after its next improvement, and what that costs now."""
        return legality.improvement(self._history.position, holding)

    def portfolio(self, player: int | str) -> "Portfolio":
        """A player's properties as they are now, for exact analysis."""
        from monolab.games.revised.portfolio import Portfolio

        seat = seat_number(self._history.position, player)
        return Portfolio.of_holdings(self.rules, self.accounts[seat].holdings)

    def warning(self, action: Action) -> str | None:
        """What to tell a player first, if this legal action would mean jail or end the game."""
        position = self._history.position
        if not (outcome := legality.outcome(position, self._legal_action(action))):
            return None
        (debt, limit, bank), money, warnings = outcome, self.rules.money, []
        if over_limit(debt, limit):
            when = " at your next turn" if self.accounts[position.to_act].excused else ""
            owing = f"You would owe {money(debt)}, over a limit of {money(limit)}"
            warnings.append(f"{owing}: that means jail{when}.")
        if bank <= 0:
            warnings.append("The payment would empty the bank and end the game.")
        return " ".join(warnings) or None

    def _number(self, field: str, name: str) -> int:
        return self.rules.number(name) if field == "deed" else super()._number(field, name)
