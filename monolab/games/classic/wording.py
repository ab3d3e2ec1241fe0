"""How the classic game's events, actions and questions read."""

from typing import Any

from monolab._display import listed, signed
from monolab.board import HOTEL
from monolab.board.cards import card_text, deck_title
from monolab.games.classic import actions as a
from monolab.games.classic.position import Position
from monolab.games.classic.rules import estate, payments, trading, turns
from monolab.games.values import Action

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
    "tax": (_PAYMENT, "{player} pays {amount} for {space}."),
    "fine": (_PAYMENT, "{player} pays the fine of {amount}."),
    "paid": (_PAYMENT, "{player} pays {to} {amount}."),
    "interest": (_PAYMENT, "{player} pays {amount} interest on {space}."),
    "jailed": ("player cause", "{player} goes to jail{cause}."),
    "stayed": ("player tries", "{player} stays in jail after try {tries}."),
    "freed": ("player means", "{player} leaves jail{means}."),
    "bought": ("player space amount", "{player} buys {space} for {amount}."),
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
    "bankrupt": ("player to amount", "{player} is bankrupt. All that is left goes to {to}."),
    "last_left": ("player", "{player} is the last player left, and wins."),
    "time_up": ("players amount", "That was the last round. Richest, with {amount}: {players}."),
}


def word(game: Position, name: str, value: Any) -> str | None:
    """How a sentence shows a detail, or None if no differently from other games."""
    board = game.board
    match name:
        case "amount":
            return board.money(value)
        case "space":
            return board.names[value]
        case "spaces":
            return listed(board.names[index] for index in value)
        case "card":
            return "no card" if value is None else signed(value)
        case "deck":
            return deck_title(value)
        case "drawn":
            return card_text(board, value)
        case "houses":
            return _count(value, "house") if value else "no buildings"
        case "cause":
            return " for a third doubles" if value == "doubles" else ""
        case "means":
            return {"doubles": " on doubles", "card": " with a card"}.get(value, "")
        case "trade":
            return " for ".join(_side(game, side) for side in trading.sides(0, value))
    return None


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def _side(game: Position, side: trading.Side) -> str:
    things = [game.board.names[deed] for deed in side.deeds]
    things += [f"a {signed(card)} card" for card in side.cards]
    things += [_count(side.jail_cards, "jail card")] * bool(side.jail_cards)
    things += [game.board.money(side.cash)] * bool(side.cash)
    return listed(things) or "nothing"


def action_sentence(game: Position, action: Action) -> str | None:
    """A legal action with its price, or None if its own template says enough."""
    money, spaces, question = game.board.money, game._spaces, game.question
    here = spaces[game._space]
    match action:
        case a.Roll() if game._tokens[game._to_act].position == game._in_jail:
            return "Roll for doubles."
        case a.PayFine() if question == "roll":
            return f"Pay {money(game.board.jail_fine)} to leave jail."
        case a.PayFine():
            return f"Pay {money(game._card.amount)}."
        case a.DrawCard():
            return f"Draw from {deck_title(game._card.deck)}."
        case a.Pass() if question != "bid":
            return f"Leave {here.name} mortgaged." if question == "lift" else "Play no card."
        case a.PlayCard(card):
            stop = turns.move_with(game, (*game.played, card)).stop
            return f"Play {signed(card)}: {game.board.names[stop]}."
        case a.Buy():
            return f"Buy {here.name} for {money(here.price)}."
        case a.Decline():
            return f"Send {here.name} to auction."
        case a.Build(index):
            price = "" if game.auction else f" for {money(spaces[index].house_cost)}"
            return f"Build a {game._next_building(index)} on {spaces[index].name}{price}."
        case a.Sell(index):
            levels = estate.after_selling(game, index)
            amount = money(sum(estate.proceeds(game, *level) for level in levels.items()))
            if levels != {index: game._houses[index] - 1}:
                return f"Houses are short: sell the {spaces[index].group} group down for {amount}."
            building = "the hotel" if game._houses[index] == HOTEL else "a house"
            return f"Sell {building} on {spaces[index].name} for {amount}."
        case a.Mortgage(index):
            return f"Mortgage {spaces[index].name} for {money(spaces[index].mortgage)}."
        case a.Unmortgage(index):
            cost = money(estate.lifting_cost(game, index))
            return f"Lift the mortgage on {spaces[index].name} for {cost}."
        case a.Trade(to):
            return f"Offer {game.players[to]} {word(game, 'trade', action)}."
    return None


def question_sentence(game: Position) -> str:
    name, money, here = game.players[game._to_act], game.board.money, game._spaces[game._space]
    if game.proposal:
        offer = game._word("trade", game.proposal.trade)
        return f"{game.players[game.proposal.player]} offers {name} {offer}."
    if auction := game.auction:
        if game.question == "place":
            return f"{name} has won a {auction.building}, and chooses its street."
        lot = f"a {auction.building}" if auction.building else game._spaces[auction.space].name
        if auction.leader is None:
            return f"{name} may open the bidding for {lot}."
        leader = game.players[auction.leader]
        return f"{name} may bid for {lot}: {leader} leads with {money(auction.bid)}."
    match game.question:
        case "roll" if game._tokens[game._to_act].position == game._in_jail:
            return f"{name} is in jail, and may leave or roll for doubles."
        case "roll":
            return f"{name} is to roll{' again' * bool(game._tokens[game._to_act].doubles)}."
        case "card" | "counter":
            stop = game.board.names[turns.move_with(game, game.played).stop]
            if game.question == "card":
                return f"{name} is heading for {stop}, and may play a card."
            return f"{game.roller} is heading for {stop}. {name} may answer with a card."
        case "throw":
            return f"{name} throws again for the rent on {here.name}."
        case "pay_or_draw":
            deck = deck_title(game._card.deck)
            return f"{name} may pay {money(game._card.amount)} or draw from {deck}."
        case "buy":
            return f"{name} may buy {here.name} for {money(here.price)}."
        case "lift":
            return f"{name} may lift the mortgage on {here.name} now, for {money(here.mortgage)}."
        case "debt" if debt := game.debt:
            owes = f"{name} owes {game._word('to', debt.to)} {money(debt.amount)}"
            if payments.is_ruined(game):
                return f"{owes}, and cannot raise it without a trade."
            return f"{owes}, and must raise {money(debt.amount - game._cash[debt.player])} more."
    return f"{name} may build, mortgage or trade."
