"""How a game starts: from a position that a teacher has set up, and with the deal."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import repeat
from typing import Any

from monolab._checks import one_of, shown, whole
from monolab._display import counted, signed
from monolab._toml import MAX_AMOUNT, Table
from monolab.board import HOTEL, Board
from monolab.board.cards import deck_title
from monolab.deck import MAX_CARD
from monolab.errors import BadFileError, BadValueError
from monolab.games.base import MAX_ROUNDS
from monolab.games.classic.lookups import lookups
from monolab.games.classic.position import JailCard, Position
from monolab.games.classic.rules import cards, estate, trading
from monolab.games.open_table import seat_number
from monolab.games.position import first_turn
from monolab.movement import Token, every_token
from monolab.rules import JAIL_TRIES, Rules, starting_cards

_EXAMPLES = {
    "cash": '{"Ada": 500}',
    "tokens": '{"Ada": "In Jail"}',
    "jail_tries": '{"Ada": 2}',
    "owners": '{"orange": "Ada"}',
    "houses": '{"orange": 3}',
    "mortgaged": '["Boardwalk"]',
    "hands": '{"Ada": [1, -2]}',
    "jail_cards": '{"Ada": 1}',
}


def bare_table(
    players: tuple[str, ...],
    rules: Rules,
    seed: int,
    rounds: int | None,
    real_decks: bool,
    revision: int,
) -> Position:
    """Everyone on Go with their cash, the decks shuffled, and nothing dealt."""
    board, count = rules.board, len(players)
    position = Position(
        **first_turn(players, rounds, revision, seed),
        rules=rules,
        board=board,
        lookups=lookups(rules),
        real_decks=real_decks,
        cash=[board.start_cash] * count,
        tokens=[Token()] * count,
        playing=(True,) * count,
        jail_cards=[()] * count,
        hands=[()] * count,
        shown=[()] * count,
        offered=[0] * count,
        not_building=[0] * count,
        owners=(None,) * board.size,
        houses=(0,) * board.size,
        mortgaged=frozenset(),
        landings=[0] * len(board.names),
        deeds=((),) * count,
        sets=((),) * count,
        held=(0,) * board.size,
        rents=(0,) * board.size,
        houses_left=board.houses,
        hotels_left=board.hotels,
        decks={},
        unseen={name: len(deck) for name, deck in board.decks.items()},
    )
    for name, deck in board.decks.items():
        position.decks[name] = tuple(position.chance.shuffled(f"deck {name}", range(len(deck))))
    if rules.strategy_deck:
        position.strategy_deck = tuple(position.chance.shuffled("strategy", rules.deck.pack))
        position.strategy_seen = (False,) * rules.deck.size
    return position


def set_up(position: Position, wanted: object, deal: int) -> dict[str, Any]:
    """Lay out the start on a bare table. Returns what was wanted in numbers, as a save holds it."""
    plain = {} if wanted is None else _lay_out(position, wanted)
    _deal_hands(position, plain.get("hands", {}))
    _deal_deeds(position, deal)
    return {
        key: list(part.items()) if isinstance(part, dict) else part
        for key, part in plain.items()
        if part
    }


def _lay_out(position: Position, wanted: object) -> dict[str, Any]:
    try:
        table = Table(dict(wanted) if isinstance(wanted, Mapping) else wanted, "position")
        table.allow(*_EXAMPLES, "to_roll", "round")
    except BadFileError as error:
        raise BadValueError(f"{error} An example: position={{'cash': {{'Ada': 500}}}}") from None
    plain = _in_numbers(position, table)
    _set_turn(position, plain["to_roll"], plain["round"] or 1)
    for seat, cash in plain["cash"].items():
        position.cash[seat] = cash
    board = position.board
    for seat, place in plain["tokens"].items():
        if Token(place) not in resting_tokens(board):
            raise BadValueError(f"No token rests on {board.names[place]}. Use 'In Jail'.")
        position.tokens[seat] = Token(place)
    for seat, tries in plain["jail_tries"].items():
        if tries and not position.is_jailed(seat):
            raise BadValueError(f"{position.players[seat]} is not in jail, so has no jail tries.")
        position.tokens[seat] = position.tokens[seat]._replace(tries=tries)
    _lay_out_deeds(position, plain["owners"], plain["houses"], plain["mortgaged"])
    for seat, held in plain["jail_cards"].items():
        decks = held if isinstance(held, list) else repeat(None, held)
        position.jail_cards[seat] = tuple(_take_jail_card(position, deck) for deck in decks)
    return plain


def resting_tokens(board: Board) -> list[Token]:
    """Every token that can begin a turn."""
    barred = {space.index for space in board.spaces if space.kind == "go_to_jail"}
    return [one for one in every_token(board) if not one.doubles and one.position not in barred]


def jail_cards_in(board: Board) -> Counter[str]:
    """How many jail cards each deck has, of those that have any."""
    piles = board.decks.items()
    return Counter(deck for deck, pile in piles for card in pile if card.effect == cards.JAIL_CARD)


def one_space(board: Board, space: int | str) -> int:
    """The number of the single place that a name or a number means."""
    found = board.find(space)
    if len(found) > 1:
        raise BadValueError(f"{space!r} means the spaces {list(found)}. Name just one.")
    return found[0]


def _in_numbers(position: Position, table: Table) -> dict[str, Any]:
    board = position.board

    def pairs(key: str) -> Iterator[tuple[Any, Any]]:
        given = table.value(key, {})
        items = list(given.items()) if isinstance(given, Mapping) else given
        if not isinstance(items, list) or not all(
            isinstance(item, list | tuple) and len(item) == 2 for item in items
        ):
            raise BadValueError(f"Write {key} like {_EXAMPLES[key]}, not {shown(given)}.")
        return iter(items)

    def deeds(target: Any) -> tuple[int, ...]:
        for index in (found := board.find(target)):
            if index == board.in_jail or not board.spaces[index].is_deed:
                raise BadValueError(f"{board.names[index]} is not a deed.")
        return found

    def hand(held: object) -> list[int]:
        if not isinstance(held, list | tuple):
            raise BadValueError(f"Write hands like {_EXAMPLES['hands']}, not with {shown(held)}.")
        values = sorted(whole("A Strategy Card", card, -MAX_CARD, MAX_CARD) for card in held)
        if why := trading.why_not_card(position, *values):
            raise BadValueError(why)
        return values

    def jail_cards(held: object) -> int | list[str]:
        if not isinstance(held, list | tuple):
            return whole("jail_cards", held, 0, MAX_AMOUNT)
        return [one_of("A jail card's deck", deck, tuple(board.decks)) for deck in held]

    def seat(player: Any) -> int:
        return seat_number(position, player)

    return {
        "cash": {seat(who): whole("cash", n, 0, MAX_AMOUNT) for who, n in pairs("cash")},
        "tokens": {seat(who): one_space(board, place) for who, place in pairs("tokens")},
        "jail_tries": {
            seat(who): whole("jail_tries", n, 0, JAIL_TRIES - 1) for who, n in pairs("jail_tries")
        },
        "owners": {deed: seat(who) for what, who in pairs("owners") for deed in deeds(what)},
        "houses": {
            deed: whole("houses (5 is a hotel)", n, 0, HOTEL)
            for what, n in pairs("houses")
            for deed in deeds(what)
        },
        "mortgaged": list(deeds(table.value("mortgaged", []))),
        "hands": {seat(who): hand(held) for who, held in pairs("hands")},
        "jail_cards": {seat(who): jail_cards(held) for who, held in pairs("jail_cards")},
        "to_roll": seat(table.value("to_roll", 0)),
        "round": whole("round", table.value("round"), 1, MAX_ROUNDS) if "round" in table else None,
    }


def _set_turn(position: Position, seat: int, number: int) -> None:
    """Start in the middle of this round, as if everyone had played every turn until then."""
    if position.rounds is not None and number > position.rounds:
        raise BadValueError(
            f"The position is in round {number:,}, but the last round is {position.rounds:,}. "
            "Choose an earlier round, or a later last round."
        )
    position.roller = position.to_act = seat
    position.round, position.turn = number, (number - 1) * len(position.players) + seat + 1


def _lay_out_deeds(
    position: Position, owners: dict[int, int], houses: dict[int, int], mortgaged: list[int]
) -> None:
    board = position.board
    for deed, seat in owners.items():
        estate.give_deeds(position, (deed,), seat)
    for deed in mortgaged:
        if deed not in owners:
            raise BadValueError(f"{board.names[deed]} needs an owner to be mortgaged.")
        estate.set_mortgaged(position, deed, True)
    for deed, count in houses.items():
        if not count:
            continue
        group, name = position.lookups.groups[deed], board.names[deed]
        if deed not in owners or group not in position.sets[owners[deed]]:
            raise BadValueError(f"{name} can have houses only if it is a street in a whole group.")
        if not position.mortgaged.isdisjoint(group):
            raise BadValueError(f"{name} cannot have houses while its group has a mortgage.")
        if any(houses.get(member, 0) < count - 1 for member in group):
            raise BadValueError(f"Build evenly: {name} is 2 or more houses ahead of its group.")
        estate.set_houses(position, deed, count)
    if min(position.houses_left, position.hotels_left) < 0:
        stock = f"{counted(board.houses, 'house')} and {counted(board.hotels, 'hotel')}"
        raise BadValueError(f"The game has only {stock}. Use fewer.")


def _take_jail_card(position: Position, wanted: str | None) -> JailCard:
    """One from this deck or, with None, from the first deck that has one."""
    for deck, pile in position.decks.items():
        for number in pile if wanted in (None, deck) else ():
            if position.board.decks[deck][number].effect == cards.JAIL_CARD:
                position.decks[deck] = cards.without(pile, [number])
                position.unseen[deck] -= 1
                return JailCard(deck, number)
    decks = f"The {deck_title(wanted)} deck does" if wanted else "This board's decks do"
    raise BadValueError(f"{decks} not have that many jail cards. Hand out fewer.")


def _deal_hands(position: Position, hands: dict[int, list[int]]) -> None:
    for seat, hand in hands.items():
        position.hands[seat] = tuple(hand)
        if position.real_decks:
            if lacking := cards.without(tuple(hand), position.strategy_deck):
                raise BadValueError(f"The deck does not have that many {signed(lacking[0])} cards.")
            position.strategy_deck = cards.without(position.strategy_deck, hand)
            position.strategy_seen = position.strategy_seen[len(hand) :]
    for _ in range(starting_cards(position.rules)):
        for seat in range(len(position.players)):
            if seat not in hands:
                cards.draw_strategy_card(position, seat)


def _deal_deeds(position: Position, each: int) -> None:
    if not each:
        return
    deeds = [space.index for space in position.board.spaces if space.is_deed]
    free = [deed for deed in deeds if position.owners[deed] is None]
    if each > (most := len(free) // len(position.players)):
        raise BadValueError(
            f"deal must be at most {most}, with {counted(len(free), 'deed')} to share."
        )
    pile = position.chance.shuffled("deal", free)
    for seat in range(len(position.players)):
        dealt = tuple(sorted(pile[seat * each : (seat + 1) * each]))
        estate.give_deeds(position, dealt, seat)
        position.log.append(("dealt", seat, dealt))
