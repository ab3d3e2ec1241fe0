"""What a player can do in Monopoly Revised, and what can happen.

A `deed` is a property's name, or its number in the settings.
"""

from dataclasses import dataclass

from monolab.games import ending
from monolab.games.values import Action


@dataclass(frozen=True)
class Roll(Action):
    """Start the turn: throw for each property's income, and then for an effect."""

    template = "Throw the dice."


@dataclass(frozen=True)
class EndTurn(Action):
    template = "End the turn."


@dataclass(frozen=True)
class CallAuction(Action):
    template = "Call an auction."


@dataclass(frozen=True)
class Bid(Action):
    """Bid this much in all: the opening price, or 1 to 50 more than the last bid."""

    amount: int
    template = "Bid {amount}."


@dataclass(frozen=True)
class Pass(Action):
    template = "Pass."


@dataclass(frozen=True)
class Improve(Action):
    deed: int
    template = "Improve {deed}."


@dataclass(frozen=True)
class Offer(Action):
    """Offer to sell `to` a deed of one's own, or to buy one of theirs."""

    to: int
    deed: int
    price: int
    template = "Offer {to} a trade of {deed} for {price}."


@dataclass(frozen=True)
class Accept(Action):
    template = "Accept."


@dataclass(frozen=True)
class Decline(Action):
    template = "Decline."


@dataclass(frozen=True)
class UseJailCard(Action):
    template = "Use Get Out of Jail Free."


ROLL, END_TURN, PASS = Roll(), EndTurn(), Pass()
ACTIONS = (Roll, EndTurn, CallAuction, Bid, Pass, Improve, Offer, Accept, Decline, UseJailCard)

EVENTS = {
    "round": ("number percent", "Round {number}: charges are at {percent}% of their first level."),
    "income": ("player amount repaid", "{player} earns {amount}, and repays {repaid} of debt."),
    "no_effect": ("player dice", "{player} throws {dice}: no effect."),
    "effect": ("player dice name", "{player} throws {dice} and draws {name}."),
    "charged": ("player amount name bill", "{player} is charged {amount}."),
    "rule_changed": ("rule rounds", "For {rounds}, {rule}."),
    "rule_ended": ("name", "{name} is over."),
    "sentenced": ("player", "{player} is in jail until the end of their next turn."),
    "jailed": ("player debt limit", "{player} is in jail for debt: {debt} is over {limit}."),
    "released": ("player", "{player} is out of jail."),
    "jail_card": ("player", "{player} uses Get Out of Jail Free."),
    "auction": ("player deed price", "{player} calls an auction: {deed} opens at {price}."),
    "bid": ("player amount", "{player} bids {amount}."),
    "passed": ("player", "{player} passes."),
    "sold": ("player deed price", "{player} buys {deed} for {price}."),
    "unsold": ("deed", "Nobody bids, and {deed} goes back."),
    "improved": ("player deed name price", "{player} improves {deed}: {name}, for {price}."),
    "offer_to_buy": (
        "player to deed price",
        "{player} offers to buy {deed} from {to} for {price}.",
    ),
    "offer_to_sell": (
        "player to deed price",
        "{player} offers to sell {deed} to {to} for {price}.",
    ),
    "traded": ("player to deed price", "{player} sells {deed} to {to}, with {price} of debt."),
    "declined": ("player", "{player} declines."),
    "bank_empty": ("", "The bank is empty, and the game is over."),
    "time_up": ("", "That was the last round, and the game is over."),
    "score": ("player points", "{player} finishes with {points} points."),
    **ending.EVENTS,
}
