"""How the classic game's events, actions and questions read."""

from collections.abc import Mapping
from typing import Any

from monolab._display import listed, signed
from monolab.board import HOTEL
from monolab.board.cards import card_text, deck_title
from monolab.games import ending
from monolab.games.classic import actions as a
from monolab.games.classic.position import Position
from monolab.games.classic.rules import estate, payments, trading, turns
from monolab.games.values import Action
from monolab.games.wording import counted, fill, plain_word

_PAYMENT = "player to amount space"
EVENTS = {
    "dealt": ("player spaces", "{player} is dealt {spaces}."),
    "rolled": ("player first second", "{player} rolls {first} and {second}."),
    "played": ("player card total", "{player} plays {card}, which makes the roll {total}."),
    "countered": ("player card total", "{player} answers with {card}: the roll is now {total}."),
    "claimed": ("player card", a.Claim.template),
    "offer": ("player to amount card", a.Offer.template),
    "moved": ("player space steps", "{player} lands on {space}."),
    "salary": ("player amount", "{player} collects a salary of {amount}."),
    "earned_card": ("player", "{player} draws a Strategy Card."),
    "drew": ("player deck drawn", "{player} draws from {deck}: {drawn}"),
    "threw": ("player first second", "{player} throws {first} and {second} for the rent."),
    "collected": ("player amount", "{player} collects {amount}."),
    "rent": (_PAYMENT, "{player} pays {to} {amount} rent for {space}."),
    "no_rent": ("space", "{space} is mortgaged, so no rent is due."),
    "owner_in_jail": ("player space", "{player} is in jail, so no rent is due for {space}."),
    "jackpot": ("player amount", "{player} takes the jackpot of {amount}."),
    "tax": (_PAYMENT, "{player} pays {amount} for {space}."),
    "fine": (_PAYMENT, "{player} pays the fine of {amount}."),
    "paid": (_PAYMENT, "{player} pays {to} {amount}."),
    "interest": (_PAYMENT, "{player} pays {amount} interest on {space}."),
    "jailed": ("player cause", "{player} goes to jail{cause}."),
    "stayed": ("player tries", "{player} stays in jail after try {tries}."),
    "freed": ("player means", "{player} leaves jail{means}."),
    "bought": ("player space amount", "{player} buys {space} for {amount}."),
    "declined": ("player space", "{player} does not buy {space}, so it stays with the bank."),
    "auction": ("space", "{space} goes to auction."),
    "shortage": ("building left", "With only {left} left in the bank, a {building} is auctioned."),
    "bid": ("player amount", "{player} bids {amount}."),
    "passed": ("player", "{player} leaves the auction."),
    "won": ("player space amount", "{player} wins {space} for {amount}."),
    "unsold": ("space", "Nobody bids for {space}."),
    "built": (
        "player space building amount",
        "{player} builds a {building} on {space} for {amount}.",
    ),
    "sold": ("player space houses amount", "{player} sells {space} down to {houses} for {amount}."),
    "mortgaged": ("player space amount", "{player} mortgages {space} for {amount}."),
    "unmortgaged": ("player space amount", "{player} lifts the mortgage on {space} for {amount}."),
    "proposed": ("player to trade", "{player} offers {to} {trade}."),
    "traded": ("player to trade", "{to} accepts: {player} trades {trade}."),
    "rejected": ("player to trade", "{to} rejects the offer from {player}."),
    "short": ("player to amount", "{player} owes {to} {amount} and is short of cash."),
    "bankrupt": (
        "player to amount owed deeds",
        "{player} cannot pay {owed} and is bankrupt. All that is left goes to {to}: {amount} and "
        "{deeds}.",
    ),
    "last_left": ("player", "{player} is the last player left, and wins."),
    "time_up": ("players amount", "That was the last round. Richest, with {amount}: {players}."),
    **ending.EVENTS,
}


def word(position: Position, name: str, value: Any) -> str:
    """How a sentence shows a detail."""
    board = position.board
    match name:
        case "amount" | "owed":
            return board.money(value)
        case "space":
            return board.names[value]
        case "spaces":
            return listed(board.names[index] for index in value)
        case "deeds":
            return counted(len(value), "deed") if value else "no deeds"
        case "card":
            return "no card" if value is None else signed(value)
        case "deck":
            return deck_title(value)
        case "drawn":
            return card_text(board, value)
        case "houses":
            return counted(value, "house") if value else "no buildings"
        case "cause":
            return " for a third doubles" if value == "doubles" else ""
        case "means":
            return {"doubles": " on doubles", "card": " with a card"}.get(value, "")
        case "trade":
            return " for ".join(_side(position, side) for side in trading.sides(0, value))
    return plain_word(position, name, value)


def event_sentence(position: Position, kind: str, details: Mapping[str, Any]) -> str:
    return fill(word, position, EVENTS[kind][1], details)


def _side(position: Position, side: trading.Side) -> str:
    things = [position.board.names[deed] for deed in side.deeds]
    things += [f"a {signed(card)} card" for card in side.cards]
    if side.jail_cards:
        things.append(counted(side.jail_cards, "jail card"))
    if side.cash:
        things.append(position.board.money(side.cash))
    return listed(things) or "nothing"


def action_sentence(position: Position, action: Action) -> str:
    """A legal action, with its price."""
    money, spaces, question = position.board.money, position.lookups.spaces, position.question
    here = spaces[position.space]
    match action:
        case a.Roll() if position.is_jailed(position.to_act):
            return "Roll for doubles."
        case a.PayFine() if question == "roll":
            return f"Pay {money(position.board.jail_fine)} to leave jail."
        case a.PayFine() if position.card:
            return f"Pay {money(position.card.amount)}."
        case a.DrawCard() if position.card:
            return f"Draw from {deck_title(str(position.card.deck))}."
        case a.Pass() if question == "bid":
            return "Leave the auction."
        case a.Pass():
            return f"Leave {here.name} mortgaged." if question == "lift" else "Play no card."
        case a.PlayCard(card):
            stop = turns.move_with(position, card).stop
            return f"Play {signed(card)}: {position.board.names[stop]}."
        case a.Buy():
            return f"Buy {here.name} for {money(here.price)}."
        case a.Decline() if not position.rules.auctions:
            return f"Leave {here.name} with the bank."
        case a.Decline():
            return f"Send {here.name} to auction."
        case a.Build(index):
            price = "" if position.auction else f" for {money(spaces[index].house_cost)}"
            return (
                f"Build a {estate.next_building(position, index)} on {spaces[index].name}{price}."
            )
        case a.Sell(index):
            levels = estate.after_selling(position, index)
            amount = money(sum(estate.proceeds(position, *level) for level in levels.items()))
            if levels != {index: position.houses[index] - 1}:
                return f"Houses are short: sell the {spaces[index].group} group down for {amount}."
            building = "the hotel" if position.houses[index] == HOTEL else "a house"
            return f"Sell {building} on {spaces[index].name} for {amount}."
        case a.Mortgage(index):
            return f"Mortgage {spaces[index].name} for {money(spaces[index].mortgage)}."
        case a.Unmortgage(index):
            cost = money(estate.lifting_cost(position, index))
            return f"Lift the mortgage on {spaces[index].name} for {cost}."
        case a.Trade(to):
            return f"Offer {position.players[to]} {word(position, 'trade', action)}."
    return fill(word, position, action.template, action.details)


def question_sentence(position: Position) -> str:
    name, money, here = (
        position.players[position.to_act],
        position.board.money,
        position.lookups.spaces[position.space],
    )
    if position.proposal:
        offer = word(position, "trade", position.proposal.trade)
        return f"{position.players[position.proposal.player]} offers {name} {offer}."
    if auction := position.auction:
        if position.question == "place":
            return f"{name} has won a {auction.building}, and chooses its street."
        lot = (
            f"a {auction.building}"
            if auction.building
            else position.lookups.spaces[auction.space].name
        )
        if auction.leader is None:
            return f"{name} may open the bidding for {lot}."
        leader = position.players[auction.leader]
        return f"{name} may bid for {lot}: {leader} leads with {money(auction.bid)}."
    match position.question:
        case "roll" if position.is_jailed(position.to_act):
            return f"{name} is in jail, and may leave or roll for doubles."
        case "roll" if position.tokens[position.to_act].doubles:
            return f"{name} is to roll again."
        case "roll":
            return f"{name} is to roll."
        case "card" | "counter":
            stop = position.board.names[turns.move_with(position).stop]
            if position.question == "card":
                return f"{name} is heading for {stop}, and may play a card."
            roller = position.players[position.roller]
            return f"{roller} is heading for {stop}. {name} may answer with a card."
        case "throw":
            return f"{name} throws again for the rent on {here.name}."
        case "pay_or_draw" if position.card:
            deck = deck_title(str(position.card.deck))
            return f"{name} may pay {money(position.card.amount)} or draw from {deck}."
        case "buy":
            return f"{name} may buy {here.name} for {money(here.price)}."
        case "lift":
            return f"{name} may lift the mortgage on {here.name} now, for {money(here.mortgage)}."
        case "debt" if debt := position.debt:
            owes = f"{name} owes {word(position, 'to', debt.to)} {money(debt.amount)}"
            if payments.is_ruined(position):
                return f"{owes}, and cannot raise it without a trade."
            return f"{owes}, and must raise {money(debt.amount - position.cash[debt.player])} more."
    return f"{name} may build, mortgage or trade."
