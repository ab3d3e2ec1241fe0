"""How a game starts: from a position that a teacher has set up, and with the deal."""

from collections.abc import Iterator, Mapping
from typing import Any

from monolab._checks import shown, whole
from monolab._display import signed
from monolab._toml import MAX_AMOUNT, Table
from monolab.board import HOTEL
from monolab.errors import BadFileError, BadValueError
from monolab.games.classic.position import Position
from monolab.games.classic.rules import estate, trading, turns
from monolab.movement import Token

_EXAMPLES = {
    "cash": '{"Ada": 500}',
    "tokens": '{"Ada": "In Jail"}',
    "owners": '{"orange": "Ada"}',
    "houses": '{"orange": 3}',
    "mortgaged": '["Boardwalk"]',
    "hands": '{"Ada": [1, -2]}',
    "jail_cards": '{"Ada": 1}',
}


def set_up(game: Position, position: object, deal: int) -> dict[str, Any]:
    """Lay out the start. Returns the position in plain numbers, as a save holds it."""
    try:
        table = Table(dict(position) if isinstance(position, Mapping) else position, "position")
        table.allow(*_EXAMPLES)
    except BadFileError as error:
        raise BadValueError(f"{error} An example: position={{'cash': {{'Ada': 500}}}}") from None
    plain = _in_numbers(game, table)
    for seat, cash in plain["cash"].items():
        game._cash[seat] = cash
    for seat, place in plain["tokens"].items():
        if place != game._in_jail and game._spaces[place].kind == "go_to_jail":
            raise BadValueError(f"No token rests on {game.board.names[place]}. Use 'In Jail'.")
        game._tokens[seat] = Token(place)
    _lay_out_deeds(game, plain["owners"], plain["houses"], plain["mortgaged"])
    for seat, count in plain["jail_cards"].items():
        game._jail_cards[seat] = [_take_jail_card(game) for _ in range(count)]
    _deal_hands(game, plain["hands"])
    _deal_deeds(game, deal)
    return {
        key: list(part.items()) if isinstance(part, dict) else part
        for key, part in plain.items()
        if part
    }


def _in_numbers(game: Position, table: Table) -> dict[str, Any]:
    def pairs(key: str) -> Iterator[tuple[Any, Any]]:
        given = table.value(key, {})
        items = list(given.items()) if isinstance(given, Mapping) else given
        if not isinstance(items, list) or not all(
            isinstance(item, list | tuple) and len(item) == 2 for item in items
        ):
            raise BadValueError(f"Write {key} like {_EXAMPLES[key]}, not {shown(given)}.")
        return iter(items)

    def deeds(target: Any) -> tuple[int, ...]:
        for index in (found := game.board.find(target)):
            if index == game._in_jail or not game._spaces[index].is_deed:
                raise BadValueError(f"{game.board.names[index]} is not a deed.")
        return found

    def hand(cards: object) -> list[int]:
        if not isinstance(cards, list | tuple):
            raise BadValueError(f"Write hands like {_EXAMPLES['hands']}, not with {shown(cards)}.")
        values = sorted(whole("A Strategy Card", card, -2, 2) for card in cards)
        if why := trading.why_not_card(game, *values):
            raise BadValueError(why)
        return values

    def seat(player: Any) -> int:
        return int(game.seat(player))

    return {
        "cash": {seat(who): whole("cash", n, 0, MAX_AMOUNT) for who, n in pairs("cash")},
        "tokens": {seat(who): game._one_space(place) for who, place in pairs("tokens")},
        "owners": {deed: seat(who) for what, who in pairs("owners") for deed in deeds(what)},
        "houses": {
            deed: whole("houses (5 is a hotel)", n, 0, HOTEL)
            for what, n in pairs("houses")
            for deed in deeds(what)
        },
        "mortgaged": list(deeds(table.value("mortgaged", []))),
        "hands": {seat(who): hand(cards) for who, cards in pairs("hands")},
        "jail_cards": {seat(who): whole("jail_cards", n) for who, n in pairs("jail_cards")},
    }


def _lay_out_deeds(
    game: Position, owners: dict[int, int], houses: dict[int, int], mortgaged: list[int]
) -> None:
    for deed, seat in owners.items():
        estate.give_deed(game, deed, seat)
    for deed in mortgaged:
        if deed not in owners:
            raise BadValueError(f"{game.board.names[deed]} needs an owner to be mortgaged.")
        estate.set_mortgaged(game, deed, True)
    for deed, count in houses.items():
        if not count:
            continue
        group, name = game._groups[deed], game.board.names[deed]
        if deed not in owners or group not in game._sets[owners[deed]]:
            raise BadValueError(f"{name} can have houses only if it is a street in a whole group.")
        if not game._mortgaged.isdisjoint(group):
            raise BadValueError(f"{name} cannot have houses while its group has a mortgage.")
        if any(houses.get(member, 0) < count - 1 for member in group):
            raise BadValueError(f"Build evenly: {name} is 2 or more houses ahead of its group.")
        estate.set_houses(game, deed, count)
    if min(game.houses_left, game.hotels_left) < 0:
        raise BadValueError(
            f"There are only {game.board.houses} houses and {game.board.hotels} hotels. Use fewer."
        )


def _take_jail_card(game: Position) -> tuple[str, int]:
    for deck, pile in game._decks.items():
        for number in pile:
            if game.board.decks[deck][number].effect == "get_out_of_jail_free":
                pile.remove(number)
                return deck, number
    raise BadValueError("This board's decks do not have that many jail cards. Hand out fewer.")


def _deal_hands(game: Position, hands: dict[int, list[int]]) -> None:
    for seat, cards in hands.items():
        game._hands[seat] = tuple(cards)
        for card in cards if game.real_decks else ():
            if card not in game._strategy_deck:
                raise BadValueError(f"The deck does not have that many {signed(card)} cards.")
            game._strategy_deck.remove(card)
    for seat in range(len(game.players)):
        if game.rules.strategy_deck and seat not in hands:
            turns.draw_strategy_card(game, seat)


def _deal_deeds(game: Position, each: int) -> None:
    if not each:
        return
    free = [s.index for s in game._spaces if s.is_deed and game._owners[s.index] is None]
    if each > (most := len(free) // len(game.players)):
        raise BadValueError(f"deal must be at most {most}: there are {len(free)} deeds to share.")
    pile = game._chance("deal").shuffled(free)
    for seat in range(len(game.players)):
        dealt = tuple(sorted(pile[seat * each : (seat + 1) * each]))
        for deed in dealt:
            estate.give_deed(game, deed, seat)
        game._log.append(("dealt", seat, dealt))
