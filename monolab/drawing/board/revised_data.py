"""The plain data from which `revised_table` paints a game of Monopoly Revised."""

from collections.abc import Sequence
from typing import NamedTuple

from monolab._display import money


class PropertyCard(NamedTuple):
    """A property. `earning` is in words, and `die` is its latest income die, if it has had one."""

    name: str
    value: int
    earning: str
    level: int = 0
    die: int | None = None
    paid: bool = False


class AccountRow(NamedTuple):
    """One player's strip. It is `marked` on their turn, or when they have won."""

    name: str
    points: int
    debt: int
    limit: int
    cards: Sequence[PropertyCard]
    marked: bool
    jailed: bool
    jailed_for_debt: bool
    note: str


class EffectPanel(NamedTuple):
    """The latest throw for an effect, and the name and the meaning of any card that it drew."""

    title: str
    dice: Sequence[int] = ()
    name: str = ""
    detail: str = ""
    bad: bool = False


class Bidder(NamedTuple):
    """A seat at an auction, with a word or two for its part."""

    seat: int
    role: str
    still_in: bool
    to_bid: bool


class SalePanel(NamedTuple):
    """The auction or the trade that is open, or else a notice."""

    title: str
    words: str
    lot: PropertyCard | None = None
    bidders: Sequence[Bidder] = ()


class RevisedTable(NamedTuple):
    """All that is painted. `level` is the price level as a percentage."""

    currency: str
    round: int
    bank: int
    full_bank: int
    level: int
    price_note: str
    effect: EffectPanel
    sale: SalePanel
    changes: Sequence[str]
    accounts: Sequence[AccountRow]
    over: bool

    def money(self, amount: int) -> str:
        return money(amount, self.currency)
