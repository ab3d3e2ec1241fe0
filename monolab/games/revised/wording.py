"""How the events, actions and questions of Monopoly Revised read."""

from collections.abc import Mapping
from typing import Any

from monolab._display import minus
from monolab.games.revised import actions as do
from monolab.games.revised import legality
from monolab.games.revised.arithmetic import FIRST_PRICE_LEVEL, Bill
from monolab.games.revised.position import Position
from monolab.games.revised.settings import Settings
from monolab.games.wording import counted, fill, plain_word


def question_sentence(position: Position) -> str:
    name = position.players[position.to_act]
    if position.auction:
        lowest = legality.bid_range(position)[0]
        details = {"player": position.to_act, "deed": position.auction.deed, "price": lowest}
        more = " or more" if position.auction.bid else ""
        return fill(
            word, position, f"{{player}}: bid {{price}}{more} for {{deed}}, or pass?", details
        )
    if position.trade:
        deal = "sell {deed} to" if position.trade.seller == position.to_act else "buy {deed} from"
        details = {"player": position.to_act, "to": position.whose_turn, **position.trade._asdict()}
        return fill(word, position, f"{{player}}: {deal} {{to}} for {{price}}?", details)
    if position.question == "roll":
        return f"{name}: throw the dice for income and an effect."
    if position.accounts[position.to_act].jailed:
        return f"{name} is in jail: no auctions and no improving."
    return f"{name}: what else will you do this turn?"


def action_sentence(position: Position, action: Any) -> str:
    if isinstance(action, do.Improve):
        cost = legality.improvement(position, position.holding(position.to_act, action.deed))[1]
        return fill(
            word, position, "Improve {deed} for {price}.", {**action.details, "price": cost}
        )
    if isinstance(action, do.Offer):
        selling = legality.as_trade(position, action).seller == position.to_act
        deal = "sell {deed} to" if selling else "buy {deed} from"
        return fill(word, position, f"Offer to {deal} {{to}} for {{price}}.", action.details)
    return fill(word, position, action.template, action.details)


def event_sentence(position: Position, kind: str, details: Mapping[str, Any]) -> str:
    if kind == "income" and details["amount"] == details["repaid"]:
        return fill(word, position, "{player} earns {amount}.", details)
    if kind == "income" and not details["repaid"]:
        return fill(word, position, "{player} earns {amount}, but has no debt to repay.", details)
    sentence = fill(word, position, do.EVENTS[kind][1], details)
    if kind == "charged" and (steps := working(position.rules, details["bill"], details["amount"])):
        return f"{sentence.removesuffix('.')}: {steps}."
    return sentence


def word(position: Position, name: str, value: Any) -> str:
    match name:
        case "amount" | "repaid" | "price" | "debt" | "limit":
            return position.rules.money(value)
        case "deed":
            return position.rules.deeds[value].name
        case "dice":
            return f"{value[0]} + {value[1]} = {sum(value)}"
        case "rounds":
            return "one round" if value == 1 else f"{value} rounds"
        case "points" | "percent":
            return minus(f"{value:,}")
    return plain_word(position, name, value)


def working(rules: Settings, bill: Bill, charge: int) -> str:
    """How a charge was worked out, or nothing if it is just the amount on the card."""
    money = rules.money
    parts = [money(bill.amount)] if bill.amount else []
    if bill.per_property:
        owned = counted(bill.properties, "property", "properties")
        parts.append(f"{owned} × {money(bill.per_property)}")
    if bill.per_improvement:
        parts.append(f"{counted(bill.improvements, 'improvement')} × {money(bill.per_improvement)}")
    text = " + ".join(parts)
    if bill.percent != FIRST_PRICE_LEVEL:
        text = f"({text})" if len(parts) > 1 else text
        text += f" × {bill.percent:,}% for rising prices"
    if charge * FIRST_PRICE_LEVEL != bill.plain * bill.percent:
        text += f", rounded up to a multiple of {money(rules.round_to)}"
    return "" if text == money(charge) else text
