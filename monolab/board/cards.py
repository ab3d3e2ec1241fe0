"""What a card does to a token's place, and how it reads."""

from monolab.board.model import Board, Card


def card_steps(board: Board, position: int, card: Card) -> int | None:
    """How far the card walks a token from `position`: negative for backwards, None for no walk."""
    size = board.size
    match card.effect:
        case "advance_to":
            return (card.target - position - 1) % size + 1
        case "advance_to_next":
            return min((index - position - 1) % size + 1 for index in board.groups[str(card.group)])
        case "move_forward":
            return card.steps
        case "move_back":
            return -card.steps
        case "move_back_to":
            return -((position - card.target - 1) % size + 1)
    return None


def deck_title(deck: str) -> str:
    """A deck's name as a sentence shows it."""
    return deck.replace("_", " ").title()


def card_text(board: Board, card: Card) -> str:
    """The card's own text if the board file gave one, and otherwise what it does."""
    if card.text:
        return card.text
    amount = board.money(card.amount)
    spaces = f"{card.steps} space{'' if card.steps == 1 else 's'}"
    rent = ""
    if card.throw_multiplier:
        rent = f" Rent there is {card.throw_multiplier} times a fresh throw."
    elif card.rent_multiplier != 1:
        rent = f" Rent there is multiplied by {card.rent_multiplier}."
    return {
        "advance_to": f"Move ahead to {board.names[card.target]}.",
        "advance_to_next": f"Move ahead to the next {card.group}.{rent}",
        "move_forward": f"Move {spaces} ahead.",
        "move_back": f"Move {spaces} backwards.",
        "move_back_to": f"Move backwards to {board.names[card.target]}.",
        "go_to_jail": "You are sent to jail.",
        "get_out_of_jail_free": "Keep this card: it opens the jail once.",
        "collect": f"The bank gives you {amount}.",
        "pay": f"You owe the bank {amount}.",
        "pay_each_player": f"You owe every other player {amount}.",
        "collect_from_each_player": f"Every other player owes you {amount}.",
        "repairs": f"Upkeep is due: {board.money(card.per_house)} a house and "
        f"{board.money(card.per_hotel)} a hotel.",
        "pay_or_draw": f"Choose: give the bank {amount}, or draw from "
        f"{deck_title(card.deck or '')}.",
        "nothing": "Nothing happens.",
    }[card.effect]
