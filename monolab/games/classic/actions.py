"""What a player can do. Spaces and players may be given by name or by number."""

from dataclasses import dataclass

from monolab.games.values import Action


@dataclass(frozen=True)
class Roll(Action):
    """Throw the dice. In jail, this is a try for doubles."""

    template = "Roll the dice."


@dataclass(frozen=True)
class EnterDice(Action):
    """Use real dice in place of a `Roll`. The seeded dice are kept for the next one."""

    first: int
    second: int
    template = "Roll {first} and {second}."
    people_only = True


@dataclass(frozen=True)
class PayFine(Action):
    """Pay to leave jail before rolling, or pay what a card asks and draw no other."""

    template = "Pay the fine."


@dataclass(frozen=True)
class UseJailCard(Action):
    """Leave jail before rolling. The card goes under its deck."""

    template = "Use a card to leave jail."


@dataclass(frozen=True)
class DrawCard(Action):
    """Draw another card in place of paying."""

    template = "Draw a card."


@dataclass(frozen=True)
class PlayCard(Action):
    """Add a Strategy Card to the roll: your own roll or, with an extension, anyone's."""

    card: int
    template = "Play {card}."


@dataclass(frozen=True)
class Pass(Action):
    """Play no card, leave an auction, or leave a deed just received mortgaged."""

    template = "Pass."


@dataclass(frozen=True)
class Buy(Action):
    """Buy the deed landed on, at its price."""

    template = "Buy it."


@dataclass(frozen=True)
class Decline(Action):
    """Send the deed landed on to auction."""

    template = "Send it to auction."


@dataclass(frozen=True)
class Bid(Action):
    """Bid any amount from `game.lowest_bid` up to your cash."""

    amount: int
    template = "Bid {amount}."


@dataclass(frozen=True)
class Build(Action):
    """Add a house, or turn four into a hotel. In a shortage this opens an auction."""

    space: int
    template = "Build on {space}."


@dataclass(frozen=True)
class Sell(Action):
    """Sell a building back at half price."""

    space: int
    template = "Sell a building on {space}."


@dataclass(frozen=True)
class Mortgage(Action):
    """Borrow half of a deed's price."""

    space: int
    template = "Mortgage {space}."


@dataclass(frozen=True)
class Unmortgage(Action):
    """Lift a mortgage."""

    space: int
    template = "Lift the mortgage on {space}."


@dataclass(frozen=True)
class Trade(Action):
    """Offer a trade to another player. The one who offers it gives `give...` and gets `get...`.

    `give` and `get` are deeds, the cards are Strategy Cards by value, and jail cards are counted.

    >>> Trade(to="Ben", give=["Baltic Avenue"], get_cash=100).give
    ('Baltic Avenue',)
    """

    to: int
    give: tuple[int, ...] = ()
    get: tuple[int, ...] = ()
    give_cash: int = 0
    get_cash: int = 0
    give_cards: tuple[int, ...] = ()
    get_cards: tuple[int, ...] = ()
    give_jail_cards: int = 0
    get_jail_cards: int = 0
    template = "Offer a trade to {to}."


@dataclass(frozen=True)
class Accept(Action):
    """Agree to the trade on offer."""

    template = "Accept the trade."


@dataclass(frozen=True)
class Reject(Action):
    """Turn down the trade on offer."""

    template = "Reject the trade."


@dataclass(frozen=True)
class GoBankrupt(Action):
    """Leave the game, when selling and mortgaging cannot cover a debt."""

    template = "Go bankrupt."


@dataclass(frozen=True)
class StepIn(Action):
    """Before another player's roll, take a moment to build, mortgage or trade, until `Done`."""

    player: int
    template = "{player} steps in to build, mortgage or trade."
    people_only = True


@dataclass(frozen=True)
class Done(Action):
    """Hand back to the player whose turn it is."""

    template = "Finish, and let play go on."


@dataclass(frozen=True)
class Claim(Action):
    """Table talk: say that you hold a Strategy Card. It need not be true."""

    player: int
    card: int
    template = "{player} claims to hold {card}."
    is_talk = True


@dataclass(frozen=True)
class Offer(Action):
    """Table talk: pay someone now to play `card`, or to play none. They need not do it."""

    player: int
    to: int
    amount: int
    card: int | None = None
    template = "{player} pays {to} {amount} to play {card}."
    is_talk = True


ROLL, PAY_FINE, USE_JAIL_CARD, DRAW_CARD = Roll(), PayFine(), UseJailCard(), DrawCard()
PASS, BUY, DECLINE, DONE = Pass(), Buy(), Decline(), Done()
ACCEPT, REJECT, GO_BANKRUPT = Accept(), Reject(), GoBankrupt()
